import random

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from knn_desktop.core.settings import Metric
from knn_desktop.readers.images import as_text
from knn_desktop.ui.panels.test.cases import MISTAKES
from knn_desktop.workspace.digits_state import BOOK, BUILT_IN
from tests.ui.driving import (
    DIGITS,
    LEFT,
    RIGHT,
    SEVEN,
    child,
    click,
    click_cell,
    click_tab,
    column_of,
    draw,
    drop,
    pick,
    settle,
    trigger,
    turn_to,
    write,
)

pytestmark = pytest.mark.usefixtures("described_once")
EXAMPLES, TAUGHT, TEXT = 1, 2, 3


def result(digits):
    return child(digits, "digitResult").text()


def picture_of_a_seven(path):
    picture = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(picture).line([(70, 60), (220, 60), (120, 250)], "navy", 14)
    picture.save(path)
    return path


def test_an_empty_grid_has_no_class(digits):
    assert result(digits) == "Draw a digit"
    draw(digits.grid, SEVEN, wait=False)
    click(child(digits, "clearGrid"))
    assert result(digits) == "Draw a digit"
    assert digits.neighbours.voters.shown is None


def test_a_seven_of_any_size_anywhere_with_any_brush(digits):
    small = [(0, 0), (8, 0), (3, 12)]
    corners = [[(x + dx, y + dy) for x, y in small] for dx in (1, 22) for dy in (1, 18)]
    for key in (Qt.Key.Key_Home, Qt.Key.Key_End):
        QTest.keyClick(digits.drawing.brush, key)
        for seven in [*corners, [(3, 2), (28, 2), (12, 29)]]:
            click(digits.drawing.clear)
            draw(digits.grid, seven)
            assert result(digits) == "7", (digits.grid.brush_width, seven)


def test_one_long_move_is_an_unbroken_line(digits):
    draw(digits.grid, [(16, 2), (16, 29)])
    assert digits.grid.cells[2:30, 16].all()
    assert result(digits) == "1"
    assert list(digits.neighbours.voters.shown.rows) == list(
        digits.window().workspace.digits.explanation.answer.rows
    )
    assert digits.other.text().startswith("Pixels")


def test_the_right_button_erases_and_undo_takes_back_whole_strokes(digits):
    draw(digits.grid, SEVEN)
    seven = digits.grid.cells.copy()
    draw(digits.grid, [(0, 6), (31, 6)], RIGHT)
    assert not digits.grid.cells[6].any()
    click(digits.drawing.undo)
    assert np.array_equal(digits.grid.cells, seven)
    trigger(digits.window(), "Undo")
    assert not digits.grid.cells.any()


def test_scribbles_and_a_filled_grid_are_flagged(digits):
    draw(digits.grid, SEVEN)
    assert not digits.answer.context.isVisible()
    rng = random.Random(0)
    draw(digits.grid, [(rng.randrange(32), rng.randrange(32)) for _ in range(14)])
    assert "none of the examples" in digits.answer.context.text()
    draw(digits.grid, [(x, y) for y in range(0, 32, 2) for x in (0, 31, 0)])
    assert "none of the examples" in digits.answer.context.text()


def test_the_grid_works_by_keyboard(digits):
    QTest.keyClick(digits.grid, Qt.Key.Key_Space)
    for _ in range(18):
        QTest.keyClick(digits.grid, Qt.Key.Key_Down)
    QTest.keyClick(digits.grid, Qt.Key.Key_Space)
    drawn = digits.grid.cells.copy()
    QTest.keyClick(digits.grid, Qt.Key.Key_Left)
    settle(digits)
    assert result(digits) == "1"
    assert np.array_equal(digits.grid.cells, drawn)


def test_the_grid_works_by_touch(digits):
    grid, window = digits.grid, digits.window()
    finger, middle = QTest.createTouchDevice(), grid.width() // 2
    top, bottom = (grid.mapTo(window, QPoint(middle, y)) for y in (20, grid.height() - 20))
    for step, point in (("press", top), ("move", bottom), ("release", bottom)):
        touch = QTest.touchEvent(window.windowHandle(), finger, False)
        getattr(touch, step)(0, point, window.windowHandle())
        touch.commit()
    settle(digits)
    assert result(digits) == "1"


def test_the_grid_is_square_and_its_last_pixel_is_the_last_cell(digits):
    grid = digits.grid
    QTest.keyClick(digits.drawing.brush, Qt.Key.Key_Home)
    QTest.mouseClick(grid, LEFT, pos=QPoint(grid.width() - 1, grid.height() - 1))
    assert grid.width() == grid.height()
    assert np.argwhere(grid.cells).tolist() == [[31, 31]]


def test_a_taught_drawing_decides_under_either_method(digits, home):
    draw(digits.grid, SEVEN)
    click(child(digits, "teach2"))
    assert (result(digits), digits.other.text()[-1]) == ("2", "2")
    assert "You taught" in digits.answer.sentence.text()
    pick(digits.options.method, Metric.PIXELS)
    assert result(digits) == "2"
    click(child(digits, "teach4"))
    assert result(digits) == "4"
    assert [path.name[0] for path in (home / "taught").iterdir()] == ["4"]


def test_undo_takes_back_a_teaching_before_the_drawing(digits, home):
    draw(digits.grid, SEVEN)
    click(child(digits, "teach4"))
    trigger(digits.window().menuBar(), "Undo")
    assert (list((home / "taught").iterdir()), child(digits, "digitResult").text()) == ([], "7")
    trigger(digits.window().menuBar(), "Undo")
    assert not digits.grid.cells.any()


def test_the_gallery_relabels_deletes_undoes_and_exports(digits, home, tmp_path, choose):
    def stored():
        return [path.name[0] for path in (home / "taught").iterdir()]

    gallery = digits.gallery
    draw(digits.grid, SEVEN)
    click(child(digits, "teach2"))
    click_tab(digits.evidence.tabs, TAUGHT)
    click_cell(gallery.pictures, 0, 0)
    trigger(gallery.relabel, "9")
    assert (stored(), result(digits)) == (["9"], "9")
    click_cell(gallery.pictures, 0, 0)
    click(gallery.delete)
    assert (stored(), result(digits)) == ([], "7")
    click(digits.drawing.undo)
    click(digits.drawing.undo)
    assert stored() == ["2"]
    choose(tmp_path)
    click(gallery.export)
    assert len(list(tmp_path.glob("taught-digits/2_*.txt"))) == 1


def test_a_damaged_taught_file_is_reported(start, home):
    (home / "taught").mkdir(parents=True)
    write(home / "taught", as_text(np.eye(32, dtype=bool)), "1_0.txt")
    write(home / "taught", "0101", "3_0.txt")
    window = start().window
    turn_to(window, DIGITS)
    assert "could not be read" in window.notice.text()
    click_tab(window.digits.evidence.tabs, TAUGHT)
    assert len(window.digits.gallery.pictures.shown.rows) == 1


def test_the_tabs_test_shows_both_methods(book, digits):
    click_tab(digits.evidence.tabs, EXAMPLES)
    click(digits.examples.boxes[BUILT_IN])
    click(child(digits, "digitsEvaluate"))
    panel = digits.test
    assert digits.window().workspace.digits.result.last.result.scores.errors <= 5
    assert "Pixels (the book’s): 10 errors in 946" in panel.results.content.summary.text()

    pick(panel.results.content.cases.filter, MISTAKES)
    click_cell(panel.results.content.cases.list, 0, 0)
    assert result(digits) == column_of(panel.results.content.cases.list, "Predicted")[0]
    assert "testDigits/" in digits.answer.context.text()

    click_tab(digits.evidence.tabs, EXAMPLES)
    click(digits.examples.boxes[BOOK])
    assert result(digits) == "No examples"
    assert panel.stale.isVisible()


def test_browsing_saving_and_opening_the_books_text(digits, tmp_path, choose):
    click_tab(digits.evidence.tabs, EXAMPLES)
    pick(digits.examples.which, True)
    pick(digits.examples.label, 3)
    click_cell(digits.examples.pictures, 0, 1)
    assert result(digits) == "3"
    click_tab(digits.evidence.tabs, TEXT)
    path = choose(tmp_path / "three.txt")
    trigger(digits.drawing, "Save as the book’s text…")
    assert path.read_text().split() == digits.text.lines.toPlainText().split()
    assert digits.text.row.toPlainText() == "".join(path.read_text().split())
    click(digits.drawing.clear)
    trigger(digits.drawing, "Open a drawing or picture…")
    assert result(digits) == "3"


@pytest.mark.parametrize("pasted", [False, True])
def test_a_picture_lands_on_the_grid(window, tmp_path, pasted):
    path = picture_of_a_seven(tmp_path / "photo.png")
    if pasted:
        QGuiApplication.clipboard().setImage(QImage(str(path)))
        trigger(window, "Paste a table or picture")
    else:
        drop(window, path)
    assert window.digits.isVisible()
    assert result(window.digits) == "7"


def test_a_bad_drawing_is_named_and_loses_nothing(digits, tmp_path):
    draw(digits.grid, SEVEN)
    drop(digits.window(), write(tmp_path, ("0" * 32 + "\n") * 31, "short.txt"))
    assert "short.txt" in digits.window().notice.text()
    assert result(digits) == "7"


def test_a_folder_of_other_classes_becomes_the_examples(window, tmp_path):
    for name, cells in (("slash", np.eye(32, dtype=bool)[::-1]), ("cross", np.eye(32, dtype=bool))):
        (tmp_path / "marks" / name).mkdir(parents=True)
        write(tmp_path / "marks" / name, as_text(cells | np.eye(32, dtype=bool)[::-1]), "a.txt")
    drop(window, tmp_path / "marks")
    draw(window.digits.grid, [(4, 4), (27, 27)])
    draw(window.digits.grid, [(27, 4), (4, 27)])
    assert result(window.digits) == "cross"


def test_a_dropped_zip_gives_its_parts_to_examples_and_test(window, reference):
    drop(window, reference / "book" / "digits.zip")
    pick(window.digits.options.method, Metric.PIXELS)
    click(window.digits.test.controls.start)
    assert window.digits.test.headline.text().startswith("10 errors in 946")
