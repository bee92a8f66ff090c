"""Compares the calls on arrays with the single calls, and feeds each one's results to the next."""

import os
import shutil
import sys
from pathlib import Path

import merels
import numpy as np
import pytest
from conftest import program, run

EXAMPLE = Path(__file__).parents[4] / "docs/examples/rate_agent.py"
FIELDS = list(merels.Position._fields)
READING = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"


def action_of(name):
    numbers = [READING.split().index(it) for it in name.strip("x").split("x")[0].split("-")]
    return numbers[0] if len(numbers) == 1 else 24 + 24 * numbers[0] + numbers[1]


def name_of(move):
    points = [merels.POINTS[it] for it in (move["origin"], move["target"]) if it >= 0]
    taken = [name for at, name in enumerate(merels.POINTS) if int(move["taken"]) >> at & 1]
    return "x".join(["-".join(points), *taken])


@pytest.fixture
def rows(database):
    """Positions of both phases, then some with a pending capture, and some whose game is over."""
    drawn = [database.sample(150, from_play=it).arrays(["position"]) for it in (False, True)]
    drawn = np.concatenate(drawn)
    moves = database.move_values(drawn)
    captures = moves[moves["taken"] != 0][::5]
    actions = [action_of(name_of(move)) for move in captures]
    pending = database.play_arrays(drawn[captures["row"]], actions)
    assert pending["pending_captures"].all()
    assert captures["ends_game"].any()
    return np.concatenate([drawn, pending, database.play_arrays(drawn, captures)])


def test_moves_have_the_values_and_results_of_single_calls(database, rows):
    moves = database.move_values(rows)
    after = database.play_arrays(rows, moves)
    expected = []
    for index, row in enumerate(rows):
        ranked = {it.move: it for it in database.rank_moves(row)}
        for name in database.legal_moves(row):
            move, position = ranked[name], database.position(row, name)
            distances = [-1 if it is None else it for it in (move.dtc, move.dtw)]
            expected.append((index, name, move.outcome, *distances, move.ends_game, position))
    fields = ("outcome", "dtc", "dtw", "ends_game")
    assert [
        (move["row"], name_of(move), *(move[it] for it in fields), position.item())
        for move, position in zip(moves, after, strict=True)
    ] == expected
    assert (database.move_values(rows, distances=False)["outcome"] == moves["outcome"]).all()
    assert (database.play_arrays(rows, moves[["row", "origin", "target", "taken"]]) == after).all()
    assert database.position(rows[moves[9]["row"]], moves[9]) == after[9].item()


def test_a_finished_game_has_its_distances_however_it_is_asked_for(database):
    finished = merels.Position(0b11, 0b111 << 16, merels.WHITE, 0, 0, 0, 0)
    assert database.probe(finished, distances=False) == (merels.Outcome.LOSS, 0, 0)
    assert [it[0] for it in database.probe_arrays([finished], distances=False)] == [-1, 0, 0]


def test_rows_that_are_passed_in_parts_give_the_same(database, rows, monkeypatch):
    moves, actions = database.move_values(rows), database.action_values(rows)
    monkeypatch.setattr(merels._arrays, "_ROWS_WITH_MOVES", 7)
    assert np.array_equal(database.move_values(rows), moves)
    assert np.array_equal(database.action_values(rows), actions)


def test_an_action_has_the_value_of_its_best_move_and_can_be_played(database, rows):
    values = database.action_values(rows)
    expected = np.full((len(rows), 600), -128, np.int8)
    for index, row in enumerate(rows):
        for move in reversed(database.rank_moves(row)):
            expected[index, action_of(move.move)] = move.outcome
    assert values.dtype == np.int8
    assert (values == expected).all()

    index, actions = np.nonzero(values != merels.ILLEGAL)
    after = database.play_arrays(rows[index], actions)
    sign = np.where(after["turn"] == rows[index]["turn"], 1, -1)
    assert (sign * database.probe_arrays(after).outcome == values[index, actions]).all()


def test_images_share_a_key_and_a_value(database, rows):
    images = database.images(rows)
    assert images.shape == (len(rows), 16)
    assert (images[:, 0] == rows).all()
    assert (database.keys(rows) == database.keys(images).T).all()
    assert (database.probe_arrays(rows).dtw == database.probe_arrays(images).dtw.T).all()
    turned = database.images(database.position(moves="a7 d6"))
    assert [turned[s].item() for s in (1, 4, 8)] == [
        database.position(moves=it) for it in ("g7 f4", "a7 b4", "c5 d6")
    ]
    assert len(np.unique(database.images(database.position(moves="a7 d7")))) == 16


def test_whatever_one_call_gives_the_next_takes(database):
    sample = database.sample(40)
    table, listed = sample.arrays(), list(sample)
    fens, positions = [it.fen for it in listed], [it.position for it in listed]
    for given in (sample, table, listed, fens, positions, list(table), table.view(np.recarray)):
        assert (database.keys(given) == table["key"]).all()
    assert (database.probe_arrays(table[::-3]).dtc == table["dtc"][::-3]).all()
    for one in (table[7], listed[7], fens[7], positions[7], table[7:8].reshape(())):
        assert database.legal_moves(one) == database.legal_moves(fens[7])
        assert database.action_values(one).shape == (merels.ACTIONS,)
    best = database.rank_moves("start")[0]
    assert database.position("start", best) == database.position("start", best.move)
    for empty in (table[:0], []):
        moves = database.move_values(empty)
        assert len(moves) == len(database.play_arrays(empty, moves)) == 0
        assert database.action_values(empty).shape == (0, 600)


def test_only_the_columns_and_rows_that_are_asked_for_are_worked_out(folder, tmp_path):
    path = shutil.copytree(folder, tmp_path / "db")
    database = merels.Database(folder)
    whole = database.sample(3000, seed=5, subspace="4-4").arrays()
    for name in whole.dtype.names:
        part = database.sample(3000, seed=5, subspace="4-4").arrays(columns=[name])
        assert (part.dtype.names, part[name].tolist()) == ((name,), whole[name].tolist())
    for rows in (database.sample(400, from_play=True), database.find(subspace="4-3", first=400)):
        listed = list(rows)
        assert (rows[0], rows[399], rows[300:390:7]) == (listed[0], listed[399], listed[300:390:7])

    # With its last block damaged, the table of wins shows which rows read it.
    table = path / "4-4-0-0.wins.mrl"
    table.write_bytes(table.read_bytes()[:-1] + b"?")
    damaged = merels.Database(path).sample(3000, seed=5, subspace="4-4")
    assert damaged.arrays(columns=["key"])["key"].tolist() == whole["key"].tolist()
    assert damaged[0].position == whole[FIELDS][0].item()
    with pytest.raises(merels.DamagedError):
        damaged.arrays()


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("call", ["probe_arrays", "move_values", "action_values", "keys", "images"])
def test_an_error_names_the_first_bad_row(database, call, threads):
    rows = database.sample(40_000).arrays(["position"]).astype([(it, "i8") for it in FIELDS])
    for row, field, number, reason in (
        (39_999, "white", 2**24, "set of points"),
        (30_000, "turn", 256, "turn cannot be 256"),
        (20_000, "white_hand", 9, "too many stones"),
        (7, "black", -1, "black cannot be -1"),
    ):
        rows[field][row] = number
        with pytest.raises(merels.BadInputError, match=rf"^position \[{row}\]: .*{reason}"):
            getattr(database, call)(rows, threads=threads)


def test_other_bad_input_is_named(database, rows):
    moves = database.move_values(rows)
    moves["target"][5] = 30
    for call, reason in (
        (lambda: database.play_arrays(rows, moves), r"move \[5\]: .*not legal"),
        (lambda: database.play_arrays(rows[:1], moves[-1:]), r"move \[0\]: its row"),
        (lambda: database.play_arrays(["start"] * 2, [3, 24]), r"position \[1\]: the action 24"),
        (lambda: database.play_arrays(["start"], [2**32]), "action cannot be"),
        (lambda: database.play_arrays(rows, [3]), "an action for each row"),
        (lambda: database.keys(["start", "nonsense"]), r"position \[1\]: .*nonsense"),
        (lambda: database.keys(rows[["white", "black"]]), "needs the field 'turn'"),
        (lambda: database.keys(5), "not an array"),
        (lambda: database.keys(rows, threads=0), "threads must be 1 to"),
        (lambda: database.legal_moves(rows), "is not a position"),
        (lambda: database.sample(5).arrays(["best"]), "no column 'best'"),
    ):
        with pytest.raises(merels.BadInputError, match=reason):
            call()


def test_a_move_into_a_missing_table_is_an_error(tmp_path):
    program("solve", "--stones", "4", "--max-total", "6", "--db", tmp_path)
    database = merels.Database(tmp_path)
    with pytest.warns(merels.IncompleteWarning):
        rows = [database.sample(1)[0], "start"]
    for call in (database.move_values, database.action_values, database.probe_arrays):
        with pytest.raises(merels.MissingTableError, match=r"^position \[1\]: "):
            call(rows)


def test_results_depend_neither_on_threads_nor_on_a_fork(database):
    def results(threads):
        arrays = [database.sample(5000, from_play=it, threads=threads).arrays() for it in (0, 1)]
        arrays.append(database.find(subspace="4-3", dtc=(5, None), threads=threads).arrays())
        arrays.append(database.move_values(arrays[0], threads=threads))
        return [it.tobytes() for it in arrays]

    expected = results(1)
    assert results(5) == expected
    if (child := os.fork()) == 0:
        try:
            os._exit(0 if results(2) == expected else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def test_the_example_counts_an_agents_mistakes(database, folder, tmp_path):
    (tmp_path / "agents.py").write_text("def first(rows, legal): return legal.argmax(axis=1)")
    tested = [it for it in database.sample(3000, from_play=True) if int(it.key[1:], 16) % 10 == 0]
    mistakes = sum(
        min(map(action_of, database.legal_moves(row))) not in map(action_of, row.best)
        for row in tested
    )
    assert mistakes > 0
    example = (sys.executable, EXAMPLE, folder, "--count", "3000")
    report = run(*example, "--agent", "agents:first", cwd=tmp_path)
    assert f"\n{mistakes} of {len(tested)} actions lose value" in report
    assert report.startswith(f"{3000 - len(tested)} positions to train on")
    assert f" of {len(tested)} actions lose value" in run(*example, cwd=tmp_path)
