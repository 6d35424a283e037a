"""The review's page in headless Chromium. ZENO_SCREENSHOT names a file for a picture of it."""

import os
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browser import LEFT_ARROW, open_browser, run_browser_tests
from program import output_of

NAME = "<img src=x onerror=alert(1)>\"'&amp; Ж"
# Black has a four in the first column and plays elsewhere at move 9; White does not block it.
MOVES = "1,1 2,2 1,2 8,8 1,3 15,1 1,4 15,15 8,1 8,15 1,5".split()


class ReviewPage(unittest.TestCase):
    def find(self, selector: str) -> list[Any]:
        return list(self.browser.find_elements("css selector", selector))

    def text(self, selector: str) -> str:
        return str(self.find(selector)[0].text)

    def test_a_mistake_is_marked_and_its_better_move_hidden_until_asked_for(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        lines = ["Piskvorky 15x15, 11:11, 0", *(move + ",0" for move in MOVES), NAME, "Bob", "-1"]
        (folder / "партия.PSQ").write_text("\r\n".join(lines), "utf-16")
        output_of(os.environ["ZENO_BRAIN"], "review", "партия.PSQ", "--nodes", "500",
                  "--html", "page.html", "--rows", "bottom", folder=folder)

        self.browser = self.enterContext(open_browser())
        self.browser.get((folder / "page.html").as_uri())
        self.assertTrue(self.browser.title.startswith(NAME + " (Black)"))
        self.assertEqual(self.find("img"), [])
        self.assertEqual((len(self.find(".stone")), len(self.find(".mark.five"))), (11, 5))
        self.assertEqual(len(self.find("#graph polyline")[0].get_attribute("points").split()), 11)
        self.assertEqual(len(self.find("#graph .mistake")), len(self.find("tr.mistake")))
        self.assertEqual(self.text("thead"), "No. Side Move Rating Remark")
        self.assertEqual([label.text for label in self.find("#graph .chance")],
                         ["0%", "25%", "50%", "75%", "100%"])

        self.find("#moves tr")[9].click()
        self.find("body")[0].send_keys(LEFT_ARROW)
        self.assertEqual(len(self.find(".stone")), 9)
        self.assertIn("throws away a forced win", self.text("#comment"))
        self.assertEqual(len(self.find(".mark.mistake")), 1)
        self.assertEqual((self.text("#answer"), self.find(".mark.better")), ("", []))
        self.find("#reveal")[0].click()
        self.assertIn("Better was a11: win in 1", self.text("#answer"))
        self.assertEqual(self.find(".mark.better")[0].get_attribute("cy"), "4")
        if "ZENO_SCREENSHOT" in os.environ:
            self.browser.save_screenshot(os.environ["ZENO_SCREENSHOT"])

        self.find("#next-mistake")[0].click()
        self.assertIn("allows a forced win", self.text("#comment"))
        self.assertEqual((self.text("#answer"), self.find(".mark.better")), ("", []))
        self.find("#graph")[0].click()
        self.assertIn(len(self.find(".stone")), (5, 6))
        self.assertEqual(self.browser.get_log("browser"), [])


if __name__ == "__main__":
    run_browser_tests()
