#!/bin/sh
# The manual's first map, above what is solid in it.
set -eu
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
map=test/scenes/levels/manual/first.tmx
"$PIXELSTEP" render $map -o "$work/art.png" --background --scale 2
"$PIXELSTEP" render $map -o "$work/solids.png" --solids --scale 2
convert "$work/art.png" "$work/solids.png" -append -strip PNG8:docs/pictures/first-map.png
