"""Samples as tensors, with their targets and losses."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ..samples import Indices, Rows, tensor
from ..settings import LinearRecipe
from ..targets import expected_scores, move_shares
from .codes import CODE_COUNT, THREAT_SET_COUNT
from .features import Features
from .sparse import look_up

_FEATURES_PER_TABLE = 2 * CODE_COUNT
_LEAST_SHARE = 1e-5


def _sum_by_sample(rows: Tensor, lengths: Tensor) -> Tensor:
    return torch.segment_reduce(rows, "sum", lengths=lengths, unsafe=True, initial=0)


class ValueBatch:
    def __init__(self, features: Features, chosen: Indices, recipe: LinearRecipe) -> None:
        rows, codes = features.values[chosen], features.codes.take(chosen)
        tables = rows["table"].astype(np.int32)
        self.size = len(rows)
        self._lengths = tensor(rows["codes"], np.int64)
        self._features = tensor(
            np.repeat(tables * _FEATURES_PER_TABLE, rows["codes"]) + codes["feature"], np.int32)
        self._counts = tensor(codes["count"], np.uint8)
        mover, waiter = rows["threats"].T
        self._threats = tensor(
            (tables * THREAT_SET_COUNT + mover) * THREAT_SET_COUNT + waiter, np.int32)
        self._chances = expected_scores(rows, recipe)
        self._weights = tensor(np.where(rows["is_child"], recipe.child_weight, 1), np.float32)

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
    return tensor(first + mover, np.int32), tensor(first + CODE_COUNT + waiter, np.int32)


class PolicyBatch:
    def __init__(self, features: Features, chosen: Indices, recipe: LinearRecipe) -> None:
        rows = features.policies[chosen]
        cells, moves = features.cells.take(chosen), features.moves.take(chosen)
        self.size = len(rows)
        self._lengths = tensor(rows["cells"], np.int64)
        self._cells = _code_pairs(cells, rows["table"], rows["cells"])
        self._counts = tensor(cells["count"], np.int16)
        shares = move_shares(moves, rows["moves"], recipe)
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
