"""The mentor: a residual network over the same states that the small network sees."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, one_hot

from ..network.batch import Batch, is_stone
from ..network.layout import SHAPE_COUNT, VARIANT_COUNT

#: One for each side, direction and shape. A stone's state is no empty cell's, so it needs none.
_PLANES = 2 * 4 * SHAPE_COUNT
_BLOCKS_PER_OVERVIEW = 2


class _Fused(torch.autograd.Function):
    """A convolution, its shortcut and the ReLU in one pass over a GPU's memory instead of four.

    PyTorch has no gradient for these.
    """

    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        cells, weight, bias, shortcut = inputs
        shape = (bias, (1, 1), (1, 1), (1, 1), 1)
        outputs = (torch.cudnn_convolution_relu(cells, weight, *shape) if shortcut is None
                   else torch.cudnn_convolution_add_relu(cells, weight, shortcut, 1, *shape))
        ctx.save_for_backward(cells, weight, outputs)
        return outputs

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[Tensor | None, ...]:
        cells, weight, outputs = ctx.saved_tensors
        aten = getattr(torch, "ops").aten
        of_sums = aten.threshold_backward(gradients[0], outputs, 0)
        return (*aten.convolution_backward(
            of_sums, cells, weight, [len(weight)], (1, 1), (1, 1), (1, 1), False, (0, 0), 1,
            ctx.needs_input_grad[:3]), of_sums if ctx.needs_input_grad[3] else None)


class _Layer(nn.Conv2d):
    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__(inputs, outputs, 3, padding=1)
        nn.init.normal_(self.weight, std=gain * (9 * inputs) ** -0.5)

    def activated(self, cells: Tensor, shortcut: Tensor | None = None) -> Tensor:
        if cells.is_cuda:
            assert self.bias is not None
            fused: Tensor = _Fused.apply(cells, self.weight.to(cells.dtype),
                                         self.bias.to(cells.dtype), shortcut)
            return fused
        sums: Tensor = self(cells)
        return (sums if shortcut is None else sums.add_(shortcut)).relu_()


class _Overview(nn.Module):
    """What the whole board and the rule say."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.of_board = nn.Linear(2 * width, width)
        self.of_variant = nn.Parameter(torch.zeros(VARIANT_COUNT, width))

    def forward(self, cells: Tensor, variants: Tensor) -> Tensor:
        by_cell = cells.permute(0, 2, 3, 1).flatten(1, 2)
        # The gradient of `max` is the cheaper one, and `amax` itself is.
        maxima = by_cell.max(1).values if cells.requires_grad else by_cell.amax(1)
        pooled = torch.cat([by_cell.mean(1), maxima / 4], dim=1)
        said: Tensor = self.of_board(pooled)
        return said + embedding(variants, self.of_variant).to(said.dtype)


class Mentor(nn.Module):
    planes: Tensor

    def __init__(self, width: int, blocks: int) -> None:
        super().__init__()
        self.shape = (width, blocks)
        shapes = one_hot(torch.arange(SHAPE_COUNT)).float()
        self.register_buffer("planes", torch.cat(
            [shapes.repeat(SHAPE_COUNT, 1), shapes.repeat_interleave(SHAPE_COUNT, 0)], dim=1))
        self.stem = _Layer(_PLANES, width, 3)
        self.firsts = nn.ModuleList(_Layer(width, width, 1.4) for _ in range(blocks))
        self.seconds = nn.ModuleList(_Layer(width, width, 0.3) for _ in range(blocks))
        self.overviews = nn.ModuleList(
            _Overview(width) for _ in range((blocks - 1) // _BLOCKS_PER_OVERVIEW + 1))
        self.outcomes = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU(),
                                      nn.Linear(width, 3))
        self.policy = nn.Parameter(torch.zeros(width))

    def forward(self, states: Tensor, variants: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of a win, a draw and a loss, and those of the cells."""
        planes = embedding(states.view(torch.uint8).int(),
                           self.planes.bfloat16() if states.is_cuda else self.planes)
        cells = self.stem.activated(planes.view(*states.shape, _PLANES).permute(0, 3, 1, 2))
        for block, (first, second) in enumerate(zip(self.firsts, self.seconds)):
            if block > 0 and block % _BLOCKS_PER_OVERVIEW == 0:
                overview = self.overviews[block // _BLOCKS_PER_OVERVIEW](cells, variants)
                cells = cells + overview[:, :, None, None]
            cells = second.activated(first.activated(cells), cells)
        outcomes = self.outcomes(self.overviews[0](cells, variants))
        return outcomes.float(), (cells.permute(0, 2, 3, 1) @ self.policy).flatten(1).float()

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        logits: tuple[Tensor, Tensor] = self(
            batch.states, batch.states.new_full((len(batch),), batch.variant))
        return logits

    def placed(self, device: torch.device) -> "Mentor":
        torch.backends.cudnn.benchmark = True
        for weights in self.to(device).parameters():
            if weights.dim() == 4:
                weights.data = weights.data.contiguous(memory_format=torch.channels_last)
        return self

    def for_play(self) -> "Mentor":
        player = deepcopy(self).requires_grad_(False)
        return player.bfloat16() if self.planes.is_cuda else player


def _swap_directions(states: Tensor, first: int) -> Tensor:
    change = (states ^ states >> 4) & (0x000F_000F << 4 * first)
    return torch.where(is_stone(states), states, states ^ change ^ change << 4)


def mirrored(batch: Batch, symmetry: int) -> Batch:
    """One of eight images, or of four on a board that is not square."""
    _, height, width = batch.states.shape
    axes = [axis for axis in (1, 2) if symmetry & axis]
    transposes = symmetry & 4 and height == width

    def image(cells: Tensor) -> Tensor:
        cells = cells.view(-1, height, width).flip(axes)
        return (cells.transpose(1, 2) if transposes else cells).contiguous()

    states = image(batch.states)
    states = _swap_directions(states, 0) if transposes else states
    states = _swap_directions(states, 2) if len(axes) == 1 else states
    return replace(batch, states=states, is_listed=image(batch.is_listed).flatten(1),
                   shares=image(batch.shares).flatten(1))
