import numpy as np
import pytest

from knn_desktop.core import plotting
from knn_desktop.core.examples import Examples
from knn_desktop.core.plotting import Cloud, View
from knn_desktop.core.progress import silent
from tests.tables import examples_of, predictor_of, settings_of

VIEW = View((2, 0), (0, 0), (1, 1), (120, 80))
VALUES = np.random.default_rng(0).random((300, 4))
QUERY = np.array([0.5, 0.9, 0.5, 0.1])


@pytest.fixture
def model():
    return predictor_of(examples_of(VALUES, VALUES[:, 0] + VALUES[:, 2] > 1), settings_of(3))


def test_the_telling_columns_are_those_that_decide(model):
    assert plotting.telling_columns(model, silent) == (0, 2)
    amounts = Examples.of_amounts(VALUES, 1e6 + VALUES[:, 1] * VALUES[:, 3])
    assert plotting.telling_columns(predictor_of(amounts, settings_of(3)), silent) == (1, 3)


def test_shading_is_only_for_columns_that_decide(model):
    middle, steady = np.full(4, 0.5), model.with_k(15)
    assert plotting.columns_decide(steady, middle, (0, 2), silent)
    assert not plotting.columns_decide(steady, middle, (0, 1), silent)


@pytest.mark.parametrize(("queries", "least_width"), [(300, 10), (50_000, 120)])
def test_regions_hold_the_answers_at_their_cells_centres(model, queries, least_width):
    regions = plotting.regions(model, Cloud(model, VIEW.columns), QUERY, VIEW, queries, silent)
    ys, xs = np.indices(regions.shape).reshape(2, -1)
    rows = np.tile(QUERY, (regions.size, 1))
    rows[:, 2], rows[:, 0] = (xs + 0.5) / regions.shape[1], (ys + 0.5) / regions.shape[0]
    assert regions.shape[1] >= least_width
    assert (model.predict(rows).predicted == regions.ravel()).mean() > 0.995


def test_the_raster_finds_the_row_under_the_pointer(model):
    cloud, view = Cloud(model, VIEW.columns), VIEW._replace(pixels=(600, 600))
    raster = cloud.rasterised(view, silent)
    for point in cloud.points.T[:20]:
        found = plotting.row_near(raster, view, tuple(point), 3)
        assert cloud.points[:, found] == pytest.approx(point, abs=3 / 600)
    assert plotting.row_near(raster, view, (-1, 5), 3) is None
    assert (cloud.rasterised(view._replace(low=(5, 5), high=(6, 6)), silent) == -1).all()


def test_a_moved_query_has_only_the_digits_that_a_pixel_can_tell(model):
    moved = Cloud(model, VIEW.columns).values_at(VIEW, (0.123456, 0.987654))
    assert moved == {2: 0.123, 0: 0.99}


def test_one_neighbour_makes_no_training_errors(model):
    distances = np.linalg.norm(VALUES[:, None] - VALUES, axis=2) + 9 * np.eye(300)
    labels = model.examples.labels
    left_out = (labels[distances.argmin(axis=1)] != labels).mean()
    assert plotting.training_and_left_out_errors(model.with_k(1), silent) == (0, left_out)


@pytest.mark.parametrize("rows", [1, 2, 4, 30, 300])
def test_the_contrasting_ks_include_1_and_the_k_in_use(rows):
    examples = examples_of(VALUES[:rows], VALUES[:rows, 0] > 0.5)
    ks = plotting.contrasting_ks(predictor_of(examples, settings_of(8)))
    assert {1, min(8, rows)} <= set(ks) <= set(range(1, rows + 1))
