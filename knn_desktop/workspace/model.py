"""A classifier together with its data set, so that it can speak of rows and columns by name."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_desktop.core.arrays import Array, Floats
from knn_desktop.core.classifier import Classifier, lowered_k_notes
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.settings import Metric, Settings
from knn_desktop.core.vote import Tie, tie_sentence
from knn_desktop.messages import Note, number, tr
from knn_desktop.readers.tables.features import UNSEEN, Feature, shown_value
from knn_desktop.workspace.dataset import Dataset, ImageData, TableData
from knn_desktop.workspace.queries import Queries


@dataclass(frozen=True, eq=False)
class Classified:
    """A verdict on each of some queries. A blank drawing has None for its label."""

    queries: Queries
    labels: list[str | None]
    shares: Floats
    remarks: dict[int, list[str]]


@dataclass(frozen=True, eq=False)
class Model:
    data: Dataset
    classifier: Classifier
    # Spares calibrating again when the examples are the same but for a taught drawing.
    known_threshold: float | None = None

    @staticmethod
    def fitted(
        data: Dataset, settings: Settings, progress: Progress = silent, last: "Model | None" = None
    ) -> "Model":
        """`last` is an earlier model, whose preparation is reused if it fits."""
        if last and last.data is data and last.classifier.pool.metric is settings.metric:
            pool = last.classifier.pool
        else:
            pool = data.pool(settings.metric, part(progress, 0, 0.6))
        return Model(data, Classifier(pool, settings, progress=part(progress, 0.6, 1)))

    @property
    def notes(self) -> list[Note]:
        if self.classifier.settings.k is not None:
            return self.warnings
        text = tr("k = {k} was chosen from the training rows alone.")
        return [Note(text.format(k=number(self.classifier.k))), *self.warnings]

    @cached_property
    def warnings(self) -> list[Note]:
        classifier = self.classifier
        notes = lowered_k_notes(classifier.settings.k, classifier.rows)
        if isinstance(self.data, TableData) and classifier.scaling:
            text = tr("{column} is constant in the training rows, so it is unused.")
            unused = np.flatnonzero(~classifier.scaling.used)
            notes += [Note(text.format(column=self.data.features[c].name)) for c in unused]
        return notes

    @cached_property
    def unlike_threshold(self) -> float:
        from knn_desktop.core.shapes.novelty import unlike_threshold

        return self.known_threshold or unlike_threshold(self.classifier.pool.space.points)

    def is_unlike(self, bitmap: Array, nearest_distance: float) -> bool:
        from knn_desktop.core.shapes.novelty import is_unlike

        return is_unlike(bitmap, nearest_distance, self.unlike_threshold)

    def remarks(self, queries: Array, nearest: Floats, typed: bool = True) -> dict[int, list[str]]:
        """What is unusual about each query, by position. A file's reader notes new categories."""
        if isinstance(self.data, TableData):
            return self._cell_remarks(self.data.features, queries, typed)
        remarks = {}
        for position, bitmap in enumerate(queries):
            if not bitmap.any():
                remarks[position] = [tr("The drawing is blank.")]
            elif self.classifier.settings.metric is Metric.SHAPE and self.is_unlike(
                bitmap, nearest[position]
            ):
                remarks[position] = [tr("This looks like none of the examples.")]
        return remarks

    def classify(self, queries: Queries, progress: Progress = silent) -> Classified:
        verdicts = self.classifier.classify(queries.values, None, progress)
        classes = self.data.examples.classes
        labels: list[str | None] = [classes[winner] for winner in verdicts.winners[:, 0].tolist()]
        remarks = defaultdict(
            list, self.remarks(queries.values, verdicts.nearest, queries.table is None)
        )
        for position, notes in queries.row_notes.items():
            remarks[position][:0] = notes
        for tie in (Tie.NEAREST, Tie.COMMONER, Tie.NAME):
            progress(1.0)
            sentence = tie_sentence(tie)
            for position in np.flatnonzero(verdicts.ties == tie).tolist():
                remarks[position].append(sentence)
        if isinstance(self.data, ImageData):
            for position in np.flatnonzero(~queries.values.any(axis=1)).tolist():
                labels[position], remarks[position] = None, remarks[position][:1]
        return Classified(queries, labels, verdicts.shares, dict(remarks))

    def _cell_remarks(
        self, features: tuple[Feature, ...], queries: Floats, typed: bool
    ) -> dict[int, list[str]]:
        scaling = self.classifier.scaling
        assert scaling is not None
        remarks = defaultdict(list)
        missing, outside = np.isnan(queries), scaling.outside(queries)
        unseen = (queries == UNSEEN) & scaling.categorical & typed
        for column in np.flatnonzero((missing | outside | unseen).any(axis=0) & scaling.used):
            feature = features[column]
            fields = {
                "column": feature.name,
                "low": shown_value(feature, scaling.low[column], 6),
                "high": shown_value(feature, scaling.high[column], 6),
            }
            if missing[:, column].any():
                fields["fill"] = shown_value(feature, scaling.fill[column], 6)
            beyond = tr("{column} is out of range: the training rows go from {low} to {high}.")
            if len(queries) == 1:
                # The value as it was read, in case that is not what the user meant.
                fields["value"] = shown_value(feature, queries[0, column])
                beyond = tr("{column} is out of range: {value} is not between {low} and {high}.")
            for cells, text in (
                (missing, tr("{column} is missing, so the typical value stands in: {fill}.")),
                (outside, beyond),
                (unseen, tr("{column} has a value that no training row has.")),
            ):
                if len(positions := np.flatnonzero(cells[:, column])):
                    remark = text.format(**fields)
                    for position in positions.tolist():
                        remarks[position].append(remark)
        return dict(remarks)
