"""report, ratings, export and openings: what they print, and which files they leave alone."""

import json
import os
import re
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any
from unittest.mock import patch

from match_case import BRAIN, PLAY, MatchCase, mock
from program import output_of


class Files(MatchCase):
    def play(self, *arguments: str) -> None:
        self.match(*PLAY, *arguments, "--games", "2", "--out", "m")

    def test_no_output_replaces_a_file_of_another_kind(self) -> None:
        self.play(*mock("scan"))
        results = self.read("m/results.json")
        for command in (["report", "m", "--html"],
                        *(["export", "m", "--format", name, "--out"]
                          for name in ("sgf", "pgn", "jsonl")),
                        ["openings", "--count", "1", "--nodes", "20", "--out"],
                        [*PLAY, *mock("scan"), "--empty-board", "--games", "1", "--log"]):
            self.assertIn("--force", self.match(*command, "m/results.json", code=2))
            self.assertEqual(self.read("m/results.json"), results)
            self.write("notes", "mine")
            self.match(*command, "notes", "--force")
            self.match(*command, "notes")
            self.assertNotEqual(self.read("notes"), "mine")

    def test_openings_keeps_what_it_has_found(self) -> None:
        command = ["openings", "--size", "5", "--max-stones", "1", "--max-rating", "3000",
                   "--nodes", "1", "--count", "7", "--out", "o.txt"]
        self.assertIn("found only 6", self.match(*command, code=2))
        self.assertEqual(len(self.read("o.txt").splitlines()), 6)
        self.write("o.txt", "a1\n")
        self.assertIn("on standard output", self.match(*command, code=2))
        self.assertEqual(self.read("o.txt"), "a1\n")

    def test_a_missing_record_costs_only_its_moves(self) -> None:
        self.play(*mock("scan"))
        (self.folder / "m/game-000001.psq").unlink()
        self.assertIn("game 1 goes without", self.match("report", "m", "--html", "page.html"))
        self.assertEqual(self.read("page.html").count("<option "), 2)
        self.assertIn("2 of 2 games", self.match("merge", "m", "--out", "copy"))

    def test_rows_may_count_from_the_bottom(self) -> None:
        top, bottom = (self.match("openings", "--count", "1", "--nodes", "20", "--format", "moves",
                                  "--rows", rows).split()[-1] for rows in ("top", "bottom"))
        self.assertEqual(re.sub(r"\d+", lambda row: str(16 - int(row[0])), top), bottom)
        self.write("o.txt", "c2d3\n")
        self.play(*mock("scan"), "--openings", "o.txt", "--rows", "bottom")
        self.assertIn("\n3,14,0\n4,13,0\n", self.read("m/game-000001.psq"))
        self.match("report", "m", "--html", "page.html", "--rows", "bottom")
        self.assertIn('data-moves="c2d3a15', self.read("page.html"))

    def test_the_report_lists_games_whose_end_one_engine_saw_first(self) -> None:
        self.play(*mock("say 'MESSAGE rating win in 60'", "sure"),
                  *mock("say 'MESSAGE rating 0'", "blind"), "--empty-board")
        summary = self.json_of("report", "m")
        self.assertEqual((summary["version"], summary["games"]), (1, 2))
        self.assertEqual(summary["seen_early"],
                         [{"number": 1, "engine": "sure", "move": 1, "other_move": 61}])
        self.assertRegex(self.match("report", "m"), r"\n1 +sure +win +1 +blind +61\n")


class Export(MatchCase):
    def setUp(self) -> None:
        super().setUp()
        self.write("o.txt", "h8\n")
        self.match(*PLAY, *mock("say 'MESSAGE rating -7'", 'a "b" ]\\'), *mock("die"),
                   "--games", "2", "--openings", "o.txt", "--rule", "renju", "--out", "m")

    def test_sgf_holds_the_moves_and_reads_back(self) -> None:
        self.match("export", "m", "--out", "m.sgf")
        first, second = self.read("m.sgf").split("(;")[1:]
        self.assertIn(r'RU[renju]PB[a "b" \]\\]PW[die]', first)
        self.assertIn("RE[B+F]", first)
        self.assertRegex(second, r"RE\[W\+F\]\s*;B\[hh\]C\[opening\];W\[aa\]C\[\d+ ms, rating -7\]")
        output_of(BRAIN, "convert", "m.sgf", "2.txt", "--game", "2", folder=self.folder)
        self.assertRegex(self.read("2.txt"), r"h8\s*a1")

    def test_pgn_scores_from_whites_side(self) -> None:
        text = self.match("export", "m", "--format", "pgn")
        self.assertIn('[White "die"]\n[Black "a \\"b\\" ]\\\\"]\n[Result "0-1"]', text)
        self.assertEqual(re.findall(r"\n\n(\S+)\n\n", text), ["0-1", "1-0"])

    def test_json_lines_of_a_match_and_of_self_play(self) -> None:
        self.match("selfplay", "--games", "1", "--nodes", "20", "--size", "9", "--out", "s.games")
        self.match("export", "m", "s.games", "--out", "all.jsonl")
        _, game, own, *_ = map(json.loads, self.read("all.jsonl").splitlines())
        self.assertEqual((game["moves"], game["ratings"], game["winner"], game["rule"]),
                         ([[7, 7], [0, 0]], [None, -7], "white", 4))
        stones = own["opening_stones"]
        self.assertEqual([search["moves"][0]["move"] for search in own["searches"]],
                         own["moves"][stones:])
        self.assertEqual([rating is None for rating in own["ratings"]].count(True), stones)
        self.assertIn("needs a match's folder",
                      self.match("export", "s.games", "--format", "sgf", code=2))

    def test_a_failed_export_leaves_the_old_one(self) -> None:
        self.match("export", "m", "--out", "m.pgn")
        before = self.read("m.pgn")
        self.assertIn("nowhere", self.match("export", "m", "nowhere", "--out", "m.pgn", code=2))
        self.assertEqual(self.read("m.pgn"), before)


class Manual(MatchCase):
    def test_its_python_plays_a_game(self) -> None:
        manual = (Path(__file__).parents[3] / "docs/matches.md").read_text("utf-8")
        (script,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
        with patch.dict(os.environ, PATH=f"{Path(BRAIN).parent}:{os.environ['PATH']}"):
            lines = output_of(sys.executable, "-c", script, folder=self.folder).splitlines()
        self.assertEqual(len({line.split()[0] for line in lines}), 6)
        for line in lines:
            self.assertRegex(line, r"^\d+,\d+ .*rating")


class Ratings(MatchCase):
    def invent(self, out: str, first: str, second: str, outcomes: str, *options: str) -> None:
        """A folder in which `first` has won, drawn or lost each game, as `outcomes` says."""
        self.match(*PLAY, *mock("scan", first), *mock("scan", second), *self.write_openings(8),
                   "--draw-after", "1", "--games", str(len(outcomes)), "--out", out, *options)
        results = json.loads(self.read(f"{out}/results.json"))
        for game, outcome in zip(results["games"], outcomes, strict=True):
            if outcome != "D":
                game["winner"] = ("white", "black")[(game["black"] == first) == (outcome == "W")]
        self.write(f"{out}/results.json", json.dumps(results))

    def rated(self, *arguments: str) -> dict[str, Any]:
        return {each["name"]: each for each in self.json_of("ratings", *arguments)["engines"]}

    def test_an_engine_joins_a_list_through_a_common_opponent(self) -> None:
        self.invent("1", "a", "b", "WWWLWDWD")
        self.invent("2", "c=1", "a", "WWWWWLWL")
        shutil.copytree(self.folder / "2", self.folder / "copy")
        engines = self.rated("1", "2", "copy", "--anchor", "c=1=2000")
        self.assertEqual([(name, round(each["elo"]), each["games"])
                          for name, each in engines.items()],
                         [("c=1", 2000, 8), ("a", 1809, 16), ("b", 1618, 8)])
        self.assertLess(engines["b"]["low"], engines["a"]["low"])
        self.assertAlmostEqual(sum(each["elo"] for each in self.rated("1", "2").values()), 0, 3)
        self.assertEqual(self.json_of("ratings", "1", "2")["notes"], [])
        self.assertIn("no engine named", self.match("ratings", "1", "--anchor", "z=0", code=2))

    def test_it_says_what_keeps_the_ratings_from_being_one_scale(self) -> None:
        self.invent("1", "a", "b", "WLWD")
        self.invent("2", "c", "a", "WWWW", "--rule", "standard")
        self.invent("3", "d", "e", "WLWD", "--turn-ms", "7")
        self.assertIsNone(self.rated("1", "2")["c"]["high"])
        output = self.match("ratings", "1", "2", "3")
        for note in ("perfect score leaves the rating of c without an upper", "never met",
                     "mix rules", "mix clocks"):
            self.assertIn(note, output)


if __name__ == "__main__":
    unittest.main()
