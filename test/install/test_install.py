"""Builds a copy of the source, installs it, deletes the copy, and uses what is left as a newcomer would."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCE = ["meson.build", "meson_options.txt", "LICENSE", "engine", "export", "game", "res", "tools"]
APP_HEADERS = {"app.h", "level.h"}
QUICK = ["-Doptimization=0", "-Ddebug=false"]
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wpedantic", "-Werror"]
CC = shlex.split(os.environ.get("CC", "cc"))

# Nothing may be found by way of the caller's own settings.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not re.match(r"GIT_|MESON_|(DESTDIR|PKG_CONFIG_PATH|LD_LIBRARY_PATH|C(PP)?FLAGS|LDFLAGS)$", name)
} | {"GIT_CONFIG_GLOBAL": os.devnull, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def run(*command, cwd="/", env=None, status=0, **options):
    result = subprocess.run(
        command,
        cwd=cwd,
        env=ENVIRONMENT | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        **options,
    )
    if result.returncode != status:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout[-6000:]}")
    return result.stdout


def follow_new(program, folder):
    """Runs `new`, and then the commands that it prints. The last one plays, so it only renders."""
    folder.mkdir()
    printed = run(program, "new", "my game", cwd=folder)
    script = "\n".join(line for line in printed.splitlines() if line.startswith("  "))
    return run("sh", "-ec", script + " render res/level.tmx -o level.png", cwd=folder)


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.top = Path(temporary.name).resolve()
        cls.prefix, cls.repository = cls.top / "the prefix", cls.top / "pixelstep.git"
        cls.program, cls.headers = cls.prefix / "bin/pixelstep", cls.prefix / "include/pixelstep"

        source = cls.top / "the source"
        source.mkdir()
        for name in SOURCE:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
        git = ["git", "-c", "user.name=test", "-c", "user.email=", "--git-dir", cls.repository]
        run("git", "init", "--bare", cls.repository)
        run(*git, "--work-tree", source, "add", ".", cwd=source)
        run(*git, "--work-tree", source, "commit", "-m", "Copy the source", cwd=source)

        options = ["--prefix", cls.prefix, "--libdir", "lib", "-Dtests=disabled", *QUICK]
        run("meson", "setup", "build", *options, cwd=source)
        run("ninja", "-C", "build", "pixelstep", cwd=source)  # as ./run does
        cls.uninstalled_log = follow_new(source / "build/pixelstep", cls.top / "uninstalled")
        run("meson", "install", "-C", "build", cwd=source)
        shutil.rmtree(source)

    def package(self, name, *flags):
        env = {"PKG_CONFIG_PATH": str(self.prefix / "lib/pkgconfig")}
        return shlex.split(run("pkg-config", *flags, name, env=env))

    def assert_one_test_passed(self, log):
        self.assertRegex(log, r"Ok: +1\s")

    def test_the_program_has_its_resources_in_any_folder(self):
        data = self.prefix / "share/pixelstep"
        self.assertLessEqual(files_in(ROOT / "res"), files_in(data))
        link = self.top / "link"
        link.symlink_to(self.program)
        # Running any scene loads the demo's sprites and rooms first.
        scene = ROOT / "test/scenes/core/classic-hill.scene"
        self.assertIn("frame,name", run(link, "run", scene))
        self.assertIn(" 0 failed", run(self.program, "test", ROOT / "test/scenes/game"))

    def test_a_new_game_builds_against_the_installed_library(self):
        self.assert_one_test_passed(follow_new(self.program, self.top / "installed"))
        game = self.top / "installed/my game"
        self.assertEqual((game / "level.png").read_bytes()[:4], b"\x89PNG")
        scene = next((game / "scenes").glob("*.scene"))
        scene.write_text(re.sub(r"(?m)^at .*(hold|press) .*$", "", scene.read_text()))
        run("meson", "test", "-C", "build", cwd=game, status=1)

    def test_a_new_game_can_be_moved_and_installs_with_its_files(self):
        follow_new(self.program, self.top / "moving")
        game, home = self.top / "moving/my game", self.top / "moving/home"
        run("meson", "install", "-C", "build", "--destdir", home, cwd=game)
        moved = game.rename(self.top / "moving/elsewhere")
        scenes = shutil.copytree(moved / "scenes", self.top / "moving/scenes")
        self.assertIn("1 passed", run(moved / "build/game", "test", scenes))
        shutil.rmtree(moved)
        libraries = {"LD_LIBRARY_PATH": str(self.prefix / "lib")}
        self.assertIn("1 passed", run(home / "usr/local/bin/game", "test", scenes, env=libraries))

    def test_the_installed_program_has_what_export_compiles(self):
        self.assertIn("has no meson.build", run(self.program, "export", "web", self.top, "-o", self.top / "web", status=2))
        run("meson", "setup", self.top / "players", self.prefix / "share/pixelstep/source", "-Dtools=none", "-Dtests=disabled")

    def test_the_manuals_first_enemy_joins_a_new_game(self):
        page = (ROOT / "docs/first-game.md").read_text(encoding="utf-8").partition("## Add an enemy")[2]
        code, scene = (re.search(rf"(?s)```{language}\n(.*?)```", page)[1] for language in ("c", "text"))
        follow_new(self.program, self.top / "enemy")
        game = self.top / "enemy/my game"
        main = (game / "main.c").read_text().replace("&hero_type, NULL", "&hero_type, &slime_type, NULL")
        (game / "main.c").write_text(main.replace("int main(", code + "int main("))
        (game / "scenes/stamp.scene").write_text(scene)
        self.assertIn("2 passed, 0 failed", run("meson", "test", "-C", "build", "--verbose", cwd=game))

    def test_a_new_game_builds_against_a_build_folder(self):
        self.assert_one_test_passed(self.uninstalled_log)

    def test_a_new_game_builds_by_a_wrap(self):
        game = self.top / "wrapped"
        run(self.program, "new", game)
        (game / "subprojects").mkdir()
        wrap = f"[wrap-git]\nurl = {self.repository.as_uri()}\nrevision = HEAD\n"
        (game / "subprojects/pixelstep.wrap").write_text(wrap)
        run("meson", "setup", "build", "--force-fallback-for=pixelstep", *QUICK, cwd=game)
        self.assert_one_test_passed(run("meson", "test", "-C", "build", cwd=game))
        self.assertIn("subprojects/pixelstep", run("ldd", game / "build/game"))
        command = re.search(r"run: (build/game .*)", (game / ".github/workflows/scenes.yml").read_text())[1]
        self.assertIn("1 passed", run(*shlex.split(command), cwd=game))
        self.assertEqual(files_in(game / "build/report"), {Path("index.html"), Path("junit.xml")})

    def test_each_header_stands_alone_in_c_and_in_cpp(self):
        headers = sorted(self.headers.glob("*.h"))
        self.assertEqual(files_in(self.headers), files_in(ROOT / "engine/include/pixelstep"))
        users = [self.top / f"uses_{header.stem}" for header in headers]
        for user, header in zip(users, headers):
            user.write_text(f"#include <pixelstep/{header.name}>\n")
        flags = ["-fsyntax-only", "-I", self.headers.parent, *STRICT, *users]
        run(*CC, "-xc", "-std=c11", *flags)
        run("c++", "-xc++", "-std=c++11", *flags)
        included = set(re.findall(r'#include "(.*)"', (self.headers / "pixelstep.h").read_text()))
        self.assertEqual(included | {"pixelstep.h"}, {header.name for header in headers})

    def test_a_cpp_program_runs_on_the_core_alone(self):
        program = self.top / "core"
        flags = self.package("pixelstep-core", "--cflags", "--libs")
        self.assertIn("-ffp-contract=off", flags)
        run("c++", "-std=c++11", *STRICT, HERE / "core.cpp", "-o", program, *flags)
        printed = run(program, env={"LD_LIBRARY_PATH": str(self.prefix / "lib")})
        self.assertEqual(printed, "rests at 34 after 60 steps\n")
        needed = re.findall(r"NEEDED.*\[(\w+)", run("readelf", "-d", self.prefix / "lib/libpixelstep-core.so"))
        self.assertLessEqual(set(needed), {"libc", "libm", "ld"})

    def declared(self, headers):
        text = "".join(path.read_text() for path in headers)
        return set(re.findall(r"(?m)^PS_API [^;(]*?(\w+)[;(]", text))

    def test_the_libraries_export_exactly_the_public_api(self):
        everything = list(self.headers.glob("*.h"))
        core = [header for header in everything if header.name not in APP_HEADERS]
        for library, headers in [("libpixelstep.so", everything), ("libpixelstep-core.so", core)]:
            symbols = run("nm", "--dynamic", "--defined-only", self.prefix / "lib" / library)
            exported = {line.split()[-1] for line in symbols.splitlines()}
            self.assertEqual(exported, self.declared(headers), library)

    def test_every_public_name_has_the_prefix_and_a_comment(self):
        for header in self.headers.glob("*.h"):
            for name in self.declared([header]):
                self.assertRegex(name, "^ps_")
                commented = re.search(rf"\*/\nPS_API [^;(]*\b{name}[;(]", header.read_text())
                self.assertTrue(commented, f"{header.name}: {name} has no comment")

    def test_the_version_is_the_same_everywhere(self):
        (version,) = self.package("pixelstep", "--modversion")
        self.assertIn(f'#define PS_VERSION "{version}"', (self.headers / "base.h").read_text())
        self.assertIn(f"pixelstep {version}", run(self.program, "--version"))


if __name__ == "__main__":
    unittest.main()
