"""The trainer of the network, against the real engine."""

import shutil
import subprocess
import tarfile
import unittest
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from program_case import MIXED_LEAGUES, PROGRAM, ProgramCase
from trainer.files import with_header
from trainer.gpu import best_device
from trainer.network.architecture import Architecture
from trainer.network.batch import Batch, optimistic, summed_losses, uncertainty_loss
from trainer.network.cells import live_cells
from trainer.network.fit import fit
from trainer.network.growth import grow, random_weights
from trainer.network.layout import MAGIC, POLICY_PER_LOGIT, VARIANT_COUNT, Layout, decode, encode
from trainer.network.loader import batch_of, deal
from trainer.network.native_trunk import Library
from trainer.network.predictor import Predictor
from trainer.network.student import Student
from trainer.samples import Indices, Samples, read_samples
from trainer.settings import NetworkRecipe
from trainer.sources import open_source
from trainer.targets import POINTS_PER_LOGIT

BUILT_IN = Path(__file__).parents[3] / "core" / "network" / "network.bin"
QUICK = NetworkRecipe(epochs=10, batch_size=64, architecture="least_grades=2,blocks=1")
LARGER = "channels=64,blocks=5"
#: The engine's policy for a logit of 0, and its limits.
IDLE_POLICY, LEAST_POLICY, MOST_POLICY = 64, 1, 255
#: The limit of its uncertainty, either way.
MOST_DOUBLINGS = 2


def of_version_1() -> bytes:
    with tarfile.open(Path(__file__).with_name("0.1.0") / "trainer.tar.xz") as archive:
        return archive.extractfile("loop/round-001/weights.bin").read()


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


def losses_and_gradients(layout: Layout, library, batch: Batch) -> dict[str, Tensor]:
    weights = (3 * random_weights(layout, 1)[0]).to(batch.states.device).requires_grad_()
    losses = summed_losses(Predictor(layout, library).predict(weights, batch), batch)
    gradients = layout.parts_of(torch.autograd.grad(losses.sum(), weights)[0].cpu())
    gradients["rows"][:, 0] = 0  # It is never trained.
    return {"losses": losses.detach().cpu(), **gradients}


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
        score_errors, uncertainty_errors, policy_errors = [], [], []
        for chosen in batches_of(samples, 256):
            batch = batch_of(samples, chosen, QUICK)
            logits, moves = Predictor(layout, self.library).predict(weights[batch.variant], batch)
            win, draw, _ = logits[:, :3].softmax(1).T
            answered = torch.from_numpy(np.array([answers[i].split() for i in chosen], np.float32))
            self.assertEqual(answered[:, 0].tolist(), list(samples.rows["static_rating"][chosen]))
            score_errors.append((answered[:, 0] / POINTS_PER_LOGIT).sigmoid() - win - draw / 2)
            uncertainties = (logits[:, 3] / np.log(2)).clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS)
            uncertainty_errors.append(answered[:, 1] / 256 - uncertainties)
            # The engine rounds down. Idle cells agree trivially, and would thin the mean.
            policies = moves * POLICY_PER_LOGIT + IDLE_POLICY - 0.5
            policies = policies.clamp(LEAST_POLICY, MOST_POLICY)
            policy_errors.append((policies - answered[:, 2:])[batch.is_listed & (moves != 0)])
        # The engine rounds a block's values to bytes, and the error grows through the blocks.
        for errors, mean, most in ((score_errors, 0.007, 0.08), (policy_errors, 0.9, 10),
                                   (uncertainty_errors, 0.04, 0.5)):
            self.assertLess(torch.cat(errors).abs().mean().item(), mean)
            self.assertLess(torch.cat(errors).abs().max().item(), most)

    def test_the_engine_gives_the_value_and_the_policy_of_the_trainer(self) -> None:
        self.check_engine_against_trainer(BUILT_IN.read_bytes(), games=10)

    def test_they_agree_on_each_part_that_a_network_may_have(self) -> None:
        for start, parts in ((BUILT_IN.read_bytes(), LARGER), (of_version_1(), "blocks=1")):
            with self.subTest(parts):
                self.check_engine_against_trainer(shaken(grow(start, parts), 0.015), games=5)

    def test_a_grown_network_plays_the_same_games(self) -> None:
        def games_of(file: bytes) -> bytes:
            (self.folder / "weights").write_bytes(file)
            (self.folder / "games").unlink(missing_ok=True)
            self.zeno(f"selfplay --out games --games 5 --nodes 30 --leagues {MIXED_LEAGUES}"
                      " --weights weights")
            self.zeno("samples --out samples --min-effort 0 games")
            return (self.folder / "samples").read_bytes()

        small = BUILT_IN.read_bytes()
        self.assertNotEqual(games_of(shaken(small, 0.01)), games_of(small))
        for file in (small, of_version_1()):
            self.assertEqual(games_of(grow(file, LARGER)), games_of(file))

    def test_the_built_in_weights_stay_within_3_megabytes(self) -> None:
        files = BUILT_IN.parents[1].glob("*/*.bin")
        self.assertIn(sum(file.stat().st_size for file in files), range(1_000_000, 3_000_000))

    def test_every_new_part_learns(self) -> None:
        self.samples(games=2)
        said = self.train(f"fit samples --out new --grow {LARGER} --batch-size 32 --epochs 4"
                          " --step-size 0.01")
        layout, before = decode(grow(BUILT_IN.read_bytes(), LARGER))
        self.assertIn(f"new holds a network: {layout.architecture}", said)
        _, after = decode((self.folder / "new").read_bytes())
        for name, change in layout.parts_of(after[0] - before[0]).items():
            self.assertTrue(change[-1].any() or name.endswith("biases") and change.any(), name)

    def test_the_native_trunk_gives_the_losses_and_gradients_of_pytorch(self) -> None:
        # Stored games, since now and then a sum lies within rounding of a clamp or a maximum.
        shutil.copy(Path(__file__).with_name("0.1.0") / "selfplay.games", self.folder)
        self.zeno("samples --out samples selfplay.games")
        samples = read_samples([self.folder / "samples"])
        by_size = {samples.rows["width"][chosen[0]]: chosen for chosen in batches_of(samples, 8)}
        for architecture in (Architecture(), Architecture(64, 2, blocks=2)):
            for chosen in by_size.values():
                batch, layout = batch_of(samples, chosen, QUICK), Layout(architecture)
                native = losses_and_gradients(layout, self.library, batch)
                plain = losses_and_gradients(layout, None, batch.to(best_device()))
                for name in plain:
                    error = np.linalg.norm(native[name] - plain[name])
                    self.assertLessEqual(error, np.linalg.norm(plain[name]) / 1000, name)

    def test_a_fixed_room_leaves_out_whole_samples_and_changes_no_other(self) -> None:
        samples = self.samples(games=2)
        states = batch_of(samples, max(batches_of(samples, 40), key=len), QUICK).states
        cells, numbers, _ = live_cells(states, 2)
        total = len(cells.owners) // 2
        tight, tight_numbers, fits = live_cells(states, 2, (total, 256))
        kept = int(fits.sum())
        self.assertIn(kept, range(1, len(states)))
        self.assertTrue(torch.equal(tight_numbers, numbers * fits[:, None]))
        used = int(numbers[:kept].max()) + 1
        self.assertTrue(torch.equal(tight.neighbours[:used], cells.neighbours[:used]))
        self.assertEqual(tight.owners[used:].tolist(), [len(states)] * (total - used))
        self.assertFalse(tight.neighbours[used:].any() or tight.members[kept:].any())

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

    def test_optimism_moves_the_weight_of_the_policy_to_underrated_positions(self) -> None:
        # A win, a draw, a loss, and a win that teaches no policy, all rated as level.
        outcomes = torch.eye(3)[[0, 1, 2, 0]]
        shares = torch.tensor([[0.75, 0.25]] * 3 + [[0, 0]])
        batch = Batch(0, torch.zeros(4), torch.zeros(4), shares > 0, outcomes, shares,
                      outcomes[:, 0])
        self.assertTrue(torch.equal(optimistic(batch, torch.zeros(4, 3), 0).shares, shares))
        shifted = optimistic(batch, torch.zeros(4, 3), 10).shares
        won, drawn, lost, untaught = shifted.sum(1).tolist()
        self.assertAlmostEqual(won / lost, 11, delta=0.05)
        self.assertLess(drawn, 2 * lost)
        self.assertAlmostEqual(won + drawn + lost, 3, places=5)
        self.assertEqual(untaught, 0)
        self.assertTrue(torch.allclose(shifted[:, 0], 3 * shifted[:, 1]))

    def test_the_best_uncertainty_is_the_error_over_the_mean_one(self) -> None:
        # All are rated as level. The last is padding.
        searched = torch.tensor([0.55, 0.45, 0.3, 0.6, 0])
        outcomes = torch.eye(3)[[0] * 5] * (searched > 0)[:, None]
        batch = Batch(0, *[torch.zeros(5)] * 3, outcomes, torch.zeros(5), searched)
        outputs = torch.zeros(5, 4)
        outputs[:, 3] = torch.tensor([0.5, 0.5, 2, 1, 7]).log()
        for shift in (-0.1, 0, 0.1):
            shifted = (outputs + shift).requires_grad_()
            slopes = torch.autograd.grad(uncertainty_loss(shifted, batch), shifted)[0]
            self.assertEqual(slopes[:, 3].round(decimals=4).sign().tolist(),
                             [np.sign(shift)] * 4 + [0])
            self.assertFalse(slopes[:, :3].any())

    def test_the_built_in_network_errs_more_where_it_is_uncertain(self) -> None:
        self.samples(games=10)
        rows = read_samples([self.folder / "samples"]).rows
        uncertainties = np.array([int(line.split()[1]) for line in self.answers()])
        rated, searched = (np.tanh(rows[name] / 400) for name in ("static_rating", "rating"))
        errors = np.abs(rated - searched)[uncertainties.argsort()]
        sure, _, unsure = np.array_split(errors, 3)
        self.assertGreater(unsure.mean(), 2 * sure.mean())

    def test_earlier_versions_have_the_usual_uncertainty_whatever_their_padding(self) -> None:
        self.samples(games=1)
        for file in (of_version_1(), with_header(MAGIC, BUILT_IN.read_bytes()[16:], 2)):
            (self.folder / "weights").write_bytes(file)
            self.assertEqual({line.split()[1] for line in self.answers()}, {"0"})
            (self.folder / "weights").write_bytes(encode(*decode(file)))
            self.assertEqual({line.split()[1] for line in self.answers()}, {"0"})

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
        with open_source([self.folder / "1"], Path(PROGRAM), needs_children=False) as source:
            self.assertEqual(source.samples, np.count_nonzero(stored.rows["is_child"] == 0))
            self.assertFalse(next(source.chunks).rows["is_child"].any())

    def test_a_fit_harms_no_other_file_and_refuses_bad_input_first(self) -> None:
        self.samples(games=1)
        games = (self.folder / "1").read_bytes()
        for command, cause in [("fit samples --out 1", "--force"),
                               ("linear-fit 1 --out weights", "--force"),
                               ("fit 1 --out nowhere/new", "cannot write"),
                               ("fit 1 samples --out new", "only games"),
                               ("fit 1 --start samples --out new", "not a file of weights"),
                               ("fit 1 --out new --grow wings=2", "'wings=2' is not a part"),
                               ("fit 1 --out new --grow channels=48", "cannot be 48"),
                               ("fit 1 --out new --grow least_grades=7", "from nothing"),
                               ("fit 1 --out new --architecture blocks=1", "--from-nothing"),
                               ("fit 1 --out new --grow blocks=0", "cannot shrink"),
                               ("fit 1 --out new --grow blocks=8 --from-nothing", "a network"),
                               ("fit . --out new", "not a training folder")]:
            self.assertIn(cause, self.train(command, exit_code=2))
        self.assertEqual((self.folder / "1").read_bytes(), games)
        self.train("fit 1 --out samples --force --epochs 0.1")

    def test_a_file_comes_back_as_it_was_and_damage_is_refused(self) -> None:
        file = grow(BUILT_IN.read_bytes(), LARGER)
        layout, weights = decode(file)
        self.assertEqual(encode(layout, weights), file)
        for damaged in (file[:-1] + bytes([file[-1] ^ 1]), with_header(MAGIC, file[16:-2], 2),
                        with_header(MAGIC, b"\x21" + file[17:], 2), with_header(MAGIC, b"", 2)):
            self.assertRaisesRegex(ValueError, "damaged", decode, damaged)
        self.assertRaisesRegex(ValueError, "diverged", encode, layout, weights / 0)

    def test_the_engine_takes_weights_that_were_cut_to_their_limits(self) -> None:
        layout, _ = decode(grow(BUILT_IN.read_bytes(), LARGER))
        beyond = (random_weights(layout, 0) + 1e-9).sign() * layout.limits * 2
        (self.folder / "weights").write_bytes(encode(layout, beyond))
        self.assertIn("2 games", self.zeno("duel --games 2 --nodes 10 --weights weights"))


if __name__ == "__main__":
    torch.set_num_threads(1)
    unittest.main()
