"""What can be set. Each field is an option of train.py."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

Value = TypeVar("Value")

#: Freestyle 15x15 has half of the games. Renju has two shares, since its colours differ.
ALL_LEAGUES = ",".join(f"freestyle:15,{other}" for other in (
    "freestyle:20", "standard:15", "renju:15", "caro:15", "renju:15"))


def _option(default: Value, meaning: str, least: float = 0) -> Value:
    return field(default=default, metadata={"help": meaning, "least": least})


@dataclass(frozen=True)
class Plan:
    """The rounds of the loop."""

    program: Path = _option(Path("build/bin/zeno-match"), "the program that plays")
    leagues: str = _option(ALL_LEAGUES, "rules and sizes to take in turn")
    games: int = _option(3000, "self-play games a round", 1)
    nodes: int = _option(2000, "positions a move", 1)
    duel_games: int = _option(600, "games of the new weights against the best", 1)
    window: int = _option(4, "a fit learns from the games of this many rounds", 1)
    patience: int = _option(1, "end after this many rounds in a row without a gain", 1)
    rounds: int = _option(100, "end after this round")
    concurrency: int = _option(1, "games at once", 1)


@dataclass(frozen=True)
class Recipe:
    """One fit."""

    hindsight: float = _option(0.8, "the share of the game's later course in a value target")
    child_hindsight: float = _option(0.8, "the same after a move that was not played")
    child_weight: float = _option(0.025, "how much a position after such a move counts")
    temperature: float = _option(100, "points that cut a move's policy target to 1/e", 1)
    effort_power: float = _option(0.4, "the target also grows with this power of the effort")
    value_penalty: float = _option(0.3, "how hard value terms are drawn to zero")
    policy_penalty: float = _option(1, "how hard policy terms are drawn to zero")
    steps: int = _option(1500, "steps of descent", 1)
    step_size: float = _option(0.05, "the largest step, as a share of a term's spread")
    threads: int = _option(1, "threads for PyTorch", 1)
