from .features import FEATURES as FEATURES
from .features import VERSION as VERSION
from .features import describe as describe
from .index import ShapeIndex as ShapeIndex
from .normalise import normalised as normalised
from .novelty import Novelty as Novelty
