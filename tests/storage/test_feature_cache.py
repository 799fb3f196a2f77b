from unittest.mock import Mock

import pytest

from knn_desktop.core import shapes
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.shapes import describe
from knn_desktop.storage import feature_cache
from knn_desktop.storage.feature_cache import shape_features
from tests.images import random_grid

BITMAPS = pack([random_grid(seed) for seed in range(8)])


@pytest.fixture(autouse=True)
def computed(monkeypatch):
    monkeypatch.setattr(feature_cache, "MIN_IMAGES", 4)
    monkeypatch.setattr(shapes, "describe", Mock(wraps=describe))
    return shapes.describe


def test_features_are_computed_once_for_each_set_and_version(computed, monkeypatch):
    for bitmaps in (BITMAPS, BITMAPS[::-1].copy()) * 2:
        assert (shape_features([bitmaps]) == describe(bitmaps)).all()
    assert computed.call_count == 2
    monkeypatch.setattr(shapes, "VERSION", "next")
    shape_features([BITMAPS])
    assert computed.call_count == 3


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-8], lambda data: bytes([data[0] ^ 1]) + data[1:]]
)
def test_a_damaged_file_is_replaced(home, computed, damage):
    expected = shape_features([BITMAPS])
    (path,) = (home / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    for _ in range(2):
        assert (shape_features([BITMAPS]) == expected).all()
    assert computed.call_count == 2


def test_an_unwritable_home_only_costs_time(home):
    home.write_text("a file where the folder should be")
    assert (shape_features([BITMAPS]) == describe(BITMAPS)).all()


def test_the_cache_is_bounded_and_skips_small_sets(home, monkeypatch):
    shape_features([BITMAPS[:3]])
    assert not home.exists()
    monkeypatch.setattr(feature_cache, "MAX_CACHE_BYTES", describe(BITMAPS).nbytes + 100)
    for start in range(5):
        shape_features([BITMAPS[start : start + 4]])
    assert len(list((home / "cache").iterdir())) == 2


def test_sets_are_joined_and_cached_one_by_one(computed):
    shape_features([BITMAPS[:5]])
    assert (shape_features([BITMAPS[:5], BITMAPS[5:]]) == describe(BITMAPS)).all()
    assert [len(call.args[0]) for call in computed.call_args_list] == [5, 3]
