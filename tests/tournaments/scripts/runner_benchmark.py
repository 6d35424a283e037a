#!/usr/bin/env python3
"""Measures zeno-match with brains that answer at once, alone or beside c-gomoku-cli.

A benchmark, not a test: its figures depend on the machine and its load. It needs GNU time.
"""

import argparse
import collections
import json
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    peak_kb: int


class Managers:
    """Both play the same games, because the brain's moves depend on the game so far alone."""

    def __init__(self, build: Path, folder: Path) -> None:
        self.match = build.resolve() / "bin/zeno-match"
        self.mock = build.resolve() / "tests/tournaments/mock-brain"
        self.folder = folder
        points = [f"{x},{y}" for x in range(-7, 8) for y in range(-7, 8)]
        chance = random.Random(1)
        openings = [", ".join(chance.sample(points, 4)) for _ in range(5000)]
        (folder / "openings.txt").write_text("\n".join(openings) + "\n")

    def timed(self, *command: object) -> Run:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", *map(str, command)], cwd=self.folder, text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        return Run(time.perf_counter() - start, int(done.stderr.split()[-1]))

    def ours(self, games: int, rule: int = 0) -> Run:
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        return self.timed(self.match, "play", "--args", "repeatable",
                          "--engine", self.mock, "--engine", self.mock,
                          "--rule", rule, "--games", games, "--openings", "openings.txt",
                          "--out", "out")

    def theirs(self, peer: Path, games: int, rule: int = 0) -> Run:
        (self.folder / "games.sgf").unlink(missing_ok=True)
        return self.timed(peer.resolve(), "-each", "tc=0/1", f"cmd={self.mock} repeatable",
                          "-engine", "name=a", "-engine", "name=b", "-rule", rule,
                          "-boardsize", 15, "-games", games, "-repeat", "-sgf", "games.sgf",
                          "-drawafter", 200 if rule == 4 else 225,
                          "-openings", "file=openings.txt")

    def compare_verdicts(self) -> "collections.Counter[str]":
        """Counts the last runs' games by our reason, and names those with another ending."""
        ours = json.loads((self.folder / "out/results.json").read_text())["games"]
        theirs = (self.folder / "games.sgf").read_text().split("(;FF")[1:]
        counts: collections.Counter[str] = collections.Counter()
        for game, sgf in zip(ours, theirs, strict=True):
            record = (self.folder / "out" / game["record"]).read_text()
            stones = len(record.splitlines()) - 4
            winner = "black" if "RE[B" in sgf else "white" if "RE[W" in sgf else "draw"
            their_stones = len(re.findall(r";[BW]\[", sgf))
            their_stones += game["reason"] == "foul"  # It leaves a foul out of the record.
            agrees = (winner, their_stones) == (game["winner"], stones)
            counts[game["reason"] if agrees else f"DIFFERS: {game['record']}"] += 1
        return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["growth", "speed", "referee"])
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--peer", type=Path, default=shutil.which("c-gomoku-cli"))
    options = parser.parse_args()
    if options.measure != "growth" and not options.peer:
        parser.error("--peer must name c-gomoku-cli")

    with tempfile.TemporaryDirectory() as folder:
        managers = Managers(options.build, Path(folder))
        if options.measure == "growth":
            for games in (1000, 10000):
                run = managers.ours(games)
                print(f"{games} games: {1000 * run.seconds / games:.2f} ms each, {run.peak_kb} KB")
        elif options.measure == "speed":
            runs = [(managers.ours(1000), managers.theirs(options.peer, 1000)) for _ in range(5)]
            for name, times in zip(("zeno-match", "c-gomoku-cli"), zip(*runs)):
                rates = [round(1000 / run.seconds) for run in times]
                print(f"{name}: median {statistics.median(rates)} games/s of {rates}")
        else:
            for rule in (0, 1, 4):
                managers.ours(2000, rule)
                managers.theirs(options.peer, 2000, rule)
                print(f"rule {rule}: {dict(managers.compare_verdicts())}")


if __name__ == "__main__":
    main()
