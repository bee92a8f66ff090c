"""The structs and functions of merels.h and merels_study.h, for ctypes."""

from ctypes import (
    CDLL,
    POINTER,
    Structure,
    c_char_p,
    c_double,
    c_int16,
    c_int32,
    c_size_t,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path

TEXT_SIZE, BOARD_SIZE = 256, 1024
OUTCOME, DTC, DTW = 0, 1, 2
PLAIN, PRESSURE = 0, 1
UNKNOWN, DRAW, WIN = 0, 2, 3
BAD_INPUT, MISSING_TABLE, GAME_OVER = 1, 2, 6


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


class Rules(Structure):
    """Rules pass as text, so only the field that a drawing needs has a name."""

    _fields_ = (
        ("before", c_uint8 * 5),
        ("diagonals", c_uint8),
        ("after", c_uint8 * 2),
        ("rest", c_uint32 * 6),
    )


class RankedMove(Structure):
    _fields_ = (
        ("move", Move),
        ("value", Value),
        ("ends_game", c_uint8),
        ("reserved", c_uint8 * 11),
    )


class Pressure(Structure):
    _fields_ = (
        ("score", c_double),
        ("replies", c_int32),
        ("losing_replies", c_int32),
        ("reserved", c_uint32 * 4),
    )


class Line(Structure):
    _fields_ = (
        ("moves", POINTER(Move)),
        ("length", c_size_t),
        ("last", Position),
        ("end", c_int32),
        ("guide", c_int32),
        ("reserved", c_uint32 * 4),
    )


class Opponent(Structure):
    _fields_ = (
        ("seed", c_uint64),
        ("level", c_int32),
        ("limit", c_uint32),
        ("repetition", c_uint32),
        ("reserved", c_uint32 * 5),
    )


class Choice(Structure):
    _fields_ = (("move", Move), ("perfect", c_uint32), ("reserved", c_uint32 * 4))


class Range(Structure):
    _fields_ = (("least", c_int32), ("most", c_int32))


# `best` points to moves, but NumPy cannot read a struct with a typed pointer.
class Row(Structure):
    _fields_ = (
        ("position", Position),
        ("value", Value),
        ("key", c_uint64),
        ("best", c_void_p),
        ("best_count", c_size_t),
        ("other_outcome", c_int32),
        ("reserved", c_uint32 * 3),
    )


class Progress(Structure):
    _fields_ = (
        ("found", c_uint64),
        ("share", c_double),
        ("done", c_uint32),
        ("subspaces", c_uint32),
        ("left_out", c_uint32),
        ("reserved", c_uint32 * 5),
    )


class Histogram(Structure):
    _fields_ = (("counts", POINTER(c_uint64)), ("length", c_size_t), ("longest", Position))


class Tally(Structure):
    _fields_ = (
        ("subspace", c_uint8 * 4),
        ("has_dtc", c_uint8),
        ("has_dtw", c_uint8),
        ("reserved", c_uint8 * 10),
        ("wins", c_uint64),
        ("draws", c_uint64),
        ("losses", c_uint64),
        ("dtc_wins", Histogram),
        ("dtc_losses", Histogram),
        ("dtw_wins", Histogram),
        ("dtw_losses", Histogram),
    )


class Statistics(Structure):
    _fields_ = (
        ("total", Tally),
        ("solved", POINTER(Tally)),
        ("solved_count", c_size_t),
        ("unsolved_count", c_size_t),
        ("reserved", c_uint32 * 4),
    )


class ReviewedPly(Structure):
    _fields_ = (
        ("position", Position),
        ("move", Move),
        ("mistake", c_uint32),
        ("before", Value),
        ("after", Value),
        ("name", c_char_p),
        ("best", POINTER(Move)),
        ("best_count", c_size_t),
        ("reserved", c_uint32 * 4),
    )


class Game(Structure):
    _fields_ = (
        ("white", c_char_p),
        ("black", c_char_p),
        ("result", c_char_p),
        ("error", c_char_p),
        ("missing", c_char_p),
        ("warnings", c_char_p),
        ("plies", POINTER(ReviewedPly)),
        ("ply_count", c_size_t),
        ("last", Position),
        ("last_value", Value),
        ("decisive_ply", c_int32),
        ("reserved", c_uint32 * 7),
    )


class Review(Structure):
    _fields_ = (("games", POINTER(Game)), ("game_count", c_size_t), ("reserved", c_uint32 * 4))


class PuzzleOptions(Structure):
    _fields_ = (
        ("seed", c_uint64),
        ("outcome", c_int32),
        ("phase", c_int32),
        ("difficulty", Range),
        ("reserved", c_uint32 * 6),
    )


class Puzzle(Structure):
    _fields_ = (
        ("position", Position),
        ("outcome", c_int32),
        ("difficulty", c_int32),
        ("solution", POINTER(Move)),
        ("length", c_size_t),
        ("reserved", c_uint32 * 8),
    )


def _load() -> CDLL:
    # CMake puts a link to the library beside this file.
    library = CDLL(str(Path(__file__).with_name("libmerels").resolve()))
    position, move = POINTER(Position), POINTER(Move)
    handle, a_length = POINTER(c_void_p), (c_size_t, POINTER(c_size_t))
    a_list = (move, *a_length)
    a_text = (c_char_p, c_size_t)
    # A handle or the rules come first, and a status is returned, unless it says otherwise below.
    arguments = {
        "database_rules": (),
        "format_rules": a_text,
        "parse_position": (c_char_p, position),
        "format_position": (position, *a_text),
        "format_move": (position, move, *a_text),
        "legal_moves": (position, *a_list),
        "keeping_moves": (position, *a_list),
        "play_moves": (position, c_char_p),
        "probe": (position, c_int32, POINTER(Value)),
        "probe_batch": (c_void_p, c_size_t, c_int32, c_void_p),
        "play": (position, move),
        "draw_board": (position, *a_text),
        "position_key": (position, POINTER(c_uint64)),
        "rank_moves": (position, c_int32, c_int32, POINTER(RankedMove), *a_length),
        "rank_by_pressure": (position, c_int32, POINTER(RankedMove), POINTER(Pressure), *a_length),
        "best_line": (position, c_int32, POINTER(POINTER(Line))),
        "choose_move": (position, c_size_t, POINTER(Opponent), POINTER(Choice)),
        "find_where": (c_char_p, c_void_p, handle),
        "sample_where": (c_char_p, handle),
        "rows_progress": (POINTER(Progress),),
        "next_rows": (POINTER(POINTER(Row)), POINTER(c_size_t)),
        "skip_rows": (),
        "gather_statistics": (c_int32, POINTER(POINTER(Statistics))),
        "review_games": (c_char_p, c_size_t, c_char_p, POINTER(POINTER(Review))),
        "make_puzzles": (POINTER(PuzzleOptions), handle),
        "next_puzzle": (POINTER(POINTER(Puzzle)),),
    }
    for name, rest in arguments.items():
        getattr(library, "merels_" + name).argtypes = (c_void_p, *rest)
    library.merels_open.argtypes = (c_char_p, POINTER(Options), handle)
    for name in (
        "close",
        "free_line",
        "free_rows",
        "free_statistics",
        "free_review",
        "free_puzzles",
    ):
        function = getattr(library, "merels_" + name)
        function.argtypes, function.restype = (c_void_p,), None
    library.merels_database_rules.restype = c_void_p
    library.merels_error_message.restype = c_char_p
    library.merels_version.restype = c_char_p
    return library


c = _load()
