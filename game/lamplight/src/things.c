/* What the heroes pick up, push, open and read. */
#include "lamplight.h"

#include <stdio.h>

static void glowing_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const bool off = ps_animation_is(world, self, "off");
    draw_lit(world, self, canvas, FIRE, off ? 0 : ps_animation_is(world, self, "on") ? 1.2 : 0.45);
}

/* ---- A prize that has been taken stays gone. */

static void prize_meets_hero(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)hero;
    journey *trip = journey_of(world);
    trip->embers += ps_is(self, &ember_type);
    trip->keys += ps_is(self, &key_type);
    trip->feather |= ps_is(self, &feather_type);
    trip->hearts = full_hearts(trip);
    burst(world, self, GOLD, 18);
    ps_play_sound(world, ps_is(self, &ember_type) ? "ember" : "prize");
    ps_destroy(world, self);
}

static const ps_type prize_type = {
    .name = "prize",
    .fields = FIELDS(PS_DEFAULT("remembered", true)),
    .collisions = ON_MEETING({&hero_type, prize_meets_hero}),
    .draw = glowing_draw,
};
const ps_type ember_type = {.name = "ember", .parent = &prize_type, .sprite = "ember/spin"};
const ps_type key_type = {.name = "key", .parent = &prize_type, .sprite = "key/bob"};
const ps_type feather_type = {.name = "feather", .parent = &prize_type, .sprite = "feather/bob"};

/* ---- A shrine saves the game whenever a hero comes to it. Its alarm runs while one is there. */

static void shrine_meets_hero(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)hero;
    if (ps_alarm(self, 0) < 0) {
        rest_at(world, self);
        ps_play_animation(world, self, "on");
        burst(world, self, FIRE, 24);
        sound_from(world, self, "light");
    }
    ps_set_alarm(world, self, 0, 60);
}

static void shrine_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    glowing_draw(world, self, canvas);
    if (ps_alarm(self, 0) > 0)
        draw_words(canvas, (ps_rect){self->x, self->y - 42, 0, 0}, 1, GOLD,
                   translate(world, "Saved"));
}

const ps_type shrine_type = {
    .name = "shrine",
    .fields = FIELDS(PS_DEFAULT("depth", 2)),
    .sprite = "shrine/off",
    .collisions = ON_MEETING({&hero_type, shrine_meets_hero}),
    .draw = shrine_draw,
};

/* ---- A barrier slides up once it is opened, and is then gone for good. */

typedef struct {
    int32_t raised;
} barrier;

static void open_barrier(ps_world *world, ps_instance *self) {
    ((barrier *)ps_vars(self))->raised = 1;
    ps_camera_shake(world, 2, 30);
    ps_play_sound(world, "open");
}

static bool is_shut(const ps_instance *self) {
    return self && !((const barrier *)ps_vars(self))->raised;
}

static void barrier_end_step(ps_world *world, ps_instance *self) {
    if (!is_shut(self) && ++((barrier *)ps_vars(self))->raised == 28) ps_destroy(world, self);
}

static void barrier_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)world;
    const int32_t raised = ((const barrier *)ps_vars(self))->raised;
    ps_draw_sprite_part(canvas, self->sprite, 0, (ps_rect){0, raised, 16, 32 - raised}, self->x - 8,
                        self->y - 32, NULL);
}

static const ps_type barrier_type = {
    .name = "barrier",
    .vars_size = sizeof(barrier),
    .fields = FIELDS(PS_DEFAULT("remembered", true), PS_INT(barrier, raised, 0)),
    .solid = true,
    .end_step = barrier_end_step,
    .draw = barrier_draw,
};

static void door_step(ps_world *world, ps_instance *self) {
    const ps_area beside = ps_area_rectangle(self->x - 12, self->y - 32, self->x + 12, self->y - 1);
    journey *trip = journey_of(world);
    if (!is_shut(self) || !trip->keys ||
        !ps_area_meeting(world, beside, ps_target_type(&hero_type)))
        return;
    trip->keys--;
    open_barrier(world, self);
}

const ps_type door_type = {
    .name = "door", .parent = &barrier_type, .sprite = "door", .step = door_step};

/* ---- A gate opens when all the triggers that refer to it are on at once. */

typedef struct {
    ps_id gate;
} trigger;

static const ps_type trigger_type = {
    .name = "trigger",
    .vars_size = sizeof(trigger),
    .fields = FIELDS(PS_DEFAULT("depth", 1), PS_ID(trigger, gate)),
};

static void gate_step(ps_world *world, ps_instance *self) {
    PS_WITH (world, &trigger_type, other) {
        if (((trigger *)ps_vars(other))->gate == self->id && !ps_animation_is(world, other, "on"))
            return;
    }
    if (is_shut(self)) open_barrier(world, self);
}

const ps_type gate_type = {
    .name = "gate", .parent = &barrier_type, .sprite = "gate", .step = gate_step};

static void plate_step(ps_world *world, ps_instance *self) {
    const bool on = ps_place_meeting(world, self, self->x, self->y, ps_target_type(&hero_type)) ||
                    ps_place_meeting(world, self, self->x, self->y, ps_target_type(&crate_type));
    if (on != ps_animation_is(world, self, "on")) sound_from(world, self, "tick");
    ps_play_animation(world, self, on ? "on" : "off");
}

const ps_type plate_type = {
    .name = "plate", .parent = &trigger_type, .sprite = "plate/off", .step = plate_step};

/* A torch burns for as long as its alarm runs, and for ever once its gate is open. */
static void torch_meets_swipe(ps_world *world, ps_instance *self, ps_instance *swipe) {
    (void)swipe;
    if (ps_animation_is(world, self, "off") && ps_alarm(self, 0) < 0)
        sound_from(world, self, "light");
    ps_set_alarm(world, self, 0, 420);
}

static void torch_step(ps_world *world, ps_instance *self) {
    const int32_t left = ps_alarm(self, 0);
    const bool shut = is_shut(ps_get(world, ((trigger *)ps_vars(self))->gate));
    ps_play_animation(world, self, left > 0 || !shut ? "on" : "off");
    if (shut && left > 0 && left % (left < 120 ? 15 : 60) == 0) sound_from(world, self, "tick");
}

const ps_type torch_type = {
    .name = "torch",
    .parent = &trigger_type,
    .sprite = "torch/off",
    .step = torch_step,
    .collisions = ON_MEETING({&swipe_type, torch_meets_swipe}),
    .draw = glowing_draw,
};

/* ---- Crates and lifts need only their fields. A lift's path is drawn in the editor. */

const ps_type crate_type = {
    .name = "crate",
    .parent = &ps_body_type,
    .fields =
        FIELDS(PS_DEFAULT("pushable", true), PS_DEFAULT("weight", 35), PS_DEFAULT("gravity", 0.3)),
    .sprite = "crate",
    .mask = "crate",
};

const ps_type lift_type = {
    .name = "lift",
    .parent = &ps_block_type,
    .fields = FIELDS(PS_DEFAULT("oneway", true), PS_DEFAULT("speed", 0.8), PS_DEFAULT("rest", 30)),
    .sprite = "lift",
    .mask = "lift",
};

/* ---- A sign shows its words while a hero is near, with that hero's own keys. */

typedef struct {
    int32_t number;
} sign;

static const struct {
    const char *words, *action;
} signs[] = {
    {"The lighthouse has gone dark, and ships are near. Jump with %s.", "jump"},
    {"Walk into a crate to push it. Keep your flame out of the water!", NULL},
    {"Strike with %s. Embers heal, and every fourth gives another heart.", "strike"},
    {"A shrine heals you and saves the game. The key is somewhere below.", NULL},
    {"Weigh down both plates at once. Leave the room to put the crate back.", NULL},
    {"Light the torch with %s, for a short way home.", "strike"},
    {"Too wide to jump? Crates make good stepping stones.", NULL},
    {"Three torches, all alight at once. Be quick!", NULL},
    {"With the feather, press %s again in the air.", "jump"},
};

static void sign_draw_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const ps_instance *hero =
        ps_collision(world, ps_area_circle(self->x, self->y - 8, 18), ps_target_type(&hero_type));
    if (!hero || ps_is_paused(world)) return;
    const int32_t seat = ((const ps_player *)ps_vars(hero))->seat == 2 ? 2 : 1;
    const int32_t number = ((const sign *)ps_vars(self))->number - 1;
    const char *action = signs[number].action;
    const ps_label key =
        action ? ps_binding_name(world, seat, action, PS_LAST_USED) : (ps_label){""};
    char text[400];
    snprintf(text, sizeof text, translate(world, signs[number].words), key.text);
    const ps_rect box = {36, self->y - ps_view(world).y < 90 ? 130 : 30, VIEW_W - 72, 34};
    draw_frame(world, canvas, box);
    draw_words(canvas, (ps_rect){box.x + 6, box.y + 1, box.w - 12, box.h}, 1, WHITE, text);
}

const ps_type sign_type = {
    .name = "sign",
    .vars_size = sizeof(sign),
    .fields = FIELDS(PS_DEFAULT("depth", 2), PS_INT_IN(sign, number, 1, 1, 9)),
    .sprite = "sign",
    .draw_gui = sign_draw_gui,
};
