"""Explanations and opening trees, converted from the C library's structs."""

from __future__ import annotations

from dataclasses import dataclass, field

from ._library import CObject, c, text_of
from ._values import Outcome, Position, from_c, line_names, move_names, outcome_of


@dataclass(frozen=True)
class ExplainedLine:
    """Both sides' moves up to their point, and a sentence that names it if one fits."""

    moves: list[str]
    reason: str | None
    motif: str | None  # the kind of reason, such as "two_threats"


@dataclass(frozen=True)
class Explanation:
    """Why a move wins or loses."""

    # From the position after the move: the opponent's win, or the defence that now draws.
    refutation: ExplainedLine | None
    # From the position before the move, if that is won. It begins with the move if that wins.
    win: ExplainedLine | None


def explained_line_of(rules: CObject, start: CObject, line: CObject) -> ExplainedLine | None:
    if line.length == 0:
        return None
    moves = line_names(rules, start, line.moves[: line.length])
    return ExplainedLine(moves, line.reason.decode() or None, line.motif.decode() or None)


@dataclass(eq=False)
class Branch:
    """A move of an opening tree, and the position after it."""

    move: str
    outcome: Outcome | None  # for the side that has moved
    position: Position = field(repr=False)
    mirrors: list[str]  # the other moves that lead to a mirror image of the position
    losing: list[str]  # the replies that turn a draw into a loss, if they were counted
    refutation: ExplainedLine | None  # if the move is a mistake that loses
    transposes_to: Branch | None = field(default=None, repr=False)  # where play goes on instead
    branches: list[Branch] = field(default_factory=list, repr=False)


@dataclass(frozen=True, eq=False)
class OpeningTree:
    """The first moves, each with its own branches, and the whole tree as a record."""

    branches: list[Branch]
    record: str = field(repr=False)


def tree_of(rules: CObject, tree: CObject) -> OpeningTree:
    nodes = tree.nodes[: tree.node_count]
    made: list[Branch] = []
    for node in nodes:
        before = nodes[node.parent].position
        branch = Branch(
            text_of(c.format_move, rules, before, node.move) if made else "",
            outcome_of(node.outcome),
            from_c(node.position),
            move_names(rules, before, node.mirrors[: node.mirror_count]),
            move_names(rules, node.position, node.losing[: node.losing_count]),
            explained_line_of(rules, node.position, node.refutation),
            made[node.transposes_to] if node.transposes_to >= 0 else None,
        )
        if made:
            made[node.parent].branches.append(branch)
        made.append(branch)
    return OpeningTree(made[0].branches, tree.record.decode())
