"""Times the Python module's calls on arrays, for figures.sh. Usage: arrays.py DATABASE"""

import sys
import time
from collections.abc import Callable

import merels


def report(label: str, call: Callable[[merels.Database], object], warm: bool = False) -> None:
    with merels.Database(sys.argv[1]) as database:  # A new one has an empty cache.
        if warm:
            call(database)
        began = time.perf_counter()
        call(database)
        print(f"| {label} | {time.perf_counter() - began:.3f} s |")


with merels.Database(sys.argv[1]) as database:
    rows = database.sample(1_000_000).arrays(columns=["position"])
    small = database.sample(1_000_000, subspace="5-5").arrays(columns=["position"])

report("`move_values`, outcomes", lambda it: it.move_values(rows, distances=False))
report("`move_values`", lambda it: it.move_values(rows))
report("`sample`", lambda it: it.sample(1_000_000, seed=2).arrays())
report("`sample` from play", lambda it: it.sample(1_000_000, seed=2, from_play=True).arrays())
report("`probe_arrays`, cached", lambda it: it.probe_arrays(small, distances=False), warm=True)
