"""Running the steps of an export: saying what each is, showing progress, and stopping with a reason."""

import contextlib
import fcntl
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Iterator, Optional, Sequence, Union

Word = Union[str, Path]
SOURCE = Path(__file__).resolve().parents[1]
# A caller's flags are meant for this machine, and a parent build's settings for that build.
FOREIGN = re.compile(r"(C|CXX|CPP|LD)FLAGS$|(CC|CXX|DESTDIR|PKG_CONFIG_(LIBDIR|SYSROOT_DIR))$|MESON_")
SECONDS_BETWEEN_LINES = 10
LINES_SHOWN = 30


class Failure(Exception):
    """Stops the export. Its text is for the user."""


def cache() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "pixelstep"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextlib.contextmanager
def alone(system: str) -> Iterator[None]:
    """Exports take turns to build for one system, since they share its build folders."""
    with open(cache() / f"{system}.lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"Waiting for another export, which is building for {system}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


class Progress:
    """One line that is rewritten on a terminal. A log gets a line now and then."""

    def __init__(self) -> None:
        self.shown = time.monotonic()

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\033[K  {text}", end="", file=sys.stderr, flush=True)
        elif text and time.monotonic() - self.shown > SECONDS_BETWEEN_LINES:
            self.shown = time.monotonic()
            say(f"  {text}")

    def clear(self) -> None:
        if sys.stderr.isatty():
            print("\r\033[K", end="", file=sys.stderr, flush=True)


def run(command: Sequence[Word], cwd: Optional[Path] = None, check: bool = True, quoting: bool = False) -> str:
    """Gives what a command printed. If it fails, the end of that is the reason; with `quoting`, all of the reason."""
    environment = {name: value for name, value in os.environ.items() if not FOREIGN.match(name)}
    environment.update(NINJA_STATUS="[%f/%t] ")
    progress = Progress()
    lines = []
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or []:
            counted = re.match(r"\[(\d+)/(\d+)\] ", line)
            if counted:
                progress.show(f"{counted[1]} of {counted[2]} files")
            else:
                lines.append(line)
                progress.show(f"{len(lines)} checks" if line.startswith("-- ") else "")
    progress.clear()
    if check and process.returncode:
        said = "".join(lines[-LINES_SHOWN:]).rstrip()
        raise Failure(said if quoting and said else f"{Path(command[0]).name} failed:\n{said}")
    return "".join(lines)
