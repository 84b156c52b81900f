"""What counts as meeting a goal, and the constraints that a route keeps to. $PUZZLE is puzzle.c."""

import os
import unittest

from test_solve import LEVELS, PATIENT, SolveTest, gap

FLAT = """\
room 400 120
solid rect 0 100 400 20
solid rect 0 0 4 120
solid rect 396 0 4 120
spawn player p x=200 y=76
spawn ladder east x=370 y=84
spawn ladder west x=10 y=84
"""


class Constraints(SolveTest):
    def test_it_jumps_the_lava_and_keeps_the_expectation(self):
        route = self.solved(LEVELS / "keep-off-the-lava.scene")
        self.assertIn("\nduring 0..100 expect hero misses lava\n", route)
        self.assertIn("hold jump", route)

    def test_always_is_kept_however_long_the_route(self):
        scene = (LEVELS / "keep-off-the-lava.scene").read_text().replace("during 0..100 expect", "always")
        self.assertIn("\nalways hero misses lava\n", self.solved(self.write("a.scene", scene)))

    def test_the_route_runs_on_to_the_end_of_each_range(self):
        route = self.solved(self.write("a.scene", FLAT + "goal p.x > 250\nduring 0..900 expect p.x < 300"))
        self.assertEqual(self.length(route), 900)
        self.assertLess(len(self.inputs(route)), 5)
        self.assertLess(int(self.inputs(route)[-1].split()[1]), 60)

    def test_a_range_that_begins_after_the_goal(self):
        self.solved(self.write("a.scene", FLAT + "goal p meets east\nduring 400..420 expect p meets west"))

    def test_it_waits_where_it_must(self):
        route = self.solved(self.write("a.scene", FLAT + "goal p meets east\nduring 0..300 expect p.x < 210"))
        self.assertIn(self.length(route), range(340, 420))

    def test_no_route_within_them_is_a_failure(self):
        for rule in ("always p.x < 300", "during 0..5000 expect p.grounded == true or p.y < 60"):
            text = FLAT + f"solid rect 300 90 10 10\ngoal p.x > 320\n{rule}\n"
            self.write("a.scene", text + ("always p.y > 70" if "during" in rule else ""))
            said = self.call("solve", "a.scene", "--seconds", 1, "-o", "b.scene", status=1).stderr
            self.assertRegex(said, r"a.scene:1[01]: it passed over routes that break this")
            self.assertFalse((self.folder / "b.scene").exists())

    def test_one_that_is_broken_from_the_start_is_named(self):
        self.write("a.scene", FLAT + "goal p.x == 200\nalways p.x > 300")
        self.assertIn("a.scene:9: there is no route", self.call("solve", "a.scene", status=1).stderr)

    def test_a_route_that_reaches_the_goal_but_breaks_one_is_refreshed(self):
        self.write("a.scene", (LEVELS / "keep-off-the-lava.scene").read_text() + "at 1 hold right\nframes 200")
        self.call("test", "a.scene", status=1)
        self.assertNotIn("still", self.call("solve", "a.scene", *PATIENT).stdout)
        self.call("test", "a.scene")

    def test_other_checks_that_do_not_fit_stay_as_comments(self):
        self.write("a.scene", gap() + "    at 0 expect p.x == 20\n    at 50 expect p.x == 20\n")
        result = self.call("solve", "a.scene", *PATIENT)
        self.assertRegex(result.stderr, r"^a.scene:8: warning: .* comment\n$")
        self.assertRegex(self.read("a.scene"), r"\nat 0 expect p.x == 20\n#.* at 50 expect")
        self.call("run", "a.scene")


class Joined(SolveTest):
    def test_and_binds_tighter_than_or(self):
        true, false = "p.x == 200", "p meets east"
        for test, status in {
            f"{true} or {true} and {false}": 0,
            f"{false} AND {true} Or {true}": 0,
            f"{false} or {true} and {false}": 1,
            "count ladder == 2 and p exists and room == (scene)": 0,
        }.items():
            self.call("run", self.write("a.scene", FLAT + f"at 0 expect {test}"), status=status)

    def test_a_failure_names_the_parts_that_fail(self):
        self.write("a.scene", FLAT + "always p.x == 200 and p.y == 1 or p.vx > 1\nframes 9")
        self.assertIn("frame 0: expected p.x == 200 and p.y == 1 or p.vx > 1, but p.y is 76 and p.vx is 0\n",
                      self.call("run", "a.scene", status=1).stderr)

    def test_an_instance_may_be_called_and(self):
        self.call("run", self.write("a.scene", "room 9 9\nspawn body and\nspawn body or\nalways and meets or and or exists"))

    def test_mistakes(self):
        self.refused("run", self.write("a.scene", FLAT + "always p exists and"), saying="a.scene:8")
        self.refused("run", self.write("a.scene", FLAT + "dead q exists"), saying="'q'")
        self.refused("run", self.write("a.scene", FLAT + "always " + " or ".join(["p exists"] * 17)), saying="16 parts")

    def test_solve_meets_both_or_either(self):
        self.write("a.scene", FLAT)
        self.solved("a.scene", "--goal", "p.x > 350 and p.y < 50 and p.vx < 0")
        self.assertIn("hold left", self.solved("a.scene", "--goal", "p.y < -500 or p meets west"))


class From(SolveTest):
    def test_the_input_up_to_that_frame_is_kept(self):
        self.write("a.scene", FLAT + "at 1 hold left\nat 5 press jump\nat 30 expect p.x < 150\nat 31 press up\nframes 60")
        route = self.solved("a.scene", "--goal", "p meets east", "--from", 30)
        self.assertIn("at 30 expect p.x < 150\n\ngoal p meets east\n\nat 1 hold left\nat 5 press jump\n", route)
        self.assertNotIn("up", route)
        self.assertGreater(min(int(line.split()[1]) for line in self.inputs(route)[1:]), 30)

    def test_a_goal_that_the_kept_input_has_met_needs_no_search(self):
        self.write("a.scene", FLAT + "at 1 hold left\nat 60 expect p.x < 150\nframes 60")
        route = self.solved("a.scene", "--goal", "p.x > 190", "--from", 60)
        self.assertEqual((self.inputs(route), self.length(route)), (["at 1 hold left"], 60))

    def test_a_pit_has_no_way_out(self):
        command = ("solve", LEVELS / "stuck-in-a-pit.scene", "--goal", "hero meets flag", "-o", "b.scene")
        self.call(*command, "--from", 120, "--seconds", 0.5, status=1)
        self.call(*command, "--from", 10, *PATIENT)


class Rooms(SolveTest):
    """In `hall`, one key can be had and another is walled in. The exit leads to `yard`, which has one."""

    program = os.environ.get("PUZZLE")

    def passes(self, goal, steps):
        self.write("a.scene", f"start hall\ngoal {goal}\n{steps}\nframes 200")
        result = self.call("run", "a.scene", status=None)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return result.stderr or True

    def test_leaving_the_room_takes_nothing(self):
        leave = "at 1 hold right"
        self.assertIn("walled was left behind in a room", self.passes("walled is gone", leave))
        self.assertIn("1 of key were left behind in the room hall", self.passes("count key == 0", leave))
        self.assertIn("is 2 only by a change of room", self.passes("count gateway == 2", leave))
        self.assertIn("outer has not been made", self.passes("outer is gone", ""))
        self.assertIs(self.passes("loose is gone and room == yard", leave), True)
        self.assertIs(self.passes("outer is gone", leave), True)
        self.assertIs(self.passes("count key == 0", leave + "\nat 5 destroy walled"), True)

    def test_an_expectation_means_what_it_did(self):
        self.call("run", self.write("a.scene", "start hall\nat 1 hold right\nat 200 expect walled is gone and count key == 0"))

    def test_solve_is_not_fooled(self):
        self.write("a.scene", "start hall\n")
        for goal in ("walled is gone", "count key == 0"):
            self.call("solve", "a.scene", "--goal", goal, "-o", "b.scene", "--seconds", 0.3, status=1)
        self.solved("a.scene", "--goal", "loose is gone and outer is gone")


if __name__ == "__main__":
    unittest.main()
