"""The layers that run on every cell: in trunk.cpp for a CPU, and in PyTorch for a GPU.

A trunk serves one batch. `pool` gives each channel's sum and maximum over the board, and after it
`rate_moves` gives each cell's policy logit.
"""

import ctypes
from pathlib import Path
from typing import Any, Protocol

import torch
from torch import Tensor
from torch.nn.functional import embedding, pad

from .batch import Batch
from .layout import CHANNELS, MESSAGE_RADIUS, MAX_FEATURE, MAX_MESSAGE, SENT_CHANNELS

#: Down and across, in the order of a cell's first four rows. Mover, waiter and edge follow.
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
_MOVER, _WAITER, _ROWS_PER_CELL = 4, 5, 7


class Trunk(Protocol):
    def pool(self, table: Tensor, message_kernel: Tensor) -> Tensor: ...
    def rate_moves(self, policy_weights: Tensor) -> Tensor: ...


class _Work(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int) for name in ("count", "width", "height")] + [
        (name, ctypes.c_void_p) for name in (
            "states", "rows", "table", "message_kernel", "features", "pooled", "policy_weights",
            "logits", "logit_gradient", "policy_weight_gradient", "pooled_gradient",
            "table_gradient", "kernel_gradient")]


class Library:
    """trunk.cpp, which is built beside zeno-match."""

    def __init__(self, program: Path) -> None:
        self.functions = ctypes.CDLL(str(program.resolve().with_name("zeno-trunk.so")))
        self._features = torch.empty(0)

    def trunk_for(self, batch: Batch) -> Trunk:
        if batch.states.is_cuda:
            return TorchTrunk(self, batch)
        return NativeTrunk(self, batch)

    def room_for_features(self, count: int) -> Tensor:
        """The same for every batch, because fresh pages cost as much as the sums."""
        if len(self._features) < count:
            self._features = self._features.new_empty(count)
        return self._features


class NativeTrunk:
    def __init__(self, library: Library, batch: Batch) -> None:
        self._library = library
        count, height, width = batch.states.shape
        self._work = _Work(count, width, height)
        self.arrays: dict[str, Tensor] = {}
        self.call("pick_rows", states=batch.states.flatten(1),
                  rows=torch.empty(*batch.states.shape, _ROWS_PER_CELL, dtype=torch.int16),
                  features=library.room_for_features(batch.states.numel() * CHANNELS))

    def call(self, function: str, **arrays: Tensor) -> None:
        for name, array in arrays.items():
            self.arrays[name] = array.detach().contiguous()
            setattr(self._work, name, self.arrays[name].data_ptr())
        self._library.functions[function](ctypes.byref(self._work))

    def pool(self, table: Tensor, message_kernel: Tensor) -> Tensor:
        pooled: Tensor = _Pool.apply(self, table, message_kernel)
        return pooled

    def rate_moves(self, policy_weights: Tensor) -> Tensor:
        logits: Tensor = _RateMoves.apply(self, policy_weights)
        return logits


class _Pool(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        ctx.trunk, table, kernel = inputs
        pooled: Tensor = table.new_empty(len(ctx.trunk.arrays["states"]), 2 * CHANNELS)
        ctx.trunk.call("pool_forward", table=table, message_kernel=kernel, pooled=pooled)
        return pooled

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[None, Tensor, Tensor]:
        # The policy's weights come from the pooled features, so `_RateMoves.backward` has run.
        table, kernel = (torch.zeros_like(ctx.trunk.arrays[name])
                         for name in ("table", "message_kernel"))
        ctx.trunk.call("pool_backward", pooled_gradient=gradients[0], table_gradient=table,
                       kernel_gradient=kernel)
        return None, table, kernel


class _RateMoves(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        ctx.trunk, weights = inputs
        logits: Tensor = weights.new_empty(ctx.trunk.arrays["states"].shape)
        ctx.trunk.call("policy_forward", policy_weights=weights, logits=logits)
        return logits

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[None, Tensor]:
        weights = torch.empty_like(ctx.trunk.arrays["policy_weights"])
        ctx.trunk.call("policy_backward", logit_gradient=gradients[0],
                       policy_weight_gradient=weights)
        return None, weights


class TorchTrunk:
    def __init__(self, library: Library, batch: Batch) -> None:
        rows = NativeTrunk(library, batch.to(torch.device("cpu"))).arrays["rows"]
        self._rows = rows.to(batch.states.device).long()

    def pool(self, table: Tensor, message_kernel: Tensor) -> Tensor:
        kept, sent = embedding(self._rows, table).tensor_split([CHANNELS], dim=-1)
        received = torch.zeros_like(sent[..., 0, :])
        _, height, width, _ = received.shape
        for direction, (down, across) in enumerate(_DIRECTIONS):
            messages = sent[..., [direction, _MOVER, _WAITER], :].sum(-2).clamp(0, MAX_MESSAGE)
            messages = pad(messages, (0, 0) + (MESSAGE_RADIUS,) * 4)
            for distance in (*range(-MESSAGE_RADIUS, 0), *range(1, MESSAGE_RADIUS + 1)):
                top, left = MESSAGE_RADIUS + distance * down, MESSAGE_RADIUS + distance * across
                sources = messages[:, top:top + height, left:left + width]
                received = received + sources * message_kernel[direction // 2, abs(distance) - 1]
        features = kept.sum(-2) + pad(received, (0, CHANNELS - SENT_CHANNELS))
        self._features = features.clamp(0, MAX_FEATURE).flatten(1, 2)
        return torch.cat([self._features.sum(1), self._features.max(1).values], dim=1)

    def rate_moves(self, policy_weights: Tensor) -> Tensor:
        return (self._features * policy_weights[:, None]).sum(-1)
