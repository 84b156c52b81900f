"""The exported programs: Linux's natively and Windows' under Wine. They need a display, such as Xvfb."""

import array
import fcntl
import os
import re
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from exports import REPLAYS, SCREENSHOTS, TOP, expected_view, export, native_hashes, pixels_of, program_in, run
from exports import LAMPLIGHT, counter, native_lamplight, share_alike, starter, wait_for
from support import PIXELSTEP, ROOT


class Desktop:
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=TOP))

    def open(self, command, title):
        env = os.environ | {"SDL_AUDIODRIVER": "dummy", "XDG_DATA_HOME": str(self.folder)}
        game = subprocess.Popen([*command, "--scale", "2"], cwd=self.folder, env=env)
        self.addCleanup(game.wait)
        self.addCleanup(game.kill)
        search = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]
        self.window = wait_for("the window", lambda: subprocess.run(search, capture_output=True, text=True).stdout.split())[0]
        return game

    def picture(self, name=""):
        run("import", "-window", self.window, SCREENSHOTS / f"{self.target}{name}.png")
        return pixels_of(SCREENSHOTS / f"{self.target}{name}.png", "-alpha", "off")

    def test_it_is_one_small_file_with_the_native_hash_in_every_frame(self):
        game = program_in(export(self.target))
        self.assertLess(os.path.getsize(game[-1]), 8e6)
        for scene in REPLAYS:
            self.assertEqual(run(*game, "run", scene, "--hash", "--trace", cwd=self.folder).stdout, native_hashes(scene), scene)

    def test_the_zip_holds_the_same_with_the_licences(self):
        folder = export(self.target)
        with zipfile.ZipFile(folder.with_suffix(".zip")) as archive:
            self.assertEqual({name: archive.read(name) for name in archive.namelist()}, {path.name: path.read_bytes() for path in folder.iterdir()})
            notices = archive.read("LICENSES.txt").decode()
        for words in ("Sam Lantinga", "Expat maintainers", "Petri Lehtinen", "ModPlug", "======== pixelstep"):
            self.assertIn(words, notices)

    def test_it_has_no_tools(self):
        game = program_in(export(self.target))
        for words in (["test", "a.scene"], ["--inspect"], ["--speed", "2"]):
            self.assertIn("unknown", run(*game, *words, status=2).stderr)

    def test_it_has_its_music_and_its_sounds(self):
        def loudest(scene):
            (self.folder / "a.scene").write_text(scene)
            env = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "sound.raw"}
            said = run(*game, "play", "a.scene", "--hash", cwd=self.folder, env=env).stderr
            self.assertNotIn("cannot play", said)
            sound = self.folder / "sound.raw"
            return max(array.array("h", sound.read_bytes()[: sound.stat().st_size // 2 * 2]))

        game = program_in(export(self.target))
        self.assertGreater(loudest("start meadow\nframes 60"), 500)
        self.assertGreater(loudest("room 99 99\nsolid rect 0 90 99 9\nspawn dillo d x=50 y=90\nat 9 hold jump\nframes 60"), 500)

    def test_it_keeps_its_saved_values_and_its_volume(self):
        game = program_in(export(self.target, counter()))
        env = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "sound.raw", "XDG_DATA_HOME": str(self.folder)}
        for said, volume in (("run 1 of nobody", 0.75), ("run 2 of Zoë", 0.5)):
            self.assertEqual(run(*game, cwd=self.folder, env=env).stdout.strip(), said)
            samples = array.array("h", (self.folder / "sound.raw").read_bytes())
            self.assertAlmostEqual(max(samples[::2]) / 16384, volume, delta=0.01)
            self.assertEqual(max(samples[1::2]), 0)

    def test_a_player_plays_it_and_saves_a_replay(self):
        def press(*keys):
            for key in keys:
                run("xdotool", "keydown", key, "sleep", 0.1, "keyup", key, "sleep", 0.1)

        game = self.open(program_in(export(self.target)), "pixelstep")
        title, meadow = (expected_view(f"start {room}", 60, 2) for room in ("title", "meadow"))
        wait_for("the title", lambda: share_alike(self.picture(), title) > 0.8)
        run("xdotool", "windowfocus", self.window, "mousemove", "--window", self.window, 5, 5)
        wait_for("the meadow", lambda: press("space") or share_alike(self.picture(), meadow) > 0.7)
        press("Tab", "F1", "p", "minus", "BackSpace")
        self.assertGreater(share_alike(self.picture(), meadow), 0.7)
        press("Right", "Escape")
        wait_for("the menu", lambda: share_alike(self.picture(), meadow) < 0.1)
        press("Down", "Down", "Down", "Return")
        replay = wait_for("the replay", lambda: list(self.folder.glob("*.scene")))[0]
        press("ctrl+q")
        self.assertEqual(game.wait(60), 0)
        self.assertRegex(replay.read_bytes().decode(), r"(?s)^start title\n.*(hold|press) jump\n.*(hold|press) right\n")
        run(PIXELSTEP, "run", replay)

    def test_lamplight_plays_to_its_end_and_shows_its_title(self):
        game, scene = program_in(export(self.target, LAMPLIGHT)), LAMPLIGHT / "scenes/saved-game.scene"
        self.assertEqual(run(*game, "run", scene, "--hash", "--trace").stdout, native_lamplight("run", scene, "--hash", "--trace"))
        native_lamplight("render", LAMPLIGHT / "scenes/new-game.scene", "--view", "--frame", 3, "--scale", 2, "-o", TOP / "title.png")
        self.open(game, "Lamplight")
        title = pixels_of(TOP / "title.png", "-gravity", "center", "-extent", "640x360")  # the window has bars
        wait_for("the title", lambda: share_alike(self.picture("-lamplight"), title) > 0.8)

    def test_the_starter_and_a_lone_scene_export_too(self):
        scene = starter() / "scenes/all-gems.scene"
        game = program_in(export(self.target, starter()))
        self.assertEqual(Path(game[-1]).stem, "Gems-b-script-é")
        self.assertEqual(run(*game, "run", scene, "--hash").stdout, run(starter() / "build-export/game", "run", scene, "--hash").stdout)

        (self.folder / "parts").mkdir()
        (self.folder / "parts/floor.setup").write_text("room 99 99\nsolid rect 0 90 99 9\n")
        (self.folder / "hop.scene").write_text("include parts/floor.setup\nspawn player p\nframes 9\n")
        game, wanted = program_in(export(self.target, self.folder / "hop.scene")), native_hashes(self.folder / "hop.scene")
        (self.folder / "parts/floor.setup").unlink()
        (self.folder / "hop.scene").unlink()
        self.assertEqual(run(*game, "--hash", "--mute").stdout.split(), wanted.split()[-1:])


class Linux(Desktop, unittest.TestCase):
    target = "linux"

    def test_it_links_the_c_library_alone(self):
        needed = re.findall(r"NEEDED.*\[([a-z]+)", run("readelf", "-d", *program_in(export("linux"))).stdout)
        self.assertLessEqual(set(needed), {"libc", "libm", "ld"})

    def test_a_failure_leaves_the_older_export_whole(self):
        def contents():
            return {path: path.read_bytes() for path in (self.folder / "dist").rglob("*") if path.is_file()}

        project = self.folder / "game"
        command = [PIXELSTEP, "export", "linux", "-o", "../dist/linux"]
        run(PIXELSTEP, "new", project)
        run(*command, cwd=project)
        before, main = contents(), (project / "main.c").read_text()
        (project / "res/tiles.png").rename(project / "tiles.png")
        self.assertRegex(run(*command, cwd=project, status=2).stderr, "nothing was exported: .*tiles.png")
        (project / "tiles.png").rename(project / "res/tiles.png")
        (project / "main.c").write_text(main + "broken")
        self.assertIn("main.c", run(*command, cwd=project, status=2).stderr)
        self.assertEqual(contents(), before)

        (project / "main.c").write_text(main.replace("My game", "Renamed"))
        (self.folder / "dist/linux/notes.txt").write_text("mine")
        run(*command, cwd=project)
        self.assertEqual({path.name for path in contents()}, {"Renamed", "LICENSES.txt", "notes.txt", "linux.zip"})

    def test_it_says_when_it_waits_and_waits_only_for_its_own_target(self):
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pixelstep"
        with open(cache / "web.lock", "w") as other, open(cache / "linux.lock", "w") as own:
            for lock in (other, own):
                fcntl.flock(lock, fcntl.LOCK_EX)
            command = [PIXELSTEP, "export", "linux", ROOT, "-o", self.folder / "linux"]
            exporter = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            self.addCleanup(exporter.kill)
            self.assertIn("Waiting for another export", exporter.stdout.readline())
            own.close()
            self.assertIn("Exported to", exporter.communicate(timeout=1500)[0])

    def test_a_damaged_pack_is_reported(self):
        (game,) = program_in(export("linux"))
        whole = Path(game).read_bytes()
        Path(game).write_bytes(whole[:-40] + b"\xff" * 8 + whole[-32:])
        self.assertIn("files are damaged", run(game, "--version", status=2).stderr)


class Windows(Desktop, unittest.TestCase):
    target = "windows"

    def test_it_opens_no_console_and_has_its_icon_and_name(self):
        program = Path(program_in(export("windows", starter()))[-1])
        headers = run("x86_64-w64-mingw32-objdump", "-p", program).stdout
        self.assertIn("pei-x86-64", headers)
        self.assertRegex(headers, r"Subsystem\s+0*2\s+\(Windows GUI\)")
        self.assertNotRegex(headers, r"(?i)DLL Name: (lib|SDL|zlib)")
        self.assertRegex(headers, r"Entry: ID: 0x0*e, ")  # a group of icons
        self.assertIn('Gems <b>&</script> "é"'.encode("utf-16-le"), program.read_bytes())

    def test_it_prints_to_the_console_that_it_was_started_from(self):
        folder = Path(program_in(export("windows"))[-1]).parent
        (folder / "go.bat").write_text("@pixelstep.exe --version\r\n")
        printed = run("script", "--quiet", "--command", "wine cmd /c go.bat", os.devnull, cwd=folder).stdout
        version = run(PIXELSTEP, "--version").stdout.split()[1]
        self.assertRegex(re.sub(r"\x1b\[[?0-9]*[A-Za-z]", "", printed), f"pixelstep ?{re.escape(version)}")


if __name__ == "__main__":
    unittest.main()
