"""What only the Windows package does, tested under Wine."""

import json
import os
import pty
import re
import select
import subprocess
import termios
import time
import tty
from contextlib import suppress
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

EXAMPLE = Path(__file__).parents[3] / "docs/examples/example.c"


@pytest.fixture
def package(merels):
    return Path(merels.command[-1]).parent


def test_needs_only_the_libraries_of_windows(package):
    known = {"advapi32", "kernel32", "msvcrt", "mswsock", "shell32", "user32", "ws2_32"}
    for name in ("merels.exe", "merels-engine.exe", "merels.dll", "merels_solve.dll"):
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", package / name])
        needed = set(re.findall(r"dll name: (.*)\.dll", headers.decode().lower()))
        assert {"kernel32"} <= needed <= known | ({"merels"} if "solve" in name else set())


def test_a_c_program_uses_the_dll(merels, package, three):
    build = ["x86_64-w64-mingw32-gcc-posix", "-Iinclude", EXAMPLE, "merels.dll", "-o", "example"]
    subprocess.run(build, cwd=package, check=True)
    example = type(merels)(["wine", package / "example.exe"])
    assert b"win, by g1x" in example.run(".", "g7 b4 g4 d3", cwd=three).stdout


def test_a_c_program_solves_with_the_second_dll(merels, package):
    sources = [EXAMPLE.with_name("solve.c"), "merels_solve.dll", "merels.dll"]
    build = ["x86_64-w64-mingw32-gcc-posix", "-Iinclude", *sources, "-o", "solve"]
    subprocess.run(build, cwd=package, check=True)
    type(merels)(["wine", package / "solve.exe"]).run("standard --stones 3", "three")
    assert b'"value":"win"' in merels.run("probe", "start", "--json", "--db", "three").stdout


def test_the_engine_needs_no_arguments(merels, package, three):
    engine = type(merels)(["wine", package / "merels-engine.exe"])
    commands = b"gbgp\nposition startpos moves g7 b4 g4 d3\ngo\n"
    done = engine.run(input=commands, env=os.environ | {"MERELS_DB": str(three)})
    assert b"bestmove g1x" in done.stdout


def test_solves_into_the_data_folder_with_the_machine_s_resources(merels):
    report = merels.run("solve", "--stones", "3").stderr.decode()
    assert "\\AppData\\Local\\merels\\standard_stones-3" in report
    assert re.search(r"may use [\d.]+ [MG]B", report)
    native = subprocess.run(
        [os.environ["MERELS_REFERENCE"], "solve", "--stones", "3", "--db", "native"],
        capture_output=True,
        text=True,
    )
    assert re.search("Processor: .*, (.*)", native.stderr)[1] in report
    assert b'"complete":true' in merels.run("info", "--json").stdout


def test_two_threads_share_a_solve(merels):
    game = ("--stones", "6", "--threads", "2", "--db", "six")
    solve = merels.start("solve", *game, stderr=subprocess.DEVNULL)
    ticks = {}
    while solve.poll() is None:
        with suppress(OSError):  # A thread may end while it is read.
            for thread in Path(f"/proc/{solve.pid}/task").iterdir():
                # The 14th field is the thread's processor time in user mode, in clock ticks.
                ticks[thread] = int((thread / "stat").read_text().split()[13])
        time.sleep(0.05)
    assert solve.returncode == 0
    *_, second, busiest = sorted(ticks.values())
    assert second > busiest / 4


def start_in_own_console(merels, database):
    """Wine gives a program that is started at a terminal a console of its own."""
    terminal, its_end = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    tty.setraw(terminal)  # or an early Enter would arrive as a line feed
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), its_end)
    process = merels.start(env=os.environ | {"MERELS_DB": str(database)}, **streams)
    os.close(its_end)
    return process, terminal


def read_until(terminal, pattern):
    """Ignores spaces, since the console draws some of them by moving the cursor."""
    shown = b""
    while not (found := re.search(pattern, re.sub(rb"\x1b\[[?\d;]*\w|\s", b"", shown))):
        assert select.select([terminal], [], [], 60)[0], shown
        shown += os.read(terminal, 4096)
    return found[0].decode()


def test_a_double_click_leads_to_the_board(merels, three, tmp_path):
    (tmp_path / "begun").mkdir()
    for table in three.glob("3-3-0-0.*"):
        (tmp_path / "begun" / table.name).write_bytes(table.read_bytes())
    _, terminal = start_in_own_console(merels, "begun")
    address = read_until(terminal, rb"http://127\.0\.0\.1:\d+/")
    urlopen(Request(f"{address}api/solve", b"", {"Origin": address.rstrip("/")})).close()
    while not json.load(urlopen(f"{address}api/solving"))["solved"]:
        time.sleep(0.1)
    with urlopen(f"{address}api/probe?position=start") as reply:
        assert json.load(reply)["value"] == "win"


def test_the_window_stays_open_after_an_error(merels, tmp_path):
    (tmp_path / "notes.txt").write_text("This is no database.")
    process, terminal = start_in_own_console(merels, "notes.txt")
    read_until(terminal, b"notes.txt.*PressEntertoclose")
    assert process.poll() is None
    os.write(terminal, b"\r")
    assert process.wait(60) == 1
