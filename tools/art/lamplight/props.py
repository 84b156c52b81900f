"""What stands about in the rooms. Each has the middle of its bottom edge for its pivot."""

import math

from aseprite import PING_PONG, Frame, Tag
from palette import (AZURE, BARK, CLAY, CLEAR, CREAM, DUSK, GOLD, INK, MIST, NIGHT, ORANGE, PALE, SAND, SEA,
                     SKY, SLATE, STEEL, TAN, UMBER, WHITE)
from picture import Picture

from .cast import flame, frames

KEY = """.............. ..yyy......... .yeeey........ .ye.oyyyyyyyy. .yy.oooooyoyo. .oyyyo...y.y..
         ..ooo....o.o.. .............."""
FEATHER = """............ ........ww.. ......wwwEE. .....wwwEKE. ....wwwEKEE. ...wwwEKEE.. ...wwEKEEK..
             ..wwEKEEK... ..wEKEEK.... ..EKEKK..... ..KKK....... .K.......... ............"""
SIGN = """................ .aaaaaaaaaaaaaa. .attttttttttttc. .atbbtbbbtbbttc. .attttttttttttc. .atbbbtbbtbtttc.
          .attttttttttttc. .cccccccccccccc. .......bb....... .......cb....... .......cb....... .......cb......."""
TORCH = """.......... .mSSSSSSs. .SssssssD. ..SssssD.. ...sssD... ....SD.... ....SD.... ....SD.... ....SD....
           ...SssD... ..SssssD..""".replace("D", "d")
SHRINE = """........................ .eyyyyyyyyyyyyyyyyyyyyo. .yaaaaaaaaaaaaaaaaaattc. ..taataataataataattccb..
            ...ttttttttttttttcccb... .....cttttttttcccbb..... .........mSSSsd......... .........mSSSsd.........
            .........mSsSsd......... .........mSSSsd......... .......mmSSSSSssd....... .....mmSSSSSSSSsssd.....
            .....SSssssssssssdd....."""
DROP = "...... ...E.. ..EK.. ..EKA. .EwKA. .EKKA. ..AA.. ......"


def still(picture: Picture) -> list[Tag]:
    return [Tag("", frames([picture]))]


def bobbing(text: str) -> list[Tag]:
    picture = Picture.typed(text).outlined()
    return [Tag("bob", [Frame({"art": Picture(16, 18).paste(picture, (16 - picture.w) // 2, 16 - picture.h - up)},
                              220 if up in (0, 3) else 120) for up in range(4)], PING_PONG)]


def burner(text: str, w: int, h: int) -> list[Tag]:
    stand = Picture.typed(text).outlined()
    base = stand.standing(24, 32)

    def fire(n: int) -> Picture:
        return Picture(24, 32).paste(flame(w, h, n / 6), 12 - w, 33 - stand.h - h)

    return [Tag("off", [Frame({"flame": Picture(24, 32), "stand": base})]),
            Tag("on", [Frame({"flame": fire(n), "stand": base}, 90) for n in range(6)])]


def ember() -> list[Tag]:
    def pose(n: int) -> Picture:
        half = 1.2 + 3.3 * abs(math.cos(math.pi * n / 6))

        def shade(x: int, y: int) -> int:
            depth = 1 - abs(x - 5.5) / half - abs(y - 6.5) / 6.5
            return CLEAR if depth < 0 else WHITE if depth > 0.55 else GOLD if x < 6 else ORANGE

        return Picture(12, 14, shade).outlined()

    return [Tag("spin", frames(map(pose, range(6)), 110))]


def crate() -> Picture:
    def shade(x: int, y: int) -> int:
        edge = min(x, y, 15 - x, 15 - y)
        if edge < 3:
            return UMBER if edge == 0 else SAND if min(x, y) == 1 else TAN if edge == 1 or min(x, y) == 2 else CLAY
        return TAN if abs(x + y - 15) < 2 else BARK if x % 3 == 0 or y == 3 else CLAY

    picture = Picture(16, 16, shade)
    for x, y in ((2, 2), (13, 2), (2, 13), (13, 13)):
        picture.put(x, y, MIST)
    return picture


def door() -> Picture:
    picture = Picture(16, 32, lambda x, y: INK if x in (0, 15) else (BARK, TAN, CLAY, CLAY)[x % 4])
    for y in (4, 25):
        picture.box(1, y, 14, 3, SLATE).box(1, y, 14, 1, STEEL).box(3, y + 1, 1, 1, MIST).box(12, y + 1, 1, 1, MIST)
    return picture.ball(8, 16, 5, 6, (INK,)).ball(8, 16, 4, 5, (ORANGE, GOLD, GOLD, CREAM)).box(
        7, 13, 2, 6, INK).box(6, 14, 4, 2, INK)


def gate() -> Picture:
    return Picture(16, 32, lambda x, y: (STEEL, DUSK)[y % 9 - 4] if y % 9 in (4, 5) and 0 < x < 15
                   else (CLEAR, CLEAR, MIST, SLATE, CLEAR)[x % 5]).outlined()


def plate() -> list[Tag]:
    def pose(height: int, colour: int) -> Picture:
        top = Picture(22, 7).box(3, 5 - height, 16, height, colour).box(3, 5 - height, 16, 1, CREAM)
        return top.box(1, 5, 20, 2, SLATE).box(1, 5, 20, 1, STEEL).outlined()

    return [Tag("off", frames([pose(3, ORANGE)])), Tag("on", frames([pose(1, GOLD)]))]


def lift() -> Picture:
    picture = Picture(48, 8).box(1, 1, 46, 4, CLAY).box(1, 1, 46, 1, SAND).box(1, 2, 46, 1, TAN)
    for x in (1, 21, 41):
        picture.box(x, 1, 6, 6, SLATE).box(x, 1, 6, 1, MIST).box(x + 2, 3, 2, 2, STEEL)
    return picture.outlined()


def gust() -> list[Tag]:
    def pose(n: int) -> Picture:
        return Picture(16, 14).paste(flame(8, 13, n / 4, (SEA, AZURE, SKY, PALE), -0.6), 2, 1)

    return [Tag("roll", frames(map(pose, range(4)), 60))]


def lamp() -> list[Tag]:
    def pose(lit: bool, n: int) -> Frame:
        ramp = (ORANGE, GOLD, CREAM, WHITE) if lit else (NIGHT, DUSK, SLATE, STEEL)
        lens = Picture(40, 56).ball(20, 24, 15, 20, ramp)
        lens = Picture(40, 56, lambda x, y: ramp[0] if lens.at(x, y) and (y + (x - 20) ** 2 // 90) % 5 == 0
                       else lens.at(x, y))
        lens.ball(20, 24, 6 + n, 6 + n, ramp[1:])
        for left, top, w, h in ((13, 2, 14, 4), (11, 42, 18, 4), (16, 46, 8, 6), (7, 52, 26, 4)):
            lens.box(left, top, w, h, CLAY).box(left, top, w, 1, SAND).box(left, top + 1, w // 2, h - 2, TAN)
        return Frame({"art": lens.outlined()})

    return [Tag("off", [pose(False, 0)]), Tag("on", [pose(True, n) for n in range(2)])]


def sprites() -> dict[str, list[Tag]]:
    return {"key": bobbing(KEY), "feather": bobbing(FEATHER), "ember": ember(),
            "torch": burner(TORCH, 7, 12), "shrine": burner(SHRINE, 12, 19), "plate": plate(), "lamp": lamp(),
            "crate": still(crate()), "door": still(door()), "gate": still(gate()), "lift": still(lift()),
            "sign": still(Picture.typed(SIGN).outlined()), "drop": still(Picture.typed(DROP).outlined()),
            "gust": gust()}
