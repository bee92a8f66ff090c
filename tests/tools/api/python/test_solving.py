"""merels.solve(), and the database that is opened without a path."""

import copy
import multiprocessing
import os
import re
import shutil
import signal
import sys
import threading
from pathlib import Path

import merels
import pytest
from conftest import program, run

THREE = "standard --stones 3"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for variable in ("MERELS_DB", "XDG_DATA_HOME"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.chdir(tmp_path)


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_a_solve_makes_the_tables_of_the_command_in_silence(folder, capfd):
    calls = []

    def note(share):
        calls.append((share, threading.get_ident()))

    database = merels.solve("standard --stones 4", "end", "four", note, threads=2, memory="1G")
    assert database.probe("start") == merels.Database(folder).probe("start")
    assert files_in("four") == files_in(folder)
    shares, threads = zip(*calls, strict=True)
    assert list(shares) == sorted(shares)
    assert shares[-2] < shares[-1] == 1
    assert set(threads) == {threading.get_ident()}
    assert capfd.readouterr() == ("", "")


def test_the_example_of_the_manual_runs(capsys):
    page = (Path(__file__).parents[4] / "docs/python.md").read_text()
    exec(re.search(r"## Solving\s*```python\n(.*?)```", page, re.DOTALL)[1], {"merels": merels})
    assert "dtw=23" in capsys.readouterr().out


def test_a_folder_keeps_its_own_rules_and_gains_distances():
    assert merels.solve(THREE, "none", "three").probe("start").dtc is None
    assert merels.solve(path="three").probe("start")[1:] == (1, None)
    assert merels.solve(path="three", distance="end").probe("start")[1:] == (1, 23)


def test_only_endgames_are_solved_on_request():
    assert merels.solve(path="endgames", max_total=6).rules == "standard"
    assert {name.split(".")[0] for name in os.listdir("endgames")} == {"3-3-0-0"}


class CancelledError(Exception):
    pass


def cancel():
    raise CancelledError


def interrupt():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores the signal.
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize(
    ("stop", "error"), [(cancel, CancelledError), (interrupt, KeyboardInterrupt)]
)
def test_a_stopped_solve_leaves_its_tables_and_no_lock(stop, error):
    def stop_once_begun(_share):
        if Path("game/3-3-0-0.wins.mrl").exists():
            with pytest.raises(merels.ReadFailedError, match="another solver"):
                merels.solve(path="game", max_total=6)
            stop()

    with pytest.raises(error):
        merels.solve(path="game", progress=stop_once_begun, max_total=15)
    assert {path.suffix for path in Path("game").iterdir()} == {".mrl"}
    made = {path: path.stat().st_ino for path in Path("game").iterdir()}
    assert not Path("game/8-7-0-0.wins.mrl").exists()
    merels.solve(path="game", max_total=7)
    assert made == {path: path.stat().st_ino for path in made}
    program("solve", "--max-total", "7", "--db", "whole")
    assert files_in("whole").items() <= files_in("game").items()


def test_a_forked_child_solves_after_its_parent():
    merels.solve(THREE, path="parent", threads=2)
    child = multiprocessing.get_context("fork").Process(
        target=merels.solve, args=(THREE, "capture", "child"), kwargs={"threads": 2}, daemon=True
    )
    child.start()
    child.join(120)
    assert child.exitcode == 0
    assert files_in("child") == files_in("parent")


def test_progress_may_change_the_directory():
    assert merels.solve(THREE, path="three", progress=lambda _: os.chdir("/")).rules == THREE


@pytest.mark.parametrize(
    ("arguments", "error", "reason"),
    [
        ({"rules": "chess"}, merels.BadInputError, "chess"),
        ({"rules": "lasker", "path": "four"}, merels.BadInputError, "choose another folder$"),
        ({"distance": "far"}, merels.BadInputError, "'far'"),
        ({"rules": "standard --draw-after 9", "distance": "end"}, merels.BadInputError, "limit"),
        ({"threads": 0}, merels.BadInputError, "threads"),
        ({"threads": 5000}, merels.BadInputError, "threads"),
        ({"max_total": 5}, merels.BadInputError, "at least 6"),
        ({"max_total": 25}, merels.BadInputError, "at most 24"),
        ({"memory": "much"}, merels.BadInputError, "^memory takes a size"),
        ({"memory": 1000}, merels.ReadFailedError, "the limit is 1.0 kB$"),
        ({"path": ""}, merels.BadInputError, "empty"),
        ({"path": __file__}, merels.BadInputError, "Name a folder$"),
        ({"path": "game.mrlz"}, merels.BadInputError, "Name a folder$"),
    ],
)
def test_a_solve_that_cannot_work_says_why(folder, arguments, error, reason):
    os.symlink(folder, "four")
    with pytest.raises(error, match=reason):
        merels.solve(**arguments)


def test_only_solve_needs_the_solver(folder):
    shutil.copytree(Path(merels.__file__).parent, "lookups/merels", symlinks=True)
    os.remove("lookups/merels/libmerels_solve")
    script = """import merels, sys
print(merels.Database(sys.argv[1]).rules)
try: merels.solve()
except merels.Error as error: print(error)"""
    output = run(sys.executable, "-c", script, folder, env=os.environ | {"PYTHONPATH": "lookups"})
    assert re.match("standard --stones 4\ncannot load the solver.*MERELS_LOOKUP_ONLY", output)


def test_the_module_and_the_command_find_each_other_s_databases():
    merels.solve(THREE)
    assert '"value":"win"' in program(
        "probe", "start", "--json", "--rules", "standard", "--stones", "3"
    )
    program("solve", "--max-total", "6")
    assert merels.Database().rules == "standard"
    assert merels.Database(rules=THREE).rules == THREE


def test_the_variable_names_the_default_database(folder, monkeypatch):
    monkeypatch.setenv("MERELS_DB", str(folder))
    assert merels.Database().rules == merels.solve().rules == "standard --stones 4"
    for path in (None, folder):
        with pytest.raises(merels.BadInputError, match="'standard --stones 4', not 'lasker'"):
            merels.Database(path, rules="lasker")


def test_a_missing_default_database_says_how_to_make_it():
    with pytest.raises(merels.MissingTableError, match=r"merels/standard; .* merels\.solve\(\)$"):
        merels.Database()
    with pytest.raises(merels.MissingTableError, match=r"merels\.solve\(rules='lasker'\)$"):
        merels.Database(rules="lasker")


def test_a_path_may_begin_at_home():
    merels.solve(THREE, path="~/three")
    assert os.listdir() == ["three"]
    assert copy.copy(merels.Database(Path("~/three"), 1 << 20)).rules == THREE


def test_a_database_and_its_copies_keep_a_number_of_threads(folder):
    assert copy.copy(merels.Database(folder, threads=3))._threads == 3
    assert 1 <= merels.Database(folder)._threads <= os.cpu_count()
    with pytest.raises(merels.BadInputError, match="threads cannot be -1"):
        merels.Database(folder, threads=-1)
