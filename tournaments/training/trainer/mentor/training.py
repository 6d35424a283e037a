"""The mentor plays itself, and learns from those games while it plays."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from math import ceil, inf
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.amp.autocast_mode import autocast

from ..gpu import Replayed, recorded_event
from ..network.batch import Batch, MeanLosses, weighted_loss
from ..network.loader import batch_of
from ..samples import Samples, read_samples
from ..settings import MentorRecipe, Targets
from ..sources import Source
from ..targets import is_held_out
from .arena import Arena
from .checkpoint import Checkpoint, has_checkpoint, load, save
from .model import Mentor, mirrored
from .optimiser import Optimiser
from .pool import Pool

_WARM_UP_STEPS = 200
#: The steps shrink over this last part of the time.
_FALLING_PART = 0.3
_STEPS_PER_AVERAGE, _AVERAGE_SHARE = 16, 0.1
#: Newer samples come from a better player.
_RECENCY = 2
#: The games wait while the learning is further behind than this.
_MOST_OWED_STEPS = 400
_SECONDS_PER_SCAN, _SECONDS_PER_REPORT = 1, 30

Split = tuple[list[Batch], list[Batch]]


def _split(samples: Samples, targets: Targets) -> Split:
    """Those to learn from, and those held out."""
    trained, held_out = (
        [batch_of(samples, chosen, targets)
         for chosen in samples.by_kind(np.flatnonzero(is_held_out(samples.rows) == wanted))]
        for wanted in (False, True))
    return trained, held_out


def _read_batches(path: Path, targets: Targets) -> Split:
    return _split(read_samples([path]), targets)


class _Trainer:
    def __init__(self, folder: Path, recipe: MentorRecipe, readers: ThreadPoolExecutor) -> None:
        self._folder, self._recipe, self._readers = folder, recipe, readers
        if has_checkpoint(folder):
            self._state = load(folder)
        else:
            torch.manual_seed(0)
            new = Mentor(recipe.width, recipe.blocks)
            self._state = Checkpoint(new.shape, new.state_dict(), new.state_dict())
        self._latest = self._state.mentor(self._state.latest)
        self._average = self._state.mentor(self._state.average)
        self._player = self._average.for_play()
        self._device = self._player.planes.device
        self._optimiser = Optimiser(self._latest)
        if self._state.optimiser:
            self._optimiser.restore(self._state.optimiser)
        self._pool = Pool(recipe.window, _RECENCY)
        self._held_out = Pool(ceil(recipe.window / 25), _RECENCY)
        self._gradients = Replayed(self._gradients_of)
        # On a GPU the games have a stream of their own, so that they go on during a step.
        cuda: Any = torch.cuda
        self._stream_of_games = cuda.Stream() if cuda.is_available() else None
        self._last_step: Any = None
        self._found: set[str] = set()
        self._reading: deque[tuple[str, Future[Split]]] = deque()
        self._owed_steps = 0.0
        self._most_steps = inf
        self._began = monotonic() - self._state.seconds

    def run(self, program: Path) -> None:
        if self._progress() >= 1:
            return
        self._find_files()
        self._take_files(waits=True)
        while self._owed_steps >= 1 and self._progress() < 1:
            self._learn()
        self._state.starts += 1
        self._report(0)
        with closing(Arena(program, self._recipe, self._state.starts, self._folder)) as arena:
            while self._progress() < 1:
                began, answered = monotonic(), arena.answered
                try:
                    while monotonic() < began + _SECONDS_PER_REPORT and self._progress() < 1:
                        self._play_and_learn(arena)
                finally:
                    self._report((arena.answered - answered) / (monotonic() - began))

    def learn_from(self, source: Source) -> None:
        """Without any games of its own, for at most `reuse` passes."""
        recipe = self._recipe
        self._most_steps = recipe.reuse * source.samples / recipe.batch_size

        def read() -> Split:
            return _split(next(source.chunks), recipe)

        self._add(*read())
        if not self._pool.added:
            raise ValueError("there are no samples to fit: play more games")
        reading = self._readers.submit(read)
        while self._progress() < 1:
            self._learn()
            if reading.done() and self._state.steps * recipe.batch_size >= self._pool.added:
                self._add(*reading.result())
                reading = self._readers.submit(read)
        self._report(0)

    def _progress(self) -> float:
        return max((monotonic() - self._began) / (60 * self._recipe.minutes),
                   self._state.steps / self._most_steps)

    def _add(self, trained: list[Batch], held_out: list[Batch]) -> None:
        for pool, batches in ((self._pool, trained), (self._held_out, held_out)):
            for batch in batches:
                pool.add(batch.to(self._device))

    def _play_and_learn(self, arena: Arena) -> None:
        self._find_files()
        end = monotonic() + _SECONDS_PER_SCAN
        while monotonic() < end:
            if self._owed_steps < _MOST_OWED_STEPS:
                with torch.cuda.stream(self._stream_of_games):
                    arena.serve(self._player)
            if self._last_step is None or self._last_step.query():
                self._take_files(waits=False)
                if self._owed_steps >= 1:
                    self._learn()
                    self._last_step = self._stream_of_games and recorded_event()

    def _find_files(self) -> None:
        new = [path for path in self._folder.glob("*.samples") if path.name not in self._found]
        for path in sorted(new, key=lambda path: path.stat().st_mtime):
            self._found.add(path.name)
            reading = self._readers.submit(_read_batches, path, self._recipe)
            self._reading.append((path.name, reading))

    def _take_files(self, waits: bool) -> None:
        while self._reading and (waits or self._reading[0][1].done()):
            name, reading = self._reading.popleft()
            trained, held_out = reading.result()
            self._add(trained, held_out)
            if name not in self._state.learned_files:
                self._state.learned_files.append(name)
                count = sum(map(len, trained))
                self._owed_steps += count * self._recipe.reuse / self._recipe.batch_size

    def _gradients_of(self, variants: Tensor, *tensors: Tensor) -> tuple[Tensor, ...]:
        batch = Batch(0, *tensors)
        with autocast(self._device.type, torch.bfloat16, variants.is_cuda, cache_enabled=False):
            logits = self._latest(batch.states, variants)
        return torch.autograd.grad(weighted_loss(logits, batch, self._recipe) / len(batch),
                                   list(self._latest.parameters()))

    def _learn(self) -> None:
        recipe, state = self._recipe, self._state
        batch = mirrored(self._pool.draw(recipe.batch_size), state.steps % 8)
        gradients = self._gradients(batch.states.new_full((len(batch),), batch.variant),
                                    *batch.tensors())
        state.steps += 1
        self._owed_steps -= 1
        pace = min(state.steps / _WARM_UP_STEPS, max(1 - self._progress(), 0) / _FALLING_PART, 1)
        self._optimiser.step(gradients, recipe.step_size * pace)
        if state.steps % _STEPS_PER_AVERAGE == 0:
            for latest, average, player in zip(
                    *(each.parameters() for each in (self._latest, self._average, self._player))):
                player.data.copy_(average.data.lerp_(latest.data, _AVERAGE_SHARE))

    def _report(self, answers_per_second: float) -> None:
        state = self._state
        state.seconds = monotonic() - self._began
        state.latest, state.average = self._latest.state_dict(), self._average.state_dict()
        state.optimiser = self._optimiser.state()
        save(self._folder, state)
        said = []
        for pool in (self._pool, self._held_out):
            said.append(MeanLosses())
            for batch in pool.draw_from_each(self._recipe.batch_size) if pool.added else []:
                with torch.no_grad():
                    said[-1].add(self._player.predict(batch), batch)
        print(f"{state.seconds / 60:.1f} min: {answers_per_second:.0f} positions/s,",
              f"{self._pool.added} samples, {state.steps} steps, {said[0]}; held out: {said[1]}",
              flush=True)


def train_mentor(folder: Path, recipe: MentorRecipe, program: Path) -> None:
    """Goes on where it stopped. It learns from any `*.samples` that is put in the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(recipe.concurrency) as readers:
        _Trainer(folder, recipe, readers).run(program)


def fit_mentor(folder: Path, recipe: MentorRecipe, source: Source) -> None:
    """Leaves a new mentor in an empty folder."""
    with ThreadPoolExecutor(1) as reader:
        _Trainer(folder, recipe, reader).learn_from(source)
