"""Matches in which the engines open by a rule."""

import json
import unittest

from match_case import BRAIN, PLAY, MatchCase, mock

SOOSYRV = ["MOVE1 7 7/MOVE2 7 6/MOVE3 8 6", "SWAP1 YES", "MOVE4 9 9 2", "SWAP2 NO",
           "MOVE5 REFRESH/MOVE5 3 3/MOVE5 4 5/MOVE5 DONE", "MOVE5C 4 5"]


def soosyrv_player(name: str, step: int = 0, answer: str = "") -> list[str]:
    """It follows SOOSYRV, but for its answer to one step."""
    steps = [answer if number == step else usual for number, usual in enumerate(SOOSYRV, 1)]
    words = ["MESSAGE SOOSORV " + each.replace("/", "/MESSAGE SOOSORV ") for each in steps]
    return mock("steps " + " ".join(f"'{word}'" for word in words), name)


class OpeningRules(MatchCase):
    def test_zeno_plays_each_rule_without_a_fault(self) -> None:
        for name, rule, stones in (("soosyrv8", 4, {5}), ("taraguchi10", 4, {5}),
                                   ("yamaguchi", 4, {5}), ("rif", 4, {5}), ("pro", 1, {3}),
                                   ("long-pro", 1, {3}), ("swap", 1, {3}), ("swap2", 1, {3, 5})):
            with self.subTest(name):
                self.match(*PLAY, "--engine", BRAIN, "--nodes", "50", "--opening-rule", name,
                           "--games", "2", "--draw-after", "8", "--out", name)
                self.assertEqual(self.json_of("report", name)["rule"], rule)
                for game in self.games(name):
                    self.assertEqual(game["reason"], "length", game["detail"])
                    self.assertIn(game["opening_stones"], stones)

    def test_a_swap_exchanges_the_engines_and_each_step_goes_to_its_player(self) -> None:
        self.match(*PLAY, *soosyrv_player("A"), *soosyrv_player("B"), "--opening-rule", "soosyrv8",
                   "--games", "2", "--draw-after", "6", "--out", "out", "--log", "log")
        self.assertEqual([game["black"] for game in self.games("out")], ["B", "A"])
        requests = [line.split(" ", 3)[3] for line in self.read("log").splitlines()
                    if " game 1 " in line and ("< yx" in line or "< BOARD" in line)]
        self.assertEqual(requests, [
            "A < yxsoosorvstep1", "B < yxsoosorvstep2", "A < yxsoosorvstep3",
            "B < yxsoosorvstep4 2", "B < yxsoosorvstep5 2", "A < yxsoosorvstep6", "A < BOARD"])
        moves = json.loads(self.match("export", "out", "--format", "jsonl").split("\n")[0])["moves"]
        self.assertEqual(moves[:5], [[7, 7], [7, 6], [8, 6], [9, 9], [4, 5]])

    def test_a_step_that_breaks_the_rule_loses(self) -> None:
        for step, answer, cause in ((1, "MOVE1 7 7/MOVE2 7 6/MOVE3 1 1", "stone 3 must be in"),
                                    (3, "MOVE4 9 9 9", "from 1 to 8"),
                                    (5, "MOVE5 3 3/MOVE5 DONE", "2 fifth moves"),
                                    (6, "MOVE5C 1 1", "not offered")):
            self.match(*PLAY, *soosyrv_player("bad", step, answer), *soosyrv_player("good"),
                       "--opening-rule", "soosyrv8", "--games", "2", "--draw-after", "6",
                       "--out", str(step))
            (game,) = (each for each in self.games(str(step)) if each["reason"] == "illegal")
            self.assertEqual(game[game["winner"]], "good")
            self.assertIn(cause, game["detail"])

    def test_an_opening_rule_must_fit_the_game(self) -> None:
        for options, cause in ((["rif", "--rule", "0"], "renju only"),
                               (["pro", "--size", "20"], "centre"), (["sakata"], "soosyrv8")):
            self.assertIn(cause, self.match("play", *mock("scan"), "--opening-rule", *options,
                                            code=2))
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
