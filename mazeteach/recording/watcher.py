"""Give each variable that holds a container a track, and bring the tracks up to date after a line."""

import contextlib
import functools
import inspect
import queue
from collections import deque
from collections.abc import Callable
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from ..mazes.maze import Maze, Scratch
from .bytecode import Line
from .expressions import UNKNOWN, Expr, Scope, attribute, evaluate, parts, variable
from .record import Record
from .tracks import ArrayTrack, Clock, Held, Track, track_for
from .values import PLAIN, as_cell, fields_of, freeze

_Change = tuple[
    Any, str, list[Expr]
]  # a container, the method ("[]" for an item, "" if unknown), its arguments
_IMMUTABLE = (int, float, str, tuple, frozenset, np.generic)
_KNOWN = (list, dict, set, deque, bytearray, np.ndarray, *_IMMUTABLE)
_WRITTEN_IN_PYTHON = 1 << 9  # the flag of a heap type
_READERS = {"get", "index", "count", "copy", "keys", "values", "items", "join", "format", "tolist", "empty"}
_HARMLESS = {"builtins", "math", "time", "copy", "collections", "itertools"}
_CALL_BACK = {"map", "filter", "starmap", "exec", "eval", "setattr", "next"}  # builtins that can run anything
_CHANGE_FIRST_ARGUMENT = {"_heapq", "heapq", "random", "_random"}


class Watcher:
    """`is_student` tells whose lines the recorder follows, and so whose changes need no guessing."""

    def __init__(self, record: Record, is_student: Callable[[CodeType, Scope], bool]) -> None:
        self._record, self._is_student = record, is_student
        self._tracks: dict[tuple[str, type[Track]], Track] = {}
        self.clock = Clock(record.lines)
        self.held: dict[str, tuple[Any, Any]] = {}  # variable -> its object, and what stands in for it
        self.undo: list[tuple[int, str, Any]] = []  # (frame, variable, the object it hides)

    def keep(self, name: str, value: Any, frame: int = -1, label: str = "", depth: int = 2) -> Any:
        """What to store for a variable's value. If `frame` is given, the binding ends with that frame."""
        kind = type(value)
        if kind in PLAIN or kind is int or kind is str:
            return freeze(value)
        known = self.held.get(name)
        if known and known[0] is value:
            return known[1]
        label = label or name.removeprefix("global ")
        if kind is Scratch and not self._record.mazes:
            self._record.mazes[name] = label, Maze(value)
        if follower := track_for(value):
            if not (track := self._tracks.get((name, follower))):
                track = self._tracks[name, follower] = follower(name, label, self.clock)
                self._record.tracks.append(track)
            if known and frame >= 0 and not any(u[:2] == (frame, name) for u in self.undo[-8:]):
                self.undo.append((frame, name, known[0]))
            track.bind(value)
            self.held[name] = value, Held(track, kind.__name__, -1)
            return Held(track, kind.__name__, len(value))
        if kind is Maze:
            self._record.mazes.setdefault(name, (label, value))
        elif issubclass(kind, tuple) or as_cell(freeze(value)):
            self._record.fields |= {field: index for index, field in enumerate(fields_of(kind))}
            return freeze(value)
        elif not self._has_fields(value if kind is type else kind):
            return freeze(value)
        self.held[name] = value, freeze(value)
        if kind is not Maze and depth:
            fields = [*(() if kind in (type, FunctionType) else vars(kind)), *getattr(value, "__dict__", ())]
            for field in [field for field in fields if not field.startswith("__")]:
                with contextlib.suppress(Exception):
                    self.keep(f".{field}", attribute(value, field), -1, f"{label}.{field}", depth - 1)
        return freeze(value)

    def keep_result(self, function: str, value: Any) -> Any:
        """What to store for a returned value. A container's size says whether it counts as true."""
        name, label = f"return {function}", f"the result of {function}"
        if (
            type(value) is tuple
            and len(value) == 2
            and len(lists := [v for v in value if type(v) is list]) == 1
        ):
            self.keep(name, lists[0], label=label)  # as in `return True, path`
            return freeze(value)
        kept = self.keep(name, value, label=label)
        return kept._replace(size=len(value)) if isinstance(kept, Held) else kept

    def _has_fields(self, kind: type) -> bool:
        """Is this a class that a solver may keep its state in?"""
        if issubclass(kind, queue.Queue | SimpleNamespace) or kind is FunctionType:
            return True
        if issubclass(kind, tuple) or not kind.__flags__ & _WRITTEN_IN_PYTHON:
            return False
        methods = [m for base in kind.__mro__ for m in vars(base).values() if type(m) is FunctionType]
        bare = not methods and ("__dict__" in vars(kind) or "__slots__" in vars(kind))
        return bare or hasattr(kind, "__dataclass_fields__") or any(map(self._followed, methods))

    def leave(self, frame: int) -> None:
        """A frame has returned, so the variables that it hid count again."""
        while self.undo and self.undo[-1][0] == frame:
            _, name, value = self.undo.pop()
            self.keep(name, value)

    def sync(self) -> None:
        for track in self._record.tracks:
            track.sync()

    def trim(self, line: Line, frame: FrameType) -> Line | None:
        """`line` without the calls that change nothing unseen, or None if nothing is left."""
        calls = [call for call in line.calls if not self._always_harmless(call[0], frame)]
        writes = line.writes
        used = [expr for write in writes for expr in write] + [e for f, args in calls for e in (f, *args)]
        grown = [owner for owner, key in writes if key is UNKNOWN]
        if any(part in line.stores and part not in grown for expr in used for part in parts(expr)):
            writes = [(UNKNOWN, UNKNOWN)]  # the names no longer say what the line wrote to
        return Line(line.stores, writes, calls) if line.stores or writes or calls else None

    def _always_harmless(self, callee: Expr, frame: FrameType) -> bool:
        if callee[0] == "attr" and callee[2] in _READERS:
            with contextlib.suppress(Exception):  # a queue's `get` takes what it reads
                return not isinstance(evaluate(callee[1], frame.f_locals, frame.f_globals), queue.Queue)
            return True
        if callee[0] == "item" or (callee[0] == "local" and callee[1] not in frame.f_code.co_freevars):
            return False  # it may be another function next time
        try:
            return self._harmless(evaluate(callee, frame.f_locals, frame.f_globals))
        except Exception:
            return False

    def _followed(self, function: Any) -> bool:
        function = getattr(function, "__func__", function)
        return type(function) is FunctionType and self._is_student(function.__code__, function.__globals__)

    def _harmless(self, callee: Any) -> bool:
        if isinstance(callee, functools.partial):
            return self._harmless(callee.func)
        if isinstance(callee, BuiltinFunctionType) and not isinstance(callee.__self__, ModuleType):
            return isinstance(callee.__self__, str | tuple | int | frozenset)
        if not inspect.isroutine(callee) and not isinstance(callee, type):
            return False
        module = getattr(callee, "__module__", None) or ""
        if module in _HARMLESS:
            return callee.__name__ not in _CALL_BACK
        pure = module.startswith("mazeteach.") or isinstance(callee, type)
        return pure or self._followed(inspect.unwrap(callee))

    def settle(self, line: Line, frame: FrameType, number: int, finished: bool) -> None:
        """Log what `line` has changed so far. It is not `finished` while it waits on a call."""
        names, globals_ = frame.f_locals, frame.f_globals
        if line.writes or line.calls:
            try:
                self._compare(line, names, globals_)
            except Exception:
                self.sync()
        for target in line.stores:
            try:
                value = evaluate(target, names, globals_)
            except Exception:  # not assigned yet
                continue
            if target[0] != "local":
                owner = target[0] == "attr" and target[1][0] in ("local", "global")
                self.keep(variable(target), value, label=f"{target[1][1]}.{target[2]}" if owner else "")
                continue
            own = target[1] not in frame.f_code.co_freevars
            kept = self.keep(target[1], value, number if own else -1)
            if finished:
                self._record.assigned += (len(self._record.lines), number, target[1], kept)
                self.clock.work += len(kept) if type(kept) is str else 0

    def _compare(self, line: Line, names: Scope, globals_: Scope) -> None:
        """Compare just the place that the line changed. Raises if that place is not certain."""
        changes: list[_Change] = []
        for owner, key in line.writes:
            if not isinstance((change := _written(owner, key, names, globals_))[0], _IMMUTABLE):
                changes.append(change)
        for callee, arguments in line.calls:
            if called := self._called(callee, arguments, names, globals_):
                changes.append(called)
        if not changes:
            return
        if len(changes) > 1:
            raise LookupError("the first change may have moved the second")
        target, method, arguments = changes[0]
        is_array = isinstance(target, np.ndarray)
        for track in self._record.tracks:
            own = track.target is target
            if not (own or id(target) in track.rows or (is_array and _overlaps(track, target))):
                continue
            if method == "[]" and (own or not is_array):
                track.poke(target, evaluate(arguments[0], names, globals_))
            elif own and method:
                track.called(method, [evaluate(argument, names, globals_) for argument in arguments])
            else:
                track.sync()

    def _called(self, callee: Expr, arguments: list[Expr], names: Scope, globals_: Scope) -> _Change | None:
        function = evaluate(callee, names, globals_)
        if type(function) is BuiltinFunctionType and track_for(function.__self__):
            owner = function.__self__
        elif self._harmless(function):
            return None
        elif inspect.ismethoddescriptor(function) and callee[0] == "attr":
            owner = evaluate(callee[1], names, globals_)
        elif getattr(function, "__module__", "") in _CHANGE_FIRST_ARGUMENT:
            return (evaluate(arguments[0], names, globals_), "", []) if arguments else None
        elif getattr(function, "__module__", "") == "queue" and callee[0] == "attr":
            return attribute(evaluate(callee[1], names, globals_), "queue"), "", []
        else:
            raise LookupError(callee)
        if not isinstance(owner, _KNOWN):  # as in list.append(path, cell) or np.put(seen, ...)
            raise LookupError(callee)
        return owner, function.__name__, [] if function.__name__ in ("append", "extend") else arguments


def _written(owner: Expr, key: Expr, names: Scope, globals_: Scope) -> _Change:
    target = evaluate(owner, names, globals_)
    if not isinstance(target, _KNOWN):  # such as array.flat, which writes to something else
        raise LookupError(owner)
    if key is UNKNOWN:
        return target, "", []
    if type(target) is np.ndarray and owner[0] == "item":  # array[row][col] is array[row, col]
        return evaluate(owner[1], names, globals_), "[]", [("tuple", owner[2], key)]
    return target, "[]", [key]


def _overlaps(track: Track, target: Any) -> bool:
    """A view of an array shares its cells."""
    return isinstance(track, ArrayTrack) and np.may_share_memory(track.target, target)
