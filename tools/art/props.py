"""Scenery that stands behind the action, the loop, and the game's name."""

import math
from collections.abc import Sequence

import palette as p
from picture import Picture, chance, dithered

W, H = 64, 80
LEAVES = (p.PINE, p.MOSS, p.LEAF, p.GRASS, p.LIME)


def foliage(picture: Picture, cx: int, cy: int, rx: int, ry: int, seed: int) -> Picture:
    """Clumps from the bottom up, each a little lighter than those under it."""
    picture.ball(cx, cy, rx, ry, LEAVES[:2])
    clumps = [(math.sqrt(chance(seed, n)), math.tau * chance(n, seed, 1)) for n in range(rx * 3)]
    for v, u in sorted(((r * math.sin(a), r * math.cos(a)) for r, a in clumps), reverse=True):
        tone = max(0, min(2, round(0.9 - 1.3 * v - 0.5 * u)))
        picture.ball(cx + u * (rx - 2), cy + v * (ry - 2), 5.5, 4.5, LEAVES[tone : tone + 3])
    return picture


def tree(size: int, seed: int) -> Picture:
    def trunk(x: int, y: int) -> int:
        across = (x - 31.5 - 1.5 * math.sin(y / 9)) / (size / 8 + max(0, y - 72) ** 2 / 16)
        inside = y > H - 2 * size and abs(across) < 1
        return dithered((p.BARK, p.CLAY, p.TAN), 0.7 - across, x, y) if inside else p.CLEAR

    return foliage(Picture(W, H, trunk), 32, H - 2 * size, size, size * 3 // 4, seed).outlined(p.PINE)


def fence() -> Picture:
    picture = Picture(W, H).box(9, 70, 46, 2, p.SAND).box(9, 75, 46, 2, p.SAND)
    for x in range(12, 54, 12):
        picture.box(x, 67, 3, 13, p.CREAM).box(x + 2, 68, 1, 12, p.SAND)
    return picture.outlined(p.CLAY)


def crystals(ramp: Sequence[int]) -> Picture:
    picture = Picture(W, H)
    for foot, height, lean in ((26, 22, -0.45), (38, 26, 0.35), (32, 36, -0.05), (42, 12, 0.7)):
        for x, y in picture.places():
            up = H - y
            across = x - foot - lean * up
            if abs(across) < min(4.2, (height - up) * 0.7):
                picture.put(x, y, ramp[3 if -2 < across < -0.9 else 2 if across < 0.5 else 1])
        picture = picture.outlined(ramp[0]) if foot == 42 else picture
    return picture


def pit_props() -> Picture:
    picture = Picture(W, H)
    for x in (6, 52):
        picture.box(x, 20, 6, 60, p.BARK).box(x, 20, 2, 60, p.CLAY)
    picture.box(2, 17, 60, 6, p.BARK).box(2, 17, 60, 2, p.CLAY)
    return picture.paste(Picture.typed("..s.. ..s.. .sss. oywyo oyyyo .ooo."), 30, 23).outlined()


def palm(lean: int) -> Picture:
    picture = Picture(W, H)
    for y in range(22, H):
        x = round(30 + lean * ((H - y) / 58) ** 2)
        picture.box(x, y, 5, 1, p.BARK if y % 5 == 0 else p.CLAY).put(x, y, p.TAN)
    for degrees in (200, 340, 165, 15, 130, 50, 95):
        dx, dy = math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))
        for n in range(23):
            x, y = round(32 + lean + dx * n), round(21 + dy * n + n * n / 42)
            length = round(5 * math.sin(math.pi * (n + 2) / 26)) + n % 2
            picture.box(x, y, 1, length, p.MOSS).box(x, y, 2, 2, p.LEAF).put(x, y, p.GRASS)
    for x in (30, 35):
        picture.ball(x + lean, 26, 2.5, 2.5, (p.UMBER, p.BARK, p.CLAY))
    return picture.outlined(p.UMBER)


def parasol() -> Picture:
    def cloth(x: int, y: int) -> int:
        if y > 55 or math.hypot((x - 31.5) / 19, (y - 56) / 12) > 1:
            return p.CLEAR
        return p.CORAL if int((x - 31.5) / (y - 38) * 2.4 + 10.5) % 2 else p.CREAM

    return Picture(W, H, cloth).box(31, 56, 2, 24, p.SAND).outlined(p.WINE)


def pine(height: int) -> Picture:
    def shade(x: int, y: int) -> int:
        down, across = y - (H - height), x - 31.5
        tier = (down + abs(across) / 4 + 2 * chance(x // 2)) % 13
        if not 0 < down < height - 8 or abs(across) > down / 6 + tier * 0.7:
            return p.BARK if down >= height - 12 and abs(across) < 2 else p.CLEAR
        snow = tier + across / 4 < 7 and abs(across) > down / 6 - 6 + tier / 2
        return (p.MIST if across < 2 else p.STEEL) if snow else (p.LAGOON if across < -3 else p.PINE)

    return Picture(W, H, shade).outlined(p.NIGHT)


def scenery() -> list[Picture]:
    bush = foliage(Picture(W, H), 32, 77, 18, 11, 5).outlined(p.PINE)
    return [tree(25, 1), tree(17, 2), bush, fence(),
            crystals((p.NAVY, p.SEA, p.AZURE, p.PALE)), crystals((p.WINE, p.PLUM, p.ORCHID, p.PEACH)),
            pit_props(), parasol(), palm(7), palm(-6), pine(76), pine(50)]


def loop_half() -> Picture:
    """A ring without its lower left quarter. Its pixels are what the roller runs on."""
    def shade(x: int, y: int) -> int:
        u, v = x + 0.5 - 72, y + 0.5 - 72
        depth = math.hypot(u, v) - 56
        if not 0 <= depth < 16 or (u < 0 and v > 0):
            return p.CLEAR
        check = int(math.atan2(v, abs(u)) / math.tau * 32 + 32) + (depth > 9)
        rims = {0: p.WHITE, 1: p.WHITE, 2: p.MIST, 3: p.NAVY, 14: p.NAVY, 15: p.INK}
        return rims.get(int(depth), p.AZURE if check % 2 else p.SEA)

    return Picture(144, 144, shade)


def logo() -> Picture:
    def bowl(cx: int, rx: int, start: int, end: int) -> list[tuple[float, float]]:
        turns = map(math.radians, range(start, end, 4))
        return [(cx + rx * math.cos(turn), 26 + 16 * math.sin(turn)) for turn in turns]

    def stem(x: int) -> list[tuple[float, float]]:
        return [(x, y) for y in range(10, 43)]

    pen = stem(10) + bowl(14, 20, -100, 100) + stem(52) + bowl(145, 15, 0, 360)
    for x in (70, 101):
        pen += stem(x) + [(x + n, 42) for n in range(15)]
    stroke = Picture(172, 58)
    for cx, cy in pen:
        stroke.ball(cx, cy, 6, 6, (p.WHITE,))

    def shade(x: int, y: int) -> int:
        if not stroke.at(x, y):
            return p.WINE if any(stroke.at(x, y - n) for n in range(1, 5)) else p.CLEAR
        if not stroke.at(x, y - 2):
            return p.WHITE
        return dithered((p.CREAM, p.GOLD, p.ORANGE, p.CORAL), (y - 4) / 13, x, y)

    return Picture(172, 58, shade).outlined()
