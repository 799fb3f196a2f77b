from pathlib import Path

import numpy as np
import pytest

from knn_desktop.core.examples import Examples
from knn_desktop.core.shapes import describe

DATA = Path(__file__).resolve().parents[3] / "data"


def load(name):
    with np.load(DATA / f"{name}.npz") as saved:
        bitmaps, labels = saved["bitmaps"], saved["labels"].astype(np.int32)
    return Examples(bitmaps, labels, tuple("0123456789"), shapes=describe(bitmaps))


@pytest.fixture(scope="session")
def built_in():
    return load("sample-digits")


@pytest.fixture(scope="session")
def unseen():
    return load("sample-digits-test")
