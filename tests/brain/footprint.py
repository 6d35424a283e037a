#!/usr/bin/env python3
"""Measures what managers hold against a brain: start-up, exit and peak memory (Linux only).

A benchmark, not a test: its figures depend on the machine and its load.
"""

import argparse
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


def peak_memory(program: Path, megabytes: int, milliseconds: int) -> str:
    brain = Brain(program)
    brain.think(megabytes, milliseconds)
    message = brain.read()
    peak = brain.peak_megabytes()
    brain.end()
    return f"{peak:.1f} MB ({message[message.index('positions'):]})"


def spread(seconds: list[float]) -> str:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    return f"median {median:.1f} ms, worst {worst:.1f} ms of {len(seconds)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, nargs="?", default=Path("build/bin/pbrain-zeno"))
    program = parser.parse_args().program
    print("Launch to OK:", spread([launch_to_ok(program) for _ in range(50)]))
    print("END to exit, searching, 350 MB:", spread([end_to_exit(program, 350) for _ in range(5)]))
    print("Peak memory at max_memory 24 MB:", peak_memory(program, 24, 40_000))


if __name__ == "__main__":
    main()
