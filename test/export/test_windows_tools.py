"""The whole pixelstep program, built with MinGW-w64 in $WINDOWS_BUILD and run under Wine."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

from exports import TOP, native_hashes, pixels_of, run
from support import PIXELSTEP, ROOT

BUILD = Path(os.environ.get("WINDOWS_BUILD", ROOT / "build-windows"))
YARD = 'include "é t/floor.setup"\nspawn player p x=8 y=60\n'


class WindowsTools(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="mes scènes Ж ", dir=TOP))
        self.write("é t/floor.setup", "room 200 100\nsolid rect 0 90 200 10\n")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def windows(self, *words, program="pixelstep.exe", **options):
        return run("wine", BUILD / program, *words, cwd=self.folder, **options)

    def linux(self, *words, **options):
        return run(PIXELSTEP, *words, cwd=self.folder, **options)

    def test_the_projects_scenes_pass_with_golden_traces_from_linux(self):
        shutil.copytree(ROOT / "test/scenes", self.folder / "test/scenes")
        shutil.copytree(ROOT / "res", self.folder / "res")
        # The cross compiler has no zstd, so what needs it must say so.
        for scene in (self.folder / "test").rglob("*.scene"):
            if "encodings.tm" in scene.read_text("utf-8"):
                self.assertIn("this build has no zstd", self.windows("run", scene, status=2).stderr)
                scene.unlink()
        passed = self.linux("test", "test", "res", "--update").stdout
        self.assertGreater(int(passed.split()[0]), 100)
        self.assertEqual(self.windows("test", "test", "res", "--timeout", 240).stdout, passed)

    def test_what_it_writes_is_the_same_to_the_byte(self):
        self.write("là.scene", YARD + "at 1 hold right\nframes 30\n")
        commands = [
            ("run", "là.scene", "--trace"),
            ("explain", "là.scene", "--frame", "9..11"),
            ("explain", "là.scene", "--frame", 9, "--html", "é t/pagé.html"),
            ("solve", "là.scene", "--goal", "p.x >= 90", "-o", "é t/routé.scene"),
            ("test", "é t", "--update"),
        ]

        def results(system):
            printed = [system(*command).stdout for command in commands]
            made = [path for path in (self.folder / "é t").iterdir() if path.name != "floor.setup"]
            self.assertEqual(len(made), 3)
            return printed, {path.name: (path.read_bytes(), path.unlink()) for path in made}

        self.assertEqual(results(self.windows), results(self.linux))

    def test_it_takes_drives_and_backslashes_and_replaces_files(self):
        self.write("é t/a.scene", "include floor.setup\nspawn player p\nat 9 expect p.y < 0\n")
        whole = "Z:" + str(self.folder / "é t").replace("/", "\\")
        self.assertIn("0 passed, 1 failed", self.windows("test", whole + "\\", "--junit", "r.xml", status=1).stdout)
        self.windows("solve", whole + "\\a.scene", "--goal", "p.x >= 9", "-o", "b.scene")
        self.assertIn('include "é t/floor.setup"', (self.folder / "b.scene").read_text("utf-8"))
        for frame in (1, 20):
            self.windows("render", "é t\\a.scene", "-o", "vué.png", "--frame", frame)
        self.linux("render", "é t/a.scene", "-o", "linux.png", "--frame", 20)
        self.assertEqual(pixels_of(self.folder / "vué.png"), pixels_of(self.folder / "linux.png"))
        self.assertIn("one of the files", self.windows("render", "vué.png", "-o", "é t\\..\\VUÉ.png", status=2).stderr)

    def test_every_way_of_drawing_gives_the_same_pixels(self):
        self.assertIn(", as expected", self.windows(program="test/unit/drawing/paths/drawing-paths.exe").stdout)

    def test_it_plays_and_records(self):
        self.write("a.scene", YARD + "at 1 hold right\nframes 30\n")
        wanted = native_hashes(self.folder / "a.scene").split()[-1:]
        self.assertEqual(self.windows("play", "a.scene", "--hash", "--record", "é t/rêc.scene").stdout.split(), wanted)
        self.assertEqual(self.linux("run", "é t/rêc.scene", "--hash").stdout.split(), wanted)

    def test_a_new_game_builds_against_its_library_and_passes(self):
        self.assertIn("meson setup build", self.windows("new", "jeux\\mon jeu é").stdout)
        project = self.folder / "jeux/mon jeu é"
        packages = f"-Dpkg_config_path={BUILD / 'meson-uninstalled'}"
        run("meson", "setup", "build", "--cross-file", os.environ["WINDOWS_CROSS_FILE"], packages, cwd=project)
        run("ninja", "-C", "build", cwd=project)
        moved = project.rename(self.folder / "déplacé")
        self.assertIn("1 passed, 0 failed", self.windows("test", moved / "scenes", program=moved / "build/game.exe").stdout)

    def test_a_scene_that_crashes_or_hangs_fails_alone(self):
        place = "in frame 5, in the step event of g (a gremlin)"
        cases = {
            "crashes": f"it crashed {place}: Segmentation fault",
            "overflows": f"it crashed {place}: Segmentation fault",
            "crashes_in_create": "it crashed while its room started: Aborted",
            "exits": f"it crashed {place}: the program exited with status 0",
            "hangs": f"the --timeout of 3 s ran out {place}",
        }
        for fault in [*cases, "none"]:
            self.write(f"{fault}.scene", f"room 32 32\nspawn gremlin g fault={fault}\nframes 12\n")
        result = self.windows("test", ".", "--timeout", 3, program="test/commands/faulty.exe", status=1)
        self.assertIn("1 passed, 5 failed", result.stdout)
        said = dict(line.split(": ", 1) for line in result.stderr.splitlines() if line.startswith("./"))
        for fault, words in cases.items():
            self.assertIn(words, said[f"./{fault}.scene"])


if __name__ == "__main__":
    unittest.main()
