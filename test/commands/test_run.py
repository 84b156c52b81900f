"""`run`, and the command line."""

import re
import unittest

from support import ROOT, CommandTest

HEADER = "frame,name,x,y,vx,vy,cx,cy,grounded\n"
SCENE = """
    room 64 64
    solid rect 0 16 64 8
    spawn body z vx=0.75
    spawn body a y=-8 vy=-1
    frames 2
"""


class Run(CommandTest):
    def test_prints_the_last_frame_in_creation_order(self):
        result = self.call("run", self.write("a.scene", SCENE), env={"SDL_VIDEODRIVER": "none"})
        self.assertEqual(result.stdout, HEADER + "2,z,1,0,0.75,0,0.5,0,1\n2,a,0,-10,0,-1,0,0,0\n")
        self.assertEqual(result.stderr, "")

    def test_trace_prints_every_frame_and_goes_on_past_a_failure(self):
        self.write("a.scene", SCENE + "at 1 expect z.x == 0\nat 2 destroy a")
        lines = self.call("--trace", "run", "a.scene", status=1).stdout.splitlines()
        self.assertEqual([line[:3] for line in lines], ["fra", "0,z", "0,a", "1,z", "1,a", "2,z"])

    def test_numbers_read_back_to_the_same_bits(self):
        self.write("a.scene", "room 9 9\nspawn body a gravity=0.1 vx=1e-300 mover=classic\nframes 40")
        vy = cy = 0.0
        rows = self.rows("a.scene", "--trace", "--plain")[1:]
        self.assertEqual(len(rows), 40)
        for row in rows:
            vy += 0.1
            cy += vy
            cy -= round(cy)
            self.assertEqual([float(row[name]) for name in ("vx", "vy", "cy")], [1e-300, vy, cy])

    def test_names_stay_text_in_a_spreadsheet(self):
        names = ['"a,b"', '"say ""hi"""', "Zoë", '"=1+1"', "@sum", "-2"]
        self.write("a.scene", "room 9 9\n" + "".join(f"spawn body {name}\n" for name in names))
        seen = [row["name"] for row in self.rows("a.scene")]
        self.assertEqual(seen, ["a,b", 'say "hi"', "Zoë", "'=1+1", "'@sum", "'-2"])

    def test_the_hash_follows_the_state(self):
        self.write("a.scene", SCENE)
        hashes = self.call("run", "a.scene", "--hash", "--trace").stdout.split()
        self.assertEqual(len(set(hashes)), 3)
        self.assertEqual(self.call("run", "a.scene", "--hash", "--plain").stdout, hashes[-1] + "\n")

    def test_a_scene_may_come_from_a_pipe(self):
        result = self.call("run", "/dev/stdin", input="room 9 9\nspawn body a x=3\n")
        self.assertEqual(result.stdout, HEADER + "0,a,3,0,0,0,0,0,0\n")

    def test_bad_input_prints_no_csv(self):
        result = self.refused("run", self.write("a.scene", SCENE + "nonsense"), saying="a.scene:6: unknown")
        self.assertEqual(result.stdout, "")


class CommandLine(CommandTest):
    def test_version(self):
        version = re.search(r"version: '(.*?)'", (ROOT / "meson.build").read_text())[1]
        self.assertEqual(self.call("--version").stdout, f"pixelstep {version}\n")

    def test_the_manual_has_every_command_and_flag(self):
        manual = (ROOT / "docs/commands.md").read_text("utf-8")
        commands = re.findall(r"^  (\w+) ", self.call("--help").stdout, re.M)
        self.assertEqual(commands, "play run test render solve audit sweep explain learn new export".split())
        for command in commands:
            section = re.search(rf"^## `{command}\b.*?(?=^## |\Z)", manual, re.M | re.S)[0]
            shared = manual[manual.index("## Flags for maps") :] + "--help --version"
            flags = re.findall(r"^  (--[\w-]+)", self.call("help", command).stdout, re.M)
            self.assertTrue(flags, command)
            self.assertEqual(set(flags) - set(re.findall(r"--[\w-]+", section + shared)), set(), command)

    def test_the_manuals_transcripts_are_true(self):
        pages = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("commands.md", "testing.md"))
        transcripts = re.findall(r"```console\n\$ pixelstep (.*?)\n(.*?)```", pages, re.S)
        self.assertTrue(transcripts)
        for line, output in transcripts:
            self.assertEqual(self.call(*line.split(), cwd=ROOT).stdout, output)

    def test_misuse_is_named(self):
        cases = {
            "rnu a.scene": "unknown command 'rnu'; did you mean 'run'?",
            "run": "a path is missing: write run SCENE",
            "run a b": "'run' takes one path, and 'b' is a second",
            "run .": "'.' is a folder",
            "run no.scene": "no.scene: cannot open: No such file",
            "run -- --odd": "--odd: cannot open",
            "run a --trac": "unknown flag '--trac'; did you mean '--trace'?",
            "run a --update": "'run' does not take --update",
            "test . -j0x": "unknown flag '-j0x'",
            "test . --jobs=0": "--jobs is 0, below the limit of 1",
            "test . --timeout 0,5": "--timeout: '0,5' has a comma",
            "test . --junit --update": "write --junit FILE",
            "render a --solid -o a.png": "write --solid LAYER",
        }
        for line, message in cases.items():
            with self.subTest(line):
                self.assertEqual(self.refused(*line.split(), saying=message).stdout, "")


if __name__ == "__main__":
    unittest.main()
