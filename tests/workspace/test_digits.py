import shutil
from zipfile import ZipFile

import numpy as np
import pytest
from msgspec.structs import replace

from knn_desktop.core.bitmaps import pack
from knn_desktop.core.settings import Metric, SplitKind
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.digits_state import (
    BLANK_DRAWING,
    BUILT_IN,
    GRID,
    PICTURE,
    STRIP,
    STRIP_SHAPE,
    TAUGHT,
)
from knn_desktop.workspace.handwriting import page_from_bytes
from tests.strokes import cells_of, photo, strokes_of, symbol

pytestmark = pytest.mark.usefixtures("described_once")


@pytest.fixture
def start(begin):
    return lambda: begin(tab=1)


@pytest.fixture
def digits(start):
    return start().digits


def finish(owner):
    owner.shared.jobs.finish()


def do(owner, action, *arguments):
    action(*arguments)
    finish(owner)


def notice(owner):
    return " ".join(note.text for note in owner.shared.notice.notes)


def write(digits, text):
    digits.writings.turn_to(STRIP)
    for stroke in strokes_of(text):
        do(digits, digits.writings.write, digits.writings.strip | cells_of([stroke], STRIP_SHAPE))


def teach_symbols(digits, name, labels):
    do(digits, digits.teaching.create, name)
    for kind, label in enumerate(labels):
        for variant in range(3):
            digits.teaching.teach(pack(cells_of(symbol(kind, variant)))[0], label)
    finish(digits)


def test_the_strip_is_read_and_undone_stroke_by_stroke(digits):
    digits.draw(drawn := cells_of(symbol(0)))
    write(digits, "712")
    assert (digits.writings.writing.text, digits.explanation.label) == ("712", "2")
    do(digits, digits.clear)
    assert (digits.writings.writing, digits.explanation) == (None, None)
    do(digits, digits.undo)
    do(digits, digits.undo)
    assert (digits.writings.writing.text, digits.explanation.label) == ("71", "1")
    do(digits, digits.undo)
    do(digits, digits.undo)
    assert np.array_equal(digits.cells, drawn)


@pytest.mark.parametrize("metric", [Metric.SHAPE, Metric.PIXELS])
def test_the_text_agrees_with_the_grid_and_follows_a_correction(digits, tmp_path, metric):
    digits.choose_metric(metric)
    do(digits, digits.open_picture, photo(tmp_path / "a.png", "712"))
    before = digits.writings.writing
    for character in before.characters:
        do(digits, digits.writings.choose, character)
        assert digits.explanation.label == character.label
    do(digits, digits.teaching.teach, before.characters[1].bitmap, "8")
    assert digits.writings.writing.text == f"{before.text[0]}8{before.text[2]}"
    do(digits, digits.undo)
    assert digits.writings.writing.text == before.text


def test_no_other_picture_loses_the_one_on_show(digits, tmp_path):
    do(digits, digits.open_picture, photo(tmp_path / "a.png", "712"))
    shown = digits.state
    (tmp_path / "bad.png").write_bytes(b"\x89PNG and no more")
    for path, said in (
        (tmp_path / "bad.png", "damaged"),
        (photo(tmp_path / "b.png", ""), "No ink"),
    ):
        do(digits, digits.open_picture, path)
        assert said in notice(digits)
        assert digits.state == shown
    do(digits, digits.open_picture, photo(tmp_path / "c.png", "2"))
    assert (digits.writings.surface, digits.explanation.label) == (GRID, "2")
    do(digits, digits.open_picture, photo(tmp_path / "d.png", "17"))
    assert digits.writings.writing.text == "17"
    do(digits, digits.undo)
    do(digits, digits.undo)
    assert (digits.state, digits.writings.writing.text) == (shown, "712")


def test_a_pasted_picture_that_was_cleared_outlives_the_program(start, tmp_path):
    first, data = start(), photo(tmp_path / "a.png", "712").read_bytes()
    do(first, first.digits.writings.open, lambda _: page_from_bytes("pasted", data))
    do(first, first.digits.clear)
    first.close(60)
    second = start()
    assert second.digits.state.picture is None
    do(second, second.open, Source(str(second.shared.session.earlier()[0])))
    assert second.digits.writings.writing.text == "712"


def test_the_strip_the_picture_and_the_set_survive_a_restart(start, tmp_path):
    first = start()
    write(first.digits, "17")
    do(first, first.digits.open_picture, path := photo(tmp_path / "a.png", "712"))
    teach_symbols(first.digits, "marks", "+o")
    first.close(60)
    path.unlink()
    digits = start().digits
    assert digits.data.current.examples.classes == ("+", "o")
    do(digits, digits.teaching.use_digits)
    assert (digits.writings.surface, digits.writings.writing.text) == (PICTURE, "712")
    do(digits, digits.writings.turn_to, STRIP)
    assert digits.writings.writing.text == "17"


@pytest.mark.parametrize("symbols", [False, True])
def test_saved_work_gives_the_same_on_another_machine(start, tmp_path, home, symbols):
    first, path = start(), tmp_path / "work.knn"
    if symbols:
        teach_symbols(first.digits, "marks", "+o")
    do(first, first.digits.open_picture, photo(tmp_path / "a.jpg", "712"))
    do(first, first.digits.teaching.teach, first.digits.writings.writing.characters[0].bitmap, "3")
    do(first, first.save, path)
    before = first.digits.writings.writing
    first.close(60)
    shutil.rmtree(home)
    with ZipFile(path) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert not any(folder.name.encode() in content for folder in (tmp_path, home.parent))
    second = start()
    do(second, second.open, Source(str(path)))
    after = second.digits.writings.writing
    assert after.text == before.text
    assert after.text[0] == "3"
    assert [(c.box, c.share) for c in after.characters] == [
        (c.box, c.share) for c in before.characters
    ]


def test_a_damaged_saved_picture_is_named(start, tmp_path):
    workspace = start()
    do(workspace, workspace.digits.open_picture, photo(tmp_path / "a.png", "712"))
    state = workspace.digits.state
    saved_work.save(
        tmp_path / "w.knn", replace(state, picture=replace(state.picture, inks=(b"x",)))
    )
    do(workspace, workspace.open, Source(str(tmp_path / "w.knn")))
    assert "picture is damaged" in notice(workspace)
    assert workspace.digits.writings.writing is None


def test_a_set_of_symbols_answers_and_is_tested_apart_from_the_digits(digits, home):
    digits.switch(TAUGHT, False)
    do(digits, digits.run_test)
    teach_symbols(digits, "字/..", labels := ["A", "a", "<b>十</b>"])
    assert digits.result.last is None
    for kind, label in enumerate(labels):
        do(digits, digits.draw, cells_of(symbol(kind, 3)))
        assert (digits.explanation.label, digits.explanation.unlike) == (label, False)
    do(digits, digits.run_test)
    scores = digits.result.current.result.scores
    assert (digits.state.split.kind, scores.tested, scores.errors) == (
        SplitKind.LEAVE_ONE_OUT,
        9,
        0,
    )
    assert not (home / "taught").exists()
    do(digits, digits.teaching.use_digits)
    assert (digits.state.split.kind, digits.state.sets[0]) == (SplitKind.TEST, BUILT_IN)
    assert TAUGHT not in digits.state.sets
    assert digits.explanation.label.isdecimal()


def test_undo_turns_to_the_set_that_it_changes(digits):
    do(digits, digits.teaching.create, "marks")
    digits.draw(cells := cells_of(symbol(0)))
    do(digits, digits.teaching.teach, pack(cells)[0], "+", True)
    assert (digits.state.drawing, len(digits.data.current.examples)) == (BLANK_DRAWING, 1)
    do(digits, digits.teaching.use_digits)
    do(digits, digits.undo)
    assert (digits.state.symbol_set, digits.has_no_examples) == ("marks", True)
    assert np.array_equal(digits.cells, cells)


def test_a_deleted_set_comes_back_even_if_its_name_was_taken_meanwhile(start):
    digits, other = start().digits, start().digits
    teach_symbols(digits, "marks", "+o")
    do(digits, digits.teaching.delete)
    assert (digits.state.symbol_set, digits.teaching.listing.current.names) == ("", [])
    do(other, other.teaching.create, "marks")
    do(digits, digits.undo)
    assert "already a set" in notice(digits)
    do(other, other.teaching.delete)
    do(digits, digits.undo)
    assert (digits.state.symbol_set, len(digits.data.current.examples)) == ("marks", 6)


def test_with_nothing_taught_a_picture_lands_on_the_grid_whole(digits, tmp_path):
    do(digits, digits.teaching.create, "marks")
    do(digits, digits.open_picture, photo(tmp_path / "a.png", "11"))
    assert (digits.writings.surface, digits.state.picture) == (GRID, None)
    assert digits.cells[:, :16].any()
    assert digits.cells[:, 16:].any()


def test_a_deleted_set_comes_back_after_a_restart(start):
    first = start()
    teach_symbols(first.digits, "marks", "+o")
    do(first, first.digits.teaching.delete)
    first.close(60)
    digits = start().digits
    (deleted,) = digits.teaching.listing.current.deleted
    do(digits, digits.teaching.restore, deleted.name, deleted.folder)
    assert (digits.state.symbol_set, len(digits.data.current.examples)) == ("marks", 6)
