"""Fits the network to files of samples, and reports its loss on held-out games."""

import sys
from math import ceil
from pathlib import Path
from typing import Iterator, Sequence

import numpy as np

from ..samples import Indices, Samples, read_samples
from ..settings import NetworkRecipe
from ..targets import Fit, Losses, is_held_out, pace
from .batch import Batch
from .loader import batch_of, deal
from .student import Student, best_device

#: The loss on the games trained on is taken from this many samples.
_MEASURED_SAMPLES = 50_000


class Loader:
    def __init__(self, samples: Samples, recipe: NetworkRecipe) -> None:
        self._samples = samples
        self._recipe = recipe
        self._random = np.random.default_rng(0)

    def once(self, chosen: Indices) -> Iterator[Batch]:
        for part in deal(self._samples, chosen, self._recipe.batch_size, self._random):
            yield batch_of(self._samples, part, self._recipe).to(best_device())

    def passes(self, chosen: Indices) -> Iterator[Batch]:
        is_child = self._samples.rows["is_child"][chosen] != 0
        while True:
            is_drawn = self._random.random(len(chosen)) < self._recipe.child_share
            yield from self.once(chosen[~is_child | is_drawn])


def fit(paths: Sequence[Path], recipe: NetworkRecipe, program: Path, start: bytes | None) -> Fit:
    """Goes on from `start` if that is a network."""
    samples = read_samples(paths)
    rows = samples.rows
    trained = np.flatnonzero(~is_held_out(rows))
    if len(trained) == 0:
        raise ValueError("there are no samples to fit: play more games")
    loader, student = Loader(samples, recipe), Student(start, recipe, program)
    shares = np.where(rows["is_child"][trained], min(recipe.child_share, 1), 1)
    steps = ceil(recipe.epochs * shares.sum() / recipe.batch_size)
    for step, batch in zip(range(steps), loader.passes(trained)):
        student.learn(batch, pace(step, steps))
        if step % 100 == 0 and sys.stderr.isatty():
            print(f"step {step} of {steps}", end="\r", file=sys.stderr)
    played, held_out = (np.flatnonzero((is_held_out(rows) == wanted) & (rows["is_child"] == 0))
                        for wanted in (False, True))
    measured = played[::len(played) // _MEASURED_SAMPLES + 1]
    value, policy = zip(*(student.mean_losses(loader.once(part)).both()
                          for part in (measured, held_out)))
    return Fit(student.file(), Losses(len(trained), *value),
               Losses(np.count_nonzero(rows["moves"][trained]), *policy))
