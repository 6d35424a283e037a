"""`cmake --install` into a folder far from the checkout, used as the manual says."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from manager import play_game
from program import output_of

CMAKE = os.environ["ZENO_CMAKE"]
MANUAL = Path(__file__).parents[2] / "docs" / "install.md"


class Installed(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        output_of(CMAKE, "--install", os.environ["ZENO_BUILD"], "--prefix", self.folder / "first",
                  folder=self.folder)
        self.prefix = Path(shutil.move(self.folder / "first", self.folder / "moved since"))

    def test_the_brain_plays_a_game_and_zeno_match_a_match(self) -> None:
        brain = self.prefix / "bin" / "pbrain-zeno"
        self.assertGreaterEqual(len(play_game([str(brain)], self.folder)), 9)
        output_of(self.prefix / "bin" / "zeno-match", "play", "--engine", brain, "--games", "2",
                  "--nodes", "100", "--out", "match", folder=self.folder)
        self.assertEqual(len(list(self.folder.glob("match/*.psq"))), 2)

    def test_the_example_in_the_manual_and_a_client_of_every_header_build_and_run(self) -> None:
        blocks = dict(re.findall(r"```(cmake|cpp)\n(.*?)```", MANUAL.read_text("utf-8"), re.S))
        headers = self.prefix / "include" / "zeno"
        # Each installed header must do without those that were left behind.
        includes = [f"#include <{path.relative_to(headers)}>\n" for path in headers.rglob("*.hpp")]
        client = blocks["cmake"].split("REQUIRED)")[1].replace("example", "client")
        (self.folder / "CMakeLists.txt").write_text(blocks["cmake"] + client)
        shutil.copy(Path(__file__).with_name("client.cpp"), self.folder)
        (self.folder / "example.cpp").write_text(blocks["cpp"] + "".join(includes))
        output_of(CMAKE, "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}", folder=self.folder)
        output_of(CMAKE, "--build", "build", folder=self.folder)
        move = output_of(self.folder / "build" / "example", folder=self.folder)
        self.assertIn(move, ("5,7\n", "9,7\n"))
        self.assertEqual(output_of(self.folder / "build" / "client", folder=self.folder),
                         "foul 7,7\ntime 959000\nbook agrees\n")


if __name__ == "__main__":
    unittest.main()
