/* The crowd in Chipmunk: boxes that cannot turn and that ignore each other. A frame is one unit of
 * time, so speeds need no conversion. */
#include "race.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

typedef struct {
    cpShape *shape;
    double walk;
} walker;

typedef struct {
    cpSpace *space;
    cpShape **ground;
    walker *walkers;
    int32_t ground_count, count, width;
} simulation;

/* A run of full tiles is one box, which is quicker and has no seams to catch on. */
static void add_ground(simulation *it, const crowd *plan) {
    const int32_t columns = plan->width / TILE, total = columns * (ROOM_HEIGHT / TILE);
    char *tiles = crowd_tiles(plan);
    it->ground = need_memory((size_t)total, sizeof(void *));
    for (int32_t i = 0; i < total; i++) {
        ps_vec corners[4];
        cpVect points[4];
        const size_t count =
            tile_outline(tiles[i], i % columns * TILE, i / columns * TILE, corners);
        for (; count == 4 && (i + 1) % columns && tiles[i + 1] == '#'; i++)
            corners[1].x = corners[2].x += TILE;
        for (size_t j = 0; j < count; j++) points[j] = cpv(corners[j].x, corners[j].y);
        if (!count) continue;
        cpShape *shape = cpPolyShapeNew(cpSpaceGetStaticBody(it->space), (int)count, points,
                                        cpTransformIdentity, 0);
        it->ground[it->ground_count++] = cpSpaceAddShape(it->space, shape);
    }
    free(tiles);
}

static void *start(const crowd *plan) {
    simulation *it = need_memory(1, sizeof *it);
    *it = (simulation){.space = cpSpaceNew(), .count = plan->bodies, .width = plan->width};
    cpSpaceSetGravity(it->space, cpv(0, CROWD_GRAVITY));
    cpSpaceSetCollisionBias(it->space, 0.9); /* its default, for a step of 1 and not of 1/60 */
    add_ground(it, plan);
    it->walkers = need_memory((size_t)it->count, sizeof(walker));
    for (int32_t i = 0; i < it->count; i++) {
        const crowd_body from = crowd_body_at(plan, i);
        cpBody *body = cpSpaceAddBody(it->space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpv(from.box.x + from.box.w / 2.0, from.box.y + from.box.h / 2.0));
        cpShape *shape = cpBoxShapeNew(body, from.box.w, from.box.h, 0);
        cpShapeSetFilter(shape, cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
        it->walkers[i] = (walker){cpSpaceAddShape(it->space, shape), from.walk};
    }
    return it;
}

static void turn_at_wall(cpBody *body, cpArbiter *arbiter, void *context) {
    (void)body;
    walker *me = context;
    const double across = cpArbiterGetNormal(arbiter).x;
    if (fabs(across) > 0.9 && across * me->walk > 0) me->walk = -me->walk;
}

static void step(void *state) {
    const simulation *it = state;
    for (int32_t i = 0; i < it->count; i++) {
        walker *me = &it->walkers[i];
        cpBody *body = cpShapeGetBody(me->shape);
        cpBodyEachArbiter(body, turn_at_wall, me);
        cpBodySetVelocity(body, cpv(me->walk, fmin(cpBodyGetVelocity(body).y, CROWD_MAX_FALL)));
    }
    cpSpaceStep(it->space, 1);
}

static uint64_t finish(void *state) {
    simulation *it = state;
    int32_t escaped = 0;
    cpSpaceFree(it->space);
    for (int32_t i = 0; i < it->count; i++) {
        cpBody *body = cpShapeGetBody(it->walkers[i].shape);
        escaped +=
            !cpBBContainsVect(cpBBNew(0, 0, it->width, ROOM_HEIGHT), cpBodyGetPosition(body));
        cpShapeFree(it->walkers[i].shape);
        cpBodyFree(body);
    }
    if (escaped > it->count / 100) give_up("Chipmunk's bodies left the room");
    for (int32_t i = 0; i < it->ground_count; i++) cpShapeFree(it->ground[i]);
    free(it->ground);
    free(it->walkers);
    free(it);
    return 0;
}

const simulator chipmunk = {start, step, finish};
