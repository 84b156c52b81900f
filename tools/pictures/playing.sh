#!/bin/sh
# The inspector, stopped at a probe that a hill refuses.
set -eu
[ -n "${OWN_DISPLAY-}" ] || exec env OWN_DISPLAY=1 xvfb-run -a -s '-screen 0 1280x720x24' sh "$0"

"$PIXELSTEP" play res/tour.scene --inspect --mute &
game=$!
sleep 2 # SDL replaces its first window
window=$(timeout 30 xdotool search --sync --onlyvisible --pid $game)
xdotool windowmove "$window" 0 0 windowsize --sync "$window" 1280 720 windowfocus --sync "$window"
xdotool mousemove 1000 15 key --repeat 49 period key --repeat 8 n
sleep 1
import -window "$window" -strip PNG8:docs/pictures/inspector.png
kill $game
wait $game
