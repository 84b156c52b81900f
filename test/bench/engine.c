/* The crowd in a pixelstep world, through the public API alone. */
#include "race.h"

#include <stdlib.h>

enum { BLOCK_W = 32, BLOCK_H = 8, BLOCK_TRAVEL = 64, CRATER_RADIUS = 8 };

typedef struct {
    ps_body body;
    int32_t meetings;
} mingler;

static void meet(ps_world *world, ps_instance *self, ps_instance *other) {
    (void)world;
    ((mingler *)ps_vars(self))->meetings += other->x >= self->x;
}

static const ps_type mingler_type = {
    .name = "mingler",
    .parent = &ps_body_type,
    .vars_size = sizeof(mingler),
    .collisions = (const ps_collision_event[]){{&mingler_type, meet}, {NULL, NULL}},
};

static void spawn(ps_world *world, const ps_type *type, ps_rect box, const ps_setting *settings) {
    ps_instance *made = ps_spawn_with(world, type, box.x, box.y, settings);
    if (!made) give_up("cannot spawn an instance");
    made->w = box.w;
    made->h = box.h;
}

static void spawn_body(const crowd_world *it, int32_t index) {
    const crowd_body body = crowd_body_at(&it->plan, index);
    const ps_setting settings[] = {{"w", body.box.w},          {"h", body.box.h},
                                   {"walk", body.walk},        {"turn", true},
                                   {"gravity", CROWD_GRAVITY}, {"max_fall", CROWD_MAX_FALL},
                                   {"mover", it->plan.mover},  {NULL, 0}};
    spawn(it->world, it->plan.collisions ? &mingler_type : &ps_body_type, body.box, settings);
}

/* Half are lifts and half go sideways. Unless they keep overhead they are at all heights, so they
 * carry, push, stop and crush bodies. */
static void spawn_block(const crowd_world *it, int32_t index) {
    const bool lift = index % 2;
    const double speed = (50 + scatter(index, 10, 101)) / 100.0;
    const int32_t lowest = it->plan.overhead ? STOREY_HEIGHT / 2 : STOREY_HEIGHT - 2 * TILE;
    const int32_t heights = lowest - (lift ? (int32_t)(speed * BLOCK_TRAVEL) : 0);
    const ps_rect box = {scatter(index, 11, it->plan.width),
                         index / 2 % STOREYS * STOREY_HEIGHT + scatter(index, 12, heights), BLOCK_W,
                         BLOCK_H};
    const ps_setting settings[] = {
        {lift ? "vy" : "vx", speed}, {"travel", BLOCK_TRAVEL}, {NULL, 0}};
    spawn(it->world, &ps_block_type, box, settings);
}

static void *start(const crowd *plan) {
    ps_error error;
    crowd_world *it = need_memory(1, sizeof *it);
    it->plan = *plan;
    it->assets = ps_assets_create(&error);
    if (!it->assets || !ps_assets_add_builtins(it->assets, &error) ||
        !ps_assets_add_type(it->assets, &mingler_type, &error))
        give_up(error.cause);
    ps_terrain *terrain =
        ps_assets_add_room(it->assets, "crowd", (ps_rect){0, 0, plan->width, ROOM_HEIGHT}, &error);
    if (!terrain) give_up(error.cause);
    crowd_paint(plan, terrain);

    ps_world_options options = ps_default_world_options();
    options.plain = plan->plain;
    it->world = ps_world_create(it->assets, &options, &error);
    if (!it->world) give_up(error.cause);
    for (int32_t i = 0; i < plan->bodies; i++) spawn_body(it, i);
    for (int32_t i = 0; i < plan->blocks; i++) spawn_block(it, i);
    return it;
}

/* Anywhere on the ground, but never through it: the storeys stay closed. */
static bool carve(const crowd_world *it, ps_error *error) {
    ps_terrain *terrain = ps_world_terrain(it->world);
    const int32_t frame = (int32_t)ps_frame(it->world), top = frame % STOREYS * STOREY_HEIGHT;
    const int32_t x = 2 * TILE + scatter(frame, 13, it->plan.width - 4 * TILE);
    int32_t y = top + STOREY_HEIGHT / 2;
    while (y < top + STOREY_HEIGHT - TILE && !ps_terrain_has(terrain, PS_SOLID, x, y)) y++;
    const ps_shape crater = ps_shape_ellipse(x - CRATER_RADIUS, y - CRATER_RADIUS,
                                             2 * CRATER_RADIUS, 2 * CRATER_RADIUS);
    return ps_terrain_carve(terrain, crater, error);
}

static void step(void *state) {
    const crowd_world *it = state;
    ps_error error;
    if ((it->plan.craters && !carve(it, &error)) || !ps_world_step(it->world, &error))
        give_up(error.cause);
}

static uint64_t finish(void *state) {
    crowd_world *it = state;
    uint64_t digest = 0;
    PS_WITH (it->world, &ps_body_type, body) {
        digest = digest_place(digest, body->x, body->y);
    }
    ps_world_destroy(it->world);
    ps_assets_destroy(it->assets);
    free(it);
    return digest;
}

const simulator engine = {start, step, finish};
