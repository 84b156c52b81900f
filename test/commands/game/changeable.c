/* A small game that $CHANGE changes, as a developer would between two runs of its tests. */
#include <pixelstep/pixelstep.h>

#include <stdlib.h>
#include <string.h>

static bool changed(const char *word) {
    const char *change = getenv("CHANGE");
    return change && strstr(change, word);
}

static const ps_type shot_type = {
    .name = "shot",
    .parent = &ps_body_type,
    .fields = (const ps_field[]){PS_DEFAULT("w", 2), PS_DEFAULT("h", 2), PS_DEFAULT("vx", 3),
                                 PS_END_FIELDS},
};

typedef struct {
    int32_t every, barrels;
} cannon;

static void cannon_step(ps_world *world, ps_instance *self) {
    const cannon *me = ps_vars(self);
    if (ps_frame(world) % me->every) return;
    for (int32_t i = 0; i < me->barrels; i++) ps_spawn(world, &shot_type, self->x, self->y + 4 * i);
    if (!changed("silence")) ps_play_sound_with(world, "bang", changed("volume") ? 0 : 1, 1, 0);
}

static const ps_type cannon_type = {
    .name = "cannon",
    .vars_size = sizeof(cannon),
    .fields =
        (const ps_field[]){PS_INT(cannon, every, 10), PS_INT(cannon, barrels, 1), PS_END_FIELDS},
    .step = cannon_step,
};

static void dust_step(ps_world *world, ps_instance *self) {
    self->x += ps_random_int(world, -2, 2);
    if (ps_random_int(world, 0, 9) == 0) ps_destroy(world, self);
}

static const ps_type dust_type = {.name = "dust", .step = dust_step};

static void chimney_create(ps_world *world, ps_instance *self) {
    ps_loop_sound(world, self, "hum", 1, 1, 0);
}

static void chimney_step(ps_world *world, ps_instance *self) {
    for (int32_t i = changed("dust") ? 3 : 1; i > 0; i--)
        ps_spawn(world, &dust_type, self->x, self->y);
}

static const ps_type chimney_type = {
    .name = "chimney", .create = chimney_create, .step = chimney_step};

typedef struct {
    int32_t worth;
} gem;

static void gem_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)world;
    if (!changed("drawing")) ps_draw_rect(canvas, (ps_rect){self->x, self->y, 3, 2}, 0xffd24dffU);
}

static void hero_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    ps_draw_rect(canvas, ps_bbox(world, self), 0x00ff00ffU);
}

static ps_type hero_type = {.name = "hero", .parent = &ps_player_type, .draw = hero_draw};

static void door_create(ps_world *world, ps_instance *self) {
    ps_spawn(world, &hero_type, self->x, self->y);
}

static const ps_type door_type = {.name = "door", .create = door_create};

static void sign_draw_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    ps_draw_text(canvas, self->x, self->y, 1, 0xffffffffU,
                 ps_binding_name(world, 1, "jump", PS_KEYBOARD).text);
}

static const ps_type sign_type = {.name = "sign", .draw_gui = sign_draw_gui};

static void scribbler_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    enum { SIZE = 1 << 20 };
    (void)self, (void)canvas;
    void *bytes = ps_scratch(world, SIZE);
    if (bytes) memset(bytes, 1, SIZE);
}

static const ps_type scribbler_type = {.name = "scribbler", .draw = scribbler_draw};

int main(int argc, char **argv) {
    ps_field worth = PS_INT(gem, worth, changed("rename") ? 2 : 1);
    if (changed("rename")) worth.name = "value";
    const ps_type gem_type = {.name = "gem",
                              .vars_size = sizeof(gem),
                              .fields = (const ps_field[]){worth, PS_END_FIELDS},
                              .draw = gem_draw};
    hero_type.fields =
        (const ps_field[]){PS_DEFAULT("jump", changed("jump") ? 5.4 : 5.5), PS_END_FIELDS};
    const ps_game game = {
        .name = "changeable",
        .resources = getenv("RESOURCES"),
        .types =
            (const ps_type *const[]){&shot_type, &cannon_type, &dust_type, &chimney_type, &gem_type,
                                     &hero_type, &door_type, &sign_type, &scribbler_type, NULL},
        .sounds = (const ps_named_file[]){{"bang", "bang.wav"}, {"hum", "hum.wav"}, {0}},
    };
    return ps_main(argc, argv, &game);
}
