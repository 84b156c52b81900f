"""How traces and scenes know an instance: by its name, its id in the editor, or what spawned it."""

import difflib
import re
import unittest

from support import ChangeableGameTest

GEM, CANNON, DOOR = 'id="4" class="gem" x="40" y="8"', 'id="5" class="cannon" x="0" y="0"', 'id="6" class="door" x="64" y="8"'
FLOOR = '<objectgroup name="solid"><object id="20" x="0" y="56" width="160" height="8"/></objectgroup>'
OBJECTS = [GEM, CANNON, DOOR, 'id="7" class="cannon" name="big" x="0" y="20"']


class Labels(ChangeableGameTest):
    def level(self, objects, rest="frames 30"):
        listed = "".join(f"<object {text}/>" for text in objects)
        self.write("a.tmx", f'<map width="20" height="8" tilewidth="8" tileheight="8">{FLOOR}<objectgroup>{listed}</objectgroup></map>')
        return self.write("a.scene", f"map a.tmx\n{rest}\n")

    def labels(self):
        return re.findall(r"(?m)^\d+ (\S+) is ", self.read("a.golden"))

    def test_each_form_is_written(self):
        self.call("test", self.level(OBJECTS, "at 0 set big.barrels 2\nframes 10"), "--update", "--check")
        placed = ["gem@4", "cannon@5", "door@6", "big", "door@6/hero+0"]
        self.assertCountEqual(self.labels(), placed + ["cannon@5/shot+10", "big/shot+10", "big/shot+10:2"])

    def test_a_new_object_is_the_only_difference_and_one_line(self):
        self.call("test", self.level(OBJECTS), "--update")
        before = self.read("a.golden").splitlines()
        said = self.call("test", self.level([GEM.replace('"4"', '"9"'), *OBJECTS]), status=1).stderr
        self.assertRegex(said, r"^a.golden:\d+: frame 0: gem@9 was not there in the golden trace, and is now a gem\na.diff.png: [^\n]*\n$")
        self.call("test", "a.scene", "--update")
        changes = [line for line in difflib.ndiff(before, self.read("a.golden").splitlines()) if line[0] in "+-"]
        self.assertEqual(changes, ["+ 0 gem@9 is gem x=40 y=8"])

    def test_order_and_names_in_the_editor_may_change(self):
        twins = ['id="1" class="gem" name="g" x="1" y="1"', 'id="2" class="gem" name="g" x="2" y="2"']
        self.call("test", self.level(OBJECTS + twins), "--update")
        edits = [
            (OBJECTS + twins)[::-1],
            [GEM + ' name="prize"', *OBJECTS[1:], *twins],
            [*OBJECTS, *(text.replace('"g"', '"h"') for text in twins)],
        ]
        for objects in edits:
            self.call("test", self.level(objects))

    def test_a_scene_can_name_each(self):
        rest = """\
            at 0 set big.barrels 2
            at 0 expect gem@4.x == 40 and cannon@7.y == 20
            at 0 expect hero.x == 64 and player.x == 64 and door@6/hero.x == 64 and door@6/hero+0 exists
            at 9 expect shot is gone and big/shot is gone
            at 20 expect big/shot+10.y == 20 and big/shot+10:2.y == 24 and cannon@5/shot.y == 0
            at 20 expect big/shot.x == big/shot+10.x and big/shot+20.x < big/shot.x
            at 21 destroy big/shot+10
            at 21 expect big/shot.y == 24 and big/shot+10 is gone
            at 22 set hero.x 100
            at 22 expect hero.x == 100
        """
        self.call("run", self.level(OBJECTS, rest), "--check")
        said = self.call("run", self.level(OBJECTS, "at 3 expect hero.x == 1"), status=1).stderr
        self.assertIn("but hero.x is 64", said)

    def test_a_hero_that_code_creates_can_be_solved_and_explained(self):
        self.call("solve", self.level(OBJECTS, ""), "--goal", "hero.x > 120", "-o", "b.scene")
        self.call("run", "b.scene")
        self.assertIn("door@6/hero+0", self.call("explain", "b.scene", "--frame", 2, "--instance", "hero").stdout)

    def test_a_label_that_cannot_exist_is_refused(self):
        self.level(OBJECTS)
        names = ["gem@5", "gem@", "bag/shot", "big/shoe", "big/shot+x", "big/shot+1:0", "big/", "heroo"]
        self.check_refusals("map ../a.tmx\n", [(f"at 1 expect {name} exists", f"2: unknown instance '{name}'") for name in names])

    def test_a_name_cannot_pass_for_a_label(self):
        self.call("test", self.level(OBJECTS, 'spawn gem gem@4 x=1\nspawn gem "big/shot+10"\nframes 12'), "--update", "--check")
        self.assertLessEqual({"gem@4", "gem%404", "big/shot+10", "big%2Fshot%2B10"}, set(self.labels()))
        self.call("test", "a.scene")


if __name__ == "__main__":
    unittest.main()
