"""The trunk for a GPU, in PyTorch's own operations.

The gradients are written out so that they gather, where PyTorch's would scatter.
"""

# PyTorch declares the arguments of its functions as `*args`.
# mypy: disable-error-code="override"

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding, hardtanh, pad

from .architecture import GROUP_CHANNELS
from .cells import Cells
from .layout import MAX_FEATURE, MAX_MESSAGE
from .trunk import TrunkWeights

#: A few rows are picked by most cells, and a GPU adds to one address only one number at a time.
_GRADIENT_COPIES = 32


class TorchTrunk:
    """Its logits are by live cell."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._is_cell = (cells.owners < len(cells.members))[:, None]

    def pool(self, weights: TrunkWeights) -> Tensor:
        features = self._first_round(weights)
        for block in range(len(weights.gates)):
            features = self._after_block(weights, block, features)
        self._features = hardtanh(features, 0, MAX_FEATURE)
        return torch.stack([_by_group(self._by_sample(each, self._features))
                            for each in (_Sums, _Maxima)], dim=2)

    def rate_moves(self, policy_weights: Tensor) -> Tensor:
        return (self._features * self._by_sample(_Handed, policy_weights.flatten(1))).sum(1)

    def _first_round(self, weights: TrunkWeights) -> Tensor:
        cells = self._cells
        kept, sent = (half.transpose(0, 1).flatten(1) for half in weights.rows.chunk(2, dim=2))
        messages = _Rows.apply(sent, cells.lines) + _Rows.apply(sent, cells.mixes).sum(1)[:, None]
        received = self._spread(hardtanh(messages, 0, MAX_MESSAGE),
                                weights.message_kernel.permute(1, 2, 0, 3).flatten(2))
        sums = (_Rows.apply(kept, cells.lines).sum(1) + _Rows.apply(kept, cells.mixes).sum(1)
                + _Rows.apply(kept, cells.edges) + received.sum(1))
        return hardtanh(sums, 0, MAX_FEATURE) * self._is_cell

    def _after_block(self, weights: TrunkWeights, block: int, features: Tensor) -> Tensor:
        messages = features @ weights.send[block] + weights.send_biases[block]
        messages = hardtanh(messages, 0, MAX_MESSAGE) * self._is_cell
        context = (self._by_sample(_Maxima, features) @ weights.context[block]
                   + weights.context_biases[block])
        own = (_by_group(features) * weights.own_weights[block]).sum(1)
        sums = (self._spread(messages[:, None].expand(-1, 4, -1), weights.block_kernel[block])
                + _Rows.apply(weights.gates[block], self._cells.lines)
                + (own + self._by_sample(_Handed, context))[:, None])
        hidden = hardtanh(sums, 0, MAX_MESSAGE).sum(1)
        change = (hidden @ weights.receive[block].transpose(0, 1).flatten(1)
                  + weights.receive_biases[block].flatten())
        return features + change * self._is_cell

    def _spread(self, messages: Tensor, kernel: Tensor) -> Tensor:
        """What each cell receives, by direction."""
        by_direction = kernel[:, None].expand(-1, 2, -1, -1).flatten(0, 1)
        received: Tensor = _Spread.apply(messages, by_direction, self._cells.neighbours)
        return received

    def _by_sample(self, function: Any, values: Tensor) -> Tensor:
        result: Tensor = function.apply(values, self._cells.members, self._cells.owners)
        return result


def _by_group(channels: Tensor) -> Tensor:
    return channels.view(len(channels), -1, GROUP_CHANNELS)


def _of_owners(values: Tensor, owners: Tensor) -> Tensor:
    return embedding(owners, pad(values, (0, 0, 0, 1)))


class _Rows(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, table: Tensor, picks: Tensor) -> Tensor:
        ctx.save_for_backward(picks)
        ctx.rows = len(table)
        return embedding(picks, table)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        picks, = ctx.saved_tensors
        copies, width = _GRADIENT_COPIES if picks.is_cuda else 1, gradient.shape[-1]
        copy = torch.arange(len(picks), dtype=picks.dtype, device=picks.device) % copies
        places = picks.reshape(len(picks), -1) + ctx.rows * copy[:, None]
        sums = gradient.new_zeros(copies * ctx.rows, width).index_add(
            0, places.flatten(), gradient.reshape(-1, width))
        return sums.view(copies, ctx.rows, width).sum(0), None


def _pairs(values: Tensor, neighbours: Tensor) -> Tensor:
    """By cell, direction and distance: the sum of the two neighbours' values for that direction."""
    directions = torch.arange(4, device=values.device)[:, None]
    return (values[neighbours[..., 0].long(), directions]
            + values[neighbours[..., 1].long(), directions])


class _Spread(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, messages: Tensor, kernel: Tensor, neighbours: Tensor) -> Tensor:
        ctx.save_for_backward(messages, kernel, neighbours)
        return (_pairs(messages, neighbours) * kernel).sum(2)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        messages, kernel, neighbours = ctx.saved_tensors
        # Cells are each other's neighbours, so the gradient spreads as the messages did. The flip
        # keeps the compiler from storing the pairs, which are cheaper to gather again.
        return ((_pairs(gradient, neighbours) * kernel).sum(2),
                (_pairs(messages, neighbours.flip(3)) * gradient[:, :, None]).sum(0), None)


class _Maxima(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, features: Tensor, members: Tensor, owners: Tensor) -> Tensor:
        maxima = embedding(members, features).amax(1).clamp(min=0)
        ctx.save_for_backward(features, maxima, members, owners)
        return maxima

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        features, maxima, members, owners = ctx.saved_tensors
        # Compiled code may work the features out again, with other rounding.
        least = maxima * (1 - 1e-6)
        equals = (embedding(members, features) > least[:, None]).sum(1).clamp(min=1)
        is_maximum = features > _of_owners(least, owners)
        return _of_owners(gradient / equals, owners) * is_maximum, None, None


class _Sums(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, features: Tensor, members: Tensor, owners: Tensor) -> Tensor:
        ctx.save_for_backward(owners)
        return embedding(members, features).sum(1)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return _of_owners(gradient, *ctx.saved_tensors), None, None


class _Handed(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, values: Tensor, members: Tensor, owners: Tensor) -> Tensor:
        ctx.save_for_backward(members)
        return _of_owners(values, owners)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        members, = ctx.saved_tensors
        return embedding(members, gradient).sum(1), None, None
