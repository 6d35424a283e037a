"""Loss and Elo by round, as a picture."""

from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate
from math import log10
from typing import Sequence

from matplotlib.figure import Figure  # type: ignore[import]
from matplotlib.ticker import MaxNLocator  # type: ignore[import]


@dataclass(frozen=True)
class Round:
    losses: dict[str, dict[str, float]]  #: By `value` and `policy`, the fields of `Losses`.
    score: float
    games: int
    is_kept: bool

    def elo(self) -> float:
        """Against the best before it. Half a game more for each side keeps it finite."""
        return 400 * log10((self.score * self.games + 0.5) / ((1 - self.score) * self.games + 0.5))


def plot(rounds: Sequence[Round]) -> bytes:
    figure = Figure(figsize=(11, 3.5), layout="constrained")
    value, policy, strength = figure.subplots(1, 3)
    numbers = range(1, len(rounds) + 1)
    for axes, name in ((value, "value"), (policy, "policy")):
        for games in ("trained", "held_out"):
            axes.plot(numbers, [each.losses[name][games] for each in rounds], "o-",
                      label=games.replace("_", " "))
        axes.set_title(f"Loss of the {name}")
    bests = list(accumulate((each.elo() * each.is_kept for each in rounds), initial=0))
    strength.plot(range(len(bests)), bests, label="best")
    strength.plot(numbers, [best + each.elo() for best, each in zip(bests, rounds)], "o",
                  label="new weights")
    strength.set_title("Elo over round 0, summed over the duels")
    for axes in (value, policy, strength):
        axes.set_xlabel("round")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.legend()
    picture = BytesIO()
    figure.savefig(picture, format="svg")
    return picture.getvalue()
