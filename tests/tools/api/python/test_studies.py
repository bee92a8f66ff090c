"""Playing, searches, samples, statistics, reviews, puzzles and boards, against the program."""

import csv
import ctypes
import io
import json
import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import merels
import numpy as np
import pytest
from conftest import program, run
from merels import _library

ROOT = Path(__file__).parents[4]
GAMES = '[White "Zoë"]\n[Black "B"]\n1. a7 d6 2. d7 f4 3. g7xf4 b6 4. a1 f6xa1 5. a7-a1 0-1\n'


def name_of(outcome):
    return outcome.name.lower()


def printed_rows(*arguments):
    return [
        (row["position"], row["value"], row["dtc"], row["dtw"], row["best"], row["key"])
        for row in csv.DictReader(io.StringIO(program(*arguments)))
    ]


def as_printed(row):
    dtc, dtw = ("" if plies is None else str(plies) for plies in (row.dtc, row.dtw))
    return (row.fen, name_of(row.outcome), dtc, dtw, " ".join(row.best), row.key)


@pytest.fixture(scope="session")
def endgames(tmp_path_factory):
    path = tmp_path_factory.mktemp("endgames")
    program("solve", "--stones", "4", "--flying", "no", "--max-total", "7", "--db", path)
    return path


def test_the_structs_have_the_sizes_of_the_headers(tmp_path):
    structs = [
        struct
        for struct in vars(_library.c).values()
        if isinstance(struct, type) and ctypes.Structure in struct.__bases__
    ]
    assert len(structs) > 20
    lines = [f'#include "{header}"' for header in ROOT.glob("tools/api/include/*.h")]
    for struct in structs:
        name = "merels" + re.sub("([A-Z])", r"_\1", struct.__name__).lower()
        lines.append(f'_Static_assert(sizeof({name}) == {ctypes.sizeof(struct)}, "{name}");')
    (tmp_path / "sizes.c").write_text("\n".join(lines))
    run("cc", "-fsyntax-only", "-I", ROOT / "tools/api/include", tmp_path / "sizes.c")


@pytest.mark.parametrize("moves", ["", "d6 f4 d2 a1 b4", "a7 d6 d7 f4 g7"])
def test_ranked_moves_and_the_line_are_the_programs(database, folder, moves):
    position = database.position(moves=moves)
    asked = ("probe", database.fen(position), "--db", folder, "--json")
    fields = ("move", "dtc", "dtw", "ends_game", "same_as", "replies", "losing_replies")
    for pressure in (False, True):
        printed = json.loads(program(*asked, *["--pressure"] * pressure))["moves"]
        ranked = database.rank_moves(position, pressure=pressure)
        assert [[name_of(m.outcome), *(getattr(m, f) for f in fields)] for m in ranked] == [
            [m["value"], *(m.get(f) for f in fields)] for m in printed
        ]
    printed = json.loads(program(*asked, "--line", "--pressure"))
    line = database.best_line(position, pressure=True)
    assert (line.moves, line.end, line.guide) == tuple(
        printed[field] for field in ("line", "line_end", "line_by")
    )
    assert line.last == database.position(position, line.moves)


def test_the_opponent_follows_its_level_and_seed(database):
    assert len({database.opponent_move("start", 10, seed) for seed in range(1, 9)}) > 1
    assert database.opponent_move("start", 3, 5) == database.opponent_move("start", 3, 5)
    hard = database.find(subspace="3-3", value="win", dtw=(21, None), best_moves=1, first=10)
    assert all(database.opponent_move(row) in row.best for row in hard)
    assert not all(database.opponent_move(row.position, level=1) in row.best for row in hard)
    assert database.opponent_move(database.best_line(hard[0].position).last) is None


def test_level_10_warns_on_outcomes_alone_and_still_wins(database, tmp_path):
    path = tmp_path / "outcomes"
    program("solve", "--stones", "4", "--max-total", "6", "--distance", "none", "--db", path)
    position = "***O@O**/O*******/**@***@* b m s 3 0 3 0"
    with merels.Database(path) as outcomes:
        for ply in range(5):
            if ply % 2 == 0:
                with pytest.warns(merels.ImperfectPlayWarning):
                    move = outcomes.opponent_move(position)
            else:
                move = database.opponent_move(position)
            position = database.position(position, move)
    assert database.opponent_move(position) is None


def test_the_opponent_knows_the_draw_rules(database):
    game = [database.position("O**@*O**/@*@*****/******O* w m s 3 0 3 0")]
    for move in ["a4-a1", "d6-f6", "a1-a4", "f6-d6"] * 2:
        game.append(database.position(game[-1], move))
    assert database.opponent_move(game[-1], earlier=game[:-1]) is not None
    assert database.opponent_move(game[-1], earlier=game[:-1], repetition=True) is None
    assert database.opponent_move(game[-1], limit=8) is None


@pytest.mark.parametrize(
    ("conditions", "options"),
    [
        ({"zugzwang": True, "longest": True}, "--zugzwang --longest"),
        (
            {"subspace": ["3-4", "4-3"], "value": merels.Outcome.WIN, "dtc": (5, 9), "first": 50},
            "--subspace 3-4,4-3 --value win --dtc 5-9 --first 50",
        ),
        (
            {"mover": "a7,D7", "other": ["d6", "f4"], "empty": "g7", "best_moves": 1, "first": 50},
            "--mover a7,d7 --other d6,f4 --empty g7 --best-moves 1 --first 50",
        ),
        ({"phase": "placing", "dtw": 9, "first": 50}, "--phase placing --dtw 9 --first 50"),
    ],
)
def test_a_search_gives_the_programs_rows(database, folder, conditions, options):
    printed = printed_rows("find", "--db", folder, *options.split())
    shares = []
    rows = database.find(**conditions, progress=shares.append)
    assert [as_printed(row) for row in rows] == printed
    assert shares[-1] == 1
    assert rows.total() == len(rows.arrays()) == len(printed) > 0
    assert as_printed(rows[0]) == printed[0]
    assert rows[1:3] == list(rows)[1:3]


def test_a_sample_gives_the_programs_rows_also_as_arrays(database, folder):
    rows = database.sample(300, seed=4, from_play=True, careless=30)
    options = ("--count", "300", "--seed", "4", "--from", "play", "--careless", "30")
    assert [as_printed(row) for row in rows] == printed_rows("sample", "--db", folder, *options)
    array = rows.arrays()
    assert array[list(merels.Position._fields)].tolist() == [row.position for row in rows]
    values = database.probe_arrays(*(array[name] for name in merels.Position._fields))
    assert all((array[name] == column).all() for name, column in values._asdict().items())
    assert array["best_moves"].tolist() == [len(row.best) for row in rows]
    assert [f"k{key:016x}" for key in array["key"].tolist()] == [row.key for row in rows]


def test_a_search_without_a_match_is_empty(database):
    rows = database.find(dtw=(900, None))
    assert not rows
    assert (list(rows), rows.total(), rows.arrays()["dtw"].shape) == ([], 0, (0,))


def test_a_compact_file_and_a_second_database_are_searched(database, endgames, tmp_path):
    program("pack", "--db", endgames, "--to", tmp_path / "file", "--max-total", "6")
    with merels.Database(tmp_path / "file") as other:
        rows = database.find(subspace="3-3", differs=other, first=40)
        outcomes = [other.probe(row.position).outcome for row in rows]
        assert [row.other_outcome for row in rows] == outcomes
        assert (rows.arrays()["other_outcome"] == outcomes).all()
        assert (rows.arrays()["outcome"] != outcomes).sum() == 40
        assert database.find(subspace="3-3", differs=endgames, first=40)[:] == list(rows)
        options = ("find", "--db", endgames, "--subspace", "3-3", "--zugzwang", "--total")
        assert other.find(subspace="3-3", zugzwang=True).total() == int(program(*options)) > 0
    with pytest.raises(merels.BadInputError, match="closed"):
        rows.total()


def test_missing_tables_are_not_passed_over(endgames):
    with merels.Database(endgames) as database:
        with pytest.warns(merels.IncompleteWarning, match="1 of the 4 subspaces lack tables"):
            database.find(zugzwang=True, partial=True)
        with pytest.raises(merels.MissingTableError, match="4 stones against 4 is"):
            database.find(zugzwang=True)
        with pytest.raises(merels.MissingTableError, match="4 stones against 4 is"):
            database.sample(subspace="3-3,4-4")
        with pytest.warns(merels.IncompleteWarning, match="1 of the 2 subspaces lack tables"):
            database.sample(subspace="3-3,4-4", partial=True)
        with pytest.warns(merels.IncompleteWarning, match="lack tables"):
            assert database.statistics().subspaces_missing > 0
        with pytest.warns(merels.IncompleteWarning, match=r"1 of 1 games.*table for"):
            assert database.review("d6 f4")[0].plies[0].before is None
        assert database.rank_moves("start")[0].outcome is None
        for call in (database.best_line, database.opponent_move):
            with pytest.raises(merels.MissingTableError):
                call("start")
        with pytest.raises(merels.MissingTableError, match="4 stones against 4 is"):
            database.sample(subspace="4-4")


def test_statistics_are_the_programs(database, folder):
    for classes in (False, True):
        printed = json.loads(program("stats", "--db", folder, "--json", *["--classes"] * classes))
        counted = database.statistics(classes=classes)
        tallies = [counted.total, *counted]
        for ours, theirs in zip(tallies, [printed["total"], *printed["subspaces"]], strict=True):
            assert [ours.wins, ours.draws, ours.losses] == [
                theirs[outcome] for outcome in ("wins", "draws", "losses")
            ]
            for side, counts in theirs["dtw"]["histogram"].items():
                assert np.trim_zeros(getattr(ours.dtw, side), "b").tolist() == counts
    histogram = counted["3-3"].dtc
    assert database.probe(histogram.win_example).dtc == histogram.longest_win == 25
    assert database.probe(histogram.loss_example).dtc == histogram.longest_loss == 26


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_a_review_is_the_programs(database, folder, tmp_path, encoding):
    (tmp_path / "games").write_text(GAMES, encoding, newline="\r\n")
    printed = json.loads(program("analyse", tmp_path / "games", "--db", folder, "--json"))
    (game,) = database.review_file(tmp_path / "games")
    assert [game] == database.review(GAMES)
    assert (game.white, game.black, game.result, game.error) == ("Zoë", "B", "0-1", None)
    assert game.decisive_ply == printed["decisive_ply"] == 9
    assert [ply.move for ply in game.mistakes] == ["f6xa1", "a7-a1"]
    assert [
        (ply.move, name_of(ply.before), name_of(ply.after), ply.best, ply.dtw, ply.after_dtw)
        for ply in game.plies
    ] == [
        tuple(ply[field] for field in ("move", "before", "after", "best", "dtw", "after_dtw"))
        for ply in printed["plies"]
    ]


def test_a_faulty_game_is_reviewed_as_far_as_it_goes(database):
    with pytest.warns(merels.IncompleteWarning, match="1 of 2 games.*d6 is occupied"):
        _, faulty = database.review(GAMES + "\n1. d6 f4 2. d6 *")
    assert [ply.move for ply in faulty.plies] == ["d6", "f4"]
    assert len(database.review("0 1 2", format="openspiel")[0].plies) == 3


def test_puzzles_are_the_programs(database, folder):
    options = ("--count", "2", "--seed", "2", "--kind", "win", "--difficulty", "1-4", "--json")
    printed = map(json.loads, program("puzzles", "--db", folder, *options).splitlines())
    assert [
        puzzle[:4] for puzzle in database.puzzles(2, seed=2, kind="win", difficulty=(1, 4))
    ] == [
        (puzzle["position"], "win", puzzle["difficulty"], puzzle["solution"]) for puzzle in printed
    ]


def test_a_board_draws_itself(database, tmp_path):
    board = pickle.loads(pickle.dumps(database.board(moves="a7 d6 g1", mark="g4-g1xd6")))
    assert str(board).splitlines()[0] == "7  W-----------.-----------."
    assert "Black to move; in hand: White 2, Black 3" in repr(board)
    picture = ElementTree.fromstring(board._repr_svg_())
    circles = [(c.get("fill"), c.get("cx"), c.get("cy")) for c in picture.findall("{*}circle")]
    stones = [("white", "40", "40"), ("white", "280", "280"), ("black", "160", "80")]
    assert [circle for circle in circles if circle[0] in ("white", "black")] == stones
    assert [fill for fill, *_ in circles].count("none") == 3
    assert len(picture.findall("{*}line")) == 16

    program("solve", "--stones", "3", "--diagonals", "yes", "--max-total", "6", "--db", tmp_path)
    with merels.Database(tmp_path) as diagonal:
        assert diagonal.board().svg().count("<line") == 20


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda db: db.find(subspace="9-9"), "no subspace '9-9'"),
        (lambda db: db.find(subspace="3-3 zugzwang"), "not 'zugzwang'"),
        (lambda db: db.find(value=1), "value takes loss or draw or win"),
        (lambda db: db.find(dtc=(9, 3)), "dtc takes a range .* not '9-3'"),
        (lambda db: db.find(dtc="5-20"), "dtc must be a count"),
        (lambda db: db.find(dtw=2**32 + 5), "dtw must be a count"),
        (lambda db: db.find(dtc=1, dtw=1), "not both"),
        (lambda db: db.find(mover="a7,d4"), "no point 'd4'"),
        (lambda db: db.find(first=0), "first takes a number from 1 "),
        (lambda db: db.sample(-1), "count takes a number from 0 "),
        (lambda db: db.sample(careless=5), "needs a sample from play"),
        (lambda db: db.sample(from_play=True, careless=101), "0 to 100"),
        (lambda db: db.opponent_move("start", 2**32 + 1), "level cannot be"),
        (lambda db: db.puzzles(difficulty=10), "difficulty"),
        (lambda db: db.review("d6", format="chess"), "openspiel"),
        (lambda db: db.review(""), "no game"),
    ],
)
def test_bad_conditions_are_named(database, call, reason):
    with pytest.raises(merels.BadInputError, match=reason):
        call(database)


@pytest.mark.parametrize("argument", ["count", "seed"])
def test_a_sample_needs_numbers(database, argument):
    with pytest.raises(TypeError, match="NoneType"):
        database.sample(**{argument: None})


def test_the_examples_of_the_manual_run(database, capsys):
    page = (ROOT / "docs/python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", page[page.index("## Arrays") :], re.DOTALL)
    names = {"database": database, "merels": merels}
    for example in examples:
        # The tests' game has only four stones each.
        exec(example.replace('"5-4"', '"4-3"'), names)
    assert len(examples) == 9
    assert "replies lose" in capsys.readouterr().out
