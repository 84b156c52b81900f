/* Between the room and the player's local frame. */
#include "objects/player/player.h"

ps_rect psi_player_box(const psi_player *p, const ps_instance *of) {
    return ps_rect_to_local(&p->self->move, ps_bbox(p->world, of));
}

ps_rect psi_player_rect_in_room(const psi_player *p, ps_rect local) {
    const ps_vec a = psi_player_in_room(p, (ps_vec){local.x, local.y});
    const ps_vec b = psi_player_in_room(p, (ps_vec){local.x + local.w, local.y + local.h});
    return (ps_rect){(int32_t)fmin(a.x, b.x), (int32_t)fmin(a.y, b.y), (int32_t)fabs(b.x - a.x),
                     (int32_t)fabs(b.y - a.y)};
}

ps_area psi_player_area(const psi_player *p, ps_rect local) {
    const ps_rect rect = psi_player_rect_in_room(p, local);
    return ps_area_rectangle(rect.x, rect.y, rect.x + rect.w - 1, rect.y + rect.h - 1);
}

bool psi_player_fits(const psi_player *p, int32_t dx, int32_t dy) {
    const ps_vec by = psi_player_in_room(p, (ps_vec){dx, dy});
    return ps_place_free(p->world, p->self, ps_round(p->self->x + by.x),
                         ps_round(p->self->y + by.y));
}

void psi_player_shift(const psi_player *p, int32_t dx, int32_t dy) {
    const ps_vec by = psi_player_in_room(p, (ps_vec){dx, dy});
    p->self->x = ps_round(p->self->x + by.x);
    p->self->y = ps_round(p->self->y + by.y);
}

ps_surface psi_player_surface(const psi_player *p, int32_t dx, int32_t dy) {
    const ps_vec way = psi_player_in_room(p, (ps_vec){dx, dy});
    return ps_surface_beside(p->world, p->self, ps_sign(way.x), ps_sign(way.y));
}

void psi_player_set_remainder_y(const psi_player *p, double remainder) {
    const ps_vec old = psi_player_local(p, (ps_vec){p->self->cx, p->self->cy});
    const ps_vec in_room = psi_player_in_room(p, (ps_vec){old.x, remainder});
    p->self->cx = in_room.x;
    p->self->cy = in_room.y;
}
