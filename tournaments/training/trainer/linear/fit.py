"""Fits the value and the policy, each on its own, and reports their loss on held-out games."""

from math import ceil
from typing import Callable, Sequence, TypeVar

import numpy as np
import torch
from torch import Tensor

from ..samples import Indices, Rows
from ..settings import LinearRecipe
from ..targets import Fit, Losses, is_held_out, pace
from .batches import PolicyBatch, ValueBatch
from .factors import FactoredTables, policy_terms, threat_terms, value_terms
from .features import Features
from .starter import starter_weights
from .weights import Weights, encode

_BATCH_SIZE = 2048

Batch = TypeVar("Batch", ValueBatch, PolicyBatch)


def split_by_game(
        rows: Rows, batch_of: Callable[[Indices], Batch]) -> tuple[list[Batch], list[Batch]]:
    """The samples to train on, shuffled, and those held out."""
    def batches(chosen: Indices) -> list[Batch]:
        parts = np.array_split(chosen, ceil(len(chosen) / _BATCH_SIZE)) if len(chosen) else []
        return [batch_of(np.sort(part)) for part in parts]

    trained = np.random.default_rng(0).permutation(np.flatnonzero(~is_held_out(rows)))
    return batches(trained), batches(np.flatnonzero(is_held_out(rows)))


def _mean_loss(batches: Sequence[Batch], loss: Callable[[Batch], Tensor]) -> float:
    with torch.no_grad():
        total = sum(loss(batch).item() * batch.size for batch in batches)
    return total / sum(batch.size for batch in batches) if batches else float("nan")


def _descend(tables: Sequence[FactoredTables], batches: tuple[list[Batch], list[Batch]],
             loss: Callable[[Batch], Tensor], recipe: LinearRecipe, penalty: float) -> Losses:
    trained, held_out = batches
    count = sum(batch.size for batch in trained)
    if not trained:
        raise ValueError("there are no samples to fit: play more games")
    optimiser = torch.optim.Adam([table.terms for table in tables], betas=(0.9, 0.99),
                                 weight_decay=penalty / count)
    for step in range(recipe.steps):
        optimiser.param_groups[0]["lr"] = recipe.step_size * pace(step, recipe.steps)
        optimiser.zero_grad()
        torch.autograd.backward(loss(trained[step % len(trained)]))
        optimiser.step()
    return Losses(count, _mean_loss(trained, loss), _mean_loss(held_out, loss))


def fit_value(features: Features, recipe: LinearRecipe, weights: Weights) -> Losses:
    value = FactoredTables(weights.value, value_terms())
    threats = FactoredTables(weights.threats, threat_terms())

    def loss(batch: ValueBatch) -> Tensor:
        return batch.loss(value(), threats())

    batches = split_by_game(features.values, lambda chosen: ValueBatch(features, chosen, recipe))
    losses = _descend([value, threats], batches, loss, recipe, recipe.value_penalty)
    weights.value, weights.threats = value().detach().numpy(), threats().detach().numpy()
    return losses


def fit_policy(features: Features, recipe: LinearRecipe, weights: Weights) -> Losses:
    policy = FactoredTables(weights.policy, policy_terms())

    def loss(batch: PolicyBatch) -> Tensor:
        return batch.loss(policy())

    batches = split_by_game(features.policies, lambda chosen: PolicyBatch(features, chosen, recipe))
    losses = _descend([policy], batches, loss, recipe, recipe.policy_penalty)
    weights.policy = policy().detach().numpy()
    return losses


def fit(features: Features, recipe: LinearRecipe) -> Fit:
    """Every fit starts from the rules of thumb, which stand where the games say nothing."""
    weights = starter_weights()
    value, policy = fit_value(features, recipe, weights), fit_policy(features, recipe, weights)
    return Fit(encode(weights), value, policy)
