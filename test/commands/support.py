"""Runs the program as a user would, in a temporary folder. $PIXELSTEP names it."""

import csv
import io
import os
import shutil
import struct
import subprocess
import tempfile
import textwrap
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PIXELSTEP = Path(os.environ.get("PIXELSTEP", ROOT / "build" / "pixelstep")).resolve()


class CommandTest(unittest.TestCase):
    """Each test gets an empty folder, `self.folder`, in which commands run."""

    program = PIXELSTEP

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        """Writes bytes as they are, or text less its indentation. Returns the name."""
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def call(self, *arguments, status=0, env=None, **options):
        """Runs the program, checks its exit status unless that is None, and returns the result."""
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": self.folder}
        result = subprocess.run(
            [self.program, *map(str, arguments)],
            env={**os.environ, **(env or {})},
            encoding="utf-8",
            errors="surrogateescape",
            timeout=240,
            **{**defaults, **options},
        )
        self.assertNotRegex(result.stderr or "", r"Sanitizer|runtime error:")
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr)
        return result

    def rows(self, *arguments):
        """The CSV of `run`, as one dict of text a row."""
        return list(csv.DictReader(io.StringIO(self.call("run", *arguments).stdout)))

    def refused(self, *arguments, saying):
        """Checks for exit status 2 and a message that contains `saying`."""
        result = self.call(*arguments, status=2)
        self.assertIn(saying, result.stderr)
        return result

    def picture(self, name):
        return read_png(self.folder / name)

    def messages(self, scenes, *flags, status=None):
        """Runs many scenes in one `test`. Gives what was said of each, less the file's name."""
        for number, content in enumerate(scenes):
            self.write(f"many/{number:03}.scene", content)
        lines = self.call("test", "many", *flags, status=status).stderr.splitlines()
        starts = [f"many/{number:03}." for number in range(len(scenes))]
        return ["\n".join(line.split(":", 1)[1] for line in lines if line.startswith(s)) for s in starts]

    def check_refusals(self, preamble, cases):
        """Each case is the rest of a scene, and how its message starts after the file's name."""
        said = self.messages([f"{preamble}{text}\n" for text, _ in cases], "--junit", "r.xml", status=2)
        for (text, wanted), message in zip(cases, said):
            with self.subTest(text[:80]):
                self.assertEqual(message[: len(wanted)], wanted)
        self.assertIn(f'errors="{len(cases)}"', self.read("r.xml"))


class FaultyGameTest(CommandTest):
    """The program is the game in game/faulty.c."""

    program = Path(os.environ.get("FAULTY", PIXELSTEP.parent / "test/commands/faulty")).resolve()

    def copy_fixtures(self):
        shutil.copytree(Path(__file__).parent / "fixtures", self.folder, dirs_exist_ok=True)


class ChangeableGameTest(CommandTest):
    """The program is the game in game/changeable.c, with its sounds in the test's folder."""

    program = Path(os.environ.get("CHANGEABLE", PIXELSTEP.parent / "test/commands/changeable")).resolve()

    def setUp(self):
        super().setUp()
        for name in ("bang.wav", "hum.wav"):
            shutil.copy(ROOT / "res/sounds/jump.wav", self.folder / name)

    def call(self, *arguments, change="", **options):
        return super().call(*arguments, env={"CHANGE": change, "RESOURCES": str(self.folder)}, **options)


def png_of(*chunks):
    """The bytes of a PNG, from pairs of a chunk's kind and its data."""
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in (*chunks, (b"IEND", b""))
    )


def png(rows):
    """The bytes of a PNG, from rows of (r, g, b, a)."""
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    data = b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows)
    return png_of((b"IHDR", header), (b"IDAT", zlib.compress(data)))


def read_png(path):
    """An 8-bit RGBA PNG as rows of (r, g, b, a), so that a pixel is [y][x]. Keep pictures small."""
    content = Path(path).read_bytes()
    width, height, depth, colour = struct.unpack_from(">IIBB", content, 16)
    assert (depth, colour) == (8, 6), "not an 8-bit RGBA PNG"
    data, at = b"", 8
    while at < len(content):
        size, kind = struct.unpack_from(">I4s", content, at)
        if kind == b"IDAT":
            data += content[at + 8 : at + 8 + size]
        at += size + 12
    data, pitch = zlib.decompress(data), width * 4 + 1
    rows, above = [], bytes(pitch - 1)
    for start in range(0, height * pitch, pitch):
        above = _unfilter(data[start], bytearray(data[start + 1 : start + pitch]), above)
        rows.append(list(struct.iter_unpack("4B", above)))
    return rows


def _unfilter(method, row, above):
    for i in range(len(row) if method else 0):
        left, up, corner = (row[i - 4], above[i], above[i - 4]) if i >= 4 else (0, above[i], 0)
        if method == 4:
            guess = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
        else:
            guess = (left, up, (left + up) // 2)[method - 1]
        row[i] = (row[i] + guess) & 255
    return row
