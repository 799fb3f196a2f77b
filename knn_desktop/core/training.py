"""The training rows of one split: their nearest to a query, and the vote or mean of those."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.distinct import distinct_keys
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.points import Points
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.results import Answer, Predictions, Tie
from knn_desktop.core.scaling import Scaling
from knn_desktop.core.search.spaces import Request, TableSpace
from knn_desktop.core.settings import Scale
from knn_desktop.core.vote import ClassCounts, Tally, Voters, Weighting, mean, vote, weigh

NO_ROWS = np.empty(0, np.int64)
# An answer lists this many voters, or k if that is more, and counts the others.
LISTED_VOTERS = 50
# Beyond this many rows times classes, only the winner's share of a vote is kept.
MOST_SHARES = 30_000_000
# The share of a search's progress that comes before its first query.
_PREPARING = 0.05


class TrainingSet:
    """The rows of `points` that are not held out. Queries come as `Points.located` gives them."""

    def __init__(
        self, points: Points, held_out: Ints, scale: Scale | Scaling | None, weighting: Weighting
    ) -> None:
        self.points, self.held_out, self.weighting = points, held_out, weighting
        self.examples = points.examples
        self.rows = len(self.examples) - len(held_out)
        self.point_rows = self._left(points.point_rows, points.row_point)
        self.pair_rows = self._left(points.pair_rows, points.row_pair)
        self.class_rows = self._left(points.class_rows, self.examples.labels)
        if isinstance(scale, Scale):
            space = points.space
            scale = space.learn(self.point_rows, scale) if isinstance(space, TableSpace) else None
        self.scaling = scale

    def without(self, rows: Ints) -> "TrainingSet":
        """Fewer training rows, under the same scaling."""
        held_out = np.concatenate([self.held_out, rows])
        return TrainingSet(self.points, held_out, self.scaling, self.weighting)

    @cached_property
    def includes(self) -> Mask:
        mask = np.ones(len(self.examples), np.bool_)
        mask[self.held_out] = False
        return mask

    def predict(self, queries: Array, ks: Ints, progress: Progress = silent) -> Predictions:
        return self._predict(queries, ks, None, False, progress)

    def predict_rows(self, rows: Ints, ks: Ints, progress: Progress = silent) -> Predictions:
        """For rows of the examples. One that is in training is its own neighbour."""
        points, places = distinct_keys(self.points.row_point[rows], len(self.points))
        queries = self.points.space.points.take(points, axis=0)
        return self.predict(queries, ks, progress).take(places)

    def predict_left_out(
        self, rows: Ints, ks: Ints, progress: Progress = silent, rescale: bool = False
    ) -> Predictions:
        """For training rows, each by the others. `rescale` keeps it out of the scaling too."""
        pairs, places = distinct_keys(self.points.row_pair[rows], len(self.pair_rows))
        own_rows = np.empty(len(pairs), np.int64)
        own_rows[places] = rows
        queries = self.points.space.points.take(self.points.pair_point[pairs], axis=0)
        return self._predict(queries, ks, own_rows, rescale, progress).take(places)

    def answers(
        self, queries: Array, k: int, own_rows: Ints | None = None, progress: Progress = silent
    ) -> list[Answer]:
        """In full, with the rows that voted. Each query's own row, if given, stays out."""
        own, own_targets = self._own(len(queries), own_rows)
        k = min(k, self.rows - (own_rows is not None))
        request = Request(queries, k, self.point_rows, own, self.scaling)
        search = self.points.space.search(request, part(progress, 0, _PREPARING))
        answers: dict[int, Answer] = {}
        ks = np.array([k])

        def work(chunk: slice) -> None:
            repeats = len(queries) / (chunk.stop - chunk.start)
            found = search.nearest(chunk)
            voters = weigh(found, own[chunk], self.point_rows, ks, self.weighting, repeats)
            outcome = self._decide(voters, own_targets[chunk], True)
            lists = self._lists(voters, k, None if own_rows is None else own_rows[chunk])
            for query, (rows, entries, count) in enumerate(lists):
                listed = rows, found.distances[entries], voters.cast(query, entries), count, k
                if isinstance(outcome, Tally):
                    winner, tie = int(outcome.winners[query, 0]), Tie(outcome.ties[query, 0])
                    answer = Answer(*listed, winner, outcome.votes[query], tie)
                else:
                    answer = Answer(*listed, 0, np.ones(1), value=float(outcome[query, 0]))
                answers[chunk.start + query] = answer

        run_chunks(len(queries), work, min(search.first_chunk, 256), part(progress, _PREPARING, 1))
        return [answers[query] for query in range(len(queries))]

    def _predict(
        self, queries: Array, ks: Ints, own_rows: Ints | None, rescale: bool, progress: Progress
    ) -> Predictions:
        count, classes = len(queries), len(self.examples.classes)
        own, own_targets = self._own(count, own_rows)
        ks = np.minimum(ks, self.rows - (own_rows is not None))
        itemised = 0 < classes * max(count, len(self.examples)) <= MOST_SHARES
        result = Predictions(
            by_k=np.empty((count, len(ks)), np.int16 if classes else np.float64),
            ties_by_k=np.zeros((count, len(ks)), np.int8),
            shares=np.ones(count),
            nearest=np.empty(count),
            class_shares=np.empty((count, classes), np.float32) if itemised else None,
        )
        request = Request(queries, int(ks.max()), self.point_rows, own, self.scaling, rescale)
        search = self.points.space.search(request, part(progress, 0, _PREPARING))

        def work(chunk: slice) -> None:
            repeats = count / (chunk.stop - chunk.start)
            found = search.nearest(chunk)
            result.nearest[chunk] = found.distances[found.starts[:-1]]
            voters = weigh(found, own[chunk], self.point_rows, ks, self.weighting, repeats)
            outcome = self._decide(voters, own_targets[chunk], itemised)
            if not isinstance(outcome, Tally):
                result.by_k[chunk] = outcome
                return
            result.by_k[chunk], result.ties_by_k[chunk], result.shares[chunk], votes = outcome
            if result.class_shares is not None:
                result.class_shares[chunk] = votes / np.einsum("qc->q", votes)[:, None]

        run_chunks(count, work, search.first_chunk, part(progress, _PREPARING, 1))
        return result

    def _decide(self, voters: Voters, own_targets: Array, itemised: bool) -> Tally | Floats:
        if self.examples.is_amount:
            return mean(voters, self.point_rows, self._point_sums, own_targets)
        points = self.points
        counts = ClassCounts(
            points.pair_starts, points.pair_target, self.pair_rows, self.class_rows
        )
        return vote(voters, counts, own_targets, itemised)

    def _own(self, queries: int, rows: Ints | None) -> tuple[Ints, Array]:
        """The point and the target of each query's own row, or -1."""
        kind = np.float64 if self.examples.is_amount else np.int32
        if rows is None:
            return np.full(queries, -1, np.int32), np.full(queries, -1, kind)
        return self.points.row_point[rows].astype(np.int32), self.examples.targets[rows].astype(
            kind
        )

    def _left(self, counts: Ints, row_keys: Ints) -> Ints:
        if len(self.held_out):
            counts = counts.copy()
            np.subtract.at(counts, row_keys[self.held_out], np.int32(1))
        return counts

    @cached_property
    def _point_sums(self) -> Floats:
        amounts = self.examples.targets.copy()
        amounts[self.held_out] = 0
        sums = np.bincount(self.points.row_point, amounts, len(self.points))
        return np.asarray(sums, np.float64)

    def _lists(
        self, voters: Voters, k: int, own_rows: Ints | None
    ) -> Iterator[tuple[Ints, Ints, int]]:
        """For each query, the rows to list, their entries among the voters, and how many voted."""
        found, listed = voters.found, max(LISTED_VOTERS, k)
        query_of, place = _numbered(voters.ends[:, 0] - found.starts[:-1])
        entries = found.starts[query_of] + place
        points = found.points[entries]
        sizes = self.point_rows[points]
        counts = np.bincount(query_of, sizes - (points == voters.own[query_of])).tolist()

        # A list takes at most `listed` points, and as many rows of each, and one to leave out.
        kept, within = _numbered(np.where(place < listed, np.minimum(sizes, listed + 1), 0))
        entries, query_of = entries[kept], query_of[kept]
        by_point, point_starts = self._rows_by_point
        rows = by_point[point_starts[points[kept]] + within]
        order = np.lexsort((rows, found.distances[entries], query_of))
        if own_rows is not None:
            order = order[rows[order] != own_rows[query_of[order]]]
        bounds = np.searchsorted(query_of[order], np.arange(len(counts) + 1)).tolist()
        for count, (start, end) in zip(counts, pairwise(bounds), strict=True):
            span = order[start : min(end, start + listed)]
            yield rows[span], entries[span], int(count)

    @cached_property
    def _rows_by_point(self) -> tuple[Ints, Ints]:
        """The training rows, point after point, and where each point's begin."""
        rows = self.points.rows_by_point
        if len(self.held_out):
            rows = rows[self.includes[rows]]
        return rows, np.cumsum(self.point_rows) - self.point_rows


def _numbered(sizes: Ints) -> tuple[Ints, Ints]:
    """For groups of these sizes laid end to end, each item's group and its place in it."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return groups, np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups]
