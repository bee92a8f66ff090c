"""Other boards, declined captures and the ending limit."""

from xml.etree import ElementTree

import merels
import numpy as np
import pytest

# The points, links, mills and symmetries of each.
GAMES = {
    "three-mens": (9, 16, 8, 8),
    "five-mens --stones 4 --capture may": (16, 20, 8, 16),
    "seven-mens --stones 3": (17, 24, 14, 8),
    "sesotho --stones 3": (25, 40, 22, 8),
}


@pytest.fixture(scope="module", params=GAMES)
def game(request, tmp_path_factory):
    with merels.solve(request.param, path=tmp_path_factory.mktemp("db"), threads=1) as solved:
        yield solved, GAMES[request.param]


def bit(name):
    return 1 << merels.ALL_POINTS.index(name)


def test_the_picture_has_the_boards_points_and_fills_its_square(game):
    database, counts = game
    points, links, mills, symmetries = database.geometry
    assert (len(points), len(links), len(mills), symmetries) == counts
    assert database.legal_moves("start") == list(points)
    assert all(mill[:2] in links and mill[1:] in links for mill in mills)
    picture = ElementTree.fromstring(database.board(moves=points[-1]).svg())
    circles = picture.findall("{*}circle")
    assert [it.get("fill") == "white" for it in circles] == [it == points[-1] for it in points]
    assert {40, 280} < {int(it.get("cx")) for it in circles}


def test_arrays_agree_with_single_calls(game):
    database, (*_, symmetries) = game
    sample = database.sample(200, from_play=True)
    rows = sample.arrays()
    assert (rows["white"] & bit(database.geometry.points[-1])).any()
    moves = database.move_values(rows)
    after = database.play_arrays(rows, moves)
    assert after.tolist() == [
        database.position(row, name) for row in rows for name in database.legal_moves(row)
    ]
    assert (database.probe_arrays(after).outcome == -moves["outcome"]).all()

    images = database.images(rows)
    assert max(len(np.unique(it)) for it in images) == images.shape[1] == symmetries
    assert (rows["key"] == database.keys(images).T).all()
    assert (rows["dtc"] == database.probe_arrays(images).dtc.T).all()


def test_keys_tell_all_classes_apart(game):
    database, _ = game
    keys = database.find(subspace="3-3").arrays(["key"])["key"]
    assert len(np.unique(keys)) == len(keys) > 100


def test_what_cannot_be_shown_is_refused(game):
    database, _ = game
    for call in (database.action_values, lambda it: database.play_arrays(it, [8])):
        with pytest.raises(merels.BadInputError, match=r"(?i)openspiel.* cannot show"):
            call(["start"])
    for name in set(merels.ALL_POINTS) - set(database.geometry.points):
        with pytest.raises(merels.BadInputError, match="no point"):
            database.board(mark=name)
        with pytest.raises(merels.BadInputError, match="no point"):
            database.probe(merels.Position(bit(name), 0, merels.BLACK, 2, 3))


def test_searches_keep_to_reachable_positions_on_request(tmp_path):
    with pytest.raises(merels.MissingTableError):
        merels.solve("three-mens", path=tmp_path).statistics(reachable=True)
    database = merels.solve(path=tmp_path, reachable=True)
    reached = {row.key for row in database.find(reachable=True)}
    assert 0 < len(reached) < database.find().total()
    assert {row.key for row in database.sample(300, reachable=True)} <= reached
    total = database.statistics(classes=True, reachable=True).total
    assert total.wins + total.draws + total.losses == len(reached)


def test_a_declined_capture_and_the_ending_limit(tmp_path):
    rules = "standard --stones 3 --capture may --ending-draw-after 6"
    database = merels.solve(rules, path=tmp_path, threads=1)
    assert database.rules == rules
    pending = database.position(moves="a7 d6 d7 f4 g7")
    assert sorted(database.legal_moves(pending)) == ["x-", "xd6", "xf4"]
    moves = database.move_values(pending)
    (declining,) = moves[moves["taken"] == 0]
    assert database.position(pending, declining) == database.position(moves="a7 d6 d7 f4 g7x-")
    for last in ("g7x-", "g7"):
        assert database.review(f"a7 d6 d7 f4 {last}")[0].plies[-1].move == last
    with pytest.raises(merels.BadInputError, match="declined capture"):
        database.action_values(pending)

    won = database.position("w:wa4,d5,c3:bd6,f4,e3:20")
    assert database.probe(won._replace(quiet_plies=3)).outcome == merels.Outcome.WIN
    assert database.probe(won._replace(quiet_plies=4)).outcome == merels.Outcome.DRAW
    assert database.opponent_move(won._replace(quiet_plies=6)) is None
