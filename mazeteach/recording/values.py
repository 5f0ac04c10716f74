"""Keep and print values without holding on to the student's objects or calling their methods."""

from typing import Any, NamedTuple

import numpy as np

from ..mazes import Cell, Maze

INTEGERS = (int, np.integer)
PLAIN = {bool, float, type(None)}
_LONGEST_TEXT = 4096  # longer than any maze's row


class Opaque(NamedTuple):
    """Stands in for an object that the record does not keep."""

    kind: str


class Listed(tuple[Any, ...]):
    """A list's items at one moment."""

    __slots__ = ()


def freeze(value: Any, depth: int = 2) -> Any:
    """An immutable, hashable and small copy of `value`."""
    kind: type = type(value)
    if kind in PLAIN or (kind is int and value.bit_length() < 1024):
        return value
    if (
        kind is tuple
        and len(value) == 2
        and type(value[0]) is type(value[1]) is int
        and abs(value[0]) < 10**9 > abs(value[1])
    ):
        return value  # the commonest case, a cell
    if kind is str and len(value) <= _LONGEST_TEXT:
        return value
    if depth and (kind is list or issubclass(kind, tuple)) and len(value) <= 8 and kind is not Maze:
        return (Listed if kind is list else tuple)([freeze(item, depth - 1) for item in value])
    if issubclass(kind, np.generic):
        return freeze(value.item(), 0)
    if depth and (fields := fields_of(kind)) and not issubclass(kind, tuple):
        point = tuple([freeze(getattr(value, field, None), 0) for field in fields])
        return as_cell(point) or Opaque(kind.__name__)
    return Opaque(kind.__name__)


def thaw(value: Any) -> Any:
    """A frozen value with its lists as lists again."""
    if type(value) in (tuple, Listed):
        return (list if type(value) is Listed else tuple)(map(thaw, value))
    return value


def fields_of(kind: Any) -> tuple[str, ...]:
    """The names of the parts of a named tuple, or of a frozen dataclass that has two."""
    if issubclass(kind, tuple):
        return getattr(kind, "_fields", ())
    frozen = hasattr(kind, "__dataclass_params__") and kind.__dataclass_params__.frozen
    return tuple(kind.__dataclass_fields__) if frozen and len(kind.__dataclass_fields__) == 2 else ()


def as_cell(value: Any) -> Cell | None:
    """The pair of ints that a frozen value is, if it is one."""
    if isinstance(value, tuple) and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value[0], value[1]
    return None


def show(value: Any, width: int = 40) -> str:
    """A frozen value as Python would print it, cut to `width`."""
    if isinstance(value, Opaque):
        return f"<{value.kind}>"
    if isinstance(value, tuple):
        items = ", ".join(show(item) for item in value[:width])
        text = f"[{items}]" if isinstance(value, Listed) else f"({items}{',' * (len(value) == 1)})"
    else:
        text = repr(value)
    return text if len(text) <= width else text[: width - 1] + "…"
