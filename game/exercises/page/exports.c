/* The marker as the course's page calls it. The answer is JavaScript, and results are JSON. */
#include "../marker/marker.h"

#include <stdarg.h>
#include <stdio.h>

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name))) name
#define IMPORTED(name) __attribute__((import_module("env"), import_name(#name))) name
#else
#define EXPORTED(name) name
#define IMPORTED(name) name
#endif

/* The variables that an answer shares with the world. worker/scope.js has the same order. */
enum { X, Y, VX, VY, CX, CY, CRUSHED, LIFT_X, LIFT_Y, LIFT_VX, LIFT_VY, VARIABLES };
enum { SOLIDS, LEDGES, LIFT };

/* Runs the answer for one frame. False when it ends in an error. */
bool IMPORTED(run_learner)(double *variables);

static struct {
    ps_world *world;
    ps_instance *self, *lift;
    double variables[VARIABLES];
} running;

static void place_lift(void) {
    if (!running.lift) return;
    running.lift->x = ps_round(running.variables[LIFT_X]);
    running.lift->y = ps_round(running.variables[LIFT_Y]);
}

/* For the answer to call while it runs. */
bool EXPORTED(exercise_place_meeting)(int32_t x, int32_t y, int32_t target) {
    place_lift();
    const ps_type *type = target == LEDGES ? &ledge_type : &lift_type;
    return ps_place_meeting(running.world, running.self, x, y,
                            target == SOLIDS ? ps_target_solids() : ps_target_type(type));
}

static void run_answer(ps_world *world, ps_instance *self, int32_t exercise, const void *context) {
    (void)exercise, (void)context;
    running.world = world;
    running.self = self;
    running.lift = ps_first(world, &lift_type);
    const ps_instance lift = running.lift ? *running.lift : (ps_instance){0};
    const double before[VARIABLES] = {self->x,  self->y,  self->vx,      self->vy,
                                      self->cx, self->cy, self->crushed, lift.x,
                                      lift.y,   lift.vx,  lift.vy};
    double *now = running.variables;
    for (size_t i = 0; i < VARIABLES; i++) now[i] = before[i];
    if (!run_learner(now)) ps_fail(world, "your code stopped");
    self->x = ps_round(now[X]);
    self->y = ps_round(now[Y]);
    self->vx = now[VX];
    self->vy = now[VY];
    self->cx = now[CX];
    self->cy = now[CY];
    self->crushed = now[CRUSHED] != 0;
    place_lift();
}

/* It holds two paths of MOST_FRAMES with every number at its longest. */
static char json[1 << 15];
static size_t used;

__attribute__((format(printf, 1, 2))) static void add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(json + used, sizeof json - used, format, arguments);
    va_end(arguments);
    if (length > 0 && used + (size_t)length < sizeof json) used += (size_t)length;
}

static void add_text(const char *key, const char *text) {
    add("\"%s\":\"", key);
    for (; *text; text++) add(*text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    add("\",");
}

static void add_rects(const char *key, const ps_rect *rects, size_t count) {
    add("\"%s\":[", key);
    for (size_t i = 0; i < count; i++)
        add("%s{\"x\":%d,\"y\":%d,\"w\":%d,\"h\":%d}", i ? "," : "", rects[i].x, rects[i].y,
            rects[i].w, rects[i].h);
    add("],");
}

static void add_path(const char *key, const path *taken) {
    add("\"%s\":[", key);
    for (int32_t frame = 0; frame <= taken->frames; frame++) {
        const state *now = &taken->after[frame];
        add("%s[%d,%d,%.17g,%.17g,%.17g,%.17g,%d,%d,%d]", frame ? "," : "", now->box.x, now->box.y,
            now->box.vx, now->box.vy, now->box.cx, now->box.cy, now->crushed, now->lift_x,
            now->lift_y);
    }
    add("],");
}

static void add_examples(int32_t exercise) {
    test_case it;
    add("\"examples\":[");
    for (int32_t number = 0; make_case(exercise, number, &it) && it.example; number++)
        add("%s\"%s\"", number ? "," : "", it.name);
    add("],");
}

/* Runs the answer on one case, or on the first when that number names none. */
const char *EXPORTED(exercise_run)(int32_t exercise, int32_t number) {
    test_case it;
    path right, taken;
    if (!make_case(exercise, number, &it) || !find_right_path(&it, &right))
        return number ? exercise_run(exercise, 0) : "null";
    run_case(&it, (mover){run_answer, NULL}, &taken);
    const int32_t wrong_frame = first_difference(&taken, &right);
    char difference[TEXT_SIZE] = "";
    if (wrong_frame) describe_difference(&taken, &right, wrong_frame, difference);
    used = 0;
    add("{\"room\":{\"w\":%d,\"h\":%d},\"box\":{\"w\":%d,\"h\":%d},", ROOM_W, ROOM_H, BOX_W, BOX_H);
    add_text("name", it.name);
    add_text("difference", difference);
    add_examples(exercise);
    add_rects("walls", it.walls, it.wall_count);
    add_rects("ledges", it.ledges, it.ledge_count);
    add_rects("lifts", &it.lift, it.lift.w > 0);
    add_path("right", &right);
    add_path("taken", &taken);
    add("\"number\":%d,\"wrongFrame\":%d,\"gravity\":%g,\"walk\":%g}", number, wrong_frame,
        it.gravity, it.walk);
    return json;
}

const char *EXPORTED(exercise_mark)(int32_t exercise) {
    const verdict result = mark(exercise, (mover){run_answer, NULL});
    used = 0;
    add("{");
    add_text("mistake", result.mistake ? result.mistake->text : "");
    add("\"certain\":%s,\"cases\":%d,\"passed\":%d,\"failedCase\":%d}",
        result.certain ? "true" : "false", result.cases, result.passed, result.failed_case);
    return json;
}
