"""Database, through which all questions are asked."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from . import _board, _library, _play, _puzzles, _reviews, _statistics
from ._board import Board
from ._conditions import OutcomeName, Phase, Points, Range, text_of_conditions
from ._connection import Connection
from ._library import c
from ._play import Line, RankedMove
from ._puzzles import Puzzle, PuzzleKind
from ._reviews import Review
from ._rows import Rows
from ._statistics import Statistics
from ._values import (
    POSITION_TYPE,
    VALUE_TYPE,
    WHITE,
    BadInputError,
    Outcome,
    Position,
    PositionLike,
    Value,
    Values,
    bounded,
    c_list,
    check,
    check_range,
    from_c,
    move_names,
    text_of,
    to_c,
    value_of,
)


class Database(Connection):
    """A folder of tables or a compact file. Threads may share it, and probe at the same time.

    Wherever a position is wanted, its text will do too, or a row, puzzle or board that has one. A
    copy, or a pickle that is loaded, opens the same path again and is closed separately.
    """

    @property
    def rules(self) -> str:
        """The rules as they are typed after --rules, such as "no-flying --stones 5"."""
        with self._open() as (_, rules):
            return text_of(c.merels_format_rules, rules)

    def position(self, start: PositionLike = "start", moves: str | Iterable[str] = "") -> Position:
        """The position after moves such as "a7 d6 d7 f4 g7xf4", from "start", a FEN or GBGP."""
        with self._open() as (_, rules):
            position = self._read(start)
            check(c.merels_play_moves(rules, position, c_list(moves)))
            return from_c(position)

    def fen(self, position: PositionLike) -> str:
        """The position as the Sanmill app writes it."""
        with self._open() as (_, rules):
            return text_of(c.merels_format_position, rules, self._read(position))

    def legal_moves(self, position: PositionLike) -> list[str]:
        """The legal moves, each with its captures, such as "g4-g7xf4"."""
        with self._open() as (_, rules):
            return self._moves(c.merels_legal_moves, rules, position)

    def keeping_moves(self, position: PositionLike) -> list[str]:
        """The legal moves that keep the position's outcome."""
        with self._open() as (database, _):
            return self._moves(c.merels_keeping_moves, database, position)

    def probe(self, position: PositionLike, *, distances: bool = True) -> Value:
        """The value for the side to move. It is quicker without distances."""
        value = _library.Value()
        detail = _library.DTW if distances else _library.OUTCOME
        with self._open() as (database, _):
            check(c.merels_probe(database, self._read(position), detail, value))
        return value_of(value)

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
        positions = np.zeros(fields[0].shape, POSITION_TYPE)
        for name, field in zip(Position._fields, fields, strict=True):
            if field.size > 0:
                if field.dtype.kind not in "biu":
                    raise BadInputError(f"{name} must be integers, not {field.dtype}")
                check_range(name, int(field.min()), int(field.max()))
                positions[name] = field

        values = np.zeros(positions.shape, VALUE_TYPE)
        detail = _library.DTW if distances else _library.OUTCOME
        with self._open() as (database, _):
            status = c.merels_probe_batch(
                database, positions.ctypes.data, positions.size, detail, values.ctypes.data
            )
        if status in (_library.BAD_INPUT, _library.MISSING_TABLE):
            first = np.argwhere(values["outcome"] == _library.UNKNOWN)[0]
            check(status, f"position {first.tolist()}: ")
        check(status)
        outcome = np.array(values["outcome"] - _library.DRAW, np.int8)
        return Values(outcome, values["dtc"].copy(), values["dtw"].copy())

    def board(
        self, start: PositionLike = "start", moves: str | Iterable[str] = "", *, mark: str = ""
    ) -> Board:
        """The position as a picture. `mark` names points to point out, or a move: "g4-g7xf4"."""
        with self._open() as (_, rules):
            return _board.board(rules, to_c(self.position(start, moves)), mark)

    def rank_moves(self, position: PositionLike, *, pressure: bool = False) -> list[RankedMove]:
        """The legal moves with their values, best first.

        With `pressure`, the drawing moves that press the opponent most come before the others.
        """
        with self._open() as (database, rules):
            return _play.rank_moves(database, rules, self._read(position), pressure)

    def best_line(self, position: PositionLike, *, pressure: bool = False) -> Line:
        """What happens if both sides always play the first ranked move."""
        with self._open() as (database, rules):
            return _play.best_line(database, rules, self._read(position), pressure)

    def opponent_move(
        self,
        position: PositionLike,
        level: int = 10,
        seed: int = 0,
        *,
        earlier: Iterable[PositionLike] = (),
        limit: int = 0,
        repetition: bool = False,
    ) -> str | None:
        """The move of an opponent from level 1 to 10, or None if the game is over.

        The seed chooses among equally good moves. `earlier` are the game's positions before this
        one. It is drawn after `limit` plies without a placement or capture, and with `repetition`
        when a position comes for the third time. Level 10 plays perfectly, or else warns.
        """
        opponent = _play.opponent_of(level, seed, limit, repetition)
        with self._open() as (database, rules):
            game = [self._read(each) for each in (*earlier, position)]
            return _play.opponent_move(database, rules, game, opponent)

    def review(self, text: str | bytes, *, format: str = "") -> list[Review]:
        """Reviews each game in a text, such as "1. d6 f4 2. d2", or in the bytes of a file.

        `format` is a name such as "openspiel", for a text that does not show its own. A faulty game
        does not raise an error: it is reviewed as far as it goes, with a warning.
        """
        if isinstance(text, os.PathLike):
            raise TypeError("review() takes the text of games; review_file() takes a path")
        with self._open() as (database, rules):
            return _reviews.review(database, rules, text, format)

    def review_file(self, path: str | os.PathLike[str], *, format: str = "") -> list[Review]:
        """Reviews each game in a file, as review() does."""
        with self._open() as (database, rules):
            return _reviews.review(database, rules, Path(path).read_bytes(), format)

    def statistics(self, *, classes: bool = False) -> Statistics:
        """Counts of wins, draws, losses and distances; with `classes`, once up to symmetry."""
        with self._open() as (database, _):
            return _statistics.statistics(database, classes)

    def find(
        self,
        *,
        subspace: str | Iterable[str] | None = None,
        phase: Phase | None = None,
        value: OutcomeName | Outcome | None = None,
        dtc: Range | None = None,
        dtw: Range | None = None,
        best_moves: Range | None = None,
        zugzwang: bool = False,
        mover: Points = (),
        other: Points = (),
        empty: Points = (),
        differs: Database | str | os.PathLike[str] | None = None,
        longest: bool = False,
        first: int | None = None,
        partial: bool = False,
        progress: Callable[[float], object] | None = None,
    ) -> Rows:
        """Every position that meets all the conditions, once up to symmetry, as in `merels find`.

        A range is a number, or a pair such as (5, 20) or (100, None) that includes both ends.
        `progress` is called during the search with the share that is done, from 0 to 1.
        A subspace that lacks tables raises MissingTableError, unless `partial` leaves it out.
        """
        conditions = text_of_conditions(
            subspace=subspace,
            phase=phase,
            value=value,
            dtc=dtc,
            dtw=dtw,
            best_moves=best_moves,
            zugzwang=zugzwang,
            mover=mover,
            other=other,
            empty=empty,
            longest=longest,
            first=first,
            partial=partial,
        )
        if differs is not None and not isinstance(differs, Database):
            differs = Database(differs)
        return Rows(self, conditions, differs=differs, progress=progress)

    def sample(
        self,
        count: int = 1000,
        *,
        seed: int = 1,
        from_play: bool = False,
        careless: int | None = None,
        subspace: str | Iterable[str] | None = None,
        phase: Phase | None = None,
        value: OutcomeName | Outcome | None = None,
        dtc: Range | None = None,
        dtw: Range | None = None,
        partial: bool = False,
    ) -> Rows:
        """Random positions: those that `merels sample` prints for the same options.

        With `from_play` they come from games, in which `careless` percent of the moves are random.
        If one in `subspace` lacks tables, that raises MissingTableError, unless `partial` is set.
        """
        conditions = text_of_conditions(
            count=count,
            seed=seed,
            careless=careless,
            subspace=subspace,
            phase=phase,
            value=value,
            dtc=dtc,
            dtw=dtw,
            partial=partial,
        )
        return Rows(self, conditions + (b" from=play" if from_play else b""), sample_size=count)

    def puzzles(
        self,
        count: int = 12,
        *,
        seed: int = 1,
        kind: PuzzleKind | None = None,
        phase: Phase | None = None,
        difficulty: Range = (3, 8),
    ) -> list[Puzzle]:
        """The puzzles of `merels puzzles`. There are fewer if a long search finds no more."""
        options = _puzzles.options_of(seed, kind, phase, difficulty)
        with self._open() as (database, rules):
            return _puzzles.puzzles(database, rules, options, bounded("count", count))

    def _moves(self, lister: Callable[..., int], of: object, position: PositionLike) -> list[str]:
        asked, count = self._read(position), ctypes.c_size_t()
        with self._open() as (_, rules):
            check(c.merels_legal_moves(rules, asked, None, 0, count))
            moves = (_library.Move * count.value)()
            check(lister(of, asked, moves, len(moves), count))
            return move_names(rules, asked, moves[: count.value])
