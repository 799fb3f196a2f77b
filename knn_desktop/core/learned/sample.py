"""The rows to learn from, in an order that depends on their content alone.

Learning draws random batches and sums in single precision. It gives the same distance for any
order of rows, columns and class names only because it always sees the same arrays.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.compiled import inlined, kernel
from knn_desktop.core.distinct import distinct_rows
from knn_desktop.core.progress import Progress, part

FOLDS = 10
_MOST_ROWS, _LEAST_ROWS = 10_000, 500
_MOST_CELLS = 8_000_000
_CELLS_AT_ONCE = 1 << 17
# A row whose values would meet this often by chance alone is no copy of its twins.
_CHANCE_TWINS = 0.5


class Sample(NamedTuple):
    rows: Ints  # those to learn from, shuffled
    columns: Ints  # all of them, shuffled
    classes: Ints  # likewise; empty for amounts
    order: Ints  # all training rows, shuffled
    # By row: its group or copies, which never vouch for each other. Its fold is family % FOLDS.
    families: Ints


def draw_sample(
    values: Floats,
    targets: Array,
    is_amount: bool,
    groups: Ints | None,
    rows: Ints,
    progress: Progress,
) -> Sample:
    count, width, targets = len(rows), values.shape[1], targets[rows]
    column_keys = np.zeros(width, np.uint64)
    target_keys = _mix((targets + 0.0).view(np.uint64)) if is_amount else np.uint64(0)
    row_keys = np.zeros(count, np.uint64)
    class_keys = np.zeros(0, np.uint64)
    # Rows are known by their columns and columns by their rows, so the keys sharpen in turns.
    for turn in range(4):
        contents, keys = _keys(
            values, rows, column_keys, row_keys, part(progress, turn / 8, (turn + 1) / 8)
        )
        if not is_amount:
            class_keys = _sums(targets, _mix(contents))
            target_keys = class_keys[targets]
        row_keys = _mix(contents + target_keys)
        if turn and len(np.unique(column_keys)) == width:
            break
        column_keys = keys
    if groups is not None:
        groups = np.unique(groups[rows], return_inverse=True)[1]
        row_keys = _mix(row_keys + _sums(groups, row_keys)[groups])

    order, columns = _shuffled(row_keys, part(progress, 0.5, 0.7)), np.argsort(column_keys)
    families = _copies(values, rows, columns, contents, part(progress, 0.7, 0.9))
    if groups is not None and groups.any():
        families = _linked(groups, families)
    progress(0.95)
    by_row = np.zeros(len(values), np.int64)
    by_row[rows] = _numbered(families, order)
    progress(1.0)
    order = rows[order]
    return Sample(
        rows=order[: np.clip(_MOST_CELLS // width, _LEAST_ROWS, _MOST_ROWS)],
        columns=columns,
        classes=np.argsort(class_keys)[np.sort(class_keys) != 0],
        order=order,
        families=by_row,
    )


def _shuffled(keys: Array, progress: Progress) -> Ints:
    progress(0.0)
    order = np.argsort(keys)
    progress(0.4)
    ordered = keys[order]
    if (ordered[1:] != ordered[:-1]).all():
        return order
    # Equal rows are told apart by a count, so that they do not stay side by side.
    ordered = _mix(ordered + (np.arange(len(keys)) - _run_starts(ordered)).astype(np.uint64))
    progress(0.6)
    return order[np.argsort(ordered)]


def _copies(values: Floats, rows: Ints, columns: Ints, contents: Array, progress: Progress) -> Ints:
    """For each row, one row that stands for all its copies.

    Where the columns have few values, equal rows are to be expected and are no copies.
    """
    progress(0.0)
    count = len(rows)
    firsts, kinds = distinct_rows(contents[:, None])
    twin, repeated = firsts[kinds], firsts[np.bincount(kinds) > 1]
    expected = np.full(len(repeated), float(count))
    for done, column in enumerate(columns):
        progress(0.5 + 0.5 * done / len(columns))
        if len(repeated) == 0:
            break
        cells, asked = np.sort(values[rows, column]), values[rows[repeated], column]
        expected *= (cells.searchsorted(asked, "right") - cells.searchsorted(asked)) / count
        repeated, expected = (
            repeated[expected >= _CHANCE_TWINS],
            expected[expected >= _CHANCE_TWINS],
        )
    by_chance = np.zeros(count, np.bool_)
    by_chance[repeated] = True
    return np.where(by_chance[twin], np.arange(count), twin)


def _linked(groups: Ints, copies: Ints) -> Ints:
    """Groups that share copies of a row become one, unless that leaves little to learn from."""
    apart = np.flatnonzero(groups != groups[copies])
    links = np.ones(len(apart)), (groups[apart], groups[copies[apart]])
    graph = coo_array(links, (groups.max() + 1,) * 2)
    linked = connected_components(graph, directed=False)[1][groups]
    return linked if np.bincount(linked).max() <= len(groups) / 2 else groups


def _numbered(families: Ints, order: Ints) -> Ints:
    """From 0, as `order` meets them."""
    count = len(order)
    first = np.full(count, count)
    np.minimum.at(first, families[order], np.arange(count))
    begins = np.zeros(count + 1, np.bool_)
    begins[first] = True
    numbered: Ints = (np.cumsum(begins) - 1)[first[families]]
    return numbered


def _run_starts(ordered: Array) -> Ints:
    """For each item, where its run of equal items begins."""
    begins = np.append(True, ordered[1:] != ordered[:-1])
    return np.maximum.accumulate(np.where(begins, np.arange(len(ordered)), 0))


def _sums(kinds: Ints, keys: Array) -> Array:
    sums = np.zeros(kinds.max() + 1, np.uint64)
    np.add.at(sums, kinds, keys)
    return sums


def _keys(
    values: Floats, rows: Ints, column_keys: Array, row_keys: Array, progress: Progress
) -> tuple[Array, Array]:
    """A key for each row's cells under the columns' keys, and the other way round."""
    contents, keys = np.zeros_like(row_keys), np.zeros_like(column_keys)
    step = max(1, _CELLS_AT_ONCE // len(keys))
    for start in range(0, len(rows), step):
        progress(start / len(rows))
        chunk = slice(start, start + step)
        cells = values.take(rows[chunk], axis=0)
        _add_cells(cells, column_keys, row_keys[chunk], contents[chunk], keys)
    return contents, keys


@inlined
def _mix(word: Any) -> Any:
    """The finaliser of SplitMix64, for one uint64 or an array of them."""
    word = word + np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@kernel
def _add_cells(
    values: Floats, column_keys: Array, row_keys: Array, row_sums: Array, column_sums: Array
) -> None:
    for row in range(len(values)):
        total, row_key = np.uint64(0), row_keys[row]
        for column in range(len(column_keys)):
            value = values[row, column]
            # Equal cells must have equal bits, which -0.0 and the many NaNs do not.
            cell = _mix(np.float64(np.inf if np.isnan(value) else value + 0.0).view(np.uint64))
            total += _mix(cell + column_keys[column])
            column_sums[column] += _mix(cell ^ row_key)
        row_sums[row] = total


def row_weights(families: Ints) -> Floats:
    """How much new evidence each row is. A large group holds more than one row's worth."""
    weights: Floats = 1 / np.minimum(np.bincount(families), 10)[families]
    return weights
