"""Players' files as the commands take them, and `convert`."""

import unittest

from brain_case import DATA, BrainCase, needs_data

# Black has four in the first column, with one end open.
TWO_GAMES = "(;B[hh])(;SZ[9]RU[renju];B[aa];W[cc];B[ab];W[ee];B[ac];W[gc];B[ad];W[])"


@needs_data
class Faults(BrainCase):
    def game(self, name, *options):
        return self.json_of("review", DATA / "faults" / name, "--nodes", "1", *options)

    def moves(self, name, *options):
        return " ".join(move["move"] for move in self.game(name, *options)["moves"])

    def test_the_moves_are_right(self):
        for name, moves in {
            "title-above-psq.txt": "h8 i9 h9 i8",
            "numbered-points.txt": "h8 i9 h9 i8",
            "ends-in-result.txt": "h8 i9 h9 i8",
            "undotted-numbers.txt": "h8 i9 j6",
            "underscores.txt": "h8 i9 i7 g9 j7 k7 j8 i8",
            "blank-name.psq": "h8 i9 h9 i8",
            "cp1251.psq": "h8 i9 h9 i8",
            "game.sgf": "h8 i9 i8 j10",
            "game.sav": "h8 i7 i8 j8",
            "wrong-charset.sgf": "h8 i9 i8",
            "corner-20.sgf": "k11 t20 j10",
        }.items():
            with self.subTest(name):
                self.assertEqual(self.moves(name), moves)
                self.assertEqual(self.game(name)["width"], 20 if "20" in name else 15)

    def test_a_format_that_counts_from_the_bottom_keeps_its_picture(self):
        for name, moves in {
            "game.rif": "h8 h9 i8 g8 g9 f7 e6 f10",
            "playok.txt": "g5 m8 h10 k9 j8 k10 k11 l9",
            "playok-renju.txt": "h8 h9 j10 g7 i8 j8",
        }.items():
            with self.subTest(name):
                self.assertEqual(self.moves(name, "--rows", "bottom"), moves)
        self.assertEqual(self.moves("playok-renju.txt"), "h8 h7 j6 g9 i8 j8")
        self.assertEqual(self.game("playok-renju.txt")["rule"], "renju")

    def test_a_damaged_line_is_named(self):
        for name, line in {"score-line.txt": 2, "typo-in-third-move.psq": 4,
                           "typo-in-last-move.psq": 4}.items():
            with self.subTest(name):
                self.assertIn(f"line {line}: expected a move",
                              self.refusal("review", DATA / "faults" / name, "--nodes", "1"))

    def test_the_names_are_right(self):
        for name, options, players in [
            ("blank-name.psq", [], ("", "bob")),
            ("cp1251.psq", ["--encoding", "windows-1251"], ("Иван", "Пётр")),
            ("wrong-charset.sgf", ["--encoding", "gbk"], ("黑方", "白方")),
        ]:
            with self.subTest(name):
                game = self.game(name, *options)
                self.assertEqual((game["black"], game["white"]), players)


class Positions(BrainCase):
    def test_each_command_takes_a_position_in_each_way(self):
        self.write("games.sgf", TWO_GAMES)
        for options in [
            ["--load", "games.sgf", "--game", "2"],
            ["--load", "-", "--game", "2"],
            ["--size", "9", "--moves", "1. a9 c7 2. a8 e5 3. a7 g7 4. a6 pass"],
            ["--size", "9", "--black", "a9,a8,a7,a6", "--white", "c7", "--to-move", "white",
             "--moves", "pass"],
        ]:
            with self.subTest(options):
                options += ["--rows", "bottom"]
                analysis = self.json_of("analyse", "--nodes", "9", *options, given=TWO_GAMES)
                self.assertEqual(analysis["best"], "a5")
                self.assertEqual(self.json_of("solve", *options, given=TWO_GAMES)["line"], ["a5"])
                review = self.json_of("review", "--nodes", "9", "--last", "1", *options,
                                      given=TWO_GAMES)
                last = review["moves"][-1]
                self.assertEqual((last["side"], last["move"], last["plies"]), ("white", "pass", 2))

    def test_play_starts_from_set_up_stones_and_after_passes(self):
        for position, saved in [
            ("--black h8i9 --white j7 --to-move black --moves a1", "AB[hh][ii]AW[jg]PL[B]\n;B[aa]"),
            ("--moves h8passa1", ";B[hh];W[];B[aa]"),
        ]:
            said = self.brain("play", "--mode", "people", "--force", *position.split(),
                              given="b2\nundo\nundo\nundo\na1\nsave a.sgf\nquit\n").stdout
            self.assertTrue(said.endswith(position + "\n"), said)
            self.assertTrue(self.read("a.sgf").endswith(saved + ")\n"), self.read("a.sgf"))
        said = self.brain("play", "--black", "a1a2a3a4", "--colour", "white", "--level", "7")
        self.assertIn("Black wins with a1 a2 a3 a4 a5", said.stdout)

    def test_the_output_names_the_rule_and_its_source(self):
        self.write("games.sgf", TWO_GAMES)
        self.write("match/game-000001.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n")
        self.write("match/results.json", '{"version":1,"settings":{"rule":"caro"},"games":[{"rul')
        for options, note in [
            (["games.sgf", "--game", "2"], "renju, by the file's RU"),
            (["games.sgf", "--game", "2", "--rule", "standard"], "standard, by --rule"),
            (["games.sgf", "--game", "1"], "freestyle, as the record names no known rule"),
            (["match/game-000001.psq"], "caro, by the match's results.json"),
        ]:
            for command in ("analyse", "review"):
                self.assertIn(note, self.brain(command, "--nodes", "1", "--load", *options).stdout)

    def test_the_first_of_several_games_is_not_taken_in_silence(self):
        self.write("games.sgf", TWO_GAMES)
        done = self.brain("analyse", "--nodes", "1", "--load", "games.sgf")
        self.assertIn("first of 2 games", done.stderr)

    def test_a_foul_has_ended_the_game(self):
        for command in ("analyse", "solve"):
            self.assertIn("move 9 (h8) is a foul, so White has won",
                          self.refusal(command, "--rule", "renju", "--time-ms", "1",
                                       "--moves", "f8b14g8a1h6o1h7o15h8"))

    @needs_data
    def test_a_foul_that_black_is_left_with_is_no_draw(self):
        moves = (DATA / "faults" / "README.md").read_text("utf-8").split()[-2]
        analysis = self.json_of("analyse", "--size", "9", "--rule", "renju", "--nodes", "999",
                                "--moves", moves)
        self.assertEqual((analysis["outcome"], analysis["best"]), ("win", "a9"))


class Convert(BrainCase):
    def test_the_extension_picks_the_format_and_losses_are_named(self):
        self.write("in.sgf", "(;PB[Ann];B[hh](;W[ig])(;W[aa]))")
        for name, start, lost in [("a.SGF", b"(;FF[4]", None), ("a.psq", b"Piskv", "variations"),
                                  ("a.lib", b"\xffRenLib", "names"), ("a.txt", b"h8 i7", "names")]:
            said = self.brain("convert", "in.sgf", name).stdout
            self.assertTrue((self.folder / name).read_bytes().startswith(start))
            self.assertEqual("does not hold" in said, lost is not None)
            self.assertIn(lost or name, said)
            self.brain("convert", name, "back.txt", "--rows", "top")
            self.assertEqual(self.read("back.txt"), "h8 i7\n")
        self.assertIn("must end in .sgf", self.refusal("convert", "in.sgf", "a.doc"))

    def test_no_other_kind_of_file_is_replaced_without_force(self):
        self.write("in.sgf", "(;B[hh];W[ig])")
        self.write("notes.txt", "Dear diary\n")
        for name in ("notes.txt", "in.sgf"):
            before = self.read(name)
            self.assertIn("--force", self.refusal("convert", "in.sgf", name))
            self.assertEqual(self.read(name), before)
        self.brain("convert", "in.sgf", "notes.txt", "--force", "--rows", "bottom")
        self.assertEqual(self.read("notes.txt"), "h8 i9\n")

    def test_a_broken_game_is_named_and_the_others_are_kept(self):
        self.write("in.sgf", "(;B[aa])\n(;B[bb];W[bb])\n(;B[cc])")
        self.assertIn("game 2: line 2: bb is occupied",
                      self.brain("convert", "in.sgf", "out.sgf").stderr)
        self.assertEqual(self.read("out.sgf").count(";B["), 2)


if __name__ == "__main__":
    unittest.main()
