/* The built-in ball, to kick and to bounce on. It floats. */
#include "../game.h"

static void beachball_meets_dillo(ps_world *world, ps_instance *self, ps_instance *hero) {
    const double way = self->x < hero->x ? -1 : 1;
    if (dillo_lands_on(world, hero, self)) {
        dillo_bounce(hero, 7.25);
        self->vx += way / 2;
        ps_play_sound(world, "spring");
    } else if (hero->vx * way > 0 && hero->vx * way >= self->vx * way) {
        self->vx = hero->vx + 1.75 * way;
        self->vy = -2;
        ps_play_sound(world, "kick");
    }
}

static void beachball_meets_sea(ps_world *world, ps_instance *self, ps_instance *sea) {
    if (self->y + 4 < sea->y || !dillo_is_near(world, self)) return;
    self->vy = self->vy * 0.9 - 0.4;
    self->vx *= 0.95;
}

/* Out of sight it waits, in this event and the next. */
static void beachball_step(ps_world *world, ps_instance *self) {
    if (!dillo_is_near(world, self)) return;
    ps_event_inherited(world);
    if (ps_grounded(world, self)) self->vx = ps_approach(self->vx, 0, 0.015);
    self->image_speed = self->vx;
}

static void beachball_end_step(ps_world *world, ps_instance *self) {
    if (dillo_is_near(world, self)) ps_event_inherited(world);
}

static const ps_collision_event beachball_collisions[] = {
    {&dillo_type, beachball_meets_dillo},
    {&sea_type, beachball_meets_sea},
    {NULL, NULL},
};

static const ps_field beachball_fields[] = {
    PS_DEFAULT("layers", GROUND),
    PS_DEFAULT("gravity", 0.18),
    PS_DEFAULT("restitution", 0.7),
    PS_END_FIELDS,
};

const ps_type beachball_type = {
    .name = "beachball",
    .parent = &ps_ball_type,
    .fields = beachball_fields,
    .sprite = "beachball",
    .step = beachball_step,
    .end_step = beachball_end_step,
    .outside_room = ps_destroy,
    .collisions = beachball_collisions,
};
