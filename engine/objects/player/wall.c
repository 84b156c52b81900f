/* Sliding down walls, and hanging from their tops. */
#include "objects/player/player.h"

/* The least that a wall's normal points sideways: the sine of 70 degrees. */
static const double WALL_NORMAL = 0.94;

/* The free pixels above a ledge that hands need. */
enum { HAND_ROOM = 3 };

bool psi_player_wall_at(const psi_player *p, int32_t side) {
    const ps_vec way = psi_player_in_room(p, (ps_vec){side, 0});
    const ps_contact contact = ps_feel(p->world, p->self, ps_sign(way.x), ps_sign(way.y), NULL);
    return psi_player_local(p, contact.normal).x * -side > WALL_NORMAL;
}

void psi_player_slide(const psi_player *p, psi_controls controls) {
    ps_player *me = p->me;
    if (me->climbing || me->hanging || me->dash_left > 0 || !(me->wall_slide > 0)) return;
    const ps_surface wall = psi_player_surface(p, controls.x, 0);
    const ps_vec speed = psi_player_speed_from(p, wall);
    if (!wall.found || !(psi_player_velocity(p).y > speed.y) || !psi_player_wall_at(p, controls.x))
        return;
    me->wall = controls.x;
    me->platform = speed.x != 0 || speed.y != 0 ? wall.other : 0;
    psi_player_set_base(p, (ps_vec){psi_player_base(p).x, speed.y});
    if (psi_player_speed(p).y > me->wall_slide) psi_player_set_speed_y(p, me->wall_slide);
}

static ps_target solids_of(const psi_player *p) {
    ps_target solids = ps_target_solids();
    solids.layers = p->self->move.layers;
    solids.except = p->self->id;
    return solids;
}

/* The pixel beside its hands, `down` rows lower, and `rows` - 1 more above that. */
static ps_area at_hands(const psi_player *p, int32_t side, int32_t down, int32_t rows) {
    const ps_rect box = psi_player_box(p, p->self);
    const int32_t hands = ps_round(fmin(fmax(p->me->ledge_hands, 0), box.h - 1));
    return psi_player_area(p, (ps_rect){side < 0 ? box.x - 1 : box.x + box.w,
                                        box.y + hands + down + 1 - rows, 1, rows});
}

/* How far below its hands the top of a wall is, up to `reach`; or -1. */
static int32_t find_ledge(const psi_player *p, int32_t side, int32_t reach) {
    const ps_target solids = solids_of(p);
    if (!solids.layers || !ps_area_meeting(p->world, at_hands(p, side, reach, reach + 1), solids))
        return -1;
    for (int32_t down = 0; down <= reach; down++)
        if (ps_area_meeting(p->world, at_hands(p, side, down, 1), solids) &&
            !ps_area_meeting(p->world, at_hands(p, side, down - 1, HAND_ROOM), solids))
            return down;
    return -1;
}

/* Takes or keeps hold of a ledge that its hands would pass in this frame. */
static bool hold_ledge(const psi_player *p, int32_t side) {
    const ps_surface wall = psi_player_surface(p, side, 0);
    const ps_instance *solid = ps_get(p->world, wall.other);
    if (!wall.found || (solid && (solid->blocking || solid->pushable))) return false;
    const ps_vec speed = psi_player_local(p, wall.velocity);
    const double fall = p->me->hanging ? 0 : psi_player_velocity(p).y - speed.y;
    const int32_t reach = ps_round(floor(fmin(fall, PS_MAX_SPEED))) + 1;
    const int32_t down = fall >= 0 ? find_ledge(p, side, reach) : -1;
    if (down < 0) return false;
    psi_player_forget_platform(p);
    p->me->platform = wall.other;
    psi_player_set_base(p, speed);
    psi_player_set_speed_x(p, 0);
    psi_player_set_speed_y(p, 0);
    p->self->cx = p->self->cy = 0;
    psi_player_set_remainder_y(p, down);
    return true;
}

void psi_player_hang(const psi_player *p, psi_controls controls) {
    ps_player *me = p->me;
    const int32_t side = me->hanging ? ps_sign(me->hanging) : controls.x;
    const bool lets_go = controls.down || controls.x == -side;
    const bool able = me->ledge_grab && !p->grounded && !me->climbing && !me->crouching &&
                      me->dash_left <= 0 && me->launch == 0;
    /* It drops a pixel as it lets go, or its hands would find the ledge again. */
    if (me->hanging && lets_go) psi_player_set_remainder_y(p, 1);
    me->hanging = side && able && !lets_go && hold_ledge(p, side) ? side : 0;
    if (me->hanging) me->facing = side;
}
