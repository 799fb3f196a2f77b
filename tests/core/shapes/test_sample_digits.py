import numpy as np

from knn_desktop.core.shapes import ShapeIndex
from scripts.make_sample_digits import DATA, GENERATED_PER_DIGIT, SEED, generated_digits


def test_real_digits_come_first_and_generated_ones_are_marked(built_in, unseen):
    with np.load(DATA / "sample-digits.npz") as saved:
        assert saved["generated"].tolist() == [False] * 4000 + [True] * (10 * GENERATED_PER_DIGIT)
    assert np.bincount(built_in.labels[:4000]).tolist() == [400] * 10
    assert np.bincount(unseen.labels).tolist() == [100] * 10


def test_no_test_digit_is_an_example(built_in, unseen):
    assert not set(map(bytes, built_in.values)) & set(map(bytes, unseen.values))


def test_the_shipped_drawings_are_those_that_the_script_makes(built_in):
    shipped = built_in.values[4000:].reshape(10, GENERATED_PER_DIGIT, 16)
    assert np.array_equal(generated_digits(30, SEED)[0].reshape(10, 30, 16), shipped[:, :30])


def test_few_generated_drawings_pass_for_another_digit(built_in):
    rows = np.arange(4000, len(built_in), dtype=np.int32)
    counts = np.ones(len(built_in), np.int32)
    found = ShapeIndex(built_in.shapes).nearest(built_in.shapes[rows], 1, counts, rows)
    nearest = found.points[found.starts[:-1]]
    assert np.mean(built_in.labels[nearest] != built_in.labels[rows]) < 0.004
