"""The pictures that voted, and the drawing compared with any of them."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QStackedLayout

from knn_desktop.core.bitmaps import unpack
from knn_desktop.core.settings import Metric
from knn_desktop.messages import number, tr
from knn_desktop.reports import wording
from knn_desktop.ui.digits.images import (
    Picture,
    bitmap_image,
    grey_image,
    overlay_image,
)
from knn_desktop.ui.digits.thumbnails import Shown, Thumbnails
from knn_desktop.ui.widgets.controls import Elided, label, say
from knn_desktop.ui.widgets.layouts import column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import ImageData
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.model import Explanation, as_matched

_HALF_INK = 128


class NeighbourPictures(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._explanation: Explanation | None = None
        self.voters = Thumbnails(tr("The neighbours that voted"))
        self._more = label(role="caption")
        self.seen, self.neighbour = (
            Picture(tr("Yours, as matched")),
            Picture(tr("Neighbour")),
        )
        self.overlay = Picture(tr("Overlaid"))
        key = Elided(tr("Blue: only in your drawing. Orange: only in the neighbour."), "caption")
        compared = row((self.seen, 1), (self.neighbour, 1), (self.overlay, 1))
        self._found = holder(column(self.voters, self._more, key, (compared, 1), gap=4))
        self._empty = label(tr("The examples that vote will appear here."), "muted", wrap=True)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._found)
        self._pages.addWidget(self._empty)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.voters.chosen.connect(self._compare)
        self.watch(lambda: controller.explanation, self._show)

    def _show(self, found: Explanation | None) -> None:
        self._explanation = found
        self._pages.setCurrentWidget(self._found if found else self._empty)
        if found is None:
            self.voters.show_images(None)
            say(self._more, "")
        else:
            answer, data = found.answer, found.model.data
            assert isinstance(data, ImageData)
            self.voters.show_images(
                Shown(
                    data,
                    answer.rows,
                    [
                        number(d, f".{sum(d < limit for limit in (1, 10, 100))}f")
                        for d in answer.distances.tolist()
                    ],
                )
            )
            say(self._more, wording.more_voters_sentence(answer, len(answer.rows)))
        self._compare(0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._compare(self.voters.selected() or 0)

    def _compare(self, place: int) -> None:
        images = [QImage()] * 3
        if found := self._explanation:
            bitmaps = found.query, found.model.data.examples.values[found.answer.rows[place]]
            if found.model.settings.metric is Metric.SHAPE:
                greys = [as_matched(bitmap) for bitmap in bitmaps]
                images = [*map(grey_image, greys), overlay_image(*(g >= _HALF_INK for g in greys))]
            else:
                images = [*map(bitmap_image, bitmaps), overlay_image(*map(unpack, bitmaps))]
        for picture, image in zip((self.seen, self.neighbour, self.overlay), images, strict=True):
            picture.show_image(image)
