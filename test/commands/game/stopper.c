/* A small game that stops time and directs its camera. */
#include <pixelstep/pixelstep.h>

static void mine_meets_player(ps_world *world, ps_instance *self, ps_instance *player) {
    (void)player;
    ps_hit_stop(world, 150);
    ps_camera_shake(world, 6, 40);
    ps_destroy(world, self);
}

static const ps_type mine_type = {
    .name = "mine",
    .collisions = (const ps_collision_event[]){{&ps_player_type, mine_meets_player}, {NULL, NULL}},
};

static void menu_step(ps_world *world, ps_instance *self) {
    ps_world_camera(world)->w = 120;
    ps_world_camera(world)->h = 60;
    self->x = ps_view(world).x;
    if (ps_pressed(world, "pause")) ps_pause(world, !ps_is_paused(world));
}

static const ps_type menu_type = {.name = "menu", .runs_paused = true, .step = menu_step};
static const ps_type guard_type = {.name = "guard", .parent = &ps_body_type, .sleeps = true};

int main(int argc, char **argv) {
    const ps_game game = {
        .name = "stopper",
        .types = (const ps_type *const[]){&mine_type, &menu_type, &guard_type, NULL},
        .bindings = (const ps_binding[]){{"pause", "Return"}, {0}},
    };
    return ps_main(argc, argv, &game);
}
