"""Bitmaps as lines of 0 and 1: the book's drawings, and optdigits files, which hold many."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from knn_desktop.core.arrays import Bitmaps, Mask
from knn_desktop.core.bitmaps import SIDE, WORDS, pack
from knn_desktop.core.progress import Progress
from knn_desktop.messages import Message, Note, number
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.files import HEAD_BYTES, opening, read_head
from knn_desktop.readers.limits import check_bytes, check_images

# Far more than a drawing takes in any encoding, with any padding.
MAX_DRAWING_BYTES = 32_768
_LONGEST_LABEL = 16
_LONGEST_HEADER = 100
_ROW = re.compile(f"[01]{{{SIDE}}}")
_ROUGHLY_A_ROW = re.compile(r"[01]{20,}")
_TIDY_DRAWING = re.compile(rb"(?:[01]{32}\r?\n){32}")
# Cells may be set apart, as a spreadsheet or numpy.savetxt leaves them.
_PADDING = re.compile(r'[\s,;"\x1a]+')
_DECLARED_COUNT = re.compile(r"ntot=(\d{1,9})")

Line = tuple[int, str]


def as_text(grid: Mask) -> str:
    """The book's format: 32 lines of 32 characters, with 1 for ink."""
    return "".join("".join(row) + "\n" for row in np.where(grid, "1", "0").tolist())


def looks_like_bitmaps(head: bytes) -> bool:
    """Whether a file starts like a drawing or an optdigits file, even a damaged one."""
    lines = [line.strip() for line in _decode(head[:HEAD_BYTES]).splitlines() if line.strip()]
    return 2 * sum(bool(_ROUGHLY_A_ROW.fullmatch(line)) for line in lines) >= max(1, len(lines))


def looks_like_optdigits(head: bytes) -> bool:
    """Whether a drawing's worth of rows is followed by a label, or the header gives a count."""
    lines = [text for _, text in _filled(_decode(head).splitlines())]
    return looks_like_bitmaps(head) and (
        any(map(_DECLARED_COUNT.fullmatch, lines))
        or (len(lines) > SIDE + 1 and len(lines[SIDE]) <= _LONGEST_LABEL < len(lines[0]))
    )


def parse_drawing(name: str, data: bytes) -> Mask:
    if _TIDY_DRAWING.fullmatch(data):
        return _grid(data.translate(None, b"\r\n"))
    if len(data) > MAX_DRAWING_BYTES:
        raise DataError(
            Message(
                "{name} is too long to be a drawing, which is 32 lines of 32 0s and 1s.", name=name
            )
        )
    lines = list(_filled(_decode(data).splitlines()))
    if not lines:
        raise DataError(
            Message("{name} is empty. A drawing is 32 lines of 32 0s and 1s.", name=name)
        )
    for line in lines[:SIDE]:
        _check_row(name, line)
    if len(lines) < SIDE:
        raise _ends_early(name, lines)
    if len(lines) > SIDE:
        raise DataError(
            Message(
                "{name}, line {line}: a drawing has only 32 lines. Remove the extra ones.",
                name=name,
                line=lines[SIDE][0],
            )
        )
    return _grid("".join(text for _, text in lines).encode())


def read_optdigits(path: Path, progress: Progress) -> tuple[Bitmaps, list[str], list[Note]]:
    """The bitmaps and labels of a file that has a header, then 32 rows and a label an image."""
    name = path.name
    words = bytearray()
    labels: list[str] = []
    rows: list[Line] = []
    declared = None
    encoding = _encoding(read_head(path))
    with opening(path), path.open(encoding=encoding, errors="replace") as stream:
        size = path.stat().st_size
        check_bytes(name, size)
        for line in _filled(iter(lambda: stream.readline(MAX_DRAWING_BYTES), "")):
            place, text = line
            if len(rows) == SIDE:
                if len(text) > _LONGEST_LABEL:
                    raise DataError(
                        Message(
                            "{name}, line {line}: a label must follow every 32 lines.",
                            name=name,
                            line=place,
                        )
                    )
                words += pack(_grid("".join(row for _, row in rows).encode())).tobytes()
                labels.append(text)
                rows.clear()
                check_images(name, len(labels))
                progress(min(1.0, place * (SIDE + 1) / size))
            elif rows or labels or place > _LONGEST_HEADER or _ROUGHLY_A_ROW.search(text):
                _check_row(name, line)
                rows.append(line)
            elif count := _DECLARED_COUNT.fullmatch(text):
                declared = int(count[1])
                check_images(name, declared)
    if rows or not labels:
        raise DataError(
            Message(
                "{name} ends in the middle of image {n}. Copy the file again.",
                name=name,
                n=number(len(labels) + 1),
            )
        )
    notes = []
    if declared not in (None, len(labels)):
        wording = Message("The header of {name} counts {declared} images, but the file holds {n}.")
        notes.append(Note(wording.format(name=name, declared=declared, n=len(labels))))
    return np.frombuffer(words, np.uint64).reshape(-1, WORDS), labels, notes


def _encoding(head: bytes) -> str:
    """These files are ASCII, which UTF-16 spells with a zero before or after each character."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return {0: "utf-16-be", 1: "utf-16-le"}.get(head.find(0, 0, 2), "utf-8-sig")


def _decode(data: bytes) -> str:
    return data.decode(_encoding(data), "replace")


def _filled(lines: Iterable[str]) -> Iterator[Line]:
    """The lines that hold something, with their numbers and without their padding."""
    for place, line in enumerate(lines, 1):
        if text := _PADDING.sub("", line):
            yield place, text


def _grid(cells: bytes) -> Mask:
    grid: Mask = np.frombuffer(cells, np.uint8).reshape(SIDE, SIDE) == ord("1")
    return grid


def _check_row(name: str, line: Line) -> None:
    place, text = line
    if _ROW.fullmatch(text):
        return
    if stray := re.search("[^01]", text):
        raise DataError(
            Message(
                "{name}, line {line}: found {character}, but a drawing holds only 0 and 1.",
                name=name,
                line=place,
                character=repr(stray[0]),
            )
        )
    raise DataError(
        Message(
            "{name}, line {line}: a line of a drawing has 32 cells, not {n}.",
            name=name,
            line=place,
            n=number(len(text)),
        )
    )


def _ends_early(name: str, lines: list[Line]) -> DataError:
    return DataError(
        Message(
            "{name}, line {line}: this line is missing. A drawing has 32 lines, and this has {n}.",
            name=name,
            line=lines[-1][0] + 1,
            n=len(lines),
        )
    )
