"""Reads the files of `zeno-match samples`, which tournaments/training/data/samples.hpp lays out."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

MAGIC = b"ZENOSMPL"
VERSION = 1

_ORIGIN = [("game", "<u4"), ("table", "u1")]
VALUE = np.dtype(_ORIGIN + [
    ("threats", "u1", 2), ("is_child", "u1"), ("static_rating", "<i2"), ("rating", "<i2"),
    ("effort", "<u4"), ("surprise", "<f4"), ("codes", "<u2"),
])
CODE = np.dtype([("feature", "<u2"), ("count", "u1")])
POLICY = np.dtype(_ORIGIN + [("cells", "<u2"), ("moves", "<u2")])
CELL = np.dtype([("codes", "<u2", 2), ("count", "<u2")])
MOVE = np.dtype([("codes", "<u2", 2), ("rating", "<i2"), ("effort", "<u4")])
_SECTIONS = (VALUE, CODE, POLICY, CELL, MOVE)
_HEADER = struct.Struct(f"<8sI{len(_SECTIONS)}Q")

Rows = NDArray[Any]
Indices = NDArray[np.int64]


class Ragged:
    """A list of rows for each sample, stored end to end."""

    def __init__(self, rows: Rows, lengths: Rows) -> None:
        self._rows = rows
        self._lengths = lengths.astype(np.int64)
        self._starts = np.cumsum(self._lengths) - self._lengths

    def take(self, samples: Indices) -> Rows:
        """The rows of some samples, end to end."""
        lengths = self._lengths[samples]
        shifts = self._starts[samples] - (np.cumsum(lengths) - lengths)
        return self._rows.take(np.repeat(shifts, lengths) + np.arange(lengths.sum()))


@dataclass
class Samples:
    values: Rows
    codes: Ragged
    policies: Rows
    cells: Ragged
    moves: Ragged


def _sections(path: Path) -> Iterator[Rows]:
    content = np.fromfile(path, np.uint8)
    if len(content) < _HEADER.size or bytes(content[:len(MAGIC)]) != MAGIC:
        raise ValueError(f"{path} is not a file of samples")
    _, version, *counts = _HEADER.unpack(bytes(content[:_HEADER.size]))
    if version != VERSION:
        raise ValueError(f"{path} has version {version}, and this trainer reads {VERSION}")
    sizes = [count * row.itemsize for count, row in zip(counts, _SECTIONS)]
    if _HEADER.size + sum(sizes) != len(content):
        raise ValueError(f"{path} is damaged: its length does not match its header")
    yield from np.split(content[_HEADER.size:], np.cumsum(sizes)[:-1])


def read_samples(paths: Sequence[Path]) -> Samples:
    by_section = zip(*(_sections(path) for path in paths))
    values, codes, policies, cells, moves = (
        np.concatenate(parts).view(row) for parts, row in zip(by_section, _SECTIONS))
    return Samples(values, Ragged(codes, values["codes"]), policies,
                   Ragged(cells, policies["cells"]), Ragged(moves, policies["moves"]))
