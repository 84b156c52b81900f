"""The art, sound and rooms of Lamplight."""

from pathlib import Path

import aseprite
import music
import sounds
from aseprite import Frame, Tag

from . import audio, cast, ldtk, props, rooms, scenery


def save(res: Path) -> None:
    for name, tags in {**cast.sprites(), **props.sprites()}.items():
        picture = next(iter(tags[0].frames[0].layers.values()))
        aseprite.save(res / "art" / f"{name}.aseprite", tags, (picture.w // 2, picture.h))
    for name, tags in scenery.sprites().items():
        aseprite.save(res / "art" / f"{name}.aseprite", tags, (48, 48) if name == "glow" else None)
    tiles = scenery.Tiles()
    aseprite.save(res / ldtk.TILESET_FILE, [Tag("", [Frame({"tiles": tiles.picture()})])])
    ldtk.save(res / "world.ldtk", rooms.ROOMS, tiles)
    cast.icon().save(res / "icon.png")
    for name, sound in audio.effects().items():
        sounds.save(sound, res / "sounds" / f"{name}.wav")
    for name, tune in audio.TUNES.items():
        music.save(name, tune, res / "music" / f"{name}.mod")
