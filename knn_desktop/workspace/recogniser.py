"""Reading a drawing by both methods at once."""

from dataclasses import dataclass, replace

from knn_desktop.core.arrays import Array, Bitmaps
from knn_desktop.core.classifier import Answer
from knn_desktop.core.progress import Progress, part
from knn_desktop.core.settings import Metric, Settings
from knn_desktop.readers.images import Origin
from knn_desktop.workspace.dataset import ImageData, image_defaults
from knn_desktop.workspace.model import Model


@dataclass(frozen=True, eq=False)
class Reading:
    bitmap: Bitmaps
    model: Model
    answer: Answer
    # What the other method says, where it was asked.
    other: tuple[Metric, str] | None = None
    unlike: bool = False

    @property
    def label(self) -> str:
        return self.model.data.examples.classes[self.answer.winner]


@dataclass(frozen=True, eq=False)
class Recogniser:
    """The chosen method has the user's settings; the other has its defaults."""

    data: ImageData
    chosen: Model
    other: Model

    @staticmethod
    def fitted(
        data: ImageData, settings: Settings, progress: Progress, last: "Recogniser | None" = None
    ) -> "Recogniser":
        def fit(metric: Metric, start: float, end: float) -> Model:
            chosen = settings if settings.metric is metric else image_defaults(metric)
            earlier = last.by(metric) if last else None
            return Model.fitted(data, chosen, part(progress, start, end), earlier)

        shape, pixels = fit(Metric.SHAPE, 0, 0.9), fit(Metric.PIXELS, 0.9, 1)
        if last and _untaught(data) and _untaught(data) == _untaught(last.data):
            shape = replace(shape, known_threshold=last.by(Metric.SHAPE).unlike_threshold)
        models = (shape, pixels) if settings.metric is Metric.SHAPE else (pixels, shape)
        recogniser = Recogniser(data, *models)
        # Compiling and calibrating happen now, and not under the user's first stroke.
        recogniser.read(data.images.bitmaps[0])
        return recogniser

    def by(self, metric: Metric) -> Model:
        return self.chosen if self.chosen.classifier.settings.metric is metric else self.other

    def read(self, bitmap: Bitmaps) -> Reading:
        answer, second = (model.classifier.answer(bitmap) for model in (self.chosen, self.other))
        shape = self.by(Metric.SHAPE)
        nearest = (answer if shape is self.chosen else second).distances[0]
        other = self.other.classifier.settings.metric, self.data.examples.classes[second.winner]
        return Reading(bitmap, self.chosen, answer, other, shape.is_unlike(bitmap, nearest))


def as_matched(bitmap: Bitmaps) -> Array:
    """The grey picture that shape matching makes of a drawing."""
    from knn_desktop.core.shapes import normalised

    return normalised(bitmap)


def _untaught(data: ImageData) -> list[ImageData]:
    return [each for each in data.parts or (data,) if each.images.origins[0] != Origin.TAUGHT]
