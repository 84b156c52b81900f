#!/usr/bin/env python3
"""Draws the demo game's art and sound again, into res/ and game/starter/. The maps are not made
here: edit those in Tiled."""

from pathlib import Path

import ground
import hills
import tiles

ROOT = Path(__file__).resolve().parents[2]
RES = ROOT / "res"


def main() -> None:
    for theme in ground.THEMES:
        tiles.save(theme, RES / "tiles" / f"{theme.name}.tsx")
    tiles.save(ground.MEADOW, ROOT / "game" / "starter" / "tiles.tsx")
    hills.picture().save(RES / "levels" / "hills.png")


if __name__ == "__main__":
    main()
