"""Which rows each round of a test holds out."""

import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.core.examples import Examples
from knn_desktop.core.settings import Split, SplitKind
from knn_desktop.messages import Note, UserError, number, percent, tr

SEED = 0
_TOO_UNLIKELY = 1e-4


def held_out_rows(examples: Examples, split: Split) -> tuple[list[Ints], list[Note]]:
    """The rows that each round tests, in order, and what the user should know about them."""
    rows = len(examples)
    if rows < 2:
        raise UserError(tr("A test needs at least two rows."))
    if split.kind in (SplitKind.FOLDS, SplitKind.LEAVE_ONE_OUT):
        return _folds(examples, split.folds)
    # The small addition keeps 0.29 × 100 from rounding down to 28.
    tested = int(rows * split.fraction + (1e-9 if split.kind is SplitKind.FIRST else 0.5))
    if not 0 < tested < rows:
        raise UserError(
            tr("{share} of {rows} rows leaves nothing to test, or nothing to learn from.").format(
                share=percent(split.fraction), rows=number(rows)
            )
        )
    if split.kind is SplitKind.FIRST:
        return [np.arange(tested)], _notes_on_order(examples, tested)
    evenly_spaced = (2 * np.arange(tested) + 1) * rows // (2 * tested)
    return [np.sort(_shuffled_by_class(examples)[evenly_spaced])], []


def _notes_on_order(examples: Examples, tested: int) -> list[Note]:
    shares = np.bincount(examples.labels) / len(examples)
    absent = np.bincount(examples.labels[:tested], minlength=len(shares)) == 0
    if (1 - shares[absent].sum()) ** tested > _TOO_UNLIKELY:
        return []
    text = tr("The first rows lack some classes, so the rows seem sorted. Test a random share.")
    return [Note(text)]


def _folds(examples: Examples, asked: int) -> tuple[list[Ints], list[Note]]:
    folds = min(asked, len(examples))
    notes = []
    if folds < asked:
        text = tr("There are only {n} rows, so the test has {n} folds.")
        notes.append(Note(text.format(n=number(folds))))
    sizes = np.bincount(examples.labels)
    rare = [examples.classes[label] for label in np.flatnonzero((sizes > 0) & (sizes < folds))]
    if rare:
        text = tr("Too rare to be in each of the {folds} folds: {classes}.")
        named = ", ".join(rare[:8]) + ("…" if len(rare) > 8 else "")
        notes.append(
            Note(text.format(folds=number(folds), classes=named), tuple(rare[8:] and rare))
        )
    dealt = _shuffled_by_class(examples)
    return [np.sort(dealt[fold::folds]) for fold in range(folds)], notes


def _shuffled_by_class(examples: Examples) -> Ints:
    """All rows, class after class. Classes come as the shuffle meets them, not by name."""
    shuffled = np.random.default_rng(SEED).permutation(len(examples))
    labels = examples.labels[shuffled]
    first_seen = np.full(len(examples.classes), len(examples))
    np.minimum.at(first_seen, labels, np.arange(len(examples)))
    rank = first_seen.argsort().argsort().astype(np.int16)
    return shuffled[np.argsort(rank[labels], kind="stable")]
