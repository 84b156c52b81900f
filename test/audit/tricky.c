/* A game for the tests of `audit` and `sweep`: each way to end a life, and some mistakes. */
#include <pixelstep/pixelstep.h>

#define MEETS_PLAYER(handler) ((const ps_collision_event[]){{&ps_player_type, handler}, {0}})

static const ps_field small[] = {PS_DEFAULT("w", 8), PS_DEFAULT("h", 8), PS_END_FIELDS};

static void vanish(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)hero;
    ps_destroy(world, self);
}

static void restart(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)self, (void)hero;
    ps_room_restart(world);
}

static void devour(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)self;
    ps_destroy(world, hero);
}

static void bury(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)world;
    hero->x = self->x;
    hero->y = self->y + 30;
}

static const ps_type home = {.name = "home"};

static void light(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)hero;
    ps_instance *it = ps_first(world, &home);
    it->x = self->x;
    it->y = self->y;
}

static void put_back(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)self;
    const ps_instance *it = ps_first(world, &home);
    hero->x = it->x;
    hero->y = it->y;
    hero->vx = hero->vy = 0;
}

static void misuse(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)self, (void)hero;
    ps_room_goto(world, "nowhere");
}

static void fade(ps_world *world, ps_instance *self) {
    if (ps_frame(world) == 100) ps_destroy(world, self);
}

static void make_coin(ps_world *world, ps_instance *self);

static void set_jump(ps_world *world, ps_instance *self) {
    ps_event_inherited(world);
    ((ps_player *)ps_vars(self))->jump = 5;
}

static const ps_type coin = {.name = "coin", .fields = small, .collisions = MEETS_PLAYER(vanish)};
static const ps_type spike = {
    .name = "spike", .fields = small, .collisions = MEETS_PLAYER(restart)};
static const ps_type jaws = {.name = "jaws", .fields = small, .collisions = MEETS_PLAYER(devour)};
static const ps_type bog = {.name = "bog", .fields = small, .collisions = MEETS_PLAYER(bury)};
static const ps_type bug = {.name = "bug", .fields = small, .collisions = MEETS_PLAYER(misuse)};
static const ps_type lamp = {.name = "lamp", .fields = small, .collisions = MEETS_PLAYER(light)};
static const ps_type net = {.name = "net", .fields = small, .collisions = MEETS_PLAYER(put_back)};
static const ps_type bubble = {.name = "bubble", .fields = small, .step = fade};
static const ps_type mint = {.name = "mint", .create = make_coin};
static const ps_type stubborn = {.name = "stubborn",
                                 .parent = &ps_player_type,
                                 .vars_size = sizeof(ps_player),
                                 .create = set_jump};

static void make_coin(ps_world *world, ps_instance *self) {
    ps_spawn(world, &coin, self->x, self->y);
}

int main(int argc, char **argv) {
    const ps_game game = {.name = "tricky",
                          .types = (const ps_type *const[]){&coin, &spike, &jaws, &bog, &bug, &home,
                                                            &lamp, &net, &bubble, &mint, &stubborn,
                                                            NULL}};
    return ps_main(argc, argv, &game);
}
