"""Follows docs/python.md of release 0.1.0."""

import contextlib
import pickle

import merels
from merels import Outcome

with merels.Database("end.mrlz") as database:
    assert database.rules == "standard --stones 3"
    values = database.probe_arrays(white=0x801002, black=[0x200440], turn=merels.BLACK)
    assert (values.outcome[0], values.dtc[0], values.dtw[0]) == (1, 3, -1)

database = pickle.loads(pickle.dumps(merels.Database("end")))
assert database.probe("start") == (Outcome.WIN, 1, 23)
assert len(database.best_line("start").moves) == 23
assert "<svg" in database.board(moves="d6 f4 d2", mark="d2").svg()

position = database.position(moves="g7 b4 g4")
assert database.fen(position) == "********/******@*/*OO***** b p p 2 1 1 2 0 0 0 0 0 0 0 0 2"
assert len(database.legal_moves(position)) == len(database.keeping_moves(position)) == 21
best = database.rank_moves(position, pressure=True)[0]
assert (best.move, best.outcome, best.dtw) == ("g1", Outcome.LOSS, 10)
assert database.opponent_move(position, level=10, seed=1) == "g1"

assert database.find(subspace="1-2-2-1", value="draw").total() == 12
keys = {row.key for row in database.find(subspace="3-3", value="loss", dtc=(26, None))}
assert len(keys) == 70
assert "k5eff5cb0732fa9f2" in keys
assert database.sample(2, seed=7, value="loss").arrays()["outcome"].tolist() == [-1, -1]

(game,) = database.review("1. g7 b4 2. g4 d3 3. g1xb4 1-0")
assert (game.result, len(game.plies), game.plies[1].after) == ("1-0", 5, Outcome.LOSS)

statistics = database.statistics(classes=True)
assert (statistics.total.draws, statistics["3-3"].dtc.longest_win) == (487, 25)

(puzzle,) = database.puzzles(1, seed=3, difficulty=(3, 8))
assert puzzle.solution[0] in database.keeping_moves(puzzle)

database.close()
with contextlib.suppress(merels.BadInputError):
    database.probe("start")
    raise AssertionError("a closed database gave an answer")
