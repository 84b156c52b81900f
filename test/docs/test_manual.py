"""What the manual says that is not C: its links, its scenes, and its table of the source's layers."""

import re
import unittest

from support import ROOT, CommandTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = r"(?ms)^```(\w*)\n(.*?)^```"


def prose(page):
    return re.sub(FENCE, "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def includes(folder):
    """Each source file under a folder, with each path that it includes."""
    sources = sorted(folder.rglob("*.[ch]"))
    return [(file, path) for file in sources for path in re.findall(r'#include ["<](.*)[">]', file.read_text("utf-8"))]


class Manual(CommandTest):
    def test_every_link_leads_somewhere(self):
        links = [(page, link) for page in PAGES for link in re.findall(r"]\((?!https?:)(.*?)\)", prose(page))]
        self.assertGreater(len(links), len(PAGES))
        for page, link in links:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            with self.subTest(page=page.name, link=link):
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors(target))

    def test_every_scene_passes_without_a_warning(self):
        blocks = [(page, *block) for page in PAGES for block in re.findall(FENCE, page.read_text(encoding="utf-8"))]
        scenes = [(page, text) for page, language, text in blocks if language == "scene"]
        self.assertTrue(scenes)
        for page, text in scenes:
            with self.subTest(page.name):
                self.assertEqual(self.call("run", self.write("a.scene", text)).stderr, "")


class Layers(unittest.TestCase):
    def setUp(self):
        table = prose(ROOT / "docs/library.md").partition("## The source")[2]
        self.layers = re.findall(r"(?m)^\| `(\w+)", table)

    def test_the_table_has_every_folder(self):
        self.assertCountEqual(self.layers, [path.name for path in (ROOT / "engine").iterdir() if path.is_dir()])

    def test_a_folder_includes_only_those_above_it(self):
        for place, layer in enumerate(self.layers):
            for file, path in includes(ROOT / "engine" / layer):
                self.assertNotIn(path.split("/")[0], ["..", *self.layers[place + 1 :]], file)

    def test_objects_and_games_use_the_public_api_alone(self):
        for folder in (ROOT / "engine/objects", ROOT / "game"):
            for file, path in includes(folder):
                self.assertNotIn(path.split("/")[0], set(self.layers) - {"objects"}, file)


if __name__ == "__main__":
    unittest.main()
