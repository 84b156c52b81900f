"""Flaws planted in the demo's levels. As a program, it audits each and then the sound levels.

usage: planted.py PIXELSTEP WORK_FOLDER [NAME...] [-- AUDIT_FLAG...]
"""

import re
import resource
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

NEXT_ROOM = {"meadow": "mine", "mine": "shore", "shore": "summit", "summit": "ending", "glacier": "ending"}
CORES, TARGET_SECONDS = 2, 60


class Flaw(NamedTuple):
    level: str
    kind: str
    area: tuple[int, int, int, int]  # x, y, w and h of where the finding must be
    change: str  # statements, with semicolons between


FLAWS = {
    "star-too-high": Flaw("meadow", "unreachable", (2230, 110, 20, 20), "spawn stardrop high x=2240 y=120"),
    "cave-walled-up": Flaw("meadow", "unreachable", (1240, 272, 96, 32), "solid rect 1408 272 16 32"),
    "star-in-rock": Flaw("mine", "unreachable", (460, 270, 20, 20), "spawn stardrop buried x=470 y=280"),
    "earth-turned-to-rock": Flaw("mine", "unreachable", (1848, 296, 32, 40), "solid rect 1848 296 32 40"),
    "star-under-bridge": Flaw("shore", "unreachable", (1040, 286, 20, 18), "spawn stardrop sunk x=1050 y=298"),
    "star-over-chasm": Flaw("summit", "unreachable", (1890, 120, 20, 20), "spawn stardrop high x=1900 y=130"),
    "sealed-pocket": Flaw("glacier", "unreachable", (1680, 16, 48, 40), "carve rect 1680 16 48 40; spawn stardrop sealed x=1704 y=36"),
    "bottle-pit": Flaw("meadow", "trapped", (2160, 208, 128, 160), "carve rect 2204 208 40 40; carve rect 2160 236 128 130"),
    "one-way-cave": Flaw("meadow", "trapped", (1248, 272, 176, 32), "oneway rect 1400 272 4 32 side=left"),
    "lantern-in-thicket": Flaw("meadow", "trapped", (1510, 300, 40, 40), "spawn lantern bad x=1528 y=336; spawn bramble thicket x=1528 y=336 xscale=3 yscale=4"),
    "cellar": Flaw("mine", "trapped", (590, 400, 140, 104), "carve rect 648 400 24 12; carve rect 590 412 140 92"),
    "hatch": Flaw("mine", "trapped", (1530, 224, 48, 48), "carve rect 1536 224 32 40; oneway rect 1536 224 32 2 side=bottom"),
    "drained-inlet": Flaw("shore", "trapped", (720, 260, 48, 44), "at 0 destroy sea@3; solid rect 720 302 48 2; oneway rect 720 268 48 2 side=bottom"),
    "floored-chasm": Flaw("summit", "trapped", (1376, 400, 128, 80), "solid rect 1376 472 128 8"),
    "cave-in-cliff": Flaw("summit", "trapped", (1752, 420, 72, 40), "carve rect 1752 424 72 32; oneway rect 1820 424 2 32 side=left"),
    "last-chasm": Flaw("summit", "trapped", (3040, 400, 112, 80), "solid rect 3040 472 112 8"),
    "dent-in-ceiling": Flaw("glacier", "trapped", (1150, 8, 132, 104), "carve rect 1200 100 32 12; carve rect 1150 8 132 96"),
    "sunken-lantern": Flaw("meadow", "escaped", (880, 280, 40, 40), "spawn lantern bad x=900 y=310"),
    "ledge-below-room": Flaw("meadow", "escaped", (630, 370, 70, 30), "spawn block ledge x=624 y=403 w=80; spawn block rim x=624 y=384 h=19; spawn block far_rim x=688 y=384 h=19; oneway rect 640 376 48 2 side=bottom"),
    "way-to-roof": Flaw("mine", "escaped", (1880, -24, 64, 40), "carve rect 1900 0 24 200; spawn ladder up x=1904 y=-120 h=344; spawn block flue x=1896 y=-120 w=4 h=120; spawn block far_flue x=1924 y=-120 w=4 h=120; spawn block rim x=1700 y=-300 h=300; spawn block far_rim x=2100 y=-300 h=300"),
    "lantern-in-wall": Flaw("shore", "escaped", (2580, 200, 40, 60), "spawn lantern bad x=2600 y=250"),
    "lantern-over-chasm": Flaw("summit", "escaped", (1824, 470, 192, 30), "spawn lantern bad x=1930 y=470"),
    "roof-above-wind": Flaw("glacier", "escaped", (1430, -24, 70, 40), "spawn block roof x=1424 y=-52 w=80; spawn block rim x=1424 y=-36 h=36; spawn block far_rim x=1488 y=-36 h=36; spawn block lid x=1440 y=-8 w=48 h=2 oneway=true"),
}


def scene_of(level: str, change: str = "") -> str:
    return "\n".join([f"start {level}", f"goal room == {NEXT_ROOM[level]}", *change.split("; ")]) + "\n"


def findings(output: str) -> list[tuple[str, int, int]]:
    """The kind and the place of each that has a place."""
    return [(kind, int(x), int(y)) for kind, x, y in re.findall(r"(?m)^(\w+): .*?\((-?\d+), (-?\d+)\)", output)]


def is_found(flaw: Flaw, output: str) -> bool:
    left, top, w, h = flaw.area
    return any(kind == flaw.kind and left <= x <= left + w and top <= y <= top + h for kind, x, y in findings(output))


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def judge(program: str, folder: Path, name: str, flags: list[str]) -> bool:
    """The clock never ends these audits, so their results are the same on any machine."""
    flaw, scene, out = FLAWS.get(name), folder / f"{name}.scene", folder / name
    scene.write_text(scene_of(flaw.level, flaw.change) if flaw else scene_of(name), encoding="utf-8")
    command = [program, "audit", str(scene), "-o", str(out), "--seconds", "3600", "-j", str(CORES), *flags]
    before = cpu_seconds()
    result = subprocess.run(command + ["--first"] * bool(flaw), capture_output=True, encoding="utf-8")
    seconds = (cpu_seconds() - before) / CORES
    right = result.returncode == 1 and is_found(flaw, result.stdout) if flaw else result.returncode == 0
    if right and flaw and flaw.kind != "unreachable":
        right = subprocess.run([program, "test", str(out)], capture_output=True).returncode == 0
    frames = re.findall(r"([\d,]+) frames", result.stderr) or ["0"]
    slow = bool(flaw) and seconds > TARGET_SECONDS
    verdict = "WRONG" if not right else "SLOW" if slow else "found" if flaw else "nothing"
    print(f"{name:22} {flaw.kind if flaw else 'sound':12} {seconds:5.1f} {frames[-1]:>11}  {verdict}", flush=True)
    if not right:
        print(result.stdout + result.stderr.splitlines()[-1], flush=True)
    return right and not slow


def main(program: str, folder: str, *rest: str) -> int:
    split = rest.index("--") if "--" in rest else len(rest)
    Path(folder).mkdir(parents=True, exist_ok=True)
    print(f"CPU seconds over {CORES} cores, and frames; the target is {TARGET_SECONDS} s a flaw")
    names = rest[:split] or [*FLAWS, *NEXT_ROOM]
    return int(not all([judge(program, Path(folder), name, list(rest[split + 1 :])) for name in names]))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
