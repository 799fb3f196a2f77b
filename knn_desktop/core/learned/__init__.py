"""A distance learned from the training rows. docs/learned-distance.md gives the method."""

from knn_desktop.core.learned.distance import LearnedDistance, Placed
from knn_desktop.core.learned.learning import learn_distance

__all__ = ["LearnedDistance", "Placed", "learn_distance"]
