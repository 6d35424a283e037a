"""The network's shape, number formats and file, as in core/network/layers.hpp."""

from dataclasses import dataclass
from math import prod

import numpy as np
import torch
from torch import Tensor

from ..files import with_header

MAGIC = b"ZENONETW"
#: Freestyle, standard, renju for Black, renju for White, caro.
VARIANT_COUNT = 5
CHANNELS = 32
SENT_CHANNELS = 32
MESSAGE_RADIUS = 4
EXTRA_INPUTS = 16
FIRST_WIDTH = 64
SECOND_WIDTH = 32
OUTCOME_WIDTH = 16
POLICY_PER_LOGIT = 8

SHAPE_COUNT = 16
GRADE_COUNT = 8
MIX_COUNT = 330
FIRST_LINE_ROW = 18
FIRST_MOVER_ROW = FIRST_LINE_ROW + SHAPE_COUNT * SHAPE_COUNT
ROW_COUNT = FIRST_MOVER_ROW + 2 * MIX_COUNT

MAX_MESSAGE = 511 / 2**7
MAX_FEATURE = 1023 / 2**7
MAX_FEATURE_SUM = 65535 / 2**7
SUM_DIVISOR = 32
MAX_HEAD_VALUE = 4095 / 2**8


@dataclass(frozen=True)
class Part:
    name: str
    shape: tuple[int, ...]
    places: int
    limit: int
    stored_as: str = "<i2"


def _dense(name: str, inputs: int, outputs: int) -> list[Part]:
    return [Part(name, (inputs // 2, outputs, 2), 10, 2047),
            Part(name + "_biases", (outputs,), 18, 1 << 24, "<i4")]


PARTS = [
    Part("rows", (ROW_COUNT, CHANNELS + SENT_CHANNELS), 7, 1023),
    Part("message_kernel", (2, MESSAGE_RADIUS, SENT_CHANNELS), 15, 32767),
    *_dense("first", 2 * CHANNELS + EXTRA_INPUTS, FIRST_WIDTH),
    *_dense("second", FIRST_WIDTH, SECOND_WIDTH),
    *_dense("outcomes", SECOND_WIDTH, OUTCOME_WIDTH),
    *_dense("policy", FIRST_WIDTH, CHANNELS),
]
_LAYERS = np.dtype([(part.name, part.stored_as, prod(part.shape)) for part in PARTS])


def by_part(numbers: list[float]) -> Tensor:
    """A number for each part, spread over its weights."""
    return torch.cat([torch.full((prod(part.shape),), float(number))
                      for part, number in zip(PARTS, numbers)])


_UNITS = by_part([2**part.places for part in PARTS])
LIMITS = by_part([part.limit for part in PARTS]) / _UNITS


def parts_of(weights: Tensor) -> dict[str, Tensor]:
    """Of one variant's weights, which lie end to end."""
    pieces = torch.split(weights, [prod(part.shape) for part in PARTS])
    return {part.name: piece.view(part.shape) for part, piece in zip(PARTS, pieces)}


def encode(variants: Tensor) -> bytes:
    if not variants.isfinite().all():
        raise ValueError("the fit diverged: some weights are not finite")
    layers = np.zeros(VARIANT_COUNT, _LAYERS)
    for stored, weights in zip(layers, variants):
        for name, units in parts_of((weights.clamp(-LIMITS, LIMITS) * _UNITS).round()).items():
            stored[name] = units.flatten().numpy()
    return with_header(MAGIC, layers.tobytes())


def decode(file: bytes) -> Tensor:
    body = file[-VARIANT_COUNT * _LAYERS.itemsize:]
    if file != with_header(MAGIC, body):
        raise ValueError("the weights to start from are damaged, or are not a network's")
    layers = np.frombuffer(body, _LAYERS)
    units = np.concatenate([layers[part.name] for part in PARTS], axis=1)
    return torch.from_numpy(units.astype(np.float32)) / _UNITS
