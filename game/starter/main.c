/* Collect the gems. The level is res/level.tmx, which Tiled edits; an object there whose class
 * is `gem` or `hero` becomes an instance of that type. */
#include <pixelstep/pixelstep.h>
#include <stdio.h>

/* ---- A gem bobs up and down until the player touches it. */

typedef struct {
    double bob;
} gem;

/* Maps, scenes and the inspector can read and set whatever is declared here. */
static const ps_field gem_fields[] = {
    PS_DEFAULT("w", 10),
    PS_DEFAULT("h", 10),
    PS_NUMBER(gem, bob, 2),
    PS_END_FIELDS,
};

static void gem_meets_player(ps_world *world, ps_instance *self, ps_instance *player) {
    (void)player;
    ps_play_sound(world, "gem");
    ps_destroy(world, self);
}

static void gem_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const gem *me = ps_vars(self);
    const int32_t y = self->y + ps_round(me->bob * ps_dsin(4.0 * (double)ps_frame(world)));
    ps_draw_shape(canvas, ps_shape_diamond(self->x - 1, y - 1, 12, 12), 0x6e2854ff);
    ps_draw_shape(canvas, ps_shape_diamond(self->x, y, 10, 10), 0xffd24dff);
}

static const ps_type gem_type = {
    .name = "gem",
    .vars_size = sizeof(gem),
    .fields = gem_fields,
    .collisions = (const ps_collision_event[]){{&ps_player_type, gem_meets_player}, {NULL, NULL}},
    .draw = gem_draw,
};

/* ---- The hero is the built-in player, with two more events. */

static void hero_outside_room(ps_world *world, ps_instance *self) {
    if (self->y > 0) ps_room_restart(world);
}

static void hero_draw_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)self;
    char text[40] = "You found them all!";
    const size_t left = ps_count(world, &gem_type);
    if (left) snprintf(text, sizeof text, "Gems left: %zu", left);
    ps_draw_text(canvas, 8, 8, 2, 0x1a1528ff, text);
}

static const ps_type hero_type = {
    .name = "hero",
    .parent = &ps_player_type,
    .outside_room = hero_outside_room,
    .draw_gui = hero_draw_gui,
};

/* ---- ps_main gives the game its window, and the commands run, test, render and solve. */

int main(int argc, char **argv) {
    const ps_game game = {
        .name = "My game",
        .resources = RESOURCES,
        .edition = 2,
        .types = (const ps_type *const[]){&gem_type, &hero_type, NULL},
        .sounds = (const ps_named_file[]){{"gem", "gem.wav"}, {NULL, NULL}},
        .rooms = (const ps_named_file[]){{"level", "level.tmx"}, {NULL, NULL}},
    };
    return ps_main(argc, argv, &game);
}
