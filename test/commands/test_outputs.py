"""Full disks, closed pipes, interruptions and a lack of memory."""

import os
import resource
import signal
import subprocess
import unittest
from pathlib import Path

from support import FaultyGameTest

SCENE = "room 64 64\nsolid ellipse 0 20 64 64\nspawn body a walk=0.3 gravity=0.3\nframes 50\n"
ALLOCATIONS = Path(os.environ.get("ALLOCATIONS", FaultyGameTest.program.with_name("allocations"))).resolve()


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class Outputs(FaultyGameTest):
    def setUp(self):
        super().setUp()
        self.write("a.scene", SCENE)

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_a_full_disk_leaves_the_older_file_whole(self):
        cases = {"a.golden": "test a.scene --update", "a.png": "render a.scene -o a.png", "a.xml": "test a.scene --junit a.xml"}
        for name, line in cases.items():
            with self.subTest(name):
                self.write(name, "older")
                result = self.call(*line.split(), status=2, preexec_fn=fill_the_disk)
                self.assertIn(f"{name}: cannot write: File too large", result.stderr)
                self.assertEqual((self.read(name), self.names()), ("older", sorted([name, "a.scene"])))
                (self.folder / name).unlink()

    def test_a_full_standard_output(self):
        with open(self.folder / "out.csv", "w") as output:
            result = self.call("run", "a.scene", "--trace", status=2, stdout=output, preexec_fn=fill_the_disk)
        self.assertIn("cannot write to standard output: File too large", result.stderr)

    def test_a_closed_pipe_ends_a_long_run_at_once(self):
        self.write("long.scene", "room 9 9\nspawn body a\nspawn gremlin g fault=crashes when=9000\nframes 9000")
        for line in ("run long.scene --trace", "test a.scene", "--help"):
            reader, writer = os.pipe()
            os.close(reader)
            result = self.call(*line.split(), status=2, stdout=writer)
            os.close(writer)
            self.assertIn("cannot write to standard output: Broken pipe", result.stderr)

    def test_an_interrupted_update_leaves_the_old_trace_whole(self):
        self.write("0.scene", "room 9 9")
        self.write("a.scene", SCENE + "spawn gremlin g fault=hangs when=40")
        self.write("a.golden", "older")
        command = [self.program, "test", ".", "--update", "-j2"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, start_new_session=True) as process:
            self.assertEqual(process.stderr.readline(), b"./0.golden: recorded\n")
            os.killpg(process.pid, signal.SIGTERM)
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual((self.read("a.golden"), self.names()), ("older", ["0.golden", "0.scene", "a.golden", "a.scene"]))

    def test_every_allocation_may_fail(self):
        self.copy_fixtures()
        result = subprocess.run([ALLOCATIONS], cwd=self.folder, capture_output=True, text=True, timeout=240)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertRegex(result.stdout, r"mismatch: \d{3,} allocations")


if __name__ == "__main__":
    unittest.main()
