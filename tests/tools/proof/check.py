"""Tests `merels prove`, and that a checker accepts its certificate and refuses forged ones.

Usage: check.py MERELS CHECKER [--slow]
"""

import functools
import itertools
import json
import random
import subprocess
import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from certificate import Certificate

MERELS, CHECKER, *OPTIONS = sys.argv[1:]
slow = unittest.skipUnless(OPTIONS == ["--slow"], "it proves six-stone games")
SMALL_DRAW = ["--rules", "no-flying", "--stones", "3"]


def merels(*arguments):
    return subprocess.run([MERELS, *map(str, arguments)], capture_output=True, text=True)


def check(data):
    result = subprocess.run([CHECKER], input=data, capture_output=True)
    return result.returncode, (result.stdout + result.stderr).decode()


def fen_stones(fen, mark):
    """A FEN lists the rings from the inside out, each from the middle of its top side."""
    rings = fen.split()[0].split("/")
    return [8 * (2 - r) + (i + 1) % 8 for r in range(3) for i in range(8) if rings[r][i] == mark]


def certificate_of(database, rules):
    """Solves a game, and returns its certificate's bytes, which one thread makes repeatable."""
    file = database.with_suffix(".zst")
    merels("solve", "--db", database, *rules).check_returncode()
    merels("prove", "--db", database, "--to", file, "--threads", 1).check_returncode()
    return subprocess.check_output(["zstd", "-dc", file])


class CheckerTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)

    def assert_refused(self, data, reason=""):
        status, text = check(data.encode() if isinstance(data, Certificate) else data)
        assert status == 1, text
        assert "Not proved" in text
        assert "Proved" not in text
        assert reason in text


class ProofTest(CheckerTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.database = cls.folder / "draw"
        cls.data = certificate_of(cls.database, SMALL_DRAW)
        cls.sound = Certificate.parse(cls.data)

    def assert_prove_fails(self, database, options, status, reason):
        result = merels("prove", "--db", database, "--to", self.folder / "no.zst", *options)
        assert result.returncode == status, result.stderr
        assert reason in result.stderr
        assert list(self.folder.glob("no.zst*")) == []

    def test_the_verdict_names_the_draw_and_its_rules(self):
        assert self.sound.encode() == self.data
        status, text = check(self.data)
        assert status == 0, text
        for words in ("is a draw", "3 stones a side", "without flying"):
            assert words in text

    def test_the_order_of_records_does_not_matter(self):
        backwards = dict(reversed(self.sound.records.items()))
        assert check(replace(self.sound, records=backwards).encode())[0] == 0

    def test_a_certificate_that_is_empty_cut_short_or_too_long_is_refused(self):
        for size in (0, 5, 11, 14, len(self.data) // 2, len(self.data) - 1):
            with self.subTest(size=size):
                self.assert_refused(self.data[:size])
        self.assert_refused(self.data + b"\0")
        self.assert_refused(replace(self.sound, records={}))

    def test_a_set_without_the_start_or_a_first_move_is_refused(self):
        self.assert_refused(self.sound.without(lambda key: key[:2] == (3, 3)))
        self.assert_refused(self.sound.without(lambda key: key[:2] == (2, 3)))

    def test_a_set_that_lacks_one_needed_position_is_refused(self):
        # The moving phase repeats positions, so some members there can be spared, but not all.
        def with_one_less(key):
            bits = self.sound.records[key]
            return replace(self.sound, records=self.sound.records | {key: bits & (bits - 1)})

        moving = [key for key in self.sound.records if key[:2] == (0, 0)]
        random.Random(1).shuffle(moving)
        assert any(check(with_one_less(key).encode())[0] == 1 for key in moving)

    def test_a_set_that_holds_a_lost_position_is_refused(self):
        # The opponent closes the mill a7-d7-g7 from g4.
        self.assert_refused(self.sound.adding(prover=[16, 18, 20], opponent=[0, 1, 3]))
        # The opponent needs many moves to win this one.
        rows = json.loads(merels("stats", "--json", "--db", self.database).stdout)["subspaces"]
        longest = rows[0]["dtc"]["longest_win"]
        assert longest["plies"] > 5
        fen = longest["position"]
        self.assert_refused(self.sound.adding(fen_stones(fen, "@"), fen_stones(fen, "O")))

    def test_a_set_that_was_made_for_other_rules_is_refused(self):
        for change in ({"flying": 1}, {"flying": 2}, {"stones": 4}, {"stones": 2}, {"stones": 13}):
            with self.subTest(**change):
                self.assert_refused(replace(self.sound, **change))

    def test_a_header_of_an_unknown_version_or_with_unknown_rules_is_refused(self):
        second = replace(self.sound, version=2)
        assert check(second.encode()) == check(self.data)
        for version in (0, 3):
            self.assert_refused(replace(second, version=version), "version")
        for rule in ("flying", "capture_optional", "double_mill_takes_two"):
            self.assert_refused(replace(second, **{rule: 2}), "unknown rules")
        for size in (9, 11, 12):
            self.assert_refused(second.encode()[:size], "cut short")

    def test_no_changed_byte_gives_a_crash_or_another_verdict(self):
        generator = random.Random(2)
        for _ in range(8):
            data = bytearray(self.data)
            data[generator.randrange(60)] ^= generator.randrange(1, 256)
            status, text = check(data)
            assert status in (0, 1), text
            if status == 0:
                assert "3 stones a side, without flying" in text

    def test_prove_refuses_a_game_that_is_won(self):
        won = self.folder / "won"
        merels("solve", "--db", won, "--stones", 3, "--distance", "none").check_returncode()
        self.assert_prove_fails(won, [], 2, "not a draw: White wins")

    def test_prove_refuses_rules_that_a_certificate_cannot_state(self):
        for rules in (
            "--rules lasker",
            "--stones 4,3",
            "--draw-after 50",
            "--ending-draw-after 10",
            "--mill-stones never",
            "--diagonals yes",
            "--stones 12 --full-board draw",
            "--rules six-mens",
            "--board cross",
        ):
            with self.subTest(rules=rules):
                reason = "cannot state the rules"
                self.assert_prove_fails(self.folder / "none", rules.split(), 2, reason)

    def test_prove_names_a_missing_table(self):
        self.assert_prove_fails(self.folder / "none", SMALL_DRAW, 3, "merels solve")


class RuleSwitchTest(CheckerTest):
    @classmethod
    @functools.cache
    def proved(cls, stones, flying, capture, double_mill):
        """Returns a game's certificate, once the checker has accepted it and named that game."""
        rules = ["--stones", stones, "--flying", flying, "--capture", capture]
        rules += ["--double-mill", double_mill, "--distance", "none"]
        data = certificate_of(cls.folder / f"{stones}-{flying}-{capture}-{double_mill}", rules)
        status, text = check(data)
        assert status == 0, text
        assert ("without flying" in text) == (flying == "no")
        assert ("with optional captures" in text) == (capture == "may")
        assert ("with two captures for a double mill" in text) == (double_mill == "two")
        mills = "Each mill" if double_mill == "two" else "One or two mills"
        assert f"{mills} {capture} take one stone" in text
        return Certificate.parse(data)

    def assert_lacks_a_reply(self, certificate, **other_rules):
        self.assert_refused(replace(certificate, version=2, **other_rules), "move of the opponent")

    def test_each_combination_is_proved_in_the_first_version_that_can_state_it(self):
        smallest_draws = ((3, "no"), (4, "yes"))
        for game, *captures in itertools.product(smallest_draws, ("must", "may"), ("one", "two")):
            with self.subTest(game=game, captures=captures):
                version = self.proved(*game, *captures).version
                assert version == (1 if captures == ["must", "one"] else 2)

    # Where one game has all the moves of another, a certificate for the poorer game can fail only
    # by a further move of the opponent, and one for the richer only by a move of the prover. These
    # are small games in which the prover's choices let that move arise: with five stones, for
    # example, it prevents every double mill.
    def test_the_opponent_may_decline_a_capture(self):
        self.assert_lacks_a_reply(self.proved(4, "yes", "must", "one"), capture_optional=1)

    @slow
    def test_the_prover_may_not_decline_a_compulsory_capture(self):
        self.assert_lacks_a_reply(self.proved(6, "no", "may", "two"), capture_optional=0)

    @slow
    def test_the_opponent_may_take_two_stones(self):
        self.assert_lacks_a_reply(self.proved(6, "no", "may", "one"), double_mill_takes_two=1)

    @slow
    def test_the_prover_takes_two_stones_only_if_the_rules_say_so(self):
        # Whatever the opponent does, a stone on g7 closes two mills, and two captures leave two.
        # No other reply helps, since play never gives the sides such hands.
        position = {"prover": [0, 1, 3, 4], "prover_hand": 2, "opponent": [16, 18, 20, 22]}
        status, text = check(self.proved(6, "no", "may", "two").adding(**position).encode())
        assert status == 0, text
        self.assert_lacks_a_reply(self.proved(6, "no", "may", "one").adding(**position))

    @slow
    def test_a_certificate_for_a_tournament_does_not_prove_the_standard_game(self):
        self.assert_lacks_a_reply(self.proved(6, "yes", "must", "two"), double_mill_takes_two=0)


unittest.main(argv=sys.argv[:1])
