"""Trace, Step and Call: a recorded run as its users see it. The views load only when one is asked for."""

import operator
import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from . import narration, text
from .inference.reasons import Reason
from .mazes import Cell, Maze
from .recording.record import NEVER, RAISED, Outcome
from .recording.tracks import Held
from .recording.values import thaw
from .story import Story

if TYPE_CHECKING:
    from .player.widget import Player


class Call:
    """One call of the recursive function. A call that never returned has no result, reason or end."""

    __slots__ = ("_frame", "_story", "cell", "depth", "end", "reason", "step")

    def __init__(self, story: Story, index: int) -> None:
        self._story, self._frame = story, story.visits.frames[index]
        self.cell: Cell | None = story.visits.cells[index]
        self.depth: int = story.visits.depths[index]
        self.reason: Reason | None = story.verdicts.reasons[index]
        self.step: int = story.visits.steps[index]
        end = story.record.ends[self._frame]
        self.end: int | None = None if end == NEVER else end

    @property
    def result(self) -> Any:
        value = self._story.record.results[self._frame]
        if self.end is None or value is RAISED:
            return None
        if isinstance(value, Held):
            contents = value.track.contents(self.end)
            return tuple(contents) if value.kind == "tuple" else contents
        return thaw(value)

    def __repr__(self) -> str:
        return f"Call(cell={self.cell}, depth={self.depth}, result={self.result!r}, reason={self.reason!r})"


class Step:
    """One moment of a run: just before `line` runs, or as a call begins or returns."""

    __slots__ = ("_index", "_story")

    def __init__(self, story: Story, index: int) -> None:
        self._story, self._index = story, index

    @property
    def kind(self) -> Literal["call", "line", "return"]:
        """Only the recursive function has "call" and "return" steps."""
        record, visits = self._story.record, self._story.visits
        frame, visit = record.owners[self._index], visits.at(self._index, record)
        if visits.is_loop or visit < 0 or visits.frames[visit] != frame:
            return "line"
        return (
            "call"
            if record.starts[frame] == self._index
            else "return"
            if record.ends[frame] == self._index
            else "line"
        )

    @property
    def line(self) -> int:
        return self._story.record.lines[self._index]

    @property
    def cell(self) -> Cell | None:
        return self._story.cell(self._index)

    @property
    def stack(self) -> list[Cell | None]:
        return self._story.stack(self._index)

    @property
    def visited(self) -> set[Cell]:
        marks = self._story.roles.visited
        return set(marks.at(self._index) if marks else ())

    @property
    def path(self) -> list[Cell]:
        marks = self._story.roles.path
        return marks.at(self._index) if marks else []

    def __repr__(self) -> str:
        return text.picture(self._story, self._index)


class Trace(Sequence[Step]):
    """A recorded run, and the sequence of its steps. As a cell's last line it shows the player."""

    def __init__(self, story: Story) -> None:
        self._story, self._stories = story, [story]
        self._titles: Sequence[str] | None = None
        self.outcome: Outcome = story.record.outcome
        self.result: Any = story.record.result
        self.error: BaseException | None = story.record.error
        self.max_depth: int = max(story.visits.depths, default=0)
        self.cycle: list[Cell] | None = narration.cycle(story.record, story.roles)
        self.maze: Maze | None = story.roles.maze

    @cached_property
    def calls(self) -> list[Call]:
        return [Call(self._story, index) for index in range(len(self._story.visits.frames))]

    def __len__(self) -> int:
        return len(self._story.record.lines)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [Step(self._story, step) for step in range(len(self))[index]]
        return Step(self._story, self._story.index(operator.index(index)))

    def __iter__(self) -> Iterator[Step]:
        return (Step(self._story, step) for step in range(len(self)))

    def __repr__(self) -> str:
        return self._story.summary()

    def show(
        self,
        *,
        step: int = 0,
        panels: Sequence[str] | None = None,
        predict: bool = False,
        lines: bool = False,
        title: str | None = None,
    ) -> "Player":
        """The player, opened at `step`.

        `panels` chooses among "maze", "visited", "path", "code", "stack" and "tree". `predict` asks
        questions along the way, and `lines` stops at every line.
        """
        from .player.widget import Player

        return Player(self, step=step, panels=panels, predict=predict, lines=lines, title=title)

    def save(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Write the player (.html), an animation (.gif) or a still (.png, .svg, .pdf).

        A page takes the options of `show`. A still takes `step`, or `steps` for a strip of several.
        """
        from .saving import save

        save(self._stories, path, options)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.show()._repr_mimebundle_(**kwargs)
