"""Images and maps as other programs save them."""

import json
import struct
import unittest
import zlib

from support import CommandTest, png, png_of

WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)


def grey_png(depth, shades, clear):
    """One row of greys, of which `clear` is transparent."""
    bits = "".join(f"{shade:0{depth}b}" for shade in shades)
    row = int(bits, 2).to_bytes(len(bits) // 8, "big")
    return png_of(
        (b"IHDR", struct.pack(">IIBBBBB", len(shades), 1, depth, 0, 0, 0, 0)),
        (b"tRNS", struct.pack(">H", clear)),
        (b"IDAT", zlib.compress(b"\0" + row)),
    )


class ForeignFiles(CommandTest):
    def solids(self, name):
        self.call("render", name, "--solids", "-o", "out.png")
        return "".join("#" if pixel == WHITE else "." for pixel in self.picture("out.png")[0])

    def test_a_grey_png_keeps_its_transparent_shade(self):
        for depth in (1, 2, 4, 8, 16):
            top = (1 << depth) - 1
            for clear, wanted in ((top, "###.###."), (0, "...#...#")):
                with self.subTest(depth=depth, clear=clear):
                    self.write("grey.png", grey_png(depth, [0, 0, 0, top] * 2, clear))
                    self.assertEqual(self.solids("grey.png"), wanted)
        self.write("grey.png", grey_png(8, [200, 7], 7))
        self.call("render", "grey.png", "-o", "out.png")
        self.assertEqual(self.picture("out.png")[0][0], (200, 200, 200, 255))

    def test_a_level_with_no_transparency_gets_a_warning(self):
        self.write("photo.png", png([[WHITE, BLACK]]))
        self.assertIn("no pixel is transparent", self.call("run", "photo.png").stderr)
        self.write("level.png", png([[WHITE, (0, 0, 0, 0)]]))
        self.assertEqual(self.call("run", "level.png").stderr, "")

    def test_tileds_own_tileset_need_not_be_a_file(self):
        for source in (":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"):
            self.write(
                "a.tmx",
                f"""<map width="1" height="1" tilewidth="2" tileheight="2">
                <tileset firstgid="1" source="{source}"/>
                <objectgroup name="solid"><object width="1" height="2"/></objectgroup></map>""",
            )
            self.assertEqual(self.solids("a.tmx"), "#.")

    def test_an_int_grid_value_goes_by_the_starts_of_its_words(self):
        empty = ["water", "deep_water", "DeepWater", "WATER2", "Spikes", "non_solid", "LongLadder"]
        solid = ["underwater_rock", "property", "placid", "ravine", "bladder"]
        values = [{"value": i + 1, "identifier": name} for i, name in enumerate(empty + solid)]
        layer = {
            "__identifier": "Collisions",
            "__type": "IntGrid",
            "__gridSize": 1,
            "__cWid": len(values),
            "__cHei": 1,
            "layerDefUid": 1,
            "intGridCsv": [value["value"] for value in values],
        }
        project = {
            "defs": {"layers": [{"uid": 1, "intGridValues": values}]},
            "levels": [{"pxWid": len(values), "pxHei": 1, "layerInstances": [layer]}],
        }
        self.write("a.ldtk", json.dumps(project))
        self.assertEqual(self.solids("a.ldtk"), "." * len(empty) + "#" * len(solid))


if __name__ == "__main__":
    unittest.main()
