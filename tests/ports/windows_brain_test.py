"""What is different for the brain on Windows."""

import os
import re
import shutil
import unittest
from pathlib import Path

from manager import Brain
from port_case import WEIGHTS, PortCase

ICON = Path(__file__).parents[2] / "cmake/zeno.ico"


class WindowsBrain(PortCase):
    def test_it_needs_only_the_systems_libraries(self) -> None:
        headers = self.output_of(os.environ["OBJDUMP"], "-p", str(self.program))
        libraries = set(re.findall(r"dll name: (\S+)", headers.lower()))
        self.assertEqual(libraries, {"kernel32.dll", "msvcrt.dll"})

    def test_it_has_an_icon_and_its_version(self) -> None:
        content = self.program.read_bytes()
        version = self.output_of(*self.brain, "--version").split()[1]
        self.assertIn(f"ProductVersion\0{version}".encode("utf-16-le"), content)
        self.assertIn(ICON.read_bytes()[-100:], content)

    def test_arguments_keep_letters_that_the_code_page_lacks(self) -> None:
        shutil.copy(WEIGHTS, self.folder / "веса 五.bin")
        analyse = (*self.brain, "analyse", "--nodes", "10", "--weights")
        self.assertEqual(self.json_of(*analyse, "веса 五.bin")["outcome"], "open")
        self.assertIn("нет 五.bin", self.output_of(*analyse, "нет 五.bin", code=2))

    def test_ctrl_z_does_not_end_the_input(self) -> None:
        with Brain(self.brain) as brain:
            self.assertRegex(brain.ask("\x1a"), "^UNKNOWN")
            self.assertEqual(brain.ask("START 15"), "OK")

    def test_it_takes_what_memory_it_can_and_that_is_over_64_million_positions(self) -> None:
        for megabytes in ("1200", "3500"):
            result = self.json_of(*self.brain, "analyse", "--nodes", "99", "--memory-mb", megabytes)
            self.assertGreater(result["table"]["capacity"], 64 << 20)


if __name__ == "__main__":
    unittest.main()
