"""The structs and functions of merels.h, for ctypes."""

from ctypes import (
    CDLL,
    POINTER,
    Structure,
    c_char_p,
    c_int16,
    c_int32,
    c_size_t,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path

TEXT_SIZE = 256
OUTCOME, DTW = 0, 2
UNKNOWN, DRAW = 0, 2
BAD_INPUT, MISSING_TABLE = 1, 2


class Position(Structure):
    _fields_ = (
        ("white", c_uint32),
        ("black", c_uint32),
        ("white_hand", c_uint8),
        ("black_hand", c_uint8),
        ("turn", c_uint8),
        ("pending_captures", c_uint8),
        ("quiet_plies", c_uint32),
        ("reserved", c_uint32 * 2),
    )


class Move(Structure):
    _fields_ = (("origin", c_int16), ("to", c_int16), ("taken", c_uint32), ("reserved", c_uint32))


class Value(Structure):
    _fields_ = (
        ("outcome", c_int32),
        ("dtc", c_int32),
        ("dtw", c_int32),
        ("reserved", c_uint32 * 3),
    )


class Options(Structure):
    _fields_ = (("cache_bytes", c_uint64), ("reserved", c_uint64 * 7))


def _load() -> CDLL:
    # CMake puts a link to the library beside this file.
    library = CDLL(str(Path(__file__).with_name("libmerels").resolve()))
    position, move = POINTER(Position), POINTER(Move)
    a_list = (move, c_size_t, POINTER(c_size_t))
    a_text = (c_char_p, c_size_t)
    # A database or rules come first, and a status is returned, unless it says otherwise below.
    arguments = {
        "database_rules": (),
        "close": (),
        "format_rules": a_text,
        "parse_position": (c_char_p, position),
        "format_position": (position, *a_text),
        "format_move": (position, move, *a_text),
        "legal_moves": (position, *a_list),
        "keeping_moves": (position, *a_list),
        "play_moves": (position, c_char_p),
        "probe": (position, c_int32, POINTER(Value)),
        "probe_batch": (c_void_p, c_size_t, c_int32, c_void_p),
    }
    for name, rest in arguments.items():
        getattr(library, "merels_" + name).argtypes = (c_void_p, *rest)
    library.merels_open.argtypes = (c_char_p, POINTER(Options), POINTER(c_void_p))
    library.merels_close.restype = None
    library.merels_database_rules.restype = c_void_p
    library.merels_error_message.restype = c_char_p
    library.merels_version.restype = c_char_p
    return library


c = _load()
