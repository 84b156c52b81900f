"""References, paths, and what rooms remember."""

import shutil
import unittest
from pathlib import Path

from editors import HALL, HERO, Level, Ref, Thing, WorldTest, halls, tmx, write_world
from support import png

REPORTED = Path(__file__).parent / "reported"


class Reported(WorldTest):
    def test_reference(self):
        shutil.copy(REPORTED / "reference/map.tmx", self.folder)
        for edition in 1, 2:
            self.write("a.scene", f"edition {edition}\nmap map.tmx\nat 0 expect a.linked == true\nat 0 expect b.destination == 0")
            self.assertEqual(self.call("run", "a.scene").stderr, "")
            self.call("test", "a.scene", "--update")
            self.assertIn("destination=b", self.read("a.golden"))

    def test_feet_origin(self):
        shutil.copy(REPORTED / "feet-origin/map.tmx", self.folder)
        red = (255, 0, 0, 255)
        self.write("beetle.png", png([[red] * 20] * 16))

        def drawn(edition):
            self.call("render", self.write("a.scene", f"edition {edition}\nmap map.tmx"), "-o", "a.png")
            spots = [(x, y) for y, row in enumerate(self.picture("a.png")) for x, it in enumerate(row) if it == red]
            return min(spots), max(spots)

        self.assertEqual(drawn(2), ((40, 48), (59, 63)))
        self.assertEqual(self.rows("a.scene")[0]["grounded"], "1")
        self.assertEqual(drawn(1), ((32, 32), (51, 47)))
        self.write("map.tmx", self.read("map.tmx").replace("beetle", "boxed"))
        self.passes("map.tmx", "at 0 expect b.w == 10")


class References(WorldTest):
    def test_within_a_room_either_way_round(self):
        things = [HERO, Thing(2, "teleporter", "a", 16, 32, {"destination": Ref(3)}),
                  Thing(3, "teleporter", "b", 64, 16, {"destination": Ref(2)})]
        for world in self.both(halls(things)):
            self.passes(world, """
                at 0 expect a.linked == true
                at 0 expect b.linked == true
                at 0 expect a.linked_at_create == false
                at 0 expect b.linked_at_create == true
                at 1 set a.vx 7
                at 1 set b.destination 0
                at 2 press down
                at 2 expect hero.x == 64
                at 2 expect a.vx == 7""")

    def test_into_another_level_even_to_what_spawns_nothing(self):
        levels = halls([HERO, Thing(2, "teleporter", "a", 16, 32, {"destination": Ref(3)})], [],
                       [Thing(3, "", "mark", 48, 32, w=32)])
        for world in self.both(levels):
            self.passes(world, "at 2 press down\nat 2 expect room == East\nat 2 expect hero.x == 56\nat 2 expect hero.y == 24")

    def test_between_levels_that_are_rooms_by_themselves(self):
        write_world(self.folder, "w.ldtk", halls([HERO, Thing(2, "teleporter", "a", 16, 32, {"destination": Ref(3)})],
                                                 [Thing(3, "teleporter", "b", 64, 32)]))
        self.write("a.scene", "start one\nat 2 press down\nat 2 expect room == other\nat 2 expect hero meets b")
        self.call("run", "a.scene", env={"ROOM": "w.ldtk#West", "OTHER_ROOM": "w.ldtk#Middle"})
        write_world(self.folder, "w.world", halls([HERO, Thing(2, "teleporter", "a", 16, 32, {"destination": "other/b"})],
                                                  [Thing(3, "teleporter", "b", 64, 32)]))
        self.call("run", "a.scene", env={"ROOM": "West.tmx", "OTHER_ROOM": "Middle.tmx"})
        self.write("a.scene", "start one\nat 2 press down")
        said = self.call("run", "a.scene", env={"ROOM": "w.ldtk#West"}, status=2).stderr
        self.assertIn("the object 'iid-3' is in a level that is not one of the rooms", said)

    def test_an_array_sets_an_array(self):
        write_world(self.folder, "w.ldtk", halls([Thing(2, "teleporter", "a", 0, 0, {"others": [Ref(3), Ref(2)]}),
                                                  Thing(3, "teleporter", "b", 0, 0)]))
        self.assertEqual(self.passes("w.ldtk", "", "--update"), "")
        self.assertIn("others[0]=b others[1]=a", self.read("a.golden"))

    def test_a_doorway_and_an_unknown_class_that_is_taken_for_one(self):
        levels = halls([HERO, Thing(2, "Hatch", "a", 16, 32, {"to": Ref(3)})], [],
                       [Thing(3, "doorway", "b", 64, 32, {"destination": Ref(2)})])
        said = self.passes(write_world(self.folder, "w.ldtk", levels), """
            at 2 press up
            during 2..9 expect room == East
            at 10 press up
            at 10 expect room == West
            at 10 expect hero.x == 16""")
        self.assertRegex(said, "doorways.*: Hatch\n$")

    def test_a_broken_one_names_the_file_and_the_object(self):
        levels = halls([Thing(2, "teleporter", "a", 0, 0, {"destination": Ref(77)})])
        tail = "its 'destination' refers to the object "
        self.refused("run", write_world(self.folder, "w.ldtk", levels),
                     saying=f"w.ldtk: the level 'West': the object 'a' (id iid-2): {tail}iid-77, which does not exist")
        self.refused("run", write_world(self.folder, "w.world", levels),
                     saying=f"West.tmx:4: the level 'West': the object 'a' (id 2): {tail}77, which does not exist")
        self.assertIn(f"warning: the object 'a' (id 2): {tail}77", self.call("run", self.write("a.scene", "map West.tmx")).stderr)
        levels[0].things[0].fields["destination"] = "Nowhere/door"
        self.refused("run", write_world(self.folder, "w.world", levels), saying=f"{tail}Nowhere/door,")
        levels[0].things[0] = Thing(2, "Unknown", "a", 0, 0, {"destination": Ref(77)})
        self.refused("run", write_world(self.folder, "w.ldtk", levels), saying=f"{tail}iid-77,")

    def test_an_instance_knows_its_id_in_the_editor(self):
        for world in self.both(halls([HERO])):
            said = self.passes(world, 'spawn agent a order="object hero"\nframes 1')
            self.assertRegex(said, "^object (iid-)?1 in West at 16,24,16,24 ")


class Paths(WorldTest):
    def write_map(self, things, extra):
        level = Level("West", 0, 0, HALL, things)
        write_world(self.folder, "w.world", [level])
        return self.write("West.tmx", tmx([level], level, extra))

    def test_points_arrive_as_a_path(self):
        for points, wanted in ([(1, 0), (3, 2)], "24,8 56,40"), ((2, 2), "40,40"):
            write_world(self.folder, "w.ldtk", halls([Thing(2, "agent", "a", 16, 32, {"subject": points, "order": "subject"})]))
            self.assertRegex(self.passes("w.ldtk", "frames 1"), f"^object iid-2.subject in West .* closed from 24,40: {wanted}\n$")
        self.write_map([Thing(2, "agent", "a", 0, 0, {"subject": Ref(2), "order": "subject"})],
                       '<object id="9" x="10" y="20" rotation="90"><polyline points="0,0 5,0 5,3"/></object>')
        self.write("West.tmx", self.read("West.tmx").replace('value="2"', 'value="9"'))
        self.assertRegex(self.passes("West.tmx", "frames 1"), "^object 9 .* from 10,20: 10,20 10,25 7,25\n$")

    def test_a_block_carries_its_rider_to_and_fro(self):
        lift = Thing(2, "block", "lift", 16, 16, {"path": [(4, 1), (4, -3)], "speed": "2", "rest": "5"})
        self.passes(write_world(self.folder, "w.ldtk", halls([lift])), """
            spawn body rider x=16 y=0 gravity=0.5
            at 24 expect lift.x == 64
            at 24 expect lift.y == 16
            during 56..61 expect lift.y == -48
            at 62 expect lift.y == -46
            during 117..122 expect lift.x == 16
            at 117 expect lift.y == 16
            during 0..300 expect rider.x == lift.x
            during 0..300 expect rider.grounded == true""")

    def test_a_block_goes_round_a_polygon_without_drifting(self):
        self.write_map([Thing(2, "block", "lift", 50, 7, {"path": "9", "speed": "0.3"})],
                       '<object id="9" x="3" y="4"><polygon points="0,0 40,0 40,30"/></object>')
        self.passes("West.tmx", """
            at 100 expect lift.x == 80
            at 300 expect lift.x == 74
            at 300 expect lift.y == 25
            at 4000 expect lift.x == 50
            at 4000 expect lift.y == 7""")

    def test_a_polyline_that_is_a_block_and_a_lone_point(self):
        self.write_map([Thing(2, "block", "lift", 0, 0, {"path": "stop"})],
                       '<object id="8" name="own" type="block" x="30" y="4"><polyline points="0,0 0,20"/></object>'
                       '<object id="9" name="stop" x="38" y="8"><point/></object>')
        self.passes("West.tmx", "at 20 expect own.y == 24\nat 40 expect own.y == 4\nat 30 expect lift.x == 30\nat 60 expect lift.x == 0")
        self.call("run", self.write("a.scene", "map West.tmx\nat 20 expect own.y == 4\nat 20 expect lift.x == 0"))


class Memory(WorldTest):
    def keep(self):
        return halls([HERO, Thing(2, "key", "key", 48, 32), Thing(3, "key", "crumb", 64, 32, {"remembered": "false"})],
                     [Thing(4, "gate", "gate", 48, 0, {"key": Ref(2)}, h=48)])

    def test_a_key_stays_gone_and_a_gate_as_it_was_left(self):
        for world in self.both(self.keep()):
            self.passes(world, """
                at 1 hold right
                at 50 expect room == Middle
                at 50 set gate.strength_left 0
                at 50 set gate.sign "a long way round, 100% = é"
                at 50 set gate.y -4
                at 50 set gate.alarm3 500
                at 90 expect room == East
                at 90 release right
                at 90 hold left
                at 125 expect gate.visits == 2
                at 125 expect gate.open == true
                at 125 expect gate.strength_left == 0
                at 125 expect gate.sign == "a long way round, 100% = é"
                at 125 expect gate.y == -4
                at 125 expect gate.alarm3 > 400
                by 165 expect crumb exists
                during 30..165 expect key is gone
                at 165 expect room == West""")

    def test_it_is_in_the_hash(self):
        write_world(self.folder, "w.ldtk", self.keep())
        hashes = {
            self.call("run", self.write("a.scene", f"""
                edition 2
                map w.ldtk
                spawn agent a
                at 1 destroy {name}
                at 2 set a.order "travel East"
                """), "--hash").stdout
            for name in ["key", "crumb"]
        }
        self.assertEqual(len(hashes), 2)

    def test_text_outlasts_edits_of_the_map(self):
        for world in self.both(self.keep()):
            said = self.passes(world, """
                spawn agent a
                at 1 hold right
                at 50 set gate.sign "to the \\"sea\\""
                at 50 set a.order save""")
            text = said.removeprefix("saved ").strip()
            self.assertRegex(text, r"^rooms1 -(iid-|West/)2 \+(iid-|Middle/)4 layers=0 open=true .* sign=to%20the%20")
            edited = self.keep()
            edited[0].things.insert(0, Thing(9, "key", "new", 80, 0))
            edited[0].things[2].name = "renamed"
            edited[1].things[0].x = 64
            write_world(self.folder, world, edited[::-1])
            self.passes(world, f"""
                spawn agent a order="load {text} gone_field=3 visits=x -gone_object"
                at 1 expect renamed is gone
                at 1 expect new exists
                at 2 set a.order "travel Middle"
                at 2 expect gate.open == true
                at 2 expect gate.x == 64
                at 2 expect gate.visits == 2
                at 3 set a.order load
                at 3 expect gate.open == false
                at 4 set a.order "goto West"
                at 4 expect renamed exists""")

    def test_other_text_is_refused(self):
        write_world(self.folder, "w.ldtk", self.keep())
        for text in "rooms2 -iid-2", "rooms1 open=true", "rooms1 -iid-2 open=true", "rooms1 +iid-4 open":
            self.assertEqual(self.passes("w.ldtk", f'spawn agent a order="load {text}"\nat 2 expect key exists'), "not loaded\n")

    def test_solve_goes_back_for_a_key(self):
        levels = halls([Thing(2, "key", "key", 16, 32)],
                       [HERO, Thing(4, "gate", "gate", 48, -400, {"key": Ref(2)}, h=448)])
        self.write("a.scene", f"edition 2\nmap {write_world(self.folder, 'w.ldtk', levels)}")
        self.call("solve", "a.scene", "--goal", "room == East", "-o", "b.scene", "--seconds", 100)
        self.assertIn("hold left", self.read("b.scene"))


if __name__ == "__main__":
    unittest.main()
