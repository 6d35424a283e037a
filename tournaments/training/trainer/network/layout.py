"""The network's layers, number formats and file, as in core/network/layers.hpp."""

import struct
from dataclasses import dataclass
from math import prod

import numpy as np
import torch
from torch import Tensor

from ..files import HEADER_BYTES, with_header
from .architecture import CHANNEL_COUNTS, GROUP_CHANNELS, Architecture, Switch

MAGIC = b"ZENONETW"
_ARCHITECTURE = struct.Struct("<II")
#: Freestyle, standard, renju for Black, renju for White, caro.
VARIANT_COUNT = 5
MESSAGE_RADIUS = 4
REGION_COUNT = 9
REGION_WIDTH = 32
EXTRA_INPUTS = 16
FIRST_WIDTH = 64
SECOND_WIDTH = 32
OUTCOME_WIDTH = 16
FORCED_WIN_OUTPUT = 3
POLICY_PER_LOGIT = 8

SHAPE_COUNT = 16
GRADE_COUNT = 8
MIX_COUNT = 330
FIRST_LINE_ROW = 18
FIRST_MOVER_ROW = FIRST_LINE_ROW + SHAPE_COUNT * SHAPE_COUNT
FIRST_HALF_LINE_ROW = FIRST_MOVER_ROW + 2 * MIX_COUNT
HALF_LINE_CELLS = 5
HALF_LINE_COUNT = 364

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
    spread: float = 0  #: Of random weights.
    stored_as: str = "<i2"


def _matrix(name: str, inputs: int, outputs: int, *groups: int) -> Part:
    return Part(name, (*groups, inputs // 2, outputs, 2), 10, 2047, inputs ** -0.5)


def _dense(name: str, inputs: int, outputs: int, *groups: int) -> list[Part]:
    return [_matrix(name, inputs, outputs, *groups),
            Part(name + "_biases", (*groups, outputs), 18, 1 << 24, stored_as="<i4")]


def _parts(architecture: Architecture) -> list[Part]:
    """In the order of the file. A part that each group has for itself is indexed by group first."""
    groups, has = architecture.groups, architecture.has
    rows = FIRST_HALF_LINE_ROW + HALF_LINE_COUNT * has(Switch.LINES)
    return [
        Part("rows", (groups, rows, 2 * GROUP_CHANNELS), 7, 1023, 0.03),
        Part("message_kernel", (groups, 2, MESSAGE_RADIUS, GROUP_CHANNELS), 15, 32767, 0.2),
        *[Part("convolution", (groups, 2, GROUP_CHANNELS), 15, 32767)] * has(Switch.CONVOLUTION),
        *_dense("region", 2 * GROUP_CHANNELS, REGION_WIDTH, groups) * has(Switch.REGIONS),
        _matrix("first_of_board", 2 * GROUP_CHANNELS, FIRST_WIDTH, groups),
        *[_matrix("first_of_regions", REGION_WIDTH, FIRST_WIDTH, groups)] * has(Switch.REGIONS),
        *_dense("first", EXTRA_INPUTS, FIRST_WIDTH),
        *_dense("second", FIRST_WIDTH, SECOND_WIDTH),
        *_dense("outcomes", SECOND_WIDTH, OUTCOME_WIDTH),
        *_dense("policy", FIRST_WIDTH, GROUP_CHANNELS, groups),
    ]


class Layout:
    """Where the parts lie among one variant's weights."""

    def __init__(self, architecture: Architecture = Architecture()) -> None:
        self.architecture = architecture
        self.parts = _parts(architecture)
        self.stored = np.dtype([(part.name, part.stored_as, prod(part.shape))
                                for part in self.parts])
        self.units = self.by_part([2**part.places for part in self.parts])
        self.limits = self.by_part([part.limit for part in self.parts]) / self.units

    def by_part(self, numbers: list[float]) -> Tensor:
        """A number for each part, spread over its weights."""
        return torch.cat([torch.full((prod(part.shape),), float(number))
                          for part, number in zip(self.parts, numbers)])

    def parts_of(self, weights: Tensor) -> dict[str, Tensor]:
        pieces = torch.split(weights, [prod(part.shape) for part in self.parts])
        return {part.name: piece.view(part.shape) for part, piece in zip(self.parts, pieces)}


def encode(layout: Layout, variants: Tensor) -> bytes:
    if not variants.isfinite().all():
        raise ValueError("the fit diverged: some weights are not finite")
    layers = np.zeros(VARIANT_COUNT, layout.stored)
    rounded = (variants.clamp(-layout.limits, layout.limits) * layout.units).round()
    for stored, weights in zip(layers, rounded):
        for name, units in layout.parts_of(weights).items():
            stored[name] = units.flatten().numpy()
    head = _ARCHITECTURE.pack(layout.architecture.channels, layout.architecture.switches)
    return with_header(MAGIC, head + layers.tobytes(), 2)


def decode(file: bytes) -> tuple[Layout, Tensor]:
    body = file[HEADER_BYTES:]
    damaged = ValueError("the weights to start from are damaged, or not a network that is known")
    if file == with_header(MAGIC, body, 1):
        layout = Layout()
    elif file == with_header(MAGIC, body, 2) and len(body) >= _ARCHITECTURE.size:
        channels, switches = _ARCHITECTURE.unpack_from(body)
        if channels not in CHANNEL_COUNTS or switches > sum(Switch):
            raise damaged
        layout, body = Layout(Architecture(channels, Switch(switches))), body[_ARCHITECTURE.size:]
    else:
        raise damaged
    if len(body) != VARIANT_COUNT * layout.stored.itemsize:
        raise damaged
    layers = np.frombuffer(body, layout.stored)
    units = np.concatenate([layers[part.name] for part in layout.parts], axis=1)
    return layout, torch.from_numpy(units.astype(np.float32)) / layout.units
