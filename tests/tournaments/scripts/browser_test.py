"""The HTML report in headless Chromium. ZENO_SCREENSHOT names a file for a picture of it."""

import os
import shutil
from typing import Any

from browser import LEFT_ARROW, open_browser, run_browser_tests
from match_case import PLAY, MatchCase, mock

NAMES = ["<script>document.title='x'</script>", "\"'><img src=x onerror=alert(1)>&amp; Ж"]


class Report(MatchCase):
    def find(self, selector: str) -> list[Any]:
        return list(self.browser.find_elements("css selector", selector))

    def stones(self) -> list[str]:
        """As a .psq file has them."""
        return [f"{int(stone.get_attribute('cx')) + 1},{int(stone.get_attribute('cy')) + 1}"
                for stone in self.find(".stone circle")]

    def test_names_stay_text_and_games_can_be_stepped_through(self) -> None:
        self.match(*PLAY, *mock("random 1", NAMES[0]), *mock("random 2", NAMES[1]),
                   "--empty-board", "--games", "20", "--size", "28x12", "--out", "out")
        self.match("report", "out", "--html", "page.html")
        game = self.games("out")[3]
        lines = (self.folder / "out" / game["record"]).read_text("utf-8").splitlines()
        moves = [line.rsplit(",", 1)[0] for line in lines[1:-3]]
        shutil.rmtree(self.folder / "out")

        self.browser = self.enterContext(open_browser())
        self.browser.get((self.folder / "page.html").as_uri())
        self.assertEqual(self.browser.title, " against ".join(NAMES))
        self.assertEqual({cell.text for cell in self.find("td:first-child")}, set(NAMES))
        self.assertEqual((len(self.find("script")), self.find("img")), (1, []))
        self.assertEqual(len(self.find("#chart polyline")[0].get_attribute("points").split()), 10)

        self.assertEqual(len(self.find("option")), 20)
        self.find("option")[3].click()
        self.assertEqual(self.stones(), moves)
        self.assertGreaterEqual(len(self.find(".mark.five")), 5)
        self.assertIn(game[game["winner"]] + " wins", self.find("#outcome")[0].text)
        if "ZENO_SCREENSHOT" in os.environ:
            self.browser.save_screenshot(os.environ["ZENO_SCREENSHOT"])

        first, previous, following, _ = self.find("button")
        for button in (first, previous, following, following, following):
            button.click()
        self.find("body")[0].send_keys(LEFT_ARROW)
        self.assertEqual(self.stones(), moves[:2])
        self.assertEqual(self.find(".mark.five"), [])
        self.assertEqual(self.browser.get_log("browser"), [])

    def test_ratings_are_plotted_and_a_game_seen_early_is_a_click_away(self) -> None:
        self.match(*PLAY, *mock("say 'MESSAGE rating 0'", NAMES[0]),
                   *mock("say 'MESSAGE rating win in 60'", NAMES[1]), "--empty-board",
                   "--games", "2", "--out", "out")
        self.match("report", "out", "--html", "page.html")
        self.browser = self.enterContext(open_browser())
        self.browser.get((self.folder / "page.html").as_uri())
        self.find(".foresight a")[0].click()
        self.assertEqual(self.find("#games")[0].get_attribute("value"), "2")
        self.assertRegex(self.find("#step")[0].text, "Move 1 took .* rated a win in 60")
        heights = [{point.split(",")[1] for point in line.get_attribute("points").split()}
                   for line in self.find("#ratings polyline")]
        self.assertEqual(heights, [{"0.0"}, {"60.0"}])
        self.assertEqual((self.find("img"), self.browser.get_log("browser")), ([], []))


if __name__ == "__main__":
    run_browser_tests()
