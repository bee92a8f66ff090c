"""The points and lines of a board, as the library gives them."""

from typing import NamedTuple

from ._library import CObject, c, result_of
from ._values import names_of


class Geometry(NamedTuple):
    """A board without its stones. The points of a link or a mill run from one end to the other."""

    points: tuple[str, ...]  # in the order of ALL_POINTS
    links: tuple[tuple[str, ...], ...]  # the pairs between which a stone can slide
    mills: tuple[tuple[str, ...], ...]
    symmetries: int  # 8 or 16


def geometry_of(rules: CObject) -> Geometry:
    board = result_of(c.rules_board, rules)
    links, mills = (
        tuple(tuple(sorted(names_of(line))) for line in lines)
        for lines in (board.links[: board.link_count], board.mills[: board.mill_count])
    )
    return Geometry(names_of(board.points), links, mills, board.symmetries)
