"""What can be set. Each field is an option of train.py."""

import os
from dataclasses import dataclass, field
from typing import Any, TypeVar

Value = TypeVar("Value")

#: 20x20 is the league of Gomocup's main list. Renju has two sets of weights to learn.
ALL_LEAGUES = ("freestyle:20,freestyle:15,renju:15,standard:15,freestyle:20,renju:15,"
               "freestyle:20,freestyle:15,renju:15,standard:15,freestyle:20,caro:15")
ALL_CORES = len(os.sched_getaffinity(0))
#: Step sizes. The first would undo much of what a trained network knows.
FIRST_STEP, GOING_ON_STEP = 0.008, 0.0004
FIRST_ARCHITECTURE = "channels=32,least_grades=2,blocks=2"


def _option(default: Value, meaning: str, least: float = 0) -> Value:
    return field(default=default, metadata={"help": meaning, "least": least})


def _like(settings: Any, name: str, default: Value) -> Value:
    """An option of other settings, with another default."""
    return field(default=default, metadata=settings.__dataclass_fields__[name].metadata)


@dataclass(frozen=True)
class Plan:
    """The rounds of the loop."""

    leagues: str = _option(ALL_LEAGUES, "rules and sizes, each with an equal share of the time")
    games: int = _option(4000, "self-play games a round, at least", 1)
    nodes: int = _option(1000, "positions a move", 1)
    detours: int = _option(200, "searches off a game's line, in percent of those on it")
    duel_games: int = _option(2000, "the most games of the new weights against the best", 1)
    duel_nodes: int = _option(300, "positions a move in those, if less than --nodes", 1)
    sprt: str = _option("0,20", "the two Elo differences between which a duel decides")
    window: int = _option(60, "a fit learns from the games of this many rounds", 1)
    linear_steps: int = _option(1500, "steps to fit linear.bin for each best network, or 0")
    core_hours: float | None = _option(None, "end after the round that reaches so many", 0.000001)
    patience: int | None = _option(None, "end after this many rounds in a row without a gain", 1)
    rounds: int | None = _option(None, "end after this round")
    concurrency: int = _option(ALL_CORES, "games at once", 1)


@dataclass(frozen=True)
class Targets:
    """What a sample teaches."""

    hindsight: float = _option(0.8, "the share of the game's later course in a value target")
    child_hindsight: float = _option(0.4, "the same after a move that was not played")
    temperature: float = _option(100, "points that cut a move's policy target to 1/e", 1)
    effort_power: float = _option(0.4, "the target also grows with this power of the effort")


@dataclass(frozen=True)
class LossWeights:
    policy_weight: float = _option(0.2, "how much the policy's loss counts beside the value's")
    outcome_weight: float = _option(0.05, "the same for telling draws from wins and losses")


@dataclass(frozen=True)
class Descent(LossWeights):
    """How the network learns."""

    architecture: str | None = _option(None, f"of a network from nothing ({FIRST_ARCHITECTURE})")
    optimism: float = _option(10, "how much more the policy learns where the rating is too low")
    uncertainty_weight: float = _option(0.05, "how much foreseeing its own errors counts")
    batch_size: int = _option(1024, "samples a step", 1)
    step_size: float | None = _option(
        None, f"the largest step: {GOING_ON_STEP} from a network, else {FIRST_STEP}", 1e-9)
    own_share: float = _option(0.2, "a rule's own steps, against those that all rules share")
    decay: float = _option(0.02, "how hard weights are drawn back to where they started")


@dataclass(frozen=True)
class NetworkRecipe(Descent, Targets):
    child_share: float = _option(0, "the share of the moves not played that each pass takes")
    epochs: float = _option(4, "passes over the samples", 0.01)


@dataclass(frozen=True)
class LoopRecipe(NetworkRecipe):
    epochs: float = _option(10, "passes over a game while it is in the window", 0.01)


@dataclass(frozen=True)
class Play:
    """The mentor's games, and how often they are learned from."""

    minutes: float = _option(20, "how long to go on in all", 0.001)
    leagues: str = _option(ALL_LEAGUES, "rules and sizes to take in turn")
    nodes: int = _option(100, "positions a move", 1)
    tune: str = _option("open_root=1500", "constants of the builder")
    actors: int = _option(2400, "games in progress", 1)
    concurrency: int = _option(ALL_CORES, "threads that play them", 1)
    reuse: float = _option(4, "how often a sample is learned from", 0.01)
    window: int = _option(500_000, "samples kept for each rule and size", 1)


@dataclass(frozen=True)
class MentorRecipe(Play, LossWeights, Targets):
    policy_weight: float = _like(LossWeights, "policy_weight", 0.5)
    width: int = _option(128, "channels of a new mentor", 1)
    blocks: int = _option(6, "its pairs of layers", 1)
    batch_size: int = _like(Descent, "batch_size", 1024)
    step_size: float = _option(0.008, "the largest step")


@dataclass(frozen=True)
class DistilRecipe(Play, Descent):
    minutes: float = _like(Play, "minutes", 4)
    nodes: int = _like(Play, "nodes", 60)
    tune: str = _like(Play, "tune", "open_root=0")
    reuse: float = _like(Play, "reuse", 8)
    window: int = _like(Play, "window", 2_000_000)
    batch_size: int = _like(Descent, "batch_size", 4096)
    step_size: float = _like(MentorRecipe, "step_size", 0.005)
    own_share: float = _like(Descent, "own_share", 0.5)
    decay: float = _like(Descent, "decay", 0.005)


@dataclass(frozen=True)
class TeachRecipe(DistilRecipe):
    minutes: float = _like(Play, "minutes", 9)
    mentor_share: float = _option(0.6, "the most of that time in which the mentor learns", 0.01)
    mentor_epochs: float = _option(16, "its most passes over the games", 0.01)
    mentor_batch_size: int = _option(1024, "its samples a step", 1)
    width: int = _like(MentorRecipe, "width", 128)
    blocks: int = _like(MentorRecipe, "blocks", 6)


@dataclass(frozen=True)
class LinearRecipe(Targets):
    child_hindsight: float = _like(Targets, "child_hindsight", 0.8)
    child_weight: float = _option(0.025, "how much a position after such a move counts")
    value_penalty: float = _option(0.3, "how hard value terms are drawn to zero")
    policy_penalty: float = _option(1, "how hard policy terms are drawn to zero")
    steps: int = _option(1500, "steps of descent", 1)
    step_size: float = _option(0.05, "the largest step, as a share of a term's spread")
