"""The second game's page: play to a shrine, reload, and carry on from the save."""

import unittest

from exports import LAMPLIGHT, SCREENSHOTS, TOP, export, native_lamplight, pixels_of, share_alike
from keyboard import typist
from pages import PageTest

TITLE = 0.9  # of its pixels are as they are natively, since a page's menu has no Quit
CONTINUE = "at 10 hold jump\nat 12 release jump\nat 70 hold right\nat 90 expect room == Hall\n"


class Lamplight(PageTest):
    def begin(self, text):
        """Loads the page, with no frame run yet."""
        self.scene = TOP / "lamplight.scene"
        self.scene.write_text(text, encoding="utf-8")
        self.visit(export("web", LAMPLIGHT) / "index.html")
        self.value(f"void (window.type = {typist(text)})")

    def play_to(self, frame, name, alike=1):
        """The page must then show what the native game does."""
        self.value(f"(async () => {{ for (let at = await pixelstep.frame(); at < {frame}; at = await display(60, 1)) type(at + 1) }})()")
        self.browser.screenshot(SCREENSHOTS / f"lamplight-{name}.png")
        native_lamplight("render", self.scene, "--view", "--frame", frame, "--scale", 2, "-o", TOP / "native.png")
        self.assertGreaterEqual(share_alike(self.drawn(), pixels_of(TOP / "native.png")), alike, name)

    def save(self):
        return self.value("Object.entries(localStorage).find(([key]) => key.endsWith('/save.txt'))?.[1] ?? ''")

    def test_it_carries_on_from_its_save_after_a_reload(self):
        self.browser.call("Page.addScriptToEvaluateOnNewDocument", source="window.manual = true")
        self.begin((LAMPLIGHT / "scenes/new-game.scene").read_text("utf-8"))
        self.play_to(3, "title", TITLE)
        self.assertNotIn("saved room", self.save())
        self.play_to(580, "shrine")
        save = self.save()
        self.assertIn('saved room "Hall"\n', save)

        self.begin(f"edition 2\nstart title\n{save}{CONTINUE}")
        self.play_to(3, "title-again", TITLE)
        self.play_to(90, "continued")
        native_lamplight("test", self.scene)


if __name__ == "__main__":
    unittest.main()
