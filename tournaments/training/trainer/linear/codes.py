"""The vocabulary of core/lines: line shapes, cell codes and threat sets."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..mixes import mixes_of

Floats = NDArray[np.float32]


class Shape(IntEnum):
    """The line that a stone on a cell would be part of. A wide one has more ways to grow."""

    DEAD = 0
    ONE = 1
    OPEN_ONE = 2
    TWO = 3
    WIDE_TWO = 4
    OPEN_TWO = 5
    WIDE_OPEN_TWO = 6
    WIDEST_OPEN_TWO = 7
    THREE = 8
    WIDE_THREE = 9
    OPEN_THREE = 10
    WIDE_OPEN_THREE = 11
    FOUR = 12
    OPEN_FOUR = 13
    FIVE = 14
    FOUL = 15


#: By code, its four shapes, weakest first.
SHAPES = np.array(mixes_of(len(Shape)))
CODE_COUNT = len(SHAPES)
#: By pattern, which has four bits for the shape in each direction.
CODES = np.unique(np.sort(np.indices((len(Shape),) * 4).reshape(4, -1), axis=0).T
                  @ len(Shape) ** np.arange(4), return_inverse=True)[1].astype(np.int16)
#: Codes that no stone of their side has a part in. They make up the far reaches of the board.
IS_IDLE = (SHAPES <= Shape.OPEN_ONE).all(axis=1)
HAS_FIVE = (SHAPES == Shape.FIVE).any(axis=1)

THREAT_KINDS = 6
THREAT_SET_COUNT = 1 << THREAT_KINDS
#: By threat set, whether it holds each kind of threat.
THREAT_BITS = (np.arange(THREAT_SET_COUNT)[:, None] >> np.arange(THREAT_KINDS)) & 1
