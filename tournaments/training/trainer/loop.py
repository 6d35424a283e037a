"""Play, fit, match against the best so far, and again.

Every step leaves a file that is either whole or resumable, so the loop can be killed at any time.
A round's folder holds `games`, `samples`, `weights.bin` and at last `duel.json`.
"""

import json
import subprocess
from itertools import count
from pathlib import Path
from typing import Any

from .fit import fit
from .samples import read_samples
from .settings import Plan, Recipe
from .starter import starter_weights
from .weights import encode, write_atomically

#: Duels take their seeds from here up, so they never use an opening that was trained on.
_FIRST_DUEL_SEED = 1_000_000


class Loop:
    def __init__(self, folder: Path, plan: Plan, recipe: Recipe) -> None:
        self._folder = folder
        self._plan = plan
        self._recipe = recipe

    def run(self) -> Path:
        """Returns the file of the best weights."""
        best = self._round_folder(0) / "weights.bin"
        if not best.exists():
            write_atomically(best, encode(starter_weights()))
        published = self._folder / "best.bin"
        failures = 0
        for number in count(1):
            if not (self._folder / _round_name(number) / "duel.json").exists():
                write_atomically(published, best.read_bytes())
                if failures >= self._plan.patience or number > self._plan.rounds:
                    break
                self._play_round(number, best)
            if self._has_gained(number):
                best, failures = self._round_folder(number) / "weights.bin", 0
            else:
                failures += 1
        return published

    def _round_folder(self, number: int) -> Path:
        folder = self._folder / _round_name(number)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _has_gained(self, number: int) -> bool:
        duel = json.loads((self._round_folder(number) / "duel.json").read_text())
        has_gained: bool = duel["score"] > 0.5
        print(f"round {number}: {duel['games']} games, Elo {duel['elo_text']},",
              "kept" if has_gained else "dropped", flush=True)
        return has_gained

    def _play_round(self, number: int, best: Path) -> None:
        plan, folder = self._plan, self._round_folder(number)
        play = dict(leagues=plan.leagues, nodes=plan.nodes, concurrency=plan.concurrency)
        candidate = folder / "weights.bin"
        if not candidate.exists():
            (folder / "samples").unlink(missing_ok=True)  # There may be more games than before.
            self._call("selfplay", out=folder / "games", weights=best, games=plan.games,
                       seed=number, **play)
            recent = range(max(1, number - plan.window + 1), number + 1)
            samples = read_samples([self._samples(earlier) for earlier in recent])
            write_atomically(candidate, encode(fit(samples, self._recipe)))
        result = self._call("duel", "--json", weights=candidate, base_weights=best,
                            games=plan.duel_games, seed=_FIRST_DUEL_SEED + number, **play)
        write_atomically(folder / "duel.json", result)

    def _samples(self, number: int) -> Path:
        folder = self._round_folder(number)
        if not (folder / "samples").exists():
            self._call("samples", str((folder / "games").absolute()), out=folder / "samples")
        return folder / "samples"

    def _call(self, *words: str, **options: Any) -> bytes:
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        command = [str(self._plan.program), *words, *flags]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def _round_name(number: int) -> str:
    return f"round-{number:03}"
