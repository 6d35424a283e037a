#!/usr/bin/env python3
"""Measures how early `review` proves the winner's win in games that end in a five.

A game's rule comes from its folder's name, as in renju-2024; any other is freestyle. A review works
backwards, so leaving out the early moves with --last can only lower the figures.
"""

import argparse
import json
import subprocess
from pathlib import Path


def proved_moves(brain: str, game: Path, options: list[str]) -> int | None:
    """How many of the last moves are proved for the winner; None if there is no five."""
    rule = next((name for name in ("standard", "renju", "caro") if name in game.parent.name), "0")
    command = [brain, "review", str(game), "--rule", rule, "--json", *options]
    review = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    if review["ending"] != "five":
        return None
    return int(review["length"] - review["forced_from"] + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a folder of folders of records")
    parser.add_argument("--brain", default="build/bin/pbrain-zeno")
    parser.add_argument("--time-ms", default="250")
    parser.add_argument("--last", default="6")
    arguments = parser.parse_args()

    games = sorted(arguments.games.glob("*/*"))
    glance = ["--nodes", "1", "--last", "1"]
    fives = [game for game in games if proved_moves(arguments.brain, game, glance)]
    options = ["--time-ms", arguments.time_ms, "--last", arguments.last]
    counts = [proved_moves(arguments.brain, game, options) or 0 for game in fives]
    early = sum(count > 3 for count in counts)
    print(f"{len(fives)} of {len(games)} games end in a five.")
    print(f"Proved before the last three moves: {early} ({early / len(fives):.1%}).")


if __name__ == "__main__":
    main()
