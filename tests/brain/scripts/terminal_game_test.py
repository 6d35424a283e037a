"""The commands for people, as they behave at a real terminal."""

import importlib.util
import signal
import sys
import tempfile
import termios
import unittest
from pathlib import Path

from terminal import Terminal

SKIPPED = 77
RIGHT, DOWN, CTRL_C = "\x1bOC", "\x1bOB", "\x03"
LEAVE_FULL_SCREEN, MOUSE_OFF = b"\x1b[?1049l", b"\x1b[?1000l"


class TerminalGame(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, arguments: str, **variables: str) -> Terminal:
        terminal = Terminal(arguments.split(), self.folder, **variables)
        self.addCleanup(terminal.close)
        return terminal

    def check_left_in_order(self, terminal: Terminal) -> None:
        self.assertEqual(terminal.exit_code(), 0)
        self.assertIn(LEAVE_FULL_SCREEN, terminal.raw)
        self.assertIn(MOUSE_OFF, terminal.raw)
        flags = termios.tcgetattr(terminal.child.child_fd)[3]
        self.assertTrue(flags & termios.ECHO and flags & termios.ICANON)

    def test_mouse_and_keys_play_against_the_computer(self) -> None:
        game = self.start("play")
        game.see("Move 1: Black to play")
        game.click(0, 1)
        game.see("Move 3: Black to play")
        game.until(lambda: game.point(0, 1) == "[●]" and "(○)" in game.text())
        for keys, message in ((" ", "a2 is occupied"), ("z", "That key does nothing"),
                              (":z99\r", "z99 is off the board"), ("u", "Took back a2"),
                              ("r", "Played a2"), ("+", "Level 4 of 7"), ("?", "last move"),
                              ("x", "Move 3: Black to play"), ("sигра.psq\r", "Saved игра.psq"),
                              ("n9 renju\r", "renju on 9x9"), ("oигра.psq\r", "renju on 15x15")):
            game.send(keys)
            game.see(message)
        game.send("q")
        self.check_left_in_order(game)
        self.assertIn(b"--moves a2", game.raw)

    def test_without_colour_hints_fouls_and_the_five_are_readable(self) -> None:
        game = self.start("play --mode analysis --rule renju --moves j3a1k3a3l4a5l5a7",
                          NO_COLOR="1")
        game.until(lambda: game.point(11, 2) == " ! " and game.point(0, 6) == "(O)")
        for part in (">", "Chance", "positions |", "| line "):
            game.see(part)
        game.send(":l3\r")
        game.see("l3 is forbidden to Black")
        game.send(":i3\r:a9\r:h3\r:a11\r:g3\r")
        game.see("Black wins with g3 h3 i3 j3 k3")
        game.until(lambda: game.point(8, 2) == "*X*")
        self.assertNotIn(b"\x1b[38;5", game.raw)

    def test_save_asks_before_it_replaces_another_game(self) -> None:
        other = self.folder / "a.psq"
        other.write_text("Piskvorky 15x15, 11:11, 0\n1,1,0\n")
        game = self.start("play --mode people --moves h8i9")
        game.see("Move 3")
        game.send("sa.psq\r")
        game.see("a.psq holds another game. Replace it?")
        game.send("n")
        game.see("not saved")
        self.assertIn("1,1,0", other.read_text())
        game.send("sa.psq\ry")
        game.see("Saved a.psq")
        self.assertIn("8,8,0", other.read_text())

    def test_keys_play_a_soosyrv_opening_with_rows_from_the_bottom(self) -> None:
        game = self.start("play --mode people --opening-rule soosyrv8 --rows bottom")
        game.see("place stone 1 (Black) in the centre")
        game.send(" :h9\r:i9\rb:i8\r2w:g7\r:g8\r")
        game.see("keep one of the fifth moves")
        game.until(lambda: game.point(6, 8) == " + ")
        game.click(6, 8)
        game.send("#")
        game.until(lambda: game.point(6, 8) == "[5X" and game.point(7, 6) == " 2O")
        game.see("  5. g7 <")
        game.send("x\r")
        game.see("Black wins: White resigned")

    def test_analyse_shows_its_lines_while_it_thinks(self) -> None:
        analysis = self.start("analyse --moves c3d4f3e6 --lines 3 --time-ms 86400000")
        analysis.until(lambda: analysis.raw.count(b"Chance") >= 2)
        self.assertLessEqual(analysis.text().count("Chance"), 1)
        analysis.send(CTRL_C)
        self.assertEqual(analysis.exit_code(), 0)

    def test_a_small_window_scrolls_and_loses_nothing(self) -> None:
        game = self.start("play --mode people --moves h8i9")
        game.see("Move 3")
        game.resize(10, 4)
        game.see("Too small")
        game.resize(34, 10)
        game.see("Move 3")
        game.send(RIGHT * 9 + DOWN * 9 + "\r")
        game.see("Black plays o15")
        game.resize(100, 30)
        game.until(lambda: (game.point(7, 7), game.point(14, 14)) == (" ● ", "(●)"))

    def test_ctrl_c_during_a_search_saves_the_game_and_restores_the_terminal(self) -> None:
        (self.folder / "zeno-1.psq").write_text("an earlier game")
        game = self.start("play --level 7 --time-ms 86400000 --moves c3d4")
        game.see("Move 3")
        game.send(":f3\r")
        game.see("Zeno is thinking")
        game.send("m")
        game.see("Move 5: Black to play")
        game.send("w")
        game.see("Move 5: Zeno is thinking")
        game.send(CTRL_C)
        self.check_left_in_order(game)
        self.assertEqual((self.folder / "zeno-1.psq").read_text(), "an earlier game")
        self.start("play --load zeno-2.psq").see("Move 5: Black to play")

    def test_a_closed_terminal_leaves_the_game_saved(self) -> None:
        game = self.start("play --mode people")
        game.see("Move 1")
        game.send(" ")
        game.see("Move 2")
        game.child.kill(signal.SIGHUP)
        self.assertEqual(game.exit_code(), 0)
        self.assertIn("8,8,0", (self.folder / "zeno-1.psq").read_text())

    def test_a_dumb_or_unknown_terminal_gets_the_line_mode(self) -> None:
        for name in ("dumb", "no-such-terminal"):
            game = self.start("play --mode people", TERM=name)
            game.see("Move 1: Black to play")
            game.send("h8\r")
            game.see("(X)")
            game.send(CTRL_C)
            self.assertEqual(game.exit_code(), 0)
            self.assertIn(b"Saved zeno-", game.raw)
            self.assertNotIn(b"\x1b", game.raw)

    def test_review_shows_its_progress(self) -> None:
        (self.folder / "game.txt").write_text("h8 i9 j8")
        review = self.start("review game.txt --nodes 100")
        self.assertEqual(review.exit_code(), 0)
        self.assertIn(b"4/4 positions", review.raw)

    def test_ctrl_c_ends_an_analysis_and_keeps_its_book(self) -> None:
        book = self.folder / "a.book"
        analysis = self.start("analyse --moves c3d4f3e6 --time-ms 86400000 --book a.book")
        analysis.until(book.exists)
        empty_size = 40
        analysis.send(CTRL_C)
        self.assertEqual(analysis.exit_code(), 0)
        self.assertIn(b"Best: ", analysis.raw)
        self.assertGreater(book.stat().st_size, empty_size)


if __name__ == "__main__":
    if not all(importlib.util.find_spec(module) for module in ("pexpect", "pyte")):
        print("Skipped: this needs python3-pexpect and python3-pyte")
        sys.exit(SKIPPED)
    unittest.main()
