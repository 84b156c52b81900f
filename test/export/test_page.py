"""The exported page."""

import base64
import json
import shutil
import time
import unittest
import urllib.parse
import zipfile

from exports import REPLAYS, SCREENSHOTS, TOP, export, native_hashes, pixels_of, run, share_alike
from exports import counter, starter, wait_for
from pages import PHONE, PHONE_ON_ITS_SIDE, PageTest
from support import PIXELSTEP, ROOT


class Page(PageTest):
    def test_it_is_small_and_has_the_native_hash_in_every_frame(self):
        folder = export("web")
        self.assertLess(folder.with_suffix(".zip").stat().st_size, 2e6)
        self.assertIn("index.html", zipfile.ZipFile(folder.with_suffix(".zip")).namelist())
        self.open(folder)
        for scene in REPLAYS:
            text, wanted = json.dumps(scene.read_text()), native_hashes(scene).split()
            self.assertEqual(self.value(f"pixelstep.hash({text}, {{trace: true}})").split(), wanted, scene)
            self.assertEqual(self.value(f"pixelstep.hash({text})"), wanted[-1])
        self.assertIn("unknown statement", self.value("pixelstep.hash('rom 1 1').catch((error) => error.message)"))

    def test_keys_play_it_and_it_draws_what_the_native_game_does(self):
        self.open(export("web"))
        self.enter_the_meadow(lambda: self.tap(" "))
        self.value("addEventListener('keydown', (event) => setTimeout(() => window.scrolls ||= !event.defaultPrevented))")
        self.key("ArrowRight", "rawKeyDown")
        self.step(70)
        self.tap(" ", "Tab", "F1", "ArrowDown")
        self.step(10)
        self.key("ArrowRight", "keyUp")
        self.browser.screenshot(SCREENSHOTS / "web-desktop.png")
        box = self.browser.box("#canvas")
        self.assertEqual((box["x"], box["y"], box["width"], box["height"]), (64, 36, 1152, 648))
        shown = pixels_of(SCREENSHOTS / "web-desktop.png", "-crop", "1152x648+64+36")
        self.drawn()
        self.assertEqual(share_alike(shown, pixels_of(TOP / "canvas.png", "-sample", "50%", "-sample", "300%")), 1)
        self.assertRegex(self.assert_drawn_as_its_replay(), r"(?s)start title.*hold jump.*hold right")
        self.assertIs(self.value("scrolls"), False)
        self.assertTrue(self.value("touch.hidden"))

    def test_two_fingers_play_it_on_a_phone_either_way_up(self):
        for name, device, scale in (("upright", PHONE, 3), ("sideways", PHONE_ON_ITS_SIDE, 5)):
            self.open(export("web"), device)
            jump, right = self.finger("[data-action=jump]", 1), self.finger("[data-action=right]")
            self.enter_the_meadow(lambda: (self.touch("Start", jump), self.step(2), self.touch("End")))
            self.touch("Start", right)
            self.step(50)
            self.touch("Start", right, jump)
            self.step(12)
            self.browser.screenshot(SCREENSHOTS / f"web-phone-{name}.png")
            self.assertAlmostEqual(self.browser.box("#canvas")["width"] * 3, 384 * scale, delta=0.1)
            self.touch("Move", self.finger("#pad", 0, 0.1, 0.9), self.finger("[data-action=dig]", 1))
            wait_for("the slide", lambda: self.value("document.querySelectorAll('.held').length") == 3)
            self.step(5)
            self.touch("End")
            self.step(5)
            for control in ("#pad", "[data-action=dig]", "#menu"):
                box = self.browser.box(control)
                self.assertTrue(0 <= box["x"] and box["right"] <= device["width"] and box["bottom"] <= device["height"])
            text = self.assert_drawn_as_its_replay()
            self.assertRegex(text, r"(?s)hold right\nat \d+ hold jump\n.*hold left.*hold down.*release left")
            self.assertRegex(text, r"(?s)hold dig.*release dig")

    def test_the_menu_works_by_touch(self):
        self.open(export("web"), PHONE)
        self.touch("Start", self.finger("#menu"))
        self.touch("End")
        wait_for("the menu", lambda: self.step(2) == self.step(2))
        self.browser.screenshot(SCREENSHOTS / "web-phone-menu.png")
        self.touch("Start", self.finger("#canvas", down=147 / 432))
        self.touch("End")
        self.assertLess(self.step(3), self.step(3))

    def test_it_takes_sixty_steps_a_second_on_any_display_and_none_while_hidden(self):
        self.open(export("web"))
        for rate in (30, 60, 75, 144, 240):
            before = self.step(0)
            self.assertAlmostEqual(self.value(f"display({rate}, {2 * rate})") - before, 120, delta=1, msg=rate)
        hide = "Object.defineProperty(document, 'hidden', {value: %s, configurable: true});"
        change = "document.dispatchEvent(new Event('visibilitychange'))"
        before = self.step(0)
        self.value(hide % "true" + change)
        self.assertEqual(self.step(100), before)
        wait_for("silence", lambda: self.value("sound.state") == "suspended")
        self.value(hide % "false" + change)
        self.assertEqual(self.step(1), before + 1)

    def test_music_starts_at_the_first_input(self):
        self.open(export("web"))
        time.sleep(0.5)
        self.assertEqual((self.value("sound.state"), self.value("loudest")), ("suspended", 0))
        self.tap("ArrowRight")
        wait_for("the music", lambda: self.value("loudest") > 0.01)

    def test_a_gamepad_plays_it(self):
        self.open(export("web"))
        self.value(
            "pad = {index: 0, id: 'Pad', mapping: 'standard', connected: true, timestamp: 1, axes: [0, 0, 0, 0],"
            "       buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};"
            "dispatchEvent(Object.assign(new Event('gamepadconnected'), {gamepad: pad}))"
        )
        self.step(3)
        for change in ("pad.buttons[0] = {pressed: true, value: 1}", "pad.axes[0] = 0.2", "pad.axes[0] = 1"):
            self.value(change + "; pad.timestamp++")
            self.step(3)
        self.assertRegex(self.replay(), r"(?s)hold jump.*hold right")

    def test_full_screen_and_new_controls_that_outlast_the_page(self):
        self.open(export("web"))
        self.browser.click("#full")
        wait_for("full screen", lambda: self.value("!!document.fullscreenElement"))
        self.tap("Escape", "ArrowDown", "ArrowDown", "Enter", "Enter", "x")
        self.open(export("web"))
        self.tap("x")
        self.assertIn("hold left", self.replay())

    def stored(self):
        """What the browser keeps, by the file's name."""
        return {key.rpartition("/")[2]: text for key, text in self.value("({...localStorage})").items()}

    def test_saved_values_and_the_volume_outlast_a_reload(self):
        self.open(export("web", counter()))
        self.tap(" ")
        self.step(20)
        self.open(export("web", counter()))
        self.tap(" ")
        self.step(20)
        self.assertEqual(self.stored()["save.txt"], '# pixelstep save 1\nsaved jumps 2\nsaved name "Zoë"\nsaved runs 2\n# end\n')
        self.browser.click("#canvas")
        wait_for("the hum", lambda: self.value("loudest") > 0.2)
        self.assertAlmostEqual(self.value("loudest"), 0.25, delta=0.01)

    def test_a_damaged_save_is_kept_and_a_full_storage_is_reported(self):
        self.open(export("web", counter()))
        self.value("Object.keys(localStorage).filter((it) => it.endsWith('/save.txt')).forEach((it) => localStorage[it] = 'junk')")
        self.open(export("web", counter()))
        self.step(20)
        before = self.stored()
        self.assertEqual(before["save.damaged-1.txt"], "junk")
        self.assertIn("saved runs 1\n", before["save.txt"])

        self.value("window.said = ''; console.warn = (line) => said += line")
        self.value("for (let size = 1 << 23; size; size >>= 1) try { localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size) } catch {}")
        self.tap(" ")
        self.step(20)
        self.assertIn("not saved: cannot write: No space left", self.value("said"))
        (SCREENSHOTS / "not-saved.png").write_bytes(base64.b64decode(self.value("canvas.toDataURL()").partition(",")[2]))
        self.value("delete localStorage.filler")
        self.assertEqual(self.stored(), before)
        self.step(20)
        self.assertIn("saved jumps 1\n", self.stored()["save.txt"])

    def test_it_takes_keys_in_an_iframe(self):
        source = urllib.parse.quote(str(export("web").relative_to(TOP)))
        (TOP / "host.html").write_text(f'<input autofocus><iframe src="{source}/" width=960 height=540></iframe><p style="height:9em;margin:9000px">')
        self.visit(TOP / "host.html")
        outer = self.value
        self.value = lambda code: outer(f"frames[0].eval({json.dumps(code)})")
        self.step(1)
        self.browser.click("input")
        self.browser.click("iframe")
        before = outer("scrollY")
        self.tap(" ", "ArrowDown")
        self.assertRegex(self.replay(), r"(?s)hold jump.*hold down")
        self.assertEqual(outer("scrollY"), before)

    def test_a_missing_file_is_named_over_the_loading_bar(self):
        broken = shutil.copytree(export("web"), TOP / "broken")
        (broken / "game.data").unlink()
        self.visit(broken / "index.html")
        self.assertIn("game.data did not load", wait_for("the message", lambda: self.browser.text("#trouble")))
        self.open(export("web"))
        self.assertTrue(self.value("progress.value == progress.max && progress.max > 1e6 && cover.hidden"))

    def test_the_starter_keeps_its_name_as_text(self):
        self.open(export("web", starter()))
        self.assertEqual([self.value("document.title"), self.browser.text("h1")], ['Gems <b>&</script> "é"'] * 2)
        self.step(30)
        self.browser.screenshot(SCREENSHOTS / "web-starter.png")
        scene = starter() / "scenes/all-gems.scene"
        native = run(starter() / "build-export/game", "run", scene, "--hash").stdout.strip()
        self.assertEqual(self.value(f"pixelstep.hash({json.dumps(scene.read_text())})"), native)

    def test_a_compressed_map_plays_alone_and_its_replay_runs_beside_it(self):
        maps = shutil.copytree(ROOT / "test/scenes/levels/maps", TOP / "maps")
        self.open(export("web", maps / "encodings.tmx", "--solid", "zstd"))
        self.assertEqual(self.value("document.title"), "encodings")
        self.tap("ArrowRight")
        (maps / "replay.scene").write_text(self.replay())
        self.assertRegex((maps / "replay.scene").read_text(), r"edition 2\nmap encodings.tmx solid=zstd\nspawn player")
        run(PIXELSTEP, "run", maps / "replay.scene")

    def test_tools_keeps_the_inspector(self):
        self.open(export("web", ROOT, "--tools"))
        self.enter_the_meadow(lambda: self.tap(" "))
        before = self.drawn()
        self.tap("Tab")
        self.browser.screenshot(SCREENSHOTS / "web-tools.png")
        self.assertLess(share_alike(before, self.drawn()), 0.1)


if __name__ == "__main__":
    unittest.main()
