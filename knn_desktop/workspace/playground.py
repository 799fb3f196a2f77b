"""Made-up points as a table."""

from knn_desktop.workspace.playground_state import PlaygroundState
from knn_desktop.workspace.table_controller import TableController


class PlaygroundController(TableController[PlaygroundState]):
    def _load(self) -> None:
        pass
