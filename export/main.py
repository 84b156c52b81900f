"""`pixelstep export`, which the program hands over to once it has read its command line."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from assemble import Game, assemble_page, assemble_program, compile_windows_resources, write_notices
from deliver import deliver, older_files, zip_of
from game import Request, compile_game, gather_files
from libraries import prepare
from steps import Failure, alone, say
from targets import TARGETS


def check(request: Request, folder: Path) -> None:
    if not request.project.exists():
        raise Failure(f"{request.project}: there is no such project, map or scene")
    if request.project.is_dir() and not (request.project / "meson.build").exists():
        raise Failure(f"{request.project} has no meson.build; name a game's folder, a map or a scene")
    if request.project.is_dir() and request.map_flags:
        raise Failure("--solid, --level, --alpha, --start and --player are for a map or a scene that is exported alone")
    if not folder.name:
        raise Failure("give -o a folder with a name, since its zip goes beside it")
    older_files(folder)


def export(request: Request, folder: Path) -> None:
    target = request.target
    check(request, folder)
    target.folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name, alone(target.name):
        gathered, made = Path(name), Path(name) / "made"
        made.mkdir()
        # This comes first, so that a missing file costs no wait.
        with alone("this machine"):
            gather_files(request, gathered)
        game = Game.read(gathered)
        prepare(target)
        if target.name == "windows":
            compile_windows_resources(target, game)
        # ninja does not know that a Windows program depends on those resources.
        program = compile_game(request, target.write_cross_file(exporting=True), relink=target.name == "windows")
        if target.name == "web":
            assemble_page(game, program, request.tools, made)
        else:
            assemble_program(target, game, program, made)
        write_notices(target, made)
        deliver(made, folder)


def main() -> int:
    parser = argparse.ArgumentParser()
    for name in ("target", "project", "output", "program", "packages", "solid", "level", "start", "player"):
        parser.add_argument(f"--{name}")
    for name in ("alpha", "tools"):
        parser.add_argument(f"--{name}", action="store_true")
    words = parser.parse_args()
    flags = [f"--{name}={vars(words)[name]}" for name in ("solid", "level", "start", "player") if vars(words)[name]]
    request = Request(
        TARGETS[words.target],
        Path(words.project).resolve(),
        Path(words.program),
        Path(words.packages),
        flags + (["--alpha"] if words.alpha else []),
        words.tools,
    )
    folder = Path(os.path.abspath(words.output))
    try:
        export(request, folder)
    except (Failure, OSError) as failure:
        say(f"pixelstep: nothing was exported: {failure}")
        return 2
    except KeyboardInterrupt:
        return 130
    size = zip_of(folder).stat().st_size / 1e6
    print(f"Exported to {words.output}, and as {zip_of(folder).name} beside it ({size:.1f} MB)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
