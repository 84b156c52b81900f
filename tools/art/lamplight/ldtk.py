"""Writes the rooms as an LDtk 1.5.3 project, with the rules that lay its tiles, so it can be edited there."""

import hashlib
import json
import math
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from picture import chance

from .rooms import Room
from .scenery import BRICK, COLUMNS, LADDER, PLANK, ROCK, WATER, Rule, Tiles

Json = dict[str, Any]
Cell = tuple[int, int]
CELL, VERSION, TILESET_FILE = 16, "1.5.3", "art/tiles.aseprite"
GROUND_VALUES = {"#": ROCK, "B": BRICK, "-": PLANK, "T": PLANK, "~": WATER}
LADDER_VALUES = {"H": LADDER, "T": LADDER}
FIELD_TYPES = {"String": "F_String", "Int": "F_Int", "EntityRef": "F_EntityRef", "Array<Point>": "F_Point"}


@dataclass(frozen=True)
class Entity:
    name: str
    colour: str
    w: int = CELL
    h: int = CELL
    fields: Sequence[tuple[str, str]] = ()
    pivot_y: int = 1  # with 0 it hangs under its letter


GATE_FIELD = [("gate", "EntityRef")]
ENTITIES = {
    "!": Entity("Stage", "#8590B8", fields=[("backdrop", "String"), ("music", "String")]),
    "@": Entity("Hero", "#FBE3AE"), "S": Entity("Shrine", "#F79A4A"), "e": Entity("Ember", "#FFD24D"),
    "k": Entity("Key", "#FFD24D"), "F": Entity("Feather", "#B4E8F5"), "c": Entity("Crate", "#C07F52"),
    "D": Entity("Door", "#8C5445", h=32), "G": Entity("Gate", "#B9C6E0", h=32),
    "p": Entity("Plate", "#EC6A5C", fields=GATE_FIELD), "t": Entity("Torch", "#EC6A5C", fields=GATE_FIELD),
    "L": Entity("Lift", "#E8B673", 48, 8, [("path", "Array<Point>")], 0),
    "s": Entity("Slime", "#4A9FDE"), "m": Entity("Moth", "#A75C9E"), "l": Entity("Leak", "#7CC8F0"),
    "X": Entity("Snuffer", "#B03A5B", 48, 48), "O": Entity("Lamp", "#FFD24D", 40, 56),
    "0": Entity("Sign", "#E8B673", fields=[("number", "Int")]),
}
LAYERS = {"Objects": "Entities", "Ladders": "IntGrid", "Ground": "IntGrid", "Decor": "Tiles"}


def iid(*keys: object) -> str:
    """The same on each run, since saves know objects by these."""
    return str(uuid.UUID(bytes=hashlib.sha256(repr(keys).encode()).digest()[:16], version=4))


def nulls(names: str) -> Json:
    return dict.fromkeys(names.split())


def each(value: object, names: str) -> Json:
    return dict.fromkeys(names.split(), value)


class Project:
    def __init__(self, rooms: Sequence[Room], tiles: Tiles) -> None:
        self.rooms, self.tiles = rooms, tiles
        self.uids: dict[tuple[object, ...], int] = {}
        self.rules = {"Ground": tiles.ground, "Ladders": tiles.ladders}

    def uid(self, *keys: object) -> int:
        return self.uids.setdefault(keys, len(self.uids) + 1)

    def rule_def(self, layer: str, number: int, rule: Rule) -> Json:
        return {"uid": self.uid(layer, number), "size": 3, "pattern": rule.pattern,
                "tileRectsIds": [[tile] for tile in rule.tiles], "outOfBoundsValue": rule.pattern[4],
                "checker": "None", "tileMode": "Single", "perlinScale": 0.2, "perlinOctaves": 2,
                **each(True, "active breakOnMatch"), **each(False, "flipX flipY invalidated perlinActive"),
                **each(1, "alpha chance xModulo yModulo"),
                **each(0, "xOffset yOffset tileXOffset tileYOffset tileRandomXMin tileRandomXMax tileRandomYMin "
                          "tileRandomYMax pivotX pivotY perlinSeed")}

    def layer_def(self, name: str) -> Json:
        values = {"Ground": [("rock", "#5A5A8C"), ("brick", "#8C5445"), ("oneway_plank", "#E8B673"),
                             ("water", "#4A9FDE")], "Ladders": [("ladder", "#C07F52")]}.get(name, [])
        rules = [self.rule_def(name, number, rule) for number, rule in enumerate(self.rules.get(name, []))]
        group = {"uid": self.uid("group", name), "name": name, "rules": rules, "active": True,
                 "requiredBiomeValues": [], "biomeRequirementMode": 0,
                 **each(False, "isOptional usesWizard"), **nulls("color icon")}
        return {"identifier": name, "uid": self.uid("layer", name), "gridSize": CELL,
                "tilesetDefUid": None if name == "Objects" else self.uid("tiles"),
                "intGridValues": [{"value": number, "identifier": value, "color": colour, "tile": None, "groupUid": 0}
                                  for number, (value, colour) in enumerate(values, 1)],
                "autoRuleGroups": [group] if rules else [], **each(LAYERS[name], "__type type"),
                **each(0, "guideGridWid guideGridHei pxOffsetX pxOffsetY parallaxFactorX parallaxFactorY "
                          "tilePivotX tilePivotY"),
                **each(1, "displayOpacity inactiveOpacity"),
                **each(True, "canSelectWhenInactive renderInWorldView parallaxScaling"),
                **each(False, "hideInList hideFieldsWhenInactive useAsyncRender"),
                **each([], "requiredTags excludedTags uiFilterTags intGridValuesGroups"),
                **nulls("doc uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid biomeFieldUid")}

    def field_def(self, entity: Entity, name: str, kind: str) -> Json:
        shown = {"EntityRef": "RefLinkBetweenCenters", "Array<Point>": "PointPath"}.get(kind, "NameAndValue")
        return {"identifier": name, "uid": self.uid(entity.name, name), "__type": kind, "type": FIELD_TYPES[kind],
                "isArray": kind.startswith("Array"), "editorDisplayMode": shown, "editorDisplayScale": 1,
                "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", "allowedRefs": "Any",
                "allowedRefTags": [], **each(True, "editorShowInWorld editorCutLongValues"),
                **each(False, "canBeNull editorAlwaysShow useForSmartColor exportToToc searchable symmetricalRef "
                              "autoChainRef allowOutOfLevelRef"),
                **nulls("doc arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix editorTextPrefix min "
                        "max regex acceptFileTypes defaultOverride textLanguageMode allowedRefsEntityUid tilesetUid")}

    def entity_def(self, entity: Entity) -> Json:
        return {"identifier": entity.name, "uid": self.uid(entity.name), "width": entity.w, "height": entity.h,
                "color": entity.colour, "pivotX": 0.5, "pivotY": entity.pivot_y, "renderMode": "Rectangle",
                "tileRenderMode": "FitInside", "maxCount": 0, "limitScope": "PerLevel", "fillOpacity": 0.4,
                "limitBehavior": "MoveLastOne", "fieldDefs": [self.field_def(entity, *it) for it in entity.fields],
                "showName": True, **each(1, "tileOpacity lineOpacity"), **each([], "tags nineSliceBorders"),
                **each(False, "exportToToc allowOutOfBounds resizableX resizableY keepAspectRatio hollow"),
                **nulls("doc minWidth maxWidth minHeight maxHeight tilesetId tileRect uiTileRect")}

    def tileset_def(self) -> Json:
        rows = math.ceil(len(self.tiles.pictures) / COLUMNS)
        return {"identifier": "Tiles", "uid": self.uid("tiles"), "relPath": TILESET_FILE, "tileGridSize": CELL,
                "__cWid": COLUMNS, "__cHei": rows, "pxWid": COLUMNS * CELL, "pxHei": rows * CELL,
                **each(0, "spacing padding"), **each([], "tags enumTags customData savedSelections"),
                **nulls("embedAtlas tagsSourceEnumUid cachedPixelData")}

    def json(self) -> Json:
        definitions = {"layers": [self.layer_def(name) for name in LAYERS], "tilesets": [self.tileset_def()],
                       "entities": [self.entity_def(entity) for entity in ENTITIES.values()],
                       **each([], "enums externalEnums levelFields")}
        levels = [Level(self, room).json() for room in self.rooms]
        return {"__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": VERSION,
                               "schema": "https://ldtk.io/files/JSON_SCHEMA.json"},
                "iid": iid("project"), "dummyWorldIid": iid("world"), "jsonVersion": VERSION, "appBuildId": 473703,
                "nextUid": len(self.uids) + 1, "identifierStyle": "Capitalize", "worldLayout": "GridVania",
                "imageExportMode": "None", "levelNamePattern": "Level_%idx", "backupLimit": 10, "minifyJson": True,
                **each(20 * CELL, "worldGridWidth defaultLevelWidth"),
                **each(11 * CELL, "worldGridHeight defaultLevelHeight"),
                **each(CELL, "defaultGridSize defaultEntityWidth defaultEntityHeight"),
                **each(0, "defaultPivotX defaultPivotY"), **each("#2A2345", "bgColor defaultLevelBgColor"),
                **each(False, "externalLevels exportTiled simplifiedExport exportLevelBg backupOnSave"),
                **each([], "toc customCommands flags worlds"), **nulls("pngFilePattern backupRelPath tutorialDesc"),
                "defs": definitions, "levels": levels}


class Level:
    def __init__(self, project: Project, room: Room) -> None:
        self.project, self.room = project, room
        rows = room.cells.split()
        self.w, self.h = len(rows[0]), len(rows)
        if self.w % 20 or self.h % 11 or any(len(row) != self.w for row in rows):
            raise ValueError(f"{room.name} is not a whole number of screens")
        self.cells = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}

    def find(self, letter: str) -> list[Cell]:
        return [cell for cell, there in self.cells.items() if there == letter]

    def tile(self, cell: Cell, tile: int, *source: int) -> Json:
        return {"px": [cell[0] * CELL, cell[1] * CELL], "src": [tile % COLUMNS * CELL, tile // COLUMNS * CELL],
                "f": 0, "t": tile, "d": [*source, cell[1] * self.w + cell[0]], "a": 1}

    def pick(self, cell: Cell, tiles: Sequence[int]) -> int:
        return tiles[int(chance(self.room.x, *cell) * len(tiles))]

    def auto_tiles(self, layer: str, grid: dict[Cell, int]) -> list[Json]:
        tiles = []
        for (x, y), value in grid.items():
            around = [grid.get((x + n % 3 - 1, y + n // 3 - 1), value) for n in range(9)]
            for number, rule in enumerate(self.project.rules[layer]):
                if all(not want or (have == abs(want)) == (want > 0) for want, have in zip(rule.pattern, around)):
                    tiles.append(self.tile((x, y), self.pick((x, y), rule.tiles), self.project.uid(layer, number)))
                    break
        return tiles

    def decor(self) -> list[Json]:
        tiles, laid = self.project.tiles, {}
        for (x, y), letter in self.cells.items():
            for down, tile in enumerate(tiles.decor.get(letter, [])):
                laid[x, y + down] = tile
            if letter in LADDER_VALUES and all(self.cells[x + side, y] in "#B" for side in (-1, 1)):
                laid[x, y] = tiles.shaft
            for beside, choices in ((1, tiles.tufts), (-1, tiles.roots)):
                if letter == "." and self.cells.get((x, y + beside)) == "#" and chance(x, y, beside) < 0.6:
                    laid[x, y] = self.pick((x, y), choices)
        return [self.tile(cell, tile) for cell, tile in laid.items()]

    def field(self, entity: Entity, name: str, kind: str, cell: Cell) -> Json:
        room = self.room
        value: object
        editor: Json
        if name == "gate":
            target = iid(room.name, self.find("G")[0])
            value, editor = {"entityIid": target, "layerIid": iid(room.name, "Objects"), "levelIid": iid(room.name),
                             "worldIid": iid("world")}, {"id": "V_String", "params": [target]}
        elif name == "path":
            dx, dy = room.trips[self.find("L").index(cell)]
            x, y = cell[0] + dx, cell[1] + dy + 1 - entity.pivot_y
            value, editor = [{"cx": x, "cy": y}], {"id": "V_String", "params": [f"{x},{y}"]}
        else:
            value = int(self.cells[cell]) if name == "number" else getattr(room, name)
            editor = {"id": f"V_{kind}", "params": [value]}
        return {"__identifier": name, "__type": kind, "__value": value, "__tile": None,
                "defUid": self.project.uid(entity.name, name), "realEditorValues": [editor]}

    def entity(self, entity: Entity, cell: Cell) -> Json:
        x, y = cell[0] * CELL + CELL // 2, (cell[1] + 1) * CELL
        return {"__identifier": entity.name, "__grid": [cell[0], cell[1] + 1 - entity.pivot_y],
                "__pivot": [0.5, entity.pivot_y], "__tags": [], "__tile": None,
                "__smartColor": entity.colour, "iid": iid(self.room.name, cell), "width": entity.w,
                "height": entity.h, "defUid": self.project.uid(entity.name), "px": [x, y],
                "__worldX": self.room.x * CELL + x, "__worldY": self.room.y * CELL + y,
                "fieldInstances": [self.field(entity, name, kind, cell) for name, kind in entity.fields]}

    def entities(self) -> list[Json]:
        letters = {cell: "0" if letter.isdigit() else letter for cell, letter in self.cells.items()}
        letters[0, 0] = "!"
        return [self.entity(ENTITIES[letter], cell) for cell, letter in letters.items() if letter in ENTITIES]

    def layer(self, name: str) -> Json:
        uid, objects = self.project.uid, name == "Objects"
        values = {"Ground": GROUND_VALUES, "Ladders": LADDER_VALUES}.get(name)
        grid = {cell: values.get(letter, 0) for cell, letter in self.cells.items()} if values else {}
        return {"__identifier": name, "__type": LAYERS[name], "__cWid": self.w, "__cHei": self.h, "__gridSize": CELL,
                "__opacity": 1, "__tilesetDefUid": None if objects else uid("tiles"),
                "__tilesetRelPath": None if objects else TILESET_FILE, "iid": iid(self.room.name, name),
                "levelId": uid("level", self.room.name), "layerDefUid": uid("layer", name), "visible": True,
                **each(0, "__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY seed"), "optionalRules": [],
                "overrideTilesetUid": None, "intGridCsv": list(grid.values()),
                "autoLayerTiles": self.auto_tiles(name, grid), "gridTiles": self.decor() if name == "Decor" else [],
                "entityInstances": self.entities() if objects else []}

    def neighbours(self) -> list[Json]:
        found = []
        for room in self.project.rooms:
            other, dx, dy = Level(self.project, room), room.x - self.room.x, room.y - self.room.y
            if -other.w <= dx <= self.w and -other.h <= dy <= self.h and room is not self.room:
                side = {-other.h: "n", self.h: "s"}.get(dy, "") + {-other.w: "w", self.w: "e"}.get(dx, "")
                found.append({"levelIid": iid(room.name), "dir": side})
        return found

    def json(self) -> Json:
        room = self.room
        return {"identifier": room.name, "iid": iid(room.name), "uid": self.project.uid("level", room.name),
                "worldX": room.x * CELL, "worldY": room.y * CELL, "worldDepth": 0, "pxWid": self.w * CELL,
                "pxHei": self.h * CELL, "__bgColor": "#2A2345", "__smartColor": "#8590B8",
                "useAutoIdentifier": False, **each(0.5, "bgPivotX bgPivotY"), "fieldInstances": [],
                **nulls("bgColor bgRelPath bgPos __bgPos externalRelPath"),
                "layerInstances": [self.layer(name) for name in LAYERS], "__neighbours": self.neighbours()}


def save(path: Path, rooms: Sequence[Room], tiles: Tiles) -> None:
    text = json.dumps(Project(rooms, tiles).json(), separators=(",", ":"))
    path.write_text(text.replace('{"identifier"', '\n{"identifier"') + "\n", encoding="utf-8")
