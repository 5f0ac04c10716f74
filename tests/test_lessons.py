"""The lessons' exercises, folded answers and files. nbval checks what their cells print."""

import ast
import json
import linecache
import re
from functools import cache
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace
from unittest import mock

import nbformat
import pytest
from solvers import reachable

import mazeteach as mt

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
SOLUTIONS = [NOTEBOOKS / "solutions" / lesson.name for lesson in LESSONS]


def cells(path, kind=None):
    return [cell for cell in nbformat.read(path, as_version=4).cells if kind in (None, cell.cell_type)]


def exercises(path):
    """An exercise and its answer have the same cell id."""
    return {cell.id: cell.source for cell in cells(path) if cell.id.startswith("exercise-")}


def execute(source, names):
    """Run a cell as a kernel would, and return the value of its last line."""
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    return last and eval(compile(ast.Expression(last), file, "eval"), names)


@cache
def context(path):
    """The names that a student has on reaching the exercises."""
    names = {"__name__": "__main__", "display": lambda *_: None}
    with mock.patch("matplotlib.pyplot.show"):
        for cell in cells(path, "code"):
            if not cell.id.startswith("exercise-"):
                execute(cell.source, names)
    return names


def lesson(number):
    return SimpleNamespace(**context(LESSONS[number - 1]))


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(NOTEBOOKS).as_posix())


each_exercise = pytest.mark.parametrize(
    ("path", "name"),
    [pytest.param(path, name, id=f"{path.stem}-{name}") for path in LESSONS for name in exercises(path)],
)


@each_exercise
def test_the_answer_passes_in_its_lesson(path, name):
    """nbval runs the answers without the lesson, which shows that they do not lean on it."""
    answer = exercises(path.parent / "solutions" / path.name)[name]
    assert answer.splitlines()[-1] == exercises(path)[name].splitlines()[-1]
    report = execute(answer, dict(context(path)))
    assert report.passed, str(report)


@each_exercise
def test_the_untouched_exercise_does_not_pass(path, name):
    source = exercises(path)[name]
    report = execute(source, {"__name__": "__main__", "mt": mt})
    has_gap = any(getattr(node, "value", None) is ... for node in ast.walk(ast.parse(source)))
    assert not report.passed
    assert (report.diagnosis == "not-written") == has_gap


@each(LESSONS)
def test_no_exercise_takes_a_name_that_is_in_use(path):
    stubs, answers = exercises(path), exercises(path.parent / "solutions" / path.name)
    assert 3 <= len(stubs) <= 6 and list(stubs) == list(answers)
    taken = set(context(path))
    for name in stubs:
        names = {"mt": mock.Mock()}
        execute(stubs[name], names)
        execute(answers[name], names)
        own = set(names) - {"mt", "__builtins__"}
        assert not own & taken
        taken |= own


@each_exercise
def test_shuffled_lines_are_the_lines_of_the_answer(path, name):
    stub, answer = exercises(path)[name], exercises(path.parent / "solutions" / path.name)[name]
    if "    # " in stub:
        uncommented = stub.replace("    # ", "    ").replace("    ...\n", "")
        assert sorted(uncommented.splitlines()) == sorted(answer.splitlines())
        assert uncommented != answer


@each(LESSONS + SOLUTIONS)
def test_the_file_has_outputs_and_nothing_of_the_machine_that_ran_it(path):
    text = path.read_text(encoding="utf-8")
    assert len(text) < 300_000
    assert set(json.loads(text)["metadata"]) <= {"kernelspec", "language_info", "rise"}
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert all(set(cell.metadata) <= {"slideshow"} for cell in code)
    without_images = re.sub(r'"image/png": ".*"', "", text)
    unwanted = (
        r"vnd\.jupyter\.widget|/(tmp|home|Users|work)/|[A-Z]:\\\\|site-packages|ipykernel_|0x[0-9a-f]{6}"
    )
    assert not re.search(unwanted, without_images)


@each(LESSONS + SOLUTIONS)
def test_links_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in cells(path, "markdown"))
    targets = {(path.parent / link).resolve() for link in re.findall(r"\]\((.+?)\)", prose)}
    assert targets and all(target.is_file() for target in targets)
    if path in LESSONS[:-1]:
        assert LESSONS[LESSONS.index(path) + 1].resolve() in targets


@each(LESSONS)
def test_a_player_follows_a_prediction_and_has_its_own_slide(path):
    taught = [cell for cell in cells(path) if cell.metadata.slideshow.slide_type != "skip"]
    players = [
        index
        for index, cell in enumerate(taught)
        if cell.cell_type == "code"
        and re.match(
            r"(run|editor)$|\w+\.show\((?!\))|mt\.(trace|compare)|display.*player",
            cell.source.split("\n")[-1],
        )
    ]
    assert players
    for index in players:
        prose = next(cell.source for cell in taught[index::-1] if cell.cell_type == "markdown")
        assert "**Predict.**" in prose and "<details>" in prose
        assert {cell.metadata.slideshow.slide_type for cell in taught[index : index + 2]} <= {
            "slide",
            "subslide",
        }


def visited(run):
    return run[-1].visited


def test_lesson_1_answers():
    names = lesson(1)
    run = mt.trace(names.walk, names.maze, at="cell")
    assert (run.result, run[-1].cell) == (False, (1, 2))
    names.down.value, names.across.value = 3, 4
    assert names.verdict.value == "(3, 4): is_open gives True, is_exit gives True"


def test_lesson_2_answers():
    names = lesson(2)
    assert mt.trace(names.ask, mt.Maze("S..E"), 0, 0).max_depth == 4
    assert [call.cell for call in names.run.calls] == [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 1), (2, 2)]
    for maze in names.bounce, names.solvable:
        assert mt.trace(names.has_path, maze).cycle == [(0, 0), (0, 1)]
        with pytest.raises(RecursionError):
            names.has_path(maze)
    runs = []
    for order in names.ORDERS:
        names.menu.value = order
        runs.append(names.player.run)
    assert [run[run.calls[-1].step].stack[2] for run in runs[:2]] == [(0, 2), (2, 0)]
    assert [run.result for run in runs] == [True, True, None]
    assert runs[2].cycle == [(0, 0), (0, 1)]


def test_lesson_3_answers():
    names = lesson(3)
    assert [call.cell for call in names.run.calls] == [
        (0, 0), (0, 1), (0, 2), (1, 1), (0, 0), (-1, 1), (1, 0),
        (1, 1), (2, 0), (1, -1), (0, 0), (0, -1), (-1, 0),
    ]  # fmt: skip
    assert visited(names.run) == {(0, 0), (0, 1), (1, 0)}
    names.slider.value = 7
    step = names.run[names.player.step]
    assert step.stack == [(0, 0), (1, 0)] and (0, 1) in step.visited
    assert visited(mt.trace(names.has_path, names.solvable)) == {(0, 0), (0, 1), (1, 0), (2, 0), (2, 1)}
    runs = [mt.trace(names.has_path, maze) for maze in names.edge_cases.values()]
    assert [(run.result, len(run.calls)) for run in runs] == [(False, 1), (False, 13), (True, 1), (False, 33)]


def dead_ends(run):
    return [call.cell for call in sorted(run.calls, key=lambda call: call.end) if call.reason == "dead end"]


def test_lesson_4_answers():
    names = lesson(4)
    assert dead_ends(names.run) == [(2, 1), (2, 0), (1, 0)]
    assert dead_ends(mt.trace(names.rat, names.flipped, [[0] * 5 for _ in range(5)], 0, 0)) == []
    assert names.find_path(mt.Maze(names.winding))
    run = mt.trace(names.find_path, names.fork)
    assert visited(run) - set(run.result) == {(0, 3)}
    lengths = []
    for order in names.ORDERS:
        names.buttons.value = order
        lengths.append(len(names.player.run.result))
    assert lengths == [10, 4, 10]
    names.calls.update(keep=0, clear=0)
    assert not any(names.hunt(names.room, set(), marks, 0, 0) for marks in names.calls)
    assert names.calls == {"keep": 97, "clear": 326_397}
    assert dead_ends(names.keeping)[0] == (1, 0) and dead_ends(names.clearing).count((1, 0)) > 1
    assert (len(names.keeping.calls), len(names.clearing.calls)) == (33, 157)


def test_lesson_5_answers():
    names = lesson(5)
    wrong = []
    for name, maze in names.MAZES.items():
        names.menu.value = name
        if names.player.run.result != (maze.exit in reachable(maze)):
            wrong.append(name)
    assert wrong == ["5 by 5, has a path", "two cells"]
    calls = mt.trace(names.case_one, names.MAZES["two cells"]).calls
    assert [(call.cell, call.result) for call in calls[1:3]] == [((0, 1), True), ((1, 0), False)]
    assert names.run.cycle == [(0, 0), (0, 1)]


def test_lesson_5_exercises_have_the_bugs_that_their_hints_describe():
    reports = [execute(source, {"mt": mt}) for source in exercises(LESSONS[4]).values()]
    bugs = ["shared-rows", "returns-too-early", "negative-index", "marked-too-late", "not-written"]
    assert [report.diagnosis for report in reports] == bugs


def test_lesson_6_answers():
    names = lesson(6)
    assert (min(names.depths), max(names.depths), sum(depth > 1000 for depth in names.depths)) == (
        837,
        2105,
        15,
    )
    mean = {
        side: fmean(n for cells, n in zip(names.cells, names.calls, strict=True) if cells == side**2)
        for side in (21, 41, 81)
    }
    assert 3 < (mean[81] / mean[21]) ** 0.5 < 5
    assert (len(names.by_stack.result), len(names.by_queue.result)) == (16, 8)
    assert names.by_stack.result[1] == (1, 0)
    names.buttons.value = "stack"
    assert names.player.run.result[3] == (0, 3)
    assert len(visited(names.player.run)) < len(visited(names.spread)) / 2


def test_lesson_7_answers():
    names = lesson(7)
    assert len(names.find_path(names.sketch)) == 11
    for row, col in names.find_path(names.sketch)[1:-1]:
        walled = [list(line) for line in names.sketch]
        walled[row][col] = "#"
        assert len(names.find_path(mt.Maze(walled, start=(0, 0), exit=(2, 0)))) == 3
    assert len(names.failure.calls) > len(names.success.calls)
    assert names.failure[-1].path == []
