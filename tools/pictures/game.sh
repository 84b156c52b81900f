#!/bin/sh
# A moment from four levels of the demo game. It needs ImageMagick.
set -eu
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# The hero waits for the level's name to go, is put at X Y, and gets the input that follows.
moment() {
    room=$1 x=$2 y=$3 frame=$4
    shift 4
    printf '%s\n' "start $room" "at 180 set dillo.x $x" "at 180 set dillo.y $y" "$@" \
        "frames $frame" >"$work/$room.scene"
    "$PIXELSTEP" render "$work/$room.scene" --view --frame "$frame" --scale 2 -o "$work/$room.png"
}

moment meadow 250 288 236 'at 180 hold right' 'at 222 hold jump'
moment mine 270 224 207 'at 180 hold dig' 'at 180 hold right'
moment shore 800 240 290 'at 180 hold right' 'at 275 hold jump'
moment summit 632 208 255
montage "$work/meadow.png" "$work/mine.png" "$work/shore.png" "$work/summit.png" -tile 2x2 \
    -geometry +0+0 -strip PNG8:docs/pictures/game.png
