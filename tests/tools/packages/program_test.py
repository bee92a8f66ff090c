"""What the program must do on every system, whichever package it came from."""

import json
import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest

LONG_SOLVE = ("solve", "--stones", "5", "--distance", "none", "--db", "five")
MOVES = "g7 b4 g4 d3"  # White wins by closing the mill on g1.

can_send_ctrl_c = pytest.mark.skipif(os.name == "nt", reason="it would reach pytest too")


def verify(merels, database, *options):
    return json.loads(merels.run("verify", "--json", "--db", database, *options).stdout)


def wait_for_a_table(folder, solver):
    while not list(folder.glob("*.mrl")):
        assert solver.poll() is None
        time.sleep(0.01)


def test_solves_to_the_known_digests(merels, three):
    report = verify(merels, three, "--full")
    assert report["start"] == {"value": "win", "dtw": 23}
    assert [measure["matches_known"] for measure in report["measures"].values()] == [True] * 3
    assert "Mühle мельница 九 🎲" in report["database"]


@pytest.mark.skipif("MERELS_REFERENCE" not in os.environ, reason="no other build to compare with")
@pytest.mark.parametrize("simd", ["", "ssse3"])
def test_agrees_with_another_build(merels, simd):
    game = ("--rules", "morabaraba", "--stones", "4", "--distance", "end", "--threads", "2")
    merels.run("solve", *game, "--db", "packaged", env=os.environ | {"MERELS_SIMD": simd})
    reference = type(merels)([os.environ["MERELS_REFERENCE"]])
    reference.run("solve", *game, "--db", "reference")
    theirs = verify(reference, "reference")["measures"]
    assert verify(reference, "packaged")["measures"] == theirs
    assert verify(merels, "reference")["measures"] == theirs


def test_pack_replaces_a_file_and_leaves_nothing_else(merels, three, tmp_path):
    target = tmp_path / "out" / "ü九.mrlz"
    target.parent.mkdir()
    merels.run("pack", "--db", three, "--to", target, "--without-distance")
    without_distances = target.stat().st_size
    merels.run("pack", "--db", three, "--to", target, "--with-distance")
    assert target.stat().st_size > without_distances
    assert list(target.parent.iterdir()) == [target]
    assert verify(merels, target, "--full")["ok"]


def test_takes_unicode_from_the_environment(merels, three):
    done = merels.run("probe", "start", "--json", env=os.environ | {"MERELS_DB": str(three)})
    assert json.loads(done.stdout)["value"] == "win"


def test_names_a_missing_file_and_a_damaged_table(merels, three, tmp_path):
    assert "九.txt".encode() in merels.run("analyse", "--db", three, "九.txt", status=2).stderr
    shutil.copytree(three, "copy")
    table = tmp_path / "copy" / "0-0-3-3.wins.mrl"
    table.write_bytes(table.read_bytes()[:-1])
    assert table.name.encode() in merels.run("probe", "start", "--db", "copy", status=1).stderr


def test_standard_streams_carry_bytes_unchanged(merels, three):
    rows = b"position,note\nstart,a\x1ab\xe9\nstart,last\n"
    output = merels.run("probe", "--db", three, "--batch", "-", input=rows).stdout
    assert b"\r" not in output
    assert b"start,a\x1ab\xe9," in output
    assert b"start,last," in output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-be"])
def test_reads_unicode_records_and_matches_names_in_any_case(merels, three, tmp_path, encoding):
    record = f'[White "Жора 🎲"]\r\n[Black "Bo"]\r\n\r\n{MOVES} *\r\n'
    (tmp_path / "партия.txt").write_bytes(record.encode(encoding))
    done = merels.run("season", "--db", three, "партия.txt", "--player", "жОРА 🎲", "--json")
    assert json.loads(done.stdout)["player"] == "Жора 🎲"


def test_reads_windows_1252(merels, three):
    record = f'[White "Zoë €"]\n[Black "Bo"]\n\n{MOVES} *\n'.encode("cp1252")
    assert "Zoë €" in merels.run("season", "--db", three, "-", input=record).stdout.decode()


def test_engine_answers_while_its_input_is_open(merels, three):
    engine = merels.start("engine", "--db", three)
    engine.stdin.write(f"gbgp\r\nposition startpos moves {MOVES}\r\ngo\r\n".encode())
    engine.stdin.flush()
    assert b"bestmove g1x" in next(line for line in engine.stdout if b"bestmove" in line)
    engine.stdin.close()
    assert engine.wait(60) == 0


def test_batch_answers_while_its_input_is_open(merels, three):
    batch = merels.start("probe", "--db", three, "--batch", "-")
    batch.stdin.write(b"position\nstart\n")
    batch.stdin.flush()
    assert b"win" in next(line for line in batch.stdout if line.startswith(b"start"))


def test_serves_many_clients_and_keeps_its_port_to_itself(merels, three):
    address = merels.start("serve", "--db", three, "--port", "0").stdout.readline().decode().strip()

    def value(_client):
        with urlopen(f"{address}api/probe?position=start") as reply:
            return json.load(reply)["value"]

    with ThreadPoolExecutor(20) as clients:
        assert list(clients.map(value, range(100))) == ["win"] * 100
    with urlopen(address) as page:
        assert b"<html" in page.read()
    port = address.split(":")[-1].rstrip("/")
    assert b"in use" in merels.run("serve", "--db", three, "--port", port, status=1).stderr


@can_send_ctrl_c
def test_ctrl_c_ends_the_server_cleanly(merels, three):
    server = merels.start("serve", "--db", three, "--port", "0")
    urlopen(server.stdout.readline().decode().strip() + "api/probe?position=start").close()
    server.send_signal(signal.SIGINT)
    assert server.wait(60) == 0


@can_send_ctrl_c
def test_a_solver_locks_its_folder_until_ctrl_c_and_is_resumed(merels, tmp_path):
    solver = merels.start(*LONG_SOLVE, stderr=subprocess.DEVNULL)
    wait_for_a_table(tmp_path / "five", solver)
    solver.send_signal(signal.SIGSTOP)  # so that it cannot finish first
    assert b"another solver" in merels.run(*LONG_SOLVE, status=1).stderr
    solver.send_signal(signal.SIGINT)
    solver.send_signal(signal.SIGCONT)
    assert solver.communicate(timeout=60)[0] == b""
    assert merels.run(*LONG_SOLVE).stdout == b"Value of the start position: draw\n"
    assert {path.suffix for path in (tmp_path / "five").iterdir()} == {".mrl"}
