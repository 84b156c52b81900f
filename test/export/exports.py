"""What the tests of exports share. They need the cross tools, so `.ci/exports` runs them, not `./run test`."""

import array
import atexit
import functools
import math
import os
import shutil
import subprocess
import tempfile
import time
import wave
from pathlib import Path

from support import PIXELSTEP, ROOT

TOP = Path(tempfile.mkdtemp(prefix="exports ")).resolve()
atexit.register(shutil.rmtree, TOP, ignore_errors=True)
# A test leaves a picture of what it saw in $SCREENSHOTS, if that is set.
SCREENSHOTS = Path(os.environ.get("SCREENSHOTS") or TOP)
# A copy, since exporting builds inside a project.
LAMPLIGHT = shutil.copytree(ROOT / "game/lamplight", TOP / "lamplight", ignore=shutil.ignore_patterns("build*", "dist"))
REPLAYS = sorted((ROOT / "test/scenes/game").glob("*.scene"))


def run(*command, status=0, env=None, cwd=None):
    result = subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | (env or {}), capture_output=True, encoding="utf-8", timeout=1500
    )
    if result.returncode != status:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout[-2000:]}{result.stderr[-4000:]}")
    return result


@functools.cache
def export(target, project=ROOT, *flags):
    """The folder of an export, which is made once."""
    folder = Path(tempfile.mkdtemp(dir=TOP)) / target
    run(PIXELSTEP, "export", target, project, "-o", folder, *flags)
    return folder


def program_in(folder):
    """The command that runs a desktop export, from a copy that is alone in its folder."""
    (program,) = (path for path in folder.iterdir() if path.name != "LICENSES.txt")
    alone = shutil.copy(program, tempfile.mkdtemp(prefix="café ", dir=TOP))
    return ["wine", alone] if program.suffix == ".exe" else [alone]


@functools.cache
def starter():
    """A new project, whose name would be markup."""
    project = TOP / "my gäme"
    run(PIXELSTEP, "new", project)
    main = project / "main.c"
    main.write_text(main.read_text().replace("My game", 'Gems <b>&</script> \\"é\\"'), encoding="utf-8")
    return project


@functools.cache
def counter():
    """A project of counter.c. Its sound is half as loud as can be."""
    project = TOP / "counter"
    run(PIXELSTEP, "new", project)
    shutil.copy(Path(__file__).with_name("counter.c"), project / "main.c")
    (project / "res/room.scene").write_text("room 480 270\nspawn counter c\n")
    with wave.open(str(project / "res/hum.wav"), "wb") as hum:
        hum.setparams((1, 2, 44100, 0, "NONE", ""))
        hum.writeframes(array.array("h", [round(16384 * math.sin(math.tau * i / 100)) for i in range(4400)]))
    return project


@functools.cache
def native_hashes(scene):
    return run(PIXELSTEP, "run", scene, "--hash", "--trace").stdout


def native_lamplight(*words):
    """What the program that exporting Lamplight has built for this machine prints."""
    return run(LAMPLIGHT / "build-export/lamplight", *words).stdout


def wait_for(what, condition, seconds=60):
    """Gives the condition's value once it is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"{what} never came")
        time.sleep(0.05)
    return value


def pixels_of(*source):
    """The R, G, B bytes that ImageMagick makes of its arguments."""
    return subprocess.check_output(["convert", *map(str, source), "-depth", "8", "rgb:-"])


def expected_view(scene_text, frame, scale=1):
    """What the native program draws at a frame."""
    with tempfile.TemporaryDirectory(dir=TOP) as name:
        (Path(name) / "a.scene").write_text(scene_text)
        run(PIXELSTEP, "render", "a.scene", "--view", "--frame", frame, "--scale", scale, "-o", "a.png", cwd=name)
        return pixels_of(Path(name) / "a.png")


def share_alike(a, b):
    """The share of their pixels that two pictures have in common."""
    assert len(a) == len(b), f"{len(a)} bytes against {len(b)}"
    return sum(a[i : i + 3] == b[i : i + 3] for i in range(0, len(a), 3)) / (len(a) / 3)
