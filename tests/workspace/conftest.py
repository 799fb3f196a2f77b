import pytest

from knn_desktop.workspace.workspace import Workspace


@pytest.fixture
def begin(described_once):
    """Starts a workspace with no window, as often as a test likes."""
    begun = []

    def begin(tab=0):
        begun.append(workspace := Workspace())
        workspace.start(tab)
        workspace.shared.jobs.finish()
        return workspace

    yield begin
    assert all(workspace.close(60) for workspace in begun)


@pytest.fixture
def workspace(begin):
    return begin()
