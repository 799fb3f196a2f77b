"""Running the races and printing their table."""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import sweep
from benchmarks.peers import SetUp
from benchmarks.races import Peer, Race, our_distances, races
from benchmarks.timing import hardware, medians, shown, turn
from knn_desktop.core.evaluation import Evaluation

# The peers work in float32, and some by a matrix product, which loses digits of the squares.
_RELATIVE, _ABSOLUTE = 1e-4, 1e-5


def best_set_up(peer: Peer) -> SetUp:
    set_ups = list(peer.set_ups)
    if len(set_ups) == 1:
        return set_ups[0]
    return min(set_ups, key=lambda set_up: turn(set_up.run))


def run(name: str, race: Race, rounds: int) -> bool:
    """Print a line for each peer, and say whether every target was met."""
    result = race.ours()
    chosen = [best_set_up(peer) for peer in race.peers]
    for set_up in chosen:
        if set_up.distances and isinstance(result, Evaluation):
            squares = our_distances(result) ** 2, set_up.distances() ** 2
            np.testing.assert_allclose(*squares, _RELATIVE, _ABSOLUTE, err_msg=set_up.name)
    ours, *theirs = medians([race.ours, *(set_up.run for set_up in chosen)], rounds)
    met = []
    for peer, set_up, seconds in zip(race.peers, chosen, theirs, strict=True):
        met.append(seconds / ours >= peer.target)
        print(
            f"| {name} | {shown(ours)} | {peer.name} ({set_up.name}) | {shown(seconds)} "
            f"| {seconds / ours:.2f}× | {peer.target:.2g}×{'' if met[-1] else ' **missed**'} |",
            flush=True,
        )
    return all(met)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        known = races(Path(scratch))
        parser = argparse.ArgumentParser("python -m benchmarks", epilog="; ".join(known))
        parser.add_argument("words", nargs="*", help="only the work that names one; or `sweep`")
        parser.add_argument("--rounds", type=int, default=3)
        parser.add_argument("--avx2", action="store_true", help="keep us and FAISS from AVX-512")
        parser.add_argument("--tables", type=int, default=24, help="how many the sweep draws")
        parser.add_argument("--seed", type=int, help="repeat an earlier sweep")
        asked = parser.parse_args()
        print(hardware(), end="\n\n")
        if asked.words == ["sweep"]:
            return 0 if sweep.main(asked.tables, asked.seed) else 1
        names = [name for name in known if any(word in name for word in asked.words or [""])]
        if not names:
            parser.error("no work has such a name")
        print("| work | ours | peer | its time | ratio | target |\n" + "|---" * 6 + "|")
        suffix = ", without AVX-512" * asked.avx2
        met = [run(name + suffix, known[name](), asked.rounds) for name in names]
    return 0 if all(met) else 1
