"""Puzzles."""

import ctypes
from typing import Literal, NamedTuple

from . import _library
from ._conditions import Phase, Range, choice_of, phase_of, range_of
from ._library import c
from ._values import BadInputError, Position, bounded, check, from_c, line_names, text_of

PuzzleKind = Literal["win", "save"]


class Puzzle(NamedTuple):
    """A position in which only one move wins, or only one saves the draw."""

    fen: str
    kind: PuzzleKind
    difficulty: int
    solution: list[str]  # both sides' moves, beginning and ending with the solver's
    position: Position


def options_of(
    seed: int, kind: PuzzleKind | None, phase: Phase | None, difficulty: Range
) -> _library.PuzzleOptions:
    options = _library.PuzzleOptions(
        seed=bounded("seed", seed, 64),
        outcome=(0, _library.WIN, _library.DRAW)[choice_of("kind", kind, ("win", "save"))],
        phase=phase_of(phase),
        difficulty=range_of("difficulty", difficulty),
    )
    if options.difficulty.most == 0:  # The library would take that for its default.
        raise BadInputError(f"difficulty cannot be {difficulty}")
    return options


def _puzzle(rules: int, puzzle: _library.Puzzle) -> Puzzle:
    return Puzzle(
        text_of(c.merels_format_position, rules, puzzle.position),
        "save" if puzzle.outcome == _library.DRAW else "win",
        puzzle.difficulty,
        line_names(rules, puzzle.position, puzzle.solution[: puzzle.length]),
        from_c(puzzle.position),
    )


def puzzles(
    database: ctypes.c_void_p, rules: int, options: _library.PuzzleOptions, count: int
) -> list[Puzzle]:
    source, latest = ctypes.c_void_p(), ctypes.POINTER(_library.Puzzle)()
    check(c.merels_make_puzzles(database, options, source))
    found: list[Puzzle] = []
    try:
        while len(found) < count:
            check(c.merels_next_puzzle(source, latest))
            if not latest:
                break
            found.append(_puzzle(rules, latest.contents))
    finally:
        c.merels_free_puzzles(source)
    return found
