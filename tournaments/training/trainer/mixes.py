"""How core/lines/shape.hpp numbers a cell's four lines, whichever direction has which."""

from itertools import combinations_with_replacement


def mixes_of(kinds: int) -> list[tuple[int, ...]]:
    """By its number, each choice of four among so many kinds, weakest first."""
    return sorted(combinations_with_replacement(range(kinds), 4), key=lambda mix: mix[::-1])
