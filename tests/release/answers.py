"""Turns output into plain data without what is not promised, and compares it with a record."""

import csv
import itertools
import json
import re

# Under these keys only the type is promised: they hold wording, paths, estimates and examples.
TYPE_ONLY = {
    *("error", "reason", "conclusion", "warning", "missing", "notes", "checked", "not_checked"),
    *("faults", "version", "database", "folder", "sampled_positions", "line", "bytes"),
    *("seconds", "memory_needed", "memory_limit", "disk", "threads"),
}
TYPES = {str: "<string>", int: "<number>", float: "<number>", list: "<list>"}


def sort_equal_moves(moves):
    """Keeps the ranking, but puts each run of equally good moves in alphabetical order."""
    runs = itertools.groupby(moves, lambda move: (move["value"], move["dtw"] or move["dtc"]))
    return [move for _, run in runs for move in sorted(run, key=lambda move: move["move"])]


def promised(value, key=None):
    if key in TYPE_ONLY and type(value) in TYPES:
        return TYPES[type(value)]
    if isinstance(value, dict):
        if key in ("longest_win", "longest_loss"):
            value = {**value, "position": TYPES[type(value["position"])]}
        return {name: promised(item, name) for name, item in value.items()}
    if key == "best":
        return " ".join(sorted(value))
    if isinstance(value, list):
        return [promised(item) for item in (sort_equal_moves(value) if key == "moves" else value)]
    return value


def read_json(text):
    return promised(json.loads(text))


def read_columns(text):
    """A column keeps its place, so new ones may only follow the last."""
    return {"columns": {str(i): name for i, name in enumerate(text.split("\n")[0].split(","))}}


def read_csv(text):
    rows = list(csv.DictReader(text.splitlines()))
    for row in rows:
        if row.get("error"):
            row["error"] = TYPES[str]
        if "best" in row:
            row["best"] = " ".join(sorted(row["best"].split()))
    return {**read_columns(text), "rows": rows}


def read_help(text):
    return dict.fromkeys(re.findall(r"^ +(?:-\w, *)?(--[\w-]+)", text, re.MULTILINE), True)


def read_engine_options(text):
    return dict(re.findall(r"^option name (.+) type (\w+)", text, re.MULTILINE))


READERS = {
    "json": read_json,
    "json lines": lambda text: [read_json(line) for line in text.splitlines()],
    "csv": read_csv,
    "columns": read_columns,
    "help": read_help,
    "engine options": read_engine_options,
    "text": str,
    "any": bool,
}


def differences(recorded, found, where):
    """Yields each thing that was removed or changed. An object may gain keys."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for key, value in recorded.items():
            if key in found:
                yield from differences(value, found[key], f"{where} / {key}")
            else:
                yield f"{where}: {key} is gone"
    elif isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        for i, pair in enumerate(zip(recorded, found, strict=True)):
            yield from differences(*pair, f"{where} / {i}")
    elif type(recorded) is not type(found) or recorded != found:
        yield f"{where}: was {recorded!r:.300}, and is now {found!r:.300}"
