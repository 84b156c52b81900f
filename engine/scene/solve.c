/* The search keeps a snapshot of the first arrival at each coarse place. It goes back to the place
 * that has been tried least, plays at random from there, and keeps whatever is new. */
#include "scene/solve.h"
#include "physics/mover.h"
#include "pixelstep/math.h"
#include "pixelstep/objects.h"
#include "pixelstep/snapshot.h"

#include <stdlib.h>

enum {
    LEGS_IN_A_TRY = 6,
    MAX_PLACES = 1 << 18,
    MAX_SNAPSHOT_BYTES = 384 << 20,
    MAX_STEPS = 1 << 22,
    BEYOND_ROOM = 64
};
enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, JUMP = 16 };

/* One leg of the tree of all that has been tried. */
typedef struct {
    int32_t parent;
    psi_leg leg;
} step;

typedef struct {
    uint64_t key;
    ps_snapshot *snapshot;
    int32_t step;
    int32_t tries;
    int64_t frame;
    double distance;
} place;

typedef struct {
    psi_search *search;
    ps_world *world;
    uint64_t random;
    PSI_ARRAY(step) steps;
    PSI_ARRAY(place) places;
    int32_t *table; /* of places by key, plus one */
    size_t bytes;
    int32_t tries_since_news, stale_rounds;
} explorer;

static uint32_t below(explorer *it, size_t bound) {
    return (uint32_t)(psi_next_random(&it->random) % bound);
}

static psi_slot *first_living(const ps_world *world, const ps_type *type) {
    const psi_list *members = psi_members(world, type);
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i]->alive) return members->items[i];
    return NULL;
}

psi_slot *psi_protagonist(const ps_world *world, const ps_type *preferred) {
    const ps_type *const types[] = {preferred, &ps_player_type, &ps_runner_type, &ps_body_type};
    psi_slot *slot = NULL;
    for (size_t i = !preferred; !slot && i < PSI_COUNT(types); i++)
        slot = first_living(world, types[i]);
    return slot;
}

static uint64_t mix_position(uint64_t key, const psi_slot *slot, int32_t grain) {
    const ps_instance *self = &slot->self;
    key = psi_mix(key, (uint64_t)psi_floor((double)self->x / grain) << 32 ^
                           (uint32_t)psi_floor((double)self->y / grain));
    const int32_t pace = psi_clamp(ps_round(self->vx / 4), -3, 3);
    return psi_mix(key,
                   (uint64_t)((ps_sign(self->vy) + 1) * 8 + pace + 4) << 8 | self->move.layers);
}

/* Coarse enough to be few, and fine enough that each step towards the goal is a new one. It is 0
 * where nothing is to be gained. */
static uint64_t key_of(const explorer *it) {
    ps_world *world = it->world;
    const psi_test *goal = it->search->goal;
    psi_slot *named = psi_named(world, goal->left.name), *lead = psi_protagonist(world, NULL);
    if (!lead) lead = named ? named : first_living(world, NULL);
    uint64_t key = psi_mix(1, (uint64_t)world->state.room);
    if (!lead) return psi_mix(key, (uint64_t)world->state.frame / 60) | 1;
    const ps_rect box = psi_box_of(world, lead);
    if (!psi_rects_meet((ps_rect){box.x, box.y, box.w + 1, box.h + 1},
                        psi_rect_grow(world->terrain->bounds, BEYOND_ROOM, BEYOND_ROOM)))
        return 0;
    key = mix_position(psi_mix(key, lead->kind->index), lead,
                       psi_max(psi_min(box.w, box.h) * 3 / 4, 8));
    if (named && named != lead) key = mix_position(key, named, 16);
    /* A door that has opened, or a goal that has come nearer, makes old ground new. */
    key = psi_mix(key, world->lists[PSI_SOLID_LIST].count);
    const psi_variable *counted = goal->left.variable;
    if (goal->relation <= PSI_AT_LEAST && (!counted || counted->offset >= sizeof(psi_slot)))
        key = psi_mix(key, (uint64_t)ps_round(psi_test_distance(world, goal)));
    /* Once the ground has been covered, the time of arrival counts too: for lifts and doors. */
    if (it->stale_rounds > 0)
        key = psi_mix(psi_mix(key, world->living),
                      (uint64_t)world->state.frame / 45 % (uint64_t)it->stale_rounds);
    return key | 1;
}

static int32_t *entry_for(const explorer *it, uint64_t key) {
    for (uint64_t at = key >> 1;; at++) {
        int32_t *entry = &it->table[at % (2 * MAX_PLACES)];
        if (!*entry || it->places.items[*entry - 1].key == key) return entry;
    }
}

/* Keeps the world if its place is new, or if it got there much sooner. */
static bool visit(explorer *it, int32_t last_step, bool *kept) {
    const uint64_t key = key_of(it);
    int32_t *entry = entry_for(it, key);
    const int64_t frame = it->world->state.frame;
    const bool full = it->places.count == MAX_PLACES || it->bytes > MAX_SNAPSHOT_BYTES;
    if (!key || (*entry ? frame + 30 >= it->places.items[*entry - 1].frame : full)) return true;
    if (!*entry) {
        if (!PSI_PUSH(it->places, (place){.key = key}, &it->search->error)) return false;
        *entry = (int32_t)it->places.count;
        it->bytes += it->world->living * (sizeof(psi_slot) + 64) + 2048;
        it->tries_since_news = 0;
    }
    place *here = &it->places.items[*entry - 1];
    ps_snapshot_destroy(here->snapshot);
    *here = (place){key,   ps_world_save(it->world, &it->search->error),  last_step, here->tries,
                    frame, psi_test_distance(it->world, it->search->goal)};
    *kept = true;
    return here->snapshot != NULL;
}

/* The best of a few at random. Half the time they are drawn from the newest, at the frontier. */
static place *pick(explorer *it) {
    const size_t count = it->places.count;
    const uint32_t style = below(it, 4);
    const size_t span = style < 2 && count > 48 ? 48 : count;
    place *best = NULL;
    for (int32_t i = 0; i < 12; i++) {
        place *other = &it->places.items[count - 1 - below(it, span)];
        const bool by_distance = style == 3 && best && other->distance != best->distance &&
                                 other->tries < 8 + best->tries;
        if (!best || (by_distance ? other->distance < best->distance : other->tries < best->tries))
            best = other;
    }
    return best;
}

/* Like a person at the keys: mostly carrying on in one direction, with jumps. */
static psi_leg random_leg(explorer *it, uint32_t before) {
    static const uint32_t ways[] = {LEFT, RIGHT, LEFT, RIGHT, RIGHT, 0};
    uint32_t held = below(it, 3) && (before & (LEFT | RIGHT)) ? before & (LEFT | RIGHT)
                                                              : ways[below(it, PSI_COUNT(ways))];
    if (below(it, 5) < (before & JUMP ? 1 : 3)) held |= JUMP;
    if (!below(it, 5)) held |= below(it, 2) ? UP : DOWN;
    for (size_t bit = 5; bit < it->world->assets->actions.list.count; bit++)
        if (!below(it, 5)) held |= 1U << bit;
    if (!below(it, 16)) return (psi_leg){0, 10 + (int32_t)below(it, 50)};
    return (psi_leg){held, 1 + (int32_t)below(it, below(it, 2) ? 8 : 24)};
}

int32_t psi_run_leg(psi_search *search, ps_world *world, psi_leg leg, bool *reached) {
    ps_world_set_input(world, (ps_input){.held = leg.held});
    for (int32_t frame = 1; frame <= leg.frames; frame++) {
        search->progress.frames_run++;
        if (!psi_scene_step(search->scene, world, false, &search->error)) return -1;
        *reached = psi_test_holds(world, search->goal);
        if (*reached) return frame;
    }
    return leg.frames;
}

static bool keep_route(explorer *it, int32_t last) {
    psi_route *route = &it->search->route;
    size_t count = 0;
    for (int32_t at = last; at >= 0; at = it->steps.items[at].parent) count++;
    if (!PSI_RESERVE(*route, count, &it->search->error)) return false;
    route->count = count;
    for (int32_t at = last; at >= 0; at = it->steps.items[at].parent)
        route->items[--count] = it->steps.items[at].leg;
    return true;
}

static psi_way lead_middle(ps_world *world) {
    psi_slot *lead = psi_protagonist(world, NULL);
    const ps_rect box = lead ? psi_box_of(world, lead) : (ps_rect){0};
    return (psi_way){box.x + box.w / 2, box.y + box.h / 2};
}

static bool try_from(explorer *it, place *start) {
    psi_search *search = it->search;
    start->tries++;
    int32_t last = start->step;
    size_t wanted_steps = it->steps.count;
    if (!ps_world_restore(it->world, start->snapshot, &search->error)) return false;
    for (int32_t legs = 0; legs < LEGS_IN_A_TRY && key_of(it) && it->steps.count < MAX_STEPS;
         legs++) {
        psi_leg leg = random_leg(it, it->world->state.input.held);
        leg.frames = psi_run_leg(search, it->world, leg, &search->found);
        if (leg.frames < 0 || !PSI_PUSH(it->steps, ((step){last, leg}), &search->error))
            return false;
        last = (int32_t)it->steps.count - 1;
        if (search->found) return keep_route(it, last);
        bool kept = false;
        if (!visit(it, last, &kept)) return false;
        if (!kept) continue;
        wanted_steps = it->steps.count;
        const psi_way at = lead_middle(it->world);
        if (it->world->state.room == search->scene->room && search->reached.count < MAX_PLACES &&
            !PSI_PUSH(search->reached, ((psi_stroke){at.x - 1, at.y, at.x + 1, at.y}),
                      &search->error))
            return false;
    }
    it->steps.count = wanted_steps;
    return true;
}

static bool explore(explorer *it) {
    psi_search *search = it->search;
    bool kept = false;
    search->found = psi_test_holds(it->world, search->goal);
    if (search->found) return true;
    if (!visit(it, -1, &kept)) return false;
    while (kept && !search->found && search->go_on(search->context, search->progress)) {
        if (!try_from(it, pick(it))) return false;
        search->progress.places = it->places.count;
        if (++it->tries_since_news < 300) continue;
        it->tries_since_news = 0;
        it->stale_rounds = psi_min(it->stale_rounds * 2 + 1, 63);
    }
    return !search->found || psi_shrink(search, it->world);
}

bool psi_solve(psi_search *search) {
    explorer it = {.search = search, .random = search->seed};
    it.world = psi_scene_start(search->scene, false, &search->error);
    it.table = it.world ? psi_alloc(2 * MAX_PLACES, sizeof *it.table, &search->error) : NULL;
    const bool ok = it.table && explore(&it);
    for (size_t i = 0; i < it.places.count; i++) ps_snapshot_destroy(it.places.items[i].snapshot);
    free(it.places.items);
    free(it.steps.items);
    free(it.table);
    ps_world_destroy(it.world);
    return ok || psi_fail_at(&search->error, search->scene->path, 0);
}
