"""`render`."""

import unittest

from support import CommandTest, png

WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)
SCENE = """
    room 12 6
    solid rect 0 5 20 4
    solid polygon 8 5 12 1 12 5
    oneway rect 0 3 3 1
    spawn body a x=1 y=0 w=2 h=2 vx=2
    frames 2
"""


class Render(CommandTest):
    def draw(self, *flags, scene=SCENE):
        self.call("render", self.write("a.scene", scene), "-o", "a.png", *flags, env={"SDL_VIDEODRIVER": "none"})
        return self.picture("a.png")

    def drawn(self, *flags):
        return ["".join(".#"[pixel[3] > 0] for pixel in row) for row in self.draw(*flags)]

    def test_solids_are_the_terrain_alone_in_white_on_black(self):
        rows = self.draw("--solids", scene=SCENE + "spawn block b x=4 w=2 h=2")
        seen = ["".join({WHITE: "#", BLACK: "."}[pixel] for pixel in row) for row in rows]
        wanted = ["............", "...........#", "..........##", ".........###", "........####", "############"]
        self.assertEqual(seen, wanted)

    def test_the_room_is_drawn_at_a_frame_and_is_otherwise_transparent(self):
        first = self.drawn()
        self.assertEqual((first[0], first[3][:4], first[5]), (".##.........", "###.", "############"))
        self.assertEqual(self.drawn("--frame", 4)[0], ".........##.")

    def test_trails_run_to_the_last_frame(self):
        self.assertEqual(self.drawn("--trails")[:2], [".....##.....", "..#####....#"])

    def test_area_and_scale(self):
        self.assertEqual(self.drawn("--area", "0,-1,4,2", "--scale", 2), ["........"] * 2 + ["..####.."] * 2)

    def test_background_fills_the_rest(self):
        self.assertEqual(self.drawn("--background"), ["#" * 12] * 6)

    def test_an_image_is_a_level(self):
        self.write("level.png", png([[(9, 9, 9, 0), (9, 9, 9, 1)]]))
        self.call("render", "--solids", "--output=mask.png", "level.png")
        self.assertEqual(self.picture("mask.png"), [[BLACK, WHITE]])

    def test_a_huge_room_is_refused_but_part_of_it_can_be_drawn(self):
        scene = "room 65536 4096\nsolid rect 60001 4000 1 1"
        self.refused("render", self.write("a.scene", scene), "-o", "a.png", saying="past the limit of 67108864")
        self.assertEqual(self.draw("--solids", "--area", "60000,4000,2,1", scene=scene), [[BLACK, WHITE]])

    def test_it_never_replaces_its_input(self):
        level = png([[BLACK]])
        self.write("a.png", level)
        self.write("a.scene", "solid image a.png")
        self.refused("render", "a.scene", "-o", "./a.png", saying="one of the files being drawn")
        self.refused("render", "a.png", "-o", "a.scene", saying="should end in .png")
        self.refused("render", "a.scene", saying="-o OUT.png")
        self.assertEqual(((self.folder / "a.png").read_bytes(), self.read("a.scene")), (level, "solid image a.png"))


if __name__ == "__main__":
    unittest.main()
