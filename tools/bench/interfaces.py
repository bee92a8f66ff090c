"""Times each feature through each interface that has it, for `tools/bench.sh --interfaces`.

The cells of a row get the same seeded input and do the same work, with the files in the system's
cache and the block cache empty. Start-up does not count. The clients start their clocks once the
database is open and, in C and Python, the positions are parsed. Each run of the command is timed
whole, less the time of a run that only opens the database. It needs a run for each position to rank
moves or play a line. The ratio is of the slowest cell to the quickest, counted as at least 1 ms.
"""

import argparse
import importlib
import math
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit

HERE = Path(__file__).parent
INTERFACES = ("command", "C", "Python", "npm", "HTTP")


class Feature(NamedTuple):
    lines: str  # the kind of input; with "none", only the count matters
    folder: tuple[int, ...]  # the numbers of lines, small and large
    compact: tuple[int, ...]
    # The command gets all lines as its input. With {line}, it is run once for each instead.
    command: str = ""
    route: str = ""  # With {line}, it is asked once for each line.
    lines_posted: int = 0  # the most that the route takes in one body


FIND = "find --subspace 7-6 --value loss --first {count}"  # The clients have the same conditions.
FEATURES = {
    "one outcome": Feature("uniform", (100, 10_000), (20, 2000), "", "outcomes", 1),
    "ranked moves": Feature(
        "played", (10, 500), (5, 200), "probe --json {line}", "probe?position={line}"
    ),
    "batch of outcomes": Feature("uniform", (1000, 300_000), (100, 5000), "", "outcomes", 200),
    "batch of values": Feature("uniform", (1000, 300_000), (100, 5000), "probe --batch -"),
    "outcomes of all moves": Feature("uniform", (100, 100_000), (10, 500)),
    "values of all moves": Feature("uniform", (100, 100_000), (10, 500)),
    "level 10": Feature("played", (5, 300), (2, 40), "engine", "opponent?position={line}"),
    "best line": Feature(
        "played", (2, 100), (1, 10), "probe --json --line {line}", "line?position={line}"
    ),
    "review": Feature("games", (1, 500), (1, 20), "analyse --json -", "analyse", 190),
    "sample": Feature("none", (100, 100_000), (10, 500), "sample --count {count}"),
    "find": Feature("none", (100, 300_000), (10, 10_000), FIND),
    "puzzles": Feature("none", (1, 20), (1, 3), "puzzles --json --count {count}", "puzzle?seed=1"),
    "statistics": Feature("none", (1,), (1,), "stats --json", "stats"),
}


def output_of(*words: str | Path, text: str = "") -> str:
    done = subprocess.run(words, input=text, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, words))} failed: {done.stderr}")
    return done.stdout


def make_lines(kind: str, count: int) -> list[str]:
    if kind == "none":
        return [""] * count
    if kind == "uniform":
        return output_of(options.inputs, options.folder, "rows", str(count)).splitlines()[1:]
    games = output_of(options.inputs, options.folder, "games", str(count)).splitlines()
    if kind == "games":
        return games
    plies = [re.findall(r"[a-g]\S+", game) for game in games]
    chance = random.Random(1)
    with importlib.import_module("merels").Database(options.folder) as database:
        return [
            database.fen(database.position(moves=it[: chance.randrange(len(it))])) for it in plies
        ]


def time_command(name: str, source: str, lines: list[str]) -> float | None:
    def run(words: list[str], text: str = "") -> float:
        command, data = [options.program, *words, "--db", source], text.encode()
        began = time.perf_counter()
        subprocess.run(command, input=data, stdout=log, stderr=log, check=True)
        return time.perf_counter() - began

    words, log = FEATURES[name].command.split(), subprocess.DEVNULL
    if not words:
        return None
    start_up = min(run(["engine"], "uci\n") for _ in range(5))
    if "{line}" in words:
        return sum(run([it.format(line=line) for it in words]) - start_up for line in lines)
    form = "position fen {}\ngo\n" if words == ["engine"] else "{}\n"
    text = "".join(map(form.format, lines))
    return run([it.format(count=len(lines)) for it in words], text) - start_up


def time_http(name: str, source: str, lines: list[str]) -> float | None:
    route, step = FEATURES[name].route, FEATURES[name].lines_posted
    if not route or (name == "puzzles" and len(lines) > 1):  # A seed gives only its first puzzle.
        return None
    requests = [
        ("POST", route, "\n".join(lines[i : i + step]).encode())
        if step
        else ("GET", route.format(line=quote(lines[i])), None)
        for i in range(0, len(lines), step or 1)
    ]
    command = [options.program, "serve", "--port", "0", "--db", source]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            connection = HTTPConnection(urlsplit(server.stdout.readline().decode()).netloc)
            connection.connect()
            began = time.perf_counter()
            for method, target, body in requests:
                connection.request(method, f"/api/{target}", body)
                reply = connection.getresponse()
                if (answer := reply.read()) and reply.status != 200:
                    sys.exit(f"{target} failed: {answer.decode()}")
            return time.perf_counter() - began
        finally:
            server.kill()


Timer = Callable[[str, str, list[str]], float | None]


def client(*command: str | Path) -> Timer:
    """A client prints its seconds, or nothing if it lacks the feature."""

    def time_client(name: str, source: str, lines: list[str]) -> float | None:
        seconds = output_of(*command, name, source, str(len(lines)), text="\n".join(lines) + "\n")
        return float(seconds) if seconds else None

    return time_client


def build_c_client(folder: Path) -> Path:
    library = Path(options.library or f"{options.python}/merels").resolve()
    (folder / "libmerels.so.1").symlink_to(library / "libmerels")  # the name that the loader seeks
    files = (HERE / "interface_client.c", library / "libmerels", "-o", folder / "client")
    output_of(os.environ.get("CC", "cc"), "-O2", f"-I{library}", f"-Wl,-rpath,{folder}", *files)
    return folder / "client"


def within_limit(timer: Timer, name: str, source: str, lines: list[str]) -> float | None:
    def give_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(options.limit)
    try:
        return timer(name, source, lines)
    except TimeoutError:
        return math.inf
    finally:
        signal.alarm(0)


def cells_of(times: list[float | None]) -> list[str]:
    cells = [
        "-" if it is None else "timed out" if it == math.inf else f"{1000 * max(it, 0):,.1f}"
        for it in times
    ]
    known = [max(it, 0.001) for it in times if it is not None and it != math.inf]
    return [*cells, f"{max(known) / min(known):.1f}" if len(known) > 1 else "-"]


def print_table(timers: list[Timer]) -> None:
    rows = [
        (name, count, kind)
        for name, feature in FEATURES.items()
        for kind, counts in (("folder", feature.folder), ("compact", feature.compact))
        for size, count in zip(("small", "large"), counts, strict=False)
        if re.search(options.only, f"{name}, {size}, {kind}")
    ]
    most = {FEATURES[name].lines: count for name, count, _ in sorted(rows, key=lambda it: it[1])}
    inputs = {kind: make_lines(kind, count) for kind, count in most.items()}
    print("| Feature | Size | Source |", *(f"{it}, ms |" for it in INTERFACES), "Ratio |")
    print("|---" * 3 + "|--:" * (len(INTERFACES) + 1) + "|")
    for name, count, kind in rows:
        source, lines = getattr(options, kind), inputs[FEATURES[name].lines][:count]
        times = [within_limit(timer, name, source, lines) for timer in timers]
        print("|", " | ".join([name, f"{count:,}", kind, *cells_of(times)]), "|", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", help="the standard game's tables")
parser.add_argument("compact", help="their compact file")
parser.add_argument("--only", default="", help="a regex for rows such as 'review, small, folder'")
parser.add_argument("--limit", type=int, default=60, help="seconds for a cell, with its start-up")
parser.add_argument("--inputs", required=True, help="the program bench_inputs")
parser.add_argument("--program", required=True, help="the program merels")
parser.add_argument("--python", required=True, help="the folder that holds the module merels")
parser.add_argument("--library", help="a folder with libmerels and its headers, if not the module")
parser.add_argument("--npm", required=True, help="the folder of the unpacked package")
options = parser.parse_args()

sys.path.insert(0, options.python)
os.environ["PYTHONPATH"] = options.python
subprocess.run(
    ["cat", options.compact, *Path(options.folder).glob("*.mrl")], stdout=subprocess.DEVNULL
)
with tempfile.TemporaryDirectory() as scratch:
    c_client = client(build_c_client(Path(scratch)))
    python_client = client(sys.executable, "-B", HERE / "interface_client.py")
    # Node would otherwise compile the WebAssembly during the first lookups.
    node = ("node", "--no-liftoff", "--no-wasm-lazy-compilation")
    npm_client = client(*node, HERE / "interface_client.mjs", options.npm)
    print_table([time_command, c_client, python_client, npm_client, time_http])
