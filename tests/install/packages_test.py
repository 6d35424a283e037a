"""Runs the README's self-play on each package of build/package, unpacked and off the PATH."""

import json
import os
import re
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path

from program import output_of

ROOT = Path(__file__).parents[2]
PACKAGES = ROOT / "build" / "package"
README = (ROOT / "README.md").read_text("utf-8")
COMMANDS = [shlex.split(line) for line in re.findall(r"^zeno-match .*", README, re.M)]


class Packages(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.unpacked = self.folder / "un packed"

    def check_papers(self):
        names = {path.name for path in self.unpacked.rglob("*")}
        self.assertLessEqual({"LICENSE", "NOTICES.txt", "zeno.ini", "protocol.md"}, names)

    def check_self_play(self, program, *emulator):
        self.check_papers()
        for command in COMMANDS:
            output_of(*emulator, next(self.unpacked.rglob(program)), *command[1:],
                      folder=self.folder)
        games = json.loads(next(self.folder.glob("*/results.json")).read_text("utf-8"))["games"]
        self.assertEqual(len(games), int(COMMANDS[-1][COMMANDS[-1].index("--games") + 1]))
        self.assertLessEqual({game["reason"] for game in games}, {"five", "full"})

    def test_the_debian_package(self):
        output_of("dpkg-deb", "-x", next(PACKAGES.glob("*.deb")), self.unpacked, folder=self.folder)
        self.check_self_play("zeno-match")

    def test_the_tarball(self):
        shutil.unpack_archive(next(PACKAGES.glob("*.tar.gz")), self.unpacked)
        self.check_self_play("zeno-match")

    def test_the_zip_for_matches(self):
        shutil.unpack_archive(PACKAGES / "zeno-match.zip", self.unpacked)
        wine = ["env", "-u", "DISPLAY", f"WINEPREFIX={ROOT / 'build' / 'windows64' / 'wine'}",
                "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "wine"]
        self.check_self_play("zeno-match.exe", *wine)

    def test_the_zip_for_tournaments(self):
        shutil.unpack_archive(PACKAGES / "zeno.zip", self.unpacked)
        self.check_papers()
        self.assertEqual({path.name for path in self.unpacked.glob("*.exe")},
                         {"pbrain-zeno.exe", "pbrain-zeno64.exe"})
        self.assertLess(os.path.getsize(PACKAGES / "zeno.zip"), 8_000_000)


if __name__ == "__main__":
    unittest.main()
