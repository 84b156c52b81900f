"""Each fault planted in a game is reported rightly, and fails its own scene alone."""

import os
import unittest

from support import FaultyGameTest

GLOBAL = "the game keeps state outside its world, perhaps in a global"

# A sanitizer would otherwise turn the planted crashes into reports of its own.
os.environ["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":handle_segv=0:handle_abort=0"


def scene(fault):
    return f"room 32 32\nspawn gremlin g fault={fault}\nframes 12\n"


class Check(FaultyGameTest):
    def test_state_outside_the_world_is_caught_and_the_field_is_named(self):
        rewound = "in the run before it was rewound, and is now"
        cases = {
            "none gambles=true": "",
            "counts_in_global": f" frame 2: {GLOBAL}: two runs from one snapshot differ: g.score is 0 against 1",
            "latches_in_global": f" frame 1: {GLOBAL}: g.x was 0 {rewound} 1",
            "draw_sets_global": f" frame 6: {GLOBAL}: g.x was 0 {rewound} 1",
            "moves_in_draw": " frame 5: drawing changed the simulation: g.cy is 0 against 0.25",
            "moves_in_draw when=12": " frame 12: drawing changed the simulation: g.cy is 0 against 0.25",
            "rolls_in_draw": " frame 5: drawing changed the simulation: ps_random is not allowed in a draw event, "
            "which must not change the simulation",
        }
        scenes = [scene(fault) for fault in cases]
        self.assertEqual(self.messages(scenes, status=0), [""] * len(cases))
        self.assertEqual(self.messages(scenes, "--check", status=1), list(cases.values()))

    def test_it_does_not_disturb_the_run(self):
        self.write("a.scene", scene("counts_in_global") + "at 12 expect g.score == 3")
        result = self.call("run", "a.scene", "--check", status=1)
        self.assertEqual(len(result.stderr.splitlines()), 1)
        self.assertIn(GLOBAL, result.stderr)


class Accidents(FaultyGameTest):
    def test_a_crash_fails_alone_and_is_placed(self):
        place = "in frame 5, in the step event of g (a gremlin)"
        cases = {
            "crashes": f" it crashed {place}: Segmentation fault",
            "overflows": f" it crashed {place}: Segmentation fault",
            "crashes_in_create": " it crashed while its room started: Aborted",
            "exits": f" it crashed {place}: the program exited with status 0",
            "none": "",
        }
        said = self.messages([scene(fault) for fault in cases], "--update", "--junit", "r.xml", status=1)
        self.assertEqual(said, list(cases.values())[:-1] + [" recorded"])
        self.assertEqual([path.name for path in self.folder.rglob("*.golden")], ["004.golden"])
        self.assertIn(f'<failure message="it crashed {place}', self.read("r.xml"))

    def test_a_hang_fails_alone_and_is_placed(self):
        said = self.messages([scene("hangs"), scene("none")], "--timeout", 1.5, "-j1", status=1)
        wanted = " it hung or is too slow: the --timeout of 1.5 s ran out in frame 5, in the step event of g (a gremlin)"
        self.assertEqual(said, [wanted, ""])

    def test_a_hang_in_a_sweep_names_the_flag_that_sweep_has(self):
        self.write("a.scene", scene("hangs"))
        said = self.call("sweep", "a.scene", "--vary", "g.x=1", "--seconds", 0.5, status=1).stderr
        self.assertIn("a.scene: with g.x at 1, it hung or is too slow: the --seconds limit of 0.5 s ran out", said)

    def test_what_a_game_prints_is_kept_apart_and_bounded(self):
        result = self.call("test", self.write("a.scene", scene("chatters")))
        self.assertEqual(result.stdout, "1 passed, 0 failed\n")
        self.assertLess(len(result.stderr), 1_100_000)
        self.assertTrue(result.stderr.endswith("\na.scene: what it printed past 1 MiB is left out\n"))

    def test_a_level_made_impossible(self):
        level = "room 96 64\nsolid rect 0 56 96 8\nsolid rect 40 {} 8 1000\nsolid rect 0 0 1 64\nsolid rect 0 0 96 1\n"
        self.write("level.setup", level.format(40))
        self.write("a.scene", "include level.setup\nspawn player p x=8 y=32\ngoal p.x >= 60\n")
        self.call("solve", "a.scene", "--seconds", 200)
        self.call("test", "a.scene")
        route = self.read("a.scene")
        self.write("level.setup", level.format(0))
        self.assertRegex(self.call("test", "a.scene", status=1).stderr, r"a.scene:3: .*p.x >= 60.*never held.*'solve'")
        self.assertIn("no proof", self.call("solve", "a.scene", "--seconds", 0.2, status=1).stderr)
        self.assertEqual(self.read("a.scene"), route)


class OwnGame(FaultyGameTest):
    def test_it_has_its_own_version_and_only_the_commands_that_it_can_run(self):
        self.assertRegex(self.call("--version").stdout, r"^faulty 2.5 \(pixelstep [\d.]+\)\n$")
        self.assertNotIn("learn", self.call("--help").stdout)

    def test_the_seed_decides_chance(self):
        seeds = ["", "seed 0", "seed 1"]
        said = self.messages([f"{scene('none gambles=true')}at 12 expect g.score < 0\n{seed}" for seed in seeds], status=1)
        self.assertEqual(said[0], said[1])
        self.assertNotEqual(said[0], said[2])

    def test_run_finds_the_games_rooms_and_types_when_a_scene_needs_them(self):
        self.assertEqual([row["name"] for row in self.rows(self.write("a.scene", "start cellar"))], ["rat"])
        self.call("run", self.write("a.scene", "room 9 9\nat 0 expect count pet == 0"))
        self.call("run", self.write("a.scene", "room 9 9\nat 0 expect room != hall"))
        self.refused("run", self.write("a.scene", "room 9 9\nspawn gremlen g"), saying="did you mean 'gremlin'?")


if __name__ == "__main__":
    unittest.main()
