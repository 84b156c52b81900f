"""A level that is only a picture: all that is not transparent is solid."""

import math

from ground import MEADOW, paint
from picture import Picture, ripple

W, H = 960, 400
SKYLINE = ((0, 236), (90, 240), (200, 186), (310, 244), (400, 256), (600, 120), (700, 136),
           (820, 232), (900, 250), (960, 244))
CAVE_FLOOR = ((380, 255), (430, 262), (530, 330), (610, 312), (690, 336), (830, 256), (880, 248))
CAVE_ROOF = ((380, 190), (450, 204), (520, 236), (600, 206), (690, 250), (800, 200), (880, 180))


def through(points: tuple[tuple[int, int], ...], x: int) -> float:
    """A curve that is level at each point."""
    for (x1, y1), (x2, y2) in zip(points, points[1:]):
        if x1 <= x <= x2:
            return y1 + (y2 - y1) * (1 - math.cos(math.pi * (x - x1) / (x2 - x1))) / 2
    return points[0 if x < points[0][0] else -1][1]


def spans(x: int) -> list[tuple[float, float]]:
    """The solid stretches of one column, each from its top to its bottom."""
    top = through(SKYLINE, x)
    found = [(top, math.inf)]
    if CAVE_FLOOR[0][0] <= x <= CAVE_FLOOR[-1][0]:
        roof = through(CAVE_ROOF, x) + 5 * ripple(x, 150, 1)
        found = [(top, roof), (max(top, through(CAVE_FLOOR, x)), math.inf)]
    for middle, y, half in ((300, 150, 38), (404, 172, 26), (850, 150, 34)):
        across = abs(x - middle) / half
        if across < 1:
            found.append((y - 0.5 + 3 * across**4, y + 9 + 22 * (1 - across**1.5) + 3 * ripple(x, 30, 2)))
    return found


def picture() -> Picture:
    columns = [spans(x) for x in range(W)]

    def solid(x: int, y: int) -> bool:
        return any(top <= y < bottom for top, bottom in columns[max(0, min(W - 1, x))])

    return paint(MEADOW, solid, W, H)
