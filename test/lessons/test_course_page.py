"""The page that `learn --html` writes, used in a real browser. $COURSE_PAGE is that of the built-in course."""

import base64
import json
import os
import re
import struct
import unittest
import zlib
from pathlib import Path

from browser import SHIFT, Browser
from support import ROOT, CommandTest
from test_course import LESSONS, statements, texts
from test_page import TOO_WIDE

COURSE = Path(os.environ["COURSE_PAGE"])
DESKTOP, PHONE, SIDEWAYS = (1280, 800), (375, 667), (667, 375)
READY = "document.querySelector('#sentence')?.textContent"

# The sentences of the next moments, or of those before.
SENTENCES = """((way, count) => Array.from({length: count}, () => {
    const sentence = document.querySelector("#sentence").textContent;
    document.querySelector(way).click();
    return sentence;
}))"""

CLASHING_LABELS = """{
    const boxOf = (it) => { const range = new Range(); range.selectNodeContents(it); return range.getBoundingClientRect() };
    const labels = [...document.querySelectorAll("#labels span")], room = document.querySelector("#room").getBoundingClientRect();
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
    labels.filter((it) => boxOf(it).right > room.right + 1 || boxOf(it).bottom > room.bottom + 2 ||
        labels.some((other) => other !== it && meet(boxOf(it), boxOf(other)))).map((it) => it.textContent) }"""


class InBrowser(CommandTest):
    page = COURSE

    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.browser.value("location.protocol == 'file:' && localStorage.clear()")
        self.assertEqual(self.browser.errors, [])
        self.assertEqual([url for url in self.browser.requests if not re.match(r"file:.*\.html|blob:|data:", url)], [])

    def visit(self, fragment, size=DESKTOP):
        self.browser.call("Emulation.setTouchEmulationEnabled", enabled=size != DESKTOP)
        self.browser.open(self.page, fragment, *size)
        self.browser.until(READY)

    def open(self, number, query="at=9999", size=DESKTOP):
        self.visit(f"#{LESSONS[number - 1].stem}?{query}", size)

    def address(self):
        self.browser.until("location.hash == '#' + address.get()")
        return self.browser.value("location.hash")

    def shown(self):
        return [self.browser.text(part) for part in ("#title", "#place", "#sentence", "#knobs")] + [self.picture()]

    def picture(self):
        return self.browser.ask("#room", "it.toDataURL()")

    def assert_its_address_opens_the_same(self, size=DESKTOP):
        shown = self.shown()
        self.visit(self.address(), size)
        self.assertEqual(self.shown(), shown)

    def assert_result(self, place):
        self.assertEqual(self.browser.text("#fact"), f"now at {place}")

    def write_page(self, lessons):
        self.call("learn", lessons, "--html", "page.html")
        self.page = self.folder / "page.html"


class Lessons(InBrowser):
    def test_it_is_one_small_file_and_its_engine_lacks_nothing(self):
        self.assertLess(COURSE.stat().st_size, 3_000_000)
        self.assertNotIn(str(ROOT).encode(), COURSE.read_bytes())
        self.open(1)
        imports = self.browser.value("engineModule.then(it => WebAssembly.Module.imports(it).map(({name}) => name))")
        self.assertLessEqual(set(imports), {"emscripten_notify_memory_growth", "run_learner"})

    def test_each_lesson_tells_what_the_program_does_forwards_and_backwards(self):
        for number, (lesson, frame) in enumerate(zip(LESSONS, [85, 8, 5, 1, 115, 20, 60, 60, 2, 31, 70]), 1):
            told = self.call("explain", lesson, "--frame", f"{frame}..{frame + 9}").stdout
            self.open(number, f"at={frame}.c1" if number == 9 else f"at={frame}")
            forwards = self.browser.value(f"{SENTENCES}('#forth', 20)")
            for sentence in forwards:
                self.assertIn(sentence + "\n", told, lesson.name)
                told = told.split(sentence + "\n", 1)[1]
            self.assertEqual(self.browser.value(f"{SENTENCES}('#back', 21)")[:0:-1], forwards)

    def test_each_lesson_ends_as_in_the_program_with_its_fix_on_and_off_and_its_sliders_moved(self):
        for number, lesson in enumerate(LESSONS, 1):
            scene = re.sub(r".* expect .*", "", lesson.read_text("utf-8"))
            words = statements(lesson, "slider")[0]
            fields = [word for word in words if re.fullmatch(r"[a-z]\w+\.\w+", word)]
            off = [f"at 0 set {field} {value}" for field, value in statements(lesson, "fix")]
            self.open(number)
            for changes in ([], off, [f"at 0 set {field} {words[len(fields)]}" for field in fields]):
                if changes is off:
                    self.browser.click("#fix")
                elif changes:
                    self.browser.click("#fix")
                    self.browser.drag(".knob input", (0.5, 0.5), (0, 0.5))
                rows = self.rows(self.write("a.scene", scene + "\n".join(changes)))
                row = next(row for row in rows if row["name"] == statements(lesson, "watch")[0][0])
                self.assert_result(f"({row['x']}, {row['y']})")

    def test_each_lesson_fits_each_screen_and_its_text_is_text(self):
        for size in (DESKTOP, PHONE, SIDEWAYS):
            self.open(1, size=size)
            for lesson in LESSONS:
                self.browser.value(f"location.hash = '{lesson.stem}?at=9999'")
                self.browser.until(f"document.querySelector('#title').textContent.endsWith('{texts(lesson, 'title')[0]}')")
                self.assertEqual(self.browser.value(TOO_WIDE) + self.browser.value(CLASHING_LABELS), [], (lesson.name, size))
                page = self.browser.ask("main", "it.textContent")
                for text in texts(lesson, "say") + texts(lesson, "try") + texts(lesson, "ask"):
                    self.assertIn(text.strip(), page)
                grid, buttons = self.browser.box("#grid"), self.browser.box("#buttons")
                self.assertLess(max(grid["bottom"], buttons["bottom"]) - min(grid["top"], buttons["top"]), size[1])

    def test_it_plays_by_itself_to_the_end_and_the_address_follows(self):
        self.open(2, "")
        self.browser.until("document.querySelector('#play-word').textContent == 'Replay'")
        self.assertEqual(self.address(), "#02-tunnelling?at=50.end")

    def test_by_mouse(self):
        self.open(5)
        before = self.picture()
        self.browser.click("#tool-paint")
        self.browser.drag("#room", (0.58, 0.6), (0.58, 0.8), (0.58, 0.95))
        self.assert_result("(115, 54)")
        self.browser.click("#tool-carve")
        self.browser.drag("#room", (0.58, 0.5), (0.58, 0.91))
        self.assertNotIn("115", self.browser.text("#fact"))
        self.browser.click("#undo")
        self.browser.click("#tool-carve")
        self.browser.drag("#room", (0.09, 0.88))
        self.assert_result("(17, 54)")
        self.browser.click("#fix")
        self.browser.click("#frame-back")
        self.browser.click("#back")
        self.assert_its_address_opens_the_same()
        self.browser.click("#reset")
        self.browser.press("End")
        self.assertEqual((self.picture(), self.address()), (before, "#05-up-a-slope?at=220.end"))

    def test_by_touch(self):
        for size in (PHONE, SIDEWAYS):
            self.open(5, size=size)
            self.browser.tap("#fix")
            self.assert_result("(126, 54)")
            self.browser.drag(".knob input", (0.02, 0.5), (0.3, 0.5), (0.52, 0.5), touch=True)
            self.browser.until("document.querySelector('.knob code').textContent == '3'")
            self.assertEqual(self.browser.text("#fix-word"), "The fix is on")
            self.assert_result("(205, 10)")
            self.browser.tap("#tool-paint")
            self.browser.drag("#room", (0.58, 0.5), (0.58, 0.75), (0.58, 0.95), touch=True)
            self.browser.until("document.querySelector('#fact').textContent == 'now at (115, 54)'")
            self.browser.tap("#stop-back")
            self.assertRegex(self.browser.text("#sentence"), "^a wall")
            self.assert_its_address_opens_the_same(size)
            self.browser.tap(".choice:nth-of-type(2)")
            self.browser.tap(".check")
            self.assertIn("Right.", self.browser.text(".verdict"))
            self.browser.tap("#show-contents")
            self.browser.tap("#sections [href='#10-normals']")
            self.browser.until("document.querySelector('#title').textContent.startsWith('10.')")

    def test_by_keyboard_alone(self):
        for size in (DESKTOP, PHONE):
            self.browser.value("location.protocol == 'file:' && localStorage.clear()")
            self.open(1, size=size)
            self.browser.tab_to("#fix")
            self.browser.press(" ")
            self.assert_result("(114, 23)")
            self.browser.press("Enter")
            self.browser.tab_to(".knob input")
            self.browser.press("ArrowRight")
            self.assertIn("blue.y=24", self.address())
            self.browser.tab_to("#tool-paint")
            self.browser.press("Enter")
            for key in ["ArrowRight"] * 18 + ["ArrowDown"] * 4:
                self.browser.press(key)
            self.browser.press("ArrowDown", SHIFT)
            self.browser.press("Escape")
            self.assert_result("(92, 24)")
            self.browser.tab_to("#stop-back")
            self.browser.press(" ")
            self.assertRegex(self.browser.text("#sentence"), "^a wall")
            self.browser.tab_to(".question input")
            self.browser.call("Input.insertText", text=" One ")
            self.browser.press("Enter")
            self.assertIn("any pixel is shared", self.browser.text(".verdict"))
            self.browser.tab_to("#show-contents", SHIFT)
            self.browser.press("Enter")
            self.browser.tab_to("[href='#02-tunnelling']")
            self.browser.press("Enter")
            self.browser.until("document.activeElement.textContent == '2. Tunnelling'")

    def test_a_learner_takes_over_by_key_and_by_touch_and_the_address_replays_it(self):
        against_the_wall = "document.querySelector('#fact').textContent == 'now at (111, 52)'"
        self.open(8)
        self.browser.click("#tool-play")
        self.browser.key("keyDown", "ArrowLeft")
        self.browser.until(against_the_wall)
        self.browser.key("keyUp", "ArrowLeft")
        self.browser.press("Escape")
        self.assertRegex(self.address(), r"keys=0x\d+\.1x\d+")
        self.assert_its_address_opens_the_same()

        self.open(8, size=PHONE)
        self.browser.tap("#tool-play")
        box = self.browser.box("#pad button")
        self.browser.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": box["x"] + 9, "y": box["y"] + 9}])
        self.browser.until(against_the_wall)
        self.browser.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.browser.tap("#play")
        self.assertTrue(self.browser.ask("#pad", "it.hidden"))
        self.assert_its_address_opens_the_same(PHONE)

    def test_the_button_copies_the_address(self):
        self.browser.call("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        self.open(10, "at=31.c1&blue.restitution=0.5")
        self.browser.click("#copy")
        self.browser.until("document.querySelector('#notice').textContent.startsWith('Copied')")
        copied = self.browser.value("navigator.clipboard.readText()")
        self.assertRegex(copied, r"^file:.*#10-normals\?at=31\.c1&blue\.restitution=0\.5$")

    def test_a_damaged_address_opens_what_it_can(self):
        self.open(8, "at=-1.x&blue.jump=1e99&follow=<b>&paint=s0.0.9999999.0_c1_sx&keys=99x99999999999&fix=%")
        self.assertEqual(self.address(), "#08-one-way?at=1.1&blue.jump=3&follow=%3Cb%3E&keys=3x3600")
        self.visit("#%E0%A4")
        self.assertIn("no lesson with that address", self.browser.text("#notice"))

    def test_a_term_is_explained_where_it_first_comes_and_later_on_request(self):
        for number, word in [(1, "probe"), (3, "cx"), (10, "normal")]:
            self.open(number)
            notes = self.browser.value("[...document.querySelectorAll('.term:not([hidden])')]"
                                       ".map(it => [it.firstChild.textContent, it.parentNode.textContent.split(it.textContent)[0]])")
            self.assertIn(word, dict(notes)[word])
        self.open(5)
        self.assertNotIn("One thing that", self.browser.ask("#text", "it.innerText"))
        self.browser.click(".known")
        self.assertIn("One thing that", self.browser.ask("#text", "it.innerText"))


class Progress(InBrowser):
    def answer(self, choice):
        self.browser.click(f".choice:nth-of-type({choice})")
        self.browser.click(".check")
        return self.browser.text(".verdict")

    def load(self, name):
        self.browser.click("#show-contents")
        self.browser.choose_file("#chooser", self.folder / name)
        self.browser.until(f"document.querySelector('#notice').textContent.includes({json.dumps(name)})")
        return self.browser.text("#notice")

    def test_each_answer_of_each_lesson_gets_its_verdict_and_reason(self):
        for number, lesson in enumerate(LESSONS, 1):
            self.open(number, "at=1")
            answers = re.findall(r"(?m)^(right|wrong) (.*)\nbecause (.*)", lesson.read_text("utf-8"))
            if len(answers) == 1:
                self.browser.click(".question input")
                self.browser.call("Input.insertText", text=answers[0][1] + "0")
                self.browser.press("Enter")
                self.assertRegex(self.browser.text(".verdict"), "^Not quite")
                self.browser.ask(".question input", "it.select()")
                self.browser.call("Input.insertText", text=answers[0][1] + ",0")
                self.browser.press("Enter")
                self.assertEqual(self.browser.text(".verdict"), "Right." + answers[0][2])
            for choice, (kind, _, reason) in enumerate(answers * (len(answers) > 1), 1):
                self.assertEqual(self.answer(choice), ("Right." if kind == "right" else "Not quite.") + reason)
            self.assertRegex(self.browser.text("#count"), f"^{number} of")

    def test_it_outlasts_a_reload_and_goes_through_a_file(self):
        self.open(5)
        self.answer(1)
        self.answer(2)
        self.visit("")
        self.assertEqual(self.browser.text("#title"), "5. Up a slope")
        self.assertRegex(self.browser.text(".verdict"), "^Right")

        self.browser.click("#show-contents")
        self.browser.click("#learner")
        self.browser.call("Input.insertText", text="B7")
        saved = json.loads(self.browser.download("#save", self.folder / "progress-B7.json"))
        self.assertEqual((saved["learner"], saved["done"]), ("B7", ["5. Up a slope"]))
        self.assertEqual([answer["tries"] for answer in saved["progress"]["05-up-a-slope"]["answers"].values()], [2])

        self.browser.value("localStorage.clear()")
        self.open(4)
        self.answer(3)
        for name, content, cause in [
            ("a.json", "[1", "not a file of progress"),
            ("b.json", json.dumps({**saved, "progress": {"x": 1}}), "not a file of progress"),
            ("c.json", json.dumps({**saved, "course": "other"}), "belongs to the course “other”"),
        ]:
            self.assertIn(cause, self.load(self.write(name, content)))
            self.assertRegex(self.browser.text(".verdict"), "^Right")
        self.assertRegex(self.load("progress-B7.json"), "^Loaded")
        self.assertEqual(self.browser.text(".verdict"), "")
        self.assertTrue(self.browser.value("progress.get('05-up-a-slope').done"))
        self.browser.click("#notice button")
        self.assertRegex(self.browser.text(".verdict"), "^Right")

    def test_a_browser_that_keeps_nothing_says_so_and_works(self):
        self.open(5)
        self.browser.value("Storage.prototype.setItem = () => { throw new Error('full') }")
        self.answer(2)
        self.assertFalse(self.browser.ask("#unkept", "it.hidden"))
        self.assertRegex(self.browser.text("#count"), "^1 of")


class OwnLessons(InBrowser):
    def test_the_guides_lesson_and_one_in_other_scripts_with_markup(self):
        guide = (ROOT / "docs/course.md").read_text("utf-8")
        self.write("my <class>/01-gaps.scene", re.search(r"(?s)```scene\n(.*?)```", guide)[1])
        awkward = "</script><img src=x onerror=alert(1)> @SCRIPT@ &amp; 衝突判定はマスクで行う。" + "長" * 90
        self.write("room.txt", "room 90 30\nspawn body b walk=1")
        lines = [f"{keyword} {awkward}" for keyword in ("title", "say", "try", "ask", "right", "because", "label 1 1")]
        self.write("my <class>/2 ü?.scene", "\n".join(["include ../room.txt", "say مرحبا بالعالم", "term マスク 形", *lines]))
        self.write("my <class>/3.scene", "room 9 9")
        self.write_page("my <class>")
        self.assertNotIn(str(self.folder), self.read("page.html"))
        self.visit("#01-gaps?at=120.end", PHONE)
        self.assertEqual((self.browser.text("header b"), self.browser.text("#count")), ("my <class>", "0 of 3 done"))
        self.assert_result("(100, 56)")
        self.browser.tap("#next")
        self.browser.until("document.title.startsWith('2.')")
        for part in ("#title", "#text > p:nth-child(2)", "#task p", "legend", "#labels span"):
            self.assertIn(awkward[:70], self.browser.text(part))
        self.assertEqual(self.browser.text(".term"), "マスク 形")
        self.assertEqual(self.browser.ask("#text p", "getComputedStyle(it).direction"), "rtl")
        self.assertEqual((self.browser.value("document.images.length"), self.browser.value(TOO_WIDE)), (0, []))
        self.visit(self.address())
        self.assertRegex(self.browser.text("#title"), "^2")
        self.visit("#3?at=5")
        self.assertEqual(self.browser.text("#sentence"), "There is nobody to follow.")

    def test_a_lesson_on_a_map(self):
        cells = base64.b64encode(zlib.compress(struct.pack("<16I", *[0] * 12, *[1] * 4))).decode()
        size = 'tilewidth="8" tileheight="8"'
        tile = f'<tileset firstgid="1" {size} tilecount="1" columns="1"><image source="tile.png" width="8" height="8"/></tileset>'
        layer = f'<layer name="ground" width="4" height="4"><data encoding="base64" compression="zlib">{cells}</data></layer>'
        self.write("maps/a.tmx", f'<map orientation="orthogonal" width="4" height="4" {size}>{tile}{layer}</map>')
        self.call("render", self.write("tile.scene", "room 8 8\nsolid rect 0 0 8 8"), "--solids", "-o", "maps/tile.png")
        self.write("mine/a.scene", "map ../maps/a.tmx solid=ground\nspawn body b w=4 h=4 gravity=1\nframes 30")
        self.write_page("mine")
        self.visit("#a?at=30.end")
        self.assert_result("(0, 20)")
        self.assertEqual(self.browser.ask("#room", "[...it.getContext('2d').getImageData(20, 28, 1, 1).data]"), [255] * 4)

    def test_a_fault_is_named_and_the_old_page_stays(self):
        self.write("page.html", "old")
        for scene, cause in [
            ("room 9 9\nask Why?", "a.scene:2: this question has no 'right'"),
            ("room 9 9\nframes 3601", "limited to 3600"),
            ("room 9 9\nspawn lantern it", "a.scene:2: unknown type 'lantern'; a page has the built-in objects"),
        ]:
            self.refused("learn", self.write("a.scene", scene), "--html", "page.html", saying=cause)
        self.refused("learn", "--html", "a.scene", saying="is a scene's")
        self.refused("learn", "--html", "no/page.html", saying="no/page.html")
        self.assertEqual((self.read("page.html"), sorted(os.listdir(self.folder))), ("old", ["a.scene", "page.html"]))


if __name__ == "__main__":
    unittest.main()
