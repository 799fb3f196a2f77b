from dataclasses import replace

import numpy as np
import pytest

from knn_desktop.core import bitmaps
from knn_desktop.core.distinct import distinct_keys
from knn_desktop.core.examples import Examples
from tests import slow_reference
from tests.tables import awkward_table, predictor_of, settings_of


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize("seed", range(12))
def test_long_lists_equal_the_slow_reference(seed):
    examples, settings = awkward_table(seed, most_rows=600)
    settings = replace(settings, k=len(examples) // 2)
    queries = examples.values[:3]
    answers = predictor_of(examples, settings).answers(queries)
    for query, answer in zip(queries, answers, strict=True):
        distances = slow_reference.table_distances(
            examples.values.tolist(), query, examples.categorical, settings.metric, settings.scale
        )
        winner, cast = slow_reference.decide(
            distances, examples.labels.tolist(), settings.k, settings.weights
        )
        assert (answer.winner, answer.voters) == (winner, len(cast))
        assert answer.distances == pytest.approx(sorted(distances)[: len(answer.rows)])


def test_a_scan_resumes_when_ties_outgrow_its_room():
    cells = np.eye(1024, dtype=bool)
    examples = Examples(bitmaps.pack(cells[:600]), np.zeros(600, np.int32), ("1",))
    # A cell that no example has is equally far from all of them.
    inked = np.random.default_rng(0).integers(1024, size=300)
    answers = predictor_of(examples, settings_of(1, "pixels")).answers(bitmaps.pack(cells[inked]))
    assert [answer.voters for answer in answers] == np.where(inked < 600, 1, 600).tolist()


def test_bitmaps_that_differ_everywhere():
    full, blank = bitmaps.pack(np.stack([np.ones((32, 32)), np.zeros((32, 32))]))
    examples = Examples(full[None], np.zeros(1, np.int32), ("8",))
    assert predictor_of(examples, settings_of(1, "pixels")).answer(blank).distances == [32]


@pytest.mark.parametrize("limit", [10, 1_000, 2 * 10**9])
def test_distinct_keys_equal_numpys(limit):
    keys = np.random.default_rng(0).integers(limit, size=100).repeat(2)
    found, places = distinct_keys(keys, limit)
    assert found.tolist() == np.unique(keys).tolist()
    assert found[places].tolist() == keys.tolist()
