/* What to say of each mistake. A text names the cause, and leaves the code to the learner. */
#include "marker.h"

/* clang-format off */
const mistake mistakes[] = {
    {STAYS, 1, "The box never moves. Nothing moves it unless your code changes `x` or `y`."},
    {NO_VERTICAL, 1, "The box only moves across. Nothing adds `vy` to `y`."},
    {NO_ACROSS, 1, "The box only moves up and down. Nothing adds `vx` to `x`."},
    {Y_IS_UP, 1, "Up and down are swapped. `y` grows downwards, and so does a positive `vy`."},
    {Y_BY_VX, 1, "`y` changes by `vx`. It has a speed of its own, `vy`."},
    {ONE_PIXEL, 1, "The box goes one pixel in a frame, whatever its speed. A speed of 5 is five steps."},

    {NO_PROBES, 2, "Nothing stops the box. Ask `place_meeting` before each step, and step only if the answer is no."},
    {ONLY_THE_END, 2, "You check only the end of the move. So the box stops short of a thick wall, and jumps a thin one. Ask about every pixel on the way."},
    {END_THEN_CLOSES_UP, 2, "You go pixel by pixel only when the end of the move is blocked. Behind a thin wall the end is free, so the box tunnels through."},
    {STEPS_THEN_ASKS, 2, "You step first and ask afterwards, which leaves the box one pixel inside the wall. Ask first."},
    {ASKS_WHERE_IT_IS, 2, "You ask about the place where the box is, so it is inside the wall before you hear of it. Ask about the place where it is going."},
    {NEVER_LEFT, 2, "The box never goes left. A loop that counts up to a negative speed does not run: count to `abs` of it."},
    {ALWAYS_RIGHT, 2, "Every step goes right. `sign` of the speed gives the direction."},
    {ONE_TOO_MANY, 2, "The loop takes one step too many. Look at where it starts counting, and at `<` against `<=`."},
    {KEEPS_VX, 2, "The box stops, but keeps its speed. Set `vx` to 0 when a step across is refused."},
    {STOPS_EARLY, 2, "You set the speed to 0 when the box merely ends up touching. Do it only when a step is refused."},

    {NO_VERTICAL_PROBES, 3, "Walls stop the box, but floors do not. Going up and down needs its own loop of probes."},
    {VERTICAL_END_ONLY, 3, "Up and down, you check only the end of the move. So the box hovers over a floor, or falls through a thin one."},
    {ACROSS_FIRST, 3, "You go across first. It matters at a corner, and the classic mover goes up or down first."},
    {KEEPS_VY, 3, "The box lands, but keeps its speed, so gravity piles up while it stands. Set `vy` to 0 when a step up or down is refused."},
    {NEVER_UP, 3, "The box never goes up. A loop that counts up to a negative speed does not run: count to `abs` of it."},
    {FLOOR_ENDS_MOVE, 3, "Meeting a floor or a ceiling ends the whole move, so the box cannot slide. Leave only that loop: `break`, not `return`."},
    {CLEARS_BOTH_SPEEDS, 3, "A hit sets both speeds to 0, so the box sticks where it lands. Clear only the speed of the axis that was blocked."},

    {TRUNCATES, 4, "You are truncating: the position holds whole pixels, so the fraction is cut off in every frame. Going right loses speed, and going left gains it. Save the fraction in `cx` and `cy`."},
    {ROUNDS_SPEED, 4, "You round the speed and forget the rest, so 0.75 and 1.25 are both 1. Round the remainder, after adding the speed to it."},
    {TRUNCATES_REMAINDER, 4, "You truncate the remainder. No movement is lost, but the box lags by up to a whole pixel. Take the nearest whole number."},
    {FLOORS_REMAINDER, 4, "You round the remainder down, so the box starts left and up at once, but right and down late. Take the nearest whole number."},
    {TIES_AWAY, 4, "Your rounding sends a half away from zero, as the C library's does. A remainder of 0.5 becomes -0.5 and then 0.5 again, and a resting box shakes. The engine's, `round` in the page and `ps_round` in C, sends a half to the even number."},
    {TIES_UP, 4, "Your rounding sends a half upwards, as `Math.round` does, so left and right differ. The engine's, `round` in the page and `ps_round` in C, sends a half to the even number."},
    {NEVER_PAYS, 4, "The remainder only grows, so the box goes faster and faster. Take the pixels that it moves off the remainder."},
    {DROPS_THE_REST, 4, "After a move you set the remainder to 0, which loses what was left. Subtract the pixels instead."},
    {NO_CY, 4, "Across is right, but up and down still loses its fraction. `cy` does for `vy` what `cx` does for `vx`."},

    {COUNTS_SPEED, 5, "The loops still count the speed, so any fraction is a whole step. Count the whole pixels that came out of the remainder."},
    {HIT_CLEARS_REMAINDER, 5, "A hit clears the remainder too. That is a fair design, and the engine's smooth mover has it, but the classic mover leaves the remainder alone."},
    {PAYS_BY_STEP, 5, "Only the steps that are taken come off the remainder, so pixels pile up against a wall or a floor. Take them all off before the loop."},

    {NO_CLIMB, 6, "The first pixel of a slope stops the box. When the next place is blocked, ask again from one pixel higher."},
    {CLIMBS_WALLS, 6, "The box climbs walls too. Go up only if the place ahead is free from one pixel higher."},
    {CLIMBS_TWO, 6, "The box climbs a rise of two pixels. To the classic mover that is a wall."},
    {CLIMB_COSTS_STEP, 6, "Going up takes the place of the step across, so a hill slows the box. After going up, take the step too."},
    {CLIMBS_ONCE, 6, "The box climbs only once in a frame, so a fast one meets the second stair as a wall. The climb belongs inside the loop."},
    {CLIMBS_RIGHT_ONLY, 6, "The box climbs only when it goes right. Look ahead in the direction of the step, and not at `x + 1`."},

    {NO_DESCENT, 7, "The box leaves the ground at each stair, and hops down the hill. Look for ground one pixel below the next place."},
    {DIVES, 7, "The box goes down wherever there is room, even off a cliff or in the air. Go down only if there is ground to stand on there."},
    {DESCENDS_TWO, 7, "The box follows a drop of two pixels. The classic mover follows only one, and falls down the rest."},
    {DESCENT_COSTS_STEP, 7, "Going down takes the place of the step across. After going down, take the step too."},
    {DESCENDS_ONCE, 7, "The box goes down only once in a frame, so a fast one flies off the hill. The descent belongs inside the loop."},
    {SLOPES_ON_GROUND_ONLY, 7, "You follow a slope only when the box stands on the ground. That is a fair design, but the classic mover never asks, and so it steps in mid-air too."},

    {NO_LEDGES, 8, "The box falls through ledges. They are not solid, so they need a probe of their own."},
    {LEDGE_IS_SOLID, 8, "Ledges stop the box from every side. They should only refuse a step down."},
    {LEDGE_IS_FLOOR_AND_CEILING, 8, "The box hits its head on ledges. They should only refuse a step down."},
    {SOLID_WHILE_FALLING, 8, "Ledges are solid whenever the box falls, so a jump that ends partway through hangs there. A ledge holds only a box that is not in it already."},

    {LIFT_STAYS, 9, "The lift never moves. In this exercise, moving it is your code's job."},
    {NO_CARRY, 9, "The lift leaves without the box. Nothing carries a rider unless you do."},
    {CARRIES_BLINDLY, 9, "The box is carried into walls. Being carried is a step like any other, and needs its probe."},
    {CARRIES_FROM_ANY_GROUND, 9, "The box is carried when it stands on anything at all. Ask about the lift alone."},
    {ASKS_TOO_LATE, 9, "You ask whether the box stands on the lift after the lift has moved, when it may have gone from under it. Ask before."},
    {BOX_BEFORE_LIFT, 9, "The box moves before the lift, so on the way down the lift is still in its way. Move the lift first."},
    {ADDS_LIFT_SPEED, 9, "You add the lift's speed to the box's, again in each frame, so the box shoots off. Change its position and not its speed."},
    {CARRIES_ACROSS_ONLY, 9, "The box is carried across, but not up or down."},
    {CARRY_CHECKS_THE_END, 9, "You check only the end of the carry, so the box stops short of a wall or a floor. Carry it a pixel at a time."},

    {NO_PUSH, 10, "The lift runs into the box, and nothing comes of it. After each of its steps, ask whether they overlap."},
    {PUSHES_BLINDLY, 10, "The box is pushed into walls. Ask about its new place first: if that is blocked, it is crushed."},
    {NEVER_CRUSHES, 10, "When a push is refused, the box is left inside the lift and nobody is told. Set `crushed`."},
    {TOUCH_CRUSHES, 10, "The box is crushed as soon as the lift runs into it, though it has room to be pushed."},
    {CARRY_CRUSHES, 10, "A refused carry crushes the box. It should only be scraped off: it takes a push to crush."},
    {LIFT_LEAPS, 10, "The lift goes all the way before you look, so a fast, thin one jumps over the box. Solids can tunnel too."},
    {PUSHES_AND_CARRIES, 10, "A rising lift both pushes the box and carries it, so the box goes twice as far. Do one or the other."},
    {NO_FAULT, 0, NULL},
};
/* clang-format on */

bool includes(int32_t exercise, int32_t earlier) {
    if (exercise == 2) return earlier == 2;                 /* it goes only across */
    if (exercise == 4) return earlier == 1 || earlier == 4; /* it has no walls */
    return earlier <= exercise && (earlier >= FIRST_WITH_LIFT) == (exercise >= FIRST_WITH_LIFT);
}
