"""The mentor and its arena, at a tiny size."""

import unittest
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from program_case import MIXED_LEAGUES, PROGRAM, ProgramCase
from trainer.gpu import best_device
from trainer.mentor.arena import Arena
from trainer.mentor.checkpoint import load
from trainer.mentor.distil import distil
from trainer.mentor.model import Mentor, mirrored
from trainer.mentor.pool import Pool
from trainer.mentor.training import train_mentor
from trainer.network.batch import Batch, MeanLosses, is_stone
from trainer.network.layout import VARIANT_COUNT
from trainer.network.loader import batch_of
from trainer.samples import ENEMY_STONE, OWN_STONE, read_samples
from trainer.settings import DistilRecipe, MentorRecipe, Play, Targets

PLAY = Play(leagues=MIXED_LEAGUES, nodes=6, actors=15)
TINY = dict(leagues="freestyle:9", nodes=6, actors=9, window=500, batch_size=16)


def played_positions(*paths: Path) -> list[Batch]:
    samples = read_samples(paths)
    played = np.flatnonzero(samples.rows["is_child"] == 0)
    return [batch_of(samples, chosen, Targets()) for chosen in samples.by_kind(played)]


class MentorCase(ProgramCase):
    def test_mirroring_turns_the_shapes_and_the_moves_with_the_stones(self) -> None:
        mentor = Mentor(4, 1).placed(best_device()).for_play()
        with closing(Arena(Path(PROGRAM), Play(leagues="freestyle:9", actors=30), 1)) as arena:
            batches = [batch.to(torch.device("cpu"))
                       for _ in range(5) for batch in arena.serve(mentor).batches()]
        for batch in batches:
            for symmetry in range(8):
                image = mirrored(batch, symmetry)
                self.assertTrue(torch.equal(image.is_listed.sum(1), batch.is_listed.sum(1)))
                self.assertFalse((is_stone(image.states).flatten(1) & (image.shares > 0)).any())
                self.assert_twos_lie_in_line_with_stones(image.states)

    def assert_twos_lie_in_line_with_stones(self, states: torch.Tensor) -> None:
        two = 3
        for side, stone in enumerate((OWN_STONE, ENEMY_STONE)):
            for direction, (down, across) in enumerate(((0, 1), (1, 0), (1, 1), (1, -1))):
                has_two = (states >> (16 * side + 4 * direction) & 15 >= two) & ~is_stone(states)
                stones = torch.nn.functional.pad(states == stone, (4,) * 4)
                in_line = torch.stack([stones.roll((step * down, step * across), (1, 2))
                                       for step in range(-4, 5)]).any(0)[:, 4:-4, 4:-4]
                self.assertFalse((has_two & ~in_line).any())

    def test_the_arena_asks_about_every_league_and_keeps_its_games(self) -> None:
        mentor, kinds = Mentor(4, 1).placed(best_device()).for_play(), set()
        with closing(Arena(Path(PROGRAM), PLAY, 1, self.folder)) as arena:
            while arena.answered < 6000:
                for batch in arena.serve(mentor).batches():
                    kinds.add((batch.variant, *batch.states.shape[1:]))
                    self.assertFalse((batch.is_listed & is_stone(batch.states).flatten(1)).any())
        self.assertEqual({kind[0] for kind in kinds}, set(range(VARIANT_COUNT)))
        self.assertIn((4, 17, 12), kinds)
        self.assertGreater(sum(map(len, played_positions(*self.folder.glob("*.samples")))), 10)

    def test_a_failed_arena_is_an_error(self) -> None:
        with closing(Arena(Path(PROGRAM), replace(PLAY, leagues="chess:8"), 1)) as arena:
            self.assertRaisesRegex(ValueError, "zeno-arena", arena.serve, Mentor(4, 1))

    def test_a_pool_keeps_the_latest_samples(self) -> None:
        pool = Pool(5)
        for numbers in torch.split(torch.arange(12), [3, 7, 2]):
            pool.add(Batch(0, *[numbers] * 6))
        self.assertEqual(set(pool.draw(1000).states.tolist()), {7, 8, 9, 10, 11})

    def test_a_mentor_learns_resumes_and_teaches_a_network_that_plays(self) -> None:
        self.zeno("selfplay --out games --games 40 --nodes 30 --size 9")
        self.zeno("samples --out first.samples games")
        samples = (self.folder / "first.samples").read_bytes()
        recipe = replace(MentorRecipe(width=8, blocks=1, minutes=0.02), **TINY)
        batch = played_positions(self.folder / "first.samples")[0].to(best_device())

        def policy_loss(mentor: Mentor) -> float:
            losses = MeanLosses()
            losses.add(mentor.predict(batch), batch)
            return losses.both()[1]

        torch.manual_seed(1)
        goal = policy_loss(Mentor(8, 1).placed(best_device())) - 0.02
        # The step size follows the clock, so the steps that it takes depend on the machine.
        while True:
            train_mentor(self.folder, recipe, Path(PROGRAM))
            saved = load(self.folder)
            recipe = replace(recipe, minutes=saved.seconds / 60 + 0.02)
            if saved.steps >= 150 and policy_loss(saved.mentor(saved.latest)) < goal:
                break
            self.assertLess(saved.steps, 1000, "the mentor does not learn")
            (self.folder / f"again-{saved.starts}.samples").write_bytes(samples)
        self.assertIn("first.samples", saved.learned_files)

        briefly = replace(DistilRecipe(minutes=0.005), **TINY)
        distil(self.folder, briefly, Path(PROGRAM), None, self.folder / "network")
        self.assertIn("2 games", self.zeno("duel --games 2 --nodes 10 --weights network"))

    def test_one_command_goes_from_games_through_a_mentor_to_weights(self) -> None:
        self.zeno("selfplay --out games --games 5 --nodes 30 --size 9")
        said = self.train("teach games --out new --minutes 0.01 --width 4 --blocks 1 --actors 9"
                          " --mentor-batch-size 16 --batch-size 16 --window 500 --nodes 6"
                          " --leagues freestyle:9 --grow blocks=5")
        self.assertRegex(said, r"(?s)[1-9]\d* samples, \d+ steps, value loss.*new ones.*blocks=5")
        self.assertIn("2 games", self.zeno("duel --games 2 --nodes 10 --weights new"))

    def test_a_damaged_mentor_is_refused(self) -> None:
        (self.folder / "mentor.pt").write_bytes(b"PK\x03\x04 and no more")
        self.assertRaisesRegex(ValueError, "mentor.pt is damaged", load, self.folder)


if __name__ == "__main__":
    torch.set_num_threads(1)
    unittest.main()
