/* Finds the instance that the input steers, whatever its type. */
#include "pixelstep/objects.h"
#include "solve/search.h"
#include "world/view/protagonist.h"

#include <stdlib.h>

enum { TRIAL_FRAMES = 30 };

const ps_instance *psi_hero_in(const ps_world *world, const psi_hero *hero) {
    const ps_instance *instance = psi_by_id(world, hero->id);
    return instance ? instance : psi_protagonist(world, hero->type);
}

psi_ivec psi_middle_of(ps_world *world, const ps_instance *instance) {
    const ps_rect box = instance ? ps_bbox(world, instance) : (ps_rect){0};
    return (psi_ivec){box.x + box.w / 2, box.y + box.h / 2};
}

typedef struct {
    ps_id id;
    psi_ivec idle; /* where it gets to with no input */
    bool steered;
} candidate;

static bool try_holding(psi_search *search, ps_world *world, uint32_t held, candidate *candidates,
                        size_t count) {
    for (int32_t frame = 0; frame < TRIAL_FRAMES; frame++)
        if (!psi_search_step(search, world, held)) return false;
    for (candidate *it = candidates; it < candidates + count; it++) {
        const ps_instance *instance = psi_by_id(world, it->id);
        if (instance && !held) it->idle = (psi_ivec){instance->x, instance->y};
        it->steered |= instance && (instance->x != it->idle.x || instance->y != it->idle.y);
    }
    return true;
}

/* Of those that answer, a player comes before what it pushes, and the goal's before another. */
static const ps_instance *choose(ps_world *world, const psi_test *goal, const candidate *candidates,
                                 size_t count) {
    const ps_instance *named = psi_by_name(world, goal->left.name),
                      *best = psi_protagonist(world, NULL);
    int32_t best_score = 0;
    for (const candidate *it = candidates; it < candidates + count; it++) {
        const ps_instance *instance = psi_by_id(world, it->id);
        const int32_t score = 1 + (instance == named) + 2 * ps_is(instance, &ps_player_type);
        if (!it->steered || score <= best_score) continue;
        best_score = score;
        best = instance;
    }
    return best ? best : named;
}

bool psi_find_hero(psi_search *search, ps_world *world, psi_hero *hero) {
    ps_snapshot *start = ps_world_save(world, &search->error);
    candidate *candidates = psi_alloc(world->living, sizeof(candidate), &search->error);
    bool ok = start && candidates;
    size_t count = 0;
    PSI_EACH (world, NULL, instance) {
        if (ok) candidates[count++].id = instance->id;
    }
    for (size_t action = 0; ok && action <= world->assets->actions.list.count; action++)
        ok = psi_search_may_go_on(search)
                 ? try_holding(search, world, action ? 1U << (action - 1) : 0, candidates, count) &&
                       ps_world_restore(world, start, &search->error)
                 : true;
    const ps_instance *instance = ok ? choose(world, search->goal, candidates, count) : NULL;
    if (instance)
        *hero = (psi_hero){instance->id, psi_instance_kind(instance)->type,
                           psi_middle_of(world, instance)};
    free(candidates);
    ps_snapshot_destroy(start);
    return ok;
}
