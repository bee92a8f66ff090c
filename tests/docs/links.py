"""Checks that the links of a page, and the source paths that it names, lead somewhere."""

import re
from collections.abc import Iterator
from pathlib import Path

LINK = re.compile(r"\]\(([^)\s]+)\)")
HEADING = re.compile(r"^#+ (.+)$", re.MULTILINE)
# A source path is any word that begins with a top-level folder, or a C++ file with its folder.
SOURCE_PATH = re.compile(
    r"(?<![\w/.$-])(?:(?:system|game|db|solver|study|tools|tests|data|docs|\.ci)/[\w./*-]*"
    r"|\w+/[\w/-]+\.[ch]pp)"
)


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives to the page's headings."""
    headings = HEADING.findall(page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def find_all(pattern: re.Pattern[str], page: Path) -> Iterator[tuple[int, str]]:
    """Each match in the page, with its line number."""
    for number, line in enumerate(page.read_text(encoding="utf-8").splitlines(), 1):
        for match in pattern.findall(line):
            yield number, match


def check_links(page: Path) -> Iterator[str]:
    for number, link in find_all(LINK, page):
        if "://" in link:
            continue
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists():
            yield f"{page}:{number}: the link {link} leads to no file"
        elif anchor and anchor not in anchors(target):
            yield f"{page}:{number}: the link {link} leads to no heading"


def check_paths(page: Path, root: Path) -> Iterator[str]:
    for number, path in find_all(SOURCE_PATH, page):
        # The path may end a sentence, or have a wildcard.
        if not any(root.glob(path.rstrip("./"))):
            yield f"{page}:{number}: there is no {path}"
