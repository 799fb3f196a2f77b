"""What a person draws on the grid, against the built-in examples, through the real vote."""

import math
from itertools import product

import numpy as np
import pytest

from benchmarks import accuracy
from benchmarks.scribbles import KINDS, scribbles
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.brush import MAX_WIDTH, MIN_WIDTH, stroke, trail
from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.settings import Metric
from knn_desktop.core.shapes import describe
from knn_desktop.core.shapes.novelty import Novelty, unlike_threshold

WIDTHS = range(MIN_WIDTH, MAX_WIDTH + 1)


@pytest.fixture(scope="module")
def model(built_in):
    return Predictor(Points(built_in, Metric.SHAPE), accuracy.SHAPE)


@pytest.fixture(scope="module")
def flagged(built_in):
    return accuracy.unlike_rate(built_in)


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(("across", "foot"), [(0.6, 0.2), (0.7, 0.25), (0.8, 0.3), (1, 0.4)])
def test_the_same_seven_at_any_size_in_any_corner(model, flagged, width, across, foot):
    seven, drawings = np.array([[0, 0], [across, 0], [foot, 1]]), []
    for size, corner in product([10, 12, 14, 20, 26], product([0, 1], repeat=2)):
        room = 32 - width - seven.max(axis=0) * size
        drawings.append(trail(seven * size + width / 2 + room * corner, width))
    bitmaps = pack(np.array(drawings))
    assert model.predict(bitmaps).predicted.tolist() == [7] * len(bitmaps)
    assert flagged(bitmaps) == 0


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("x", [16, 16.5])
def test_one_move_down_the_middle_is_a_one(model, flagged, width, x):
    bitmaps = pack(stroke((x, 2.5), (x, 29.5), width))
    assert model.answer(bitmaps[0]).winner == 1
    assert flagged(bitmaps) == 0


@pytest.mark.parametrize("width", [2, 3, 4])
@pytest.mark.parametrize(("reach", "drop"), [(4, 3), (6, 4), (7, 5), (9, 8)])
def test_a_printed_one_with_a_flag_is_no_seven(model, width, reach, drop):
    one = trail(np.array([[18.0 - reach, 2 + drop], [18, 2], [18, 30]]), width)
    assert model.answer(pack(one)[0]).winner == 1


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("end", [(9.5, 20.5), (11, 21), (9.5, 23)])
def test_a_click_or_a_twitch_is_unlike_the_examples(flagged, width, end):
    assert flagged(pack(stroke((9.5, 20.5), end, width))) == 1


@pytest.mark.parametrize("kind", ["dots", "horizontal lines", "plus signs", "letters X"])
def test_marks_are_accepted_among_examples_like_them(kind):
    examples = Examples(scribbles(kind, 600, seed=6), np.zeros(600, np.int32), ("mark",))
    assert accuracy.unlike_rate(examples)(scribbles(kind, 50, seed=7)) <= 0.1


def test_narrow_examples_accept_other_hands_but_not_scribbles(reference, unseen):
    for examples in accuracy.book(reference)[0], accuracy.one_hand(reference):
        flagged = accuracy.unlike_rate(examples)
        assert flagged(unseen.values) < 0.02
        assert flagged(np.vstack([scribbles(kind, 20, seed=5) for kind in KINDS])) > 0.75


@pytest.mark.parametrize("kind", KINDS)
def test_scribbles_are_unlike_the_examples(flagged, kind):
    assert flagged(scribbles(kind, 40, seed=5)) >= 0.8


def test_a_filled_grid_is_unlike_the_examples(flagged):
    assert flagged(pack(np.ones((32, 32)))) == 1


def test_a_blot_needs_a_close_match_whatever_the_threshold(built_in):
    novelty = Novelty.of(built_in.values, built_in.labels, built_in.shapes, threshold=math.inf)
    filled, square = np.ones((32, 32)), np.pad(np.ones((16, 16)), 8)
    bitmaps = pack(np.array([filled, square, filled, stroke((16, 2), (16, 29), 3)]))
    assert novelty.unlike(bitmaps, np.array([5, 5, 0, 5])).tolist() == [True, True, False, False]


def test_real_digits_are_read_and_seldom_flagged(model, flagged, unseen):
    assert np.mean(model.predict(unseen.values).predicted != unseen.labels) < 0.025
    assert flagged(unseen.values) < 0.02


def test_the_threshold_ignores_order_and_repeats(built_in):
    features = built_in.shapes[::4]
    repeated = np.random.default_rng(0).permutation(np.vstack([features, features[:900]]))
    assert 0 < unlike_threshold(features) == unlike_threshold(repeated) < math.inf


def test_too_few_examples_give_no_threshold(built_in):
    assert unlike_threshold(describe(built_in.values[:0])) == math.inf
    assert unlike_threshold(np.repeat(built_in.shapes[:10], 50, axis=0)) == math.inf


def test_stylus_drawings_meet_their_floor(reference, built_in, flagged):
    drawings = accuracy.stylus_drawings(reference)
    assert accuracy.errors(built_in, drawings, accuracy.SHAPE) <= 0.03 * len(drawings)
    assert flagged(drawings.values) < 0.02


def test_the_books_test_meets_its_floor(reference):
    assert accuracy.errors(*accuracy.book(reference), accuracy.SHAPE) <= 5


def test_mnist_meets_its_floor(reference):
    assert accuracy.errors(*accuracy.mnist(reference), accuracy.SHAPE) <= 65
