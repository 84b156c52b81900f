#!/bin/sh
# The picture of a golden trace that no longer matches.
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
