"""Writes one description of a world as LDtk or as Tiled would save it.

A level is rows of 16 px cells: '#' is rock, '-' a ledge, '~' water and '.' empty.
"""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import quoteattr

from support import CommandTest, PIXELSTEP, png

CELL = 16
VALUES = {"#": 1, "-": 2, "~": 3}
COLOURS = [(120, 80, 40, 255), (200, 200, 0, 255), (0, 0, 255, 255), (255, 0, 255, 255)]
SHEET = png([[COLOURS[x // CELL] for x in range(4 * CELL)]] * CELL)


class Ref(int):
    """A reference to the thing with this id."""


@dataclass
class Thing:
    id: int
    type: str
    name: str
    x: int
    y: int
    fields: dict = field(default_factory=dict)
    w: int = CELL
    h: int = CELL


@dataclass
class Level:
    name: str
    x: int
    y: int
    rows: list
    things: list = field(default_factory=list)
    depth: int = 0

    @property
    def size(self):
        return len(self.rows[0]) * CELL, len(self.rows) * CELL


def level_of(levels, thing_id):
    return next((level for level in levels if any(thing.id == thing_id for thing in level.things)), levels[0])


def ldtk_field(levels, name, value):
    def item(it):
        if isinstance(it, Ref):
            return "EntityRef", {"entityIid": f"iid-{it}", "layerIid": "", "levelIid": level_of(levels, it).name}
        return ("Point", {"cx": it[0], "cy": it[1]}) if isinstance(it, tuple) else ("String", it)

    kind, plain = item(value[0] if isinstance(value, list) else value)
    if isinstance(value, list):
        kind, plain = f"Array<{kind}>", [item(it)[1] for it in value]
    return {"__identifier": name, "__type": kind, "__value": plain, "defUid": 31 if name == "subject" else 30}


def ldtk_level(levels, level, linear):
    grid = {"__gridSize": CELL, "__cWid": len(level.rows[0]), "__cHei": len(level.rows)}
    entities = [
        {"__identifier": it.type, "iid": f"iid-{it.id}", "px": [it.x + it.w // 2, it.y + it.h], "__pivot": [0.5, 1],
         "width": it.w, "height": it.h,
         "fieldInstances": [ldtk_field(levels, *pair) for pair in {"name": it.name, **it.fields}.items()]}
        for it in level.things
    ]
    values = [VALUES.get(letter, 0) for letter in "".join(level.rows)]
    tiles = [
        {"px": [i % grid["__cWid"] * CELL, i // grid["__cWid"] * CELL], "src": [(value - 1) * CELL, 0], "f": 0,
         "t": value - 1, "d": [7, i], "a": 1}
        for i, value in enumerate(values) if value
    ]
    return {
        "identifier": level.name, "iid": level.name, "worldX": -1 if linear else level.x,
        "worldY": -1 if linear else level.y, "worldDepth": level.depth, "pxWid": level.size[0], "pxHei": level.size[1],
        "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "layerDefUid": 10, **grid, "entityInstances": entities},
            {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 11, "__tilesetDefUid": 1, **grid,
             "intGridCsv": values, "autoLayerTiles": tiles},
        ],
    }


def ldtk(levels, layout="Free"):
    """The field `subject` is shown as a loop."""
    names = [{"value": n + 1, "identifier": name} for n, name in enumerate(["rock", "oneway", "water"])]
    return {
        "jsonVersion": "1.5.3", "worldLayout": layout, "defaultGridSize": CELL, "worlds": [],
        "defs": {
            "tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": CELL, "__cWid": 4,
                          "__cHei": 1}],
            "entities": [{"uid": 20, "fieldDefs": [{"uid": 30, "editorDisplayMode": "PointPath"},
                                                   {"uid": 31, "editorDisplayMode": "PointPathLoop"}]}],
            "layers": [{"uid": 10, "identifier": "Things"},
                       {"uid": 11, "identifier": "Ground", "intGridValues": names}],
        },
        "levels": [ldtk_level(levels, level, layout.startswith("Linear")) for level in levels],
    }


TILESET = f"""\
<tileset name="sheet" tilewidth="{CELL}" tileheight="{CELL}" tilecount="4" columns="4">
 <image source="sheet.png" width="{4 * CELL}" height="{CELL}"/>
 <tile id="0" type="rock"/>
 <tile id="1" type="oneway"><properties><property name="oneway" type="bool" value="true"/></properties></tile>
 <tile id="2" type="water"><properties><property name="collides" type="bool" value="false"/>
  <property name="material" value="water"/></properties></tile>
</tileset>
"""


def tmx(levels, level, extra=""):
    def property_of(name, value):
        home = level_of(levels, value) if isinstance(value, Ref) else level
        text = f"{home.name}/{value}" if home is not level else str(value)
        kind = ' type="object"' if isinstance(value, Ref) and home is level else ""
        return f'<property name="{name}"{kind} value={quoteattr(text)}/>'

    objects = "".join(
        f'  <object id="{it.id}" name="{it.name}" type="{it.type}" x="{it.x}" y="{it.y}" width="{it.w}" height="{it.h}">'
        f'<properties>{"".join(property_of(*pair) for pair in it.fields.items())}</properties></object>\n'
        for it in level.things
    )
    size = f'width="{len(level.rows[0])}" height="{len(level.rows)}"'
    cells = ",\n".join(",".join(str(VALUES.get(letter, 0)) for letter in row) for row in level.rows)
    return (
        f'<map orientation="orthogonal" {size} tilewidth="{CELL}" tileheight="{CELL}">\n'
        f' <tileset firstgid="1" source="sheet.tsx"/>\n'
        f' <objectgroup name="Things">\n{objects}{extra} </objectgroup>\n'
        f' <layer name="Ground" {size}><data encoding="csv">\n{cells}\n</data></layer>\n</map>\n'
    )


def write_world(folder, name, levels, layout="Free"):
    """`name` ends in .ldtk or .world."""
    (folder / "sheet.png").write_bytes(SHEET)
    content = ldtk(levels, layout)
    if name.endswith(".world"):
        (folder / "sheet.tsx").write_text(TILESET)
        for level in levels:
            (folder / f"{level.name}.tmx").write_text(tmx(levels, level))
        content = {"type": "world", "maps": [
            {"fileName": f"{it.name}.tmx", "x": it.x, "y": it.y, "width": it.size[0], "height": it.size[1]}
            for it in levels
        ]}
    (folder / name).write_text(json.dumps(content))
    return name


HALL = ["......", "......", "......", "######"]


def halls(*things):
    """Three in a row, with the first things in the first and so on."""
    lists = [*things, [], [], []]
    return [Level(name, 96 * i - 96, 32, HALL, lists[i]) for i, name in enumerate(["West", "Middle", "East"])]


HERO = Thing(1, "player", "hero", 16, 24, h=24)


class WorldTest(CommandTest):
    """The program is explorer.c."""

    program = Path(os.environ.get("EXPLORER", PIXELSTEP.parent / "test/worlds/explorer")).resolve()

    def both(self, levels):
        """Writes the world for each editor in turn, and gives its file."""
        return (write_world(self.folder, name, levels) for name in ["w.ldtk", "w.world"])

    def passes(self, world, script, *flags, **options):
        """Runs a scene in a world, with its snapshots and fast paths checked. Gives what it printed."""
        self.write("a.scene", f"edition 2\nmap {world}\n{script}\n")
        self.call("test", "a.scene", "--check", *flags, **options)
        return self.call("run", "a.scene", **options).stderr
