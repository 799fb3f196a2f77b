"""Weka's ARFF files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import arff

from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_table
from knn_desktop.readers.tables.features import Kind, ReadOptions, Role
from knn_desktop.readers.tables.formats.text import Block, within_limits
from knn_desktop.readers.tables.raw_table import Declared, RawTable, TextRows, rows_at_once

_RELATION = re.compile(rb"^[ \t]*@relation\s", re.I | re.M)
_ATTRIBUTE = re.compile(rb"^[ \t]*@attribute\s", re.I | re.M)
_DATA = re.compile(rb"^[ \t]*@data", re.I | re.M)
_DECLARATION = re.compile(r"""\s*(@\w+)\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""")


def is_arff(first: Block) -> bool:
    return b"@" in first.data and all(part.search(first.data) for part in (_RELATION, _ATTRIBUTE))


def read_arff(
    name: Text, first: Block, rest: Iterator[Block], how: ReadOptions, progress: Progress
) -> RawTable:
    preamble = _DATA.split(first.data, maxsplit=1)[0]
    width = len(_ATTRIBUTE.findall(preamble))
    check_table(name, 0, width)
    blocks = within_limits(
        name, chain([first], rest), width, Block(preamble + b"@\n", 1).count_rows()
    )
    source = _Lines(blocks, part(progress, 0, 0.9))
    try:
        content = arff.load(source, return_type=arff.DENSE_GEN)
        names = [attribute for attribute, _ in content["attributes"]]
        parts = [TextRows.from_records([(0, names)], len(names))]
        records = ((source.line, [_text(value) for value in row]) for row in content["data"])
        while batch := list(islice(records, rows_at_once(width))):
            parts.append(TextRows.from_records(batch, len(names)))
    # liac-arff lets Python's own errors through for some damaged lines.
    except (arff.ArffException, ValueError, IndexError, TypeError) as error:
        raise DataError(
            Message(
                "{name}, line {line}: this is not valid ARFF, or does not match the attributes "
                "that the file declares. Correct that line."
            ).format(name=name, line=source.line)
        ) from error
    return RawTable(
        name,
        TextRows.joined(parts, part(progress, 0.9, 1)),
        replace(how, separator=None, decimal=".", header=True),
        declared=tuple(
            _declared(label, kind, source.dates) for label, kind in content["attributes"]
        ),
    )


class _Lines:
    """The file's lines for liac-arff, which knows no dates and cuts the fraction off integers."""

    def __init__(self, blocks: list[Block], progress: Progress) -> None:
        self.line = 0
        self.dates: set[str] = set()
        self._lines = self._read(blocks, progress)

    def __iter__(self) -> Iterator[str]:
        return self._lines

    def _read(self, blocks: list[Block], progress: Progress) -> Iterator[str]:
        total = blocks[-1].first_line + blocks[-1].lines
        for block in blocks:
            for text in block.data.decode().split("\n")[:-1]:
                self.line += 1
                if self.line % 100 == 0:
                    progress(self.line / total)
                found = _DECLARATION.match(text)
                yield self._rewritten(*found.groups()) if found else text

    def _rewritten(self, keyword: str, name: str, kind: str) -> str:
        if keyword.lower() == "@relation":
            return "@relation table"
        if kind.lower().startswith("date"):
            self.dates.add(name.strip("'\""))
            kind = "string"
        elif kind.lower().startswith(("integer", "real", "numeric")):
            kind = "numeric"
        return f"{keyword} {name} {kind}"


def _text(value: float | str | None) -> str:
    if value is None:
        return "?"
    return value.strip() if isinstance(value, str) else repr(value).removesuffix(".0")


def _declared(name: str, kind: str | list[str], dates: set[str]) -> Declared:
    if isinstance(kind, list):
        return Declared(Kind.CATEGORY)
    if kind == "STRING" and name not in dates:
        return Declared(Kind.CATEGORY, Role.UNUSED)
    return Declared(Kind.NUMBER)
