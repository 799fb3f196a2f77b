"""Training rows and settings, put together to answer queries."""

from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from knn_desktop.core import learned as learning
from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.ranges import NO_MARGIN, Margin, fit_margin
from knn_desktop.core.results import Answer, Predictions, Tie
from knn_desktop.core.scaling import Scaling, extreme_points
from knn_desktop.core.settings import LEAST_ROWS_TO_LEARN, Metric, Scale, Settings, Weights
from knn_desktop.core.threshold import decided, positive_class
from knn_desktop.core.training import NO_ROWS, TrainingSet
from knn_desktop.core.tuning import best_k, left_out_sample
from knn_desktop.core.vote import Weighting
from knn_desktop.messages import Message, Note, counted, number

# An amount's range is judged on so many rows.
_RANGE_ROWS = 1_000


class Predictor:
    """Learns from the rows that are not held out; they are also the ones that vote.

    Given a `teacher`, it takes over that one's distance, k and range in place of learning them.
    """

    def __init__(
        self,
        points: Points,
        settings: Settings,
        held_out: Ints = NO_ROWS,
        progress: Progress = silent,
        teacher: "Predictor | None" = None,
    ) -> None:
        self.points, self.examples, self.asked = points, points.examples, settings
        self.rows, self._held_out = len(self.examples) - len(held_out), held_out
        self.positive = positive_class(self.examples, settings)
        self.learned: learning.LearnedDistance | None = None
        self._margin: Margin | None = teacher.margin() if teacher else None
        if settings.metric is Metric.LEARNED and (teacher or self).rows < LEAST_ROWS_TO_LEARN:
            settings = textbook(settings)
            points = Points(self.examples, settings.metric)
        self.settings = settings
        if settings.metric is Metric.LEARNED:
            self._training = self._learn(teacher, progress)
        else:
            weighting = Weighting(inverse=settings.weights is Weights.DISTANCE)
            self._training = TrainingSet(points, held_out, settings.scale, weighting)
        chooser = teacher or self.learned
        k = settings.k or (chooser.k if chooser else best_k(self._training, progress))
        self.k: int = min(k, self.rows)

    def with_k(self, k: int) -> "Predictor":
        other = copy(self)
        other.k, other._margin = min(k, self.rows), self._margin if k == self.k else None
        return other

    def with_settings(self, settings: Settings) -> "Predictor | None":
        """For settings that need nothing learned again: a given k, or another threshold."""

        def updated(old: Settings) -> Settings:
            return replace(
                old, k=settings.k, positive=settings.positive, threshold=settings.threshold
            )

        if updated(self.asked) != settings or (self.asked.k and not settings.k):
            return None
        other = self.with_k(settings.k or self.k)
        other.asked, other.settings = settings, updated(self.settings)
        other.positive = positive_class(self.examples, settings)
        return other

    @cached_property
    def in_training(self) -> Mask:
        mask = np.ones(len(self.examples), np.bool_)
        mask[self._held_out] = False
        return mask

    @cached_property
    def scaling(self) -> Scaling | None:
        """Of a table's own columns. With a learned distance it gives only ranges and fill-ins."""
        if not self.learned:
            return self._training.scaling
        columns, counts = self.examples.values.T, self.in_training.view("i1")
        ends = extreme_points(columns)
        return Scaling(columns, ends, counts, self.examples.is_category, Scale.MINMAX)

    def margin(self, progress: Progress = silent) -> Margin:
        """How far an amount's range reaches to either side."""
        if self._margin is not None:
            return self._margin
        if not self.examples.is_amount or self.rows < 2:
            return NO_MARGIN
        if self.learned:
            real, answers = self.learned.judged_amounts, self.learned.answers_at(self.k)
            weights: Ints = np.ones(len(real), np.int64)
        else:
            rows, weights, found = left_out_sample(self._training, _RANGE_ROWS, self.k, progress)
            real, answers = self.examples.targets[rows], found.predicted
        self._margin = fit_margin(answers, np.abs(real - answers), weights)
        return self._margin

    def predict(
        self, queries: Array, progress: Progress = silent, ks: Ints | None = None
    ) -> Predictions:
        """With `ks`, it also answers for each of those, from the same search."""
        located, baselines = self._located(queries, part(progress, 0, 0.1))
        result = self._training.predict(located, self._ks(ks), part(progress, 0.1, 0.95))
        result = self._finished(result, baselines, part(progress, 0.95, 1))
        for query, row in self._taught_matches(queries).items():
            result.by_k[query] = label = self.examples.labels[row]
            result.ties_by_k[query], result.shares[query] = Tie.NONE, 1
            if result.class_shares is not None:
                result.class_shares[query] = np.arange(len(self.examples.classes)) == label
        return result

    def predict_rows(
        self, rows: Ints, progress: Progress = silent, ks: Ints | None = None
    ) -> Predictions:
        """For rows of the examples: all held out, or all in training and their own neighbours."""
        if self.learned and not self.in_training[rows[0]]:
            return self.predict(self.examples.values.take(rows, axis=0), progress, ks)
        places = self._places(rows)
        result = self._training.predict_rows(places, self._ks(ks), part(progress, 0, 0.95))
        return self._finished(result, self._baselines(places), part(progress, 0.95, 1))

    def predict_left_out(
        self, rows: Ints, progress: Progress = silent, ks: Ints | None = None, rescale: bool = False
    ) -> Predictions:
        """For training rows, each by the others. `rescale` keeps it out of the scaling too."""
        places, step = self._places(rows), part(progress, 0, 0.95)
        rescale = rescale and not self.learned
        result = self._training.predict_left_out(places, self._ks(ks), step, rescale)
        return self._finished(result, self._baselines(places), part(progress, 0.95, 1))

    def answer(self, query: Array) -> Answer:
        return self.answers(query[None])[0]

    def answers(self, queries: Array, progress: Progress = silent) -> list[Answer]:
        """Each answer in full, with the rows that voted."""
        located, baselines = self._located(queries, silent)
        answers = self._training.answers(located, self.k, None, progress)
        answers = self._finished_answers(answers, baselines)
        for query, row in self._taught_matches(queries).items():
            winner = int(self.examples.labels[row])
            votes = 1.0 * (np.arange(len(self.examples.classes)) == winner)
            listed = np.array([row]), np.zeros(1), np.ones(1)
            answers[query] = Answer(*listed, 1, 1, winner, votes, taught=True)
        return answers

    def answers_left_out(self, rows: Ints, progress: Progress = silent) -> list[Answer]:
        """The same for training rows, each by the others."""
        points, places = self._training.points, self._places(rows)
        located = points.space.points.take(points.row_point[places], axis=0)
        answers = self._training.answers(located, self.k, places, progress)
        return self._finished_answers(answers, self._baselines(places))

    def nearest_rows(self, query: Array) -> Ints:
        """The k nearest rows and their ties, whether or not the weights would let them vote."""
        equal = copy(self._training)
        equal.weighting = Weighting()
        return self._rows_at(equal.answers(self._located(query[None], silent)[0], self.k)[0].rows)

    def _learn(self, teacher: "Predictor | None", progress: Progress) -> TrainingSet:
        """The training rows alone, in coordinates that are searched as they are."""
        examples = self.examples
        self._rows = rows = np.flatnonzero(self.in_training)
        table = examples.values, examples.is_category, examples.targets, examples.is_amount
        learned = (teacher and teacher.learned) or learning.learn_distance(
            *table, examples.groups, part(progress, 0, 0.6), rows
        )
        coordinates, baselines = learned.place(examples.values, part(progress, 0.6, 0.7), rows)
        self.learned, self._training_baselines = learned, baselines
        residuals = None if examples.amounts is None else examples.amounts[rows] - baselines
        placed = Examples(coordinates, examples.labels[rows], examples.classes, amounts=residuals)
        points = Points(placed, Metric.MANHATTAN, part(progress, 0.7, 1), scaled=False)
        return TrainingSet(points, NO_ROWS, Scale.NONE, Weighting(falloff=float(learned.falloff)))

    def _located(self, queries: Array, progress: Progress) -> tuple[Array, Floats | None]:
        if self.learned:
            return self.learned.place(np.asarray(queries, np.float64), progress)
        return self.points.located(queries, progress), None

    def _places(self, rows: Ints) -> Ints:
        """Where these rows are among those that are searched."""
        return np.searchsorted(self._rows, rows) if self.learned else rows

    def _rows_at(self, places: Ints) -> Ints:
        return self._rows[places] if self.learned else places

    def _baselines(self, places: Ints) -> Floats | None:
        return self._training_baselines[places] if self.learned else None

    def _restored(self, means: Floats, baselines: Floats | None) -> Floats:
        return means if baselines is None else means + baselines

    def _ks(self, ks: Ints | None) -> Ints:
        return np.array([self.k]) if ks is None else np.append(ks, self.k)

    def _ranges(self, values: Floats, progress: Progress = silent) -> Floats:
        margin = self.margin(progress).at(values)
        floor = np.minimum(values, 0) if self._never_negative else -np.inf
        return np.column_stack([np.maximum(values - margin, floor), values + margin])

    @cached_property
    def _never_negative(self) -> bool:
        return not ((self.examples.targets < 0) & self.in_training).any()

    def _finished(
        self, result: Predictions, baselines: Floats | None, progress: Progress
    ) -> Predictions:
        if self.examples.is_amount:
            by_k = self._restored(result.by_k, None if baselines is None else baselines[:, None])
            return replace(result, by_k=by_k, ranges=self._ranges(by_k[:, -1], progress))
        if self.settings.threshold is not None:
            assert result.class_shares is not None
            assert self.positive is not None
            result.by_k[:, -1] = decided(
                result.class_shares, self.positive, self.settings.threshold
            )
            result.shares[:] = result.class_shares[np.arange(len(result.shares)), result.predicted]
            result.ties_by_k[:, -1] = Tie.NONE
        return result

    def _finished_answers(self, answers: list[Answer], baselines: Floats | None) -> list[Answer]:
        def finished(query: int, answer: Answer) -> Answer:
            rows = self._rows_at(answer.rows)
            if answer.value is not None:
                baseline = None if baselines is None else baselines[query : query + 1]
                value = self._restored(np.array([answer.value]), baseline)
                residuals = self._training.examples.targets[answer.rows]
                adjusts = self.learned and self.learned.adjustment > 0
                return replace(
                    answer,
                    rows=rows,
                    value=float(value[0]),
                    range=tuple(self._ranges(value)[0].tolist()),
                    row_values=self.examples.targets[rows],
                    adjusted=self._restored(residuals, baseline) if adjusts else None,
                )
            if self.settings.threshold is not None:
                assert self.positive is not None
                shares = answer.shares.astype(np.float32)
                winner = int(decided(shares, self.positive, self.settings.threshold))
                overturned = winner != answer.winner or bool(answer.tie)
                answer = replace(answer, winner=winner, tie=Tie.NONE, by_threshold=overturned)
            return replace(answer, rows=rows) if self.learned else answer

        return [finished(query, answer) for query, answer in enumerate(answers)]

    def _taught_matches(self, queries: Array) -> dict[int, int]:
        """The queries that equal a decisive row, and that row."""
        if not self._decisive:
            return {}
        rows = (self._decisive.get(query.tobytes()) for query in queries)
        return {query: row for query, row in enumerate(rows) if row is not None}

    @cached_property
    def _decisive(self) -> dict[bytes, int]:
        examples = self.examples
        rows = NO_ROWS if examples.decisive is None else examples.decisive
        return {examples.values[row].tobytes(): int(row) for row in rows if self.in_training[row]}


def textbook(settings: Settings) -> Settings:
    """The textbook method with the same k and threshold."""
    return Settings(settings.k, positive=settings.positive, threshold=settings.threshold)


def fitting_notes(asked: Settings, learning_rows: int, rows: int) -> list[Note]:
    """Where too few rows to learn from, or to vote, keep the settings from being followed."""
    notes = []
    if asked.metric is Metric.LEARNED and learning_rows < LEAST_ROWS_TO_LEARN:
        text = Message(
            "With fewer than {n} training rows to learn a distance from, this is textbook kNN.",
            n=LEAST_ROWS_TO_LEARN,
        )
        notes.append(Note(text))
    if asked.k and asked.k > rows:
        text = counted(
            rows,
            Message("k is lowered from {k} to 1, because there is only one training row."),
            Message("k is lowered from {k} to {n}, because there are only {n} training rows."),
            k=number(asked.k),
        )
        notes.append(Note(text))
    return notes
