"""The brain's ini files, and what it tells a manager's log."""

import re
import shutil
import subprocess
import unittest
from pathlib import Path

from brain_case import BRAIN, BrainCase
from manager import QUIET_BOARD, Brain


class BrainOptions(BrainCase):
    def log_of(self, name: str, *arguments: str) -> str:
        """The output of a copy of the brain, started elsewhere, for one move."""
        program = shutil.copy(BRAIN, self.folder / name)
        script = f"START 15\nINFO max_node 100\n{QUIET_BOARD}\n"
        done = subprocess.run([program, "--memory-mb", "24", *arguments], input=script, cwd="/",
                              capture_output=True, encoding="utf-8", check=True)
        self.assertRegex(done.stdout, r"^OK\n(MESSAGE .*\n)+\d+,\d+\n$")
        return done.stdout

    def test_arguments_win_over_a_copys_own_file_and_that_over_zeno_ini(self) -> None:
        (self.folder / "zeno.ini").write_text("; mine\n[Zeno]\nLevel = 2\n", "utf-16", None, "\r\n")
        (self.folder / "weak.ini").write_text("level=1  # for the children\nponder = no\n")
        self.assertRegex(self.log_of("engine", "--force-utf8"), "(?s)zeno.ini\n.*at level 2\n")
        self.assertIn("at level 1\n", self.log_of("pbrain-weak"))
        self.assertIn("at level 5\n", self.log_of("pbrain-weak", "--level", "5"))
        self.assertNotIn("ignored", self.log_of("pbrain-weak"))

    def test_each_bad_line_is_named_and_the_others_hold(self) -> None:
        lines = ["level = 9", "levle = 2", "threads", "ponder = perhaps", "book = none.book",
                 "seed = 4", "seed = 5", "tune = rank_cost=100"]
        (self.folder / "bad.ini").write_text("\n".join(lines))
        (self.folder / "zeno.ini").write_text("level = 3")
        log = self.log_of("pbrain-bad")
        self.assertCountEqual(re.findall(r"ignored bad.ini, line (\d)", log), "123457")
        self.assertIn("at level 3\n", log)

    def test_every_line_of_the_example_works_and_a_book_is_found_beside_it(self) -> None:
        example = (Path(__file__).parents[3] / "brain/zeno.ini").read_text()
        (self.folder / "zeno.ini").write_text(re.sub(r"(?m)^# ([a-z-]+ = )", r"\1", example))
        self.brain("analyse", "--moves", "c3d4f3e6", "--nodes", "2000", "--book", "renju.book")
        log = self.log_of("pbrain-zeno")
        self.assertNotIn("ignored", log)
        self.assertIn("| book\n", log)

    def test_a_long_search_tells_its_progress_in_the_boards_coordinates(self) -> None:
        with Brain([BRAIN, "--memory-mb", "24"]) as brain:
            brain.ask(f"START 15\nINFO timeout_turn 86400000\n{QUIET_BOARD}")
            assert brain.process.stdout
            self.assertIn("playing freestyle on 15x15", brain.process.stdout.readline())
            self.assertRegex(brain.process.stdout.readline(),
                             r"^MESSAGE \d+ s \| chance \d+% \|( \d+,\d+)+$")
            self.assertRegex(brain.ask("YXSTOP"), r"^\d+,\d+$")
            self.assertRegex(brain.message, "^MESSAGE rating ")

    @unittest.skipUnless(Path("/dev/full").exists(), "needs /dev/full")
    def test_a_full_disk_is_an_error(self) -> None:
        with open("/dev/full", "w") as full:
            done = subprocess.run([BRAIN], input=b"START 15\n", stdout=full,
                                  stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"cannot write", done.stderr)


if __name__ == "__main__":
    unittest.main()
