/* Counts its runs in its save, and its jumps too; hums on the left; and quits if it can. */
#include <pixelstep/pixelstep.h>

#include <stdio.h>

#ifndef RESOURCES /* the project that it is copied into defines it */
#define RESOURCES "res"
#endif

static void add_one(ps_world *world, const char *name) {
    ps_save_number(world, name, ps_saved_number(world, name, 0) + 1);
}

static void counter_step(ps_world *world, ps_instance *self) {
    if (ps_pressed(world, "jump")) add_one(world, "jumps");
    if (ps_frame(world) == 30) ps_quit(world);
    if (ps_frame(world) != 1) return;
    add_one(world, "runs");
    printf("run %g of %s\n", ps_saved_number(world, "runs", 0),
           ps_saved_text(world, "name", "nobody"));
    ps_save_text(world, "name", "Zoë");
    ps_change_volume(world, PS_SOUND_BUS, -0.25);
    ps_loop_sound(world, self, "hum", 1, 1.5, -1);
}

static const ps_type counter_type = {.name = "counter", .step = counter_step};

int main(int argc, char **argv) {
    const ps_game game = {
        .name = "Counter é",
        .resources = RESOURCES,
        .types = (const ps_type *const[]){&counter_type, NULL},
        .rooms = (const ps_named_file[]){{"room", "room.scene"}, {NULL, NULL}},
        .sounds = (const ps_named_file[]){{"hum", "hum.wav"}, {NULL, NULL}},
    };
    return ps_main(argc, argv, &game);
}
