"""The network's weights as they are trained, and its head."""

from itertools import combinations
from typing import Hashable

import torch
from torch import Tensor
from torch.nn.functional import pad

from ..mixes import mixes_of
from . import layout
from .batch import Batch, is_stone
from .layout import CHANNELS, LIMITS, PARTS, VARIANT_COUNT, by_part, parts_of
from .trunks import Trunk

#: Renju and caro differ more from the others, so their own weights move faster.
_OWN_PACE = (1, 1, 2, 2, 2)
#: A row's own weights move more slowly than the terms that it shares with other rows.
_PACE = {"rows": 1.0, "message_kernel": 0.5}
_HEAD_PACE = 0.5
_START_SPREAD = {"rows": 0.03, "message_kernel": 0.2}
_THREAT_INPUTS = 7
_AMPLE_ROOM = 400


def _shared_terms() -> Tensor:
    """By row, the terms that it has in common with others, so that rare rows learn from them."""
    shapes = range(layout.SHAPE_COUNT)
    rows: list[list[Hashable]] = [[] for _ in range(layout.FIRST_LINE_ROW)]
    rows += [[("ours", ours), ("theirs", theirs)] for ours in shapes for theirs in shapes]
    for side in ("mover", "waiter"):
        rows += [[(side, *group) for order in (1, 2) for group in combinations(mix, order)
                  if 0 not in group] for mix in mixes_of(layout.GRADE_COUNT)]
    columns = {term: None for terms in rows for term in terms}
    return torch.tensor([[terms.count(term) for term in columns] for terms in rows]).float()


def random_weights(seed: int) -> Tensor:
    """The same for every variant."""
    spreads = [_START_SPREAD.get(part.name, (2 * part.shape[0]) ** -0.5 * (len(part.shape) > 1))
               for part in PARTS]
    weights = by_part(spreads) * torch.randn(len(LIMITS), generator=torch.manual_seed(seed))
    parts_of(weights)["rows"][0] = 0
    return weights.repeat(VARIANT_COUNT, 1)


class Model(torch.nn.Module):
    """What the games add to `start`: a part for all variants, and a smaller one for each."""

    def __init__(self, start: Tensor, own_share: float) -> None:
        super().__init__()
        self._own_share = own_share
        self._start = start
        self._terms = _shared_terms().to(start.device) / 2
        self._pace = by_part([_PACE.get(part.name, _HEAD_PACE) for part in PARTS]).to(start.device)
        parts_of(self._pace)["rows"][0] = 0
        self._sizes = [len(LIMITS), self._terms.shape[1] * PARTS[0].shape[1]]
        self.changes = torch.nn.ParameterList(
            torch.nn.Parameter(start.new_zeros(sum(self._sizes))) for _ in range(VARIANT_COUNT + 1))

    def forward(self, variant: int) -> Tensor:
        change = torch.add(self.changes[VARIANT_COUNT], self.changes[variant],
                           alpha=self._own_share * _OWN_PACE[variant])
        direct, by_term = torch.split(change, self._sizes)
        by_row = (self._terms @ by_term.view(self._terms.shape[1], -1)).flatten()
        weights = torch.addcmul(self._start[variant], self._pace, direct)
        return weights + pad(by_row, (0, len(weights) - len(by_row)))

    def weights(self) -> Tensor:
        return torch.stack([self(variant) for variant in range(VARIANT_COUNT)]).detach().cpu()


def _extras(batch: Batch) -> Tensor:
    bits = batch.threats[:, :, None] >> torch.arange(_THREAT_INPUTS, device=batch.threats.device)
    stones, area = is_stone(batch.states).sum((1, 2)), batch.is_listed.shape[1]
    fullness = torch.div(512 * stones, area, rounding_mode="floor")
    return torch.column_stack(
        [bits.flatten(1) & 1, fullness / 256, (area - stones).clamp(max=_AMPLE_ROOM) / 256])


def predict(weights: Tensor, batch: Batch, trunk: Trunk) -> tuple[Tensor, Tensor]:
    """The logits of a win, a draw and a loss, and those of the cells."""
    parts = parts_of(weights)

    def dense(name: str, inputs: Tensor, least: float) -> Tensor:
        matrix = parts[name].transpose(1, 2).flatten(0, 1).clamp(-2, 2)
        outputs = torch.addmm(parts[name + "_biases"], inputs, matrix)
        return outputs if name == "outcomes" else outputs.clamp(least, layout.MAX_HEAD_VALUE)

    pooled = trunk.pool(parts["rows"], parts["message_kernel"].clamp(-1, 1))
    sums = pooled[:, :CHANNELS].clamp(max=layout.MAX_FEATURE_SUM) / layout.SUM_DIVISOR
    first = dense("first", torch.cat([sums, pooled[:, CHANNELS:], _extras(batch)], dim=1), 0)
    outcomes = dense("outcomes", dense("second", first, 0), 0)[:, :3]
    return outcomes, trunk.rate_moves(dense("policy", first, -layout.MAX_HEAD_VALUE))
