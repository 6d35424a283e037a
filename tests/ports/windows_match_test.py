"""zeno-match with Windows' processes, pipes and locks."""

import json
import os
import shutil
import subprocess
import time
import unittest
from typing import Any

from port_case import EMULATOR, WEIGHTS, PortCase

# So much slack that a loaded machine cannot lose a game.
PLAY = (*EMULATOR, os.environ["ZENO_MATCH"], "play", "--startup-ms", "60000", "--out", "матч")


class WindowsMatch(PortCase):
    def games(self) -> Any:
        return json.loads((self.folder / "матч" / "results.json").read_text("utf-8"))["games"]

    def test_it_plays_side_by_side_passes_arguments_whole_and_resumes(self) -> None:
        shutil.copy(WEIGHTS, self.folder / "мои веса.bin")
        match = (*PLAY, "--nodes", "100", "--games", "4", "--concurrency", "2",
                 "--engine", self.program.stem, "--args", "--weights 'мои веса.bin'")
        self.output_of(*match)
        games = self.games()
        self.assertEqual([game["reason"] in ("five", "full") for game in games], [True] * 4)
        self.output_of(*match)
        self.assertEqual(self.games(), games)

    def test_a_brain_that_exits_ends_the_match_with_its_code_and_last_words(self) -> None:
        output = self.output_of(*PLAY, "--nodes", "100", "--engine", self.program.name,
                                "--args", "'say hi\\'", code=2)
        self.assertRegex(output, r'exited with code 2 after .*"say hi\\"')

    def test_the_brain_beside_it_is_found_and_can_be_suspended(self) -> None:
        (self.folder / "zip").mkdir()
        shutil.move(self.program, self.folder / "zip/pbrain-zeno64.exe")
        match = shutil.copy(os.environ["ZENO_MATCH"], self.folder / "zip")
        self.output_of(*EMULATOR, str(match), *PLAY[len(EMULATOR) + 1:], "--engine", "pbrain-zeno",
                       "--nodes", "20", "--games", "1", "--suspend")
        self.assertIn(self.games()[0]["reason"], ("five", "full"))

    def test_a_brain_over_its_memory_loses(self) -> None:
        self.output_of(*PLAY, "--nodes", "100", "--games", "2", "--memory-mb", "1",
                       "--engine", self.program.name)
        self.assertEqual([game["reason"] for game in self.games()], ["memory"] * 2)

    def test_a_run_holds_its_folder_and_takes_its_brains_with_it(self) -> None:
        endless = (*PLAY, "--turn-ms", "9000000", "--engine", self.program.name, "--log", "log",
                   "--empty-board")
        log = self.folder / "log"
        quiet = subprocess.DEVNULL
        with subprocess.Popen(endless, cwd=self.folder, stdout=quiet, stderr=quiet) as first:
            try:
                while not (log.exists() and "BEGIN" in log.read_text("utf-8")):
                    self.assertIsNone(first.poll())
                    time.sleep(0.1)
                self.assertTrue(self.has_running_brain())
                self.assertIn("another run is writing", self.output_of(*endless, code=2))
            finally:
                first.kill()
        while self.has_running_brain():  # One that is left behind hangs the test.
            time.sleep(0.1)

    def has_running_brain(self) -> bool:
        processes = subprocess.check_output(["ps", "-eww", "-o", "args"], errors="replace")
        return self.folder.name.split()[-1] + "\\" + self.program.name in processes


if __name__ == "__main__":
    unittest.main()
