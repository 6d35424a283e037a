"""The latest samples, kept on the device that learns from them."""

import random

import torch

from ..network.batch import Batch


class _Ring:
    def __init__(self, first: Batch, capacity: int) -> None:
        self._all = first.map(lambda tensor: tensor.new_empty(capacity, *tensor.shape[1:]))
        self.added = 0

    def add(self, batch: Batch) -> None:
        done = 0
        while done < len(batch):
            place = self.added % len(self._all)
            count = min(len(batch) - done, len(self._all) - place)
            for kept, new in zip(self._all.tensors(), batch.tensors()):
                kept[place:place + count] = new[done:done + count]
            done += count
            self.added += count

    def draw(self, count: int, recency: float) -> Batch:
        ages = torch.rand(count, device=self._all.states.device).pow_(recency)
        ages = ages.mul_(min(self.added, len(self._all)) - 0.5).long()
        places = (self.added - 1 - ages) % len(self._all)
        return self._all.map(lambda tensor: tensor.index_select(0, places))


class Pool:
    """A ring of samples for each variant and board size."""

    def __init__(self, capacity: int, recency: float = 1) -> None:
        """With a `recency` above 1, newer samples are drawn more often."""
        self._capacity, self._recency = capacity, recency
        self._rings: dict[tuple[int, ...], _Ring] = {}
        self._random = random.Random(0)

    @property
    def added(self) -> int:
        return sum(ring.added for ring in self._rings.values())

    def add(self, batch: Batch) -> None:
        kind = (batch.variant, *batch.states.shape[1:])
        if kind not in self._rings:
            self._rings[kind] = _Ring(batch, self._capacity)
        self._rings[kind].add(batch)

    def draw(self, count: int) -> Batch:
        rings = list(self._rings.values())
        ring, = self._random.choices(rings, [ring.added for ring in rings])
        return ring.draw(count, self._recency)

    def draw_from_each(self, count: int) -> list[Batch]:
        return [ring.draw(count, self._recency) for ring in self._rings.values()]
