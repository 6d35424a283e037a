"""Tiny generations from end to end."""

import json
import shutil
import subprocess
import sys
import time
import unittest
from pathlib import Path
from typing import Any
from unittest.mock import patch
from xml.etree import ElementTree

import train
from program_case import MIXED_LEAGUES, PROGRAM, ProgramCase
from trainer.loop import Loop
from trainer.plot import elo_curves
from trainer.rounds import Round

BUILT_IN = (Path(__file__).parents[3] / "core" / "network" / "network.bin").read_bytes()
TINY = f"--leagues {MIXED_LEAGUES} --games 4 --nodes 30 --duel-games 4 --concurrency 1"


def duel(score: float, verdict: str = "undecided") -> dict[str, Any]:
    return {"games": 1000, "score": score, "elo_text": "?", "sprt": verdict}


class Generations(ProgramCase):
    def read(self, name: str) -> bytes:
        return (self.folder / "run" / name).read_bytes()

    def test_the_loop_starts_from_the_built_in_weights_and_keeps_them_unless_beaten(self) -> None:
        self.train(f"loop run {TINY} --rounds 1")
        self.assertEqual(json.loads(self.read("round-001/duel.json"))["games"], 4)
        self.assertNotEqual(self.read("round-001/weights.bin"), BUILT_IN)
        self.assertEqual(self.read("best.bin"), BUILT_IN)
        self.assertRegex(ElementTree.fromstring(self.read("progress.svg")).tag, "svg$")
        self.assertIn(b"core-hours", self.read("progress.svg"))
        hours = json.loads(self.read("round-001/duel.json"))["core_hours"]
        self.assertGreater(hours, 0)
        for end in ("--patience 1", f"--core-hours {hours:.9f}"):
            self.assertNotIn("round 2", self.train(f"loop run {TINY} {end}"))

    def test_weights_play_on_unless_weaker_and_are_the_best_only_if_stronger(self) -> None:
        results = [duel(0.505), duel(0.6, "passed"), duel(0.61), duel(0.51), duel(0.4, "failed"),
                   duel(0.5)]
        players, play_options = {}, Loop._play_options

        def note_player(loop: Loop, number: int) -> dict[str, Any]:
            options = play_options(loop, number)
            players[number] = int(options["weights"].parent.name[-3:])
            return options

        with (patch.object(Loop, "_duel", side_effect=results) as judge,
              patch.object(Loop, "_play_options", note_player),
              patch("trainer.loop.plot", return_value=b"")):
            self.train(f"loop run {TINY} --rounds 5 --linear-steps 2 --epochs 1")
        self.assertEqual([each.args for each in judge.call_args_list],
                         [(1, 0), (2, 0), (2, 0), (3, 2), (4, 2), (5, 2)])
        self.assertEqual(players, {1: 0, 2: 1, 3: 2, 4: 3, 5: 2})
        self.assertEqual(self.read("best.bin"), self.read("round-002/weights.bin"))
        self.assertTrue(self.read("linear.bin").startswith(b"ZENOLINW"))

    def test_the_curve_takes_a_best_network_from_its_own_duel_with_round_0(self) -> None:
        passed = {**duel(0.9, "passed"), "over_start": duel(0.64)}
        bests, latest = elo_curves([Round({}, each) for each in (duel(0.36), passed, duel(0.64))])
        self.assertEqual([[round(elo) for elo in curve] for curve in (bests, latest)],
                         [[0, 100, 100], [-100, 100, 200]])

    def test_a_killed_loop_leaves_nothing_running_and_goes_on(self) -> None:
        command = f"loop run {TINY} --epochs 1"
        with subprocess.Popen([sys.executable, train.__file__, *command.split(), "--epochs=1e9",
                               "--program", PROGRAM], cwd=self.folder) as run:
            try:
                while run.poll() is None and not list(self.folder.glob("run/round-002/*.games")):
                    time.sleep(0.02)
                self.assertIn("in use", self.train(command, exit_code=2))
            finally:
                run.kill()
        self.assertIn("round 2: 0.", self.train(f"{command} --rounds 2"))

    def test_what_is_missing_or_wrong_is_reported_before_the_first_game(self) -> None:
        alone = shutil.copy(PROGRAM, self.folder)
        with patch("program_case.PROGRAM", alone):
            self.assertIn("zeno-trunk.so is missing", self.train("loop run", exit_code=2))
        for options, cause in (("--sprt 9", "--sprt"), ("--leagues chess:8", "chess")):
            self.assertIn(cause, self.train(f"loop run {options}", exit_code=2))
        self.assertEqual([path for path in self.folder.glob("run/**/*") if path.is_file()], [])
        self.train("loop run --rounds 0")
        self.assertIn("other weights", self.train("loop run --from-nothing", exit_code=2))

    def test_linear_weights_learn_from_the_games_of_other_machines_too(self) -> None:
        first = self.folder / "run" / "round-001"
        first.mkdir(parents=True)
        self.zeno(f"selfplay --out {first}/other.games --games 4 --nodes 40 --seed 9")
        self.train(f"linear-loop run {TINY} --rounds 1 --steps 2")
        self.assertTrue(self.read("round-001/weights.bin").startswith(b"ZENOLINW"))
        games = list(map(str, first.glob("*.games")))
        self.assertEqual(len(games), 2)
        self.assertEqual(json.loads(self.read("round-001/losses.json"))["value"]["samples"],
                         int(self.zeno(f"samples --out all {' '.join(games)}").split()[0]))


if __name__ == "__main__":
    unittest.main()
