"""SOAP (Vyas and others, 2024): Adam in the eigenbases of each matrix's gradients."""

from math import prod
from typing import Sequence

import torch
from torch import Tensor

_MOMENTUM, _MEMORY = 0.9, 0.99
_EPSILON = 1e-7
#: A table's rows are not mixed: it would cost more than the rest of a step.
_MOST_MIXED_ROWS = 128
_STEPS_PER_BASIS = 20

#: How many matrices, and their rows and columns.
Shape = tuple[int, ...]


class _Basis:
    """For the columns of a stack of matrices."""

    def __init__(self, count: int, columns: int, device: torch.device) -> None:
        self.vectors = torch.eye(columns, device=device).repeat(count, 1, 1)
        self._products = torch.zeros_like(self.vectors)

    def observe(self, gradients: Tensor) -> None:
        self._products.baddbmm_(gradients.mT, gradients, beta=_MEMORY)

    def renew(self) -> None:
        self.vectors.copy_(torch.linalg.eigh(self._products.double())[1])


class Soap:
    """For several vectors of weights that are laid out alike, and so share their bases."""

    def __init__(self, weights: Tensor, shapes: Sequence[Shape], decay: float) -> None:
        self._weights, self._shapes, self._decay = weights, shapes, decay
        self._means, self._squares = torch.zeros_like(weights), torch.zeros_like(weights)
        self._steps = weights.new_zeros(len(weights), 1)
        self._calls = 0
        self._bases = [
            (_Basis(count, rows, weights.device) if 1 < rows <= _MOST_MIXED_ROWS else None,
             _Basis(count, columns, weights.device)) for count, rows, columns in shapes]

    def _matrices(self, vectors: Tensor) -> list[Tensor]:
        pieces = torch.split(vectors, [prod(shape) for shape in self._shapes], dim=-1)
        return [piece.view(*vectors.shape[:-1], *shape)
                for piece, shape in zip(pieces, self._shapes)]

    def _rotated(self, vectors: Tensor, back: bool = False) -> Tensor:
        pieces = []
        for matrices, (left, right) in zip(self._matrices(vectors), self._bases):
            if left:
                matrices = (left.vectors if back else left.vectors.mT) @ matrices
            pieces.append((matrices @ (right.vectors.mT if back else right.vectors)).flatten(-3))
        return torch.cat(pieces, dim=-1)

    def step(self, gradient: Tensor, chosen: Sequence[int], size: Tensor) -> None:
        """Moves the chosen vectors, which all have this gradient."""
        for matrices, (left, right) in zip(self._matrices(gradient), self._bases):
            right.observe(matrices)
            if left:
                left.observe(matrices.mT)
        rotated, directions = self._rotated(gradient), []
        for index in chosen:
            steps = self._steps[index].add_(1)
            mean = self._means[index].lerp_(rotated, 1 - _MOMENTUM) / (1 - _MOMENTUM**steps)
            square = self._squares[index].lerp_(rotated**2, 1 - _MEMORY) / (1 - _MEMORY**steps)
            directions.append(mean / (square.sqrt() + _EPSILON))
        for index, direction in zip(chosen, self._rotated(torch.stack(directions), back=True)):
            self._weights[index] -= size * (direction + self._decay * self._weights[index])

    def follow_gradients(self) -> None:
        """To be called after each step. It stands apart because a GPU cannot replay it."""
        self._calls += 1
        if self._calls % _STEPS_PER_BASIS != 1:
            return
        means = self._rotated(self._means, back=True)
        for bases in self._bases:
            for basis in filter(None, bases):
                basis.renew()
        self._means.copy_(self._rotated(means))
