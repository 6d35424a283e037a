"""pbrain-zeno in a pseudo-terminal, with an emulator that tells what a person would see."""

import importlib
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Only to end a hang: no test depends on how fast the machine is.
PATIENCE_S = 120


class Terminal:
    def __init__(self, arguments: list[str], folder: Path, **variables: str) -> None:
        self.pexpect = importlib.import_module("pexpect")
        pyte = importlib.import_module("pyte")
        self.screen: Any = pyte.Screen(80, 24)
        self.stream: Any = pyte.ByteStream(self.screen)
        self.raw = b""
        # Unlike xterm's, this description uses nothing that the emulator lacks.
        environment = {"TERM": "screen-256color", "LC_ALL": "C.UTF-8", **variables}
        self.child: Any = self.pexpect.spawn(
            os.environ["ZENO_BRAIN"], [*arguments, "--memory-mb", "32"], cwd=folder,
            env=environment, dimensions=(24, 80))

    def close(self) -> None:
        self.child.close(force=True)

    def text(self) -> str:
        return "\n".join(self.screen.display)

    def point(self, x: int, y: int) -> str:
        """The three characters of a point, if the board is not scrolled."""
        return str(self.screen.display[2 + y][3 + 3 * x:6 + 3 * x])

    def send(self, keys: str) -> None:
        self.child.send(keys.encode())

    def click(self, x: int, y: int) -> None:
        place = chr(33 + 4 + 3 * x) + chr(33 + 2 + y)
        self.send(f"\x1b[M {place}\x1b[M#{place}")

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def read(self) -> bool:
        """Returns whether the program may write more."""
        try:
            data = self.child.read_nonblocking(1 << 16, 0.05)
        except self.pexpect.TIMEOUT:
            return True
        except self.pexpect.EOF:
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    def until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            if time.monotonic() > deadline or not self.read():
                raise AssertionError("The screen stayed at:\n" + self.text())

    def see(self, text: str) -> None:
        self.until(lambda: text in self.text())

    def exit_code(self) -> int:
        while self.read():
            pass
        return int(self.child.wait())
