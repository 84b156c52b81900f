"""Walks through three levels of LDtk's WorldMap_Free_layout.ldtk and back, and compares the room at
each stage with a picture made here from the level's own tiles and IntGrid.

.ci/maps runs it, with the program and that project as its arguments, in a folder that it may write to.
"""

import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "commands"))
from support import read_png

Pixel = tuple[int, ...]
Picture = list[list[Pixel]]

W, H, WALL = 12, 15, 1
STAGES = {10: "Entrance", 150: "Large_room", 280: "Dead_end_west", 400: "Large_room", 480: "Entrance"}
ROUTE = f"""
spawn player hero x=80 y=145 w={W} h={H}
always hero.embedded == false
at 1 hold right
at 2 hold jump
at 6 release right jump
at 6 hold left
at 49 expect hero.x == 361
at 49 expect hero.vx == -2.5
at 140 hold jump
at 150 expect hero.medium == water
at 157 release jump
at 187 hold jump
at 201 release jump
at 214 hold jump
at 225 release jump
at 230 hold jump
at 262 release left jump
at 301 hold right
at 350 hold jump
at 377 release jump
at 421 hold jump
"""


def read_sheet(path: Path) -> Picture:
    """An indexed Aseprite file with one cel that fills it. The engine's reader is not asked."""
    data = path.read_bytes()
    chunks, at = {}, 128 + 16
    while at < len(data):
        size, kind = struct.unpack_from("<IH", data, at)
        chunks[kind] = data[at + 6 : at + size]
        at += size
    palette = [tuple(entry) for entry in struct.iter_unpack("<2x4B", chunks[0x2019][20:])]
    palette[data[28]] = (0, 0, 0, 0)
    w, h = struct.unpack_from("<HH", chunks[0x2005], 16)
    indices = zlib.decompress(chunks[0x2005][20:])
    return [[palette[index] for index in indices[y * w : (y + 1) * w]] for y in range(h)]


def art_of(level: dict[str, Any], sheet: Picture) -> Picture:
    background = (*bytes.fromhex(level["__bgColor"][1:]), 255)
    picture: Picture = [[background] * level["pxWid"] for _ in range(level["pxHei"])]
    for layer in reversed(level["layerInstances"]):
        size = layer["__gridSize"]
        for tile in layer["autoLayerTiles"] + layer["gridTiles"]:
            (left, top), (u, v) = tile["px"], tile["src"]
            rows = sheet[v : v + size][:: -1 if tile["f"] & 2 else 1]
            for y, row in enumerate(rows, top):
                for x, pixel in enumerate(row[u : u + size][:: -1 if tile["f"] & 1 else 1], left):
                    if pixel[3] and 0 <= x < level["pxWid"] and 0 <= y < level["pxHei"]:
                        picture[y][x] = pixel
    return picture


def solids_of(level: dict[str, Any]) -> Picture:
    layer = next(layer for layer in level["layerInstances"] if layer["intGridCsv"])
    size, across = layer["__gridSize"], layer["__cWid"]
    return [
        [(255, 255, 255, 255) if layer["intGridCsv"][y // size * across + x // size] == WALL else (0, 0, 0, 255)
         for x in range(level["pxWid"])]
        for y in range(level["pxHei"])
    ]


def differences(ours: Picture, theirs: Picture) -> set[tuple[int, int]]:
    if (len(ours), len(ours[0])) != (len(theirs), len(theirs[0])):
        sys.exit("the picture is not the level's size")
    return {(x, y) for y, row in enumerate(ours) for x, pixel in enumerate(row) if pixel != theirs[y][x]}


def main() -> None:
    program, path = sys.argv[1], Path(sys.argv[2])
    levels = {level["identifier"]: level for level in json.loads(path.read_text("utf-8"))["levels"]}
    sheet = read_sheet(path.parent / "atlas/NuclearBlaze_by_deepnight.aseprite")
    rooms = "".join(f"at {frame} expect room == {name}\n" for frame, name in STAGES.items())
    Path("walk.scene").write_text(f'edition 2\nmap "{path}"{ROUTE}{rooms}', "utf-8")

    def call(command: str, *arguments: str) -> str:
        done = subprocess.run([program, command, "walk.scene", *arguments], capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
        return done.stdout

    def render(frame: int, flag: str) -> Picture:
        call("render", "--frame", str(frame), flag, "-o", "walk.png")
        picture: Picture = read_png("walk.png")
        return picture

    call("test", "--check")
    rows = [line.split(",") for line in call("run", "--trace").splitlines()]
    places = {int(row[0]): (int(row[2]), int(row[3])) for row in rows if row[1] == "hero"}
    for frame, name in STAGES.items():
        left, top = places[frame]
        hero = {(left + x, top + y) for x in range(W) for y in range(H)}
        wrong = differences(render(frame, "--background"), art_of(levels[name], sheet)) ^ hero
        wrong |= differences(render(frame, "--solids"), solids_of(levels[name]))
        if wrong:
            sys.exit(f"frame {frame}: {len(wrong)} pixels differ from {name}'s, such as {min(wrong)}")
        print(f"{path.name}, frame {frame}: the tiles and walls of {name}, and the hero")


if __name__ == "__main__":
    main()
