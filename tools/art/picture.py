"""Pictures of palette colours, and the few ways to paint them that all the art shares."""

from __future__ import annotations

import math
import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from palette import CLEAR, INK, LETTERS

Shader = Callable[[int, int], int]


def chance(*keys: int) -> float:
    """A number from 0 up to 1 that depends on the keys alone."""
    mixed = zlib.crc32(repr(keys).encode()) * 0x9E3779B1 & 0xFFFFFFFF
    return ((mixed ^ mixed >> 15) * 0x85EBCA6B & 0xFFFFFFFF) / 2**32


def ripple(x: float, period: int, seed: int, waves: Sequence[int] = (1, 2, 3, 5)) -> float:
    """A smooth curve within -1 and 1 that repeats."""
    total = sum(math.sin(math.tau * (n * x / period + chance(seed, n))) / n for n in waves)
    return total / sum(1 / n for n in waves)


def dithered(ramp: Sequence[int], level: float, x: int, y: int) -> int:
    """The colour at a level of a ramp, with a checked seam between two colours."""
    nudge = (0.38, 0.54, 0.62, 0.46)[x % 2 + y % 2 * 2]
    return ramp[max(0, min(len(ramp) - 1, math.floor(level + nudge)))]


class Picture:
    def __init__(self, w: int, h: int, shader: Shader | None = None) -> None:
        self.w, self.h = w, h
        self.pixels = [shader(x, y) if shader else CLEAR for y in range(h) for x in range(w)]

    @staticmethod
    def typed(text: str) -> Picture:
        """From rows of the palette's letters, with white space between them."""
        rows = text.split()
        w = max(map(len, rows))
        return Picture(w, len(rows), lambda x, y: LETTERS[rows[y].ljust(w, ".")[x]])

    def at(self, x: int, y: int) -> int:
        return self.pixels[y * self.w + x] if 0 <= x < self.w and 0 <= y < self.h else CLEAR

    def put(self, x: int, y: int, colour: int) -> None:
        if colour and 0 <= x < self.w and 0 <= y < self.h:
            self.pixels[y * self.w + x] = colour

    def places(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.h) for x in range(self.w))

    def paste(self, other: Picture, left: int, top: int) -> Picture:
        for x, y in other.places():
            self.put(left + x, top + y, other.at(x, y))
        return self

    def box(self, left: int, top: int, w: int, h: int, colour: int) -> Picture:
        return self.paste(Picture(w, h, lambda x, y: colour), left, top)

    def ball(self, cx: float, cy: float, rx: float, ry: float, ramp: Sequence[int]) -> Picture:
        """An ellipse lit from the top left. The ramp goes from dark to light."""
        for y in range(math.floor(cy - ry), math.ceil(cy + ry)):
            for x in range(math.floor(cx - rx), math.ceil(cx + rx)):
                u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
                if u * u + v * v <= 1:
                    light = 1 - math.hypot(u + 0.35, v + 0.5) / 1.6
                    self.put(x, y, ramp[max(0, min(len(ramp) - 1, int(light * len(ramp))))])
        return self

    def outlined(self, colour: int = INK) -> Picture:
        def shade(x: int, y: int) -> int:
            near = self.at(x - 1, y) or self.at(x + 1, y) or self.at(x, y - 1) or self.at(x, y + 1)
            return self.at(x, y) or (colour if near else CLEAR)

        return Picture(self.w, self.h, shade)

    def mirrored(self) -> Picture:
        return Picture(self.w, self.h, lambda x, y: self.at(self.w - 1 - x, y))

    def recoloured(self, changes: dict[int, int]) -> Picture:
        return Picture(self.w, self.h, lambda x, y: changes.get(self.at(x, y), self.at(x, y)))

    def standing(self, w: int, h: int) -> Picture:
        """In the middle of the bottom edge of a larger picture."""
        return Picture(w, h).paste(self, (w - self.w) // 2, h - self.h)

    def save(self, path: Path) -> None:
        colours = sorted(set(self.pixels))
        index = {colour: number for number, colour in enumerate(colours)}
        flat = bytes(index[colour] for colour in self.pixels)
        rows = b"".join(b"\0" + flat[at : at + self.w] for at in range(0, len(flat), self.w))
        chunks = [
            b"IHDR" + struct.pack(">IIBBBBB", self.w, self.h, 8, 3, 0, 0, 0),
            b"PLTE" + b"".join((colour >> 8).to_bytes(3, "big") for colour in colours),
            b"tRNS" + bytes(colour & 255 for colour in colours),
            b"IDAT" + zlib.compress(rows, 9),
            b"IEND",
        ]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks))


def sheet(frames: Sequence[Picture], columns: int = 0) -> Picture:
    """Frames of one size in rows; in one row by default."""
    columns, w, h = columns or len(frames), frames[0].w, frames[0].h
    result = Picture(w * columns, h * math.ceil(len(frames) / columns))
    for number, frame in enumerate(frames):
        result.paste(frame, number % columns * w, number // columns * h)
    return result
