"""The frame of every tab: what you give, the answer and the evidence, with the test below."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QSplitter, QWidget

from knn_desktop.ui.evaluation.panel import EvaluationPanel
from knn_desktop.ui.layouts import GAP, card


class _Splitter(QSplitter):
    def sizeHint(self) -> QSize:
        """The page would otherwise scroll as soon as it had less room than it likes."""
        return self.minimumSizeHint()


def workbench(cards: Sequence[tuple[QLayout, int]], evaluation: EvaluationPanel) -> QSplitter:
    """`cards` come with their share of the width. Without results, they have all the height."""
    across = _splitter(
        Qt.Orientation.Horizontal, [(card(layout), share) for layout, share in cards]
    )
    down = _splitter(Qt.Orientation.Vertical, [(across, 100), (evaluation, 0)])

    def share_height(unfolded: bool) -> None:
        # A splitter keeps a part to its last known minimum, which the results are no longer in.
        for layout in reversed(evaluation.findChildren(QLayout)):
            layout.activate()
        down.setSizes([5_800, 4_200] if unfolded else [10_000, 1])

    evaluation.unfolded.connect(share_height)
    return down


def _splitter(orientation: Qt.Orientation, parts: list[tuple[QWidget, int]]) -> QSplitter:
    splitter = _Splitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share + 1 for _, share in parts])
    return splitter
