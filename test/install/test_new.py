"""`pixelstep new`, short of building what it writes."""

import re
import resource
import shlex
import unittest
from pathlib import Path

from support import ROOT, CommandTest


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


STARTER = contents(ROOT / "game" / "starter")


class New(CommandTest):
    def test_it_writes_the_starter_and_the_folders_above_it(self):
        self.call("new", "games/first/")
        self.assertEqual(contents(self.folder / "games" / "first"), STARTER)

    def test_the_starter_is_under_100_lines_of_c(self):
        lines = sum(text.count(b"\n") for path, text in STARTER.items() if path.suffix in (".c", ".h"))
        self.assertIn(lines, range(1, 100))

    def test_its_workflow_installs_what_the_engine_needs(self):
        needed = re.search(r"packages='(.*?)'", (ROOT / "run").read_text(), re.S)[1].split()
        self.assertLessEqual(set(needed), set(STARTER[Path(".github/workflows/scenes.yml")].decode().split()))

    def test_a_folder_may_hold_other_files(self):
        self.write("scenes/notes.txt", "mine")
        self.call("new", ".")
        self.assertEqual(self.read("scenes/notes.txt"), "mine")
        self.assertEqual(len(contents(self.folder)), len(STARTER) + 1)

    def test_any_file_in_the_way_stops_it_before_it_writes(self):
        for number, path in enumerate(STARTER):
            self.write(f"{number}/{path}", "mine")
            self.refused("new", number, saying=f"{path}: it exists already")
            self.assertEqual(contents(self.folder / str(number)), {path: b"mine"})

    def test_a_link_or_a_file_where_a_folder_goes_is_in_the_way_too(self):
        (self.folder / "main.c").symlink_to("absent")
        self.refused("new", ".", saying="main.c: it exists already")
        self.write("game/scenes", "mine")
        self.refused("new", "game", saying="Not a directory")
        self.refused("new", "game/scenes", saying="Not a directory")
        self.assertEqual(list(contents(self.folder).values()), [b"mine"])

    def test_a_failed_write_leaves_nothing_in_the_way_of_the_next_try(self):
        def limit():
            size = max(map(len, STARTER.values())) - 1
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        self.assertIn("too large", self.call("new", "game", status=2, preexec_fn=limit).stderr)
        self.assertEqual(contents(self.folder), {})
        self.call("new", "game")

    def test_an_empty_or_endless_name_is_refused(self):
        self.refused("new", "", saying="empty")
        self.refused("new", "x/" * 3000, saying="too long")

    def test_the_name_is_quoted_in_the_commands_that_it_prints(self):
        for name in ["it's $HOME; `x`", "café *", "./-p"]:
            lines = self.call("new", name).stdout.splitlines()
            self.assertIn(["cd", name], [shlex.split(line) for line in lines])


if __name__ == "__main__":
    unittest.main()
