"""The trainer of the network, against the real engine."""

import unittest
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from program_case import MIXED_LEAGUES, PROGRAM, ProgramCase
from trainer.network.fit import Fitter, fit, summed_losses
from trainer.network.layout import LIMITS, VARIANT_COUNT, decode, encode
from trainer.network.model import predict, random_weights
from trainer.network.samples import Batch, Samples, deal, read_samples
from trainer.network.trunks import Library, NativeTrunk, TorchTrunk, Trunk
from trainer.settings import NetworkRecipe
from trainer.tables import Indices
from trainer.teaching import POINTS_PER_LOGIT

BUILT_IN = Path(__file__).parents[3] / "core" / "network" / "network.bin"
QUICK = NetworkRecipe(epochs=10, batch_size=64)
CPU = torch.device("cpu")


def batches_of(samples: Samples, size: int) -> list[Indices]:
    return deal(samples, np.arange(len(samples.rows)), size, np.random.default_rng(1))


class Network(ProgramCase):
    def samples(self, games: int, seed: int = 1) -> Samples:
        self.zeno(f"selfplay --out {seed} --seed {seed} --games {games} --nodes 60"
                  f" --leagues {MIXED_LEAGUES}")
        self.zeno(f"samples --out samples --weights weights {seed}")
        return read_samples([self.folder / "samples"])

    def setUp(self) -> None:
        super().setUp()
        self.library = Library(Path(PROGRAM))
        (self.folder / "weights").write_bytes(BUILT_IN.read_bytes())

    def test_the_engine_rates_as_the_trainer_does(self) -> None:
        samples, weights = self.samples(games=15), decode(BUILT_IN.read_bytes())
        self.assertEqual(set(samples.rows["variant"]), set(range(VARIANT_COUNT)))
        errors = []
        for chosen in batches_of(samples, 256):
            batch = Batch(samples, chosen, QUICK, CPU)
            logits, _ = predict(weights[batch.variant], batch, NativeTrunk(self.library, batch))
            win, draw, _ = logits.softmax(1).T
            ratings = torch.from_numpy(samples.rows["static_rating"][chosen] / POINTS_PER_LOGIT)
            errors.append((ratings.sigmoid() - win - draw / 2).abs())
        self.assertLess(torch.cat(errors).mean().item(), 0.002)
        self.assertLess(torch.cat(errors).max().item(), 0.02)

    def test_both_trunks_give_the_same_losses_and_gradients(self) -> None:
        samples, weights = self.samples(games=5), decode(BUILT_IN.read_bytes())
        # Noise keeps the sums off the very edge of a clamp, where the two may differ.
        weights += torch.randn(weights.shape, generator=torch.manual_seed(1)) / 100
        weights[:, :64] = 0
        by_size = {samples.rows["width"][chosen[0]]: chosen for chosen in batches_of(samples, 8)}
        for chosen in by_size.values():
            batch = Batch(samples, chosen, QUICK, CPU)
            results: list[tuple[Tensor, Tensor]] = []
            trunks: list[Trunk] = [NativeTrunk(self.library, batch),
                                   TorchTrunk(self.library, batch)]
            for trunk in trunks:
                own = weights[batch.variant].clone().requires_grad_()
                losses = summed_losses(own, batch, trunk)
                # Row 0 is never trained.
                results.append((losses.detach(), torch.autograd.grad(losses.sum(), own)[0][64:]))
            for native, plain in zip(*results):
                self.assertLess((native - plain).norm(), plain.norm() / 1000)

    def test_a_fit_learns_its_games_and_predicts_the_moves_of_new_ones(self) -> None:
        def gains(samples: Samples) -> tuple[float, ...]:
            fitter, chosen = Fitter(samples, QUICK, Path(PROGRAM)), np.arange(len(samples.rows))
            before, after = (np.array(fitter.mean_losses(weights, chosen))
                             for weights in (random_weights(0), decode(file)))
            return tuple(1 - after / before)

        trained = self.samples(games=30)
        file = fit([self.folder / "samples"], QUICK, Path(PROGRAM), None).file
        # So few results teach nothing about the value of other games.
        value, _ = gains(trained)
        _, policy = gains(self.samples(games=10, seed=2))
        self.assertGreater(value, 0.05)
        self.assertGreater(policy, 0.15)

    def test_a_file_comes_back_as_it_was_and_damage_is_refused(self) -> None:
        file = BUILT_IN.read_bytes()
        self.assertEqual(encode(decode(file)), file)
        self.assertRaisesRegex(ValueError, "damaged", decode, file[:-1] + bytes([file[-1] ^ 1]))
        self.assertRaisesRegex(ValueError, "diverged", encode, decode(file) / 0)

    def test_the_engine_takes_weights_that_were_cut_to_their_limits(self) -> None:
        (self.folder / "weights").write_bytes(encode(random_weights(0).sign() * LIMITS * 2))
        self.assertIn("2 games", self.zeno("duel --games 2 --nodes 10 --weights weights"))


if __name__ == "__main__":
    torch.set_num_threads(1)
    unittest.main()
