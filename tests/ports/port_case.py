"""What the tests of cross-built programs share. CTest passes the emulator and the paths."""

import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Any

from program import output_of

EMULATOR = os.environ["ZENO_EMULATOR"].split("|")
NATIVE = os.environ["ZENO_NATIVE_BRAIN"]
WEIGHTS = Path(__file__).parents[2] / "core" / "network" / "network.bin"


class PortCase(unittest.TestCase):
    """The brain stands alone in a folder whose name has spaces and Cyrillic letters."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="Пять в ряд ")))
        self.program = Path(shutil.copy(os.environ["ZENO_BRAIN"], self.folder))
        self.brain = [*EMULATOR, str(self.program)]

    def output_of(self, *command: str, code: int = 0) -> str:
        return output_of(*command, folder=self.folder, code=code)

    def json_of(self, *command: str) -> Any:
        """Wine can fail with no word and exit code 0, which no empty output gets past here."""
        return json.loads(self.output_of(*command, "--json"))
