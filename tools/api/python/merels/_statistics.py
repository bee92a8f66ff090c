"""Counts of a database's wins, draws, losses and distances."""

import ctypes
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._library import c
from ._values import IncompleteWarning, Position, check, from_c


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


def _histogram(wins: _library.Histogram, losses: _library.Histogram) -> Histogram:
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


def _tally(subspace: str, tally: _library.Tally) -> Tally:
    return Tally(
        subspace,
        tally.wins,
        tally.draws,
        tally.losses,
        _histogram(tally.dtc_wins, tally.dtc_losses) if tally.has_dtc else None,
        _histogram(tally.dtw_wins, tally.dtw_losses) if tally.has_dtw else None,
    )


def statistics(database: ctypes.c_void_p, classes: bool) -> Statistics:
    result = ctypes.POINTER(_library.Statistics)()
    check(c.merels_gather_statistics(database, bool(classes), result))
    try:
        gathered = result.contents
        solved = gathered.solved[: gathered.solved_count]
        tallies = [_tally("-".join(map(str, tally.subspace)), tally) for tally in solved]
        counted = Statistics(_tally("*-*-*-*", gathered.total), tallies, gathered.unsolved_count)
    finally:
        c.merels_free_statistics(result)
    if missing := counted.subspaces_missing:
        message = (
            f"{missing} of the {missing + len(tallies)} subspaces lack tables, and are left out"
        )
        warnings.warn(message, IncompleteWarning, stacklevel=3)
    return counted
