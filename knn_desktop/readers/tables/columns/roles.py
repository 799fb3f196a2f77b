"""Guessing what each column is for."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from knn_desktop.messages import tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import MAX_CLASSES
from knn_desktop.readers.tables.cells.meaning import name_key, name_words
from knn_desktop.readers.tables.columns.column import Column
from knn_desktop.readers.tables.columns.unused import (
    COMMENT_WORDS,
    no_values,
    same_value,
    side_notes,
    why_empty,
    why_identifier,
)
from knn_desktop.readers.tables.features import ColumnUse, Kind, Role
from knn_desktop.readers.tables.notes import shortened
from knn_desktop.readers.tables.table import Table

_UNFIT = -6.0
_SURE_NAME = 5.0
# Names of the thing to predict, and names that features have about as often.
_SURE_NAMES = frozenset({"class", "label", "target"})
_CLASS_NAMES = _SURE_NAMES.union(
    {"classes", "labels", "y", "outcome", "response", "diagnosis"}
    | {"species", "variety", "cultivar", "survived", "churn", "exited", "attrition", "real"}
    | {"klasse", "classe", "clase", "类别", "分类", "标签", "種類", "类"}
)
_GROUP_NAMES = frozenset(
    {"type", "category", "kind", "group", "status", "grade", "quality", "result", "decision"}
    | {"answer", "predicted", "default", "fraud", "spam", "类型", "结果"}
)
_PAPERWORK_WORDS = COMMENT_WORDS | {"by", "initials", "observer", "operator", "inspector", "记录人"}


def guess_uses(
    table: Table, label: str | None = None, ignore: Sequence[str] = ()
) -> tuple[ColumnUse, ...]:
    """A use for each column. `label` and `ignore` hold names or numbers that count from 1."""
    columns = table.columns
    ignored = {find_column(table, name) for name in ignore}
    unused = dict.fromkeys(ignored, tr("You left it out."))
    for position in side_notes(columns):
        unused.setdefault(position, tr("It stands apart from the table, beside only a few rows."))
    doubtful = {}
    for position, column in enumerate(columns):
        if reason := _why_unusable(column):
            unused.setdefault(position, reason)
        elif position not in ignored and (
            reason := why_identifier(column, position == 0, bool(table.how.header))
        ):
            doubtful[position] = reason
    if label is None:
        chosen, why, doubt = _guess_class(columns, ignored, unused, doubtful)
    else:
        chosen, why, doubt = find_column(table, label), tr("You chose it."), ""
        if chosen in ignored:
            wording = tr("{column} cannot be both the class and left out.")
            raise DataError(wording.format(column=columns[chosen].name))
    if len({*unused, *doubtful, chosen}) == len(columns):
        # Numbers that are all there is to measure by were meant as a measurement.
        counters = [p for p in doubtful if columns[p].kind is Kind.NUMBER and p != chosen]
        if counters and "id" not in name_words(columns[counters[-1]].name):
            del doubtful[counters[-1]]
        elif not counters:
            unused = {p: reason for p, reason in unused.items() if reason != same_value()}
    unused |= doubtful
    return tuple(
        ColumnUse(Kind.CATEGORY, Role.CLASS, why, doubt)
        if position == chosen
        else ColumnUse(column.kind, Role.UNUSED, unused[position])
        if position in unused
        else ColumnUse(column.kind, Role.FEATURE, _why_feature(column))
        for position, column in enumerate(columns)
    )


def find_column(table: Table, wanted: str) -> int:
    if wanted in table.names:
        return table.names.index(wanted)
    if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= len(table.names):
        return int(wanted) - 1
    alike = [at for at, name in enumerate(table.names) if name_key(name) == name_key(wanted)]
    if len(alike) == 1:
        return alike[0]
    raise DataError(
        tr(
            "{name} has no column “{column}”. Give a number from 1 to {n}, or one of: {names}."
        ).format(
            name=table.name,
            column=shortened(wanted),
            n=len(table.names),
            names=", ".join(table.names[:30]) + (", …" if len(table.names) > 30 else ""),
        )
    )


def looks_measured(column: Column) -> bool:
    """Whether a column's numbers are amounts, and not the names of classes."""
    values, counts = column.tally
    if column.kind is not Kind.NUMBER:
        return False
    if (values % 1).any():
        return len(values) > 5 or len(values) == counts.sum()
    is_numbering = len(values) > 0 and values[0] in (0, 1) and values[-1] <= len(values)
    return len(values) > 20 and not (is_numbering and counts.min() > 1)


def _why_unusable(column: Column) -> str | None:
    if column.declared.role is Role.UNUSED:
        return tr("The file marks it as text or as not to be used.")
    if column.name == "filter_$":
        return tr("SPSS adds it to mark the selected rows.")
    if column.has_open_dates:
        return tr("Its dates could have the day or the month first. Write them as 2024-01-31.")
    return why_empty(column)


def _why_feature(column: Column) -> str:
    if column.declared.kind is not None:
        return tr("The file declares its type.")
    if column.is_ticks:
        return tr("It holds ticks, so an empty cell is a category of its own.")
    if column.notation.is_date:
        return tr("It holds dates, which are compared as days.")
    return tr("It holds numbers.") if column.kind is Kind.NUMBER else tr("It holds categories.")


def _guess_class(
    columns: Sequence[Column], ignored: set[int], unused: dict[int, str], doubtful: dict[int, str]
) -> tuple[int | None, str, str]:
    """Its position, the reason, and a note if the guess is in doubt."""
    usable = [at for at, column in enumerate(columns) if at not in unused and not column.is_ticks]
    for position in usable:
        if columns[position].declared.role is Role.CLASS:
            return position, tr("The file declares it as the class."), ""
    # If the class column is empty, no other should quietly take its place.
    called = [at for at in range(len(columns)) if name_key(columns[at].name) in _CLASS_NAMES]
    if called and all(unused.get(position) == no_values() for position in called):
        return called[-1], tr("Its name suggests a class."), ""
    # A lone class, or one row for each class, is still the class if it is called so.
    named = [
        position
        for position, column in enumerate(columns)
        if name_key(column.name) in _SURE_NAMES
        and (position in usable or len(column.tally[0]) == 1)
        and position not in ignored
    ]
    plausible = sorted({*usable} - {*doubtful} | {*named})
    if not plausible:
        constant = [position for position, reason in unused.items() if reason == same_value()]
        return (
            max(usable + constant, default=None),
            tr("It is the last column that could serve."),
            "",
        )
    texts = {position for position in plausible if columns[position].kind is Kind.CATEGORY}
    value_sets = {p: _value_set(columns[p]) for p in plausible}
    has_x = any(column.name.lower() == "x" for column in columns)
    twins = Counter(value_sets.values())
    inner = [p for p in plausible if not _is_paperwork(columns[p])] or plausible

    def score(position: int) -> float:
        column = columns[position]
        # Beside an x, a y is a coordinate.
        total = 0.0 if has_x and column.name.lower() == "y" else _name_score(column)
        total += _value_score(column)
        total += 2.5 if position == inner[-1] else 2.0 if position == inner[0] else 0.0
        # Words stand out the more, the fewer columns hold them.
        total += 2.5 / len(texts) if position in texts else 0.0
        # One of many columns with the same values is one answer of a questionnaire.
        return total - 1.0 * (value_sets[position] is not None and twins[value_sets[position]] > 2)

    scores = {position: score(position) for position in reversed(plausible)}
    best = max(scores, key=scores.__getitem__)
    last = len(columns) - 1
    is_words = columns[last].kind is Kind.CATEGORY and columns[last].declared.role is None
    if is_words and last not in ignored and _value_score(columns[best]) == _UNFIT:
        return last, tr("It is the last column that could serve."), ""
    # Between columns of one kind, standing last is too little to be sure by.
    rivals = [
        position
        for position in sorted(scores, key=scores.__getitem__, reverse=True)
        if position != best
        and scores[best] - scores[position] < (3 if (position in texts) == (best in texts) else 1.5)
        and _value_score(columns[position]) != _UNFIT
    ]
    is_outermost = best in (inner[0], inner[-1])
    doubt = _doubt(columns[best], columns[rivals[0]] if rivals else None, is_outermost)
    return best, _why_class(columns[best], is_outermost), doubt


def _is_paperwork(column: Column) -> bool:
    """Whether it is called like `Checked by` or `Notes`, which are added beside the data."""
    return bool(_PAPERWORK_WORDS.intersection(name_words(column.name)[-1:]))


def _doubt(column: Column, rival: Column | None, is_outermost: bool) -> str:
    if rival is not None and _name_score(column) - _name_score(rival) < _SURE_NAME:
        wording = tr("{column} was taken as the class, but it could also be {other}. Check it.")
        return wording.format(column=column.name, other=rival.name)
    if is_outermost or _name_score(column) > 0 or looks_measured(column):
        return ""
    wording = tr("No column clearly holds classes, so {column} is a guess. Check it.")
    return wording.format(column=column.name)


def _why_class(column: Column, is_outermost: bool) -> str:
    if looks_measured(column):
        return tr("No column clearly holds classes, and this one looks like a measurement.")
    if _name_score(column) > 0:
        return tr("Its name suggests a class.")
    if is_outermost:
        return tr("It has a few repeated values and stands first or last.")
    return tr("No column clearly holds classes; this one has a few repeated values.")


def _value_set(column: Column) -> frozenset[str] | None:
    return (
        frozenset(column.sample.texts.unique().to_pylist()) - {"", "?"}
        if len(column.tally[0]) <= 10
        else None
    )


def _name_score(column: Column) -> float:
    words = name_words(column.name)
    key = name_key(column.name)
    if key in _CLASS_NAMES and not (key in ("y", "real") and looks_measured(column)):
        return _SURE_NAME * (2 if key in ("target", "label") else 1)
    if key in _GROUP_NAMES or _CLASS_NAMES & {*words[:1], *words[-1:]} - {"y", "real"}:
        return 2.0
    return 1.0 if _GROUP_NAMES.intersection(words) else 0.0


def _value_score(column: Column) -> float:
    """Classes are few, repeated, seldom missing, and often listed one by one."""
    values, counts = column.tally
    if looks_measured(column) or column.notation.is_date or len(values) > MAX_CLASSES:
        return _UNFIT
    score = -0.4 * math.log2(len(values)) - 3.0 * (1 - counts.sum() / len(column.sampled))
    score -= 1.5 * (2 * len(values) > counts.sum())
    if column.kind is Kind.NUMBER and ((values % 1).any() or (values > 100).all()):
        score -= 2.0
    present = column.sampled[~np.isnan(column.sampled)]
    runs = 1 + np.count_nonzero(np.diff(present))
    return float(score + 0.5 * (runs == len(values) and len(present) >= 5 * runs))
