import ast
import re
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QLocale
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar
from shiboken6 import isValid

import knn_desktop
from knn_desktop.messages import tr
from knn_desktop.ui.shell.language import Language, apply_language
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.lesson import chapter_start
from tests.ui.driving import (
    DATING,
    DIGITS,
    SEVEN,
    child,
    click,
    click_tab,
    draw,
    drop,
    settle,
    trigger,
    turn_to,
    type_into,
    wait_until,
    write,
)


def fields(text):
    return set(re.findall(r"{\w*}|&\w", text.lower()))


def texts_in_source():
    for path in Path(knn_desktop.__file__).parent.rglob("*.py"):
        if path.name == "messages.py":
            continue
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "Message"):
                assert isinstance(node.args[0], ast.Constant), f"{path}:{node.lineno}"
                yield node.args[0].value


def texts_on_screen(window):
    for kind in (QLabel, QAbstractButton, QAction):
        yield from (each.text() for each in window.findChildren(kind))
    for box in window.findChildren(QComboBox):
        yield from map(box.itemText, range(box.count()))
    for bar in window.findChildren(QTabBar):
        yield from map(bar.tabText, range(bar.count()))


def switch_to_chinese(program):
    """Waits on the new window, since the old one is deleted."""
    old = program.window
    trigger(old, "简体中文", wait=False)
    wait_until(lambda: program.window is not old)
    settle(program.window)
    return program.window


def test_every_text_is_translated_and_keeps_its_fields_and_its_key():
    apply_language(Language.CHINESE)
    texts = set(texts_in_source())
    assert len(texts) > 500
    assert [text for text in texts if tr(text) == text] == []
    assert [t for t in texts if fields(tr(t)) != fields(t)] == []


def test_the_chapter_calls_controls_what_the_window_calls_them():
    apply_language(Language.CHINESE)
    names = {tr(text).split("（")[0] for text in texts_in_source()}
    notes = [saved_work.load(step).note for step in chapter_start("zh_CN").parent.iterdir()]
    quoted = set(re.findall("“(.*?)”", "".join(notes)))
    assert quoted
    assert quoted <= names


def test_a_chinese_system_gets_a_window_with_no_english_left(start, tmp_path):
    QLocale.setDefault(QLocale("zh_CN"))
    window = start().window
    drop(window, write(tmp_path, "重量,类别\n1.5,甲\n1.6,甲\n,甲\n8.5,乙\n9,乙\n", "表"))
    for page in range(5):
        click_tab(window.your_data.tabs, page)
    for place in range(4):
        turn_to(window, place)
        window.workspace.current.run_test()
        settle(window)
    english = {t for t in texts_on_screen(window) if re.search("[a-z]{3}", t) and t.isascii()}
    encodings = {t for t in english if re.fullmatch(r"utf-\d+|big5|shift_jis|mac_roman", t)}
    # pyqtgraph makes an "Export..." action for a menu that is never shown.
    assert english - encodings == {"English", "Export..."}
    assert [text for text in texts_on_screen(window) if "。 " in text] == []


def test_the_chapter_goes_on_in_the_new_language(start):
    program = start()
    trigger(program.window, "Follow the chapter")
    click(program.window.note.next)
    switch_to_chinese(program)
    assert program.workspace.current.state.note.startswith("先看看数据")


def test_a_new_language_is_a_new_window_on_the_same_work(start, tmp_path):
    program = start()
    first, table = program.window, program.workspace.your_data
    type_into(child(first, "milesInput"), "70000")
    click(child(first, "datingEvaluate"))
    turn_to(first, DIGITS)
    draw(first.digits.grid, SEVEN)
    path = write(tmp_path, "Survey\nx,y\n1.5,a\n1.6,a\n8.5,b\n9,b\n")
    drop(first, path)
    path.unlink()
    model, notes = table.model.current, [note.text for note in table.notes]
    second = switch_to_chinese(program)
    assert second.tabs.tabText(second.tabs.currentIndex()) == tr("Your data") != "Your data"
    assert table.model.current is model
    assert notes
    assert not any(note.text.isascii() for note in table.notes)
    turn_to(second, DIGITS)
    assert child(second, "digitResult").text() == "7"
    turn_to(second, DATING)
    assert child(second, "datingResult").text() == "不喜欢"
    assert (program.workspace.dating.is_stale, "100" in child(second, "datingErrors").text()) == (
        False,
        True,
    )
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not isValid(first)
