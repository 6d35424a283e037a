"""Batches from samples."""

from math import ceil

import numpy as np
import torch

from ..samples import Indices, Samples, tensor
from ..settings import Targets
from ..targets import expected_scores, move_shares, searched_scores
from .batch import Batch


def deal(samples: Samples, chosen: Indices, size: int,
         random: np.random.Generator) -> list[Indices]:
    """Shuffles samples into batches, each of one variant and board size."""
    groups = samples.by_kind(random.permutation(chosen))
    batches = [part for group in groups for part in np.array_split(group, ceil(len(group) / size))]
    return [batches[index] for index in random.permutation(len(batches))]


def batch_of(samples: Samples, chosen: Indices, targets: Targets) -> Batch:
    """The samples must be of one variant and board size."""
    rows = samples.rows[chosen]
    variant, width, height = (int(rows[name][0]) for name in ("variant", "width", "height"))
    states, is_listed, owners, moves = samples.cells(chosen)

    scores = expected_scores(rows, targets)
    half_draws = torch.minimum(scores, 1 - scores) * tensor(rows["is_drawn"], np.float32)
    outcomes = torch.stack([scores - half_draws, 2 * half_draws, 1 - scores - half_draws], dim=1)

    shares = np.zeros(is_listed.shape, np.float32)
    shares[owners, moves["cell"]] = move_shares(moves, np.bincount(owners), targets)
    return Batch(variant, torch.from_numpy(states).view(-1, height, width),
                 tensor(rows["threats"], np.uint8), torch.from_numpy(is_listed), outcomes,
                 torch.from_numpy(shares), searched_scores(rows))
