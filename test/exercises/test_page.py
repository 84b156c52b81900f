"""The exercises in the course's page, opened from a file in Chromium. $PICTURES names a folder for screenshots."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from answers import ACROSS, ANSWERS, CLASSIC, STARTERS, UPHILL
from browser import SHIFT, Browser
from support import PIXELSTEP

CONTROL = 2
NEWS, PLACE, SENTENCE, CODE = ".exercise-news", ".exercise-place", ".exercise-sentence", "#exercise-code"
TUNNELS = next(answer.code for answer in ANSWERS if answer.words == "tunnels through")


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)
        cls.page = Path(os.environ.get("COURSE_PAGE", cls.folder / "course.html"))
        if "COURSE_PAGE" not in os.environ:
            subprocess.run([PIXELSTEP, "learn", "--html", cls.page], check=True, stdout=subprocess.DEVNULL)
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.browser.value("localStorage.clear()")
        self.assertEqual(self.browser.errors, [])
        self.assertEqual([url for url in self.browser.requests if not url.startswith(("file:", "blob:", "data:"))], [])

    def settle(self):
        """Waits for the worker's answer, for the end of playing, and for the layout that follows them."""
        self.browser.until("document.querySelector('.exercise:not([aria-busy]) .exercise-sentence')")
        self.browser.until("document.querySelector('#exercise-play').textContent == 'Play'")
        self.browser.value("new Promise(requestAnimationFrame)")

    def open(self, number, rest="", width=1280, height=800, touch=False):
        self.browser.call("Emulation.setTouchEmulationEnabled", enabled=touch)
        self.browser.open(self.page, f"#exercise-{number}{rest}", width, height, scale=2 if touch else 1)
        self.settle()

    def type(self, text):
        for character in text:
            self.browser.press("Enter") if character == "\n" else self.browser.call("Input.insertText", text=character)

    def paste(self, code):
        self.browser.ask(CODE, "(it.focus(), it.select())")
        self.browser.call("Input.insertText", text=code)

    def click(self, selector):
        self.settle()  # typing resizes the editor a frame later, and the buttons below it move
        self.browser.click(selector)
        self.settle()

    def tap(self, selector):
        self.settle()
        box = self.browser.box(selector)
        self.assertGreaterEqual(min(box["width"], box["height"]), 44, selector)
        self.browser.tap(selector)
        self.settle()

    def mark(self, code):
        self.paste(code)
        self.browser.press("Enter", CONTROL | SHIFT)
        self.settle()
        return self.browser.text(NEWS)

    def line_of(self, style):
        return self.browser.ask(".exercise-lines", f"[...it.children].findIndex(line => line.matches('.{style}')) + 1")

    def in_view(self, selector):
        return self.browser.ask(selector, "(({top, bottom}) => top >= -1 && bottom <= innerHeight + 1)(it.getBoundingClientRect())")

    def picture(self, name):
        if "PICTURES" in os.environ:
            self.browser.screenshot(Path(os.environ["PICTURES"]) / f"{name}.png")

    def test_every_marker_passes_right_answers_and_names_wrong_ones(self):
        for number in range(1, 11):
            self.open(number)
            if number in STARTERS:
                self.click("#exercise-mark")
                self.assertIn(STARTERS[number], self.browser.text(NEWS))
            for answer in [answer for answer in ANSWERS if answer.exercise == number]:
                with self.subTest(exercise=number, code=answer.code):
                    said = self.mark(answer.code)
                    self.assertRegex(said, "^Not yet" if answer.words else "^Passed")
                    self.assertIn(answer.words, said)
            self.picture(f"exercise-{number}")

    def test_a_mouse_steps_through_the_first_case_that_fails(self):
        self.open(2)
        self.assertNotIn("thin", self.browser.text(".exercise-cases"))
        self.paste(TUNNELS)
        self.click("#exercise-run")
        self.assertRegex(self.browser.text(NEWS), "^Right on this case")
        self.click("#exercise-mark")
        self.assertEqual(self.browser.text(".exercise-cases [aria-pressed=true]"), "A thin wall at speed")
        self.assertEqual(self.browser.text(SENTENCE), "After frame 3, x is 31 and should be 23.")
        self.picture("failed")
        self.click("#exercise-back")
        self.assertEqual(self.browser.text(SENTENCE), "The box moves 9 px right: x goes from 22 to 31.")
        self.assertEqual(self.line_of("lit"), 5)
        self.click("#exercise-back")
        question = "At (31, 12), 9 px right, would the box meet something solid? No."
        self.assertEqual((self.browser.text(SENTENCE), self.line_of("lit")), (question, 1))

        self.open(2, self.browser.value("location.hash").removeprefix("#exercise-2"))
        self.assertEqual((self.browser.text(SENTENCE), self.browser.ask(CODE, "it.value")), (question, TUNNELS))
        self.click(".exercise-cases button")
        self.assertEqual(self.browser.text(PLACE), "Frame 8 of 8")

    def test_the_keyboard_alone_does_an_exercise_and_is_never_trapped(self):
        self.open(2)
        self.browser.tab_to(CODE)
        self.browser.press("Home", CONTROL)
        self.browser.press("End", CONTROL | SHIFT)
        self.type("".join(line.strip() + "\n" for line in ACROSS.splitlines()))
        self.assertEqual(self.browser.ask(CODE, "it.value"), ACROSS)
        self.browser.press("Tab")
        self.assertEqual(self.browser.value("document.activeElement.id"), "exercise-run")
        self.browser.press("Tab")
        self.browser.press(" ")
        self.settle()
        self.assertRegex(self.browser.text(NEWS), "^Passed")
        self.browser.tab_to("#exercise-frame-back")
        self.browser.press("Enter")
        self.browser.press("ArrowLeft", SHIFT)
        self.browser.press("ArrowLeft")
        self.assertEqual(self.browser.text(SENTENCE), "vx goes from 5 to 0.")
        self.browser.press("ArrowLeft")
        self.assertEqual(self.browser.text(SENTENCE), "At (34, 12), 1 px right, would the box meet something solid? Yes.")
        self.assertTrue(self.in_view("canvas[role=img]") and self.in_view(SENTENCE))
        self.picture("probe")
        self.browser.tab_to(".exercise-help summary")
        self.browser.press("Enter")
        self.assertTrue(self.browser.ask(".exercise-help details", "it.open"))
        self.browser.tab_to(CODE, SHIFT)
        self.browser.press("Tab", SHIFT)
        self.assertFalse(self.browser.ask(CODE, "it == document.activeElement"))

    def test_touch_on_a_phone_either_way_up(self):
        for width, height in [(375, 667), (667, 375)]:
            self.open(7, width=width, height=height, touch=True)
            self.picture(f"phone-{width}-task")
            self.tap(CODE)
            self.assertTrue(self.browser.ask(CODE, "it == document.activeElement"))
            self.paste(UPHILL)
            self.tap("#exercise-mark")
            self.assertIn("hops down the hill", self.browser.text(NEWS))
            self.assertTrue(self.in_view(NEWS))
            self.picture(f"phone-{width}-marked")
            self.tap("#exercise-back")
            self.tap("#exercise-back")
            self.assertIn("would the box meet something solid? No.", self.browser.text(SENTENCE))
            self.browser.ask(".exercise-viewer", "it.scrollIntoView({block: 'center'})")
            self.assertTrue(all(map(self.in_view, [".exercise canvas", ".exercise-steps", SENTENCE])))
            self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), width)
            self.assertLessEqual(self.browser.ask(CODE, "it.scrollHeight - it.clientHeight"), 1)
            self.picture(f"phone-{width}-probe")
            self.tap("#exercise-run")
            self.assertTrue(self.in_view(".exercise canvas"))
            self.open(10, width=width, height=height, touch=True)
            cells = "[...it.querySelectorAll('th, td')].filter(cell => cell.scrollWidth > cell.clientWidth).length"
            self.assertEqual(self.browser.ask(".exercise-variables", cells), 0)
            self.browser.ask(".exercise-viewer", "it.scrollIntoView({block: 'center'})")
            self.picture(f"phone-{width}-lift")

    def test_an_error_or_an_endless_loop_gives_its_line_and_loses_nothing(self):
        cases = [
            ("x += 1;\nwhile (!place_meeting(x, y)) {}", 2, "never ends"),
            ("\n\nfor (;;) {\n  for (let i = 0; i < 9; i++) x += 0;\n}", 3, "never ends"),
            ("for (let i = 0; i < 9; i++) {\n  do { y += 0 }\n  while (true)\n}", 3, "never ends"),
            ("function f() { for (let i = 0; i < 5; i++); }\nwhile (1) f();", 2, "never ends"),
            ("const a = [1];\nfor (const n of (a)) a.push(n);", 2, "never ends"),
            ("for (const [n] of [[1], [2]]) x += n;\nfor (let of = 0; of < 1; ) y += of;", 2, "never ends"),
            ("\nfor (const i of abs(vx)) x += 1;", 2, "needs a list"),
            ("try {\n  while (true);\n} catch {}", 2, "never ends"),
            ("// while (\nconst s = 'for (;', r = /[(]/;\nwhile (s) x += 0;", 3, "never ends"),
            ("\nwhile (!place_meeting(x, y - 1)) y -= 1000;", 2, "has run away"),
            ("x += 1;\nfunction f() { f(); }\nf();", 2, "calls itself without end"),
            ("x += vx;\ny += vz;", 2, "Nothing is called vz"),
            ("\nstep = 1;", 2, "let step ="),
            ("x += vx;\n\ny += * 2;\nx += 1;", 3, "'*'"),
            ("x += vx;\ny +=\n\n", 2, "ends in the middle"),
            ("if (vx > 0) {\n  x += 1;\n", 1, "{ is never closed"),
            ("x += 1;\nif (place_meeting(x, y) {\n  x += 1;\n}", 2, "( is never closed"),
            ("x += 1;\n}\n", 2, "} closes nothing"),
            ("\nint n = 3;", 2, "JavaScript has no int"),
            ("\nlet x = 3;", 2, "x exists already"),
            ("let n;\nx += n;", 2, "x must be a number, and this is NaN"),
            ("\nplace_meeting(x + 1);", 2, "must be a number, and this is undefined"),
            ("\nps_move();", 2, "Nothing is called ps_move"),
            ("\nthrow new Error('<img src=x onerror=alert(1)>');", 2, "<img src=x onerror=alert(1)>"),
        ]
        self.open(2)
        for code, line, words in cases:
            with self.subTest(code):
                said = self.mark(code)
                self.assertRegex(said, rf"^Line {line}\D")
                self.assertIn(words, said)
                self.assertEqual((self.line_of("faulty"), self.browser.ask(CODE, "it.value")), (line, code))
        self.mark(cases[0][0])
        self.picture("endless")
        self.open(2)
        self.assertEqual(self.browser.ask(CODE, "it.value"), cases[0][0])
        self.assertIn("never ends", self.browser.text(NEWS))
        self.assertRegex(self.mark(ACROSS), "^Passed")
        self.assertEqual(self.line_of("faulty"), 0)

    def test_what_no_guard_sees_is_stopped_by_the_clock(self):
        self.open(2)
        self.assertIn("limited to 20000 characters", self.mark(("x += 0; " * 50 + "\n") * 50))
        self.browser.value(  # the next wait of ten seconds is cut short
            "{ const real = setTimeout; setTimeout = (f, ms, ...rest) =>"
            "  real(f, ms == 10000 ? (setTimeout = real, 300) : ms, ...rest) }"
        )
        code = "const f = n => n && f(n - 1) + f(n - 1);\nf(99);"
        self.assertIn("still running after 10 seconds", self.mark(code))
        self.assertEqual(self.browser.ask(CODE, "it.value"), code)

    def test_an_answer_is_carried_on_and_starting_again_can_be_undone(self):
        self.open(7)
        self.mark(CLASSIC)
        self.paste("broken")
        self.open(8)
        self.assertEqual(self.browser.ask(CODE, "it.value"), CLASSIC)
        self.assertIs(self.browser.value("progress.get('exercise-7').done"), True)
        self.paste("// mine")
        self.click("#exercise-again")
        self.open(8)
        self.assertEqual(self.browser.ask(CODE, "it.value"), CLASSIC)
        self.click("#exercise-again")
        self.assertEqual(self.browser.ask(CODE, "it.value"), "// mine")

    def test_code_and_ticks_go_into_a_file_and_come_back_from_it(self):
        self.open(2)
        self.mark(ACROSS)
        self.paste(draft := "// Ünfinished </script> 終\nwhile (true) {")
        self.browser.click("#show-contents")
        saved = self.folder / "progress.json"
        self.assertEqual(json.loads(self.browser.download("#save", saved))["done"], ["Exercise 2: Stop at a wall"])

        self.browser.value("localStorage.clear()")
        self.open(2)
        self.assertNotEqual(self.browser.ask(CODE, "it.value"), draft)
        self.browser.choose_file("#chooser", saved)
        self.browser.until("document.querySelector('#notice').textContent.startsWith('Loaded')")
        self.assertEqual(self.browser.ask(CODE, "it.value"), draft)
        self.assertRegex(self.browser.text("#count"), "^1 of")
        self.open(3)
        self.assertEqual(self.browser.ask(CODE, "it.value"), ACROSS)

    def test_the_picture_follows_the_typing_and_half_a_line_is_no_error(self):
        self.open(1, "?case=999&step=-4")
        self.paste("x += vx;\ny +=")
        self.settle()
        self.assertEqual(self.browser.text(NEWS), "")
        self.type(" vy; console.log('<b>', vy)")
        self.settle()
        self.assertEqual(self.browser.text(SENTENCE), "The frame ends at (39, 16), with every number right.")
        self.click("#exercise-back")
        self.assertEqual(self.browser.text(SENTENCE), "Your code says: <b> 1")


if __name__ == "__main__":
    unittest.main()
