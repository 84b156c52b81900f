"""Puts a compiled game and its pack together, as each target wants them."""

import hashlib
import html
import json
import re
import shutil
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Dict, List, Optional

from libraries import LIBRARIES
from steps import SOURCE, run
from targets import MINGW, Target

NOTICES = "LICENSES.txt"
NOTICES_START = "This game was made with pixelstep. These are the licences of the code that is linked into it."


@dataclass(frozen=True)
class Game:
    name: str
    version: Optional[str]
    actions: List[str]
    folder: Path  # with game.data and icon.png

    @staticmethod
    def read(folder: Path) -> "Game":
        return Game(**json.loads((folder / "game.json").read_text(encoding="utf-8")), folder=folder)

    @property
    def file_name(self) -> str:
        """One that every system and shell takes as it is."""
        name = re.sub(r"\W+", "-", self.name).strip("-")[:60]
        return f"game-{name}".rstrip("-") if re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)?", name) else name


def notices(target: Target, with_libraries: bool = True) -> str:
    sources = {"pixelstep": SOURCE / "LICENSE"}
    sources.update({library.name: library.notice(target) for library in LIBRARIES if with_libraries})
    sources.update({name: Path(path) for name, path in target.notices.items() if Path(path).exists()})
    parts = [f"======== {name}\n\n{path.read_text('utf-8', 'replace').strip()}" for name, path in sources.items()]
    return "\n\n\n".join(parts) + "\n"


def write_notices(target: Target, out: Path) -> None:
    (out / NOTICES).write_text(f"{NOTICES_START}\n\n\n{notices(target)}", encoding="utf-8")


def compile_windows_resources(target: Target, game: Game) -> None:
    def text(words: str) -> str:
        units = words.encode("utf-16-le")
        return 'L"' + "".join(f"\\x{unit:04x}" for (unit,) in struct.iter_unpack("<H", units)) + '"'

    # An icon file may hold a PNG as it is. A size of 0 means 256.
    png = (game.folder / "icon.png").read_bytes()
    (game.folder / "icon.ico").write_bytes(struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(png), 22) + png)
    facts = {"FileDescription": game.name, "ProductName": game.name, "ProductVersion": game.version or "1"}
    values = "".join(f'VALUE "{key}", {text(value)}\n' for key, value in facts.items())
    (game.folder / "game.rc").write_text(
        '1 ICON "icon.ico"\n1 VERSIONINFO FILETYPE 1 {\n'
        f'BLOCK "StringFileInfo" {{ BLOCK "040904b0" {{\n{values}}} }}\n'
        'BLOCK "VarFileInfo" { VALUE "Translation", 0x409, 1200 }\n}\n'
    )
    run([f"{MINGW}-windres", "game.rc", "-O", "coff", "-o", target.resources], cwd=game.folder)


def assemble_program(target: Target, game: Game, program: Path, out: Path) -> None:
    windows = target.name == "windows"
    result = out / (game.file_name + (".exe" if windows else ""))
    objcopy = [f"{MINGW}-objcopy", "--subsystem", "windows"] if windows else ["objcopy"]
    run([*objcopy, "--strip-all", program, result])
    with result.open("ab") as stream:
        stream.write((game.folder / "game.data").read_bytes())
    result.chmod(0o755)


def assemble_page(game: Game, program: Path, tools: bool, out: Path) -> None:
    shutil.copyfile(program, out / "game.js")
    shutil.copyfile(program.with_suffix(".wasm"), out / "game.wasm")
    for name in ("game.data", "icon.png"):
        shutil.copyfile(game.folder / name, out / name)
    loaded = [out / name for name in ("game.js", "game.wasm", "game.data")]
    # In each address, so that a browser never mixes the files of two uploads.
    build = hashlib.sha256(b"".join(path.read_bytes() for path in loaded)).hexdigest()[:12]
    sizes = {path.name: path.stat().st_size for path in loaded[1:]}
    settings = {"name": game.name, "actions": game.actions, "tools": tools, "build": build, "sizes": sizes}
    page = Path(__file__).parent / "page"
    scripts = ("layout.js", "picture.js", "touch.js", "devices.js", "files.js", "page.js")
    parts: Dict[str, str] = {
        "NAME": html.escape(game.name),
        "SETTINGS": html.escape(json.dumps(settings)),
        "BUILD": build,
        "STYLE": (page / "page.css").read_text("utf-8"),
        "SCRIPT": "\n".join((page / name).read_text("utf-8") for name in scripts),
    }
    filled = re.sub(r"@([A-Z]+)@", lambda match: parts[match[1]], (page / "index.html").read_text("utf-8"))
    (out / "index.html").write_text(filled, encoding="utf-8")
