"""Telling the rows of data from a file's other lines."""

from collections.abc import Iterator

import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.messages import Message, Note
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.cells.meaning import count_numbers
from knn_desktop.readers.tables.formats.dialects import COMMENT_MARKS
from knn_desktop.readers.tables.layout import odd_rows, orange, summaries
from knn_desktop.readers.tables.layout.headers import Expected, find_header
from knn_desktop.readers.tables.notes import MAX_DETAILS, listing, shortened
from knn_desktop.readers.tables.raw_table import Declared, RawTable, TextRows, no_rows
from knn_desktop.readers.tables.table import SkippedLine

_HEAD_ROWS = 100
_HEAD_CELLS = 200_000
# With more misfits than this share of its rows, a file is being misread.
_MOST_MISFITS = 0.05


_ABOVE = Message("It stands above the data, like a title or a row of units.")
_SUMMARY = Message("It looks like a total, a statistic or a footnote.")
_REMARK = Message("It looks like a comment or a heading.")
_HEADER = Message("It repeats the header.")
_SECOND_TABLE = Message("It starts another table, which is skipped with it.")
_MISFIT = Message("It has the wrong number of cells.")


class DataRows:
    """The rows that are left, and why each other line is not among them."""

    def __init__(self, raw: RawTable) -> None:
        self._raw = raw
        self._cells = raw.cells.without(odd_rows.blank_rows(raw.cells))
        self._misfits = dict(raw.misfits)
        self._reasons: dict[int, Message] = {}
        self.units = [""] * len(raw.cells.columns)

    def checked(self) -> TextRows:
        if not len(self._cells):
            raise no_rows(self._raw.name)
        return self._cells

    def _skip(self, rows: Ints, reason: Message) -> None:
        self._reasons |= dict.fromkeys(self._cells.lines[rows].tolist(), reason)
        self._cells = self._cells.without(rows)

    def take_header(self, expected: Expected) -> tuple[list[str] | None, tuple[Declared, ...]]:
        raw, cells = self._raw, self.checked()
        head = cells.records(0, max(4, min(_HEAD_ROWS, _HEAD_CELLS // len(cells.columns))))
        declared, taken = (raw.declared, 1) if raw.declared else orange.declaration_rows(head)
        if declared:
            self._cells = cells.without(np.arange(taken))
            return head[0][1], declared
        rules = [row for row, (_, texts) in enumerate(head[:4]) if odd_rows.is_rule(texts)]
        if len(rules) < len(head):
            cells = cells.without(np.array(rules))
            head = [record for row, record in enumerate(head) if row not in rules]
        top = find_header(head, raw.how.header, expected)
        self._reasons = {head[row][0]: _ABOVE for row in range(top.start) if row != top.header}
        self._cells = cells.without(np.arange(top.start))
        if top.header is None:
            return None, ()
        if top.header + 1 < top.start and head[top.header + 1][0] not in raw.how.keep_lines:
            self.units = [text.strip("()[] -–") for text in head[top.header + 1][1]]
        return head[top.header][1], ()

    def skip_other_lines(self, names: list[str] | None, expected: Expected) -> None:
        raw = self._raw
        start = odd_rows.second_table(self.checked(), raw.misfits, names)
        if start is not None and start not in raw.how.keep_lines:
            self._cells = self._cells.without(np.flatnonzero(self._cells.lines >= start))
            self._misfits = {line: texts for line, texts in raw.misfits if line < start}
            self._reasons[start] = _SECOND_TABLE
        self._skip(summaries.summary_rows(self.checked().edges(), expected.categories), _SUMMARY)
        self._skip(odd_rows.remark_rows(self.checked()), _REMARK)
        rows = odd_rows.header_rows(self._cells, names) if names else np.arange(0)
        for line, texts in self._cells.only(rows).records(0, len(rows)) if len(rows) else ():
            if texts != names and line not in raw.how.keep_lines:
                wording = Message(
                    "{name}, line {line}: the header comes again with its columns in another "
                    "order. Put the columns of both parts in one order."
                )
                raise DataError(wording.format(name=raw.name, line=line))
        self._skip(rows, _HEADER)
        lines = self.checked().lines
        for line, texts in self._misfits.items():
            # Beyond either end of the data, only a line with numbers in it was meant as a row.
            is_row = lines[0] < line < lines[-1] or 2 * count_numbers(texts) >= len(texts) > 1
            is_misfit = is_row and not texts[0].startswith(COMMENT_MARKS)
            self._reasons[line] = _MISFIT if is_misfit else _REMARK

    def put_back(self, lines: tuple[int, ...]) -> None:
        width, records = len(self.units), []
        for line in sorted({*lines} & {*self._reasons}):
            texts = self._texts(line)
            # No cell is lost: those that have no column stay together in the last.
            texts = [*texts[: width - 1], ", ".join(filter(None, texts[width - 1 :]))]
            records.append((line, texts + [""] * (width - len(texts))))
            del self._reasons[line]
        self._cells = self._cells.including(records)

    def _texts(self, line: int) -> list[str]:
        cells = self._raw.cells
        row = int(np.searchsorted(cells.lines, line))
        if row < len(cells) and cells.lines[row] == line:
            return cells.records(row, row + 1)[0][1]
        return self._misfits.get(line) or dict(self._raw.misfits)[line]

    def _listed(self, lines: list[int]) -> Iterator[SkippedLine]:
        for line in lines[:MAX_DETAILS]:
            text = shortened(", ".join(filter(None, self._texts(line))))
            yield SkippedLine(line, text, self._reasons[line])

    def skipped(self) -> tuple[SkippedLine, ...]:
        return tuple(self._listed(sorted(self._reasons)))

    def notes(self) -> Iterator[Note]:
        misfits, tables, others = (
            sorted(line for line, reason in self._reasons.items() if reason in kinds)
            for kinds in ([_MISFIT], [_SECOND_TABLE], [_ABOVE, _SUMMARY, _REMARK, _HEADER])
        )
        if len(misfits) > max(1, _MOST_MISFITS * len(self._cells)):
            wording = Message(
                "{name}, line {line}: this row has {cells} cells, but others have {width}. "
                "Correct the rows, or choose another separator."
            ).format(name=self._raw.name, line=misfits[0], width=len(self.units))
            raise DataError(wording.format(cells=len(self._texts(misfits[0]))))
        second = Message("Another table starts on line {line}. Only the rows above it were read.")
        for lines, one, many in (
            (tables, second, second),
            (
                others,
                Message(
                    "{n} line was skipped as a title, comment, units, total or repeated header."
                ),
                Message(
                    "{n} lines were skipped as titles, comments, units, totals or repeated headers."
                ),
            ),
            (
                misfits,
                Message("Line {line} was left out, as it has the wrong number of cells."),
                Message(
                    "{n} lines were left out, as they have the wrong number of cells; see "
                    "line {line}."
                ),
            ),
        ):
            quoted = (
                Message("Line {line}: {text}", line=line, text=text)
                for line, text, _ in self._listed(lines)
            )
            yield from listing(len(lines), one, many, quoted, line=min(lines, default=0))
        line = int(self._cells.lines[-1])
        if (
            word := summaries.closing_statistic(self._cells)
        ) and line not in self._raw.how.keep_lines:
            wording = Message(
                "Line {line} says “{text}”, but does not match the rows above, so it counts as a "
                "row. If it only sums them up, delete it."
            )
            yield Note(wording.format(line=line, text=word))
