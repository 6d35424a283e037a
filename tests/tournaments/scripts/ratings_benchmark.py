#!/usr/bin/env python3
"""Rates an invented round robin of 20 engines, alone or beside Ordo.

A benchmark, not a test: its figures depend on the machine and its load. It needs GNU time.
"""

import argparse
import csv
import itertools
import json
import random
import subprocess
import tempfile
from pathlib import Path

ENGINES = 20


def invent_match(build: Path, folder: Path, games: int) -> list[float]:
    """Writes a match's results, with 40 rated moves a game, and returns the true ratings."""
    mock = build / "tests/tournaments/mock-brain"
    subprocess.run([build / "bin/zeno-match", "play", "--engine", mock, "--engine", mock,
                    "--games", "1", "--out", folder], check=True, capture_output=True)
    results = json.loads((folder / "results.json").read_text())
    settings, (game,) = results["settings"], results["games"]
    pairings = list(itertools.combinations(range(ENGINES), 2))
    rounds = -(-games // (2 * len(pairings)))
    engines = [settings["engines"][0] | {"name": f"e{index}"} for index in range(ENGINES)]
    settings |= {"engines": engines, "games": 2 * rounds}

    chance = random.Random(1)
    truth = [chance.uniform(0, 600) for _ in engines]
    game["ratings"] = [chance.randint(-900, 900) for _ in range(40)]
    schedule = ((turn, players) for turn in range(rounds) for pairing in pairings
                for players in (pairing, pairing[::-1]))
    with (folder / "results.json").open("w") as out:
        out.write(f'{{"version": 1, "settings": {json.dumps(settings)}, "games": [')
        for number, (turn, (black, white)) in enumerate(schedule, 1):
            wins = chance.random() < 1 / (1 + 10 ** ((truth[white] - truth[black]) / 400))
            game |= {"number": number, "black": f"e{black}", "white": f"e{white}",
                     "winner": "black" if wins else "white", "opening": f"{turn + 1:016x}"}
            out.write(("\n" if number == 1 else ",\n") + json.dumps(game, separators=(",", ":")))
        out.write("]}\n")
    return [elo - sum(truth) / ENGINES for elo in truth]


def timed(name: str, *command: object) -> str:
    done = subprocess.run(["time", "-f", "%e s, %U s of them computing, %M KB", *map(str, command)],
                          check=True, capture_output=True, text=True)
    print(f"{name}: {done.stderr.splitlines()[-1]}")
    return done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--ordo", type=Path)
    options = parser.parse_args()
    match = options.build.resolve() / "bin/zeno-match"

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        truth = invent_match(options.build.resolve(), folder, options.games)
        ours = json.loads(timed("zeno-match", match, "ratings", folder, "--json"))["engines"]
        inside = sum(each["low"] <= truth[int(each["name"][1:])] <= each["high"] for each in ours)
        print(f"{inside} of {ENGINES} intervals hold the true rating")
        if options.ordo:
            subprocess.run([match, "export", folder, "--out", folder / "games.pgn"], check=True)
            # On the logistic scale a score of 76% is 200.24 Elo.
            timed("Ordo", options.ordo.resolve(), "-a", 0, "-z", 200.24, "-N", 2, "-q",
                  "-p", folder / "games.pgn", "-c", folder / "ordo.csv")
            with (folder / "ordo.csv").open() as table:
                theirs = {row["PLAYER"]: float(row["RATING"]) for row in csv.DictReader(table)}
            gap = max(abs(each["elo"] - theirs[each["name"]]) for each in ours)
            print(f"the ratings differ from Ordo's by at most {gap:.2f} Elo")


if __name__ == "__main__":
    main()
