"""The network in floats, from a batch to its logits."""

from dataclasses import replace
from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import hardtanh, pad

from .batch import Batch, is_stone
from .cells import Cells, live_cells
from .layout import (MAX_FEATURE_SUM, MAX_HEAD_VALUE, SUM_DIVISOR, UNCERTAINTY_OUTPUT, Layout,
                     Parts, matrix_of)
from .native_trunk import Library, NativeTrunk
from .torch_trunk import TorchTrunk
from .trunk import Trunk, trunk_weights

_THREAT_INPUTS = 7
_AMPLE_ROOM = 400
#: Compiled code needs the same room for every batch, in cells for each sample. The first, divided
#: by `least_grades`, is a little over the mean.
_MEAN_CELLS, _MOST_CELLS = 200, 256

#: Of a win, a draw, a loss and the uncertainty; and of the cells.
Logits = tuple[Tensor, Tensor]


def _extras(batch: Batch) -> Tensor:
    bits = batch.threats[:, :, None] >> torch.arange(_THREAT_INPUTS, device=batch.threats.device)
    stones, area = is_stone(batch.states).sum((1, 2)), batch.is_listed.shape[1]
    fullness = torch.div(512 * stones, area, rounding_mode="floor")
    return torch.column_stack(
        [bits.flatten(1) & 1, fullness / 256, (area - stones).clamp(max=_AMPLE_ROOM) / 256])


def _run(parts: Parts, trunk: Trunk, extras: Tensor) -> Logits:
    def dense(name: str, inputs: Tensor) -> Tensor:
        return inputs @ matrix_of(parts[name]) + parts[name + "_biases"]

    sums, maxima = trunk.pool(trunk_weights(parts)).chunk(2, dim=2)
    pooled = torch.cat([sums.clamp(max=MAX_FEATURE_SUM) / SUM_DIVISOR, maxima], dim=2).flatten(1)
    first = dense("first", extras) + pooled @ matrix_of(parts["first_of_board"]).flatten(0, 1)
    first = hardtanh(first, 0, MAX_HEAD_VALUE)
    outcomes = dense("outcomes", hardtanh(dense("second", first), 0, MAX_HEAD_VALUE))
    policy = (first @ matrix_of(parts["policy"])).transpose(0, 1) + parts["policy_biases"]
    return (outcomes[:, :UNCERTAINTY_OUTPUT + 1],
            trunk.rate_moves(policy.clamp(-MAX_HEAD_VALUE, MAX_HEAD_VALUE)))


def _run_in_torch(parts: Parts, cells: Cells, extras: Tensor) -> Logits:
    return _run(parts, TorchTrunk(cells), extras)


@cache
def _compiled() -> Any:
    pytorch_2: Any = torch
    pytorch_2.set_float32_matmul_precision("high")
    return pytorch_2.compile(_run_in_torch, dynamic=False, fullgraph=True)


def _on_boards(logits: Logits, numbers: Tensor) -> Logits:
    """Gives each cell that is not live a logit of 0."""
    # Each has a zero of its own, or all their gradients would queue at one address.
    spare = torch.arange(numbers.numel(), dtype=numbers.dtype, device=numbers.device)
    places = torch.where(numbers.flatten() > 0, numbers.flatten(), spare + len(logits[1]))
    padded = pad(logits[1], (0, len(spare)))
    return logits[0], padded.index_select(0, places).view(numbers.shape)


class Predictor:
    def __init__(self, layout: Layout, library: Library | None) -> None:
        """Without the native library it uses PyTorch alone."""
        self._layout, self._library = layout, library

    def predict(self, weights: Tensor, batch: Batch) -> Logits:
        parts, architecture = self._layout.parts_of(weights), self._layout.architecture
        if self._library:
            return _run(parts, NativeTrunk(self._library, architecture, batch.states),
                        _extras(batch))
        cells, numbers, _ = live_cells(batch.states, architecture.least_grades)
        return _on_boards(_run_in_torch(parts, cells, _extras(batch)), numbers)

    def predict_compiled(self, weights: Tensor, batch: Batch) -> tuple[Logits, Batch]:
        """Also the batch, in which the samples that found no room teach nothing."""
        area, least = batch.is_listed.shape[1], self._layout.architecture.least_grades
        room = ((len(batch) * (_MEAN_CELLS // least), _MOST_CELLS) if least
                else (len(batch) * area + 1, area))
        cells, numbers, fits = live_cells(batch.states, least, room)
        logits = _compiled()(self._layout.parts_of(weights), cells, _extras(batch))
        return _on_boards(logits, numbers), replace(batch, outcomes=batch.outcomes * fits[:, None],
                                                    shares=batch.shares * fits[:, None])
