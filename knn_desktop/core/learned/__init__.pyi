from .distance import LearnedDistance as LearnedDistance
from .distance import Placed as Placed
from .learning import learn_distance as learn_distance
