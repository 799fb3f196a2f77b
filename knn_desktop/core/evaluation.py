"""What came of testing a model on rows that it did not learn from."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor, textbook
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.scores import AmountScores, Scores, within
from knn_desktop.core.settings import Metric, Settings, Split, SplitKind
from knn_desktop.core.threshold import Roc, decided, positive_class, roc_curve
from knn_desktop.messages import Note

# Answers count as equally clear within the first of these reaches that takes in enough cases.
_ALIKE_SHARES, _ENOUGH_CASES = (0.025, 0.05, 0.1, 0.15), 20


class Curve(NamedTuple):
    """The error rate, or the RMSE, at each k: on the tested rows and on the training rows."""

    ks: Ints
    test: Floats
    training: Floats


@dataclass(frozen=True, eq=False)
class Round:
    """What was learned from one set of training rows."""

    held_out: Ints
    k: int
    class_rows: Ints
    mean: float
    importance: Floats | None
    training_losses: Floats  # at each k of the curve


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Its arrays have an entry a case, in the order of the tested rows."""

    points: Points
    settings: Settings
    split: Split
    tested: Examples  # where the cases come from: the test set, or the examples themselves
    classes: tuple[str, ...]  # the examples' classes, then any that only the test set has
    total: int  # the cases of the whole test, of which these may be a sample
    rounds: list[Round]
    rows: Ints
    round_of: Ints
    real: Array
    voted: Array  # the answers of the plain vote, before any threshold
    predicted: Array
    shares: Floats
    class_shares: Array | None
    ranges: Floats | None
    twins: Mask  # the case equals a training row
    curve: Curve | None
    notes: list[Note]

    @property
    def examples(self) -> Examples:
        return self.points.examples

    @property
    def is_amount(self) -> bool:
        return self.examples.is_amount

    @property
    def is_sample(self) -> bool:
        return len(self.rows) < self.total

    @property
    def k(self) -> int:
        """The k that most rounds used."""
        return Counter(sorted(one.k for one in self.rounds)).most_common(1)[0][0]

    @property
    def importance(self) -> Floats | None:
        """Each column's share of a learned distance, averaged over the rounds."""
        shares = [one.importance for one in self.rounds if one.importance is not None]
        if not shares:
            return None
        sums: Floats = np.sum(shares, axis=0)
        return sums / (sums.sum() or 1)

    @property
    def settings_used(self) -> Settings:
        """The textbook's, where there were too few rows to learn a distance from."""
        fell_back = self.settings.metric is Metric.LEARNED and self.importance is None
        return textbook(self.settings) if fell_back else self.settings

    @cached_property
    def scores(self) -> Scores | AmountScores:
        return self.scores_of(slice(None))

    def scores_of(self, cases: Mask | slice) -> Scores | AmountScores:
        real, predicted, twins = self.real[cases], self.predicted[cases], self.twins[cases]
        groups = None if self.tested.groups is None else self.tested.groups[self.rows[cases]]
        if self.ranges is not None:
            guesses = np.array([one.mean for one in self.rounds])[self.round_of[cases]]
            return AmountScores(real, predicted, self.ranges[cases], guesses, twins, groups)
        class_rows = np.sum([one.class_rows for one in self.rounds], axis=0)
        return Scores(real, predicted, len(self.classes), class_rows, twins, groups)

    @cached_property
    def positive(self) -> int | None:
        return positive_class(self.examples, self.settings)

    @cached_property
    def roc(self) -> Roc | None:
        if self.positive is None or self.class_shares is None:
            return None
        return roc_curve(self.class_shares[:, self.positive], self.real == self.positive)

    @property
    def f1(self) -> float | None:
        """That of the class to look for; without one, the mean over the classes."""
        if not isinstance(scores := self.scores, Scores):
            return None
        f1 = float(np.nanmean(scores.f1) if self.positive is None else scores.f1[self.positive])
        return None if np.isnan(f1) else f1

    def with_threshold(self, threshold: float | None, positive: str | None = None) -> "Evaluation":
        """The same votes, read with another threshold. Nothing is searched again."""
        settings = replace(self.settings, threshold=threshold, positive=positive)
        sought = positive_class(self.examples, settings)
        if threshold is None and self.settings.threshold is None:
            return replace(self, settings=settings)
        assert sought is not None
        assert self.class_shares is not None
        predicted = (
            self.voted if threshold is None else decided(self.class_shares, sought, threshold)
        )
        shares = np.where(predicted, self.class_shares[:, 1], self.class_shares[:, 0])
        return replace(self, settings=settings, predicted=predicted, shares=shares.astype(float))

    def reliability(self, share: float) -> tuple[int, int] | None:
        """Of the answers about this clear, how many were right, and how many there were."""
        shares, right = self._by_clearness
        for reach in _ALIKE_SHARES if not self.is_amount else ():
            start, end = np.searchsorted(shares, [share - reach, share + reach]).tolist()
            if end - start >= _ENOUGH_CASES:
                return int(right[end] - right[start]), end - start
        return None

    @cached_property
    def _by_clearness(self) -> tuple[Floats, Ints]:
        order = np.argsort(self.shares)
        return self.shares[order], np.append(0, np.cumsum((self.real == self.predicted)[order]))

    def cases(self, mistakes: bool = False, cell: tuple[int, int] | None = None) -> Ints:
        """All cases, the wrong ones, or those in one (real, predicted) cell of the matrix.

        An amount is wrong if it lies outside its range, and the worst come first.
        """
        if cell is not None:
            return np.flatnonzero((self.real == cell[0]) & (self.predicted == cell[1]))
        if not mistakes:
            return np.arange(len(self.rows))
        if self.ranges is None:
            return np.flatnonzero(self.real != self.predicted)
        wrong = np.flatnonzero(~within(self.real, self.ranges))
        return wrong[np.argsort(-np.abs(self.real - self.predicted)[wrong], kind="stable")]

    def revisit(self, case: int, progress: Progress = silent) -> tuple[Predictor, Array]:
        """The predictor that judged a case, and the case itself."""
        one, row = self.rounds[self.round_of[case]], self.rows[case : case + 1]
        settings = replace(self.settings, k=one.k)
        predictor = Predictor(self.points, settings, one.held_out, progress)
        if self.split.kind is SplitKind.LEAVE_ONE_OUT and self.examples.groups is None:
            predictor = Predictor(self.points, settings, row, teacher=predictor)
        return predictor, self.tested.values[row[0]]
