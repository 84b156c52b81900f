"""The two candles and their enemies. Each faces right, and stands on the middle of its bottom edge."""

import math
from collections.abc import Iterable, Sequence

from aseprite import PING_PONG, Frame, Tag
from palette import (AZURE, BARK, BERRY, CLAY, CLEAR, CORAL, CREAM, GOLD, INK, MIST, NAVY, ORANGE, ORCHID,
                     PALE, PLUM, ROSE, SAND, SEA, SKY, STEEL, TAN, UMBER, WHITE)
from picture import Picture

FIRE, COLD_FIRE = (CORAL, ORANGE, GOLD, WHITE), (AZURE, SKY, PALE, WHITE)


def frames(pictures: Iterable[Picture], milliseconds: int = 100) -> list[Frame]:
    return [Frame({"art": picture}, milliseconds) for picture in pictures]


def flame(w: int, h: int, phase: float, ramp: Sequence[int] = FIRE, lean: float = 0) -> Picture:
    """A drop of fire, with room round it to sway in. `phase` is in turns."""
    def shade(x: int, y: int) -> int:
        up = (h - y + 0.5) / (h * (1 + 0.1 * math.sin(math.tau * phase * 2)))
        if not 0 < up < 1:
            return CLEAR
        middle = w + up * up * w * (lean + 0.25 * math.sin(math.tau * (phase - up * 0.6)))
        depth = (math.sin(math.pi * up ** 0.6) * w / 2 - abs(x + 0.5 - middle)) / (w / 2)
        heat = depth * 3.3 + (0.45 - up) * 2 + 0.5
        return ramp[max(0, min(3, int(heat)))] if depth > -0.03 else CLEAR

    return Picture(2 * w, h + 1, shade)


def candle(cold: bool, phase: float, tall: int = 0, feet: tuple[int, int, int, int] = (-3, 0, 1, 0),
           lean: float = 0, eyes: str = "open", milliseconds: int = 110) -> Frame:
    wax, shade, scarf, knot = (WHITE, MIST, AZURE, SEA) if cold else (CREAM, SAND, CORAL, BERRY)
    top = 15 - tall
    body = Picture(24, 28).box(7, top, 10, 25 - top, wax).box(7, top + 1, 2, 24 - top, shade)
    body.box(7, top, 10, 1, WHITE).box(8, top + 1, 1, 3, WHITE).box(6, top + 1, 1, 3, wax)
    body.box(7, 22, 10, 2, scarf).box(7, 23, 4, 1, knot)
    flutter = round(math.sin(math.tau * phase))
    body.box(5, 22, 2, 2, knot).box(3 if lean else 4, 22 + flutter if lean else 23, 2, 2, scarf)
    for dx, lift in (feet[:2], feet[2:]):
        body.box(11 + dx, 25 - lift, 3, 2, CLAY)
    for x in (11, 15) if eyes != "none" else ():
        if eyes == "open":
            body.box(x, top + 2, 1, 3, INK)
        else:
            body.box(x - 1, top + 3, 2, 1, INK)
    if eyes != "none":
        body.put(10, top + 5, ROSE)
        body.put(16, top + 5, ROSE)
    fire = Picture(24, 28).paste(flame(6, 10, phase, COLD_FIRE if cold else FIRE, lean), 6, top - 12)
    return Frame({"body": body.outlined(), "flame": fire}, milliseconds)


def hero(cold: bool) -> list[Tag]:
    def stride(n: int) -> Frame:
        reach, lift = round(3 * math.cos(math.tau * n / 6)), round(1.6 * math.sin(math.tau * n / 6))
        return candle(cold, n / 6, int(n % 3 == 1), (reach - 1, max(lift, 0), -reach - 1, max(-lift, 0)),
                      -0.7, milliseconds=70)

    return [
        Tag("idle", [candle(cold, n / 6, -(n % 12 > 5), eyes="shut" if n == 20 else "open") for n in range(24)]),
        Tag("run", [stride(n) for n in range(6)]),
        Tag("jump", [candle(cold, n / 2, 2, (-4, 0, 2, 1), -0.4) for n in range(2)]),
        Tag("fall", [candle(cold, n / 3, 1, (-5, 1, 3, 0), 0.1, milliseconds=60) for n in range(3)]),
        Tag("climb", [candle(cold, n / 4, 0, (-3, n // 2, 1, 1 - n // 2), eyes="none") for n in range(4)]),
        Tag("strike", [candle(cold, 0, -2, (-5, 0, 3, 0), 0.9, "shut", 70),
                       candle(cold, 0.3, -1, (-5, 0, 3, 0), 0.6, milliseconds=130)], repeats=1),
    ]


def swipe() -> list[Tag]:
    def arc(ramp: Sequence[int], age: int) -> Picture:
        def shade(x: int, y: int) -> int:
            outer = 1 - math.hypot((x - 25) / (22 + age), (y - 13.5) / 14)
            inner = math.hypot((x - 17 - age * 4) / 21, (y - 13.5 + age) / 13) - 1
            lit = outer > 0 and inner > 0 and x > 26 and (age or y < 19)
            return ramp[max(0, min(3, int(4.2 - age * 0.7 - outer * 9)))] if lit else CLEAR

        return Picture(52, 28, shade)

    return [Tag(name, frames((arc(ramp, age) for age in range(3)), 50), repeats=1)
            for name, ramp in (("warm", FIRE), ("cold", COLD_FIRE))]


def slime() -> list[Tag]:
    def pose(squash: int) -> Picture:
        picture = Picture(20, 16).ball(10, 12, 7 + squash * 0.7, 8 - squash, (NAVY, SEA, AZURE, SKY))
        picture = Picture(20, 16, lambda x, y: picture.at(x, y) if y < 15 else CLEAR)
        for x in (10, 14):
            picture.box(x, 8 + squash, 2, 3, WHITE).box(x + 1, 9 + squash, 1, 2, INK)
        return picture.box(6, 6 + squash, 2, 1, WHITE).outlined()

    return [Tag("ooze", frames(map(pose, (-1, 0, 1, 2)), 110), PING_PONG)]


def moth() -> list[Tag]:
    def pose(flap: int) -> Picture:
        wing = Picture(20, 16).ball(5.5 + abs(flap - 1), 4.5 + flap * 2, 4, 3.4, (PLUM, ORCHID, ROSE))
        wing.ball(7, 10 + flap / 2, 2.5, 2.2, (PLUM, ORCHID)).box(4 + abs(flap - 1), 4 + flap * 2, 2, 1, CREAM)
        picture = wing.paste(wing.mirrored(), 0, 0).ball(10, 8.5, 2.2, 4.5, (STEEL, MIST, WHITE))
        return picture.box(8, 6, 1, 2, BERRY).box(11, 6, 1, 2, BERRY).outlined()

    return [Tag("fly", frames(map(pose, range(3)), 70), PING_PONG)]


def snuffer() -> list[Tag]:
    """A brass bell of a candle snuffer, with one eye."""
    def half_width(y: int) -> float:
        return 0 if y < 9 else 3 + 14 * math.pow(math.sin((y - 9) / 24), 0.75) + max(0, y - 36) * 0.55

    def brass(x: int, y: int) -> int:
        if y > 46 or abs(x - 23.5) > half_width(y):
            return TAN if 2 < math.hypot(x - 23.5, y - 5.5) < 4.6 else CLEAR
        across = (x - 23.5) / half_width(y)
        level = 4.3 - abs(across + 0.4) * 2.9 - 1.6 * (y in (16, 39, 46)) + 0.7 * (y in (17, 40))
        return (UMBER, BARK, CLAY, TAN, SAND, CREAM)[max(0, int(level))]

    def pose(mood: str, n: int) -> Frame:
        bell = Picture(48, 48, brass)
        for x in range(6, 44, 7):
            bell.box(x, 42, 1, 1, CREAM).box(x, 43, 1, 1, BARK)
        face = Picture(48, 48).ball(24, 28, 9, 7, (INK,))
        if mood == "sleep":
            face.ball(24, 28, 8, 6, (BARK, CLAY, TAN)).box(17, 30, 14, 1, INK)
        else:
            face.ball(24, 28, 8, 6, (CORAL, GOLD, CREAM) if mood == "warn" and n else (MIST, WHITE, WHITE))
        if mood == "stuck":
            for turn in range(40):
                angle, radius = turn / 3.2 + n * math.tau / 4, turn / 8
                face.put(round(23.5 + radius * 1.2 * math.cos(angle)), round(27.5 + radius * math.sin(angle)), SEA)
        elif mood != "sleep":
            face.ball(24, 30, 3.6, 3.6, (BERRY, CORAL)).box(23, 28, 2, 4, INK)
            for x in range(14, 34):
                face.box(x, 20, 1, 6 - abs(2 * x - 47) // 5 + n * (mood == "hover"), UMBER)
        return Frame({"bell": bell.outlined(), "face": face}, 300 if mood == "hover" else 80)

    return [Tag(mood, [pose(mood, n) for n in range(count)])
            for mood, count in (("sleep", 1), ("hover", 2), ("warn", 2), ("stuck", 4))]


def icon() -> Picture:
    body, fire = candle(False, 0).layers.values()
    return Picture(28, 28).paste(body, 2, 0).paste(fire, 2, 0)


def sprites() -> dict[str, list[Tag]]:
    return {"wick": hero(False), "wisp": hero(True), "swipe": swipe(), "slime": slime(), "moth": moth(),
            "snuffer": snuffer()}
