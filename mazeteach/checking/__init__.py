"""check(): try an answer on small mazes, and say what is wrong with it."""

from .checker import check
from .report import Report

__all__ = ["Report", "check"]
