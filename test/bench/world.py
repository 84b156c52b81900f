"""Writes a world of 200 rooms as LDtk and as Tiled would save it, and has world.c time each.

Its arguments are that program and a folder to work in. A room is 40 x 23 tiles of 16 px, with rock
round it, ledges, a backdrop and 30 objects; a corridor runs through each row of 20 rooms.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "commands"))
from support import png

ACROSS, DOWN, W, H, CELL, SHEET = 20, 10, 40, 23, 16, 24
FLOOR, OBJECTS = H - 3, 30


def rock(chance: random.Random) -> list[int]:
    cells = [int(y < 2 or y >= FLOOR or (x in (0, W - 1) and y < FLOOR - 4)) for y in range(H) for x in range(W)]
    for _ in range(14):
        left, top, w = chance.randrange(W - 8), chance.randrange(2, FLOOR - 7), chance.randint(2, 8)
        for y in range(top, top + chance.randint(1, 3)):
            cells[y * W + left : y * W + left + w] = [1] * w
    return cells


def ldtk_tiles(ids: list[int]) -> str:
    return ",\n".join(
        f'\t\t\t\t\t\t{{ "px": [{i % W * CELL},{i // W * CELL}], "src": [{tile % SHEET * CELL},{tile // SHEET * CELL}], '
        f'"f": 0, "t": {tile}, "d": [57,{i}], "a": 1 }}'
        for i, tile in enumerate(ids) if tile
    )


def ldtk_level(number: int, ground: list[int], backdrop: list[int], spots: list[tuple[int, int]]) -> str:
    grid = {"__gridSize": CELL, "__cWid": W, "__cHei": H, "__opacity": 1, "visible": True}
    following = (number + 1) % (ACROSS * DOWN)
    link = {"entityIid": f"{following:04}-0000", "layerIid": "things", "levelIid": f"level-{following}", "worldIid": "w"}

    def fields(i: int) -> list[tuple[str, str, object]]:
        if not i:
            return [("destination", "EntityRef", link)]
        return [("gravity", "Float", 0.3), ("remembered", "Bool", i % 2 == 0)]

    entities = [
        {"__identifier": "Body" if i else "Doorway", "__grid": [x, y], "__pivot": [0.5, 1], "__tags": [], "__tile": None,
         "__smartColor": "#BE4A2F", "iid": f"{number:04}-{i:04}", "width": 12, "height": 12, "defUid": 20,
         "px": [x * CELL + 8, y * CELL + CELL], "__worldX": 0, "__worldY": 0,
         "fieldInstances": [
             {"__identifier": name, "__type": kind, "__value": value, "__tile": None, "defUid": 30,
              "realEditorValues": [{"id": "V_String", "params": [str(value)[:9]]}]}
             for name, kind, value in fields(i)]}
        for i, (x, y) in enumerate(spots)
    ]
    level = {
        "identifier": f"Room_{number}", "iid": f"level-{number}", "worldX": number % ACROSS * W * CELL,
        "worldY": number // ACROSS * H * CELL, "worldDepth": 0, "pxWid": W * CELL, "pxHei": H * CELL,
        "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "layerDefUid": 10, **grid, "entityInstances": entities},
            {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 11, "__tilesetDefUid": 1, **grid,
             "intGridCsv": [int(tile > 0) for tile in ground], "autoLayerTiles": "GROUND"},
            {"__identifier": "Backdrop", "__type": "AutoLayer", "layerDefUid": 12, "__tilesetDefUid": 1, **grid,
             "autoLayerTiles": "BACKDROP"},
        ],
    }
    return json.dumps(level).replace('"GROUND"', f"[\n{ldtk_tiles(ground)}]").replace('"BACKDROP"', f"[\n{ldtk_tiles(backdrop)}]")


def tmx(number: int, ground: list[int], backdrop: list[int], spots: list[tuple[int, int]]) -> str:
    def layer(name: str, ids: list[int]) -> str:
        cells = ",".join(str(tile and tile + 1) for tile in ids)
        return f'<layer name="{name}" width="{W}" height="{H}"><data encoding="csv">{cells}</data></layer>\n'

    def properties(i: int) -> str:
        if not i:
            return f'<property name="destination" value="Room_{(number + 1) % (ACROSS * DOWN)}/1"/>'
        return f'<property name="gravity" type="float" value="0.3"/><property name="remembered" type="bool" value="{1 - i % 2}"/>'

    objects = "".join(
        f'<object id="{i + 1}" type="{"body" if i else "doorway"}" x="{x * CELL + 2}" y="{y * CELL + 4}" width="12" '
        f'height="12"><properties>{properties(i)}</properties></object>\n'
        for i, (x, y) in enumerate(spots)
    )
    return (
        f'<map orientation="orthogonal" width="{W}" height="{H}" tilewidth="{CELL}" tileheight="{CELL}">\n'
        f'<tileset firstgid="1" source="sheet.tsx"/>\n{layer("Backdrop", backdrop)}{layer("Ground", ground)}'
        f'<objectgroup name="Things">\n{objects}</objectgroup></map>\n'
    )


def write_worlds(folder: Path) -> None:
    chance = random.Random(1)
    side = SHEET * CELL
    (folder / "sheet.png").write_bytes(png([[(x % 256, y % 256, 90, 255) for x in range(side)] for y in range(side)]))
    shaped = "".join(
        f'<tile id="{i}" type="slope"><objectgroup><object x="0" y="0"><polygon points="0,16 16,{i % 16} 16,16"/></object>'
        "</objectgroup></tile>\n" for i in range(400, 460)
    )
    (folder / "sheet.tsx").write_text(
        f'<tileset name="sheet" tilewidth="{CELL}" tileheight="{CELL}"><image source="sheet.png"/>\n{shaped}</tileset>')
    levels, maps = [], []
    for number in range(ACROSS * DOWN):
        cells = rock(chance)
        ground = [cell and chance.randint(1, 47) for cell in cells]
        backdrop = [chance.randint(100, 130) for _ in cells]
        spots = [(i % W, i // W) for i in chance.sample([i for i, cell in enumerate(cells) if not cell], OBJECTS)]
        levels.append(ldtk_level(number, ground, backdrop, spots))
        (folder / f"Room_{number}.tmx").write_text(tmx(number, ground, backdrop, spots))
        maps.append({"fileName": f"Room_{number}.tmx", "x": number % ACROSS * W * CELL, "y": number // ACROSS * H * CELL})
    project = {"jsonVersion": "1.5.3", "worldLayout": "GridVania", "defaultGridSize": CELL, "levels": "LEVELS", "defs": {
        "tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": CELL}],
        "layers": [{"uid": 11, "intGridValues": [{"value": 1, "identifier": "rock"}]}]}}
    (folder / "world.ldtk").write_text(json.dumps(project).replace('"LEVELS"', "[" + ",\n".join(levels) + "]"))
    (folder / "world.world").write_text(json.dumps({"maps": maps, "type": "world"}))


def main() -> None:
    program, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    write_worlds(folder)
    for name in "world.ldtk", "world.world":
        subprocess.run([program, folder / name], check=True)


if __name__ == "__main__":
    main()
