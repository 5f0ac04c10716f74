"""Mazes: the type, the two questions a search asks of it, and where mazes come from."""

from .generating import generate
from .grid import Cell, MazeError, MazeWarning
from .maze import Maze, MazeWriteError, is_exit, is_open, load

__all__ = [
    "Cell", "Maze", "MazeError", "MazeWarning", "MazeWriteError", "generate", "is_exit", "is_open", "load",
]  # fmt: skip
