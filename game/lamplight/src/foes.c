/* Slimes, moths, and water that drips. One strike ends any of them. */
#include "lamplight.h"

#include <stdlib.h>

static void foe_meets_swipe(ps_world *world, ps_instance *self, ps_instance *swipe) {
    (void)swipe;
    burst(world, self, WATER, 14);
    sound_from(world, self, "hit");
    ps_hit_stop(world, 3);
    ps_destroy(world, self);
}

static const ps_type foe_type = {
    .name = "foe",
    .parent = &ps_body_type,
    .fields = FIELDS(PS_DEFAULT("strength", 0)),
    .mask = "critter",
    .sleeps = true,
    .collisions = ON_MEETING({&swipe_type, foe_meets_swipe}, {&hero_type, hurt_hero}),
};

/* ---- A slime turns at walls, at drops and at the room's edges. */

static void slime_step(ps_world *world, ps_instance *self) {
    ps_body *me = ps_vars(self);
    const int32_t ahead = self->x + 10 * ps_sign(me->walk);
    if (ahead < 32 || ahead > ps_room_bounds(world).w - 32 ||
        ps_place_free(world, self, ahead, self->y + 1))
        me->walk = -me->walk;
    self->xscale = ps_sign(me->walk);
    ps_event_inherited(world);
}

const ps_type slime_type = {
    .name = "slime",
    .parent = &foe_type,
    .fields =
        FIELDS(PS_DEFAULT("gravity", 0.3), PS_DEFAULT("walk", -0.45), PS_DEFAULT("turn", true)),
    .sprite = "slime/ooze",
    .step = slime_step,
};

/* ---- A moth flutters where it is until a flame comes near. */

static void moth_step(ps_world *world, ps_instance *self) {
    const ps_instance *hero =
        ps_instance_nearest(world, self->x, self->y, ps_target_type(&hero_type));
    const bool drawn = hero && abs(hero->x - self->x) < 80 && abs(hero->y - self->y) < 64;
    const double flutter = 0.6 * ps_dsin(6.0 * (double)ps_time(world));
    self->vx = ps_approach(self->vx, drawn ? 0.7 * ps_sign(hero->x - self->x) : 0, 0.02);
    self->vy = flutter + (drawn ? 0.3 * ps_sign(hero->y - 6 - self->y) : 0);
    self->move.drop = true;
}

const ps_type moth_type = {
    .name = "moth", .parent = &foe_type, .sprite = "moth/fly", .step = moth_step};

/* ---- A leak lets a drop swell and fall every two seconds. */

static void drop_alarm(ps_world *world, ps_instance *self, int32_t alarm) {
    (void)world, (void)alarm;
    ((ps_body *)ps_vars(self))->gravity = 0.12;
}

static void drop_end_step(ps_world *world, ps_instance *self) {
    ps_event_inherited(world);
    if (!ps_grounded(world, self) && !self->medium) return;
    burst(world, self, WATER, 4);
    ps_destroy(world, self);
}

const ps_type drop_type = {
    .name = "drop",
    .parent = &foe_type,
    .fields = FIELDS(PS_DEFAULT("alarm0", 45)),
    .sprite = "drop",
    .mask = "speck",
    .alarm = drop_alarm,
    .end_step = drop_end_step,
};

static void leak_step(ps_world *world, ps_instance *self) {
    if ((ps_time(world) + self->x) % 120 == 0)
        ps_spawn(world, &drop_type, self->x + 8, self->y + 7);
}

const ps_type leak_type = {.name = "leak", .sleeps = true, .step = leak_step};
