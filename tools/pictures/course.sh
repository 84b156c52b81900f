#!/bin/sh
# Each lesson's stage at a telling frame, one whole lesson, and the page of `explain --html`.
# The page needs Chromium.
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

for moment in 1:100 2:60 3:60 4:144 5:160 6:50 7:100 8:150 9:200 10:110 11:130; do
    lesson=${moment%:*}
    shoot "$lesson" "${moment#*:}"
    convert "$work/window.png" -crop 640x202+0+15 +repage -strip "PNG8:docs/pictures/lesson-$lesson.png"
    [ "$lesson" != 5 ] || convert "$work/window.png" -strip PNG8:docs/pictures/learn.png
done

"$PIXELSTEP" explain res/lessons/05-up-a-slope.scene --frame 100..160 --html "$work/climb.html"
# Chromium has no sandbox for root.
sandbox=$([ "$(id -u)" -ne 0 ] || echo --no-sandbox)
chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync $sandbox --user-data-dir="$work/profile" \
    --hide-scrollbars --window-size=1100,820 --screenshot="$work/page.png" \
    "file://$work/climb.html#115.4" 2>/dev/null
convert "$work/page.png" +dither -colors 96 -strip PNG8:docs/pictures/explain.png
