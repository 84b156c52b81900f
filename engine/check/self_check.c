/* A global shows in one of two ways. One that changes with each step makes two copies of a frame go
 * different ways. One that is set once is still set when the run is rewound to its start. */
#include "check/self_check.h"
#include "trace/trace.h"
#include "world/compare.h"

#define OUTSIDE "the game keeps state outside its world, perhaps in a global"

typedef struct {
    const psi_scene *scene;
    psi_run_position *position;
    ps_world *world; /* goes on from frame to frame */
    ps_world *copy;  /* is made afresh in each */
    psi_comparer first_run;
    bool impure;
    ps_error *error;
} checker;

static bool report_impure(checker *it, int64_t frame, const char *charge, const char *evidence) {
    it->impure = true;
    return PSI_FAIL(it->error, PS_ERROR_USAGE, "frame %lld: %s: %.800s", (long long)frame, charge,
                    evidence);
}

static ps_world *restored(const checker *it, const ps_snapshot *snapshot, bool plain) {
    ps_world *world = snapshot ? psi_scene_blank_world(it->scene, plain, it->error) : NULL;
    if (world && ps_world_restore(world, snapshot, it->error)) return world;
    ps_world_destroy(world);
    return NULL;
}

static bool agree(checker *it, const char *charge) {
    char difference[600];
    return !psi_worlds_differ(it->world, it->copy, difference, sizeof difference) ||
           report_impure(it, ps_frame(it->world), charge, difference);
}

/* Every draw event runs, whatever is in view. */
static bool draw_copy(checker *it) {
    static const char charge[] = "drawing changed the simulation";
    enum { SIDE = 8 };
    uint8_t pixels[SIDE * SIDE * 4] = {0};
    const ps_rect room = ps_room_bounds(it->copy);
    it->position->world = it->copy;
    /* The first run heard every request for sound but those of draw events. */
    it->copy->audio = it->scene->audio;
    it->copy->sound_context = it->scene->sound_context;
    const bool drawn =
        ps_world_draw(it->copy, (ps_rect){room.x, room.y, SIDE, SIDE}, pixels, it->error);
    it->copy->audio = NULL;
    if (drawn) return agree(it, charge);
    return it->error->status == PS_ERROR_USAGE &&
           report_impure(it, ps_frame(it->copy), charge, it->copy->error.cause);
}

static bool step(const checker *it, ps_world *world) {
    it->position->world = world;
    return psi_scene_step(it->scene, world, true, it->error);
}

static bool check_frame(checker *it, bool last) {
    ps_snapshot *snapshot = ps_world_save(it->world, it->error);
    /* For one frame, the fast path's caches would cost more than they save. */
    it->copy = restored(it, snapshot, true);
    ps_snapshot_destroy(snapshot);
    const bool ok = it->copy && draw_copy(it) &&
                    (last || (step(it, it->world) && step(it, it->copy) &&
                              agree(it, OUTSIDE ": two runs from one snapshot differ")));
    it->position->world = NULL;
    ps_world_destroy(it->copy);
    return ok;
}

static bool repeats_first_run(checker *it, bool last) {
    const psi_difference *difference = &it->first_run.first;
    return psi_compare_frame(&it->first_run, it->world, last, it->error) &&
           (!difference->found ||
            report_impure(it, difference->frame, OUTSIDE, difference->message));
}

psi_verdict psi_self_check(const psi_scene *scene, const ps_snapshot *start, char *trace,
                           bool plain, psi_run_position *position, ps_error *error) {
    checker it = {.scene = scene, .position = position, .error = error};
    it.world = restored(&it, start, plain);
    bool ok = it.world && (!trace || psi_comparer_begin(&it.first_run, scene, trace, "", error));
    it.first_run.source = "the run before it was rewound";
    for (int32_t frame = 0; ok && frame <= scene->frames; frame++)
        ok = (!trace || repeats_first_run(&it, frame == scene->frames)) &&
             check_frame(&it, frame == scene->frames);
    psi_comparer_free(&it.first_run);
    ps_world_destroy(it.world);
    return ok ? PSI_PASSED : it.impure ? PSI_FAILED : PSI_BAD_INPUT;
}
