"""What the linear weights see of samples: how many cells have each code."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Iterator, Sequence

import numpy as np

from ..files import has_magic
from ..samples import (ENEMY_STONE, LABEL, OWN_STONE, Indices, Ragged, Rows, Samples, read_samples,
                       read_tables)
from ..sources import Source
from .codes import CODE_COUNT, CODES, IS_IDLE, THREAT_SET_COUNT

#: Release 0.1.0 stored the five tables below in files with this name.
_STORED_MAGIC = b"ZENOSMPL"
_ORIGIN = [("game", "<u4"), ("table", "u1")]
_VALUE = np.dtype([*_ORIGIN, *LABEL, ("codes", "<u2")])
_CODE = np.dtype([("feature", "<u2"), ("count", "u1")])  #: The waiter's codes follow the mover's.
_POLICY = np.dtype(_ORIGIN + [("cells", "<u2"), ("moves", "<u2")])
_CELL = np.dtype([("codes", "<u2", 2), ("count", "<u2")])
_MOVE = np.dtype([("codes", "<u2", 2), ("rating", "<i2"), ("effort", "<u4")])

#: Outside renju the two sides' tables are fitted as one.
_TABLE_OF_VARIANT = np.array([0, 2, 4, 5, 6])
_SAMPLES_AT_ONCE = 4096
_AMPLE_SAMPLES = 800_000
_MOST_CELLS_PER_ROW = 255


@dataclass
class Features:
    values: Rows
    codes: Ragged
    policies: Rows
    cells: Ragged  #: The listed ones, by their two codes.
    moves: Ragged


def _table(row: np.dtype[np.void], **columns: Rows) -> Rows:
    table = np.zeros(len(next(iter(columns.values()))), row)
    for name, column in columns.items():
        table[name] = column
    return table


def _tally(owners: Indices, keys: Rows) -> tuple[Indices, Indices, Indices]:
    """The distinct pairs of an owner and a key, and the count of each."""
    pairs, counts = np.unique(owners << 32 | keys, return_counts=True)
    return pairs >> 32, pairs & 0xFFFF_FFFF, counts


def _value_tables(rows: Rows, codes: Rows, is_empty: Rows) -> list[Rows]:
    counted = is_empty[..., None] & ~IS_IDLE[codes]
    owners, features, counts = _tally(np.nonzero(counted)[0], (codes + [0, CODE_COUNT])[counted])
    # Only the largest boards have more cells of one code than a row can count.
    parts = (counts + _MOST_CELLS_PER_ROW - 1) // _MOST_CELLS_PER_ROW
    split_counts = np.full(parts.sum(), _MOST_CELLS_PER_ROW)
    split_counts[parts.cumsum() - 1] = (counts - 1) % _MOST_CELLS_PER_ROW + 1
    values = _table(_VALUE, game=rows["game"], table=_TABLE_OF_VARIANT[rows["variant"]],
                    codes=np.bincount(owners, parts, len(rows)),
                    **{name: rows[name] for name, *_ in LABEL})
    values["threats"] %= THREAT_SET_COUNT
    return [values, _table(_CODE, feature=features.repeat(parts), count=split_counts)]


def _tables(samples: Samples, chosen: Indices) -> list[Rows]:
    rows = samples.rows[chosen]
    states, is_listed, movers, moves = samples.cells(chosen)
    codes = CODES[states.view("<u2").reshape(*states.shape, 2)]
    move_counts = np.bincount(movers, minlength=len(rows))
    has_policy = move_counts > 0
    is_listed &= has_policy[:, None]
    owners, pairs, counts = _tally(np.nonzero(is_listed)[0], codes[is_listed] @ [CODE_COUNT, 1])
    policies = _table(_POLICY, game=rows["game"], table=_TABLE_OF_VARIANT[rows["variant"]],
                      cells=np.bincount(owners, minlength=len(rows)), moves=move_counts)
    return [*_value_tables(rows, codes, (states != OWN_STONE) & (states != ENEMY_STONE)),
            policies[has_policy],
            _table(_CELL, codes=np.column_stack(np.divmod(pairs, CODE_COUNT)), count=counts),
            _table(_MOVE, codes=codes[movers, moves["cell"]], rating=moves["rating"],
                   effort=moves["effort"])]


def _tables_by_part(samples: Samples) -> Iterator[list[Rows]]:
    for kind in samples.by_kind(np.arange(len(samples.rows))):
        for chosen in np.array_split(kind, ceil(len(kind) / _SAMPLES_AT_ONCE)):
            yield _tables(samples, chosen)


def _joined(parts: list[list[Rows]]) -> Features:
    if not parts:
        raise ValueError("there are no samples to fit: play more games")
    tables: list[Rows] = [np.concatenate(table) for table in zip(*parts)]
    values, codes, policies, cells, moves = tables
    return Features(values, Ragged(codes, values["codes"]), policies,
                    Ragged(cells, policies["cells"]), Ragged(moves, policies["moves"]))


def read_features(paths: Sequence[Path]) -> Features:
    """From files of samples."""
    parts = []
    for path in paths:
        if has_magic(path, _STORED_MAGIC):
            parts.append(read_tables([path], _STORED_MAGIC, (_VALUE, _CODE, _POLICY, _CELL, _MOVE)))
        else:
            parts += _tables_by_part(read_samples([path]))
    return _joined(parts)


def draw_features(source: Source) -> Features:
    """Of one pass, or of as much of it as the few weights need."""
    parts: list[list[Rows]] = []
    while sum(len(values) for values, *_ in parts) < min(source.samples, _AMPLE_SAMPLES):
        parts += _tables_by_part(next(source.chunks))
    return _joined(parts)
