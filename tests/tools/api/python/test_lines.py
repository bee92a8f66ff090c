"""Explanations, opening trees and tables of changes, against the program's."""

import csv
import json

import merels
import pytest
from conftest import program


def test_an_explanation_is_that_of_probe(database, folder):
    position = database.position("O**@*O**/@*@*****/******O* w m s 3 0 3 0")
    explained = 0
    for move in database.rank_moves(position):
        asked = ("probe", database.fen(position), "--why", move.move, "--json", "--db", folder)
        why, found = json.loads(program(*asked))["why"], database.explain(position, move)
        lines = [line and (line.moves, line.reason, line.motif) for line in vars(found).values()]
        refutation = (why["refutation"], why["reason"], why["motif"])
        assert lines[0] == (refutation if why["refutation"] else None)
        assert lines[1] == (why["win"] and tuple(why["win"].values()))
        explained += found.refutation is not None
    assert explained > 0
    with pytest.raises(merels.BadInputError, match="no stone left"):
        database.explain(position, "a7")


def test_a_tree_is_that_of_openings(database, folder):
    def shape(branches):
        return [(it.move, it.mirrors, it.losing, shape(it.branches)) for it in branches]

    def printed_shape(branches):
        return [
            (it["move"], it["mirrors"], it.get("losing", []), printed_shape(it["branches"]))
            for it in branches
        ]

    tree = database.openings(moves="d6", side="black", depth=4)
    asked = ("openings", "--moves", "d6", "--for", "black", "--depth", "4", "--db", folder)
    assert tree.record == program(*asked)
    assert shape(tree.branches) == printed_shape(json.loads(program(*asked, "--json"))["branches"])
    total = program("openings", "--total", "--moves", "d6", "--depth", "3", "--db", folder)
    counts = [int(line.split(",")[1]) for line in total.split()]
    assert database.count_lines(moves="d6", depth=3) == counts
    for depth in (0, 9, 101):
        with pytest.raises(merels.BadInputError, match="depth"):
            database.openings(depth=depth)


def test_value_changes_are_those_of_find(database, folder, tmp_path):
    other = merels.solve("no-flying --stones 4", path=tmp_path, max_total=6)
    table = program("find", "--table", "--subspace", "3-3", "--differs", tmp_path, "--db", folder)
    printed = [(row[4], row[5], int(row[6])) for row in list(csv.reader(table.split()))[1:]]
    changes = database.value_changes(other, subspace="3-3")
    assert printed == [
        (it.outcome.name.lower(), it.other_outcome.name.lower(), it.classes) for it in changes
    ]
    for it in changes:
        pair = {"value": it.outcome, "other_value": it.other_outcome}
        assert database.find(subspace="3-3", differs=other, **pair).total() == it.classes
