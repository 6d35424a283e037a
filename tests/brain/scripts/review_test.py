"""`review` of many games, and the files that it writes."""

import json
import signal
import subprocess
import unittest

from brain_case import BRAIN, DATA, BrainCase, needs_data

# Black has a four in the first column and plays elsewhere at move 9; White does not block it.
MOVES = ";B[aa];W[bb];B[ab];W[hh];B[ac];W[oa];B[ad];W[oo];B[ha]C[Mine];W[ho];B[ae]"
QUICK = ["--nodes", "50", "--last", "3"]


class Review(BrainCase):
    def setUp(self):
        super().setUp()
        self.write("club/a.sgf", f"(;PB[Ann]PW[Bob]{MOVES})(;PB[Ann]PW[Cid]{MOVES})")
        self.write("club/old/b.sgf", f"(;PB[Bob]{MOVES})")

    def test_a_folder_is_summed_up_by_player(self):
        self.write("club/broken.psq", "Piskvorky 15x15\n8,8\n8,8\n")
        done = self.brain("review", "club", "--json", *QUICK)
        self.assertIn("broken.psq: line 3", done.stderr)
        result = json.loads(done.stdout)
        self.assertEqual([game["source"] for game in result["games"]],
                         ["club/a.sgf, game 1", "club/a.sgf, game 2", "club/old/b.sgf"])
        keys = ("games", "moves", "mistakes", "missed_wins", "allowed_wins")
        self.assertEqual({row["name"]: [row[key] for key in keys] for row in result["players"]},
                         {"Ann": [2, 4, 2, 2, 0], "Bob": [2, 3, 2, 1, 1], "Cid": [1, 1, 1, 0, 1],
                          "(White)": [1, 1, 1, 0, 1]})
        self.assertEqual(result["games"][1]["moves"],
                         self.json_of("review", "club/a.sgf", "--game", "2", *QUICK)["moves"])
        self.assertRegex(self.brain("review", "club/a.sgf", *QUICK).stdout,
                         r"\n +2 +4 +2 +50.0 +2 +0  Ann\n")

    def test_the_sgf_has_ratings_and_better_lines_and_keeps_the_comments(self):
        self.brain("review", "club/a.sgf", "--sgf", "out.sgf", *QUICK)
        text = self.read("out.sgf")
        self.assertEqual(text.count("(;B[ae]C[Zeno: win in 1])"), 2)
        self.assertRegex(text, r";B\[ha\]C\[Mine\nZeno: .*throws away a forced win. Better: a5")
        games = self.json_of("review", "out.sgf", *QUICK)["games"]
        self.assertEqual([game["length"] for game in games], [11, 11])

    def test_output_replaces_only_its_own_kind_unless_forced(self):
        game = "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n"
        self.write("a.psq", game)
        for option in ("--html", "--sgf"):
            with self.subTest(option):
                self.write("b.psq", game)
                self.assertIn("--force", self.refusal("review", "a.psq", option, "b.psq", *QUICK))
                self.assertEqual(self.read("b.psq"), game)
                self.brain("review", "a.psq", option, "b.psq", "--force", *QUICK)
                self.brain("review", "a.psq", option, "b.psq", *QUICK)
                self.assertNotEqual(self.read("b.psq"), game)
        self.assertIn("same file", self.refusal("review", "a.psq", "--html", "c", "--sgf", "./c"))
        self.assertIn("--game", self.refusal("review", "club", "--html", "c"))

    def test_an_interrupt_keeps_the_games_that_are_done(self):
        self.write("two.txt", "a1 b2 a2 c3 a3 d4 a4 e6 a5\na1 h8 i9\n")
        with subprocess.Popen([BRAIN, "review", "two.txt", "--last", "1", "--time-ms", "500000",
                               "--sgf", "out.sgf"], cwd=self.folder, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as review:
            review.stdout.readline()
            review.send_signal(signal.SIGINT)
            self.assertIn("interrupted after 1 of 2 games", review.stdout.read())
        self.assertEqual((review.returncode, self.read("out.sgf").count("GM[4]")), (2, 1))

    @needs_data
    def test_no_move_is_blamed_in_a_game_that_is_lost_already(self):
        review = self.json_of("review", DATA / "games/renju-2024/0_0_6_2.psq", "--nodes", "2000",
                              "--last", "17")  # Black lost it at move 25 of 42.
        self.assertEqual([move["number"] for move in review["moves"] if move["mistake"]], [])


if __name__ == "__main__":
    unittest.main()
