"""Read a plain grid as the code understood it: what it walked on is open, and where it began is the start."""

import warnings
from collections import Counter
from itertools import chain
from typing import Any

from ..mazes import Cell, Maze, MazeError
from ..recording.record import Record
from ..recording.values import as_cell, show
from .terrain import Terrain
from .visits import SAMPLE, Grid, Visits, inside


def read_grid(terrain: Terrain, visits: Visits, record: Record) -> Maze:
    grid, width = terrain.grid, max(map(len, terrain.grid))
    kinds = Counter(chain.from_iterable(grid))
    usual = _usual_reading(grid, width, kinds)
    start = next(
        (cell for cell in visits.cells if cell and inside(grid, cell)), usual.start if usual else (0, 0)
    )
    ends = _leaves(visits, record, grid)
    reached = next((cell for cell, result in ends if result is True), None)
    walked = {grid[r][c] for r, c in visits.entered() if inside(grid, (r, c))}
    if len(visits.frames) == 1 and _changes_something(record, visits.frames[0]):
        walked = {grid[start[0]][start[1]]}  # it marked the start, and found no way on
    if usual:
        walls = {
            v
            for row, drawn in zip(grid, usual, strict=True)
            for v, symbol in zip(row, drawn, strict=False)
            if symbol == "#"
        }
        balked = not reached and grid[start[0]][start[1]] not in walls and _turned_away(record, visits)
        if kinds.keys() <= {0, 1, "0", "1"} and (balked or (walked and walked <= walls)):
            walls = kinds.keys() - walls
    else:
        is_open = walked | ({grid[reached[0]][reached[1]]} if reached else set())
        refused = {grid[r][c] for (r, c), result in ends if not result} if walked else set()
        common = [kind for kind, times in kinds.most_common() if times > 1 and kind not in is_open]
        walls = ((refused | kinds.keys() & {1, "1", "#"}) - is_open) or set(common[:1])
    if walls - {"#"}:
        terrain.remark = f"{' or '.join(sorted(map(show, walls)))} is a wall"
    goal = reached or _goal_argument(record, visits, grid, start) or (usual.exit if usual else None)
    if not goal:  # a symbol that stands only once
        lone = {kind for kind, times in kinds.items() if times == 1} - walls - walked
        cells = [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value in lone]
        goal = cells[-1] if cells else (len(grid) - 1, width - 1)
    text = ["".join(["#" if value in walls else "." for value in row]).ljust(width, "#") for row in grid]
    return Maze(text, wall="#", start=start, exit=goal)


def _usual_reading(grid: Grid, width: int, kinds: Counter[Any]) -> Maze | None:
    """What `Maze` makes of the grid, if it keeps it cell for cell."""
    plain = kinds.keys() <= {0, 1}  # then the ends are the corners, even if the border has gaps
    ends: dict[str, Any] = {"start": (0, 0), "exit": (len(grid) - 1, width - 1)} if plain else {}
    try:
        with warnings.catch_warnings(action="ignore"):
            maze = Maze([row if isinstance(row, str) else list(row) for row in grid], **ends)
    except MazeError:
        return None
    return maze if maze.shape == (len(grid), width) else None


def _leaves(visits: Visits, record: Record, grid: Grid) -> list[tuple[Cell, Any]]:
    """The cell and result of each call inside the grid that made no other."""
    callers = set(visits.parents)
    calls = enumerate(zip(visits.cells, visits.frames, strict=False))
    return [
        (cell, record.results[frame])
        for i, (cell, frame) in calls
        if i not in callers and cell and inside(grid, cell)
    ]


def _turned_away(record: Record, visits: Visits) -> bool:
    """Was there just one call, which never came near a line that calls the search again?"""
    if len(visits.frames) != 1 or not visits.routine:
        return False
    frame, routine = visits.frames[0], visits.routine
    onward = [n for n, line in routine.reading.lines.items() for f, _ in line.calls if f[-1] == routine.name]
    ran = {line for line, owner in zip(record.lines, record.owners, strict=True) if owner == frame}
    return bool(onward) and len(ran) <= 4 and not ran & set(onward) and not _changes_something(record, frame)


def _changes_something(record: Record, frame: int) -> bool:
    """Did this frame write to a container that was there before it?"""
    start, end = record.starts[frame], record.ends[frame]
    earlier = [track for track in record.tracks if track.born <= start]
    return any(start < step <= end for track in earlier for step in track.log[::3])


def _goal_argument(record: Record, visits: Visits, grid: Grid, start: Cell) -> Cell | None:
    """The one cell, other than the start, that every call is handed."""
    calls = [record.args(frame) for frame in visits.frames[:SAMPLE] or [0]]
    fixed = [as_cell(value) for i, value in enumerate(calls[0]) if all(args[i] == value for args in calls)]
    cells = {cell[::-1] if visits.flipped else cell for cell in fixed if cell}
    cells = {cell for cell in cells if inside(grid, cell)} - {start}
    return cells.pop() if len(cells) == 1 else None
