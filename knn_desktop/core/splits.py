"""Which rows each round of a test holds out. A group of rows is dealt as one."""

import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.core.examples import Examples
from knn_desktop.core.settings import Split, SplitKind
from knn_desktop.messages import Message, Note, UserError, number, percent

SEED = 0
_TOO_UNLIKELY = 1e-4
# Leaving out one group at a time learns afresh for each, so beyond this they go in batches.
_MOST_GROUP_ROUNDS = 100


def held_out_rows(examples: Examples, split: Split) -> tuple[list[Ints], list[Note]]:
    """The rows that each round holds out, in order, and what the user should know about them.

    To leave one row out at a time, they are the tenths that nothing is learned from.
    """
    if len(examples) < 2:
        raise UserError(Message("A test needs at least two rows."))
    if examples.groups is None:
        if split.kind is SplitKind.LEAVE_ONE_OUT:
            return _dealt(examples.labels, examples.classes, Split())[0], []
        return _dealt(examples.labels, examples.classes, split)

    # Groups are numbered as the file meets them, and take the class of their first row.
    _, firsts, groups = np.unique(examples.groups, return_index=True, return_inverse=True)
    groups, labels = firsts.argsort().argsort()[groups], examples.labels[np.sort(firsts)]
    if len(firsts) < 2:
        raise UserError(Message("A test needs at least two groups, and all rows are in one."))
    notes = []
    if split.kind is SplitKind.LEAVE_ONE_OUT:
        split = Split(folds=min(len(firsts), _MOST_GROUP_ROUNDS))
        if len(firsts) > split.folds:
            text = Message("The groups are too many to leave out singly, so they go in {n} folds.")
            notes.append(Note(text.format(n=split.folds)))
    elif split.kind in (SplitKind.FOLDS, SplitKind.BLOCKS) and len(firsts) < split.folds:
        split = Split(split.kind, len(firsts))
        text = Message("There are only {n} groups, so the test has {n} folds.")
        notes.append(Note(text.format(n=number(len(firsts)))))
    parts, more = _dealt(labels, (), split, Message("{n} groups", n=number(len(firsts))))
    return [np.flatnonzero(np.isin(groups, chosen, kind="table")) for chosen in parts], notes + more


def _dealt(
    labels: Ints, classes: tuple[str, ...], split: Split, what: Message | None = None
) -> tuple[list[Ints], list[Note]]:
    rows = len(labels)
    if split.kind in (SplitKind.FOLDS, SplitKind.BLOCKS):
        folds, notes = min(split.folds, rows), []
        if folds < split.folds:
            text = Message("There are only {n} rows, so the test has {n} folds.", n=number(folds))
            notes.append(Note(text))
        if split.kind is SplitKind.BLOCKS:
            return np.array_split(np.arange(rows), folds), notes
        dealt = _shuffled_by_class(labels)
        parts = [np.sort(dealt[fold::folds]) for fold in range(folds)]
        return parts, notes + _notes_on_rare(labels, classes, folds)
    # The small addition keeps 0.29 × 100 from rounding down to 28.
    tested = int(rows * split.fraction + (1e-9 if split.kind is SplitKind.FIRST else 0.5))
    if not 0 < tested < rows:
        raise UserError(
            Message(
                "{share} of {rows} leaves nothing to test, or nothing to learn from.",
                share=percent(split.fraction),
                rows=what or Message("{n} rows", n=number(rows)),
            )
        )
    if split.kind is SplitKind.FIRST:
        return [np.arange(tested)], _notes_on_order(labels, tested)
    evenly_spaced = (2 * np.arange(tested) + 1) * rows // (2 * tested)
    return [np.sort(_shuffled_by_class(labels)[evenly_spaced])], []


def _notes_on_order(labels: Ints, tested: int) -> list[Note]:
    shares = np.bincount(labels) / len(labels)
    absent = np.bincount(labels[:tested], minlength=len(shares)) == 0
    if (1 - shares[absent].sum()) ** tested > _TOO_UNLIKELY:
        return []
    text = Message(
        "The first rows lack some classes, so the rows seem sorted. Test a random share."
    )
    return [Note(text)]


def _notes_on_rare(labels: Ints, classes: tuple[str, ...], folds: int) -> list[Note]:
    sizes = np.bincount(labels).tolist()
    rare = [name for name, size in zip(classes, sizes, strict=False) if 0 < size < folds]
    if not rare:
        return []
    text = Message("Too rare to be in each of the {folds} folds: {classes}.", folds=number(folds))
    named = ", ".join(rare[:8]) + ("…" if len(rare) > 8 else "")
    return [Note(text.format(classes=named), tuple(rare[8:] and rare))]


def _shuffled_by_class(labels: Ints) -> Ints:
    """All rows, class after class. Classes come as the shuffle meets them, not by name."""
    shuffled = np.random.default_rng(SEED).permutation(len(labels))
    labels = labels[shuffled]
    first_seen = np.full(labels.max() + 1, len(labels))
    np.minimum.at(first_seen, labels, np.arange(len(labels)))
    rank = first_seen.argsort().argsort().astype(np.int16)
    return shuffled[np.argsort(rank[labels], kind="stable")]
