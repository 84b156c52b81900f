"""Writes pictures as an Aseprite file, by docs/ase-file-specs.md in Aseprite's repository."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from picture import Picture

FORWARD, REVERSE, PING_PONG = range(3)
LAYER, CEL, TAGS, PALETTE, SLICE = 0x2004, 0x2005, 0x2018, 0x2019, 0x2022


@dataclass(frozen=True)
class Frame:
    layers: Mapping[str, Picture]  # from the back
    milliseconds: int = 100


@dataclass(frozen=True)
class Tag:
    name: str
    frames: Sequence[Frame]
    direction: int = FORWARD
    repeats: int = 0


def string(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def frame_bytes(milliseconds: int, chunks: Sequence[bytes]) -> bytes:
    body = b"".join(chunks)
    return struct.pack("<I3H2xI", len(body) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks)) + body


def file_bytes(w: int, h: int, depth: int, colours: int, frames: Sequence[bytes], flags: int = 1) -> bytes:
    body = b"".join(frames)
    return struct.pack("<I5HIH8xB3xH2B2h2H84x", len(body) + 128, 0xA5E0, len(frames), w, h, depth,
                       flags, 100, 0, colours, 1, 1, 0, 0, 16, 16) + body


def palette_chunk(colours: Sequence[int]) -> bytes:
    entries = b"".join(b"\0\0" + colour.to_bytes(4, "big") for colour in colours)
    return chunk(PALETTE, struct.pack("<3I8x", len(colours), 0, len(colours) - 1) + entries)


def tags_chunk(tags: Sequence[Tag]) -> bytes:
    body, first = struct.pack("<H8x", len(tags)), 0
    for tag in tags:
        last = first + len(tag.frames) - 1
        body += struct.pack("<2HBH10x", first, last, tag.direction, tag.repeats) + string(tag.name)
        first = last + 1
    return chunk(TAGS, body)


def pivot_chunk(w: int, h: int, pivot: tuple[int, int]) -> bytes:
    key = struct.pack("<I2i2I2i", 0, 0, 0, w, h, *pivot)
    return chunk(SLICE, struct.pack("<3I", 1, 2, 0) + string("origin") + key)


def save(path: Path, tags: Sequence[Tag], pivot: tuple[int, int] | None = None) -> None:
    """In indexed colour. A tag with no name only adds frames, and a cel that repeats is linked."""
    frames = [frame for tag in tags for frame in tag.frames]
    pictures = [picture for frame in frames for picture in frame.layers.values()]
    names = list(dict.fromkeys(name for frame in frames for name in frame.layers))
    colours = sorted({0}.union(*(picture.pixels for picture in pictures)))
    index = {colour: number for number, colour in enumerate(colours)}
    w, h = pictures[0].w, pictures[0].h

    chunks = [palette_chunk(colours)]
    chunks += [chunk(LAYER, struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + string(name)) for name in names]
    chunks += [tags_chunk(tags)] if tags[0].name else []
    chunks += [pivot_chunk(w, h, pivot)] if pivot else []
    written: list[bytes] = []
    first_use: dict[tuple[str, bytes], int] = {}
    for number, frame in enumerate(frames):
        for name, picture in frame.layers.items():
            pixels = bytes(index[colour] for colour in picture.pixels)
            original = first_use.setdefault((name, pixels), number)
            linked = original != number
            head = struct.pack("<H2hBHh5x", names.index(name), 0, 0, 255, 1 if linked else 2, 0)
            body = struct.pack("<H", original) if linked else struct.pack("<2H", w, h) + zlib.compress(pixels, 9)
            chunks.append(chunk(CEL, head + body))
        written.append(frame_bytes(frame.milliseconds, chunks))
        chunks = []
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file_bytes(w, h, 8, len(colours), written))
