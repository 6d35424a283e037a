"""Measures the web page against a native program, in the same run: page_benchmark.py PAGE BRAIN"""

import json
import statistics
import sys
import time
from pathlib import Path

from browser import open_browser
from page import DESKTOP, Page
from program import output_of

ROUNDS = 5


def spread(values: list[float]) -> str:
    return f"median {statistics.median(values):.2f}, from {min(values):.2f} to {max(values):.2f}"


def start_up(address: str) -> None:
    times = []
    for _ in range(ROUNDS):
        with open_browser() as browser:
            page = Page(browser)
            page.visit(address)
            times.append(page.run("return performance.getEntriesByName('ready')[0].startTime"))
    print("Seconds until the first move can be made:", spread([ms / 1000 for ms in times]))


def speed(page: Page, brain: Path) -> None:
    ratios = []
    for _ in range(ROUNDS):
        native = json.loads(output_of(brain, "bench", "--nodes", "30000", "--json", folder=Path()))
        rate, signature = page.bench()
        ratios.append(rate / native["positions_per_second"])
        print(f"Page {rate} ({signature}); {next(iter(native['network_evaluations_per_second']))}",
              f"{native['positions_per_second']} ({native['signature']})")
    print("The page's speed as a part of the native one:", spread(ratios))


def stopping(page: Page) -> None:
    delays = []
    page.press("#run")
    for step in range(20):
        page.press("#run")
        time.sleep(0.5 + step * 0.013)
        stopped = page.run("document.querySelector('#run').click(); return performance.now()")
        page.wait(lambda: page.run("return calls.at(-1)[2]"))
        delays.append(max(page.run("return calls.at(-1)[2]") - stopped, 0) / 1000)
    print("The last analysis:", page.text("#speed"))
    print("Seconds from Stop until the worker rests:", spread(delays))


def renderer_seconds(page: Page) -> float:
    """User and system time of the browser's processes that run pages and their workers."""
    parents = {page.browser.service.process.pid}
    ticks = 0
    for pid in sorted(int(path.name) for path in Path("/proc").glob("[0-9]*")):
        try:
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            is_renderer = "--type=renderer" in Path(f"/proc/{pid}/cmdline").read_text()
        except OSError:
            continue
        if int(fields[1]) in parents:
            parents.add(pid)
            ticks += int(fields[11]) + int(fields[12]) if is_renderer else 0
    return ticks / 100


def ending_a_worker(page: Page) -> None:
    page.press("#tab-review")
    page.choose(review_positions=50000)
    page.press("#start-review")
    time.sleep(2)
    page.run("document.querySelector('#start-review').click()")
    before = renderer_seconds(page)
    time.sleep(3)
    print(f"CPU seconds after Stop in a review: {renderer_seconds(page) - before:.2f}")


def idling(page: Page) -> None:
    before = renderer_seconds(page)
    time.sleep(10)
    print(f"CPU seconds in 10 idle seconds: {renderer_seconds(page) - before:.2f}")


def main() -> None:
    address = Path(sys.argv[1]).resolve().as_uri()
    start_up(address)
    with open_browser() as browser:
        page = Page(browser)
        page.use(DESKTOP)
        for visit in (page.visit, page.visit_without_relaxed_simd):
            print(visit.__name__)
            visit(address)
            speed(page, Path(sys.argv[2]).resolve())
        page.visit(address + "#moves=c3d4f3e6")
        stopping(page)
        ending_a_worker(page)
        idling(page)


if __name__ == "__main__":
    main()
