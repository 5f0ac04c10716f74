"""A Survey is the evidence for a diagnosis: how one function did on all of a task's cases."""

from functools import cached_property

from .attempts import Attempt
from .cases import Case, drawn, searches

_PATIENCE = 5  # runs that have to be stopped; each one is slow


class Survey:
    """Goes on from `attempts`, which are the task's first cases and end with a failure."""

    def __init__(self, attempts: list[Attempt]) -> None:
        self.attempts, self.task = attempts, attempts[0].task
        for case in self.task.cases()[len(attempts) :]:
            if sum(attempt.stopped for attempt in attempts) < _PATIENCE:
                attempts.append(self.run(case))
        # A start that is never checked for a wall often comes with another fault, and would hide it.
        self.usual = [a for a in attempts if a.case.cell or a.case.is_open(a.case.maze.start)]
        self.failures = [a for a in self.usual if a.failed] or [a for a in attempts if a.failed]
        self.first = self.failures[0]
        self.is_search = self.task.cases is searches  # four moves, from any start

    def run(self, case: Case | str) -> Attempt:
        return self.attempts[0].again(drawn(case) if isinstance(case, str) else case)

    @cached_property
    def blocked(self) -> list[Attempt]:
        """The straight corridors, of one for each move, in which the function does not get to the exit."""
        pictures = ["S.E", "S/./E", "E.S", "E/./S"][: len(self.first.case.moves)]
        return [attempt for attempt in map(self.run, pictures) if attempt.failed]

    @property
    def only_misses(self) -> bool:
        """Is every failure a calm answer that falls short: no path where there is one, or too few cells?"""
        return self.first in self.usual and all(
            a.answer < len(a.case.distances()) if type(a.answer) is int else not a.answer
            for a in self.failures
        )


def shrink(attempt: Attempt) -> Attempt:
    """Cut rows and columns for as long as the function fails in the same way."""
    for case in attempt.case.smaller():
        if _question(case) == _question(attempt.case):
            smaller = attempt.again(case)
            if smaller.failed and _symptom(smaller) == _symptom(attempt):
                return shrink(smaller)
    return attempt


def _question(case: Case) -> object:
    start, end = case.maze.start, case.maze.exit
    return case.solvable, case.is_open(start), case.is_open(end), start == end


def _symptom(attempt: Attempt) -> object:
    return attempt.outcome, type(attempt.error), bool(attempt.answer)
