"""The small network learns the mentor's answers, for all the positions that its searches reach."""

from contextlib import closing
from pathlib import Path
from time import monotonic

import torch

from ..files import write_atomically
from ..network.student import Student
from ..settings import DistilRecipe
from .arena import Arena
from .checkpoint import load
from .pool import Pool

#: Apart from the seeds of the mentor's own training and of the loop's duels.
_SEED = 500_000
_WARM_UP_PART = 0.05
_REPORTS = 8
_MEASURED_BATCHES = 8


def distil(folder: Path, recipe: DistilRecipe, program: Path, start: bytes | None,
           out: Path) -> None:
    """Writes `out` at each report, so that a kill loses little."""
    checkpoint = load(folder)
    mentor = checkpoint.mentor(checkpoint.average).for_play()
    student, pool = Student(start, recipe, program), Pool(recipe.window)
    steps, began = 0, monotonic()
    end = began + 60 * recipe.minutes

    def progress() -> float:
        now = monotonic()
        return (now - began) / (end - began) if now < end else 1

    with closing(Arena(program, recipe, _SEED)) as arena:
        for report in range(1, _REPORTS + 1):
            while (done := progress()) < report / _REPORTS:
                if (steps + 1) * recipe.batch_size <= recipe.reuse * pool.added:
                    student.learn(pool.draw(recipe.batch_size), min(done / _WARM_UP_PART, 1 - done))
                    steps += 1
                    if steps == 1:
                        # On a GPU it compiles, for up to minutes, which would skip the warm-up.
                        began = monotonic()
                else:
                    for batch in arena.serve(mentor).batches():
                        pool.add(batch)
            new = [batch.map(torch.clone) for _ in range(_MEASURED_BATCHES)
                   for batch in arena.serve(mentor).batches()]
            print(f"{pool.added} positions, {steps} steps; on new ones: {student.mean_losses(new)}",
                  flush=True)
            write_atomically(out, student.file())
