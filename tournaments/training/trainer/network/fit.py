"""Fits the network's rating and policy together, and reports their loss on held-out games."""

import sys
from math import ceil, log
from pathlib import Path
from typing import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from ..settings import NetworkRecipe
from ..tables import Indices
from ..teaching import Fit, Losses, is_held_out, pace
from .layout import MAGIC, decode, encode
from .model import Model, predict, random_weights
from .samples import Batch, Samples, deal, read_samples
from .trunks import Library, NativeTrunk, TorchTrunk, Trunk

#: The loss on the games trained on is taken from this many samples.
_MEASURED_SAMPLES = 50_000


def summed_losses(weights: Tensor, batch: Batch, trunk: Trunk) -> Tensor:
    """The cross-entropies of the expected score, of the listed moves, and of the outcome."""
    outcomes, moves = predict(weights, batch, trunk)
    outcomes = outcomes.log_softmax(1)
    moves = moves.masked_fill(~batch.is_listed, -50).log_softmax(1)
    scores = torch.logaddexp(outcomes[:, ::2], outcomes[:, 1:2] - log(2))
    wanted_scores = batch.outcomes[:, ::2] + batch.outcomes[:, 1:2] / 2
    return -torch.stack([(scores * wanted_scores).sum(), (moves * batch.shares).sum(),
                         (outcomes * batch.outcomes).sum()])


class Fitter:
    def __init__(self, samples: Samples, recipe: NetworkRecipe, program: Path) -> None:
        self._samples = samples
        self._recipe = recipe
        self._library = Library(program)
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._random = np.random.default_rng(0)

    def _deal(self, chosen: Indices) -> list[Indices]:
        return deal(self._samples, chosen, self._recipe.batch_size, self._random)

    def _load(self, chosen: Indices) -> tuple[Batch, Trunk]:
        batch = Batch(self._samples, chosen, self._recipe, self._device)
        if self._device.type == "cpu":
            return batch, NativeTrunk(self._library, batch)
        return batch, TorchTrunk(self._library, batch)

    def _passes(self, chosen: Indices) -> Iterator[Indices]:
        is_child = self._samples.rows["is_child"][chosen] != 0
        while True:
            is_drawn = self._random.random(len(chosen)) < self._recipe.child_share
            yield from self._deal(chosen[~is_child | is_drawn])

    def descend(self, start: Tensor, chosen: Indices) -> Tensor:
        recipe, model = self._recipe, Model(start.to(self._device))
        optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99),
                                      weight_decay=recipe.decay)
        shares = np.where(self._samples.rows["is_child"][chosen], min(recipe.child_share, 1), 1)
        steps = ceil(recipe.epochs * shares.sum() / recipe.batch_size)
        for step, indices in zip(range(steps), self._passes(chosen)):
            batch, trunk = self._load(indices)
            value, policy, outcome = summed_losses(model(batch.variant), batch, trunk)
            optimiser.param_groups[0]["lr"] = recipe.step_size * pace(step, steps)
            optimiser.zero_grad(set_to_none=True)  # The other variants then stay as they are.
            loss = value + recipe.policy_weight * policy + recipe.outcome_weight * outcome
            torch.autograd.backward(loss / recipe.batch_size)
            optimiser.step()
            if step % 100 == 0 and sys.stderr.isatty():
                print(f"step {step} of {steps}", end="\r", file=sys.stderr)
        return model.weights()

    def mean_losses(self, weights: Tensor, chosen: Indices) -> tuple[float, float]:
        """Of the value and the policy."""
        totals, counts = torch.zeros(2), torch.zeros(2)
        weights = weights.to(self._device)
        for batch, trunk in map(self._load, self._deal(chosen)):
            totals += summed_losses(weights[batch.variant], batch, trunk)[:2].cpu()
            counts += torch.stack([batch.outcomes.sum(), batch.shares.sum()]).cpu()
        value, policy = (totals / counts).tolist()
        return value, policy


def fit(paths: Sequence[Path], recipe: NetworkRecipe, program: Path, start: bytes | None) -> Fit:
    """Goes on from `start` if that is a network."""
    samples = read_samples(paths)
    rows = samples.rows
    trained = np.flatnonzero(~is_held_out(rows))
    if len(trained) == 0:
        raise ValueError("there are no samples to fit: play more games")
    fitter = Fitter(samples, recipe, program)
    weights = decode(start) if start and start.startswith(MAGIC) else random_weights(0)
    file = encode(fitter.descend(weights, trained))
    played, held_out = (np.flatnonzero((is_held_out(rows) == wanted) & (rows["is_child"] == 0))
                        for wanted in (False, True))
    measured = played[::len(played) // _MEASURED_SAMPLES + 1]
    value, policy = zip(*(fitter.mean_losses(decode(file), part) for part in (measured, held_out)))
    return Fit(file, Losses(len(trained), *value),
               Losses(np.count_nonzero(rows["moves"][trained]), *policy))
