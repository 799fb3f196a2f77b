import numpy as np
import pytest

from knn_desktop.core.bitmaps import pack
from knn_desktop.core.brush import trail
from knn_desktop.core.progress import Cancelled
from knn_desktop.core.shapes import describe, normalised
from knn_desktop.core.shapes.features import DETAIL
from knn_desktop.core.shapes.normalise import STRIDE, redraw

ZED = np.array([[0, 0], [0.7, 0], [0, 1], [0.7, 1]])


def odd_grids():
    random = np.random.default_rng(0)
    noise = random.random((60, 32, 32)) < np.geomspace(0.001, 1, 60)[:, None, None]
    lines = np.zeros((4, 32, 32), bool)
    lines[0, 0], lines[1, :, 31], lines[2], lines[3, ::31, ::31] = True, True, np.eye(32), True
    return pack(np.concatenate([noise, lines]))


def test_a_row_depends_on_its_own_bitmap_alone(unseen):
    bitmaps = np.vstack([odd_grids(), unseen.values[::10]])
    assert np.array_equal(describe(bitmaps), np.vstack([describe(one[None]) for one in bitmaps]))


def test_only_a_blank_grid_has_no_features():
    bitmaps = np.vstack([odd_grids(), np.zeros((1, 16), np.uint64)])
    assert np.array_equal(describe(bitmaps).any(axis=1), bitmaps.any(axis=1))
    assert not normalised(bitmaps[-1]).any()
    assert len(describe(bitmaps[:0])) == 0


def test_maps_agree_with_a_slow_reference(unseen):
    bitmaps = np.vstack([unseen.values[::100], odd_grids()[-8:]])
    bell = np.outer([1, 5, 10, 10, 5, 1], [1, 5, 10, 10, 5, 1])
    windows = np.lib.stride_tricks.sliding_window_view
    sobel = np.outer([1, 2, 1], [-1, 0, 1])
    for canvas, row in zip(redraw(bitmaps), describe(bitmaps), strict=True):
        patches = windows(canvas.reshape(STRIDE, STRIDE), (3, 3))[2:-2, 2:-2]
        gradient = (patches * (sobel + 1j * sobel.T)).sum(axis=(2, 3))
        off = np.abs(np.angle(gradient * np.exp(-1j * np.pi / 4 * np.arange(8))[:, None, None]))
        edges = np.abs(gradient) * np.sin(np.maximum(np.pi / 4 - off, 0))
        maps = np.sqrt((windows(edges, (6, 6), (1, 2))[:, ::2, ::2] * bell).sum(axis=(3, 4)))
        expected = np.minimum(140 * maps / np.linalg.norm(maps), 15)
        both = row[:DETAIL].reshape(4, 16, 16)
        assert np.abs(np.vstack([both % 16, both // 16])[:, :15, :15] - expected).max() < 0.52


@pytest.mark.parametrize(
    ("size", "corner", "width", "slant"),
    [(12, 2, 1, 0), (12, 17, 2, 0), (26, 3, 1, 0), (26, 3, 5, 0), (20, 8, 3, 0.25)],
)
def test_position_size_width_and_slant_are_taken_away(size, corner, width, slant):
    def seen(points, width):
        return normalised(pack(trail(points, width))[0]).ravel()

    usual = seen(ZED * 22 + 5, 3)
    changed = seen(ZED @ [[1, 0], [-slant, 1]] * size + corner, width)
    mirrored = seen(ZED * [-22, 22] + [25, 5], 3)
    assert np.corrcoef(usual, changed)[0, 1] > 0.9 > np.corrcoef(usual, mirrored)[0, 1]


def test_describing_can_be_cancelled(built_in):
    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        describe(built_in.values, cancel)
