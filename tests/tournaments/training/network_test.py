"""The trainer of the network, against the real engine."""

import subprocess
import unittest
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from program_case import MIXED_LEAGUES, PROGRAM, ProgramCase
from trainer.files import with_header
from trainer.network.batch import Batch, summed_losses
from trainer.network.fit import fit
from trainer.network.growth import grow, random_weights
from trainer.network.layout import (FIRST_HALF_LINE_ROW, MAGIC, POLICY_PER_LOGIT, VARIANT_COUNT,
                                    decode, encode)
from trainer.network.loader import batch_of, deal
from trainer.network.model import predict
from trainer.network.student import Student, best_device
from trainer.network.trunks import Library, NativeTrunk, TorchTrunk
from trainer.samples import Indices, Samples, read_samples
from trainer.settings import NetworkRecipe
from trainer.sources import open_source
from trainer.targets import POINTS_PER_LOGIT

BUILT_IN = Path(__file__).parents[3] / "core" / "network" / "network.bin"
QUICK = NetworkRecipe(epochs=10, batch_size=64)
ALL_PARTS = "96,lines,convolution,regions,wins"
#: The engine's policy for a logit of 0, and its limits.
IDLE_POLICY, LEAST_POLICY, MOST_POLICY = 64, 1, 255


def shaken(file: bytes, spread: float) -> bytes:
    """With noise on every weight and large features in each group, so that new parts count."""
    layout, weights = decode(file)
    weights += spread * torch.randn(weights.shape, generator=torch.manual_seed(1))
    for variant in weights:
        rows = layout.parts_of(variant)["rows"]
        rows[1:] += rows[0].roll(1, 1)
        rows[:, 0] = 0
    return encode(layout, weights)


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

    def answers(self) -> list[str]:
        """The engine's, for each sample of the first games."""
        return subprocess.run([Path(PROGRAM).with_name("network-answers"), "weights", "1"],
                              cwd=self.folder, check=True, capture_output=True,
                              text=True).stdout.splitlines()

    def check_engine_against_trainer(self, file: bytes, games: int) -> None:
        (self.folder / "weights").write_bytes(file)
        samples, answers, (layout, weights) = self.samples(games), self.answers(), decode(file)
        self.assertEqual(set(samples.rows["variant"]), set(range(VARIANT_COUNT)))
        score_errors, policy_errors = [], []
        for chosen in batches_of(samples, 256):
            batch = batch_of(samples, chosen, QUICK)
            logits, moves = predict(layout, weights[batch.variant], batch,
                                    self.library.native_trunks(batch, layout.architecture))
            win, draw, _ = logits[:, :3].softmax(1).T
            ratings = torch.from_numpy(samples.rows["static_rating"][chosen] / POINTS_PER_LOGIT)
            answered = torch.from_numpy(np.array([answers[i].split() for i in chosen], np.float32))
            score_errors += [ratings.sigmoid() - win - draw / 2,
                             (answered[:, :1].sigmoid() - logits[:, 3:].sigmoid()).flatten()]
            # The engine rounds down. Idle cells agree trivially, and would thin the mean.
            policies = moves * POLICY_PER_LOGIT + IDLE_POLICY - 0.5
            policies = policies.clamp(LEAST_POLICY, MOST_POLICY)
            policy_errors.append((policies - answered[:, 1:])[batch.is_listed & (moves != 0)])
        for errors, mean, most in ((score_errors, 0.003, 0.02), (policy_errors, 0.6, 8)):
            self.assertLess(torch.cat(errors).abs().mean().item(), mean)
            self.assertLess(torch.cat(errors).abs().max().item(), most)

    def test_the_engine_gives_the_value_and_the_policy_of_the_trainer(self) -> None:
        self.check_engine_against_trainer(BUILT_IN.read_bytes(), games=10)

    def test_they_agree_on_each_part_that_a_network_may_have(self) -> None:
        for parts in (ALL_PARTS, "lines,regions", "64,convolution"):
            with self.subTest(parts):
                file = shaken(grow(BUILT_IN.read_bytes(), parts), 0.015)
                self.check_engine_against_trainer(file, games=5)

    def test_a_grown_network_plays_the_same_games(self) -> None:
        def games_of(file: bytes) -> bytes:
            (self.folder / "weights").write_bytes(file)
            (self.folder / "games").unlink(missing_ok=True)
            self.zeno(f"selfplay --out games --games 5 --nodes 30 --leagues {MIXED_LEAGUES}"
                      " --weights weights")
            self.zeno("samples --out samples --min-effort 0 games")
            return (self.folder / "samples").read_bytes()

        small = BUILT_IN.read_bytes()
        medium = shaken(grow(small, "64,regions"), 0.01)
        self.assertNotEqual(games_of(medium), games_of(small))
        for file in (small, medium):
            self.assertEqual(games_of(grow(file, ALL_PARTS)), games_of(file))
        self.assertLess(len(grow(small, ALL_PARTS)), 3_000_000)

    def test_every_new_part_learns(self) -> None:
        samples = self.samples(games=5)
        said = self.train(f"fit samples --out new --grow {ALL_PARTS} --batch-size 32 --epochs 8"
                          " --step-size 0.01 --forced-win-weight 1")
        self.assertIn(f"new holds a network: {ALL_PARTS}", said)
        layout, before = decode(grow(BUILT_IN.read_bytes(), ALL_PARTS))
        _, after = decode((self.folder / "new").read_bytes())
        changes = layout.parts_of(after[0] - before[0])
        for name, change in changes.items():
            self.assertTrue(change[-1].any() or name.endswith("biases") and change.any(), name)
        self.assertTrue(changes["rows"][0, FIRST_HALF_LINE_ROW:].any())

        batches = [batch_of(samples, chosen, QUICK) for chosen in batches_of(samples, 999)]

        def forced_win_loss(weights: Tensor, batch: Batch) -> float:
            trunks = self.library.native_trunks(batch, layout.architecture)
            logits = predict(layout, weights[batch.variant], batch, trunks)
            return summed_losses(logits, batch)[3].item()

        self.assertTrue(torch.cat([batch.proofs for batch in batches]).any(0).all())
        self.assertLess(sum(forced_win_loss(after, batch) for batch in batches),
                        0.9 * sum(forced_win_loss(before, batch) for batch in batches))

    def test_the_native_trunk_gives_the_losses_and_gradients_of_pytorch(self) -> None:
        samples = self.samples(games=5)
        by_size = {samples.rows["width"][chosen[0]]: chosen for chosen in batches_of(samples, 8)}
        for parts in ("32", "64,lines,convolution,regions,wins"):
            for chosen in by_size.values():
                native, plain = (self.losses_and_gradients(samples, chosen, parts, kind)
                                 for kind in (NativeTrunk, TorchTrunk))
                for name in plain:
                    error = np.linalg.norm(native[name] - plain[name])
                    self.assertLess(error, np.linalg.norm(plain[name]) / 1000, name)

    def losses_and_gradients(self, samples: Samples, chosen: Indices, parts: str,
                             kind: type) -> dict[str, Tensor]:
        layout, weights = decode(grow(BUILT_IN.read_bytes(), parts))
        device = torch.device("cpu") if kind is NativeTrunk else best_device()
        batch = batch_of(samples, chosen, QUICK).to(device)
        # Noise keeps the sums off the very edge of a clamp, where the two may differ.
        own = weights[batch.variant]
        own += torch.randn(own.shape, generator=torch.manual_seed(1)) / 100
        layout.parts_of(own)["rows"][:, 0] = 0
        own = own.to(device).requires_grad_()
        make = self.library.native_trunks if kind is NativeTrunk else self.library.torch_trunks
        trunks = make(batch, layout.architecture)
        self.assertEqual({type(trunk) for trunk in trunks}, {kind})
        losses = summed_losses(predict(layout, own, batch, trunks), batch)
        gradients = layout.parts_of(torch.autograd.grad(losses.sum(), own)[0].cpu())
        gradients["rows"][:, 0] = 0  # It is never trained.
        return {"losses": losses.detach().cpu(), **gradients}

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
                               ("fit 1 --out new --grow 64,wings", "'wings' is not a part"),
                               ("fit 1 --out new --grow 64,32", "cannot shrink"),
                               ("fit 1 --out new --grow 64 --from-nothing", "needs a network"),
                               ("fit . --out new", "not a training folder")]:
            self.assertIn(cause, self.train(command, exit_code=2))
        self.assertEqual((self.folder / "1").read_bytes(), games)
        self.train("fit 1 --out samples --force --epochs 0.1")

    def test_a_file_comes_back_as_it_was_and_damage_is_refused(self) -> None:
        file = grow(BUILT_IN.read_bytes(), "64,lines")
        layout, weights = decode(file)
        self.assertEqual(encode(layout, weights), file)
        for damaged in (file[:-1] + bytes([file[-1] ^ 1]), with_header(MAGIC, file[16:-2], 2),
                        with_header(MAGIC, b"\x21" + file[17:], 2), with_header(MAGIC, b"", 2)):
            self.assertRaisesRegex(ValueError, "damaged", decode, damaged)
        self.assertRaisesRegex(ValueError, "diverged", encode, layout, weights / 0)

    def test_the_engine_takes_weights_that_were_cut_to_their_limits(self) -> None:
        layout, _ = decode(grow(BUILT_IN.read_bytes(), ALL_PARTS))
        beyond = (random_weights(layout, 0) + 1e-9).sign() * layout.limits * 2
        (self.folder / "weights").write_bytes(encode(layout, beyond))
        self.assertIn("2 games", self.zeno("duel --games 2 --nodes 10 --weights weights"))


if __name__ == "__main__":
    torch.set_num_threads(1)
    unittest.main()
