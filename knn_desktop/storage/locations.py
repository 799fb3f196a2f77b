"""Where the program's own files and the user's files live."""

import os
from pathlib import Path

import platformdirs

APP_NAME = "knn-desktop"


def shipped(relative: str) -> Path:
    """A file under data/ or resources/: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return (package if (package / "data").is_dir() else package.parent) / relative


def home() -> Path:
    """The user's data folder. It may not exist yet."""
    chosen = os.environ.get("KNN_DESKTOP_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path(APP_NAME, appauthor=False)
