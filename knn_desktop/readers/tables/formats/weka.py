"""Weka's ARFF files. As in Weka, commas and white space alike divide the words of a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_table
from knn_desktop.readers.tables.features import Kind, ReadOptions, Role
from knn_desktop.readers.tables.formats.text import Block, BlockReader, check_rows
from knn_desktop.readers.tables.raw_table import Declared, RawTable, Record, TextRows

_RELATION = re.compile(rb"^[ \t]*@relation\s", re.I | re.M)
_ATTRIBUTE = re.compile(rb"^[ \t]*@attribute\s", re.I | re.M)
_WORD = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|%.*|[{}]|[^ \t,{}%'"]+|['"]""")
# Java's letters for the parts of a date, and Python's.
_DATE_PARTS = {"yy": "%y", "MMM": "%b", "MMMM": "%B", "EEEE": "%A"} | {
    letter: f"%{code}" for letter, code in zip("yMdDHhmsSaEZXz", "YmdjHIMSfpazzZ", strict=True)
}


@dataclass(frozen=True)
class _Attribute:
    name: str
    declared: Declared
    # What a sparse row means by leaving it out.
    zero: str = "0"
    values: frozenset[str] = frozenset()
    date_format: str = ""

    def text(self, word: str) -> str:
        if word == "?":
            return word
        word = _unquoted(word)
        if self.values and word not in self.values:
            raise ValueError(word)
        return datetime.strptime(word, self.date_format).isoformat() if self.date_format else word


def is_arff(first: Block) -> bool:
    return b"@" in first.data and all(part.search(first.data) for part in (_RELATION, _ATTRIBUTE))


def read_arff(
    name: Text, first: Block, read: BlockReader, how: ReadOptions, progress: Progress
) -> RawTable:
    line = 0
    weighted: list[int] = []

    def lines() -> Iterator[list[str]]:
        nonlocal line
        for block in read(part(progress, 0.1, 0.9)):
            for text in block.data.decode().split("\n")[:-1]:
                line += 1
                if words := [word for word in _WORD.findall(text) if word[0] != "%"]:
                    yield words

    def records() -> Iterator[Record]:
        yield 0, [attribute.name for attribute in attributes]
        for rows, words in enumerate(remaining, 1):
            if rows % 100 == 0:
                check_table(name, rows, len(attributes))
            if len(words) > 3 and (words[-3], words[-1]) == ("{", "}"):
                weighted.extend([line] * (float(words[-2]) != 1))
                del words[-3:]
            yield line, _cells(words, attributes)

    width = len(_ATTRIBUTE.findall(first.data))
    check_rows(name, read, width, first.lines, part(progress, 0, 0.1))
    remaining = lines()
    try:
        attributes = _attributes(remaining)
        check_table(name, 0, len(attributes))
        cells = TextRows.collected(records(), len(attributes), part(progress, 0.9, 1))
    except UnicodeError:
        raise
    except (ValueError, LookupError, re.error) as error:
        wording = Message(
            "{name}, line {line}: this is not valid ARFF, or does not match the attributes that "
            "the file declares. Correct that line."
        )
        raise DataError(wording.format(name=name, line=line)) from error
    how = replace(how, separator=None, decimal=".", header=True)
    declared = tuple(attribute.declared for attribute in attributes)
    return RawTable(name, cells, how, declared=declared, weighted=weighted)


def _attributes(lines: Iterator[list[str]]) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for words in lines:
        if words[0].lower() == "@data" and attributes:
            return attributes
        if words[0].lower() == "@attribute":
            # The type may stand on the next line, and a list of values may go on over several.
            while len(words) < 3 or (words[2] == "{" and "}" not in words):
                words += next(lines, ["?", "}"])
            attributes.append(_attribute(_unquoted(words[1]), words[2].lower(), words[3:]))
    raise ValueError


def _attribute(name: str, kind: str, details: list[str]) -> _Attribute:
    if kind == "{":
        values = [_unquoted(word) for word in details[: details.index("}")]]
        return _Attribute(name, Declared(Kind.CATEGORY), values[0], frozenset(values))
    if kind == "date":
        pattern = re.sub(r"'([^']*)'|([a-zA-Z])\2*", _date_part, _unquoted("".join(details[:1])))
        return _Attribute(name, Declared(Kind.NUMBER), "1970-01-01", date_format=pattern)
    if kind == "string":
        return _Attribute(name, Declared(Kind.CATEGORY, Role.UNUSED), "")
    if not kind.startswith(("numeric", "real", "integer")):
        raise ValueError(kind)
    return _Attribute(name, Declared(Kind.NUMBER))


def _date_part(found: re.Match[str]) -> str:
    return found[1] if found[2] is None else _DATE_PARTS.get(found[0]) or _DATE_PARTS[found[2]]


def _cells(words: list[str], attributes: list[_Attribute]) -> list[str]:
    if words[0] != "{":
        return [attribute.text(word) for attribute, word in zip(attributes, words, strict=True)]
    cells = [attribute.zero for attribute in attributes]
    for position, word in zip(map(int, words[1:-1:2]), words[2:-1:2], strict=True):
        cells[position] = attributes[position].text(word)
    return cells


def _unquoted(word: str) -> str:
    if not word.startswith(("'", '"')):
        return word
    escapes = {"n": "\n", "t": "\t", "r": "\r"}
    return re.sub(r"\\(.)", lambda found: escapes.get(found[1], found[1]), word[1:-1]).strip()
