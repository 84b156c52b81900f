#include "movers.h"

#include <stdlib.h>

enum { THROW_FRAMES = 120 };
#define MEAN_PACE 3.25 /* the crowd's */

typedef struct {
    ps_runner runner;
    double pace;
} jogger;

/* It keeps its pace, and turns where a wall has stopped it. */
static void jog(ps_world *world, ps_instance *self) {
    jogger *me = ps_vars(self);
    if (me->runner.attached && me->runner.speed == 0) me->pace = -me->pace;
    me->runner.speed = me->pace;
    ps_event_inherited(world);
}

static const ps_type jogger_type = {
    .name = "jogger", .parent = &ps_runner_type, .vars_size = sizeof(jogger), .step = jog};

typedef struct {
    crowd plan;
    const ps_type *type;
    int32_t count;
    ps_assets *assets;
    ps_world *world;
    ps_id *ids;
} field;

static void *start(const crowd *plan, const ps_type *type, int32_t count) {
    field *it = need_memory(1, sizeof *it);
    *it = (field){*plan, type, count, .assets = ps_assets_create(NULL),
                  .ids = need_memory((size_t)count, sizeof(ps_id))};
    const ps_rect room = {0, 0, plan->width, ROOM_HEIGHT};
    const bool ok = it->assets && ps_assets_add_builtins(it->assets, NULL) &&
                    ps_assets_add_type(it->assets, type, NULL);
    ps_terrain *terrain = ok ? ps_assets_add_room(it->assets, "crowd", room, NULL) : NULL;
    if (!terrain) give_up("the room cannot be made");
    crowd_paint(plan, terrain);
    ps_world_options options = ps_default_world_options();
    options.plain = plan->plain;
    it->world = ps_world_create(it->assets, &options, NULL);
    for (int32_t i = 0; i < count; i++) {
        const crowd_body from = crowd_body_at(plan, i);
        const int32_t x = 2 * TILE + scatter(i, 20, plan->width - 4 * TILE);
        ps_instance *made = it->world ? ps_spawn(it->world, type, x, from.box.y + TILE) : NULL;
        if (!made) give_up("cannot spawn an instance");
        it->ids[i] = ps_id_of(made);
        made->vx = from.walk;
        if (type == &ps_body_type)
            *(ps_body *)ps_vars(made) = (ps_body){.gravity = CROWD_GRAVITY,
                                                  .max_fall = CROWD_MAX_FALL,
                                                  .walk = MEAN_PACE,
                                                  .turn = true};
        if (type != &jogger_type) continue;
        jogger *its = ps_vars(made);
        its->pace = count > 1 ? from.walk : MEAN_PACE;
        its->runner.controlled = count == 1;
    }
    return it;
}

/* A ball is thrown every two seconds, so it flies, bounces and rolls. */
static void throw_balls(const field *it) {
    const int32_t frame = (int32_t)ps_frame(it->world);
    for (int32_t i = frame % THROW_FRAMES; i < it->count; i += THROW_FRAMES) {
        ps_instance *ball = ps_get(it->world, it->ids[i]);
        ball->vx = crowd_body_at(&it->plan, frame + i).walk;
        ball->vy = -scatter(frame + i, 21, 60) / 10.0;
    }
}

static void step(void *state) {
    const field *it = state;
    for (int32_t done = 0; done < it->plan.bodies; done += it->count) {
        if (it->type == &ps_ball_type) throw_balls(it);
        if (!ps_world_step(it->world, NULL)) give_up("a step failed");
    }
}

static uint64_t finish(void *state) {
    field *it = state;
    uint64_t digest = 0;
    PS_WITH (it->world, it->type, one) {
        if (one->y < 0 || one->y > ROOM_HEIGHT) give_up("something has left the room");
        digest = digest_place(digest, one->x, one->y);
    }
    ps_world_destroy(it->world);
    ps_assets_destroy(it->assets);
    free(it->ids);
    free(it);
    return digest;
}

static void *start_runners(const crowd *plan) { return start(plan, &jogger_type, plan->bodies); }
static void *start_balls(const crowd *plan) { return start(plan, &ps_ball_type, plan->bodies); }
static void *start_runner(const crowd *plan) { return start(plan, &jogger_type, 1); }
static void *start_ball(const crowd *plan) { return start(plan, &ps_ball_type, 1); }
static void *start_walker(const crowd *plan) { return start(plan, &ps_body_type, 1); }

const simulator lone_walker = {start_walker, step, finish};
const simulator runners = {start_runners, step, finish}, balls = {start_balls, step, finish};
const simulator lone_runner = {start_runner, step, finish}, lone_ball = {start_ball, step, finish};
