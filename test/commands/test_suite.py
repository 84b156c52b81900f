"""`test`: finding scenes, counting them, and the report."""

import os
import pty
import unittest
from xml.etree import ElementTree

from support import CommandTest

GOOD = "room 9 9\nspawn body a vx=1\nat 2 expect a.x == 2\n"
WRONG = GOOD.replace("== 2", "== 3")


class Suite(CommandTest):
    def test_folders_are_searched_once_each_and_leavings_are_skipped(self):
        for name in ("s/a.scene", "s/deep/er/b.scene", "elsewhere/c.scene", "alone.txt"):
            self.write(name, GOOD)
        for name in ("s/._a.scene", "s/.git/a.scene", "s/a.scene~", "s/a.scene.bak", "s/shared.setup"):
            self.write(name, "nonsense")
        os.symlink("../elsewhere", self.folder / "s/link")
        os.symlink("..", self.folder / "s/deep/loop")
        self.assertEqual(self.call("test", "s/", "alone.txt").stdout, "4 passed, 0 failed\n")

    def test_exit_statuses(self):
        self.write("s/good.scene", GOOD)
        self.write("s/wrong.scene", WRONG)
        self.assertEqual(self.call("test", "s", status=1).stdout, "FAIL: s/wrong.scene\n1 passed, 1 failed\n")
        self.write("s/bad.scene", "nonsense")
        self.assertRegex(self.call("test", "s", status=2).stdout, "\n1 passed, 2 failed\n$")
        self.assertEqual(self.call("test", "s", "--filter", "s/go").stdout, "1 passed, 0 failed\n")

    def test_finding_no_scene_is_bad_usage(self):
        self.refused("test", ".", saying="there is no .scene file in '.'")
        self.write("a.scene", GOOD)
        self.refused("test", ".", "--filter", "zz", saying="no scene has 'zz' in its path")
        self.refused("test", "a.scene", "missing", saying="missing: cannot open")
        self.refused("test", "--junit", "a.scene", ".", saying="--junit takes the report's name")

    def test_output_keeps_its_order_when_the_first_scene_ends_last(self):
        self.write("a.scene", WRONG + "frames 30000")
        for name in "bcdef":
            self.write(f"{name}.scene", WRONG)
        result = self.call("test", ".", "-j6", status=1)
        self.assertEqual([line[2] for line in result.stderr.splitlines()], list("abcdef"))
        self.assertEqual([line[8] for line in result.stdout.splitlines()[:-1]], list("abcdef"))

    def test_a_flood_of_failures_is_cut_short(self):
        lines = self.messages([GOOD + "at 1 expect a.x == 0\n" * 1005], status=1)[0].splitlines()
        self.assertEqual((len(lines), lines[-1]), (1001, " 5 more expectations failed"))

    def test_the_report_keeps_names_and_messages_as_text(self):
        odd = "<é> & \"it's\" ]]>"
        self.write(f"s/1 {odd}.scene", 'room 9 9\nspawn body "</a>&"\nat 1 expect "</a>&".x > 0')
        self.write("s/2 \x01\udcff.scene", b"\xff\x02")
        self.write("s/3.scene", "tiles 8\n##\n#\nend")
        self.call("test", "s", "--junit", "report.xml", status=2)
        suite = ElementTree.parse(self.folder / "report.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")], ["3", "1", "1"])
        self.assertEqual([case.get("name") for case in suite], [f"s/1 {odd}.scene", "s/2 \ufffd\ufffd.scene", "s/3.scene"])
        self.assertEqual([case[0].tag for case in suite], ["failure", "error", "system-err"])
        wanted = f's/1 {odd}.scene:3: frame 1: expected "</a>&".x > 0, but </a>&.x is 0'
        self.assertEqual(suite[0][0].get("message"), wanted)

    def test_progress_shows_only_on_a_terminal_and_is_cleared(self):
        self.write("a.scene", GOOD)
        self.assertEqual(self.call("test", ".").stderr, "")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.call("test", ".", stderr=terminal)
        os.write(terminal, b"$")
        os.close(terminal)
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(screen, 4096)
        self.assertIn(b"0 of 1 scenes, 0 failed: a.scene", shown)
        self.assertTrue(shown.endswith(b"\r\x1b[K$"), shown)


if __name__ == "__main__":
    unittest.main()
