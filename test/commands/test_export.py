"""What `export` refuses before it compiles anything. test/export has the exports themselves."""

import json
import os
import shutil
import sys
import unittest
from unittest import mock

from support import CommandTest, png


class Export(CommandTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.folder / "cache")))
        self.write("a.scene", "room 9 9")

    def test_bad_usage_is_named(self):
        self.refused("export", "webb", "-o", "out", saying="did you mean 'web'?")
        self.refused("export", "web", saying="-o DIR")
        self.refused("export", "web", "a", "b", "-o", "out", saying="'b' is a word too many")
        self.refused("export", "web", "-o", "out", saying="has no meson.build")
        self.refused("export", "web", "absent.tmx", "-o", "out", saying="absent.tmx: there is no such")
        self.assertFalse((self.folder / "out").exists())

    def test_a_missing_file_stops_it_by_name(self):
        self.write("a.scene", "room 9 9\nsolid image hills.png")
        self.assertRegex(self.call("export", "web", "a.scene", "-o", "out", status=2).stderr, r"a.scene:2: .*hills.png")

    def test_what_is_not_an_export_is_never_replaced(self):
        self.refused("export", "web", "a.scene", "-o", "a.scene", saying="is a file")
        self.write("out.zip", "mine")
        self.refused("export", "web", "a.scene", "-o", "out", saying="out.zip is not an export's")
        self.assertEqual(self.read("out.zip"), "mine")

    def test_with_no_apt_it_names_what_to_install(self):
        (self.folder / "bin").mkdir()
        (self.folder / "bin/python3").symlink_to(os.path.realpath(sys.executable))
        for name in ("meson", "ninja", "pkg-config"):
            (self.folder / "bin" / name).symlink_to(shutil.which(name))
        said = self.call("export", "web", "a.scene", "-o", "out", status=2, env={"PATH": str(self.folder / "bin")}).stderr
        self.assertIn("apt-get install cmake emscripten", said)

    def test_a_pack_has_the_files_and_no_path_of_this_machine(self):
        hills = png([[(1, 2, 3, 255)] * 9] * 9)
        self.write("art/hills.png", hills)
        self.call("pack", self.write("levels/côte.scene", "solid image ../art/hills.png"), "-o", ".")
        pack = (self.folder / "game.data").read_bytes()
        self.assertEqual(pack.count(hills), 1)
        self.assertNotIn(bytes(self.folder), pack)
        self.assertEqual(json.loads(self.read("game.json"))["name"], "côte")
        self.assertEqual(len(self.picture("icon.png")), 256)

    def test_a_pack_of_lessons_has_no_path_of_this_machine(self):
        # This stands in for the script that would compile the page, and so leaves the pack behind.
        (self.folder / self.write("bin/python3", "#!/bin/sh\n")).chmod(0o755)
        hills = png([[(1, 2, 3, 255)] * 9] * 9)
        self.write("art/hills.png", hills)
        self.write("common.setup", "solid image art/hills.png")
        self.write("class 7b/1.scene", "include ../common.setup")
        self.call("learn", self.folder / "class 7b", "--html", "a.html", env={"PATH": str(self.folder / "bin")})
        pack = next(self.folder.glob("a.html.*.pack")).read_bytes()
        self.assertEqual(pack.count(hills), 1)
        self.assertNotIn(self.folder.name.encode(), pack)
        self.assertNotIn(b"class 7b", pack)


if __name__ == "__main__":
    unittest.main()
