import pytest
from PySide6.QtCore import QLocale, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from knn_desktop.core.settings import Scale, SplitKind
from tests.ui.driving import (
    LEFT,
    child,
    click,
    click_cell,
    click_tab,
    column_of,
    pick,
    settle,
    trigger,
    type_into,
    wait_until,
)


def enter(window, *texts):
    for name, text in zip(("milesInput", "gamesInput", "iceCreamInput"), texts, strict=True):
        type_into(child(window, name), text)


def on_screen(plot, x, y):
    return plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(x, y)))


def test_values_out_of_range_are_answered_and_flagged(book, window):
    enter(window, "23333", "65", "5")
    explorer = window.dating.explorer
    assert child(window, "datingResult").text() == "in large doses"
    assert [field.property("flagged") for field in explorer.form.fields.values()] == [0, 1, 1]
    assert explorer.answer.remarks.text().count("out of range") == 2
    assert column_of(explorer.voters.grid, 0) == ["723", "785", "303"]


def test_the_books_test_with_and_without_scaling(book, window):
    panel = window.dating.evaluation
    click(child(window, "datingEvaluate"))
    assert panel.headline.text() == "5 errors in 100 (5.0%)"
    assert child(window, "datingProgress").text() == "100%"
    pick(panel.results.cases.filter, (True, None))
    mistakes = [text.split()[0] for text in column_of(panel.results.cases.grid, 0)]
    assert mistakes == ["23", "75", "84", "92", "100"]

    pick(window.dating.explorer.options.scale, Scale.NONE)
    assert panel.stale.isVisible()
    click(panel.start)
    assert panel.headline.text().startswith("24 errors in 100")
    assert not panel.stale.isVisible()


def test_a_matrix_cell_lists_its_cases_and_a_case_shows_its_own_neighbours(book, window):
    explorer, panel = window.dating.explorer, window.dating.evaluation
    click(panel.start)
    click_cell(panel.results.matrix, 0, 2)
    assert panel.results.cases.grid.cells.rows == 3
    click_cell(panel.results.cases.grid, 0, 0)
    assert "Case 75" in explorer.answer.context.text()
    assert child(window, "datingResult").text() == "in large doses"
    assert child(window, "milesInput").value() == explorer.data.examples.values[74, 0]
    assert all(int(row) > 100 for row in column_of(explorer.voters.grid, 0))


def test_the_data_view_shows_the_books_normalised_row(book, window):
    explorer = window.dating.explorer
    click_tab(explorer.evidence, 2)
    assert explorer.rows.grid.cells.text(0, 2) == "40920"
    click(explorer.rows.normalised)
    shown = [explorer.rows.grid.cells.text(0, column) for column in (2, 3, 4)]
    assert shown == ["0.44832535", "0.39805139", "0.56233353"]


def test_the_books_tests_ignore_the_tabs_settings(book, window):
    type_into(window.dating.explorer.options.k, "9")
    trigger(window, "Run the book’s tests")
    found = [label.text() for label in window.book_tests.found]
    assert found == ["5 errors in 100 (5.0%)", "10 errors in 946 (1.0571%)"]
    assert not window.book_tests.remark.isVisible()


def test_without_the_book_everything_runs_on_built_in_data(window):
    assert window.banner.isVisible()
    assert "Generated" in window.dating.explorer.heading.text()
    trigger(window, "Run the book’s tests")
    assert " in 1,000 " in window.book_tests.found[1].text()
    assert "built-in data stood in" in window.book_tests.remark.text()


@pytest.mark.parametrize(
    ("locale", "typed", "value", "shown"),
    [
        ("de_DE", "0,5", 0.5, "0,5"),
        ("de_DE", "0.5", 0.5, "0,5"),
        ("de_DE", "23.333", 23333, "23333"),
        ("en_US", "0,5", 0.5, "0.5"),
        ("en_US", "23,333.5", 23333.5, "23333.5"),
        ("fr_FR", "1 000,25", 1000.25, "1000,25"),
    ],
)
def test_numbers_are_typed_and_shown_in_the_users_locale(start, locale, typed, value, shown):
    QLocale.setDefault(QLocale(locale))
    window = start().window
    field = child(window, "iceCreamInput")
    type_into(field, typed)
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert window.dating.explorer.verdict.query[2] == value
    assert field.text() == shown


def test_dragging_on_the_plot_moves_the_query(window):
    explorer = window.dating.explorer
    settle(window, timers=True)
    plot = explorer.plot.scatter
    QTest.mousePress(plot.viewport(), LEFT, pos=on_screen(plot, 10_000, 3))
    settle(window)
    assert explorer.answer.result.text() == "in small doses"
    QTest.mouseMove(plot.viewport(), on_screen(plot, 70_000, 9))
    QTest.mouseRelease(plot.viewport(), LEFT, pos=on_screen(plot, 70_000, 9))
    settle(window)
    assert explorer.answer.result.text() == "not at all"
    assert child(window, "milesInput").value() == pytest.approx(70_000, rel=0.02)
    assert len(plot.voters.data) == 3
    assert plot.regions.image is not None


def test_hovering_names_a_row(window):
    explorer = window.dating.explorer
    settle(window, timers=True)
    values, plot = explorer.data.examples.values, explorer.plot.scatter
    row = values[:, 0].argmax()
    QTest.mouseMove(plot.viewport(), on_screen(plot, *values[row, :2]))
    wait_until(lambda: f"Row: {row + 1}<" in QToolTip.text(), 5)


def test_a_click_on_the_curve_sets_k(window):
    panel = window.dating.evaluation
    click(panel.start)
    curve = panel.results.curve
    QTest.mouseClick(curve.viewport(), LEFT, pos=on_screen(curve, 11, 1))
    settle(window)
    assert window.dating.explorer.model.classifier.k == panel.trial.result.k == 11


@pytest.mark.parametrize(
    ("kind", "tested"),
    [(SplitKind.FOLDS, 1000), (SplitKind.HOLDOUT, 100), (SplitKind.LEAVE_ONE_OUT, 1000)],
)
def test_other_splits(window, kind, tested):
    panel = window.dating.evaluation
    pick(panel.splits.kind, kind)
    click(panel.start)
    assert (panel.trial.result.split.kind, panel.trial.result.scores.tested) == (kind, tested)
