"""The exact value of any position of Nine Men's Morris, from a Merels database.

with merels.Database(path) as database:
    position = database.position(moves="d6 f4 d2")
    print(database.probe(position), database.keeping_moves(position))
"""

from __future__ import annotations

import ctypes
import enum
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _library
from ._library import c

__all__ = [
    "BLACK",
    "POINTS",
    "WHITE",
    "BadInputError",
    "DamagedError",
    "Database",
    "Error",
    "MissingTableError",
    "Outcome",
    "Position",
    "ReadFailedError",
    "Value",
    "Values",
]
__version__: str = c.merels_version().decode()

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
_POSITION: np.dtype[Any] = np.dtype(_library.Position)
_VALUE: np.dtype[Any] = np.dtype(_library.Value)
_LIMITS = {name: np.iinfo(_POSITION[name]).max for name in Position._fields}


def _check(status: int, where: str = "") -> None:
    if status != 0:
        error = _ERRORS[status - 1] if status <= len(_ERRORS) else Error
        raise error(where + c.merels_error_message().decode(errors="replace"))


def _c_text(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise BadInputError(f"{text!r} has a zero byte")
    return encoded


# ctypes and NumPy both wrap a number that is out of range, which would probe another position.
def _check_range(name: str, least: int, most: int) -> None:
    if least < 0 or most > _LIMITS[name]:
        raise BadInputError(f"{name} cannot be {least if least < 0 else most}")


def _to_c(position: Position) -> _library.Position:
    for name, number in position._asdict().items():
        _check_range(name, number, number)
    return _library.Position(**position._asdict())


def _from_c(position: _library.Position) -> Position:
    return Position(*(getattr(position, name) for name in Position._fields))


def _text_of(function: Callable[..., int], *arguments: object) -> str:
    text = ctypes.create_string_buffer(_library.TEXT_SIZE)
    _check(function(*arguments, text, len(text)))
    return text.value.decode()


class Database:
    """A folder of tables or a compact file. Threads may share it, and probe at the same time.

    Wherever a position is wanted, its text will do too. A copy, or a pickle that is loaded, opens
    the same path again and is closed separately.
    """

    _handle: ctypes.c_void_p
    _calls: int
    _idle: threading.Condition

    def __init__(self, path: str | os.PathLike[str], cache_bytes: int = 0) -> None:
        """`cache_bytes` bounds the memory for decoded blocks; 0 gives the library's default."""
        if cache_bytes < 0:
            raise BadInputError(f"cache_bytes cannot be {cache_bytes}")
        self._cache_bytes = cache_bytes
        self._connect(_c_text(path))
        # Copies must find the database even after a change of directory.
        self._path = os.path.realpath(_c_text(path))

    def close(self) -> None:
        """Waits for other threads' calls, and frees the database."""
        with self._idle:
            handle, self._handle = self._handle, ctypes.c_void_p()
            self._idle.wait_for(lambda: self._calls == 0)
        c.merels_close(handle)

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        if getattr(self, "_handle", None):
            self.close()

    def __getstate__(self) -> dict[str, Any]:
        with self._open():
            of_this_process = ("_handle", "_calls", "_idle")
            return {key: value for key, value in vars(self).items() if key not in of_this_process}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._connect(self._path)

    @property
    def rules(self) -> str:
        """The rules as they are typed after --rules, such as "no-flying --stones 5"."""
        with self._open() as (_, rules):
            return _text_of(c.merels_format_rules, rules)

    def position(self, start: Position | str = "start", moves: str = "") -> Position:
        """The position after moves such as "a7 d6 d7 f4 g7xf4", from "start", a FEN or GBGP."""
        with self._open() as (_, rules):
            position = self._read(start)
            _check(c.merels_play_moves(rules, position, _c_text(moves)))
            return _from_c(position)

    def fen(self, position: Position | str) -> str:
        """The position as the Sanmill app writes it."""
        with self._open() as (_, rules):
            return _text_of(c.merels_format_position, rules, self._read(position))

    def legal_moves(self, position: Position | str) -> list[str]:
        """The legal moves, each with its captures, such as "g4-g7xf4"."""
        with self._open() as (_, rules):
            return self._moves(c.merels_legal_moves, rules, position)

    def keeping_moves(self, position: Position | str) -> list[str]:
        """The legal moves that keep the position's outcome."""
        with self._open() as (database, _):
            return self._moves(c.merels_keeping_moves, database, position)

    def probe(self, position: Position | str, *, distances: bool = True) -> Value:
        """The value for the side to move. It is quicker without distances."""
        value = _library.Value()
        detail = _library.DTW if distances else _library.OUTCOME
        with self._open() as (database, _):
            _check(c.merels_probe(database, self._read(position), detail, value))
        dtc, dtw = (plies if plies >= 0 else None for plies in (value.dtc, value.dtw))
        return Value(Outcome(value.outcome - _library.DRAW), dtc, dtw)

    def probe_arrays(
        self,
        white: ArrayLike,
        black: ArrayLike,
        turn: ArrayLike = WHITE,
        white_hand: ArrayLike = 0,
        black_hand: ArrayLike = 0,
        pending_captures: ArrayLike = 0,
        quiet_plies: ArrayLike = 0,
        *,
        distances: bool = True,
    ) -> Values:
        """Probes many positions in one call, in the order that reads the fewest blocks.

        The arguments are the fields of Position, as integer arrays that NumPy can broadcast to one
        shape. If a position has no answer, the error names the index of the first such.
        """
        fields = np.broadcast_arrays(
            white, black, turn, white_hand, black_hand, pending_captures, quiet_plies
        )
        positions = np.zeros(fields[0].shape, _POSITION)
        for name, field in zip(Position._fields, fields, strict=True):
            if field.size > 0:
                if field.dtype.kind not in "biu":
                    raise BadInputError(f"{name} must be integers, not {field.dtype}")
                _check_range(name, int(field.min()), int(field.max()))
                positions[name] = field

        values = np.zeros(positions.shape, _VALUE)
        detail = _library.DTW if distances else _library.OUTCOME
        with self._open() as (database, _):
            status = c.merels_probe_batch(
                database, positions.ctypes.data, positions.size, detail, values.ctypes.data
            )
        if status in (_library.BAD_INPUT, _library.MISSING_TABLE):
            first = np.argwhere(values["outcome"] == _library.UNKNOWN)[0]
            _check(status, f"position {first.tolist()}: ")
        _check(status)
        outcome = np.array(values["outcome"] - _library.DRAW, np.int8)
        return Values(outcome, values["dtc"].copy(), values["dtw"].copy())

    def _connect(self, path: bytes) -> None:
        self._handle = ctypes.c_void_p()
        self._calls = 0
        self._idle = threading.Condition()
        _check(c.merels_open(path, _library.Options(self._cache_bytes), self._handle))
        _DATABASES[id(self)] = self

    def _recover_from_fork(self) -> None:
        """Resets the lock in a forked child, where the thread that held it no longer exists."""
        self._idle = threading.Condition()
        was_busy, self._calls = self._calls > 0, 0
        if was_busy and self._handle:
            self._connect(self._path)

    @contextmanager
    def _open(self) -> Iterator[tuple[ctypes.c_void_p, int]]:
        """Yields the library's database and rules, and makes close() wait until they are free."""
        with self._idle:
            handle = self._handle
            if not handle:
                raise BadInputError("the database is closed")
            self._calls += 1
        try:
            yield handle, c.merels_database_rules(handle)
        finally:
            with self._idle:
                self._calls -= 1
                self._idle.notify_all()

    def _read(self, position: Position | str) -> _library.Position:
        if not isinstance(position, str):
            return _to_c(position)
        result = _library.Position()
        with self._open() as (_, rules):
            _check(c.merels_parse_position(rules, _c_text(position), result))
        return result

    def _moves(self, lister: Callable[..., int], of: object, position: Position | str) -> list[str]:
        asked, count = self._read(position), ctypes.c_size_t()
        with self._open() as (_, rules):
            _check(c.merels_legal_moves(rules, asked, None, 0, count))
            moves = (_library.Move * count.value)()
            _check(lister(of, asked, moves, len(moves), count))
            return [_text_of(c.merels_format_move, rules, asked, m) for m in moves[: count.value]]


_DATABASES: weakref.WeakValueDictionary[int, Database] = weakref.WeakValueDictionary()


def _after_fork() -> None:
    for database in list(_DATABASES.values()):
        database._recover_from_fork()


os.register_at_fork(after_in_child=_after_fork)
