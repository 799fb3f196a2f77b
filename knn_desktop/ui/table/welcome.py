"""What the Your data tab shows before it has a table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from knn_desktop.datasets.dataset import Source
from knn_desktop.datasets.named import NamedSet, named_sets
from knn_desktop.messages import tr
from knn_desktop.ui.widgets import button, card, column, label, row


def example_tables() -> list[NamedSet]:
    return [each for each in named_sets() if not each.is_images and each.available]


def welcome_page(
    ask_for_file: Callable[[], object],
    paste: Callable[[], object],
    open_source: Callable[[Source], object],
) -> QWidget:
    texts = [
        label(tr("Drop a table here"), "answer"),
        label(tr("One row for each example, and one column that holds its class."), wrap=True),
        label(
            tr("CSV, TSV, text, Excel, OpenDocument, Weka ARFF or Orange .tab"), "muted", wrap=True
        ),
    ]
    for text in texts:
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    actions = row(
        None,
        button(tr("Open a table…"), ask_for_file, "primary"),
        button(tr("Paste from a spreadsheet"), paste),
        None,
    )
    actions.setContentsMargins(0, 16, 0, 16)
    examples = [
        button(each.title, partial(open_source, Source(each.name)), "link")
        for each in example_tables()
        if not each.name.startswith("book-")
    ]
    return card(
        column(
            None, *texts, actions, row(None, label(tr("Or try:"), "muted"), *examples, None), None
        )
    )
