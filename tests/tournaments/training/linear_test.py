"""The trainer of the linear weights, against the real engine."""

import unittest
from pathlib import Path
from typing import Callable

import numpy as np
import torch
from torch import Tensor

from program_case import MIXED_LEAGUES, ProgramCase
from trainer.linear.batches import PolicyBatch, ValueBatch
from trainer.linear.codes import HAS_FIVE, IS_IDLE
from trainer.linear.features import Features, read_features
from trainer.linear.fit import fit_policy, fit_value, split_by_game
from trainer.linear.sparse import SparseMatrix, look_up
from trainer.linear.starter import starter_weights
from trainer.linear.weights import MAX_POLICY, RULE_WEIGHTS, VALUE_PER_LOGIT, Weights, encode
from trainer.samples import Indices
from trainer.settings import LinearRecipe
from trainer.targets import POINTS_PER_LOGIT

BUILT_IN = Path(__file__).parents[3] / "core" / "rating" / "weights.bin"
QUICK = LinearRecipe(steps=30)


def everything(samples: Features) -> tuple[ValueBatch, PolicyBatch]:
    return (ValueBatch(samples, np.arange(len(samples.values)), QUICK),
            PolicyBatch(samples, np.arange(len(samples.policies)), QUICK))


def losses(samples: Features, weights: Weights) -> tuple[float, float]:
    values, policies = everything(samples)
    return (values.loss(torch.tensor(weights.value), torch.tensor(weights.threats)).item(),
            policies.loss(torch.tensor(weights.policy)).item())


class Trainer(ProgramCase):
    def samples(self, games: int, seed: int = 1, weights: Weights | None = None) -> Features:
        (self.folder / "weights").write_bytes(encode(weights or starter_weights()))
        (self.folder / "player").write_bytes(BUILT_IN.read_bytes())
        self.zeno(f"selfplay --out {seed} --seed {seed} --games {games} --nodes 100"
                  f" --leagues {MIXED_LEAGUES} --weights player")
        self.zeno(f"samples --out samples --min-effort 5 --weights weights {seed}")
        return read_features([self.folder / "samples"])

    def test_the_engine_rates_as_the_trainer_does(self) -> None:
        # Every weight differs from every other, so a mix-up of sides, roles or rules would show.
        weights, random = starter_weights(), np.random.default_rng(1)
        weights.value[:] = random.integers(-40, 40, weights.value.shape) / VALUE_PER_LOGIT
        weights.value[..., IS_IDLE] = 0
        weights.threats[:] = random.integers(-999, 999, weights.threats.shape) / VALUE_PER_LOGIT
        for part in (weights.value, weights.threats):
            part[[1, 3, 7]] = part[[0, 2, 6]]  # Only in renju do the colours differ.
        samples = self.samples(games=15, weights=weights)
        self.assertEqual(set(samples.values["table"]), {0, 2, 4, 5, 6})
        logits = everything(samples)[0].logits(
            torch.tensor(weights.value), torch.tensor(weights.threats))
        np.testing.assert_allclose(
            logits * POINTS_PER_LOGIT, samples.values["static_rating"], atol=1)

    def test_a_fit_predicts_new_games_better_than_the_rules_of_thumb(self) -> None:
        samples, weights = self.samples(games=100), starter_weights()
        fit_value(samples, QUICK, weights)
        fit_policy(samples, QUICK, weights)
        new_games = self.samples(games=30, seed=2)
        np.testing.assert_array_less(
            losses(new_games, weights), losses(new_games, starter_weights()))

        codes = np.frombuffer(encode(weights)[16:], RULE_WEIGHTS)["codes"]
        self.assertFalse(codes["value"][:, :, IS_IDLE].any())
        self.assertTrue((codes["policy"][:, :, HAS_FIVE] == MAX_POLICY).all())
        self.assertLess(codes["policy"][:, :, ~HAS_FIVE].max(), MAX_POLICY)
        colours_agree = [bool((rule[0] == rule[1]).all()) for rule in codes]
        self.assertEqual(colours_agree, [True, True, False, True])

    def test_unfaded_hindsight_is_the_result_for_the_side_to_move(self) -> None:
        played = self.zeno("selfplay --out games --games 12 --nodes 100 --rule renju --detours 0")
        self.zeno("samples --linear --out samples --fade 1 games")
        values = read_features([self.folder / "samples"]).values
        searched = torch.sigmoid(torch.tensor(values["rating"] / POINTS_PER_LOGIT)).numpy()
        results = searched + values["surprise"]
        for_black = np.where(values["table"] % 2, 1 - results, results).round(3)
        self.assertLessEqual(set(for_black), {0, 0.5, 1})
        # A game's own samples come before those of its branches, which may end otherwise.
        by_game = list(for_black[np.unique(values["game"], return_index=True)[1]])
        self.assertEqual(len(by_game), 12)
        self.assertIn(f"Black won {by_game.count(1)}, White {by_game.count(0)},", played)

    def test_games_are_held_out_whole(self) -> None:
        samples = self.samples(games=25)
        games: list[set[int]] = []

        def batch_of(chosen: Indices) -> PolicyBatch:
            games.append(set(samples.policies["game"][chosen]))
            return PolicyBatch(samples, chosen, QUICK)

        trained, held_out = split_by_game(samples.policies, batch_of)
        self.assertEqual(sum(batch.size for batch in trained + held_out), len(samples.policies))
        self.assertEqual(len(held_out), 1)
        self.assertFalse(games.pop() & set().union(*games))

    def test_damaged_samples_are_refused(self) -> None:
        self.samples(games=1)
        path = self.folder / "samples"
        whole = path.read_bytes()
        for content, cause in [(b"", "not a file of samples"), (whole[:-1], "damaged"),
                               (whole[:8] + b"\2" + whole[9:], "version 2")]:
            path.write_bytes(content)
            self.assertRaisesRegex(ValueError, cause, read_features, [path])

    def test_the_sparse_gradients_are_those_of_the_dense_operations(self) -> None:
        torch.manual_seed(1)
        matrix, indices = torch.randn(9, 4).relu(), torch.tensor([0, 5, 5, 17], dtype=torch.int32)
        terms = torch.randn(4, 3, requires_grad=True)

        def gradient(weights: Callable[[], Tensor]) -> Tensor:
            return torch.autograd.grad(weights().exp().sum(), terms)[0]

        np.testing.assert_allclose(
            gradient(lambda: look_up(SparseMatrix(matrix.to_sparse()) @ terms, indices)),
            gradient(lambda: (matrix @ terms).flatten()[indices.long()]), rtol=1e-4)


if __name__ == "__main__":
    torch.set_num_threads(1)
    unittest.main()
