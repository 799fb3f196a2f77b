"""What a predictor says: one answer in full, or many in brief."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints


class Tie(IntEnum):
    """What settled a level vote."""

    NONE = 0
    NEAREST = 1
    COMMONER = 2
    NAME = 3


@dataclass(frozen=True, eq=False)
class Answer:
    # The rows that voted, nearest first, and what each cast.
    rows: Ints
    distances: Floats
    row_votes: Floats
    voters: int  # all of them, listed or not
    k: int
    # Classes.
    winner: int
    votes: Floats  # by class
    tie: Tie = Tie.NONE
    taught: bool = False
    by_threshold: bool = False  # the plain vote would have gone the other way
    # Amounts.
    value: float | None = None
    range: tuple[float, float] | None = None
    row_values: Floats | None = None
    adjusted: Floats | None = None  # `row_values`, moved for how each row differs from the query

    @property
    def shares(self) -> Floats:
        return self.votes / float(self.votes.sum())


@dataclass(frozen=True, eq=False)
class Predictions:
    """Every array has a row a query. One search may serve several k; the last one counts."""

    by_k: Array  # class numbers or amounts, a column a k
    ties_by_k: Array
    shares: Floats  # the answer's share of the vote
    nearest: Floats
    class_shares: Array | None = None  # left out where it would be huge
    ranges: Floats | None = None

    @property
    def predicted(self) -> Array:
        return self.by_k[:, -1]

    @property
    def ties(self) -> Array:
        return self.ties_by_k[:, -1]

    def take(self, places: Ints) -> "Predictions":
        arrays = vars(self).items()
        return Predictions(**{name: a.take(places, axis=0) for name, a in arrays if a is not None})

    @staticmethod
    def joined(parts: "list[Predictions]") -> "Predictions":
        names = (name for name in vars(parts[0]) if all(vars(p)[name] is not None for p in parts))
        return Predictions(
            **{name: np.concatenate([vars(each)[name] for each in parts]) for name in names}
        )
