"""The page of `test --report`, in Chromium at a desktop's size and a phone's."""

import json
import sys
import unittest

from support import ROOT, ChangeableGameTest

sys.path.insert(0, str(ROOT / "test/lessons"))
from browser import Browser

ODD = "<img src=x onerror=oops()>&amp;'"
STANDS = f'room 2400 200\nsolid rect 0 192 2400 8\nspawn hero "{ODD}" x=1800 y=168\nspawn gem g x=1830 y=150\nframes 40\n'
JUMPS = STANDS + "at 5 hold jump right\n"
WIDTHS = [1200, 360]

# The box around the hero's green in each canvas, in the room's pixels.
HEROES = """[...document.querySelectorAll('#failure-0 canvas')].map((canvas) => {
  const context = canvas.getContext('2d'), back = context.getTransform().inverse();
  const pixels = new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  const corner = (at, past) => back.transformPoint({x: at % canvas.width + past, y: Math.floor(at / canvas.width) + past});
  return [corner(pixels.indexOf(0xff00ff00), 0), corner(pixels.lastIndexOf(0xff00ff00), 1)].flatMap(({x, y}) => [x, y].map(Math.round));
})"""


class Report(ChangeableGameTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        super().setUp()
        self.write("s/a.scene", STANDS)
        self.write(f"s/b {ODD}.scene", JUMPS)
        self.write("s/c.scene", "room 64 64\nspawn gem g\nat 1 picture")
        self.write("s/d.scene", "room 9 9")
        self.call("test", "s", "--update")
        self.write("s/e.scene", "room 64 64\nspawn body a vx=1\nat 7 expect a.x == 0\nframes 9")
        self.write("s/f.scene", 'spawn "</pre><script>oops()</script>" a\nroom 9 9')
        self.call("test", "s", "--report", "out", change="jump drawing", status=2)

    def tearDown(self):
        self.assertEqual(self.browser.errors, [])
        self.assertEqual([url for url in self.browser.requests if not url.startswith("data:") and "/out/index.html" not in url], [])

    def wait_for(self, condition):
        self.browser.value(
            f"new Promise((done, fail) => {{ setTimeout(fail, 60000); setInterval(() => ({condition}) && done(), 10) }})"
        )

    def open(self, width):
        self.browser.open(self.folder / "out/index.html", width=width)
        self.wait_for("document.querySelector('#failure-0 .ready')")

    def all(self, selector, member="textContent"):
        return self.browser.value(f"[...document.querySelectorAll({json.dumps(selector)})].map((it) => it.{member})")

    def frame(self, failure=0):
        return int(self.browser.text(f"#failure-{failure} output").split()[1])

    def test_it_gives_the_causes_and_keeps_names_as_text(self):
        for width in WIDTHS:
            self.open(width)
            causes = ["hero.jump was 5.5, and is now 5.4", "an expectation or a check fails", "bad input", "the drawing differs"]
            self.assertEqual(self.all("#causes a"), causes)
            self.assertEqual(self.all(".failure > summary"), [f"s/{name}.scene" for name in (f"b {ODD}", "e", "f", "c", "a")])
            self.assertEqual(self.all("#failure-0 header span"), [ODD] * 2)
            self.assertIn("</pre><script>oops()", self.browser.text("#failure-2 pre"))
            self.assertEqual(len(self.all("script")), 1)
            self.assertEqual({source[:22] for source in self.all("img", "src")}, {"data:image/png;base64,"})
            self.assertEqual(len(self.all("#failure-3 .still")), 1)

            self.browser.value("document.querySelectorAll('details').forEach((it) => (it.open = true))")
            self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), width)
            old, new = self.all("#failure-0 canvas", "getBoundingClientRect().toJSON()")
            self.assertEqual(old["top"] == new["top"], width > 600)
            self.assertGreater(old["width"], 300)
            self.assertLess(new["bottom"] - old["top"], 600)
            self.assertGreaterEqual(min(self.all("button", "offsetHeight")), 44)

    def test_each_side_shows_its_own_run_and_play_stops_where_they_part(self):
        runs = []
        for change in ("", "jump"):
            lines = self.call("run", f"s/b {ODD}.scene", "--trace", change=change).stdout.splitlines()
            runs.append([tuple(map(int, line.split(",")[2:4])) for line in lines if ODD in line])
        parting = next(frame for frame, (old, new) in enumerate(zip(*runs)) if old != new)

        def check(frame):
            self.assertEqual(self.frame(), frame)
            places = [run[frame] for run in runs]
            self.assertEqual(self.browser.value(HEROES), [[x, y, x + 16, y + 24] for x, y in places])
            self.assertEqual(self.all("#failure-0 code"), [f"x {x}, y {y}" for x, y in places])

        for width in WIDTHS:
            self.open(width)
            self.browser.click("#failure-0 [type=checkbox]")
            check(parting)
            for frame in (parting, 40):
                self.browser.click("#failure-0 .play")
                self.wait_for("document.querySelector('.play').textContent == 'Play'")
                check(frame)
            for control, frame in [(".back", 39), ("[type=range]", 20), (".forth", 21), (".stop", parting)]:
                self.browser.click(f"#failure-0 {control}")
                check(frame)

    def test_a_failed_expectation_plays_alone_and_stops_at_its_frame(self):
        self.open(WIDTHS[0])
        self.browser.click("#causes li:nth-child(2) a")
        self.wait_for("document.querySelector('#failure-1 .ready')")
        self.assertEqual((self.frame(1), self.all("#failure-1 code")), (7, ["x 7, y 0"]))


if __name__ == "__main__":
    unittest.main()
