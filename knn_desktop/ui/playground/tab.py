"""The Playground tab: points that are made up, and the regions that follow."""

from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.workspace import Workspace


class PlaygroundTab(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.shared)
