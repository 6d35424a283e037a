"""What both kinds of weights learn from a sample, and how a fit is paced and judged."""

from dataclasses import dataclass
from math import ceil

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from .samples import Rows, starts_of, tensor
from .settings import Targets

POINTS_PER_LOGIT = 200
#: A prime, or the games held out would fall in only some of the leagues that take turns.
_HELD_OUT_EVERY = 23


@dataclass(frozen=True)
class Losses:
    samples: int
    trained: float
    held_out: float  #: Not a number if no game was held out.

    def __str__(self) -> str:
        return f"{self.samples} samples, loss {self.trained:.4f}, held out {self.held_out:.4f}"


@dataclass(frozen=True)
class Fit:
    file: bytes
    value: Losses
    policy: Losses

    def __str__(self) -> str:
        return f"value: {self.value}\npolicy: {self.policy}"


def is_held_out(rows: Rows) -> NDArray[np.bool_]:
    held_out: NDArray[np.bool_] = rows["game"] % _HELD_OUT_EVERY == _HELD_OUT_EVERY - 1
    return held_out


def searched_scores(rows: Rows) -> Tensor:
    return torch.sigmoid(tensor(rows["rating"], np.float32) / POINTS_PER_LOGIT)


def expected_scores(rows: Rows, targets: Targets) -> Tensor:
    hindsight = np.where(rows["is_child"], targets.child_hindsight, targets.hindsight)
    return (searched_scores(rows) + tensor(hindsight * rows["surprise"], np.float32)).clamp(0, 1)


def move_shares(moves: Rows, lengths: Rows, targets: Targets) -> Tensor:
    """For the rated moves of several samples, end to end."""
    lengths = lengths[lengths > 0].astype(np.int64)
    starts = starts_of(lengths)
    scores = (moves["rating"] / targets.temperature
              + targets.effort_power * np.log1p(moves["effort"]))
    shares = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), lengths))
    return tensor(shares / np.repeat(np.add.reduceat(shares, starts), lengths), np.float32)


def pace(step: int, steps: int) -> float:
    """The share of the step size: a short rise, then a straight fall."""
    return min((step + 1) / ceil(steps / 20), 1 - step / steps)
