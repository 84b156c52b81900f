"""Fonts from files, in the game in writer.c. $WRITER names it."""

import os
import random
import unittest
from pathlib import Path

from support import PIXELSTEP, CommandTest, png
from truetype import font

GLYPHS = {
    " ": [".."],
    "j": ["...", "...", ".#.", "...", ".#.", ".#.", ".#.", "#.."],
    "é": ["..#.", ".#..", "###.", "###.", "#...", "###."],
    "ж": ["......", "......", "#.#.#.", ".###..", "#.#.#.", "#.#.#."],
}
LINE = [
    "..#............",
    ".#.............",
    "###.#.#.#....#.",
    "###..###.......",
    "#...#.#.#....#.",
    "###.#.#.#....#.",
    ".............#.",
    "............#..",
]


class Fonts(CommandTest):
    program = Path(os.environ.get("WRITER", PIXELSTEP.parent / "test/fonts/writer")).resolve()

    def setUp(self):
        super().setUp()
        self.write("own.ttf", font(GLYPHS))
        self.env = {"FOLDER": str(self.folder), "FONT": "own.ttf", "SIZE": "8"}
        self.say("e\u0301ж j")

    def say(self, text):
        self.write("page.scene", f'room 15 8\nspawn label l text="{text}"\nframes 3\n')

    def render(self, status=0, **env):
        return self.call("render", "page.scene", "-o", "out.png", env={**self.env, **env}, status=status)

    def drawn(self):
        return ["".join({0: ".", 255: "#"}.get(pixel[3], "?") for pixel in row) for row in self.picture("out.png")]

    def test_a_pixel_font_is_exact_at_its_size_and_at_multiples(self):
        for smooth in "01":
            self.assertEqual(self.render(SMOOTH=smooth).stderr, "")
            self.assertEqual(self.drawn(), LINE)
        self.render(SIZE="16")
        self.assertEqual(self.drawn(), ["".join(2 * pixel for pixel in LINE[y // 2])[:15] for y in range(8)])

    def test_only_a_smooth_font_has_soft_edges(self):
        for smooth in "01":
            self.render(SIZE="11", SMOOTH=smooth)
            self.assertEqual("?" in "".join(self.drawn()), smooth == "1")

    def test_a_glyph_that_is_not_kept_is_warned_of_once_with_no_window(self):
        self.say("жjжé")
        said = self.call("test", "page.scene", "--check", env={**self.env, "CHARACTERS": "e\u0301"}).stderr
        self.assertEqual(said.count("warning"), 1, said)
        self.assertIn("the font 'own' has no glyph for U+0436 'ж'", said)

    def test_a_sheet_is_read_from_an_image(self):
        self.write("own.png", png([[(255, 255, 255, 255 * (pixel == "#")) for pixel in row] for row in ("#.##", ".##.")]))
        self.say("жé")
        self.render(FONT="own.png", SIZE="0", CELL="2", CHARACTERS="éж")
        self.assertEqual([row[:5] for row in self.drawn()[:2]], ["###..", "#..#."])

    def test_a_pack_has_the_glyphs_and_not_the_file(self):
        self.call("pack", "-o", self.folder, env=self.env)
        pack = (self.folder / "game.data").read_bytes()
        self.assertNotIn(b"glyf", pack)
        self.write("packed", self.program.read_bytes() + pack)
        (self.folder / "own.ttf").unlink()
        self.program = self.folder / "packed"
        self.program.chmod(0o755)
        self.render()
        self.assertEqual(self.drawn(), LINE)

    def test_a_wrong_font_names_its_file_and_the_cause(self):
        self.write("cut.ttf", font(GLYPHS)[:-20])
        self.write("text.ttf", "<html>")
        self.write("own.png", png([[(0, 0, 0, 0)]]))
        for env, message in [
            ({"FONT": "gone.ttf"}, "gone.ttf: cannot open"),
            ({"FONT": "cut.ttf"}, "cut.ttf: the font 'own' is damaged"),
            ({"FONT": "text.ttf"}, "text.ttf: the font 'own' is damaged, or is not TrueType"),
            ({"FONT": "own.png"}, "a sheet of glyphs has cells, and no size"),
            ({"SIZE": "0"}, "own.ttf: the font 'own' needs a size from 1 to 256, not 0"),
            ({"SIZE": "257"}, "needs a size from 1 to 256, not 257"),
        ]:
            with self.subTest(env):
                self.assertIn(message, self.render(status=2, **env).stderr)

    def test_too_many_pixels_are_refused(self):
        self.write("own.ttf", font({chr(0x4E00 + i): ["#", *["."] * 6, ".......#"] for i in range(300)}))
        self.assertIn("list the `characters`", self.render(status=2, SIZE="256", SMOOTH="1").stderr)

    def test_damage_never_crashes(self):
        chance = random.Random(1)
        for _ in range(10):
            data = bytearray(font(GLYPHS))
            for _ in range(8):
                data[chance.randrange(len(data))] = chance.randrange(256)
            self.write("own.ttf", bytes(data))
            self.assertIn(self.render(status=None).returncode, (0, 2))


if __name__ == "__main__":
    unittest.main()
