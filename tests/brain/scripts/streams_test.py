"""What both programs do with their standard output and error."""

import os
import subprocess
import unittest

from brain_case import BRAIN, BrainCase

MATCH = os.environ["ZENO_MATCH"]
NAME = "a\x1b[2J\x07\r\x9b"


class Streams(BrainCase):
    def test_a_full_disk_on_standard_output_is_an_error(self):
        for command in [[BRAIN], [BRAIN, "--help"], [BRAIN, "analyse", "--nodes", "1"],
                        [MATCH, "--version"], [MATCH, "openings", "--count", "1"]]:
            with self.subTest(command), open("/dev/full", "wb") as full:
                done = subprocess.run(command, input=b"START 15\n", stdout=full,
                                      stderr=subprocess.PIPE, cwd=self.folder)
                self.assertEqual(done.returncode, 2)
                self.assertIn(b"standard output", done.stderr)

    def test_control_characters_in_a_name_stay_off_the_terminal(self):
        self.write(f"{NAME}/{NAME}.txt", "h8 i9")
        self.write(f"{NAME}/{NAME}.psq", "broken")
        for command in [
            [BRAIN, "review", NAME, "--nodes", "1"],
            [BRAIN, "review", NAME + ".psq"],
            [BRAIN, "review", "a", NAME],
            [BRAIN, "convert", NAME, NAME + ".lib"],
            [BRAIN, "analyse", "--book", f"{NAME}/{NAME}.psq"],
            [BRAIN, "analyse", "--book", NAME * 99],
            [BRAIN, "--weights", NAME],
            [BRAIN, "--" + NAME],
            [MATCH, NAME],
            [MATCH, "report", NAME],
            [MATCH, "play", "--engine", NAME],
            [MATCH, "openings", "--count", "1", "--out", f"{NAME}/{NAME}.psq"],
            [MATCH, "samples", NAME + ".games", "--out", "samples"],
        ]:
            with self.subTest(command):
                done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True,
                                      cwd=self.folder)
                said = (done.stdout + done.stderr).decode()
                self.assertIn("a?[2J", said)
                self.assertNotRegex(said, "[\x1b\x07\r\x9b]")


if __name__ == "__main__":
    unittest.main()
