import numpy as np
import pytest

from knn_desktop.core.working import work_out
from tests import slow_reference
from tests.tables import awkward_table, examples_of, predictor_of, settings_of


@pytest.mark.parametrize("seed", range(12))
def test_the_working_arrives_at_the_real_distances(seed):
    examples, settings = awkward_table(seed)
    model, query = predictor_of(examples, settings), examples.values[1]
    answer = model.answer(query)
    working = work_out(model, query, answer)
    distances = slow_reference.table_distances(
        examples.values.tolist(), query, examples.categorical, settings.metric, settings.scale
    )
    assert working.distances == pytest.approx([distances[row] for row in working.rows])
    assert working.rows[working.votes > 0].tolist() == answer.rows.tolist()


def test_each_columns_share_of_the_distance():
    model, query = predictor_of(examples_of([(3, 4), (30, 0)], "AB"), settings_of(1)), np.zeros(2)
    assert work_out(model, query, model.answer(query)).column_shares == pytest.approx([0.36, 0.64])
