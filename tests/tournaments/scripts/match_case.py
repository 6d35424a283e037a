"""What the scripts that drive zeno-match share. CTest passes the programs' paths."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from program import output_of

MATCH = os.environ["ZENO_MATCH"]
BRAIN = os.environ["ZENO_BRAIN"]
MOCK = os.environ["ZENO_MOCK_BRAIN"]

# So much slack that a loaded machine cannot lose a game.
PLAY = ["play", "--tolerance-ms", "60000", "--startup-ms", "60000"]


def mock(behaviour: str, name: str | None = None) -> list[str]:
    return ["--engine", MOCK, "--args", behaviour, "--name", name or behaviour]


class MatchCase(unittest.TestCase):
    """Runs the program in a folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def match(self, *arguments: str, code: int = 0) -> str:
        return output_of(MATCH, *arguments, folder=self.folder, code=code)

    def json_of(self, *arguments: str) -> Any:
        return json.loads(subprocess.check_output([MATCH, *arguments, "--json"], cwd=self.folder))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, "utf-8")

    def read(self, name: str) -> str:
        return (self.folder / name).read_text("utf-8")

    def write_openings(self, count: int) -> list[str]:
        """The option for so many distinct openings, which cost no search."""
        lines = [f"g8h8i9{'defghijk'[n % 8]}{10 + n // 8}" for n in range(count)]
        self.write("o.txt", "\n".join(lines))
        return ["--openings", "o.txt"]

    def games(self, out: str) -> list[dict[str, Any]]:
        results = json.loads((self.folder / out / "results.json").read_text("utf-8"))
        self.assertEqual(results["version"], 1)
        return sorted(results["games"], key=lambda game: int(game["number"]))
