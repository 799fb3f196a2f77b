"""One column of a table, seen as numbers or as categories."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import islice

import numpy as np
import pyarrow.compute as pc

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.arrow import Texts
from knn_desktop.readers.tables.cells.dates import CLOCK, has_bare_order, is_date, parse_date
from knn_desktop.readers.tables.cells.meaning import PERCENT, name_words
from knn_desktop.readers.tables.cells.notation import Notation, Sample
from knn_desktop.readers.tables.cells.spellings import are_ticks, category_of
from knn_desktop.readers.tables.features import Kind
from knn_desktop.readers.tables.raw_table import Declared

_SAMPLE_ROWS = 2_000
_CACHED_ROWS = 4_096
_BAND_CELLS = 4_000_000
_FIRST_CHUNK = 16_384


@lru_cache(maxsize=4)
def sample_rows(rows: int) -> Ints:
    """All rows, or some from all over. The golden ratio keeps clear of any period in the data."""
    if rows <= _SAMPLE_ROWS:
        return np.arange(rows)
    spread = np.sort((np.arange(_SAMPLE_ROWS) * 0.6180339887498949 % 1 * rows).astype(np.int64))
    return spread[np.diff(spread, prepend=-1) > 0]


@dataclass(frozen=True)
class Spellings:
    """Each different text of a column, how often it occurs, and which one each row has."""

    counts: dict[str, int]
    codes: Ints

    def recoded(
        self, code_of: Mapping[str, int], dtype: type[np.generic], otherwise: float
    ) -> Array:
        lookup = np.array([code_of.get(text, otherwise) for text in self.counts], dtype)
        return lookup.take(self.codes)


@dataclass(eq=False)
class Column:
    """`is_named` is False when the name is one that we made up."""

    name: str
    is_named: bool
    texts: Texts
    sample: Sample
    notation: Notation
    declared: Declared

    def __post_init__(self) -> None:
        self._spellings: Spellings | None = None

    @cached_property
    def kind(self) -> Kind:
        is_numeric = self.sample.is_numeric(self.notation)
        return self.declared.kind or (Kind.NUMBER if is_numeric else Kind.CATEGORY)

    @property
    def unit(self) -> str:
        """That of its cells, or else of a row of units. Under a `%` there, a 5 is still a 5."""
        stated = "" if self.declared.unit in (PERCENT, CLOCK) else self.declared.unit
        return self.notation.unit or ("" if self.notation.is_date else stated)

    @cached_property
    def has_open_dates(self) -> bool:
        """Whether it holds dates such as 01/02/2024, and none shows which part is the day."""
        if not self.notation.is_date or self.notation.day_first is not None:
            return False
        words = filter(has_bare_order, self.sample.texts.unique().to_pylist())
        return any(parse_date(word) is None and is_date(word) for word in words)

    @cached_property
    def is_ticks(self) -> bool:
        is_constant = self.kind is Kind.CATEGORY and len(self.tally[0]) < 2
        return is_constant and are_ticks(self.spellings().counts)

    def text(self, row: int) -> str:
        return str(self.texts[int(row)].as_py())

    def numbers(self, progress: Progress = silent, notation: Notation | None = None) -> Floats:
        """Every cell's value, or NaN. They are not kept: that would double a table's memory."""
        notation = notation or self.notation
        is_all_sampled = len(self.texts) <= _SAMPLE_ROWS and self.kind is Kind.NUMBER
        if is_all_sampled and notation == self.notation:
            return self.sampled
        if arrow.is_packed(self.texts) and self.sample.is_plain:
            return notation.convert(self.texts.dictionary)[arrow.to_numpy(self.texts.indices)]
        values = np.empty(len(self.texts))

        def convert(rows: slice) -> None:
            values[rows] = notation.convert(self.texts[rows])

        run_chunks(
            len(values), convert, _FIRST_CHUNK // (1 if self.sample.is_plain else 4), progress
        )
        return values

    def spellings(self, progress: Progress = silent) -> Spellings:
        if self._spellings is None and arrow.is_packed(self.texts):
            codes = arrow.to_numpy(self.texts.indices)
            # The dictionary may hold texts of rows that were skipped.
            every = np.bincount(codes)
            texts = self.texts.dictionary.take(np.flatnonzero(every)).to_pylist()
            tally = dict(zip(texts, every[every > 0].tolist(), strict=True))
            self._spellings = Spellings(
                tally, (np.cumsum(every > 0) - 1).astype(codes.dtype).take(codes)
            )
        if self._spellings is None:
            pieces: dict[int, tuple[list[str], Ints]] = {}

            def encode(rows: slice) -> None:
                pieces[rows.start] = arrow.distinct(self.texts[rows])

            run_chunks(len(self.texts), encode, _FIRST_CHUNK, lambda done: progress(done / 2))
            position: dict[str, int] = {}
            codes = np.empty(len(self.texts), np.int32)
            for start, (texts, local) in sorted(pieces.items()):
                lookup = np.array([position.setdefault(t, len(position)) for t in texts], np.int32)
                codes[start : start + len(local)] = lookup.take(local)
                progress((1 + start / len(codes)) / 2)
            counts = zip(position, np.bincount(codes).tolist(), strict=True)
            self._spellings = Spellings(dict(counts), codes)
        return self._spellings

    def codes(self) -> Floats:
        """Every cell's value, or a code for its category; NaN for a missing cell."""
        return self.numbers() if self.kind is Kind.NUMBER else _category_codes(self.spellings())

    def sort_keys(self, rows: Ints) -> Floats:
        texts = arrow.take(self.texts, rows)
        if self.kind is Kind.NUMBER:
            return self.notation.convert(texts)
        ranks = arrow.to_numpy(pc.rank(pc.utf8_lower(texts), tiebreaker="dense"))
        return np.where(arrow.equal(texts, ""), np.nan, ranks)

    @cached_property
    def variety(self) -> tuple[int, int]:
        """Over all the rows: how many different texts there are, and how many cells hold one."""
        counted = pc.value_counts(self.texts)
        texts, counts = arrow.unpacked(counted.field("values")), counted.field("counts")
        is_filled = ~arrow.is_missing(texts)
        return int(is_filled.sum()), int(arrow.to_numpy(counts)[is_filled].sum())

    @cached_property
    def words(self) -> list[str]:
        """Those of its name, if the file gives it one."""
        return name_words(self.name) if self.is_named else []

    @cached_property
    def sampled(self) -> Floats:
        """The sample's values, or a code for each of its categories; NaN for a missing cell."""
        if self.kind is Kind.NUMBER:
            known = self.sample.plain_values if self.notation.decimal == "." else None
            return self.notation.convert(self.sample.texts) if known is None else known
        texts, codes = arrow.distinct(self.sample.texts)
        counts = dict(zip(texts, np.bincount(codes).tolist(), strict=True))
        return _category_codes(Spellings(counts, codes))

    @cached_property
    def tally(self) -> tuple[Floats, Ints]:
        """The different values of `sampled`, rising, and how often each occurs."""
        return np.unique(self.sampled[~np.isnan(self.sampled)], return_counts=True)


def _category_codes(spellings: Spellings) -> Floats:
    categories = category_of(spellings.counts, merge=True)
    codes = {name: code for code, name in enumerate(sorted(set(categories.values())))}
    return spellings.recoded({t: codes[name] for t, name in categories.items()}, np.float64, np.nan)


def side_by_side(columns: Iterator[Floats], rows: int, width: int, progress: Progress) -> Floats:
    """The columns as one matrix, a few at a time."""
    values = np.empty((rows, width))
    size = max(1, min(32, _BAND_CELLS // max(1, rows)))

    def copy(band: list[Floats], start: int, some: slice) -> None:
        for top in range(some.start, some.stop, _CACHED_ROWS):
            within = slice(top, min(top + _CACHED_ROWS, some.stop))
            for position, column in enumerate(band, start):
                values[within, position] = column[within]

    for start in range(0, width, size):
        band, done = list(islice(columns, size)), min(1, (start + size) / width)
        run_chunks(rows, partial(copy, band, start), _CACHED_ROWS, part(progress, done, done))
    return values
