#!/bin/sh
# Four moments of the second game, which is built beside pixelstep. It needs ImageMagick.
set -eu
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

moment() {
    name=$1 frame=$2
    shift 2
    printf '%s\n' "$@" "frames $frame" >"$work/$name.scene"
    "$(dirname "$PIXELSTEP")/lamplight" render "$work/$name.scene" --view --frame "$frame" --scale 2 \
        -o "$work/$name.png"
}

# The second player joins from the pause menu.
join='at 1 press pause
at 3 press down
at 5 press right
at 7 press pause'

moment 1 560 'start title' 'saved finished 1' 'at 1 press down' 'at 3 press right' 'at 5 press up'
moment 2 78 'start Cellar' 'saved language "ru"' 'spawn hero wick x=200 y=144' 'at 0 destroy Slime' "$join" \
    'at 10 hold 2:left' 'at 66 release 2:left' 'at 10 set wick.x 250' 'at 10 set wick.y 64' 'at 10 set Crate.x 236'
moment 3 56 'start Garden' 'spawn hero wick x=116 y=96' "$join" 'at 10 press strike' 'at 24 hold 2:right' \
    'at 38 hold 2:jump' 'at 52 press 2:strike'
moment 4 214 'start Lantern' 'spawn hero wick x=130 y=144' "$join" 'at 150 hold left 2:right' \
    'at 172 release left' 'at 180 release 2:right' 'at 186 hold jump 2:jump' 'at 204 hold right 2:left' \
    'at 211 press strike'
montage "$work"/[1-4].png -tile 2x2 -geometry +0+0 -strip PNG24:docs/pictures/lamplight.png
