"""The trunk for a CPU: trunk.cpp, which is built beside zeno-match."""

import ctypes
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .architecture import GROUP_CHANNELS, Architecture
from .trunk import TrunkWeights


class _Work(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_int)
          for name in ("count", "width", "height", "groups", "least_grades", "blocks")),
        *((name, ctypes.c_void_p) for name in (
            "states", *TrunkWeights._fields, *("of_" + name for name in TrunkWeights._fields),
            "live_counts", "live_cells", "features", "pooled", "policy_weights", "logits",
            "logit_gradient", "policy_weight_gradient", "pooled_gradient"))]


class Library:
    def __init__(self, program: Path) -> None:
        self.functions = ctypes.CDLL(str(program.resolve().with_name("zeno-trunk.so")))
        self._features = torch.empty(0)

    def room_for_features(self, count: int) -> Tensor:
        """The same for every batch, because fresh pages cost as much as the sums."""
        if len(self._features) < count:
            self._features = torch.empty(count)
        return self._features


class NativeTrunk:
    def __init__(self, library: Library, architecture: Architecture, states: Tensor) -> None:
        self._library = library
        count, height, width = states.shape
        self.work = _Work(count, width, height, architecture.groups, architecture.least_grades,
                          architecture.blocks)
        self.arrays: dict[str, Tensor] = {}
        self._bind(states=states, live_counts=torch.empty(count, dtype=torch.int32),
                   live_cells=torch.empty(states.shape, dtype=torch.int16),
                   features=library.room_for_features(states.numel() * architecture.channels))

    def _bind(self, **arrays: Tensor) -> None:
        for name, array in arrays.items():
            self.arrays[name] = array.detach().contiguous()
            setattr(self.work, name, self.arrays[name].data_ptr())

    def call(self, function: str, **arrays: Tensor) -> None:
        self._bind(**arrays)
        self._library.functions[function](ctypes.byref(self.work))

    def pool(self, weights: TrunkWeights) -> Tensor:
        pooled: Tensor = _Pool.apply(self, *weights)
        return pooled

    def rate_moves(self, policy_weights: Tensor) -> Tensor:
        logits: Tensor = _RateMoves.apply(self, policy_weights)
        return logits


class _Pool(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        ctx.trunk, work = inputs[0], inputs[0].work
        pooled = torch.empty(work.count, work.groups, 2, GROUP_CHANNELS)
        ctx.trunk.call("pool_forward", pooled=pooled, **TrunkWeights(*inputs[1:])._asdict())
        return pooled

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[Tensor | None, ...]:
        # The policy's weights come from the pooled features, so `_RateMoves.backward` has run.
        outputs = {"of_" + name: torch.zeros(ctx.trunk.arrays[name].shape)
                   for name in TrunkWeights._fields}
        ctx.trunk.call("pool_backward", pooled_gradient=gradients[0], **outputs)
        return None, *outputs.values()


class _RateMoves(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        ctx.trunk, weights = inputs
        work = ctx.trunk.work
        logits = torch.zeros(work.count, work.height * work.width)
        ctx.trunk.call("policy_forward", policy_weights=weights, logits=logits)
        return logits

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[None, Tensor]:
        weights = torch.zeros(ctx.trunk.arrays["policy_weights"].shape)
        ctx.trunk.call("policy_backward", logit_gradient=gradients[0],
                       policy_weight_gradient=weights)
        return None, weights
