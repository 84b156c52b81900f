/* The ladder, and how a player climbs it. A ladder goes by the room: it is no platform. */
#include "objects/player/player.h"
#include "pixelstep/draw.h"

enum { MOST_LADDERS = 16 };

/* The rows from its feet up to the top and down to the bottom of the ladders that it touches. */
typedef struct {
    bool found;
    int32_t above, below;
} ladder_span;

static ladder_span find_ladder(const psi_player *p) {
    const ps_rect box = psi_player_box(p, p->self);
    const int32_t feet = box.y + box.h;
    const ps_area area = psi_player_area(p, (ps_rect){box.x, box.y, box.w, box.h + 1});
    ps_id ids[MOST_LADDERS];
    const size_t count =
        ps_collision_list(p->world, area, ps_target_type(&ps_ladder_type), ids, MOST_LADDERS);
    ladder_span span = {.found = count > 0};
    for (size_t i = 0; i < count && i < MOST_LADDERS; i++) {
        const ps_rect rungs = psi_player_box(p, ps_get(p->world, ids[i]));
        if (feet - rungs.y > span.above) span.above = feet - rungs.y;
        if (rungs.y + rungs.h - feet > span.below) span.below = rungs.y + rungs.h - feet;
    }
    return span;
}

/* How far to one side there is an opening below, within `corner`; or 0. It must be deeper than it
 * is distant, so that a slope is none. */
static int32_t distance_to_hatch(const psi_player *p, int32_t side) {
    for (int32_t distance = 1; distance <= p->self->move.corner; distance++) {
        if (!psi_player_fits(p, side * distance, 0)) return 0;
        int32_t depth = 0;
        while (depth <= distance && psi_player_fits(p, side * distance, depth + 1)) depth++;
        if (depth) return depth > distance ? distance : 0;
    }
    return 0;
}

/* Slips sideways into a hatch, as the mover does on the way up: by the nearer side, and not
 * against its steering. */
static bool enter_hatch(const psi_player *p, int32_t steering) {
    const int32_t left = steering > 0 ? 0 : distance_to_hatch(p, -1);
    const int32_t right = steering < 0 ? 0 : distance_to_hatch(p, 1);
    if (left == right) return false;
    const int32_t dx = left && (!right || left < right) ? -left : right;
    psi_player_shift(p, dx, 0);
    if (find_ladder(p).below > 0) return true;
    psi_player_shift(p, -dx, 0);
    return false;
}

bool psi_player_climb(const psi_player *p, psi_controls controls) {
    ps_player *me = p->me;
    const bool reaches = controls.y && !me->rising && !(me->ladder_lead > 0);
    const bool holds_on = me->ladder_speed > 0 && (me->climbing || reaches);
    const ladder_span ladder = holds_on ? find_ladder(p) : (ladder_span){0};
    const bool goes_up = controls.y < 0 && ladder.above > 0;
    const bool goes_down = controls.y > 0 && ladder.below > 0 &&
                           (psi_player_fits(p, 0, 1) || enter_hatch(p, controls.x));
    me->climbing = goes_up || goes_down || (me->climbing && ladder.found && !p->grounded);
    if (!me->climbing) return false;

    psi_player_forget_platform(p);
    double speed = controls.y * me->ladder_speed;
    if (speed + psi_player_local(p, (ps_vec){p->self->cx, p->self->cy}).y < -ladder.above) {
        speed = 0; /* it stops with its feet on the top */
        psi_player_set_remainder_y(p, -ladder.above);
    }
    psi_player_set_speed_x(p, controls.x * me->ladder_speed);
    psi_player_set_speed_y(p, speed);
    p->self->move.drop = goes_down;
    me->launch = 0;
    return true;
}

/* After a jump off a ladder it takes hold again only where climbing would have got it by then. */
void psi_player_track_ladder_lead(const psi_player *p, bool was_climbing) {
    ps_player *me = p->me;
    me->ladder_lead -= psi_player_speed(p).y + me->ladder_speed;
    const bool left_it = !was_climbing && (p->grounded || !find_ladder(p).found);
    if (me->ladder_lead < 0 || me->launch > 0 || left_it) me->ladder_lead = 0;
}

static void ladder_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    if (self->sprite) {
        ps_draw_self(world, self, canvas);
        return;
    }
    const ps_colour wood = 0xb9854fffU;
    const ps_rect box = ps_bbox(world, self);
    ps_draw_rect(canvas, (ps_rect){box.x + 2, box.y, 2, box.h}, wood);
    ps_draw_rect(canvas, (ps_rect){box.x + box.w - 4, box.y, 2, box.h}, wood);
    for (int32_t y = 2; y < box.h; y += 6)
        ps_draw_rect(canvas, (ps_rect){box.x + 2, box.y + y, box.w - 4, 1}, wood);
}

static const ps_field ladder_fields[] = {
    PS_DEFAULT("w", 16),
    PS_DEFAULT("h", 16),
    PS_DEFAULT("depth", 10),
    PS_END_FIELDS,
};

const ps_type ps_ladder_type = {
    .name = "ladder", .built_in = true, .fields = ladder_fields, .draw = ladder_draw};
