/* Every usual mistake, as code. A mistake is named when a learner's paths are the same as its. */
#include "marker.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_WITH_CLIMB = 6, FIRST_WITH_DESCENT = 7, FIRST_WITH_PUSH = 10 };

typedef struct {
    ps_world *world;
    ps_instance *self;
    int32_t exercise;
    fault fault;
    bool climbed, descended; /* in this frame */
} move;

static bool meets(const move *it, int32_t dx, int32_t dy, const ps_type *type) {
    return ps_place_meeting(it->world, it->self, it->self->x + dx, it->self->y + dy,
                            type ? ps_target_type(type) : ps_target_solids());
}

static bool solid(const move *it, int32_t dx, int32_t dy) { return meets(it, dx, dy, NULL); }

static void go(const move *it, int32_t dx, int32_t dy) {
    it->self->x += dx;
    it->self->y += dy;
}

static int32_t whole_part(fault which, double sum) {
    switch (which) {
    case TRUNCATES_REMAINDER: return (int32_t)sum;
    case FLOORS_REMAINDER: return (int32_t)floor(sum);
    case TIES_AWAY: return (int32_t)round(sum);
    case TIES_UP: return (int32_t)floor(sum + 0.5);
    default: return ps_round(sum);
    }
}

static int32_t gather(fault which, int32_t position, double speed, double *remainder) {
    if (which == TRUNCATES) return (int32_t)(position + speed) - position;
    if (which == ROUNDS_SPEED) return ps_round(speed);
    if (which == ONE_PIXEL) return ps_sign(speed);
    const int32_t turns = ps_sign(speed) * (int32_t)ceil(fabs(speed)); /* of a loop up to it */
    if (which == NEVER_GATHERS) return turns;
    *remainder = which == FORGETS_REMAINDER ? speed : *remainder + speed;
    const int32_t pixels = whole_part(which, which == PAYS_THE_SPEED ? speed : *remainder);
    if (which != NEVER_PAYS && which != PAYS_BY_STEP) *remainder -= pixels;
    if (which == DROPS_THE_REST && pixels) *remainder = 0;
    switch (which) {
    case COUNTS_SPEED: return turns;
    case ONE_TOO_MANY: return pixels + ps_sign(pixels);
    case ONE_TOO_FEW: return pixels - ps_sign(pixels);
    case PAYS_FIRST: return 0;
    default: return pixels;
    }
}

static bool ledge_blocks(const move *it, int32_t dx, int32_t dy) {
    if (it->fault == LEDGE_HOLDS_A_JUMP) dy = abs(dy);
    if (!meets(it, dx, dy, &ledge_type)) return false;
    switch (it->fault) {
    case NO_LEDGES: return false;
    case LEDGE_IS_SOLID: return true;
    case LEDGE_IS_FLOOR_AND_CEILING: return dy != 0;
    case SOLID_WHILE_FALLING: return dy > 0;
    default: return dy > 0 && !meets(it, 0, 0, &ledge_type);
    }
}

static void hit(const move *it, bool across) {
    ps_instance *self = it->self;
    across = across || it->fault == DOWN_CLEARS_VX;
    if (it->fault != (across ? KEEPS_VX : KEEPS_VY)) *(across ? &self->vx : &self->vy) = 0;
    if (it->fault == CLEARS_BOTH_SPEEDS) self->vx = self->vy = 0;
    if (it->fault == HIT_CLEARS_REMAINDER) *(across ? &self->cx : &self->cy) = 0;
}

static int32_t climb_height(const move *it, int32_t dx) {
    const fault which = it->fault;
    if (which == CLIMBS_ALWAYS) return !solid(it, dx, -1);
    if (it->exercise < FIRST_WITH_CLIMB || which == NO_CLIMB || !solid(it, dx, 0) ||
        (which == CLIMBS_ONCE && it->climbed) || (which == CLIMBS_RIGHT_ONLY && dx < 0))
        return 0;
    if (which == CLIMBS_WALLS || !solid(it, dx, -1)) return which == CLIMBS_DOWN ? -1 : 1;
    return which == CLIMBS_TWO && !solid(it, dx, -2) ? 2 : 0;
}

static int32_t descent_depth(const move *it, int32_t dx) {
    const fault which = it->fault;
    if (it->exercise < FIRST_WITH_DESCENT || which == NO_DESCENT ||
        (which != DUCKS && solid(it, dx, 0)) || (which != DIGS && solid(it, dx, 1)) ||
        (which == DESCENDS_ONCE && it->descended))
        return 0;
    if (which == DIVES || solid(it, dx, 2)) return 1;
    return which == DESCENDS_TWO && solid(it, dx, 3) ? 2 : 0;
}

/* True when that has used up the step. */
static bool follow_slope(move *it, int32_t dx) {
    if (it->fault == SLOPES_ON_GROUND_ONLY && !solid(it, 0, 1)) return false;
    const int32_t up = climb_height(it, dx), down = up ? 0 : descent_depth(it, dx);
    go(it, up && it->fault == CLIMB_ADDS_STEP ? dx : 0, down - up);
    it->climbed = it->climbed || up;
    it->descended = it->descended || down;
    return (up && it->fault == CLIMB_COSTS_STEP) || (down && it->fault == DESCENT_COSTS_STEP);
}

/* Of a step in the move by (x, y). */
static bool refused(const move *it, int32_t x, int32_t y) {
    const int32_t dx = ps_sign(x), dy = ps_sign(y);
    switch (it->fault) {
    case ASKS_WHERE_IT_IS: return solid(it, 0, 0);
    case INVERTED: return !solid(it, dx, dy);
    case ASKS_ONE_WAY: return solid(it, abs(dx), abs(dy));
    case ASKS_A_MOVE_AHEAD: return solid(it, x, y);
    case DOWN_ASKS_ACROSS: return solid(it, dx + dy, 0);
    default: return solid(it, dx, dy) || ledge_blocks(it, dx, dy);
    }
}

static bool step(const move *it, int32_t x, int32_t y) {
    const bool blocked = refused(it, x, y);
    const bool whole = it->fault == STEPS_BY_SPEED || it->fault == ASKS_ONCE;
    const int32_t dx = whole ? x : ps_sign(x), dy = whole ? y : ps_sign(y);
    if (!blocked && it->fault == DOWN_MOVES_X)
        go(it, dx + dy, 0);
    else if (!blocked || it->fault == STEPS_THEN_ASKS)
        go(it, dx, dy);
    if (!blocked && it->fault == PAYS_BY_STEP) {
        it->self->cx -= dx;
        it->self->cy -= dy;
    }
    return !blocked;
}

/* One axis. False when it is stopped. */
static bool walk(move *it, int32_t x, int32_t y) {
    const fault which = it->fault;
    const bool blind = which == NO_PROBES || (y && which == NO_VERTICAL_PROBES);
    const bool leaps = which == ONLY_THE_END || (y && which == VERTICAL_END_ONLY);
    if (!x && !y) return true;
    if (blind || ((leaps || which == END_THEN_CLOSES_UP) && !solid(it, x, y))) {
        go(it, x, y);
        return true;
    }
    const int32_t dx = ps_sign(x), dy = ps_sign(y);
    bool moving = !leaps;
    for (int32_t left = which == ASKS_ONCE ? 1 : abs(x + y); moving && left > 0; left--) {
        moving = (dx && which != CLIMBS_AFTER && follow_slope(it, dx)) || step(it, x, y);
        if (moving && dx && which == CLIMBS_AFTER) follow_slope(it, dx);
    }
    if (moving && which == MOVES_TWICE) go(it, x, y);
    if (!moving || which == SPENDS_SPEED || (which == STOPS_EARLY && solid(it, dx, dy)))
        hit(it, dx != 0);
    return moving;
}

static void move_box(move *it) {
    ps_instance *self = it->self;
    const fault which = it->fault;
    if (which == STAYS) return;
    if (which == ADDS_GRAVITY) self->vy += 1;
    int32_t x = gather(which, self->x, self->vx, &self->cx);
    int32_t y = gather(which == NO_CY ? TRUNCATES : which, self->y, self->vy, &self->cy);
    if (which == NO_ACROSS || (which == NEVER_LEFT && x < 0)) x = 0;
    if (which == NO_VERTICAL || (which == NEVER_UP && y < 0)) y = 0;
    if (which == ALWAYS_RIGHT) x = abs(x);
    if (which == Y_IS_UP) y = -y;
    if (which == Y_BY_VX) y = x;
    if (which == DOWN_COUNTS_VX) y = ps_sign(y) * abs(x);
    if (which == ACROSS_FIRST) walk(it, x, 0);
    if (!walk(it, 0, y) &&
        (which == FLOOR_ENDS_MOVE || which == CLEARS_BOTH_SPEEDS || which == DOWN_CLEARS_VX))
        return;
    if (which != ACROSS_FIRST) walk(it, x, 0);
}

static bool rides(const move *it) {
    return it->fault == CARRIES_ALWAYS ||
           meets(it, 0, 1, it->fault == CARRIES_FROM_ANY_GROUND ? NULL : &lift_type);
}

static void carry(const move *it, int32_t dx, int32_t dy) {
    const fault which = it->fault;
    if (which == NO_CARRY || (dy && which == CARRIES_ACROSS_ONLY)) return;
    if (which == CARRIES_BLINDLY || !solid(it, dx, dy))
        go(it, dx, dy);
    else if (which == CARRY_CRUSHES)
        it->self->crushed = true;
}

static void push(const move *it, int32_t dx, int32_t dy) {
    const fault which = it->fault;
    const bool stuck = which == TOUCH_CRUSHES || (which != PUSHES_BLINDLY && solid(it, dx, dy));
    if (stuck) it->self->crushed = which != NEVER_CRUSHES;
    if (!stuck || which == CRUSH_MOVES) go(it, dx, dy);
}

static void step_lift(const move *it, ps_instance *lift, int32_t dx, int32_t dy, bool riding) {
    const fault which = it->fault;
    if (riding && which == BOX_BEFORE_LIFT) carry(it, dx, dy);
    lift->x += dx;
    lift->y += dy;
    const bool pushes =
        it->exercise >= FIRST_WITH_PUSH && which != NO_PUSH && meets(it, 0, 0, &lift_type);
    if (pushes) push(it, dx, dy);
    if (riding && which != BOX_BEFORE_LIFT && (!pushes || which == PUSHES_AND_CARRIES))
        carry(it, dx, dy);
}

/* The faults in which the lift goes all the way at once. False for the others. */
static bool leap_lift(const move *it, ps_instance *lift, int32_t x, int32_t y) {
    const fault which = it->fault;
    if (which != ASKS_TOO_LATE && which != ADDS_LIFT_SPEED && which != CARRY_CHECKS_THE_END &&
        which != LIFT_LEAPS)
        return false;
    const bool rode = rides(it);
    lift->x += x;
    lift->y += y;
    const bool riding = which == ASKS_TOO_LATE ? rides(it) : rode;
    if (riding && which == ADDS_LIFT_SPEED) {
        it->self->vx += x;
        it->self->vy += y;
    } else if (riding && which == CARRY_CHECKS_THE_END) {
        carry(it, x, y);
    } else {
        const int32_t dx = ps_sign(x), dy = ps_sign(y);
        for (int32_t left = abs(x + y); left > 0; left--) {
            const bool pushed = which == LIFT_LEAPS && meets(it, 0, 0, &lift_type);
            const bool blocked = ps_place_meeting(it->world, it->self, it->self->x + dx,
                                                  it->self->y + dy, ps_target_terrain());
            if ((pushed || riding) && !blocked) go(it, dx, dy);
            it->self->crushed = it->self->crushed || (pushed && blocked);
        }
    }
    return true;
}

static void move_lift(const move *it, ps_instance *lift) {
    const int32_t x = (int32_t)lift->vx, y = (int32_t)lift->vy;
    if (it->fault == LIFT_STAYS || leap_lift(it, lift, x, y)) return;
    const bool rode = rides(it);
    for (int32_t left = abs(x + y); left > 0; left--)
        step_lift(it, lift, ps_sign(x), ps_sign(y),
                  it->fault == CARRIES_WHOLE_FRAME ? rode : rides(it));
    if (it->fault != LIFT_MOVES_TWICE) return;
    lift->x += x;
    lift->y += y;
}

static void move_with_fault(ps_world *world, ps_instance *self, int32_t exercise,
                            const void *context) {
    move it = {.world = world, .self = self, .exercise = exercise};
    it.fault = *(const fault *)context;
    if (exercise < FIRST_WITH_LIFT)
        move_box(&it);
    else
        move_lift(&it, ps_first(world, &lift_type));
}

mover faulty_mover(const fault *which) { return (mover){move_with_fault, which}; }
