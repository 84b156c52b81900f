"""`render -o OUT.gif`, against what `render` draws of the same frames."""

import struct
import unittest

from support import CommandTest, png

SCENE = "room 40 24\nsolid rect 0 20 40 4\nspawn body a w=4 h=4 walk=2 gravity=0.5\nframes 11\n"


def decompress(data, least):
    bits, at, out, clear = int.from_bytes(data, "little"), 0, b"", 1 << least
    size, table, last = least + 1, [], b""
    while (code := bits >> at & (1 << size) - 1) != clear + 1:
        at += size
        if code == clear:
            size, table, last = least + 1, [bytes([n]) for n in range(clear)] + [b"", b""], b""
            continue
        word = table[code] if code < len(table) else last + last[:1]
        if last:
            table.append(last + word[:1])
        size += len(table) == 1 << size and size < 12
        out, last = out + word, word
    return out


def read_gif(path):
    """Pairs of a delay and all that then shows, as rows of (r, g, b, 255)."""
    with open(path, "rb") as file:
        def blocks():
            return b"".join(iter(lambda: file.read(file.read(1)[0]), b""))

        signature, width, height = struct.unpack("<6sHH3x", file.read(13))
        assert signature == b"GIF89a"
        shown, pictures = [[None] * width for _ in range(height)], []
        while (kind := file.read(1)) != b";":
            if kind == b"!":
                label, data = file.read(1), blocks()
                if label == b"\xf9":
                    delay, unchanged = struct.unpack("<xHB", data)
                continue
            left, top, w, _, flags = struct.unpack("<4HB", file.read(9))
            palette = list(struct.iter_unpack("3B", file.read(6 << (flags & 7))))
            least = file.read(1)[0]
            for i, index in enumerate(decompress(blocks(), least)):
                if index != unchanged:
                    shown[top + i // w][left + i % w] = (*palette[index], 255)
            pictures.append((delay, [row[:] for row in shown]))
    return pictures


class Gif(CommandTest):
    def animate(self, scene, *flags):
        self.call("render", scene, "-o", "a.gif", *flags)
        return read_gif(self.folder / "a.gif")

    def still(self, scene, frame, *flags):
        self.call("render", scene, "-o", "still.png", "--frame", frame, "--background", *flags)
        return self.picture("still.png")

    def test_it_has_every_second_frame_and_the_last_exactly_and_at_the_games_speed(self):
        delays, pictures = zip(*self.animate(self.write("a.scene", SCENE)))
        self.assertEqual(list(pictures), [self.still("a.scene", frame) for frame in (0, 2, 4, 6, 8, 10, 11)])
        self.assertEqual(sum(delays[:6]), 20)

    def test_a_range_an_area_and_a_scale(self):
        flags = ["--area", "4,2,20,20", "--scale", 2]
        pictures = [picture for _, picture in self.animate(self.write("a.scene", SCENE), "--frame", "5..7", *flags)]
        self.assertEqual(pictures, [self.still("a.scene", frame, *flags) for frame in (5, 7)])

    def test_a_large_room_is_seen_through_the_camera(self):
        self.write("a.scene", "room 2400 16\nspawn body a x=1000 vx=5\nframes 2")
        self.assertEqual(self.animate("a.scene")[-1][1], self.still("a.scene", 2, "--view"))

    def test_too_many_colours_are_drawn_nearly(self):
        rows = [[(8 * x, 8 * y, 100, 255) for x in range(32)] for y in range(32)]
        self.write("a.png", png(rows))
        ((_, picture),) = self.animate("a.png")
        errors = [abs(a - b) for pair in zip(sum(picture, []), sum(self.still("a.png", 0), [])) for a, b in zip(*pair)]
        self.assertIn(max(errors), range(1, 33))

    def test_what_cannot_be_written_is_refused_and_leaves_the_old_file(self):
        self.write("a.gif", "old")
        self.refused("render", self.write("a.scene", SCENE), "-o", "a.gif", "--frame", 36001, saying="limited to 36000 frames")
        self.refused("render", "a.scene", "-o", "a.png", "--frame", "1..2", saying="a PNG has one frame")
        self.assertEqual(self.read("a.gif"), "old")


if __name__ == "__main__":
    unittest.main()
