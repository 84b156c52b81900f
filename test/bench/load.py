"""Loads a map of 1,000 x 1,000 tiles of 16 px, saved in each way, with `pixelstep run`.

Its arguments are the program and a folder to work in. It prints each whole process's least CPU
time in three runs and its peak memory. Only a wrong result makes it fail.
"""

import base64
import json
import os
import random
import struct
import subprocess
import sys
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "commands"))
from support import png

SIDE, STOREY, MIRRORED = 1000, 25, 1 << 31
ROCKS, STEEP, LOW, HIGH, PLANK, PLANT = (1, 2, 3, 4), 5, 6, 7, 8, 9
OUTLINES = {STEEP: "0,16 16,0 16,16", LOW: "0,16 16,8 16,16", HIGH: "0,8 16,0 16,16 0,16"}
Layers = dict[str, list[int]]


def hills(chance: random.Random) -> list[tuple[int, int]]:
    """For each column, how many full tiles high the ground is, and the slope on top or 0."""
    columns, height = [(8, 0)] * 2, 8
    while len(columns) < SIDE:
        ramp = chance.choice([[], [STEEP], [LOW, HIGH]])
        rising = chance.randrange(4, 14) > height
        for _ in range(chance.randint(1, 3)):
            if not ramp:
                columns.append((height, 0))
            elif rising:
                columns += [(height, tile) for tile in ramp]
                height += 1
            else:
                height -= 1
                columns += [(height, tile | MIRRORED) for tile in reversed(ramp)]
    return columns[:SIDE]


def landscape() -> Layers:
    """Forty storeys of hills, with planks above them, a full backdrop and plants in front."""
    chance = random.Random(1)
    ground, plants = [0] * SIDE**2, [0] * SIDE**2
    for floor in range(STOREY, SIDE + 1, STOREY):
        for x, (height, slope) in enumerate(hills(chance)):
            for y in range(floor - height, floor):
                ground[y * SIDE + x] = chance.choice(ROCKS)
            above = (floor - height - 1) * SIDE + x
            ground[above] = slope
            plants[above] = PLANT if not slope and chance.random() < 0.3 else 0
            ground[(floor - 21) * SIDE + x] = PLANK if x % 20 < 5 else 0
    return {"Backdrop": chance.choices(ROCKS, k=SIDE**2), "Ground": ground, "Plants": plants}


def tmx(layers: Layers, data: str) -> str:
    def csv(cells: list[int]) -> str:
        return ",".join(map(str, cells))

    def chunk(cells: list[int], x: int, y: int) -> str:
        rows = (cells[row * SIDE + x : row * SIDE + x + 20] for row in range(y, y + 20))
        return f'<chunk x="{x}" y="{y}" width="20" height="20">{",".join(map(csv, rows))}</chunk>\n'

    def encode(cells: list[int]) -> str:
        if data == "zlib":
            packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(cells)}I", *cells)))
            return f'<data encoding="base64" compression="zlib">{packed.decode()}</data>'
        if data == "xml":
            return "<data>" + "".join(f'<tile gid="{c}"/>\n' if c else "<tile/>\n" for c in cells) + "</data>"
        corners = [(x, y) for y in range(0, SIDE, 20) for x in range(0, SIDE, 20)]
        text = "".join(chunk(cells, x, y) for x, y in corners) if data == "chunks" else csv(cells)
        return f'<data encoding="csv">{text}</data>'

    size = f'width="{SIDE}" height="{SIDE}"'
    body = "".join(f'<layer name="{name}" {size}>{encode(cells)}</layer>' for name, cells in layers.items())
    return (
        f'<map {size} tilewidth="16" tileheight="16" infinite="{int(data == "chunks")}">'
        f'<tileset firstgid="1" source="tiles.tsx"/>{body}</map>'
    )


def tmj(layers: Layers) -> str:
    size = {"width": SIDE, "height": SIDE}
    return json.dumps(
        {
            **size,
            "tilewidth": 16,
            "tileheight": 16,
            "tilesets": [{"firstgid": 1, "source": "tiles.tsx"}],
            "layers": [{"type": "tilelayer", "name": name, **size, "data": cells} for name, cells in layers.items()],
        }
    )


def write_maps() -> None:
    Path("tiles.png").write_bytes(png([[(90, 160, 90, 255)] * 16 * PLANT] * 16))
    tiles = "".join(
        f'<tile id="{gid - 1}"><objectgroup><object><polygon points="{points}"/></object></objectgroup></tile>'
        for gid, points in OUTLINES.items()
    )
    Path("tiles.tsx").write_text(
        f'<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/>{tiles}<tile id="{PLANK - 1}">'
        '<properties><property name="oneway" value="true"/></properties></tile></tileset>'
    )
    layers = landscape()
    for data in "csv", "zlib", "chunks", "xml":
        Path(f"hills-{data}.tmx").write_text(tmx(layers, data))
    Path("hills.tmj").write_text(tmj(layers))
    Path("all-slopes.tmx").write_text(tmx({"Ground": [STEEP, STEEP | MIRRORED] * (SIDE**2 // 2)}, "zlib"))


def measure(program: str, name: str) -> None:
    walk = "spawn body a x=0 y=15852 w=12 h=20 gravity=0.25 walk=4\nduring 0..500 expect a.grounded == true\n"
    check = walk + "at 500 expect a.x == 2000" if "hills" in name else (
        "spawn body a x=15990 y=15998 w=1 h=1\nat 0 expect a.embedded == true"
    )
    Path("load.scene").write_text(f"map {name}\n{check}\n")
    seconds, megabytes = [], []
    for _ in range(3):
        child = subprocess.Popen([program, "run", "load.scene"], stdout=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode:
            sys.exit(f"{name} did not load as it should")
        seconds.append(usage.ru_utime + usage.ru_stime)
        megabytes.append(usage.ru_maxrss * 1024 / 1e6)
    print(f"{name:18}{os.path.getsize(name) / 1e6:6.1f} MB file {min(seconds):6.2f} s {max(megabytes):5.0f} MB")


def main() -> None:
    program = os.path.abspath(sys.argv[1])
    os.makedirs(sys.argv[2], exist_ok=True)
    os.chdir(sys.argv[2])
    # In a process of its own, since a child's peak memory starts from its parent's.
    if os.fork() == 0:
        write_maps()
        return
    if os.wait()[1]:
        sys.exit("the maps could not be written")
    print("Loading 1,000 x 1,000 tiles of 16 px (must be under 1 s and 150 MB)")
    for name in sorted(path.name for path in Path().glob("*.tm?")):
        measure(program, name)


if __name__ == "__main__":
    main()
