"""`solve`, on levels of several kinds. $PUZZLE names the game in puzzle.c."""

import os
import pty
import unittest
from pathlib import Path

from support import ROOT, CommandTest

LEVELS = Path(__file__).resolve().parent / "levels"
PATIENT = ("--seconds", 200)

GAP = """
    room 400 120
    solid rect 0 100 150 20
    solid rect {far} 100 200 20
    spawn player p x=20 y=76 jump={jump}
    spawn ladder flag x=380 y=84
    goal p meets flag
"""


def gap(width=70, jump=5.7):
    return GAP.format(far=150 + width, jump=jump)


class SolveTest(CommandTest):
    def solved(self, scene, *flags):
        """Solves into another folder, checks that the route passes as a test, and returns it."""
        (self.folder / "out").mkdir(exist_ok=True)
        self.call("solve", scene, "-o", "out/route.scene", *PATIENT, *flags)
        self.assertIn("1 passed, 0 failed", self.call("test", "out/route.scene").stdout)
        return self.read("out/route.scene")

    def inputs(self, route):
        return [line for line in route.splitlines() if " hold " in line or " release " in line]

    def length(self, route):
        return int(route.split()[-1])


class Seats(SolveTest):
    TWO = """
        room 400 120
        solid rect 0 100 400 20
        spawn player one x=20 y=76
        spawn player two x=200 y=76 seat=2
        spawn ladder flag x=380 y=84
    """

    def test_the_goal_chooses_the_seat_and_the_others_keep_their_input(self):
        self.write("a.scene", self.TWO + "at 0 hold right 2:left\nat 9 release right\nat 9 press jump\nat 9 plug 2\n")
        for goal in ("two meets flag", "flag meets two"):
            route = self.solved("a.scene", "--goal", goal)
            self.assertEqual(self.inputs(route), ["at 1 hold right", "at 1 hold 2:right", "at 9 release right"])
            self.assertIn("at 9 press jump\nat 9 plug 2\n", route)
        self.assertIn("at 1 hold 2:left", self.solved("a.scene", "--goal", "one.x > 90"))

    def test_it_stands_on_a_partner_who_comes_late(self):
        scene = self.TWO.replace("y=76", "y=76 wall_jump=0 blocking=true") + "solid rect 330 30 70 70\n"
        self.write("a.scene", scene + "at 1 set two.x 300\nat 1 set two.y -900\nat 200 hold 2:right\n")
        route = self.solved("a.scene", "--goal", "one.x > 340")
        self.assertIn("hold jump", route)
        self.assertGreater(self.length(route), 170)

    def test_a_flag_chooses_the_seat(self):
        self.write("a.scene", self.TWO)
        self.assertEqual(self.inputs(self.solved("a.scene", "--goal", "one meets two")), ["at 1 hold right"])
        route = self.solved("a.scene", "--goal", "one meets two", "--seat", 2)
        self.assertEqual(self.inputs(route), ["at 1 hold 2:left"])


class Levels(SolveTest):
    def test_a_way_that_first_leads_away(self):
        self.assertLess(self.length(self.solved(LEVELS / "detour.scene")), 1000)

    def test_waits_for_a_ferry_and_rides_it(self):
        self.assertLess(len(self.inputs(self.solved(LEVELS / "ferry.scene"))), 16)

    def test_waits_for_what_only_a_clock_brings(self):
        route = self.solved(LEVELS / "gate.scene")
        self.assertIn(self.length(route), range(1200, 1300))

    def test_wall_jumps_and_drops(self):
        self.assertIn("hold down", self.solved(LEVELS / "shaft.scene"))

    def test_lands_on_narrow_posts(self):
        self.assertGreaterEqual(self.solved(LEVELS / "precise.scene").count("hold jump"), 4)

    def test_steers_a_runner(self):
        self.solved(LEVELS / "loop.scene")

    def test_a_goal_about_another_instance(self):
        self.assertIn("hold left", self.solved(LEVELS / "push.scene"))

    def test_a_goal_far_outside_the_room(self):
        route = self.solved(self.write("a.scene", gap()), "--goal", "p.y > 3000")
        self.assertEqual(len(self.inputs(route)), 1)

    def test_from_room_to_room(self):
        route = self.solved(self.write("a.scene", "start title\n"), "--goal", "room == meadow")
        self.assertEqual(self.inputs(route), ["at 1 hold jump"])


class OwnTypes(SolveTest):
    program = os.environ.get("PUZZLE")

    def test_a_maze_from_above(self):
        self.assertNotIn("jump", self.solved(LEVELS / "maze.scene"))

    def test_fetches_two_keys_for_a_door(self):
        self.solved(LEVELS / "keys.scene")

    def test_a_count(self):
        self.solved(LEVELS / "keys.scene", "--goal", "count key == 0")
        self.assertNotIn("left", [row["name"] for row in self.rows("out/route.scene")])

    def test_more_snapshots_than_memory_allows(self):
        load = "".join(f"spawn ballast b{n}\n" for n in range(24))
        self.solved(self.write("a.scene", (LEVELS / "maze.scene").read_text() + load))

    def test_state_in_a_global_is_named(self):
        self.write("a.scene", "room 9 9\nspawn cheat c\ngoal c.x == 1\n")
        self.refused("solve", "a.scene", "-o", "b.scene", saying="keeps state outside its world")
        self.assertFalse((self.folder / "b.scene").exists())


class Hunts(SolveTest):
    def test_finds_a_crush_and_needs_every_press(self):
        self.write("a.scene", """
            room 400 160
            solid rect 0 144 400 16
            solid rect 150 120 20 24
            spawn block press x=300 y=20 w=24 h=40 vy=2 travel=40 rest=20
            spawn player p x=20 y=120
        """)
        route = self.solved("a.scene", "--goal", "p.embedded == true")
        inputs = self.inputs(route)
        self.assertIn(len(inputs), range(2, 8))
        for at, line in enumerate(inputs):
            same_key = [other for other in inputs[at:] if other.split()[-1] == line.split()[-1]]
            fewer = [kept for kept in route.splitlines() if kept not in same_key[:2]]
            self.call("run", self.write("fewer.scene", "\n".join(fewer)), status=1)

    def test_finds_a_hole_in_a_wall(self):
        self.write("a.scene", """
            room 320 200
            solid rect 0 0 320 200
            carve rect 16 16 288 168
            carve rect 0 120 16 26
            spawn player p x=280 y=160
        """)
        self.assertLess(len(self.inputs(self.solved("a.scene", "--goal", "p outside"))), 6)


class Command(SolveTest):
    def test_a_seed_gives_one_route(self):
        routes = [self.solved(LEVELS / "precise.scene", "--seed", seed) for seed in (1, 2, 1)]
        self.assertEqual(routes[0], routes[2])
        self.assertNotEqual(routes[0], routes[1])

    def test_a_goal_that_holds_already(self):
        route = self.solved(self.write("a.scene", gap()), "--goal", "p.x == 20")
        self.assertEqual((self.inputs(route), self.length(route)), ([], 0))

    def test_a_level_made_impossible(self):
        self.write("a.scene", gap(width=200))
        before = self.read("a.scene")
        result = self.call("solve", "a.scene", "--seconds", 1, status=1)
        self.assertIn("no proof", result.stderr)
        self.assertIn("a.reach.png", result.stderr)
        self.assertEqual(self.read("a.scene"), before)
        marks = {x for row in self.picture("a.reach.png") for x, pixel in enumerate(row)
                 if pixel == (0x5F, 0xE3, 0xFF, 255)}
        self.assertIn(28, marks)
        self.assertLess(max(marks), 380)

        self.write("a.scene", gap())
        self.call("solve", "a.scene", *PATIENT)
        self.assertFalse((self.folder / "a.reach.png").exists())

    def test_one_command_refreshes_what_tuning_broke(self):
        self.write("s/easy.scene", gap(width=10))
        self.write("s/hard.scene", gap(width=70))
        self.write("s/plain.scene", "room 9 9\n")
        self.assertIn("1 passed, 2 failed", self.call("test", "s", status=1).stdout)
        self.call("solve", "s", *PATIENT)
        self.call("test", "s")

        easy = self.read("s/easy.scene")
        self.write("s/hard.scene", self.read("s/hard.scene").replace("jump=5.7", "jump=7 run=2"))
        self.assertIn("2 passed, 1 failed", self.call("test", "s", status=1).stdout)
        self.assertIn("easy.scene: still reaches", self.call("solve", "s", *PATIENT).stdout)
        self.call("test", "s")
        self.assertEqual(self.read("s/easy.scene"), easy)
        self.assertEqual(self.read("s/plain.scene"), "room 9 9\n")

    def test_progress_is_shown_on_a_terminal_only(self):
        command = ("solve", self.write("a.scene", gap(width=200)), "--seconds", 0.4)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.call(*command, status=1, stderr=theirs)
        os.close(theirs)
        self.assertIn(b"places reached", os.read(ours, 4096))
        self.assertNotIn("places reached", self.call(*command, status=1).stderr)

    def test_leaving_the_room_is_no_way_to_be_rid_of_something(self):
        said = self.call("solve", LEVELS / "out-of-reach.scene", "-o", "b.scene", "--seconds", 1, status=1).stderr
        self.assertIn("no proof", said)

    def test_misuse(self):
        self.write("a.scene", "room 9 9\nspawn body b\n")
        self.refused("solve", "a.scene", saying="nothing to solve")
        self.refused("solve", "a.scene", "--goal", "b.x > 1", saying="-o OUT.scene")
        self.refused("solve", "a.scene", "--goal", "c.x > 1", "-o", "b.scene", saying="'c'")
        self.refused("solve", "a.scene", "--goal", "b.x == 0", "-o", "b.tmx", saying="ends in .scene")
        self.refused("solve", "a.scene", "--goal", "b.x == 0", "-o", "no/b.scene", saying="no/b")
        self.refused("solve", ROOT / "test/scenes/game", "-o", "b.scene", saying="one scene")


if __name__ == "__main__":
    unittest.main()
