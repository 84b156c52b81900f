"""The scene format: what is read, and what is said of what is not."""

import re
import unittest

from support import ROOT, CommandTest, png

CLEAN = """\
# A body walks up a hill.
tiles 16
  ........
  ..../###
  ########
end
mask wedge 2 1
  ..#..
  #####
end
spawn body walker x=0 y=16 walk=1.5 gravity=0.25
spawn body other x=20 y=4 mask=wedge vx=0.25 mover=classic
at 10 set walker.vy -2.5
during 0..9 expect walker.grounded == true
at 60 expect walker.x == 90
at 60 expect other.x == 35
"""
TWO_BODIES = "room 64 64\nspawn body a\nspawn body b x=40\n"


class SavedByPeople(CommandTest):
    def test_every_way_of_saving_matches_the_clean_trace(self):
        keywords = r"\b(tiles|end|mask|spawn|at|set|during|expect|true|classic|gravity)\b"
        variants = {
            "crlf": CLEAN.replace("\n", "\r\n"),
            "cr": CLEAN.replace("\n", "\r"),
            "bom": "\ufeff" + CLEAN,
            "two files joined": CLEAN.replace("mask wedge", "\ufeffmask wedge"),
            "tabs": CLEAN.replace(" ", "\t"),
            "pasted from a page": CLEAN.replace(" ", "\xa0").replace("\n", "\xa0\n\u200b"),
            "capitals": re.sub(keywords, lambda word: word[0].upper(), CLEAN),
            "indented and spread": CLEAN.replace("\n", "  \n\n    "),
            "no last newline": CLEAN.rstrip(),
            "spaced signs": CLEAN.replace("k=1.5", "k = +1.50").replace("0..9", "0 .. 9"),
            "tight signs": CLEAN.replace(" == ", "=="),
            "comments": CLEAN.replace("end\n", "end # done\n").replace("90\n", "90# it's 5\" long\n"),
            "any order": "".join(CLEAN.splitlines(True)[12:] + CLEAN.splitlines(True)[:12]),
        }
        files = {name: text.encode() for name, text in variants.items()}
        files["latin-1 comment"] = b"# caf\xe9\n" + CLEAN.encode()
        self.call("test", self.write("clean.scene", CLEAN), "--update")
        for name, content in files.items():
            self.write(f"Mes scènes/{name}.SCENE", content)
            self.write(f"Mes scènes/{name}.golden", self.read("clean.golden"))
        result = self.call("test", "Mes scènes")
        self.assertEqual((result.stdout, result.stderr), (f"{len(files)} passed, 0 failed\n", ""))

    def test_paths_are_relative_to_the_file_that_holds_them(self):
        self.write("shared art/café #1.png", png([[(0, 0, 0, 1)] * 8]))
        self.write("shared art/floor.setup", 'solid image "café #1.png" 0 16\n')
        self.write("a/b.scene", 'include "..\\shared art\\floor.setup"\nspawn body a\n')
        self.assertEqual(self.rows("a/b.scene")[0]["grounded"], "1")

    def test_a_maps_instances_come_first_wherever_its_line_is(self):
        line = f'map "{ROOT}/test/scenes/levels/maps/hill.tmx"\n'
        names = [row["name"] for row in self.rows(self.write("a.scene", "spawn body own\n" + line))]
        self.assertEqual(names, ["walker", "faller", "lift", "own"])
        self.refused("run", self.write("a.scene", "spawn body lift\n" + line), saying="1: the name 'lift' is used already")

    def test_other_encodings_are_named(self):
        said = self.messages([CLEAN.encode("utf-16"), b"room 9 9\nspawn body caf\xe9\n"], status=2)
        self.assertRegex(said[0], "^1: .*UTF-16.*save it as UTF-8")
        self.assertRegex(said[1], "^2: .*not UTF-8, so save the file as UTF-8")


class Expectations(CommandTest):
    def test_a_failure_gives_the_line_the_frame_and_both_values(self):
        cases = {
            "at 3 expect a.x == 7": "frame 3: expected a.x == 7, but a.x is 6",
            "at 3 expect a.x != 6": "frame 3: expected a.x != 6, but a.x is 6",
            "at 3 expect a.x < 6": "frame 3: expected a.x < 6, but a.x is 6",
            "at 3 expect a.x > 6": "frame 3: expected a.x > 6, but a.x is 6",
            "at 3 expect a.x >= b.x": "frame 3: expected a.x >= b.x, but a.x is 6 and b.x is 40",
            "at 3 expect a.x == 6.6 within 0.5": "frame 3: expected a.x == 6.6 within 0.5, but a.x is 6",
            "at 0 expect a.grounded == true": "frame 0: expected a.grounded == true, but a.grounded is false",
            "during 1..9 expect a.x <= 8": "frame 5: expected a.x <= 8, but a.x is 10",
            "by 4 expect a.x == 10": "frame 4: expected a.x == 10 by now, but it never held, and a.x is 8",
            "at 12 expect a meets b": "frame 12: expected a meets b, but a is at (24, 0) and b is at (40, 0)",
            "at 13 expect a misses b": "frame 13: expected a misses b, but a is at (26, 0) and b is at (40, 0)",
            "at 1 expect count body == 3": "frame 1: expected count body == 3, but the count of body is 2",
            "at 1 expect a is gone": "frame 1: expected a is gone, but a is at (2, 0)",
            "at 1 expect b.x == 40\nat 1 destroy b": "frame 1: expected b.x == 40, but b is gone",
            "at 31 expect a is outside": "frame 31: expected a is outside, but a is at (62, 0)",
        }
        said = self.messages([f"{TWO_BODIES}at 1 set a.vx 2\n{text}\n" for text in cases], status=1)
        self.assertEqual(said, [f"5: {message}" for message in cases.values()])

    def test_what_holds_passes(self):
        scene = """
            room 64 64
            spawn body a vx=2
            spawn body count
            mask dot.1
            #
            end
            spawn block speck y=60 mask=dot.1
            at 0 expect speck.mask == dot.1
            at 3 expect a.x <= 6
            at 3 expect a.x == 6.5 within 0.5
            at 3 expect a.x != 7 within 0.5
            at 3 expect a.grounded < 0.5
            by 9 expect a.x == 0
            by 9 expect a.x == 18
            at 4 set count.y 30
            at 3 expect count.y == 0
            at 4 expect count.y == 30
            at 4 expect count misses a
            at 4 expect count body == 2
            at 32 expect a is outside
            label 0 0 {a.VX} {1.5} {a, b} {etc.} {i.e. this} {} {a.z
        """
        self.assertEqual(self.messages([scene], status=0), [""])

    def test_a_failure_in_an_included_file_names_that_file(self):
        self.write("checks.setup", "# Shared.\nat 2 expect a.x == 1\n")
        result = self.call("run", self.write("a.scene", TWO_BODIES + "include checks.setup"), status=1)
        self.assertEqual(result.stderr, "checks.setup:2: frame 2: expected a.x == 1, but a.x is 0\n")


class BadInput(CommandTest):
    def test_a_misspelt_name_gets_the_nearest(self):
        cases = [
            ("soild rect 0 0 1 1", "statement 'soild'; did you mean 'solid'?"),
            ("solid rcet 0 0 1 1", "shape 'rcet'; did you mean 'rect'?"),
            ("spawn bdy c", "type 'bdy'; did you mean 'body'?"),
            ("spawn body c gravty=1", "body field 'gravty'; did you mean 'gravity'?"),
            ("label 0 0 {a.x} and {a.gravty}", "body field 'gravty'; did you mean 'gravity'?"),
            ("label 0 0 {{aa.x}}", "instance 'aa'; did you mean 'a'?"),
            ("spawn body c mask=dsic", "mask 'dsic'; did you mean 'disc'?"),
            ("spawn body c mover=clasic", "mover 'clasic'; did you mean 'classic'?"),
            ("spawn body c mover=fast", "mover 'fast'; it is one of: smooth, classic"),
            ("at 1 hold rigt", "action 'rigt'; did you mean 'right'?"),
            ("at 1 hold fire", "action 'fire'; it is one of: left, right, up, down, jump"),
            ("at 1 expct a.x == 0", "verb 'expct'; did you mean 'expect'?"),
            ("at 1 expect A.x == 0", "instance 'A'; did you mean 'a'?"),
            ("at 1 expect a.x == b.vxx", "body field 'vxx'; did you mean 'vx'?"),
            ("at 1 expect a meet b", "test 'meet'; did you mean 'meets'?"),
            ("at 1 expect a.x = 0", "comparison '='; did you mean '=='?"),
            ("at 1 expect a.x => 0", "comparison '=>'; did you mean '>='?"),
            ("at 1 expect a.mover == true", "mover 'true'"),
        ]
        self.check_refusals(TWO_BODIES, [(text, "4: unknown " + cause) for text, cause in cases])

    def test_a_slip_is_named(self):
        self.write("broken.png", b"not a picture")
        cases = [
            ("spawn body c vx=1,5", "4: vx: '1,5' has a comma; write decimals with a point"),
            ("spawn body c vx=1.000,5", "4: vx: '1.000,5' is not a number; a scene has no decimal commas"),
            ("spawn body c vx=\u22121", "4: vx: '\u22121' is not a number; the line has a typeset minus"),
            ("spawn body “my c”", "4: unknown body field 'c”'; the line has a curly quote"),
            ('spawn body "c', "4: a quote is opened and not closed"),
            ("spawn body x=3", "4: the name is missing; write: spawn TYPE NAME"),
            ("spawn body a", "4: the name 'a' is used already"),
            ("spawn body c x=1 x=2", "4: 'x' is given twice"),
            ("spawn body c x=1.5", "4: x must be a whole number, not 1.5"),
            ("spawn body c grounded=true", "4: 'grounded' is read only"),
            ("solid rect 0 0 5", "4: the height is missing after '5'; write: rect X Y W H"),
            ("solid rect 0 0 5 6 7", "4: unexpected '7' after '6'; write: rect X Y W H"),
            ("solid polygon 0 0 5 5", "4: a polygon needs at least three points"),
            ("solid polygon 0 0 5 5 9 0 3", "4: the last point's y is missing"),
            ("solid image no.png", "4: the image 'many/no.png': cannot open"),
            ("solid image ../broken.png", "4: the image 'many/../broken.png': cannot read"),
            ("map no.tmx", "4: the map 'many/no.tmx': cannot open"),
            ("map my map.tmx", "4: unknown option 'map.tmx'; write: map FILE"),
            ("include no.setup", "4: the included file 'many/no.setup': cannot open"),
            ("tiles 8\n##", "4: this 'tiles' block has no 'end'"),
            ("tiles 8\n##\n#é\nend", "6: unknown tile 'é' in column 2"),
            ("mask m\n#.\n#x\nend", "6: unknown pixel 'x' in column 2"),
            ("end", "4: this 'end' has no"),
            ("room 5 5", "4: 'room' is given already, at many/"),
            ("seed 1\nseed 2", "5: 'seed' is given already"),
            ("frames 3\nat 4 expect a.x == 0", "5: frame 4 is after the last"),
            ("during 1..4 expect a.x == 0\nframes 3", "4: frame 4 is after the last"),
            ("during 5..2 expect a.x == 0", "4: the range 5..2 is backwards"),
            ("during 5-8 expect a.x == 0", "4: write the range as A..B in place of '5-8'"),
            ("during 1..5 hold right", "4: 'hold' is not 'expect'; write: during A..B expect TEST"),
            ("at 1 expect a.x < 1 within 1", "4: 'within' takes 0 or more, after == or !="),
            ("expect a.x == 0", "4: 'expect' needs a frame: write at N expect"),
            ("tilt left 1", "4: 'tilt' needs a frame: write at N tilt"),
            ("// note", "4: unknown statement '//'; a comment starts with #"),
            ("\x1b[2J", "4: unknown statement '?[2J'"),
        ]
        self.check_refusals(TWO_BODIES, cases)

    def test_a_message_never_ends_a_long_name_in_half_a_character(self):
        for letter in "é衝🎮":
            for lead in ("a", "ab", "abc"):
                name = lead + letter * 300
                lines = [name, f"spawn {name} c", f"at 1 set a.x {name}", f"include {name}", f"at 1 hold {name}"]
                lines.append(f"spawn body {name[:50]}\nat 1 expect " + " and ".join([f"{name[:50]}.x == 1"] * 9))
                for line, said in zip(lines, self.messages([TWO_BODIES + line for line in lines], status=2)):
                    with self.subTest(line[:20]):
                        self.assertIn(lead + letter * 5, said)
                        self.assertNotRegex(said, "[\udc80-\udcff]")

    def test_a_room_needs_a_size(self):
        self.check_refusals("", [("", "1: the room has no size"), ("spawn body a", "1: the room has no size")])


if __name__ == "__main__":
    unittest.main()
