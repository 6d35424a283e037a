#!/usr/bin/env python3
"""Measures Zeno beside Rapfi on the same positions: nodes per second, or forced wins proved.

A benchmark, not a test: its figures depend on the machine and its load.
"""

import argparse
import json
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

#: Rapfi keeps this much of its turn back, so it is given as much more.
RAPFI_RESERVE_MS = 30


@dataclass(frozen=True)
class Position:
    rule: int
    size: int
    moves: str


#: Those of `pbrain-zeno bench` that Rapfi can play.
SPEED_POSITIONS = [
    Position(0, 15, "c3d4f3e6"),
    Position(0, 15, "h2g4j3h5f3"),
    Position(0, 20, "c17d16f17e14"),
    Position(1, 15, "m12k11n9l9"),
    Position(4, 15, "c3e4f2d6"),
    Position(4, 15, "d4e5g3f6c7"),
]


class Rapfi:
    def __init__(self, program: Path) -> None:
        self.process = subprocess.Popen([program.resolve()], cwd=program.parent, text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.think(SPEED_POSITIONS[0], 100)  # Its first move pays for its memory.

    def think(self, position: Position, milliseconds: int) -> str:
        """Returns what it says before its move."""
        stones = re.findall(r"([a-z])(\d+)", position.moves)
        board = [f"{ord(column) - ord('a')},{int(row) - 1},{1 + (len(stones) - ply) % 2}"
                 for ply, (column, row) in enumerate(stones)]
        time.sleep(0.02)  # It drops what arrives right after its last move.
        print(f"START {position.size}", f"INFO rule {position.rule}", "INFO timeout_match 0",
              f"INFO timeout_turn {milliseconds + RAPFI_RESERVE_MS}", "INFO time_left 2147483647",
              f"INFO max_memory {128 << 20}", "YXHASHCLEAR", "BOARD", *board, "DONE",
              sep="\n", file=self.process.stdin, flush=True)
        assert self.process.stdout
        said = ""
        for line in self.process.stdout:
            if re.match(r"\d+,\d+", line):
                return said
            said += line
        raise RuntimeError(f"the peer ended without a move, after: {said}")

    def speed(self, position: Position, milliseconds: int) -> int:
        number, unit = re.findall(r"Speed (\d+)([KM]?)", self.think(position, milliseconds))[-1]
        return int(number) * {"": 1, "K": 10**3, "M": 10**6}[unit]

    def end(self) -> None:
        self.process.communicate("END\n")


def analyse(program: Path, position: Position, milliseconds: int, megabytes: int = 128) -> Any:
    return json.loads(subprocess.check_output(
        [program.resolve(), "analyse", "--json", f"--rule={position.rule}",
         f"--size={position.size}", f"--moves={position.moves}", f"--time-ms={milliseconds}",
         f"--memory-mb={megabytes}"]))


def describe_speed(title: str, reports: list[Any]) -> float:
    seconds: float = sum(report["time_ms"] for report in reports) / 1000
    positions: int = sum(report["positions"] for report in reports)
    probe_nodes: int = sum(report["probe_nodes"] for report in reports)
    fill = min(report["table"]["used"] / report["table"]["capacity"] for report in reports)
    print(f"{title}: {positions / seconds:,.0f} positions and {probe_nodes / seconds:,.0f} probe "
          f"nodes a second, table at least {fill:.0%} full")
    return (positions + probe_nodes) / seconds


def compare_speed(program: Path, rapfi: Rapfi) -> None:
    peer, short, long = [], [], []
    for position in SPEED_POSITIONS:
        peer.append(rapfi.speed(position, 500))
        short.append(analyse(program, position, 500))
        long.append(analyse(program, position, 5000, megabytes=8))
    peer_speed = sum(peer) / len(peer)
    print(f"Rapfi, 0.5 s: {peer_speed:,.0f} nodes a second")
    speed = describe_speed("Zeno, 0.5 s", short)
    long_speed = describe_speed("Zeno, 5 s in 8 MB", long)
    print(f"Zeno / Rapfi: {speed / peer_speed:.2f}; long / short: {long_speed / speed:.2f}")


def compare_wins(program: Path, rapfi: Rapfi, file: Path) -> None:
    rows = [line.split() for line in file.read_text("utf-8-sig").splitlines()]
    positions = [Position(int(row[0]), 15, row[1]) for row in rows if row and row[0][0] != "#"]
    zeno = peer = 0
    for position in positions:
        zeno += analyse(program, position, 250)["outcome"] == "win"
        peer += "Eval +M" in rapfi.think(position, 250)
    print(f"Of {len(positions)} wins, in 250 ms: Zeno proves {zeno}, Rapfi {peer}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/bin/pbrain-zeno"))
    parser.add_argument("--peer", type=Path, required=True, help="Rapfi, beside its model")
    parser.add_argument("--wins", type=Path, help="count proofs in this file, not the speed")
    options = parser.parse_args()
    rapfi = Rapfi(options.peer)
    if options.wins:
        compare_wins(options.program, rapfi, options.wins)
    else:
        compare_speed(options.program, rapfi)
    rapfi.end()


if __name__ == "__main__":
    main()
