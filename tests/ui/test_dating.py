import math

import pytest
from PySide6.QtCore import QLocale, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from knn_desktop.core.settings import Scale, SplitKind
from knn_desktop.ui.panels.test.cases import MISTAKES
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
    tab = window.dating
    assert child(window, "datingResult").text() == "in large doses"
    assert [field.property("flagged") for field in tab.form.fields.values()] == [0, 1, 1]
    assert tab.answer.remarks.text().count("out of range") == 2
    assert column_of(tab.neighbours.list, 0) == ["723", "785", "303"]


def test_the_books_test_with_and_without_scaling(book, window):
    panel = window.dating.test
    click(child(window, "datingEvaluate"))
    assert panel.headline.text() == "5 errors in 100 (5.0%)"
    assert child(window, "datingProgress").text() == "100%"
    pick(panel.results.content.cases.filter, MISTAKES)
    mistakes = [text.split()[0] for text in column_of(panel.results.content.cases.list, 0)]
    assert mistakes == ["23", "75", "84", "92", "100"]

    pick(window.dating.options.scale, Scale.NONE)
    assert panel.stale.isVisible()
    click(panel.controls.start)
    assert panel.headline.text().startswith("24 errors in 100")
    assert not panel.stale.isVisible()


def test_a_matrix_cell_lists_its_cases_and_a_case_shows_its_own_neighbours(book, window):
    tab, panel = window.dating, window.dating.test
    click(panel.controls.start)
    click_cell(panel.results.content.outcomes.matrix, 0, 2)
    assert panel.results.content.cases.list.content.rows == 3
    click_cell(panel.results.content.cases.list, 0, 0)
    assert "Case 75" in tab.answer.context.text()
    assert child(window, "datingResult").text() == "in large doses"
    assert (
        child(window, "milesInput").value()
        == window.workspace.dating.data.current.examples.values[74, 0]
    )
    assert all(int(row) > 100 for row in column_of(tab.neighbours.list, 0))


def test_the_data_view_shows_the_books_normalised_row(book, window):
    tab = window.dating
    click_tab(tab.evidence.tabs, 2)
    assert tab.rows.list.content.text(0, 2) == "40920"
    click(tab.rows.normalised)
    shown = [tab.rows.list.content.text(0, column) for column in (2, 3, 4)]
    assert shown == ["0.44832535", "0.39805139", "0.56233353"]


def test_the_books_tests_ignore_the_tabs_settings(book, window):
    type_into(window.dating.options.k, "9")
    trigger(window, "Run the book’s tests")
    found = [label.text() for label in window.book_tests.found]
    assert found == ["5 errors in 100 (5.0%)", "10 errors in 946 (1.0571%)"]
    assert not window.book_tests.remark.isVisible()


def test_without_the_book_everything_runs_on_built_in_data(window):
    assert window.banner.frame.isVisible()
    assert "Generated" in window.dating.heading.text()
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
    assert window.workspace.dating.explanation.query[2] == value
    assert field.text() == shown


def test_dragging_on_the_plot_moves_the_query(window):
    tab = window.dating
    settle(window, timers=True)
    plot = tab.plot.scatter
    QTest.mousePress(plot.viewport(), LEFT, pos=on_screen(plot, 10_000, 3))
    settle(window)
    assert tab.answer.result.text() == "in small doses"
    QTest.mouseMove(plot.viewport(), on_screen(plot, 70_000, 9))
    QTest.mouseRelease(plot.viewport(), LEFT, pos=on_screen(plot, 70_000, 9))
    settle(window)
    assert tab.answer.result.text() == "not at all"
    assert child(window, "milesInput").value() == pytest.approx(70_000, rel=0.02)
    assert len(plot.voters.data) == 3
    assert plot.regions.image is not None


def test_hovering_names_a_row(window):
    tab = window.dating
    settle(window, timers=True)
    values, plot = window.workspace.dating.data.current.examples.values, tab.plot.scatter
    row = values[:, 0].argmax()
    QTest.mouseMove(plot.viewport(), on_screen(plot, *values[row, :2]))
    wait_until(lambda: f"Row: {row + 1}<" in QToolTip.text(), 5)


def test_a_click_on_the_curve_sets_k(window):
    panel = window.dating.test
    click(panel.controls.start)
    curve = panel.results.content.curve.curve
    QTest.mouseClick(curve.viewport(), LEFT, pos=on_screen(curve, math.log(11), 0.01))
    settle(window)
    assert (
        window.workspace.dating.model.current.k
        == window.workspace.dating.result.last.result.k
        == 11
    )


@pytest.mark.parametrize(
    ("kind", "tested"),
    [(SplitKind.FOLDS, 1000), (SplitKind.HOLDOUT, 100), (SplitKind.LEAVE_ONE_OUT, 1000)],
)
def test_other_splits(window, kind, tested):
    panel = window.dating.test
    pick(panel.controls.kind, kind)
    click(panel.controls.start)
    assert (
        window.workspace.dating.result.last.result.split.kind,
        window.workspace.dating.result.last.result.scores.tested,
    ) == (kind, tested)


def test_an_emptied_field_has_no_answer_until_it_has_a_number(window):
    answer, miles = child(window, "datingResult").text(), child(window, "milesInput")
    type_into(miles, "")
    assert child(window, "datingResult").text() == "No answer yet"
    assert not window.dating.plot.scatter.voters.isVisible()
    type_into(miles, "10000")
    assert child(window, "datingResult").text() == answer


def test_results_fold_away_and_leave_no_gap(window):
    panel = window.dating.test
    click(panel.controls.start)
    unfolded = panel.height()
    click(panel.fold)
    assert panel.height() < unfolded / 3
    click(panel.fold)
    assert (panel.results.isVisible(), panel.height()) == (True, unfolded)


def test_a_message_moves_no_control(window, tmp_path, choose):
    panel = window.dating.test
    click(panel.controls.start)
    before = panel.controls.export.mapTo(window, QPointF())
    choose(tmp_path / "cases.csv")
    panel.controls.export_cases()
    settle(window)
    assert "Saved" in window.notice.text()
    assert panel.controls.export.mapTo(window, QPointF()) == before
