import csv
import json
import re
import shlex
from html import unescape

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QLocale, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QPushButton

from knn_desktop import cli
from knn_desktop.core.settings import Scale, SplitKind
from knn_desktop.storage.locations import shipped
from knn_desktop.ui.table.column_list import KIND, ROLE
from knn_desktop.workspace.dataset import Source
from tests.ui.driving import (
    LEFT,
    child,
    click,
    click_cell,
    click_tab,
    column_of,
    drop,
    pick,
    settle,
    trigger,
    type_into,
    write,
)

FRUIT = "size,colour,y\n" + "".join(
    f"{n / 10 + 1},red,cherry\n{n / 10 + 8},green,melon\n" for n in range(12)
)


def set_role(tab, row, role):
    click_cell(tab.reading.columns, row, ROLE)
    trigger(tab.reading.columns.menu, role)
    tab.reading.columns.menu.hide()
    settle(tab)


def test_a_dropped_file_is_answered_and_tested_at_once(window):
    drop(window, shipped("data/penguins.csv"))
    tab = window.your_data.desk
    assert tab.isVisible()
    assert child(window, "dataResult").text() in ("Adelie", "Chinstrap", "Gentoo")
    assert tab.evaluation.trial.result.scores.rate < 0.02
    assert "missing" in tab.notes.text()
    assert window.preferences.recent_files() == [str(shipped("data/penguins.csv"))]


def test_the_form_takes_numbers_categories_and_blanks(window):
    QGuiApplication.clipboard().setText(FRUIT.replace(",", "\t"))
    QTest.keyClick(child(window, "milesInput"), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    settle(window)
    explorer = window.your_data.desk.explorer
    size, colour = explorer.form.fields.values()
    type_into(size, "1.2")
    type_into(colour, "blue")
    assert explorer.answer.result.text() == "cherry"
    assert "colour has a value that no training row has" in explorer.answer.remarks.text()
    assert "colour (100%)" in explorer.voters.shares.text()
    type_into(size, "")
    assert "size is missing" in explorer.answer.remarks.text()
    type_into(size, "1x")
    assert (explorer.verdict, size.property("flagged")) == (None, True)
    assert not explorer.plot.scatter.voters.isVisible()


def test_percentages_and_times_are_typed_as_the_file_has_them(start, tmp_path):
    QLocale.setDefault(QLocale("de_DE"))
    window = start().window
    rows = "".join(f"{n % 9 + 3}.5%,{n % 5 + 8}:30,{'ab'[n % 2]}\n" for n in range(21))
    drop(window, write(tmp_path, "rebate,start,class\n" + rows))
    explorer = window.your_data.desk.explorer
    rebate, start_time = explorer.form.fields.values()
    assert (rebate.text(), start_time.text()[:5]) == ("6,5%", "10:30")
    type_into(start_time, "9:15")
    for typed in ("7,5%", "7,5"):
        type_into(rebate, typed)
        assert explorer.verdict.query == pytest.approx([0.075, 9.25])
    axis = explorer.plot.scatter.axes[explorer.plot.columns.index(0)]
    assert axis.tickStrings([0.05, 0.075], 1, 0.025) == ["5%", "7,5%"]


def test_the_working_shows_all_four_distances(window):
    window.arrivals.open(Source("four-points"))
    settle(window)
    explorer = window.your_data.desk.explorer
    click_tab(explorer.evidence, 1)
    assert (explorer.answer.result.text(), explorer.answer.sentence.text()) == (
        "B",
        "2 of 3 neighbours",
    )
    sorting = explorer.working.toPlainText().partition("5. Sort")[2]
    assert re.findall(r"Row \d\n(\S+)", sorting) == ["0", "0.1", "1.41421356", "1.48660687"]


def test_roles_can_be_changed_after_the_file_has_vanished(window, tmp_path):
    path = write(tmp_path, FRUIT)
    drop(window, path)
    path.unlink()
    tab = window.your_data.desk
    click(tab.edit)
    set_role(tab, 1, "Class")
    assert tab.explorer.data.examples.classes == ("green", "red")
    set_role(tab, 0, "Unused")
    assert tab.notice.text()
    assert not tab.back.isEnabled()
    set_role(tab, 0, "Feature")
    pick(tab.reading.options.choosers["header"], True)
    assert "table.csv" in tab.notice.text()
    click(tab.back)
    assert tab.explorer.answer.result.text() in ("green", "red")


def test_a_file_that_changes_while_open_is_read_again_only_when_asked(window, tmp_path):
    path = write(tmp_path, FRUIT)
    drop(window, path)
    write(tmp_path, FRUIT + "5,red,plum\n")
    click(window.your_data.evaluation.start)
    assert window.your_data.evaluation.trial.result.scores.tested == 24
    drop(window, path)
    assert window.your_data.evaluation.trial.result.scores.tested == 25


def test_choices_of_columns_outlast_another_reading(window, tmp_path):
    book = openpyxl.Workbook()
    for line in FRUIT.splitlines():
        book.active.append(line.split(","))
    book.create_sheet("Other").append(["a", "b"])
    book["Other"].append([1, "c"])
    book.save(path := tmp_path / "fruit.xlsx")
    drop(window, path)
    desk = window.your_data.desk
    click(desk.edit)
    set_role(desk, 1, "Unused")
    for sheet in "Other", "Sheet":
        pick(desk.reading.options.choosers["sheet"], sheet)
    assert [feature.name for feature in desk.opened.data.features] == ["size"]
    book.active.insert_cols(1)
    book.active.append([None, 5, "red", "plum"])
    book.save(path)
    drop(window, path)
    assert [feature.name for feature in desk.opened.data.features] == ["size"]
    assert desk.opened.data.examples.classes == ("cherry", "melon", "plum")


def test_results_fold_away_and_leave_no_gap(window, tmp_path):
    drop(window, write(tmp_path, FRUIT))
    panel = window.your_data.evaluation
    unfolded = panel.height()
    click(panel.fold)
    assert panel.height() < unfolded / 3
    click(panel.fold)
    assert (panel.results.isVisible(), panel.height()) == (True, unfolded)
    drop(window, write(tmp_path, "x,y\n1.5,a\n2.5,b\n", "few.csv"))
    assert panel.height() < unfolded / 3


def test_the_notes_button_lists_the_cells(window, tmp_path):
    drop(window, write(tmp_path, FRUIT + ",red,cherry\n"))
    desk = window.your_data.desk
    click(next(b for b in desk.findChildren(QPushButton) if b.text().startswith("Notes")))
    details = desk.notes.findChild(QPlainTextEdit)
    assert (details.isVisible(), "Row 25" in details.toPlainText()) == (True, True)


def test_the_reading_can_be_overridden(window, tmp_path):
    drop(window, write(tmp_path, FRUIT + "2,red,Cherry\n"))
    tab = window.your_data.desk
    assert tab.explorer.data.examples.classes == ("cherry", "melon")
    type_into(tab.explorer.form.fields[0], "3.25")
    click(tab.edit)
    set_role(tab, 1, "Unused")
    assert tab.explorer.verdict.query.tolist() == [3.25]
    click(tab.reading.options.merge)
    assert len(tab.explorer.data.features) == 1
    assert len(tab.explorer.data.examples.classes) == 3
    pick(tab.reading.options.choosers["header"], False)
    assert tab.reading.preview.cells.text(0, 1) == "size"


def test_a_bad_file_leaves_the_open_table_alone(window, tmp_path):
    drop(window, write(tmp_path, FRUIT))
    drop(window, write(tmp_path, "", "empty.csv"))
    assert "empty.csv" in window.your_data.notice.text()
    assert window.your_data.desk.explorer.isVisible()


def test_a_file_that_was_refused_can_be_read_with_other_options(window, tmp_path):
    drop(window, write(tmp_path, FRUIT))
    drop(
        window, write(tmp_path, "sep=,\nx,z;y\n" + "1,5;a\n1,5;a\n2,5;b\n3,1,2;a\n" * 4, "odd.csv")
    )
    desk = window.your_data.desk
    click(desk.retry)
    pick(desk.reading.options.choosers["separator"], ";")
    assert desk.opened.table.names == ("x,z", "y")
    click(desk.previous)
    assert desk.explorer.data.examples.classes == ("cherry", "melon")


def test_a_second_file_has_reading_options_of_its_own(window, tmp_path, choose):
    drop(window, write(tmp_path, FRUIT))
    desk = window.your_data.desk
    choose(write(tmp_path, "size\tcolour\n1,250\tred\n", "new.tsv"))
    click(desk.classify)
    for mark, label in ((".", "melon"), (",", "cherry")):
        pick(desk.batch.options.choosers["decimal"], mark)
        assert column_of(desk.batch.grid, 1) == [label]


def test_a_second_file_is_classified_and_exported(window, tmp_path, choose):
    drop(window, write(tmp_path, FRUIT))
    tab = window.your_data.desk
    second = choose(write(tmp_path, "colour,size\nred,1\nblue,9\n", "new.csv"))
    click(tab.classify)
    assert column_of(tab.batch.grid, 1) == ["cherry", "melon"]
    click(tab.batch.export)
    assert "one of the data files" in tab.notice.text()
    assert second.read_text().startswith("colour,size\n")
    saved = choose(tmp_path / "out.csv")
    click(tab.batch.export)
    rows = list(csv.DictReader(saved.read_text("utf-8-sig").splitlines()))
    assert [row["answer"] for row in rows] == ["cherry", "melon"]
    assert "blue" in rows[1]["notes"]
    click_cell(tab.batch.grid, 1, 0)
    QTest.keyClick(tab.batch.grid, Qt.Key.Key_Return)
    settle(tab)
    assert tab.explorer.answer.result.text() == "melon"
    click(tab.last_batch)
    assert tab.batch.isVisible()


def test_scaling_is_not_carried_over_to_the_next_file(window, tmp_path):
    drop(window, write(tmp_path, FRUIT))
    explorer = window.your_data.desk.explorer
    pick(explorer.options.scale, Scale.NONE)
    drop(window, write(tmp_path, FRUIT, "other.csv"))
    assert explorer.model.classifier.settings.scale is Scale.MINMAX


def test_rows_with_no_class_are_offered_with_all_their_columns(window, tmp_path, choose):
    lines = (FRUIT + "8.5,green,\n1.5,red,\n").splitlines()
    drop(window, write(tmp_path, "".join(f"{n or 'id'},{line}\n" for n, line in enumerate(lines))))
    click(window.your_data.desk.unlabelled)
    assert column_of(window.your_data.desk.batch.grid, 0) == ["25", "26"]
    assert column_of(window.your_data.desk.batch.grid, 1) == ["melon", "cherry"]
    saved = choose(tmp_path / "out.csv")
    click(window.your_data.desk.batch.export)
    assert saved.read_text("utf-8-sig").splitlines()[1].startswith("25,8.5,green,,melon")


def choose_for_test_set(panel, text):
    menu = panel.splits.choose_test.menu()
    menu.popup(panel.pos())
    menu.hide()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    trigger(panel.splits, text)


def workbook_with_a_wrong_first_sheet(folder):
    book = openpyxl.Workbook()
    for row in ["who", "when"], ["me", 2024], ["you", 2025]:
        book.active.append(row)
    held_back = book.create_sheet("Held back")
    for row in ["y", "colour", "size"], ["cherry", "red", 1], ["plum", "red", 2]:
        held_back.append(row)
    book.save(folder / "two sheets.xlsx")
    return folder / "two sheets.xlsx"


def test_a_test_set_can_be_another_sheet(window, tmp_path, choose):
    drop(window, write(tmp_path, FRUIT))
    panel = window.your_data.evaluation
    pick(panel.splits.kind, SplitKind.TEST)
    choose(workbook_with_a_wrong_first_sheet(tmp_path))
    choose_for_test_set(panel, "A file…")
    assert "size" in window.your_data.notice.text()
    choose_for_test_set(panel, "Held back")
    assert panel.headline.text().startswith("1 error in 2")
    assert panel.trial.tested.source.options.sheet == "Held back"


def test_rows_to_classify_can_be_on_another_sheet(window, tmp_path, choose):
    drop(window, write(tmp_path, FRUIT))
    desk = window.your_data.desk
    choose(workbook_with_a_wrong_first_sheet(tmp_path))
    click(desk.classify)
    pick(desk.batch.options.choosers["sheet"], "Held back")
    assert column_of(desk.batch.grid, 1) == ["cherry", "cherry"]


def test_dates_and_times_are_listed_as_such(window, tmp_path):
    rows = "".join(f"2024-01-1{n},9:1{n},{n}.5,{'ab'[n % 2]}\n" for n in (3, 1, 4, 1, 5, 2))
    drop(window, write(tmp_path, "day,start,size,class\n" + rows))
    kinds = column_of(window.your_data.desk.reading.columns, KIND)
    assert [kind.split()[0] for kind in kinds] == ["Date", "Time", "Number", "Category"]


def test_a_separate_test_set(window, tmp_path, choose):
    drop(window, write(tmp_path, FRUIT))
    panel = window.your_data.evaluation
    pick(panel.splits.kind, SplitKind.TEST)
    choose(write(tmp_path, "y,colour,size\ncherry,red,1\nplum,red,2\n", "test.csv"))
    choose_for_test_set(panel, "A file…")
    assert panel.headline.text().startswith("1 error in 2")
    click(window.your_data.desk.edit)
    set_role(window.your_data.desk, 1, "Unused")
    assert panel.trial.result.tested.values.tolist() == [[1], [2]]


def test_which_columns_help(window, tmp_path):
    values = np.random.default_rng(0).random((200, 2)).round(3)
    rows = "".join(f"{a},{b},{'yes' if b > 0.5 else 'no'}\n" for a, b in values)
    drop(window, write(tmp_path, "noise,signal,class\n" + rows))
    results = window.your_data.evaluation.results
    click_tab(results.more, 2)
    assert [bar.name for bar in results.column_help.bars.bars[1:]] == ["signal", "noise"]


def test_the_reports_command_repeats_the_test(window, tmp_path, choose, capsys):
    drop(window, shipped("data/penguins.csv"))
    tab, panel = window.your_data.desk, window.your_data.evaluation
    click(tab.edit)
    set_role(tab, 2, "Unused")
    click(tab.back)
    panel.export.menu().aboutToShow.emit()
    report = choose(tmp_path / "report.html")
    trigger(panel, "Report as HTML…")
    page = report.read_text("utf-8")
    assert re.findall(r'src="(.{14})', page) == ["data:image/png"]
    command = shlex.split(unescape(re.search("<pre>(.*)</pre>", page)[1]))
    assert cli.run(cli.parse([*command[1:], "--json"])) == 0
    repeated = json.loads(capsys.readouterr().out)
    assert repeated["confusion"] == panel.trial.result.scores.confusion.tolist()
    assert "bill_length_mm" not in repeated["features"]

    cases = choose(tmp_path / "cases.csv")
    trigger(panel, "Cases as CSV…")
    assert len(cases.read_text().splitlines()) == 345
    trigger(window, "Dark")
    for chart in ("Error against k", "Confusion matrix"):
        saved = choose(tmp_path / f"{chart}.png")
        trigger(panel, f"{chart} as PNG…")
        picture = QImage(str(saved)).scaled(100, 100)
        inks = {picture.pixelColor(x, y).name() for x in range(100) for y in range(100)}
        assert picture.pixelColor(0, 0).name() == "#ffffff"
        assert len(inks) > 5


def test_markup_in_the_data_stays_text(window, tmp_path, choose):
    text = (
        FRUIT.replace("cherry", "<b>x</b>").replace("melon", "<i>y</i>").replace("size", "<u>s</u>")
    )
    drop(window, write(tmp_path, text))
    settle(window, timers=True)
    explorer, panel = window.your_data.desk.explorer, window.your_data.evaluation
    with_markup = [label for label in window.findChildren(QLabel) if "</" in label.text()]
    assert explorer.answer.result in with_markup
    for label in with_markup:
        assert label.textFormat() == Qt.TextFormat.PlainText
        assert not re.search("<[biu]>", label.toolTip())
    assert "<u>s</u>" in explorer.plot.scatter.axes[0].label.toPlainText()
    click_tab(explorer.evidence, 1)
    assert f"The answer is {explorer.answer.result.text()}." in explorer.working.toPlainText()
    report = choose(tmp_path / "report.html")
    panel.export_report()
    settle(window)
    assert not re.search("<[biu]>", report.read_text("utf-8"))


def test_a_wide_and_a_long_table(window, tmp_path):
    rng = np.random.default_rng(0)
    for rows, width in ((30, 45), (4000, 2)):
        values = rng.random((rows, width)).round(4)
        lines = "".join(
            ",".join([*map(str, row), "ab"[int(row[0] > 0.5)]]) + "\n" for row in values
        )
        drop(window, write(tmp_path, lines))
        settle(window, timers=True)
        explorer = window.your_data.desk.explorer
        assert len(explorer.form.fields) == min(width, 20)
        assert (explorer.plot.scatter.dots.image is not None) == (rows > 2000)


@pytest.mark.parametrize(
    "text",
    [
        "x,class\n1.5,a\n",
        "x,class\n" + "1.5,a\n" * 12,
        "x,y,class\n" + "".join(f"{n}e140,{n}.5e-200,{'ab'[n % 2]}\n" for n in range(12)),
        "x,y,class\n"
        + "".join(f"{1e15 + n % 3},{'' if n else 2.5},{'ab'[n % 2]}\n" for n in range(12)),
        "day,kind,class\n"
        + "".join(f"2024-01-{n + 10},{'pq'[n % 2]},{'ab'[n > 5]}\n" for n in range(12)),
        "x,class\n" + "".join(f"{n / 7:.3f},c{n // 3}\n" for n in range(900)),
    ],
    ids=["one row", "identical rows", "extremes", "nearly empty", "dates", "300 classes"],
)
def test_odd_tables_are_answered_plotted_and_explained(window, tmp_path, text):
    drop(window, write(tmp_path, text))
    explorer = window.your_data.desk.explorer
    settle(window, timers=True)
    QTest.mouseClick(explorer.plot.scatter.viewport(), LEFT)
    settle(window, timers=True)
    assert not window.grab().isNull()
    assert explorer.plot.scatter.regions.image is not None
    click_tab(explorer.evidence, 1)
    assert f"The answer is {explorer.answer.result.text()}." in explorer.working.toPlainText()
    if explorer.evaluation.trial and (results := explorer.evaluation.results):
        click_tab(results.more, 2)
        assert [draw().isNull() for draw in results.charts().values()] == [False] * 3
