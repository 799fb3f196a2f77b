import csv
import json
import re
import shlex
import sys
from html import unescape

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from knn_desktop import cli
from knn_desktop.core.settings import Metric, SplitKind
from knn_desktop.readers.tables.features import Kind
from knn_desktop.storage.locations import shipped
from knn_desktop.ui.your_data.file_page import KIND, ROLE, SKIPPED
from knn_desktop.ui.your_data.how_good import RUNS
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.your_data import FILE, HOW_GOOD, PREDICT, ROWS_TO_CHECK, WHAT_MATTERS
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
    wait_until,
    write,
)

FRUIT = "size,colour,y\n" + "".join(
    f"{n / 10 + 1},{['red', 'green'][n % 4 == 0]},cherry\n{n / 10 + 8},green,melon\n"
    for n in range(12)
)
WORKING, PLOT = 1, 2


@pytest.fixture
def table(window):
    return window.workspace.your_data


def page(window, place):
    click_tab(window.your_data.tabs, place)
    return window.your_data.pages[place].content


def evidence(window, place):
    predict = page(window, PREDICT)
    click_tab(predict.evidence.tabs, place)
    settle(window, timers=True)
    return predict.evidence.tabs.currentWidget().content


def set_role(window, row, role):
    columns = page(window, FILE).columns
    click_cell(columns, row, ROLE)
    trigger(columns.menu, role)
    columns.menu.hide()
    settle(window)


def features(table):
    return [feature.name for feature in table.data.current.features]


def signal_and_noise(folder, flipped=(), blur=0.0):
    rng = np.random.default_rng(0)
    values = rng.random((240, 2)).round(3)
    yes = values[:, 1] + blur * rng.normal(size=240) > 0.5
    yes[list(flipped)] ^= True
    rows = (
        f"C{n},{a},{b},{['no', 'yes'][int(y)]}\n"
        for n, ((a, b), y) in enumerate(zip(values, yes, strict=True))
    )
    return write(folder, "id,noise,signal,class\n" + "".join(rows))


def test_a_dropped_file_lands_on_how_good(window):
    drop(window, shipped("data/penguins.csv"))
    good = window.your_data.pages[HOW_GOOD].content
    assert re.match(r"Right 9[89]", good.headline.text())
    assert re.match(r"Textbook kNN \d+.*Always “Adelie” 44", good.findings.text())
    assert child(window, "targetColumn").currentText() == "species"
    assert window.preferences.recent_files() == [str(shipped("data/penguins.csv"))]
    click(window.your_data.header.notes)
    assert "missing" in child(window, "dataNotes").toPlainText()


def test_the_target_is_changed_in_the_header_and_an_amount_gets_a_range(window, table):
    drop(window, shipped("data/penguins.csv"))
    pick(child(window, "targetColumn"), table.table.current.names.index("body_mass_g"))
    good = page(window, HOW_GOOD)
    assert "off by" in good.headline.text()
    assert not good.outcomes.matrix.isVisible()
    plot, result = good.outcomes.plot.content, table.result.last.result
    worst = np.abs(result.real - result.predicted).argmax()
    point = plot.getViewBox().mapViewToScene(QPointF(result.real[worst], result.predicted[worst]))
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.mapFromScene(point))
    settle(window)
    assert (table.page, table.explanation.answer.value) == (
        PREDICT,
        pytest.approx(result.predicted[worst]),
    )
    assert "Likely between" in page(window, PREDICT).answer.sentence.text()
    pick(window.your_data.header.task, Kind.CATEGORY)
    assert not table.data.current.is_amount


def test_the_form_starts_from_a_real_row_that_is_not_its_own_neighbour(window, tmp_path):
    drop(window, signal_and_noise(tmp_path))
    predict = page(window, PREDICT)
    assert predict.heading.text() == "Row 1 of your table"
    assert [field.accessibleName() for field in predict.form.fields.values()] == ["signal", "noise"]
    assert "C0" not in column_of(predict.neighbours.list, "id")
    assert "answers this clear were right" in predict.answer.sentence.text()
    type_into(predict.form.fields[1], "0.9")
    assert (predict.heading.text()[-7:], predict.answer.result.text()) == ("changed", "yes")
    assert "signal" in evidence(window, WORKING).page.toPlainText()


def test_the_form_takes_numbers_categories_and_blanks(window, table):
    QGuiApplication.clipboard().setText(FRUIT.replace(",", "\t"))
    QTest.keyClick(child(window, "milesInput"), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    settle(window)
    predict = page(window, PREDICT)
    size, colour = predict.form.fields.values()
    type_into(size, "1.2")
    type_into(colour, "blue")
    assert predict.answer.result.text() == "cherry"
    assert "colour has a value that no training row has" in predict.answer.remarks.text()
    type_into(size, "")
    assert "size is missing" in predict.answer.remarks.text()
    type_into(size, "1x")
    assert (table.explanation, size.text()) == (None, "1x")
    assert "size needs a number" in predict.answer.sentence.text()


def test_percentages_and_times_are_typed_as_the_file_has_them(start, tmp_path):
    QLocale.setDefault(QLocale("de_DE"))
    window = start().window
    rows = "".join(f"{n % 9 + 3}.5%,{n % 5 + 8}:30,{'ab'[n % 2]}\n" for n in range(21))
    drop(window, write(tmp_path, "rebate,start,class\n" + rows))
    rebate, start_time = page(window, PREDICT).form.fields.values()
    assert (rebate.text(), start_time.text()[:4]) == ("3,5%", "8:30")
    type_into(start_time, "9:15")
    for typed in ("7,5%", "7,5"):
        type_into(rebate, typed)
        assert window.workspace.your_data.explanation.query == pytest.approx([0.075, 9.25])
    assert evidence(window, PLOT).scatter.axes[0].tickStrings([0.05, 0.075], 1, 0.025) == [
        "5%",
        "7,5%",
    ]


def test_the_working_shows_all_four_distances(window):
    window.workspace.open(Source("four-points"))
    settle(window)
    sorting = evidence(window, WORKING).page.toPlainText().partition("5. Sort")[2]
    assert re.findall(r"Row \d\n(\S+)", sorting) == ["0", "0.1", "1.41421356", "1.48660687"]
    assert child(window, "dataResult").text() == "B"


def test_the_slider_trades_misses_against_false_alarms(window, table, tmp_path):
    drop(window, signal_and_noise(tmp_path, blur=0.2))
    threshold = page(window, HOW_GOOD).threshold.content
    before, place = table.result.last.result, threshold.slider.mapTo(window, QPoint())
    for _ in range(4):
        QTest.keyClick(threshold.slider, Qt.Key.Key_PageDown)
    settle(window)
    after, sought = table.result.last.result, before.positive
    assert after.scores.recall[sought] > before.scores.recall[sought]
    assert after.scores.recall[1 - sought] < before.scores.recall[1 - sought]
    assert threshold.slider.mapTo(window, QPoint()) == place
    click(threshold.reset)
    assert table.result.last.result.scores.errors == before.scores.errors


def test_runs_are_listed_restored_and_exported(window, table, tmp_path, choose):
    drop(window, signal_and_noise(tmp_path))
    pick(window.your_data.header.method.method, Metric.EUCLIDEAN)
    good = page(window, HOW_GOOD)
    click_tab(good.more.tabs, RUNS)
    runs = good.runs.content
    assert runs.list.content.rows == 2
    click_cell(runs.list, 1, 0)
    click(runs.restore)
    assert table.result.last.result.settings.metric is Metric.LEARNED
    saved = choose(tmp_path / "runs.csv")
    click(runs.export)
    assert len(saved.read_text("utf-8-sig").splitlines()) == 3


def test_what_matters_ranks_the_columns_and_keeps_the_useful_ones(window, table, tmp_path):
    drop(window, signal_and_noise(tmp_path))
    matters = page(window, WHAT_MATTERS)
    first, second = matters.effects.bars.bars
    assert (first.name, second.name, second.figure) == ("signal", "noise", "no clear effect")
    click(matters.keep)
    assert features(table) == ["signal"]
    click(matters.undo)
    assert features(table) == ["noise", "signal"]


def test_a_mislabelled_row_is_found_left_out_and_put_back(window, table, tmp_path):
    drop(window, signal_and_noise(tmp_path, flipped=[2]))
    checking = page(window, ROWS_TO_CHECK)
    assert column_of(checking.list, "id")[0] == "C2"
    assert set(column_of(checking.neighbours.list, "class")[:3]) != {
        column_of(checking.list, "Recorded")[0]
    }
    click(checking.leave_out)
    assert 3 not in table.data.current.rows.row_numbers
    assert "may flatter" in page(window, HOW_GOOD).doubts.text()
    # Its Undo is about rows, whatever else has been done since.
    set_role(window, 1, "Unused")
    assert not page(window, WHAT_MATTERS).undo.isVisible()
    click(page(window, ROWS_TO_CHECK).undo)
    assert len(table.data.current.examples) == 240


def test_too_many_classes_are_named_once_and_one_click_leads_on(window, table, tmp_path):
    rows = "".join(f"{n % 7}.5,{'ab'[n % 2]},kind {n // 2}\n" for n in range(2_100))
    drop(window, write(tmp_path, "size,sex,class\n" + rows))
    reading = window.your_data.pages[FILE].content
    assert ("1,000 classes" in reading.problem.text(), window.notice.text()) == (True, "")
    assert reading.way_out.text() == "Predict sex as a class"
    click(reading.way_out, wait=False)
    wait_until(lambda: table.data.current)
    assert (table.page, features(table)) == (HOW_GOOD, ["size"])


def test_nothing_of_the_last_result_passes_for_the_next(window, table, tmp_path, slow_test):
    slow_test.set()
    drop(window, write(tmp_path, FRUIT))
    good, predict = page(window, HOW_GOOD), page(window, PREDICT)
    assert "answers this clear" in predict.answer.sentence.text()
    slow_test.clear()
    pick(window.your_data.header.method.method, Metric.EUCLIDEAN, wait=False)
    assert "answers this clear" not in predict.answer.sentence.text()
    table.look(page=HOW_GOOD)
    assert (good.headline.font().strikeOut(), good.findings.font().strikeOut()) == (True, True)
    assert (good.threshold.isEnabled(), good.controls.export.isEnabled()) == (False, False)
    table.open(Source("penguins"))
    wait_until(lambda: table.result.last is None)
    assert not any(part.isVisible() for part in (good.threshold, good.outcomes, good.cases))


def test_a_warning_about_the_test_stands_beside_the_answer_too(window, reference):
    drop(window, reference / "tables" / "Smarket.csv")
    warning = page(window, HOW_GOOD).warnings.text()
    assert "Today" in warning
    assert warning in page(window, PREDICT).answer.remarks.text()


def test_a_list_sorts_by_a_header_and_a_click_still_finds_its_case(window, table, tmp_path):
    drop(window, signal_and_noise(tmp_path))
    cases = page(window, HOW_GOOD).cases.list
    header, place = cases.horizontalHeader(), cases.content.headers.index("signal")
    for falling in (False, True):
        point = QPoint(header.sectionViewportPosition(place) + 15, 5)
        QTest.mouseClick(header.viewport(), LEFT, pos=point)
        settle(window)
        values = list(map(float, column_of(cases, "signal")))
        assert values == sorted(values, reverse=falling)
    click_cell(cases, 0, 0)
    assert (table.page, table.explanation.query[1]) == (PREDICT, values[0])


def test_roles_can_be_changed_after_the_file_has_vanished(window, table, tmp_path):
    path = write(tmp_path, FRUIT)
    drop(window, path)
    path.unlink()
    set_role(window, 1, "Predicted")
    assert table.data.current.examples.classes == ("green", "red")
    set_role(window, 0, "Unused")
    assert page(window, FILE).problem.text()
    assert not window.your_data.tabs.isTabEnabled(HOW_GOOD)
    set_role(window, 0, "Feature")
    pick(page(window, FILE).options.choosers["header"], True)
    assert "table.csv" in window.notice.text()
    assert page(window, PREDICT).answer.result.text() in ("green", "red")


def test_a_file_that_changes_while_open_is_read_again_only_when_asked(window, table, tmp_path):
    path = write(tmp_path, FRUIT)
    drop(window, path)
    write(tmp_path, FRUIT + "5,red,plum\n")
    click(child(window, "dataEvaluate"))
    assert table.result.last.result.scores.tested == 24
    drop(window, path)
    assert table.result.last.result.scores.tested == 25


def test_choices_of_columns_outlast_another_reading(window, table, tmp_path):
    book = openpyxl.Workbook()
    for line in FRUIT.splitlines():
        book.active.append(line.split(","))
    book.create_sheet("Other").append(["a", "b"])
    book["Other"].append([1, "c"])
    book.save(path := tmp_path / "fruit.xlsx")
    drop(window, path)
    set_role(window, 1, "Unused")
    for sheet in "Other", "Sheet":
        pick(page(window, FILE).options.choosers["sheet"], sheet)
    assert features(table) == ["size"]
    book.active.insert_cols(1)
    book.active.append([None, 5, "red", "plum"])
    book.save(path)
    drop(window, path)
    assert (features(table), table.data.current.examples.classes) == (
        ["size"],
        ("cherry", "melon", "plum"),
    )


def test_the_reading_can_be_overridden(window, table, tmp_path):
    drop(window, write(tmp_path, FRUIT + "2,red,Cherry\n"))
    assert table.data.current.examples.classes == ("cherry", "melon")
    type_into(page(window, PREDICT).form.fields[0], "3.25")
    set_role(window, 1, "Unused")
    assert table.explanation.query.tolist() == [3.25]
    reading = page(window, FILE)
    click(reading.options.merge)
    assert (features(table), len(table.data.current.examples.classes)) == (["size"], 3)
    pick(reading.options.choosers["header"], False)
    assert reading.preview.content.text(0, 1) == "size"


def test_a_skipped_line_can_be_put_back(window, table, tmp_path):
    drop(window, write(tmp_path, FRUIT + "size,colour,y\n"))
    reading = page(window, FILE)
    click_tab(reading.side.tabs, SKIPPED)
    click_cell(reading.skipped, 0, 0)
    assert (column_of(reading.skipped, 0), table.table.current.rows) == (["26"], 24)
    click(reading.put_back)
    assert table.table.current.rows == 25


def test_a_file_that_was_refused_leaves_the_table_and_can_be_read_otherwise(
    window, table, tmp_path
):
    drop(window, write(tmp_path, FRUIT))
    odd = "sep=,\nx,z;y\n" + "1,5;a\n1,5;a\n2,5;b\n3,1,2;a\n" * 4
    drop(window, write(tmp_path, odd, "odd.csv"))
    assert "odd.csv" in window.notice.text()
    assert table.data.current.examples.classes == ("cherry", "melon")
    click(window.your_data.header.retry)
    assert window.your_data.header.previous.isVisible()
    pick(page(window, FILE).options.choosers["separator"], ";")
    assert table.table.current.names == ("x,z", "y")


def test_a_paste_has_a_way_back(window, table, tmp_path):
    drop(window, write(tmp_path, FRUIT))
    QGuiApplication.clipboard().setText("x\ty\n1.5\ta\n2.5\tb\n")
    trigger(window, "Paste a table or picture")
    assert "2 rows" in page(window, HOW_GOOD).headline.text()
    click(window.your_data.header.previous)
    assert table.data.current.examples.classes == ("cherry", "melon")


def test_a_second_file_is_predicted_and_exported(window, tmp_path, choose):
    drop(window, write(tmp_path, FRUIT))
    predict = page(window, PREDICT)
    second = choose(write(tmp_path, "colour,size\nred,1\nblue,9\n", "new.csv"))
    click(predict.whole_file)
    batch = predict.batch.content
    assert column_of(batch.list, "Answer") == ["cherry", "melon"]
    click(batch.export)
    assert "one of the data files" in window.notice.text()
    assert second.read_text().startswith("colour,size\n")
    saved = choose(tmp_path / "out.csv")
    click(batch.export)
    rows = list(csv.DictReader(saved.read_text("utf-8-sig").splitlines()))
    assert [row["answer"] for row in rows] == ["cherry", "melon"]
    assert "blue" in rows[1]["notes"]
    click_cell(batch.list, 1, 0)
    assert (predict.answer.isVisible(), predict.answer.result.text()) == (True, "melon")
    click(predict.last_batch)
    assert batch.isVisible()


def test_rows_with_no_class_are_offered(window, tmp_path):
    drop(window, write(tmp_path, FRUIT + "8.5,green,\n1.5,red,\n"))
    predict = page(window, PREDICT)
    click(predict.unlabelled)
    listed = predict.batch.content.list
    assert (column_of(listed, "Row"), column_of(listed, "Answer")) == (
        ["25", "26"],
        ["melon", "cherry"],
    )


def choose_for_test_set(controls, text):
    menu = controls.test_set.menu()
    menu.popup(controls.pos())
    menu.hide()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    trigger(controls, text)


def workbook_with_a_wrong_first_sheet(folder):
    book = openpyxl.Workbook()
    for row in ["who", "when"], ["me", 2024], ["you", 2025]:
        book.active.append(row)
    held_back = book.create_sheet("Held back")
    for row in ["y", "colour", "size"], ["cherry", "red", 1], ["plum", "red", 2]:
        held_back.append(row)
    book.save(folder / "two sheets.xlsx")
    return folder / "two sheets.xlsx"


def test_a_test_set_can_be_another_sheet_and_follows_the_columns(window, table, tmp_path, choose):
    drop(window, write(tmp_path, FRUIT))
    controls = page(window, HOW_GOOD).controls
    pick(controls.kind, SplitKind.TEST)
    choose(workbook_with_a_wrong_first_sheet(tmp_path))
    choose_for_test_set(controls, "A file…")
    assert "size" in window.notice.text()
    choose_for_test_set(controls, "Held back")
    assert (table.result.last.result.scores.errors, table.is_stale) == (1, False)
    set_role(window, 1, "Unused")
    assert table.result.last.result.tested.values.tolist() == [[1], [2]]


def test_rows_to_predict_can_be_on_another_sheet(window, tmp_path, choose):
    drop(window, write(tmp_path, FRUIT))
    predict = page(window, PREDICT)
    choose(workbook_with_a_wrong_first_sheet(tmp_path))
    click(predict.whole_file)
    assert "size" in predict.batch.content.notes.text()
    pick(predict.batch.content.options.choosers["sheet"], "Held back")
    assert column_of(predict.batch.content.list, "Answer") == ["cherry", "cherry"]


def test_dates_and_times_are_listed_as_such(window, tmp_path):
    rows = "".join(f"2024-01-1{n},9:1{n},{n}.5,{'ab'[n % 2]}\n" for n in (3, 1, 4, 1, 5, 2))
    drop(window, write(tmp_path, "day,start,size,class\n" + rows))
    kinds = column_of(page(window, FILE).columns, KIND)
    assert [kind.split()[0] for kind in kinds] == ["Date", "Time", "Number", "Category"]


@pytest.mark.skipif(sys.platform == "win32", reason="the command is quoted for cmd there")
def test_the_reports_command_repeats_the_test(window, table, tmp_path, choose, capsys):
    drop(window, shipped("data/penguins.csv"))
    set_role(window, 2, "Unused")
    table.leave_out((4, 9))
    controls = page(window, HOW_GOOD).controls
    controls.export.menu().aboutToShow.emit()
    report = choose(tmp_path / "report.html")
    trigger(controls, "Report as HTML…")
    command = shlex.split(unescape(re.search("<pre>(.*)</pre>", report.read_text("utf-8"))[1]))
    assert cli.run(cli.parse([*command[1:], "--json"])) == 0
    repeated = json.loads(capsys.readouterr().out)
    assert repeated["confusion"] == table.result.last.result.scores.confusion.tolist()
    assert "bill_length_mm" not in repeated["features"]
    cases = choose(tmp_path / "cases.csv")
    trigger(controls, "Cases as CSV…")
    assert len(cases.read_text("utf-8-sig").splitlines()) == 343


def test_markup_in_the_data_stays_text(window, tmp_path, choose):
    text = FRUIT.replace("cherry", "<b>x</b>").replace("melon", "<i>y</i>")
    drop(window, write(tmp_path, text.replace("size", "<u>s</u>") + "?,red,<b>x</b>\n"))
    for place in range(FILE + 1):
        page(window, place)
    assert "<u>s</u>" in child(window, "dataNotes").toPlainText()
    assert "<u>s</u>" in evidence(window, PLOT).scatter.axes[0].label.toPlainText()
    assert "The answer is <b>x</b>." in evidence(window, WORKING).page.toPlainText()
    with_markup = [label for label in window.findChildren(QLabel) if "</" in label.text()]
    assert child(window, "dataResult") in with_markup
    for label in with_markup:
        assert label.textFormat() == Qt.TextFormat.PlainText
        assert not re.search("<[biu]>", label.toolTip())
    report = choose(tmp_path / "report.html")
    page(window, HOW_GOOD).controls.export_report()
    settle(window)
    assert not re.search("<[biu]>", report.read_text("utf-8"))


def test_a_wide_table_has_pages_of_fields(window, tmp_path):
    values = np.random.default_rng(0).random((60, 45)).round(4)
    lines = (",".join([*map(str, row), "ab"[int(row[30] > 0.5)]]) + "\n" for row in values)
    drop(window, write(tmp_path, "".join(lines)))
    form = page(window, PREDICT).form
    assert (len(form.fields), next(iter(form.fields))) == (20, 30)
    pick(form.pager, 40)
    assert len(form.fields) == 5


@pytest.mark.parametrize(
    "text",
    [
        "x,class\n1.5,a\n",
        "x,class\n" + "1.5,a\n" * 12,
        "x,y,class\n" + "".join(f"{n}e140,{n}.5e-200,{'ab'[n % 2]}\n" for n in range(40)),
        "x,y,class\n"
        + "".join(f"{1e15 + n % 3},{'' if n else 2.5},{'ab'[n % 2]}\n" for n in range(40)),
        "day,kind,class\n"
        + "".join(f"2024-01-{n + 10},{'pq'[n % 2]},{'ab'[n > 5]}\n" for n in range(12)),
        "x,class\n" + "".join(f"{n / 7:.3f},c{n // 3}\n" for n in range(300)),
        "x,price\n" + "".join(f"{n / 7:.3f},{2.5 if n else 3.25}\n" for n in range(40)),
    ],
    ids=["one row", "identical", "extremes", "nearly empty", "dates", "100 classes", "flat"],
)
def test_odd_tables_are_answered_plotted_and_explained(window, tmp_path, text):
    drop(window, write(tmp_path, text))
    for place in range(FILE + 1):
        page(window, place)
        assert not window.grab().isNull()
    QTest.mouseClick(evidence(window, PLOT).scatter.viewport(), LEFT)
    working = evidence(window, WORKING).page.toPlainText()
    assert f"The answer is {child(window, 'dataResult').text()}." in working
    assert window.notice.text() == ""
