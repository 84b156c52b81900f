"""Pauses, hit-stops, sleep and the camera, through the commands. $STOPPER is game/stopper.c."""

import os
import unittest

from support import CommandTest

ROOM = """\
room 900 100
solid rect 0 90 900 10
spawn player p x=20 y=66
spawn menu m
spawn guard g x=600 y=74 walk=-1 vx=-1
spawn mine boom x=200 y=0 w=4 h=90
"""


class Stopping(CommandTest):
    program = os.environ.get("STOPPER")

    def test_a_trace_needs_two_lines_for_a_stop_and_passes_the_check(self):
        script = "at 1 hold right\nat 30 press pause\nat 300 press pause\nduring 0..500 expect g.x == 600\nframes 700"
        self.call("test", self.write("a.scene", ROOM + script), "--update", "--check")
        lines = [line.split() for line in self.read("a.golden").splitlines()]
        self.assertEqual([line for line in lines if line[0].isdigit() and 30 < int(line[0]) <= 301 and line[1] == "p"],
                         [["31", "p", "stops"], ["301", "p", "resumes"]])
        self.assertLess(sum(line[1] == "g" for line in lines), 6)
        self.call("test", "a.scene", "--check")
        self.write("a.scene", ROOM + script.replace("300", "301"))
        self.assertIn("frame 301: p.x was", self.call("test", "a.scene", status=1).stderr)

    def test_solve_waits_out_a_hit_stop(self):
        self.call("solve", self.write("a.scene", ROOM), "--goal", "p.x > 400", "-o", "b.scene", "--seconds", 100)
        self.assertGreater(int(self.rows("b.scene")[0]["frame"]), 150)

    def test_render_shows_the_view_that_events_get(self):
        self.write("a.scene", ROOM + "at 1 hold right\nframes 61")
        left = int(self.rows("a.scene")[1]["x"])
        self.assertGreater(left, 50)
        self.call("render", "a.scene", "--view", "--frame", 60, "-o", "view.png")
        self.call("render", "a.scene", "--area", f"{left},40,120,60", "--background", "--frame", 60, "-o", "area.png")
        self.assertEqual(self.picture("view.png"), self.picture("area.png"))


if __name__ == "__main__":
    unittest.main()
