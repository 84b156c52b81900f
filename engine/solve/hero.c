/* Finds the instance that the input steers, whatever its type. */
#include "pixelstep/objects.h"
#include "solve/search.h"
#include "world/view/protagonist.h"

#include <stdlib.h>

enum { TRIAL_FRAMES = 30 };

static bool is_another_seats(const ps_instance *instance, int32_t seat) {
    const ps_player *player = ps_is(instance, &ps_player_type) ? ps_vars(instance) : NULL;
    return player && player->seat != seat + 1 && player->seat != PS_ANY_SEAT;
}

const ps_instance *psi_hero_in(const ps_world *world, const psi_hero *hero) {
    const ps_instance *instance = psi_by_id(world, hero->id);
    if (!instance) instance = psi_protagonist(world, hero->type);
    if (!is_another_seats(instance, hero->seat)) return instance;
    PSI_EACH (world, &ps_player_type, player) {
        if (!is_another_seats(player, hero->seat)) return player;
    }
    return instance;
}

psi_ivec psi_middle_of(ps_world *world, const ps_instance *instance) {
    const ps_rect box = instance ? ps_bbox(world, instance) : (ps_rect){0};
    return (psi_ivec){box.x + box.w / 2, box.y + box.h / 2};
}

typedef struct {
    ps_id id;
    psi_ivec idle;   /* where it gets to with no input */
    int32_t answers; /* to how many actions */
} candidate;

static bool try_holding(psi_search *search, ps_world *world, uint32_t held, candidate *candidates,
                        size_t count) {
    for (int32_t frame = 0; frame < TRIAL_FRAMES; frame++)
        if (!psi_search_step(search, world, held)) return false;
    for (candidate *it = candidates; it < candidates + count; it++) {
        const ps_instance *instance = psi_by_id(world, it->id);
        if (instance && !held) it->idle = (psi_ivec){instance->x, instance->y};
        it->answers += instance && (instance->x != it->idle.x || instance->y != it->idle.y);
    }
    return true;
}

typedef struct {
    ps_id id;
    int32_t seat, score, answers;
} choice;

/* Of those that answer, a player comes before what it pushes, and the goal's before another. */
static int32_t score_of(ps_world *world, const psi_test *goal, const ps_instance *instance) {
    const bool has_two = goal->relation == PSI_MEETS || goal->relation == PSI_MISSES;
    return 1 + (has_two && instance == psi_by_name(world, goal->right.name)) +
           2 * (instance == psi_by_name(world, goal->left.name)) +
           4 * ps_is(instance, &ps_player_type);
}

/* Tries each action of the search's seat, and improves on `best` if it can. */
static bool try_seat(psi_search *search, ps_world *world, const ps_snapshot *start, choice *best) {
    candidate *candidates = psi_alloc(world->living, sizeof(candidate), &search->error);
    bool ok = candidates != NULL;
    size_t count = 0;
    PSI_EACH (world, NULL, instance) {
        if (ok && !is_another_seats(instance, search->seat)) candidates[count++].id = instance->id;
    }
    for (size_t action = 0;
         ok && action <= world->assets->actions.list.count && psi_search_may_go_on(search);
         action++)
        ok = try_holding(search, world, action ? 1U << (action - 1) : 0, candidates, count) &&
             ps_world_restore(world, start, &search->error);
    for (size_t i = 0; ok && i < count; i++) {
        const int32_t score =
            score_of(world, &search->scene->goal, psi_by_id(world, candidates[i].id));
        /* One seat may push another's hero about, but its own does more with it. */
        const bool more = candidates[i].id == best->id && candidates[i].answers > best->answers;
        if (candidates[i].answers && (score > best->score || more))
            *best = (choice){candidates[i].id, search->seat, score, candidates[i].answers};
    }
    free(candidates);
    return ok;
}

bool psi_find_hero(psi_search *search, ps_world *world, psi_hero *hero) {
    ps_snapshot *start = ps_world_save(world, &search->error);
    bool ok = start != NULL;
    choice best = {.seat = psi_max(search->wanted_seat - 1, 0)};
    /* The first seat's trial shows which others the game listens to. */
    for (search->seat = 0; ok && search->seat < PS_SEATS; search->seat++)
        if (search->wanted_seat ? search->seat + 1 == search->wanted_seat
                                : !search->seat || world->front.seats_read >> search->seat & 1)
            ok = try_seat(search, world, start, &best);
    ps_snapshot_destroy(start);
    search->seat = hero->seat = best.seat;
    if (!ok) return false;
    const ps_instance *instance =
        best.id ? psi_by_id(world, best.id) : psi_protagonist(world, NULL);
    if (!instance) instance = psi_by_name(world, search->scene->goal.left.name);
    if (instance)
        *hero = (psi_hero){instance->id, psi_instance_kind(instance)->type,
                           psi_middle_of(world, instance), best.seat};
    return true;
}
