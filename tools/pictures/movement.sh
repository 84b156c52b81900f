#!/bin/sh
# The ball, the wave and the loop, with their trails.
set -eu
draw() {
    "$PIXELSTEP" render "test/scenes/objects/$1.scene" -o "docs/pictures/$2.png" \
        --trails --background --scale 2
    convert "docs/pictures/$2.png" -strip "PNG8:docs/pictures/$2.png"
}
draw ball-tour ball
draw wave-tour wave
draw loop loop
