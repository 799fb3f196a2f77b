import ast
import re
import threading
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar
from shiboken6 import isValid

import knn_desktop
from knn_desktop.messages import tr
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.language import Language, apply_language
from tests.ui.driving import (
    SEVEN,
    child,
    click,
    draw,
    drop,
    settle,
    trigger,
    type_into,
    wait_until,
    write,
)

FIELD = re.compile(r"{\w*}")


def texts_in_source():
    for path in Path(knn_desktop.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
                assert isinstance(node.args[0], ast.Constant), f"{path}:{node.lineno}"
                yield node.args[0].value


def texts_on_screen(window):
    for kind in (QLabel, QAbstractButton, QAction):
        yield from (each.text() for each in window.findChildren(kind))
    for box in window.findChildren(QComboBox):
        yield from map(box.itemText, range(box.count()))
    for bar in window.findChildren(QTabBar):
        yield from map(bar.tabText, range(bar.count()))


def switch_to_chinese(session):
    """Waits on the new window, since the old one is deleted."""
    old = session.window
    trigger(old, "简体中文", wait=False)
    wait_until(lambda: session.window is not old)
    settle(session.window)
    return session.window


def test_every_text_is_translated_and_keeps_its_fields():
    apply_language(Language.CHINESE)
    texts = set(texts_in_source())
    assert len(texts) > 500
    assert [text for text in texts if tr(text) == text] == []
    assert [t for t in texts if set(FIELD.findall(tr(t))) != set(FIELD.findall(t))] == []


def test_a_chinese_system_gets_a_window_with_no_english_left(start, tmp_path):
    QLocale.setDefault(QLocale("zh_CN"))
    window = start().window
    drop(window, write(tmp_path, "重量,类别\n1.5,甲\n1.6,甲\n,甲\n8.5,乙\n9,乙\n", "表"))
    for page in window.pages:
        window.turn_to(page)
        click(page.evaluation.start)
    english = {t for t in texts_on_screen(window) if re.search("[a-z]{3}", t) and t.isascii()}
    encodings = {t for t in english if re.fullmatch(r"utf-\d+|big5|shift_jis|mac_roman", t)}
    # pyqtgraph makes an "Export..." action for a menu that is never shown.
    assert english - encodings == {"English", "Export..."}


def test_switching_language_keeps_the_work(start, tmp_path):
    session = start()
    first = session.window
    type_into(child(first, "milesInput"), "70000")
    first.turn_to(first.digits)
    draw(first.digits.grid, SEVEN)
    drawn, path = first.digits.grid.cells, write(tmp_path, "x,y\n1.5,a\n1.6,a\n8.5,b\n9,b\n")
    drop(first, path)
    path.unlink()
    first.your_data.desk.explorer.options.choose_k(2)
    type_into(first.your_data.desk.explorer.form.fields[0], "8.25")
    first.dating.evaluation.run()
    second = switch_to_chinese(session)
    assert second.tabs.tabText(second.tabs.currentIndex()) == "你的数据"
    assert child(second, "datingResult").text() == "不喜欢"
    assert np.array_equal(second.digits.grid.cells, drawn)
    verdict = second.your_data.desk.explorer.verdict
    assert (verdict.model.classifier.k, verdict.query.tolist()) == (2, [8.25])
    assert second.dating.evaluation.trial.result.scores.tested == 100


@pytest.mark.parametrize("edited", [False, True])
def test_reading_notes_are_reworded_unless_the_file_has_changed(start, tmp_path, edited):
    session, content = start(), "Survey\nx,y\n1.5,a\n1.6,a\n8.5,b\n9,b\n"
    drop(session.window, write(tmp_path, content))
    if edited:
        write(tmp_path, content.replace("1.5", "7.5"))
    opened = switch_to_chinese(session).your_data.desk.opened
    assert opened.data.examples.values[0] == 1.5
    assert opened.table.notes[0].text.isascii() == edited


def test_a_replaced_window_is_freed_once_its_last_job_ends(start, qtbot):
    session, release = start(), threading.Event()
    first = session.window
    Channel(first).run(lambda _: release.wait(60), print)
    switch_to_chinese(session)
    qtbot.wait(200)
    kept = isValid(first)
    release.set()
    assert kept
    qtbot.waitUntil(lambda: not isValid(first), timeout=60_000)
