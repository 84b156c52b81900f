"""`sweep`. $TRICKY names the game in tricky.c."""

import os
import unittest
from pathlib import Path

from support import CommandTest

# A jump of 5 is the least whole one that gets up the step.
STEP = """
    room 120 120
    solid rect 0 110 120 10
    solid rect 60 80 60 30
    spawn player hero x=20 y=86 wall_jump=0 gravity=0.35
    goal hero.x > 70 and hero.y == 56 and hero.grounded == true
"""
RACE = "room 99 99\nspawn body a vx=1\nspawn body b y=40 vx=1\nat 10 expect a.x >= {}\nat 10 expect b.x <= 30\n"


class Sweep(CommandTest):
    def table(self, *arguments, status=0):
        self.result = self.call("sweep", *arguments, status=status)
        return [line.split("  ")[:1] + [it.strip() for it in line.split("  ")[1:] if it] for line in self.result.stdout.splitlines()]

    def test_it_finds_the_weakest_jump_and_changes_no_file(self):
        before = self.read(self.write("a.scene", STEP))
        self.assertEqual(self.table("a.scene", "--solve", "--vary", "hero.jump=4", "--seconds", 0.3)[1:],
                         [["4", "NO ROUTE"], ["solved with hero.jump at none of these values"]])
        self.assertEqual(self.table("a.scene", "--solve", "--vary", "hero.jump=5..6"),
                         [["hero.jump", "a.scene"], ["5", "solved"], ["6", "solved"], ["solved with hero.jump at 5..6"]])
        self.assertEqual(self.table("a.scene", "--solve", "--vary", "hero.jump=4", "--goal", "hero.x > 30")[1], ["4", "solved"])
        self.assertEqual((os.listdir(self.folder), self.read("a.scene")), (["a.scene"], before))

    def test_a_name_is_one_instance_and_a_type_is_all(self):
        self.write("s/near.scene", RACE.format(20))
        self.write("s/far.scene", RACE.format(30))
        self.assertEqual(self.table("s", "--vary", "body.vx=1..4"), [
            ["body.vx", "s/far.scene", "s/near.scene"],
            ["1", "FAILED", "FAILED"],
            ["2", "FAILED", "passed"],
            ["3", "passed", "passed"],
            ["4", "FAILED", "FAILED"],
            ["all passed with body.vx at 3"],
        ])
        self.assertEqual(self.table("s", "--vary", "a.vx=1..4")[-1], ["all passed with a.vx at 3..4"])
        self.assertEqual(self.table("s", "--vary", "a.vx=2")[:3], [["a.vx", "2"], ["s/far.scene", "FAILED"], ["s/near.scene", "passed"]])

    def test_the_values(self):
        self.write("a.scene", RACE.format(0))
        for values, wanted in (
            (["a.vx=0..0.3"], "0 0.1 0.2 0.3"),
            (["a.vx = 9, -1..1"], "9 -1 0 1"),
            (["a.vx=1..2", "--step", 0.4], "1 1.4 1.8"),
            (["a.vx=1e-2..3e-2"], "0.01 0.02 0.03"),
            (["a.mover=classic,smooth"], "classic smooth"),
        ):
            self.assertEqual([row[0] for row in self.table("a.scene", "--vary", *values)[1:-1]], wanted.split())

    def test_it_reaches_the_rooms_of_a_game_through_a_parent_type(self):
        self.write("a.scene", "start meadow\nat 1 hold jump\nby 40 expect dillo.y < 260")
        for owner in ("dillo", "player"):
            self.assertEqual(self.table("a.scene", "--vary", f"{owner}.jump=5,7")[1:3], [["5", "FAILED"], ["7", "passed"]])

    def test_bad_usage(self):
        self.write("a.scene", RACE.format(0))
        self.refused("sweep", "a.scene", saying="--vary")
        for vary, saying in (
            ("a.vx", "LOW..HIGH"),
            ("a.vx=2..1", "backwards"),
            ("a.vx=1,,2", "missing"),
            ("a.vx=1..x", "'x'"),
            ("a.vx=0..5000", "limited to 1000"),
            ("vx=1", "NAME.field"),
            ("c.vx=1", "no instance has that name"),
            ("a.gravty=1..3", "did you mean 'gravity'"),
            ("a.grounded=true", "grounded"),
        ):
            result = self.refused("sweep", "a.scene", "--vary", vary, saying=saying)
            self.assertEqual((result.stdout, result.stderr.count(saying)), ("", 1))
        self.refused("sweep", "a.scene", "--vary", "a.vx=1", "--solve", saying="no goal")
        self.assertEqual(self.table("a.scene", "--vary", "a.w=1,1.5", status=2)[1:3], [["1", "passed"], ["1.5", "ERROR"]])


class OwnTypes(CommandTest):
    program = Path(os.environ.get("TRICKY", "")).resolve()

    def test_it_warns_when_code_sets_the_field_again(self):
        self.write("a.scene", "room 9 9\nspawn stubborn s")
        self.assertEqual(self.call("sweep", "a.scene", "--vary", "s.jump=1..3").stderr.count("sets s.jump again"), 1)
        self.assertEqual(self.call("sweep", "a.scene", "--vary", "s.run=1..3").stderr, "")


if __name__ == "__main__":
    unittest.main()
