"""A predictor together with its data set, so that it can speak of rows and columns by name."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from knn_desktop.core import shapes
from knn_desktop.core.arrays import Array, Bitmaps, Floats, Mask
from knn_desktop.core.predictor import Predictor, fitting_notes
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.results import Answer, Predictions, Tie
from knn_desktop.core.settings import Metric, Settings, image_defaults
from knn_desktop.core.suspects import checking
from knn_desktop.core.vote import tie_sentence
from knn_desktop.core.working import Working, work_out
from knn_desktop.messages import Message, Note, Text, number
from knn_desktop.readers.images import Origin
from knn_desktop.readers.pictures.page import Writing
from knn_desktop.readers.tables.features import UNSEEN, Feature, shown_value
from knn_desktop.workspace.dataset import Dataset, ImageData, TableData
from knn_desktop.workspace.queries import Queries

UNLIKE = Message("This looks like none of the examples.")


@dataclass(frozen=True, eq=False)
class Model:
    data: Dataset
    predictor: Predictor
    # Images: the other method, with its defaults.
    other: "Model | None" = None
    # Spares calibrating again when the examples are the same but for a taught drawing.
    known_threshold: float | None = None

    @property
    def settings(self) -> Settings:
        return self.predictor.asked

    @property
    def k(self) -> int:
        return self.predictor.k

    def by(self, metric: Metric) -> "Model | None":
        """Whichever of this model and its companion has that metric."""
        return self if self.settings.metric is metric else self.other and self.other.by(metric)

    @property
    def notes(self) -> list[Note]:
        if self.settings.k is not None:
            return self.warnings
        text = Message("k = {k} was chosen from the training rows alone.", k=number(self.k))
        return [Note(text), *self.warnings]

    @cached_property
    def warnings(self) -> list[Note]:
        predictor = self.predictor
        notes = fitting_notes(self.settings, predictor.rows, predictor.rows)
        if isinstance(self.data, TableData) and predictor.scaling:
            text = Message("{column} is constant in the training rows, so it is unused.")
            unused = np.flatnonzero(~predictor.scaling.used)
            notes += [Note(text.format(column=self.data.features[c].name)) for c in unused]
        return notes

    @cached_property
    def novelty(self) -> "shapes.Novelty":
        """What is usual among the examples. Only for a model that matches by shape."""
        examples, features = self.data.examples, self.predictor.points.space.points
        return shapes.Novelty.of(
            examples.values, examples.labels, features, threshold=self.known_threshold
        )

    def unlike(self, bitmaps: Bitmaps, nearest: Floats) -> Mask:
        """Which drawings, this far from their nearest example, look like none of them."""
        if self.settings.metric is not Metric.SHAPE:
            return np.zeros(len(bitmaps), np.bool_)
        return self.novelty.unlike(bitmaps, nearest)

    def remarks(
        self, queries: Array, nearest: Floats, typed: bool = True
    ) -> dict[int, list[Message]]:
        """What is unusual about each query, by position. A file's reader notes new categories."""
        if isinstance(self.data, TableData):
            return self._cell_remarks(self.data.features, queries, typed)
        remarks = {at: [UNLIKE] for at in np.flatnonzero(self.unlike(queries, nearest)).tolist()}
        blank = np.flatnonzero(~queries.any(axis=1)).tolist()
        return remarks | {at: [Message("The drawing is blank.")] for at in blank}

    def _cell_remarks(
        self, features: tuple[Feature, ...], queries: Floats, typed: bool
    ) -> dict[int, list[Message]]:
        scaling = self.predictor.scaling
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
            beyond = Message("{column} is out of range: the training rows go from {low} to {high}.")
            if len(queries) == 1:
                # The value as it was read, in case that is not what the user meant.
                fields["value"] = shown_value(feature, queries[0, column])
                beyond = Message(
                    "{column} is out of range: {value} is not between {low} and {high}."
                )
            for cells, text in (
                (missing, Message("{column} is missing, so the typical value stands in: {fill}.")),
                (outside, beyond),
                (unseen, Message("{column} has a value that no training row has.")),
            ):
                if len(positions := np.flatnonzero(cells[:, column])):
                    remark = text.format(**fields)
                    for position in positions.tolist():
                        remarks[position].append(remark)
        return dict(remarks)


@dataclass(frozen=True, eq=False)
class Explanation:
    """One query with its answer, and all that a screen shows of it."""

    model: Model
    query: Array
    answer: Answer
    remarks: list[Message] = field(default_factory=list)
    working: Working | None = None
    outside: list[int] = field(default_factory=list)  # the columns that are out of range
    other: tuple[Metric, str] | None = None  # what the other method makes of a drawing
    unlike: bool = False

    @property
    def label(self) -> str | None:
        classes = self.model.data.examples.classes
        return classes[self.answer.winner] if classes else None


@dataclass(frozen=True, eq=False)
class Batch:
    """Many queries with their answers. An amount and a blank drawing have None for a label."""

    queries: Queries
    predictions: Predictions
    labels: list[str | None]
    remarks: dict[int, list[Text]]
    # All the characters of each query that is a picture. Its label is their text.
    writings: Mapping[int, Writing] = field(default_factory=dict)

    def has_vote(self, position: int) -> bool:
        """Whether one vote gave the answer: not for a blank, nor for several characters."""
        writing = self.writings.get(position)
        answered = self.labels[position] is not None or self.predictions.ranges is not None
        return answered and not (writing and len(writing.characters) > 1)


def fit(
    data: Dataset,
    settings: Settings,
    progress: Progress = silent,
    last: Model | None = None,
    compare: bool = True,
) -> Model:
    """`last` is reused where it can be. `compare` gives images the other method too."""
    if isinstance(data, TableData) or not compare:
        return _fit_one(data, settings, progress, last)

    def by(metric: Metric, start: float, end: float) -> Model:
        chosen = settings if settings.metric is metric else image_defaults(metric)
        return _fit_one(data, chosen, part(progress, start, end), last and last.by(metric))

    shape, pixels = by(Metric.SHAPE, 0, 0.9), by(Metric.PIXELS, 0.9, 1)
    earlier = last and last.by(Metric.SHAPE)
    if earlier and _untaught(data) and _untaught(data) == _untaught(earlier.data):
        shape = replace(shape, known_threshold=earlier.novelty.threshold)
    chosen, other = (shape, pixels) if settings.metric is Metric.SHAPE else (pixels, shape)
    model = replace(chosen, other=other)
    # Compiling and calibrating happen now, and not under the user's first stroke.
    ask(model, data.images.bitmaps[0])
    return model


def ask(model: Model, query: Array) -> Explanation:
    answer = model.predictor.answer(query)
    if isinstance(model.data, TableData):
        return _worked_out(model, query, answer)
    if model.other is None:
        return Explanation(model, query, answer)
    second = model.other.predictor.answer(query)
    other = model.other.settings.metric, model.data.examples.classes[second.winner]
    shape, by_shape = (model.other, second) if other[0] is Metric.SHAPE else (model, answer)
    unlike = bool(shape.unlike(query[None], by_shape.distances[:1])[0])
    return Explanation(model, query, answer, [UNLIKE] * unlike, other=other, unlike=unlike)


def ask_row(model: Model, row: int) -> Explanation:
    """A training row of a table, as the others answer it."""
    query = model.data.examples.values[row]
    if model.predictor.rows < 2:
        return ask(model, query)
    return _worked_out(model, query, model.predictor.answers_left_out(np.array([row]))[0], row)


def check_row(model: Model, row: int) -> Explanation:
    """The same, with the neighbours that Rows to check hears."""
    return ask_row(Model(model.data, checking(model.predictor)), row)


def predict(
    model: Model,
    queries: Queries,
    progress: Progress = silent,
    writings: Mapping[int, Writing] | None = None,
) -> Batch:
    found, classes = model.predictor.predict(queries.values, progress), model.data.examples.classes
    labels: list[str | None] = [None] * len(queries.values)
    if classes:
        labels = [classes[winner] for winner in found.predicted.tolist()]
    remarks: dict[int, list[Text]] = defaultdict(list)
    for position, notes in queries.row_notes.items():
        remarks[position] += notes
    for position, more in model.remarks(queries.values, found.nearest, not queries.table).items():
        remarks[position] += more
    for tie in (Tie.NEAREST, Tie.COMMONER, Tie.NAME):
        progress(1.0)
        sentence = tie_sentence(tie)
        for position in np.flatnonzero(found.ties == tie).tolist():
            remarks[position].append(sentence)
    if isinstance(model.data, ImageData):
        for position in np.flatnonzero(~queries.values.any(axis=1)).tolist():
            labels[position], remarks[position] = None, remarks[position][:1]
    for position, writing in (writings or {}).items():
        if len(characters := writing.characters) > 1:
            labels[position], found.shares[position] = (
                writing.text,
                min(c.share for c in characters),
            )
            doubt = Message("Character {n}, “{label}”, is doubtful.")
            remarks[position] = [
                doubt.format(n=n, label=each.label)
                for n, each in enumerate(characters, 1)
                if each.doubtful
            ]
            if found.class_shares is not None:
                found.class_shares[position] = np.nan
    return Batch(queries, found, labels, dict(remarks), writings or {})


def as_matched(bitmap: Bitmaps) -> Array:
    """The grey picture that shape matching makes of a drawing."""
    return shapes.normalised(bitmap)


def _worked_out(model: Model, query: Floats, answer: Answer, row: int = -1) -> Explanation:
    predictor = model.predictor
    assert predictor.scaling is not None
    remarks = model.remarks(query[None], answer.distances).get(0, [])
    outside = np.flatnonzero(predictor.scaling.outside(query)).tolist()
    return Explanation(
        model, query, answer, remarks, work_out(predictor, query, answer, row), outside
    )


def _fit_one(data: Dataset, settings: Settings, progress: Progress, last: Model | None) -> Model:
    predictor = None
    if last and last.data is data and last.settings.metric is settings.metric:
        points, predictor = last.predictor.points, last.predictor.with_settings(settings)
    else:
        points = data.points(settings.metric, part(progress, 0, 0.4))
    predictor = predictor or Predictor(points, settings, progress=part(progress, 0.4, 0.9))
    predictor.margin(part(progress, 0.9, 1))
    return Model(data, predictor)


def _untaught(data: Dataset) -> list[ImageData]:
    parts = (data.parts or (data,)) if isinstance(data, ImageData) else ()
    return [each for each in parts if each.images.origins[0] != Origin.TAUGHT]
