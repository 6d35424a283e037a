"""What `analyse --book` may never lose, and the memory that books and threads may take."""

import json
import os
import random
import re
import resource
import signal
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from manager import QUIET_BOARD, Brain
from program import output_of

BRAIN = os.environ["ZENO_BRAIN"]
MEGABYTE = 1 << 20


def record_count(book):
    return struct.unpack_from("<Q", book.read_bytes(), 24)[0]


def write_large_book(path, count):
    rng = random.Random(1)
    body = b"ZENOBOOK" + struct.pack("<3Q", 1, 15 | 15 << 8, count) + b"".join(
        struct.pack("<4Q", key, 1, 1 << 53, 0) for key in sorted(rng.sample(range(1 << 60), count)))
    checksum = 0xCBF29CE484222325
    for byte in body:
        checksum = (checksum ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
    path.write_bytes(body + struct.pack("<Q", checksum))


def peak_of(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.book = self.folder / "my.book"

    def command(self, moves, nodes=500, book=None):
        return [BRAIN, "analyse", "--json", "--moves", moves, "--nodes", str(nodes),
                "--book", book or self.book]

    def analyse(self, *arguments):
        return json.loads(output_of(*self.command(*arguments), folder=self.folder))


class Saving(Case):
    def test_runs_that_share_a_book_keep_each_others_work(self):
        openings = ["c3d4f3e6", "h2g4j3h5f3", "m12k11n9l9"]
        runs = [subprocess.Popen(self.command(moves, 5000), stdout=subprocess.DEVNULL)
                for moves in openings]
        self.assertEqual([run.wait() for run in runs], [0, 0, 0])
        for moves in openings:
            efforts = [move["effort"] for move in self.analyse(moves, 1)["moves"]]
            self.assertGreater(sum(efforts), 2500)

    def test_a_failed_save_keeps_the_book_and_the_analysis(self):
        self.analyse("c3d4f3e6", 2000)
        before = self.book.read_bytes()
        link = self.folder / "link.book"
        link.symlink_to(self.book)

        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), len(before)))

        run = subprocess.run(self.command("h2g4j3h5f3", 500, link), cwd=self.folder, text=True,
                             capture_output=True, preexec_fn=limit_file_size)
        self.assertNotEqual(run.returncode, 0)
        self.assertEqual(self.book.read_bytes(), before)
        self.assertTrue(json.loads(run.stdout)["best"])
        self.assertIn("this run's analysis is in zeno-1.book", run.stderr)
        self.assertGreater(record_count(self.folder / "zeno-1.book"), 300)


class Memory(Case):
    def peak_of_brain(self, arguments, settings):
        with Brain([BRAIN, *arguments]) as brain:
            self.assertEqual(brain.ask("START 15\n" + settings), "OK")
            self.assertRegex(brain.ask(QUIET_BOARD), r"^\d+,\d+$")
            return peak_of(brain.process)

    def test_threads_stay_within_the_limit(self):
        for threads, megabytes in ((16, 24), (64, 70)):
            settings = (f"INFO max_memory {megabytes * MEGABYTE}\nINFO thread_num {threads}\n"
                        "INFO timeout_turn 600000\nINFO max_node 30000")
            self.assertLessEqual(self.peak_of_brain([], settings), megabytes * MEGABYTE)

    def test_a_short_search_touches_little_of_the_table(self):
        self.assertLess(self.peak_of_command("analyse", "--nodes", "200"), 32 * MEGABYTE)

    def test_a_large_book_stays_in_its_file(self):
        write_large_book(self.book, 250_000)
        settings = (f"INFO max_memory {24 * MEGABYTE}\n"
                    "INFO timeout_turn 600000\nINFO max_node 5000")
        self.assertLessEqual(self.peak_of_brain(["--book", self.book], settings), 24 * MEGABYTE)
        peak = self.peak_of_command("analyse", "--nodes", "5000", "--memory-mb", "32",
                                    "--book", self.book)
        self.assertLessEqual(peak, 32 * MEGABYTE)
        self.assertGreater(record_count(self.book), 253_000)

    def test_the_solver_stays_within_the_limit(self):
        peak = self.peak_of_command("solve", "--time-ms", "3000", "--memory-mb", "24")
        self.assertLessEqual(peak, 24 * MEGABYTE)

    def peak_of_command(self, command, *arguments):
        # Through a small parent, since a child's peak starts from the size of its parent.
        output = output_of("/usr/bin/time", "--format", "\n%M", BRAIN, command, "--moves",
                           "c3d4f3e6", *arguments, folder=self.folder)
        return int(output.split()[-1]) * 1024


if __name__ == "__main__":
    unittest.main()
