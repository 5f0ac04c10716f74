"""Find the maze in a text: read the lines above the grid, and choose the layout of the rest."""

import re
from collections.abc import Collection, Sequence

from . import drawings, literals
from .grid import MAX_SIDE, Cell, Grid, Legend, MazeError, check_bytes, check_size
from .rows import read_rows

VERSION_LINE = "mazeteach maze 1"
END_LINE = re.compile(r"(start|exit) at row (\d{1,9}), column (\d{1,9})")
SIZE_LINE = re.compile(r"([1-9]\d{0,5})(?:[\s,;xX×]+([1-9]\d{0,5}))?[\s,;]*")
CELLS = set("#█@%+.-01")
MOVING_AI_SIZE = re.compile(r"(?:height|width)\s+(\d{1,9})")
MOVING_AI = Legend(wall="@OTW", open=".GS", start="", exit="")

# A title that says one of these cannot be skipped, unless the argument overrules it.
CLAIMS = {
    "start": r"\b(start|entrance|entry)\w*(\s+\w+)?\W+\d+\W+(\w+\W+)?\d",
    "exit": r"\b(exit|end|goal|finish)(\s+\w+)?\W+\d+\W+(\w+\W+)?\d",
    "wall": r"\b(0\s*(=|is|means|for)[\sa]*(wall|block)|1\s*(=|is|means|for)[\san]*(open|path|free)"
    r"|walls?\s*[=:]\s*0)",
}


def read_text(text: str, given: Collection[str]) -> Grid:
    """Cut a text into cells. `given` names the arguments that the caller supplied."""
    check_bytes(len(text))
    text = text.removeprefix("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    check_size(text.count("\n") // 3, 1)  # no layout spends three lines on a row
    check_size(1, text.count(",") // (MAX_SIDE + 2))
    lines = re.sub(r"[^\S\n\t ]", " ", text).split("\n")
    last = next((line.strip() for line in reversed(lines) if line.strip()), "")
    ends: dict[str, Cell] = {}
    size: list[int] = []
    legend, top = None, 0
    for n, line in enumerate(map(str.strip, lines)):
        if not line.strip(",;\t "):
            continue
        if literals.opens(lines[n : n + 5]):
            top = n
            break
        if end := END_LINE.fullmatch(line):
            ends[end[1]] = int(end[2]), int(end[3])
        elif re.fullmatch(r"mazeteach maze \d+", line) and line != VERSION_LINE:
            raise MazeError(f"The version on line {n + 1} is newer than this mazeteach. Upgrade mazeteach.")
        elif re.fullmatch(r"type\s+octile", line):
            legend = MOVING_AI
        elif side := MOVING_AI_SIZE.fullmatch(line):
            size.append(int(side[1]))
        elif len(size) < 2 and (sides := _size(line, last)):
            size += sides
        elif _is_title(line, last):
            for name, claim in CLAIMS.items():
                if name not in given and re.search(claim, line, re.IGNORECASE):
                    raise MazeError(
                        f"The text on line {n + 1}, {line!r}, seems to describe the {name}. "
                        f"Say what it means with {name}=, or remove the line."
                    )
        else:
            break
        top = n + 1
    else:
        raise MazeError(
            'There is no maze here. Give rows of cells, such as "S.#\\n.#E". To read a file, use load(path).'
        )
    check_size(1, max(size, default=1))

    if literals.opens(lines[top : top + 5]):
        grid = literals.read_literal("\n".join(lines[top:]), top)
    else:
        grid = drawings.read_drawing(lines[top:], top, "wall" in given) or read_rows(lines[top:], top, size)
    _check_stated_size(size, len(grid.rows), len(grid.rows[0]))
    grid.legend, grid.ends = legend, ends
    return grid


def _size(line: str, last: str) -> list[int]:
    """The numbers of a size line, or none if it could as well be a row like the `last` one."""
    match = SIZE_LINE.fullmatch(line)
    sides = [int(side) for side in match.groups() if side] if match else []
    if len(sides) == 2:
        return sides if sum(sides) > 3 or "x" in line else []
    is_row = set(line) <= set("01,; \t") and (len(line) == len(last) or sides == [1])
    return [] if is_row or max(sides, default=0) > MAX_SIDE else sides


def _is_title(line: str, last: str) -> bool:
    """Does the line hold a real word, and is it unlike the `last` row, so not a row with a slip in it?"""
    if len(line) > 300:
        return False
    words = re.findall(r"[^\W\d_]{3,}|[^\W\d_a-zA-Z]{2}", re.sub(r"(?i)true|false", "", line))
    has_word = any(set(word.lower()) - set("segfxo") and len(set(word)) > 1 for word in words)
    if re.fullmatch(r"([-#%+]{2,}) \w[^#%+]* \1", line):
        return has_word  # a banner
    views: list[tuple[Sequence[str], Sequence[str]]] = [
        (line, last),
        (re.split(r"[,;\s]+", line), re.split(r"[,;\s]+", last)),
    ]
    for mine, theirs in views:
        cells = [cell for cell in mine if cell != " "]
        shared = sum((cell in theirs and not cell.islower()) or cell in ("S", "E") for cell in cells)
        if line != last and len(mine) == len(theirs) and 3 * shared >= max(4, len(cells)):
            return False
        if sum(cell in CELLS for cell in cells) >= max(3, len(theirs) - theirs.count(" ") - 2):
            return False  # a whole row, with a remark beside it
    return has_word


def _check_stated_size(size: list[int], rows: int, cols: int) -> None:
    """Courses state rows or columns first, and count either cells or the rooms between walls."""
    shapes = [[rows, cols], [cols, rows]]
    if rows % 2 and cols % 2:
        shapes += [[a // 2, b // 2] for a, b in shapes]
    if not any(shape[: len(size)] == size for shape in shapes):
        raise MazeError(
            f"The size line above the grid says {'×'.join(map(str, size))}, but the grid has {rows} rows and "
            f"{cols} columns. Look for a lost row, or correct or remove that line."
        )
