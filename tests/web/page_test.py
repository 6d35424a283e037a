"""The web page in headless Chromium. ZENO_SCREENSHOTS names a folder for pictures of it."""

import functools
import http.server
import json
import os
import tempfile
import threading
import time
import unittest
from pathlib import Path
from typing import Any

from browser import LEFT_ARROW, open_browser
from page import DESKTOP, PHONE, Page
from program import output_of

PAGE = Path(os.environ["ZENO_PAGE"]).resolve()
NAME = "<img src=x onerror=alert(1)>\"'&amp; Ж"
# Black has a four in the first column and plays elsewhere at move 9; White does not block it.
MOVES = "1,1 2,2 1,2 8,8 1,3 15,1 1,4 15,15 8,1 8,15 1,5".split()
PSQ = "\r\n".join(["Piskvorky 15x15, 11:11, 0", *(m + ",7" for m in MOVES), NAME, "Bob", "-1"])
# The four on j8 or k8 is forced on White, and Black has a three through k8 besides.
PROBLEM = "#black=g8h8i8k9k10&white=f8a1o1a15o15"
UP_ARROW, ENTER = "\ue013", "\ue007"

page = Page(unittest.enterModuleContext(open_browser()))


class PageCase(unittest.TestCase):
    screen = DESKTOP
    scheme = "light"

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        page.use(self.screen, self.scheme)
        page.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        page.browser.get(self.folder.as_uri())
        page.run("localStorage.clear()")
        page.browser.get_log("browser")
        page.visit(PAGE.as_uri())

    def tearDown(self) -> None:
        self.assertEqual(page.browser.get_log("browser"), [])

    def native(self, *arguments: str) -> Any:
        return json.loads(
            output_of(os.environ["ZENO_BRAIN"], *arguments, "--json", folder=self.folder))

    def look(self, name: str) -> None:
        self.assertEqual(page.run("return document.documentElement.scrollWidth"), self.screen.width)
        if folder := os.environ.get("ZENO_SCREENSHOTS"):
            page.run("scrollTo(0, 0)")
            page.browser.save_screenshot(f"{folder}/{type(self).__name__}-{name}.png")

    def saved(self, extension: str) -> str:
        path = self.folder / f"game.{extension}"
        page.press("#menu", f"#save-{extension}")
        page.wait(lambda: path.exists() and path.stat().st_size > 0)
        page.press("#menu-dialog .close")
        return path.read_text("utf-8")

    def answered(self, name: str) -> None:
        before = len(page.stones())
        page.place(name)
        page.wait(lambda: len(page.stones()) == before + 2)


class Desktop(PageCase):
    def test_a_game_is_played_to_its_end_and_survives_a_reload(self) -> None:
        self.answered("h8")
        page.choose(level=7, move_ms=500)
        for name in "a1 o15 a15 o1 a8 o8 h1 h15 c1 m15 a12 o4 l1 d15".split():
            if "wins" not in page.text("#status") and name not in page.stones():
                self.answered(name)
        self.assertEqual(page.text("#status"), "White wins.")
        game = page.stones()
        self.assertGreaterEqual(page.count(".five"), 5)
        self.assertEqual(page.names(".last"), game[-1:])
        self.look("play")

        page.press("#undo")
        self.assertEqual(page.stones(), game[:-2])
        page.reload()
        self.assertEqual((page.stones(), page.value("#level")), (game[:-2], "7"))
        page.press("#redo")
        self.assertEqual((page.stones(), page.text("#status")), (game, "White wins."))
        self.assertIn("RE[W+]", self.saved("sgf"))
        self.assertEqual(self.native("review", "game.sgf", "--nodes", "50")["length"], len(game))

    def test_a_problem_is_solved_and_played_out(self) -> None:
        page.visit(PAGE.as_uri() + PROBLEM)
        page.press("#solve-fours")
        page.wait_for("#status", "Black wins")
        self.assertIn("Proved: Black wins by fours in 5 plies: k8 j8", page.text("#message"))
        self.assertEqual((len(page.stones()), page.count(".five")), (15, 5))
        self.look("solve")
        page.press("#to-start", "#pass", "#solve-threats")
        page.wait_for("#message", "Proved: White has no win by threats.")

    def test_a_record_is_reviewed_and_tried_from_a_mistake(self) -> None:
        path = self.folder / "партия.PSQ"
        path.write_text(PSQ, "utf-16")
        page.choose(review_positions=500)
        page.press("#tab-review", "#open")
        page.find("#file").send_keys(str(path))
        page.wait_for("#review", "Mistakes:")
        self.assertTrue(page.text("#title").startswith(NAME + " (Black) against Bob"))
        self.assertEqual((page.count("img"), len(page.stones())), (0, 11))
        native = self.native("review", path.name, "--nodes", "500", "--rows", "bottom")
        self.assertEqual(page.text("#mistakes").splitlines(),
                         ["{number}. {0} {move}: {remark}".format(move["side"].title(), **move)
                          for move in native["moves"] if move["mistake"]])
        self.assertEqual(page.count("#graph .mistake"), page.count("#mistakes button"))

        page.reload()
        page.press("#undo", "#undo")
        self.assertIn("throws away a forced win", page.text("#remark"))
        self.assertEqual(page.names(".mark.mistake"), ["h15"])
        self.look("review")
        page.press("#better")
        self.assertEqual((page.stones()[-1], page.text("#status")), ("a11", "Black wins."))
        page.press("#next-mistake", "#retry")
        page.place("a11")
        page.wait(lambda: page.count(".hint") > 0)
        self.assertEqual(self.saved("psq").splitlines()[1:-1], PSQ.splitlines()[1:-1])

    def test_analysis_shows_rates_and_lines_and_stops(self) -> None:
        page.visit(PAGE.as_uri() + "#rule=renju&moves=h8i9j10i7g9i8i6")
        page.wait(lambda: page.count(".hint") == 5 and "0.0%" not in page.text("#speed"))
        page.press("#run")
        self.assertRegex(page.text("#speed"), r"positions, [\d,]+ a second, table [\d.]+% full")
        self.look("analyse")
        best, _, *line = page.text("#lines button").split()
        self.assertEqual(page.names(".hint.best circle"), [best])
        if self.screen.is_phone:
            page.press("#lines button")
        else:
            page.hover(best)
        page.wait(lambda: page.count(".ghost") > 0)
        self.assertEqual(page.names(".ghost circle")[:2], [best, line[0]])
        self.look("preview")

        calls = page.run("return calls.length")
        time.sleep(0.5)
        self.assertEqual(page.run("return calls.length"), calls)
        page.press("#undo")
        page.place("a1")
        self.assertIn("(i6)", page.text("#moves"))
        page.press("#moves .branch")
        self.assertEqual(page.stones()[-1], "i6")
        page.press("#menu")
        self.look("menu")


class Phone(Desktop):
    screen = PHONE
    scheme = "dark"


class Details(PageCase):
    def test_it_is_small_and_plays_as_the_native_program_does(self) -> None:
        self.assertLess(PAGE.stat().st_size, 8_000_000)
        signature = self.native("bench", "--nodes", "30000")["signature"]
        self.assertEqual(page.bench()[1], signature)
        page.visit_without_relaxed_simd(PAGE.as_uri())
        self.assertEqual(page.bench()[1], signature)

    def test_from_a_host_it_asks_for_nothing_more(self) -> None:
        requests = []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_: object) -> None:
                requests.append(self.path)

        handler = functools.partial(Handler, directory=str(PAGE.parent))
        server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        page.visit(f"http://127.0.0.1:{server.server_port}/{PAGE.name}")
        self.answered("h8")
        self.assertEqual(requests, ["/" + PAGE.name])

    def test_zeno_opens_under_every_rule_and_the_person_can_swap(self) -> None:
        page.choose(move_ms=60000)
        for opening in page.run("return [...document.querySelector('#new-opening').options]"
                                ".slice(1).map((option) => option.value)"):
            page.new_game(opening=opening, people="none")
            page.wait(lambda: page.run("document.querySelector('#move-now').click();"
                                       "return document.querySelector('#status').innerText"
                                       ).endswith(" to play."))
            self.assertGreaterEqual(len(page.stones()), 1)
            self.assertEqual(page.count(".error"), 0)
        page.choose(move_ms=500)
        page.new_game(opening="swap2", people="second")
        page.wait_for("#choices", "Add two stones")
        self.look("swap")
        page.press("#choices button")
        page.wait(lambda: len(page.stones()) == 4)
        self.assertEqual(page.text("#status"), "Black to play: your move.")

    def test_a_foul_is_marked_and_refused_in_a_position_that_was_set_up(self) -> None:
        page.new_game(rule="renju", people="both")
        page.press("#tab-analyse", "#set-up")
        page.place("g8 i8 h7 h9 a1 a1")
        page.press("#tools [value=white]")
        page.place("b2")
        self.look("editor")
        page.press("#finish-setup")
        self.assertEqual((page.count(".foul"), page.names(".stone.white circle")), (1, ["b2"]))
        page.place("h8")
        self.assertEqual(page.text("#message"), "h8 is forbidden to Black.")
        self.assertEqual(len(page.stones()), 5)

    def test_a_copied_position_opens_again_whichever_way_the_rows_run(self) -> None:
        page.new_game(people="both")
        page.place("c2 d5")
        page.press("#menu", "#copy-text")
        self.assertEqual(page.value("#copied"), "c2 d5")
        page.choose(rows="top")
        page.press("#copy-text")
        self.assertEqual(page.value("#copied"), "c14 d11")
        page.press("#copy-link")
        link = page.value("#copied")
        page.press("#menu-dialog .close")
        for text in (link, "c14 d11"):
            page.new_game(people="both")
            page.paste(text)
            page.wait(lambda: page.stones() == ["c2", "d5"])

    def test_a_bad_file_or_link_changes_nothing(self) -> None:
        page.new_game(people="both")
        page.place("h8 i9")
        before = page.stored()
        for name, content, cause in [("a.sgf", b"(;GM[4]SZ[15];B[hh];W[hh])", "occupied"),
                                     ("b.psq", b"\xff\x00\x80junk", "b.psq"), ("c", b"", "empty")]:
            page.drop(name, content)
            page.wait_for("#message", cause)
            self.assertEqual((page.count("#message.error"), page.stored()), (1, before))
        for link, cause in [("moves=h8h8", "occupied"), ("size=99", "99"), ("v=2", "version"),
                            ("rule=<img src=x>", "<img src=x>"), ("move=h8", "unknown part")]:
            page.visit(f"{PAGE.as_uri()}#{link}")
            self.assertIn(cause, page.text("#message"))
            self.assertEqual((page.stones(), page.stored()), (["h8", "i9"], before))

    def test_a_game_that_a_link_replaces_comes_back(self) -> None:
        page.new_game(people="both")
        page.place("h8 i9")
        page.visit(PAGE.as_uri() + PROBLEM)
        page.reload()
        self.assertEqual(len(page.stones()), 10)
        page.press("#menu", "#previous")
        self.assertEqual(page.stones(), ["h8", "i9"])

    def test_a_collection_keeps_its_variations_comments_and_encoding(self) -> None:
        second = "(;GM[4]SZ[20]CA[windows-1251]RU[renju]PB[Жук];B[aa](;W[bb]C[<b>да])(;W[cc]))"
        page.drop("two.sgf", ("(;GM[4]SZ[15];B[hh])" + second).encode("windows-1251"))
        page.wait_for("#collection", "of 2 in two.sgf")
        page.choose(game_number=2)
        page.wait_for("#title", "Жук (Black) against ? (White) · Renju on 20×20")
        page.reload()
        self.assertEqual(page.value("#comment"), "<b>да")
        self.assertRegex("".join(self.saved("sgf").split()),
                         r"PB\[Жук\].*;B\[aa\]\(;W\[bb\]C\[<b>да\]\)\(;W\[cc\]\)")

    def test_storage_of_version_1_opens_and_damaged_storage_is_set_aside(self) -> None:
        kept = json.loads((Path(__file__).parent / "storage-v1.json").read_text("utf-8"))
        page.run("for (const [key, value] of Object.entries(arguments[0]))"
                 " localStorage.setItem(key, JSON.stringify(value))", kept)
        page.reload()
        self.assertEqual((page.stones(), page.value("#level")), (["h8", "i7"], "5"))
        self.assertEqual((page.value("#comment"), page.count("#moves .branch")), ("Sharp", 1))
        page.run("localStorage['zeno.v1.game'] = '{\"start\": 3'")
        page.reload()
        self.assertIn("The stored game cannot be read", page.text("#message"))
        self.assertIn("zeno.v1.game.damaged", page.stored())

    def test_keys_play_and_take_back(self) -> None:
        page.choose(people="both")
        page.find(".board").send_keys(ENTER, UP_ARROW, ENTER)
        self.assertEqual(page.stones(), ["h8", "h9"])
        page.find("#menu").send_keys(LEFT_ARROW, "n")
        self.assertEqual((page.stones(), page.find(".stone text").text), (["h8"], "1"))

    def test_a_finger_can_aim_before_it_plays(self) -> None:
        page.use(PHONE)
        page.choose(people="both")
        page.press("#menu", "#taps-twice", "#menu-dialog .close")
        page.place("h8 i9")
        self.assertEqual((page.stones(), page.names(".aim circle")), ([], ["i9"]))
        page.place("i9")
        self.assertEqual(page.stones(), ["i9"])


if __name__ == "__main__":
    unittest.main()
