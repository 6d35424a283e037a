"""The network's weights as they are trained."""

from itertools import combinations
from typing import Hashable

import torch
from torch import Tensor
from torch.nn.functional import pad

from ..mixes import mixes_of
from .architecture import GROUP_CHANNELS
from .layout import FIRST_LINE_ROW, GRADE_COUNT, SHAPE_COUNT, VARIANT_COUNT, Layout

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


class Model(torch.nn.Module):
    """What the games add to `start`: a part for all variants, and a smaller one for each."""

    def __init__(self, layout: Layout, start: Tensor, own_share: float) -> None:
        super().__init__()
        self._own_share = own_share
        self._start = start
        self._terms = _shared_terms().to(start.device) / 2
        self._pace = layout.by_part(
            [_PACE.get(part.name, _HEAD_PACE) for part in layout.parts]).to(start.device)
        layout.parts_of(self._pace)["rows"][:, 0] = 0
        self._sizes = [len(self._pace), self._terms.shape[1] * 2 * layout.architecture.channels]
        self.changes = torch.nn.ParameterList(
            torch.nn.Parameter(start.new_zeros(sum(self._sizes))) for _ in range(VARIANT_COUNT + 1))

    def forward(self, variant: int) -> Tensor:
        change = torch.add(self.changes[VARIANT_COUNT], self.changes[variant],
                           alpha=self._own_share * _OWN_PACE[variant])
        direct, by_term = torch.split(change, self._sizes)
        by_group = by_term.view(-1, self._terms.shape[1], 2 * GROUP_CHANNELS)
        by_row = torch.cat([(self._terms @ terms).flatten() for terms in by_group])
        weights = torch.addcmul(self._start[variant], self._pace, direct)
        return weights + pad(by_row, (0, len(weights) - len(by_row)))

    def weights(self) -> Tensor:
        return torch.stack([self(variant) for variant in range(VARIANT_COUNT)]).detach().cpu()
