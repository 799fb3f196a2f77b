"""Which column is to be predicted, whether it is an amount, and which others give it away."""

import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from knn_desktop.core.arrays import Floats
from knn_desktop.messages import Message
from knn_desktop.readers.tables.columns.column import Column
from knn_desktop.readers.tables.columns.unused import COMMENT_WORDS, CONSTANT, NO_VALUES
from knn_desktop.readers.tables.features import Kind, Role

# Between the first and the last of the 0/1 columns that are one class.
SPAN = ".."
_SURE_NAMES = frozenset({"target", "label", "class"})
_CLASS_NAMES = frozenset(
    {"class", "classes", "label", "labels", "diagnosis", "species", "variety", "cultivar"}
    | {"klasse", "classe", "clase", "类别", "分类", "标签", "種類", "类", "品种"}
)
_TELLING_NAMES = _CLASS_NAMES.union(
    {"target", "y", "outcome", "response", "survived", "churn", "exited", "attrition", "real"}
    | {"churned", "fraud", "目标"}
)
# Amounts that are seldom measured for any other reason than to predict them.
_PRICES = frozenset({"price", "rent", "preis", "prix", "precio", "价格", "房价"})
# Features have these names about as often, so they count only at an end of the table.
_HINTS = (_TELLING_NAMES - {"y", "real"}).union(
    {"type", "category", "kind", "group", "status", "grade", "quality", "result", "decision"}
    | {"answer", "default", "spam", "purchased", "passed", "satisfaction", "类型", "结果"}
    | {"cost", "score", "sales", "revenue", "profit", "demand", "sold", "yield", *_PRICES}
)
_PAPERWORK_WORDS = COMMENT_WORDS | {"by", "initials", "observer", "operator", "inspector", "记录人"}
# At the end of a table, `category_id` is a class and no id.
_NUMBERED_KINDS = frozenset({"category", "type", "status"})
_FILLERS = frozenset({"id", "is", "flag", "variable", "var"})
_FEW_VALUES = 10
_MOST_NUMBERED_CLASSES = 100
_NEIGHBOURS = 30
# On fewer rows, two columns can agree by accident.
_ENOUGH_ROWS = 20


def guess_target(
    columns: Sequence[Column],
    taken: Collection[int],
    unusable: Mapping[int, Message],
    identifiers: Collection[int],
) -> tuple[list[int], Message, Message | None]:
    """Its positions (several if it is one-hot), the reason, and a note if the guess is in doubt."""
    free = [at for at in range(len(columns)) if at not in taken]
    usable = [at for at in free if at not in unusable and at not in identifiers]
    if declared := [at for at in free if columns[at].declared.role is Role.TARGET]:
        return declared[:1], Message("The file declares it as the target."), None
    by_name = Message("Its name suggests the target.")
    if (named := _by_name(columns, free, unusable, usable)) is not None:
        return [named], by_name, None
    last_usable = Message("It is the last column that could serve.")
    usable = [at for at in usable if not _is_paperwork(columns[at])] or usable
    if not usable:
        rest = [at for at in free if unusable.get(at, CONSTANT) == CONSTANT]
        return rest[-1:], last_usable, None
    first, last = columns[usable[0]], columns[usable[-1]]
    prices = [at for at in usable if _PRICES & {*columns[at].words[-1:]} and is_amount(columns[at])]
    doubt = Message("{column} was taken as the target, but it could also be {other}. Check it.")
    if (one_hot := _one_hot_ending(columns, usable[-1])) and not {*one_hot} & {*taken}:
        # pandas puts a feature's 0/1 columns last too.
        if len(prices) == 1:
            return prices, by_name, doubt.format(column=columns[prices[0]].name, other=last.name)
        return one_hot, Message("Together these 0/1 columns mark one class for each row."), None
    # A lone feature may look like a counter, and the target like free text.
    if len(usable) == 1 and usable[0] == free[0] and unusable.get(free[-1], CONSTANT) == CONSTANT:
        return free[-1:], last_usable, None
    if _has_hint(last) or first is last:
        return usable[-1:], last_usable, None
    hinted = prices if len(prices) == 1 else usable[:1] * _is_hinted_class(first)
    if hinted and is_amount(last):
        return hinted, by_name, doubt.format(column=columns[hinted[0]].name, other=last.name)
    if _holds_classes(first) and _ends_in_features([columns[at] for at in usable]):
        return usable[:1], Message("It stands first, and the last column is like the others."), None
    is_clear = last.is_named and not is_amount(last)
    is_rival = _has_hint(first) or (_holds_classes(first) and not is_clear)
    rivals = [columns[at].name for at in prices + usable[:1] * is_rival if at != usable[-1]]
    note = doubt.format(column=last.name, other=rivals[0]) if rivals else None
    return usable[-1:], last_usable, note


def _by_name(
    columns: Sequence[Column], free: list[int], unusable: Mapping[int, Message], usable: list[int]
) -> int | None:
    """An empty target is still the target: no other column should quietly take its place."""
    names = {at: "".join(word for word in columns[at].words if word not in _FILLERS) for at in free}
    # Beside an x, a y is a coordinate.
    telling = _TELLING_NAMES - {"y"} if any(c.words == ["x"] for c in columns) else _TELLING_NAMES
    # Tickets and pupils have a class too.
    if usable and _has_hint(columns[usable[-1]]) and names[usable[-1]] != "class":
        telling -= {"class"}
    named = [
        at
        for at in free
        if (names[at] in telling or (at == free[-1] and names[at] in _NUMBERED_KINDS))
        # A response may be a comment.
        and (names[at] != "response" or at in usable)
        and (
            unusable.get(at, NO_VALUES) == NO_VALUES
            or (unusable[at] == CONSTANT and names[at] in _SURE_NAMES)
        )
    ]
    ends = {*usable[:1], *usable[-1:]}
    return max(
        named,
        key=lambda at: (
            at not in unusable,
            at in usable,
            names[at] in ("target", "label"),
            at in ends,
            names[at] != "class",
            at,
        ),
        default=None,
    )


def _has_hint(column: Column) -> bool:
    return bool(_HINTS.intersection(column.words))


def _is_hinted_class(column: Column) -> bool:
    return _has_hint(column) and not is_amount(column)


def _is_paperwork(column: Column) -> bool:
    """Whether it is like `Checked by`, a tick or a date, which are added beside the data."""
    is_called_so = bool(_PAPERWORK_WORDS.intersection(column.words[-1:]))
    return is_called_so or column.is_ticks or column.notation.is_date


def _holds_classes(column: Column) -> bool:
    """A few years are no amount, but are no classes either."""
    values, counts = column.tally
    is_small = len(values) > 0 and values[0] <= _MOST_NUMBERED_CLASSES
    return bool(is_small and counts.max() > 1 and not is_amount(column))


def _ends_in_features(columns: list[Column]) -> bool:
    """Whether the last column is plainly a feature, as a pixel is, and the first is not."""
    first, *between, last = columns
    if not (last.is_named or _holds_classes(last)) and (
        _is_listed_by_class(first) or _are_sundry_measurements(first, between[:_NEIGHBOURS], last)
    ):
        return True
    like_first = sum(_are_alike(first, other) for other in between[:_NEIGHBOURS])
    like_last = sum(_are_alike(last, other) for other in between[-_NEIGHBOURS:])
    # A few yes/no columns do not make the last of them a feature.
    needed = 0.8 * len(between[:_NEIGHBOURS]) if len(last.tally[0]) <= _FEW_VALUES else 0
    return like_last >= max(3, needed, 2 * like_first + 1)


def _is_listed_by_class(column: Column) -> bool:
    present = column.sampled[~np.isnan(column.sampled)]
    runs = 1 + np.count_nonzero(np.diff(present))
    return bool(runs == len(column.tally[0]) and len(present) >= 5 * runs)


def _are_sundry_measurements(first: Column, between: list[Column], last: Column) -> bool:
    """Whether many amounts follow the first column, and the last does not stand out from them."""
    # After words, a whole number is more often the count to predict.
    return (
        (first.kind is Kind.NUMBER or bool((last.tally[0] % 1).any()))
        and len(between) >= _FEW_VALUES
        and all(map(is_amount, between))
        and not all(_are_alike(between[0], other) for other in between)
    )


def _are_alike(one: Column, other: Column) -> bool:
    """Whether they are numbered alike, as `px1` and `px2` are, or their values are spread alike."""
    if one.is_named and re.sub(r"\d+", "0", one.name) == re.sub(r"\d+", "0", other.name):
        return True
    if Kind.CATEGORY in (one.kind, other.kind):
        mine, theirs = ({*c.sample.texts.unique().to_pylist()} - {"", "?"} for c in (one, other))
        return mine == theirs
    values = np.union1d(one.tally[0], other.tally[0])
    below = [np.searchsorted(np.sort(c.sampled), values, "right") for c in (one, other)]
    return bool(np.abs(below[0] / below[0][-1] - below[1] / below[1][-1]).max() < 0.4)


def is_amount(column: Column) -> bool:
    """Whether a column's numbers are amounts, and not the names of classes."""
    values, counts = column.tally
    if column.kind is not Kind.NUMBER or not len(values):
        return False
    if column.declared.kind or column.notation.unit or column.notation.is_date:
        return True
    do_repeat = 2 * len(values) <= counts.sum()
    if _CLASS_NAMES.intersection(column.words) and (do_repeat or len(values) <= _FEW_VALUES):
        return False
    if (values % 1).any():
        return len(values) > 5 or not do_repeat
    is_numbering = values[0] in (0, 1) and values[-1] - values[0] == len(values) - 1
    if len(values) <= _FEW_VALUES:
        return not (do_repeat or is_numbering or len(values) < 3)
    # Numbered classes are all about as common, while a count has rare extremes.
    is_even = do_repeat and counts.min() > counts.mean() / 5
    return not (is_numbering and is_even and len(values) <= _MOST_NUMBERED_CLASSES)


def _one_hot_ending(columns: Sequence[Column], last: int) -> list[int]:
    """The 0/1 columns up to `last` in which each row has a single 1, if there are such."""
    ones = np.zeros(len(columns[last].sampled))
    for position in range(last, 0, -1):
        ones = ones + columns[position].sampled
        is_flag = columns[position].kind is Kind.NUMBER and {*columns[position].tally[0]} <= {0, 1}
        if not is_flag or not (ones <= 1).all():
            break
        if ones.all():
            is_sure = last - position >= 2 and len(ones) >= _ENOUGH_ROWS
            return list(range(position, last + 1)) if is_sure else []
    return []


def one_hot_labels(columns: Sequence[Column]) -> Floats:
    """For each row, which column has its only 1; NaN if none or several do."""
    marks = np.array([column.numbers() == 1 for column in columns])
    return np.where(marks.sum(axis=0) == 1, marks.argmax(axis=0), np.nan)


def giveaways(
    columns: Sequence[Column], targets: list[int], candidates: list[int]
) -> dict[int, Message]:
    """The candidates that only say the target again, with the reason."""
    if len(targets) != 1:
        # The one-hot columns may stand beside a column that names the class.
        labels = one_hot_labels([columns[at] for at in targets]) if targets else np.zeros(0)
        alike = [at for at in candidates if len(columns[at].tally[0]) == len(targets)]
        found = [at for at in alike if _is_one_to_one(labels, columns[at].codes())]
    else:
        found = [at for at in candidates if _renames(columns[at], columns[targets[0]])]
        one_hot = _one_hot_ending(columns, len(columns) - 1)
        found += [at for at in one_hot if targets[0] in one_hot and at in candidates]
    return dict.fromkeys(found, Message("It only repeats the target, and would give it away."))


def _renames(column: Column, target: Column) -> bool:
    if is_amount(target) and column.kind is Kind.NUMBER:
        # All different measurements match one to one, so only a change of unit counts.
        pairs = np.array([column.sampled, target.sampled])
        pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
        if pairs.shape[1] < _ENOUGH_ROWS or not (spans := np.ptp(pairs, axis=1)).all():
            return False
        return bool(abs(np.corrcoef(pairs / spans[:, None])[0, 1]) > 1 - 1e-6)
    return (
        len(column.tally[0]) <= len(target.tally[0])
        and _is_one_to_one(column.sampled, target.sampled, on_sample=True)
        and _is_one_to_one(column.codes(), target.codes())
    )


def _is_one_to_one(one: Floats, other: Floats, on_sample: bool = False) -> bool:
    both = ~np.isnan(one + other)
    pairs, counts = np.unique(one[both] + 1j * other[both], return_counts=True)
    if not len(pairs) == len(np.unique(pairs.real)) == len(np.unique(pairs.imag)):
        return False
    # Only a row that repeats a pair, and not the commonest one, could have broken the match.
    repeats = counts.sum() - len(counts) - counts.max(initial=1) + 1
    return on_sample or bool(both.sum() >= _ENOUGH_ROWS and repeats >= 5)
