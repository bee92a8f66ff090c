"""Turns the keywords of searches, samples and puzzles into the library's conditions."""

import re
from collections.abc import Iterable
from typing import Literal

from . import _library
from ._values import POINTS, BadInputError, Outcome, bounded, c_list

Phase = Literal["placing", "moving"]
OutcomeName = Literal["win", "draw", "loss"]
Range = int | tuple[int, int | None]
Points = str | Iterable[str]

_NO_END = 2**31 - 1


def choice_of(name: str, given: object, choices: tuple[str, ...]) -> int:
    """The number of a choice, counted from 1, or 0 for None."""
    if given is None:
        return 0
    if given not in choices:
        raise BadInputError(f"{name} must be one of {', '.join(choices)}, not {given!r}")
    return choices.index(given) + 1


def phase_of(phase: Phase | None) -> int:
    return choice_of("phase", phase, ("placing", "moving"))


def range_of(name: str, given: Range) -> _library.Range:
    try:
        least, most = given if isinstance(given, tuple | list) else (given, given)
        return _library.Range(
            bounded(name, least), _NO_END if most is None else bounded(name, most)
        )
    except (TypeError, ValueError) as error:
        raise BadInputError(
            f"{name} must be a count, or a pair such as (5, 20) or (100, None), not {given!r}"
        ) from error


def points_of(points: Points) -> int:
    """The set of the points in a list, or in a text such as "a7,d7"."""
    names = re.findall(r"[^,\s]+", points) if isinstance(points, str) else points
    result = 0
    for name in names:
        if str(name).lower() not in POINTS:
            raise BadInputError(f"there is no point {name!r}")
        result |= 1 << POINTS.index(name.lower())
    return result


def filter_of(
    subspace: str | Iterable[str] | None,
    phase: Phase | None,
    value: OutcomeName | Outcome | None,
    dtc: Range | None,
    dtw: Range | None,
    partial: bool,
) -> _library.Filter:
    if dtc is not None and dtw is not None:
        raise BadInputError("give dtc or dtw, and not both")
    outcome = value.name.lower() if isinstance(value, Outcome) else value
    result = _library.Filter(
        subspaces=None if subspace is None else c_list(subspace),
        phase=phase_of(phase),
        outcome=choice_of("value", outcome, ("loss", "draw", "win")),
        partial=partial,
    )
    if dtc is not None:
        result.distance, result.plies = _library.DTC, range_of("dtc", dtc)
    if dtw is not None:
        result.distance, result.plies = _library.DTW, range_of("dtw", dtw)
    return result
