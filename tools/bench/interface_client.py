"""The Python column of interfaces.py. Usage: interface_client.py FEATURE DATABASE COUNT <LINES"""

import sys
import time
from collections.abc import Callable
from typing import Any

import merels
import numpy as np

feature, path, count = sys.argv[1], sys.argv[2], int(sys.argv[3])
text = sys.stdin.read()
database: Any = merels.Database(path)  # It may be of another version.
if "all moves" in feature and not hasattr(database, "move_values"):
    sys.exit()
positions = [database.position(line) for line in text.splitlines() if "/" in line]
rows = np.array(positions, [(name, np.uint32) for name in merels.Position._fields])
columns = [rows[name] for name in merels.Position._fields]

features: dict[str, Callable[[], object]] = {
    "one outcome": lambda: [database.probe(it, distances=False) for it in positions],
    "ranked moves": lambda: [database.rank_moves(it) for it in positions],
    "batch of outcomes": lambda: database.probe_arrays(*columns, distances=False),
    "batch of values": lambda: database.probe_arrays(*columns),
    "outcomes of all moves": lambda: database.move_values(rows, distances=False),
    "values of all moves": lambda: database.move_values(rows),
    "level 10": lambda: [database.opponent_move(it) for it in positions],
    "best line": lambda: [database.best_line(it) for it in positions],
    "review": lambda: database.review(text),
    "sample": lambda: database.sample(count).arrays(),
    "find": lambda: database.find(subspace="7-6", value="loss", first=count).arrays(),
    "puzzles": lambda: database.puzzles(count),
    "statistics": database.statistics,
}
began = time.perf_counter()
result = features[feature]()
print(time.perf_counter() - began)
