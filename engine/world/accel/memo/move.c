/* psi_smooth and psi_classic, with every question put to the memo. */
#include "physics/gather.h"
#include "world/accel/memo/reader.h"

typedef enum { ADVANCED, BLOCKED, DECLINED } outcome;
typedef enum { SMOOTH, CLASSIC, TOP_DOWN } style;

/* One move, in the local frame. */
typedef struct {
    psi_memo_reader *reader;
    const ps_move_options *options;
    psi_memo_cursor cursor;
    ps_motion at; /* its place is the cursor's */
    ps_vec heading;
    psi_ivec to_go;
    psi_memo_tile *first; /* where it began, until the tiles may have moved */
} memo_move;

static PSI_INLINE int32_t ask(const memo_move *move, int32_t question) {
    return psi_memo_ask(move->reader, move->cursor, question);
}

static PSI_INLINE bool can_step(const memo_move *move, psi_ivec way) {
    return ask(move, PSI_ASK_CAN_STEP + psi_way_number(way));
}

static PSI_INLINE outcome go(memo_move *move, int32_t dx, int32_t dy) {
    const psi_ivec from = move->cursor.at, to = {from.x + dx, from.y + dy};
    move->cursor = PSI_UNLIKELY(((from.x ^ to.x) | (from.y ^ to.y)) & -PSI_MEMO_SIDE)
                       ? psi_memo_find(move->reader, to)
                       : psi_memo_look(&move->reader->world->accel.memo, move->cursor.tile, to);
    if (!PSI_UNLIKELY(!move->cursor.place)) return ADVANCED;
    move->cursor = psi_memo_make_room(move->reader, to);
    move->first = NULL;
    return move->cursor.place ? ADVANCED : DECLINED;
}

/* Tells a tile of a step across that has ended on ground, if that began on the tile's own. */
static PSI_INLINE void add_link(psi_memo_tile *tile, psi_ivec from, psi_ivec to, bool inside) {
    enum { REACH = PSI_MEMO_SIDE + 2 * PSI_MEMO_MARGIN };
    const int32_t left = tile->corner.x - PSI_MEMO_MARGIN, top = tile->corner.y - PSI_MEMO_MARGIN;
    const uint32_t column = (uint32_t)(from.x - left), next = (uint32_t)(to.x - left);
    const uint32_t row = (uint32_t)(from.y - top), next_row = (uint32_t)(to.y - top);
    if (column >= REACH || next >= REACH || row >= REACH || next_row >= REACH ||
        tile->rows[column] != row + 1)
        return;
    if (!inside && !tile->rows[next]) tile->rows[next] = (uint8_t)(next_row + 1);
    if (tile->rows[next] == next_row + 1) tile->links[to.x > from.x] |= UINT64_C(1) << column;
}

/* For a step that psi_memo_move could pass over another time. */
static PSI_INLINE outcome go_and_link(memo_move *move, int32_t dx, int32_t dy) {
    const psi_ivec from = move->cursor.at;
    const outcome result = go(move, dx, dy);
    const psi_memo_cursor *now = &move->cursor;
    if (move->first && psi_memo_is_ground(now->tile, now->at))
        add_link(move->first, from, now->at, now->tile == move->first);
    return result;
}

static PSI_INLINE bool stands(const memo_move *move, style kind) {
    const bool crosses =
        kind != CLASSIC && move->options->gaps == PS_GAPS_CROSS && move->at.vx != 0;
    return !can_step(move, PSI_DOWN) || (crosses && ask(move, PSI_ASK_STANDS));
}

static PSI_INLINE outcome fall_or_rise(memo_move *move, style kind) {
    for (; move->to_go.y > 0; move->to_go.y--) {
        if (stands(move, kind)) return BLOCKED;
        if (go(move, 0, 1) == DECLINED) return DECLINED;
    }
    for (; move->to_go.y < 0; move->to_go.y++) {
        if (!can_step(move, PSI_UP))
            return kind == SMOOTH && move->options->corner > 0 ? DECLINED : BLOCKED;
        if (go(move, 0, -1) == DECLINED) return DECLINED;
    }
    return ADVANCED;
}

static PSI_INLINE outcome walk(memo_move *move, style kind) {
    const int32_t sign = move->to_go.x > 0 ? 1 : -1;
    const bool rising = kind == SMOOTH && move->at.vy < 0;
    const int32_t question = PSI_ASK_ACROSS + (sign > 0) + 2 * rising;
    if (kind == SMOOTH && move->options->gaps == PS_GAPS_CROSS && move->at.vx == 0 && move->to_go.x)
        return DECLINED;
    for (int32_t left = psi_abs(move->to_go.x); left > 0; left--) {
        const int32_t step = ask(move, question), dy = (step >> 1) - PSI_ANSWER_ZERO / 2;
        if (PSI_UNLIKELY(step & 1)) return dy ? DECLINED : BLOCKED;
        if ((rising ? go(move, sign, dy) : go_and_link(move, sign, dy)) == DECLINED)
            return DECLINED;
    }
    return ADVANCED;
}

static PSI_INLINE int32_t way_round(const memo_move *move, psi_ivec ahead, int32_t side) {
    const int32_t detour = ask(move, PSI_ASK_DETOUR + 2 * psi_way_number(ahead) + (side > 0));
    const int32_t distance = detour / 16;
    const double speed = move->heading.x * ahead.x + move->heading.y * ahead.y;
    const double drift = (ahead.x ? move->heading.y : move->heading.x) * side;
    return drift >= 0 || speed * (detour % 16) + drift * distance > 0 ? distance : 0;
}

static PSI_INLINE outcome sidestep(memo_move *move, psi_ivec ahead, int32_t *to_go) {
    const int32_t back = way_round(move, ahead, -1), forth = way_round(move, ahead, 1);
    if (back == forth) return BLOCKED;
    const int32_t aside = back && (!forth || back < forth) ? -back : forth;
    *to_go -= ahead.x + ahead.y;
    if (psi_abs(aside) > move->options->climb)
        return ahead.x ? go(move, 0, psi_sign(aside)) : go(move, psi_sign(aside), 0);
    if (move->options->even_speed) {
        /* Copies, so that the move itself can stay in registers. */
        ps_motion at = move->at;
        psi_ivec left = move->to_go;
        psi_charge_slant(&at, &left, move->heading, ahead, aside);
        move->at = at;
        move->to_go = left;
    }
    return ahead.x ? go(move, ahead.x, aside) : go(move, aside, ahead.y);
}

static PSI_INLINE outcome glide(memo_move *move, psi_ivec ahead, int32_t *to_go) {
    outcome result = ADVANCED;
    while (*to_go && result == ADVANCED) {
        if (can_step(move, ahead)) {
            *to_go -= ahead.x + ahead.y;
            result = ahead.x ? go_and_link(move, ahead.x, 0) : go(move, 0, ahead.y);
        } else {
            result = sidestep(move, ahead, to_go);
        }
    }
    return result;
}

static PSI_INLINE double speed_on_slope(const memo_move *move) {
    const ps_move_options *options = move->options;
    const double vx = move->at.vx;
    if (move->at.vy < 0) return vx;
    const int32_t down = options->slide_angle > 0 ? ask(move, PSI_ASK_SLIDE) - 1 : 0;
    const double slide_speed = down ? psi_within(options->slide_speed, PS_MAX_SPEED) : 0;
    if (down && !(vx * down > slide_speed)) return down * slide_speed;
    if (!(options->uphill > 0) || vx == 0) return vx;
    return psi_speed_uphill(vx, options->uphill,
                            ask(move, PSI_ASK_RISE + (vx > 0)) - PSI_ANSWER_ZERO);
}

/* psi_gather_both, for a mover that nothing carries or slows. */
static PSI_INLINE void gather(memo_move *move, style kind, double vx, bool open) {
    ps_motion *at = &move->at;
    if (kind != CLASSIC && move->options->steady && psi_is_diagonal(at) &&
        (open || (can_step(move, (psi_ivec){at->vx > 0 ? 1 : -1, 0}) &&
                  can_step(move, (psi_ivec){0, at->vy > 0 ? 1 : -1}))))
        psi_share_remainders(at);
    if (kind == TOP_DOWN && move->options->even_speed)
        move->to_go =
            (psi_ivec){psi_gather_with_debt(&at->cx, vx), psi_gather_with_debt(&at->cy, at->vy)};
    else
        move->to_go = (psi_ivec){psi_gather(&at->cx, vx + 0.0), psi_gather(&at->cy, at->vy)};
}

/* A solid that has moved by less than a pixel has voided no answers, but `steady` counts it. */
static bool may_be_carried(ps_world *world, psi_slot *slot) {
    const psi_obstacles near =
        psi_solids_in(world, slot, psi_rect_grow(psi_box_of(world, slot), 1, 1));
    for (size_t i = 0; i < near.count; i++)
        if (psi_cold_of(psi_lookup(world, near.items[i].id))->last_move.frame ==
            (uint32_t)world->state.time)
            return true;
    return false;
}

static PSI_INLINE bool run(memo_move *move, style kind, ps_moved *moved) {
    ps_motion *at = &move->at;
    if (kind != CLASSIC && ask(move, PSI_ASK_SOLID)) return false;
    if (kind == SMOOTH && move->options->steady && ask(move, PSI_ASK_NEAR) & PSI_NEAR_SOLID &&
        may_be_carried(move->reader->world, move->reader->slot))
        return false;
    gather(move, kind, kind == SMOOTH ? speed_on_slope(move) : at->vx, false);

    const int32_t down = psi_sign(move->to_go.y);
    const outcome vertical = kind != TOP_DOWN ? fall_or_rise(move, kind)
                                              : glide(move, (psi_ivec){0, down}, &move->to_go.y);
    if (vertical == DECLINED) return false;
    at->vy = psi_zero_if(vertical == BLOCKED, at->vy);
    if (kind != CLASSIC) at->cy = psi_zero_if(vertical == BLOCKED, at->cy);

    const int32_t ahead = psi_sign(move->to_go.x);
    const outcome across =
        kind != TOP_DOWN ? walk(move, kind) : glide(move, (psi_ivec){ahead, 0}, &move->to_go.x);
    if (across == DECLINED) return false;
    if (across == BLOCKED) at->vx = 0;
    if (across == BLOCKED && kind != CLASSIC) at->cx = 0;

    moved->grounded = stands(move, kind);
    if (kind == SMOOTH && moved->grounded && at->vy >= 0) at->vy = at->cy = 0;
    moved->hit_ceiling = (vertical == BLOCKED) & (down < 0);
    moved->hit_floor = (vertical == BLOCKED) & (down > 0);
    if (across == BLOCKED) {
        moved->hit_wall = true;
        moved->hit_left = ahead < 0;
        moved->hit_right = ahead > 0;
    }
    return true;
}

/* `end` is in the local frame. */
static PSI_INLINE bool keep(psi_slot *slot, ps_motion end, ps_moved moved, ps_moved *result) {
    ps_instance *self = &slot->self;
    end = psi_motion_to_room(psi_gravity_of(&self->move), end);
    moved.dx = end.x - self->x;
    moved.dy = end.y - self->y;
    psi_set_motion(self, end);
    psi_note_place(slot);
    *result = moved;
    return true;
}

/* A move that passes nothing is one step, and needs no tiles. */
static PSI_INLINE bool fly(ps_world *world, psi_slot *slot, style kind, ps_moved *result) {
    const ps_instance *self = &slot->self;
    const ps_gravity gravity = psi_gravity_of(&self->move);
    memo_move move = {.options = &self->move,
                      .at = psi_motion_to_local(gravity, psi_motion_of(self))};
    gather(&move, kind, move.at.vx, true);
    const psi_ivec by = psi_to_room(gravity, move.to_go);
    const ps_rect box = psi_rect_at(slot->cached_mask->box, self->x, self->y);
    const ps_rect swept = {box.x + psi_min(by.x, 0), box.y + psi_min(by.y, 0),
                           box.w + psi_abs(by.x), box.h + psi_abs(by.y)};
    /* It may follow a one-way ramp from as far above that as it can climb. */
    const int32_t margin = kind == SMOOTH ? psi_clamp(self->move.climb, 0, PS_MAX_REACH) + 1 : 2;
    move.at.x += move.to_go.x;
    move.at.y += move.to_go.y;
    return psi_memo_is_open(world, slot,
                            psi_swaps(gravity) ? psi_rect_grow(swept, margin, 1)
                                               : psi_rect_grow(swept, 1, margin)) &&
           keep(slot, move.at, (ps_moved){0}, result);
}

static PSI_INLINE bool move_in_style(ps_world *world, psi_slot *slot, style kind,
                                     uint64_t key_flags, bool on_ground, ps_moved *result) {
    if (!on_ground && fly(world, slot, kind, result)) return true;
    psi_memo_reader reader;
    if (!psi_memo_begin(&reader, world, slot)) return false;
    reader.key.options |= key_flags;
    const ps_instance *self = &slot->self;
    const ps_motion start = psi_motion_to_local(psi_gravity_of(&self->move), psi_motion_of(self));
    const psi_ivec place = {start.x, start.y};
    memo_move move = {&reader, &self->move, psi_memo_find(&reader, place), start,
                      .heading = {start.vx, start.vy}};
    if (!move.cursor.place) move.cursor = psi_memo_make_room(&reader, place);
    move.first = move.cursor.tile;
    ps_moved moved = {0};
    if (!move.cursor.place || !run(&move, kind, &moved)) return false;
    if (PSI_UNLIKELY(psi_may_bounce(world, start.vy)) && moved.grounded &&
        (world->lists[PSI_SOLID_LIST].count || world->terrain->present & PSI_MATERIAL_PLANES))
        return false;
    move.at.x = move.cursor.at.x;
    move.at.y = move.cursor.at.y;
    return keep(slot, move.at, moved, result);
}

bool psi_memo_step_by_step(ps_world *world, psi_slot *slot, uint64_t key_flags, bool on_ground,
                           ps_moved *moved) {
    const ps_instance *self = &slot->self;
    /* NaN fails this too. */
    if (!(fabs(self->vx) + fabs(self->vy) + fabs(self->cx) + fabs(self->cy) < PS_MAX_SPEED / 4.0) ||
        !psi_memo_serves(world, slot))
        return false;
    if (self->move.mover == PS_CLASSIC)
        return move_in_style(world, slot, CLASSIC, key_flags, on_ground, moved);
    return self->move.top_down ? move_in_style(world, slot, TOP_DOWN, key_flags, on_ground, moved)
                               : move_in_style(world, slot, SMOOTH, key_flags, on_ground, moved);
}
