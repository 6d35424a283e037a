"""Play, fit, match against the best so far, and again. It can be killed at any time."""

import fcntl
import json
import os
import zlib
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, Iterator

from .files import write_atomically
from .learners import Learner
from .plot import plot
from .programs import call, running
from .rounds import CoreHours, Round, elo_of, read_round, round_folder, window_games
from .settings import LinearRecipe, NetworkRecipe, Plan

#: Self-play takes its seeds from 2**32 up, so a duel never uses an opening that was trained on.
_FIRST_DUEL_SEED = 1_000_000
#: Small gains add up, though no duel can prove one. So new weights play and learn on unless they
#: fall this far below the best.
_TOLERATED_ELO = -10
#: The core-hours are saved after so many games a thread.
_GAMES_PER_SAVE = 250
_ENDLESS_GAMES = 10**9


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"{folder} is in use by another loop") from None
        yield
    finally:
        os.close(descriptor)


class Loop:
    def __init__(self, folder: Path, plan: Plan, learner: Learner) -> None:
        self._folder, self._plan, self._learner = folder, plan, learner
        self._rounds: list[Round] = []
        #: The rounds with the best weights, and with those that play and learn on.
        self._best = self._current = 0

    def run(self, start: bytes, is_start_named: bool = False) -> Path:
        """Returns the file of the best weights. A folder that was begun keeps its own start."""
        published = self._folder / "best.bin"
        with _locked(self._folder):
            self._begin(start, is_start_named)
            self._hours = CoreHours(self._folder)
            for number in count(1):
                finished = read_round(self._folder, number)
                if finished is None:
                    write_atomically(published, self._weights(self._best).read_bytes())
                    if self._rounds:
                        write_atomically(self._folder / "progress.svg", plot(self._rounds))
                    if self._is_over(number):
                        break
                    finished = self._run_round(number)
                self._take(number, finished)
        return published

    def _weights(self, number: int) -> Path:
        return round_folder(self._folder, number) / "weights.bin"

    def _begin(self, start: bytes, is_start_named: bool) -> None:
        """Refuses bad settings before the first game."""
        first = self._weights(0)
        is_new = not first.exists()
        if is_new:
            first.parent.mkdir(exist_ok=True)
            write_atomically(first, start)
        elif is_start_named and first.read_bytes() != start:
            raise ValueError(f"{self._folder} was begun from other weights: name a new folder")
        try:
            call(self._learner.program, "duel", weights=first, leagues=self._plan.leagues,
                 sprt=self._plan.sprt, games=2, nodes=1)
        except ValueError:
            if is_new:
                first.unlink()
            raise

    def _is_over(self, number: int) -> bool:
        plan = self._plan
        return bool(plan.rounds is not None and number > plan.rounds
                    or plan.patience and number - self._best > plan.patience
                    or plan.core_hours and self._hours.update() >= plan.core_hours)

    def _take(self, number: int, finished: Round) -> None:
        print(f"round {number}: {finished}", flush=True)
        self._rounds.append(finished)
        if finished.is_best:
            self._best = number
        self._current = number if elo_of(finished.duel) >= _TOLERATED_ELO else self._best

    def _run_round(self, number: int) -> Round:
        plan, program = self._plan, self._learner.program
        if not self._weights(number).exists():
            print(f"round {number}: playing {plan.games} games", flush=True)
            step = _GAMES_PER_SAVE * plan.concurrency
            for games in (*range(step, plan.games, step), plan.games):
                call(program, "selfplay", "--by-time", games=games, **self._play_options(number))
                self._hours.update()
        with ExitStack() as meanwhile:
            # Should this fail, the next round meets the same error and reports it.
            if number != plan.rounds:
                meanwhile.enter_context(running(
                    program, "selfplay", "--by-time", is_spare=True, games=_ENDLESS_GAMES,
                    **self._play_options(number + 1)))
            if not self._weights(number).exists():
                self._fit(number)
            duel = self._judge(number)
        folder = round_folder(self._folder, number)
        duel["core_hours"] = self._hours.update()
        write_atomically(folder / "duel.json", json.dumps(duel).encode())
        return Round(json.loads((folder / "losses.json").read_text()), duel)

    def _play_options(self, number: int) -> dict[str, Any]:
        """Other leagues or limits get a file and a seed of their own, so they may change freely."""
        plan, folder = self._plan, round_folder(self._folder, number)
        folder.mkdir(exist_ok=True)
        kind = zlib.crc32(f"{plan.leagues} {plan.nodes} {plan.detours}".encode())
        return dict(out=folder / f"{kind:08x}.games", seed=number << 32 | kind, nodes=plan.nodes,
                    detours=plan.detours, leagues=plan.leagues, concurrency=plan.concurrency,
                    weights=self._weights(self._current))

    def _window(self, number: int) -> list[Path]:
        return window_games(self._folder, number, self._plan.window)

    def _fit(self, number: int) -> None:
        fit = self._learner.fit(self._window(number), self._weights(self._current).read_bytes(),
                                number, self._plan.games)
        print(fit, flush=True)
        losses = {"value": asdict(fit.value), "policy": asdict(fit.policy)}
        write_atomically(self._weights(number).with_name("losses.json"),
                         json.dumps(losses).encode())
        write_atomically(self._weights(number), fit.file)
        self._hours.update()

    def _judge(self, number: int) -> dict[str, Any]:
        plan = self._plan
        duel = self._duel(number, self._best, seed=_FIRST_DUEL_SEED + number, sprt=plan.sprt)
        if duel["sprt"] == "passed":
            # A test that passes was lucky more often than not, so the gain is measured afresh.
            duel["over_start"] = self._duel(number, 0, seed=2 * _FIRST_DUEL_SEED + number)
            if isinstance(self._learner.recipe, NetworkRecipe) and plan.linear_steps:
                linear = Learner(self._learner.program, LinearRecipe(steps=plan.linear_steps))
                write_atomically(self._folder / "linear.bin",
                                 linear.fit(self._window(number), None, number).file)
        return duel

    def _duel(self, number: int, base: int, **options: Any) -> dict[str, Any]:
        plan = self._plan
        result: dict[str, Any] = json.loads(call(
            self._learner.program, "duel", "--json", weights=self._weights(number),
            base_weights=self._weights(base), leagues=plan.leagues, games=plan.duel_games,
            nodes=min(plan.duel_nodes, plan.nodes), concurrency=plan.concurrency, **options))
        return result
