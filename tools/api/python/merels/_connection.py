"""The life of an open database: closing it, copying it, and sharing it among threads."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

from ._library import BadInputError, CObject, c, result_of
from ._values import PositionLike, bounded, c_text, to_c

_Self = TypeVar("_Self", bound="Connection")


class Handle:
    """The library's database. It is freed with its last reference, so never during a call."""

    def __init__(self, opened: CObject) -> None:
        # ctypes passes this attribute wherever the handle is an argument.
        self._as_parameter_ = opened
        self.rules = c.Rules.from_buffer_copy(c.database_rules(self).contents)
        self.process = os.getpid()

    @classmethod
    def open(cls, path: bytes, cache_bytes: int) -> "Handle":
        return cls(result_of(c.open, path, c.Options(cache_bytes)))

    def with_threads(self, threads: int) -> "Handle":
        return Handle(result_of(c.with_threads, self, bounded("threads", threads)))

    # The defaults are bound now, since the modules may be gone when the interpreter ends.
    def __del__(self, close: CObject = c.close, getpid: Callable[[], int] = os.getpid) -> None:
        if getattr(self, "process", None) == getpid():
            close(self)


class Connection:
    """The part of Database that owns the handle."""

    def __init__(self, path: str | os.PathLike[str], cache_bytes: int = 0) -> None:
        """`cache_bytes` bounds the memory for decoded blocks; 0 gives the library's default."""
        self._cache_bytes = bounded("cache_bytes", cache_bytes, 64)
        self._opened: Handle | None = Handle.open(c_text(path), self._cache_bytes)
        self._threads = 2
        # Copies must find the database even after a change of directory.
        self._path = os.path.realpath(c_text(path))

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
    def _rules(self) -> CObject:
        return self._require_open().rules

    def _read(self, position: PositionLike) -> CObject:
        if isinstance(position, str):
            return result_of(c.parse_position, self._rules, c_text(position))
        return to_c(getattr(position, "position", position))
