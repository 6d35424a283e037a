"""The layers that run on every live cell: trunk.cpp has them for a CPU, and PyTorch for a GPU."""

from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from .layout import Parts, matrix_of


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


def trunk_weights(parts: Parts) -> TrunkWeights:
    weights = {name: parts[name] for name in TrunkWeights._fields}
    for name in ("message_kernel", "block_kernel", "own_weights"):
        weights[name] = parts[name].clamp(-1, 1)
    for name in ("send", "context", "receive"):
        weights[name] = _in_order(matrix_of(parts[name]))
        weights[name + "_biases"] = _in_order(parts[name + "_biases"])
    return TrunkWeights(**weights)
