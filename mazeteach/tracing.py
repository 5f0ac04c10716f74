"""trace(): record a run, then work out what it means."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from .inference.roles import infer
from .recording.guard import DEPTH_CEILING
from .recording.recorder import record
from .replay import Trace
from .story import Story

STEP_CEILING = 10_000_000


def trace(
    function: Callable[..., Any],
    /,
    *args: Any,
    max_depth: int = 1000,
    max_steps: int = 1_000_000,
    maze: Any = None,
    at: str | Sequence[str] | None = None,
    visited: Any = None,
    path: Any = None,
    **kwargs: Any,
) -> Trace:
    """Run `function(*args, **kwargs)` once and record it.

    The run stops when the recursion is `max_depth` calls deep or has taken `max_steps` steps. The rest are
    hints for when the player guesses wrong: the `maze`, the names that hold the position (`at=("y", "x")`,
    row first), and the names of the `visited` and `path` variables.
    """
    if not callable(function):
        raise TypeError("trace() takes the function itself, then its arguments: trace(has_path, maze).")
    for name, value, ceiling in (
        ("max_depth", max_depth, DEPTH_CEILING),
        ("max_steps", max_steps, STEP_CEILING),
    ):
        if not isinstance(value, int) or not 1 <= value <= ceiling:
            raise ValueError(f"{name} must be a whole number from 1 to {ceiling:,}, not {value!r}.")
    names = [at] if isinstance(at, str) else at
    if names is not None and not (1 <= len(names) <= 2 and all(isinstance(name, str) for name in names)):
        raise ValueError(f'at= takes variable names, such as at=("y", "x") or at="pos", not {at!r}.')

    # A hint is a name, so anything else under that keyword is meant for the function.
    given = {name: value for name, value in [("visited", visited), ("path", path)] if value is not None}
    kwargs |= {name: value for name, value in given.items() if not isinstance(value, str)}
    hints = [None if name in kwargs else given.get(name) for name in ("visited", "path")]
    if maze is not None and _still_needs(function, "maze", args):
        kwargs["maze"], maze = maze, None

    log = record(function, args, kwargs, max_depth, max_steps)
    if not log.lines:
        problem = log.error or "it ran no Python code of yours"
        raise TypeError(f"trace() could not run the function: {problem}.") from None
    return Trace(Story(log, infer(log, maze, names, *hints)))


def _still_needs(function: Callable[..., Any], name: str, args: Sequence[Any]) -> bool:
    return name in list(inspect.signature(function).parameters)[len(args) :]
