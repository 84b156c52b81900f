"""`audit`. $TRICKY names the game in tricky.c, and $PUZZLE the one in ../solve/puzzle.c."""

import os
import pty
import re
import unittest
from pathlib import Path

import planted
from support import ROOT, CommandTest

QUICK = ("--effort", 0.02, "--seconds", 200)
FLOOR = """
    room 200 160
    solid rect 0 0 200 160
    carve rect 4 4 {width} 76
    spawn player hero x=8 y=56 wall_jump=0 wall_slide=0
    spawn ladder flag x=176 y=64
    goal hero meets flag
"""
CLOSED = FLOOR.format(width=192)
PIT = CLOSED + "carve rect 80 80 32 76\n"
HOLE = CLOSED + "carve rect 80 80 32 80\n"


class AuditTest(CommandTest):
    def audit(self, scene, *flags, status=1):
        self.result = self.call("audit", self.write("a.scene", scene), "-o", "out", *QUICK, *flags, status=status)
        return self.result.stdout.splitlines()

    def sound(self, scene, *flags):
        self.assertEqual(self.audit(scene, *flags, status=0), [])
        self.assertEqual(os.listdir(self.folder / "out"), ["index.html"])

    def one(self, scene, pattern, *flags):
        """Checks that there is one finding, and gives its place."""
        lines = self.audit(scene, *flags)
        self.assertEqual(len(lines), 1, lines)
        self.assertRegex(lines[0], "^" + pattern)
        return planted.findings(lines[0])[0][1:]

    def replays(self, name, ending):
        """The scene passes, and a test holds at its end."""
        text = self.read(f"out/{name}.scene")
        frames = int(re.search(r"(?m)^frames (\d+)", text)[1])
        self.call("run", self.write("out/check.scene", f"{text}at {frames} expect {ending}\n"))
        (self.folder / "out/check.scene").unlink()
        return frames, text


class Findings(AuditTest):
    program = Path(os.environ.get("TRICKY", "")).resolve()

    def test_a_sound_level_has_none_and_it_says_how_hard_it_looked(self):
        self.sound(CLOSED + "spawn coin c x=100 y=20")
        self.assertRegex(self.result.stderr, r"0 findings in .* [\d,]+ frames, \d+ places, 1 of 1 pickups, goal reached. A search proves no")

    def test_a_pit_is_a_trap_whose_short_scene_fails_once_it_is_mended(self):
        x, y = self.one(PIT, r"trapped: .*; out/trapped-1.scene replays it")
        self.assertTrue(80 <= x <= 112 and y == 144, (x, y))
        frames, text = self.replays("trapped-1", "hero.y == 132 and hero.grounded == true")
        self.assertLess(frames, 90)
        self.assertLessEqual(text.count(" hold "), 2)
        self.call("run", self.write("mended.scene", text + "solid rect 80 80 32 8\n"), status=1)

    def test_a_pit_with_a_way_out_is_none(self):
        for way in ("spawn ladder l x=88 y=76 h=80", "spawn spike s x=84 y=148", "dead hero.y > 120", "oneway rect 80 118 8 2"):
            with self.subTest(way):
                self.sound(PIT + way)

    def test_a_one_way_door_makes_a_trap_wherever_it_lies_in_a_cell(self):
        for x in (40, 45, 51):
            self.one(CLOSED.replace("x=8", "x=90") + f"oneway rect {x} 0 4 80 side=left", "trapped:", "--effort", 0.1)
            self.replays("trapped-1", f"hero.x <= {x - 16}")

    def test_an_escape_is_not_also_a_trap(self):
        x, y = self.one(HOLE, "escaped: the hero leaves the room")
        self.assertTrue(80 <= x <= 112 and 150 <= y <= 175, (x, y))
        self.replays("escaped-1", "hero is outside")
        self.one(HOLE + "spawn jaws j x=0 y=400 w=200", "escaped:")
        self.one(HOLE + "spawn block b x=0 y=300 w=200", "escaped:")

    def test_a_ledge_outside_is_an_escape_though_a_fall_past_it_is_safe(self):
        level = HOLE + "spawn spike s x=-500 y=400 w=1200\n"
        cup = "spawn block a x=70 y=290 w=32\nspawn block b x=68 y=200 w=2 h=90\nspawn block c x=102 y=200 w=2 h=90"
        self.one(level + cup, "escaped:")
        self.replays("escaped-1", "hero.y == 266")

    def test_a_fall_that_the_level_intends_is_none(self):
        self.sound(HOLE + "dead hero is outside")
        self.sound(HOLE + "dead hero.y > 900")
        self.sound(HOLE + "spawn spike s x=-500 y=400 w=1200")

    def test_a_checkpoint_over_a_drop_is_an_escape_though_other_falls_there_are_safe(self):
        level = HOLE + "spawn home h x=8 y=56\nspawn net n x=-500 y=230 w=1200\n"
        self.sound(level + "spawn lamp good x=40 y=50")
        self.one(level + "spawn lamp bad x=81 y=120 w=2", "escaped:")
        self.replays("escaped-1", "h.x == 81")

    def test_a_way_into_a_wall_is_an_escape(self):
        self.one(CLOSED + "spawn bog b x=90 y=72", "escaped: the hero gets into a wall")
        self.replays("escaped-1", "hero.embedded == true")

    def test_a_hero_that_is_destroyed_for_good_is_trapped(self):
        self.one(CLOSED + "spawn jaws j x=90 y=72", "trapped: the hero is destroyed")
        self.replays("trapped-1", "hero is gone")
        self.sound(CLOSED + "spawn jaws j x=90 y=72\ndead hero is gone")

    def test_two_pits_are_two_findings_and_stale_scenes_go(self):
        self.write("out/notes.scene", "mine")
        self.assertEqual([it[:8] for it in self.audit(PIT + "carve rect 130 80 24 76")], ["trapped:"] * 2)
        self.one(PIT, "trapped:")
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["index.html", "notes.scene", "trapped-1.scene"])

    def test_pickups_are_found_out_whoever_made_them(self):
        level = CLOSED + "spawn coin near x=60 y=60\n"
        self.assertEqual(self.one(level + "spawn coin deep x=60 y=120", "unreachable: deep, at"), (60, 120))
        self.one(level + "spawn mint m x=60 y=120", r"unreachable: m/coin\+0, at")
        self.sound(level + "spawn coin deep x=60 y=120", "--collect", "none")

    def test_to_meet_or_to_destroy_is_to_collect(self):
        level = CLOSED + "spawn bubble fades x=60 y=120\nspawn ladder stays x=60 y=60\nspawn ladder deep x=90 y=120"
        self.sound(level)
        self.one(level, "unreachable: deep", "--collect", "bubble, ladder")

    def test_a_goal_out_of_reach_is_said_first(self):
        lines = self.audit(CLOSED + "solid rect 40 0 8 80", "--effort", 0.01)
        self.assertRegex(lines[0], "^unreachable: the goal, 'hero meets flag', never held")

    def test_with_no_hero_nobody_is_trapped(self):
        self.assertEqual([it[:21] for it in self.audit("room 9 9\ngoal count coin == 1", "--effort", 0.01)], ["unreachable: the goal"])

    def test_a_goal_that_counts_the_pickups(self):
        coins = "".join(f"spawn coin c{x} x={x} y=20\n" for x in (10, 70, 130, 180))
        self.sound(CLOSED.replace("hero meets flag", "count coin == 0") + coins)

    def test_the_result_does_not_depend_on_the_threads(self):
        results = []
        for jobs in (1, 3):
            lines = self.audit(PIT + "carve rect 130 80 24 80\nspawn coin deep x=20 y=120", "-j", jobs)
            results.append((lines, {it.name: it.read_bytes() for it in (self.folder / "out").iterdir()}))
        self.assertEqual([it.split(":")[0] for it in results[0][0]], ["unreachable", "trapped", "escaped"])
        self.assertEqual(*results)

    def test_from_keeps_the_input_and_first_stops_early(self):
        lines = self.audit(PIT + "spawn coin deep x=20 y=120\nat 1 hold left\nat 30 press jump", "--from", 100)
        self.assertEqual(len(lines), 2)
        self.assertIn("at 30 press jump", self.replays("trapped-1", "hero.y == 132")[1])
        self.one(HOLE + "spawn coin deep x=20 y=120", "escaped:", "--first", "--effort", 1)
        self.assertIn("stopped at the first", self.result.stderr)

    def test_an_error_in_the_game_is_reported(self):
        self.audit(CLOSED + "spawn bug b x=90 y=72", status=2)
        self.assertIn("nowhere", self.result.stderr)


class Rooms(AuditTest):
    program = Path(os.environ.get("PUZZLE", "")).resolve()

    def test_a_hero_of_the_games_own_seen_from_above(self):
        level = """
            room 120 60
            solid rect 0 0 120 60
            carve rect 4 4 112 30
            carve rect 50 34 20 22
            spawn mouse m x=8 y=8
            spawn key near x=30 y=20
            spawn ladder flag x=100 y=8
            goal m meets flag
        """
        self.sound(level)
        self.one(level + "oneway rect 50 34 20 2 side=bottom", "trapped:")
        self.one(level + "spawn key far x=10 y=44", "unreachable: far")


class Demo(AuditTest):
    def test_some_planted_flaws(self):
        """planted.py has the rest, and the sound levels."""
        for name, flags in (
            ("star-too-high", ("--effort", 0.1)),
            ("one-way-cave", ("--effort", 0.3, "--collect", "none", "--goal", "dillo.x > 1640")),
            ("sunken-lantern", ("--effort", 1, "--collect", "none", "--goal", "dillo.x > 1000")),
        ):
            flaw = planted.FLAWS[name]
            scene = (ROOT / f"test/scenes/game/{flaw.level}.scene").read_text() + flaw.change
            with self.subTest(name):
                lines = self.audit(scene, "--first", *flags)
                self.assertTrue(planted.is_found(flaw, "\n".join(lines)), lines)
                self.assertEqual(len(lines), 1)


class Command(AuditTest):
    program = Findings.program

    def test_the_scenes_own_route_is_played_first(self):
        """Chance would not wait for 700 frames, and then jump in the next."""
        level = CLOSED.replace("hero meets flag", "hero.y < 56 and hero.y > 48 and hero.vy < 0 and clock.x == 701")
        self.sound(level + "spawn body clock y=-99 vx=1\nat 701 press jump\n", "--effort", 0.01)
        self.assertIn("towards the goal</dt><dd>701<", self.read("out/index.html"))

    def test_it_stops_in_time_and_shows_progress_on_a_terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        scene = self.write("a.scene", CLOSED + "solid rect 40 0 8 80")
        self.call("audit", scene, "-o", "out", "--seconds", 0.7, "--effort", 100, stderr=theirs, status=1)
        os.close(theirs)
        said = os.read(ours, 1 << 16).decode()
        self.assertRegex(said, r"\d s: [\d,]+ frames, \d+ places, goal not reached")
        self.assertIn("Time ran out", said)

    def test_bad_usage(self):
        self.write("a.scene", PIT)
        self.write("out/trapped-1.scene", PIT)
        self.write("file", "")
        self.refused("audit", "a.scene", saying="-o DIR")
        self.refused("audit", "a.scene", "-o", "", saying="DIR")
        self.refused("audit", "none.scene", "-o", "out", saying="none.scene")
        self.refused("audit", self.write("b.scene", "room 9 9"), "-o", "out", saying="needs a goal")
        self.refused("audit", "a.scene", "-o", "out", "--goal", "hero meets flog", saying="flog")
        self.refused("audit", "a.scene", "-o", "out", "--goal", "hero.x == 8", saying="holds from the start")
        self.refused("audit", "a.scene", "-o", "out", "--collect", "bubbel", saying="did you mean 'bubble'")
        self.refused("audit", "a.scene", "-o", "file", saying="file")
        self.refused("audit", "out/trapped-1.scene", "-o", "out", saying="would write over")
        self.assertIn("goal hero", self.read("out/trapped-1.scene"))

    def test_a_replay_finds_the_files_of_its_scene(self):
        self.write("levels/pit.setup", (ROOT / "test/solve/levels/stuck-in-a-pit.scene").read_text().split("at 1")[0])
        self.write("levels/a.scene", "include pit.setup\ndead hero is outside")
        result = self.call("audit", "levels/a.scene", "-o", "x/y", "--goal", "hero meets flag", *QUICK, status=1)
        self.assertEqual([it[0] for it in planted.findings(result.stdout)], ["trapped"])
        self.assertIn("1 passed", self.call("test", "x/y").stdout)


if __name__ == "__main__":
    unittest.main()
