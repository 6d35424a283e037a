"""Runs the real zeno-match in a folder of the test's own."""

import io
import os
import subprocess
import tempfile
import unittest
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

PROGRAM = os.environ["ZENO_MATCH"]
MIXED_LEAGUES = "freestyle:15,standard:20,renju:15,caro:12x17,caro-overline:15"


class ProgramCase(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def zeno(self, command: str, exit_code: int = 0) -> str:
        """What it prints, or its complaint if it is to fail."""
        run = subprocess.run([PROGRAM, *command.split()], cwd=self.folder, text=True,
                             capture_output=True)
        self.assertEqual(run.returncode, exit_code, run.stderr)
        return run.stderr if exit_code == 2 else run.stdout

    def train(self, command: str, exit_code: int = 0) -> str:
        """The same for train.py, in this process because PyTorch is slow to load."""
        import train
        output = io.StringIO()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        with redirect_stdout(output), redirect_stderr(output):
            code = train.main([*command.split(), "--program", PROGRAM])
        self.assertEqual(code, exit_code, output.getvalue())
        return output.getvalue()
