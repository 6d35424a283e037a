"""Samples as tournaments/training/data/network_samples.hpp lays them out, and batches of them."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Sequence

import numpy as np
import torch

from ..settings import NetworkRecipe
from ..tables import LABEL, Indices, Ragged, Rows, read_tables, tensor
from ..teaching import expected_scores, move_shares

MAGIC = b"ZENONSMP"
SAMPLE = np.dtype([
    ("game", "<u4"), ("variant", "u1"), ("width", "u1"), ("height", "u1"), ("is_drawn", "u1"),
    *LABEL, ("is_narrowed", "u1"), ("moves", "<u2"),
])
MOVE = np.dtype([("cell", "<u2"), ("rating", "<i2"), ("effort", "<u4")])

_OWN_STONE, _ENEMY_STONE = 0xFFFF_FFFE, 0xFFFE_FFFF
_THREAT_INPUTS = 7
_AMPLE_ROOM = 400


@dataclass
class Samples:
    rows: Rows
    looks: Ragged
    moves: Ragged


def read_samples(paths: Sequence[Path]) -> Samples:
    rows, looks, moves = read_tables(paths, MAGIC, (SAMPLE, np.dtype("<u4"), MOVE))
    areas = rows["width"].astype(np.int64) * rows["height"]
    return Samples(rows, Ragged(looks, areas), Ragged(moves, rows["moves"]))


def deal(samples: Samples, chosen: Indices, size: int,
         random: np.random.Generator) -> list[Indices]:
    """Shuffles samples into batches, each of one variant and board size."""
    chosen = random.permutation(chosen)
    variants, widths, heights = (samples.rows[name][chosen].astype(np.int32)
                                 for name in ("variant", "width", "height"))
    kinds = variants << 16 | widths << 8 | heights
    groups = [chosen[kinds == kind] for kind in np.unique(kinds)]
    batches = [part for group in groups for part in np.array_split(group, ceil(len(group) / size))]
    return [batches[index] for index in random.permutation(len(batches))]


def _extras(threats: Rows, is_empty: Rows) -> Rows:
    bits = threats[:, :, None] >> np.arange(_THREAT_INPUTS) & 1
    room, area = is_empty.sum(axis=1), is_empty.shape[1]
    return np.column_stack([bits.reshape(len(bits), -1), 512 * (area - room) // area / 256,
                            np.minimum(room, _AMPLE_ROOM) / 256])


class Batch:
    def __init__(self, samples: Samples, chosen: Indices, recipe: NetworkRecipe,
                 device: torch.device) -> None:
        rows = samples.rows[chosen]
        self.variant, self.width, self.height = (
            int(rows[name][0]) for name in ("variant", "width", "height"))
        self.looks = samples.looks.stack(chosen)
        is_empty = (self.looks != _OWN_STONE) & (self.looks != _ENEMY_STONE)
        self.extras = tensor(_extras(rows["threats"], is_empty), np.float32).to(device)

        scores = expected_scores(rows, recipe)
        half_draws = torch.minimum(scores, 1 - scores) * tensor(rows["is_drawn"], np.float32)
        self.outcomes = torch.stack(
            [scores - half_draws, 2 * half_draws, 1 - scores - half_draws], dim=1).to(device)

        moves = samples.moves.take(chosen)
        owners = np.repeat(np.arange(len(rows)), rows["moves"])
        is_listed = is_empty & (rows["is_narrowed"] == 0)[:, None]
        is_listed[owners, moves["cell"]] = True
        self.is_listed = torch.from_numpy(is_listed).to(device)
        owners, moves = owners[moves["effort"] > 0], moves[moves["effort"] > 0]
        shares = np.zeros(is_listed.shape, np.float32)
        shares[owners, moves["cell"]] = move_shares(moves, np.bincount(owners), recipe)
        self.shares = torch.from_numpy(shares).to(device)
