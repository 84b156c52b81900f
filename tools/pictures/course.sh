#!/bin/sh
# A lesson in the window and in the course's page, an exercise, and the page of `explain --html`.
# The pages need Chromium.
set -eu
[ -n "${OWN_DISPLAY-}" ] || exec env OWN_DISPLAY=1 xvfb-run -a -s '-screen 0 1280x720x24' sh "$0"
export SDL_AUDIODRIVER=dummy
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Takes the window at a frame of a lesson, at one pixel to its pixel.
shoot() {
    "$PIXELSTEP" learn "$1" &
    game=$!
    sleep 2 # SDL replaces its first window
    window=$(timeout 30 xdotool search --sync --onlyvisible --pid $game)
    xdotool windowmove "$window" 0 0 windowsize --sync "$window" 1280 720 windowfocus --sync "$window"
    xdotool mousemove 900 8 key p F5 key --repeat "$2" period
    sleep 1
    import -window "$window" "$work/window.png"
    mogrify -sample 50% "$work/window.png"
    kill $game
    wait $game
}

shoot 5 160
convert "$work/window.png" -strip PNG8:docs/pictures/learn.png

# shoot_page NAME PLACE WIDTH HEIGHT
shoot_page() {
    PYTHONPATH=test/lessons python3 -B - "$work" "$@" <<'END'
import sys
from pathlib import Path
from browser import Browser
work, name, place, width, height = sys.argv[1:]
browser = Browser()
browser.call("Emulation.setScrollbarsHidden", hidden=True)
browser.open(Path(work, name + ".html"), "#" + place, int(width), int(height))
browser.until("document.querySelector('#sentence')?.textContent")
browser.screenshot(Path(work, "page.png"))
browser.close()
END
    convert "$work/page.png" +dither -colors 128 -strip "PNG8:docs/pictures/$1.png"
}

"$PIXELSTEP" explain res/lessons/05-up-a-slope.scene --frame 100..160 --html "$work/explain.html"
shoot_page explain 115.4 1100 820
"$PIXELSTEP" learn --html "$work/course.html"
shoot_page course '05-up-a-slope?at=115.4' 1280 820

# The exercises' test marks a wrong answer, and can keep what it sees.
PICTURES=$work COURSE_PAGE=$work/course.html PYTHONPATH=test/commands:test/lessons \
    python3 -B test/exercises/test_page.py -k first_case_that_fails
convert "$work/failed.png" -crop 1264x745+0+10 +repage +dither -colors 128 -strip PNG8:docs/pictures/exercise.png
