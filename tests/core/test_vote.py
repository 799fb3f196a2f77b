import numpy as np
import pytest

from knn_desktop.core.examples import Examples
from knn_desktop.core.predictor import fitting_notes
from knn_desktop.core.results import Tie
from tests.tables import examples_of, predictor_of, settings_of

pytestmark = pytest.mark.usefixtures("engine")


def ask(rows, names, query, k, **choices):
    examples = examples_of(rows, names)
    answer = predictor_of(examples, settings_of(k, **choices)).answer(np.array(query, float))
    return examples.classes[answer.winner], answer


def test_the_books_four_points():
    rows = [(1, 1.1), (1, 1), (0, 0), (0, 0.1)]
    label, answer = ask(rows, "AABB", (0, 0), 3)
    assert (label, answer.votes.tolist()) == ("B", [1, 2])
    _, everyone = ask(rows, "AABB", (0, 0), 4)
    by_row = everyone.distances[everyone.rows.argsort()]
    assert by_row == pytest.approx([1.48660687, 1.41421356, 0, 0.1])


@pytest.mark.parametrize("names", ["A" * 5 + "B" * 20, "B" * 20 + "A" * 5, "BBABB" * 5])
def test_rows_at_the_kth_distance_share_the_votes(names):
    label, answer = ask([0] * 25, names, [0], 5)
    assert label == "B"
    assert answer.votes == pytest.approx([1, 4])
    assert answer.voters == 25


@pytest.mark.parametrize("names", ["ZA", "AZ"])
def test_a_level_vote_goes_to_the_nearer_row(names):
    label, answer = ask([1, 3], names, [0], 2)
    assert (label, answer.tie) == (names[0], Tie.NEAREST)


def test_then_to_the_commoner_class():
    label, answer = ask([-1, 1, 9], "AZZ", [0], 2)
    assert (label, answer.tie) == ("Z", Tie.COMMONER)


@pytest.mark.parametrize("step", [1, -1])
def test_sums_that_differ_by_rounding_alone_tie(step):
    rows = [(0.1, 0.2, 0.3)[::step], (0.3, 0.2, 0.1)[::step]]
    label, answer = ask(rows, "AB", (0, 0, 0), 1, metric="manhattan")
    assert (label, answer.tie, answer.votes.tolist()) == ("A", Tie.NAME, [0.5, 0.5])


def test_with_distance_weights_an_exact_match_votes_alone():
    label, answer = ask([(2, 2), (3, 2), (2, 3)], "ABB", (2, 2), 3, weights="distance")
    assert (label, answer.shares.tolist(), answer.rows.tolist()) == ("A", [1, 0], [0])


def test_a_constant_column_is_unused():
    label, answer = ask([(5, 1), (5, 2), (5, 3)], "ABC", (7, 2.9), 1, scale="minmax")
    assert label == "C"
    assert answer.distances == pytest.approx([0.05])


def test_large_values_lose_no_digits():
    label, answer = ask([(300000002, 7), (300000005, 7)], "AB", (300000003, 7), 1)
    assert (label, answer.distances.tolist()) == ("A", [1])


@pytest.mark.parametrize("size", [1e-30, 1e30, 1e140])
def test_values_beyond_float32(size):
    label, _ = ask([size * x for x in range(40)], "A" * 30 + "B" + "A" * 9, [size * 30.2], 1)
    assert label == "B"


def test_k_is_lowered_to_the_number_of_rows():
    assert predictor_of(examples_of([1, 2, 3], "ABB"), settings_of(5)).k == 3
    assert "from 5 to 3" in fitting_notes(settings_of(5), 3, 3)[0].text


def test_a_crowd_of_voters_is_counted_but_not_all_listed():
    _, answer = ask([0] * 1598 + [1], "A" * 1599, [0], 3)
    assert (answer.voters, len(answer.rows)) == (1598, 50)


@pytest.mark.parametrize("width", [2, 40])
def test_thousands_of_distinct_points_can_tie(width):
    values = np.zeros((3000, width))
    values[:, 0] = np.arange(3000)
    examples = examples_of(values, "AB" * 1000 + "B" * 1000, np.ones(width, bool))
    unseen = np.full((3, width), -1.0)
    for answer in predictor_of(examples, settings_of(3)).answers(unseen):
        assert answer.voters == 3000
        assert answer.votes == pytest.approx([1, 2])


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("is_amount", [False, True])
def test_one_pass_for_many_k_answers_as_each_k_does_alone(weights, is_amount):
    rng = np.random.default_rng(0)
    rows = rng.integers(5, size=(40, 2)) / 10
    if is_amount:
        examples = Examples.of_amounts(rows, rng.normal(size=40))
    else:
        examples = examples_of(rows, rng.choice(list("ABCD"), 40).tolist())
    predictor, asked = predictor_of(examples, settings_of(7, weights=weights)), np.arange(40)
    ks = np.array([12, 1, 2, 39, 3, 7, 20, 4])
    together = predictor.predict_left_out(asked, ks=ks)
    for column, k in enumerate([*ks, 7]):
        alone = predictor.with_k(k).predict_left_out(asked)
        assert together.by_k[:, column].tolist() == alone.predicted.tolist()
        assert together.ties_by_k[:, column].tolist() == alone.ties.tolist()
    assert together.shares.tolist() == alone.shares.tolist()
