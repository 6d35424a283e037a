"""The two kinds of weights, behind the one interface that the loop and train.py use."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Sequence

from .linear import fit as linear
from .linear.features import draw_features, read_features
from .network import fit as network
from .settings import LinearRecipe, NetworkRecipe
from .sources import are_games, open_source
from .targets import Fit

#: A sample's passes are spread over at least so many rounds, or a young window would be overfitted.
_FEWEST_ROUNDS = 10


@dataclass(frozen=True)
class Learner:
    program: Path  #: zeno-match.
    recipe: NetworkRecipe | LinearRecipe

    def fit(self, paths: Sequence[Path], start: bytes | None, seed: int = 0,
            round_games: int | None = None) -> Fit:
        """From games or samples. In a loop, a round makes only its share of the passes."""
        recipe = self.recipe
        if isinstance(recipe, LinearRecipe) and not are_games(paths):
            return linear.fit(read_features(paths), recipe)
        needs_children = isinstance(recipe, LinearRecipe) or recipe.child_share > 0
        with open_source(paths, self.program, seed, needs_children) as source:
            if isinstance(recipe, LinearRecipe):
                return linear.fit(draw_features(source), recipe)
            if round_games:
                rounds = max(source.games / round_games, _FEWEST_ROUNDS)
                recipe = replace(recipe, epochs=recipe.epochs / rounds)
            return network.fit(source, recipe, self.program, start)
