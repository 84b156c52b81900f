"""The exercises in C: writes the project, builds it as `new` says to, and marks answers in it."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from answers import ANSWERS, CLASSIC, STARTERS, in_c
from support import PIXELSTEP

MOTION = "ps_motion at = {self->x, self->y, self->vx, self->vy, self->cx, self->cy};"
MISHAPS = {
    "ps_move": "ps_move(world, self);",
    "ps_move_with": "ps_move_request dry = {.dry_run = true}; self->x = ps_move_with(world, self, &dry).end.x;",
    "ps_mask_move": MOTION + "ps_mask_move(ps_world_terrain(world), ps_instance_mask(world, self), &at, &self->move);",
    "ps_move_block": "ps_move_block(world, ps_first(world, &lift_type));",
    "inherited": "ps_event_inherited(world);",
    "undefined": "\n#undef ps_move\nps_move(world, self);",
    "recursion": "exercise_2(world, self);",
    "null": "self->x = ps_first(world, &lift_type)->x;",
    "endless": "\n#line 120\nwhile (!ps_place_meeting(world, self, self->x, self->y, ps_target_solids())) {}",
    "destroys": "ps_destroy(world, self);",
    "far": "self->x = INT32_MAX; self->y = INT32_MIN;",
    "classic": in_c(CLASSIC),
}


def run(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", **options)


def prose(text):
    return " ".join(text.replace("`", "").split())


class Project(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name) / "my answers"
        printed = run(PIXELSTEP, "new", "--exercises", "my answers", cwd=temporary.name, check=True).stdout
        script = "\n".join(line for line in printed.splitlines() if line.startswith("  "))
        cls.first = run("sh", "-ec", script, cwd=temporary.name)
        cls.untouched = {number: cls.mark(number) for number in range(1, 11)}

        # One build holds every answer, and $ANSWER chooses.
        codes = {str(index): in_c(answer.code) for index, answer in enumerate(ANSWERS)} | MISHAPS
        source = '#include "exercises.h"\n#include <math.h>\n#include <string.h>\n'
        source += 'static void chosen(ps_world *world, ps_instance *self) {\nconst char *name = getenv("ANSWER");\n'
        source += "".join(f'if (!strcmp(name, "{name}")) {{\n{code}\nreturn;\n}}\n' for name, code in codes.items()) + "}\n"
        source += "".join(f"void exercise_{n}(ps_world *w, ps_instance *s) {{ chosen(w, s); }}\n" for n in range(1, 11))
        for index, file in enumerate(sorted(cls.folder.glob("*.c"))):
            file.write_text("" if index else source)
        built = run("ninja", "-C", "build", cwd=cls.folder)
        assert built.returncode == 0, built.stdout

    @classmethod
    def program(cls, *arguments, answer=""):
        return run("build/exercises", *map(str, arguments), cwd=cls.folder, env=os.environ | {"ANSWER": str(answer)})

    @classmethod
    def mark(cls, exercise, answer=""):
        return cls.program("mark", exercise, answer=answer)

    def assert_fails(self, result, words):
        self.assertEqual(result.returncode, 1, result.stdout)
        self.assertIn(words, prose(result.stdout))

    def test_the_commands_that_new_prints_mark_the_first_exercise(self):
        self.assert_fails(self.first, STARTERS[1])
        self.assertNotIn("warning", self.first.stdout)
        self.assertFalse((self.folder / "page").exists())

    def test_no_exercise_passes_as_it_comes(self):
        for number, result in self.untouched.items():
            with self.subTest(number):
                self.assert_fails(result, STARTERS.get(number, "does not pass"))

    def test_right_answers_pass_and_wrong_ones_have_their_mistake_named(self):
        for index, answer in enumerate(ANSWERS):
            with self.subTest(exercise=answer.exercise, code=answer.code):
                result = self.mark(answer.exercise, index)
                if answer.words:
                    self.assert_fails(result, answer.words)
                else:
                    self.assertEqual(result.returncode, 0, result.stdout)

    def test_each_exercise_has_two_right_answers_and_three_wrong(self):
        for number in range(1, 11):
            wrong = [bool(answer.words) for answer in ANSWERS if answer.exercise == number]
            self.assertGreaterEqual(wrong.count(False), 2)
            self.assertGreaterEqual(wrong.count(True), 3)

    def test_the_engines_mover_does_not_pass(self):
        for name in ["ps_move", "ps_move_with", "ps_mask_move"]:
            self.assert_fails(self.mark(7, name), f"your code calls {name},")
        self.assert_fails(self.mark(10, "ps_move_block"), "your code calls ps_move_block,")
        for name in ["inherited", "undefined"]:
            self.assert_fails(self.mark(7, name), "your code calls the engine's mover")

    def test_wild_code_gets_a_message(self):
        endless = self.mark(2, "endless")
        self.assert_fails(endless, "With x=4 y=12 vx=5 vy=0, your code never ends")
        self.assert_fails(endless, "Its last probe was on line 120 of 01-speed.c.")
        for name in ["recursion", "null"]:
            self.assert_fails(self.mark(2, name), "your code crashes")
        self.assert_fails(self.mark(2, "destroys"), "In frame 1, the box has been destroyed")
        self.assert_fails(self.mark(2, "far"), "x is 2147483647 and should be 9")

    def test_a_failure_is_shown_beside_the_right_path_and_saved_as_a_scene(self):
        index = next(index for index, answer in enumerate(ANSWERS) if answer.words == "tunnels through")
        shown = self.mark(2, index).stdout
        self.assertIn("The case: A thin wall at speed\n", shown)
        self.assertRegex(shown, r"\n +3 +31 +12 +9 [ 0]+\| +23 +12 +0 ")
        self.assertRegex(shown, r"#\.\.\.@@@@\.+ +[.o]+@@@@#")
        self.assertEqual(self.program("test", "build/2.scene", answer=index).returncode, 1)
        self.assertEqual(self.program("test", "build/2.scene", answer="classic").returncode, 0)

    def test_a_lifts_place_is_in_the_table(self):
        self.assertRegex(self.untouched[9].stdout, r"lift.x lift.y\n.*\n +1 +8 +12 .* 6 +18 \| +10 +12 .* 6 +18\n")

    def test_explain_shows_a_learners_probes_and_steps(self):
        self.mark(6, "classic")
        told = self.program("explain", "build/6.scene", "--frame", 5, answer="classic").stdout
        facts = re.findall(r"(?m)^ +\d+  (.*?)  ", told)
        self.assertIn("its own mover", told)
        climb = facts.index("solid at (11, 20)? yes, blocked")
        self.assertEqual(facts[climb + 1 : climb + 3], ["solid at (11, 19)? no, free", "step to (10, 19)"])

    def test_a_number_that_is_no_exercise_is_refused(self):
        for word in ["0", "11", "2x", ""]:
            self.assertEqual(self.mark(word).returncode, 2)


if __name__ == "__main__":
    unittest.main()
