"""`explain`, as text and as the file that --html writes."""

import html.parser
import json
import re
import unittest

from support import CommandTest

HILL = """
    room 64 32
    solid rect 0 24 64 8
    solid rect 12 23 52 1
    solid rect 20 0 4 24
    spawn body walker x=7 y=20 w=4 h=4 walk=1.5 gravity=0.25
    frames 20
    """


class Page(html.parser.HTMLParser):
    """A page's tags, and the text in each kind of tag."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.texts = [], {}
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        if self.tags and data.strip():
            self.texts.setdefault(self.tags[-1], []).append(data)


class Text(CommandTest):
    def explain(self, scene, frames, *more):
        text = self.call("explain", self.write("a.scene", scene), "--frame", frames, *more).stdout
        return [re.sub(r"\s+", " ", line).strip() for line in text.splitlines()]

    def test_a_whole_frame(self):
        self.assertEqual(
            self.explain(HILL, 1, "--instance", "walker"),
            [
                "frame 1: walker, smooth mover",
                "before: x=7 y=20 vx=0 vy=0 cx=0 cy=0",
                "1 solid at (7, 20)? no, free free at its own place: it does not start inside anything",
                "2 cx 0 + vx 1.5: 2 px, leaving -0.5; cy 0 + vy 0.25: 0 px, leaving 0.25",
                "the remainders spill over: 2 px right to go (a half rounds to the even number)",
                "3 solid at (7, 21)? yes, blocked blocked at y+1: it stands on the ground, and will try to stay on it",
                "4 solid at (8, 20)? no, free free at x+1: the way ahead is open",
                "5 step to (8, 20) the way is clear: step to x+1, with 1 more to go",
                "6 solid at (8, 21)? yes, blocked blocked at y+1: it is still on the ground",
                "7 solid at (8, 21)? yes, blocked blocked at y+1: it stands on the ground, and will try to stay on it",
                "8 solid at (9, 20)? yes, blocked blocked at x+1: a wall, or the foot of a slope",
                "9 solid at (8, 19)? no, free free at y-1: there is headroom to climb",
                "10 solid at (9, 19)? no, free free at x+1, y-1: from that height it could go on",
                "11 step to (8, 19) blocked at x+1, free one pixel up: climb",
                "12 step to (9, 19) the way is clear: step to x+1",
                "13 solid at (9, 20)? yes, blocked blocked at y+1: it ends the move on the ground, so vy and cy are 0",
                "after: x=9 y=19 vx=1.5 vy=0 cx=-0.5 cy=0",
                "It went 2 px right and 1 px up.",
            ],
        )

    def test_explaining_does_not_change_the_run(self):
        scene = HILL + "spawn block lift x=0 y=10 w=8 h=2 vx=0.3\n    spawn ball bouncer x=40 y=4 vx=-1.7"
        rows = self.rows(self.write("a.scene", scene), "--trace")
        for name in ("walker", "lift", "bouncer"):
            fields = "x y vx vy cx cy".split()
            run = ["after: " + " ".join(f"{f}={row[f]}" for f in fields) for row in rows if row["name"] == name]
            told = [line for line in self.explain(scene, "1..20", "--instance", name) if line.startswith("after")]
            self.assertEqual(told, run[1:])

    def test_each_frame_is_summed_up(self):
        room = "room 64 64\nsolid rect 0 60 64 4\n"
        cases = {
            "spawn body it": "It stayed put.",
            "spawn body it y=42 vy=5": "It went 2 px down, and met the ground.",
            "solid rect 0 0 64 2\nspawn body it y=3 vy=-2": "It went 1 px up, and met a ceiling.",
            "solid rect 18 0 4 60\nspawn body it y=44 vx=5 vy=1": "It went 2 px right, and met a wall.",
            "oneway rect 0 20 64 1\nspawn body it y=3 vy=4": "It went 1 px down, and met a one-way surface.",
            "spawn body it y=46": "It went 2 px up.",
            "spawn body it y=46 escape=0": "It stayed put, and is stuck inside a solid.",
            "spawn block b y=16 vx=2\nspawn body it": "A block carried it 2 px right. Then it stayed put.",
            "spawn block b vx=2\nspawn body it x=16": "A block pushed it 2 px right. Then it stayed put.",
            "spawn block it vy=-1": "It went 1 px up. A block goes through terrain, so it makes no probes.",
            "spawn ladder it": "It ran no mover in this frame, and stayed where it was.",
            "spawn ball it x=20 y=20 vx=2.5 gravity=0": "It went 3 px right over 3 moves.",
            "spawn leaper it vx=30": "It went 30 px right.",
        }
        for scene, summary in cases.items():
            with self.subTest(scene):
                self.assertEqual(self.explain(room + scene, 1, "--instance", "it")[-1], summary)

    def test_a_runner_on_a_wall_is_said_to_have_moved(self):
        scene = "room 64 64\nsolid rect 40 0 8 64\nspawn runner it x=32 y=40\n"
        scene += "at 0 set it.attached true\nat 0 set it.nx -1\nat 0 set it.ny 0\nat 0 set it.speed 4"
        self.assertRegex(self.explain(scene, 1)[-1], r"^It went \d px up")

    def test_the_account_ends_with_the_instance(self):
        scene = self.write("a.scene", HILL + "at 3 destroy walker")
        for more in ([], ["--html", "a.html"]):
            result = self.call("explain", scene, "--frame", "1..9", *more)
            self.assertIn("gone at frame 3", result.stderr)
        self.assertEqual(len(json.loads(Page(self.read("a.html")).texts["script"][0])), 2)
        self.refused("explain", scene, "--frame", "5", "--instance", "walker", saying="not there at frame 5")

    def test_bad_usage(self):
        scene = self.write("a.scene", HILL)
        self.refused("explain", scene, saying="--frame")
        self.refused("explain", scene, "--frame", "21", saying="after the scene's last, which is 20")
        self.refused("explain", scene, "--frame", "1", "--instance", "waker", saying="did you mean 'walker'")
        self.refused("explain", scene, "--frame", "1", "--html", "b.scene", saying="is a scene's")
        self.refused("explain", self.write("a.txt", HILL), "--frame", "1", "--html", "a.txt", saying="replace")
        self.refused("explain", scene, "--frame", "1", "--html", "no/such/a.html", saying="a.html")


class Html(CommandTest):
    def page(self, scene, *more):
        self.call("explain", self.write("a.scene", scene), "--frame", "1..3", "--html", "a.html", *more)
        return self.read("a.html")

    def test_names_stay_text(self):
        name, title = "</template><b>a & b</b><!--", "</title><i>it's</i> @FRAMES@ é"
        plain = Page(self.page(HILL))
        marked = Page(self.page(HILL.replace("walker", f'"{name}"') + f'title "{title}"'))
        self.assertEqual(marked.tags, plain.tags)
        self.assertEqual(marked.texts["script"], plain.texts["script"])
        self.assertEqual(marked.texts["title"], [title])
        self.assertIn(name, marked.texts["li"])

    def test_it_is_the_same_from_any_folder(self):
        first = self.page(HILL)
        self.call("explain", self.folder / "a.scene", "--frame", "1..3", "--html", "b.html")
        self.assertEqual(self.read("b.html"), first)

    def test_past_a_limit_the_old_page_is_kept(self):
        cases = [
            ("spawn body it", "1..3601", "3600 frames"),
            ("spawn body it vx=65536 w=1 h=1", "1..2", "250000 probes"),
            ("spawn body it vx=9000 vy=9000", "1", "pixels in all"),
        ]
        for spawn, frames, limit in cases:
            self.write("a.html", "old")
            scene = self.write("a.scene", "room 8 8\n" + spawn)
            self.refused("explain", scene, "--frame", frames, "--html", "a.html", saying=limit)
            self.assertEqual(self.read("a.html"), "old")
            self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.html", "a.scene"])


if __name__ == "__main__":
    unittest.main()
