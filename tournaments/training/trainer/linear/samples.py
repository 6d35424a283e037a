"""Samples as tournaments/training/data/linear_samples.hpp lays them out."""

from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

import numpy as np

from ..tables import LABEL, Ragged, Rows, read_tables

MAGIC = b"ZENOSMPL"

_ORIGIN = [("game", "<u4"), ("table", "u1")]
VALUE = np.dtype([*_ORIGIN, *LABEL, ("codes", "<u2")])
CODE = np.dtype([("feature", "<u2"), ("count", "u1")])
POLICY = np.dtype(_ORIGIN + [("cells", "<u2"), ("moves", "<u2")])
CELL = np.dtype([("codes", "<u2", 2), ("count", "<u2")])
MOVE = np.dtype([("codes", "<u2", 2), ("rating", "<i2"), ("effort", "<u4")])


@dataclass
class Samples:
    values: Rows
    codes: Ragged
    policies: Rows
    cells: Ragged
    moves: Ragged


def read_samples(paths: Sequence[Path]) -> Samples:
    values, codes, policies, cells, moves = read_tables(
        paths, MAGIC, (VALUE, CODE, POLICY, CELL, MOVE))
    return Samples(values, Ragged(codes, values["codes"]), policies,
                   Ragged(cells, policies["cells"]), Ragged(moves, policies["moves"]))
