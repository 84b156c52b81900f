"""Maps that once went wrong, as the commands show them, and the player that `play` adds."""

import os
import shutil
import subprocess
import time
import xml.etree.ElementTree as ElementTree

from support import ROOT, CommandTest

MAPS = ROOT / "test/scenes/levels/maps"
NO_DEVICES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


class Maps(CommandTest):
    def copy(self, name):
        shutil.copytree(MAPS / "reported" / name, self.folder, dirs_exist_ok=True)

    def play(self, *flags, program=None):
        """Gives what `play` said, and the start of its recording."""
        recording = self.folder / "played.scene"
        recording.unlink(missing_ok=True)
        command = [program or self.program, "play", *flags, "--record", recording.name]
        with subprocess.Popen(
            command, cwd=self.folder, env={**os.environ, **NO_DEVICES}, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as window:
            deadline = time.monotonic() + 60
            while window.poll() is None and not recording.exists() and time.monotonic() < deadline:
                time.sleep(0.01)
            window.terminate()
            said = window.communicate()[1]
        lines = recording.read_text().splitlines(keepends=True)
        return said, "".join(line for line in lines if not line.startswith(("at ", "frames ")))

    def test_a_floor_gets_a_top_down_player(self):
        self.copy("all-solid-ground")
        said, scene = self.play("map.tmx")
        self.assertRegex(said, "'Ground' fills the room.*--solid Ground,Walls")
        self.assertRegex(said, "top-down.*--player platformer")
        moves = "at 10 expect player.vy == 0\nat 11 hold up\nat 60 expect player.y == 16\n"
        moves += "at 61 release up\nat 61 hold down\nat 120 expect player.y == 65\nat 121 hold right\n"
        self.call("run", self.write("a.scene", scene + moves + "by 160 expect player.x > 100"))
        said, scene = self.play("map.tmx", "--player", "platformer", "--start", "20,30")
        self.assertNotIn("added player", said)
        self.call("run", self.write("a.scene", scene + "at 0 expect player.x == 20\nat 60 expect player.y == 65"))

    def test_the_player_starts_over_ground(self):
        self.copy("spawner-as-start")
        said, scene = self.play("map.tmx")
        self.assertRegex(said, "starts at 'entry'; --start NAME")
        self.call("run", self.write("a.scene", scene + "at 60 expect player.x == 18\nat 60 expect player.y == 49"))
        self.assertIn(" x=82 y=1 ", self.play("map.tmx", "--start", "boulder")[1])
        self.write("map.tmx", self.read("map.tmx").replace("boulder", "player"))
        self.assertIn(" x=18 y=49 ", self.play("map.tmx")[1])

    def test_the_player_starts_on_a_dry_ledge_and_not_in_a_wide_pool(self):
        self.write("pool.tmx", """<map width="8" height="6" tilewidth="16" tileheight="16"><objectgroup name="Solid">
            <object y="80" width="112" height="16"/><object x="112" y="48" width="16" height="48"/>
            <object type="water" y="48" width="112" height="32"/></objectgroup></map>""")
        self.assertIn(" x=114 y=33 ", self.play("pool.tmx")[1])

    def test_wrong_flags_for_the_player(self):
        self.copy("spawner-as-start")
        for command in (["play"], ["pack", "-o", "."]):
            for flag, value, message in (("--start", "entri", "did you mean 'entry'"), ("--player", "x", "unknown kind")):
                self.assertIn(message, self.call(*command, "map.tmx", flag, value, status=2, env=NO_DEVICES).stderr)

    def test_the_advice_makes_a_player_jump_a_large_tile(self):
        self.copy("own-player-large-tiles")
        self.write("jump.scene", "map map.tmx\nat 1 hold jump\nby 60 expect me.y <= 68")
        advice = self.call("run", "jump.scene", status=1).stderr.split("give it the properties ")[1].splitlines()[0]
        properties = "".join('<property name="{}" value="{}"/>'.format(*pair.split("=")) for pair in advice.split())
        self.write("map.tmx", self.read("map.tmx").replace('"60"/>', f'"60"><properties>{properties}</properties></object>'))
        self.assertEqual(self.call("run", "jump.scene").stderr, "")

    def test_a_junit_failure_is_the_expectation(self):
        self.copy("libpng-junit")
        self.write("fails.scene", "map map.tmx\nspawn body b x=0 y=0\nat 1 expect b.x == 5")
        result = self.call("test", "fails.scene", "--junit", "out.xml", status=1)
        self.assertNotIn("libpng", result.stderr + result.stdout + self.read("out.xml"))
        self.assertIn("fails.scene:3: ", ElementTree.parse(self.folder / "out.xml").find(".//failure").get("message"))

    def test_a_pack_has_the_project_and_the_flags(self):
        shutil.copytree(MAPS / "classes", self.folder / "maps/classes")
        shutil.copytree(MAPS / "art", self.folder / "maps/art")
        self.call("pack", "maps/classes/levels/map.tmx", "-o", ".", "--start", "3,-40")
        shutil.rmtree(self.folder / "maps")
        game = self.folder / "game"
        game.write_bytes(self.program.read_bytes() + (self.folder / "game.data").read_bytes())
        game.chmod(0o755)
        said, scene = self.play(program=game)
        self.assertEqual(said, "")
        self.assertIn(" x=3 y=-40 ", scene)
        self.program = game
        rows = self.rows(self.write("a.scene", 'edition 2\nmap "(game)/level/map.tmx"\nframes 1'))
        self.assertEqual([row["vx"] for row in rows if row["name"] == "plain"], ["2"])
