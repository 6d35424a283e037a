"""The layers that run on every cell: fast in trunk.cpp and trunk.cu, and plainly in PyTorch.

A trunk serves one batch. `pool` gives each channel's sum and maximum over the board, and after it
`rate_moves` gives each cell's policy logit.
"""

import ctypes
from functools import partial
from pathlib import Path
from typing import Any, Callable, Protocol

import torch
from torch import Tensor
from torch.nn.functional import embedding, pad

from .batch import Batch
from .layout import CHANNELS, EARSHOT, MAX_FEATURE, MAX_MESSAGE, SENT_CHANNELS

_LIBRARY_NAMES = {"cpu": "zeno-trunk.so", "cuda": "zeno-trunk-cuda.so"}
#: Down and across, in the order of a cell's first four rows. Mover, waiter and edge follow.
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
_MOVER, _WAITER, _ROWS_PER_CELL = 4, 5, 7


class Trunk(Protocol):
    def pool(self, table: Tensor, taps: Tensor) -> Tensor: ...
    def rate_moves(self, policy_weights: Tensor) -> Tensor: ...


class _Work(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int) for name in ("count", "width", "height")] + [
        (name, ctypes.c_void_p) for name in (
            "looks", "rows", "table", "taps", "features", "pooled", "policy_weights", "logits",
            "logit_gradient", "policy_weight_gradient", "pooled_gradient", "table_gradient",
            "tap_gradient")]


class Library:
    """trunk.cpp or trunk.cu, which are built beside zeno-match."""

    def __init__(self, program: Path, device: torch.device) -> None:
        self.functions = ctypes.CDLL(str(_library_path(program, device)))
        self._features = torch.empty(0, device=device)

    def room_for_features(self, count: int) -> Tensor:
        """The same for every batch, because fresh pages cost as much as the sums."""
        if len(self._features) < count:
            self._features = self._features.new_empty(count)
        return self._features


def _library_path(program: Path, device: torch.device) -> Path:
    return program.resolve().with_name(_LIBRARY_NAMES[device.type])


def fastest_trunk(program: Path, device: torch.device) -> Callable[[Batch], Trunk]:
    if device.type == "cpu" or _library_path(program, device).exists():
        return partial(NativeTrunk, Library(program, device))
    return partial(TorchTrunk, Library(program, torch.device("cpu")))


class NativeTrunk:
    def __init__(self, library: Library, batch: Batch) -> None:
        self._library = library
        count, height, width = batch.looks.shape
        self._work = _Work(count, width, height)
        self.arrays: dict[str, Tensor] = {}
        self.call("pick_rows", looks=batch.looks.flatten(1),
                  rows=batch.looks.new_empty(*batch.looks.shape, _ROWS_PER_CELL, dtype=torch.int16),
                  features=library.room_for_features(batch.looks.numel() * CHANNELS))

    def call(self, function: str, **arrays: Tensor) -> None:
        for name, array in arrays.items():
            self.arrays[name] = array.detach().contiguous()
            setattr(self._work, name, self.arrays[name].data_ptr())
        self._library.functions[function](ctypes.byref(self._work))

    def pool(self, table: Tensor, taps: Tensor) -> Tensor:
        pooled: Tensor = _Pool.apply(self, table, taps)
        return pooled

    def rate_moves(self, policy_weights: Tensor) -> Tensor:
        logits: Tensor = _RateMoves.apply(self, policy_weights)
        return logits


class _Pool(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        ctx.trunk, table, taps = inputs
        pooled: Tensor = table.new_empty(len(ctx.trunk.arrays["looks"]), 2 * CHANNELS)
        ctx.trunk.call("pool_forward", table=table, taps=taps, pooled=pooled)
        return pooled

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[None, Tensor, Tensor]:
        # The policy's weights come from the pooled features, so its gradient has been left already.
        table, taps = (torch.zeros_like(ctx.trunk.arrays[name]) for name in ("table", "taps"))
        ctx.trunk.call("pool_backward", pooled_gradient=gradients[0], table_gradient=table,
                       tap_gradient=taps)
        return None, table, taps


class _RateMoves(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        ctx.trunk, weights = inputs
        logits: Tensor = weights.new_empty(ctx.trunk.arrays["looks"].shape)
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
        self._rows = rows.to(batch.looks.device).long()

    def pool(self, table: Tensor, taps: Tensor) -> Tensor:
        kept, sent = embedding(self._rows, table).tensor_split([CHANNELS], dim=-1)
        heard = torch.zeros_like(sent[..., 0, :])
        _, height, width, _ = heard.shape
        for direction, (down, across) in enumerate(_DIRECTIONS):
            messages = sent[..., [direction, _MOVER, _WAITER], :].sum(-2).clamp(0, MAX_MESSAGE)
            messages = pad(messages, (0, 0) + (EARSHOT,) * 4)
            for distance in (*range(-EARSHOT, 0), *range(1, EARSHOT + 1)):
                top, left = EARSHOT + distance * down, EARSHOT + distance * across
                heard = heard + (messages[:, top:top + height, left:left + width]
                                 * taps[direction // 2, abs(distance) - 1])
        features = kept.sum(-2) + pad(heard, (0, CHANNELS - SENT_CHANNELS))
        self._features = features.clamp(0, MAX_FEATURE).flatten(1, 2)
        return torch.cat([self._features.sum(1), self._features.max(1).values], dim=1)

    def rate_moves(self, policy_weights: Tensor) -> Tensor:
        return (self._features * policy_weights[:, None]).sum(-1)
