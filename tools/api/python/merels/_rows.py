"""The rows of searches and samples, one at a time or as arrays."""

import ctypes
import itertools
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _library
from ._connection import Connection
from ._library import c
from ._values import (
    POSITION_TYPE,
    IncompleteWarning,
    Outcome,
    Position,
    check,
    from_c,
    move_names,
    outcome_of,
    text_of,
    value_of,
)

_ROW_TYPE: np.dtype[Any] = np.dtype(_library.Row)
_COLUMNS: list[tuple[str, Any]] = [
    *((name, POSITION_TYPE[name]) for name in Position._fields),
    ("outcome", np.int8),
    ("dtc", np.int32),
    ("dtw", np.int32),
    ("best_moves", np.int32),
    ("key", np.uint64),
]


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
    ) -> None:
        self._database, self._conditions, self._sample_size = database, conditions, sample_size
        self._differs, self._progress = differs, progress
        # Beginning at once reports bad conditions and missing tables where they are asked for.
        with self._begin() as handle:
            state = _state(handle)
        if state.left_out > 0:
            message = f"{state.left_out} of the {state.subspaces} subspaces lack tables"
            warnings.warn(message + ", and are left out", IncompleteWarning, stacklevel=3)

    def __iter__(self) -> Iterator[Row]:
        for batch in self._batches():
            for row in batch:
                with self._database._open() as (_, rules):
                    converted = _row(rules, row)
                yield converted

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...

    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        ends = (index.start, index.stop, index.step) if isinstance(index, slice) else (index,)
        if any(end is not None and end < 0 for end in ends):
            raise IndexError("to count rows from the end, make a list of them")
        if isinstance(index, slice):
            return list(itertools.islice(self, index.start, index.stop, index.step))
        for row in itertools.islice(self, index, None):
            return row
        raise IndexError(f"there is no row {index}")

    def __bool__(self) -> bool:
        return bool(self[:1])

    def __repr__(self) -> str:
        return "<merels.Rows: use rows[:5], list(rows), rows.arrays() or rows.total()>"

    def arrays(self) -> NDArray[Any]:
        """All rows as a structured array, which is quicker and smaller than a list.

        Its columns are the fields of Position and of Values, `best_moves` (their number), `key`,
        and with a second database `other_outcome`.
        """
        columns = _COLUMNS + ([] if self._differs is None else [("other_outcome", np.int8)])
        parts = [
            _array(np.frombuffer(bytes(batch), _ROW_TYPE), columns) for batch in self._batches()
        ]
        return np.concatenate([np.zeros(0, columns), *parts])

    def total(self) -> int:
        """The number of rows. A search counts them far more quickly than it lists them."""
        if self._sample_size is not None:
            return int(self._sample_size)
        with self._begin() as handle:
            while self._step(handle, c.merels_skip_rows):
                pass
            return int(_state(handle).found)

    @contextmanager
    def _begin(self) -> Iterator[ctypes.c_void_p]:
        handle = ctypes.c_void_p()
        with ExitStack() as stack:
            database, _ = stack.enter_context(self._database._open())
            if self._sample_size is not None:
                check(c.merels_sample_where(database, self._conditions, handle))
            else:
                differs = None
                if self._differs is not None:
                    differs, _ = stack.enter_context(self._differs._open())
                check(c.merels_find_where(database, self._conditions, differs, handle))
        try:
            yield handle
        finally:
            c.merels_free_rows(handle)

    def _step(self, handle: ctypes.c_void_p, step: Callable[..., int], *results: object) -> bool:
        """Takes a step unless the work is done, and returns whether it took one."""
        if _state(handle).done:
            return False
        with self._database._open():
            check(step(handle, *results))
        if self._progress is not None:
            self._progress(_state(handle).share)
        return True

    def _batches(self) -> Iterator["ctypes.Array[_library.Row]"]:
        """Yields the library's own memory, which lasts until the next batch is asked for."""
        rows, count = ctypes.POINTER(_library.Row)(), ctypes.c_size_t()
        with self._begin() as handle:
            while self._step(handle, c.merels_next_rows, rows, count):
                if count.value > 0:
                    yield (_library.Row * count.value).from_address(ctypes.addressof(rows.contents))


def _state(handle: ctypes.c_void_p) -> _library.Progress:
    state = _library.Progress()
    check(c.merels_rows_progress(handle, state))
    return state


def _row(rules: int, row: _library.Row) -> Row:
    best = ctypes.cast(row.best, ctypes.POINTER(_library.Move))[: row.best_count]
    return Row(
        text_of(c.merels_format_position, rules, row.position),
        *value_of(row.value),
        move_names(rules, row.position, best),
        f"k{row.key:016x}",
        outcome_of(row.other_outcome),
        from_c(row.position),
    )


def _array(rows: NDArray[Any], columns: list[tuple[str, Any]]) -> NDArray[Any]:
    array: NDArray[Any] = np.zeros(len(rows), columns)
    for name in Position._fields:
        array[name] = rows["position"][name]
    array["outcome"] = rows["value"]["outcome"] - _library.DRAW
    array["dtc"], array["dtw"] = rows["value"]["dtc"], rows["value"]["dtw"]
    array["best_moves"], array["key"] = rows["best_count"], rows["key"]
    if "other_outcome" in dict(columns):
        array["other_outcome"] = rows["other_outcome"] - _library.DRAW
    return array
