"""From games to candidate weights in one short visit to a GPU."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Sequence

from ..programs import call
from ..settings import MentorRecipe, TeachRecipe
from ..sources import open_source
from .distil import distil
from .training import fit_mentor


def teach(games: Sequence[Path], recipe: TeachRecipe, program: Path, start: bytes,
          out: Path) -> None:
    if recipe.mentor_share >= 1:
        raise ValueError("--mentor-share must be below 1, or no time is left to distil")
    # Bad settings are refused before the mentor has learned for nothing.
    call(program, "duel", leagues=recipe.leagues, tune=recipe.tune, games=2, nodes=1)
    began = monotonic()
    mentor = MentorRecipe(minutes=recipe.minutes * recipe.mentor_share, reuse=recipe.mentor_epochs,
                          width=recipe.width, blocks=recipe.blocks,
                          batch_size=recipe.mentor_batch_size,
                          window=min(recipe.window, MentorRecipe.window))
    with TemporaryDirectory() as folder:
        with open_source(games, program) as source:
            fit_mentor(Path(folder), mentor, source)
        left = max(recipe.minutes - (monotonic() - began) / 60, recipe.minutes - mentor.minutes)
        distil(Path(folder), replace(recipe, minutes=left), program, start, out)
