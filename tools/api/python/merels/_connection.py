"""The life of a database: finding it, closing it, copying it, and sharing it among threads."""

import ctypes
import os
from collections.abc import Callable
from typing import Any, TypeVar

from ._geometry import Geometry, geometry_of
from ._library import BadInputError, CObject, MissingTableError, c, result_of
from ._values import PositionLike, bounded, c_text, to_c

_Self = TypeVar("_Self", bound="Connection")


def c_path(path: str | os.PathLike[str]) -> bytes:
    return os.path.expanduser(c_text(path))


def c_rules(rules: str | None) -> CObject:
    return None if rules is None else result_of(c.named_rules, c_text(rules))


def path_or_default(path: str | os.PathLike[str] | None, rules: CObject) -> bytes:
    if path is not None:
        return c_path(path)
    default = ctypes.create_string_buffer(c.PATH_SIZE)
    c.default_path(rules, default, len(default))
    return default.value


def positive(name: str, number: int) -> int:
    """Refuses 0 too, which the library would take for its default."""
    if number == 0:
        raise BadInputError(f"{name} cannot be 0")
    return bounded(name, number)


class Handle:
    """The library's database. It is freed with its last reference, so never during a call."""

    def __init__(self, opened: CObject) -> None:
        # ctypes passes this attribute wherever the handle is an argument.
        self._as_parameter_ = opened
        self.rules = c.Rules.from_buffer_copy(c.database_rules(self).contents)
        self.process = os.getpid()

    @classmethod
    def open(cls, path: bytes, cache_bytes: int, rules: CObject = None) -> "Handle":
        return cls(result_of(c.open_for, rules, path, c.Options(cache_bytes)))

    def with_threads(self, threads: int) -> "Handle":
        return Handle(result_of(c.with_threads, self, bounded("threads", threads)))

    # The defaults are bound now, since the modules may be gone when the interpreter ends.
    def __del__(self, close: CObject = c.close, getpid: Callable[[], int] = os.getpid) -> None:
        if getattr(self, "process", None) == getpid():
            close(self)


class Connection:
    """The part of Database that owns the handle."""

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        cache_bytes: int = 0,
        *,
        rules: str | None = None,
        threads: int | None = None,
    ) -> None:
        """Without a path, opens $MERELS_DB, else the database of the rules in the data folder.

        A database with other `rules` is refused. `cache_bytes` bounds the memory for decoded
        blocks; 0 gives the library's default. Bulk calls use `threads`, or else every core.
        """
        self._cache_bytes = bounded("cache_bytes", cache_bytes, 64)
        self._chosen_threads = None if threads is None else positive("threads", threads)
        wanted = c_rules(rules)
        found = path_or_default(path, wanted)
        try:
            self._opened: Handle | None = Handle.open(found, self._cache_bytes, wanted)
        except MissingTableError as error:
            if path is not None:
                raise
            arguments = "" if rules is None else f"rules={rules!r}"
            raise MissingTableError(f"{error}; make them with merels.solve({arguments})") from None
        # Copies must find the database even after a change of directory.
        self._path = os.path.realpath(found)

    @property
    def geometry(self) -> Geometry:
        """The points, links and mills of the board that the game is played on."""
        return geometry_of(self._rules)

    def close(self) -> None:
        """Frees the database, as soon as other threads' calls have ended."""
        self._opened = None

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        self._require_open()
        return {**vars(self), "_opened": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._opened = Handle.open(self._path, self._cache_bytes)

    def _require_open(self) -> Handle:
        if (handle := self._opened) is None:
            raise BadInputError("the database is closed")
        return handle

    @property
    def _handle(self) -> Handle:
        # A forked child cannot use its parent's, whose locks a thread may have held at the time.
        if self._require_open().process != os.getpid():
            self._opened = Handle.open(self._path, self._cache_bytes)
        return self._require_open()

    def _on_threads(self, threads: int | None = None) -> Handle:
        return self._handle.with_threads(self._threads if threads is None else threads)

    @property
    def _threads(self) -> int:
        # The cores are counted each time, since a copy may be in a process that has fewer.
        if self._chosen_threads is not None:
            return self._chosen_threads
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1

    @property
    def _rules(self) -> CObject:
        return self._require_open().rules

    def _read(self, position: PositionLike) -> CObject:
        if isinstance(position, str):
            return result_of(c.parse_position, self._rules, c_text(position))
        return to_c(getattr(position, "position", position))
