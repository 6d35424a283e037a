"""The live cells of a batch, end to end, with the rows that they pick: see core/network/inputs.hpp.

Cell 0 stands for all that are not live. It and the padding at the end belong to no sample.
"""

from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from ..mixes import mixes_of
from ..samples import OWN_STONE
from .batch import is_stone
from .layout import (EDGE_RANGE, ENEMY_STONE_ROW, FIRST_EDGE_ROW, FIRST_LINE_ROW, FIRST_MOVER_ROW,
                     GRADE_COUNT, GRADES, MESSAGE_RADIUS, MIX_COUNT, OWN_STONE_ROW, SHAPE_COUNT)

#: Down and across, in the order of a pattern's shapes.
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Cells(NamedTuple):
    lines: Tensor  #: By direction: the row for the two sides' shapes.
    mixes: Tensor  #: The mover's row, or a stone's, and the waiter's.
    edges: Tensor
    neighbours: Tensor  #: By direction, distance and side.
    owners: Tensor  #: Each cell's sample, or the count of samples.
    members: Tensor  #: By sample: its cells, and then zeros.


@cache
def _pattern_tables(device: torch.device) -> tuple[Tensor, Tensor]:
    """By one side's four shapes: the sum of their grades, and the number of that mix."""
    digits = 4 * torch.arange(4)
    grades = torch.tensor(GRADES)[torch.arange(1 << 16)[:, None] >> digits & 15].sort().values
    numbers = torch.zeros(1 << 16, dtype=torch.int32)
    numbers[(torch.tensor(mixes_of(GRADE_COUNT)) << digits).sum(1)] = torch.arange(MIX_COUNT).int()
    return grades.sum(1).byte().to(device), numbers[(grades << digits).sum(1)].to(device)


@cache
def _board_tables(height: int, width: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """By cell: its row for the edges, and its neighbours, with the area for those off the board."""
    points = torch.cartesian_prod(torch.arange(height), torch.arange(width))
    size = torch.tensor([height, width])
    near, far = torch.minimum(points, size - 1 - points).clamp(max=EDGE_RANGE).sort().values.T
    edges = FIRST_EDGE_ROW + (far * (far + 1) >> 1) + near
    distances = torch.arange(1, MESSAGE_RADIUS + 1)[:, None] * torch.tensor([-1, 1])
    others = points[:, None, None, None] + (
        torch.tensor(_DIRECTIONS)[:, None, None] * distances[:, :, None])
    neighbours = torch.where(((others >= 0) & (others < size)).all(-1),
                             others[..., 0] * width + others[..., 1], height * width)
    return edges.int().to(device), neighbours.int().to(device)


def _take(table: Tensor, places: Tensor) -> Tensor:
    return table.index_select(0, places.flatten()).view(*places.shape, *table.shape[1:])


def live_cells(states: Tensor, least_grades: int,
               room: tuple[int, int] | None = None) -> tuple[Cells, Tensor, Tensor]:
    """Also each board cell's number among them, and whether each sample is there whole.

    `room` fixes the count of cells in all, and of a sample. Without it every sample fits.
    """
    count, height, width = states.shape
    area, device = height * width, states.device
    grade_sums, mix_numbers = _pattern_tables(device)
    edge_rows, around = _board_tables(height, width, device)
    states = states.flatten(1)
    grades = _take(grade_sums, states & 0xFFFF) + _take(grade_sums, states >> 16 & 0xFFFF)
    is_live = grades.masked_fill(is_stone(states), 0) >= least_grades
    counts = is_live.sum(1, dtype=torch.int32)
    total, most = room or (int(counts.sum()) + 1, max(int(counts.max()), 1))
    ends = counts.cumsum(0, dtype=torch.int32)
    fits = (ends < total) & (counts <= most)
    starts = ends - counts
    numbers = (is_live.cumsum(1, dtype=torch.int32) + starts[:, None]) * (is_live & fits[:, None])

    everywhere = torch.arange(count * area, dtype=torch.int32, device=device)
    # Each cell that is not live writes to a spare place of its own.
    targets = torch.where(numbers.flatten() > 0, numbers.flatten(), everywhere + total)
    places = everywhere.new_full((total + count * area,), count * area).scatter_(
        0, targets.long(), everywhere)[:total]
    owners, points = torch.div(places, area, rounding_mode="floor"), places % area
    neighbours = _take(pad(numbers, (0, 1, 0, 1)).flatten(),
                       _take(around, points) + (owners * (area + 1))[:, None, None, None])
    slots = torch.arange(1, most + 1, dtype=torch.int32, device=device)
    members = (starts[:, None] + slots) * (slots <= (counts * fits)[:, None])

    state = _take(pad(states.flatten(), (0, 1)), places)
    digits = torch.arange(0, 16, 4, dtype=torch.int32, device=device)
    shapes = (state[:, None] >> digits & 15) * SHAPE_COUNT + (state[:, None] >> digits + 16 & 15)
    mover, waiter = _take(mix_numbers, state & 0xFFFF), _take(mix_numbers, state >> 16 & 0xFFFF)
    has_rows = (mover + waiter > 0) & ~is_stone(state)
    stone_rows = torch.where(state == OWN_STONE, OWN_STONE_ROW, ENEMY_STONE_ROW) * is_stone(state)
    mixes = torch.stack([(FIRST_MOVER_ROW + mover) * has_rows + stone_rows.int(),
                         (FIRST_MOVER_ROW + MIX_COUNT + waiter) * has_rows], dim=1)
    cells = Cells((FIRST_LINE_ROW + shapes) * has_rows[:, None], mixes,
                  _take(edge_rows, points) * (mixes[:, 0] > 0), neighbours, owners, members)
    return cells, numbers, fits
