"""The least of a manager, for scripts that speak the protocol to a program."""

import re
import subprocess
from pathlib import Path
from types import TracebackType

QUIET_BOARD = "BOARD\n2,2,1\n3,3,2\n5,2,1\n4,5,2\nDONE"


class Brain:
    """As under Piskvork, lines end in CR LF and standard error shares the replies' pipe."""

    def __init__(self, command: list[str], folder: Path | None = None) -> None:
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.message = ""

    def __enter__(self) -> "Brain":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if error:
            self.process.kill()
        rest, _ = self.process.communicate(None if error else "END\r\n")
        assert error or (rest, self.process.returncode) == ("", 0), rest

    def send(self, lines: str) -> None:
        print(lines.replace("\n", "\r\n"), end="\r\n", file=self.process.stdin, flush=True)

    def reply(self) -> str:
        assert self.process.stdout
        while (line := self.process.stdout.readline()).startswith("MESSAGE "):
            self.message = line
        return str(line).rstrip("\n")

    def ask(self, lines: str) -> str:
        self.send(lines)
        return self.reply()

    def reported(self, figure: str) -> int:
        """A number of the last move's MESSAGE, such as `positions` or `time`."""
        return int(re.findall(figure + r" (\d+)", self.message)[0])


def play_game(command: list[str], folder: Path | None = None) -> list[str]:
    """Plays the brain against a weaker self until a five, and returns the moves."""
    moves: list[str] = []
    with Brain(command, folder) as black, Brain(command, folder) as white:
        for brain, nodes in ((black, 2000), (white, 20)):
            reply = brain.ask(f"START 15\nINFO max_memory 33554432\nINFO max_node {nodes}")
            assert reply == "OK", reply
        while not ends_in_five(moves):
            move = (black, white)[len(moves) % 2].ask(f"TURN {moves[-1]}" if moves else "BEGIN")
            assert re.fullmatch(r"(1[0-4]|\d),(1[0-4]|\d)", move) and move not in moves, move
            moves.append(move)
    return moves


def ends_in_five(moves: list[str]) -> bool:
    own = {tuple(map(int, move.split(","))) for move in moves[::-2]}
    return any(
        all((x + i * dx, y + i * dy) in own for i in range(5))
        for x, y in own
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    )
