"""Samples as tournaments/training/data/network_samples.hpp lays them out, and batches of them."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Sequence

import numpy as np
import torch

from ..settings import Targets
from ..tables import LABEL, Indices, Ragged, Rows, read_tables, tensor
from ..teaching import expected_scores, move_shares
from .batch import ENEMY_STONE, OWN_STONE, Batch

MAGIC = b"ZENONSMP"
SAMPLE = np.dtype([
    ("game", "<u4"), ("variant", "u1"), ("width", "u1"), ("height", "u1"), ("is_drawn", "u1"),
    *LABEL, ("is_narrowed", "u1"), ("moves", "<u2"),
])
MOVE = np.dtype([("cell", "<u2"), ("rating", "<i2"), ("effort", "<u4")])


@dataclass
class Samples:
    rows: Rows
    looks: Ragged
    moves: Ragged


def read_samples(paths: Sequence[Path]) -> Samples:
    rows, looks, moves = read_tables(paths, MAGIC, (SAMPLE, np.dtype("<u4"), MOVE))
    areas = rows["width"].astype(np.int64) * rows["height"]
    return Samples(rows, Ragged(looks, areas), Ragged(moves, rows["moves"]))


def by_kind(samples: Samples, chosen: Indices) -> list[Indices]:
    """Splits samples by variant and board size."""
    variants, widths, heights = (samples.rows[name][chosen].astype(np.int32)
                                 for name in ("variant", "width", "height"))
    kinds = variants << 16 | widths << 8 | heights
    return [chosen[kinds == kind] for kind in np.unique(kinds)]


def deal(samples: Samples, chosen: Indices, size: int,
         random: np.random.Generator) -> list[Indices]:
    """Shuffles samples into batches, each of one variant and board size."""
    groups = by_kind(samples, random.permutation(chosen))
    batches = [part for group in groups for part in np.array_split(group, ceil(len(group) / size))]
    return [batches[index] for index in random.permutation(len(batches))]


def batch_of(samples: Samples, chosen: Indices, targets: Targets) -> Batch:
    """The samples must be of one variant and board size."""
    rows = samples.rows[chosen]
    variant, width, height = (int(rows[name][0]) for name in ("variant", "width", "height"))
    looks = samples.looks.stack(chosen).view(np.int32)

    scores = expected_scores(rows, targets)
    half_draws = torch.minimum(scores, 1 - scores) * tensor(rows["is_drawn"], np.float32)
    outcomes = torch.stack([scores - half_draws, 2 * half_draws, 1 - scores - half_draws], dim=1)

    moves = samples.moves.take(chosen)
    owners = np.repeat(np.arange(len(rows)), rows["moves"])
    is_listed = (looks != OWN_STONE) & (looks != ENEMY_STONE) & (rows["is_narrowed"] == 0)[:, None]
    is_listed[owners, moves["cell"]] = True
    owners, moves = owners[moves["effort"] > 0], moves[moves["effort"] > 0]
    shares = np.zeros(is_listed.shape, np.float32)
    shares[owners, moves["cell"]] = move_shares(moves, np.bincount(owners), targets)
    return Batch(variant, torch.from_numpy(looks).view(-1, height, width),
                 tensor(rows["threats"], np.uint8), torch.from_numpy(is_listed), outcomes,
                 torch.from_numpy(shares))
