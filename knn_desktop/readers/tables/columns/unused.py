"""Columns that would only blur the distances: ids, free text and constants."""

import re
from collections.abc import Sequence

import numpy as np

from knn_desktop.core.arrays import Floats
from knn_desktop.messages import Message
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import name_key
from knn_desktop.readers.tables.cells.notation import ENOUGH
from knn_desktop.readers.tables.cells.spellings import category_of
from knn_desktop.readers.tables.columns.column import Column
from knn_desktop.readers.tables.features import Kind, Role

_ID_WORDS = frozenset({"id", "uid", "uuid", "guid", "identifier"})
_INDEX_WORDS = frozenset({"rowid", "rownames", "unnamed"})
_PEOPLE = frozenset(
    {"subject", "subj", "patient", "participant", "respondent", "user", "customer"}
    | {"client", "student", "employee", "account", "kunden"}
)
_ID_ENDINGS = ("编号", "序号", "学号", "工号", "編號")
# Each of these can also name a measurement, so the values must look the part too.
_NUMBERING_WORDS = frozenset(
    {"index", "idx", "no", "nr", "num", "number", "key", "code", "row", "serial", "case", "obs"}
    | {"record", "sample", "ticket", "phone", "name", "n"}
    | {"order", "invoice", "receipt", "ref", "reference", "sku", *_PEOPLE}
)
COMMENT_WORDS = frozenset(
    {"note", "notes", "comment", "comments", "remark", "remarks"}
    | {"bemerkung", "kommentar", "commentaire", "备注"}
)
_QUANTITY = re.compile(r"[a-hk-mo-z]\d*|age|size|length|width|height|weight|dose|temp.*|feature.*")
# From this many rows on, consecutive whole numbers are no coincidence.
_SURE_COUNTER = 20
_FEW_UNITS = 3
_ID_PLACES = 30

NO_VALUES = Message("It has no values.")
CONSTANT = Message("It is constant: every row has the same value.")
_ID = Message("Its name or its values suggest an id.")
_COUNTER = Message("It counts the rows.")
_FREE_TEXT = Message("Most of its values occur only once, like names or free text.")


def why_unusable(column: Column) -> Message | None:
    if column.declared.role is Role.UNUSED:
        return Message("The file marks it as text or as not to be used.")
    if column.name == "filter_$":
        return Message("SPSS adds it to mark the selected rows.")
    if column.has_open_dates:
        return Message("Its dates could have the day or the month first. Write them as 2024-01-31.")
    return _why_empty(column)


def _why_empty(column: Column) -> Message | None:
    """The reason why a column cannot tell any rows apart, if so."""
    if column.is_ticks:
        return None
    different = len(column.tally[0])
    if different < 2 and len(column.sampled) < len(column.texts):
        if column.kind is Kind.NUMBER:
            values = column.numbers()
            low, high = np.fmin.reduce(values), np.fmax.reduce(values)
            different = 0 if np.isnan(low) else 1 + int(low < high)
        else:
            different = len(set(category_of(column.spellings().counts, merge=True).values()))
    return {0: NO_VALUES, 1: CONSTANT}.get(different)


def side_notes(columns: Sequence[Column]) -> range:
    """The columns of a small summary that stands to the right of the data, past an empty one."""
    for position in range(len(columns) - 1, 0, -1):
        column = columns[position]
        filled = ~arrow.equal(column.texts, "")
        if filled[len(filled) // 2 :].any():
            break
        if not column.is_named and not filled.any() and position > 1:
            return range(position + 1, len(columns))
    return range(0)


def is_called_id(column: Column) -> bool:
    """Whether its name says that it is an id, and its values could be."""
    words = column.words
    # `userid` is one, and `paid` or `lipid` is not.
    is_joined = any(w.endswith("id") and w[:-2] in _NUMBERING_WORDS for w in words[-1:])
    if is_joined or _ID_WORDS & {*words[:1], *words[-1:]} or column.name.endswith(_ID_ENDINGS):
        return not (column.tally[0] % 1).any()
    # `subject` may also be Maths or History.
    return (
        names_people(column)
        and {*words[1:]} <= {"no", "nr", "num", "number", "key"}
        and len(column.tally[0]) > 2
        and all(re.fullmatch(r"\D*\d+|", text) for text in column.sample.texts.to_pylist())
    )


def names_people(column: Column) -> bool:
    return any(word.removesuffix("id") in _PEOPLE for word in column.words[:1])


def id_column(columns: Sequence[Column]) -> int | None:
    """Ids come before names, and names before a count of the rows."""
    ends = sorted({*range(min(_ID_PLACES, len(columns))), len(columns) - 1})
    reasons = {at: why_identifier(columns, at) for at in ends if len(columns[at].tally[0]) > 1}
    ranked = [at for kind in (_ID, _FREE_TEXT, _COUNTER) for at in reasons if reasons[at] == kind]
    # One that tells every row apart is best.
    return min(ranked, key=lambda at: columns[at].variety[0] < len(columns[at].texts), default=None)


def why_identifier(columns: Sequence[Column], position: int) -> Message | None:
    """The reason to think that a column names its rows and does not describe them, if any."""
    column, is_first = columns[position], position == 0
    values, counts = column.tally
    share = len(values) / max(1, counts.sum())
    words = column.words
    if is_called_id(column):
        return _ID
    if column.kind is Kind.CATEGORY:
        return _why_not_categories(column)
    is_whole = not (values % 1).any()
    if column.notation.is_date and not is_whole and share >= 0.8 and len(values) >= 5:
        steps = np.diff(column.sampled[~np.isnan(column.sampled)])
        if (steps >= 0).all() or (steps <= 0).all():
            return Message("Its times run in order, so it only tells when each row was entered.")
    # Where pandas and R write their row numbers, which sampling thins and joining repeats.
    is_unnamed = is_first and not column.is_named and columns[-1].is_named
    is_index = (is_unnamed and not column.notation.is_date) or _INDEX_WORDS & {*words[:1]}
    if is_index and is_whole and (len(values) > _SURE_COUNTER or (share > 0.4 and len(values) > 4)):
        return _COUNTER
    if not is_whole or share < 0.8 or len(values) < 3 or column.notation.unit:
        return None
    is_numbering = column.name.endswith("#") or bool(_NUMBERING_WORDS & set(words[-1:]))
    if _counts_rows(column, is_first, is_numbering):
        return _COUNTER
    if is_numbering and values[0] >= 1000 and _have_one_length(values):
        return _ID
    if (is_numbering or (is_first and not words)) and _are_issued_numbers(column):
        return _ID
    return None


def _why_not_categories(column: Column) -> Message | None:
    values, counts = column.tally
    if COMMENT_WORDS.intersection(column.words) and 2 * counts.sum() < len(column.sampled):
        return Message("It holds comments, and most rows have none.")
    is_varied = len(values) >= (5 if len(values) == counts.sum() else 10)
    is_declared = column.declared.kind and column.declared.role is not Role.UNUSED
    if is_declared or not is_varied or 2 * len(values) <= counts.sum():
        return None
    units = column.sample.units(column.notation.decimal)
    if 1 < len(units) <= _FEW_UNITS and units.total() > 0.8 * min(len(values), ENOUGH):
        return Message("Its numbers are not all in one unit. Write them all the same way.")
    # Thousands of towns all differ in a sample, but repeat in the table.
    different, filled = column.variety
    return _FREE_TEXT if 2 * different > filled else None


def _counts_rows(column: Column, is_first: bool, is_numbering: bool) -> bool:
    values, counts = column.tally
    rows = len(column.texts)
    if counts.max() > 1 or counts.sum() < len(column.sampled):
        return False
    steps, span = np.diff(column.sampled), float(values[-1] - values[0])
    is_in_order = bool((steps > 0).all() or (steps < 0).all())
    if is_numbering or (is_first and not column.is_named and values[0] <= 1 and rows >= 5):
        # An index keeps its gaps when rows are filtered out.
        return span < rows * (3 if is_in_order or rows >= _SURE_COUNTER else 1)
    if not is_in_order or _QUANTITY.fullmatch(name_key(column.name)):
        return False
    return span < rows * 1.2 and rows >= _SURE_COUNTER * (1 if values[0] <= 1 else 5)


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
