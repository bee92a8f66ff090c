"""Ranked moves, lines, puzzles, reviews and statistics, and how they are made of the library's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._library import CObject, c, result_of, text_of
from ._values import Outcome, Position, distances_of, from_c, line_names, move_names, outcome_of

PuzzleKind = Literal["win", "save"]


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


def ranked_moves_of(
    rules: CObject, position: CObject, moves: CObject, pressures: CObject
) -> Iterator[RankedMove]:
    """`pressures` is None if they were not asked for."""
    first_by_key: dict[int, str] = {}
    for i, move in enumerate(moves):
        name = text_of(c.format_move, rules, position, move.move)
        after = c.Position.from_buffer_copy(position)
        c.play(rules, after, move.move)
        first = first_by_key.setdefault(result_of(c.position_key, rules, after).value, name)
        outcome, same_as = outcome_of(move.value.outcome), None if first == name else first
        ranked = RankedMove(name, outcome, *distances_of(move.value), bool(move.ends_game), same_as)
        if pressures and outcome == Outcome.DRAW:
            it = pressures[i]
            ranked = ranked._replace(
                pressure=it.score, replies=it.replies, losing_replies=it.losing_replies
            )
        yield ranked


class Line(NamedTuple):
    """Both sides' best moves, and the position after them."""

    moves: list[str]
    last: Position
    end: str  # "game_over", "repetition", "cut_short" or "missing_table"
    guide: str  # "dtw": the quickest win; "dtc": it makes progress; "value": it keeps the value


def line_of(rules: CObject, start: CObject, line: CObject) -> Line:
    return Line(
        line_names(rules, start, line.moves[: line.length]),
        from_c(line.last),
        ("game_over", "repetition", "cut_short", "missing_table")[line.end],
        ("value", "dtc", "dtw")[line.guide],
    )


class Puzzle(NamedTuple):
    """A position in which only one move wins, or only one saves the draw."""

    fen: str
    kind: PuzzleKind
    difficulty: int
    solution: list[str]  # both sides' moves, beginning and ending with the solver's
    position: Position


def puzzle_of(rules: CObject, puzzle: CObject) -> Puzzle:
    return Puzzle(
        text_of(c.format_position, rules, puzzle.position),
        "save" if puzzle.outcome == c.DRAW else "win",
        puzzle.difficulty,
        line_names(rules, puzzle.position, puzzle.solution[: puzzle.length]),
        from_c(puzzle.position),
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


def _ply(rules: CObject, number: int, ply: CObject) -> ReviewedPly:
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


def review_of(rules: CObject, game: CObject) -> Review:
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


@dataclass(frozen=True, eq=False)
class Histogram:
    """wins[n] positions are won in n plies, and losses[n] lost. The arrays are equally long."""

    wins: NDArray[np.int64] = field(repr=False)
    losses: NDArray[np.int64] = field(repr=False)
    longest_win: int | None
    longest_loss: int | None
    win_example: Position | None = field(repr=False)  # of the longest win
    loss_example: Position | None = field(repr=False)


@dataclass(frozen=True)
class Tally:
    """The counts of one subspace, or of all. A histogram is None if its tables are not stored."""

    subspace: str  # such as "5-4-0-0"
    wins: int
    draws: int
    losses: int
    dtc: Histogram | None
    dtw: Histogram | None


@dataclass(frozen=True)
class Statistics:
    """The counts of the solved subspaces. Iterate over them, or ask for statistics["5-4"]."""

    total: Tally
    subspaces: list[Tally] = field(repr=False)
    subspaces_missing: int

    def __iter__(self) -> Iterator[Tally]:
        return iter(self.subspaces)

    def __getitem__(self, subspace: str) -> Tally:
        for tally in self.subspaces:
            if tally.subspace in (subspace, f"{subspace}-0-0"):
                return tally
        raise KeyError(subspace)


def _histogram(wins: CObject, losses: CObject) -> Histogram:
    counts = np.zeros((2, max(wins.length, losses.length)), np.int64)
    for row, side in zip(counts, (wins, losses), strict=True):
        row[: side.length] = side.counts[: side.length]
    return Histogram(
        counts[0],
        counts[1],
        wins.length - 1 if wins.length else None,
        losses.length - 1 if losses.length else None,
        from_c(wins.longest) if wins.length else None,
        from_c(losses.longest) if losses.length else None,
    )


def _tally(subspace: str, tally: CObject) -> Tally:
    return Tally(
        subspace,
        tally.wins,
        tally.draws,
        tally.losses,
        _histogram(tally.dtc_wins, tally.dtc_losses) if tally.has_dtc else None,
        _histogram(tally.dtw_wins, tally.dtw_losses) if tally.has_dtw else None,
    )


def statistics_of(gathered: CObject) -> Statistics:
    solved = gathered.solved[: gathered.solved_count]
    tallies = [_tally("-".join(map(str, tally.subspace)), tally) for tally in solved]
    return Statistics(_tally("*-*-*-*", gathered.total), tallies, gathered.unsolved_count)


class ValueChange(NamedTuple):
    """So many classes of a subspace have these outcomes in two databases."""

    subspace: str  # such as "5-4-0-0"
    outcome: Outcome | None
    other_outcome: Outcome | None
    classes: int


def value_change_of(row: CObject) -> ValueChange:
    outcomes = outcome_of(row.outcome), outcome_of(row.other_outcome)
    return ValueChange("-".join(map(str, row.subspace)), *outcomes, row.classes)
