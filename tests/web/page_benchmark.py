"""Measures the web page against a native program, in the same run: page_benchmark.py PAGE BRAIN"""

import contextlib
import json
import os
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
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


def renderer_seconds(page: Page, thread: str = "") -> float:
    """CPU time of the threads whose names start so, in the processes that run the pages."""
    parents = {page.browser.service.process.pid}
    ticks = 0
    for process in sorted(Path("/proc").glob("[0-9]*"), key=lambda path: int(path.name)):
        with contextlib.suppress(OSError):
            if int((process / "stat").read_text().rpartition(")")[2].split()[1]) not in parents:
                continue
            parents.add(int(process.name))
            if "--type=renderer" in (process / "cmdline").read_text():
                for stat in process.glob("task/*/stat") if thread else [process / "stat"]:
                    name, _, fields = stat.read_text().partition("(")[2].rpartition(")")
                    ticks += sum(map(int, fields.split()[11:13])) if name.startswith(thread) else 0
    return ticks / os.sysconf("SC_CLK_TCK")


def native_bench(brain: Path) -> tuple[float, str]:
    """CPU seconds of the searches alone, and which kernels gave which signature."""
    started, used = time.monotonic(), sum(os.times()[2:4])
    result = json.loads(output_of(brain, "bench", "--nodes", "30000", "--json", folder=Path()))
    searching = result["time_ms"] / 1000 / (time.monotonic() - started)
    kernels = next(iter(result["network_evaluations_per_second"]))
    return (sum(os.times()[2:4]) - used) * searching, f"{kernels}, {result['signature']}"


def speed(page: Page, brain: Path) -> None:
    """The two run side by side and are timed by the CPU, so that other load harms both alike."""
    ratios = []
    with ThreadPoolExecutor() as pool:
        for _ in range(ROUNDS):
            before = renderer_seconds(page, "DedicatedWorker")
            native = pool.submit(native_bench, brain)
            signature = page.bench()[1]
            seconds = renderer_seconds(page, "DedicatedWorker") - before
            native_seconds, note = native.result()
            ratios.append(native_seconds / seconds)
            print(f"Page {seconds:.2f} s ({signature}), native {native_seconds:.2f} s ({note})")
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
