/* A beetle with its claws up: stamping on it hurts, but a kicked ball knocks it out. */
#include "../game.h"

static void crab_meets_dillo(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)self;
    dillo_hurt(world, hero);
}

static void crab_meets_ball(ps_world *world, ps_instance *self, ps_instance *ball) {
    if (ball->vx * ball->vx + ball->vy * ball->vy < 1) return;
    ball->vy = -3;
    knock_out(world, self);
}

static const ps_collision_event crab_collisions[] = {
    {&dillo_type, crab_meets_dillo},
    {&beachball_type, crab_meets_ball},
    {NULL, NULL},
};

const ps_type crab_type = {
    .name = "crab",
    .parent = &beetle_type,
    .fields = (const ps_field[]){PS_DEFAULT("walk", -0.75), PS_END_FIELDS},
    .sprite = "crab",
    .collisions = crab_collisions,
};
