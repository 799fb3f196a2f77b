import pytest

from knn_desktop.core import vote
from knn_desktop.core.search import spaces


@pytest.fixture(params=["plain", "compiled"])
def engine(request, monkeypatch):
    """Small work skips numba. This sends any work down each of the two paths in turn."""
    limit = 10**12 if request.param == "plain" else -1
    monkeypatch.setattr(spaces, "DIRECT_CELLS", limit)
    monkeypatch.setattr(vote, "INTERPRETED_ENTRIES", limit)
