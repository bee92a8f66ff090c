"""The calls that take and give NumPy arrays of positions."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._columns import C_POSITION, MOVE, POSITION, Columns, Part, naming, packed
from ._connection import Connection
from ._library import BadInputError, c
from ._rows import Rows
from ._values import Position, PositionLike, Values, fields_of, from_c, outcomes_of, position_fields

Positions = NDArray[Any] | Rows | PositionLike | Iterable[PositionLike]

ACTIONS: int = c.ACTIONS
"""The number of OpenSpiel's actions, which are the columns of action_values()."""
ILLEGAL: int = c.ILLEGAL
"""The value of an action that is not legal."""

# The library works on copies of the rows, and this bounds their memory. A call that reads tables
# gets many rows, since they share the blocks that it decodes. Ctrl-C is noticed between two calls.
_ROWS_AT_ONCE = 1 << 23
_ROWS_WITH_MOVES = 1 << 21
_IMAGES_AT_ONCE = 1 << 16


class Arrays(Connection):
    """The part of Database that works on arrays.

    Each call takes a structured array with the fields of Position, such as Rows.arrays() gives, or
    Rows, or a list of positions. It uses the database's threads, unless `threads` says otherwise.
    If a position is bad or has no answer, the error names the index of the first such.
    """

    def probe_arrays(
        self,
        white: ArrayLike | Positions,
        black: ArrayLike | None = None,
        turn: ArrayLike | None = None,
        white_hand: ArrayLike | None = None,
        black_hand: ArrayLike | None = None,
        pending_captures: ArrayLike | None = None,
        quiet_plies: ArrayLike | None = None,
        *,
        distances: bool = True,
        threads: int | None = None,
    ) -> Values:
        """The values of many positions, in arrays of their shape.

        The positions are the one argument. Or the arguments are the fields of Position, as integer
        arrays that NumPy can broadcast to one shape, with 0 for those that are left out.
        """
        fields: list[Any] = [white, black, turn, white_hand, black_hand]
        fields += [pending_captures, quiet_plies]
        given = {n: it for n, it in zip(Position._fields, fields, strict=True) if it is not None}
        if len(given) == 1:
            columns = self._columns(white)
        elif black is None:
            raise BadInputError("give either the positions alone, or white and black")
        else:
            columns = dict(zip(given, np.broadcast_arrays(*given.values()), strict=True))
        results = [np.empty(_shape_of(columns), kind) for kind in ("i1", "i4", "i4")]
        for part in self._parts(columns, threads):
            answers = np.empty(part.size, c.Value)
            part.call(c.probe_batch, c.DTW if distances else c.OUTCOME, answers)
            found = (outcomes_of(answers["outcome"]), answers["dtc"], answers["dtw"])
            for column, numbers in zip(results, found, strict=True):
                column.reshape(-1)[part.rows] = numbers
        return Values(*results)

    def move_values(
        self, positions: Positions, distances: bool = True, *, threads: int | None = None
    ) -> NDArray[Any]:
        """Every legal move with its value, as a structured array in order of `row`.

        `row` is the index of its position, in the flattened array. `origin` and `target` are
        points, with -1 for none, and `taken` is a set of points. `outcome`, `dtc` and `dtw` are for
        the player who makes the move. `ends_game` is 1 or 0.
        """
        columns, detail = self._columns(positions), c.DTW if distances else c.OUTCOME
        length, ends = np.zeros(1, np.uintp), [0]
        for part in self._parts(columns, threads, _ROWS_WITH_MOVES):
            part.call(c.move_values, detail, None, 0, length)
            ends.append(ends[-1] + int(length[0]))
        moves = np.empty(ends[-1], MOVE)
        for index, part in enumerate(self._parts(columns, threads, _ROWS_WITH_MOVES)):
            own = moves[ends[index] : ends[index + 1]]
            part.call(c.move_values, detail, own, len(own), length)
            own["outcome"] -= c.DRAW
            if index > 0:
                own["row"] += part.rows.start
        return moves

    def action_values(
        self, positions: Positions, *, threads: int | None = None
    ) -> NDArray[np.int8]:
        """The outcome of each of OpenSpiel's actions, on a last axis: 1, 0, -1 or ILLEGAL.

        A move that closes a mill has the outcome of its best capture. Actions cannot show another
        board than `nine`, or a declined capture, so such rules raise BadInputError.
        """
        columns = self._columns(positions)
        values = np.empty((*_shape_of(columns), ACTIONS), np.int8)
        for part in self._parts(columns, threads, _ROWS_WITH_MOVES):
            part.call(c.action_values, values.reshape(-1, ACTIONS)[part.rows])
        return values

    def play_arrays(
        self, positions: Positions, moves: ArrayLike, *, threads: int | None = None
    ) -> NDArray[Any]:
        """The position after each move, in an array of the moves' shape.

        `moves` are any elements of move_values(positions). Or they are one of OpenSpiel's actions
        for each position; after one that closes a mill, the capture is pending.
        """
        columns, moves = self._columns(positions), np.asarray(moves)
        after = np.empty(moves.shape, POSITION)
        if moves.dtype.names is None:
            if moves.shape != _shape_of(columns):
                raise BadInputError("moves must be from move_values(), or an action for each row")
            actions = packed({"action": moves}, np.dtype([("action", np.int32)]), "position")
            for part in self._parts(columns, threads):
                results = np.empty(part.size, C_POSITION)
                part.call(c.play_actions, actions[part.rows], results)
                after.reshape(-1)[part.rows] = results
            return after
        fields = fields_of(moves, ("row", "origin", "target", "taken"), "moves")
        played = moves.ravel() if moves.dtype == MOVE else packed(fields, MOVE, "move")
        whole = Part(self._on_threads(threads), columns)
        for first in range(0, len(played), _ROWS_AT_ONCE):
            some = played[first : first + _ROWS_AT_ONCE]
            results = np.empty(len(some), C_POSITION)
            with naming("move", first, moves.shape):
                whole.call(c.play_batch, some, len(some), results)
            after.reshape(-1)[first : first + len(some)] = results
        return after

    def keys(self, positions: Positions, *, threads: int | None = None) -> NDArray[np.uint64]:
        """Each position's key, which it shares with its images and with its colours exchanged."""
        columns = self._columns(positions)
        keys = np.empty(_shape_of(columns), np.uint64)
        for part in self._parts(columns, threads):
            part.call(c.position_keys, keys.reshape(-1)[part.rows])
        return keys

    def images(self, positions: Positions, *, threads: int | None = None) -> NDArray[Any]:
        """Each position's images under the board's 8 or 16 symmetries, on a last axis.

        The first is the position itself, and all have its value.
        """
        columns, symmetries = self._columns(positions), self.geometry.symmetries
        images = np.empty((*_shape_of(columns), symmetries), POSITION)
        for part in self._parts(columns, threads, _IMAGES_AT_ONCE):
            results = np.empty((part.size, c.SYMMETRIES), C_POSITION)
            part.call(c.position_images, results)
            images.reshape(-1, symmetries)[part.rows] = results[:, :symmetries]
        return images

    def _columns(self, positions: object) -> Columns:
        if isinstance(positions, Rows):
            array = positions.arrays(columns=Position._fields)
        elif isinstance(positions, np.ndarray | np.void) and positions.dtype.names:
            array = np.asarray(positions)
        elif isinstance(positions, str | Position) or hasattr(positions, "position"):
            array = np.array(from_c(self._read(cast("PositionLike", positions))), POSITION)
        elif isinstance(positions, Iterable):
            array = np.array(list(self._read_each(positions)), POSITION)
        else:
            raise BadInputError(f"{positions!r} is not an array or a list of positions")
        return position_fields(array)

    def _read_each(self, positions: Iterable[PositionLike]) -> Iterator[Position]:
        for index, position in enumerate(positions):
            try:
                yield from_c(self._read(position))
            except BadInputError as error:
                raise BadInputError(f"position [{index}]: {error}") from None

    def _parts(
        self, columns: Columns, threads: int | None, size: int = _ROWS_AT_ONCE
    ) -> Iterator[Part]:
        handle = self._on_threads(threads)
        for first in range(0, columns["white"].size, size):
            yield Part(handle, columns, slice(first, first + size))


def _shape_of(columns: Columns) -> tuple[int, ...]:
    return columns["white"].shape
