"""A position that draws itself: as text in a terminal, and as SVG in a notebook."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ._geometry import Geometry
from ._library import BadInputError
from ._values import ALL_POINTS, Position, names_of

# In pixels. Every board fills the square above the caption.
_WIDTH, _HEIGHT, _MARGIN = 320, 360, 40


@dataclass(frozen=True, repr=False)
class Board:
    """A picture of a position, which needs no database once it is made."""

    position: Position
    fen: str
    diagram: str
    diagonals: bool
    marked: int  # a set of points
    geometry: Geometry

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
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}"'
            f' viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" font-family="sans-serif" font-size="13"'
            ' text-anchor="middle">',
            f"<title>{html.escape(self.fen)}</title>",
            f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="#ecd9b0"/>',
            *self._lines(),
            *self._points(),
            *self._labels(),
            "</svg>",
        ]
        return "\n".join(parts)

    def __repr__(self) -> str:
        marked = " ".join(names_of(self.marked))
        return f"{self.diagram}\n\n{self.caption}" + (f"\nMarked: {marked}" if marked else "")

    def _repr_svg_(self) -> str:
        return self.svg()

    def _lines(self) -> Iterator[str]:
        mills = self.geometry.mills
        other_links = [it for it in self.geometry.links if not any({*it} < {*m} for m in mills)]
        for line in (*mills, *other_links):
            (x1, y1), (x2, y2) = self._place(line[0]), self._place(line[-1])
            yield f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="#543" stroke-width="2"/>'

    def _points(self) -> Iterator[str]:
        sets = (self.position.white, self.position.black, self.marked)
        white, black, marked = map(names_of, sets)
        for point in self.geometry.points:
            circle = '<circle cx="{}" cy="{}"'.format(*self._place(point))
            if point in white:
                yield f'{circle} r="14" fill="white" stroke="black"/>'
            elif point in black:
                yield f'{circle} r="14" fill="black" stroke="black"/>'
            else:
                yield f'{circle} r="4" fill="#543"/>'
            if point in marked:
                yield f'{circle} r="17" fill="none" stroke="#c22" stroke-width="3"/>'

    def _labels(self) -> Iterator[str]:
        for file, rank in zip(*self._axes, strict=True):
            x, y = self._place(file + rank)
            yield f'<text x="{x}" y="{_WIDTH - 6}">{file}</text>'
            yield f'<text x="12" y="{y + 5}">{rank}</text>'
        yield f'<text x="{_WIDTH // 2}" y="{_HEIGHT - 16}">{self.caption}</text>'

    @property
    def _axes(self) -> tuple[list[str], list[str]]:
        """The board's files from the left, and its ranks from the top."""
        files, ranks = ({point[axis] for point in self.geometry.points} for axis in (0, 1))
        return sorted(files), sorted(ranks, reverse=True)

    def _place(self, point: str) -> tuple[int, int]:
        files, ranks = self._axes
        step = (_WIDTH - 2 * _MARGIN) // (len(files) - 1)
        return _MARGIN + step * files.index(point[0]), _MARGIN + step * ranks.index(point[1])


def points_of(mark: str, geometry: Geometry) -> int:
    """The set of the points in a text such as "a7,d7" or "a7-d7xg1"."""
    result = 0
    for name in re.findall(r"[^-xX,\s]+", mark):
        if name.lower() not in geometry.points:
            raise BadInputError(f"there is no point {name!r} on this board")
        result |= 1 << ALL_POINTS.index(name.lower())
    return result
