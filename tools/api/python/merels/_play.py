"""Ranked moves, the best line and the opponent."""

import ctypes
import warnings
from typing import NamedTuple

from . import _library
from ._library import c
from ._values import (
    BadInputError,
    ImperfectPlayWarning,
    Outcome,
    Position,
    bounded,
    check,
    distances_of,
    from_c,
    line_names,
    outcome_of,
    text_of,
)

_HIGHEST_LEVEL = 10


class RankedMove(NamedTuple):
    """A move with its value for the player who makes it, that move included."""

    move: str
    outcome: Outcome | None  # None if the move leads into a missing table
    dtc: int | None
    dtw: int | None
    ends_game: bool
    same_as: str | None  # the first earlier move whose result is a mirror image of this one's
    pressure: float | None = None  # These three are for a drawing move, if they were asked for.
    replies: int | None = None
    losing_replies: int | None = None


class Line(NamedTuple):
    """Both sides' best moves, and the position after them."""

    moves: list[str]
    last: Position
    end: str  # "game_over", "repetition", "cut_short" or "missing_table"
    guide: str  # "dtw": the quickest win; "dtc": it makes progress; "value": it keeps the value


def _key_after(rules: int, position: _library.Position, move: _library.Move) -> int:
    after, key = _library.Position.from_buffer_copy(position), ctypes.c_uint64()
    check(c.merels_play(rules, after, move))
    check(c.merels_position_key(rules, after, key))
    return key.value


def rank_moves(
    database: ctypes.c_void_p, rules: int, position: _library.Position, by_pressure: bool
) -> list[RankedMove]:
    count = ctypes.c_size_t()
    check(c.merels_legal_moves(rules, position, None, 0, count))
    moves, pressures = (_library.RankedMove * count.value)(), (_library.Pressure * count.value)()
    asked = (database, position, _library.DTW)
    if by_pressure:
        check(c.merels_rank_by_pressure(*asked, moves, pressures, len(moves), count))
    else:
        check(c.merels_rank_moves(*asked, _library.PLAIN, moves, len(moves), count))

    ranked = []
    first_by_key: dict[int, str] = {}
    for move, pressure in zip(moves[: count.value], pressures, strict=False):
        name = text_of(c.merels_format_move, rules, position, move.move)
        first = first_by_key.setdefault(_key_after(rules, position, move.move), name)
        outcome = outcome_of(move.value.outcome)
        has_pressure = by_pressure and outcome == Outcome.DRAW
        ranked.append(
            RankedMove(
                name,
                outcome,
                *distances_of(move.value),
                bool(move.ends_game),
                None if first == name else first,
                *(
                    (pressure.score, pressure.replies, pressure.losing_replies)
                    if has_pressure
                    else ()
                ),
            )
        )
    return ranked


def best_line(
    database: ctypes.c_void_p, rules: int, position: _library.Position, by_pressure: bool
) -> Line:
    result = ctypes.POINTER(_library.Line)()
    order = _library.PRESSURE if by_pressure else _library.PLAIN
    check(c.merels_best_line(database, position, order, result))
    try:
        line = result.contents
        return Line(
            line_names(rules, position, line.moves[: line.length]),
            from_c(line.last),
            ("game_over", "repetition", "cut_short", "missing_table")[line.end],
            ("value", "dtc", "dtw")[line.guide],
        )
    finally:
        c.merels_free_line(result)


def opponent_of(level: int, seed: int, limit: int, repetition: bool) -> _library.Opponent:
    if not 1 <= bounded("level", level) <= _HIGHEST_LEVEL:
        raise BadInputError(f"the level must be 1 to {_HIGHEST_LEVEL}, not {level}")
    return _library.Opponent(bounded("seed", seed, 64), level, bounded("limit", limit), repetition)


def opponent_move(
    database: ctypes.c_void_p,
    rules: int,
    game: list[_library.Position],
    opponent: _library.Opponent,
) -> str | None:
    choice = _library.Choice()
    positions = (_library.Position * len(game))(*game)
    status = c.merels_choose_move(database, positions, len(game), opponent, choice)
    if status == _library.GAME_OVER:
        return None
    check(status)
    if opponent.level == _HIGHEST_LEVEL and not choice.perfect:
        message = "level 10 is not perfect here: the database lacks distances or the draw rules"
        warnings.warn(message, ImperfectPlayWarning, stacklevel=3)
    return text_of(c.merels_format_move, rules, game[-1], choice.move)
