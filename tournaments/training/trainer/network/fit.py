"""Fits the network to samples, and reports its loss on held-out games."""

import sys
from math import ceil
from pathlib import Path
from typing import Iterator

import numpy as np

from ..gpu import best_device
from ..samples import Indices, Samples
from ..settings import NetworkRecipe
from ..sources import Source
from ..targets import Fit, Losses, is_held_out, pace
from .batch import Batch
from .loader import batch_of, deal
from .student import Student

#: Each loss is taken from at most this many positions that were played.
_MEASURED_SAMPLES = 25_000


class Loader:
    def __init__(self, source: Source, recipe: NetworkRecipe) -> None:
        self._source = source
        self._recipe = recipe
        self._random = np.random.default_rng(0)
        #: From the games trained on, and from those held out. They fill during the first pass.
        self.measured: tuple[list[Batch], list[Batch]] = ([], [])

    def batches(self) -> Iterator[Batch]:
        seen = trained = 0
        for samples in self._source.chunks:
            rows = samples.rows
            if seen < self._source.samples:
                self._keep_to_measure(samples)
            elif trained == 0:
                raise ValueError("there are no samples to fit: play more games")
            is_drawn = self._random.random(len(rows)) < self._recipe.child_share
            chosen = np.flatnonzero(~is_held_out(rows) & ((rows["is_child"] == 0) | is_drawn))
            seen, trained = seen + len(rows), trained + len(chosen)
            yield from self._batches_of(samples, chosen)

    def _batches_of(self, samples: Samples, chosen: Indices) -> Iterator[Batch]:
        for part in deal(samples, chosen, self._recipe.batch_size, self._random):
            yield batch_of(samples, part, self._recipe).to(best_device())

    def _keep_to_measure(self, samples: Samples) -> None:
        for kept, wanted in zip(self.measured, (False, True)):
            played = (is_held_out(samples.rows) == wanted) & (samples.rows["is_child"] == 0)
            room = _MEASURED_SAMPLES - sum(map(len, kept))
            kept += self._batches_of(samples,
                                     self._random.permutation(np.flatnonzero(played))[:room])


def fit(source: Source, recipe: NetworkRecipe, program: Path, start: bytes | None) -> Fit:
    """Goes on from `start` if that is a network."""
    loader, student = Loader(source, recipe), Student(start, recipe, program)
    per_pass = source.samples - source.children * max(1 - recipe.child_share, 0)
    steps = ceil(recipe.epochs * per_pass / recipe.batch_size)
    for step, batch in zip(range(steps), loader.batches()):
        student.learn(batch, pace(step, steps))
        if step % 100 == 0 and sys.stderr.isatty():
            print(f"step {step} of {steps}", end="\r", file=sys.stderr)
    value, policy = zip(*(student.mean_losses(part).both() for part in loader.measured))
    return Fit(student.file(), Losses(source.samples, *value), Losses(source.policies, *policy))
