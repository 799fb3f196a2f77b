import math

import numpy as np
import pytest

from knn_desktop.core.brush import MAX_WIDTH, MIN_WIDTH, stroke, trail

WIDTHS = range(MIN_WIDTH, MAX_WIDTH + 1)


def is_one_piece(cells):
    left = set(map(tuple, np.argwhere(cells)))
    frontier = [left.pop()]
    while frontier:
        y, x = frontier.pop()
        touching = left & {(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
        left -= touching
        frontier += touching
    return not left


@pytest.mark.parametrize("width", WIDTHS)
def test_a_move_of_any_length_is_unbroken_and_inks_both_ends(width):
    random = np.random.default_rng(width)
    for reach in [0, 0.7, 3, 40] * 50:
        start = random.uniform(0, 32, 2).round(random.integers(3)).clip(0, 31.99)
        end = (start + random.uniform(-reach, reach, 2)).clip(0, 31.99)
        cells = stroke(tuple(start), tuple(end), width)
        assert is_one_piece(cells)
        assert cells[int(start[1]), int(start[0])]
        assert cells[int(end[1]), int(end[0])]


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("x", [16, 16.25, 16.5, 16.99])
def test_a_line_is_exactly_as_wide_as_the_brush(width, x):
    assert set(stroke((x, 2), (x, 29), width)[3:28].sum(axis=1)) == {width}


def test_the_brush_is_round():
    start, end = np.array([4.3, 7.1]), np.array([25.6, 19.8])
    path = np.linspace(start, end, 400)
    for (row, column), inked in np.ndenumerate(stroke(tuple(start), tuple(end), 5)):
        gap = np.linalg.norm(path - (column + 0.5, row + 0.5), axis=1).min()
        assert inked == (gap < 2.5) or math.isclose(gap, 2.5, abs_tol=0.01)


def test_moves_may_leave_the_grid():
    assert stroke((-500, 8.5), (500, 8.5), 1).sum(axis=1).tolist() == [0] * 8 + [32] + [0] * 23
    assert not stroke((-0.9, -0.9), (-0.9, 40), 1).any()
    assert not stroke((32, 32), (32, 32), 1).any()


def test_a_trail_is_its_moves_put_together():
    points = np.random.default_rng(0).uniform(-3, 35, (7, 2))
    moves = [stroke(tuple(points[i]), tuple(points[i + 1]), 2) for i in range(6)]
    assert np.array_equal(trail(points, 2), np.any(moves, axis=0))


def test_a_wide_canvas_is_painted_as_the_grid_is():
    cells = stroke((303.2, 14.5), (325.0, 40.1), 3, (64, 400))
    assert (cells[10:42, 300:332] == stroke((3.2, 4.5), (25.0, 30.1), 3)).all()
    assert cells.sum() == cells[10:42, 300:332].sum()
