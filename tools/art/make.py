#!/usr/bin/env python3
"""Draws the games' art and sound again, into res/ and game/. The demo's maps are not made here: edit
those in Tiled. Lamplight's are, so this undoes any change to them in LDtk."""

from pathlib import Path

import backdrops
import dillo
import ground
import hills
import lamplight
import music
import props
import sounds
import things
import tiles
from picture import Picture, sheet

ROOT = Path(__file__).resolve().parents[2]
RES = ROOT / "res"


def save_things() -> None:
    """The sprites, and a tileset whose tiles place them in Tiled, each as its class."""
    icons = {"dillo": dillo.pose()}
    for name, frames in dillo.animations().items():
        sheet(frames).save(RES / "sprites" / f"dillo_{name}.png")
    props.logo().save(RES / "sprites" / "logo.png")
    for draw in things.SPRITES:
        frames = draw()
        sheet(frames).save(RES / "sprites" / f"{draw.__name__}.png")
        icons[draw.__name__] = frames[0]
    tiles.save_tileset(RES / "tiles" / "things.tsx",
                       [icon.standing(48, 64) for icon in icons.values()], 7,
                       [f' <tile id="{n}" type="{name}"/>' for n, name in enumerate(icons)])
    # A map numbers its tilesets one after another, so one that maps use already cannot grow.
    crate = things.supply_crate()
    sheet(crate).save(RES / "sprites" / "supply_crate.png")
    tiles.save_tileset(RES / "tiles" / "crates.tsx", crate, 1,
                       [' <tile id="0" type="supply_crate"/>'])


def save_scenery() -> None:
    for theme in ground.THEMES:
        tiles.save(theme, RES / "tiles" / f"{theme.name}.tsx")
    tiles.save_tileset(RES / "tiles" / "props.tsx", props.scenery(), 4, [])
    halves: list[Picture] = [props.loop_half(), props.loop_half().mirrored()]
    tiles.save_tileset(RES / "tiles" / "loop.tsx", halves, 2, [
        line for n in range(2) for line in (
            f' <tile id="{n}">', '  <properties>',
            '   <property name="collide_by_alpha" type="bool" value="true"/>',
            f'   <property name="collision_layer" type="int" value="{n + 2}"/>',
            '  </properties>', ' </tile>')])
    for name, picture in backdrops.layers().items():
        picture.save(RES / "backdrops" / f"{name}.png")


def save_sound() -> None:
    for name, sound in sounds.effects().items():
        sounds.save(sound, RES / "sounds" / f"{name}.wav")
    sounds.save(sounds.chime((7, 14), 0.05, 0.14), ROOT / "game" / "starter" / "res" / "gem.wav")
    for name, tune in music.TUNES.items():
        music.save(name, tune, RES / "music" / f"{name}.mod")


def main() -> None:
    save_sound()
    save_things()
    save_scenery()
    tiles.save(ground.MEADOW, ROOT / "game" / "starter" / "res" / "tiles.tsx")
    hills.picture().save(RES / "levels" / "hills.png")
    lamplight.save(ROOT / "game" / "lamplight" / "res")


if __name__ == "__main__":
    main()
