"""Samples as tensors, with their targets and losses."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from .codes import CODE_COUNT, THREAT_SET_COUNT
from .samples import Indices, Rows, Samples
from .settings import Recipe
from .weights import POINTS_PER_LOGIT

_FEATURES_PER_TABLE = 2 * CODE_COUNT


def _tensor(array: Rows, dtype: type) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, dtype))


class _Lookup(torch.autograd.Function):
    """`table[indices]`, with a gradient several times faster than that of plain indexing."""

    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        table, ctx.indices = inputs
        ctx.size = len(table)
        return torch.index_select(table, 0, ctx.indices)

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[Tensor, None]:
        return torch.bincount(ctx.indices, gradients[0], ctx.size), None


def _look_up(tables: Tensor, indices: Tensor) -> Tensor:
    weights: Tensor = _Lookup.apply(tables.flatten(), indices)
    return weights


def _sum_by_sample(rows: Tensor, lengths: Tensor) -> Tensor:
    return torch.segment_reduce(rows, "sum", lengths=lengths, unsafe=True, initial=0)


class ValueBatch:
    def __init__(self, samples: Samples, chosen: Indices, recipe: Recipe) -> None:
        rows, codes = samples.values[chosen], samples.codes.take(chosen)
        tables = rows["table"].astype(np.int32)
        self.size = len(rows)
        self._lengths = _tensor(rows["codes"], np.int64)
        self._features = _tensor(
            np.repeat(tables * _FEATURES_PER_TABLE, rows["codes"]) + codes["feature"], np.int32)
        self._counts = _tensor(codes["count"], np.uint8)
        mover, waiter = rows["threats"].T
        self._threats = _tensor(
            (tables * THREAT_SET_COUNT + mover) * THREAT_SET_COUNT + waiter, np.int32)

        searched = torch.sigmoid(_tensor(rows["rating"], np.float32) / POINTS_PER_LOGIT)
        hindsight = np.where(rows["is_child"], recipe.child_hindsight, recipe.hindsight)
        self._chances = (searched + _tensor(hindsight * rows["surprise"], np.float32)).clamp(0, 1)
        self._weights = _tensor(np.where(rows["is_child"], recipe.child_weight, 1), np.float32)

    def logits(self, value: Tensor, threats: Tensor) -> Tensor:
        codes = _look_up(value, self._features) * self._counts
        return _sum_by_sample(codes, self._lengths) + _look_up(threats, self._threats)

    def loss(self, value: Tensor, threats: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(
            self.logits(value, threats), self._chances, self._weights)


def _code_pairs(rows: Rows, tables: Rows, lengths: Rows) -> Tensor:
    """The mover's features, then the waiter's."""
    first = np.repeat(tables.astype(np.int32) * _FEATURES_PER_TABLE, lengths)
    mover, waiter = rows["codes"].T
    return _tensor(np.concatenate([first + mover, first + CODE_COUNT + waiter]), np.int32)


def _move_shares(moves: Rows, lengths: Rows, recipe: Recipe) -> Tensor:
    starts = np.cumsum(lengths, dtype=np.int64) - lengths
    scores = moves["rating"] / recipe.temperature + recipe.effort_power * np.log1p(moves["effort"])
    shares = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), lengths))
    return _tensor(shares / np.repeat(np.add.reduceat(shares, starts), lengths), np.float32)


class PolicyBatch:
    def __init__(self, samples: Samples, chosen: Indices, recipe: Recipe) -> None:
        rows = samples.policies[chosen]
        cells, moves = samples.cells.take(chosen), samples.moves.take(chosen)
        self.size = len(rows)
        self._lengths = _tensor(rows["cells"], np.int64)
        self._cells = _code_pairs(cells, rows["table"], rows["cells"])
        self._counts = _tensor(cells["count"], np.int16)
        self._moves = _code_pairs(moves, rows["table"], rows["moves"])
        self._shares = _move_shares(moves, rows["moves"], recipe)

    def loss(self, policy: Tensor) -> Tensor:
        """The cross-entropy of a softmax over the listed cells."""
        # A cell's odds are the product of its two codes', which spares an exp for every cell.
        mover, waiter = _look_up(policy.exp(), self._cells).chunk(2)
        totals = _sum_by_sample(mover * waiter * self._counts, self._lengths)
        chosen = _look_up(policy, self._moves).view(2, -1) * self._shares
        return (totals.log().sum() - chosen.sum()) / self.size
