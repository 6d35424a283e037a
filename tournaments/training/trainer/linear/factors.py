"""Tables of weights as sums of shared terms, so that rare entries learn from common ones."""

from itertools import combinations
from typing import Hashable, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from .codes import IS_IDLE, SHAPES, THREAT_BITS, THREAT_SET_COUNT, Floats
from .sparse import SparseMatrix

#: An entry's terms, each with its spread: how far from zero it is expected to end, in logits.
Terms = Mapping[Hashable, float]

#: The tables that differ: freestyle, standard, renju with Black and with White to move, and caro.
#: Each is a base, common to all, plus a smaller layer of its own.
_VARIANT_OF_TABLE = (0, 0, 1, 1, 2, 3, 4, 4)
_OWN_LAYER_SHARE = (0.3, 0.3, 0.7, 0.7, 0.7)

#: By shape. Weak shapes are on the board by the hundred, so each must weigh little.
_VALUE_SPREAD = (0, 0, 0, .004, .005, .008, .01, .01, .02, .02, .04, .04, .05, .1, .1, .05)
_POLICY_SPREAD = 0.3
_THREAT_SPREAD = 0.1
#: By how many shapes a term names.
_SHARE_BY_ORDER = {1: 1.0, 2: 0.6, 3: 0.4, 4: 0.4}


def _code_terms(shapes: Sequence[int], spread_by_shape: Sequence[float]) -> Terms:
    """A term for every single shape, pair and triple, and one for the code alone."""
    terms: dict[Hashable, float] = {}
    for order, share in _SHARE_BY_ORDER.items():
        for group in combinations(shapes, order):
            terms[group] = terms.get(group, 0) + share * spread_by_shape[max(group)]
    return terms


def value_terms() -> list[Terms]:
    # Idle codes stay at zero, or the rating would drift with the size of the board.
    return [{} if is_idle else _code_terms(shapes, _VALUE_SPREAD)
            for shapes, is_idle in zip(SHAPES.tolist(), IS_IDLE)]


def policy_terms() -> list[Terms]:
    spreads = [_POLICY_SPREAD] * len(_VALUE_SPREAD)
    return [_code_terms(shapes, spreads) for shapes in SHAPES.tolist()]


def _threat_terms(mover: int, waiter: int) -> Terms:
    """Each side's set, each of its threats, or nothing of it, crossed with the other side's."""
    def views(threats: int) -> list[Hashable]:
        return [None, ("set", threats), *np.flatnonzero(THREAT_BITS[threats]).tolist()]
    return {(ours, theirs): _THREAT_SPREAD for ours in views(mover) for theirs in views(waiter)}


def threat_terms() -> list[Terms]:
    sets = range(THREAT_SET_COUNT)
    return [_threat_terms(mover, waiter) for mover in sets for waiter in sets]


def _design_matrix(entries: Sequence[Terms]) -> SparseMatrix:
    columns: dict[Hashable, int] = {}
    places = [(row, columns.setdefault(term, len(columns)))
              for row, terms in enumerate(entries) for term in terms]
    spreads = [float(spread) for terms in entries for spread in terms.values()]
    return SparseMatrix(torch.sparse_coo_tensor(
        torch.tensor(places).T, torch.tensor(spreads), (len(entries), len(columns))))


class FactoredTables(torch.nn.Module):
    """What the games add to `start`, which is indexed [table, ..., entry].

    Every parameter is in units of its spread, so one step size and one penalty suit them all.
    """

    def __init__(self, start: Floats, entries: Sequence[Terms]) -> None:
        super().__init__()
        self._start = torch.from_numpy(start)
        self._design = _design_matrix(entries)
        self._layers = torch.cat([torch.ones(1, len(_OWN_LAYER_SHARE)),
                                  torch.diag(torch.tensor(_OWN_LAYER_SHARE))])
        roles = start[0].size // len(entries)
        self.terms = torch.nn.Parameter(
            torch.zeros(self._design.shape[1], roles, len(self._layers)))

    def forward(self) -> Tensor:
        by_variant = self.terms @ self._layers
        entries = self._design @ by_variant.flatten(1)
        tables = entries.view(-1, *by_variant.shape[1:]).permute(2, 1, 0)
        learned = tables.index_select(0, torch.tensor(_VARIANT_OF_TABLE))
        return self._start + learned.reshape(self._start.shape)
