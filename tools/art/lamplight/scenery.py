"""The tiles with the rules that lay them, the backdrops, and the parts of the interface."""

import itertools
import math
from dataclasses import dataclass

from aseprite import Tag
from palette import (AZURE, BARK, BERRY, CLAY, CLEAR, CORAL, CREAM, DUSK, GOLD, INK, LAGOON, MINT, MIST, MOSS,
                     NAVY, NIGHT, PALE, PINE, PLUM, ROSE, SAND, SEA, SLATE, STEEL, TAN, TEAL, UMBER, WHITE,
                     WINE)
from picture import Picture, chance, dithered, ripple, sheet

from .cast import frames

ROCK, BRICK, PLANK, WATER, LADDER = 1, 2, 3, 4, 1
COLUMNS, W, H = 16, 320, 176
SIDES = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
SHADOW, GLOOM = 0x211B36FF, 0x322B55FF
HEART = "......... ..RR.RR.. .RhRRRRr. .RRRRRRr. ..RRRRr.. ...RRr... ....r.... ........."


@dataclass(frozen=True)
class Rule:
    """Of the 3 x 3 cells, each must have a value, or with a minus not have it, or with 0 anything."""
    pattern: list[int]
    tiles: list[int]


def stones(x: float, y: float, size: int, count: int) -> tuple[float, float]:
    """In a repeating heap of stones: how far a point is from a crack, and how high on its stone."""
    centres = [(chance(n, 1) * size + i * size, (n + chance(n, 2)) / count * size + j * size)
               for n in range(count) for i, j in SIDES]
    (first, cy), (second, _) = sorted((math.hypot(x - cx, (y - cy) * 1.3), cy) for cx, cy in centres)[:2]
    return second - first, cy - y


def ground(value: int, gaps: list[tuple[int, int]], variant: int) -> Picture:
    """It is lit near the sides and corners that have open air beyond them."""
    def shade(x: int, y: int) -> int:
        depth = min((math.hypot((0, 16 - x, x + 1)[dx], (0, 16 - y, y + 1)[dy]) for dx, dy in gaps), default=99)
        top = (0, -1) in gaps
        if value == ROCK:
            if sum(min(n, 15 - n) < 1 and side in gaps
                   for n, side in ((x, (1 if x > 7 else -1, 0)), (y, (0, 1 if y > 7 else -1)))) == 2:
                return CLEAR
            moss = 3 + round(1.6 * ripple(x, 16, variant, (2, 3, 5)) + 0.6)
            if top and y <= moss:
                return MINT if y == 0 else TEAL if y == 1 else LAGOON if y < moss else PINE
            crack, high = stones(x, y, 16, 4)
            level = 3.7 - depth / 3.6 + (high > 0.8) * 0.9 - (crack < 1.1) * 1.8
            if depth > 14:
                return NIGHT if variant and crack > 4.5 and y < 9 else SHADOW
            return INK if depth <= 1 else (SHADOW, NIGHT, DUSK, SLATE, STEEL)[max(0, int(level))]
        if top and y < 4:
            return (CREAM, SAND, TAN, UMBER)[y] if x != 15 or y in (0, 3) else CLAY
        along = (x + y // 4 % 2 * 4) % 8
        level = 3.4 - depth / 4.4 + chance(variant, (x + y // 4 % 2 * 4) // 8, y // 4) * 0.9 + (y % 4 == 0) * 0.6
        if y % 4 == 3 or along == 7:
            level = min(level - 1, 1)
        return INK if depth <= 1 else (SHADOW, UMBER, BARK, CLAY, TAN)[max(0, int(level))]

    return Picture(16, 16, shade)


def tuft(seed: int) -> Picture:
    picture = Picture(16, 16)
    for x in range(1, 15, 2):
        tall = int(chance(seed, x) ** 2 * 8)
        picture.box(x, 16 - tall, 1, tall, LAGOON if x % 4 == 1 else MOSS)
        if tall > 5:
            picture.box(x - 1, 15 - tall, 3, 1, (ROSE, PALE, TEAL)[seed % 3]).box(x, 14 - tall, 1, 1, WHITE)
    return picture


def roots(seed: int) -> Picture:
    return Picture(16, 16, lambda x, y: (PINE, MOSS)[y % 3 == 0]
                   if x % 3 == 1 and y < chance(seed, x, 7) ** 2 * 15 else CLEAR)


def window() -> Picture:
    def shade(x: int, y: int) -> int:
        depth = min(7.5 - math.hypot(x - 7.5, max(0, 9 - y)), 28 - y)
        if depth < 2:
            return CLEAR if depth < 0 else SLATE if y > 26 else DUSK
        return INK if x == 8 or y == 15 else PALE if chance(x, y) < 0.025 else dithered((NAVY, SEA), y / 24, x, y)

    return Picture(16, 32, shade)


def banner() -> Picture:
    cloth = Picture(16, 32, lambda x, y: CLEAR if not 2 < x < 13 or y > 22 + abs(x - 7.5)
                    else CLAY if x in (4, 11) else WINE)
    return cloth.box(1, 0, 14, 2, BARK).ball(8, 12, 2, 4, (TAN, SAND))


def glazing() -> Picture:
    """The bars between the panes of the lantern room."""
    return Picture(16, 128, lambda x, y: (INK, SLATE, DUSK, INK)[x - 6] if 6 <= x < 10
                   else DUSK if 5 <= x < 11 and y % 32 > 28 else CLEAR)


def barrel() -> Picture:
    return Picture(16, 16, lambda x, y: CLEAR if y < 2 or abs(x - 7.5) > 6.6 - (y - 8.5) ** 2 / 24
                   else DUSK if y in (4, 13) else UMBER if x % 3 == 0 or x > 10 else BARK)


class Tiles:
    def __init__(self) -> None:
        self.pictures: list[Picture] = []
        self.ground = [rule for value in (ROCK, BRICK) for rule in self.edges(value)]
        plank = Picture(16, 16).box(0, 0, 16, 5, UMBER).box(0, 0, 16, 1, SAND).box(0, 1, 15, 2, TAN)
        water = Picture(16, 16, lambda x, y: SEA - 0x40)
        surface = Picture(16, 16, lambda x, y: CLEAR if y < 3 + (x % 8 > 4) else PALE if y == 3 + (x % 8 > 4)
                          else AZURE - 0x30 if y < 7 else SEA - 0x40)
        self.ground += [self.rule(PLANK, plank.box(0, 3, 15, 1, CLAY).box(2, 1, 1, 1, BARK)),
                        self.rule(WATER, surface, -WATER), self.rule(WATER, water)]
        self.ladders = [self.rule(LADDER, Picture(16, 16, lambda x, y: (TAN, BARK)[x % 2] if x in (2, 3, 12, 13)
                                                  else (CLAY, UMBER, CLEAR, CLEAR)[y % 4] if 3 < x < 12 else CLEAR))]
        self.shaft = self.add(Picture(16, 16, lambda x, y: NIGHT))
        self.tufts = [self.add(tuft(n)) for n in range(6)]
        self.roots = [self.add(roots(n)) for n in range(4)]
        # Each is a column of tiles, from the top down.
        self.decor = {letter: [self.add(Picture(16, 16).paste(picture, 0, -top)) for top in range(0, picture.h, 16)]
                      for letter, picture in (("w", window()), ("n", banner()), ("b", barrel()),
                                              ("|", glazing()))}

    def add(self, picture: Picture) -> int:
        self.pictures.append(picture)
        return len(self.pictures) - 1

    def rule(self, value: int, picture: Picture, above: int = 0) -> Rule:
        return Rule([0, above, 0, 0, value, 0, 0, 0, 0], [self.add(picture)])

    def edges(self, value: int) -> list[Rule]:
        """A rule for each of the 47 ways to have neighbours. A corner counts only between two of them."""
        rules = []
        for signs in itertools.product((1, -1), repeat=9):
            has = dict(zip(SIDES, signs))
            free = [(dx, dy) for dx, dy in SIDES if dx and dy and min(has[dx, 0], has[0, dy]) < 0]
            if has[0, 0] > 0 and all(has[side] > 0 for side in free):
                gaps = [side for side in SIDES if has[side] < 0]
                variants = range(2 if len(gaps) < 2 else 1)
                rules.append(Rule([0 if side in free else has[side] * value for side in SIDES],
                                  [self.add(ground(value, gaps, n)) for n in variants]))
        return rules

    def picture(self) -> Picture:
        return sheet(self.pictures, COLUMNS)


def sky() -> Picture:
    def shade(x: int, y: int) -> int:
        if y >= 108:
            glint = chance((x + y * 7) // 5, y) < 0.45 * math.exp(-((x - 216) / (y / 3 - 29)) ** 2) and y % 2
            return STEEL if glint else SEA if chance((x + y * 5) // 9, y) < 0.06 or y == 108 else NAVY
        if chance(x, y) < 0.006 * (1 - y / 120):
            return WHITE if chance(y, x) < 0.3 else STEEL
        return dithered((INK, SHADOW, NIGHT, GLOOM, DUSK, PLUM), y / 23 + 0.2, x, y)

    picture = Picture(W, H, shade).ball(216, 34, 14, 14, (STEEL, MIST, CREAM, WHITE, WHITE))
    return picture.ball(212, 30, 2.5, 2.5, (MIST,)).ball(221, 38, 3.2, 3, (MIST,)).ball(211, 41, 1.6, 1.6, (MIST,))


def clouds() -> Picture:
    def shade(x: int, y: int) -> int:
        hill = 113 - 44 * max(0, ripple(x, W, 5, (2, 3, 7, 13)))
        if hill < y < 111:
            return DUSK if y < hill + 1.5 else NIGHT
        for level, seed in ((50, 1), (72, 2)):
            thick = 17 * ripple(x, W, seed, (2, 3)) - 1
            top = level - thick - 2 * abs(math.sin(x / 6.4 + seed))
            if thick > 0 and top < y < level + thick / 5:
                return SLATE if y < top + 1.5 else DUSK
        return CLEAR

    return Picture(W, H, shade)


def wall() -> Picture:
    def shade(x: int, y: int) -> int:
        shifted = (x + y // 8 % 2 * 8) % W
        if y % 8 == 7 or shifted % 16 == 15:
            return SHADOW
        kind = chance(shifted // 16, y // 8)
        return GLOOM if kind > 0.8 or (y % 8 == 0 and kind > 0.3) else SHADOW if kind < 0.06 else NIGHT

    return Picture(W, H, shade)


def cave(far: bool) -> Picture:
    def shade(x: int, y: int) -> int:
        teeth = 2 * abs(ripple(x, W, 3 + far, (5, 8, 13, 21)))
        rock = abs(y - 88 + 20 * ripple(x, W, 9, (1, 3))) > (64 if far else 96) - teeth * 52
        if far:
            return TEAL if chance(x, y) < 0.0012 else 0x1E3048FF if rock else dithered(
                (0x1E3048FF, 0x1F3E52FF, 0x234D5CFF), 2.4 - abs(y - 88) / 36, x, y)
        return 0x1C2540FF if rock else CLEAR

    return Picture(W, H, shade)


def lighthouse(lit: bool) -> Picture:
    def tower(x: int, y: int) -> int:
        half = 10 + (y - 34) / 13
        if y < 34 or abs(x - 47.5) > half:
            return CLEAR
        ramp = (WINE, BERRY, CORAL) if (y + (x - 48) ** 2 // 120) // 20 % 2 else (SLATE, STEEL, MIST)
        return dithered(ramp, 1.4 - (x - 47.5) / half * 1.3, x, y)

    picture = Picture(96, 140, tower).ball(48, 14, 10, 9, (WINE, BERRY, CORAL)).box(47, 1, 2, 5, STEEL)
    picture.box(39, 14, 18, 17, GOLD if lit else NAVY).ball(48, 22, 5, 6, (CREAM, WHITE) if lit else (NIGHT, DUSK))
    picture.box(36, 13, 24, 2, SLATE).box(33, 31, 30, 3, SLATE).box(33, 26, 30, 1, STEEL)
    for x in (33, 38, 43, 52, 57, 62):
        picture.box(x, 26 if x in (33, 62) else 15, 1, 5 if x in (33, 62) else 16, SLATE)
    for y in (46, 76, 106):
        picture.box(46, y, 4, 8, INK).box(47, y + 2, 2, 5, GOLD if lit else NAVY)
    return picture.outlined()


def glow() -> Picture:
    return Picture(96, 96, lambda x, y: 0xFFFFFF00 + 9 * max(0, int(5.9 - math.hypot(x - 47.5, y - 47.5) / 9.7)))


def panel() -> Picture:
    def shade(x: int, y: int) -> int:
        across, down = min(x, 11 - x), min(y, 11 - y)
        if across + down < 2:
            return CLEAR if across + down == 0 else INK
        return GOLD if across == down == 2 else (INK, TAN, UMBER, INK - 0x14)[min(across, down, 3)]

    return Picture(12, 12, shade)


def sprites() -> dict[str, list[Tag]]:
    heart = Picture.typed(HEART).outlined()
    empty = heart.recoloured({colour: DUSK for colour in heart.pixels if colour not in (CLEAR, INK)})
    pictures = {"sea": [sky(), clouds()], "cave": [cave(True), cave(False)], "wall": [wall(), Picture(W, H)],
                "lighthouse": [lighthouse(False), lighthouse(True)], "heart": [empty, heart],
                "glow": [glow()], "panel": [panel()]}
    return {name: [Tag("", frames(each))] for name, each in pictures.items()}
