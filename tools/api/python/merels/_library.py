"""libmerels for ctypes. Its constants, structs and functions are read from its own headers.

`c` has them without their prefix: MERELS_DTW is c.DTW, merels_value is c.Value, and merels_probe
is c.probe. A function that returns a status raises the error for it instead.
"""

import ctypes
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any


class Error(Exception):
    """Any failure of the library."""


class BadInputError(Error, ValueError):
    """A position, move or text that makes no sense."""


class MissingTableError(Error):
    """The answer needs a table that is not there. The message names it."""


class DamagedError(Error):
    """A file is truncated, altered, foreign or too new."""


class ReadFailedError(Error, OSError):
    """The system could not read a file, or give a solve its folder, disk space or memory."""


class GameOverError(Error):
    """There is no move to choose. Users get None instead."""


c = SimpleNamespace()
CObject = Any  # one of its structs, pointers or functions, whose types exist only at run time

# By status, from 1.
_ERRORS = (
    BadInputError,
    MissingTableError,
    DamagedError,
    ReadFailedError,
    MemoryError,
    GameOverError,
)

# By their names in C. None is a type whose contents are hidden.
_types: dict[str, Any] = {"void": None, "merels_read_callback": ctypes.c_void_p}


def _declared(declaration: str) -> tuple[str, Any]:
    """The name and the type in a declaration such as "const char* text" or "uint8_t hands[2]"."""
    match = re.fullmatch(r"\s*(?:const )?(\w+)(\**) (\w+)(?:\[(\d+)\])?\s*", declaration)
    if not match:
        raise ImportError(f"cannot read {declaration!r} in the headers of libmerels")
    base, stars, name, length = match.groups()
    if base not in _types:  # ctypes calls uint8_t c_uint8, but size_t c_size_t.
        _types[base] = getattr(ctypes, "c_" + re.sub(r"(?<=\d)_t$", "", base))
    kind = _types[base]
    for _ in stars:
        kind = ctypes.c_char_p if kind is ctypes.c_char else ctypes.POINTER(kind)
    return name, kind * int(length) if length else kind


def _raise_failure(status: CObject, *_: object) -> CObject:
    if status != c.OK:
        error = _ERRORS[status - 1] if status <= len(_ERRORS) else Error
        raise error(c.error_message().decode(errors="replace"))


def _read_header(path: Path, library: ctypes.CDLL) -> None:
    comments_and_directives = r"/\*.*?\*/|^#[^\n]*"
    text = re.sub(comments_and_directives, "", path.read_text("utf-8"), flags=re.S | re.M)
    for name, number in re.findall(r"MERELS_(\w+) = (-?\d+)", text):
        setattr(c, name, int(number))
    for name in re.findall(r"typedef int32_t (\w+);", text):
        _types[name] = ctypes.c_int32
    for name in re.findall(r"typedef struct \w+ (\w+);", text):
        _types[name] = None
    for name, body in re.findall(r"typedef struct merels_(\w+) \{(.*?);\s*\}", text, re.S):
        fields = [_declared(field) for field in body.split(";")]
        struct = type(name.title().replace("_", ""), (ctypes.Structure,), {"_fields_": fields})
        _types["merels_" + name] = vars(c)[struct.__name__] = struct
    for head, parameters in re.findall(r"MERELS_API (.*?)\((?:void|(.*?))\);", text, re.S):
        name, returned = _declared(head)
        function = vars(c)[name.removeprefix("merels_")] = library[name]
        function.restype = returned
        function.argtypes = [_declared(each)[1] for each in parameters.split(",") if each]
        if head.startswith("merels_status "):
            function.errcheck = _raise_failure


def result_of(function: CObject, *arguments: object) -> CObject:
    """Calls a function, and returns what it writes to its last argument."""
    result = function.argtypes[-1]._type_()
    function(*arguments, result)
    return result


def text_of(function: CObject, *arguments: object, size: int = 0) -> str:
    """Calls a function that writes a text, which may need more than the usual `size`."""
    text = ctypes.create_string_buffer(size or c.TEXT_SIZE)
    function(*arguments, text, len(text))
    return text.value.decode()


@contextmanager
def freeing(free: CObject, pointer: CObject) -> Iterator[CObject]:
    """Yields what the library has allocated, and then frees it."""
    try:
        yield pointer
    finally:
        free(pointer)


def load(name: str, *headers: str) -> None:
    """Adds a library to `c`. CMake puts a link to it, and its headers, beside this file."""
    library = ctypes.CDLL(str(Path(__file__).with_name(name).resolve()))
    for header in headers:
        _read_header(Path(__file__).with_name(header), library)


load("libmerels", "merels.h", "merels_arrays.h", "merels_study.h", "merels_lines.h")
