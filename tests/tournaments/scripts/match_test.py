"""zeno-match as a script or a person at a terminal meets it."""

import contextlib
import os
import pty
import shutil
import signal
import subprocess
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from match_case import BRAIN, MATCH, MOCK, PLAY, MatchCase, mock

OPENING = "0,0, 1,1, -2,1\n"


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.01)


def read_until_closed(screen: int) -> str:
    shown = b""
    with contextlib.suppress(OSError):  # That is how a pseudo-terminal ends.
        while part := os.read(screen, 1 << 12):
            shown += part
    return shown.decode()


def processes_in(folder: Path) -> int:
    count = 0
    for link in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            count += (link / "cwd").readlink() == folder.resolve()
    return count


class Playing(MatchCase):
    def test_an_engine_is_all_that_is_needed(self) -> None:
        output = self.match("play", "--engine", MOCK)
        (out,) = self.folder.iterdir()
        self.assertEqual(len(self.games(out.name)), 10)
        self.assertIn("mock-brain against mock-brain #2", output)
        self.assertIn("9 of 10 games repeat", output)
        self.assertNotIn("\r", output)

    def test_zeno_beats_a_random_player_from_its_own_openings(self) -> None:
        self.match("openings", "--count", "2", "--rule", "4", "--nodes", "200", "--out", "o.txt")
        self.match(*PLAY, "--engine", BRAIN, "--args", "--allocation squared", "--name", "zeno",
                   *mock("random 1"), "--nodes", "500", "--rule", "renju", "--games", "4",
                   "--openings", "o.txt", "--out", "out")
        self.assertEqual([game[game["winner"]] for game in self.games("out")], ["zeno"] * 4)

    def test_an_engine_runs_in_its_own_folder_whatever_its_path(self) -> None:
        home = self.folder / "мой мозг $x"
        home.mkdir()
        shutil.copy(MOCK, home / "real one")
        (home / "pbrain 1").write_text('#!/bin/sh\nexec "./real one"\n')
        (home / "pbrain 1").chmod(0o755)
        self.match(*PLAY, "--engine", "мой мозг $x/pbrain 1", *mock("scan", "../../<script>"),
                   "--games", "2", "--out", "a/b")
        games = self.games("a/b")
        self.assertEqual([(game["black"], game["reason"]) for game in games],
                         [("pbrain 1", "five"), ("../../<script>", "five")])
        self.assertEqual({path.name for path in (self.folder / "a/b").iterdir()},
                         {"results.json", *(game["record"] for game in games)})

    def test_limits_after_an_engine_are_its_own(self) -> None:
        self.match(*PLAY, *mock("scan", "A"), "--engine-turn-ms", "400", "--handshake",
                   *mock("scan", "B"), "--engine-nodes", "7", "--info", "a=b=c", "--handshake",
                   "--turn-ms", "50", "--games", "1", "--log", "log")
        log = (self.folder / "log").read_text()
        for line in ("A < INFO timeout_turn 400", "B < INFO timeout_turn 50",
                     "B < INFO max_node 7", "B < INFO a b=c"):
            self.assertIn(line, log)
        self.assertNotIn("A < INFO max_node", log)

    def test_a_program_that_dies_at_once_is_named(self) -> None:
        output = self.match(*PLAY, "--engine", "false", *mock("scan"), "--games", "2")
        self.assertIn("Game 2: false loses as White (crash): exited with code 1", output)

    def test_bad_arguments_are_refused_before_any_game(self) -> None:
        (self.folder / "o.txt").write_text(OPENING + "0,0, 0\n")
        engine = mock("scan")
        refusals: list[tuple[list[str], str]] = [
            ([], "--engine is required"),
            ([*engine, "--engine", "no/such"], '"no/such" does not exist'),
            (["--engine", "o.txt"], "is not a program"),
            (["--name", "x", *engine], "--name goes once after"),
            (engine * 2, "two engines are named"),
            ([*engine, "--openings", "o.txt"], "o.txt: line 2"),
            ([*engine, "--games", "0"], "--games"),
            ([*engine, "--turn-ms", "-5"], "--turn-ms"),
            ([*engine, "--rule", "2"], "unknown rule"),
            ([*engine, "--sprt", "5,0"], "lower first"),
            ([*engine, "--sprt", "nan,5"], "--sprt must be a number"),
            ([*engine, "stray"], "belongs to no option"),
        ]
        for arguments, cause in refusals:
            self.assertIn(cause, self.match("play", *arguments, "--out", "out", code=2))
            self.assertFalse((self.folder / "out").exists())

    def test_the_exit_code_is_the_verdict(self) -> None:
        good, bad, test = mock("scan"), mock("occupied"), ["--sprt", "0,100"]
        self.assertIn("passed", self.match(*PLAY, *good, *bad, *test, "--out", "out"))
        self.assertIn("passed", self.match(*PLAY, *good, *bad, *test, "--out", "out"))
        self.assertEqual(len(self.games("out")), 24)
        self.assertIn("failed", self.match(*PLAY, *bad, *good, *test, code=1))
        self.assertIn("undecided", self.match(*PLAY, *good, *bad, *test, "--games", "4", code=3))

    def test_a_terminal_gets_a_bar(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([MATCH, *PLAY, *mock("sleep 20"), "--games", "2"], cwd=self.folder,
                              stdout=subprocess.DEVNULL, stderr=terminal) as runner:
            os.close(terminal)
            shown = read_until_closed(screen)
        self.assertEqual(runner.returncode, 0)
        self.assertRegex(shown, r"\r\[#+-+\] 1/2 games, 0:\d\d:\d\d left  \+1 =0 -0")
        self.assertNotIn("\n", shown)


class Stopping(MatchCase):
    def start(self, arguments: list[str]) -> "subprocess.Popen[str]":
        runner = self.enterContext(subprocess.Popen(
            [MATCH, *arguments], cwd=self.folder, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL, text=True))
        self.addCleanup(runner.kill)
        return runner

    def test_no_brain_outlives_the_runner(self) -> None:
        home = self.folder / "home"
        home.mkdir()
        wrapped = ["--engine", "sh", "--args", f"-c '\"$0\" stall; exit' '{MOCK}'", "--dir", "home"]
        for how in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            runner = self.start([*PLAY, *wrapped, "--turn-ms", "600000", "--out", "out"])
            wait_until(lambda: processes_in(home) == 4)
            runner.send_signal(how)
            summary = runner.communicate(timeout=60)[0]
            if how != signal.SIGKILL:
                self.assertEqual(runner.returncode, 130)
                self.assertIn("0 of 10 games", summary)
            wait_until(lambda: processes_in(home) == 0)

    def test_a_match_resumes_with_no_game_lost_or_doubled(self) -> None:
        out = self.folder / "out"
        out.mkdir()
        command = [*PLAY, *mock("sleep 1"), "--games", "60", "--concurrency", "2", "--out", "out"]
        kept = []
        for how, records in ((signal.SIGKILL, 5), (signal.SIGINT, 15), (signal.SIGKILL, 25)):
            runner = self.start(command)
            wait_until(lambda: len(list(out.glob("*.psq"))) >= records)
            runner.send_signal(how)
            runner.wait()
            self.assertGreaterEqual(len(self.games("out")), records - 1)
            kept += self.games("out")
        self.match(*command)
        games = self.games("out")
        self.assertEqual([game["number"] for game in games], list(range(1, 61)))
        self.assertEqual({game["reason"] for game in games}, {"five"})
        self.assertEqual([game for game in kept if game not in games], [])
        self.assertEqual(len(list(out.iterdir())), 61)
        self.assertIn("rule is 0, not 1", self.match(*command, "--rule", "1", code=2))


class Sharding(MatchCase):
    def play(self, out: str, *arguments: str) -> None:
        self.match(*PLAY, *mock("scan"), *mock("chatty"), *mock("script 3,3 9,9"), "--games", "6",
                   "--openings", "o.txt", "--out", out, *arguments)

    def test_merged_shards_are_the_whole_match(self) -> None:
        (self.folder / "o.txt").write_text(OPENING)
        self.play("whole")
        for part in "12":
            self.play(part, "--shard", f"{part}/2")
        self.assertIn("8 games are in none", self.match("merge", "1", "--out", "all"))
        self.assertIn("18 of 18 games", self.match("merge", "2", "1", "2", "--out", "all"))
        for merged, whole in zip(self.games("all"), self.games("whole"), strict=True):
            for key in ("record", "black", "white", "winner", "digest"):
                self.assertEqual(merged[key], whole[key])
            self.assertTrue((self.folder / "all" / merged["record"]).exists())

        (self.folder / "o.txt").write_text("h8\n")
        self.play("other", "--shard", "2/2")
        self.assertIn("openings_digest", self.match("merge", "1", "other", "--out", "no", code=2))
        self.assertFalse((self.folder / "no").exists())


if __name__ == "__main__":
    unittest.main()
