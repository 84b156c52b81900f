"""Walking from room to room."""

import json
import random
import unittest

from editors import CELL, HALL, HERO, TILESET, Level, Thing, WorldTest, halls, tmx, write_world


class Edges(WorldTest):
    def test_a_world_moves_a_player_just_as_one_room_does(self):
        chance = random.Random(15)
        crossings = 0
        for case in range(6):
            rows = ["#" + "".join(chance.choices(".#-", [16, 2, 1], k=16)) + "#" for _ in range(10)]
            rows = ["#" * 18, "#" + "." * 16 + "#", *rows[:9], "#" * 18]
            levels = [Level(f"L{x}_{y}", x * CELL, y * CELL, [row[x : x + 3] for row in rows[y : y + 3]])
                      for y in range(0, 12, 3) for x in range(0, 18, 3)]
            script = "spawn player p x=17 y=17 w=12 h=14 air_jumps=9\nframes 600\n"
            for frame in range(1, 600, 20):
                go, stop = chance.choice([("right", "left")] * 2 + [("left", "right")])
                script += f"at {frame} hold {go}\nat {frame} release {stop}\n"
                script += f"at {frame} {chance.choice(['hold', 'release'])} jump\n"
            name = "w.world" if case % 2 else "w.ldtk"
            traces = []
            for world in [Level("Whole", 0, 0, rows)], levels:
                self.write("a.scene", f"edition 2\nmap {write_world(self.folder, name, world)}\n{script}")
                traces.append(self.rows("a.scene", "--trace"))
            for whole, part in zip(*traces):
                middle = int(whole["x"]) + 6, int(whole["y"]) + 7
                corner = [value // 48 * 48 for value in middle]
                self.assertEqual(part, {**whole, "x": str(middle[0] - 6 - corner[0]), "y": str(middle[1] - 7 - corner[1])})
            crossings += sum(abs(int(a["x"]) - int(b["x"])) > 20 or abs(int(a["y"]) - int(b["y"])) > 20
                             for a, b in zip(traces[1], traces[1][1:]))
        self.assertGreater(crossings, 40)

    def test_the_hero_is_not_doubled_by_its_own_room_or_by_a_stand_in(self):
        for world in self.both(halls([HERO], [Thing(2, "player", "stand_in", 48, 24, h=24)])):
            self.passes(world, """
                at 1 hold right
                by 100 expect room == East
                at 100 release right
                at 100 hold left
                at 190 expect room == West
                during 0..190 expect count player == 1
                during 0..190 expect hero.grounded == true""")

    def test_a_second_player_and_what_is_persistent_come_along(self):
        for world in self.both(halls([HERO])):
            self.passes(world, """
                spawn player second x=0 y=36 w=8 h=12 seat=2
                spawn body pet x=80 y=0 persistent=true
                spawn body stranger x=70 y=32 walk=4
                at 1 set hero.x 87
                at 1 expect room == West
                at 20 expect room == West
                at 21 set hero.x 88
                at 21 expect room == Middle
                at 21 expect hero.x == -8
                at 21 expect second.x == -4
                at 21 expect second.y == 36
                at 21 expect pet.x == -16
                at 21 expect stranger is gone
                at 22 hold 2:right
                by 80 expect room == East
                at 80 expect count player == 2""")

    def test_any_type_can_travel(self):
        for world in self.both(halls()):
            self.passes(world, "spawn body b y=32 walk=2 travels=true\nat 100 expect room == East\nat 100 expect b.x == 8")

    def test_linear_layouts_follow_on(self):
        levels = [Level("A", 0, 0, HALL), Level("B", 0, 0, ["...."] * 5), Level("C", 0, 0, HALL)]
        for layout, last in ("LinearHorizontal", "160,0"), ("LinearVertical", "0,144"), ("GridVania", "0,0"):
            said = self.passes(write_world(self.folder, "w.ldtk", levels, layout), "spawn agent a order=rooms\nframes 1")
            self.assertIn(f"room C at {last},96,64 world 1 depth 0", said)
        write_world(self.folder, "w.ldtk", levels, "LinearVertical")
        self.passes("w.ldtk level=B", "spawn player p x=8\nat 60 expect room == C\nat 60 expect p.y == 24")

    def test_another_depth_or_a_gap_is_no_neighbour(self):
        levels = halls([HERO])
        levels[1].depth = 1
        self.passes(write_world(self.folder, "w.ldtk", levels),
                    "at 1 hold right\nduring 0..120 expect room == West\nat 120 expect hero is outside")

    def test_restart_goto_and_travel(self):
        for world in self.both(halls([HERO])):
            self.passes(world, """
                spawn agent a x=40 y=10
                at 1 set hero.air_jumps 5
                at 2 set a.order "travel East"
                at 2 expect room == East
                at 2 expect hero.x == 40
                at 2 expect hero.y == 10
                at 30 expect hero.y == 24
                at 31 set a.order restart
                at 31 expect hero.y == 10
                at 32 set a.order "goto Middle"
                at 32 expect hero.air_jumps == 5
                at 33 set a.order "goto West"
                at 33 expect hero.air_jumps == 0
                at 33 expect hero.x == 16
                during 0..40 expect count player == 1""")

    def test_edition_1_and_a_sized_room_have_one_level(self):
        write_world(self.folder, "w.ldtk", halls([HERO]))
        for head in "", "edition 2\nroom 96 64\n":
            self.call("run", self.write("a.scene", head + "map w.ldtk\nat 1 hold right\nat 90 expect hero is outside"))

    def test_solve_finds_its_way_through_rooms(self):
        for world in self.both(halls([HERO])):
            self.write("a.scene", f"edition 2\nmap {world}")
            self.call("solve", "a.scene", "--goal", "room == East", "-o", "b.scene", "--seconds", 100)
            self.call("test", "b.scene", "--check")


class Games(WorldTest):
    def test_one_line_names_a_world_and_it_starts_with_its_traveller(self):
        for world in self.both(halls([], [HERO])):
            self.write("a.scene", "start Middle\nat 1 hold right\nat 60 expect room == East")
            self.call("run", "a.scene", env={"WORLD": world})
            self.call("pack", "-o", ".", env={"WORLD": world})
            self.passes(world, "at 0 expect room == Middle\nat 1 hold left\nat 40 expect room == West", env={"WORLD": world})

    def test_a_room_names_one_level(self):
        for world in self.both(halls([], [HERO])):
            self.write("a.scene", "start one\nat 1 hold right\nat 90 expect room == one\nat 90 expect hero is outside")
            self.call("run", "a.scene", env={"ROOM": f"{world}#Middle"})
            said = self.call("run", "a.scene", env={"ROOM": f"{world}#Midle"}, status=2).stderr
            self.assertRegex(said, f"{world}.*unknown level 'Midle'; the levels are: West, Middle, East")


class Patterns(WorldTest):
    def write_patterned(self, regexp):
        write_world(self.folder, "w.world", halls())
        for name in "p-1_0.tmx", "p0_0.tmx", "p1_0.tmx", "p1_0.tmx~":
            self.write(name, tmx([], Level("", 0, 0, HALL)))
        pattern = {"regexp": regexp, "multiplierX": 96, "multiplierY": 64, "offsetY": 32}
        return self.write("w.world", json.dumps({"patterns": [pattern], "maps": [{"fileName": "East.tmx", "x": 192, "y": 32}]}))

    def test_names_give_places(self):
        said = self.passes(self.write_patterned(r"p(-?\d+)_(\d+)\.tmx") + " level=p-1_0", """
            spawn agent a order=rooms
            spawn body b y=32 walk=3 travels=true
            at 100 expect room == East""")
        self.assertEqual([line.split(",96")[0] for line in said.splitlines()],
                         ["room East at 192,32", "room p-1_0 at -96,32", "room p0_0 at 0,32", "room p1_0 at 96,32"])

    def test_bad_patterns_are_named(self):
        self.refused("run", self.write_patterned(r"p(\d+"), saying="the pattern 'p(\\d+': missing closing parenthesis")
        self.refused("run", self.write_patterned(r"p(\d+)"), saying="needs two captures, for x and y, and has 1")
        self.write("a" * 60, "")
        self.refused("run", self.write_patterned(r"(a*)*(\d)"), saying="past the limit of 100000 steps")


class Faults(WorldTest):
    def test_a_missing_or_damaged_level_is_named(self):
        write_world(self.folder, "w.world", halls())
        self.write("East.tmx", tmx([], Level("", 0, 0, HALL))[:200])
        self.refused("run", "w.world", saying="East.tmx:5: ")
        (self.folder / "East.tmx").unlink()
        self.refused("run", "w.world", saying="w.world: the level 'East': the file 'East.tmx': cannot open")
        self.write("w.world", '{"maps": [{"fileName": "w.world"}]}')
        self.refused("run", "w.world", saying="a world cannot hold another")
        self.refused("run", self.write("w.world", '{"maps": []}'), saying="the world lists no map")
        self.refused("run", self.write("w.world", TILESET), saying="not an LDtk project or a Tiled world")

    def test_an_object_in_a_project_is_named(self):
        write_world(self.folder, "w.ldtk", halls([], [Thing(5, "block", "lift", 0, 16, {"spin": "fast"})]))
        self.refused("run", "w.ldtk", saying="w.ldtk: the level 'Middle': the object 'lift' at 0, 16: the property spin")

    def test_limits_cover_the_whole_world(self):
        self.write("w.world", json.dumps({"maps": [{"fileName": f"{i}.tmx"} for i in range(4097)]}))
        self.refused("run", "w.world", saying="a world is limited to 4096 levels")
        for i in range(40):
            self.write(f"{i}.tmx", '<map width="4096" height="4096" tilewidth="16" tileheight="16"><objectgroup name="solid">'
                                   '<object width="9" height="9"/></objectgroup></map>')
        self.write("w.world", json.dumps({"maps": [{"fileName": f"{i}.tmx"} for i in range(40)]}))
        self.refused("run", "w.world", saying="past the limit of 512 MiB")


if __name__ == "__main__":
    unittest.main()
