"""Past a limit, the answer is an error that names it."""

import unittest

from support import CommandTest, png

BODY = "room 64 64\nspawn body a\n"
MASK = "mask m\n#.\n.#\nend\n"


class Limits(CommandTest):
    def test_numbers(self):
        cases = [
            ("spawn body b vx=nan", "vx: 'nan' is not a finite number"),
            ("spawn body b gravity=-Infinity", "gravity: '-Infinity' is not a finite number"),
            ("at 1 expect a.x < 1e999", "x: '1e999' is too large to be a finite number"),
            ("solid polygon 0 0 9 9 inf 0", "a point's x: 'inf' is not a finite number"),
            ("spawn body b x=2147483647", "x is 2147483647, past the limit of 1000000000"),
            ("at 1 set a.y -4294967296", "y is -4294967296, below the limit of -1000000000"),
            ("solid rect 0 0 2147483647 1", "the width is 2147483647, past the limit of 1000000000"),
            ("spawn body b vx=65537", "vx is 65537, past the limit of 65536"),
            ("spawn body b walk=1e12", "walk is 1000000000000, past the limit of 65536"),
            ("spawn body b climb=65", "climb is 65, past the limit of 64"),
            ("spawn body b w=0", "w is 0, below the limit of 1"),
            ("spawn body b xscale=0", "xscale is 0, which leaves a size below 1"),
            ("solid rect 0 0 1 -1", "the height is -1, below the limit of 1"),
            ("spawn body b h=16385", "h is 16385, past the limit of 16384"),
            ("spawn body b w=5000 h=5000", "a mask of 5000 x 5000 is past the limit of 16384 a side and 16777216"),
            ("at 9 set a.xscale 2000", "a mask of 32000 x 16 is past the limit"),
            ("frames 10000001", "frames is 10000001, past the limit of 10000000"),
            ("by 1e10 expect a.x > 0", "the frame is 1e10, past the limit of 10000000"),
            ("tiles 4097\n#\nend", "the tile size is 4097, past the limit of 4096"),
            ("tiles 4096\n" + "#" * 257 + "\nend", "the tiles go past a room's limit of 1048576"),
            ("seed 1e16", "the seed is 1e16, past the limit of 9007199254740991"),
            ("solid polygon" + " 1 1" * 4097, "a polygon is limited to 4096 points"),
            ("# " + "x" * 131072, "the line is past the limit of 131072 bytes"),
        ]
        self.check_refusals(BODY, [(text, "3: " + cause) for text, cause in cases])

    def test_rooms(self):
        cases = [
            ("room 0 9", "1: the room's width is 0, below the limit of 1"),
            ("room 9 1048577", "1: the room's height is 1048577, past the limit of 1048576"),
            ("room 1048576 4097", "1: a room of 1048576 x 4097 is past the limit"),
        ]
        self.check_refusals("", cases)

    def test_the_limits_themselves_are_allowed(self):
        scene = "room 1048576 4096\nspawn body a x=-1000000000 vx=-65536 w=16384 h=1024\nat 1 expect a.x == -1000000000"
        self.assertEqual(self.messages([scene], status=0), [""])

    def test_includes_that_go_round_or_multiply(self):
        self.refused("run", self.write("a.scene", "include a.scene"), saying="a.scene:1: includes form a cycle")
        for depth in range(8):
            self.write(f"{depth}.setup", f"include {depth + 1}.setup\n" * 9)
        self.write("8.setup", "")
        self.refused("run", "0.setup", saying="all that it includes are limited to 64 MiB")

    def test_an_endless_file(self):
        self.refused("run", "/dev/zero", saying="past the limit of 64 MiB")

    def test_short_scenes_that_ask_for_huge_work(self):
        self.write("padded.png", png([[(0, 0, 0, 255)]]) + bytes(1 << 20))
        most = "room 65536 65536\n" + "at 1 solid rect 0 0 65536 65536\n" * 170
        scenes = [
            most + "at 1 carve rect 0 0 65536 65536\n" * 30,
            most + "at 1 solid polygon" + "".join(f" {i * 16} {i % 2 * 65000}" for i in range(4096)),
            most + "at 1 solid image ../padded.png\n" * 1000,
        ]
        for message in self.messages(scenes, status=2):
            self.assertIn("past the limit on painting", message)
            self.assertGreater(int(message.split(":")[0]), 171)

    def test_a_crowd_pays_once_for_a_mask_that_it_shares(self):
        crowd = "".join(f"spawn body b{i} mask=m xscale=-256 yscale=256\n" for i in range(500))
        self.assertEqual(self.messages([BODY + MASK + crowd], status=0), [""])

    def test_golden_traces(self):
        start = "pixelstep trace 1\ntype * x=0 y=0 vx=0 vy=0 cx=0 cy=0\n"
        goldens = {
            "4096 types": "".join(f"type t{i}\n" for i in range(5000)),
            "131072 fields": "type *" + "".join(f" f{i}=0" for i in range(999)) + "".join(f"\ntype t{i}" for i in range(200)),
        }
        for number, text in enumerate(goldens.values()):
            self.write(f"many/{number:03}.golden", start + text)
        for message, limit in zip(self.messages([BODY] * len(goldens), status=2), goldens):
            self.assertIn("a golden trace is limited to " + limit, message)

    def test_a_golden_trace_whose_next_line_is_long_and_far_off(self):
        self.write("a.golden", f"pixelstep trace 1\n0 * room=(scene)\n{' ' * 4000000}999999 * random_draws=1\nend 999999\n")
        result = self.call("test", self.write("a.scene", "room 9 9"), status=1)
        self.assertIn("the scene now ends at frame 0, and the golden trace at frame 999999", result.stderr)


if __name__ == "__main__":
    unittest.main()
