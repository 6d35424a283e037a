"""The trainer of the network, against the real engine."""

import unittest
from pathlib import Path
from typing import Callable

import numpy as np
import torch
from torch import Tensor

from program_case import MIXED_LEAGUES, PROGRAM, ProgramCase
from trainer.network.batch import Batch, summed_losses
from trainer.network.fit import fit
from trainer.network.layout import LIMITS, VARIANT_COUNT, decode, encode
from trainer.network.loader import batch_of, deal
from trainer.network.model import predict, random_weights
from trainer.network.student import Student, best_device
from trainer.network.trunks import Library, NativeTrunk, TorchTrunk, Trunk
from trainer.samples import Indices, Samples, read_samples
from trainer.settings import NetworkRecipe
from trainer.sources import open_source
from trainer.targets import POINTS_PER_LOGIT

BUILT_IN = Path(__file__).parents[3] / "core" / "network" / "network.bin"
QUICK = NetworkRecipe(epochs=10, batch_size=64)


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
            batch = batch_of(samples, chosen, QUICK)
            logits, _ = predict(weights[batch.variant], batch, NativeTrunk(self.library, batch))
            win, draw, _ = logits.softmax(1).T
            ratings = torch.from_numpy(samples.rows["static_rating"][chosen] / POINTS_PER_LOGIT)
            errors.append((ratings.sigmoid() - win - draw / 2).abs())
        self.assertLess(torch.cat(errors).mean().item(), 0.002)
        self.assertLess(torch.cat(errors).max().item(), 0.02)

    def test_the_native_trunk_gives_the_losses_and_gradients_of_pytorch(self) -> None:
        samples, weights = self.samples(games=5), decode(BUILT_IN.read_bytes())
        # Noise keeps the sums off the very edge of a clamp, where the two may differ.
        weights += torch.randn(weights.shape, generator=torch.manual_seed(1)) / 100
        weights[:, :64] = 0
        by_size = {samples.rows["width"][chosen[0]]: chosen for chosen in batches_of(samples, 8)}
        trunks: list[tuple[Callable[[Library, Batch], Trunk], torch.device]] = [
            (NativeTrunk, torch.device("cpu")), (TorchTrunk, best_device())]
        for chosen in by_size.values():
            results: list[tuple[Tensor, Tensor]] = []
            for trunk, device in trunks:
                batch = batch_of(samples, chosen, QUICK).to(device)
                own = weights[batch.variant].to(device, copy=True).requires_grad_()
                losses = summed_losses(predict(own, batch, trunk(self.library, batch)), batch)
                gradient = torch.autograd.grad(losses.sum(), own)[0][64:]  # Row 0 is never trained.
                results.append((losses.detach().cpu(), gradient.cpu()))
            for native, plain in zip(*results):
                self.assertLess((native - plain).norm(), plain.norm() / 1000)

    def test_a_fit_learns_its_games_and_predicts_the_moves_of_new_ones(self) -> None:
        def gains(samples: Samples) -> tuple[float, ...]:
            batches = [batch_of(samples, chosen, QUICK) for chosen in batches_of(samples, 256)]
            students = (Student(start, QUICK, Path(PROGRAM)) for start in (None, file))
            before, after = (np.array(student.mean_losses(batches).both()) for student in students)
            return tuple(1 - after / before)

        trained = self.samples(games=30)
        with open_source([self.folder / "1"], Path(PROGRAM)) as source:
            file = fit(source, QUICK, Path(PROGRAM), None).file
        # So few results teach nothing about the value of other games.
        value, _ = gains(trained)
        _, policy = gains(self.samples(games=10, seed=2))
        self.assertGreater(value, 0.05)
        self.assertGreater(policy, 0.15)

    def test_a_stream_has_the_samples_of_a_file_in_each_pass(self) -> None:
        def contents(samples: Samples) -> list[bytes]:
            return sorted(samples.states.take(one).tobytes() + samples.moves.take(one).tobytes()
                          + samples.rows["surprise"][one].tobytes()
                          for one in np.arange(len(samples.rows))[:, None])

        stored = self.samples(games=5)
        with open_source([self.folder / "1"], Path(PROGRAM)) as source:
            self.assertEqual((source.games, source.samples), (5, len(stored.rows)))
            for _ in range(2):
                self.assertEqual(contents(next(source.chunks)), contents(stored))

    def test_a_fit_harms_no_other_file_and_refuses_bad_input_first(self) -> None:
        self.samples(games=1)
        games = (self.folder / "1").read_bytes()
        for command, cause in [("fit samples --out 1", "--force"),
                               ("linear-fit 1 --out weights", "--force"),
                               ("fit 1 --out nowhere/new", "cannot write"),
                               ("fit 1 samples --out new", "only games"),
                               ("fit 1 --start samples --out new", "not a file of weights"),
                               ("fit . --out new", "not a training folder")]:
            self.assertIn(cause, self.train(command, exit_code=2))
        self.assertEqual((self.folder / "1").read_bytes(), games)
        self.train("fit 1 --out samples --force --epochs 0.1")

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
