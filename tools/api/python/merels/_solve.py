"""Making a database, with libmerels_solve."""

import ctypes
import os
import threading
from collections.abc import Callable
from typing import Literal

from ._connection import c_rules, path_or_default, positive
from ._database import Database
from ._library import BadInputError, CObject, Error, c, freeing, load, result_of
from ._values import c_text

# Python notices Ctrl-C only between two waits.
_MILLISECONDS_PER_WAIT = 100

_loading = threading.Lock()


def solve(
    rules: str | None = None,
    distance: Literal["none", "capture", "end"] = "capture",
    path: str | os.PathLike[str] | None = None,
    progress: Callable[[float], object] | None = None,
    *,
    threads: int | None = None,
    memory: int | str | None = None,
    max_total: int | None = None,
    reachable: bool = False,
) -> Database:
    """Makes the tables that a folder lacks, as `merels solve` does, and opens it.

    Without `rules` it takes the folder's own, or the standard ones. Without a `path` it takes the
    folder that Database(rules=rules) opens. `memory` is a number of bytes, or a text such as "4G".

    `progress` is called on this thread ten times a second with the share that is done, and last
    with 1. Ctrl-C, or an exception from it, stops the solve, and the same call then carries on.
    """
    _load_solver()
    wanted, options = c_rules(rules), _options(distance, threads, memory, max_total)
    options.reachable = bool(reachable)
    folder = path_or_default(path, wanted)
    whole_path = os.fsdecode(os.path.realpath(folder))  # `progress` may change the directory.
    # The solver is written straight into `solver`, so Ctrl-C cannot come before it is ours to free.
    with freeing(c.free_solver, ctypes.c_void_p()) as solver:
        c.begin_solve(wanted, folder, options, solver)
        state = c.SolveProgress()
        while not state.done:
            if progress is not None:
                progress(state.share)
            c.wait_for_solve(solver, _MILLISECONDS_PER_WAIT, state)
    if progress is not None:
        progress(state.share)
    return Database(whole_path, threads=threads)


def _load_solver() -> None:
    try:
        with _loading:
            if not hasattr(c, "free_solver"):  # the last function of its header
                load("libmerels_solve", "merels_solve.h")
    except OSError as error:
        raise Error(
            "cannot load the solver, which needs OpenMP and is left out of a build with "
            f"MERELS_LOOKUP_ONLY: {error}"
        ) from None


def _options(
    distance: str, threads: int | None, memory: int | str | None, max_total: int | None
) -> CObject:
    distances = {"none": c.DISTANCE_NONE, "capture": c.DISTANCE_CAPTURE, "end": c.DISTANCE_END}
    if distance not in distances:
        raise BadInputError(f"distance must be 'none', 'capture' or 'end', not {distance!r}")
    return c.Solving(
        distance=distances[distance],
        threads=c.SOLVE_ON_ALL_CORES if threads is None else positive("threads", threads),
        memory_bytes=0 if memory is None else result_of(c.parse_size, c_text(str(memory))),
        max_total=0 if max_total is None else positive("max_total", max_total),
    )
