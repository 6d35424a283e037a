"""Positions with what they teach, and the loss of a network's answers to them."""

from dataclasses import dataclass, replace
from math import log
from typing import Callable

import torch
from torch import Tensor

from ..samples import ENEMY_STONE, OWN_STONE
from ..settings import LossWeights
from .layout import UNCERTAINTY_OUTPUT

#: A position counts as underrated from about this error in the expected score, give or take.
_SURPRISE, _SURPRISE_SPREAD = 0.15, 0.05
#: Keeps the error of a position that is rated as decided from growing without bound.
_LEAST_VARIANCE = 0.01


@dataclass(frozen=True)
class Batch:
    """All of one variant and board size."""

    variant: int
    states: Tensor  #: By sample, row and column.
    threats: Tensor  #: The mover's and the waiter's.
    is_listed: Tensor  #: By sample and cell: whether the builder would list the move.
    outcomes: Tensor  #: The chances of a win, a draw and a loss.
    shares: Tensor  #: The policy to learn. All 0 for a sample that teaches none.
    searched: Tensor  #: The mover's expected score by a search or the mentor, without hindsight.

    def __len__(self) -> int:
        return len(self.states)

    def tensors(self) -> list[Tensor]:
        return [self.states, self.threats, self.is_listed, self.outcomes, self.shares,
                self.searched]

    def map(self, change: Callable[[Tensor], Tensor]) -> "Batch":
        return Batch(self.variant, *map(change, self.tensors()))

    def to(self, device: torch.device) -> "Batch":
        return self.map(lambda tensor: tensor.to(device))


def is_stone(states: Tensor) -> Tensor:
    return (states == OWN_STONE) | (states == ENEMY_STONE)


def _scores(outcomes: Tensor) -> Tensor:
    """Both sides' expected scores, from the chances of a win, a draw and a loss."""
    return outcomes[:, ::2] + outcomes[:, 1:2] / 2


def _rated_score(outputs: Tensor) -> Tensor:
    """The mover's expected score by the logits, with no gradient."""
    return _scores(outputs[:, :UNCERTAINTY_OUTPUT].detach().softmax(1))[:, 0]


def log_scores(outcomes: Tensor) -> Tensor:
    """The logarithms of both sides' expected scores, from those of a win, a draw and a loss."""
    return torch.logaddexp(outcomes[:, ::2], outcomes[:, 1:2] - log(2))


def listed_logits(moves: Tensor, is_listed: Tensor) -> Tensor:
    return moves.masked_fill(~is_listed, -1000)


def summed_losses(logits: tuple[Tensor, Tensor], batch: Batch) -> Tensor:
    """The cross-entropies of the expected score, the listed moves and the outcome."""
    outcomes = logits[0][:, :UNCERTAINTY_OUTPUT].log_softmax(1)
    moves = listed_logits(logits[1], batch.is_listed).log_softmax(1)
    return -torch.stack([(log_scores(outcomes) * _scores(batch.outcomes)).sum(),
                         (moves * batch.shares).sum(), (outcomes * batch.outcomes).sum()])


def uncertainty_loss(outputs: Tensor, batch: Batch) -> Tensor:
    """Least where the uncertainty is the logarithm of a rating's error over the batch's mean one.

    So its scale is the same for any depth of search. An error counts in standard deviations of the
    game's result. The loss is Tweedie's of power 1.5, since most errors are small and a few huge.
    """
    rated, counts = _rated_score(outputs), batch.outcomes.sum(1)  # Padding has no outcome.
    errors = counts * (batch.searched - rated).abs() / (rated - rated**2 + _LEAST_VARIANCE).sqrt()
    errors = errors * counts.sum() / errors.sum().clamp(min=1e-6)
    root = (outputs[:, UNCERTAINTY_OUTPUT].clamp(-10, 10) / 2).exp()
    loss: Tensor = 2 * (counts * root + errors / root).sum()
    return loss


def optimistic(batch: Batch, outputs: Tensor, optimism: float) -> Batch:
    """Shifts the policy's weight to the positions that these logits underrate.

    There the search depends on the policy to find what the rating overlooks.
    """
    surprises = _scores(batch.outcomes)[:, 0] - _rated_score(outputs)
    weights = 1 + optimism * torch.sigmoid((surprises - _SURPRISE) / _SURPRISE_SPREAD)
    totals = batch.shares.sum(1, dtype=torch.float32)
    weights = weights * totals.sum() / (weights * totals).sum().clamp(min=1e-6)
    return replace(batch, shares=batch.shares * weights[:, None])


def weighted_loss(logits: tuple[Tensor, Tensor], batch: Batch, weights: LossWeights) -> Tensor:
    value, policy, outcome = summed_losses(logits, batch)
    loss: Tensor = value + weights.policy_weight * policy + weights.outcome_weight * outcome
    return loss


class MeanLosses:
    """Of the value and the policy, over several batches."""

    def __init__(self) -> None:
        self._totals, self._counts = torch.zeros(2), torch.zeros(2)

    def add(self, logits: tuple[Tensor, Tensor], batch: Batch) -> None:
        self._totals += summed_losses(logits, batch)[:2].detach().cpu()
        self._counts += torch.stack([batch.outcomes.sum(), batch.shares.float().sum()]).cpu()

    def both(self) -> tuple[float, float]:
        value, policy = (self._totals / self._counts).tolist()
        return value, policy

    def __str__(self) -> str:
        return "value loss {:.4f}, policy loss {:.4f}".format(*self.both())
