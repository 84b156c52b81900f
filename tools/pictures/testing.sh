#!/bin/sh
# The pictures of a golden trace that no longer matches, and of a report.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
scene() {
    cat >"$work/jump.scene" <<END
room 200 100
solid rect 0 92 200 8
solid rect 70 68 40 24
solid polygon 110 68 158 92 110 92
spawn body a x=4 y=80 w=8 h=12 walk=2 gravity=$1
at 10 set a.vy -4
frames 90
END
}
scene 0.25
"$PIXELSTEP" test "$work" --update
scene 0.2
"$PIXELSTEP" test "$work" || true
cp "$work/jump.diff.png" docs/pictures/golden-diff.png

# The report, after the demo's hero has been given a weaker jump.
mkdir "$work/scenes"
cd "$work"
printf 'start meadow\nat 40 hold right\nat 120 hold jump\nframes 200\n' >scenes/jump.scene
printf 'start meadow\nframes 60\n' >scenes/stand.scene
printf 'start mine\nframes 60\n' >scenes/mine.scene
"$PIXELSTEP" test scenes --update
echo 'at 0 set dillo.jump 4.5' | tee -a scenes/stand.scene >>scenes/jump.scene
"$PIXELSTEP" test scenes --report report || true
cd "$OLDPWD"
PYTHONPATH=test/lessons python3 -B - "$work/report/index.html" <<'END'
import sys
from pathlib import Path

from browser import Browser

browser = Browser()
browser.open(Path(sys.argv[1]), width=1000, height=800)
browser.value("new Promise((done) => setInterval(() => document.querySelector('.ready') && done(), 10))")
for _ in range(16):
    browser.value("document.querySelector('.forth').click()")
browser.screenshot(Path("docs/pictures/report.png"))
browser.close()
END
