"""What a sequential test of `play` or `duel` takes as evidence, and what it does not."""

import re
import shutil
import unittest

from match_case import BRAIN, MOCK, PLAY, MatchCase, mock

# Five in the bottom row beats an engine that fills the board from the top.
WINNER = mock("script 0,14 1,14 2,14 3,14 4,14", "winner")
LOSER = mock("script 0,0 2,0 4,0 6,0 8,0", "loser")
TEST = ["--sprt", "0,100"]


class Verdicts(MatchCase):
    def setUp(self) -> None:
        super().setUp()
        self.play = [*PLAY, *self.write_openings(32)]

    def test_the_exit_code_is_the_verdict(self) -> None:
        for _ in range(2):
            self.assertIn("passed", self.match(*self.play, *WINNER, *LOSER, *TEST, "--out", "out"))
        self.assertEqual(len(self.games("out")), 24)
        self.assertEqual(self.json_of("report", "out")["sprt"]["verdict"], "passed")
        self.assertIn("failed", self.match(*self.play, *LOSER, *WINNER, *TEST, code=1))
        self.assertIn("undecided",
                      self.match(*self.play, *WINNER, *LOSER, *TEST, "--games", "4", code=3))

    def test_a_rebuilt_engine_inherits_no_verdict(self) -> None:
        shutil.copy(MOCK, self.folder / "new")
        command = [*self.play, "--engine", "./new", *WINNER[2:], *LOSER, *TEST]
        self.match(*command)
        self.match(*command, "--out", "out")
        shutil.copy("/bin/false", self.folder / "new")
        self.assertIn("winner cannot start", self.match(*command, code=2))
        self.assertIn("another build of winner", self.match(*command, "--out", "out", code=2))

    def test_nor_does_one_whose_files_have_changed(self) -> None:
        shutil.copy(MOCK, self.folder / "pbrain-new")
        command = [*self.play, "--engine", "./pbrain-new", "--args", "scan a.bin --net=b.bin",
                   "--info", "book=c.bin", "--games", "1", "--out", "out"]
        names = ("a.bin", "b.bin", "c.bin", "d.bin", "zeno.ini")
        old = "weights = d.bin  # the latest\r\n"
        for name in names:
            self.write(name, old)
        self.match(*command)
        for name in (*names, "new.ini"):
            self.write(name, old + "level = 2")
            self.assertIn(name, self.match(*command, code=2))
            self.write(name, old)

    def test_an_engine_that_cannot_start_ends_the_match_with_its_own_error(self) -> None:
        self.write("net.bin", "not in the engine's folder")
        output = self.match(*self.play, *WINNER, "--engine", BRAIN, "--args", "--weights net.bin",
                            "--name", "base", *TEST, "--out", "out", code=2)
        self.assertRegex(output, r"base cannot start in .*net\.bin")
        self.assertEqual(self.games("out"), [])

    def test_no_test_passes_on_the_other_sides_faults(self) -> None:
        output = self.match(*self.play, *mock("scan"), *mock("die"), *TEST, code=3)
        self.assertIn("rests on the second engine's faults", output)

    def test_repeated_openings_are_no_evidence(self) -> None:
        self.write("mirrors.txt", "h8i9f9\nf7i7h8\nh8g9j9\n")
        for start in (["--openings", "mirrors.txt"], ["--empty-board"]):
            for engines in (WINNER + LOSER, LOSER + WINNER):
                output = self.match(*PLAY, *engines, *start, *TEST, code=3)
                self.assertIn("from 1 opening\n", output)
                self.assertIn("undecided", output)

    def test_nor_are_they_in_a_duel(self) -> None:
        output = self.match("duel", "--nodes", "1", *self.write_openings(2), "--size", "15",
                            "--sprt", "0,50", "--games", "200", code=3)
        self.assertIn("from 2 openings", output)

    def test_a_duel_keeps_a_clock_for_each_side(self) -> None:
        command = ["duel", "--games", "2", "--nodes", "300", "--match-ms", "9000000"]
        self.assertRegex(self.match(*command), r"(?s)pairs 0 0 1 0 0.*base \d+ ms, 0 lost on time")
        output = self.match(*command, "--base-match-ms", "1")
        first, base = map(int, re.findall(r"(\d+) positions in", output))
        self.assertLess(4 * base, first)

    def test_openings_are_generated_in_pairs_and_by_the_seed(self) -> None:
        keys = []
        for seed in "001":
            shutil.rmtree(self.folder / "out", ignore_errors=True)
            self.match(*PLAY, *WINNER, *LOSER, "--games", "4", "--seed", seed, "--out", "out")
            keys.append([game["opening"] for game in self.games("out")])
        self.assertEqual(keys[0], keys[1])
        self.assertEqual(keys[0][::2], keys[0][1::2])
        self.assertEqual(len({*keys[0], *keys[2]}), 4)

    def test_self_play_plays_no_game_twice(self) -> None:
        self.match(*self.play, *mock("repeatable"), "--games", "20", "--out", "out")
        self.assertEqual(len({game["digest"] for game in self.games("out")}), 20)


if __name__ == "__main__":
    unittest.main()
