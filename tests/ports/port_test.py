"""A port plays exactly as the native brain does."""

import unittest

from manager import play_game
from port_case import NATIVE, PortCase


class SamePlay(PortCase):
    def test_the_bench_has_the_same_signature(self) -> None:
        bench = ("bench", "--nodes", "20000")
        native, port = self.json_of(NATIVE, *bench), self.json_of(*self.brain, *bench)
        for key in ("signature", "positions", "probe_nodes"):
            self.assertEqual(port[key], native[key])

    def test_a_whole_game_has_the_same_moves(self) -> None:
        self.assertEqual(play_game(self.brain, self.folder), play_game([NATIVE]))
        self.assertEqual(list(self.folder.iterdir()), [self.program])


if __name__ == "__main__":
    unittest.main()
