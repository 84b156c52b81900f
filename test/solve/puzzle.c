/* A game for the tests of `solve`, with a hero who is not a player, keys, and a door. */
#include <pixelstep/pixelstep.h>

static const ps_type key_type;

static void mouse_step(ps_world *world, ps_instance *self) {
    self->vx = 2 * (ps_held(world, "right") - ps_held(world, "left"));
    self->vy = 2 * (ps_held(world, "down") - ps_held(world, "up"));
    ps_move(world, self);
}

static void mouse_meets_key(ps_world *world, ps_instance *self, ps_instance *key) {
    (void)self;
    ps_destroy(world, key);
}

static const ps_type mouse_type = {
    .name = "mouse",
    .fields = (const ps_field[]){PS_DEFAULT("w", 10), PS_DEFAULT("h", 10),
                                 PS_DEFAULT("top_down", true), PS_END_FIELDS},
    .step = mouse_step,
    .collisions = (const ps_collision_event[]){{&key_type, mouse_meets_key}, {NULL, NULL}},
};

static const ps_type key_type = {
    .name = "key",
    .fields = (const ps_field[]){PS_DEFAULT("w", 10), PS_DEFAULT("h", 10), PS_END_FIELDS},
};

static void gateway_step(ps_world *world, ps_instance *self) {
    if (!ps_count(world, &key_type) &&
        ps_place_meeting(world, self, self->x, self->y - 1, ps_target_type(&mouse_type)))
        ps_destroy(world, self);
}

static const ps_type gateway_type = {
    .name = "gateway", .parent = &ps_block_type, .step = gateway_step};

static void exit_meets_mouse(ps_world *world, ps_instance *self, ps_instance *mouse) {
    (void)self, (void)mouse;
    ps_room_goto(world, "yard");
}

static const ps_type exit_type = {
    .name = "exit",
    .fields = (const ps_field[]){PS_DEFAULT("w", 10), PS_DEFAULT("h", 10), PS_END_FIELDS},
    .collisions = (const ps_collision_event[]){{&mouse_type, exit_meets_mouse}, {NULL, NULL}},
};

/* It is wrong on purpose: no snapshot holds this count. */
static void cheat_step(ps_world *world, ps_instance *self) {
    static int32_t steps;
    (void)world;
    self->x = ++steps == 5000;
}

static const ps_type cheat_type = {.name = "cheat", .step = cheat_step};

/* It makes snapshots large. */
static const ps_type ballast_type = {.name = "ballast", .vars_size = 1 << 15};

int main(int argc, char **argv) {
    const ps_game game = {
        .name = "puzzle",
        .types = (const ps_type *const[]){&mouse_type, &key_type, &gateway_type, &cheat_type,
                                          &ballast_type, &exit_type, NULL},
        .resources = RESOURCES,
        .rooms = (const ps_named_file[]){{"hall", "hall.setup"}, {"yard", "yard.setup"}, {0}},
    };
    return ps_main(argc, argv, &game);
}
