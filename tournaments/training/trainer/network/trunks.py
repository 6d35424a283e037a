"""The layers that run on every cell: in trunk.cpp for a CPU, and in PyTorch for a GPU.

A trunk serves one group of channels for one batch. `pool` gives each channel's sum and maximum, by
sample and region, and after it `rate_moves` gives the group's part of each cell's policy logit. A
network without regions has the whole board as one.
"""

import ctypes
from pathlib import Path
from typing import Any, Protocol

import torch
from torch import Tensor
from torch.nn.functional import conv2d, embedding_bag

from .architecture import GROUP_CHANNELS, Architecture, Switch
from .batch import Batch
from .layout import MAX_FEATURE, MAX_MESSAGE, MESSAGE_RADIUS, REGION_COUNT

#: Down and across, in the order of a cell's first four rows.
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
#: The other members of `CellRows` in trunk.hpp.
_MOVER, _WAITER, _HALF_LINES, _ROWS_PER_CELL = 4, 5, 7, 15


class Trunk(Protocol):
    def pool(self, table: Tensor, message_kernel: Tensor, convolution: Tensor | None) -> Tensor: ...
    def rate_moves(self, policy_weights: Tensor) -> Tensor: ...


class _Work(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_int)
          for name in ("count", "width", "height", "has_exact_lines", "regions")),
        *((name, ctypes.c_void_p) for name in (
            "states", "rows", "table", "message_kernel", "convolution", "convolution_inputs",
            "features", "pooled", "policy_weights", "logits", "logit_gradient",
            "policy_weight_gradient", "pooled_gradient", "table_gradient", "kernel_gradient",
            "convolution_gradient"))]


class Library:
    """trunk.cpp, which is built beside zeno-match."""

    def __init__(self, program: Path) -> None:
        self.functions = ctypes.CDLL(str(program.resolve().with_name("zeno-trunk.so")))
        self._rooms: dict[tuple[str, int], Tensor] = {}

    def trunks_for(self, batch: Batch, architecture: Architecture) -> list[Trunk]:
        choice = self.torch_trunks if batch.states.is_cuda else self.native_trunks
        return choice(batch, architecture)

    def native_trunks(self, batch: Batch, architecture: Architecture) -> list[Trunk]:
        rows = self._rows(batch, architecture)
        return [NativeTrunk(self, rows, architecture, group)
                for group in range(architecture.groups)]

    def torch_trunks(self, batch: Batch, architecture: Architecture) -> list[Trunk]:
        cells = _ActiveCells(self._rows(batch, architecture), architecture, batch.states.device)
        return [TorchTrunk(cells, architecture) for _ in range(architecture.groups)]

    def room(self, name: str, group: int, count: int) -> Tensor:
        """The same for every batch, because fresh pages cost as much as the sums."""
        if len(self._rooms.get((name, group), ())) < count:
            self._rooms[name, group] = torch.empty(count)
        return self._rooms[name, group]

    def _rows(self, batch: Batch, architecture: Architecture) -> Tensor:
        """By sample, row and column of the board."""
        rows = torch.empty(*batch.states.shape, _ROWS_PER_CELL, dtype=torch.int16)
        NativeTrunk(self, rows, architecture, 0).call("pick_rows", states=batch.states.cpu())
        return rows


class NativeTrunk:
    def __init__(self, library: Library, rows: Tensor, architecture: Architecture,
                 group: int) -> None:
        self._library, self._group = library, group
        count, height, width, _ = rows.shape
        self.work = _Work(count, width, height, architecture.has(Switch.LINES),
                          REGION_COUNT if architecture.has(Switch.REGIONS) else 1)
        self.arrays: dict[str, Tensor] = {}
        self._bind(rows=rows)

    def _bind(self, **arrays: Tensor | None) -> None:
        for name, array in arrays.items():
            if array is not None:
                self.arrays[name] = array.detach().contiguous()
                setattr(self.work, name, self.arrays[name].data_ptr())

    def call(self, function: str, **arrays: Tensor | None) -> None:
        self._bind(**arrays)
        self._library.functions[function](ctypes.byref(self.work))

    def pool(self, table: Tensor, message_kernel: Tensor, convolution: Tensor | None) -> Tensor:
        count = self.work.count * self.work.height * self.work.width * GROUP_CHANNELS
        names = ["features"] + ["convolution_inputs"] * (convolution is not None)
        self._bind(**{name: self._library.room(name, self._group, count) for name in names})
        pooled: Tensor = _Pool.apply(self, table, message_kernel, convolution)
        return pooled

    def rate_moves(self, policy_weights: Tensor) -> Tensor:
        logits: Tensor = _RateMoves.apply(self, policy_weights)
        return logits


class _Pool(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        ctx.trunk, table, kernel, convolution = inputs
        work = ctx.trunk.work
        pooled: Tensor = table.new_empty(work.count, work.regions, 2 * GROUP_CHANNELS)
        ctx.trunk.call("pool_forward", table=table, message_kernel=kernel, convolution=convolution,
                       pooled=pooled)
        return pooled

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[Tensor | None, ...]:
        # The policy's weights come from the pooled features, so `_RateMoves.backward` has run.
        arrays = ctx.trunk.arrays
        table, kernel, convolution = (torch.zeros_like(arrays[name]) if name in arrays else None
                                      for name in ("table", "message_kernel", "convolution"))
        ctx.trunk.call("pool_backward", pooled_gradient=gradients[0], table_gradient=table,
                       kernel_gradient=kernel, convolution_gradient=convolution)
        return None, table, kernel, convolution


class _RateMoves(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        ctx.trunk, weights = inputs
        work = ctx.trunk.work
        logits: Tensor = weights.new_empty(work.count, work.height * work.width)
        ctx.trunk.call("policy_forward", policy_weights=weights, logits=logits)
        return logits

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[None, Tensor]:
        weights = torch.empty_like(ctx.trunk.arrays["policy_weights"])
        ctx.trunk.call("policy_backward", logit_gradient=gradients[0],
                       policy_weight_gradient=weights)
        return None, weights


class _ActiveCells:
    """Those that pick more than zeros, which most do not, on boards with margins."""

    def __init__(self, rows: Tensor, architecture: Architecture, device: torch.device) -> None:
        count, height, width, _ = rows.shape
        self.grid_shape = (count, height + 2 * MESSAGE_RADIUS, width + 2 * MESSAGE_RADIUS)
        rows = rows.to(device)
        sample, y, x = rows[..., _MOVER].nonzero().T
        used = _ROWS_PER_CELL if architecture.has(Switch.LINES) else _HALF_LINES
        self.rows = rows[sample, y, x, :used].long()
        self.places = ((sample * self.grid_shape[1] + y + MESSAGE_RADIUS) * self.grid_shape[2]
                       + x + MESSAGE_RADIUS)

    def sent_rows(self, direction: int) -> Tensor:
        halves = self.rows[:, _HALF_LINES + 2 * direction:][:, :2]
        return torch.cat([self.rows[:, [direction, _MOVER, _WAITER]], halves], dim=1)


def _thirds(cells: Tensor, dim: int) -> list[Tensor]:
    outer = (cells.shape[dim] + 1) // 3
    return list(cells.tensor_split([outer, cells.shape[dim] - outer], dim))


class TorchTrunk:
    def __init__(self, cells: _ActiveCells, architecture: Architecture) -> None:
        self._cells = cells
        self._has_regions = architecture.has(Switch.REGIONS)

    def pool(self, table: Tensor, message_kernel: Tensor, convolution: Tensor | None) -> Tensor:
        features = self._sums(table, message_kernel).clamp(0, MAX_FEATURE)
        if convolution is not None:
            straight, diagonal = convolution
            edge = [diagonal, straight, diagonal]
            kernel = torch.stack([*edge, straight, torch.ones_like(straight), straight, *edge], 1)
            features = conv2d(features.permute(0, 3, 1, 2), kernel.view(-1, 1, 3, 3), padding=1,
                              groups=GROUP_CHANNELS).permute(0, 2, 3, 1).clamp(0, MAX_FEATURE)
        self._features = features.flatten(1, 2)
        regions = [self._features]
        if self._has_regions:
            regions = [region.flatten(1, 2)
                       for band in _thirds(features, 1) for region in _thirds(band, 2)]
        return torch.stack([torch.cat([region.sum(1), region.max(1).values], dim=1)
                            for region in regions], dim=1)

    def rate_moves(self, policy_weights: Tensor) -> Tensor:
        return (self._features @ policy_weights[:, :, None])[:, :, 0]

    def _sums(self, table: Tensor, message_kernel: Tensor) -> Tensor:
        cells = self._cells
        count, height, width = cells.grid_shape
        kept, sent = table.tensor_split(2, dim=1)
        grid = table.new_zeros(count * height * width, GROUP_CHANNELS)
        grid.index_add_(0, cells.places, embedding_bag(cells.rows, kept, mode="sum"))
        for direction, (down, across) in enumerate(_DIRECTIONS):
            messages = embedding_bag(cells.sent_rows(direction), sent, mode="sum")
            messages = messages.clamp(0, MAX_MESSAGE)
            for distance, weights in enumerate(message_kernel[direction // 2], 1):
                received, offset = messages * weights, distance * (down * width + across)
                grid.index_add_(0, cells.places + offset, received)
                grid.index_add_(0, cells.places - offset, received)
        inner = slice(MESSAGE_RADIUS, -MESSAGE_RADIUS)
        return grid.view(count, height, width, -1)[:, inner, inner]
