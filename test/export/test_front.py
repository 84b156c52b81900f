"""A page whose game has two seats and its own front, played in Chromium."""

import functools
import shutil
import unittest

from exports import SCREENSHOTS, TOP, export, run, wait_for
from pages import PHONE, PageTest
from support import PIXELSTEP, ROOT

PAUSED, REBINDING, FULL_SCREEN = 1, 2, 8
YARD = "room 480 270\nsolid rect 0 200 480 70\nspawn player a x=99 y=176\nspawn player b x=300 y=176 seat=2\nspawn menu m\n"
PADS = """
    window.shaken = [];
    window.pads = [0, 1].map((index) => ({
        index, id: "Pad", mapping: "standard", connected: true, timestamp: 1, axes: [0, 0, 0, 0],
        buttons: Array.from({length: 17}, () => ({pressed: false, value: 0})),
        vibrationActuator: {playEffect: async (kind, effect) => shaken.push([index, effect.strongMagnitude, effect.duration])},
    }));
    navigator.getGamepads = () => pads;
    for (const gamepad of [pads[1], pads[0]]) dispatchEvent(Object.assign(new Event("gamepadconnected"), {gamepad}));
"""


@functools.cache
def duo():
    project = TOP / "duo"
    run(PIXELSTEP, "new", project)
    shutil.copy(ROOT / "test/export/front.c", project / "main.c")
    (project / "res/yard.scene").write_text(YARD)
    return export("web", project)


class Front(PageTest):
    def known(self):
        """The game's facts, and the first letter of its key for up."""
        self.step(3)
        pixel = self.drawn()[:2]
        return pixel[0], chr(pixel[1])

    def press(self, selector):
        self.touch("Start", self.finger(selector))
        self.step(1)
        self.touch("End")

    def type(self, key, code):
        for kind in ("rawKeyDown", "keyUp"):
            self.browser.call("Input.dispatchKeyEvent", type=kind, key=key, code=code)

    def test_a_finger_works_the_games_own_menu(self):
        self.open(duo(), PHONE)
        for facts in (PAUSED, 0, PAUSED):
            self.press("#menu")
            wait_for("the menu", lambda: self.known()[0] == facts)
        self.press("[data-action=right]")
        self.press("[data-action=jump]")
        self.assertEqual(self.known(), (PAUSED | REBINDING, "W"))
        self.press("#canvas")
        wait_for("the wait's end", lambda: self.known() == (PAUSED, "W"))
        self.browser.screenshot(SCREENSHOTS / "web-phone-front.png")
        self.press("[data-action=pause]")
        self.assertEqual(self.known()[0], 0)
        self.assertEqual(self.browser.text("[data-action=jump]"), "<b>saut")
        self.assertEqual(self.value("full.title"), "Plein écran")

    def test_keys_are_named_by_the_layout_and_fill_the_screen(self):
        self.open(duo())
        self.type("z", "KeyW")
        self.assertEqual(self.known(), (0, "Z"))
        self.tap("Escape", " ")
        self.type("m", "Semicolon")
        self.assertEqual(self.known(), (PAUSED, "M"))
        self.type("q", "KeyA")
        wait_for("full screen", lambda: self.known()[0] == PAUSED | FULL_SCREEN)

    def test_the_second_pad_is_the_second_seats_and_rumbles(self):
        self.open(duo())
        self.value(PADS)
        self.step(3)
        self.value("pads[0].buttons[0] = {pressed: true, value: 1}; pads[0].timestamp++")
        self.step(3)
        self.assertEqual(self.value("shaken"), [[0, 0.5, 100]])


if __name__ == "__main__":
    unittest.main()
