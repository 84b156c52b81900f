/* The smooth mover. Every step is one pixel along one axis into a free place, which is why it
 * cannot tunnel or slip between two pixels that touch at a corner. */
#include "physics/gather.h"

static psi_outcome take(psi_mover *move, psi_ivec side, int32_t aside, psi_ivec ahead) {
    if (!psi_step(move, side, aside)) return PSI_INTERRUPTED;
    if (ahead.x && !move->options.top_down) move->stage = PS_STAGE_ACROSS;
    return psi_step(move, ahead, 1) ? PSI_ADVANCED : PSI_INTERRUPTED;
}

/* Whether the mask is at the mouth of a gap exactly as wide as itself. */
static bool over_gap(const psi_mover *move, int32_t x, int32_t y) {
    return psi_solid(move, x - 1, y + 1) && psi_solid(move, x + 1, y + 1) &&
           !psi_solid(move, x - 1, y) && !psi_solid(move, x + 1, y);
}

bool psi_stands(const psi_mover *move, int32_t x, int32_t y) {
    if (!psi_can_step(move, x, y, PSI_DOWN)) return true;
    return move->options.gaps == PS_GAPS_CROSS && move->at.vx != 0 && over_gap(move, x, y);
}

int32_t psi_free_run(const psi_mover *move, psi_ivec ahead, psi_ivec side, int32_t distance,
                     int32_t most) {
    const int32_t x = move->at.x + side.x * distance, y = move->at.y + side.y * distance;
    int32_t run = 0;
    while (run < most && psi_can_step(move, x + ahead.x * run, y + ahead.y * run, ahead)) run++;
    return run;
}

/* The pixels to one side that get round what blocks a step, or 0 when it should not go that way. */
static int32_t way_round(const psi_mover *move, psi_ivec ahead, psi_ivec side, int32_t reach) {
    const int32_t distance = psi_detour(move, ahead, side, reach);
    if (!distance) return 0;
    const double speed = move->heading.x * ahead.x + move->heading.y * ahead.y;
    const double drift = move->heading.x * side.x + move->heading.y * side.y;
    /* A jump gets round corners, but does not skid along a ceiling. */
    if (!move->options.top_down)
        return drift >= 0 && psi_free_run(move, ahead, side, distance, distance + 1) > distance
                   ? distance
                   : 0;
    /* Against its drift, it follows only a wall that runs the way that it is heading. */
    if (drift >= 0) return distance;
    if (distance > move->options.climb) return 0;
    return speed * psi_free_run(move, ahead, side, distance, PSI_WALL_SURVEY) + drift * distance > 0
               ? distance
               : 0;
}

/* Goes round what blocks a step, by the nearer side. Beyond `slide` it takes a pixel at a time. */
static psi_outcome sidestep(psi_mover *move, psi_ivec ahead, int32_t slide, int32_t reach) {
    move->stage = PS_STAGE_SIDESTEP;
    const psi_ivec before = {-psi_abs(ahead.y), -psi_abs(ahead.x)}, after = {-before.x, -before.y};
    const int32_t back = way_round(move, ahead, before, reach);
    const int32_t forth = way_round(move, ahead, after, reach);
    if (back == forth) return PSI_BLOCKED;
    const bool go_back = back && (!forth || back < forth);
    const psi_ivec side = go_back ? before : after;
    const int32_t distance = go_back ? back : forth;
    if (distance <= slide) return take(move, side, distance, ahead);
    return psi_step(move, side, 1) ? PSI_ADVANCED : PSI_INTERRUPTED;
}

static psi_outcome step_top_down(psi_mover *move, psi_ivec way) {
    const ps_move_options *options = &move->options;
    move->stage = way.x ? PS_STAGE_ACROSS : PS_STAGE_VERTICAL;
    if (psi_can_step(move, move->at.x, move->at.y, way)) return take(move, way, 0, way);
    return sidestep(move, way, options->climb, psi_max(options->climb, options->corner));
}

static psi_outcome step_vertically(psi_mover *move, psi_ivec way) {
    const int32_t x = move->at.x, y = move->at.y, corner = move->options.corner;
    move->stage = PS_STAGE_VERTICAL;
    if (way.y > 0 ? !psi_stands(move, x, y) : psi_can_step(move, x, y, way))
        return take(move, way, 0, way);
    return way.y < 0 ? sidestep(move, way, corner, corner) : PSI_BLOCKED;
}

static bool clear_climb(const psi_mover *move, psi_ivec ahead, int32_t rise) {
    for (int32_t up = 0; up < rise; up++)
        if (!psi_can_step(move, move->at.x, move->at.y - up, PSI_UP)) return false;
    return psi_can_step(move, move->at.x, move->at.y - rise, ahead);
}

/* How far to rise onto a one-way surface: from the ground, or from just over the same ramp. */
static int32_t oneway_rise(const psi_mover *move, psi_ivec ahead, bool sticks, int32_t least) {
    const int32_t x = move->at.x, y = move->at.y, climb = move->options.climb;
    for (int32_t rise = climb; move->has_oneway && rise > least; rise--) {
        if (!psi_oneway_blocks(move, x + ahead.x, y - rise, PSI_DOWN)) continue;
        bool from_above = sticks;
        for (int32_t down = 0; !from_above && down + rise <= climb; down++)
            from_above = psi_oneway_blocks(move, x, y + down, PSI_DOWN);
        if (from_above && clear_climb(move, ahead, rise)) return rise;
    }
    return least;
}

int32_t psi_ramp_rise(const psi_mover *move, psi_ivec ahead, bool standing) {
    const bool may_rise =
        move->has_oneway && ahead.x && move->options.mover == PS_SMOOTH && !move->options.top_down;
    return may_rise && (standing || psi_stands(move, move->at.x, move->at.y))
               ? oneway_rise(move, ahead, true, 0)
               : 0;
}

static void follow_ground_down(psi_mover *move) {
    const int32_t x = move->at.x, y = move->at.y, climb = move->options.climb;
    move->stage = PS_STAGE_DESCEND;
    for (int32_t drop = 0; drop <= climb; drop++) {
        if (!psi_stands(move, x, y + drop)) continue;
        psi_step(move, PSI_DOWN, drop);
        return;
    }
    /* Deep enough that the next step cannot climb out again. */
    if (move->options.gaps == PS_GAPS_FALL && over_gap(move, x, y))
        psi_step(move, PSI_DOWN, climb + 1);
}

static psi_outcome step_across(psi_mover *move, psi_ivec ahead) {
    const int32_t x = move->at.x, y = move->at.y, climb = move->options.climb;
    move->stage = PS_STAGE_GROUND;
    const bool sticks = move->at.vy >= 0 && psi_stands(move, x, y);

    move->stage = PS_STAGE_ACROSS;
    const bool open = psi_can_step(move, x, y, ahead);

    move->stage = PS_STAGE_CLIMB;
    const int32_t rise =
        oneway_rise(move, ahead, sticks, open ? 0 : psi_detour(move, ahead, PSI_UP, climb));
    if (rise) {
        if (psi_slide_direction(move, x + ahead.x, y - rise) == -ahead.x) return PSI_BLOCKED;
        return take(move, PSI_UP, rise, ahead);
    }
    if (!open) {
        move->stage = PS_STAGE_DUCK;
        const int32_t duck = psi_detour(move, ahead, PSI_DOWN, climb);
        return duck ? take(move, PSI_DOWN, duck, ahead) : PSI_BLOCKED;
    }
    const psi_outcome result = take(move, ahead, 0, ahead);
    if (result == PSI_ADVANCED && sticks) follow_ground_down(move);
    return result;
}

psi_outcome psi_smooth_step(psi_mover *move, psi_ivec way) {
    if (move->options.top_down) return step_top_down(move, way);
    return way.x ? step_across(move, way) : step_vertically(move, way);
}

/* Takes the pixels that are to go on one axis. False when something stops it. */
static bool travel(psi_mover *move, psi_ivec way, int32_t *to_go) {
    while (*to_go && !move->ended) {
        const psi_ivec from = {move->at.x, move->at.y};
        const psi_outcome result = move->step(move, way);
        if (result == PSI_PAUSED) break;
        if (result == PSI_BLOCKED) {
            move->stage = way.x ? PS_STAGE_ACROSS : PS_STAGE_VERTICAL;
            psi_hit(move, way);
            return false;
        }
        if (result == PSI_ADVANCED) *to_go -= way.x + way.y;
        const psi_ivec gone = {move->at.x - from.x, move->at.y - from.y};
        if (move->options.even_speed && move->options.top_down && gone.x && gone.y)
            psi_charge_slant(&move->at, &move->to_go, move->heading, way, way.x ? gone.y : gone.x);
    }
    return true;
}

void psi_smooth(psi_mover *move) {
    ps_motion *at = &move->at;
    ps_moved *moved = &move->report.moved;

    move->stage = PS_STAGE_ESCAPE;
    if (psi_solid(move, at->x, at->y) && !psi_escape(move)) {
        *at = (ps_motion){.x = at->x, .y = at->y};
        moved->crushed = true;
        moved->grounded = !psi_can_step(move, at->x, at->y, PSI_DOWN);
        return;
    }

    psi_ivec *to_go = &move->to_go;
    *to_go = psi_gather_both(move, psi_speed_on_slope(move));
    if (!travel(move, (psi_ivec){0, psi_sign(to_go->y)}, &to_go->y)) at->vy = at->cy = 0;
    if (!travel(move, (psi_ivec){psi_sign(to_go->x), 0}, &to_go->x)) at->vx = at->cx = 0;

    move->stage = PS_STAGE_SETTLE;
    moved->grounded = psi_stands(move, at->x, at->y);
    if (moved->grounded && at->vy >= 0 && !move->options.top_down) at->vy = at->cy = 0;
}
