"""Tracks: the changes, step by step, to the container that one variable holds."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import compress, count
from operator import is_, is_not
from typing import Any, NamedTuple

import numpy as np

from ..mazes.maze import Scratch
from .values import INTEGERS, Listed, Opaque, freeze

GONE = Opaque("removed")
_ROWS = (list, bytearray, np.ndarray)


class Clock:
    """What all tracks of a run share: the step that a change belongs to, and the work done so far."""

    def __init__(self, steps: list[int]) -> None:
        self.steps = steps
        self.work = 0


class Track:
    """Follows one variable. Subclasses compare its container with a shadow copy and log the differences."""

    def __init__(self, variable: str, label: str, clock: Clock) -> None:
        self.variable, self.label, self._clock = variable, label, clock
        self.born = len(clock.steps)
        self.log: list[Any] = []  # step, key, value, step, key, value, ...
        self.first_changes = 0  # how much of the log is the first container's contents
        self.binds = 0  # how often the variable was given another container
        self.bound_at: set[int] = set()  # and at which steps
        self.target: Any = None
        self.identity = 0
        self.shadow: Any = self._empty()
        self.rows: dict[int, tuple[Any, set[int]]] = {}  # id(row) -> the row, and where it stands
        self.shared_rows = False
        self.blank: Any = GONE  # what a defaultdict fills in when it is only read

    def bind(self, target: Any) -> None:
        self.target, self.identity = target, id(target)
        self.sync()
        self.binds += 1
        self.bound_at.add(len(self._clock.steps))
        if self.binds == 1:
            self.first_changes = len(self.log) // 3

    @property
    def changed(self) -> bool:
        """Has it ever held anything but its first contents?"""
        return len(self.log) > 3 * self.first_changes

    def changes(self) -> Iterator[tuple[int, Any, Any]]:
        entries = iter(self.log)
        return zip(entries, entries, entries, strict=True)

    def release(self, steps: int) -> None:
        """Let go of the student's objects, and of changes that came after the last step."""
        self.target = self.shadow = None
        self.rows = {}
        while self.log and self.log[-3] >= steps:
            del self.log[-3:]

    def contents(self, step: int) -> Any:
        """A rebuilt copy of the container as it was at `step`."""
        items: dict[Any, Any] = {}
        for when, key, value in self.changes():
            if when > step:
                break
            self.apply(items, key, value)
        return self._rebuild(items)

    def apply(self, items: dict[Any, Any], key: Any, value: Any) -> None:
        if value is GONE:
            items.pop(key, None)
        else:
            items[key] = value

    def _note(self, key: Any, value: Any) -> None:
        self.log += (len(self._clock.steps), key, value)
        self._clock.work += 20

    def _empty(self) -> Any:
        return {}

    def _rebuild(self, items: dict[Any, Any]) -> Any:
        return items

    def sync(self) -> None:
        """Compare everything."""
        self._clock.work += len(self.target)
        if isinstance(self.target, defaultdict) and self.target.default_factory in (bool, int):
            self.blank = self.target.default_factory()
        changed = [key for key, value in dict.items(self.target) if self.shadow.get(key, GONE) is not value]
        for key in [*changed, *(self.shadow.keys() - self.target.keys())]:
            self.poke(self.target, key)

    def poke(self, target: Any, key: Any) -> None:
        """Compare one place."""
        self._set(key, dict.get(target, key, GONE))

    def _set(self, key: Any, value: Any) -> None:
        if self.shadow.get(key, GONE) is not value:
            self.apply(self.shadow, key, value)
            self._note(freeze(key), value if value is GONE else freeze(value))

    def called(self, method: str, arguments: list[Any]) -> None:
        """Compare what this method can have changed."""
        if method in ("add", "remove", "discard", "pop", "setdefault") and arguments:
            self.poke(self.target, arguments[0])
        else:
            self.sync()


class SetTrack(Track):
    def _rebuild(self, items: dict[Any, Any]) -> Any:
        return set(items)

    def sync(self) -> None:
        self._clock.work += len(self.target)
        for key in self.shadow.keys() ^ self.target:
            self.poke(self.target, key)

    def poke(self, target: Any, key: Any) -> None:
        self._set(key, True if key in target else GONE)


class ListTrack(Track):
    """A list, tuple or deque. A key is a position, or (position, index) for a write inside a row.

    Positions do not shift when the front changes, so a queue's log stays small.
    """

    front = 0

    def _empty(self) -> Any:
        return []

    def apply(self, items: dict[Any, Any], key: Any, value: Any) -> None:
        if type(key) is tuple:
            items[key[0]][key[1]] = value
        else:
            super().apply(items, key, list(value) if type(value) is Listed else value)

    def _rebuild(self, items: dict[Any, Any]) -> Any:
        return [items[position] for position in sorted(items)]

    def sync(self) -> None:
        new, old = list(self.target), self.shadow
        self._clock.work += len(new)
        extra = len(new) - len(old)
        if extra > 0 and old and new[0] is not old[0] and all(map(is_, new[extra:], old)):
            self.front -= extra
            old[:0] = [GONE] * extra
        while len(old) > len(new):
            self._drop(len(old) - 1)
        old += [GONE] * (len(new) - len(old))
        self.rows = {}
        for index in list(compress(count(), map(is_not, old, new))):  # every row too: the shadow has copies
            self._put(index, new[index])

    def _drop(self, index: int) -> None:
        self._note(self.front + index, GONE)
        del self.shadow[index]
        self.front += index == 0 and len(self.shadow) > 0

    def _put(self, index: int, item: Any) -> None:
        position, old = self.front + index, self.shadow[index]
        if not isinstance(item, _ROWS) or getattr(item, "ndim", 1) != 1:
            self.shadow[index] = item
            is_row = isinstance(item, tuple) and len(item) > 8
            frozen = tuple([freeze(value, 0) for value in item]) if is_row else freeze(item)
            self._clock.work += len(frozen) if isinstance(frozen, str | tuple) else 0
            if old is GONE or type(old) is list or is_row or frozen != freeze(old):
                self._note(position, frozen)
            return
        places = self.rows.setdefault(id(item), (item, set()))[1]
        places.add(position)
        self.shared_rows |= len(places) > 1
        row = item if type(item) is list else item.tolist() if isinstance(item, np.ndarray) else list(item)
        if type(old) is not list or len(old) != len(row):
            self.shadow[index] = row[:]
            self._clock.work += 2 * len(row)
            simple = set(map(type, row)) <= {bool, int, float, str}
            self._note(position, Listed(row if simple else map(freeze, row)))
        elif _differ(old, row):
            for col in list(compress(count(), map(is_not, old, row))):
                self._put_in_row(index, col, row[col])

    def _put_in_row(self, index: int, col: int, value: Any) -> None:
        old, self.shadow[index][col] = self.shadow[index][col], value
        if (frozen := freeze(value)) != freeze(old):
            self._note((self.front + index, col), frozen)

    def poke(self, target: Any, key: Any) -> None:
        if not isinstance(key, INTEGERS) or len(self.target) != len(self.shadow):
            self.sync()
        elif target is self.target:
            self._put(int(key) % len(target), target[key])
        else:
            for position in self.rows[id(target)][1]:
                index = position - self.front
                if 0 <= index < len(self.shadow) and self.target[index] is target:
                    self._put_in_row(index, int(key) % len(target), target[key])

    def called(self, method: str, arguments: list[Any]) -> None:
        target, grown = self.target, len(self.target) - len(self.shadow)
        first = method == "popleft" or (method == "pop" and arguments == [0])
        last = method == "pop" and arguments in ([], [-1])
        if method in ("append", "extend") and not getattr(target, "maxlen", None):
            for index in range(len(self.shadow), len(target)):
                self.shadow.append(GONE)
                self._put(index, target[index])
        elif not (first or last) or grown not in (0, -1):
            self.sync()
        elif grown:
            self._drop(0 if first else len(target))


class ArrayTrack(ListTrack):
    """A two-dimensional numpy array, logged like a list of rows."""

    def sync(self) -> None:
        if np.shape(self.shadow) == self.target.shape:
            for key in np.argwhere(self.shadow != self.target).tolist():
                self.poke(self.target, tuple(key))
            return
        for position in range(len(self.target), len(self.shadow)):
            self._note(position, GONE)
        for position, row in enumerate(self.target.tolist()):
            self._note(position, Listed(row))
        self.shadow = np.array(self.target)
        self._clock.work += 2 * self.target.size

    def bind(self, target: Any) -> None:
        if getattr(self.shadow, "dtype", None) != target.dtype:
            self.shadow = [GONE] * len(self.shadow)
        super().bind(target)

    def poke(self, target: Any, key: Any) -> None:
        if type(key) is not tuple or len(key) != 2 or not all(isinstance(i, INTEGERS) for i in key):
            self.sync()
        elif self.shadow[key] != target[key]:
            self.shadow[key] = target[key]
            self._note((int(key[0]) % len(target), int(key[1]) % target.shape[1]), target[key].item())

    def called(self, method: str, arguments: list[Any]) -> None:
        self.sync()


class Held(NamedTuple):
    """Stands in for a container, whose contents are on its track."""

    track: Track
    kind: str
    size: int  # -1 when it is the very container that the variable already held


def track_for(value: Any) -> type[Track] | None:
    """The kind of track that can follow `value`. A pair of numbers is a position, not a container."""
    kind = type(value)
    if issubclass(kind, list | deque):
        return None if len(value) == 2 and type(value[0]) is type(value[1]) is int else ListTrack
    if kind in (tuple, Scratch):
        return ListTrack if not value or isinstance(value[0], tuple | list | str) else None
    if issubclass(kind, np.ndarray):
        return ArrayTrack if value.ndim == 2 and value.dtype.kind in "biufU" else None
    return SetTrack if issubclass(kind, set | frozenset) else Track if issubclass(kind, dict) else None


def _differ(old: list[Any], new: list[Any]) -> bool:
    try:
        return old != new
    except Exception:  # an item that cannot be compared, such as an array
        return True
