"""Read from a function's bytecode what each line may change.

Comparing whole grids after every line would make recording quadratic. Knowing that a line ends in
`seen[row][col] = ...` lets the recorder look at that one place. Bytecode is there even when the source
is not, and whatever is not understood becomes UNKNOWN, which costs a full comparison and stays exact.
"""

import dis
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

from .expressions import OPERATORS, UNKNOWN, Expr, variable

_NULL: Expr = ("null",)  # the empty slot beside a callee
_JUMPS = {*dis.hasjrel, *dis.hasjabs}
_NO_VALUE = ("POP_", "JUMP", "END_", "NOP", "NOT_TAKEN", "RESUME", "KW_NAMES", "EXTENDED_ARG", "RETURN_")
_NO_EXIT = ("JUMP_FORWARD", "JUMP_BACKWARD", "RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE")


@dataclass
class Line:
    """What one line may do."""

    stores: list[Expr] = field(default_factory=list)  # names and attributes that it assigns
    writes: list[tuple[Expr, Expr]] = field(default_factory=list)  # (container, key)
    calls: list[tuple[Expr, list[Expr]]] = field(default_factory=list)  # (callee, arguments)
    branches: bool = False  # it tests something, or asks a loop for its next item


class Reading:
    """Follows a code object's instructions with expressions on the stack in place of values."""

    def __init__(self, code: CodeType) -> None:
        self.lines: dict[int, Line] = defaultdict(Line)
        self.consulted: set[str] = set()  # variables whose items are read, not only written
        self.lookups: list[Expr] = []  # every owner[key] and `key in owner`
        self.equalities: list[tuple[Expr, Expr]] = []  # the two sides of every == and !=
        self.origins: dict[Expr, Expr] = {}  # each variable's first assigned expression
        self.globals: set[str] = set()
        self._stack: list[Expr] = []
        arrivals: dict[int, list[Expr]] = {}
        line, falls_through = code.co_firstlineno, True
        for op in dis.get_instructions(code):
            line = (op.positions and op.positions.lineno) or line
            other = arrivals.get(op.offset)
            if not falls_through:
                self._stack = other or []
            elif other is not None:
                self._stack = _merge(self._stack, other)
            if op.opcode in _JUMPS:
                self.lines[line].branches |= not op.opname.startswith(_NO_EXIT)
                size = max(0, len(self._stack) + dis.stack_effect(op.opcode, op.arg, jump=True))
                taken = [*self._stack, UNKNOWN][:size]
                arrivals[op.argval] = _merge(taken, arrivals.get(op.argval, taken))
            self._follow(op, self.lines[line])
            falls_through = not op.opname.startswith(_NO_EXIT)

    def _pop(self, count: int, used: bool = True) -> list[Expr]:
        popped = [self._stack.pop() if self._stack else UNKNOWN for _ in range(count)][::-1]
        if used:
            self.consulted.update(variable(e) for e in popped if e[0] == "item" and e[2][0] != "const")
        return popped

    def _follow(self, op: dis.Instruction, line: Line) -> None:
        name, arg, push = op.opname, op.arg or 0, self._stack.append
        effect = dis.stack_effect(op.opcode, op.arg, jump=False)
        symbol = "[]" if name == "BINARY_SUBSCR" else op.argrepr if name == "BINARY_OP" else ""
        if name.startswith(("LOAD_FAST", "STORE_FAST")) or name in ("LOAD_DEREF", "STORE_DEREF"):
            # One instruction can hold two moves, such as STORE_FAST_LOAD_FAST.
            verbs = [word for word in name.split("_") if word in ("LOAD", "STORE")]
            for verb, local in zip(verbs, op.argval if len(verbs) > 1 else [op.argval], strict=True):
                push(("local", local)) if verb == "LOAD" else self._store(("local", local), line)
        elif name == "LOAD_GLOBAL":
            self.globals.add(op.argval)
            self._stack += [("global", op.argval), _NULL][:effect][
                :: 1 if sys.version_info >= (3, 13) else -1
            ]
        elif name == "STORE_GLOBAL":
            self._store(("global", op.argval), line)
        elif name in ("LOAD_CONST", "LOAD_SMALL_INT"):
            push(("const", op.argval))
        elif name in ("LOAD_ATTR", "LOAD_METHOD"):
            self._stack += [("attr", *self._pop(1, used=False), op.argval), _NULL][: effect + 1]
        elif name == "STORE_ATTR":
            self._store(("attr", *self._pop(1), op.argval), line)
        elif symbol == "[]":
            push(("item", *self._pop(2, used=False)))
            self.lookups.append(self._stack[-1])
        elif symbol in OPERATORS:
            push((symbol, *self._pop(2)))
        elif symbol.endswith("="):  # `path += [cell]` changes the list in place
            line.writes.append((self._pop(2)[0], UNKNOWN))
            push(UNKNOWN)
        elif name in ("STORE_SUBSCR", "DELETE_SUBSCR"):
            owner, key = self._pop(-effect, used=False)[-2:]
            line.writes.append((owner, key if name == "STORE_SUBSCR" else UNKNOWN))
            self.lookups.append(("item", owner, key))
        elif name == "STORE_SLICE":
            line.writes.append((self._pop(4, used=False)[1], UNKNOWN))
        elif name in ("CALL", "CALL_KW", "CALL_FUNCTION_EX"):
            first, second, *arguments = self._pop(arg + 2 if name == "CALL" else 1 - effect)
            callee = second if first is _NULL else first
            if callee[0] == "attr" and callee[2] in ("get", "count", "index"):
                self.consulted.add(variable(callee[1]))
            line.calls.append((callee, arguments if name == "CALL" else [*arguments[:arg], UNKNOWN]))
            push(("len", arguments[0]) if callee == ("global", "len") and arguments else UNKNOWN)
        elif name == "COMPARE_OP" and op.argval in ("==", "!="):
            left, right = self._pop(2)
            self.equalities.append((left, right))
            push(UNKNOWN)
        elif name == "CONTAINS_OP":
            key, owner = self._pop(2)
            self.consulted.add(variable(owner))
            self.lookups.append(("item", owner, key))
            push(UNKNOWN)
        elif name in ("BUILD_TUPLE", "BUILD_LIST") and arg:
            built = self._pop(arg)
            push(("tuple", *built) if name == "BUILD_TUPLE" else UNKNOWN)
        elif name == "UNPACK_SEQUENCE":
            (whole,) = self._pop(1)
            self._stack += [("item", whole, ("const", i)) for i in reversed(range(arg))]
        elif name in ("COPY", "SWAP"):
            top = self._pop(arg, used=False)
            self._stack += [*top, top[0]] if name == "COPY" else [top[-1], *top[1:-1], top[0]]
        elif name == "PUSH_NULL":
            push(_NULL)
        elif name in ("MAKE_FUNCTION", "SET_FUNCTION_ATTRIBUTE"):
            self._pop(1 - effect)
            push(("const", len))  # a comprehension's own lines are followed, so calling it is as harmless
        elif name.startswith(_NO_VALUE):
            self._pop(max(0, -effect))
        elif name != "PRECALL":
            self._pop(max(0, 1 - effect))
            self._stack += [UNKNOWN] * max(1, effect)

    def _store(self, target: Expr, line: Line) -> None:
        self.origins.setdefault(target, self._pop(1)[0])
        if target not in line.stores:
            line.stores.append(target)


def _merge(one: list[Expr], other: list[Expr]) -> list[Expr]:
    """What is known where two branches meet."""
    return [a if a == b else UNKNOWN for a, b in zip(one[::-1], other[::-1], strict=False)][::-1]


read = lru_cache(maxsize=256)(Reading)
