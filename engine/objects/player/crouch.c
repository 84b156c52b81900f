/* Crouching changes its shape about its feet, and it stands up only where there is room. */
#include "objects/player/player.h"

#include <string.h>

typedef struct {
    int32_t w, h;
    ps_mask_id mask;
} shape;

/* False, with nothing changed, when the new shape would be inside a solid. */
static bool try_shape(const psi_player *p, shape wanted) {
    ps_instance *self = p->self;
    const ps_instance before = *self;
    const ps_rect old = psi_player_box(p, self);
    self->w = wanted.w;
    self->h = wanted.h;
    self->mask = wanted.mask;
    const ps_rect box = psi_player_box(p, self);
    psi_player_shift(p, 0, old.y + old.h - (box.y + box.h));
    if (!ps_embedded(p->world, self)) return true;
    *self = before;
    return false;
}

static shape crouching_shape(const psi_player *p) {
    const ps_instance *self = p->self;
    const ps_player *me = p->me;
    shape low = {self->w, self->h, self->mask};
    const bool sideways = psi_player_in_room(p, (ps_vec){0, 1}).x != 0;
    if (*me->crouch_mask && memchr(me->crouch_mask, 0, sizeof me->crouch_mask)) {
        ps_error error;
        low.mask = ps_assets_mask_named(ps_world_assets(p->world), me->crouch_mask, &error);
        if (!low.mask) psi_player_refuse(p, "crouch_mask", &error);
    } else if (self->mask || !self->w || !self->h)
        ps_fail(p->world, "crouch_h is for a player that is a box; this one needs crouch_mask");
    else if (me->crouch_h > (sideways ? self->w : self->h))
        ps_fail(p->world, "crouch_h is more than the player's height");
    else
        *(sideways ? &low.w : &low.h) = me->crouch_h;
    return low;
}

void psi_player_crouch(const psi_player *p) {
    ps_player *me = p->me;
    const bool wants =
        psi_player_can_crouch(me) && ps_player_held(p->world, p->self, "down") && !me->climbing;
    if (me->crouching) {
        if (wants || !try_shape(p, (shape){me->stand_w, me->stand_h, me->stand_mask})) return;
        me->crouching = false;
        me->stand_w = me->stand_h = me->stand_mask = 0;
        return;
    }
    const shape standing = {p->self->w, p->self->h, p->self->mask}, low = crouching_shape(p);
    if (!wants || me->airborne || !try_shape(p, low)) return;
    me->crouching = true;
    me->stand_w = standing.w;
    me->stand_h = standing.h;
    me->stand_mask = standing.mask;
}
