"""Training rows and settings, put together to answer queries."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.pool import Pool
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.search.spaces import Request, TableSpace
from knn_desktop.core.settings import CURVE_K, Metric, Settings, Weights
from knn_desktop.core.vote import Outcome, Tie, vote
from knn_desktop.messages import Note, counted, number, tr

NO_ROWS = np.empty(0, np.int64)
# An answer lists this many voters, or k if that is more, and counts the others.
LISTED_VOTERS = 50
# The automatic k is judged on at most about this many points.
JUDGED_POINTS = 4_000
# The share of a search's progress that comes before its first query.
_PREPARING = 0.05


@dataclass(frozen=True, eq=False)
class Answer:
    winner: int
    votes: Floats  # by class
    tie: Tie
    # The rows that voted, nearest first, and what each cast.
    rows: Ints
    distances: Floats
    row_votes: Floats
    voters: int  # all of them, listed or not
    taught: bool = False

    @property
    def shares(self) -> Floats:
        return self.votes / float(self.votes.sum())


class Verdicts(NamedTuple):
    """Many answers in brief."""

    winners: Ints  # a row a query, a column a k
    ties: Array
    shares: Floats  # the winner's, at the last k
    nearest: Floats


class Classifier:
    """Learns from the rows of a pool that are not held out."""

    def __init__(
        self, pool: Pool, settings: Settings, held_out: Ints = NO_ROWS, progress: Progress = silent
    ) -> None:
        self.pool, self.settings, self._held_out = pool, settings, held_out
        self.rows = len(pool.examples) - len(held_out)
        self.electorate = pool.electorate(held_out)
        self.scaling = None
        if isinstance(pool.space, TableSpace):
            self.scaling = pool.space.learn(self.electorate.point_rows, settings.scale)
        self.k = min(settings.k or self._best_k(progress), self.rows)

    def with_k(self, k: int) -> "Classifier":
        other = copy(self)
        other.k = min(k, self.rows)
        return other

    @cached_property
    def in_training(self) -> Mask:
        mask = np.ones(len(self.pool.examples), np.bool_)
        mask[self._held_out] = False
        return mask

    def classify(
        self, queries: Array, ks: Ints | None = None, progress: Progress = silent
    ) -> Verdicts:
        """The verdict on each query for each of `ks`, from one search."""
        described = 0.1 if self.pool.metric is Metric.SHAPE else 0
        points = self.pool.as_points(queries, part(progress, 0, described))
        verdicts = self.classify_points(points, ks, part(progress, described, 1))
        for query, row in self._taught_matches(queries).items():
            verdicts.winners[query] = self.pool.examples.labels[row]
            verdicts.ties[query], verdicts.shares[query] = Tie.NONE, 1
        return verdicts

    def classify_points(self, points: Array, ks: Ints | None, progress: Progress) -> Verdicts:
        ks = np.array([self.k]) if ks is None else ks
        nobody = np.full(len(points), -1, np.int32)
        return self._run(self._request(points, int(ks.max()), nobody), ks, nobody, progress)

    def classify_left_out(
        self, pairs: Ints, ks: Ints, relearn: bool, progress: Progress
    ) -> Verdicts:
        """For each (point, class) pair of the pool, the other rows' verdict on one of its rows."""
        own = self.pool.pair_point[pairs]
        request = self._request(self.pool.space.points[own], int(ks.max()), own, relearn)
        return self._run(request, ks, self.electorate.pair_class[pairs], progress)

    def answer(self, query: Array) -> Answer:
        return self.answers(query[None])[0]

    def nearest_rows(self, query: Array) -> Ints:
        """The k nearest rows and their ties, whether or not the weights would let them vote."""
        uniform = copy(self)
        uniform.settings = replace(self.settings, weights=Weights.UNIFORM)
        return uniform.answer(query).rows

    def answers(self, queries: Array, progress: Progress = silent) -> list[Answer]:
        """Each verdict in full, with the rows that voted."""
        nobody, ks = np.full(len(queries), -1, np.int32), np.array([self.k])
        request = self._request(self.pool.as_points(queries), self.k, nobody)
        search = self.pool.space.search(request, part(progress, 0, _PREPARING))
        answers: dict[int, Answer] = {}

        def work(chunk: slice) -> None:
            found = search.nearest(chunk)
            chunks = len(queries) / (chunk.stop - chunk.start)
            outcome = self._vote(found, ks, nobody[chunk], nobody[chunk], chunks, itemised=True)
            answers.update(enumerate(self._explain(found, outcome), chunk.start))

        run_chunks(len(queries), work, min(search.first_chunk, 256), part(progress, _PREPARING, 1))
        for query, row in self._taught_matches(queries).items():
            answers[query] = self._taught_answer(row)
        return [answers[query] for query in range(len(queries))]

    def _request(self, points: Array, k: int, own: Ints, relearn: bool = False) -> Request:
        return Request(points, k, self.electorate.point_rows, own, self.scaling, relearn)

    def _vote(
        self, found: Neighbours, ks: Ints, own: Ints, own_class: Ints, chunks: float, itemised: bool
    ) -> Outcome:
        by_distance = self.settings.weights is Weights.DISTANCE
        return vote(found, self.electorate, ks, by_distance, own, own_class, chunks, itemised)

    def _run(self, request: Request, ks: Ints, own_class: Ints, progress: Progress) -> Verdicts:
        count = len(request.queries)
        shape = count, len(ks)
        verdicts = Verdicts(
            np.empty(shape, np.int16), np.empty(shape, np.int8), np.empty(count), np.empty(count)
        )
        search = self.pool.space.search(request, part(progress, 0, _PREPARING))

        def work(chunk: slice) -> None:
            found = search.nearest(chunk)
            chunks = count / (chunk.stop - chunk.start)
            outcome = self._vote(found, ks, request.own[chunk], own_class[chunk], chunks, False)
            verdicts.winners[chunk], verdicts.ties[chunk], verdicts.shares[chunk] = outcome[:3]
            verdicts.nearest[chunk] = found.distances[found.starts[:-1]]

        run_chunks(count, work, search.first_chunk, part(progress, _PREPARING, 1))
        return verdicts

    def _explain(self, found: Neighbours, outcome: Outcome) -> Iterator[Answer]:
        listed = max(LISTED_VOTERS, self.k)
        voted = np.flatnonzero(outcome.row_votes)
        sizes = self.electorate.point_rows[found.points[voted]]
        firsts = np.searchsorted(voted, found.starts)
        voters = np.add.reduceat(sizes, firsts[:-1]).tolist()

        # A list takes at most `listed` points, and as many rows of each.
        query_of, place = _numbered(np.diff(firsts))
        kept, within = _numbered(np.where(place < listed, np.minimum(sizes, listed), 0))
        entries, query_of = voted[kept], query_of[kept]
        by_point, point_starts = self._rows_by_point
        rows = by_point[point_starts[found.points[entries]] + within]
        order = np.lexsort((rows, found.distances[entries], query_of))
        rows, entries = rows[order], entries[order]
        distances, row_votes = found.distances[entries], outcome.row_votes[entries]

        bounds = np.searchsorted(query_of, np.arange(len(firsts))).tolist()
        for query, (start, end) in enumerate(pairwise(bounds)):
            span = slice(start, min(end, start + listed))
            yield Answer(
                winner=int(outcome.winners[query, 0]),
                votes=outcome.class_votes[query],
                tie=Tie(outcome.ties[query, 0]),
                rows=rows[span],
                distances=distances[span],
                row_votes=row_votes[span],
                voters=voters[query],
            )

    @cached_property
    def _rows_by_point(self) -> tuple[Ints, Ints]:
        """The training rows, point after point, and where each point's begin."""
        rows, counts = self.pool.rows_by_point, self.electorate.point_rows
        if len(self._held_out):
            rows = rows[self.in_training[rows]]
        return rows, np.cumsum(counts) - counts

    def _taught_matches(self, queries: Array) -> dict[int, int]:
        """The queries that equal a decisive row, and that row."""
        if not self._decisive:
            return {}
        rows = (self._decisive.get(query.tobytes()) for query in queries)
        return {query: row for query, row in enumerate(rows) if row is not None}

    @cached_property
    def _decisive(self) -> dict[bytes, int]:
        examples = self.pool.examples
        rows = NO_ROWS if examples.decisive is None else examples.decisive
        return {examples.values[row].tobytes(): int(row) for row in rows if self.in_training[row]}

    def _taught_answer(self, row: int) -> Answer:
        winner = int(self.pool.examples.labels[row])
        votes = np.zeros(len(self.pool.examples.classes))
        votes[winner] = 1
        return Answer(winner, votes, Tie.NONE, np.array([row]), np.zeros(1), np.ones(1), 1, True)

    def _best_k(self, progress: Progress) -> int:
        """The k with the fewest errors when each training row is classified by the others."""
        if self.rows < 3:
            return 1
        pairs = np.flatnonzero(self.electorate.pair_rows)
        if len(pairs) > JUDGED_POINTS:
            # A sample drawn by content, so that it is the same in any order of rows or columns.
            lots = self.pool.lots[self.pool.pair_point[pairs]]
            pairs = pairs[lots <= np.partition(lots, JUDGED_POINTS)[JUDGED_POINTS]]
        ks = np.arange(1, min(CURVE_K, self.rows - 1) + 1)
        verdicts = self.classify_left_out(pairs, ks, False, progress)
        # A verdict that came down to the names counts as wrong, or the names could sway k.
        wrong = verdicts.winners != self.electorate.pair_class[pairs, None]
        errors = self.electorate.pair_rows[pairs] @ (wrong | (verdicts.ties == Tie.NAME))
        return int(ks[errors.argmin()])


def _numbered(sizes: Ints) -> tuple[Ints, Ints]:
    """For groups of these sizes laid end to end, each item's group and its place in it."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return groups, np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups]


def lowered_k_notes(asked: int | None, rows: int) -> list[Note]:
    if asked is None or asked <= rows:
        return []
    text = counted(
        rows,
        tr("k is lowered from {k} to 1, because there is only one training row."),
        tr("k is lowered from {k} to {n}, because there are only {n} training rows."),
        k=number(asked),
    )
    return [Note(text)]
