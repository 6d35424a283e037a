"""The layers that run on every live cell: trunk.cpp has them for a CPU, and PyTorch for a GPU."""

from typing import Callable, NamedTuple, Protocol

import torch
from torch import Tensor

from .layout import KERNEL_PLACES, WEIGHT_PLACES, Parts, matrix_of

#: As in core/network/rounding.cpp.
_LEAST_STEP, _MOST_OF_PAIR, _KERNEL_STEP = 6, 127, 512


class TrunkWeights(NamedTuple):
    """Indexed by block, and then by group. Matrices are by input and output."""

    rows: Tensor
    message_kernel: Tensor
    send: Tensor
    send_biases: Tensor
    block_kernel: Tensor
    own_weights: Tensor
    gates: Tensor
    context: Tensor
    context_biases: Tensor
    receive: Tensor
    receive_biases: Tensor


class Trunk(Protocol):
    """It serves one batch."""

    def pool(self, weights: TrunkWeights) -> Tensor:
        """By sample and group: each channel's sum, and each one's maximum."""

    def rate_moves(self, policy_weights: Tensor) -> Tensor:
        """After `pool`, and with weights by sample and group."""


def _in_order(outputs: Tensor) -> Tensor:
    """A block stores its even outputs before its odd ones."""
    return torch.stack(outputs.chunk(2, dim=-1), dim=-1).flatten(-2)


def _rounded(weights: Tensor, places: int, step_of: Callable[[Tensor], Tensor | int]) -> Tensor:
    """To a multiple of a step in stored units, ties away from 0. The gradient passes unchanged."""
    units = (weights.detach() * 2**places).round()
    step = step_of(units)
    multiples = units.sign() * (units.abs() / step + 0.5).floor()
    rounded: Tensor = weights + (multiples * step / 2**places - weights.detach())
    return rounded


def _byte_steps(units: Tensor) -> Tensor:
    """Each output has its own step, at which any two neighbouring weights fit a byte."""
    pairs = units[..., ::2, :] + units[..., 1::2, :]
    largest = torch.cat([units, pairs], dim=-2).abs().amax(-2, keepdim=True)
    return (largest / _MOST_OF_PAIR).ceil().clamp(min=_LEAST_STEP)


def trunk_weights(parts: Parts) -> TrunkWeights:
    """Rounded as the engine runs them, so that a fit makes up for the rounding."""
    weights = {name: parts[name] for name in TrunkWeights._fields}
    for name in ("message_kernel", "block_kernel", "own_weights"):
        weights[name] = parts[name].clamp(-1, 1)
    for name in ("send", "context", "receive"):
        weights[name] = _in_order(matrix_of(parts[name]))
        weights[name + "_biases"] = _in_order(parts[name + "_biases"])
    for name in ("send", "receive"):
        weights[name] = _rounded(weights[name], WEIGHT_PLACES, _byte_steps)
    weights["block_kernel"] = _rounded(weights["block_kernel"], KERNEL_PLACES,
                                       lambda _: _KERNEL_STEP)
    return TrunkWeights(**weights)
