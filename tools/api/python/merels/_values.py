"""Positions and values, and how they pass to and from the library."""

import enum
import operator
import os
import reprlib
from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from ._library import BadInputError, CObject, c, text_of

WHITE, BLACK = 0, 1

POINTS = (
    *("a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4"),
    *("b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4"),
    *("c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4"),
)
"""The points of the standard board. Bit p of a set of stones stands for POINTS[p]."""
ALL_POINTS = (*POINTS, "d4")
"""The same with the centre, which is bit 24. A point has the same bit on every board."""


class IncompleteWarning(UserWarning):
    """An answer leaves something out: subspaces that lack tables, or the rest of a faulty game."""


class ImperfectPlayWarning(UserWarning):
    """Level 10 has chosen a move that is not known to be the best."""


class Outcome(enum.IntEnum):
    """The outcome for the side to move. Its negative is the other side's outcome."""

    LOSS = -1
    DRAW = 0
    WIN = 1


class Position(NamedTuple):
    """Two sets of stones, with a bit for each of ALL_POINTS, and the rest of the game's state."""

    white: int
    black: int
    turn: int = WHITE
    white_hand: int = 0
    black_hand: int = 0
    pending_captures: int = 0
    quiet_plies: int = 0


class HasPosition(Protocol):
    """A row, a puzzle, a board or a reviewed ply."""

    @property
    def position(self) -> Position: ...


PositionLike = Position | str | HasPosition | np.void


class Value(NamedTuple):
    """An outcome with its distances in plies, which are None for a draw or if not stored."""

    outcome: Outcome
    dtc: int | None
    dtw: int | None


class Values(NamedTuple):
    """The values of an array of positions, with -1 for no distance."""

    outcome: NDArray[np.int8]
    dtc: NDArray[np.int32]
    dtw: NDArray[np.int32]


def names_of(points: int) -> tuple[str, ...]:
    return tuple(name for point, name in enumerate(ALL_POINTS) if points >> point & 1)


def c_text(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise BadInputError(f"{text!r} has a zero byte")
    return encoded


def bounded(name: str, number: int, bits: int = 31) -> int:
    """Refuses a number that needs a sign or more bits, which ctypes and NumPy would cut off."""
    if not 0 <= operator.index(number) < 1 << bits:
        raise BadInputError(f"{name} cannot be {number}")
    return operator.index(number)


# The size of each field of a Position in the library.
BITS = Position(32, 32, 8, 8, 8, 8, 32)


def fields_of(array: NDArray[Any], names: Iterable[str], what: str) -> dict[str, NDArray[Any]]:
    """Some columns of a structured array, which must have them."""
    if lacking := [name for name in names if name not in (array.dtype.names or ())]:
        raise BadInputError(f"an array of {what} needs the field {lacking[0]!r}")
    return {name: array[name] for name in names}


def position_fields(array: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The columns of a structured array of positions.

    All but the rare last two are needed, since a row without its turn or hands is another position.
    """
    rare = [name for name in Position._fields[5:] if name in (array.dtype.names or ())]
    return fields_of(array, [*Position._fields[:5], *rare], "positions")


def to_c(position: object) -> CObject:
    if isinstance(position, np.void | np.ndarray) and position.dtype.names and position.ndim == 0:
        fields = position_fields(np.asarray(position))
        position = Position(**{name: number.item() for name, number in fields.items()})
    try:
        at = Position(*map(bounded, Position._fields, cast("Position", position), BITS))
    except TypeError as error:
        raise BadInputError(f"{reprlib.repr(position)} is not a position") from error
    stones, hands = (at.white, at.black), (at.white_hand, at.black_hand)
    return c.Position(stones, hands, at.turn, at.pending_captures, at.quiet_plies)


def from_c(at: CObject) -> Position:
    (white, black), (white_hand, black_hand) = at.stones, at.hands
    return Position(
        white, black, at.turn, white_hand, black_hand, at.pending_captures, at.quiet_plies
    )


def outcomes_of(numbers: NDArray[Any]) -> NDArray[np.int8]:
    outcomes = numbers.astype(np.int8)
    outcomes -= c.DRAW
    return outcomes


def outcome_of(number: int) -> Outcome | None:
    return None if number == c.UNKNOWN else Outcome(number - c.DRAW)


def distances_of(value: CObject) -> tuple[int | None, int | None]:
    return (value.dtc if value.dtc >= 0 else None, value.dtw if value.dtw >= 0 else None)


def value_of(value: CObject) -> Value:
    return Value(Outcome(value.outcome - c.DRAW), *distances_of(value))


def move_names(rules: CObject, position: CObject, moves: Iterable[CObject]) -> list[str]:
    """Names moves that can each be played in this position."""
    return [text_of(c.format_move, rules, position, move) for move in moves]


def line_names(rules: CObject, start: CObject, moves: Iterable[CObject]) -> list[str]:
    """Names moves that are played one after another."""
    position = c.Position.from_buffer_copy(start)
    names = []
    for move in moves:
        names.append(text_of(c.format_move, rules, position, move))
        c.play(rules, position, move)
    return names
