"""Headless Chromium, for the tests of the HTML pages."""

import importlib
import importlib.util
import shutil
import sys
import unittest
from typing import Any

SKIPPED = 77
DRIVER = shutil.which("chromedriver")
LEFT_ARROW = "\ue012"


def open_browser() -> Any:
    webdriver = importlib.import_module("selenium.webdriver")
    service = importlib.import_module("selenium.webdriver.chrome.service")
    options = webdriver.ChromeOptions()
    # Chromium's sandbox does not start under root, which is who runs in a container.
    for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage",
                     "--disable-background-networking", "--window-size=1100,1700"):
        options.add_argument(argument)
    return webdriver.Chrome(service=service.Service(DRIVER), options=options)


def run_browser_tests() -> None:
    if not DRIVER or not importlib.util.find_spec("selenium"):
        print("Skipped: this needs chromium, chromium-driver and python3-selenium")
        sys.exit(SKIPPED)
    unittest.main()
