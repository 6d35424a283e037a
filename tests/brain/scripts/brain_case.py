"""A test case that runs the brain's commands in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BRAIN = os.environ["ZENO_BRAIN"]
DATA = Path(__file__).resolve().parents[4] / "shared" / "data"
needs_data = unittest.skipUnless(DATA.is_dir(), "needs ../shared/data")


class BrainCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def brain(self, *arguments, code=0, given=""):
        done = subprocess.run([BRAIN, *arguments], cwd=self.folder, input=given,
                              capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done

    def refusal(self, *arguments):
        return self.brain(*arguments, code=2).stderr

    def json_of(self, *arguments, given=""):
        return json.loads(self.brain(*arguments, "--json", given=given).stdout)
