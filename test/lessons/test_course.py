"""The lessons in res/lessons: their fixes, their tasks, and whether their words fit the window."""

import itertools
import re
import textwrap
import unittest

from support import ROOT, CommandTest

LESSONS = sorted((ROOT / "res" / "lessons").glob("*.scene"))
STAGE_W, STAGE_H, COLUMNS, LINES, GLYPH_W, GLYPH_H = 640, 200, 104, 11, 6, 10


def statements(lesson, keyword):
    """The words after the keyword, for each line that starts with it."""
    lines = lesson.read_text(encoding="utf-8").splitlines()
    return [line.split()[1:] for line in lines if line.startswith(keyword + " ")]


def texts(lesson, keyword):
    return re.findall(rf'(?m)^{keyword} "?(.*?)"?$', lesson.read_text(encoding="utf-8"))


class Course(CommandTest):
    def changed(self, lesson, *lines):
        return self.write("changed.scene", "\n".join([lesson.read_text(encoding="utf-8"), *lines]))

    def test_there_are_eleven_whole_lessons(self):
        self.assertEqual([int(lesson.name[:2]) for lesson in LESSONS], list(range(1, 12)))
        for lesson, keyword in itertools.product(LESSONS, "title say try label fix watch slider term ask because".split()):
            self.assertTrue(statements(lesson, keyword), f"{lesson.name} has no {keyword}")

    def test_expectations_show_each_fix_and_each_fault(self):
        """With one fix moved from blue to red, an expectation of each must fail."""
        for lesson in LESSONS:
            spawns = {name: dict(pair.split("=") for pair in fields) for _, name, *fields in statements(lesson, "spawn")}
            for field, value in statements(lesson, "fix"):
                name, member = field.split(".")
                if name == "blue_1":
                    continue  # at 1.0 there is no fraction to lose
                swap = [f"at 0 set {field} {value}", f"at 0 set {field.replace('blue', 'red')} {spawns[name][member]}"]
                with self.subTest(lesson=lesson.name, fix=field):
                    failures = self.call("run", self.changed(lesson, *swap), status=1).stderr
                    self.assertIn("expected blue", failures)
                    self.assertIn("expected red", failures)

    def test_no_term_is_used_before_its_lesson(self):
        said = ""
        for lesson in LESSONS:
            for quoted, bare in re.findall(r'(?m)^term (?:"(.*?)"|(\S+))', lesson.read_text(encoding="utf-8")):
                self.assertNotRegex(said, rf"(?i)\b{quoted or bare}s?\b", lesson.name)
            said += " ".join(text for keyword in ("say", "try", "ask", "term", "because") for text in texts(lesson, keyword))

    def test_every_slider_changes_its_lesson(self):
        for lesson in LESSONS:
            for words in statements(lesson, "slider"):
                field, (low, high) = words[0], [word for word in words if re.fullmatch(r"[-\d.]+", word)][:2]
                text = re.sub(r".* expect .*", "", lesson.read_text(encoding="utf-8"))
                ends = [self.write(f"at{value}.scene", f"{text}at 0 set {field} {value}") for value in (low, high)]
                self.assertNotEqual(*(self.call("run", end, "--trace").stdout.split("\n1,", 1)[1] for end in ends), field)

    def test_the_words_fit(self):
        for lesson in LESSONS:
            paragraphs = texts(lesson, "say") + ["Try: " + task for task in texts(lesson, "try")]
            lines = sum(len(textwrap.wrap(text, COLUMNS, break_on_hyphens=False)) for text in paragraphs)
            self.assertLessEqual(lines, LINES - 1, lesson.name)
            self.assertTrue(lesson.read_text(encoding="utf-8").isascii(), lesson.name)

    def test_labels_are_on_the_stage_and_clear_of_each_other(self):
        for lesson in LESSONS:
            w, h = map(int, statements(lesson, "room")[0])
            zoom = min(STAGE_W // w, STAGE_H // h)
            boxes = []
            for x, y, *words in statements(lesson, "label"):
                text = re.sub(r"{.*?}", "false", " ".join(words))
                left, top = int(x) * zoom, int(y) * zoom
                boxes.append((left, top, left + GLYPH_W * len(text), top + GLYPH_H, text))
                self.assertLessEqual(boxes[-1][2], w * zoom, text)
                self.assertLessEqual(boxes[-1][3], h * zoom, text)
            for a, b in itertools.combinations(boxes, 2):
                self.assertFalse(a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3], (a, b))


class Guide(CommandTest):
    def block(self, language):
        guide = (ROOT / "docs" / "course.md").read_text(encoding="utf-8")
        return re.search(rf"(?s)```{language}\n(.*?)```", guide)[1]

    def test_it_shows_what_explain_prints(self):
        told = self.call("explain", LESSONS[4], "--frame", 115, "--instance", "blue").stdout
        self.assertEqual(told, self.block("text"))

    def test_its_own_lesson_shows_a_fault_and_a_fix(self):
        self.call("run", self.write("a.scene", self.block("scene")))
        self.call("run", self.write("a.scene", self.block("scene") + "at 0 set blue.gaps auto"), status=1)


class Tasks(CommandTest):
    """The answers to the lessons' questions, and what their tasks promise."""

    def check(self, number, *lines):
        """Runs a lesson with these lines in place of its own expectations."""
        kept = [line for line in LESSONS[number - 1].read_text(encoding="utf-8").splitlines() if " expect " not in line]
        self.call("run", self.write("task.scene", "\n".join(kept + list(lines))))

    def test_one_pixel_stops_the_ship(self):
        self.check(1, "solid rect 120 33 1 1", "at 200 expect blue.x == 98")

    def test_four_steps_and_a_wider_bullet(self):
        self.check(2, "at 7 expect blue.x == 102", "at 8 expect blue.x == 106", "at 8 expect blue.vx == 0")
        self.check(2, "at 0 set red.w 9", "at 50 expect red.x > 111")
        self.check(2, "at 0 set red.w 10", "at 50 expect red.x < 111")

    def test_a_pixel_in_four_frames(self):
        self.check(3, "at 0 set blue_2.vx 0.25", "at 4 expect blue_2.x == 67", "at 100 expect blue_2.x == 91")
        self.check(3, "at 0 set red_2.vx 0.25", "at 130 expect red_2.x == 66")

    def test_only_a_tie_shakes(self):
        self.check(4, "at 0 set red.cx 0.49", "during 0..240 expect red.x == 178")

    def test_climb_decides_how_far_it_gets(self):
        self.check(5, "at 0 set blue.climb 3", "at 220 expect blue.y == 10")
        self.check(5, "at 0 set blue.climb 1", "at 220 expect blue.y <= 34", "at 220 expect blue.y >= 33")

    def test_no_speed_is_slow_enough(self):
        self.check(6, "at 0 set red.x 13", "at 0 set red.walk 0.02", "by 180 expect red.grounded == false")

    def test_a_high_climb_follows_the_ledge_down(self):
        self.check(6, "at 0 set blue.climb 8", "during 0..180 expect blue.grounded == true")

    def test_a_higher_jump_hides_the_fault(self):
        self.check(8, "at 0 set red.jump 2.75", "at 200 expect red.grounded == true")

    def test_a_post_stops_the_box(self):
        self.check(7, "solid rect 195 20 4 10", "at 300 expect blue.x == 179")

    def test_the_top_platform_can_be_reached_and_left(self):
        over = ["at 140 hold right", "at 150 hold jump", "at 175 release right jump", "at 199 expect blue.y == 22"]
        back = ["at 200 hold left jump", "at 228 release left jump", "at 250 expect blue.y == 9"]
        down = ["at 251 hold down", "at 252 press jump", "at 300 expect blue.y == 36", "at 300 expect red.y == 10"]
        scene = LESSONS[7].read_text(encoding="utf-8").replace("frames 200", "frames 300")
        self.call("run", self.write("task.scene", "\n".join([re.sub(r".* expect .*", "", scene), *over, *back, *down])))

    def test_a_rider_is_scraped_off(self):
        self.check(9, "solid rect 50 60 4 12", "at 160 expect blue_rider.y == 84", "at 160 expect blue_rider.crushed == false")

    def test_a_dead_ball_rolls_and_a_live_one_goes_on(self):
        self.check(10, "at 0 set blue.restitution 0", "during 1..70 expect blue.vy >= -0.1", "by 120 expect blue.x > 160")
        self.check(10, "at 0 set blue.restitution 1", "at 40 expect blue.vy < -0.5")

    def test_the_press_is_four_frames_late(self):
        self.check(11, "at 0 set blue_late.coyote 4", "at 180 expect blue_late.y == 74")
        self.check(11, "at 0 set blue_late.coyote 3", "at 180 expect blue_late.y == 88")


if __name__ == "__main__":
    unittest.main()
