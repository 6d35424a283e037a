"""selfplay, samples, duel and tune, as they are typed."""

import json
import struct
import subprocess
import time
import unittest
from pathlib import Path

from program_case import PROGRAM, ProgramCase

SELFPLAY = "selfplay --nodes 60 --leagues freestyle:15,renju:11"
LINEAR = Path(__file__).parents[3] / "core" / "rating" / "weights.bin"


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
        (self.folder / "whole").touch()  # As mktemp leaves it.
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

    def test_a_second_run_on_one_file_is_refused(self) -> None:
        for command, name in ((f"{SELFPLAY} --out", "games"), ("tune --nodes 9 --state", "state")):
            endless = [PROGRAM, *command.split(), str(self.folder / name), "--games=99999999"]
            with subprocess.Popen(endless, stderr=subprocess.DEVNULL) as run:
                try:
                    while run.poll() is None and not (self.folder / name).exists():
                        time.sleep(0.005)
                    self.assertIn(name, self.zeno(f"{command} {name} --games 2", exit_code=2))
                finally:
                    run.kill()
            self.zeno(f"{command} {name} --games 2")

    def test_a_file_of_more_than_two_gigabytes_resumes(self) -> None:
        # A hole in a last frame that is cut short takes neither room nor time.
        self.zeno(f"{SELFPLAY} --games 1 --out games")
        with (self.folder / "games").open("ab") as file:
            file.write(struct.pack("<3I", 0xF000_0000, 0x0FFF_FFFF, 0))
            file.truncate(3 << 30)
        self.assertIn("2 of 2 games", self.zeno(f"{SELFPLAY} --games 2 --out games"))

    def test_each_game_records_its_player(self) -> None:
        (self.folder / "linear").write_bytes(LINEAR.read_bytes())
        self.zeno(f"{SELFPLAY} --games 2 --out games")
        self.assertNotIn("earlier", self.zeno(f"{SELFPLAY} --games 3 --out games"))
        self.assertRegex(self.zeno(f"{SELFPLAY} --games 4 --out games --weights linear"),
                         r"^3 earlier games .* weights (\w+), .* weights (?!\1)\w+, tapered\n4 of")
        self.zeno(f"{SELFPLAY} --games 6 --out games --tune rank_cost=99")
        self.assertRegex(self.zeno(f"{SELFPLAY} --games 6 --out games"), "2 earlier.*rank_cost=99;")

    def test_a_threat_network_is_fitted_to_its_samples_and_then_guides(self) -> None:
        self.zeno(f"{SELFPLAY} --games 4 --out games")
        counts = self.zeno("threats --out threats --work 10 games").split()
        self.assertTrue(0 < int(counts[2]) < int(counts[0]))
        self.zeno("threats --out again --work 10 games")
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("threats", "again")))
        self.train("fit threats --epochs 1 --out guide")
        self.zeno("threats --out again --work 10 --threat-weights guide games")
        self.assertNotEqual(*((self.folder / name).read_bytes() for name in ("threats", "again")))
        self.assertIn("4 earlier games",
                      self.zeno(f"{SELFPLAY} --games 5 --out games --threat-weights guide"))

    def test_threats_refuses_what_it_cannot_use_or_would_destroy(self) -> None:
        (self.folder / "linear").write_bytes(LINEAR.read_bytes())
        self.zeno(f"{SELFPLAY} --games 1 --out games")
        for arguments, cause in (("--out games --force games", "would overwrite the games"),
                                 ("--out linear games", "--force"),
                                 ("--out new linear", "linear"),
                                 ("--out new --threat-weights linear games", "linear weights")):
            self.assertIn(cause, self.zeno(f"threats {arguments}", exit_code=2))
        self.assertFalse((self.folder / "new").exists())

    def test_the_tuner_does_not_mix_games_of_other_settings(self) -> None:
        (self.folder / "linear").write_bytes(LINEAR.read_bytes())
        tune = "tune --state state --only rank_cost --games"
        values = self.zeno(f"{tune} 2 --nodes 10").strip()
        state = (self.folder / "state").read_bytes()
        for other in ("10 --rule renju", "10 --size 20", "11", "10 --turn-ms 9",
                      "10 --match-ms 900", "10 --weights linear", "10 --allocation halving"):
            self.assertRegex(self.zeno(f"{tune} 4 --nodes {other}", exit_code=2),
                             f"other settings .10 nodes, freestyle:15x15.*--tune {values}")
        self.assertEqual((self.folder / "state").read_bytes(), state)

    def test_samples_replace_only_samples_unless_forced(self) -> None:
        for name in ("a.games", "b.games"):
            self.zeno(f"{SELFPLAY} --games 1 --out {name}")
        self.assertIn("--force", self.zeno("samples --out a.games b.games", exit_code=2))
        self.assertEqual(len(self.games("a.games")), 1)
        self.zeno("samples --force --out a.games b.games")
        self.zeno("samples --out a.games b.games")

    def test_equal_engines_split_every_pair(self) -> None:
        result = json.loads(self.zeno("duel --nodes 60 --games 8 --json"))
        self.assertEqual(result["pairs"], [0, 0, 4, 0, 0])

    def test_openings_come_from_a_file(self) -> None:
        (self.folder / "won.txt").write_text("h8a1i8a15j8o1\r\n")
        result = self.zeno("duel --games 6 --nodes 400 --base-nodes 2 --openings won.txt")
        self.assertIn("pairs 0 0 3 0 0", result)

    def test_self_play_resumes_only_with_the_same_openings(self) -> None:
        for name, text in (("won", "h8a1i8a15j8o1"), ("same", "# Black wins\r\nH8 A1 I8 A15 J8 O1"),
                           ("other", "h8a1")):
            (self.folder / name).write_text(text)
        play = "selfplay --nodes 400 --out games --games"
        self.assertIn("Black won 6", self.zeno(f"{play} 6 --openings won"))
        for other in ("", "--openings other"):
            self.assertIn("other settings", self.zeno(f"{play} 7 {other}", exit_code=2))
        self.assertIn("7 of 7 games", self.zeno(f"{play} 7 --openings same"))
        self.assertIn("one league", self.zeno(f"{SELFPLAY} --out new --openings won", exit_code=2))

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
