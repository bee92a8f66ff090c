"""Runs the examples of a page, and compares what they print with what the page shows.

An example is a line "$ COMMAND" in an indented block, followed by its standard output. Within a
line of output, "[...]" stands for any text; as a line of its own, it stands for any lines.
A comment above a block applies to all of its examples:

    <!-- whole game -->      they need the standard game's database, and are skipped without it
    <!-- exit status 2 -->   they end with this status instead of 0

The examples of a page run in order in one temporary folder, so each can use what the earlier
ones made.
"""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

INDENT = "    "
PROMPT = INDENT + "$ "
WILDCARD = "[...]"


@dataclass
class Example:
    line: int  # The index of the command among the page's lines.
    command: str
    output: list[str]
    whole_game: bool
    status: int


def find_examples(lines: list[str]) -> list[Example]:
    examples: list[Example] = []
    above = ""  # The last line of prose, which may be a comment.
    in_example = False
    for index, line in enumerate(lines):
        if line.startswith(PROMPT):
            stated = re.fullmatch(r"<!--.*exit status (\d+).*-->", above)
            status = int(stated[1]) if stated else 0
            whole_game = above.startswith("<!-- whole game")
            command = line.removeprefix(PROMPT)
            examples.append(Example(index, command, [], whole_game, status))
            in_example = True
        elif line and not line.startswith(INDENT):
            above, in_example = line, False
        elif in_example:
            examples[-1].output.append(line.removeprefix(INDENT))
    for example in examples:
        while example.output and not example.output[-1]:
            example.output.pop()
    return examples


def matches(shown: list[str], printed: list[str]) -> bool:
    pattern = "".join(
        r"(?:.*\n)*" if line == WILDCARD else ".*".join(map(re.escape, line.split(WILDCARD))) + "\n"
        for line in shown
    )
    return re.fullmatch(pattern, "".join(line + "\n" for line in printed)) is not None


def rewritten(shown: list[str], printed: list[str]) -> list[str]:
    """The page's lines for the new output. An old line with a wildcard stays where it fits."""
    varying = [line for line in shown if WILDCARD in line and line != WILDCARD]
    kept = [next((old for old in varying if matches([old], [new])), new) for new in printed]
    return [(INDENT + line).rstrip() for line in kept]


def run(
    example: Example, folder: Path, program: Path, database: Path | None
) -> subprocess.CompletedProcess[str]:
    """Runs the command in `folder`, away from the user's own databases and settings."""
    environment = {name: value for name, value in os.environ.items() if name != "MERELS_DB"}
    environment["PATH"] = f"{program.resolve().parent}{os.pathsep}{os.environ['PATH']}"
    environment["XDG_DATA_HOME"] = environment["XDG_CACHE_HOME"] = str(folder)
    if example.whole_game and database:
        environment["MERELS_DB"] = str(database.resolve())
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", example.command],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def check_examples(
    page: Path, root: Path, program: Path, database: Path | None, rewrite: bool
) -> list[str]:
    """Returns the problems. With `rewrite`, an output that differs is replaced instead."""
    lines = page.read_text(encoding="utf-8").splitlines()
    problems = []
    outdated = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "docs").symlink_to(root / "docs")
        (folder / "build").symlink_to(program.resolve().parent)
        for example in find_examples(lines):
            where = f"{page}:{example.line + 1}: {example.command}"
            if example.whole_game and not database:
                print(f"skipped without --db: {where}")
                continue
            result = run(example, folder, program, database)
            printed = [line.rstrip() for line in result.stdout.rstrip().splitlines()]
            if result.returncode != example.status:
                problems.append(f"{where}\nended with status {result.returncode}\n{result.stderr}")
            elif matches(example.output, printed):
                print(f"passed: {where}")
            elif rewrite:
                print(f"rewritten: {where}")
                outdated.append((example, printed))
            else:
                diff = unified_diff(example.output, printed, "shown", "printed", lineterm="")
                problems.append("\n".join([where, *diff]))
    # Going upwards keeps the line numbers of the remaining examples valid.
    for example, printed in reversed(outdated):
        first = example.line + 1
        lines[first : first + len(example.output)] = rewritten(example.output, printed)
    if outdated:
        page.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return problems
