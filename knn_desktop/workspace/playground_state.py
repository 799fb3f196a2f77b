"""The points that the user has made up on the Playground tab."""

from knn_desktop.workspace.state import TableState


class PlaygroundState(TableState, frozen=True, tag="playground"):
    pass
