"""Weights to start from: random ones, or a network with parts added."""

from dataclasses import astuple

import torch
from torch import Tensor

from .layout import VARIANT_COUNT, Layout, decode, encode

#: New parts reach the outputs only through these. What leads into them must not be zero too, as a
#: clamp passes no gradient at 0.
_OUTGOING = ("first_of_board", "policy", "receive")
#: Through these a new group would reach the old blocks.
_INTO_BLOCKS = ("send", "own_weights", "context")


def random_weights(layout: Layout, seed: int) -> Tensor:
    """The same for every variant."""
    spreads = layout.by_part([part.spread for part in layout.parts])
    weights = spreads * torch.randn(len(spreads), generator=torch.manual_seed(seed))
    layout.parts_of(weights)["rows"][:, 0] = 0
    return weights.repeat(VARIANT_COUNT, 1)


def grow(file: bytes, changes: str) -> bytes:
    """The larger network gives the very same ratings and policies, until it learns."""
    small, old_variants = decode(file)
    large = Layout(small.architecture.changed(changes))
    if large.architecture.least_grades != small.architecture.least_grades:
        raise ValueError("a network with other live cells has to start from nothing")
    if any(new < old for new, old in zip(astuple(large.architecture), astuple(small.architecture))):
        raise ValueError(f"a network with {small.architecture} cannot shrink")
    variants = random_weights(large, 1)
    for weights, old_weights in zip(variants, old_variants):
        parts = large.parts_of(weights)
        for name in _OUTGOING:
            parts[name].zero_()
        for name in _INTO_BLOCKS:
            parts[name][:small.architecture.blocks] = 0
        for name, old in small.parts_of(old_weights).items():
            parts[name][tuple(map(slice, old.shape))] = old
    return encode(large, variants)
