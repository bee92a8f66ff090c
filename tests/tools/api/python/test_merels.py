"""The Python module and its example, against what the program itself says."""

import copy
import csv
import io
import multiprocessing
import pickle
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import merels
import numpy as np
import pytest
from conftest import program


@pytest.fixture(scope="session")
def sample(folder):
    return program("sample", "--db", folder, "--from", "play", "--count", "2000")


@pytest.fixture(scope="session")
def rows(sample):
    return list(csv.DictReader(io.StringIO(sample)))


def value_in(row):
    dtc, dtw = (int(row[name]) if row[name] else None for name in ("dtc", "dtw"))
    return merels.Value(merels.Outcome[row["value"].upper()], dtc, dtw)


def test_positions_values_and_moves_are_the_programs(database, rows):
    assert database.rules == "standard --stones 4"
    assert {row["value"] for row in rows} == {"win", "draw", "loss"}
    for row in rows:
        position = database.position(row["position"])
        for colour in ("white", "black"):
            stones = sum(1 << merels.POINTS.index(point) for point in row[colour].split())
            assert getattr(position, colour) == stones
            assert getattr(position, colour + "_hand") == int(row[colour + "_hand"])
        assert position.turn == (merels.WHITE if row["turn"] == "white" else merels.BLACK)
        assert database.fen(position) == row["position"]
        assert database.probe(position) == database.probe(row["position"]) == value_in(row)
        assert database.keeping_moves(position) == row["best"].split()


def test_moves_are_listed_and_played(database):
    assert database.legal_moves("start") == list(merels.POINTS)
    pending = database.position(moves="a7 d6 d7 f4 g7")
    assert database.legal_moves(pending) == ["xd6", "xf4"]
    assert database.position(pending, "xf4") == merels.Position(0b111, 1 << 9, merels.BLACK, 1, 2)


def test_arrays_give_what_single_probes_do(database, rows):
    fields = np.array([database.position(row["position"]) for row in rows]).T
    expected = [[-1 if n is None else n for n in value_in(row)] for row in rows]
    assert np.transpose(database.probe_arrays(*fields)).tolist() == expected

    grid = database.probe_arrays(*fields.reshape(7, 40, 50)[:, ::2].swapaxes(1, 2))
    assert (grid.dtw == np.reshape(expected, (40, 50, 3))[::2, :, 2].T).all()
    assert database.probe_arrays(0, 0, [0, 1], 4, 4).outcome.shape == (2,)
    assert database.probe_arrays(0, 0, 0, 4, 4).outcome == database.probe("start").outcome
    assert database.probe_arrays([], []).outcome.shape == (0,)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda db: db.probe("nonsense"), "nonsense"),
        (lambda db: db.probe("start\0 more"), "zero byte"),
        (lambda db: db.position(moves="a7 a7"), "occupied"),
        (lambda db: db.probe(merels.Position(0, 0, 0, 260, 4)), "white_hand cannot be 260"),
        (lambda db: db.probe(merels.Position(7 + 2**32, 56)), "white cannot be"),
        (lambda db: db.probe_arrays([7, 7, 7], [56, 56, 28]), r"position \[2\]: .*g7"),
        (lambda db: db.probe_arrays([7], [56], -256), "turn cannot be -256"),
        (lambda db: db.probe_arrays([7.5], [56]), "must be integers"),
    ],
)
def test_bad_input_is_named(database, call, reason):
    with pytest.raises(merels.BadInputError, match=reason):
        call(database)


def test_missing_and_damaged_tables_are_told_apart(folder, tmp_path):
    with pytest.raises(merels.MissingTableError):
        merels.Database(tmp_path / "absent")
    spoilt = shutil.copytree(folder, tmp_path / "spoilt")
    (spoilt / "3-3-0-0.wins.mrl").unlink()
    (spoilt / "4-3-0-0.wins.mrl").write_bytes(b"nonsense")
    with merels.Database(spoilt) as database:
        with pytest.raises(
            merels.MissingTableError, match=r"position \[0\].*3 stones against 3 is not in [^;]*$"
        ):
            database.probe_arrays([0b10101], [0b10101 << 9])
        with pytest.raises(merels.DamagedError, match=r"4-3-0-0\.wins"):
            database.probe(merels.Position(0b1010101, 0b10101 << 9))


def test_closing_lets_other_threads_finish_their_calls(database, rows):
    fields = np.tile(np.array([database.position(row["position"]) for row in rows]).T, 20)
    expected = database.probe_arrays(*fields).dtw

    def probe_until_closed():
        while True:
            assert (database.probe_arrays(*fields).dtw == expected).all()

    with ThreadPoolExecutor() as pool:
        futures = [pool.submit(probe_until_closed) for _ in range(3)]
        database.probe_arrays(*fields)
        database.close()
    assert [str(future.exception()) for future in futures] == ["the database is closed"] * 3


def through_pickle(database):
    return pickle.loads(pickle.dumps(database))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, through_pickle])
def test_a_copy_is_opened_and_closed_separately(database, duplicate):
    expected = database.probe("start")
    duplicate(database).close()
    assert database.probe("start") == expected
    with duplicate(database) as second:
        database.close()
        assert second.probe("start") == expected
    for use in (duplicate, lambda db: db.rules, lambda db: db.probe_arrays([7], [56])):
        with pytest.raises(merels.BadInputError, match="closed"):
            use(database)


def test_a_relative_path_outlasts_a_change_of_directory(database, folder, tmp_path, monkeypatch):
    program("pack", "--db", folder, "--to", tmp_path / "small.mrlz", "--max-total", "6")
    position = merels.Position(0b10101, 0b10101 << 9)
    for path in (folder, tmp_path / "small.mrlz"):
        monkeypatch.chdir(path.parent)
        with merels.Database(path.name) as opened:
            monkeypatch.chdir("/")
            for each in (opened, copy.copy(opened)):
                assert each.probe(position).outcome == database.probe(position).outcome


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_give_the_same_values(database, rows, method):
    positions = [row["position"] for row in rows[:50]]
    with multiprocessing.get_context(method).Pool(1) as pool:
        values = pool.map_async(database.probe, positions).get(timeout=60)
    assert values == [value_in(row) for row in rows[:50]]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_that_is_forked_during_a_call_can_probe_and_close(database):
    expected = database.probe("start")
    in_call, forked = threading.Event(), threading.Event()

    class SlowText(str):
        def encode(self, *arguments):
            in_call.set()
            forked.wait()
            return super().encode(*arguments)

    def probe_and_close():
        assert database.probe("start") == expected
        database.close()

    threading.Thread(target=database.probe, args=[SlowText("start")], daemon=True).start()
    assert in_call.wait(60)
    child = multiprocessing.get_context("fork").Process(target=probe_and_close, daemon=True)
    child.start()
    forked.set()
    child.join(60)
    assert child.exitcode == 0
