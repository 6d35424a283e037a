"""Generation zero: rules of thumb, good enough to play the first games."""

from itertools import combinations
from typing import Sequence

import numpy as np

from ..targets import POINTS_PER_LOGIT
from .codes import IS_IDLE, SHAPES, THREAT_BITS, Floats
from .weights import TABLE_COUNT, Weights

# Each row runs over the shapes: dead, ones, twos, threes, fours, five and foul.
_POINTS = (0, 0, 0, 0.5, 1, 2, 3, 3.5, 4, 5, 11, 14, 12, 35, 60, -10)
_POLICY = (0, 0.1, 0.2, 0.4, 0.5, 0.9, 1.1, 1.2, 1.1, 1.3, 2.3, 2.7, 2, 7, 9, 0)
#: Lines that cross are worth more than their sum, by the product of these.
_FORCE = (0, 0, 0, 0.05, 0.05, 0.15, 0.2, 0.2, 0.25, 0.3, 0.9, 0.9, 1, 1, 0, 0)
_CROSSING_POINTS = 60
_CROSSING_POLICY = 2.5
#: For an open four, a four-three, a four, a double three, an open three and two open twos.
_MOVER_THREAT_POINTS = (600, 300, 20, 300, 50, 20)
_WAITER_THREAT_POINTS = (-60, -60, -5, -40, -10, -5)
_WAITER_SHARE = 0.75


def _by_code(by_shape: Sequence[float], per_crossing: float) -> Floats:
    force = np.array(_FORCE)[SHAPES]
    crossings = sum(force[:, a] * force[:, b] for a, b in combinations(range(4), 2))
    total: Floats = np.array(by_shape)[SHAPES].sum(axis=1) + per_crossing * crossings
    return total


def _for_every_table(part: Floats) -> Floats:
    return np.repeat(part[None], TABLE_COUNT, axis=0).astype(np.float32)


def starter_weights() -> Weights:
    value = _by_code(_POINTS, _CROSSING_POINTS) * ~IS_IDLE / POINTS_PER_LOGIT
    policy = _by_code(_POLICY, _CROSSING_POLICY)
    threats = np.add.outer(THREAT_BITS @ _MOVER_THREAT_POINTS, THREAT_BITS @ _WAITER_THREAT_POINTS)
    return Weights(
        value=_for_every_table(np.stack([value, -_WAITER_SHARE * value])),
        threats=_for_every_table(threats / POINTS_PER_LOGIT),
        policy=_for_every_table(np.stack([policy, _WAITER_SHARE * policy])),
    )
