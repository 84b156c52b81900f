"""Builds a game: for this machine, to gather its files, and then for the target."""

import hashlib
import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import List, Sequence

from steps import SOURCE, Failure, Word, run, say
from system import need_programs
from targets import BUILD_PROGRAMS, Target


@dataclass(frozen=True)
class Request:
    target: Target
    project: Path  # a folder, or a level that is exported alone
    program: Path  # the pixelstep that was run
    packages: Path  # where pkg-config finds its library
    map_flags: Sequence[str]
    tools: bool

    @property
    def is_demo(self) -> bool:
        """A lone level is played by the demo's program, as `pixelstep play` does."""
        return not self.project.is_dir() or (self.project / "engine/include/pixelstep").is_dir()

    @property
    def engine(self) -> Path:
        return self.project if self.is_demo and self.project.is_dir() else SOURCE


def configure(source: Path, build: Path, options: Sequence[Word], also: str = "") -> None:
    """A build folder is kept for as long as it is asked for in the same way."""
    stamp, wanted = build / "export-options.json", json.dumps([str(word) for word in (source, also, *options)])
    if stamp.exists() and stamp.read_text() == wanted:
        return
    if build.exists() and any(build.iterdir()) and not (build / "meson-private").exists():
        raise Failure(f"{build} is in the way of a build; move it")
    shutil.rmtree(build, ignore_errors=True)
    run(["meson", "setup", build, source, *options])
    stamp.write_text(wanted)


def find_game(build: Path) -> Path:
    """The project's one executable, or of several the one that it installs."""
    run(["ninja", "-C", build, "build.ninja"])
    targets = json.loads((build / "meson-info/intro-targets.json").read_text(encoding="utf-8"))
    programs = [it for it in targets if it["type"] == "executable" and not it["subproject"]]
    chosen = programs if len(programs) == 1 else [it for it in programs if it["installed"]]
    if len(chosen) != 1:
        raise Failure(
            f"the project has {len(programs)} executables. Give the game's, and no other, `install: true` in meson.build"
        )
    return Path(chosen[0]["filename"][0])


def make(build: Path, program: Path) -> Path:
    run(["ninja", "-C", build, program.relative_to(build)])
    return program


def native_game(request: Request) -> Path:
    if not request.project.is_dir():
        return request.program
    if request.project == SOURCE:
        others = {SOURCE / "game" / name for name in ("exercises", "lamplight", "starter")}  # projects of their own, with their builds
        sources = (path for path in (SOURCE / "game").rglob("*.[ch]") if others.isdisjoint(path.parents))
        edited = max(path.stat().st_mtime for path in sources)
        if request.program.stat().st_mtime > edited:
            return request.program
    need_programs(BUILD_PROGRAMS)
    say("Building the game for this machine")
    # It is beside `build`, since a game may find its files from where its program is.
    build = request.project / "build-export"
    options = ["-Dtests=disabled"] if request.is_demo else [f"-Dpkg_config_path={request.packages}"]
    configure(request.project, build, ["-Doptimization=0", "-Ddebug=false", *options])
    return make(build, find_game(build))


def gather_files(request: Request, folder: Path) -> None:
    """Writes game.data, game.json and icon.png."""
    game = native_game(request)
    say("Gathering its files")
    level: List[Word] = [] if request.project.is_dir() else [*request.map_flags, "--", request.project]
    warnings = run([game, "pack", "-o", folder, *level], quoting=True)
    if warnings:
        say(warnings.rstrip())


def folder_for(request: Request, source: Path) -> Path:
    digest = hashlib.sha256(bytes(source)).hexdigest()[:12]
    return request.target.folder / f"{digest}{'-tools' if request.tools else ''}"


def compile_game(request: Request, cross_file: Path, relink: bool) -> Path:
    target = request.target
    common = [f"--cross-file={cross_file}", "-Dbuildtype=release", f"-Db_staticpic={str(target.name == 'linux').lower()}"]
    engine = folder_for(request, request.engine)
    say(f"Compiling for {target.name}")
    tools, machine = "window" if request.tools else "none", cross_file.read_text("utf-8")
    configure(request.engine, engine, [*common, "-Dtests=disabled", f"-Dtools={tools}"], machine)
    build = engine
    if not request.is_demo:
        run(["ninja", "-C", engine, "engine/libpixelstep.a"])
        build = folder_for(request, request.project)
        configure(request.project, build, [*common, f"-Dpkg_config_path={engine / 'meson-uninstalled'}"], machine)
    program = find_game(build)
    if relink:
        program.unlink(missing_ok=True)
    return make(build, program)
