"""Reviews of recorded games."""

import ctypes
import json
import warnings
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _library
from ._library import c
from ._values import (
    BadInputError,
    IncompleteWarning,
    Outcome,
    Position,
    c_text,
    check,
    distances_of,
    from_c,
    move_names,
    outcome_of,
)


class ReviewedPly(NamedTuple):
    """One move of a game. Values are for its player, and None where a table is missing."""

    ply: int  # counted from 1
    move: str
    mistake: bool  # whether the move made the outcome worse
    before: Outcome | None
    after: Outcome | None
    best: list[str]  # the moves that keep the outcome
    dtc: int | None
    dtw: int | None
    after_dtc: int | None
    after_dtw: int | None
    position: Position  # before the move


@dataclass(frozen=True)
class Review:
    """One game, up to its error if it has one."""

    white: str
    black: str
    result: str  # as recorded: "1-0", "0-1", "1/2-1/2" or "*"
    plies: list[ReviewedPly] = field(repr=False)
    decisive_ply: int | None  # the last mistake
    last: Position
    outcome: Outcome | None  # of the last position, for the side to move there
    error: str | None  # why the game could not be read or played to its end
    missing: str | None  # the first table that a value needs and the database lacks
    warnings: list[str]  # doubts about the game's rules or its text

    @property
    def mistakes(self) -> list[ReviewedPly]:
        """The plies that made their player's outcome worse."""
        return [ply for ply in self.plies if ply.mistake]


def _text(encoded: bytes) -> str:
    return encoded.decode(errors="replace")


def _ply(rules: int, number: int, ply: _library.ReviewedPly) -> ReviewedPly:
    return ReviewedPly(
        number,
        _text(ply.name),
        bool(ply.mistake),
        outcome_of(ply.before.outcome),
        outcome_of(ply.after.outcome),
        move_names(rules, ply.position, ply.best[: ply.best_count]),
        *distances_of(ply.before),
        *distances_of(ply.after),
        from_c(ply.position),
    )


def _review(rules: int, game: _library.Game) -> Review:
    return Review(
        _text(game.white),
        _text(game.black),
        _text(game.result),
        [_ply(rules, number, ply) for number, ply in enumerate(game.plies[: game.ply_count], 1)],
        game.decisive_ply or None,
        from_c(game.last),
        outcome_of(game.last_value.outcome),
        _text(game.error) or None,
        _text(game.missing) or None,
        _text(game.warnings).splitlines(),
    )


def _narrow(text: str | bytes) -> bytes:
    """The text in an 8-bit encoding, which is what the library reads."""
    if isinstance(text, str):
        return text.encode(errors="surrogateescape")
    encoding = json.detect_encoding(text)
    try:
        return text if encoding.startswith("utf-8") else text.decode(encoding).encode()
    except UnicodeError as error:
        raise BadInputError(f"the bytes are not text: {error}") from error


def review(database: ctypes.c_void_p, rules: int, text: str | bytes, format: str) -> list[Review]:
    encoded, result = _narrow(text), ctypes.POINTER(_library.Review)()
    check(c.merels_review_games(database, encoded, len(encoded), c_text(format), result))
    try:
        games = result.contents.games[: result.contents.game_count]
        reviews = [_review(rules, game) for game in games]
    finally:
        c.merels_free_review(result)
    if faults := [game.error or game.missing for game in reviews if game.error or game.missing]:
        # A record can hold control characters, which repr() keeps from the terminal.
        message = f"{len(faults)} of {len(reviews)} games are not reviewed in full: {faults[0]!r}"
        warnings.warn(message, IncompleteWarning, stacklevel=3)
    return reviews
