"""What must not change by accident: the way Zeno plays, and the keys that books are made of."""

import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from program import output_of

BRAIN = os.environ["ZENO_BRAIN"]
STORED = Path(__file__).parent / "0.1.0"
TRAINED = Path(__file__).parents[1] / "tournaments" / "training" / "0.1.0" / "trainer.tar.xz"
#: Only a commit that changes play, and gives its match result, changes this.
SIGNATURE = "fd75af2b"
KEYS = {
    "--moves h8i9j8": "02ecd8aaf60af578",
    "--rule renju --moves h8i9j8": "00eceacebb0e3f3a",
    "--size 20x15 --rule caro --moves a1t15k8c2": "043a1cf4adb6b357",
    "--size 20 --rule standard": "0d5ffbe40cd6fb38",
    "--size 32 --rule caro-overline --moves af32": "056ed17e4dd14221",
}


class Released(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def analyse(self, options):
        return json.loads(output_of(BRAIN, "analyse", "--json", "--nodes", "1", *options.split(),
                                    folder=self.folder))

    def test_the_bench_signature(self):
        last_line = output_of(BRAIN, "bench", "--nodes", "30000", folder=self.folder).split()[-2:]
        self.assertEqual(last_line, ["Signature:", SIGNATURE])

    def test_the_keys_of_positions(self):
        self.assertEqual({options: self.analyse(options)["key"] for options in KEYS}, KEYS)

    def test_stored_weights_rate_as_they_did(self):
        shutil.unpack_archive(TRAINED, self.folder)
        for kind, folder, expected in (("linear", "round-000", ("i8", 0)),
                                       ("network", "round-001", ("h9", 24))):
            with self.subTest(kind):
                report = self.analyse(
                    f"--rule renju --moves h8i9j8 --weights loop/{folder}/weights.bin")
                self.assertEqual((report["best"], report["rating"]), expected)

    def test_analysis_goes_on_from_a_stored_book(self):
        shutil.copy(STORED / "renju.book", self.folder)
        moves = self.analyse("--rule renju --moves h8i9j8 --book renju.book")["moves"]
        efforts = {move["move"]: move["effort"] for move in moves}
        for move, stored in {"k8": 24, "j9": 11, "g8": 7, "i8": 7}.items():
            self.assertGreaterEqual(efforts[move], stored)


if __name__ == "__main__":
    unittest.main()
