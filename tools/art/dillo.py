"""The hero. Each frame is the same few parts, put in other places."""

import math

import palette as p
from picture import Picture

SIZE = 24
Point = tuple[int, int]

HEAD = Picture.typed("""
    .tttta......
    tttaaaee....
    ttaeeeeee...
    taeeeeeeeee.
    aeeeeeeeeeehW
    aeeiieeeeehhW
    .aeeeeeaaa..
    ..aaaaa.....""")
EARS = {"up": "ee..aa eie.aO eie.aO .ee.aa", "back": "...... ee.aa. eiieaO .eeeaa"}
EYES = {"open": "wk kk kk", "shut": ".. .. kk", "glad": ".k. k.k ...", "hurt": "k.k .k. k.k"}
SCARF = Picture.typed("GTTTTTG .GGGTG.")
SCARF_ENDS = ("... ..T .TG .G.", "TT.TT .TGG. .....", "..TTT TTG.. .....", "T.... GT... .GTTT")
TAIL = Picture.typed("t... at.. .tct")
FOOT, FAR_FOOT = Picture.typed("aa. eee"), Picture.typed("cc. ttt")
PAW = Picture.typed("ee aw")
SHELL = (p.BERRY, p.CORAL, p.ORANGE, p.ORANGE, p.GOLD)
BAND = {p.GOLD: p.ORANGE, p.ORANGE: p.CORAL, p.CORAL: p.BERRY, p.BERRY: p.WINE}


def banded(picture: Picture, cx: float, cy: float, degrees: float) -> Picture:
    """Darkens stripes that curve round a point."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def shade(x: int, y: int) -> int:
        along = (x + 0.5 - cx) * cos + (y + 0.5 - cy) * sin
        across = (y + 0.5 - cy) * cos - (x + 0.5 - cx) * sin
        colour = picture.at(x, y)
        return BAND.get(colour, colour) if (across + along**2 / 22) % 3.4 < 1.1 else colour

    return Picture(picture.w, picture.h, shade)


def pose(bob: int = 0, lean: int = 0, near: Point = (0, 0), far: Point = (0, 0),
         paw: Point = (0, 0), eyes: str = "open", ears: str = "up", scarf: int = 0) -> Picture:
    frame = Picture(SIZE, SIZE)
    frame.paste(FAR_FOOT, 13 + far[0], 21 + far[1]).paste(TAIL, 2, 17 + bob)
    frame.ball(12.5, 17.5 + bob, 4, 4.5, (p.SAND, p.CREAM, p.CREAM))
    shell = Picture(SIZE, SIZE).ball(8.5, 15.5 + bob, 4.6, 5.6, SHELL)
    frame.paste(banded(shell, 9, 15 + bob, 15), 0, 0)
    frame.paste(Picture.typed(SCARF_ENDS[scarf]), 7 + lean - 2 * (scarf > 0), 11 + bob)
    frame.paste(Picture.typed(EARS[ears]), 8 + lean, 2 + bob).paste(HEAD, 9 + lean, 5 + bob)
    frame.paste(Picture.typed(EYES[eyes]), 14 + lean, 7 + bob).paste(SCARF, 10 + lean, 13 + bob)
    frame.paste(FOOT, 9 + near[0], 21 + near[1]).paste(PAW, 15 + paw[0], 16 + bob + paw[1])
    return frame.outlined()


def running(step: int) -> Picture:
    stride = ((5, -1), (4, 0), (2, 0), (0, 0), (-2, -1), (-1, -2), (1, -2), (4, -2))
    near, far = stride[step], stride[(step + 4) % 8]
    return pose((-1, 0, 0, -1)[step % 4], 1, near, (far[0] - 3, far[1]), (1 - near[0] // 2, 0),
                ears="back" if step % 4 < 2 else "up", scarf=1 + step // 2 % 2)


def climbing() -> Picture:
    frame = Picture(SIZE, SIZE).ball(12, 9, 4.5, 4, (p.TAN, p.SAND, p.CREAM))
    for part, x, y in (("ee ee ea ea", 8, 2), ("ee ee ae ae", 14, 2), ("ww ee ea ea", 5, 9),
                       ("ww ee", 17, 13), ("eee", 8, 22), ("eee", 13, 20), ("GTTTTTTG", 8, 11)):
        frame.paste(Picture.typed(part), x, y)
    frame.paste(banded(Picture(SIZE, SIZE).ball(12, 16.5, 5.5, 5, SHELL), 12, 16, 0), 0, 0)
    return frame.outlined()


def curled(degrees: int) -> Picture:
    frame = banded(Picture(SIZE, SIZE).ball(12, 16, 7.2, 7.2, SHELL), 12, 16, degrees)
    x, y = math.sin(math.radians(-degrees)), math.cos(math.radians(degrees))
    return frame.ball(12 + 4.5 * x, 16 + 4.5 * y, 2.5, 2.5, (p.SAND, p.CREAM)).outlined()


def animations() -> dict[str, list[Picture]]:
    return {
        "idle": [pose(), pose(), pose(1), pose(1), pose(), pose(eyes="shut"), pose(1), pose(1)],
        "run": [running(step) for step in range(8)],
        "roll": [curled(45 * n) for n in range(8)],
        "jump": [pose(-1, 0, (-1, 0), (1, -2), (2, -3), ears="back", scarf=1)],
        "fall": [pose(-1, 0, (1, -1), (2, -1), (3, -2), scarf=3)],
        "slide": [pose(0, 0, (-3, -1), (-2, 0), (1, 1), scarf=3)],
        "hurt": [pose(0, -1, (3, -2), (3, -3), (3, -3), "hurt", "back", 3)],
        "cheer": [pose(n, 0, (0, n), (0, n), (2, -1), "glad", scarf=-2 * n) for n in (0, -1)],
        "dig": [pose(1, 1, (-2, 0), paw=paw, eyes="shut", ears="back") for paw in ((3, -1), (2, 2))],
        "climb": [climbing(), climbing().mirrored()],
    }
