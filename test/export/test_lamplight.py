"""The second game's page: play to a shrine, reload, and carry on from the save."""

import unittest

from exports import SCREENSHOTS, TOP, export, pixels_of, run, share_alike
from keyboard import typist
from support import ROOT
from test_page import PageTest

GAME = ROOT / "game/lamplight"


class Lamplight(PageTest):
    def begin(self, name):
        """Loads the page, with no frame run yet."""
        self.scene = GAME / "scenes" / name
        self.visit(export("web", GAME) / "index.html")
        self.value(f"void (window.type = {typist(self.scene.read_text())})")

    def play_to(self, frame, name):
        """The page must then show what the native game does."""
        self.value(f"(async () => {{ for (let at = await pixelstep.frame(); at < {frame}; at = await display(60, 1)) type(at + 1) }})()")
        self.browser.screenshot(SCREENSHOTS / f"lamplight-{name}.png")
        run(GAME / "build-export/lamplight", "render", self.scene, "--view", "--frame", frame, "--scale", 2, "-o", TOP / "native.png")
        self.assertEqual(share_alike(self.drawn(), pixels_of(TOP / "native.png")), 1, name)

    def save(self):
        return self.value("Object.entries(localStorage).find(([key]) => key.endsWith('/save.txt'))?.[1] ?? ''")

    def test_it_carries_on_from_its_save_after_a_reload(self):
        self.browser.call("Page.addScriptToEvaluateOnNewDocument", source="window.manual = true")
        self.begin("new-game.scene")
        self.play_to(3, "title")
        self.assertNotIn("saved room", self.save())
        self.play_to(2800, "shrine")
        self.assertEqual(self.save(), (GAME / "scenes/garden-save.txt").read_text("utf-8"))

        self.begin("saved-game.scene")
        self.play_to(3, "title-again")
        self.play_to(60, "continued")
        self.play_to(2200, "boss")
        self.play_to(4060, "ending")
        self.assertIn("saved finished 1\n", self.save())


if __name__ == "__main__":
    unittest.main()
