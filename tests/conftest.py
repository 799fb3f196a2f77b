import os
from pathlib import Path

import pytest

from knn_desktop.storage import feature_cache, kernel_cache

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def pytest_configure(config):
    """Every test has its own data folder, but all share the compiled kernels."""
    shared = config.rootpath / ".pytest_cache" / "kernels"
    os.environ.setdefault(kernel_cache.FOLDER_VARIABLE, str(shared))
    kernel_cache.use_kernel_cache()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A private data folder, so that no test touches the real one."""
    folder = tmp_path / "home"
    monkeypatch.setenv("KNN_DESKTOP_HOME", str(folder))
    return folder


@pytest.fixture
def described_once(tmp_path_factory, monkeypatch):
    """Tests that start the Digits tab share the shapes of the built-in examples."""
    monkeypatch.setattr(feature_cache, "home", tmp_path_factory.getbasetemp)


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's data, which the project may not ship."""
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    folder = Path(os.environ.get("KNN_DESKTOP_REFERENCE_DATA", default))
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"no reference data at {folder}: set KNN_DESKTOP_REFERENCE_DATA")
    return folder
