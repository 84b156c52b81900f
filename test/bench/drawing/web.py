"""web.py PIXELSTEP [DEMO LAMPLIGHT]: plays both games' pages in Chromium, with the processor throttled four times.

It exports them, unless it is given the folders of their exports. Each of the display's frames runs one frame of the game, with
its drawing and its sound, so 60 frames a second is full speed.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path += [str(ROOT / "test/lessons"), str(ROOT / "test/export")]
sys.dont_write_bytecode = True

from browser import Browser, serve  # noqa: E402
from keyboard import typist  # noqa: E402

THROTTLE = 4
LAMPLIGHT = ROOT / "game/lamplight"
# The page's clock moves a sixtieth of a second in each frame, so a slow frame cannot put the keys out of step.
DISPLAY = """
    const realFrame = requestAnimationFrame.bind(window);
    let next, now = 1e6, number = 0;
    window.requestAnimationFrame = (call) => next = call;
    window.play = async (last, paced) => {
        await pixelstep.frame();
        const costs = [], times = [];
        while (number < last) {
            times.push(paced ? await new Promise(realFrame) : 0);
            for (const type of typists) type(number + 1);
            const start = performance.now();
            next(now += 1000 / 60);
            costs.push(performance.now() - start);
            if (trouble.textContent) throw new Error(trouble.textContent);
            number = await pixelstep.frame();
        }
        return {costs, times};
    };
"""


def thread_seconds(browser):
    return next(it["value"] for it in browser.call("Performance.getMetrics")["metrics"] if it["name"] == "TaskDuration")


def measure(browser, name, first, last):
    browser.value(f"play({first}, false).then(() => 0)")
    browser.call("Emulation.setCPUThrottlingRate", rate=THROTTLE)
    before = thread_seconds(browser)
    played = browser.value(f"play({last}, true)")
    busy = thread_seconds(browser) - before
    browser.call("Emulation.setCPUThrottlingRate", rate=1)
    costs, times = sorted(played["costs"]), played["times"]
    rate = (len(times) - 1) / (times[-1] - times[0]) * 1000
    dropped = [round((after - before) * 60 / 1000) - 1 for before, after in zip(times, times[1:])]
    print(
        f"= {name:28} {rate:5.1f} frames a second ({'full speed' if rate >= 59 else 'MISSED'}); a frame takes"
        f" {statistics.median(costs):4.1f} ms, {costs[len(costs) * 99 // 100]:4.1f} at the 99th percentile,"
        f" and {busy / len(costs) * 1000:4.1f} of CPU time on average with sound and the browser's own work;"
        f" {sum(dropped[:30])} frames are dropped in the first 30, and {sum(dropped[30:])} after",
        flush=True,
    )
    if folder := os.environ.get("SCREENSHOTS"):
        browser.screenshot(Path(folder) / f"{name}.png")


def play(folder, typists, stretches, proof):
    """`proof` is JavaScript that is true if the keys had their effect."""
    server = serve(folder)
    browser = Browser()
    try:
        browser.call("Page.addScriptToEvaluateOnNewDocument", source=f"const typists = [{', '.join(typists)}];{DISPLAY}")
        browser.call("Emulation.setDeviceMetricsOverride", width=1280, height=720, deviceScaleFactor=1, mobile=False)
        browser.call("Performance.enable", timeDomain="threadTicks")
        browser.go(f"http://127.0.0.1:{server.server_port}/")
        browser.value("pixelstep.frame()")
        browser.click("#canvas")  # sound starts only after a real input
        for stretch in stretches:
            measure(browser, *stretch)
        if browser.errors or not browser.value(proof):
            sys.exit(f"benchmark failed: {folder} did not play to the end {browser.errors}")
    finally:
        browser.close()
        server.shutdown()


def main(program, folders):
    with tempfile.TemporaryDirectory() as work:
        if not folders:
            folders = [Path(work) / "demo", Path(work) / "lamplight"]
            copy = shutil.copytree(LAMPLIGHT, Path(work) / "project", ignore=shutil.ignore_patterns("build*", "dist"))
            for project, folder in zip((ROOT, copy), folders):
                subprocess.run([program, "export", "web", project, "-o", folder], check=True, stdout=subprocess.DEVNULL)
        title = typist("at 10 hold jump\nat 11 release jump")
        meadow = typist((ROOT / "test/scenes/game/meadow.scene").read_text("utf-8"), delay=40)
        stretches = [("the demo, meadow", 0, 900), ("the demo, into the mine", 1400, 1900)]
        play(folders[0], [title, meadow], stretches, "pixelstep.frame().then((frame) => frame == 1900)")
        journey = typist((LAMPLIGHT / "scenes/new-game.scene").read_text("utf-8"))
        stretches = [("Lamplight, shore to cellar", 0, 900), ("Lamplight, the boss", 6200, 6800)]
        play(folders[1], [journey], stretches, "Object.values(localStorage).join().includes('saved finished 1')")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
