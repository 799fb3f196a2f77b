"""How the lines of a text file divide into cells."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import clevercsv

from knn_desktop.readers.tables.cells.meaning import any_number, parse_quantity
from knn_desktop.readers.tables.formats.alignment import (
    FixedColumn,
    cells_by_position,
    find_fixed_columns,
)

WHITE_SPACE = " "
# Of a table with a single column: no text holds this character.
NO_SEPARATOR = "\x1f"
_SEPARATORS = ",;\t|，│"
_DETECTION_CHARACTERS = 8_000
_ANY_GAP = r"[ \t]+"
# Where names or values hold single spaces, only a wider gap divides columns.
_WIDE_GAP = r"[ \t]{2,}|\t"
_QUOTED_WORD = re.compile(r'(?<!\S)"[^"]*"(?!\S)')
_WRAPPED_LINE = re.compile(r'(?=(?:[^,;\t]*+[,;\t]){2})"(?:[^"]|"")*+"')
COMMENT_MARKS = ("#", "//", "%", "```")


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    escape: str | None = None
    gap: str = _ANY_GAP
    fixed: tuple[FixedColumn, ...] = ()
    # Each whole line is in quotes, as a spreadsheet saves a CSV file that it took for one column.
    is_wrapped: bool = False

    @property
    def delimiter(self) -> str:
        """The one ASCII character that divides the cells of `prepared` text."""
        is_simple = self.separator != WHITE_SPACE and self.separator.isascii()
        return self.separator if is_simple else "\t"

    def prepared(self, text: str) -> str:
        if self.is_wrapped:
            text = _unwrapped(text)
        if self.separator != WHITE_SPACE:
            return text.replace(self.separator, self.delimiter)
        lines = text.split("\n")
        tabbed = self._tabbed("\n".join([line.strip() for line in lines]))
        if not self.fixed:
            return tabbed
        rows = tabbed.split("\n")
        for place, row in enumerate(rows):
            is_short = row and row.count("\t") + 1 < len(self.fixed) and self.quote not in row
            if is_short and (cells := cells_by_position(lines[place], self.gap, self.fixed)):
                rows[place] = "\t".join(cells)
        return "\n".join(rows)

    def _tabbed(self, text: str) -> str:
        """With a tab for each gap between two cells."""
        if self.quote in text:
            kept = rf"({self.quote}[^{self.quote}\n]*{self.quote})(?!\S)"
            return re.sub(rf"(?<!\S){kept}|{self.gap}", lambda found: found[1] or "\t", text)
        if self.gap == _ANY_GAP:
            text = text.replace(" ", "\t")
            while "\t\t" in text:
                text = text.replace("\t\t", "\t")
            return text
        return "\n".join([re.sub(self.gap, "\t", line) for line in text.split("\n")])

    def prepared_bytes(self, data: bytes) -> bytes:
        """The same object, where the lines can be parsed as they are."""
        if self.is_wrapped or self.delimiter != self.separator:
            data = self.prepared(data.decode()).encode()
        quote = self.quote.encode()
        if quote not in data or not re.search(quote + b"(?<= .)", data):
            return data
        # A quote still opens a cell when spaces come before it.
        opening = rf"(?:^|(?<={re.escape(self.delimiter)})) *({self._quoted_cell})"
        return re.sub(opening.encode(), rb"\1", data, flags=re.M | re.S)

    def is_row(self, text: str) -> bool:
        """Whether each quote that opens a cell also closes it."""
        mark = re.escape(self.delimiter)
        cell = rf"(?:{self._quoted_cell} *|(?!{self.quote})(?:{self._escaped}[^{mark}\n])*+)"
        return re.fullmatch(rf"{cell}(?:{mark}{cell})*+", text, re.S) is not None

    @property
    def _escaped(self) -> str:
        return r"\\.|" if self.escape else ""

    @property
    def _quoted_cell(self) -> str:
        return rf"{self.quote}(?:{self._escaped}[^{self.quote}]|{self.quote * 2})*+{self.quote}"


def guess_dialect(sample: str, separator: str | None) -> Dialect:
    """The dialect of the first lines of a file; `separator` is the user's choice, if any."""
    lines = [line for line in sample.split("\n") if line.strip()]
    lines = [line for line in lines if not line.startswith(COMMENT_MARKS)] or lines
    if lines and all(map(_WRAPPED_LINE.fullmatch, lines)):
        return replace(guess_dialect(_unwrapped(sample), separator), is_wrapped=True)
    # Titles are at the top, so the last lines say more.
    body = lines[len(lines) // 2 :] if len(lines) > 6 else lines
    if separator not in (None, WHITE_SPACE):
        return _delimited(body, [str(separator)])
    candidates = [] if separator else _candidates(body)
    if not candidates:
        spaced = _spaced(lines, body)
        return spaced if separator or _is_spaced(spaced, body) else Dialect(NO_SEPARATOR)
    dialect = _delimited(body, candidates)
    if dialect.separator == "\t" and "\t\t" in sample:
        # Tabs that line up columns come in runs; so do those around an empty cell.
        spaced = replace(dialect, separator=WHITE_SPACE, gap=_WIDE_GAP)
        if _regularity(spaced, lines) > _regularity(dialect, lines):
            return spaced
    return dialect


def _unwrapped(text: str) -> str:
    return re.sub(r'^"(.*)"$', lambda line: line[1].replace('""', '"'), text, flags=re.M)


def _candidates(lines: list[str]) -> list[str]:
    # In `"Lee, Ann" 11`, the comma divides nothing.
    bare = [_QUOTED_WORD.sub("", line) or line for line in lines]
    found = [mark for mark in _SEPARATORS if 2 * sum(mark in line for line in bare) > len(lines)]
    words = [word for line in lines for word in re.split(r'[;\t| "]+', line.strip())[:50]]
    with_comma = [word for word in words if "," in word]
    is_decimal = sum(not word.endswith(",") and _is_comma_number(word) for word in with_comma)
    other_gaps = len(found) > 1 or all(
        " " in line.strip() and '"' not in line for line in lines[1:]
    )
    if (
        "," in found
        and other_gaps
        and len(words) > len(lines)
        and is_decimal > 0.8 * len(with_comma)
    ):
        found.remove(",")
    return found


def _is_comma_number(word: str) -> bool:
    quantity = parse_quantity(word, ",") or parse_quantity(word)
    return quantity is not None and not quantity[1].isalpha()


def _delimited(lines: list[str], candidates: list[str]) -> Dialect:
    fitting = max(2, _DETECTION_CHARACTERS // max(map(len, lines), default=1))
    sample = "\n".join(line[:_DETECTION_CHARACTERS] for line in lines[:fitting])
    if len(candidates) == 1 and "'" not in sample and "\\" not in sample:
        return Dialect(candidates[0])
    found = clevercsv.Detector().detect(sample, delimiters=candidates)
    if found is None or found.delimiter not in candidates:
        return Dialect(candidates[0])
    # An apostrophe before a formula is a guard, not a quote.
    single = found.quotechar == "'" and not re.search(r"'[-+=@]", sample)
    escape = "\\" if found.escapechar == "\\" else None
    return Dialect(found.delimiter, "'" if single else '"', escape)


def _spaced(lines: list[str], body: list[str]) -> Dialect:
    narrow, wide = (
        Dialect(
            WHITE_SPACE,
            gap=gap,
            fixed=find_fixed_columns(lines, gap) or find_fixed_columns(body, gap),
        )
        for gap in (_ANY_GAP, _WIDE_GAP)
    )
    if max(_widths(wide, body), default=0) < 2:
        return narrow
    return max(narrow, wide, key=lambda dialect: _regularity(dialect, lines))


def _is_spaced(dialect: Dialect, lines: list[str]) -> bool:
    """Whether the gaps divide columns, and not the words of a single column."""
    words = (word for line in lines for word in line.split())
    if dialect.gap == _WIDE_GAP or any(any_number(word) is not None for word in words):
        return 2 * sum(width > 1 for width in _widths(dialect, lines)) > len(lines)
    return min(_widths(dialect, lines), default=0) > 1 and _regularity(dialect, lines) > 0.8


def _widths(dialect: Dialect, lines: list[str]) -> list[int]:
    return [dialect.prepared(line).count(dialect.delimiter) + 1 for line in lines]


def _regularity(dialect: Dialect, lines: list[str]) -> float:
    """The share of lines that have the commonest number of cells."""
    return max(Counter(_widths(dialect, lines)).values()) / len(lines)
