"""Loss and Elo against core-hours, as a picture."""

from io import BytesIO
from typing import Sequence

from matplotlib.figure import Figure  # type: ignore[import]

from .rounds import Round, elo_of


def elo_curves(rounds: Sequence[Round]) -> tuple[list[float], list[float]]:
    """Over round 0, after each round: of the best weights, and of that round's."""
    bests, latest = [0.0], []
    for each in rounds:
        over_start = each.duel.get("over_start")
        latest.append(elo_of(over_start) if over_start else bests[-1] + elo_of(each.duel))
        bests.append(latest[-1] if each.is_best else bests[-1])
    return bests[1:], latest


def plot(rounds: Sequence[Round]) -> bytes:
    figure = Figure(figsize=(11, 3.5), layout="constrained")
    value, policy, strength = figure.subplots(1, 3)
    hours = [each.core_hours for each in rounds]
    for axes, name in ((value, "value"), (policy, "policy")):
        for games in ("trained", "held_out"):
            axes.plot(hours, [each.losses[name][games] for each in rounds], ".-",
                      label=games.replace("_", " "))
        axes.set_title(f"Loss of the {name}")
    bests, latest = elo_curves(rounds)
    strength.step([0, *hours], [0, *bests], where="post", label="best")
    strength.plot(hours, latest, ".", label="new weights")
    strength.set_title("Elo over round 0")
    for axes in (value, policy, strength):
        axes.set_xlabel("core-hours")
        axes.legend()
    picture = BytesIO()
    figure.savefig(picture, format="svg")
    return picture.getvalue()
