import numpy as np
import pytest

from knn_desktop.core import plotting
from knn_desktop.core.plotting import Cloud, View
from knn_desktop.core.progress import silent
from tests.tables import examples_of, predictor_of, settings_of

VIEW = View((2, 0), (0, 0), (1, 1), (60, 30))


@pytest.fixture
def model():
    values = np.random.default_rng(0).random((300, 4))
    return predictor_of(examples_of(values, values[:, 0] + values[:, 2] > 1), settings_of(3))


def test_the_telling_columns_are_those_that_decide_the_class(model):
    assert plotting.telling_columns(model.pool.examples) == (0, 2)


def test_each_region_cell_is_the_answer_at_its_centre(model):
    query = np.array([0.5, 0.9, 0.5, 0.1])
    regions = plotting.class_regions(model, query, VIEW, silent)
    for (y, x), winner in np.ndenumerate(regions):
        query[2], query[0] = (x + 0.5) / regions.shape[1], (y + 0.5) / regions.shape[0]
        assert model.answer(query).winner == winner


def test_the_raster_finds_the_row_under_the_pointer(model):
    cloud, view = Cloud(model, VIEW.columns), VIEW._replace(pixels=(4000, 4000))
    raster = cloud.rasterised(view, 2)
    for row in range(20):
        assert plotting.row_near(raster, view, tuple(cloud.points[:, row]), 3) == row
    assert plotting.row_near(raster, view, (-1, 5), 3) is None


def test_a_moved_query_has_only_the_digits_that_a_pixel_can_tell(model):
    moved = plotting.moved_query(model, np.full(4, 0.5), VIEW, (0.123456, 0.987654))
    assert moved.tolist() == [0.99, 0.5, 0.12, 0.5]
