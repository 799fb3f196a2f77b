"""Columns that would only blur the distances: ids, free text and constants."""

import re
from collections.abc import Sequence

import numpy as np

from knn_desktop.core.arrays import Floats
from knn_desktop.messages import tr
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import name_key, name_words
from knn_desktop.readers.tables.cells.notation import ENOUGH
from knn_desktop.readers.tables.cells.spellings import category_of
from knn_desktop.readers.tables.columns.column import Column
from knn_desktop.readers.tables.features import Kind

_ID_WORDS = frozenset({"id", "uid", "uuid", "guid", "identifier", "rowid", "rownames", "unnamed"})
_ID_ENDINGS = ("编号", "序号", "学号", "工号", "編號")
# Each of these can also name a measurement, so the values must look the part too.
_NUMBERING_WORDS = frozenset(
    {"index", "idx", "no", "nr", "num", "number", "key", "code", "row", "serial", "case", "obs"}
    | {"record", "sample", "subject", "patient", "customer", "account", "ticket", "phone", "name"}
    | {"order", "invoice", "receipt", "ref", "reference", "respondent", "participant", "sku"}
)
COMMENT_WORDS = frozenset(
    {
        "note",
        "notes",
        "comment",
        "comments",
        "remark",
        "remarks",
        "bemerkung",
        "kommentar",
        "commentaire",
        "备注",
    }
)
_QUANTITY = re.compile(r"[a-hk-mo-z]\d*|age|size|length|width|height|weight|dose|temp.*|feature.*")
# From this many rows on, consecutive whole numbers are no coincidence.
_SURE_COUNTER = 20
_FEW_UNITS = 3


def no_values() -> str:
    return tr("It has no values.")


def same_value() -> str:
    return tr("It is constant: every row has the same value.")


def why_empty(column: Column) -> str | None:
    """The reason why a column cannot tell any rows apart, if so."""
    if column.is_ticks:
        return None
    different = len(column.tally[0])
    if different < 2 and len(column.sampled) < len(column.texts):
        if column.kind is Kind.NUMBER:
            low, high = np.fmin.reduce(column.numbers()), np.fmax.reduce(column.numbers())
            different = 0 if np.isnan(low) else 1 + int(low < high)
        else:
            different = len(set(category_of(column.spellings().counts, merge=True).values()))
    if different == 0:
        return no_values()
    return same_value() if different == 1 else None


def side_notes(columns: Sequence[Column]) -> range:
    """The columns of a small summary that stands to the right of the data, past an empty one."""
    for position in range(len(columns) - 1, 0, -1):
        column = columns[position]
        filled = arrow.lengths(column.texts) > 0
        if filled[len(filled) // 2 :].any():
            break
        if not column.is_named and not filled.any() and position > 1:
            return range(position + 1, len(columns))
    return range(0)


def why_identifier(column: Column, is_first: bool, has_header: bool) -> str | None:
    """The reason to think that a column names its rows and does not describe them, if any."""
    values, counts = column.tally
    share = len(values) / max(1, counts.sum())
    words = name_words(column.name) if column.is_named else []
    is_called_id = bool(_ID_WORDS & {*words[:1], *words[-1:]}) or column.name.endswith(_ID_ENDINGS)
    is_whole = not (values % 1).any()
    if is_called_id and is_whole and (share > 0.5 or len(values) > 20):
        return tr("Its name and its values suggest an id.")
    if column.kind is Kind.CATEGORY:
        if COMMENT_WORDS.intersection(words) and 2 * counts.sum() < len(column.sampled):
            return tr("It holds comments, and most rows have none.")
        is_varied = share > 0.5 and len(values) >= 10
        if (is_varied or (share == 1 and len(values) >= 5)) and column.declared.kind is None:
            units = column.sample.units(column.notation.decimal)
            if 1 < len(units) <= _FEW_UNITS and units.total() > 0.8 * min(len(values), ENOUGH):
                return tr("Its numbers are not all in one unit. Write them all the same way.")
            return tr("Most of its values occur only once, like names or free text.")
        return None
    if column.notation.is_date and not is_whole and share >= 0.8 and len(values) >= 5:
        steps = np.diff(column.sampled[~np.isnan(column.sampled)])
        if (steps >= 0).all() or (steps <= 0).all():
            return tr("Its times run in order, so it only tells when each row was entered.")
    # Where pandas and R write their row numbers, which sampling thins and joining repeats.
    is_index = is_first and has_header and not column.is_named and not column.notation.is_date
    if is_index and is_whole and (len(values) > _SURE_COUNTER or (share > 0.4 and len(values) > 4)):
        return tr("It counts the rows.")
    if not is_whole or share < 0.8 or len(values) < 3 or column.notation.unit:
        return None
    is_numbering = column.name.endswith("#") or bool(_NUMBERING_WORDS & set(words[-1:]))
    if _counts_rows(column, is_first, is_numbering):
        return tr("It counts the rows.")
    if is_numbering and values[0] >= 1000 and _have_one_length(values):
        return tr("Its name and its values suggest an id.")
    if (is_numbering or (is_first and not words)) and _are_issued_numbers(column):
        return tr("Its large, nearly unique whole numbers look like ids.")
    return None


def _counts_rows(column: Column, is_first: bool, is_numbering: bool) -> bool:
    values, counts = column.tally
    rows = len(column.texts)
    if counts.max() > 1 or counts.sum() < len(column.sampled):
        return False
    if is_numbering or (is_first and not column.is_named and values[0] <= 1 and rows >= 5):
        # An index keeps its gaps when rows are filtered out.
        is_rising = bool((np.diff(column.sampled) > 0).all())
        if values[-1] - values[0] < rows * (3 if is_rising or rows >= _SURE_COUNTER else 1):
            return True
    if column.is_named and _QUANTITY.fullmatch(name_key(column.name)):
        return False
    # A measurement that fills its range as densely would repeat itself.
    is_dense = values[-1] - values[0] < rows * 1.2
    return bool(is_dense and rows >= _SURE_COUNTER * (1 if values[0] <= 1 else 5))


def _have_one_length(values: Floats) -> bool:
    return len(str(int(values[0]))) == len(str(int(values[-1])))


def _are_issued_numbers(column: Column) -> bool:
    """Ids are handed out in batches, so many repeat or nearly touch although they are far spread.

    Measurements that are spread as thinly do not, unless they are rounded.
    """
    values, counts = column.tally
    if values[0] < 1000 or len(values) < _SURE_COUNTER or np.mean(values % 10 == 0) > 0.3:
        return False
    gaps = np.diff(values)
    usual = np.median(gaps)
    touching = int(counts.sum()) - len(values) + np.count_nonzero(gaps < usual / 100)
    is_clumped = usual >= 100 and touching >= max(8, 0.05 * counts.sum())
    return bool(is_clumped) or (values[0] >= 1e7 and _have_one_length(values))
