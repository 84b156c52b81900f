/* The crowd in a pixelstep world, through the public API alone. */
#include "race.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK_W = 32, BLOCK_H = 8, BLOCK_TRAVEL = 64, CRATER_RADIUS = 8 };
enum { HOP_SPEED = 4, RUN_FRAMES = 60, WALLS = 5000 };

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

typedef struct {
    ps_body body;
    double spin;
    int32_t hop, wait;
} acrobat;

static void spin_and_hop(ps_world *world, ps_instance *self) {
    acrobat *me = ps_vars(self);
    ps_event_inherited(world);
    self->angle += me->spin - (self->angle >= 360 ? 360 : 0);
    if (!me->hop || --me->wait > 0) return;
    me->wait = me->hop;
    self->vy = -HOP_SPEED;
}

static const ps_type acrobat_type = {
    .name = "acrobat", .parent = &ps_body_type, .vars_size = sizeof(acrobat), .step = spin_and_hop};

static const ps_type wall_type = {.name = "wall", .solid = true};

static ps_instance *spawn(ps_world *world, const ps_type *type, ps_rect box,
                          const ps_setting *settings) {
    ps_instance *made = ps_spawn_with(world, type, box.x, box.y, settings);
    if (!made) give_up("cannot spawn an instance");
    made->w = box.w;
    made->h = box.h;
    return made;
}

static const ps_type *body_type(const crowd *plan) {
    if (plan->players) return &ps_player_type;
    if (plan->hop || plan->spin != 0) return &acrobat_type;
    return plan->collisions ? &mingler_type : &ps_body_type;
}

static void spawn_body(const crowd_world *it, int32_t index) {
    static const double degrees[] = {270, 90, 0, 180};
    const crowd *plan = &it->plan;
    const crowd_body body = crowd_body_at(plan, index);
    const ps_rect box = crowd_rect(plan, body.box);
    const ps_setting pace =
        plan->players ? (ps_setting){"run", fabs(body.walk)} : (ps_setting){"walk", body.walk};
    const ps_setting settings[] = {{"w", box.w},
                                   {"h", box.h},
                                   pace,
                                   {"turn", true},
                                   {"gravity", plan->weightless ? 0 : CROWD_GRAVITY},
                                   {"max_fall", CROWD_MAX_FALL},
                                   {"mover", plan->mover},
                                   {"gravity_direction", degrees[plan->gravity]},
                                   plan->option,
                                   {NULL, 0}};
    ps_instance *made = spawn(it->world, body_type(plan), box, settings);
    if (!ps_is(made, &acrobat_type)) return;
    acrobat *vars = ps_vars(made);
    vars->spin = scatter(index, 14, 2) ? plan->spin : 2 * plan->spin;
    vars->hop = plan->hop;
    vars->wait = plan->hop + scatter(index, 15, plan->hop + 1);
}

static ps_mask_id add_slope(ps_assets *assets, const char *tile) {
    ps_error error;
    ps_vec corners[4];
    const ps_shape shape = ps_shape_polygon(corners, tile_outline(*tile, 0, 0, corners));
    const ps_mask_id mask = ps_assets_add_mask(assets, *tile == '/' ? "up" : "down", shape, &error);
    if (!mask) give_up(error.cause);
    return mask;
}

static void spawn_walls(const crowd_world *it, ps_mask_id up, ps_mask_id down) {
    char *tiles = crowd_tiles(&it->plan);
    const char *tile = tiles;
    for (int32_t y = 0; y < ROOM_HEIGHT; y += TILE) {
        for (int32_t x = 0; x < it->plan.width; x += TILE, tile++) {
            if (*tile == '.') continue;
            ps_instance *wall = spawn(it->world, &wall_type, (ps_rect){x, y, TILE, TILE}, NULL);
            if (*tile != '#') wall->mask = *tile == '/' ? up : down;
        }
    }
    free(tiles);
    /* The rest thicken the lowest floor. */
    const int32_t columns = it->plan.width / TILE;
    for (int32_t i = 0; ps_count(it->world, &wall_type) < WALLS; i++) {
        const ps_rect box = {i % columns * TILE, ROOM_HEIGHT + i / columns * TILE, TILE, TILE};
        spawn(it->world, &wall_type, box, NULL);
    }
}

/* The lower half of each storey, so that bodies wade in it as well as stand on it. */
static void spread_mud(const crowd *plan, ps_assets *assets, ps_terrain *terrain) {
    ps_error error;
    ps_material mud = ps_default_material();
    mud.name = "mud";
    mud.pace = 0.9;
    const ps_material_id id = ps_assets_add_material(assets, &mud, &error);
    for (int32_t y = STOREY_HEIGHT / 2; y < ROOM_HEIGHT; y += STOREY_HEIGHT) {
        const ps_shape half = ps_shape_rect(0, y, plan->width, STOREY_HEIGHT / 2);
        if (!id || !ps_terrain_paint(terrain, id, half, &error)) give_up(error.cause);
    }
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
        !ps_assets_add_type(it->assets, &mingler_type, &error) ||
        !ps_assets_add_type(it->assets, &acrobat_type, &error) ||
        !ps_assets_add_type(it->assets, &wall_type, &error))
        give_up(error.cause);
    const ps_mask_id up = add_slope(it->assets, "/"), down = add_slope(it->assets, "\\");
    const ps_rect room = crowd_rect(plan, (ps_rect){0, 0, plan->width, ROOM_HEIGHT});
    ps_terrain *terrain = ps_assets_add_room(it->assets, "crowd", room, &error);
    if (!terrain) give_up(error.cause);
    if (!plan->instances) crowd_paint(plan, terrain);
    if (plan->mud) spread_mud(plan, it->assets, terrain);

    ps_world_options options = ps_default_world_options();
    options.plain = plan->plain;
    it->world = ps_world_create(it->assets, &options, &error);
    if (!it->world) give_up(error.cause);
    if (plan->instances) spawn_walls(it, up, down);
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

static void steer(ps_world *world) {
    const char *way = ps_frame(world) / RUN_FRAMES % 2 ? "left" : "right";
    ps_world_set_input(world, (ps_input){.held = ps_action(world, way)});
}

static void step(void *state) {
    const crowd_world *it = state;
    ps_error error;
    if (it->plan.players) steer(it->world);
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
