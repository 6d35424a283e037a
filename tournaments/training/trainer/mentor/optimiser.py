"""Muon for the convolutions, which learn from far fewer samples by it, and Adam for the rest."""

from typing import Any, Sequence

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_DECAY = 0.03
_ADAM_SHARE = 0.15


def _orthogonalised(matrices: Tensor) -> Tensor:
    """Moves every singular value near to 1, by Newton-Schulz steps."""
    matrices = matrices / (matrices.square().sum((1, 2), keepdim=True).sqrt() + 1e-12)
    matrices = matrices.bfloat16() if matrices.is_cuda else matrices
    for _ in range(5):
        gram = matrices @ matrices.mT
        factor = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrices = torch.baddbmm(matrices, factor, matrices, beta=3.4445)
    return matrices.float()


class Optimiser:
    def __init__(self, model: nn.Module) -> None:
        self._model = model
        self._adam = torch.optim.AdamW([p for p in model.parameters() if p.dim() != 4],
                                       betas=(0.9, 0.99), weight_decay=_DECAY)
        shapes = {p.shape: None for p in model.parameters() if p.dim() == 4}
        self._groups = [[p for p in model.parameters() if p.shape == shape] for shape in shapes]
        self._momenta = [torch.stack(tuple(group)).detach().zero_() for group in self._groups]

    def step(self, all_gradients: Sequence[Tensor], size: float) -> None:
        for weights, gradient in zip(self._model.parameters(), all_gradients):
            weights.grad = gradient
        self._adam.param_groups[0]["lr"] = size * _ADAM_SHARE
        self._adam.step()
        for group, momentum in zip(self._groups, self._momenta):
            gradients = torch.stack([p.grad for p in group if p.grad is not None])
            momentum.mul_(_MOMENTUM).add_(gradients)
            steps = _orthogonalised(gradients.add_(momentum, alpha=_MOMENTUM).flatten(2))
            for weights, step in zip(group, steps.view(momentum.shape) / -_DECAY):
                weights.data.lerp_(step, size * _DECAY)

    def state(self) -> Any:
        return self._adam.state_dict(), self._momenta

    def restore(self, state: Any) -> None:
        self._adam.load_state_dict(state[0])
        self._momenta = state[1]
