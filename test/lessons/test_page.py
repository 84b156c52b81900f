"""The page that `explain --html` writes, used in a real browser."""

import unittest

from browser import SHIFT, Browser
from support import ROOT, CommandTest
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

# At each sum: the pixels and the remainder that it tells of, and those that its gauge shows.
SUMS_AND_GAUGES = """{
    const found = [], forth = document.querySelector("#forth");
    for (; !forth.disabled; forth.click())
        for (const [, axis, ...told] of document.querySelector("#fact").textContent.matchAll(/c(.) .*: -?(\\d+) px, leaving (.*)/g)) {
            const gauge = document.querySelector(`#gauge-${axis}`);
            found.push([told, [`${gauge.querySelectorAll("i").length}`, gauge.querySelector("output").value]]);
        }
    found }"""

# Keeps the words that are drawn on the grid.
NOTE_NAMES = """{
    const pen = document.querySelector("canvas").getContext("2d"), draw = pen.fillText.bind(pen);
    window.names = [];
    pen.fillText = (text, ...place) => (isNaN(text) && names.push(text), draw(text, ...place)) }"""

TOO_WIDE = """[...document.querySelectorAll("html, section, #code li, .gauge, #buttons button")]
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

    def open_lesson(self, number, frames, *more):
        lesson = next((ROOT / "res/lessons").glob(f"{number:02}-*.scene"))
        self.call("explain", lesson, "--frame", frames, "--html", "a.html", *more)
        self.browser.requests.clear()
        self.browser.open(self.folder / "a.html", width=400, height=400)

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
        self.browser.press("End")
        self.browser.press("p")
        self.assertRegex(self.browser.text("#sentence"), "^a wall at x\\+1")
        self.assertEqual(self.browser.value(COUNT_OVERLAPS), 4)

    def test_the_next_stop_is_a_new_one(self):
        scene = HILL.replace("y=20", "y=18").replace("walk=1.5 gravity=0.25", "walk=0.75 gravity=1 max_fall=1")
        self.open(scene, "1..20")
        seen = []
        for _ in range(4):
            self.browser.press("s")
            seen.append(self.browser.text("#sentence"))
        self.assertRegex("\n".join(seen), "^.*on the ground.*\n.*climb\n(a wall.*)\n\\1$")
        self.assertTrue(self.browser.ask("#stop", "it.disabled"))
        self.browser.click("#stop-back")
        self.assertRegex(self.browser.text("#sentence"), "climb$")
        self.browser.press("p")
        self.assertEqual([self.browser.ask(name, "it.disabled") for name in ("#stop-back", "#stop")], [True, False])

    def test_each_landing_is_a_stop(self):
        self.open_lesson(8, "32..200")
        for _ in range(2):
            self.assertFalse(self.browser.ask("#stop", "it.disabled"))
            self.browser.click("#stop")
            self.assertRegex(self.browser.text("#fact"), r"\(148, 37\)")
        self.assertTrue(self.browser.ask("#stop", "it.disabled"))

    def test_the_gauges_agree_with_each_sum(self):
        for number, frames in [(5, "110..118"), (8, "29..34"), (9, "3..8"), (10, "28..34")]:
            self.open_lesson(number, frames)
            sums = self.browser.value(SUMS_AND_GAUGES)
            self.assertGreater(len(sums), 10)
            self.assertEqual([told for told, _ in sums], [shown for _, shown in sums], number)
        # The address lags behind fast steps, and setting it to what it still holds would do nothing.
        self.browser.until("location.hash == '#' + address.get()")
        self.browser.value("location.hash = '30.end'")
        self.browser.until("document.querySelector('#place').textContent == 'Frame 30 · the result'")
        self.assertEqual(self.browser.ask("#gauge-y", "it.querySelectorAll('.taken').length"), 2, "from two moves")

    def test_a_stop_empties_the_gauges_as_it_says(self):
        self.open(fragment="#8.end")
        self.browser.press("p")
        self.assertRegex(self.browser.text("#sentence"), "^a wall at x\\+1")
        self.assertEqual(self.browser.ask("#gauge-x", "[...it.querySelectorAll('output')].map(o => o.value)"), ["0", "vx 0"])

    def test_bounces_and_blocks_are_drawn_and_named(self):
        for number, frames, instance, title, words, names in [
            (10, "29..32", "blue", "a bounce", "against the normal", ["in", "normal", "out"]),
            (9, "1..4", "blue_rider", "carried", "blue_lift moves under it, and carries it", ["blue_lift"]),
            (9, "40..46", "blue_crate", "pushed", "blue_plough runs into it, and pushes it", ["blue_plough"]),
            (9, "73..76", "blue_victim", "crushed", "blue_press presses it against a solid", ["blue_press"]),
        ]:
            self.open_lesson(number, frames, "--instance", instance)
            self.browser.value(NOTE_NAMES)
            for _ in range(4):
                if not self.place().endswith(title):
                    self.browser.value("names.length = 0")
                    self.browser.press("s")
            self.assertRegex(self.place(), title + "$")
            self.assertIn(words, self.browser.text("#sentence"))
            self.assertEqual(self.browser.value("names"), names)

    def test_the_address_follows_each_step_and_opens_there(self):
        self.open_lesson(10, "30..32")
        for key, modifiers, fragment in [("ArrowRight", 0, "#30.2"), ("s", 0, "#31.c1"), ("ArrowRight", SHIFT, "#32.end")]:
            self.browser.press(key, modifiers)
            self.assertEqual(self.browser.value("location.hash"), fragment)
            place = self.place()
            self.browser.requests.clear()
            self.browser.open(self.folder / "a.html", fragment)
            self.assertEqual(self.place(), place)
        self.browser.value("for (let i = 0; i < 301; i++) document.querySelector(i % 2 ? '#forth' : '#back').click()")
        self.browser.until("location.hash == '#32.8'")

    def test_the_buttons_work_by_keyboard_and_touch_with_the_grid_in_view(self):
        for width, height in [(1280, 800), (667, 375), (640, 400), (375, 667)]:
            self.open(width=width, height=height)
            self.browser.tab_to("#forth")
            self.browser.press(" ")
            self.assertEqual((self.place(), self.browser.text("#play-word")), ("Frame 1 · probe 2 of 13", "Play"))
            for part in ("#grid", "#buttons", "#sentence"):
                box = self.browser.box(part)
                self.assertTrue(0 <= box["top"] and box["bottom"] <= height, (width, part, box))
            self.assertEqual(self.browser.value(TOO_WIDE), [])
            self.browser.click("#frame-forth", touch=True)
            self.browser.until("document.querySelector('#place').textContent == 'Frame 2 · the result'")

    def test_sticking_to_the_ground_needs_it_not_to_be_rising(self):
        self.open(fragment="#1.13")
        self.assertIn("on the ground and not rising", self.browser.text("#code [aria-current]"))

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
        self.browser.until("!document.querySelector('#place').textContent.includes('Frame 1 · probe 1 of')")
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
