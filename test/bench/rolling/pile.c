/* Balls dropped in a pit, against Chipmunk with sleeping on, and asleep, against walkers. */
#include "movers.h"

#ifdef HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif
#include <stdlib.h>

enum { PIT_WIDTH = 400, PIT_DEPTH = 1000, WALL = 16, BALL = 16, PITCH = 20, SETTLED = 1800 };

/* In rows from the floor up, each a little off its place so that the columns topple. */
static ps_vec ball_at(int32_t i) {
    const int32_t columns = PIT_WIDTH / PITCH, row = i / columns;
    return (ps_vec){i % columns * PITCH + PITCH / 2.0 + (i * i + row) % 3 - 1,
                    PIT_DEPTH - (row + 1) * PITCH};
}

typedef struct {
    ps_assets *assets;
    ps_world *world;
} pit;

static void *start_pit(const crowd *plan) {
    pit *it = need_memory(1, sizeof *it);
    const ps_rect room = {-WALL, 0, PIT_WIDTH + 2 * WALL, PIT_DEPTH + WALL};
    it->assets = ps_assets_create(NULL);
    bool ok = it->assets && ps_assets_add_builtins(it->assets, NULL);
    ps_terrain *terrain = ok ? ps_assets_add_room(it->assets, "pit", room, NULL) : NULL;
    ok = terrain &&
         ps_terrain_fill(terrain, PS_SOLID, ps_shape_rect(room.x, room.y, room.w, room.h), NULL) &&
         ps_terrain_carve(terrain, ps_shape_rect(0, 0, PIT_WIDTH, PIT_DEPTH), NULL);
    for (int32_t i = 0; ok && i < plan->bodies; i++)
        ok = ps_assets_place(it->assets, &ps_ball_type, NULL, (int32_t)ball_at(i).x,
                             (int32_t)ball_at(i).y, NULL, NULL);
    it->world = ok ? ps_world_create(it->assets, NULL, NULL) : NULL;
    if (!it->world) give_up("the pit cannot be made");
    return it;
}

static void step_pit(void *state) {
    const pit *it = state;
    if (!ps_world_step(it->world, NULL)) give_up("a step failed");
}

static void *start_settled_pit(const crowd *plan) {
    void *it = start_pit(plan);
    for (int32_t frame = 0; frame < SETTLED; frame++) step_pit(it);
    return it;
}

static uint64_t finish_pit(void *state) {
    pit *it = state;
    PS_WITH (it->world, &ps_ball_type, ball) {
        const ps_ball *me = ps_vars(ball);
        if (!me->support) give_up("the pile has not come to rest");
    }
    const uint64_t digest = ps_world_hash(it->world);
    ps_world_destroy(it->world);
    ps_assets_destroy(it->assets);
    free(it);
    return digest;
}

const simulator falling_pile = {start_pit, step_pit, finish_pit};
const simulator sleeping_pile = {start_settled_pit, step_pit, finish_pit};

#ifdef HAVE_CHIPMUNK
typedef struct {
    cpSpace *space;
    cpShape **shapes; /* three walls, and then the balls */
    int32_t count;
} space_pit;

/* Chipmunk multiplies the friction and the elasticity of two shapes. */
static void add_shape(space_pit *it, cpShape *shape) {
    cpShapeSetFriction(shape, sqrt(0.06));
    cpShapeSetElasticity(shape, sqrt(0.6));
    it->shapes[it->count++] = cpSpaceAddShape(it->space, shape);
}

/* A frame is one unit of time. The balls cannot spin, as the engine's do not. */
static void *start_space(const crowd *plan) {
    const cpBB walls[] = {{-WALL, 0, 0, PIT_DEPTH},
                          {PIT_WIDTH, 0, PIT_WIDTH + WALL, PIT_DEPTH},
                          {-WALL, PIT_DEPTH, PIT_WIDTH + WALL, PIT_DEPTH + 4 * WALL}};
    space_pit *it = need_memory(1, sizeof *it);
    it->space = cpSpaceNew();
    it->shapes = need_memory((size_t)plan->bodies + 3, sizeof(void *));
    cpSpaceSetGravity(it->space, cpv(0, 0.25));
    cpSpaceSetCollisionBias(it->space, 0.9);
    cpSpaceSetSleepTimeThreshold(it->space, 30);
    for (int32_t i = 0; i < 3; i++)
        add_shape(it, cpBoxShapeNew2(cpSpaceGetStaticBody(it->space), walls[i], 0));
    for (int32_t i = 0; i < plan->bodies; i++) {
        cpBody *body = cpSpaceAddBody(it->space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpv(ball_at(i).x, ball_at(i).y));
        add_shape(it, cpCircleShapeNew(body, BALL / 2.0, cpvzero));
    }
    return it;
}

static void step_space(void *state) { cpSpaceStep(((space_pit *)state)->space, 1); }

static uint64_t finish_space(void *state) {
    space_pit *it = state;
    cpSpaceFree(it->space);
    for (int32_t i = 0; i < it->count; i++) {
        cpBody *body = cpShapeGetBody(it->shapes[i]);
        cpShapeFree(it->shapes[i]);
        if (i >= 3) cpBodyFree(body);
    }
    free(it->shapes);
    free(it);
    return 0;
}

const simulator chipmunk_pile = {start_space, step_space, finish_space};
#endif
