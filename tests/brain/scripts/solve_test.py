"""`solve` from outside, and what `analyse` proves of the shared problems."""

import unittest

from brain_case import DATA, BrainCase, needs_data

TWO_TWOS = ("--black", "g8,h8,i7,i6", "--white", "a1", "--to-move", "black")
LONG_ENOUGH = ("--time-ms", "600000")


def problem(file, number):
    rule, size, side, black, white, expected = (
        (DATA / "puzzles" / file).read_text("utf-8").splitlines()[number - 1].split())
    return ("--rule", rule, "--size", size, "--black", black, "--white", white,
            "--to-move", side), expected


class Solve(BrainCase):
    def test_the_json_of_a_win_and_of_none(self):
        win = self.json_of("solve", *TWO_TWOS, "--by", "threats", "--shortest", *LONG_ENOUGH)
        self.assertEqual((win["version"], win["outcome"], win["plies"], win["is_shortest"]),
                         (1, "win", 5, True))
        self.assertEqual((len(win["line"]), win["line"][0]), (5, "i8"))
        none = self.json_of("solve", *TWO_TWOS, "--by", "fours", "--all", *LONG_ENOUGH)
        self.assertEqual((none["outcome"], none["line"], none["first_moves"]), ("none", [], []))

    def test_both_ends_of_an_open_three_are_first_moves(self):
        found = self.json_of("solve", "--black", "g8,h8,i8", "--to-move", "black", "--by", "fours",
                             "--all", *LONG_ENOUGH)
        self.assertEqual(found["first_moves"], ["f8", "j8"])

    def test_other_means_are_refused(self):
        self.assertIn("fours, threats or any", self.refusal("solve", "--by", "threes"))

    @needs_data
    def test_a_sample_of_the_problems_by_fours(self):
        for number in range(2, 322, 12):
            position, expected = problem("fours.txt", number)
            found = self.json_of("solve", *position, "--by", "fours", *LONG_ENOUGH)
            self.assertEqual(found["outcome"], expected, number)

    @needs_data
    def test_analysis_proves_wins_whose_fours_share_no_line(self):
        limits = {6: "60000", 9: "60000", 146: "60000", 7: "150000", 110: "150000"}
        for number, nodes in limits.items():
            found = self.json_of("analyse", *problem("fours.txt", number)[0], "--nodes", nodes)
            self.assertEqual(found["outcome"], "win", number)
            self.assertLessEqual(len(found["main_line"]), found["plies"])
            self.assertEqual(len(found["main_line"]) % 2, 1)


if __name__ == "__main__":
    unittest.main()
