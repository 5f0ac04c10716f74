"""How a player opens. The widget and the page take the same options."""

import operator
from collections.abc import Sequence
from typing import Any

from ..story import Story

PANELS = ("maze", "visited", "path", "code", "stack", "tree")


def length(stories: Sequence[Story]) -> int:
    """How many positions the slider has."""
    return len(stories[0].record.lines) if len(stories) == 1 else max(len(story.beats) for story in stories)


def steps_at(stories: Sequence[Story], position: int) -> list[int]:
    """Where each run stands at a position. Runs side by side count in beats, and wait at their ends."""
    if len(stories) == 1:
        return [position]
    return [story.beats[min(position, len(story.beats) - 1)] for story in stories]


def opening(
    stories: Sequence[Story],
    *,
    step: int = 0,
    panels: Sequence[str] | None = None,
    predict: bool = False,
    lines: bool = False,
    title: str | Sequence[str | None] | None = None,
) -> dict[str, Any]:
    """The options checked and made ready for JSON."""
    count, step = length(stories), operator.index(step)
    if not -count <= step < count:
        raise IndexError(f"The steps go from 0 to {count - 1}, so there is no step {step}.")
    chosen = None if panels is None else [panels] if isinstance(panels, str) else list(panels)
    if unknown := [panel for panel in chosen or () if panel not in PANELS]:
        raise ValueError(f"There is no panel called {unknown[0]!r}. Choose among {', '.join(PANELS)}.")
    titles = [title] * len(stories) if title is None or isinstance(title, str) else list(title)
    if len(titles) != len(stories):
        raise ValueError(
            f"Give one title for each run: there are {len(stories)} runs and {len(titles)} titles."
        )
    titles = [story.name if text is None else str(text) for story, text in zip(stories, titles, strict=True)]
    return {
        "step": step % count,
        "panels": chosen,
        "predict": bool(predict),
        "lines": bool(lines),
        "titles": titles,
    }
