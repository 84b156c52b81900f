"""Plays an exported page in Chromium, from a plain server on this machine."""

import base64
import unittest
import urllib.parse

from browser import Browser, serve
from exports import TOP, expected_view, pixels_of, share_alike

KEYS = {"ArrowUp": 38, "ArrowDown": 40, "ArrowRight": 39, " ": 32, "Escape": 27, "Enter": 13, "Tab": 9, "F1": 112, "x": 88}
CODES = {" ": "Space", "x": "KeyX"}
DESKTOP = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 3, "mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"width": 844, "height": 390}
# Runs before the page's own scripts. With `manual` set, the test is the display, and calls `display`.
SPIES = """
    const realFrame = requestAnimationFrame;
    let waiting = [], now = 1e7;
    window.requestAnimationFrame = (call) => window.manual ? waiting.push(call) : realFrame(call);
    window.display = async (rate, count) => {
        window.manual = true;
        while (!waiting.length && !trouble.textContent) await new Promise(realFrame);
        if (trouble.textContent) throw new Error(trouble.textContent);
        for (let i = 0; i < count; i++) waiting.splice(0).forEach((call) => call((now += 1000 / rate) + (i * 7 % 3) - 1));
        return pixelstep.frame();
    };
    window.loudest = 0;
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
        window.sound = this.context;
        this.addEventListener("audioprocess", (event) => loudest = Math.max(loudest, ...event.outputBuffer.getChannelData(0)));
        return connect.call(this, to);
    };
    const makeAddress = URL.createObjectURL;
    URL.createObjectURL = (blob) => (window.saved = blob, makeAddress(blob));
    window.pad = null;
    navigator.getGamepads = () => [pad];
"""


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = serve(TOP)
        cls.addClassCleanup(cls.server.server_close)
        cls.addClassCleanup(cls.server.shutdown)

    def setUp(self):
        self.browser = Browser()
        self.addCleanup(self.browser.close)
        self.browser.call("Page.addScriptToEvaluateOnNewDocument", source=SPIES)
        self.browser.call("Browser.setDownloadBehavior", behavior="deny")
        self.value = self.browser.value

    def tearDown(self):
        self.assertEqual(self.browser.errors, [])
        self.assertEqual([it for it in self.browser.requests if "//127.0.0.1:" not in it], [])

    def visit(self, path, device=DESKTOP):
        self.browser.call("Emulation.setDeviceMetricsOverride", **device)
        self.browser.call("Emulation.setTouchEmulationEnabled", enabled=device["mobile"], maxTouchPoints=5)
        place = urllib.parse.quote(str(path.relative_to(TOP)))
        self.browser.go(f"http://127.0.0.1:{self.server.server_port}/{place}")

    def open(self, folder, device=DESKTOP):
        self.visit(folder / "index.html", device)
        self.step(1)

    def step(self, frames):
        return self.value(f"pixelstep.frame().then(() => display(60, {frames}))")

    def key(self, key, kind):
        code = CODES.get(key, key)
        self.browser.call("Input.dispatchKeyEvent", type=kind, key=key, code=code, windowsVirtualKeyCode=KEYS[key])

    def tap(self, *keys):
        for key in keys:
            self.key(key, "rawKeyDown")
            self.step(1)
            self.key(key, "keyUp")
            self.step(1)

    def finger(self, selector, number=0, across=0.5, down=0.5):
        box = self.browser.box(selector)
        return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] * down, "id": number}

    def touch(self, kind, *fingers):
        self.browser.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=fingers)

    def drawn(self):
        (TOP / "canvas.png").write_bytes(base64.b64decode(self.value("canvas.toDataURL()").partition(",")[2]))
        return pixels_of(TOP / "canvas.png")

    def replay(self):
        """Saves one from the menu, as a player would."""
        self.value("window.saved = null")
        self.tap("Escape", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter")
        return self.value("saved.text()")

    def assert_drawn_as_its_replay(self):
        picture, frame = self.drawn(), self.value("pixelstep.frame()")
        text = self.replay()
        self.assertEqual(share_alike(picture, expected_view(text, frame, 2)), 1)
        return text

    def enter_the_meadow(self, jump):
        self.step(30)
        jump()
        self.step(150)
