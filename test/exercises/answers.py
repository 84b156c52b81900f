"""Answers as learners write them, in JavaScript that `in_c` can also turn into C.

They share no code with the marker. Each wrong one has words that marking must say of it."""

import re
from dataclasses import dataclass


@dataclass
class Answer:
    exercise: int
    code: str
    words: str = ""  # none for a right answer


def changed(code, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2]):
        assert old in code, old
        code = code.replace(old, new)
    return code


def in_c(code):
    code = re.sub(r"\b(let|const)\b", "int", code).replace("Math.round(", "(int)floor(0.5 + ").replace("Math.", "")
    code = re.sub(r"(?<![.\w])(x|y|vx|vy|cx|cy|crushed)\b", r"self->\1", code)
    code = re.sub(r"\b(sign|round)\(", r"ps_\1(", code).replace("abs(", "fabs(1.0 * ")

    def probe(found):
        target = f"ps_target_type(&{found[2]}_type)" if found[2] else "ps_target_solids()"
        return f"ps_place_meeting(world, self, {found[1]}, {target})"

    code = re.sub(r"place_meeting\(((?:[^()]|\([^()]*\))*?)(?:, (ledge|lift))?\)", probe, code)
    return code.replace("lift.", "ps_first(world, &lift_type)->")


ACROSS = """for (let i = 0; i < abs(vx); i++) {
  if (place_meeting(x + sign(vx), y)) { vx = 0; break; }
  x += sign(vx);
}
"""
DOWN = """for (let i = 0; i < abs(vy); i++) {
  if (place_meeting(x, y + sign(vy))) { vy = 0; break; }
  y += sign(vy);
}
"""
GATHER = """cx += vx;
cy += vy;
let dx = round(cx), dy = round(cy);
cx -= dx;
cy -= dy;
"""
FRACTIONS = GATHER + "x += dx;\ny += dy;\n"
WALLS = GATHER + """const s = sign(dx), t = sign(dy);
for (let i = 0; i < abs(dy); i++) {
  if (place_meeting(x, y + t)) { vy = 0; break; }
  y += t;
}
for (let i = 0; i < abs(dx); i++) {
  if (place_meeting(x + s, y)) { vx = 0; break; }
  x += s;
}
"""
STEP = "  if (place_meeting(x + s, y)) { vx"
CLIMB = "  if (place_meeting(x + s, y) && !place_meeting(x + s, y - 1)) y -= 1;\n"
DESCEND = "  if (!place_meeting(x + s, y) && !place_meeting(x + s, y + 1) && place_meeting(x + s, y + 2)) y += 1;\n"
UPHILL = changed(WALLS, STEP, CLIMB + STEP)
CLASSIC = changed(UPHILL, STEP, DESCEND + STEP)
HOLDS = "t > 0 && place_meeting(x, y + 1, ledge) && !place_meeting(x, y, ledge)"
ONE_WAY = changed(CLASSIC, "place_meeting(x, y + t)", f"place_meeting(x, y + t) || ({HOLDS})")

# The same movers, thought out another way: it counts down, and looks for the slope only when it must.
OTHER_WALLS = """let dx = round(cx + vx), dy = round(cy + vy);
cx = cx + vx - dx;
cy = cy + vy - dy;
while (dy != 0 && !place_meeting(x, y + sign(dy))) { y += sign(dy); dy -= sign(dy); }
if (dy != 0) vy = 0;
while (dx != 0) {
  const next = x + sign(dx);
  if (!place_meeting(next, y)) { x = next; }
  else { vx = 0; return; }
  dx -= sign(dx);
}
"""
OTHER_UPHILL = changed(OTHER_WALLS, "  else {", "  else if (!place_meeting(next, y - 1)) { x = next; y--; }\n  else {")
OTHER_CLASSIC = changed(
    OTHER_UPHILL, "{ x = next; }", "{ x = next; if (place_meeting(x, y + 2) && !place_meeting(x, y + 1)) y++; }"
)
OTHER_ONE_WAY = changed(
    OTHER_CLASSIC, "{ y += sign(dy);",
    "{\n  if (dy > 0 && !place_meeting(x, y, ledge) && place_meeting(x, y + 1, ledge)) break;\n  y += sign(dy);",
)

RIDE = """const s = sign(lift.vx), t = sign(lift.vy);
for (let i = 0; i < abs(lift.vx + lift.vy); i++) {
  const riding = place_meeting(x, y + 1, lift);
  lift.x += s; lift.y += t;
  if (riding && !place_meeting(x + s, y + t)) { x += s; y += t; }
}
"""
RIDE_AT_ONCE = """const riding = place_meeting(x, y + 1, lift);
lift.x += lift.vx; lift.y += lift.vy;
if (!riding) return;
if (lift.vy < 0) y += lift.vy;
for (let i = 0; i < lift.vy && !place_meeting(x, y + 1); i++) y++;
for (let i = 0; i < abs(lift.vx) && !place_meeting(x + sign(lift.vx), y); i++) x += sign(lift.vx);
"""
PUSH = changed(RIDE, "  if (riding &&", """  if (place_meeting(x, y, lift)) {
    if (place_meeting(x + s, y + t)) crushed = true; else { x += s; y += t; }
  } else if (riding &&""")
OTHER_PUSH = """const s = sign(lift.vx), t = sign(lift.vy), riding = place_meeting(x, y + 1, lift);
for (let left = abs(lift.vx) + abs(lift.vy); left > 0; left--) {
  lift.x += s; lift.y += t;
  const pushed = place_meeting(x, y, lift);
  if (!pushed && !riding) continue;
  if (!place_meeting(x + s, y + t)) { x += s; y += t; }
  else if (pushed) { crushed = true; return; }
}
"""

ANSWERS = [
    Answer(1, "x += vx;\ny += vy;\n"),
    Answer(1, "y = vy + y;\nfor (let i = 0; i < abs(vx); i++) x = x + sign(vx);\n"),
    Answer(1, CLASSIC),
    Answer(1, "x += vx;\ny -= vy;\n", "Up and down are swapped"),
    Answer(1, "x += vx;\ny += vx;\n", "a speed of its own"),
    Answer(1, "x += sign(vx);\ny += sign(vy);\n", "one pixel in a frame"),
    Answer(1, "x += 3;\ny += 1;\n", "After frame 1, y is 22 and should be 16"),
    Answer(2, ACROSS),
    Answer(2, OTHER_WALLS),
    Answer(2, "x += vx;\n", "Nothing stops the box"),
    Answer(2, "if (!place_meeting(x + vx, y)) x += vx; else vx = 0;\n", "only the end of the move"),
    Answer(2, "if (place_meeting(x + vx, y)) {\n  while (!place_meeting(x + sign(vx), y)) x += sign(vx);\n  vx = 0;\n}\nx += vx;\n", "tunnels through"),
    Answer(2, changed(ACROSS, "abs(vx)", "vx"), "never goes left"),
    Answer(2, changed(ACROSS, "i < ", "i <= "), "one step too many"),
    Answer(2, changed(ACROSS, "vx = 0; ", ""), "keeps its speed"),
    Answer(2, changed(ACROSS, "x + sign(vx), y", "x, y"), "the place where the box is"),
    Answer(2, "if (!place_meeting(x + sign(vx), y)) x += sign(vx); else vx = 0;\n", "one pixel in a frame"),
    Answer(2, "if (place_meeting(x + sign(vx), y)) vx = 0;\nx += vx;\n", "Each pixel needs its own probe"),
    Answer(2, "while (vx != 0 && !place_meeting(x + sign(vx), y)) { x += sign(vx); vx -= sign(vx); }\nvx = 0;\n", "the speed itself"),
    Answer(2, changed(ACROSS, "if (", "if (!"), "wrong way round"),
    Answer(2, changed(ACROSS, "i = 0", "i = 1"), "one step too few"),
    Answer(2, changed(ACROSS, "x + sign(vx), y", "x + 1, y"), "whichever way"),
    Answer(2, changed(ACROSS, "x + sign(vx), y", "x + vx, y"), "a whole move away"),
    Answer(2, changed(ACROSS, "x += sign(vx)", "x += vx"), "adds the whole speed"),
    Answer(2, ACROSS + "x += vx;\n", "moves twice"),
    Answer(3, DOWN + ACROSS),
    Answer(3, OTHER_WALLS),
    Answer(3, CLASSIC),
    Answer(3, ACROSS + DOWN, "across first"),
    Answer(3, changed(DOWN, "break", "return") + ACROSS, "cannot slide"),
    Answer(3, changed(DOWN, "vy = 0; ", "") + ACROSS, "gravity piles up"),
    Answer(3, "y += vy;\n" + ACROSS, "floors do not"),
    Answer(3, "vy += 1;\n" + DOWN + ACROSS, "You add gravity"),
    Answer(3, changed(DOWN, "abs(vy)", "abs(vx)") + ACROSS, "counts vx"),
    Answer(3, changed(DOWN, "x, y + sign(vy)", "x + sign(vy), y") + ACROSS, "a place to the side"),
    Answer(3, changed(DOWN, "y +=", "x +=") + ACROSS, "changes x"),
    Answer(3, changed(DOWN, "vy = 0", "vx = 0") + ACROSS, "The speed that it stops is vy"),
    Answer(4, FRACTIONS),
    Answer(4, OTHER_WALLS),
    Answer(4, "x += vx;\ny += vy;\n", "You are truncating"),
    Answer(4, "x += round(vx);\ny += round(vy);\n", "round the speed"),
    Answer(4, changed(FRACTIONS, "round", "Math.round"), "sends a half upwards"),
    Answer(4, changed(FRACTIONS, "round", "Math.floor"), "round the remainder down"),
    Answer(4, changed(FRACTIONS, "round", "Math.trunc"), "truncate the remainder"),
    Answer(4, changed(FRACTIONS, "cx -= dx;\ncy -= dy;\n", ""), "only grows"),
    Answer(4, changed(FRACTIONS, "+= v", "= v"), "in place of what was there"),
    Answer(4, changed(FRACTIONS, "round(c", "round(v"), "never used"),
    Answer(4, changed(FRACTIONS, "+= dx", "+= round(cx)", "+= dy", "+= round(cy)"), "Keep the first rounding"),
    Answer(5, WALLS),
    Answer(5, OTHER_WALLS),
    Answer(5, GATHER + DOWN + ACROSS, "still count the speed"),
    Answer(5, changed(WALLS, "vx = 0", "vx = cx = 0", "vy = 0", "vy = cy = 0"), "clears the remainder"),
    Answer(5, changed(WALLS, "cx -= dx;\ncy -= dy;\n", "", "x += s;", "x += s; cx -= s;", "y += t;", "y += t; cy -= t;"), "pile up"),
    Answer(5, DOWN + ACROSS, "nothing keeps its fraction"),
    Answer(6, UPHILL),
    Answer(6, OTHER_UPHILL),
    Answer(6, changed(UPHILL, CLIMB, "  if (place_meeting(x, y + 1))\n" + CLIMB)),
    Answer(6, WALLS, "first pixel of a slope"),
    Answer(6, changed(UPHILL, " && !place_meeting(x + s, y - 1)", ""), "climbs walls too"),
    Answer(6, changed(UPHILL, "y -= 1;", "{ y -= 1; continue; }"), "a hill slows the box"),
    Answer(6, changed(UPHILL, CLIMB, CLIMB.replace("x + s", "x + 1")), "only when it goes right"),
    Answer(6, changed(UPHILL, "y -= 1", "y += 1"), "into the ground"),
    Answer(6, changed(UPHILL, "place_meeting(x + s, y) && ", ""), "even on level ground"),
    Answer(6, changed(UPHILL, "y -= 1;", "{ y -= 1; x += s; }"), "speeds the box up"),
    Answer(6, changed(WALLS, "  x += s;\n", "  x += s;\n" + CLIMB), "Climb before the step"),
    Answer(7, CLASSIC),
    Answer(7, OTHER_CLASSIC),
    Answer(7, UPHILL, "hops down the hill"),
    Answer(7, changed(CLASSIC, " && place_meeting(x + s, y + 2)", ""), "off a cliff"),
    Answer(7, changed(CLASSIC, DESCEND, "  if (place_meeting(x, y + 1))\n" + DESCEND), "the classic mover never asks"),
    Answer(7, changed(CLASSIC, "round", "Math.round"), "sends a half upwards"),
    Answer(7, changed(CLASSIC, CLIMB, ""), "first pixel of a slope"),
    Answer(7, changed(CLASSIC, " && !place_meeting(x + s, y + 1)", ""), "into level ground"),
    Answer(7, changed(CLASSIC, "!place_meeting(x + s, y) && ", ""), "ducks under"),
    Answer(8, ONE_WAY),
    Answer(8, OTHER_ONE_WAY),
    Answer(8, CLASSIC, "falls through ledges"),
    Answer(8, changed(ONE_WAY, " && !place_meeting(x, y, ledge)", ""), "hangs there"),
    Answer(8, changed(ONE_WAY, HOLDS, "place_meeting(x, y + t, ledge)"), "hits its head"),
    Answer(8, changed(ONE_WAY, "t > 0 && ", ""), "cannot jump off it"),
    Answer(9, RIDE),
    Answer(9, RIDE_AT_ONCE),
    Answer(9, PUSH),
    Answer(9, changed(RIDE, " && !place_meeting(x + s, y + t)", ""), "carried into walls"),
    Answer(9, changed(RIDE, "y + 1, lift", "y + 1"), "stands on anything at all"),
    Answer(9, changed(RIDE, "  lift.x += s; lift.y += t;\n", "", "y += t; }", "y += t; }\n  lift.x += s; lift.y += t;"), "Move the lift first"),
    Answer(9, "if (place_meeting(x, y + 1, lift)) { vx += lift.vx; vy += lift.vy; }\nlift.x += lift.vx; lift.y += lift.vy;\n", "shoots off"),
    Answer(9, changed(RIDE, "riding && ", ""), "wherever it is"),
    Answer(9, RIDE + "lift.x += lift.vx; lift.y += lift.vy;\n", "The lift moves twice"),
    Answer(10, PUSH),
    Answer(10, OTHER_PUSH),
    Answer(10, RIDE, "nothing comes of it"),
    Answer(10, changed(PUSH, "if (place_meeting(x + s, y + t)) crushed = true; else ", ""), "pushed into walls"),
    Answer(10, changed(PUSH, "} else if (riding", "}\n  if (riding"), "twice as far"),
    Answer(10, changed(OTHER_PUSH, "else if (pushed)", "else"), "only be scraped off"),
    Answer(10, changed(PUSH, "true; else {", "true; {"), "Leave it where it is"),
]

# What marking says of the code that each exercise starts with, when no earlier one has been done.
STARTERS = {1: "only moves across", 2: "only the end of the move", 4: "You are truncating", 9: "leaves without the box"}
