"""Tiny generations from end to end."""

import json
import unittest
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import torch

from program_case import MIXED_LEAGUES, PROGRAM, ProgramCase
from trainer.learners import Learner
from trainer.loop import Loop
from trainer.settings import LinearRecipe, NetworkRecipe, Plan

PLAN = Plan(MIXED_LEAGUES, games=6, nodes=40, duel_games=4, rounds=1)
NETWORK = Learner(Path(PROGRAM), NetworkRecipe(epochs=1))


class Generations(ProgramCase):
    def test_the_loop_goes_from_nothing_to_a_network_and_resumes(self) -> None:
        Loop(self.folder, PLAN, NETWORK).run()
        start, first = self.folder / "round-000", self.folder / "round-001"
        self.assertEqual(json.loads((first / "duel.json").read_text())["games"], 4)
        self.assertTrue((first / "weights.bin").read_bytes().startswith(b"ZENONETW"))
        self.assertRegex(ElementTree.parse(self.folder / "progress.svg").getroot().tag, "svg$")

        def best_after(verdict: str, rounds: int) -> bytes:
            duel = {"games": 4, "score": 1, "elo_text": "?", "sprt": verdict}
            (first / "duel.json").write_text(json.dumps(duel))
            return Loop(self.folder, replace(PLAN, rounds=rounds), NETWORK).run().read_bytes()

        self.assertEqual(best_after("undecided", rounds=2), (start / "weights.bin").read_bytes())
        self.assertFalse((self.folder / "round-002").exists())
        self.assertEqual(best_after("passed", rounds=1), (first / "weights.bin").read_bytes())
        best_after("passed", rounds=2)
        self.assertTrue((self.folder / "round-002" / "duel.json").exists())

    def test_linear_weights_learn_from_the_games_of_other_machines_too(self) -> None:
        def value_samples(name: str) -> int:
            Loop(self.folder / name, PLAN, Learner(Path(PROGRAM), LinearRecipe(steps=2))).run()
            first = self.folder / name / "round-001"
            self.assertTrue((first / "weights.bin").read_bytes().startswith(b"ZENOLINW"))
            count: int = json.loads((first / "losses.json").read_text())["value"]["samples"]
            return count

        (self.folder / "helped" / "round-001").mkdir(parents=True)
        self.zeno("selfplay --out helped/round-001/other.games --games 4 --nodes 40 --seed 9")
        self.assertGreater(value_samples("helped"), value_samples("alone"))


if __name__ == "__main__":
    torch.set_num_threads(1)
    unittest.main()
