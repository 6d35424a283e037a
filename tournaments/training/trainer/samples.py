"""Reads what tournaments/training/data/sample_file.hpp lays out."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

MAGIC = b"ZENONSMP"
VERSION = 1
LABEL: list[tuple[Any, ...]] = [
    ("threats", "u1", 2), ("is_child", "u1"), ("static_rating", "<i2"), ("rating", "<i2"),
    ("effort", "<u4"), ("surprise", "<f4"),
]
SAMPLE = np.dtype([
    ("game", "<u4"), ("variant", "u1"), ("width", "u1"), ("height", "u1"), ("is_drawn", "u1"),
    *LABEL, ("is_narrowed", "u1"), ("moves", "<u2"),
])
MOVE = np.dtype([("cell", "<u2"), ("rating", "<i2"), ("effort", "<u4")])
_TABLES = (SAMPLE, np.dtype("<i4"), MOVE)
#: As in core/board/cell_state.hpp, but signed, since PyTorch has no unsigned 32-bit numbers.
OWN_STONE, ENEMY_STONE = 0xFFFF_FFFE - 2**32, 0xFFFE_FFFF - 2**32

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


@dataclass
class Samples:
    rows: Rows
    states: Ragged
    moves: Ragged

    def by_kind(self, chosen: Indices) -> list[Indices]:
        """Splits samples by variant and board size."""
        variants, widths, heights = (self.rows[name][chosen].astype(np.int32)
                                     for name in ("variant", "width", "height"))
        kinds = variants << 16 | widths << 8 | heights
        return [chosen[kinds == kind] for kind in np.unique(kinds)]

    def cells(self, chosen: Indices) -> tuple[Rows, Rows, Indices, Rows]:
        """For samples of one board size: by sample and cell, its state and whether it is listed;
        and the rated moves end to end, each with the place of its sample in `chosen`."""
        rows, states, moves = self.rows[chosen], self.states.stack(chosen), self.moves.take(chosen)
        owners = np.repeat(np.arange(len(rows)), rows["moves"])
        is_listed = (states != OWN_STONE) & (states != ENEMY_STONE)
        is_listed[rows["is_narrowed"] != 0] = False
        is_listed[owners, moves["cell"]] = True
        is_rated = moves["effort"] > 0
        return states, is_listed, owners[is_rated], moves[is_rated]


def _header(rows: Sequence[np.dtype[Any]]) -> struct.Struct:
    return struct.Struct(f"<8sI{len(rows)}Q")


def _read_one(path: Path, magic: bytes, rows: Sequence[np.dtype[Any]]) -> list[Rows]:
    header = _header(rows)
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


def _samples_of(rows: Rows, states: Rows, moves: Rows) -> Samples:
    areas = rows["width"].astype(np.int64) * rows["height"]
    return Samples(rows, Ragged(states, areas), Ragged(moves, rows["moves"]))


def read_samples(paths: Sequence[Path]) -> Samples:
    return _samples_of(*read_tables(paths, MAGIC, _TABLES))


def read_chunk(pipe: IO[bytes]) -> Samples:
    """The next file of samples in a stream of them."""
    def take(length: int) -> bytes:
        content = pipe.read(length)
        if len(content) < length:
            raise ValueError("the stream of samples has ended")
        return content

    header = _header(_TABLES)
    _, _, *counts = header.unpack(take(header.size))
    return _samples_of(*(np.frombuffer(take(count * row.itemsize), row)
                         for count, row in zip(counts, _TABLES)))
