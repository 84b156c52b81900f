"""Solves each level of the demo game from nothing, with several seeds, and prints the CPU time.

usage: solve.py PIXELSTEP WORK_FOLDER [SEEDS]
"""

import resource
import subprocess
import sys
from pathlib import Path

NEXT = {"meadow": "mine", "mine": "shore", "shore": "summit", "summit": "ending", "glacier": "ending"}
TARGET_SECONDS = 30


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def solve(program: str, scene: Path, seed: int) -> tuple[float, str]:
    """The time to find and shorten a route, and the route, which is checked by running it."""
    route, before = scene.with_suffix(".route.scene"), cpu_seconds()
    flags = ["-o", str(route), "--seed", str(seed), "--seconds", "600"]
    subprocess.run([program, "solve", str(scene), *flags], check=True, stdout=subprocess.DEVNULL)
    seconds = cpu_seconds() - before
    subprocess.run([program, "run", str(route)], check=True, stdout=subprocess.DEVNULL)
    return seconds, route.read_text(encoding="utf-8")


def main(program: str, folder: str, seeds: str = "5") -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    print(f"CPU seconds over {seeds} seeds; the target is {TARGET_SECONDS}")
    print("level     least  median   most  frames  input lines (of the median's route)")
    for level, after in NEXT.items():
        scene = Path(folder) / f"{level}.scene"
        scene.write_text(f"start {level}\ngoal room == {after}\n", encoding="utf-8")
        runs = sorted(solve(program, scene, seed) for seed in range(int(seeds)))
        median, route = runs[len(runs) // 2]
        frames, lines = route.split()[-1], route.count("\nat ")
        print(f"{level:8} {runs[0][0]:6.1f} {median:7.1f} {runs[-1][0]:6.1f} {frames:>7} {lines:12}",
              flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
