"""Tests `merels prove`, and that a checker accepts its certificate and refuses forged ones.

Usage: check.py MERELS CHECKER
"""

import json
import random
import subprocess
import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from certificate import Certificate

MERELS, CHECKER = sys.argv[1:]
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


class ProofTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.database = cls.folder / "draw"
        merels("solve", "--db", cls.database, *SMALL_DRAW).check_returncode()
        merels("prove", "--db", cls.database, "--to", cls.folder / "draw.zst").check_returncode()
        cls.data = subprocess.check_output(["zstd", "-dc", cls.folder / "draw.zst"])
        cls.sound = Certificate.parse(cls.data)

    def assert_refused(self, data):
        status, text = check(data.encode() if isinstance(data, Certificate) else data)
        assert status == 1, text
        assert "Not proved" in text
        assert "Proved" not in text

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
        for rules in (["--rules", "lasker"], ["--stones", "4,3"], ["--draw-after", "50"]):
            self.assert_prove_fails(self.folder / "none", rules, 2, "cannot state the rules")

    def test_prove_names_a_missing_table(self):
        self.assert_prove_fails(self.folder / "none", SMALL_DRAW, 3, "merels solve")


unittest.main(argv=sys.argv[:1])
