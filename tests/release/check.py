#!/usr/bin/env python3
"""Installs a build in a temporary folder, and compares what it does with each release's record."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from answers import differences
from installation import Installation

PARTS = ("files", "symbols", "commands", "routes", "clients", "python", "databases")


def write_record(path, answers):
    """One answer a line, so that a change to a record is easy to see."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items())
    path.parent.mkdir(exist_ok=True)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def check(release, options):
    with tempfile.TemporaryDirectory() as scratch:
        installation = Installation(options.build.resolve(), release, Path(scratch))
        for part in options.part or PARTS + (("whole",) if options.whole else ()):
            found = getattr(installation, part)()
            record = release / "expected" / f"{part}.json"
            if found is None:
                print(f"{release.name} / {part}: skipped, since this build cannot run it")
            elif options.record:
                write_record(record, found)
            else:
                recorded = json.loads(record.read_text())
                yield from differences(recorded, found, f"{release.name} / {part}")
                print(f"{release.name} / {part}: compared {len(recorded)} answers", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder in which everything is built")
    parser.add_argument("--whole", action="store_true", help="also read every position")
    parser.add_argument("--part", action="append", choices=(*PARTS, "whole"), help="only this")
    parser.add_argument("--record", metavar="VERSION", help="write this release's answers")
    options = parser.parse_args()
    here = Path(__file__).resolve().parent
    releases = [path.parent for path in sorted(here.glob(f"{options.record or '*'}/commands.json"))]
    if not releases:
        sys.exit("There is no such release.")
    broken = [line for release in releases for line in check(release, options)]
    if broken:
        sys.exit("\n".join(broken))


if __name__ == "__main__":
    main()
