"""The page that `explain --html` writes, used in a real browser."""

import unittest

from browser import SHIFT, Browser
from support import CommandTest
from test_explain import HILL

# How many cells of the grid are in the overlap's colour: the top left corners of such patches.
COUNT_OVERLAPS = """{
    const canvas = document.querySelector("canvas"), w = canvas.width;
    const { data } = canvas.getContext("2d").getImageData(0, 0, w, canvas.height);
    const red = (at) => data[4 * at] === 0xff && data[4 * at + 1] === 0x54;
    const clear = (at) => [-1, 0, 1, 2].every((d) => !red(at - w + d) && !red(at - 1 + d * w));
    let count = 0;
    for (let at = w; at < data.length / 4; at++) count += red(at) && red(at + 5) && red(at + 5 * w) && clear(at);
    count }"""

UNTIL_IT_MOVES_ON = """new Promise(function look(done) {
    document.querySelector("#place").textContent.includes("Frame 1 · probe 1 of") ? setTimeout(look, 20, done) : done();
})"""

TOO_WIDE = """[...document.querySelectorAll("html, section, #code li, .gauge, nav button")]
    .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.outerHTML.slice(0, 60))"""


class InBrowser(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, scene=HILL, frames="1..8", **view):
        self.call("explain", self.write("a.scene", scene), "--frame", frames, "--html", "a.html")
        self.browser.requests.clear()
        self.browser.open(self.folder / "a.html", **view)

    def tearDown(self):
        self.assertEqual(self.browser.errors, [])
        self.assertEqual(len(self.browser.requests), 1, "it must load nothing but itself")

    def place(self):
        return self.browser.text("#place")

    def test_it_tells_what_the_text_does_forwards_and_backwards(self):
        self.open(frames="1..2")
        told, shown = self.call("explain", "a.scene", "--frame", "1..2").stdout, []
        while not shown or shown[-1][0] != "Frame 2 · the result":
            shown.append((self.place(), self.browser.text("#sentence")))
            self.assertIn(shown[-1][1] + "\n", told)
            told = told.split(shown[-1][1] + "\n", 1)[1]
            self.browser.press("ArrowRight")
        self.assertEqual(told, "")
        for place, _ in reversed(shown):
            self.assertEqual(self.place(), place)
            self.browser.press("ArrowLeft")
        self.assertEqual(self.place(), "Frame 1 · probe 1 of 13")

    def test_the_grid_the_code_and_the_gauges(self):
        self.open(fragment="#1.8")
        self.assertEqual(self.browser.text("#fact"), "solid at (9, 20)? yes, blocked")
        self.assertEqual(self.browser.value(COUNT_OVERLAPS), 1)
        self.assertEqual(self.browser.text("#gauge-x output"), "-0.5")
        pips = "[...document.querySelectorAll('#gauge-x i')].map((it) => it.className)"
        self.assertEqual(self.browser.value(pips), ["taken", ""])
        self.browser.press("ArrowRight")
        self.assertIn("climb", self.browser.text("#code [aria-current]"))
        self.assertEqual(self.browser.value(COUNT_OVERLAPS), 0)
        self.browser.press("s")
        self.assertRegex(self.browser.text("#sentence"), "^a wall at x\\+1")
        self.assertEqual(self.browser.value(COUNT_OVERLAPS), 4)

    def test_the_next_stop_is_a_new_one(self):
        scene = HILL.replace("y=20", "y=18").replace("walk=1.5 gravity=0.25", "walk=0.75 gravity=1 max_fall=1")
        self.open(scene, "1..20")
        seen = []
        for _ in range(3):
            self.browser.press("s")
            seen.append(self.browser.text("#sentence").split(" at ")[0])
        self.assertEqual(seen, ["the ground", "a wall", "a wall"])
        self.assertEqual(self.browser.value("document.querySelector('#stop').ariaDisabled"), "true")

    def test_keys(self):
        self.open()
        for key, modifiers, place in [
            ("ArrowRight", SHIFT, "Frame 2 · the result"),
            ("ArrowLeft", SHIFT, "Frame 1 · the result"),
            ("End", 0, "Frame 8 · the result"),
            ("Home", 0, "Frame 1 · probe 1 of 13"),
        ]:
            self.browser.press(key, modifiers)
            self.assertEqual(self.place(), place)
        self.browser.press(" ")
        self.assertEqual(self.browser.text("#play-word"), "Pause")
        self.browser.value(UNTIL_IT_MOVES_ON)
        self.browser.press(" ")
        self.assertNotEqual(self.place(), "Frame 1 · probe 1 of 13")
        self.assertEqual(self.browser.text("#play-word"), "Play")

    def test_on_a_phone_with_awkward_names(self):
        name = "<b>" + "long" * 14 + "</b>"
        self.open(HILL.replace("walker", f'"{name}"'), width=340, height=640)
        self.assertEqual(self.browser.text("#name"), name)
        self.browser.click("#forth")
        self.assertEqual(self.place(), "Frame 1 · probe 2 of 13")
        self.assertEqual(self.browser.value(TOO_WIDE), [])
        self.browser.click("#probes li:nth-child(4) button")
        self.assertEqual(self.place(), "Frame 1 · probe 4 of 13")

    def test_a_frame_with_no_probes(self):
        self.open("room 64 64\nspawn block it vx=1\nwatch it")
        self.assertEqual(self.place(), "Frame 1 · the result")
        self.assertIn("no probes", self.browser.text("#sentence"))


if __name__ == "__main__":
    unittest.main()
