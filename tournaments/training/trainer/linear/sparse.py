"""Sparse operations whose gradients PyTorch works out several times slower by itself."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag


class _Lookup(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        table, ctx.indices = inputs
        ctx.size = len(table)
        return torch.index_select(table, 0, ctx.indices)

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[Tensor, None]:
        return torch.bincount(ctx.indices, gradients[0], ctx.size), None


def look_up(tables: Tensor, indices: Tensor) -> Tensor:
    """`tables.flatten()[indices]`."""
    weights: Tensor = _Lookup.apply(tables.flatten(), indices)
    return weights


class _CompressedRows:
    def __init__(self, matrix: Tensor) -> None:
        matrix = matrix.coalesce()
        rows, self._columns = matrix.indices()
        self._starts = torch.searchsorted(rows, torch.arange(len(matrix)))
        self._values = matrix.values()

    def times(self, dense: Tensor) -> Tensor:
        return embedding_bag(self._columns, dense.detach().contiguous(), self._starts, mode="sum",
                             per_sample_weights=self._values)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any, **_: Any) -> Tensor:
        dense, matrix, ctx.transposed = inputs
        product: Tensor = matrix.times(dense)
        return product

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[Tensor, None, None]:
        return ctx.transposed.times(gradients[0]), None, None


class SparseMatrix:
    """A constant matrix that multiplies dense ones."""

    def __init__(self, matrix: Tensor) -> None:
        self.shape = matrix.shape
        self._both_ways = _CompressedRows(matrix), _CompressedRows(matrix.t())

    def __matmul__(self, dense: Tensor) -> Tensor:
        product: Tensor = _Product.apply(dense, *self._both_ways)
        return product
