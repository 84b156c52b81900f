"""`pixelstep learn --html`, which the program hands over to once it has packed the lessons."""

import argparse
import base64
import html
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Dict

from assemble import notices
from steps import SOURCE, Failure, run, say
from targets import WEB
from webassembly import build_module

NAME = "Collision, a pixel at a time"
MOST_BYTES = 3_000_000
SHARED, OWN, EXERCISES = SOURCE / "engine/explain/page", SOURCE / "export/course", SOURCE / "game/exercises"
ENGINE_SCRIPTS = [SHARED / "account.js", OWN / "engine.js"]
SCRIPTS = [
    *(SHARED / f"{name}.js" for name in ("dom", "address", "account", "grid", "gauges", "viewer")),
    OWN / "resources.js",
    *sorted(set(OWN.glob("*.js")) - {OWN / "resources.js", OWN / "start.js"}),
    *sorted(EXERCISES.glob("page/*.js")),
    OWN / "start.js",
]
STYLES = [SHARED / "viewer.css", OWN / "course.css", *sorted(EXERCISES.glob("page/*.css"))]


def joined(*paths: Path) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)


def check(module: bytes, pack: bytes) -> None:
    """Opens each lesson as the page will, so that a teacher hears of a fault before the class does."""
    with tempfile.TemporaryDirectory() as name:
        Path(name, "module").write_bytes(module)
        Path(name, "pack").write_bytes(pack)
        Path(name, "check.js").write_text(joined(*ENGINE_SCRIPTS, OWN / "node/check.js"), encoding="utf-8")
        run(["node", "check.js"], cwd=Path(name), quoting=True)


def assemble(name: str, first: int, module: bytes, pack: bytes, levels: bool) -> bytes:
    resources = {
        "name": name,
        "first": str(first),
        "module": base64.b64encode(module).decode(),
        "pack": base64.b64encode(pack).decode(),
        "worker": joined(*sorted(EXERCISES.glob("page/worker/*.js"))),
        "TASKS.md": joined(EXERCISES / "TASKS.md"),
        "licences": notices(WEB, with_libraries=levels),
    }
    parts: Dict[str, str] = {
        "NAME": html.escape(name),
        "STYLE": joined(*STYLES),
        "VIEWER": joined(SHARED / "viewer.html"),
        "RESOURCES": json.dumps(resources).replace("<", "\\u003c"),
        "SCRIPT": joined(*SCRIPTS),
    }
    page = re.sub(r"@([A-Z]+)@", lambda match: parts[match[1]], joined(OWN / "index.html"))
    return page.encode("utf-8", "replace")


def write(page: bytes, output: Path) -> None:
    """The old page stays until the new one is whole."""
    draft = output.with_name(f".{output.name}.{os.getpid()}")
    try:
        draft.write_bytes(page)
        os.replace(draft, output)
    finally:
        draft.unlink(missing_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser()
    for flag in ("pack", "output", "lessons", "first", "levels"):
        parser.add_argument(f"--{flag}")
    words = parser.parse_args()
    lessons, levels = Path(os.path.abspath(words.lessons)), words.levels == "1"
    name = NAME if not words.lessons else lessons.name if lessons.is_dir() else lessons.stem
    try:
        pack = Path(words.pack).read_bytes()
        Path(words.pack).unlink()
        module = build_module(levels)
        check(module, pack)
        page = assemble(name, int(words.first), module, pack, levels)
        if len(page) > MOST_BYTES:
            raise Failure(
                f"it would be {len(page) / 1e6:.1f} MB, past the limit of {MOST_BYTES / 1e6:.0f} MB; "
                "use smaller maps and images, or fewer lessons"
            )
        write(page, Path(words.output).resolve())
    except (Failure, OSError) as failure:
        say(f"pixelstep: no page was written: {failure}")
        return 2
    except KeyboardInterrupt:
        return 130
    print(f"Wrote {words.output} ({len(page) / 1e6:.1f} MB)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
