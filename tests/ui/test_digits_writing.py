import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from knn_desktop.workspace.digits_state import STRIP, STRIP_SHAPE
from tests.strokes import photo, strokes_of, symbol
from tests.ui.driving import (
    LEFT,
    SEVEN,
    child,
    click,
    click_cell,
    draw,
    drop,
    settle,
    trigger,
    type_into,
)

pytestmark = pytest.mark.usefixtures("described_once")


def result(digits):
    return child(digits, "digitResult").text()


def text(digits):
    return child(digits, "writingText").toPlainText()


def press(widget, key):
    QTest.keyClick(widget, key)
    settle(widget)


def click_at(widget, area):
    QTest.mouseClick(widget, LEFT, pos=area.center().toPoint())
    settle(widget)


def write_on_strip(digits, number, *more):
    tabs, strip = digits.drawing.surfaces, digits.drawing.strip
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(STRIP).center())
    settle(digits)
    area, cell = strip.area, strip.area.width() / STRIP_SHAPE[1]
    for stroke in (*strokes_of(number), *more):
        points = [QPoint(int(area.x() + x * cell), int(area.y() + y * cell)) for x, y in stroke]
        QTest.mousePress(strip, LEFT, pos=points[0])
        for point in points:
            QTest.mouseMove(strip, point)
        QTest.mouseRelease(strip, LEFT, pos=points[-1])
    settle(digits)


def choose_set(digits, title):
    menu = child(digits, "symbolSet").menu()
    menu.popup(QPoint())
    menu.hide()
    trigger(menu, title)


def test_a_digit_of_a_picture_is_chosen_corrected_and_copied(digits, tmp_path):
    QGuiApplication.clipboard().setImage(QImage(str(photo(tmp_path / "a.png", "712"))))
    trigger(digits.window(), "Paste a table or picture")
    view = digits.drawing.picture
    assert (view.isVisible(), digits.grid.isVisible(), text(digits)) == (True, True, "712")
    click_at(view, view.boxed[2].box)
    assert result(digits) == "2"
    assert digits.neighbours.voters.shown.name(0) == "2"
    press(view, Qt.Key.Key_Left)
    click(child(digits, "teach4"))
    assert [each.character.label for each in view.boxed] == list("742")
    click(child(digits, "copyWriting"))
    assert QGuiApplication.clipboard().text() == text(digits) == "742"
    trigger(digits.drawing, "Read the picture as one character")
    assert not view.isVisible()
    assert digits.grid.cells.any()


def test_the_strip_is_read_as_it_is_written(digits):
    write_on_strip(digits, "721")
    assert (text(digits), result(digits)) == ("721", "1")
    click_at(digits.drawing.strip, digits.drawing.strip.boxed[0].tag)
    assert (text(digits), result(digits)) == ("721", "7")
    click(child(digits, "clearGrid"))
    assert (text(digits), result(digits)) == ("", "Draw a digit")
    click(child(digits, "undoGrid"))
    assert text(digits) == "721"


def test_a_scribble_among_digits_is_marked_as_doubtful(digits):
    write_on_strip(digits, "72")
    assert "doubtful" not in digits.drawing.writing.hint.text()
    write_on_strip(digits, "", [(x, y) for y in range(10, 48, 2) for x in (120, 145)])
    doubts = [each.character.doubtful for each in digits.drawing.strip.boxed]
    assert (doubts[:2], any(doubts)) == ([False, False], True)
    assert "doubtful" in digits.drawing.writing.hint.text()


def test_a_new_language_keeps_the_strip_and_the_picture(start, tmp_path):
    program = start()
    drop(program.window, photo(tmp_path / "a.png", "712"))
    write_on_strip(program.window.digits, "17")
    trigger(program.window, "简体中文")
    settle(program.window)
    digits = program.window.digits
    assert text(digits) == "17"
    press(digits.drawing.surfaces, Qt.Key.Key_Right)
    assert text(digits) == "712"


def test_a_set_of_symbols_from_start_to_deletion(digits, tmp_path, choose):
    choose_set(digits, "New set of symbols…")
    type_into(child(digits, "symbolSetName"), "Marks")
    press(child(digits, "symbolSetName"), Qt.Key.Key_Return)
    assert result(digits) == "Nothing taught yet"
    assert not child(digits, "teach1").isVisible()
    for kind, label in enumerate(("<b>&plus", "box")):
        type_into(child(digits, "symbolLabel"), label)
        for variant in range(2):
            for stroke in symbol(kind, variant):
                draw(digits.grid, stroke)
            press(digits.grid, Qt.Key.Key_Return)
            assert not digits.grid.cells.any()
    for stroke in symbol(0, 2):
        draw(digits.grid, stroke)
    assert result(digits) == "<b>&plus"
    click(child(digits, "digitsEvaluate"))
    assert digits.test.headline.text().startswith("0 errors in 4")

    gallery = digits.gallery
    click_cell(gallery.pictures, 0, 0)
    digits.window().resize(1500, 700)
    settle(digits)
    type_into(gallery.new_label, "A square")
    press(gallery.new_label, Qt.Key.Key_Return)
    assert result(digits) == "A square"
    choose(tmp_path)
    click(gallery.export)
    assert len(list(tmp_path.glob("marks-*/*"))) == 4

    choose_set(digits, "Digits 0–9")
    assert result(digits).isdecimal()
    choose_set(digits, "Marks")
    choose_set(digits, "Delete “Marks”")
    assert child(digits, "teach1").isVisible()
    choose_set(digits, "Bring back “Marks”")
    assert result(digits) == "A square"
    click(child(digits, "undoGrid"))
    click(child(digits, "undoGrid"))
    assert result(digits) == "box"


def test_a_sample_can_be_tried_on_the_empty_grid(digits):
    click_cell(digits.neighbours.samples, 0, 1)
    assert result(digits) == "1"


@pytest.mark.parametrize("steps", [0, 5])
def test_the_grid_and_the_answer_stay_on_screen(digits, steps):
    window = digits.window()
    window.zoom_by(steps)
    draw(digits.grid, SEVEN)
    for step in (
        lambda: None,
        lambda: click(child(digits, "digitsEvaluate")),
        lambda: write_on_strip(digits, "1"),
    ):
        step()
        settle(digits)
        shown = child(digits, "digitResult").visibleRegion().boundingRect()
        assert shown.width() > shown.height() == child(digits, "digitResult").height()
        assert digits.grid.visibleRegion().boundingRect() == digits.grid.rect()
        assert digits.grid.width() == digits.grid.height() >= 3 * 32
