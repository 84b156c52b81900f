"""Tiles that change in play, from room to room."""

import shutil
import unittest

from editors import HERO, Level, Thing, WorldTest, halls, write_world

MINER = Thing(1, "miner", "hero", 32, 34, w=12, h=14)
ROOF, FLOOR = "######", "######"


def mine():
    """A wall stands in the last cell of West."""
    return [Level("West", 0, 0, [ROOF, ROOF, ".....#", FLOOR], [MINER]),
            Level("East", 96, 0, [ROOF, ROOF, "......", FLOOR])]


class Tiles(WorldTest):
    def test_only_a_remembered_change_outlasts_the_room(self):
        for world in self.both(halls([HERO])):
            said = self.passes(world, """
                spawn agent a x=64 y=48 order=set
                spawn agent b x=80 y=32 order="keep water"
                at 2 set a.order tile
                at 2 set b.order tile
                at 3 set a.order "goto East"
                at 4 set b.order tile
                at 5 set a.order "goto West"
                at 6 set a.order tile
                at 6 set b.order tile
                at 7 set a.order load
                at 8 set b.order tile""")
            self.assertEqual([line.split("'")[1] for line in said.splitlines()], ["", "water", "", "rock", "water", ""])

    def test_a_hole_at_an_edge_is_there_from_both_sides(self):
        for world in self.both(mine()):
            self.passes(world, """
                at 1 hold right
                at 40 expect hero.x == 68
                at 41 press down
                at 80 expect room == East
                at 81 release right
                at 81 hold left
                by 160 expect room == West
                always hero.embedded == false""")

    def test_text_keeps_them_and_passes_over_what_is_no_more(self):
        for world in self.both(mine()):
            said = self.passes(world, 'spawn agent a x=80 y=32 order="keep oneway"\nat 2 set a.order save')
            self.assertEqual(said, "saved rooms1 *West=Ground=5=2=" + ("2\n" if world == "w.ldtk" else "1=0=sheet\n"))
            stale = "*Gone=Ground=1=1=0 *West=Sky=1=1=0 *West=Ground=99=1=0 *West=Ground=1=1=9=0=sheet *West"
            self.assertEqual(self.passes(world, f"""
                spawn agent a order="load {said[6:-1]} {stale}"
                at 1 hold right
                at 3 set a.order save
                by 80 expect room == East"""), said)

    def test_solve_digs_its_way(self):
        self.write("a.scene", f"edition 2\nmap {write_world(self.folder, 'w.ldtk', mine())}")
        self.call("solve", "a.scene", "--goal", "room == East", "-o", "b.scene", "--seconds", 100)
        self.call("test", "b.scene", "--check")

    def test_water_is_a_medium(self):
        for world in self.both([Level("Pool", 0, 0, ["..", "~~", "~~", "##"], [Thing(1, "player", "hero", 0, 0)])]):
            self.passes(world, "at 0 expect hero.medium == none\nby 30 expect hero.medium == water")

    def test_a_pack_has_the_world_and_its_tiles(self):
        for name in "w.ldtk", "w.world":
            (self.folder / "res").mkdir()
            write_world(self.folder / "res", name, mine())
            self.write("a.scene", "start West\nat 1 hold right\nat 41 press down\nat 80 expect room == East")
            self.program = type(self).program
            wanted = self.call("run", "../a.scene", "--hash", cwd=self.folder / "res", env={"WORLD": name}).stdout
            self.call("pack", "-o", "..", cwd=self.folder / "res", env={"WORLD": name})
            shutil.rmtree(self.folder / "res")
            game = self.folder / "game"
            game.write_bytes(self.program.read_bytes() + (self.folder / "game.data").read_bytes())
            game.chmod(0o755)
            self.program = game
            self.assertEqual(self.call("run", "a.scene", "--hash", env={"WORLD": name}).stdout, wanted)


if __name__ == "__main__":
    unittest.main()
