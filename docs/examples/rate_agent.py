"""Measures the share of an agent's moves that lose value.

    merels sample --from play --count 10000 > positions.csv
    python3 rate_agent.py DATABASE positions.csv --agent my_module:choose

The agent is a function that takes a merels.Position and its legal moves, and returns one of them.
"""

import argparse
import csv
import importlib
import random
import sys
from collections.abc import Callable, Iterable

import merels
import numpy as np

Agent = Callable[[merels.Position, list[str]], str]


def greedy(position: merels.Position, moves: list[str]) -> str:
    """Takes a stone if it can, and otherwise plays at random."""
    captures = [move for move in moves if "x" in move]
    return random.Random(str(position)).choice(captures or moves)


def report(database: merels.Database, fens: Iterable[str], agent: Agent) -> str:
    """Asks the agent for a move in each position, and compares the values before and after."""
    pairs = []
    for fen in fens:
        position = database.position(fen)
        if moves := database.legal_moves(position):
            pairs.append((position, database.position(position, agent(position, moves))))
    if not pairs:
        return "There is no position with a move to make."

    fields = np.array(pairs).T  # field, before or after, position
    outcomes = database.probe_arrays(*fields, distances=False).outcome
    before, after = outcomes[0], -outcomes[1]  # both for the agent
    mistakes = after < before
    lines = [f"{mistakes.sum()} of {len(pairs)} moves lose value: {mistakes.mean():.1%}"]
    for outcome in (merels.Outcome.WIN, merels.Outcome.DRAW):
        these = mistakes[before == outcome]
        lines.append(f"  with a {outcome.name.lower()} at stake: {these.sum()} of {len(these)}")
    return "\n".join(lines)


def main() -> None:
    """Reads the command line."""
    parser = argparse.ArgumentParser(description="Measures an agent's share of mistakes.")
    parser.add_argument("database", help="a folder of tables or a compact file")
    parser.add_argument("positions", help="a CSV file from merels sample")
    parser.add_argument("--agent", metavar="MODULE:FUNCTION", help="default: a greedy one")
    arguments = parser.parse_args()

    agent: Agent = greedy
    if arguments.agent:
        module, _, function = arguments.agent.partition(":")
        sys.path.insert(0, "")
        agent = getattr(importlib.import_module(module), function)
    try:
        with (
            merels.Database(arguments.database) as database,
            open(arguments.positions, encoding="utf-8-sig", newline="") as file,
        ):
            rows = csv.DictReader(file)
            if "position" not in (rows.fieldnames or ()):
                sys.exit(f"{arguments.positions} has no position column")
            print(report(database, (row["position"] for row in rows), agent))
    except (merels.Error, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
