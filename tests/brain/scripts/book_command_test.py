"""`analyse --lines` and the command `book`."""

import unittest

from brain_case import BrainCase

QUIET = "c3d4f3e6"


class Commands(BrainCase):
    def zeno(self, arguments, code=0):
        done = self.brain(*arguments.split(), code=code)
        return done.stderr + done.stdout

    def json(self, arguments):
        return self.json_of(*arguments.split())

    def test_lines_get_equal_care_and_every_move_a_chance(self) -> None:
        result = self.json(f"analyse --moves {QUIET} --lines 5 --nodes 10000")
        best, others = result["moves"][:5], result["moves"][5:]
        self.assertEqual([move["line"][0] for move in best], [move["move"] for move in best])
        self.assertEqual(len({move["move"] for move in result["moves"]}), len(result["moves"]))
        self.assertEqual(result["main_line"], best[0]["line"])
        # A move may join the best in the last of the eight rounds.
        self.assertGreater(min(move["effort"] for move in best), 10000 / 5 / 8)
        self.assertFalse(any("line" in move for move in others))
        self.assertTrue(all(0 < move["chance"] < 1 for move in best))
        self.assertAlmostEqual(result["positions"], 10000, delta=5)
        self.assertEqual(self.json("analyse --moves h8a1i8a3j8a5")["moves"][0]["chance"], 1)

    def test_analyse_names_the_opening(self) -> None:
        self.assertEqual(self.json("analyse --rule renju --moves h8i9i8 --nodes 9")["opening"],
                         "Ungetsu")
        self.assertRegex(self.zeno("analyse --rule renju --moves h8h9i9 --nodes 9"),
                         r"(?s)Kagetsu opening.*Chance.*\d%")

    def test_show_and_merge(self) -> None:
        first = self.json(f"analyse --rule renju --moves {QUIET} --nodes 2000 --book a.book")
        second = self.json("analyse --rule renju --moves h8h9 --nodes 2000 --book b.book")
        self.zeno("book merge a.book --out all.book")
        self.zeno("book merge b.book --out all.book")
        for moves, result in ((QUIET, first), ("h8h9", second)):
            shown = self.json(f"book show all.book --moves {moves}")
            self.assertEqual(shown["moves"][0]["move"], result["best"])
        self.assertIn("no move here", self.zeno("book show all.book --moves a1"))

        self.zeno("analyse --size 9 --nodes 9 --book small.book")
        before = (self.folder / "all.book").read_bytes()
        self.assertIn("not renju on 15x15", self.zeno("book merge small.book --out all.book", 2))
        self.assertEqual((self.folder / "all.book").read_bytes(), before)
        self.assertIn("freestyle on 9x9", self.zeno("book show small.book"))

    def test_export_writes_the_best_line_first(self) -> None:
        best = self.json(f"analyse --moves {QUIET} --nodes 3000 --book a.book")["best"]
        for name in ("a.sgf", "a.lib"):
            self.zeno(f"book export a.book --moves {QUIET} --min-effort 20 --out {name}")
            self.assertIn("variations", self.zeno(f"convert {name} main.txt"))
            moves = (self.folder / "main.txt").read_text().splitlines()[-1].replace(" ", "")
            self.assertTrue(moves.startswith(QUIET + best), moves)
        self.assertIn("no move in this position", self.zeno("book export a.book --out b.sgf", 2))
        (self.folder / "b.sgf").write_text("notes")
        self.assertIn("--force", self.zeno(f"book export a.book --moves {QUIET} --out b.sgf", 2))

    def test_grow_makes_a_book_and_stops_at_a_proof(self) -> None:
        self.zeno(f"book grow a.book --rule renju --moves {QUIET} --time-ms 500 --nodes 500")
        self.assertTrue(self.json(f"book show a.book --moves {QUIET}")["moves"])
        won = "book grow a.book --moves h8a1i8a3j8a5 --time-ms 86400000"
        self.assertRegex(self.zeno(won), "(?s)no open line.*Analysed 1 ")
        self.assertIn("Analysed 0 ", self.zeno(won))


if __name__ == "__main__":
    unittest.main()
