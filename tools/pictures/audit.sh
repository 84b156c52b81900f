#!/bin/sh
# The page of an audit of the first level, with three flaws planted.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cat >"$work/meadow.scene" <<END
start meadow
goal room == mine
spawn stardrop high x=1100 y=70
oneway rect 1400 272 4 32 side=left
spawn lantern sunken x=900 y=310
END
"$PIXELSTEP" audit "$work/meadow.scene" -o "$work" --effort 0.1 --seconds 600 || [ $? = 1 ]
PYTHONPATH=test/lessons python3 -B - "$work" <<END
import sys
from pathlib import Path
from browser import Browser
browser = Browser()
browser.open(Path(sys.argv[1]) / "index.html", width=1100, height=1130)
browser.click("#finding-2 button")
browser.value("new Promise((done) => setTimeout(done, 7000)).then(() => scrollTo(0, 0))")
browser.screenshot(Path(sys.argv[1]) / "page.png")
browser.close()
END
convert "$work/page.png" +dither -colors 255 -strip PNG8:docs/pictures/audit.png
