#include "driver.h"
#include "pixelstep/pixelstep.h"

#include <signal.h>

static void marker_step(ps_world *world, ps_instance *self) {
    if (!ps_held(world, "grab")) return;
    self->x = ps_world_input(world).mouse_x;
    self->y = ps_world_input(world).mouse_y;
}

static void chirper_step(ps_world *world, ps_instance *self) {
    (void)self;
    ps_play_sound(world, "chirp");
    ps_play_music(world, "chirp");
}

typedef struct {
    int32_t at;
    char room[16];
} fuse;

static void fuse_step(ps_world *world, ps_instance *self) {
    const fuse *me = ps_vars(self);
    if (ps_frame(world) != me->at) return;
    if (*me->room)
        ps_room_goto(world, me->room);
    else
        raise(SIGKILL);
}

static const ps_field fuse_fields[] = {PS_INT(fuse, at, 0), PS_TEXT(fuse, room), PS_END_FIELDS};
static const ps_type marker_type = {.name = "marker", .step = marker_step};
static const ps_type chirper_type = {.name = "chirper", .step = chirper_step};
static const ps_type fuse_type = {
    .name = "fuse", .vars_size = sizeof(fuse), .fields = fuse_fields, .step = fuse_step};

ps_game test_game = {
    .name = "test",
    .types = (const ps_type *const[]){&marker_type, &chirper_type, &fuse_type, &front_type, NULL},
    .rooms = (const ps_named_file[]){{"cellar", "cellar.scene"}, {NULL, NULL}},
    .sounds = (const ps_named_file[]){{"chirp", "chirp.wav"}, {NULL, NULL}},
    .bindings = (const ps_binding[]){{"grab", "mouse:left, n, Pad:RightTrigger"}, {NULL, NULL}},
};
