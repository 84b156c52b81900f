"""The page of `audit`, in Chromium at a desktop's size and a phone's."""

import sys
import unittest

from support import ROOT, CommandTest

sys.path.insert(0, str(ROOT / "test/lessons"))
from browser import Browser

ODD = "<img src=x onerror=oops()>&amp;'"
LEVEL = f"""
    room 1400 160
    solid rect 0 0 1400 160
    carve rect 1000 4 392 76
    carve rect 1180 80 32 76
    carve rect 1280 80 24 80
    spawn player hero x=1010 y=56 wall_jump=0 wall_slide=0
    spawn ladder flag x=1370 y=64
    spawn ladder "{ODD}" x=100 y=100
    goal hero meets flag
"""


class Page(CommandTest):
    def setUp(self):
        super().setUp()
        self.browser = Browser()
        self.addCleanup(self.browser.close)

    def shows(self, selector):
        view, it = self.browser.box(".view"), self.browser.box(selector)
        return view["left"] <= it["left"] and it["right"] <= view["right"]

    def check_the_text(self, width):
        self.assertEqual(self.browser.text("h1"), f"Audit of {ODD}.scene")
        self.assertEqual(self.browser.all(".verdict b"), ["1 unreachable", "1 trapped", "1 escaped"])
        self.assertIn(f"{ODD}, at (100, 100)", self.browser.text("#finding-1"))
        self.assertEqual(self.browser.all(".finding a", "getAttribute('href')"), ["trapped-1.scene", "escaped-1.scene"])
        self.assertRegex(self.browser.text("#summary"), r"^[\d,]+ frames, \d+ places, 1 of 2 pickups, goal reached")
        self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), width)
        self.assertNotIn(0, self.browser.all("img", "naturalWidth"))

    def check_the_map(self):
        pin, art = self.browser.box('.view .pin[data-finding="1"]'), self.browser.box(".view .art")
        self.assertAlmostEqual(pin["x"] + pin["width"] / 2 - art["x"], 100 + 16, delta=2)
        alphas = self.browser.value("""{
            const reach = document.querySelector('.reach'), context = new OffscreenCanvas(200, 30).getContext('2d');
            context.drawImage(reach, 0, 0);
            [[1100, 68], [500, 68], [1100, 130]].map(([x, y]) => context.getImageData(x / 8 + 2, y / 8 + 2, 1, 1).data[3]) }""")
        self.assertEqual([alpha == 150 for alpha in alphas], [False, True, True], "only where it never came is veiled")
        self.browser.click("#shading")
        self.assertEqual(self.browser.box(".view .reach")["width"], 0)

    def check_the_controls(self):
        first, second = (f'.view .pin[data-finding="{number}"]' for number in (1, 2))
        self.assertEqual([self.shows(first), self.shows(second)], [True, False])
        self.browser.click("#finding-2 button")
        self.browser.until("document.querySelector('.view circle')?.getAttribute('cy') == 144")
        self.assertEqual([self.shows(first), self.shows(second)], [False, True])
        self.browser.click('.view .pin[data-finding="3"]')
        self.assertEqual(self.browser.all(".finding.chosen", "id"), ["finding-3"])
        self.browser.click(".overview")
        view = self.browser.box(".view")
        self.assertAlmostEqual(self.browser.all(".view", "scrollLeft")[0] + view["width"] / 2, 716, delta=8)

    def test_at_each_size(self):
        scene = self.write(f"{ODD}.scene", LEVEL)
        self.call("audit", scene, "-o", "out", "--collect", "ladder", "--effort", 0.02, "--seconds", 200, status=1)
        for width in (1200, 360):
            with self.subTest(width):
                self.browser.open(self.folder / "out/index.html", width=width)
                self.check_the_text(width)
                self.check_the_map()
                self.check_the_controls()
        self.assertEqual(self.browser.errors, [])
        self.assertEqual([url for url in self.browser.requests if not url.startswith("data:") and "/out/index.html" not in url], [])


if __name__ == "__main__":
    unittest.main()
