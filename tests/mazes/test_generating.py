import itertools

import pytest

from mazeteach.mazes import MazeError, generate, is_open

SIZES = list(itertools.product([1, 2, 3, 4, 5, 8, 11], repeat=2))


def survey(maze):
    """The cells that a right, down, left, up search reaches, and its depth on finding the exit."""
    seen, stack, deepest = {maze.start}, [maze.start], 1
    while stack:
        row, col = stack[-1]
        around = (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)
        if fresh := [cell for cell in around if is_open(maze, *cell) and cell not in seen]:
            stack.append(fresh[0])
            deepest = deepest if maze.exit in seen else max(deepest, len(stack))
            seen.add(fresh[0])
        else:
            stack.pop()
    return seen, deepest


def count_loops(maze):
    floor = ~maze.walls
    assert len(survey(maze)[0]) == floor.sum(), "every open cell can be reached"
    return (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum() - floor.sum() + 1


@pytest.mark.parametrize(("rows", "cols"), SIZES)
def test_any_size_is_perfect_or_unsolvable_on_request(rows, cols):
    for seed in range(8):
        maze = generate(rows, cols, seed=seed)
        assert (maze.shape, maze.start, maze.exit) == ((rows, cols), (0, 0), (rows - 1, cols - 1))
        assert count_loops(maze) == 0 and is_open(maze, *maze.exit)
        for loops in (0, 1.0) if rows + cols > 3 else ():
            maze = generate(rows, cols, seed=seed, loops=loops, solvable=False)
            assert is_open(maze, *maze.start) and is_open(maze, *maze.exit)
            assert maze.exit not in survey(maze)[0]


@pytest.mark.parametrize(("loops", "count"), [(1, 1), (7, 7), (999, 20), (0.25, 5), (1.0, 20)])
def test_loops_is_a_count_or_a_share(loops, count):
    assert count_loops(generate(10, 11, seed=3, loops=loops)) == count


def test_a_seed_gives_the_same_maze_on_every_python():
    assert str(generate(5, 8, seed=1)).split() == ["S##.#...", ".##.#.#.", ".##...#.", ".######.", ".......E"]
    assert str(generate(5, 9, seed="week 3", loops=2)).split() == [
        "S....#...",
        "##.#.###.",
        "...#.....",
        ".###.###.",
        "........E",
    ]
    assert generate(21, 21) != generate(21, 21)


def test_large_mazes_have_corridors_that_overflow_a_recursive_search():
    assert sum(survey(generate(101, 101, seed=seed))[1] > 1000 for seed in range(20)) > 10


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((0, 3), {}),
        ((3, 2.5), {}),
        ((3, 10**9), {}),
        ((5, 5), {"loops": -1}),
        ((5, 5), {"loops": 2.5}),
        ((1, 2), {"solvable": False}),
    ],
)
def test_impossible_requests_are_refused(size, options):
    with pytest.raises(MazeError):
        generate(*size, **options)
