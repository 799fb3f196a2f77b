"""kNN written the slow and obvious way, sharing no code with the engine."""

import math
import statistics
from collections import Counter, defaultdict


def close(first, second):
    return math.isclose(first, second, rel_tol=1e-9)


def column_rule(cells, is_category, scale):
    """How one column measures two cells, learned from its training cells."""
    present = [cell for cell in cells if not math.isnan(cell)]
    if not present or (len(set(present)) == 1 and (is_category or scale != "none")):
        return lambda first, second: 0.0
    if is_category:
        fill = min(statistics.multimode(present))
    else:
        fill = statistics.median(present)
        spread = {
            "minmax": lambda: max(present) - min(present),
            "zscore": lambda: statistics.pstdev(present),
            "none": lambda: 1,
        }[scale]()

    def gap(first, second):
        first, second = (fill if math.isnan(cell) else cell for cell in (first, second))
        return float(first != second) if is_category else abs(first - second) / spread

    return gap


def table_distances(rows, query, categorical, metric, scale):
    columns = zip(zip(*rows, strict=True), categorical, strict=True)
    rules = [column_rule(cells, is_category, scale) for cells, is_category in columns]
    gaps = [[rule(a, b) for rule, a, b in zip(rules, row, query, strict=True)] for row in rows]
    return [math.hypot(*row) if metric == "euclidean" else math.fsum(row) for row in gaps]


def decide(distances, labels, k, weights):
    """The winner, and what each voting row cast."""
    k = min(k, len(distances))
    kth = sorted(distances)[k - 1]
    level = [row for row, distance in enumerate(distances) if close(distance, kth)]
    cast = {row: 1.0 for row, d in enumerate(distances) if d < kth and not close(d, kth)}
    cast |= dict.fromkeys(level, (k - len(cast)) / len(level))
    if weights == "distance":
        exact = {row: vote for row, vote in cast.items() if distances[row] == 0}
        cast = exact or {row: vote / distances[row] for row, vote in cast.items()}
    votes, nearest = defaultdict(float), defaultdict(lambda: math.inf)
    for row, vote in cast.items():
        votes[labels[row]] += vote
        nearest[labels[row]] = min(nearest[labels[row]], distances[row])
    best = [label for label in votes if close(votes[label], max(votes.values()))]
    best = [label for label in best if close(nearest[label], min(nearest[b] for b in best))]
    sizes = Counter(labels)
    return min(best, key=lambda label: (-sizes[label], label)), cast


def average(distances, amounts, k, weights):
    """The mean of the voters' amounts, weighted by what each cast."""
    cast = decide(distances, [0] * len(distances), k, weights)[1]
    return math.fsum(vote * amounts[row] for row, vote in cast.items()) / math.fsum(cast.values())
