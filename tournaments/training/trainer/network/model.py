"""The network's weights as they are trained, and its head."""

from itertools import combinations, product
from typing import Hashable, Sequence

import torch
from torch import Tensor
from torch.nn.functional import pad

from ..mixes import mixes_of
from .architecture import GROUP_CHANNELS, Switch
from .batch import Batch, is_stone
from .layout import (FIRST_LINE_ROW, FORCED_WIN_OUTPUT, GRADE_COUNT, HALF_LINE_CELLS,
                     MAX_FEATURE_SUM, MAX_HEAD_VALUE, SHAPE_COUNT, SUM_DIVISOR, VARIANT_COUNT,
                     Layout)
from .trunks import Trunk

#: Renju and caro differ more from the others, so their own weights move faster.
_OWN_PACE = (1, 1, 2, 2, 2)
#: A row's own weights move more slowly than the terms that it shares with other rows.
_PACE = {"rows": 1.0, "message_kernel": 0.5}
_HEAD_PACE = 0.5
_THREAT_INPUTS = 7
_AMPLE_ROOM = 400


def _shared_terms(has_exact_lines: bool) -> Tensor:
    """By row, the terms that it has in common with others, so that rare rows learn from them."""
    shapes = range(SHAPE_COUNT)
    rows: list[list[Hashable]] = [[] for _ in range(FIRST_LINE_ROW)]
    rows += [[("ours", ours), ("theirs", theirs)] for ours in shapes for theirs in shapes]
    for side in ("mover", "waiter"):
        rows += [[(side, *group) for order in (1, 2) for group in combinations(mix, order)
                  if 0 not in group] for mix in mixes_of(GRADE_COUNT)]
    if has_exact_lines:
        rows += [[("stone", distance, owner) for distance, owner in enumerate(cells[::-1]) if owner]
                 for length in range(HALF_LINE_CELLS + 1)
                 for cells in product(range(3), repeat=length)]
    columns = {term: None for terms in rows for term in terms}
    return torch.tensor([[terms.count(term) for term in columns] for terms in rows]).float()


class Model(torch.nn.Module):
    """What the games add to `start`: a part for all variants, and a smaller one for each."""

    def __init__(self, layout: Layout, start: Tensor, own_share: float) -> None:
        super().__init__()
        self._own_share = own_share
        self._start = start
        self._terms = _shared_terms(layout.architecture.has(Switch.LINES)).to(start.device) / 2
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


def _extras(batch: Batch) -> Tensor:
    bits = batch.threats[:, :, None] >> torch.arange(_THREAT_INPUTS, device=batch.threats.device)
    stones, area = is_stone(batch.states).sum((1, 2)), batch.is_listed.shape[1]
    fullness = torch.div(512 * stones, area, rounding_mode="floor")
    return torch.column_stack(
        [bits.flatten(1) & 1, fullness / 256, (area - stones).clamp(max=_AMPLE_ROOM) / 256])


def _times(inputs: Tensor, matrix: Tensor) -> Tensor:
    return inputs @ matrix.transpose(1, 2).flatten(0, 1).clamp(-2, 2)


def _scaled(sums: Tensor, maxima: Tensor) -> Tensor:
    return torch.cat([sums.clamp(max=MAX_FEATURE_SUM) / SUM_DIVISOR, maxima], dim=-1)


def predict(layout: Layout, weights: Tensor, batch: Batch,
            trunks: Sequence[Trunk]) -> tuple[Tensor, Tensor]:
    """The logits of a win, a draw, a loss and maybe a forced win, and those of the cells."""
    parts, has = layout.parts_of(weights), layout.architecture.has

    def dense(name: str, inputs: Tensor, *group: int) -> Tensor:
        return _times(inputs, parts[name][group]) + parts[name + "_biases"][group]

    first = dense("first", _extras(batch))
    for group, trunk in enumerate(trunks):
        convolution = parts["convolution"][group].clamp(-1, 1) if has(Switch.CONVOLUTION) else None
        pooled = trunk.pool(parts["rows"][group], parts["message_kernel"][group].clamp(-1, 1),
                            convolution)
        sums, maxima = pooled.tensor_split(2, dim=-1)
        first = first + _times(_scaled(sums.sum(1), maxima.max(1).values),
                               parts["first_of_board"][group])
        if has(Switch.REGIONS):
            regions = dense("region", _scaled(sums, maxima), group).clamp(0, MAX_HEAD_VALUE)
            first = first + _times(regions.sum(1).clamp(max=MAX_HEAD_VALUE),
                                   parts["first_of_regions"][group])
    first = first.clamp(0, MAX_HEAD_VALUE)
    outcomes = dense("outcomes", dense("second", first).clamp(0, MAX_HEAD_VALUE))
    moves = [trunk.rate_moves(dense("policy", first, group).clamp(-MAX_HEAD_VALUE, MAX_HEAD_VALUE))
             for group, trunk in enumerate(trunks)]
    return outcomes[:, :FORCED_WIN_OUTPUT + has(Switch.WINS)], sum(moves[1:], moves[0])
