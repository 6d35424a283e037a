#!/usr/bin/env python3
"""Sorts an engine's lost games by cause, and prints its blunders as problems for puzzles.py.

A blunder is a move that it rated above -300, when its next search proved a loss. A game was lost in
the opening if no rating was above -300. The other games slid.
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from puzzles import SEEN_THROUGH

Game = dict[str, Any]
PROVED_LOSS = -20_000


def cause_of(game: Game, first_ply: int) -> tuple[str, int]:
    """Also the last ply that the loser rated above the limit."""
    ratings = game["ratings"]
    rated = [ply for ply in range(first_ply, len(ratings), 2) if ratings[ply] is not None]
    hopeful = [ply for ply in rated if ratings[ply] > SEEN_THROUGH]
    if not hopeful:
        return "lost opening" if rated else "no ratings", 0
    last = hopeful[-1]
    return "blunder" if last + 2 in rated and ratings[last + 2] < PROVED_LOSS else "slide", last


def problem(game: Game, ply: int) -> str:
    moves = [f"{chr(ord('a') + x)}{y + 1}" for x, y in game["moves"]]
    size = f"{game['width']}x{game['height']}"
    return f"{game['rule']} {size} {''.join(moves[:ply])} {moves[ply]} {moves[ply + 1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", type=Path, help="a match, from zeno-match export --format jsonl")
    parser.add_argument("--name", default="pbrain-zeno", help="the engine's name in the match")
    arguments = parser.parse_args()

    games = [json.loads(line) for line in arguments.games.read_text(encoding="utf-8").splitlines()]
    if not any(arguments.name in (game.get("black"), game.get("white")) for game in games):
        parser.error(f"{arguments.name} played none of these games")
    causes: Counter[str] = Counter()
    for game in games:
        for first_ply, (side, other) in enumerate([("black", "white"), ("white", "black")]):
            if game[side] == arguments.name and game["winner"] == other:
                cause, ply = cause_of(game, first_ply)
                causes[cause] += 1
                if cause == "blunder":
                    print(problem(game, ply))
    for cause, count in causes.most_common():
        print(f"{cause}: {count}", file=sys.stderr)


if __name__ == "__main__":
    main()
