"""What the window remembers. Anything damaged or unknown falls back to its default."""

import json
from collections.abc import Container
from enum import StrEnum
from typing import Any, TypeVar

from PySide6.QtCore import QSettings

from knn_desktop.core.brush import DEFAULT_WIDTH
from knn_desktop.core.settings import BOOK_K, MAX_K, Metric, Settings, image_defaults
from knn_desktop.storage.locations import home
from knn_desktop.workspace.digits_state import DigitsState
from knn_desktop.workspace.state import DatingState, State

Value = TypeVar("Value", bool, int, str)
Choice = TypeVar("Choice", bound=StrEnum)
RECENT_FILES = 8


class Preferences:
    """Values are stored as JSON, because QSettings itself gives every type back as text."""

    def __init__(self) -> None:
        self._store = QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)

    def put(self, key: str, value: object) -> None:
        self._store.setValue(key, json.dumps(value))

    def get(self, key: str, default: Value, allowed: Container[Value] | None = None) -> Value:
        value = self._stored(key)
        if type(value) is type(default) and (allowed is None or value in allowed):
            return value
        return default

    def choice(self, key: str, default: Choice) -> Choice:
        kind = type(default)
        return kind(self.get(key, default.value, [each.value for each in kind]))

    def first_states(self) -> list[State]:
        """The tabs' options as version 1 stored them, before each tab had its own file."""
        sets = tuple(key for key in DigitsState().sets if self.get(f"digits/{key}", True))
        return [
            DatingState(settings=self._settings("dating", Settings(BOOK_K))),
            DigitsState(
                settings=self._settings("digits", image_defaults(Metric.SHAPE)),
                sets=sets,
                view={"brush": self.get("digits/brush", DEFAULT_WIDTH)},
            ),
        ]

    def recent_files(self) -> list[str]:
        files = self._stored("recent")
        return [file for file in files if isinstance(file, str)] if isinstance(files, list) else []

    def add_recent_file(self, file: str) -> None:
        self.put("recent", list(dict.fromkeys([file, *self.recent_files()]))[:RECENT_FILES])

    def flush(self) -> None:
        self._store.sync()

    def _settings(self, tab: str, default: Settings) -> Settings:
        metric = self.choice(f"{tab}/metric", default.metric)
        return Settings(
            k=self.get(f"{tab}/k", default.k or 0, range(MAX_K + 1)) or None,
            weights=self.choice(f"{tab}/weights", default.weights),
            metric=metric if metric.for_images == default.metric.for_images else default.metric,
            scale=self.choice(f"{tab}/scale", default.scale),
        )

    def _stored(self, key: str) -> Any:
        try:
            return json.loads(str(self._store.value(key)))
        except ValueError:
            return None
