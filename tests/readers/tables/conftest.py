import random

import pytest

from knn_desktop.readers.tables.columns.building import build_table_set
from knn_desktop.readers.tables.columns.roles import guess_uses
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.readers.tables.reading import read_table


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes to a file, exactly as given."""

    def write(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def load(save):
    """Opens a path, or the content of a file, as the program does when given no options."""

    def open_set(source, label=None, **options):
        path = save(source) if isinstance(source, str | bytes) else source
        table = read_table(path, ReadOptions(**options))
        return build_table_set(table, guess_uses(table, label))

    return open_set


@pytest.fixture
def people():
    """Generated rows of a whole number, two measurements and a class."""
    rng = random.Random(1)
    return [
        [
            rng.randrange(1000, 90_000),
            round(rng.uniform(-9, 20), 2),
            round(rng.uniform(0, 2), 4),
            rng.choice(["low", "mid", "high"]),
        ]
        for _ in range(40)
    ]
