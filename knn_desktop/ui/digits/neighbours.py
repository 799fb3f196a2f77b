"""The pictures that voted, and the drawing compared with any of them."""

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QResizeEvent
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
from knn_desktop.ui.digits.room import share_out
from knn_desktop.ui.digits.thumbnails import Shown, Thumbnails
from knn_desktop.ui.widgets.controls import Elided, label, line_height, say
from knn_desktop.ui.widgets.layouts import column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import Dataset, ImageData
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.model import Explanation, as_matched

_HALF_INK, _VOTERS_ACROSS = 128, 5


class NeighbourPictures(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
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
        key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._column = column(self.voters, self._more, compared, key, gap=4)
        self._found = holder(self._column)
        self.samples = Thumbnails(tr("Samples: choose one to put it on the grid"))
        self._hint = label(role="muted", wrap=True)
        self._empty = holder(column(self._hint, (self.samples, 1), gap=4))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._found)
        self._pages.addWidget(self._empty)
        self.samples.chosen.connect(self._try_sample)
        self.voters.chosen.connect(self._compare)
        self.watch(lambda: controller.explanation, self._show)
        self.watch(
            lambda: (controller.data.current, controller.test_set.current),
            lambda sets: self._offer(*sets),
        )

    def _offer(self, data: ImageData | None, test: Dataset | None) -> None:
        """One of each class: from the test set if it has the same, as those are not known."""
        if data and isinstance(test, ImageData) and test.images.classes == data.images.classes:
            data = test
        firsts = Shown(data, np.unique(data.images.labels, return_index=True)[1]) if data else None
        self.samples.show_images(firsts)
        hint = tr("The examples that vote will appear here.")
        self._hint.setText(
            tr("Or click one of these, to see which examples vote on it.") if data else hint
        )

    def _try_sample(self, place: int) -> None:
        if shown := self.samples.shown:
            self._controller.draw(unpack(shown.data.images.bitmaps[shown.rows[place]]))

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
            self._share_room()
        self._compare(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _share_room(self) -> None:
        """A row of voters and the three large pictures share the height."""
        line = line_height(self.fontMetrics())
        room = max(self.height() - 4 * line - 16, 0)
        small = min((self.width() - 12) // _VOTERS_ACROSS, room * 3 // 8)
        large = min(self.width() // 3, room - small)
        voters = len(self._explanation.answer.rows) if self._explanation else 0
        self.voters.spread(small, max(voters, 3))
        sample = min((self.width() - 12) // _VOTERS_ACROSS, room * 2 // 5)
        self.samples.spread(sample, _VOTERS_ACROSS)
        shares = room - large + 2 * line, large + line
        # Any change to a layout repaints all of it.
        if shares != (self._column.stretch(0), self._column.stretch(2)):
            share_out(self._column, False, shares[0], 0, shares[1])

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
