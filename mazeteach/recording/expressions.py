"""Small expressions lifted from bytecode, and a way to read their value that runs no student code."""

import builtins
import inspect
import operator
from collections import deque
from collections.abc import Iterator, Mapping
from types import MemberDescriptorType, ModuleType
from typing import Any

import numpy as np

from .values import INTEGERS

# ("local", name), ("global", name), ("const", value), ("attr", owner, name), ("item", owner, key),
# ("tuple", *parts), (operator, left, right), ("len", sized), or UNKNOWN.
Expr = tuple[Any, ...]
Scope = Mapping[str, Any]

UNKNOWN: Expr = ("unknown",)
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
}
_INDEXED = {list, tuple, str, deque, bytearray, np.ndarray}
_BUILT_IN = _INDEXED | {set, frozenset, dict, ModuleType}


def evaluate(expr: Expr, names: Scope, globals_: Scope) -> Any:
    """The value of `expr` now. Raises if it has none, or if finding out could have side effects."""
    kind = expr[0]
    if kind == "local":
        return names[expr[1]]
    if kind == "const":
        return expr[1]
    if kind == "global":
        return globals_[expr[1]] if expr[1] in globals_ else getattr(builtins, expr[1])
    if kind == "tuple":
        return tuple([evaluate(part, names, globals_) for part in expr[1:]])
    if kind == "len":  # the recorder asks after the line has run, when a length may have changed
        raise LookupError(expr)
    first = evaluate(expr[1], names, globals_)
    if kind == "attr":
        return attribute(first, expr[2])
    second = evaluate(expr[2], names, globals_)
    if kind == "item":
        if type(first) in _INDEXED:
            return first[second]
        if isinstance(first, tuple):
            return tuple.__getitem__(first, second)
    elif isinstance(first, INTEGERS) and isinstance(second, INTEGERS):
        return OPERATORS[kind](first, second)
    raise LookupError(expr)


def foresee(expr: Expr, origins: Mapping[Expr, Expr], names: Scope, globals_: Scope, hops: int = 12) -> Any:
    """Like evaluate, as a call begins: a variable that is not assigned yet has the value of its origin."""
    if not hops:
        raise LookupError(expr)
    if expr[0] == "local" and expr[1] not in names:
        return foresee(origins[expr], origins, names, globals_, hops - 1)
    if expr[0] == "const":
        return expr[1]
    known = [
        ("const", foresee(part, origins, names, globals_, hops - 1)) if isinstance(part, tuple) else part
        for part in expr
    ]
    if expr[0] == "len" and type(known[1][1]) in _INDEXED:
        return len(known[1][1])
    return evaluate(tuple(known), names, globals_)


def attribute(owner: object, name: str) -> Any:
    """Like getattr, but a property is refused rather than run."""
    if type(owner) in _BUILT_IN:
        return getattr(owner, name)
    try:
        return object.__getattribute__(owner, "__dict__")[name]
    except (AttributeError, KeyError):
        found = inspect.getattr_static(owner, name)
    if isinstance(found, staticmethod | classmethod):
        return found.__func__
    if isinstance(found, MemberDescriptorType) or type(found).__name__ == "_tuplegetter":  # a named tuple
        return getattr(owner, name)
    if hasattr(type(found), "__get__") and not callable(found):
        raise LookupError(name)
    return found


def variable(expr: Expr) -> str:
    """The variable that `expr` indexes: "seen" for a local, "global seen", or ".seen" for any attribute."""
    match expr:
        case ("item", owner, _):
            return variable(owner)
        case ("local", name):
            return str(name)
        case ("global", name):
            return f"global {name}"
        case ("attr", _, name):
            return f".{name}"
    return ""


def parts(expr: Expr) -> Iterator[Expr]:
    """`expr` and everything inside it."""
    yield expr
    if expr[0] != "const":
        for part in expr[1:]:
            if isinstance(part, tuple):
                yield from parts(part)
