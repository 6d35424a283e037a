"""The files that release 0.1.0 wrote still open, or resume, whole."""

import json
import shutil
import tarfile
import unittest
from pathlib import Path

import numpy as np
import torch

from program_case import ProgramCase
from trainer.linear.batches import PolicyBatch, ValueBatch
from trainer.linear.features import read_features
from trainer.linear.starter import starter_weights
from trainer.mentor.checkpoint import load
from trainer.network.layout import OUTCOME_WIDTH, UNCERTAINTY_OUTPUT, decode, encode
from trainer.samples import read_samples
from trainer.settings import LinearRecipe

STORED = Path(__file__).with_name("0.1.0")
SELFPLAY = ("selfplay --out selfplay.games --nodes 60"
            " --leagues freestyle:15,standard:15,renju:15,caro:9x12,freestyle:20")


class Released(ProgramCase):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)
        with tarfile.open(STORED / "trainer.tar.xz") as archive:
            archive.extractall(self.folder)

    def test_games_resume(self) -> None:
        self.assertIn("6 of 6 games recorded, 1 of them now", self.zeno(f"{SELFPLAY} --games 6"))
        games = (STORED / "selfplay.games").read_bytes()
        self.assertTrue((self.folder / "selfplay.games").read_bytes().startswith(games))

    def test_games_give_the_samples_that_they_gave(self) -> None:
        self.zeno("samples --out new.samples selfplay.games")
        old, new = (read_samples([self.folder / f"{name}.samples"]) for name in ("network", "new"))
        self.assertEqual((len(old.rows), np.count_nonzero(old.rows["moves"])), (350, 184))
        old_played, new_played = (np.flatnonzero(each.rows["moves"]) for each in (old, new))
        self.assertEqual(old.rows[old_played].tobytes(), new.rows[new_played].tobytes())
        np.testing.assert_array_equal(old.states.take(old_played), new.states.take(new_played))
        np.testing.assert_array_equal(old.moves.take(old_played), new.moves.take(new_played))

    def test_both_kinds_of_samples_teach_linear_weights_the_same(self) -> None:
        def losses(name: str) -> list[float]:
            features, start = read_features([self.folder / name]), starter_weights()
            self.assertEqual((len(features.values), len(features.policies)), (350, 184))
            values = ValueBatch(features, np.arange(350), LinearRecipe())
            policies = PolicyBatch(features, np.arange(184), LinearRecipe())
            return [values.loss(torch.tensor(start.value), torch.tensor(start.threats)).item(),
                    policies.loss(torch.tensor(start.policy)).item()]

        np.testing.assert_allclose(losses("linear.samples"), losses("network.samples"), rtol=1e-4)

    def test_both_kinds_of_samples_are_fitted(self) -> None:
        for command in ("fit network.samples --epochs 1", "linear-fit linear.samples --steps 2"):
            self.assertIn("value: 350 samples", self.train(f"{command} --out new.bin --force"))
            self.assertIn("2 games", self.zeno("duel --games 2 --nodes 10 --weights new.bin"))

    def test_a_network_comes_back_in_version_3_with_every_weight(self) -> None:
        old = (self.folder / "loop" / "round-001" / "weights.bin").read_bytes()
        new = encode(*decode(old))
        layers = np.frombuffer(old[16:], decode(old)[0].stored).copy()
        # Padding then, and the uncertainty now.
        layers["outcomes"].reshape(len(layers), -1, OUTCOME_WIDTH, 2)[:, :, UNCERTAINTY_OUTPUT] = 0
        layers["outcomes_biases"][:, UNCERTAINTY_OUTPUT] = 0
        self.assertEqual((old[8], new[8], new[16:]), (1, 3, b"\x20" + bytes(11) + layers.tobytes()))
        (self.folder / "new.bin").write_bytes(new)
        for name, weights in (("old", "loop/round-001/weights.bin"), ("new", "new.bin")):
            self.zeno(f"samples --out {name} --weights {weights} selfplay.games")
        self.assertEqual((self.folder / "old").read_bytes(), (self.folder / "new").read_bytes())

    def test_the_tuner_resumes(self) -> None:
        tune = "tune --state tuner.json --nodes 100 --only rank_cost,gap_power --rate 0 --games 22"
        self.assertEqual(self.zeno(tune), "rank_cost=151,gap_power=254\n")
        self.assertEqual(json.loads((self.folder / "tuner.json").read_text())["pairs"], 11)

    def test_the_mentor_resumes(self) -> None:
        before = load(self.folder / "mentor")
        self.assertEqual((before.shape, before.steps), ((1, 1), 87))
        after = before
        while after.steps == before.steps:
            shutil.copy(self.folder / "network.samples",
                        self.folder / "mentor" / f"more-{after.starts}.samples")
            self.train(f"mentor mentor --minutes {after.seconds / 60 + 0.005} --batch-size 16"
                       " --window 500 --actors 7 --reuse 0.5")
            after = load(self.folder / "mentor")
        self.assertEqual(after.learned_files[:2], ["first.samples", "more-1.samples"])

    def test_a_training_folder_resumes(self) -> None:
        first, second = (self.folder / "loop" / name for name in ("round-001", "round-002"))
        kept = {path: path.read_bytes() for path in (*first.iterdir(), second / "games")}
        self.train("loop loop --leagues freestyle:9 --games 2 --nodes 40 --duel-games 2"
                   " --rounds 2 --patience 2 --epochs 0.1")
        self.assertEqual({path: path.read_bytes() for path in kept}, kept)
        self.assertTrue((second / "duel.json").exists())
        games = [first / "games", *second.glob("*games")]
        self.assertEqual(len(games), 3)
        counted = self.zeno(f"samples --linear --out all {' '.join(map(str, games))}").split()[0]
        losses = json.loads((second / "losses.json").read_text())
        self.assertEqual(losses["value"]["samples"], int(counted))


if __name__ == "__main__":
    unittest.main()
