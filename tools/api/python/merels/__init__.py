"""The exact value of any position of Nine Men's Morris, from a Merels database.

with merels.Database() as database:  # or Database(path); merels.solve() makes one
    position = database.position(moves="d6 f4 d2")
    print(database.probe(position), database.keeping_moves(position))
"""

from ._arrays import ACTIONS, ILLEGAL
from ._board import Board
from ._database import Database
from ._geometry import Geometry
from ._library import BadInputError, DamagedError, Error, MissingTableError, ReadFailedError, c
from ._lines import Branch, ExplainedLine, Explanation, OpeningTree
from ._results import (
    Histogram,
    Line,
    Puzzle,
    RankedMove,
    Review,
    ReviewedPly,
    Statistics,
    Tally,
    ValueChange,
)
from ._rows import Row, Rows
from ._solve import solve
from ._values import (
    ALL_POINTS,
    BLACK,
    POINTS,
    WHITE,
    ImperfectPlayWarning,
    IncompleteWarning,
    Outcome,
    Position,
    Value,
    Values,
)

__all__ = [
    "ACTIONS",
    "ALL_POINTS",
    "BLACK",
    "ILLEGAL",
    "POINTS",
    "WHITE",
    "BadInputError",
    "Board",
    "Branch",
    "DamagedError",
    "Database",
    "Error",
    "ExplainedLine",
    "Explanation",
    "Geometry",
    "Histogram",
    "ImperfectPlayWarning",
    "IncompleteWarning",
    "Line",
    "MissingTableError",
    "OpeningTree",
    "Outcome",
    "Position",
    "Puzzle",
    "RankedMove",
    "ReadFailedError",
    "Review",
    "ReviewedPly",
    "Row",
    "Rows",
    "Statistics",
    "Tally",
    "Value",
    "ValueChange",
    "Values",
    "solve",
]
__version__: str = c.version().decode()

# Pickles and tracebacks name a class by its module, and the private modules may be rearranged.
for _public in map(globals().get, __all__):
    if callable(_public):
        _public.__module__ = __name__
