"""Database, through which all questions are asked."""

from __future__ import annotations

import ctypes
import json
import operator
import os
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal

import numpy as np

from . import _results
from ._arrays import Arrays
from ._board import Board, points_of
from ._library import (
    BadInputError,
    CObject,
    GameOverError,
    c,
    freeing,
    result_of,
    text_of,
)
from ._lines import Explanation, OpeningTree, explained_line_of, tree_of
from ._results import Line, Puzzle, PuzzleKind, RankedMove, Review, Statistics, ValueChange
from ._rows import Range, Rows, range_of, text_of_conditions, warn_of_subspaces
from ._values import (
    ImperfectPlayWarning,
    IncompleteWarning,
    Outcome,
    Position,
    PositionLike,
    Value,
    bounded,
    c_text,
    fields_of,
    from_c,
    move_names,
    to_c,
    value_of,
)

Phase = Literal["placing", "moving"]
OutcomeName = Literal["win", "draw", "loss"]
Points = str | Iterable[str]
Moves = str | RankedMove | np.void | Iterable[str | RankedMove | np.void]


class Database(Arrays):
    """A folder of tables or a compact file. Threads may share it, and probe at the same time.

    Wherever a position is wanted, its text will do too, or a row, puzzle or board that has one. A
    copy, or a pickle that is loaded, opens the same path again and is closed separately.
    """

    @property
    def rules(self) -> str:
        """The rules as they are typed after --rules, such as "no-flying --stones 5"."""
        return text_of(c.format_rules, self._rules)

    def position(self, start: PositionLike = "start", moves: Moves = "") -> Position:
        """The position after moves such as "a7 d6 d7 f4 g7xf4", from "start", a FEN or GBGP.

        A move may also be a RankedMove, or an element of move_values().
        """
        position = self._read(start)
        given = [moves] if isinstance(moves, str | RankedMove | np.void) else list(moves)
        texts = [it.move if isinstance(it, RankedMove) else it for it in given]
        if all(isinstance(it, str) for it in texts):
            c.play_moves(self._rules, position, c_text(" ".join(map(str, texts))))
            return from_c(position)
        for move in texts:
            if isinstance(move, np.void):
                fields = fields_of(np.asarray(move), ("origin", "target", "taken"), "moves")
                c.play(self._rules, position, c.Move(*map(int, fields.values())))
            elif isinstance(move, str):
                c.play_moves(self._rules, position, c_text(move))
            else:
                raise BadInputError(f"{move!r} is not a move")
        return from_c(position)

    def fen(self, position: PositionLike) -> str:
        """The position as the Sanmill app writes it."""
        return text_of(c.format_position, self._rules, self._read(position))

    def legal_moves(self, position: PositionLike) -> list[str]:
        """The legal moves, each with its captures, such as "g4-g7xf4"."""
        return self._moves(c.legal_moves, self._rules, position)

    def keeping_moves(self, position: PositionLike) -> list[str]:
        """The legal moves that keep the position's outcome."""
        return self._moves(c.keeping_moves, self._handle, position)

    def probe(self, position: PositionLike, *, distances: bool = True) -> Value:
        """The value for the side to move. It is quicker without distances."""
        detail = c.DTW if distances else c.OUTCOME
        return value_of(result_of(c.probe, self._handle, self._read(position), detail))

    def board(self, start: PositionLike = "start", moves: Moves = "", *, mark: str = "") -> Board:
        """The position as a picture. `mark` names points to point out, or a move: "g4-g7xf4"."""
        position, rules, geometry = self.position(start, moves), self._rules, self.geometry
        diagram = text_of(c.draw_board, rules, to_c(position), size=c.BOARD_SIZE).rstrip("\n")
        marked = points_of(mark, geometry)
        return Board(position, self.fen(position), diagram, bool(rules.diagonals), marked, geometry)

    def rank_moves(self, position: PositionLike, *, pressure: bool = False) -> list[RankedMove]:
        """The legal moves with their values, best first.

        With `pressure`, the drawing moves that press the opponent most come before the others.
        """
        asked = self._read(position)
        room = self._count_moves(asked)
        moves, pressures = (c.RankedMove * room)(), (c.Pressure * room)() if pressure else None
        if pressure:
            count = result_of(
                c.rank_by_pressure, self._handle, asked, c.DTW, moves, pressures, room
            )
        else:
            count = result_of(c.rank_moves, self._handle, asked, c.DTW, c.PLAIN, moves, room)
        return list(_results.ranked_moves_of(self._rules, asked, moves[: count.value], pressures))

    def best_line(self, position: PositionLike, *, pressure: bool = False) -> Line:
        """What happens if both sides always play the first ranked move."""
        asked, order = self._read(position), c.PRESSURE if pressure else c.PLAIN
        with freeing(c.free_line, result_of(c.best_line, self._handle, asked, order)) as line:
            return _results.line_of(self._rules, asked, line.contents)

    def explain(self, position: PositionLike, move: str | RankedMove) -> Explanation:
        """Why a move wins or loses, as `merels probe --why` and `merels analyse` say it."""
        rules, before = self._rules, self._read(position)
        name = move.move if isinstance(move, RankedMove) else move
        played = result_of(c.parse_move, rules, before, c_text(name))
        after = c.Position.from_buffer_copy(before)
        c.play(rules, after, played)
        with freeing(c.free_explanation, result_of(c.explain, self._handle, before, played)) as it:
            return Explanation(
                explained_line_of(rules, after, it.contents.refutation),
                explained_line_of(rules, before, it.contents.win),
            )

    def openings(
        self,
        start: PositionLike = "start",
        moves: str = "",
        *,
        depth: int | None = None,
        side: Literal["white", "black"] | None = None,
    ) -> OpeningTree:
        """The tree of `merels openings`: every sound move, or a repertoire for one side."""
        options = c.TreeOptions(
            moves=c_text(moves),
            depth=0 if depth is None else _depth(depth),
            side=_chosen("side", side, {"white": c.FOR_WHITE, "black": c.FOR_BLACK}),
        )
        made = result_of(c.opening_tree, self._on_threads(), self._read(start), options)
        with freeing(c.free_tree, made):
            return tree_of(self._rules, made.contents)

    def count_lines(
        self, start: PositionLike = "start", moves: Moves = "", *, depth: int
    ) -> list[int]:
        """For each ply from 1, how many lines keep the value with every move."""
        lines = (ctypes.c_uint64 * _depth(depth))()
        c.count_lines(self._on_threads(), to_c(self.position(start, moves)), depth, lines)
        return list(lines)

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
        if not c.WEAKEST_LEVEL <= bounded("level", level) <= c.PERFECT_LEVEL:
            raise BadInputError(f"the level must be 1 to {c.PERFECT_LEVEL}, not {level}")
        opponent = c.Opponent(bounded("seed", seed, 64), level, bounded("limit", limit), repetition)
        positions = [self._read(each) for each in (*earlier, position)]
        game = (c.Position * len(positions))(*positions)
        try:
            choice = result_of(c.choose_move, self._handle, game, len(game), opponent)
        except GameOverError:
            return None
        if level == c.PERFECT_LEVEL and not choice.perfect:
            message = "level 10 is not perfect here: the database lacks distances or the draw rules"
            warnings.warn(message, ImperfectPlayWarning, stacklevel=2)
        return text_of(c.format_move, self._rules, game[-1], choice.move)

    def review(self, text: str | bytes, *, format: str = "") -> list[Review]:
        """Reviews each game in a text, such as "1. d6 f4 2. d2", or in the bytes of a file.

        `format` is a name such as "openspiel", for a text that does not show its own. A faulty game
        does not raise an error: it is reviewed as far as it goes, with a warning.
        """
        if isinstance(text, os.PathLike):
            raise TypeError("review() takes the text of games; review_file() takes a path")
        return self._review(text, format)

    def review_file(self, path: str | os.PathLike[str], *, format: str = "") -> list[Review]:
        """Reviews each game in a file, as review() does."""
        return self._review(Path(path).expanduser().read_bytes(), format)

    def statistics(self, *, classes: bool = False, reachable: bool = False) -> Statistics:
        """Counts of wins, draws, losses and distances.

        With `classes` they count once up to symmetry, and with `reachable` only if play can reach
        the position.
        """
        counting = (c.CLASSES if classes else c.POSITIONS) + (c.REACHABLE if reachable else 0)
        gathered = result_of(c.gather_statistics, self._handle, counting)
        with freeing(c.free_statistics, gathered):
            counted = _results.statistics_of(gathered.contents)
        missing = counted.subspaces_missing
        warn_of_subspaces(missing, missing + len(counted.subspaces), stacklevel=3)
        return counted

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
        other_value: OutcomeName | Outcome | None = None,
        longest: bool = False,
        first: int | None = None,
        reachable: bool = False,
        partial: bool = False,
        progress: Callable[[float], object] | None = None,
        threads: int | None = None,
    ) -> Rows:
        """Every position that meets all the conditions, once up to symmetry, as in `merels find`.

        A range is a number, or a pair such as (5, 20) or (100, None) that includes both ends.
        `progress` is called during the search with the share that is done, from 0 to 1.
        A subspace that lacks tables raises MissingTableError, unless `partial` leaves it out.
        """
        conditions = text_of_conditions(
            _without(locals(), "self", "differs", "progress", "threads")
        )
        if differs is not None and not isinstance(differs, Database):
            differs = Database(differs)
        return Rows(self, conditions, differs=differs, progress=progress, threads=threads)

    def value_changes(
        self, other: Database | str | os.PathLike[str], /, **conditions: object
    ) -> list[ValueChange]:
        """The table of `merels find --differs --table`, for the conditions of find()."""
        second = other if isinstance(other, Database) else Database(other)
        text = text_of_conditions(conditions)
        made = result_of(c.count_value_changes, self._on_threads(), text, second._handle)
        with freeing(c.free_value_changes, made):
            changes = made.contents
            warn_of_subspaces(changes.left_out, changes.subspaces, stacklevel=3)
            return [_results.value_change_of(row) for row in changes.rows[: changes.row_count]]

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
        reachable: bool = False,
        partial: bool = False,
        threads: int | None = None,
    ) -> Rows:
        """Random positions: those that `merels sample` prints for the same options.

        With `from_play` they come from games, in which `careless` percent of the moves are random.
        If one in `subspace` lacks tables, that raises MissingTableError, unless `partial` is set.
        """
        count, seed = operator.index(count), operator.index(seed)  # None must not mean a default.
        conditions = text_of_conditions(_without(locals(), "self", "from_play", "threads"))
        conditions += b" from=play" if from_play else b""
        return Rows(self, conditions, sample_size=count, threads=threads)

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
        options = c.PuzzleOptions(
            seed=bounded("seed", seed, 64),
            outcome=_chosen("kind", kind, {"win": c.WIN, "save": c.DRAW}),
            phase=_chosen("phase", phase, {"placing": c.PLACING, "moving": c.MOVING}),
            difficulty=range_of("difficulty", difficulty),
        )
        if options.difficulty.most == 0:  # The library would take that for its default.
            raise BadInputError(f"difficulty cannot be {difficulty}")
        found: list[Puzzle] = []
        with freeing(
            c.free_puzzles, result_of(c.make_puzzles, self._on_threads(), options)
        ) as source:
            while len(found) < bounded("count", count) and (
                puzzle := result_of(c.next_puzzle, source)
            ):
                found.append(_results.puzzle_of(self._rules, puzzle.contents))
        return found

    def _count_moves(self, position: CObject) -> int:
        return int(result_of(c.legal_moves, self._rules, position, None, 0).value)

    def _moves(self, lister: Callable[..., int], of: object, position: PositionLike) -> list[str]:
        asked = self._read(position)
        moves = (c.Move * self._count_moves(asked))()
        count = result_of(lister, of, asked, moves, len(moves))
        return move_names(self._rules, asked, moves[: count.value])

    def _review(self, text: str | bytes, format: str) -> list[Review]:
        encoded = _narrow(text)
        result = result_of(
            c.review_games, self._on_threads(), encoded, len(encoded), c_text(format)
        )
        with freeing(c.free_review, result):
            games = result.contents.games[: result.contents.game_count]
            reviews = [_results.review_of(self._rules, game) for game in games]
        if faults := [game.error or game.missing for game in reviews if game.error or game.missing]:
            message = f"{len(faults)} of {len(reviews)} games are not reviewed in full"
            # A record can hold control characters, which repr() keeps from the terminal.
            warnings.warn(f"{message}: {faults[0]!r}", IncompleteWarning, stacklevel=3)
        return reviews


def _without(arguments: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: given for name, given in arguments.items() if name not in names}


def _depth(plies: int) -> int:
    if not 1 <= bounded("depth", plies) <= c.DEEPEST_OPENING:
        raise BadInputError(f"the depth must be 1 to {c.DEEPEST_OPENING}, not {plies}")
    return plies


def _chosen(name: str, given: str | None, choices: dict[str, int]) -> int:
    """The library's number for a choice, or 0 for None."""
    if given is not None and given not in choices:
        raise BadInputError(f"{name} must be one of {', '.join(choices)}, not {given!r}")
    return 0 if given is None else choices[given]


def _narrow(text: str | bytes) -> bytes:
    """The text in an 8-bit encoding, which is what the library reads."""
    if isinstance(text, str):
        return text.encode(errors="surrogateescape")
    encoding = json.detect_encoding(text)
    try:
        return text if encoding.startswith("utf-8") else text.decode(encoding).encode()
    except UnicodeError as error:
        raise BadInputError(f"the bytes are not text: {error}") from error
