/* The boss hangs over a hero and slams down. It can be hurt only while it is stuck in the floor,
 * and the more it is hurt, the more slams come before that. */
#include "lamplight.h"

#include <stdlib.h>

enum { HEALTH = 18, HITS_A_ROUND = 3, HEIGHT = 76 };
enum { NEXT_MOOD, FLASH }; /* alarms */

typedef enum { ASLEEP, RISING, HUNTING, WARNING, FALLING, STUCK, BEATEN } mood;
static const char *const moods[] = {"asleep",  "rising", "hunting", "warning",
                                    "falling", "stuck",  "beaten",  NULL};

typedef struct {
    mood mood;
    int32_t health, slams, floor;
} snuffer;

static int32_t anger_of(const snuffer *me) { return (HEALTH - me->health) * 3 / HEALTH; }

static void become(ps_world *world, ps_instance *self, mood next, int32_t frames) {
    static const char *const poses[] = {"sleep", "hover", "hover", "warn",
                                        "warn",  "stuck", "stuck"};
    ((snuffer *)ps_vars(self))->mood = next;
    self->vx = self->vy = 0;
    ps_play_animation(world, self, poses[next]);
    ps_set_alarm(world, self, NEXT_MOOD, frames);
}

static void slam(ps_world *world, ps_instance *self) {
    snuffer *me = ps_vars(self);
    self->y = me->floor;
    ps_camera_shake(world, 6, 24);
    ps_rumble(world, PS_ANY_SEAT, 1, 16);
    sound_from(world, self, "slam");
    burst(world, self, MIST, 30);
    for (int32_t side = -1; side <= 1; side += 2)
        ps_spawn_with(
            world, &gust_type, self->x + 22 * side, self->y,
            (ps_setting[]){{"walk", side * (1.6 + 0.3 * anger_of(me))}, {"xscale", side}, {0}});
    for (int32_t i = 0; i < anger_of(me); i++)
        ps_spawn(world, &drop_type, ps_random_int(world, 48, VIEW_W - 24), 23);
    const bool stuck = ++me->slams > anger_of(me);
    if (stuck) me->slams = 0;
    become(world, self, stuck ? STUCK : RISING, stuck ? 130 : -1);
}

static void snuffer_step(ps_world *world, ps_instance *self) {
    snuffer *me = ps_vars(self);
    const ps_instance *hero =
        ps_instance_nearest(world, self->x, self->y, ps_target_type(&hero_type));
    if (!hero) return;
    if (me->mood == ASLEEP && abs(hero->x - self->x) < 110) {
        me->floor = self->y;
        ps_play_music(world, "duel");
        ps_camera_shake(world, 3, 40);
        become(world, self, RISING, -1);
    } else if (me->mood == RISING) {
        self->y -= 2;
        if (self->y <= me->floor - HEIGHT) become(world, self, HUNTING, 100 - 28 * anger_of(me));
    } else if (me->mood == HUNTING) {
        const int32_t way = hero->x < 44 ? 44 : hero->x > VIEW_W - 44 ? VIEW_W - 44 : hero->x;
        self->vx = ps_approach(self->vx, ps_sign(way - self->x) * (1.6 + 0.4 * anger_of(me)), 0.15);
        ps_move(world, self);
    } else if (me->mood == FALLING) {
        self->vy += 0.7;
        if (ps_move(world, self).grounded) slam(world, self);
    } else if (me->mood == BEATEN && ps_time(world) % 10 == 0) {
        burst(world, self, GOLD, 24);
        sound_from(world, self, "hit");
        ps_set_alarm(world, self, FLASH, 5);
    }
}

static void snuffer_alarm(ps_world *world, ps_instance *self, int32_t alarm) {
    const snuffer *me = ps_vars(self);
    if (alarm != NEXT_MOOD) return;
    if (me->mood == HUNTING) {
        sound_from(world, self, "warn");
        become(world, self, WARNING, 28);
    } else if (me->mood == BEATEN) {
        burst(world, self, FIRE, 120);
        sound_from(world, self, "slam");
        ps_camera_shake(world, 10, 40);
        ps_destroy(world, self);
    } else {
        become(world, self, me->mood == WARNING ? FALLING : RISING, -1);
    }
}

static void snuffer_meets_swipe(ps_world *world, ps_instance *self, ps_instance *swipe) {
    snuffer *me = ps_vars(self);
    if (me->mood != STUCK || ps_alarm(self, FLASH) > 0) return;
    me->health--;
    ps_set_alarm(world, self, FLASH, 11);
    burst(world, swipe, GOLD, 16);
    sound_from(world, self, "hit");
    ps_hit_stop(world, me->health ? 5 : 30);
    ps_camera_shake(world, me->health ? 3 : 8, me->health ? 10 : 130);
    if (!me->health) ps_fade_music(world, NULL, 0, 60);
    if (me->health % HITS_A_ROUND == 0)
        become(world, self, me->health ? RISING : BEATEN, me->health ? -1 : 100);
}

static void snuffer_meets_hero(ps_world *world, ps_instance *self, ps_instance *hero) {
    if (((snuffer *)ps_vars(self))->mood == FALLING) hurt_hero(world, self, hero);
}

static void snuffer_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const snuffer *me = ps_vars(self);
    if (me->mood != ASLEEP)
        ps_draw_shape(canvas, ps_shape_ellipse(self->x - 22, me->floor - 2, 44, 5), INK - 0x60);
    if (ps_alarm(self, FLASH) > 6 || (me->mood == BEATEN && ps_alarm(self, FLASH) > 0))
        ps_set_flash(canvas, WHITE);
    ps_draw_self(world, self, canvas);
}

static void snuffer_draw_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const snuffer *me = ps_vars(self);
    if (me->mood == ASLEEP) return;
    const ps_rect bar = {VIEW_W / 2 - 3 * HEALTH, VIEW_H - 11, 6 * HEALTH, 4};
    draw_words(canvas, (ps_rect){VIEW_W / 2, bar.y - 10, 0, 0}, 1, WHITE,
               translate(world, "The Snuffer"));
    draw_frame(world, canvas, (ps_rect){bar.x - 4, bar.y - 4, bar.w + 8, bar.h + 8});
    ps_draw_rect(canvas, (ps_rect){bar.x, bar.y, 6 * me->health, bar.h}, 0xec6a5cff);
}

const ps_type snuffer_type = {
    .name = "snuffer",
    .vars_size = sizeof(snuffer),
    .fields = FIELDS(PS_CHOICE(snuffer, mood, ASLEEP, moods), PS_INT(snuffer, health, HEALTH),
                     PS_INT(snuffer, slams, 0), PS_INT(snuffer, floor, 0)),
    .sprite = "snuffer/sleep",
    .alarm = snuffer_alarm,
    .step = snuffer_step,
    .collisions = ON_MEETING({&swipe_type, snuffer_meets_swipe}, {&hero_type, snuffer_meets_hero}),
    .draw = snuffer_draw,
    .draw_gui = snuffer_draw_gui,
};

/* ---- A gust runs along the floor from each slam, as far as a wall. */

static void gust_end_step(ps_world *world, ps_instance *self) {
    ps_event_inherited(world);
    if (self->vx == 0) ps_destroy(world, self);
}

const ps_type gust_type = {
    .name = "gust",
    .parent = &ps_body_type,
    .sprite = "gust/roll",
    .mask = "speck",
    .collisions = ON_MEETING({&hero_type, hurt_hero}),
    .end_step = gust_end_step,
};

/* ---- Once the Snuffer is gone, lighting the lamp ends the game. */

static void lamp_meets_swipe(ps_world *world, ps_instance *self, ps_instance *swipe) {
    (void)swipe;
    if (ps_count(world, &snuffer_type) || ps_animation_is(world, self, "on")) return;
    ps_play_animation(world, self, "on");
    ps_play_sound(world, "prize");
    burst(world, self, GOLD, 150);
    ps_save_number(world, "finished", true);
    ps_set_alarm(world, self, 0, 90);
}

static void lamp_alarm(ps_world *world, ps_instance *self, int32_t alarm) {
    (void)self, (void)alarm;
    ps_room_goto(world, "ending");
    ps_fade(world, 60, WHITE);
}

static void lamp_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const bool lit = ps_animation_is(world, self, "on");
    draw_lit(world, self, canvas, GOLD, lit ? 4 : 0);
    if (!lit && !ps_count(world, &snuffer_type))
        draw_words(canvas, (ps_rect){self->x, self->y - 68, 0, 0}, 1, GOLD,
                   translate(world, "Light the lamp!"));
}

const ps_type lamp_type = {
    .name = "lamp",
    .fields = FIELDS(PS_DEFAULT("depth", 3)),
    .sprite = "lamp/off",
    .alarm = lamp_alarm,
    .collisions = ON_MEETING({&swipe_type, lamp_meets_swipe}),
    .draw = lamp_draw,
};
