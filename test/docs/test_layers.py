"""The source keeps to the layout that the manual describes."""

import re
import unittest

from support import ROOT

ENGINE = ROOT / "engine"
SYSTEM_HEADER = r"(unistd|dirent|signal|poll|time|fcntl|io|windows)\.h|sys/"


def includes(folder):
    """Each source file under a folder, with each path that it includes."""
    sources = sorted(folder.rglob("*.[ch]"))
    return [(file, path) for file in sources for path in re.findall(r'#include ["<](.*)[">]', file.read_text("utf-8"))]


def sources(*layers):
    return [file for layer in layers for file in (ENGINE / layer).rglob("*.[ch]")]


class Layers(unittest.TestCase):
    def setUp(self):
        table = (ROOT / "docs/library.md").read_text("utf-8").partition("## The source")[2].partition("\n### ")[0]
        self.layers = re.findall(r"(?m)^\| `(\w+)", table)

    def test_the_table_has_every_folder(self):
        self.assertCountEqual(self.layers, [path.name for path in ENGINE.iterdir() if path.is_dir()])

    def test_a_folder_includes_only_those_above_it(self):
        for place, layer in enumerate(self.layers):
            for file, path in includes(ENGINE / layer):
                self.assertNotIn(path.split("/")[0], ["..", *self.layers[place + 1 :]], file)

    def test_objects_and_games_use_the_public_api_alone(self):
        for folder in (ROOT / "engine/objects", ROOT / "game"):
            for file, path in includes(folder):
                self.assertNotIn(path.split("/")[0], set(self.layers) - {"objects"}, file)

    def test_no_folder_is_overfull(self):
        tops = [ROOT / top for top in ("engine", "game", "test", "examples")]
        for folder in {file.parent for top in tops for file in top.rglob("*.c")}:
            self.assertLessEqual(len(list(folder.glob("*.c"))), 25, folder)

    def test_only_os_calls_the_operating_system(self):
        for file in set(sources(".")) - set(sources("os")):
            text = file.read_text("utf-8")
            self.assertNotRegex(text, rf"#include <({SYSTEM_HEADER})|\b(fopen|remove|rename|open_memstream)\(", file)

    def test_the_caches_are_behind_one_header(self):
        for file in set(sources(".")) - set(sources("world/accel")):
            text = file.read_text("utf-8")
            allowed = ["accel", "caches"] if file == ENGINE / "world/world.h" else ["accel"]
            self.assertLessEqual(set(re.findall(r'"world/accel/(\w+)\.h"', text)), set(allowed), file)
            self.assertNotIn("->accel.", text, file)
            if file.parent.name != "fast":
                self.assertNotIn("__builtin_prefetch", text, file)

    def test_nothing_above_the_world_knows_of_slots(self):
        for file in sources(*self.layers[self.layers.index("world") + 1 :]):
            self.assertNotRegex(file.read_text("utf-8"), r"\bpsi_(slot|touch|accel|cold|cached_mask)", file)


if __name__ == "__main__":
    unittest.main()
