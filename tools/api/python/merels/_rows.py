"""The conditions of searches and samples, and their rows, one at a time or as arrays."""

import ctypes
import itertools
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, cast, overload

import numpy as np
from numpy.typing import NDArray

from ._columns import C_POSITION, packed
from ._connection import Connection
from ._library import BadInputError, CObject, c, freeing, result_of, text_of
from ._values import (
    IncompleteWarning,
    Outcome,
    Position,
    bounded,
    c_text,
    from_c,
    move_names,
    outcome_of,
    outcomes_of,
    position_fields,
    value_of,
)

Range = int | tuple[int, int | None]

_NO_END = 2**31 - 1
# NumPy has no typed pointers, and keeps the fields of a position apart.
_ROW_TYPE: np.dtype[Any] = np.dtype(
    [
        (name, {"best": np.uintp, "position": C_POSITION}.get(name, kind))
        for name, kind in c.Row._fields_
    ],
    align=True,
)
# What the library must work out for each column.
_LABELS: dict[str, int] = {
    **dict.fromkeys(Position._fields, 0),
    "outcome": c.WITH_OUTCOME,
    "dtc": c.WITH_DISTANCES,
    "dtw": c.WITH_DISTANCES,
    "best_moves": c.WITH_BEST,
    "key": c.WITH_KEY,
    "other_outcome": c.WITH_OTHER,
}


def range_of(name: str, given: Range) -> tuple[int, int]:
    try:
        least, most = given if isinstance(given, tuple | list) else (given, given)
        return bounded(name, least), _NO_END if most is None else bounded(name, most)
    except (TypeError, ValueError) as error:
        raise BadInputError(
            f"{name} must be a count, or a pair such as (5, 20) or (100, None), not {given!r}"
        ) from error


def text_of_conditions(keywords: dict[str, Any]) -> bytes:
    """The keywords as the library reads them, such as b"subspace=5-4 dtc=5-20 zugzwang"."""
    words = []
    for keyword, given in keywords.items():
        name = keyword.replace("_", "-")
        if keyword in ("zugzwang", "longest", "reachable", "partial"):
            words += [name] if given else []
        elif given is not None:
            words.append(f"{name}={_value_text(keyword, given)}")
    return c_text(" ".join(words))


def _value_text(keyword: str, given: object) -> str:
    if keyword in ("dtc", "dtw", "best_moves"):
        return "{}-{}".format(*range_of(keyword, cast("Range", given)))
    if isinstance(given, Outcome):
        return given.name
    text = " ".join(given) if isinstance(given, Iterable) and not isinstance(given, str) else given
    # A blank would begin another condition, and a point may not be named twice.
    return ",".join(dict.fromkeys(str(text).replace(",", " ").split()))


def warn_of_subspaces(left_out: int, count: int, stacklevel: int) -> None:
    if left_out > 0:
        message = f"{left_out} of the {count} subspaces lack tables, and are left out"
        warnings.warn(message, IncompleteWarning, stacklevel=stacklevel)


class Row(NamedTuple):
    """A position with its value for the side to move."""

    fen: str
    outcome: Outcome
    dtc: int | None
    dtw: int | None
    best: list[str]  # the moves that keep the outcome
    key: str  # equal for positions that differ only by symmetry or colour
    other_outcome: Outcome | None  # in the database that `differs` names
    position: Position


class Rows:
    """The result of a search or a sample, which is worked out again at each use.

    Iterate over it, index or slice it from the front, or call arrays() or total().
    """

    def __init__(
        self,
        database: Connection,
        conditions: bytes,
        sample_size: int | None = None,  # None for a search
        differs: Connection | None = None,
        progress: Callable[[float], object] | None = None,
        threads: int | None = None,
    ) -> None:
        self._threads = threads
        self._database, self._conditions, self._sample_size = database, conditions, sample_size
        self._differs, self._progress = differs, progress
        # Beginning at once reports bad conditions and missing tables where they are asked for.
        with self._begin() as handle:
            state = result_of(c.rows_progress, handle)
        warn_of_subspaces(state.left_out, state.subspaces, stacklevel=4)

    def __iter__(self) -> Iterator[Row]:
        # The steps grow, so that a loop that ends early has not paid for many more rows.
        return self._rows(itertools.chain((256, 16384), itertools.repeat(_NO_END)))

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...

    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        ends = (index.start, index.stop, index.step) if isinstance(index, slice) else (index,)
        if any(end is not None and end < 0 for end in ends):
            raise IndexError("to count rows from the end, make a list of them")
        start, stop, step = ends if isinstance(index, slice) else (index, index + 1, 1)
        rows = list(
            itertools.islice(self._rows(itertools.repeat(_NO_END), start or 0, stop), 0, None, step)
        )
        if isinstance(index, slice):
            return rows
        if rows:
            return rows[0]
        raise IndexError(f"there is no row {index}")

    def __bool__(self) -> bool:
        return bool(self[:1])

    def __repr__(self) -> str:
        return "<merels.Rows: use rows[:5], list(rows), rows.arrays() or rows.total()>"

    def arrays(self, columns: Iterable[str] | None = None) -> NDArray[Any]:
        """All rows as a structured array, which is quicker and smaller than a list.

        Its columns are the fields of Position and of Values, `best_moves` (their number), `key`,
        and with a second database `other_outcome`. With `columns`, only those are worked out.
        "position" stands for all its fields.
        """
        known = [name for name in _LABELS if name != "other_outcome" or self._differs is not None]
        names: list[str] = []
        for name in (
            [columns] if isinstance(columns, str) else known if columns is None else columns
        ):
            if name not in ("position", *known):
                raise BadInputError(f"there is no column {name!r}, but only {', '.join(known)}")
            names += Position._fields if name == "position" else [name]
        if not names:
            raise BadInputError("the list of columns is empty")
        labels = sum({_LABELS[name] for name in names})
        batches = self._batches(labels, itertools.repeat(_NO_END))
        parts = [_array(np.frombuffer(it, _ROW_TYPE), names) for it in batches]
        if len(parts) == 1:
            return parts[0]
        return np.concatenate(parts or [_array(np.zeros(0, _ROW_TYPE), names)])

    def total(self) -> int:
        """The number of rows. A search counts them far more quickly than it lists them."""
        if self._sample_size is not None:
            return int(self._sample_size)
        with self._begin() as handle:
            for _ in self._steps(handle):
                c.skip_rows(handle)
            return int(result_of(c.rows_progress, handle).found)

    def _begin(self) -> AbstractContextManager[CObject]:
        asked = (self._database._on_threads(self._threads), self._conditions)
        if self._sample_size is not None:
            return freeing(c.free_rows, result_of(c.sample_where, *asked))
        differs = self._differs and self._differs._handle
        return freeing(c.free_rows, result_of(c.find_where, *asked, differs))

    def _steps(self, handle: CObject) -> Iterator[int]:
        """Yields the number of rows so far before each step, until the work is done."""
        state = result_of(c.rows_progress, handle)
        while not state.done:
            self._database._require_open()
            yield state.found
            state = result_of(c.rows_progress, handle)
            if self._progress is not None:
                self._progress(state.share)

    def _batches(
        self, labels: int, sizes: Iterator[int], start: int = 0, stop: int | None = None
    ) -> Iterator[CObject]:
        """Yields the library's own memory, which lasts until the next batch is asked for.

        A batch has at most the next of `sizes`. The rows before `start` get no labels.
        """
        rows, count, size = ctypes.POINTER(c.Row)(), ctypes.c_size_t(), next(sizes)
        with self._begin() as handle:
            for found in self._steps(handle):
                most = size if stop is None else min(size, stop - found)
                if most <= 0:
                    return
                if found < start:
                    c.next_rows_with(handle, 0, min(most, start - found), rows, count)
                    continue
                c.next_rows_with(handle, labels, most, rows, count)
                if count.value > 0:
                    yield (c.Row * count.value).from_address(ctypes.addressof(rows.contents))
                    size = next(sizes)

    def _rows(self, sizes: Iterator[int], start: int = 0, stop: int | None = None) -> Iterator[Row]:
        for batch in self._batches(c.WITH_ALL, sizes, start, stop):
            for row in batch:
                yield _row(self._database._rules, row)


def _row(rules: CObject, row: CObject) -> Row:
    return Row(
        text_of(c.format_position, rules, row.position),
        *value_of(row.value),
        move_names(rules, row.position, row.best[: row.best_count]),
        f"k{row.key:016x}",
        outcome_of(row.other_outcome),
        from_c(row.position),
    )


def _array(rows: NDArray[Any], names: list[str]) -> NDArray[Any]:
    columns = {
        **position_fields(rows["position"]),
        "outcome": outcomes_of(rows["value"]["outcome"]),
        "dtc": rows["value"]["dtc"],
        "dtw": rows["value"]["dtw"],
        "best_moves": rows["best_count"].astype(np.int32),
        "key": rows["key"],
        "other_outcome": outcomes_of(rows["other_outcome"]),
    }
    chosen = {name: columns[name] for name in names}
    return packed(chosen, np.dtype([(name, it.dtype) for name, it in chosen.items()]), "row")
