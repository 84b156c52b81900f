/* The commonest move that the memo takes: a walk over ground that one tile has linked up. It takes
 * no steps, and calls nothing. */
#include "physics/gather.h"
#include "world/accel/memo/reader.h"

/* Whether its `ground` holds a mover that is pressed down, and lets it walk at its own speed. */
static PSI_INLINE bool is_firm(const uint8_t *answers, const ps_move_options *options,
                               ps_motion at) {
    enum { BELOW = PSI_ASK_DETOUR + 6 };
    if (options->steady && psi_is_diagonal(&at)) return false;
    if (options->top_down)
        return !options->even_speed &&
               (at.cy + at.vy <= 0.5 ||
                (answers[BELOW] == PSI_KNOWN_FALSE && answers[BELOW + 1] == PSI_KNOWN_FALSE));
    return (!(options->slide_angle > 0) || answers[PSI_ASK_SLIDE] == PSI_KNOWN_FALSE + 1) &&
           (options->gaps != PS_GAPS_CROSS || at.vx != 0) &&
           (!options->steady ||
            (answers[PSI_ASK_NEAR] && !((answers[PSI_ASK_NEAR] - 1) & PSI_NEAR_SOLID)));
}

typedef enum { WALKED, ON_THE_GROUND, OFF_THE_GROUND } outcome;

/* Changes nothing unless it has walked. */
static PSI_INLINE outcome walk(ps_world *world, psi_slot *slot, const psi_memo_key *key,
                               const ps_move_options *options, ps_gravity gravity,
                               ps_moved *moved) {
    ps_instance *self = &slot->self;
    const bool classic = options->mover == PS_CLASSIC;
    ps_motion at = psi_motion_to_local(gravity, psi_motion_of(self));
    const psi_ivec place = {at.x, at.y};
    const psi_memo_tile *tile = psi_memo_good_tile(&world->accel.memo, key, place);
    if (!tile || !psi_memo_is_ground(tile, place)) return OFF_THE_GROUND;
    const int32_t column = PSI_MEMO_MARGIN + (int32_t)psi_memo_column(place);
    const uint8_t *answers = tile->ground[psi_memo_column(place)].answers;
    if (!classic && !is_firm(answers, options, at)) return ON_THE_GROUND;

    double speed = at.vx;
    if (!classic && !options->top_down && options->uphill > 0) {
        const uint8_t rise = answers[PSI_ASK_RISE + (speed > 0)];
        if (!rise) return ON_THE_GROUND;
        speed = psi_speed_uphill(speed, options->uphill, rise - 1 - PSI_ANSWER_ZERO);
    }
    const double sum_x = at.cx + (speed + 0.0), sum_y = at.cy + at.vy;
    /* NaN fails these too. Within them nothing is past a limit, and nothing moves up. */
    if (!(sum_x * sum_x + at.cx * at.cx + at.vx * at.vx < 1 << 9 && at.vy >= 0 && sum_y >= -0.5 &&
          sum_y + at.vy < PS_MAX_SPEED / 2.0) ||
        psi_may_bounce(world, at.vy))
        return ON_THE_GROUND;
    const double whole_x = psi_nearest(sum_x);
    const int32_t dx = (int32_t)whole_x, end = column + dx;
    if ((uint32_t)end >= PSI_COUNT(tile->rows)) return ON_THE_GROUND;
    const uint64_t passed = ((UINT64_C(1) << psi_abs(dx)) - 1) << psi_min(column, end + 1);
    if (passed & ~tile->links[dx > 0]) return ON_THE_GROUND;

    const bool landed = sum_y > 0.5, rests = !classic && (landed || !options->top_down);
    const int32_t dy = tile->rows[end] - tile->rows[column];
    at = (ps_motion){at.x + dx,       at.y + dy,
                     at.vx,           psi_zero_if(landed | rests, at.vy),
                     sum_x - whole_x, psi_zero_if(rests, sum_y - psi_nearest(sum_y))};
    const psi_ivec gone = psi_to_room(gravity, (psi_ivec){dx, dy});
    psi_report_walk(moved, gone.x, gone.y, landed, 0);
    psi_set_motion(self, psi_motion_to_room(gravity, at));
    psi_note_place(slot);
    return WALKED;
}

/* The compiler makes a copy for each, which knows what it can of the options. */
static PSI_INLINE outcome walk_in_style(ps_world *world, psi_slot *slot, psi_walk_kind kind,
                                        const psi_memo_key *key, ps_moved *moved) {
    static const ps_move_options classic = {.mover = PS_CLASSIC}, usual = {.mover = PS_SMOOTH};
    const ps_move_options *options = &slot->self.move;
    if (!psi_memo_is_current(world)) return OFF_THE_GROUND;
    if (kind == PSI_WALK_USUAL) return walk(world, slot, key, &usual, PS_GRAVITY_DOWN, moved);
    if (kind == PSI_WALK_CLASSIC) return walk(world, slot, key, &classic, PS_GRAVITY_DOWN, moved);
    if (kind == PSI_WALK_TURNED)
        return walk(world, slot, key, &usual, options->gravity_direction, moved);
    return options->gravity_direction
               ? walk(world, slot, key, options, options->gravity_direction, moved)
               : walk(world, slot, key, options, PS_GRAVITY_DOWN, moved);
}

/* A move that would be shown no solid instance is the same as one over terrain alone. */
static PSI_OUT_OF_LINE bool move_past_solids(ps_world *world, psi_slot *slot, ps_moved *moved) {
    if (!psi_memo_serves(world, slot)) return false;
    /* By the grid, since the solid map would grow to answer for so large an area. */
    const size_t first = world->found.count;
    psi_find_solids(world, psi_move_area(world, slot));
    const bool clear = world->found.count == first;
    world->found.count = first;
    if (!clear) return false;
    psi_memo_style style = *psi_memo_style_of(slot);
    style.key.options |= PSI_TERRAIN_ALONE;
    return walk_in_style(world, slot, style.walk, &style.key, moved) == WALKED ||
           psi_memo_step_by_step(world, slot, PSI_TERRAIN_ALONE, true, moved);
}

bool psi_memo_move(ps_world *world, psi_slot *slot, ps_moved *moved) {
    const ps_instance *self = &slot->self;
    const ps_move_options *options = &self->move;
    /* `steady` rounds a conveyor's speed together with the body's. */
    if (slot->solid || !slot->cached_mask || options->drop ||
        (options->steady && self->underfoot &&
         psi_material_of(world->assets, self->underfoot)->speed != 0))
        return false;
    const psi_memo_style *style = psi_memo_style_of(slot);
    if (style->walk == PSI_WALK_NONE) return psi_memo_step_by_step(world, slot, 0, false, moved);
    const outcome result = walk_in_style(world, slot, style->walk, &style->key, moved);
    return result == WALKED ||
           psi_memo_step_by_step(world, slot, 0, result == ON_THE_GROUND, moved) ||
           (world->lists[PSI_SOLID_LIST].count && move_past_solids(world, slot, moved));
}
