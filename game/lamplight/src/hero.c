/* Wick, and in the second seat Wisp: the built-in player, with a flame to strike with. */
#include "lamplight.h"

enum { SHIELD }; /* the alarm that runs while nothing can hurt it */

typedef struct {
    ps_player player;
    int32_t dry_x, dry_y; /* where it comes back to from the water */
} hero;

static bool is_wisp(const ps_instance *self) {
    return ((const ps_player *)ps_vars(self))->seat == 2;
}
static ps_colour flame_of(const ps_instance *self) { return is_wisp(self) ? WATER : FIRE; }

static void wound(ps_world *world, ps_instance *self) {
    ps_set_alarm(world, self, SHIELD, 90);
    ps_rumble(world, ((const ps_player *)ps_vars(self))->seat, 0.7, 14);
    ps_camera_shake(world, 3, 12);
    ps_hit_stop(world, 6);
    sound_from(world, self, "hurt");
    lose_heart(world);
}

void hurt_hero(ps_world *world, ps_instance *foe, ps_instance *self) {
    if (ps_alarm(self, SHIELD) > 0) return;
    burst(world, self, flame_of(self), 14);
    self->vx = self->x < foe->x ? -2.5 : 2.5;
    self->vy = -2.5;
    wound(world, self);
}

static void note_dry_place(ps_world *world, ps_instance *self) {
    (void)world;
    hero *me = ps_vars(self);
    me->dry_x = self->x;
    me->dry_y = self->y;
}

static void hero_create(ps_world *world, ps_instance *self) {
    hero *me = ps_vars(self);
    note_dry_place(world, self);
    if (!is_wisp(self)) return;
    const hero *first = ps_vars(ps_first(world, &hero_type)); /* who may be over water now */
    me->dry_x = first->dry_x;
    me->dry_y = first->dry_y;
    self->sprite = ps_sprite_named(world, "wisp/idle");
    burst(world, self, WATER, 12);
}

static void hero_step(ps_world *world, ps_instance *self) {
    hero *me = ps_vars(self);
    const journey *trip = journey_of(world);
    me->player.air_jumps = trip->feather;
    if (!is_wisp(self)) me->player.seat = trip->together ? 1 : PS_ANY_SEAT;
    ps_event_inherited(world);

    if (ps_player_pressed(world, self, "strike") && !ps_animation_is(world, self, "strike")) {
        ps_play_animation(world, self, "strike");
        ps_spawn_with(world, &swipe_type, self->x, self->y,
                      (ps_setting[]){{"owner", (double)self->id}, {0}});
    }
    if (self->medium != ps_material_named(world, "water")) return;
    burst(world, self, WATER, 20);
    self->x = me->dry_x;
    self->y = me->dry_y;
    self->vx = self->vy = 0;
    ps_camera_pan(world, 20);
    wound(world, self);
}

static const char *pose_of(const ps_instance *self) {
    const ps_player *me = ps_vars(self);
    if (me->climbing) return "climb";
    if (me->airborne) return self->vy < 0 ? "jump" : "fall";
    return self->vx != 0 ? "run" : "idle";
}

static bool is_ground(ps_world *world, int32_t x, int32_t y) {
    return ps_area_meeting(world, ps_area_point(x, y), ps_target_terrain());
}

static void hero_end_step(ps_world *world, ps_instance *self) {
    const ps_player *me = ps_vars(self);
    ps_event_inherited(world);
    self->xscale = me->facing;
    if (!ps_animation_is(world, self, "strike")) ps_play_animation(world, self, pose_of(self));
    if (me->jumped) ps_play_sound_with(world, "jump", 0.7, me->air_jumps_used ? 1.4 : 1, 0);
    if (me->landed || (me->jumped && me->air_jumps_used)) burst(world, self, MIST, 4);
    if (is_ground(world, self->x - 9, self->y) && is_ground(world, self->x + 8, self->y) &&
        ps_grounded(world, self) && !self->medium)
        note_dry_place(world, self);
}

static void hero_animation_end(ps_world *world, ps_instance *self) {
    if (ps_animation_is(world, self, "strike")) ps_play_animation(world, self, pose_of(self));
}

/* One who lands on the other's head is thrown higher than a jump. */
static void hero_meets_hero(ps_world *world, ps_instance *self, ps_instance *other) {
    if (self->vy <= 0 || self->yprevious > other->y - 8) return;
    self->vy = -5.8;
    ps_play_sound_with(world, "jump", 0.7, 0.7, 0);
}

static void hero_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    if (ps_alarm(self, SHIELD) > 0 && ps_alarm(self, SHIELD) / 5 % 2 == 0)
        ps_set_flash(canvas, 0xffffffc0);
    draw_lit(world, self, canvas, flame_of(self), 1);
}

const ps_type hero_type = {
    .name = "hero",
    .parent = &ps_player_type,
    .vars_size = sizeof(hero),
    .fields = FIELDS(PS_DEFAULT("run", 1.9), PS_DEFAULT("jump", 5), PS_DEFAULT("wall_slide", 0),
                     PS_DEFAULT("wall_jump", 0), PS_DEFAULT("max_fall", 5),
                     PS_DEFAULT("keep_platform_speed", false), PS_DEFAULT("depth", -2),
                     PS_INT(hero, dry_x, 0), PS_INT(hero, dry_y, 0)),
    .sprite = "wick/idle",
    .mask = "candle",
    .create = hero_create,
    .room_start = note_dry_place,
    .animation_end = hero_animation_end,
    .step = hero_step,
    .collisions = ON_MEETING({&hero_type, hero_meets_hero}),
    .end_step = hero_end_step,
    .draw = hero_draw,
};

/* ---- The arc of flame goes with its hero until its animation ends. What it meets reacts to it. */

typedef struct {
    ps_id owner;
} swipe;

static void swipe_follow(ps_world *world, ps_instance *self) {
    const ps_instance *owner = ps_get(world, ((swipe *)ps_vars(self))->owner);
    if (!owner) return;
    self->x = owner->x;
    self->y = owner->y + 4;
    self->xscale = ((const ps_player *)ps_vars(owner))->facing;
    ps_play_animation(world, self, is_wisp(owner) ? "cold" : "warm");
}

static void swipe_create(ps_world *world, ps_instance *self) {
    swipe_follow(world, self);
    sound_from(world, self, "swipe");
}

const ps_type swipe_type = {
    .name = "swipe",
    .vars_size = sizeof(swipe),
    .fields = FIELDS(PS_DEFAULT("depth", -3), PS_ID(swipe, owner)),
    .sprite = "swipe",
    .create = swipe_create,
    .animation_end = ps_destroy,
    .end_step = swipe_follow,
};
