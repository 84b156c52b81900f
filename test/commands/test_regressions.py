"""What `test` says after a game has changed: nothing passes falsely, and little is noise."""

import difflib
import re
import unittest
from xml.etree import ElementTree

from support import ROOT, ChangeableGameTest

FLOOR = "room 96 96\nsolid rect 0 88 96 8\n"
STANDS = FLOOR + "spawn hero a x=8 y=64\nspawn hero b x=40 y=64\nframes 40\n"
JUMPS = STANDS + "at 5 hold jump\n"
GEM = FLOOR + "spawn gem g x=10 y=20\nat 2 picture\n"
YELLOW, RED = (255, 210, 77, 255), (255, 90, 110, 255)


class Pictures(ChangeableGameTest):
    def rendered(self, scene, *flags):
        self.call("render", self.write("r.scene", scene), *flags, "-o", "r.png")
        return self.picture("r.png")

    def test_a_golden_picture_has_the_names_of_keys(self):
        scene = FLOOR + "spawn sign s x=4 y=4\nat 0 picture\n"
        self.call("test", self.write("a.scene", scene), "--update")
        self.assertEqual(self.picture("a.0.golden.png"), self.rendered(scene, "--view"))
        self.assertNotEqual(self.picture("a.0.golden.png"), self.rendered(FLOOR, "--view"))

    def test_a_draw_events_scratch_memory_leaves_carved_art_alone(self):
        self.write("tiles.png", (ROOT / "test/scenes/levels/maps/art/packed.png").read_bytes())
        self.write("wall.png", (ROOT / "res/backdrops/day.png").read_bytes())
        self.write(
            "m.tmx",
            "<map tilewidth='8' tileheight='8' width='2' height='2'>"
            "<tileset firstgid='1' name='T' tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>"
            "<layer name='Ground' width='2' height='2'><data encoding='csv'>1,1,0,0</data></layer>"
            "<imagelayer name='Front' offsety='8'><image source='wall.png'/></imagelayer></map>",
        )
        carved = "map m.tmx\nat 0 carve rect 0 0 2 2\n"
        self.assertEqual(self.rendered(carved + "spawn scribbler s depth=9999"), self.rendered(carved))


class FalsePasses(ChangeableGameTest):
    def test_strict_fails_on_a_field_that_was_renamed_and_changed(self):
        self.call("test", self.write("a.scene", FLOOR + "spawn gem g"), "--update")
        self.assertIn("warning: gem.worth is no longer a field", self.call("test", "a.scene", change="rename").stderr)
        said = self.call("test", "a.scene", "--strict", change="rename", status=1).stderr
        self.assertEqual(said, "a.golden: gem.worth is no longer a field, so it is not compared; --update accepts the change\n")
        self.call("test", "a.scene", "--update", "--strict", change="rename")
        self.assertEqual(self.call("test", "a.scene", "--strict", change="rename").stderr, "")

    def test_a_picture_is_kept_compared_and_accepted(self):
        self.assertIn("there is no picture to compare with", self.call("test", self.write("a.scene", GEM), status=1).stderr)
        self.call("run", "a.scene")
        self.assertIn("a.2.golden.png: recorded", self.call("test", "a.scene", "--update").stderr)
        self.call("render", "a.scene", "--view", "--frame", 2, "-o", "view.png")
        self.assertEqual(self.picture("a.2.golden.png"), self.picture("view.png"))
        self.assertEqual(self.call("test", "a.scene", "--check", "--plain").stderr, "")
        self.assertEqual(self.call("test", "a.scene", "--update").stderr, "")

        said = self.call("test", "a.scene", change="drawing", status=1).stderr
        self.assertIn("a.scene:4: frame 2: the picture differs from a.2.golden.png in 6 pixels, within 202,107,3,2", said)
        pixels = sum(self.picture("a.2.diff.png"), [])
        self.assertEqual((pixels.count(YELLOW), pixels.count(RED)), (6, 6))
        self.assertEqual(self.call("test", "a.scene", "--update", change="drawing").stderr, "a.2.golden.png: updated\n")
        self.assertFalse((self.folder / "a.2.diff.png").exists())

    def test_a_picture_of_another_size_or_a_damaged_one_does_not_pass(self):
        self.call("test", self.write("a.scene", GEM), "--update")
        self.call("test", self.write("a.scene", GEM.replace("room 96", "room 97")), status=1)
        self.write("a.2.golden.png", b"\x89PNG")
        self.refused("test", "a.scene", saying="a.2.golden.png: ")
        self.call("test", "a.scene", "--update")
        self.call("test", "a.scene")

    def test_a_sound_must_be_played_be_audible_and_have_its_file(self):
        self.write("a.scene", FLOOR + "spawn cannon c\nduring 0..9 expect sound bang is silent\nat 10 expect sound bang plays\nat 11 expect sound bang silent")
        self.call("test", "a.scene", "--check")
        for change in ("silence", "volume"):
            said = self.call("test", "a.scene", change=change, status=1).stderr
            self.assertEqual(said, "a.scene:5: frame 10: expected sound bang plays, but the sound bang is silent\n")
        (self.folder / "bang.wav").unlink()
        self.assertIn("the file of the sound 'bang' is missing", self.call("run", "a.scene", status=1).stderr)

    def test_a_loop_plays_while_it_lasts(self):
        scene = "spawn chimney c\nduring 0..4 expect sound hum plays\nat 5 destroy c\nat 5 expect sound hum is silent"
        self.call("run", self.write("a.scene", FLOOR + scene))

    def test_a_sound_can_be_a_goal(self):
        self.call("solve", self.write("a.scene", FLOOR + "spawn cannon c\nspawn hero h"), "--goal", "sound bang plays", "-o", "b.scene")
        self.call("run", "b.scene")
        self.call("run", "b.scene", change="silence", status=1)

    def test_slips_and_limits_are_named(self):
        cases = [
            ("at 1 expect sound bong is silent", "3: unknown sound 'bong'"),
            ("at 1 expect sound bang", "3: the test is missing"),
            ("at 1 picture now", "3: unexpected 'now'"),
            ("frames 2\nat 3 picture", "4: frame 3"),
            ("ignore", "3: a type is missing"),
            ("ignore dusk", "3: unknown type 'dusk'"),
            ("ignore gem.wroth", "3: unknown gem field 'wroth'"),
            ("\n".join(f"at {n} picture" for n in range(1001)), "1003: a scene is limited to 1000 pictures"),
            ("\n".join(f"at 1 expect sound s{n} plays" for n in range(65)), "67: a scene's tests are limited to 64 sounds"),
        ]
        self.check_refusals(FLOOR, cases)


class Noise(ChangeableGameTest):
    def record(self):
        for name, scene in {"a": STANDS, "b": STANDS, "c": JUMPS, "d": GEM, "e": FLOOR}.items():
            self.write(f"s/{name}.scene", scene)
        self.call("test", "s", "--update")

    def test_failures_are_grouped_by_cause_with_changed_paths_first(self):
        self.record()
        wanted = """
Paths changed in 1 scene: hero.jump was 5.5, and is now 5.4
FAIL: s/c.scene

Failed in 1 scene: the drawing differs
FAIL: s/d.scene

No path changed in 2 scenes: hero.jump was 5.5, and is now 5.4
FAIL: s/a.scene
FAIL: s/b.scene
1 passed, 4 failed
"""
        for jobs in (1, 4):
            self.assertEqual(self.call("test", "s", "-j", jobs, change="jump drawing", status=1).stdout, wanted)

    def test_a_changed_default_costs_one_line(self):
        self.call("test", self.write("a.scene", STANDS), "--update")
        before = self.read("a.golden").splitlines()
        self.call("test", "a.scene", "--update", change="jump")
        changes = [line for line in difflib.ndiff(before, self.read("a.golden").splitlines()) if line[0] in "+-"]
        self.assertEqual([re.search(r"jump=\S+", line)[0] for line in changes], ["jump=5.5", "jump=5.4"])

    def test_an_ignored_type_is_neither_written_nor_compared(self):
        scene = JUMPS + "spawn chimney c\n"
        self.call("test", self.write("a.scene", scene), "--update")
        self.call("test", "a.scene", change="dust", status=1)
        self.call("test", self.write("a.scene", scene + "ignore dust"), change="dust")
        self.call("test", "a.scene", "--update", "--check")
        self.assertNotRegex(self.read("a.golden"), "dust|random_draws")
        self.call("test", "a.scene", "--strict", change="dust")
        self.call("test", "a.scene", change="dust jump", status=1)

    def test_an_ignored_field_leaves_the_others_compared(self):
        self.call("test", self.write("a.scene", STANDS + "ignore player.jump"), "--update")
        self.assertNotIn(" jump=", self.read("a.golden"))
        self.call("test", "a.scene", "--strict", change="jump")
        self.call("test", self.write("a.scene", JUMPS + "ignore player.jump"), status=1)

    def test_any_field_of_motion_can_be_ignored_alone(self):
        scene = "room 99 99\nspawn body a vx=0.7 vy=0.3 gravity=0.01\nat 9 set a.vx -1.2\nframes 20\n"
        for field in "x y vx vy cx cy alarm3".split():
            self.write(f"s/{field}.scene", f"{scene}ignore body.{field}")
        self.call("test", "s", "--update", "--check")
        self.call("test", "s")
        self.call("test", self.write("s/x.scene", scene + "ignore body.x\nat 4 set a.x 50"))
        self.call("test", self.write("s/y.scene", scene + "ignore body.y\nat 4 set a.x 50"), status=1)

    def test_junit_attaches_the_pictures(self):
        self.record()
        self.call("test", "s", "--junit", "r.xml", change="jump drawing", status=1)
        cases = list(ElementTree.parse(self.folder / "r.xml").iter("testcase"))
        attached = [re.findall(r"(?m)^\[\[ATTACHMENT\|(.*)\]\]$", case.findtext("system-out", "")) for case in cases]
        self.assertEqual(attached, [["s/a.diff.png"], ["s/b.diff.png"], ["s/c.diff.png"], ["s/d.2.diff.png"], []])
        self.assertTrue(all((self.folder / path).exists() for path in sum(attached, [])))
        # Jenkins' xUnit plugin refuses a test case with any attribute that it does not know.
        self.assertEqual({key for case in cases for key in case.attrib}, {"classname", "name", "time"})

    def test_a_report_needs_a_folder_and_is_written_when_all_pass(self):
        self.write("a.scene", FLOOR)
        self.refused("test", "--report", "a.scene", ".", saying="--report takes a folder")
        self.call("test", "a.scene", "--report", "x/y", "--junit", "x/y/r.xml")
        self.assertIn("<h1>1 passed, 0 failed</h1>", self.read("x/y/index.html"))


if __name__ == "__main__":
    unittest.main()
