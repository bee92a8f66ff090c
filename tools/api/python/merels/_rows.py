"""The conditions of searches and samples, and their rows, one at a time or as arrays."""

import ctypes
import itertools
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, cast, overload

import numpy as np
from numpy.typing import NDArray

from ._connection import Connection
from ._library import BadInputError, CObject, c, freeing, result_of, text_of
from ._values import (
    IncompleteWarning,
    Outcome,
    Position,
    bounded,
    c_text,
    columns_of,
    from_c,
    move_names,
    outcome_of,
    outcomes_of,
    value_of,
)

Range = int | tuple[int, int | None]

_NO_END = 2**31 - 1
# NumPy has no typed pointers.
_ROW_TYPE: np.dtype[Any] = np.dtype(
    [(name, np.uintp if name == "best" else kind) for name, kind in c.Row._fields_], align=True
)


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
        if keyword in ("zugzwang", "longest", "partial"):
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
    ) -> None:
        self._database, self._conditions, self._sample_size = database, conditions, sample_size
        self._differs, self._progress = differs, progress
        # Beginning at once reports bad conditions and missing tables where they are asked for.
        with self._begin() as handle:
            state = result_of(c.rows_progress, handle)
        warn_of_subspaces(state.left_out, state.subspaces, stacklevel=4)

    def __iter__(self) -> Iterator[Row]:
        for batch in self._batches():
            for row in batch:
                yield _row(self._database._rules, row)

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
        differs = self._differs is not None
        parts = [_array(np.frombuffer(bytes(it), _ROW_TYPE), differs) for it in self._batches()]
        return np.concatenate(parts or [_array(np.zeros(0, _ROW_TYPE), differs)])

    def total(self) -> int:
        """The number of rows. A search counts them far more quickly than it lists them."""
        if self._sample_size is not None:
            return int(self._sample_size)
        with self._begin() as handle:
            for _ in self._steps(handle, c.skip_rows):
                pass
            return int(result_of(c.rows_progress, handle).found)

    def _begin(self) -> AbstractContextManager[CObject]:
        asked = (self._database._handle, self._conditions)
        if self._sample_size is not None:
            return freeing(c.free_rows, result_of(c.sample_where, *asked))
        differs = self._differs and self._differs._handle
        return freeing(c.free_rows, result_of(c.find_where, *asked, differs))

    def _steps(self, handle: CObject, step: Callable[..., int], *results: object) -> Iterator[None]:
        """Yields after each step, until the work is done."""
        while not result_of(c.rows_progress, handle).done:
            self._database._require_open()
            step(handle, *results)
            if self._progress is not None:
                self._progress(result_of(c.rows_progress, handle).share)
            yield

    def _batches(self) -> Iterator[CObject]:
        """Yields the library's own memory, which lasts until the next batch is asked for."""
        rows, count = ctypes.POINTER(c.Row)(), ctypes.c_size_t()
        with self._begin() as handle:
            for _ in self._steps(handle, c.next_rows, rows, count):
                if count.value > 0:
                    yield (c.Row * count.value).from_address(ctypes.addressof(rows.contents))


def _row(rules: CObject, row: CObject) -> Row:
    return Row(
        text_of(c.format_position, rules, row.position),
        *value_of(row.value),
        move_names(rules, row.position, row.best[: row.best_count]),
        f"k{row.key:016x}",
        outcome_of(row.other_outcome),
        from_c(row.position),
    )


def _array(rows: NDArray[Any], differs: bool) -> NDArray[Any]:
    columns = {
        **columns_of(rows["position"]),
        "outcome": outcomes_of(rows["value"]["outcome"]),
        "dtc": rows["value"]["dtc"],
        "dtw": rows["value"]["dtw"],
        "best_moves": rows["best_count"].astype(np.int32),
        "key": rows["key"],
    }
    if differs:
        columns["other_outcome"] = outcomes_of(rows["other_outcome"])
    array = np.zeros(len(rows), [(name, column.dtype) for name, column in columns.items()])
    for name, column in columns.items():
        array[name] = column
    return array
