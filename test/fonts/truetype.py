"""Writes a small TrueType pixel font, with 8 pixels to the em: 6 above the baseline and 2 below."""

import struct

UNIT = 128


def glyph(rows):
    """A square for each '#'. The first row is the top of the line."""
    corners = [
        ((x + dx) * UNIT, (6 - y - dy) * UNIT)
        for y, row in enumerate(rows)
        for x, pixel in enumerate(row)
        if pixel == "#"
        for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))
    ]
    if not corners:
        return 0, b""
    xs, ys = zip(*corners)
    count = len(corners)
    data = struct.pack(">5h", count // 4, min(xs), min(ys), max(xs), max(ys))
    data += struct.pack(f">{count // 4 + 1}H", *range(3, count, 4), 0) + b"\1" * count
    for values in (xs, ys):
        data += struct.pack(f">{count}h", *(b - a for a, b in zip((0, *values), values)))
    return min(xs), data + b"\0" * (-len(data) % 4)


def font(pictures):
    """The file's bytes, from each character's rows. A row's length is the advance."""
    characters = sorted(pictures)
    count = len(characters) + 1
    glyf, loca, hmtx = b"", [0], b""
    for rows in [["."], *(pictures[character] for character in characters)]:
        left, data = glyph(rows)
        glyf += data
        loca.append(len(glyf))
        hmtx += struct.pack(">Hh", len(rows[0]) * UNIT, left)
    groups = b"".join(struct.pack(">3I", ord(c), ord(c), i) for i, c in enumerate(characters, 1))
    tables = {
        b"cmap": struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, count - 1) + groups,
        b"head": struct.pack(">4I2H16x4h5h", 0x10000, 0, 0, 0x5F0F3CF5, 0, 8 * UNIT, 0, -2 * UNIT, 8 * UNIT, 6 * UNIT, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(">I2h26xH", 0x10000, 6 * UNIT, -2 * UNIT, count),
        b"hmtx": hmtx,
        b"loca": struct.pack(f">{len(loca)}I", *loca),
        b"maxp": struct.pack(">I3H22x", 0x10000, count, 256, 64),
        b"name": struct.pack(">3H2x", 0, 0, 6),
        b"glyf": glyf,
    }
    directory, body = struct.pack(">IH6x", 0x10000, len(tables)), b""
    for tag, data in tables.items():
        directory += struct.pack(">4s3I", tag, 0, 12 + 16 * len(tables) + len(body), len(data))
        body += data + b"\0" * (-len(data) % 4)
    return directory + body
