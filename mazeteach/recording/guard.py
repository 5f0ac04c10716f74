"""Keep the kernel alive whatever the student's code does. This guards against mistakes, not attacks."""

import contextlib
import contextvars
import functools
import io
import sys
import threading
from collections.abc import Callable
from typing import Any, TextIO

from .halting import stand_down

DEPTH_CEILING = 100_000
PRINT_LIMIT = 100_000  # characters
_STACK_PER_CALL = (
    8192  # bytes; recursion through any() or sorted() uses the C stack, which Python 3.11 does not guard
)
# Comparing these recurses in C, which from Python 3.12 has a limit of its own.
_NESTED = [functools.reduce(lambda inner, _: [inner], range(100), list[Any]()) for _ in range(2)]
_one_at_a_time = threading.Lock()


class Worker(threading.Thread):
    """The student's code runs here: on a stack that is big enough, and away from the kernel's trace hook."""


def has_room(calls: int = 32) -> bool:
    """Could the stack take some more calls? A real RecursionError would switch the recorder off."""
    try:
        return has_room(calls - 1) if calls else _NESTED[0] == _NESTED[1]
    except RecursionError:
        return False


class _Capture(io.TextIOBase):
    """Takes the worker's printing and lets other threads' through."""

    def __init__(self, keep: Callable[[str], None], real: TextIO) -> None:
        self._keep, self._real = keep, real

    def write(self, text: str) -> int:
        if not isinstance(threading.current_thread(), Worker):
            return self._real.write(text)
        self._keep(text)
        return len(text)


def run(
    work: Callable[[], None], max_depth: int, keep: Callable[[str], None], stop: Callable[[], None]
) -> None:
    """Do `work` in a worker, hand what it prints to `keep`, and call `stop` if the user interrupts."""
    if isinstance(threading.current_thread(), Worker):
        raise RuntimeError("trace() is already recording this code. Call trace() outside the solver.")
    done, context = threading.Event(), contextvars.copy_context()

    def main() -> None:
        try:
            context.run(work)
        finally:
            stand_down()
            done.set()

    worker = Worker(target=main, daemon=True)
    stack = (16 << 20) + _STACK_PER_CALL * max_depth
    with _one_at_a_time, contextlib.ExitStack() as cleanup:
        cleanup.enter_context(contextlib.redirect_stdout(_Capture(keep, sys.stdout)))
        cleanup.enter_context(contextlib.redirect_stderr(_Capture(keep, sys.stderr)))
        cleanup.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        cleanup.callback(threading.stack_size, threading.stack_size())
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 6 * max_depth + 1000))
        threading.stack_size(min(stack, 255 << 20) if sys.platform == "win32" else stack)
        try:
            worker.start()
            while not done.wait(0.05):  # a wait with no timeout cannot be interrupted on Windows
                pass
        except BaseException:
            stop()
            done.wait(0.5)  # if it is asleep, it halts when it wakes
            raise
