"""Using the window through real input events."""

import time

from PySide6 import __version_info__
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from knn_desktop.ui.widgets.controls import Chooser

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
DATING, DIGITS, YOUR_DATA, PLAYGROUND = range(4)
SEVEN = [(8, 6), (24, 6), (13, 27)]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    QApplication.processEvents()
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        time.sleep(0.002)
        QApplication.processEvents()


def settle(widget, timers=False):
    """Wait for all jobs; with `timers`, also for those that are about to start."""
    window = widget
    while not hasattr(window, "workspace"):
        window = window.parent()

    def idle():
        if window.workspace.shared.jobs.busy:
            return False
        waiting = window.findChildren(QTimer) if timers else ()
        return not any(t.isSingleShot() and t.isActive() and t.interval() < 1000 for t in waiting)

    wait_until(idle)


def child(window, name):
    return window.findChild(QWidget, name)


def click(widget, wait=True):
    assert widget.isVisible()
    assert widget.isEnabled()
    QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
    if wait:
        settle(widget)


def click_cell(view, row, column):
    index = view.model().index(row, column)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
    settle(view)


def click_tab(tabs, place):
    bar = tabs if isinstance(tabs, QTabBar) else tabs.tabBar()
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
    settle(tabs)


def turn_to(window, place):
    click_tab(window.tabs, place)


def type_into(widget, text, wait=True):
    QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(widget, Qt.Key.Key_Delete)
    QTest.keyClicks(widget, text)
    if wait:
        settle(widget)


def pick(chooser: Chooser, value, wait=True):
    steps = chooser.values.index(value) - chooser.currentIndex()
    for _ in range(abs(steps)):
        QTest.keyClick(chooser, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
    if wait:
        settle(chooser)


def trigger(owner, text, wait=True):
    """Choose the menu item with this text, from anywhere under `owner`."""
    (action,) = (a for a in owner.findChildren(QAction) if a.text().replace("&", "") == text)
    action.trigger()
    if wait:
        settle(owner)


def draw(grid, cells, button=LEFT, wait=True):
    """One stroke through the centres of these (column, row) cells."""
    first, *rest = (
        QPoint(int((x + 0.5) * grid.width() / 32), int((y + 0.5) * grid.height() / 32))
        for x, y in cells
    )
    QTest.mousePress(grid, button, pos=first)
    for point in rest:
        QTest.mouseMove(grid, point)
    QTest.mouseRelease(grid, button, pos=[first, *rest][-1])
    if wait:
        settle(grid)


def drop(window, path, wait=True):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, content, LEFT, NO_KEYS
    # Older Qt takes only whole pixels, which newer Qt warns of.
    point = QPointF if __version_info__ >= (6, 12) else QPoint
    QApplication.sendEvent(window, QDragEnterEvent(point(300, 300), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(300, 300), *how))
    if wait:
        settle(window)


def column_of(view, column):
    """By place or by header, in the order on screen."""
    place = column if isinstance(column, int) else view.content.headers.index(column)
    return [view.model().index(row, place).data() for row in range(view.content.rows)]


def write(folder, text, name="table.csv"):
    path = folder / name
    path.write_text(text, "utf-8")
    return path
