import numpy as np
import pytest

from knn_desktop.core.examples import Examples
from knn_desktop.core.stricter import deciding_columns, rows_follow


def noise(rows, columns, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, columns))


def classes_of(values, labels):
    return Examples(values, labels.astype(np.int32), ("a", "b"))


@pytest.mark.parametrize(
    ("rows", "rare", "found"), [(40, 19, (1,)), (400, 15, (1,)), (400, 2, ()), (10, 5, ())]
)
def test_a_threshold_decides_where_it_can_be_no_accident(rows, rare, found):
    values = noise(rows, 3)
    assert deciding_columns(classes_of(values, values[:, 1].argsort().argsort() < rare)) == found


def test_what_is_made_from_an_amount_gives_it_away():
    amounts = np.exp(noise(400, 1)[:, 0])
    bands = np.digitize(amounts, [0.5, 1, 2])
    made = [np.log(amounts).round(2), amounts > 1, np.array([2, 0, 3, 1])[bands]]
    innocent = [amounts + noise(400, 1, 1)[:, 0] / 10, amounts == amounts.max(), np.arange(400)]
    is_category = np.array([False, False, True, False, False, True])
    examples = Examples.of_amounts(np.column_stack(made + innocent), amounts, is_category)
    assert deciding_columns(examples) == (0, 1, 2)


def test_noise_does_not_hide_a_time_series_and_sorting_does_not_make_one():
    values, labels = noise(1000, 10), np.arange(1000) % 2
    values[:, 0].sort()
    assert not rows_follow(classes_of(values, labels))
    values[:, :4] = noise(1000, 4, 1).cumsum(axis=0)
    assert rows_follow(classes_of(values, labels))
