"""A position that draws itself: as text in a terminal, and as SVG in a notebook."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ._library import BadInputError
from ._values import POINTS, Position

_STEP = 40  # pixels between two files or ranks
_FILES = "abcdefg"


@dataclass(frozen=True, repr=False)
class Board:
    """A picture of a position, which needs no database once it is made."""

    position: Position
    fen: str
    diagram: str
    diagonals: bool
    marked: int  # a set of points

    @property
    def caption(self) -> str:
        """Who is to move, and the stones in hand if there are any."""
        at = self.position
        text = f"{('White', 'Black')[at.turn]} to {'capture' if at.pending_captures else 'move'}"
        if at.white_hand or at.black_hand:
            text += f"; in hand: White {at.white_hand}, Black {at.black_hand}"
        return text

    def svg(self) -> str:
        """The text of an SVG file."""
        width, height = 8 * _STEP, 9 * _STEP
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13"'
            ' text-anchor="middle">',
            f"<title>{html.escape(self.fen)}</title>",
            f'<rect width="{width}" height="{height}" rx="8" fill="#ecd9b0"/>',
            *self._lines(),
            *self._points(),
            *self._labels(),
            "</svg>",
        ]
        return "\n".join(parts)

    def __repr__(self) -> str:
        marked = " ".join(name for point, name in enumerate(POINTS) if self.marked >> point & 1)
        return f"{self.diagram}\n\n{self.caption}" + (f"\nMarked: {marked}" if marked else "")

    def _repr_svg_(self) -> str:
        return self.svg()

    def _lines(self) -> Iterator[str]:
        # POINTS goes round the outer, the middle and the inner ring, each from its top left corner.
        sides = [(ring + at, ring + (at + 2) % 8) for ring in (0, 8, 16) for at in (0, 2, 4, 6)]
        spokes = [(at, 16 + at) for at in range(8) if at % 2 == 1 or self.diagonals]
        for ends in sides + spokes:
            (x1, y1), (x2, y2) = map(_centre, ends)
            yield f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="#543" stroke-width="2"/>'

    def _points(self) -> Iterator[str]:
        for point in range(len(POINTS)):
            circle = '<circle cx="{}" cy="{}"'.format(*_centre(point))
            if self.position.white >> point & 1:
                yield f'{circle} r="14" fill="white" stroke="black"/>'
            elif self.position.black >> point & 1:
                yield f'{circle} r="14" fill="black" stroke="black"/>'
            else:
                yield f'{circle} r="4" fill="#543"/>'
            if self.marked >> point & 1:
                yield f'{circle} r="17" fill="none" stroke="#c22" stroke-width="3"/>'

    def _labels(self) -> Iterator[str]:
        for i, file in enumerate(_FILES):
            yield f'<text x="{(i + 1) * _STEP}" y="{8 * _STEP - 6}">{file}</text>'
            yield f'<text x="12" y="{(7 - i) * _STEP + 5}">{i + 1}</text>'
        yield f'<text x="{4 * _STEP}" y="{9 * _STEP - 16}">{self.caption}</text>'


def _centre(point: int) -> tuple[int, int]:
    file, rank = POINTS[point][0], POINTS[point][1]
    return (_FILES.index(file) + 1) * _STEP, (8 - int(rank)) * _STEP


def points_of(mark: str) -> int:
    """The set of the points in a text such as "a7,d7" or "a7-d7xg1"."""
    result = 0
    for name in re.findall(r"[^-xX,\s]+", mark):
        if name.lower() not in POINTS:
            raise BadInputError(f"there is no point {name!r}")
        result |= 1 << POINTS.index(name.lower())
    return result
