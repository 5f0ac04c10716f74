"""What the code does with a position: which part indexes rows, and which moves it is written to try."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from ..mazes import Cell
from ..recording.bytecode import read
from ..recording.expressions import OPERATORS, Expr, evaluate, variable
from ..recording.record import Record, Routine, nested
from ..recording.values import as_cell

Slot = tuple[str, int | None]  # a variable, or one item of it
DIRECTIONS = {(0, 1): "right", (1, 0): "down", (0, -1): "left", (-1, 0): "up"}


def calls_in(routine: Routine) -> Iterator[tuple[str, list[Expr]]]:
    """The name and arguments of each call written in the function, its comprehensions included."""
    for code in nested(routine.code):
        if code is routine.code or code.co_name.startswith("<"):
            for line in read(code).lines.values():
                yield from ((f[-1], args) for f, args in line.calls if f[0] in ("local", "global", "attr"))


def _slot(expr: Expr, routine: Routine, names: Collection[str], hops: int = 6) -> Slot | None:
    """Which of `names` the value of `expr` comes from: after `x, y = pos`, `y + 1` comes from `pos[1]`."""
    match expr:
        case _ if hops == 0:
            return None
        case ("local", name) if name in names:
            return name, None
        case ("local", _) if expr in routine.reading.origins:
            return _slot(routine.reading.origins[expr], routine, names, hops - 1)
        case ("item", ("tuple", *items), ("const", int(index))) if index < len(items):
            return _slot(items[index], routine, names, hops - 1)
        case ("item", owner, ("const", int(index))):
            whole = _slot(owner, routine, names, hops - 1)
            return whole and (whole[0], index)
        case (symbol, left, right) if symbol in OPERATORS:
            return _slot(left, routine, names, hops - 1) or _slot(right, routine, names, hops - 1)
    return None


def indexings(
    record: Record, routine: Routine, names: Collection[str], hops: int = 2
) -> Iterator[tuple[str, Slot, Slot]]:
    """(grid, row, col) for each `grid[row][col]` that the function or its helpers build from `names`."""
    found: list[tuple[str, Expr, Expr]] = []
    for lookup in routine.reading.lookups:
        match lookup:
            case ("item", ("item", owner, row), col) | ("item", owner, ("tuple", row, col)):
                found.append((variable(owner), row, col))
    helpers = {helper.name: helper for helper in record.functions}
    for name, arguments in calls_in(routine):
        if name in helpers and helpers[name] is not routine and hops:
            given = dict(
                zip(helpers[name].params[::-1], arguments[::-1], strict=False)
            )  # `self` is not given
            for grid, *slots in indexings(record, helpers[name], given, hops - 1):
                row, col = (given[n] if i is None else ("item", given[n], ("const", i)) for n, i in slots)
                found.append((grid, row, col))
        elif name in ("is_open", "is_exit") and name not in helpers and len(arguments) == 3:  # this package's
            found.append((variable(arguments[0]), arguments[1], arguments[2]))
    for grid, *keys in found:
        by_index = [
            ("item", k[1], ("const", record.fields[k[2]])) if k[0] == "attr" and k[2] in record.fields else k
            for k in keys
        ]
        one, other = (_slot(key, routine, names) for key in by_index)
        if one and other:
            yield grid, one, other


def is_moves(value: Any) -> bool:
    """Is this a table of moves, such as [(0, 1), (1, 0)]?"""
    return isinstance(value, list | tuple) and len(value) > 1 and all(_as_move(item) for item in value)


def _as_move(item: Any) -> Cell | None:
    cell = as_cell(tuple(item)) if isinstance(item, list | tuple) else None
    return cell if cell and max(map(abs, cell)) == 1 else None


def written_moves(record: Record, routine: Routine, slots: tuple[Slot, Slot], flipped: bool) -> list[Cell]:
    """The moves that the code spells out, in its order, whether or not this run got to them."""
    far = (1000, 2000)  # a position that no other argument will be near
    names: dict[str, Any] = {name: far[axis] for axis, (name, _) in enumerate(slots)}
    if slots[0][1] is not None:
        names[slots[0][0]] = far[::-1] if flipped else far
    for target, origin in routine.reading.origins.items():
        with suppress(Exception):
            names.setdefault(target[1], evaluate(origin, names, {}))
    moves = []
    for arguments in [arguments for name, arguments in calls_in(routine) if name == routine.name]:
        numbers: list[Any] = []
        for argument in arguments:
            with suppress(Exception):
                value = evaluate(argument, names, {})
                numbers += value if isinstance(value, tuple) else [value]
        move = [n - base for base in far for n in numbers if type(n) is int and abs(n - base) <= 1]
        moves.append(_as_move(move))
    if any(moves):
        return list(dict.fromkeys(filter(None, moves)))
    tables = [constant for code in nested(routine.code) for constant in code.co_consts]
    tables += [t.contents(t.born) for t in record.tracks if t.first_changes <= 8 and len(t.log) <= 24]
    for table in filter(is_moves, tables):
        if any(-1 in move for move in table) or len(table) == 2:
            return [(move[1], move[0]) if flipped else (move[0], move[1]) for move in table]
    return []
