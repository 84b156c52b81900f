"""Compiles every ```c block in README.md and docs/, and runs those that are whole programs.

A block with a `main` is compiled as it stands, linked and run. One that calls ps_main gets
--version, so that no window opens. Any other block is definitions, compiled after pixelstep.h.
Comments on the lines before a block change that:

    <!-- c: event -->       it is statements, with world, self, other and canvas at hand
    <!-- c: continue -->    it follows on from the last definitions, and all that they followed
    <!-- c: given CODE -->  CODE comes first, to declare what the page leaves out
    <!-- c: from PATH -->   its lines stand in that file, which the build compiles; `/* ... */` skips some
    <!-- c: run ARGS -->    the program's arguments; {root} is the top of the source
    <!-- c: output -->      before a block of any language: what the last program prints
    <!-- c: scene -->       before a block of any language: a scene that the last program passes
"""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
MARKS = {"event", "continue", "given", "from", "run", "output", "scene"}
HEADERS = "".join(
    f"#include <{name}.h>\n" for name in ["pixelstep/pixelstep", "math", "stdio", "stdlib", "string"]
)
EVENT = "void example(ps_world *world, ps_instance *self, ps_instance *other, ps_canvas *canvas) {\n"
FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-Wno-unused", "-Wno-unused-parameter"]


@dataclass
class Block:
    page: str
    line: int
    language: str
    text: str
    marks: dict

    def placed(self):
        """The text, such that the compiler reports the page's own lines."""
        return f'#line {self.line} "{self.page}"\n{self.text}'


def blocks_of(page, text):
    marks = {}
    lines = enumerate(text.splitlines(), 1)
    for number, line in lines:
        if mark := re.fullmatch(r"\s*<!-- c: (\w+) ?(.*?) -->\s*", line):
            if mark[1] not in MARKS:
                raise AssertionError(f"{page}:{number}: unknown mark '{mark[1]}'")
            marks[mark[1]] = (marks.get(mark[1], "") + "\n" + mark[2]).strip()
        elif fence := re.match(r"\s*```(\w*)", line):
            body = ""
            for _, inner in lines:
                if inner.strip() == "```":
                    break
                body += inner + "\n"
            yield Block(page, number + 1, fence[1].lower(), body, marks)
            marks = {}


def run(command, block, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    if result.returncode != 0:
        raise AssertionError(
            f"{block.page}:{block.line}: exit status {result.returncode}\n{result.stdout}{result.stderr}"
        )
    return result.stdout


def check_excerpt(block):
    def words(text):
        return " ".join(text.split())

    rest = words((ROOT / block.marks["from"]).read_text(encoding="utf-8"))
    for part in filter(None, map(words, block.text.split("/* ... */"))):
        _, found, rest = rest.partition(part)
        if not found:
            raise AssertionError(f"{block.page}:{block.line}: not in {block.marks['from']}: {part}")


class Examples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        def package(flag):
            return shlex.split(subprocess.check_output(["pkg-config", flag, "pixelstep"], text=True))

        cls.compiler = shlex.split(os.environ["CC"]) + FLAGS + package("--cflags")
        cls.libraries = package("--libs")

    def run_program(self, block, source):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "example.c").write_text(source, encoding="utf-8")
            Path(folder, "example.scene").write_text(block.text, encoding="utf-8")
            run(self.compiler + ["example.c", "-o", "example"] + self.libraries, block, cwd=folder)
            words = shlex.split(block.marks.get("run", "--version" if "ps_main(" in source else ""))
            if "scene" in block.marks:
                words = ["run", "example.scene"]
            arguments = [word.replace("{root}", str(ROOT)) for word in words]
            return run(["./example"] + arguments, block, cwd=folder)

    def check_page(self, page, text):
        """Returns how many blocks of C it has."""
        count, definitions, program, printed = 0, "", "", None
        for block in blocks_of(page, text):
            if "output" in block.marks:
                self.assertEqual(printed, block.text, f"{page}:{block.line}")
            if "scene" in block.marks:
                self.run_program(block, program)
            if block.language != "c":
                continue
            count += 1
            before = definitions if "continue" in block.marks else ""
            before += block.marks.get("given", "") + "\n"
            if "event" in block.marks:
                source = before + EVENT + block.placed() + "}\n"
            else:
                source = definitions = before + block.placed()
            if "from" in block.marks:
                check_excerpt(block)
            elif re.search(r"^int main\(", block.text, re.MULTILINE):
                program, printed = source, self.run_program(block, source)
            else:
                run(self.compiler + ["-fsyntax-only", "-xc", "-"], block, input=HEADERS + source)
        return count

    def test_every_page(self):
        examples = 0
        for path in PAGES:
            page = str(path.relative_to(ROOT))
            with self.subTest(page):
                examples += self.check_page(page, path.read_text(encoding="utf-8"))
        self.assertGreater(examples, 20)

    def test_every_name_in_the_text_is_public(self):
        def names(text):
            return set(re.findall(r"\b(?:ps|PS)_\w*[^\W_]\b", text))

        public = names("".join(path.read_text() for path in ROOT.glob("engine/include/pixelstep/*.h")))
        for path in PAGES:
            self.assertEqual(names(path.read_text(encoding="utf-8")) - public, set(), path.name)

    def test_a_wrong_example_is_caught(self):
        wrong = {
            "page:3:": "<!-- c: event -->\n```c\nps_mvoe(world, self);\n```",
            "exit status 3": "```c\nint main(void) { return 3; }\n```",
            "page:6": "```c\nint main(void) {}\n```\n<!-- c: output -->\n```\nhello\n```",
            "not in LICENSE": "<!-- c: from LICENSE -->\n```c\nint x;\n```",
            "unknown mark": "<!-- c: skip -->",
        }
        for message, text in wrong.items():
            with self.subTest(message), self.assertRaisesRegex(AssertionError, message):
                self.check_page("page", text)


if __name__ == "__main__":
    unittest.main()
