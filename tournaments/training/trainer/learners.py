"""The two kinds of weights, behind the one face that the loop and train.py use."""

from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from .linear import fit as linear
from .network import fit as network
from .settings import LinearRecipe, NetworkRecipe
from .targets import Fit


@dataclass(frozen=True)
class Learner:
    program: Path  #: zeno-match.
    recipe: NetworkRecipe | LinearRecipe

    def fit(self, samples: Sequence[Path], start: bytes | None) -> Fit:
        if isinstance(self.recipe, LinearRecipe):
            fit = linear.fit(samples, self.recipe)
        else:
            fit = network.fit(samples, self.recipe, self.program, start)
        print(f"value: {fit.value}\npolicy: {fit.policy}", flush=True)
        return fit
