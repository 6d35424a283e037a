#!/usr/bin/env python3
"""Prints the manual's table of speed, clock and memory (Linux only).

A benchmark, not a test: its figures depend on the machine and its load.
"""

import argparse
import json
import re
import statistics
import subprocess
import time
from pathlib import Path

QUIET_BOARD = "BOARD\n2,2,1\n3,3,2\n5,2,1\n4,5,2\nDONE"


class Brain:
    def __init__(self, program: Path) -> None:
        self.process = subprocess.Popen(
            [program.resolve()], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.send("START 15")
        if self.read() != "OK":
            raise RuntimeError("START was not answered with OK")

    def send(self, lines: str) -> None:
        print(lines, file=self.process.stdin, flush=True)

    def read(self) -> str:
        assert self.process.stdout
        return str(self.process.stdout.readline()).strip()

    def read_move(self) -> None:
        while not re.fullmatch(r"\d+,\d+", line := self.read()):
            if not line:
                raise RuntimeError("the brain ended without a move")

    def think(self, megabytes: int, milliseconds: int) -> None:
        self.send(f"INFO max_memory {megabytes << 20}\nINFO timeout_turn {milliseconds}")
        self.send(QUIET_BOARD)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def end(self) -> float:
        """Returns the seconds from END to the exit."""
        started = time.perf_counter()
        self.send("END")
        if self.process.wait() != 0:
            raise RuntimeError(f"the brain exited with {self.process.returncode}")
        return time.perf_counter() - started


def launch_to_ok(program: Path) -> float:
    started = time.perf_counter()
    brain = Brain(program)
    seconds = time.perf_counter() - started
    brain.end()
    return seconds


def end_to_exit(program: Path, megabytes: int) -> float:
    brain = Brain(program)
    brain.think(megabytes, 60_000)
    time.sleep(1)
    return brain.end()


def peak_memory(program: Path, megabytes: int, milliseconds: int, threads: int) -> str:
    brain = Brain(program)
    brain.send(f"INFO thread_num {threads}")
    brain.think(megabytes, milliseconds)
    brain.read_move()
    peak = brain.peak_megabytes()
    brain.end()
    return f"{peak:.1f} MB"


def move_times(program: Path, milliseconds: int, count: int) -> list[float]:
    brain = Brain(program)
    seconds = []
    for _ in range(count):
        started = time.perf_counter()
        brain.think(350, milliseconds)
        brain.read_move()
        seconds.append(time.perf_counter() - started)
    brain.end()
    return seconds


def speed(program: Path, threads: int) -> str:
    bench = json.loads(subprocess.check_output(
        [program.resolve(), "bench", "--nodes", "100000", "--threads", str(threads), "--json"]))
    return (f"{round(bench['positions_per_second'], -3):,.0f} positions and "
            f"{round(bench['probe_nodes_per_second'], -4):,.0f} probe nodes a second")


def spread(seconds: list[float]) -> str:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    return f"median {median:.1f} ms, worst {worst:.1f} ms of {len(seconds)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, nargs="?", default=Path("build/bin/pbrain-zeno"))
    program = parser.parse_args().program
    rows = {
        "Speed, one thread": speed(program, 1),
        "Speed, two threads": speed(program, 2),
        "From launch to `OK`": spread([launch_to_ok(program) for _ in range(50)]),
        "A move, at 40 ms a move": spread(move_times(program, 40, 200)),
        "From `END` to exit, while searching": spread([end_to_exit(program, 350)
                                                       for _ in range(5)]),
        "Peak memory at a limit of 24 MB, after 10 s": peak_memory(program, 24, 10_000, 1),
        "The same with 16 threads": peak_memory(program, 24, 10_000, 16),
        "At 70 MB, with 64 threads": peak_memory(program, 70, 10_000, 64),
    }
    print("| What | Result |\n|---|---|")
    for what, result in rows.items():
        print(f"| {what} | {result} |")


if __name__ == "__main__":
    main()
