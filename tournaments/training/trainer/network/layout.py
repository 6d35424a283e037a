"""The network's layers, number formats and file, as in core/network/layers.hpp."""

import struct
from dataclasses import astuple, dataclass
from math import prod

import numpy as np
import torch
from torch import Tensor

from ..files import HEADER_BYTES, with_header
from .architecture import GROUP_CHANNELS, Architecture

MAGIC = b"ZENONETW"
VERSION = 3
_ARCHITECTURE = struct.Struct("<3I")
#: Freestyle, standard, renju for Black, renju for White, caro.
VARIANT_COUNT = 5
MESSAGE_RADIUS = 4
EXTRA_INPUTS = 16
FIRST_WIDTH = 64
SECOND_WIDTH = 32
OUTCOME_WIDTH = 16
#: It follows those of a win, a draw and a loss.
UNCERTAINTY_OUTPUT = 3
POLICY_PER_LOGIT = 8

SHAPE_COUNT = 16
GRADES = (0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 6, 7)
GRADE_COUNT = 8
EDGE_RANGE = 4
OWN_STONE_ROW, ENEMY_STONE_ROW, FIRST_EDGE_ROW = 1, 2, 3
MIX_COUNT = 330
FIRST_LINE_ROW = 18
FIRST_MOVER_ROW = FIRST_LINE_ROW + SHAPE_COUNT * SHAPE_COUNT
ROW_COUNT = FIRST_MOVER_ROW + 2 * MIX_COUNT

WEIGHT_PLACES, KERNEL_PLACES = 10, 15
MAX_MESSAGE = 511 / 2**7
MAX_FEATURE = 1023 / 2**7
MAX_FEATURE_SUM = 65535 / 2**7
SUM_DIVISOR = 32
MAX_HEAD_VALUE = 4095 / 2**8

Parts = dict[str, Tensor]


@dataclass(frozen=True)
class Part:
    name: str
    shape: tuple[int, ...]
    places: int
    limit: int
    spread: float = 0  #: Of random weights.
    stored_as: str = "<i2"
    is_paired: bool = False  #: A matrix, stored by pairs of inputs.


def _matrix(name: str, inputs: int, outputs: int, *groups: int, gain: float = 1) -> Part:
    return Part(name, (*groups, inputs // 2, outputs, 2), WEIGHT_PLACES, 2047,
                gain * inputs ** -0.5, is_paired=True)


def unpaired(stored: Tensor) -> Tensor:
    """By input and output."""
    return stored.transpose(-1, -2).flatten(-3, -2)


def matrix_of(stored: Tensor) -> Tensor:
    return unpaired(stored).clamp(-2, 2)


def _dense(name: str, inputs: int, outputs: int, *groups: int, gain: float = 1,
           input_places: int = 8) -> list[Part]:
    return [_matrix(name, inputs, outputs, *groups, gain=gain),
            Part(name + "_biases", (*groups, outputs), WEIGHT_PLACES + input_places, 1 << 24,
                 stored_as="<i4")]


def _parts(architecture: Architecture) -> list[Part]:
    """In the order of the file. Parts are indexed by block first, and then by group."""
    channels, groups, blocks = architecture.channels, architecture.groups, architecture.blocks
    kernel = (2, MESSAGE_RADIUS, GROUP_CHANNELS)
    return [
        Part("rows", (groups, ROW_COUNT, 2 * GROUP_CHANNELS), 7, 1023, 0.03),
        Part("message_kernel", (groups, *kernel), KERNEL_PLACES, 32767, 0.2),
        *_dense("send", channels, GROUP_CHANNELS, blocks, input_places=7),
        Part("block_kernel", (blocks, *kernel), KERNEL_PLACES, 32767, 0.2),
        Part("own_weights", (blocks, groups, GROUP_CHANNELS), KERNEL_PLACES, 32767, 0.3),
        Part("gates", (blocks, FIRST_MOVER_ROW, GROUP_CHANNELS), 7, 1023, 0.03),
        *_dense("context", channels, GROUP_CHANNELS, blocks, gain=0.1, input_places=7),
        *_dense("receive", GROUP_CHANNELS, GROUP_CHANNELS, blocks, groups, gain=0.2,
                input_places=7),
        _matrix("first_of_board", 2 * GROUP_CHANNELS, FIRST_WIDTH, groups),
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
        self.stored = np.dtype([(part.name, part.stored_as, (prod(part.shape),))
                                for part in self.parts])
        self.units = self.by_part([2**part.places for part in self.parts])
        self.limits = self.by_part([part.limit for part in self.parts]) / self.units

    def by_part(self, numbers: list[float]) -> Tensor:
        """A number for each part, spread over its weights."""
        return torch.cat([torch.full((prod(part.shape),), float(number))
                          for part, number in zip(self.parts, numbers)])

    def parts_of(self, weights: Tensor) -> Parts:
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
    head = _ARCHITECTURE.pack(*astuple(layout.architecture))
    return with_header(MAGIC, head + layers.tobytes(), VERSION)


def decode(file: bytes) -> tuple[Layout, Tensor]:
    body = file[HEADER_BYTES:]
    damaged = ValueError("the weights to start from are damaged, or not a network that is known")
    version = next((each for each in range(1, VERSION + 1)
                    if file == with_header(MAGIC, body, each)), 0)
    if version == 1:
        layout = Layout()
    elif version and len(body) >= _ARCHITECTURE.size:
        try:
            layout = Layout(Architecture(*_ARCHITECTURE.unpack_from(body)))
        except ValueError as error:
            raise damaged from error
        body = body[_ARCHITECTURE.size:]
    else:
        raise damaged
    if len(body) != VARIANT_COUNT * layout.stored.itemsize:
        raise damaged
    layers = np.frombuffer(body, layout.stored)
    units = np.concatenate([layers[part.name] for part in layout.parts], axis=1)
    variants = torch.from_numpy(units.astype(np.float32)) / layout.units
    if version < 3:  # The uncertainty's weights were padding then, and may be anything.
        for parts in map(layout.parts_of, variants):
            parts["outcomes"][:, UNCERTAINTY_OUTPUT] = 0
            parts["outcomes_biases"][UNCERTAINTY_OUTPUT] = 0
    return layout, variants
