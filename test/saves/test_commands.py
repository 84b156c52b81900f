"""Saved values and sounds in scenes, with no window. The program is keeper.c."""

import os
import shutil
import unittest
from pathlib import Path

from support import PIXELSTEP, CommandTest

KEEPER = "room 99 99\nspawn keeper k\n"


class Commands(CommandTest):
    program = Path(os.environ.get("KEEPER", PIXELSTEP.parent / "test/saves/keeper")).resolve()

    def setUp(self):
        super().setUp()
        self.write("cellar.scene", KEEPER)
        for name in ("tone", "high", "low"):
            self.write(f"{name}.wav", b"")

    def call(self, *arguments, **options):
        env = {"KEEPER_FILES": str(self.folder), "XDG_DATA_HOME": str(self.folder / "data")}
        return super().call(*arguments, env=env, **options)

    def test_a_scene_sets_and_expects_values(self):
        shutil.copy(Path(__file__).parent / "fixtures/v1-save.txt", self.folder)
        self.write("a.scene", KEEPER + '''include v1-save.txt
            SAVED coins 3
            saved lit true
            saved place "k.x"
            spawn body saved x=5
            at 0 expect k.coins == 3
            at 0 expect saved coins == k.coins
            at 0 expect saved "best time" == 0.3 within 0.001
            at 0 expect saved digits == "12"
            at 0 expect saved place == "k.x"
            at 0 expect saved lit == true
            at 0 expect saved name != "Ada"
            at 0 expect saved exists
            at 0 expect saved.x == 5
            at 0 expect saved meets saved
            at 0 expect saved coins exists
            at 2 press jump
            by 2 expect saved coins > 3
            at 4 press up
            at 4 expect saved coins is gone''')
        self.assertEqual(self.call("test", "a.scene", "--check").stderr, "")

    def test_a_failed_expectation_says_what_is_saved(self):
        cases = {
            "saved n == 2": "saved n is 1",
            'saved n == "1"': "saved n is 1",
            "saved t != 0": 'saved t is "1"',
            "saved x != 1": "nothing is saved as x",
            "saved x exists": "nothing is saved as x",
            "saved n is gone": "saved n is 1",
        }
        said = self.messages([f'{KEEPER}saved n 1\nsaved t "1"\nat 0 expect {test}\n' for test in cases], status=1)
        self.assertEqual(said, [f"5: frame 0: expected {test}, but {seen}" for test, seen in cases.items()])

    def test_mistakes_are_named(self):
        self.check_refusals(KEEPER, [
            ("saved", "3: a name is missing"),
            ("saved name", "3: a number, or text in double quotes, is missing"),
            ("saved name Ada", "3: 'Ada' is not a number; text goes in double quotes"),
            ("saved n inf", "3: 'inf' is not a finite number"),
            ("saved n 1 2", "3: unexpected '2'"),
            ('saved t "open', "3: a quote is opened and not closed"),
            ('saved "" 1', "3: a saved value needs a name"),
            (f'saved t "{"x" * (1 << 20)}"', "3: 't' would take the save past the limit"),
            ('at 0 expect saved t < "a"', "3: text is compared only with text"),
            ("at 0 expect saved t", "3: the comparison is missing"),
        ])

    def test_a_golden_trace_names_the_value_that_changed(self):
        many = "".join(f"saved value{i} {i}\n" for i in range(40))
        for before, after, words in [
            ("saved n 1", "saved n 2", "world.last_saved was n:1 in the golden trace, and is now n:2"),
            ("", 'saved t "a b"', 'is now t:"a b"'),
            (f'saved t "{"x" * 99}"', f'saved t "{"x" * 98}y"', "is now t:#"),
            (many + "saved z 1", many + "saved z 2", "last_saved"),
        ]:
            self.write("a.scene", f"{KEEPER}at 2 press jump\nat 4 press up\n{before}\n")
            self.call("test", "a.scene", "--update", "--check")
            self.assertIn("\n2 * last_saved=coins:1\n4 * last_saved=coins:gone\n", self.read("a.golden"))
            self.write("a.scene", f"{KEEPER}at 2 press jump\nat 4 press up\n{after}\n")
            self.assertIn(words, self.call("test", "a.scene", status=1).stderr)

    def test_no_command_touches_the_real_save(self):
        self.write("a.scene", "start cellar\nsaved coins 1\nat 0 expect saved other is gone\nat 1 press jump\n")
        for text in ("# pixelstep save 1\nsaved other 9\n# end\n", "damaged"):
            real = self.write("data/pixelstep/keeper/save.txt", text)
            self.call("run", "a.scene")
            self.call("test", "a.scene", "--check")
            self.call("render", "a.scene", "--frame", 1, "-o", "a.png")
            self.call("solve", "a.scene", "--goal", "saved coins == 4", "-o", "b.scene")
            self.call("run", "b.scene")
            self.assertEqual(self.read(real), text)
            self.assertEqual(os.listdir((self.folder / real).parent), ["save.txt"])

    def test_check_names_misspelt_and_missing_sounds_once(self):
        self.write("a.scene", "room 9 9\nspawn keeper k at=3 sound=tnoe loop=hihg music=zzzzzz drawn=lwo\nspawn keeper j sound=tone\nframes 5")
        (self.folder / "low.wav").unlink()
        for command in ("test", "run"):
            self.assertEqual(self.call(command, "a.scene").stderr, "")
            self.assertEqual(self.call(command, "a.scene", "--check").stderr.splitlines(), [
                f"{self.folder}/low.wav: warning: the file of the sound 'low' is missing",
                "a.scene: warning: frame 3: unknown sound 'tnoe'; did you mean 'tone'?",
                "a.scene: warning: frame 3: unknown sound 'hihg'; did you mean 'high'?",
                "a.scene: warning: frame 3: unknown sound 'zzzzzz'",
                "a.scene: warning: frame 0: unknown sound 'lwo'; did you mean 'low'?",
            ])


if __name__ == "__main__":
    unittest.main()
