"""Positions, values and errors, and how they pass to and from the library."""

import ctypes
import enum
import operator
import os
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._library import c

WHITE, BLACK = 0, 1

POINTS = (
    *("a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4"),
    *("b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4"),
    *("c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4"),
)
"""Bit p of a set of stones stands for POINTS[p]."""


class Error(Exception):
    """Any failure of the library."""


class BadInputError(Error, ValueError):
    """A position, move or text that makes no sense."""


class MissingTableError(Error):
    """The answer needs a table that is not there. The message names it."""


class DamagedError(Error):
    """A file is truncated, altered, foreign or too new."""


class ReadFailedError(Error, OSError):
    """The system could not open or read a file."""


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
    """Two sets of stones, with a bit for each of POINTS, and the rest of the game's state."""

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


PositionLike = Position | str | HasPosition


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


_ERRORS = (BadInputError, MissingTableError, DamagedError, ReadFailedError, MemoryError)
POSITION_TYPE: np.dtype[Any] = np.dtype(_library.Position)
VALUE_TYPE: np.dtype[Any] = np.dtype(_library.Value)
_LIMITS = {name: np.iinfo(POSITION_TYPE[name]).max for name in Position._fields}


def check(status: int, where: str = "") -> None:
    if status != 0:
        error = _ERRORS[status - 1] if status <= len(_ERRORS) else Error
        raise error(where + c.merels_error_message().decode(errors="replace"))


def c_text(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise BadInputError(f"{text!r} has a zero byte")
    return encoded


def c_list(items: str | Iterable[str]) -> bytes:
    """A list of names, or a text that lists them, with spaces between the names."""
    return c_text(items if isinstance(items, str) else " ".join(items))


# ctypes and NumPy both wrap a number that is out of range, which would probe another position.
def check_range(name: str, least: int, most: int) -> None:
    if least < 0 or most > _LIMITS[name]:
        raise BadInputError(f"{name} cannot be {least if least < 0 else most}")


def to_c(position: Position) -> _library.Position:
    for name, number in position._asdict().items():
        check_range(name, number, number)
    return _library.Position(**position._asdict())


def from_c(position: _library.Position) -> Position:
    return Position(*(getattr(position, name) for name in Position._fields))


def text_of(function: Callable[..., int], *arguments: object) -> str:
    text = ctypes.create_string_buffer(_library.TEXT_SIZE)
    check(function(*arguments, text, len(text)))
    return text.value.decode()


def bounded(name: str, number: int, bits: int = 31) -> int:
    """Returns a number that fits into this many bits without a sign, and refuses any other."""
    if not 0 <= operator.index(number) < 1 << bits:
        raise BadInputError(f"{name} cannot be {number}")
    return operator.index(number)


def outcome_of(number: int) -> Outcome | None:
    return None if number == _library.UNKNOWN else Outcome(number - _library.DRAW)


def distances_of(value: _library.Value) -> tuple[int | None, int | None]:
    return (value.dtc if value.dtc >= 0 else None, value.dtw if value.dtw >= 0 else None)


def value_of(value: _library.Value) -> Value:
    return Value(Outcome(value.outcome - _library.DRAW), *distances_of(value))


def move_names(rules: int, position: _library.Position, moves: list[_library.Move]) -> list[str]:
    """Names moves that can each be played in this position."""
    return [text_of(c.merels_format_move, rules, position, move) for move in moves]


def line_names(rules: int, start: _library.Position, moves: list[_library.Move]) -> list[str]:
    """Names moves that are played one after another."""
    position = _library.Position.from_buffer_copy(start)
    names = []
    for move in moves:
        names.append(text_of(c.merels_format_move, rules, position, move))
        check(c.merels_play(rules, position, move))
    return names
