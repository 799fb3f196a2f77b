import numpy as np
import pytest

from knn_desktop.core.bitmaps import unpack
from knn_desktop.core.grey import to_bitmaps


def grid_of(picture):
    return unpack(to_bitmaps(picture.astype(np.uint8)[None]))[0]


@pytest.mark.parametrize("level", [1, 90, 255])
def test_a_two_level_picture_of_the_grids_size_is_unchanged(level):
    cells = np.zeros((32, 32), bool)
    cells[3:12, 20:29] = np.random.default_rng(0).random((9, 9)) < 0.5
    assert np.array_equal(grid_of(cells * level), cells)


@pytest.mark.parametrize(("shape", "unit"), [((28, 28), 4), ((128, 90), 24), ((20, 128), 4)])
@pytest.mark.parametrize("level", [40, 255])
def test_ink_is_centred_and_spans_the_grid_with_its_aspect_kept(shape, unit, level):
    picture = np.zeros(shape)
    picture[1 : 1 + 4 * unit, 2 : 2 + 2 * unit] = level
    cells = grid_of(picture)
    assert cells[:, 8:24].all()
    assert not cells[:, :7].any()
    assert not cells[:, 25:].any()


@pytest.mark.parametrize("column", range(60, 65))
def test_a_hairline_survives_shrinking(column):
    picture = np.zeros((128, 128))
    picture[:20] = 255
    picture[:, column] = 140
    assert grid_of(picture).any(axis=1).all()


def test_blank_pictures_and_empty_stacks():
    assert not to_bitmaps(np.zeros((3, 28, 28), np.uint8)).any()
    assert to_bitmaps(np.zeros((0, 28, 28), np.uint8)).shape == (0, 16)


def test_a_bitmap_depends_on_its_own_picture_alone():
    random = np.random.default_rng(1)
    pictures = random.integers(0, 256, (450, 28, 28)) * (random.random((450, 28, 28)) < 0.01)
    pictures = pictures.astype(np.uint8)
    alone = np.vstack([to_bitmaps(picture[None]) for picture in pictures])
    assert np.array_equal(to_bitmaps(pictures), alone)
