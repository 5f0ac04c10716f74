"""Write solvers in many styles, each with one fault or none."""

import random
from textwrap import indent

STYLES = {
    "task": ["has_path", "find_path"],
    "home": ["free", "nested", "method"],
    "when": ["arrival", "before"],
    "test": ["is_open", "bounds", "try"],
    "memory": ["grid", "set", "dict", "list", "array", "copy"],
    "moves": ["loop", "chain", "any"],
    "place": ["row, col", "col, row", "cell"],
}
# The styles in which each fault can be made, if not all.
FAULTS = {
    None: {},
    "no-visited": {},
    "visited-reset": {},
    "marked-too-late": {},
    "unmarks-visited": {},
    "shared-rows": {"memory": ["grid"]},
    "stale-state": {"memory": ["set", "dict", "list"]},
    "negative-index": {"test": ["bounds", "try"]},
    "off-by-one": {"test": ["bounds"]},
    "row-col-swapped": {"test": ["bounds"]},
    "result-dropped": {},
    "returns-too-early": {"moves": ["loop"]},
    "missing-direction": {},
    "exit-before-wall": {},
    "walls-inverted": {},
    "maze-modified": {"memory": ["copy"]},
    "path-not-popped": {"task": ["find_path"]},
}
# How to make each memory, ask it, mark it and unmark it.
_CELLWISE = ("seen[row][col]", "seen[row][col] = True", "seen[row][col] = False")
MEMORIES = {
    "grid": ("[[False] * len(maze[0]) for _ in maze]", *_CELLWISE),
    "array": ("np.zeros(maze.shape, bool)", *(text.replace("][", ", ") for text in _CELLWISE)),
    "set": ("set()", "(row, col) in seen", "seen.add((row, col))", "seen.remove((row, col))"),
    "dict": ("{}", "seen.get((row, col))", "seen[row, col] = 1", "del seen[row, col]"),
    "list": ("[]", "(row, col) in seen", "seen.append((row, col))", "seen.pop()"),
    "copy": (
        "[list(line) for line in maze]",
        "seen[row][col] == 'x'",
        "seen[row][col] = 'x'",
        "seen[row][col] = '.'",
    ),
}
BOUNDS = {
    "negative-index": [
        "row < rows and col < cols",
        "0 <= row < rows and col < cols",
        "-1 <= row < rows and 0 <= col < cols",
    ],
    "off-by-one": [
        "0 <= row <= rows and 0 <= col <= cols",
        "0 <= row < rows and 0 <= col <= cols",
        "0 < row < rows and 0 < col < cols",
        "0 <= row < rows - 1 and 0 <= col < cols",
    ],
    "row-col-swapped": ["0 <= row < cols and 0 <= col < rows", "0 <= row < rows and 0 <= col < rows"],
}


def write(fault, seed):
    """The task and the source of a solver named `solve`."""
    rng = random.Random(f"{fault} {seed}")
    style = {name: rng.choice(FAULTS[fault].get(name, options)) for name, options in STYLES.items()}
    make, *_ = MEMORIES[style["memory"]]
    make = {"shared-rows": "[[False] * len(maze[0])] * len(maze)", "maze-modified": "maze"}.get(fault, make)
    shared = "" if style["home"] == "nested" else "maze, seen, path, "
    callee = "self.go" if style["home"] == "method" else "go"

    def call(row, col):
        place = {"row, col": f"{row}, {col}", "col, row": f"{col}, {row}", "cell": f"({row}, {col})"}
        return f"{callee}({shared}{place[style['place']]})"

    body = ["row, col = cell"] * (style["place"] == "cell") + _search(fault, style, rng, call, make)
    search = _define(f"go({'self, ' * (style['home'] == 'method')}{shared}{style['place']})", body)
    top = [f"seen = {'SEEN' if fault == 'stale-state' else make}", "path = []"]
    top += [search] * (style["home"] == "nested") + ["row, col = maze.start"]
    if style["when"] == "before":
        walled = "not ok(maze, row, col)" + " and (row, col) != maze.exit" * (fault == "exit-before-wall")
        top += [f"if {walled}:\n    return None"]
    found = call("row", "col")
    top += [f"return {found}" if style["task"] == "has_path" else f"return path if {found} else None"]
    parts = [
        "import numpy as np\nimport mazeteach as mt",
        _define("ok(maze, row, col)", _test(fault, style, rng)),
    ]
    parts += [f"SEEN = {make}"] * (fault == "stale-state")
    if style["home"] == "method":
        methods = indent(search + "\n" + _define("solve(self, maze)", top), "    ")
        parts += [f"class Solver:\n{methods}", "solve = Solver().solve"]
    else:
        parts += [search] * (style["home"] == "free") + [_define("solve(maze)", top)]
    return style["task"], "\n".join(parts) + "\n"


def _define(head, lines):
    return f"def {head}:\n" + indent("\n".join(lines), "    ")


def _test(fault, style, rng):
    inverted = fault == "walls-inverted"
    if style["test"] == "is_open":
        return [f"return {'not ' * inverted}mt.is_open(maze, row, col)"]
    is_open = f"maze[row][col] {'==' if inverted else '!='} '#'"
    if style["test"] == "try":
        low = "row >= 0 and col >= 0 and " * (fault != "negative-index")
        return [f"try:\n    return {low}{is_open}\nexcept IndexError:\n    return False"]
    inside = rng.choice(BOUNDS.get(fault, ["0 <= row < rows and 0 <= col < cols"]))
    return ["rows, cols = maze.shape", f"return {inside} and {is_open}"]


def _search(fault, style, rng, call, make):
    _, asked, mark, unmark = MEMORIES[style["memory"]]
    if fault == "no-visited":
        asked, mark = "False", "pass"
    paths, arrival = style["task"] == "find_path", style["when"] == "arrival"
    moves = rng.sample([(0, 1), (1, 0), (0, -1), (-1, 0)], 3 if fault == "missing-direction" else 4)

    at_exit = "if (row, col) == maze.exit:\n" + "    path.append((row, col))\n" * paths + "    return True"
    guards = [f"if not ok(maze, row, col) or {asked}:\n    return False"] * arrival + [at_exit]
    lines = [f"seen = {make}"] * (fault == "visited-reset") + guards[
        :: -1 if fault == "exit-before-wall" else 1
    ]
    lines += [mark] * (fault != "marked-too-late") + ["path.append((row, col))"] * paths

    def may(row, col):
        fresh = asked.replace("row", row).replace("col", col)
        allowed = f"ok(maze, {row}, {col}) and not {fresh}"
        return f"(({row}, {col}) == maze.exit or {allowed})" if fault == "exit-before-wall" else allowed

    def attempt(row, col):
        return call(row, col) if arrival else f"{may(row, col)} and {call(row, col)}"

    near = ("row + down", "col + right")
    if style["moves"] == "loop":
        step = {
            "result-dropped": attempt(*near),
            "returns-too-early": f"if {'True' if arrival else may(*near)}:\n    return {call(*near)}",
        }.get(fault, f"if {attempt(*near)}:\n    return True")
        lines += [f"for down, right in {moves}:\n{indent(step, '    ')}"]
    else:
        chain = " or ".join(f"({attempt(f'row + {down}', f'col + {right}')})" for down, right in moves)
        tried = chain if style["moves"] == "chain" else f"any({attempt(*near)} for down, right in {moves})"
        lines += [tried if fault == "result-dropped" else f"if {tried}:\n    return True"]
    lines += [mark] * (fault == "marked-too-late") + [unmark] * (fault == "unmarks-visited")
    return lines + ["path.pop()"] * (paths and fault != "path-not-popped") + ["return False"]
