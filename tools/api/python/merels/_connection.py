"""The life of an open database: closing it, copying it, and sharing it among threads."""

from __future__ import annotations

import ctypes
import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from . import _library
from ._library import c
from ._values import BadInputError, Position, PositionLike, c_text, check, to_c

_Self = TypeVar("_Self", bound="Connection")


class Connection:
    """The part of Database that owns the library's handle."""

    _handle: ctypes.c_void_p
    _calls: int
    _idle: threading.Condition

    def __init__(self, path: str | os.PathLike[str], cache_bytes: int = 0) -> None:
        """`cache_bytes` bounds the memory for decoded blocks; 0 gives the library's default."""
        if cache_bytes < 0:
            raise BadInputError(f"cache_bytes cannot be {cache_bytes}")
        self._cache_bytes = cache_bytes
        self._connect(c_text(path))
        # Copies must find the database even after a change of directory.
        self._path = os.path.realpath(c_text(path))

    def close(self) -> None:
        """Waits for other threads' calls, and frees the database."""
        with self._idle:
            handle, self._handle = self._handle, ctypes.c_void_p()
            self._idle.wait_for(lambda: self._calls == 0)
        c.merels_close(handle)

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        if getattr(self, "_handle", None):
            self.close()

    def __getstate__(self) -> dict[str, Any]:
        with self._open():
            of_this_process = ("_handle", "_calls", "_idle")
            return {key: value for key, value in vars(self).items() if key not in of_this_process}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._connect(self._path)

    def _connect(self, path: bytes) -> None:
        self._handle = ctypes.c_void_p()
        self._calls = 0
        self._idle = threading.Condition()
        check(c.merels_open(path, _library.Options(self._cache_bytes), self._handle))
        _DATABASES[id(self)] = self

    def _recover_from_fork(self) -> None:
        """Resets the lock in a forked child, where the thread that held it no longer exists."""
        self._idle = threading.Condition()
        was_busy, self._calls = self._calls > 0, 0
        if was_busy and self._handle:
            self._connect(self._path)

    @contextmanager
    def _open(self) -> Iterator[tuple[ctypes.c_void_p, int]]:
        """Yields the library's database and rules, and makes close() wait until they are free."""
        with self._idle:
            handle = self._handle
            if not handle:
                raise BadInputError("the database is closed")
            self._calls += 1
        try:
            yield handle, c.merels_database_rules(handle)
        finally:
            with self._idle:
                self._calls -= 1
                self._idle.notify_all()

    def _read(self, position: PositionLike) -> _library.Position:
        if not isinstance(position, str):
            return to_c(cast(Position, getattr(position, "position", position)))
        result = _library.Position()
        with self._open() as (_, rules):
            check(c.merels_parse_position(rules, c_text(position), result))
        return result


_DATABASES: weakref.WeakValueDictionary[int, Connection] = weakref.WeakValueDictionary()


def _after_fork() -> None:
    for database in list(_DATABASES.values()):
        database._recover_from_fork()


os.register_at_fork(after_in_child=_after_fork)
