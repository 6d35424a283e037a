"""Play, fit, match against the best so far, and again.

Every step leaves a file that is either whole or resumable, so the loop can be killed at any time.
A round's folder holds `games`, `samples`, `losses.json`, `weights.bin` and at last `duel.json`.
"""

import json
import subprocess
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from .files import write_atomically
from .learners import Learner
from .linear.starter import starter_weights
from .linear.weights import encode
from .plot import Round, plot
from .settings import Plan

#: Duels take their seeds from here up, so they never use an opening that was trained on.
_FIRST_DUEL_SEED = 1_000_000
#: The policy learns only of the moves that were rated, and the strongest play rates few.
_WIDE_ROOT = "open_root=1400"
#: A duel's exit codes when its test has failed or is undecided.
_VERDICT_CODES = (1, 3)


class Loop:
    def __init__(self, folder: Path, plan: Plan, learner: Learner) -> None:
        self._folder = folder
        self._plan = plan
        self._learner = learner

    def run(self, start: bytes | None = None) -> Path:
        """Returns the file of the best weights. Without a start, rules of thumb play first."""
        best = self._round_folder(0) / "weights.bin"
        if not best.exists():
            write_atomically(best, start or encode(starter_weights()))
        published = self._folder / "best.bin"
        rounds: list[Round] = []
        failures = 0
        for number in count(1):
            if not (self._folder / _round_name(number) / "duel.json").exists():
                write_atomically(published, best.read_bytes())
                if failures >= self._plan.patience or number > self._plan.rounds:
                    break
                self._play_round(number, best)
            rounds.append(self._read_round(number))
            write_atomically(self._folder / "progress.svg", plot(rounds))
            if rounds[-1].is_kept:
                best, failures = self._round_folder(number) / "weights.bin", 0
            else:
                failures += 1
        return published

    def _round_folder(self, number: int) -> Path:
        folder = self._folder / _round_name(number)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _read_round(self, number: int) -> Round:
        duel, losses = (json.loads((self._round_folder(number) / name).read_text())
                        for name in ("duel.json", "losses.json"))
        is_kept = duel["sprt"] == "passed"
        print(f"round {number}: {duel['games']} games, Elo {duel['elo_text']},",
              "kept" if is_kept else "dropped", flush=True)
        return Round(losses, duel["score"], duel["games"], is_kept)

    def _play_round(self, number: int, best: Path) -> None:
        plan, folder = self._plan, self._round_folder(number)
        play = dict(leagues=plan.leagues, nodes=plan.nodes, concurrency=plan.concurrency)
        candidate = folder / "weights.bin"
        if not candidate.exists():
            (folder / "samples").unlink(missing_ok=True)  # There may be more games than before.
            self._call("selfplay", out=folder / "games", weights=best, games=plan.games,
                       seed=number, tune=_WIDE_ROOT, **play)
            recent = range(max(1, number - plan.window + 1), number + 1)
            fit = self._learner.fit([self._samples(old) for old in recent], best.read_bytes())
            losses = {"value": asdict(fit.value), "policy": asdict(fit.policy)}
            write_atomically(folder / "losses.json", json.dumps(losses).encode())
            write_atomically(candidate, fit.file)
        result = self._call("duel", "--json", weights=candidate, base_weights=best, sprt=plan.sprt,
                            games=plan.duel_games, seed=_FIRST_DUEL_SEED + number, **play)
        write_atomically(folder / "duel.json", result)

    def _samples(self, number: int) -> Path:
        """From every file of games in the round's folder: other machines may have added some."""
        folder = self._round_folder(number).absolute()
        if not (folder / "samples").exists():
            self._call("samples", *map(str, sorted(folder.glob("*games"))), out=folder / "samples")
        return folder / "samples"

    def _call(self, *words: str, **options: Any) -> bytes:
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        done = subprocess.run([self._learner.program, *words, *flags], stdout=subprocess.PIPE)
        if not (words[0] == "duel" and done.returncode in _VERDICT_CODES):
            done.check_returncode()
        return done.stdout


def _round_name(number: int) -> str:
    return f"round-{number:03}"
