"""selfplay, samples, duel and tune, as they are typed."""

import json
import struct
import subprocess
import time
import unittest

from program_case import PROGRAM, ProgramCase

SELFPLAY = "selfplay --nodes 60 --leagues freestyle:15,renju:11"


class Commands(ProgramCase):
    def games(self, name: str) -> list[bytes]:
        """The frames of a file's games, sorted."""
        rest, frames = (self.folder / name).read_bytes()[12:], []
        while rest:
            end = 12 + struct.unpack_from("<I", rest)[0]
            frames.append(rest[:end])
            rest = rest[end:]
        return sorted(frames[1:])

    def test_shards_and_threads_play_the_same_games(self) -> None:
        self.zeno(f"{SELFPLAY} --games 7 --out whole --concurrency 2")
        self.assertIn("4 of 4 games", self.zeno(f"{SELFPLAY} --games 7 --out a --shard 1/2"))
        self.assertIn("3 of 3 games", self.zeno(f"{SELFPLAY} --games 7 --out b --shard 2/2"))
        self.assertEqual(self.games("whole"), sorted(self.games("a") + self.games("b")))

    def test_a_killed_run_goes_on_as_if_nothing_had_happened(self) -> None:
        path = self.folder / "killed"
        endless = [PROGRAM, *SELFPLAY.split(), "--games=99999", f"--out={path}"]
        with subprocess.Popen(endless) as run:
            while run.poll() is None and not (path.exists() and path.stat().st_size > 2000):
                time.sleep(0.005)
            run.kill()
        self.zeno(f"{SELFPLAY} --games 1 --out killed")
        games = len(self.games("killed")) + 3
        self.assertIn(" 3 of them now", self.zeno(f"{SELFPLAY} --games {games} --out killed"))
        self.zeno(f"{SELFPLAY} --games {games} --out whole")
        self.assertEqual(self.games("killed"), self.games("whole"))

    def test_equal_engines_split_every_pair(self) -> None:
        result = json.loads(self.zeno("duel --nodes 60 --games 8 --json"))
        self.assertEqual(result["pairs"], [0, 0, 4, 0, 0])

    def test_openings_come_from_a_file(self) -> None:
        (self.folder / "won.txt").write_text("h8a1i8a15j8o1\r\n")
        result = self.zeno("duel --games 6 --nodes 400 --base-nodes 2 --openings won.txt")
        self.assertIn("pairs 0 0 3 0 0", result)

    def test_an_sprt_stops_for_the_stronger_side(self) -> None:
        duel = "duel --games 400 --sprt 0,150 --json"
        strong = json.loads(self.zeno(f"{duel} --nodes 400 --base-nodes 2"))
        weak = json.loads(self.zeno(f"{duel} --nodes 2 --base-nodes 400", exit_code=1))
        self.assertEqual((strong["sprt"], weak["sprt"]), ("passed", "failed"))
        self.assertLess(strong["games"] + weak["games"], 200)

    def test_the_tuner_goes_on_from_its_state(self) -> None:
        tune = "tune --nodes 60 --rate 1 --state state.json"
        untuned = self.zeno("tune --nodes 1 --rate 0 --games 2 --state untuned.json")
        tuned = self.zeno(f"{tune} --games 24")
        self.assertNotEqual(tuned, untuned)
        self.assertEqual(self.zeno(f"{tune} --games 24 --seed 2"), tuned)
        self.zeno(f"{tune} --games 26 --concurrency 2")
        self.assertEqual(json.loads((self.folder / "state.json").read_text())["pairs"], 13)
        self.zeno(f"duel --nodes 10 --games 2 --tune {tuned}")

    def test_bad_input_names_its_cause_and_harms_no_file(self) -> None:
        (self.folder / "notes").write_text("my notes")
        self.zeno(f"{SELFPLAY} --games 1 --out games")
        for command, cause in [
            ("selfplay --out notes", "not a file of self-play games"),
            ("selfplay --out games --seed 2", "other settings"),
            ("samples --out games games", "overwrite"),
            ("samples --out samples notes", "notes"),
            ("tune --state notes", "not a tuner's state"),
            ("tune --state state --only luck", "luck"),
            ("duel --weights notes", "notes"),
            ("duel --base-tune luck=3", "luck"),
            ("duel --sprt 20,0", "--sprt"),
            ("duel --nodes 0", "--nodes"),
            ("duel --rule renju --leagues caro:15", "--leagues"),
        ]:
            with self.subTest(command):
                self.assertIn(cause, self.zeno(command, exit_code=2))
        self.assertEqual((self.folder / "notes").read_text(), "my notes")
        self.assertEqual(len(self.games("games")), 1)


if __name__ == "__main__":
    unittest.main()
