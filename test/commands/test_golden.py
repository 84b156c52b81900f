"""Golden traces. `test --check` also writes and reads back a trace of every scene in the project."""

import random
import re
import unittest

from support import ROOT, FaultyGameTest

SCENE = """\
room 96 48
solid rect 0 40 96 8
spawn body a x=4 y=32 w=8 h=8 walk=1.5 gravity=0.25
spawn gremlin g y=4
at 10 set a.vy -3
frames 40
"""
OLD, NEW = (255, 90, 110, 255), (95, 227, 255, 255)


class Golden(FaultyGameTest):
    def setUp(self):
        super().setUp()
        result = self.call("test", self.write("a.scene", SCENE), "--update")
        self.assertEqual(result.stderr, "a.golden: recorded\n")
        self.golden = self.read("a.golden")

    def compare(self, pairs, status):
        """The first thing said of each pair of a scene and a golden trace, less its line."""
        for number, (_, golden) in enumerate(pairs):
            self.write(f"many/{number:03}.golden", golden.encode())
        said = self.messages([scene for scene, _ in pairs], status=status)
        return [re.sub(r"^\d*:? ", "", text.split("\n")[0]) for text in said]

    def test_a_thousandth_of_a_pixel_is_reported(self):
        self.write("a.scene", SCENE + "at 20 set a.cx -0.501")
        result = self.call("test", "a.scene", status=1)
        first, second, third = result.stderr.splitlines()
        found = re.fullmatch(r"a.golden:\d+: frame 20: a.cx was 0 in the golden trace, and is now (.*)", first)
        self.assertAlmostEqual(float(found[1]), -0.001, places=12)
        self.assertRegex(second, r"the paths part at frame 21: a.x was 36 in the golden trace, and is now 35")
        self.assertIn("a.diff.png: shows the old and new paths", third)
        self.assertEqual(self.read("a.golden"), self.golden)

    def test_the_picture_shows_both_paths_until_the_change_is_accepted(self):
        self.write("a.scene", SCENE.replace("-3", "-2"))
        self.call("test", "a.scene", status=1)
        room = self.picture("a.diff.png")[28:]
        tops = [min(y for y, row in enumerate(room) if colour in row) // 4 for colour in (OLD, NEW)]
        self.assertEqual(tops, [20, 29])
        self.assertEqual(self.call("test", "a.scene", "--update").stderr, "a.golden: updated\n")
        self.assertFalse((self.folder / "a.diff.png").exists())
        self.assertEqual(self.call("test", "a.scene", "--plain").stderr, "")
        self.assertEqual(self.call("test", "a.scene", "--update").stderr, "")

    def test_each_kind_of_change_is_named(self):
        was = "in the golden trace, and is now"
        cases = {
            SCENE.replace("0.25", "0.26"): f"frame 0: a.gravity was 0.25 {was} 0.26",
            SCENE + "solid rect 30 0 1 40": f"frame 13: a.x was 24 {was} 22; a.vx was 1.5, and is now 0",
            SCENE + 'at 7 set g.note "a b"': f"frame 7: g.note was empty {was} a b",
            SCENE + "at 7 destroy g": f"frame 7: g was a gremlin {was} not there",
            SCENE + "spawn body b": f"frame 0: b was not there {was} a body",
            SCENE.replace("gremlin", "pet"): f"frame 0: g was a gremlin {was} a pet",
            SCENE + "at 7 carve rect 90 38 4 4": f"frame 7: world.pixels_carved was 0 {was} 8",
            SCENE + "at 7 press leave": f"frame 7: world.room was (scene) {was} cellar",
            SCENE.replace("frames 40", "frames 50"): "frame 41: the scene now ends at frame 50, and the golden trace at frame 40",
            SCENE.replace("frames 40", "frames 30"): "frame 31: the scene now ends at frame 30, and the golden trace at frame 40",
        }
        said = self.compare([(scene, self.golden) for scene in cases], status=1)
        self.assertEqual([text[: len(wanted)] for text, wanted in zip(said, cases.values())], list(cases.values()))

    def test_a_field_that_has_long_been_still_is_still_followed(self):
        start = f"room 64 64\nspawn player p gravity=0\nspawn gremlin g note={'a' * 9}\nframes 20\n"
        changes = ["p.alarm11 7", "p.w 3", "p.visible false", "p.climb 1", "p.keep_platform_speed false", "g.note aaaaaaaab"]
        self.call("test", self.write("a.scene", start), "--update")
        still, pairs = self.read("a.golden"), []
        for change in changes:
            scene = f"{start}at 15 set {change}"
            self.call("test", self.write("a.scene", scene), "--update")
            pairs += [(scene, still), (start, self.read("a.golden"))]
        said = [text.split(" was ")[0] for text in self.compare(pairs, status=1)]
        self.assertEqual(said, [f"frame 15: {change.split()[0]}" for change in changes for _ in range(2)])

    def test_it_survives_what_does_not_change_the_run(self):
        golden = self.golden
        pairs = [
            (SCENE + "solid rect 90 0 4 4\nat 3 expect a.x > 0", golden),
            (SCENE, golden.replace(" gambles=false", "")),
            (SCENE, "\ufeff" + golden.replace("\n", " \r\n\r\n")),
            (SCENE, golden.replace(" ", "\t").rstrip()),
            (SCENE, golden.replace("\n10 ", "\n# The jump.\n10 ").replace("=1.5", "=1.50")),
            (SCENE, golden.replace("when=5", "when=5 luck=3")),
        ]
        warning = "warning: gremlin.luck is no longer a field, so it is not compared"
        self.assertEqual(self.compare(pairs, status=0), [""] * 5 + [warning])

    def test_damage_is_bad_input_and_never_a_pass(self):
        golden = self.golden
        cases = {
            "": "does not start with 'pixelstep trace'",
            golden.replace("trace 2", "trace 3"): "version 3, from a newer release",
            golden[: golden.index("end ")]: "cut short",
            golden[: golden.index("\n11 ") + 9]: "cut short",
            golden + golden: "comes after its end",
            golden.replace("\n10 ", "\n<<<<<<< HEAD\n10 "): "a merge conflict",
            golden.replace("\n11 ", "\n9 "): "a line cannot start with '9' here",
            golden.replace("\n11 a", "\n11 b"): "'b' is not there in frame 11",
            golden.replace("vy+=", "vz+="): "has no field 'vz'",
            golden.replace("vy+=0.25", "vy+=0,25"): "'0,25' is not a rate",
            golden.replace("is body", "is blob"): "the type 'blob' is not described",
            golden.replace("type * x=0", "type *"): "the field 'y' is out of place",
            golden.replace("end 40", "end 3"): "'3' cannot be its last frame",
        }
        said = self.compare([(SCENE, text) for text in cases], status=2)
        for message, wanted in zip(said, cases.values()):
            self.assertIn(wanted, message)

    def test_changing_any_value_in_a_line_is_noticed(self):
        values = [found for found in re.finditer(r"=(-?[\d.]+)", self.golden) if found.start() > self.golden.index("\n1 a")]
        chosen = random.Random(1).sample(values, 12)
        pairs = [(SCENE, f"{self.golden[:at.start(1)]}{float(at[1]) + 0.001}{self.golden[at.end():]}") for at in chosen]
        for message in self.compare(pairs, status=1):
            self.assertRegex(message, r"^frame \d+: a\.\w+ was ")

    def test_a_map_objects_own_sprite_is_known_whatever_its_number(self):
        self.write("a.scene", f'map "{ROOT}/test/scenes/levels/maps/hill.tmx"\nframes 3')
        self.call("test", "a.scene", "--update")
        golden = self.read("a.golden")
        self.assertIn("sprite=object:", golden)
        self.write("a.golden", golden.replace("sprite=object:", "sprite=object:1"))
        self.call("test", "a.scene")
        self.write("a.golden", golden.replace("sprite=object:", "sprite=other"))
        self.assertIn(".sprite was other", self.call("test", "a.scene", status=1).stderr)


class Format(FaultyGameTest):
    def test_the_files_of_past_releases_still_pass(self):
        self.copy_fixtures()
        count = len(list(self.folder.glob("*.golden")))
        result = self.call("test", ".", "--check", "--strict")
        self.assertEqual((result.stdout, result.stderr), (f"{count} passed, 0 failed\n", ""))

    def test_update_moves_a_trace_to_the_newest_version(self):
        self.copy_fixtures()
        self.assertRegex(self.read("v1-statements.golden"), r"^pixelstep trace 1\n(?s:.*) pet#\d+ is pet")
        self.call("test", ".", "--update")
        self.assertRegex(self.read("v1-statements.golden"), r"^pixelstep trace 2\n(?s:.*)/pet\+\d+ is pet")
        self.assertEqual(self.call("test", ".", "--strict").stderr, "")

    def test_steady_motion_takes_no_lines(self):
        self.write("a.scene", "room 9 9\nspawn body a vx=0.1 gravity=0.001\nspawn gremlin g gambles=true\nat 4 destroy g\nframes 600")
        self.call("test", "a.scene", "--update")
        lines = [line for line in self.read("a.golden").splitlines() if line[0].isdigit() and line[0] != "0"]
        self.assertEqual([line.split()[0] for line in lines if " a " in line], ["1", "2", "600"])
        self.assertIn("2 * random_draws=2 random_draws+=1", lines)

    def test_the_manuals_example_is_what_is_written(self):
        page = (ROOT / "docs/traces.md").read_text("utf-8")
        self.call("test", self.write("a.scene", re.search(r"```scene\n(.*?)```", page, re.S)[1]), "--update")
        shown = re.search(r"```golden\n(.*?)```", page, re.S)[1]
        self.assertRegex(self.read("a.golden"), re.escape(shown).replace(re.escape(" ..."), "(?s:.*?)") + "$")


if __name__ == "__main__":
    unittest.main()
