"""Weights to start from: random ones, or a network with parts added."""

import torch
from torch import Tensor

from .architecture import Switch
from .layout import FIRST_HALF_LINE_ROW, FORCED_WIN_OUTPUT, VARIANT_COUNT, Layout, decode, encode

#: New parts reach the outputs only through these. What leads into them must not be zero too, as a
#: clamp passes no gradient at 0.
_OUTGOING = ("first_of_board", "first_of_regions", "policy")
_FIRST_FORCED_WIN_LOGIT = -2


def random_weights(layout: Layout, seed: int) -> Tensor:
    """The same for every variant."""
    spreads = layout.by_part([part.spread for part in layout.parts])
    weights = spreads * torch.randn(len(spreads), generator=torch.manual_seed(seed))
    layout.parts_of(weights)["rows"][:, 0] = 0
    return weights.repeat(VARIANT_COUNT, 1)


def grow(file: bytes, added_parts: str) -> bytes:
    """The larger network gives the very same ratings and policies, until it learns."""
    small, old_variants = decode(file)
    large = Layout(small.architecture.with_parts(added_parts))
    variants = random_weights(large, 1)
    for weights, old_weights in zip(variants, old_variants):
        parts = large.parts_of(weights)
        parts["rows"][:, FIRST_HALF_LINE_ROW:] = 0
        for name in parts.keys() & _OUTGOING:
            parts[name].zero_()
        for name, old in small.parts_of(old_weights).items():
            parts[name][tuple(map(slice, old.shape))] = old
        if large.architecture.has(Switch.WINS) and not small.architecture.has(Switch.WINS):
            parts["outcomes"][:, FORCED_WIN_OUTPUT] = 0
            parts["outcomes_biases"][FORCED_WIN_OUTPUT] = _FIRST_FORCED_WIN_LOGIT
    return encode(large, variants)
