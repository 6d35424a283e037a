"""The network's weights as they are trained."""

from itertools import combinations
from math import prod
from typing import Hashable

import torch
from torch import Tensor
from torch.nn.functional import pad

from ..mixes import mixes_of
from .architecture import GROUP_CHANNELS
from .layout import FIRST_LINE_ROW, GRADE_COUNT, SHAPE_COUNT, VARIANT_COUNT, Layout, unpaired

#: The change that all variants share comes after their own.
SHARED = VARIANT_COUNT
#: Renju and caro differ more from the others, so their own weights move faster.
_OWN_PACE = (1, 1, 2, 2, 2)
#: A row's own weights move more slowly than the terms that it shares with other rows.
_PACE = {"rows": 1.0, "gates": 1.0}
_HEAD_PACE = 0.5


def _shared_terms() -> Tensor:
    """By row, the terms that it has in common with others, so that rare rows learn from them."""
    shapes = range(SHAPE_COUNT)
    rows: list[list[Hashable]] = [[] for _ in range(FIRST_LINE_ROW)]
    rows += [[("ours", ours), ("theirs", theirs)] for ours in shapes for theirs in shapes]
    for side in ("mover", "waiter"):
        rows += [[(side, *group) for order in (1, 2) for group in combinations(mix, order)
                  if 0 not in group] for mix in mixes_of(GRADE_COUNT)]
    columns = {term: None for terms in rows for term in terms}
    return torch.tensor([[terms.count(term) for term in columns] for terms in rows]).float()


def _as_matrices(layout: Layout) -> list[Tensor]:
    """Each part as a stack of matrices, which hold the places of their weights in the layout."""
    places = layout.parts_of(torch.arange(len(layout.units)))
    matrices = [unpaired(places[part.name]) if part.is_paired else places[part.name]
                for part in layout.parts]
    return [each.reshape(-1, *(1, *each.shape)[-2:]) for each in matrices if each.numel()]


class Model:
    """What the games add to `start`: a part for each variant, and a larger one for all."""

    def __init__(self, layout: Layout, start: Tensor, own_share: float) -> None:
        self._own_share = own_share
        self._start = start
        self._terms = _shared_terms().to(start.device) / 2
        self._pace = layout.by_part(
            [_PACE.get(part.name, _HEAD_PACE) for part in layout.parts]).to(start.device)
        layout.parts_of(self._pace)["rows"][:, 0] = 0
        matrices = _as_matrices(layout)
        self._order = torch.cat([each.flatten() for each in matrices]).argsort().to(start.device)
        #: Of the matrices in a change. The last are the terms of the rows.
        self.shapes = [*(tuple(each.shape) for each in matrices),
                       (layout.architecture.groups, self._terms.shape[1], 2 * GROUP_CHANNELS)]
        self.changes = start.new_zeros(VARIANT_COUNT + 1, sum(map(prod, self.shapes)))

    def change(self, variant: int) -> Tensor:
        return torch.add(self.changes[SHARED], self.changes[variant],
                         alpha=self._own_share * _OWN_PACE[variant])

    def changed(self, variant: int, change: Tensor) -> Tensor:
        by_group = change[len(self._order):].view(self.shapes[-1])
        by_row = torch.cat([(self._terms @ terms).flatten() for terms in by_group])
        weights = self._start[variant].addcmul(self._pace, change.index_select(0, self._order))
        return weights + pad(by_row, (0, len(weights) - len(by_row)))

    def weights(self) -> Tensor:
        return torch.stack([self.changed(variant, self.change(variant))
                            for variant in range(VARIANT_COUNT)]).cpu()
