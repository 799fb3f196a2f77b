"""Shape matching: docs/shape-matching.md describes it. Importing this loads numba."""

from knn_desktop.core.shapes.features import FEATURES, VERSION, describe
from knn_desktop.core.shapes.index import ShapeIndex
from knn_desktop.core.shapes.normalise import normalised

__all__ = ["FEATURES", "VERSION", "ShapeIndex", "describe", "normalised"]
