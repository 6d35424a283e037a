"""Samples as tensors, with their targets and losses."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from .codes import CODE_COUNT, THREAT_SET_COUNT
from .samples import Indices, Rows, Samples
from .settings import Recipe
from .sparse import look_up
from .weights import POINTS_PER_LOGIT

_FEATURES_PER_TABLE = 2 * CODE_COUNT
_LEAST_SHARE = 1e-5


def _tensor(array: Rows, dtype: type) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, dtype))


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
        codes = look_up(value, self._features) * self._counts
        return _sum_by_sample(codes, self._lengths) + look_up(threats, self._threats)

    def loss(self, value: Tensor, threats: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(
            self.logits(value, threats), self._chances, self._weights)


def _code_pairs(rows: Rows, tables: Rows, lengths: Rows) -> tuple[Tensor, Tensor]:
    """The mover's features, then the waiter's."""
    first = np.repeat(tables.astype(np.int32) * _FEATURES_PER_TABLE, lengths)
    mover, waiter = rows["codes"].T
    return _tensor(first + mover, np.int32), _tensor(first + CODE_COUNT + waiter, np.int32)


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
        shares = _move_shares(moves, rows["moves"], recipe)
        # Most rated moves are far behind the best, and would only slow the sums.
        matters = shares > _LEAST_SHARE
        self._shares = shares[matters]
        self._moves = [features[matters]
                       for features in _code_pairs(moves, rows["table"], rows["moves"])]

    def loss(self, policy: Tensor) -> Tensor:
        """The cross-entropy of a softmax over the listed cells."""
        # A cell's odds are the product of its two codes', which spares an exp for every cell.
        odds = policy.exp()
        mover, waiter = (look_up(odds, features) for features in self._cells)
        totals = _sum_by_sample(mover * waiter * self._counts, self._lengths)
        mover, waiter = (look_up(policy, features) for features in self._moves)
        return (totals.log().sum() - (self._shares * (mover + waiter)).sum()) / self.size
