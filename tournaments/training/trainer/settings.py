"""What can be set. Each field is an option of train.py."""

from dataclasses import dataclass, field
from typing import TypeVar

Value = TypeVar("Value")

#: Renju has two shares, since its colours differ.
ALL_LEAGUES = "freestyle:15,freestyle:20,standard:15,renju:15,freestyle:15,caro:15,renju:15"


def _option(default: Value, meaning: str, least: float = 0) -> Value:
    return field(default=default, metadata={"help": meaning, "least": least})


@dataclass(frozen=True)
class Plan:
    """The rounds of the loop."""

    leagues: str = _option(ALL_LEAGUES, "rules and sizes to take in turn")
    games: int = _option(20000, "self-play games a round", 1)
    nodes: int = _option(200, "positions a move", 1)
    duel_games: int = _option(4000, "the most games of the new weights against the best", 1)
    sprt: str = _option("0,20", "the two Elo differences between which a duel decides")
    window: int = _option(4, "a fit learns from the games of this many rounds", 1)
    patience: int = _option(1, "end after this many rounds in a row without a gain", 1)
    rounds: int = _option(100, "end after this round")
    concurrency: int = _option(1, "games at once", 1)


@dataclass(frozen=True)
class Targets:
    """What a sample teaches."""

    hindsight: float = _option(0.7, "the share of the game's later course in a value target")
    child_hindsight: float = _option(0.4, "the same after a move that was not played")
    temperature: float = _option(100, "points that cut a move's policy target to 1/e", 1)
    effort_power: float = _option(0.4, "the target also grows with this power of the effort")


@dataclass(frozen=True)
class NetworkRecipe(Targets):
    child_share: float = _option(0.25, "the share of positions after such moves in each pass")
    policy_weight: float = _option(0.2, "how much the policy's loss counts beside the value's")
    outcome_weight: float = _option(0.05, "the same for telling draws from wins and losses")
    epochs: float = _option(4, "passes over the samples", 0.01)
    batch_size: int = _option(512, "samples a step", 1)
    step_size: float = _option(0.008, "the largest step")
    decay: float = _option(0.02, "how hard weights are drawn back to where they started")


@dataclass(frozen=True)
class LinearRecipe(Targets):
    child_weight: float = _option(0.025, "how much a position after such a move counts")
    value_penalty: float = _option(0.3, "how hard value terms are drawn to zero")
    policy_penalty: float = _option(1, "how hard policy terms are drawn to zero")
    steps: int = _option(1500, "steps of descent", 1)
    step_size: float = _option(0.05, "the largest step, as a share of a term's spread")
