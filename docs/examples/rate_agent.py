"""Makes a training set for a policy and a value, splits it, and rates an agent on the test part.

    python3 rate_agent.py [DATABASE] [--agent my_module:choose]

An agent takes an array of positions and a mask of their legal actions, and returns an action for
each position. The actions are OpenSpiel's.
"""

import argparse
import importlib
import sys
from collections.abc import Callable
from typing import Any

import merels
import numpy as np
from numpy.typing import NDArray

Agent = Callable[[NDArray[Any], NDArray[np.bool_]], NDArray[np.intp]]


def random_agent(_positions: NDArray[Any], legal: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Plays any legal action."""
    noise = np.random.default_rng(1).random(legal.shape, np.float32)
    return np.asarray(np.where(legal, noise, -1).argmax(axis=1))


def report(database: merels.Database, count: int, agent: Agent) -> str:
    """Labels the positions of some games, and counts the agent's mistakes in a tenth of them."""
    rows = database.sample(count, from_play=True).arrays(columns=["position", "outcome", "key"])
    values = database.action_values(rows)

    # A network would learn these two from the positions of the training part.
    value = rows["outcome"]
    policy = values == value[:, np.newaxis]  # the actions that keep the value

    # Mirror images and repeated positions have one key, so none of them leaks into the test part.
    test = rows["key"] % 10 == 0
    actions = agent(rows[test], values[test] != merels.ILLEGAL)
    mistakes = ~policy[test][np.arange(len(actions)), actions]

    lines = [
        f"{np.sum(~test)} positions to train on",
        f"{mistakes.sum()} of {len(actions)} actions lose value in the test",
    ]
    for outcome in (merels.Outcome.WIN, merels.Outcome.DRAW):
        these = mistakes[value[test] == outcome]
        lines.append(f"  with a {outcome.name.lower()} at stake: {these.sum()} of {len(these)}")
    return "\n".join(lines)


def main() -> None:
    """Reads the command line."""
    parser = argparse.ArgumentParser(description="Counts an agent's mistakes.")
    parser.add_argument("database", nargs="?", help="default: that of merels solve")
    parser.add_argument("--count", type=int, default=100_000, help="positions in all")
    parser.add_argument("--agent", metavar="MODULE:FUNCTION", help="default: a random one")
    arguments = parser.parse_args()

    agent: Agent = random_agent
    if arguments.agent:
        module, _, function = arguments.agent.partition(":")
        sys.path.insert(0, "")
        agent = getattr(importlib.import_module(module), function)
    try:
        with merels.Database(arguments.database) as database:
            print(report(database, arguments.count, agent))
    except merels.Error as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
