"""Drives headless Chromium through its DevTools pipe. $CHROMIUM names the program."""

import base64
import functools
import http.server
import json
import os
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]
if os.geteuid() == 0:
    FLAGS.append("--no-sandbox")  # Chromium has none for root
SHIFT = 8
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35, "Home": 36}
KEY_CODES.update(ArrowLeft=37, ArrowUp=38, ArrowRight=39, ArrowDown=40)
Point = tuple[float, float]


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


def serve(folder: Path) -> http.server.HTTPServer:
    """Serves a folder on this machine, until it is shut down."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


class Browser:
    """One tab. `errors` collects uncaught exceptions, and `requests` every address it loads."""

    def __init__(self) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        program = os.environ.get("CHROMIUM", "chromium")
        # It reads descriptor 3 and writes 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *FLAGS]
            + [f"--user-data-dir={self.profile.name}", "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread = b""
        self.calls = 0
        self.loads = 0
        self.errors: list[str] = []
        self.requests: list[str] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self.session = {}
        self.send("Browser.close")
        self.process.communicate(timeout=60)
        self.profile.cleanup()

    def send(self, method: str, **params: Any) -> None:
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": params, **self.session}
        os.write(self.process.stdin.fileno(), json.dumps(message).encode() + b"\0")

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.unread:
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            if not more:
                raise RuntimeError("the browser has ended")
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if message.get("method") == "Runtime.exceptionThrown":
            self.errors.append(json.dumps(message["params"]))
        if message.get("method") == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        self.loads += message.get("method") == "Page.loadEventFired"
        return message

    def call(self, method: str, **params: Any) -> dict[str, Any]:
        self.send(method, **params)
        while (message := self.receive()).get("id") != self.calls:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def open(self, page: Path, fragment: str = "", width: int = 1200, height: int = 800, scale: int = 1) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": width < 600}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        # A new query makes it load afresh, even when only the fragment differs.
        self.go(f"{page.resolve().as_uri()}?{self.loads}{fragment}")

    def go(self, address: str) -> None:
        loads = self.loads
        self.call("Page.navigate", url=address)
        while self.loads == loads:
            self.receive()

    def value(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(json.dumps(answer["exceptionDetails"]))
        return answer["result"].get("value")

    def text(self, selector: str) -> str:
        return self.value(f"document.querySelector({json.dumps(selector)}).textContent")

    def ask(self, selector: str, expression: str) -> Any:
        """In the expression, `it` is the first element that matches."""
        return self.value(f"(it => {expression})(document.querySelector({json.dumps(selector)}))")

    def all(self, selector: str, member: str = "textContent") -> list[Any]:
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map((it) => it.{member})")

    def until(self, condition: str) -> None:
        self.value(
            "new Promise((done, fail) => { const limit = Date.now() + 60000; (function look() {"
            f"  ({condition}) ? done() : Date.now() > limit ? fail(new Error({json.dumps('never: ' + condition)}))"
            "   : setTimeout(look, 10) })() })"
        )

    def key(self, kind: str, key: str, modifiers: int = 0) -> None:
        """With its code and its text, a key does what it would by default."""
        code, text = KEY_CODES.get(key, 0), {"Enter": "\r", " ": " "}.get(key, "")
        self.call("Input.dispatchKeyEvent", type=kind, key=key, modifiers=modifiers, windowsVirtualKeyCode=code, text=text)

    def press(self, key: str, modifiers: int = 0) -> None:
        for kind in ("keyDown", "keyUp"):
            self.key(kind, key, modifiers)

    def tab_to(self, selector: str, modifiers: int = 0) -> None:
        for _ in range(80):
            if self.value(f"document.activeElement.matches({json.dumps(selector)})"):
                return
            self.press("Tab", modifiers)
        raise AssertionError(f"Tab never reaches {selector}")

    def box(self, selector: str) -> dict[str, float]:
        return self.ask(selector, "it.getBoundingClientRect().toJSON()")

    def drag(self, selector: str, *shares: Point, touch: bool = False) -> None:
        """Presses at the first place, and lets go at the last. Each is in shares of the element's size."""
        self.ask(selector, "it.scrollIntoView({block: 'center'})")
        box = self.box(selector)
        places = [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in shares]
        for index, place in enumerate(places):
            if touch:
                self.call("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart", touchPoints=[place])
            else:
                kind = "mouseMoved" if index else "mousePressed"
                self.call("Input.dispatchMouseEvent", type=kind, button="left", buttons=1, clickCount=1, **place)
        if touch:
            # A finger that leaves at speed starts a fling, and the next tap would only stop that.
            time.sleep(0.2 if len(places) > 1 else 0)
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        else:
            self.call("Input.dispatchMouseEvent", type="mouseReleased", button="left", clickCount=1, **places[-1])

    def click(self, selector: str, touch: bool = False) -> None:
        self.drag(selector, (0.5, 0.5), touch=touch)

    def tap(self, selector: str) -> None:
        """Waits for the touch's click, which comes a little after it."""
        self.value("window.tapped = false, addEventListener('click', () => (tapped = true), {once: true})")
        self.click(selector, touch=True)
        self.until("tapped")

    def download(self, selector: str, path: Path) -> str:
        """Clicks what saves the file, and gives its text."""
        self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(path.parent))
        self.click(selector)
        limit = time.monotonic() + 60
        while not (path.exists() and path.stat().st_size):  # an empty file may keep its place
            if time.monotonic() > limit:
                raise AssertionError(f"{path.name} is never saved")
            time.sleep(0.05)
        return path.read_text("utf-8")

    def choose_file(self, selector: str, path: Path) -> None:
        chooser = self.call("Runtime.evaluate", expression=f"document.querySelector({json.dumps(selector)})")["result"]
        self.call("DOM.setFileInputFiles", files=[str(path)], objectId=chooser["objectId"])

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
