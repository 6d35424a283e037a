"""Drives the web page as a person would, with a mouse or with a finger."""

import json
import time
from collections.abc import Callable
from typing import Any, NamedTuple


class Screen(NamedTuple):
    width: int
    height: int
    is_phone: bool


DESKTOP = Screen(1200, 760, False)
PHONE = Screen(360, 740, True)
# This only ends a hang: no test depends on how fast the machine is.
PATIENCE_SECONDS = 120

# Notes each call to a worker as [name, when it was sent, when it was answered].
CALL_LOG = """
window.calls = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const call = [JSON.parse(message.request).call, performance.now(), null];
  calls.push(call);
  this.onmessage = ({data}) => { if ("answer" in data) call[2] = performance.now(); };
  post.call(this, message);
};
"""
# The page tries the module with relaxed SIMD first.
NO_RELAXED_SIMD = """
const compile = WebAssembly.compile;
WebAssembly.compile = async () => {
  WebAssembly.compile = compile;
  throw new WebAssembly.CompileError();
};
"""


class Page:
    def __init__(self, browser: Any) -> None:
        self.browser = browser
        self.screen = DESKTOP
        self.command("Page.addScriptToEvaluateOnNewDocument", source=CALL_LOG)

    def command(self, name: str, **arguments: Any) -> Any:
        return self.browser.execute_cdp_cmd(name, arguments)

    def run(self, script: str, *arguments: Any) -> Any:
        return self.browser.execute_script(script, *arguments)

    def use(self, screen: Screen, scheme: str = "light") -> None:
        self.screen = screen
        self.command("Emulation.setDeviceMetricsOverride", width=screen.width, height=screen.height,
                     deviceScaleFactor=1, mobile=screen.is_phone)
        self.command("Emulation.setTouchEmulationEnabled", enabled=screen.is_phone)
        self.command("Emulation.setEmulatedMedia",
                     features=[{"name": "prefers-color-scheme", "value": scheme}])

    def visit(self, address: str) -> None:
        self.browser.get("about:blank")
        self.browser.get(address)
        self.wait(lambda: not self.run("return document.body.inert"))

    def visit_without_relaxed_simd(self, address: str) -> None:
        script = self.command("Page.addScriptToEvaluateOnNewDocument", source=NO_RELAXED_SIMD)
        self.visit(address)
        self.command("Page.removeScriptToEvaluateOnNewDocument", **script)

    def reload(self) -> None:
        self.visit(self.browser.current_url)

    def wait(self, condition: Callable[[], object]) -> None:
        end = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < end, "It never came:\n" + self.text("body")
            time.sleep(0.05)

    def wait_for(self, selector: str, text: str) -> None:
        self.wait(lambda: text in self.text(selector))

    def text(self, selector: str) -> str:
        return str(self.run("return document.querySelector(arguments[0]).innerText", selector))

    def value(self, selector: str) -> str:
        return str(self.run("return document.querySelector(arguments[0]).value", selector))

    def count(self, selector: str) -> int:
        return int(self.run("return document.querySelectorAll(arguments[0]).length", selector))

    def find(self, selector: str) -> Any:
        return self.browser.find_element("css selector", selector)

    def names(self, selector: str) -> list[str]:
        """The points of the board's circles, with row 1 at the bottom of 15."""
        centres = self.run("return [...document.querySelectorAll(arguments[0])]"
                           ".map((c) => [c.cx.baseVal.value, c.cy.baseVal.value])", selector)
        return [f"{chr(ord('a') + x)}{15 - y}" for x, y in centres]

    def stones(self) -> list[str]:
        return self.names(".stone circle")

    def locate(self, name: str) -> list[float]:
        return list(self.run("""
            const board = document.querySelector(".board");
            board.scrollIntoView({block: "nearest"});
            const {x, y} = new DOMPoint(...arguments).matrixTransform(board.getScreenCTM());
            return [x, y];""", ord(name[0]) - ord("a"), 15 - int(name[1:])))

    def touch(self, x: float, y: float) -> None:
        self.run("window.isClicked = false;"
                 "addEventListener('click', () => isClicked = true, {once: true, capture: true})")
        if self.screen.is_phone:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                self.command("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                self.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left",
                             clickCount=1)
        self.wait(lambda: self.run("return isClicked"))

    def place(self, names: str) -> None:
        for name in names.split():
            self.touch(*self.locate(name))

    def hover(self, name: str) -> None:
        x, y = self.locate(name)
        self.command("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def press(self, *selectors: str) -> None:
        for selector in selectors:
            self.touch(*self.run("""
                const target = document.querySelector(arguments[0]);
                target.scrollIntoView({block: "nearest"});
                const {x, y, width, height} = target.getBoundingClientRect();
                if (target.disabled || width === 0) throw new Error(arguments[0] + " is not there");
                return [x + width / 2, y + height / 2];""", selector))

    def choose(self, **values: object) -> None:
        """Sets controls, whose ids have a hyphen for each underscore."""
        for name, value in values.items():
            self.run("""
                const control = document.getElementById(arguments[0]);
                control.value = arguments[1];
                if (control.value !== arguments[1]) throw new Error("There is no such choice");
                control.dispatchEvent(new Event("change", {bubbles: true}));""",
                     name.replace("_", "-"), str(value))

    def new_game(self, **values: object) -> None:
        self.press("#new")
        self.choose(**{"new_" + name: value for name, value in values.items()})
        self.press("#start-game")

    def paste(self, text: str) -> None:
        self.run("""
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", arguments[0]);
            document.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));""", text)

    def drop(self, name: str, content: bytes) -> None:
        self.run("""
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(arguments[1])], arguments[0]));
            document.dispatchEvent(new DragEvent("drop", {dataTransfer}));""", name, list(content))

    def bench(self) -> tuple[int, str]:
        """Positions a second, and the signature."""
        self.press("#menu", "#bench")
        self.wait_for("#bench-result", "signature")
        words = self.text("#bench-result").replace(",", "").rstrip(".").split()
        self.press("#menu-dialog .close")
        return int(words[0]), words[-1]

    def stored(self) -> str:
        return json.dumps(self.run("return {...localStorage}"), sort_keys=True)
