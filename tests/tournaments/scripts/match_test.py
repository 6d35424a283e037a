"""zeno-match as a script or a person at a terminal meets it."""

import contextlib
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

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


def states_of_processes_in(folder: Path) -> list[str]:
    states = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if (process / "cwd").readlink() == folder.resolve():
                states.append((process / "stat").read_text().rpartition(")")[2].split()[0])
    return states


class Playing(MatchCase):
    def test_an_engine_is_all_that_is_needed(self) -> None:
        output = self.match("play", "--engine", MOCK)
        (out,) = self.folder.iterdir()
        self.assertEqual(len(self.games(out.name)), 10)
        self.assertIn("mock-brain against mock-brain #2", output)
        self.assertEqual(len({game["opening"] for game in self.games(out.name)}), 10)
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

    def test_options_before_the_first_engine_are_for_all(self) -> None:
        self.match(*PLAY, "--args", "random 1", "--info", "a=1", "--engine-nodes", "5",
                   "--engine", MOCK, "--name", "A", *mock("scan", "B"), "--engine-nodes", "7",
                   "--info", "b=2", "--games", "1", "--empty-board", "--out", "out")
        engines = json.loads(self.read("out/results.json"))["settings"]["engines"]
        self.assertEqual([(each["arguments"], each["info"], each["nodes"]) for each in engines],
                         [(["random", "1"], ["a 1"], 5), (["scan"], ["a 1", "b 2"], 7)])

    def test_the_brain_beside_the_program_is_found_off_the_path(self) -> None:
        with patch.dict(os.environ, PATH="/usr/bin:/bin"):
            if Path(BRAIN).parent.name == "emulated":
                self.skipTest("the brain needs an emulator")
            self.match(*PLAY, "--engine", "pbrain-zeno", "--nodes", "20", "--games", "1")

    def test_a_pipe_gets_a_line_for_each_game(self) -> None:
        output = self.match(*PLAY, *mock("scan"), "--games", "3", "--empty-board")
        self.assertEqual(re.findall(r"^(\d)/3 games", output, re.MULTILINE), ["1", "2", "3"])

    def test_bad_arguments_are_refused_before_any_game(self) -> None:
        (self.folder / "o.txt").write_text(OPENING + "0,0, 0\n")
        self.write("foul.txt", "f8a1g8a3h6a5h7a7h8o1\n")
        engine = mock("scan")
        refusals: list[tuple[list[str], str]] = [
            ([], "--engine is required"),
            ([*engine, "--engine", "no/such"], '"no/such" does not exist'),
            (["--engine", "o.txt"], "is not a program"),
            (["--name", "x", *engine], "--name goes once after"),
            (engine * 2, "two engines are named"),
            ([*engine, "--openings", "o.txt"], "o.txt: line 2"),
            ([*engine, "--openings", "foul.txt", "--rule", "renju"], "line 1: h8 is a foul"),
            ([*engine, "--openings", "foul.txt", "--empty-board"], "only one of"),
            ([*engine, "--increment-ms", "5"], "needs --match-ms"),
            ([*engine, "--adjudicate-win", "3"], "MOVES,RATING"),
            ([*engine, "--gomocup", "chess"], "--gomocup is fastgame"),
            ([*engine, "--rows", "left"], "left"),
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

    def test_a_terminal_gets_a_bar(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([MATCH, *PLAY, *mock("sleep 20"), "--games", "2", "--empty-board"],
                              cwd=self.folder, stdout=subprocess.DEVNULL,
                              stderr=terminal) as runner:
            os.close(terminal)
            shown = read_until_closed(screen)
        self.assertEqual(runner.returncode, 0)
        self.assertRegex(shown, r"\r\[#+-+\] 1/2 games, 0:\d\d:\d\d left  \+1 =0 -0")
        self.assertNotIn("\n", shown)


class Refereeing(MatchCase):
    def play(self, *arguments: str) -> dict[str, Any]:
        self.match(*PLAY, *arguments, "--empty-board", "--games", "1", "--out", "out",
                   "--log", "log")
        return self.games("out")[0]

    def times_left(self, name: str) -> list[int]:
        return [int(ms) for ms in re.findall(name + r" < INFO time_left (\d+)", self.read("log"))]

    def test_an_increment_comes_before_each_move(self) -> None:
        self.play(*mock("scan", "A"), "--match-ms", "50000", "--increment-ms", "100000")
        self.assertIn("A < INFO time_increment 100000", self.read("log"))
        self.assertEqual([ms // 100000 for ms in self.times_left("A")[:3]], [1, 2, 3])

    def test_a_league_sets_gomocups_conditions(self) -> None:
        self.play(*mock("slow-start 200", "A"), "--gomocup", "fastgame", "--draw-after", "2")
        for line in ("START 20", "INFO rule 0", "INFO timeout_turn 5000",
                     "INFO timeout_match 120000", "INFO max_memory 367001600",
                     f"INFO folder {self.folder.resolve()}/out/engine-1"):
            self.assertIn(f"A < {line}\n", self.read("log"))
        self.assertTrue((self.folder / "out/engine-1").is_dir())
        self.assertLessEqual(self.times_left("A")[0], 119850)

    def test_a_game_is_drawn_at_a_given_length(self) -> None:
        game = self.play(*mock("scan"), "--draw-after", "9")
        self.assertEqual((game["winner"], game["reason"]), ("draw", "length"))
        self.assertEqual(game["black_usage"]["moves"] + game["white_usage"]["moves"], 9)

    def test_engines_that_agree_end_the_game(self) -> None:
        game = self.play(*mock("say 'MESSAGE ev -900'"), *mock("say 'MESSAGE Eval +M9'"),
                         "--adjudicate-win", "2,800")
        self.assertEqual((game["winner"], game["reason"]), ("white", "adjudication"))
        self.assertEqual(game["ratings"], [-900, 29991] * 2)

    def test_a_level_game_is_adjudicated_as_a_draw(self) -> None:
        game = self.play(*mock("say 'MESSAGE rating +5'"), "--adjudicate-draw", "2,10,7")
        self.assertEqual((game["winner"], game["ratings"]), ("draw", [5] * 7))

    def test_zenos_ratings_are_kept(self) -> None:
        game = self.play("--engine", BRAIN, *mock("scan"), "--nodes", "50")
        self.assertEqual(game["ratings"][-2:], [None, 29999])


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
            wait_until(lambda: len(states_of_processes_in(home)) == 4)
            runner.send_signal(how)
            summary = runner.communicate(timeout=60)[0]
            if how != signal.SIGKILL:
                self.assertEqual(runner.returncode, 130)
                self.assertIn("0 of 10 games", summary)
            wait_until(lambda: not states_of_processes_in(home))

    def test_an_engine_is_suspended_on_its_opponents_turn(self) -> None:
        home = self.folder / "home"
        home.mkdir()
        runner = self.start([*PLAY, *mock("scan"), "--dir", "home", *mock("stall"), "--suspend",
                             "--turn-ms", "600000", "--empty-board", "--log", "log"])
        wait_until(lambda: (self.folder / "log").exists() and "stall < TURN" in self.read("log"))
        wait_until(lambda: states_of_processes_in(home) == ["T"])
        runner.kill()
        wait_until(lambda: not states_of_processes_in(home))

    def test_a_higher_number_of_games_extends_a_match(self) -> None:
        command = [*PLAY, *mock("scan"), *mock("chatty"), *mock("repeatable"),
                   *self.write_openings(4)]
        kept: list[dict[str, object]] = []
        for games in (1, 3, 4):
            self.match(*command, "--games", str(games))
            (out,) = self.folder.glob("match-*")
            self.assertEqual(self.games(out.name)[:len(kept)], kept)
            kept = self.games(out.name)
        pairings = self.json_of("report", out.name)["pairings"]
        self.assertEqual([(each["games"], each["openings"]) for each in pairings], [(4, 2)] * 3)
        self.assertIn("games is 4, not 2",
                      self.match(*command, "--games", "2", "--out", out.name, code=2))

    def test_a_match_resumes_with_no_game_lost_or_doubled(self) -> None:
        out = self.folder / "out"
        out.mkdir()
        command = [*PLAY, *mock("sleep 1"), "--empty-board", "--games", "60",
                   "--concurrency", "2", "--out", "out"]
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
