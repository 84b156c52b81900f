"""Compiles the engine for the course's page: a WebAssembly module with no window and no loader."""

import functools
import hashlib
import os
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Dict, Iterable, List, Sequence, Set

from libraries import prepare
from steps import SOURCE, run, say
from system import need_programs
from targets import WEB

INCLUDES = [SOURCE / folder for folder in ("engine", "engine/include", "game", "game/exercises")]
CORE = ["base", "physics", "draw", "assets", "world", "objects", "scene", "explain"]
OTHERS = ["engine/os/web/*.c", "engine/os/files.c", "engine/os/pack.c", "engine/level/budget.c"]
GAME = ["game/lessons/**/*.c", "game/exercises/marker/*.c", "game/exercises/page/*.c"]
COMPILE = ["-std=c11", "-O1", "-ffp-contract=off", "-fno-math-errno", "-D_DEFAULT_SOURCE"]
LINK = [
    "-O1",
    "--no-entry",
    "-Wl,--strip-all",
    "-sSTANDALONE_WASM=1",
    "-sALLOW_MEMORY_GROWTH=1",
    "-sTOTAL_STACK=4MB",
    "-sEXPORTED_FUNCTIONS=_malloc,_free",
    "-sERROR_ON_UNDEFINED_SYMBOLS=0",  # the page gives its imports; course.py checks that it can
]
MAP_LIBRARIES = ["SDL2_image", "SDL2", "expat", "jansson"]
FILES_AT_ONCE, KEPT = 12, 2000


def sources(levels: bool) -> List[Path]:
    patterns = [*(f"engine/{layer}/**/*.c" for layer in CORE), *OTHERS, *GAME]
    found = {path for pattern in patterns + ["engine/level/**/*.c"] * levels for path in SOURCE.glob(pattern)}
    unwanted = ["explain/page.c"] + ["explain/web/no_levels.c"] * levels
    return sorted(found - {SOURCE / "engine" / name for name in unwanted})


@functools.lru_cache(maxsize=None)
def included(path: Path) -> List[Path]:
    names = re.findall(r'(?m)^\s*#\s*include ["<](.*?)[">]', path.read_text("utf-8"))
    places = ([folder / name for folder in (path.parent, *INCLUDES) if (folder / name).is_file()] for name in names)
    return [found[0].resolve() for found in places if found]


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:24]


def key_of(source: Path, way: str) -> str:
    """It goes by contents, so every copy of pixelstep shares the one cache."""
    seen: Set[Path] = set()
    waiting = [source]
    while waiting:
        path = waiting.pop()
        if path not in seen:
            seen.add(path)
            waiting += included(path)
    return digest([way, *(path.read_text("utf-8") for path in sorted(seen))])


def compile_some(flags: Sequence[str], objects: Dict[Path, Path], batch: Sequence[Path]) -> None:
    with tempfile.TemporaryDirectory(dir=objects[batch[0]].parent) as work:
        run(["emcc", *flags, *(f"-I{folder}" for folder in INCLUDES), "-c", *batch], cwd=Path(work))
        for source in batch:
            os.replace(Path(work, source.stem + ".o"), objects[source])


def batches(files: Sequence[Path]) -> List[List[Path]]:
    """emcc is slow to start, so it takes several files, as long as their names differ."""
    made: List[List[Path]] = []
    for file in files:
        if not made or len(made[-1]) == FILES_AT_ONCE or any(file.name == other.name for other in made[-1]):
            made.append([])
        made[-1].append(file)
    return made


def build_module(levels: bool) -> bytes:
    """With `levels` it reads maps and images, and so links the libraries of `export web`."""
    need_programs({"emcc": "emscripten", "node": "nodejs"})
    folder = WEB.folder / "course"
    folder.mkdir(parents=True, exist_ok=True)
    headers = [f"-isystem{WEB.prefix / name}" for name in ("include", "include/SDL2")] * levels
    # The scene reader's headers name Jansson's types, even when nothing calls it.
    headers.append("-idirafter" + run(["pkg-config", "--variable=includedir", "jansson"]).strip())
    libraries = [str(WEB.prefix / f"lib/lib{name}.a") for name in MAP_LIBRARIES] * levels
    way = " ".join([run(["emcc", "-dumpversion"]), *COMPILE])
    objects = {source: folder / f"{key_of(source, way)}.o" for source in sources(levels)}
    module = folder / f"{digest([*LINK, *libraries, *(path.name for path in objects.values())])}.wasm"
    if not module.exists():
        if levels:
            prepare(WEB)
        say("Compiling the engine for the page, which is done only once")
        missing = [source for source, path in objects.items() if not path.exists()]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(functools.partial(compile_some, COMPILE + headers, objects), batches(missing)))
        with tempfile.TemporaryDirectory(dir=folder) as work:
            run(["emcc", *LINK, *objects.values(), *libraries, "-o", Path(work, "engine.wasm")])
            os.replace(Path(work, "engine.wasm"), module)
        for path in objects.values():
            path.touch()
        for old in sorted(folder.glob("*.*"), key=lambda path: path.stat().st_mtime)[:-KEPT]:
            old.unlink(missing_ok=True)
    return module.read_bytes()
