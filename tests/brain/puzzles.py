#!/usr/bin/env python3
"""Counts the problems of a file that the brain gets right, and lists the lines that it misses.

Lines that start with # are comments. The others have one of three forms:

  RULE SIZE black|white BLACK,STONES WHITE,STONES win|none|PLIES   a problem
  RULE MOVES WINNING_MOVE PLIES                                    a win to prove, on 15x15
  RULE SIZE MOVES LOSING_MOVE REPLY                                a move to avoid or see through

Arguments after the file go to the brain, as in: puzzles.py FILE solve --by fours --time-ms 1000
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Answer = dict[str, Any]
SEEN_THROUGH = -300


def read_case(line: str) -> tuple[list[str], Callable[[Answer], bool]]:
    """The options that name the position, and a test of the answer."""
    match line.split():
        case [rule, size, side, black, white, expected]:
            options = ["--rule", rule, "--size", size, "--black", black, "--white", white,
                       "--to-move", side]
            if expected.isdigit():
                return options, lambda it: it["outcome"] == "win" and it["plies"] <= int(expected)
            return options, lambda it: bool(it["outcome"] == expected)
        case [rule, moves, _, _]:
            return ["--rule", rule, "--moves", moves], lambda it: bool(it["outcome"] == "win")
        case [rule, size, moves, blunder, _]:
            return (["--rule", rule, "--size", size, "--moves", moves],
                    lambda it: bool(it["best"] != blunder or it["rating"] < SEEN_THROUGH))
    raise SystemExit(f"not a problem: {line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--brain", default="build/bin/pbrain-zeno")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth problem")
    parser.add_argument("--only", metavar="WORD", help="take the lines that end in this word")
    parser.add_argument("file", type=Path)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()

    lines = enumerate(arguments.file.read_text(encoding="utf-8-sig").splitlines(), 1)
    cases = [(number, line) for number, line in lines
             if line.strip() and not line.startswith("#")
             and arguments.only in (None, line.split()[-1])][::arguments.every]
    missed = []
    start = time.monotonic()
    for number, line in cases:
        options, is_right = read_case(line)
        command = [arguments.brain, *arguments.command, *options, "--json"]
        answer = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        if not is_right(answer):
            missed.append(f"{number}:{answer['outcome']}")
    print(f"{len(cases) - len(missed)} of {len(cases)} right, in {time.monotonic() - start:.0f} s")
    print("Missed:", *missed or ["none"])


if __name__ == "__main__":
    main()
