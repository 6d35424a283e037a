"""Match folders that release 0.1.0 wrote. Their engines are found on PATH, by env."""

import os
import shutil
import unittest
from pathlib import Path
from unittest.mock import patch

from match_case import MOCK, MatchCase


def engine(behaviour: str, name: str) -> list[str]:
    return ["--engine", "/usr/bin/env", "--args", f"mock-brain {behaviour}", "--name", name]


SELF_PLAY = ["play", *engine("sleep 30", "slow"), "--size", "7", "--nodes", "100", "--games", "4"]
GAUNTLET = ["play", *engine("scan", "scan"), *engine("repeatable", "random"),
            *engine("script 3,3 3,4 3,5 3,1", "script"), "--gauntlet", "--size", "7",
            "--openings", "openings.txt"]


class Released(MatchCase):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(Path(__file__).parents[1] / "0.1.0", self.folder, dirs_exist_ok=True)
        path = f"{Path(MOCK).parent}:{os.environ['PATH']}"
        self.enterContext(patch.dict(os.environ, PATH=path))

    def test_an_interrupted_match_resumes(self) -> None:
        (before,) = self.games("interrupted")
        for _ in range(2):
            self.assertIn("4 of 4 games", self.match(*SELF_PLAY, "--out", "interrupted"))
        games = self.games("interrupted")
        self.assertEqual(games[0], before)
        self.assertEqual({game["digest"] for game in games}, {before["digest"]})

    def test_a_match_without_out_is_found_again(self) -> None:
        (self.folder / "interrupted").rename(self.folder / "match-0123abcd")
        self.assertIn("Resuming: match-0123abcd has 1 games", self.match(*SELF_PLAY))

    def test_a_swap2_match_keeps_the_rule_that_was_its_default(self) -> None:
        command = ["play", *engine("swap2 3,3+1,4+2,6 SWAP SWAP", "opener"), "--size", "7",
                   "--swap2", "--games", "2", "--out", "swap2"]
        self.assertIn("freestyle 7x7, 2 of 2 games", self.match(*command))
        self.assertIn("rule is 0, not 1", self.match(*command, "--rule", "1", code=2))

    def test_folders_are_rated(self) -> None:
        engines = self.json_of("ratings", "shard-1", "shard-2")["engines"]
        self.assertEqual({each["name"]: each["games"] for each in engines},
                         {"scan": 8, "random": 4, "script": 4})

    def test_shards_merge_and_report(self) -> None:
        self.assertIn("8 of 8 games", self.match("merge", "shard-1", "shard-2", "--out", "all"))
        self.assertCountEqual(self.games("all"), self.games("shard-1") + self.games("shard-2"))
        summary = self.match("report", "all", "--html", "page.html")
        self.assertIn("scan against script: 4 games, 50.0%, pairs 0 1 0 1 0", summary)
        self.assertEqual((self.folder / "page.html").read_text("utf-8").count("<option "), 8)

    def test_a_shard_merges_with_one_that_is_played_now(self) -> None:
        self.match(*GAUNTLET, "--games", "4", "--shard", "2/2", "--out", "new")
        self.assertIn("8 of 8 games", self.match("merge", "shard-1", "new", "--out", "all"))


if __name__ == "__main__":
    unittest.main()
