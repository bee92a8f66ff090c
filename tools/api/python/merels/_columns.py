"""How the columns of arrays pass to the library, and how its errors come to name their rows."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._library import BadInputError, CObject, MissingTableError, c
from ._values import Position

Columns = dict[str, NDArray[Any]]

_FORMATS = ["u4", "u4", "u1", "u1", "u1", "u1", "u4"]
POSITION: np.dtype[Any] = np.dtype({"names": Position._fields, "formats": _FORMATS})
# The same fields, where merels_position has them.
C_POSITION: np.dtype[Any] = np.dtype(
    {
        "names": Position._fields,
        "formats": _FORMATS,
        "offsets": [0, 4, 10, 8, 9, 11, 12],
        "itemsize": ctypes.sizeof(c.Position),
    }
)
MOVE: np.dtype[Any] = np.dtype(c.MoveValue._fields_)


@contextmanager
def naming(item: str, first: int, shape: tuple[int, ...]) -> Iterator[None]:
    """Turns "position 7" in an error, which is counted from `first`, into "position [1, 2]"."""
    try:
        yield
    except (BadInputError, MissingTableError) as error:
        if not (match := re.fullmatch(item + r" (\d+): (.*)", str(error), re.S)):
            raise
        index = [int(it) for it in np.unravel_index(first + int(match[1]), shape)]
        raise type(error)(f"{item} {index}: {match[2]}") from None


def _first_misfit(columns: Columns, kind: np.dtype[Any]) -> tuple[int, str] | None:
    """The first row with a number that its field would cut off, and what is wrong with it."""
    misfits = []
    for name, column in columns.items():
        if column.size == 0 or np.can_cast(column.dtype, kind[name]):
            continue
        if column.dtype.kind not in "iu":
            raise BadInputError(f"{name} must be integers, not {column.dtype}")
        limits = np.iinfo(kind[name])
        if int(column.min()) < limits.min or int(column.max()) > limits.max:
            row = int(np.argmax((column < limits.min) | (column > limits.max)))
            misfits.append((row, f"{name} cannot be {column.flat[row]}"))
    return min(misfits, default=None)


def packed(columns: Columns, kind: np.dtype[Any], item: str) -> NDArray[Any]:
    """The columns as a flat array of structs, with zeros in any other fields."""
    shape = next(iter(columns.values())).shape
    if misfit := _first_misfit(columns, kind):
        with naming(item, 0, shape):
            raise BadInputError("{} {}: {}".format(item, *misfit))
    return _structs({name: column.reshape(-1) for name, column in columns.items()}, kind)


def _structs(columns: Columns, kind: np.dtype[Any]) -> NDArray[Any]:
    structs = np.zeros(len(next(iter(columns.values()))), kind)
    # Some rows at a time stay in the processor's cache from one column to the next.
    for first in range(0, len(structs), 1 << 13):
        rows = slice(first, first + (1 << 13))
        for name, column in columns.items():
            structs[name][rows] = column[rows]
    return structs


class Part:
    """Some rows of an array of positions, in the library's form."""

    def __init__(self, handle: CObject, columns: Columns, rows: slice = slice(0, None)) -> None:
        self._handle, self._shape, self.rows = handle, columns["white"].shape, rows
        # Flattening would copy a whole column that has been broadcast.
        part = {name: it[rows] if it.ndim == 1 else it.flat[rows] for name, it in columns.items()}
        misfit = _first_misfit(part, C_POSITION)
        self.size = misfit[0] if misfit else len(part["white"])
        self._positions = _structs({name: it[: self.size] for name, it in part.items()}, C_POSITION)
        if misfit:
            self.call(c.position_keys, np.empty(self.size, np.uint64))  # An earlier row may be bad.
            with naming("position", rows.start, self._shape):
                raise BadInputError("position {}: {}".format(*misfit))

    def call(self, function: CObject, *rest: object) -> None:
        """Calls a function that takes the database, the positions, their number and the rest."""
        given = (self._handle, self._positions, self.size, *rest)
        arguments = [
            ctypes.cast(it.ctypes.data, kind) if isinstance(it, np.ndarray) else it
            for it, kind in zip(given, function.argtypes, strict=True)
        ]
        with naming("position", self.rows.start, self._shape):
            function(*arguments)
