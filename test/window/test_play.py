"""`play` and `learn` as commands. With $SDL_VIDEODRIVER set to x11, the windows are real ones."""

import os
import re
import signal
import subprocess
import time
import unittest

from support import ROOT, CommandTest

WINDOW = {"SDL_VIDEODRIVER": os.environ.get("SDL_VIDEODRIVER", "dummy"), "SDL_AUDIODRIVER": "dummy"}


class Play(CommandTest):
    def setUp(self):
        super().setUp()
        self.env = {**WINDOW, "XDG_DATA_HOME": str(self.folder)}
        self.write("a.scene", "room 99 99\nspawn body b vx=1\n")

    def test_replays_end_with_the_same_hash_in_a_window(self):
        scenes = [ROOT / "res/tour.scene", *sorted((ROOT / "test/scenes/game").glob("*.scene"))]
        self.assertGreater(len(scenes), 4)
        for scene in scenes:
            with self.subTest(scene.name):
                played = self.call("play", scene, "--hash", "--speed", 64, "--scale", 1, env=self.env)
                self.assertRegex(played.stdout, r"^[0-9a-f]{16}\n$")
                self.assertEqual(played.stdout, self.call("run", scene, "--hash").stdout)

    def test_an_interrupt_closes_the_window_and_finishes_the_recording(self):
        command = [self.program, "play", "a.scene", "--record", "out.scene", "--hash"]
        with subprocess.Popen(
            command, cwd=self.folder, env={**os.environ, **self.env}, stdout=subprocess.PIPE, text=True
        ) as game:
            while game.poll() is None and not (self.folder / "out.scene").exists():
                time.sleep(0.02)
            game.send_signal(signal.SIGINT)
            self.assertEqual(game.communicate()[0], self.call("run", "out.scene", "--hash").stdout)
        self.assertEqual(game.returncode, 0)

    def test_a_recording_keeps_the_flags_that_chose_a_maps_layers(self):
        level = f'map "{ROOT}/test/scenes/levels/maps/layers.tmx"'
        self.write("level.scene", f"{level}\n")
        self.write("own.scene", f"{level} solid=Tinted\nframes 2\n")
        self.write("plain.scene", f"{level}\nframes 2\n")
        self.write("nested.scene", "include level.scene\nframes 2\n")
        usual = self.call("run", "plain.scene", "--hash").stdout
        self.assertNotEqual(usual, self.call("run", "plain.scene", "--solid", "Glass", "--hash").stdout)
        for scene in ("plain.scene", "nested.scene", "own.scene"):
            with self.subTest(scene):
                flags = ["--solid", "Glass", "--record", "out.scene", "--hash"]
                played = self.call("play", scene, *flags, env=self.env).stdout
                self.assertEqual(played, self.call("run", scene, "--solid", "Glass", "--hash").stdout)
                self.assertEqual(played, self.call("run", "out.scene", "--hash").stdout)

    def test_a_recording_replaces_nothing_that_is_being_played(self):
        before = self.read("a.scene")
        self.write("b.scene", "include a.scene\n")
        self.refused("play", "b.scene", "--record", "./a.scene", saying="would replace")
        self.refused("play", "a.scene", "--record", "level.png", saying="end its name in .scene")
        self.assertEqual(self.read("a.scene"), before)

    def test_bad_input_is_reported_before_any_window_opens(self):
        self.write("bad.scene", "room 9 9\nspwan body b\n")
        (self.folder / "empty").mkdir()
        for line, message in {"play bad.scene": "bad.scene:2:", "learn 99": "lesson is 99", "learn empty": "no scene"}.items():
            with self.subTest(line):
                said = self.call(*line.split(), status=2, env={"SDL_VIDEODRIVER": "none"}).stderr
                self.assertIn(message, said)
                self.assertNotIn("no display", said)

    def test_no_display_is_an_error(self):
        result = self.call("play", "a.scene", status=2, env={"SDL_VIDEODRIVER": "none"})
        self.assertIn("no display", result.stderr)

    def test_the_manual_lists_each_notice_for_translators(self):
        sources = [path for folder in ("window", "playback") for path in (ROOT / "engine/app" / folder).glob("*.c")]
        call = r'psi_(?:playback_(?:say|report|words)|translate\w*)\([^;"]*"(.*?)"'
        texts = {text for path in sources for text in re.findall(call, path.read_text("utf-8"))}
        manual = (ROOT / "docs/front.md").read_text("utf-8")
        self.assertGreater(len(texts), 15)
        unlisted = {text for text in texts if f"`{text}`" not in manual and text != "%s"}
        self.assertEqual({text.split()[0] for text in unlisted}, {"Backspace", "Saved"}, unlisted)  # the tools' own


@unittest.skipUnless(WINDOW["SDL_VIDEODRIVER"] == "x11", "needs Xvfb, xdotool and setxkbmap")
class Layouts(CommandTest):
    """Real layouts, on a display of the test's own. A number is a key's place, and a word is what it types."""

    def setUp(self):
        super().setUp()
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        display = f":{server.stdout.readline().strip()}"
        self.env = {**os.environ, **WINDOW, "DISPLAY": display, "XDG_DATA_HOME": str(self.folder)}
        self.write("a.scene", "room 99 99\nspawn body b vx=1\n")

    def x(self, *command):
        subprocess.run(command, env=self.env, check=True, timeout=60, stdout=subprocess.DEVNULL)

    def test_every_layout_steps_saves_and_quits(self):
        layouts = {
            "us": "period period period comma ctrl+s period ctrl+q",
            "fr": "period 60 period comma ctrl+s period ctrl+q",
            "de": "period period period comma ctrl+s period ctrl+q",
            "ru": "60 61 60 59 ctrl+39 60 ctrl+24",
            "gr": "60 60 60 59 ctrl+39 60 ctrl+24",
            "us -variant dvorak": "ctrl+24 period 60 period comma ctrl+s period ctrl+q",
        }
        command = [self.program, "play", "a.scene", "--inspect", "--hash", "--scale", "1"]
        self.write("three.scene", "include a.scene\nframes 3\n")
        for layout, keys in layouts.items():
            with self.subTest(layout):
                self.x("xdotool", "key", "shift")  # or its first key would bring the US layout back
                self.x("setxkbmap", *layout.split())
                with subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE, text=True) as game:
                    try:
                        self.x("xdotool", "search", "--sync", "--onlyvisible", "--name", "a.scene", "sleep", "1")
                        self.x("xdotool", "search", "--name", "a.scene", "windowfocus", "--sync")
                        self.x("xdotool", "key", *keys.split())
                        played = game.communicate(timeout=20)[0]
                    finally:
                        game.kill()
                self.assertEqual(played, self.call("run", "three.scene", "--hash").stdout)
                (self.folder / "a-1.scene").unlink()


if __name__ == "__main__":
    unittest.main()
