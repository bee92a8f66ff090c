"""Turns the keywords of searches, samples and puzzles into the library's conditions."""

from collections.abc import Iterable
from typing import Literal, cast

from . import _library
from ._values import BadInputError, Outcome, bounded, c_text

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


def text_of_conditions(**keywords: object) -> bytes:
    """The keywords as the library reads them, such as b"subspace=5-4 dtc=5-20 zugzwang"."""
    words = []
    for keyword, given in keywords.items():
        name = keyword.replace("_", "-")
        if keyword in ("zugzwang", "longest", "partial"):
            words += [name] if given else []
        elif given is not None:
            words.append(f"{name}={_value_text(keyword, given)}")
    return c_text(" ".join(words))


def _value_text(keyword: str, given: object) -> str:
    if keyword in ("dtc", "dtw", "best_moves"):
        ends = range_of(keyword, cast("Range", given))
        return f"{ends.least}-{ends.most}"
    if isinstance(given, Outcome):
        return given.name
    text = " ".join(given) if isinstance(given, Iterable) and not isinstance(given, str) else given
    # A blank would begin another condition, and a point may not be named twice.
    return ",".join(dict.fromkeys(str(text).replace(",", " ").split()))
