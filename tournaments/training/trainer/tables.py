"""Reads the files of `zeno-match samples`, which tournaments/training/data/tables.hpp lays out."""

import struct
from pathlib import Path
from typing import Any, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

VERSION = 1
LABEL: list[tuple[Any, ...]] = [
    ("threats", "u1", 2), ("is_child", "u1"), ("static_rating", "<i2"), ("rating", "<i2"),
    ("effort", "<u4"), ("surprise", "<f4"),
]

Rows = NDArray[Any]
Indices = NDArray[np.int64]


def tensor(array: Rows, dtype: type) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, dtype))


def starts_of(lengths: Rows) -> Indices:
    starts: Indices = np.cumsum(lengths, dtype=np.int64) - lengths
    return starts


class Ragged:
    """A list of rows for each sample, stored end to end."""

    def __init__(self, rows: Rows, lengths: Rows) -> None:
        self._rows = rows
        self._lengths = lengths.astype(np.int64)
        self._starts = starts_of(self._lengths)

    def take(self, samples: Indices) -> Rows:
        """The rows of some samples, end to end."""
        lengths = self._lengths[samples]
        shifts = self._starts[samples] - starts_of(lengths)
        return self._rows.take(np.repeat(shifts, lengths) + np.arange(lengths.sum()))

    def stack(self, samples: Indices) -> Rows:
        """The same for samples with equally many rows, and much faster."""
        windows = np.lib.stride_tricks.sliding_window_view(self._rows, self._lengths[samples[0]])
        stacked: Rows = windows[self._starts[samples]]
        return stacked


def _read_one(path: Path, magic: bytes, rows: Sequence[np.dtype[Any]]) -> list[Rows]:
    header = struct.Struct(f"<8sI{len(rows)}Q")
    with path.open("rb") as file:
        start = file.read(header.size)
    if len(start) < header.size or not start.startswith(magic):
        raise ValueError(f"{path} is not a file of samples for these weights")
    _, version, *counts = header.unpack(start)
    if version != VERSION:
        raise ValueError(f"{path} has version {version}, and this trainer reads {VERSION}")
    sizes = [count * row.itemsize for count, row in zip(counts, rows)]
    if header.size + sum(sizes) != path.stat().st_size:
        raise ValueError(f"{path} is damaged: its length does not match its header")
    return np.split(np.memmap(path, mode="r")[header.size:], np.cumsum(sizes)[:-1])


def read_tables(paths: Sequence[Path], magic: bytes, rows: Sequence[np.dtype[Any]]) -> list[Rows]:
    """Each table, joined over the files."""
    by_table = zip(*(_read_one(path, magic, rows) for path in paths))
    return [np.concatenate(parts).view(row) for parts, row in zip(by_table, rows)]
