"""Keeps the manual true: runs its examples, and checks its links and the paths that it names."""

import argparse
import sys
from pathlib import Path

from examples import check_examples
from links import check_links, check_paths

ROOT = Path(__file__).resolve().parents[2]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the merels program")
    parser.add_argument("pages", type=Path, nargs="*", help="default: the README and docs/")
    parser.add_argument("--db", type=Path, help="the standard game, for the examples that need it")
    parser.add_argument("--rewrite", action="store_true", help="replace the outputs that differ")
    options = parser.parse_args()

    problems: list[str] = []
    for page in options.pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        problems += check_links(page)
        problems += check_paths(page, ROOT)
        problems += check_examples(page, ROOT, options.program, options.db, options.rewrite)
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
