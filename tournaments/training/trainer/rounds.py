"""A training folder, and what its finished rounds say.

    round-000/   weights.bin, which play first
    round-NNN/   *games, losses.json, weights.bin, and at last duel.json
    cpu.json     the core-hours so far

Every file is either whole or resumable. A duel.json of release 0.1.0 has neither `core_hours` nor
`over_start`.
"""

import json
import os
from dataclasses import dataclass
from math import log10
from pathlib import Path
from typing import Any

from .files import write_atomically


def round_folder(folder: Path, number: int) -> Path:
    return folder / f"round-{number:03}"


def window_games(folder: Path, last: int, rounds: int) -> list[Path]:
    """Other machines may have added files to a round."""
    return [path for number in range(max(1, last - rounds + 1), last + 1)
            for path in sorted(round_folder(folder, number).glob("*games"))]


def latest_games(folder: Path, rounds: int) -> list[Path]:
    last = 0
    while round_folder(folder, last + 1).exists():
        last += 1
    games = window_games(folder, last, rounds)
    if not games:
        raise ValueError(f"{folder} is not a training folder with games")
    return games


def elo_of(duel: dict[str, Any]) -> float:
    """Half a game more for each side keeps it finite."""
    points = duel["score"] * duel["games"]
    return 400 * log10((points + 0.5) / (duel["games"] - points + 0.5))


@dataclass(frozen=True)
class Round:
    losses: dict[str, dict[str, float]]  #: By `value` and `policy`, the fields of `Losses`.
    duel: dict[str, Any]  #: Against the best weights before it.

    @property
    def is_best(self) -> bool:
        return bool(self.duel["sprt"] == "passed")

    @property
    def core_hours(self) -> float:
        return float(self.duel.get("core_hours", 0))

    def __str__(self) -> str:
        text = (f"{self.core_hours:.2f} core-hours, Elo {self.duel['elo_text']} against the best in"
                f" {self.duel['games']} games")
        if "over_start" in self.duel:
            text += f", {self.duel['over_start']['elo_text']} against round 0"
        return text + ": the new best" * self.is_best


def read_round(folder: Path, number: int) -> Round | None:
    """None if it is not finished."""
    paths = [round_folder(folder, number) / name for name in ("losses.json", "duel.json")]
    return Round(*(json.loads(path.read_text()) for path in paths)) if paths[1].exists() else None


class CoreHours:
    """The CPU time of this process, of the programs that it has waited for, and of earlier runs."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "cpu.json"
        earlier = json.loads(self._path.read_text())["core_hours"] if self._path.exists() else 0
        self._offset: float = earlier - self._of_process()

    @staticmethod
    def _of_process() -> float:
        return sum(os.times()[:4]) / 3600

    def update(self) -> float:
        hours = self._offset + self._of_process()
        write_atomically(self._path, json.dumps({"version": 1, "core_hours": hours}).encode())
        return hours
