/* Which instances are pickups, and when a run has collected one. */
#include "audit/parts.h"
#include "base/names.h"

#include <stdlib.h>

enum {
    TRIAL_FRAMES = 45, /* long enough for one that fades away */
    BOBBING = 8        /* pixels that a pickup may move by itself */
};

static bool name_kinds(psi_audit *audit) {
    const ps_assets *assets = audit->scene->assets;
    for (const char *rest = audit->collect; *rest; rest += *rest == ',') {
        char name[200];
        rest = psi_skip_spaces(rest);
        size_t length = strcspn(rest, ",");
        const char *start = rest;
        rest += length;
        while (length && start[length - 1] == ' ') length--;
        snprintf(name, sizeof name, "%.*s", (int)length, start);
        if (strcmp(name, "none") == 0 && psi_names_find(&assets->type_names, name) < 0) continue;
        ps_error error;
        const psi_kind *kind = psi_kind_named(assets, name, &error);
        if (!kind) return PSI_FAIL(&audit->error, error.status, "--collect: %.900s", error.cause);
        if (!PSI_PUSH(audit->pickup_kinds, kind, &audit->error)) return false;
    }
    return true;
}

/* Plays a little with no input, and says whether an instance goes while the hero stays well. Play
 * might never come to this, so an error is not held against the game. */
static bool goes_soon(const psi_audit *audit, psi_search trial, ps_world *world, ps_id id) {
    psi_spot spot = *psi_spot_at(&audit->graph, 0);
    const uint64_t entry = spot.entry;
    for (int32_t frame = 0; frame < TRIAL_FRAMES; frame++) {
        if (!psi_search_step(&trial, world, 0) || psi_locate(audit, world, &spot) == PSI_DIES ||
            spot.entry != entry || spot.standing == PSI_HERO_IS_GONE)
            return false;
        if (!psi_by_id(world, id)) return true;
    }
    return false;
}

/* A pickup stays where it is when it is left alone, and goes when the hero is put on it. */
static bool is_pickup(const psi_audit *audit, psi_search *search, ps_world *world, ps_id id) {
    const ps_snapshot *start = audit->graph.visits.items[0].snapshot;
    const psi_ivec at = psi_middle_of(world, psi_by_id(world, id));
    const bool stays = !goes_soon(audit, *search, world, id) && psi_by_id(world, id) &&
                       psi_between(at, psi_middle_of(world, psi_by_id(world, id))) <= BOBBING;
    if (!ps_world_restore(world, start, &search->error) || !stays) return false;
    ps_instance *hero = ps_get(world, audit->hero.id);
    hero->x += at.x - audit->hero.start.x;
    hero->y += at.y - audit->hero.start.y;
    const bool goes = goes_soon(audit, *search, world, id);
    return ps_world_restore(world, start, &search->error) && goes;
}

static bool infer_kinds(psi_audit *audit, psi_search *search, ps_world *world) {
    enum { TRIALS = 3 }; /* of each kind, since one may lie in a wall or over a fire */
    const ps_assets *assets = world->assets;
    for (size_t i = 0; psi_by_id(world, audit->hero.id) && i < assets->kinds.count; i++) {
        const psi_kind *kind = assets->kinds.items[i];
        ps_id ids[TRIALS];
        size_t count = 0;
        PSI_EACH (world, kind->type, it) {
            if (count < TRIALS && psi_instance_kind(it) == kind && it->id != audit->hero.id &&
                !ps_is_solid(it))
                ids[count++] = it->id;
        }
        bool goes = false;
        while (count && !goes) goes = is_pickup(audit, search, world, ids[--count]);
        if (search->error.status != PS_OK) return audit->error = search->error, false;
        if (goes && !PSI_PUSH(audit->pickup_kinds, kind, &audit->error)) return false;
    }
    return true;
}

static bool is_wanted(const psi_audit *audit, const psi_kind *kind) {
    for (size_t i = 0; i < audit->pickup_kinds.count; i++)
        if (psi_kind_is(kind, audit->pickup_kinds.items[i]->type)) return true;
    return false;
}

static bool add_pickup(psi_audit *audit, psi_pickup pickup, const char *label) {
    snprintf(pickup.label, sizeof pickup.label, "%s", label);
    if (!PSI_PUSH(audit->pickups, pickup, &audit->error)) return false;
    if (pickup.placement >= 0)
        audit->pickup_by_placement[pickup.placement] = (int32_t)audit->pickups.count;
    return true;
}

/* Those that code has made come first. */
static bool list_present(psi_audit *audit, ps_world *world, bool placed) {
    char label[PSI_LABEL_SIZE];
    PSI_EACH (world, NULL, it) {
        if ((psi_placement_of(it) >= 0) != placed || it->id == audit->hero.id ||
            !is_wanted(audit, psi_instance_kind(it)))
            continue;
        if (!add_pickup(audit,
                        (psi_pickup){psi_placement_of(it),
                                     it->id,
                                     psi_instance_kind(it),
                                     world->state.room,
                                     {it->x, it->y},
                                     .collected = false},
                        psi_label(world, it, label)))
            return false;
    }
    return true;
}

bool psi_list_pickups(psi_audit *audit, psi_search *search, ps_world *world) {
    const ps_assets *assets = world->assets;
    audit->pickup_by_placement =
        psi_alloc(assets->placed.count + 1, sizeof(int32_t), &audit->error);
    bool ok = audit->pickup_by_placement &&
              (audit->collect ? name_kinds(audit) : infer_kinds(audit, search, world)) &&
              list_present(audit, world, false) && list_present(audit, world, true);
    for (int32_t number = 0; ok && number < (int32_t)assets->placed.count; number++) {
        const psi_room *room = psi_placed_as(assets, number).room;
        const psi_placement *it = psi_placement_numbered(assets, number);
        if (!room || room->number == world->state.room || !is_wanted(audit, it->kind) ||
            it->kind->type == audit->hero.type)
            continue;
        char label[PSI_LABEL_SIZE];
        const ps_instance self = psi_placed_instance(room, it);
        ok = add_pickup(
            audit,
            (psi_pickup){number, 0, it->kind, room->number, {self.x, self.y}, .collected = false},
            psi_placement_label(assets, number, label));
    }
    return ok;
}

const ps_instance *psi_pickup_in(const ps_world *world, const psi_pickup *pickup) {
    if (pickup->placement < 0) return psi_by_id(world, pickup->id);
    PSI_EACH (world, pickup->kind->type, it) {
        if (psi_placement_of(it) == pickup->placement) return it;
    }
    return NULL;
}

bool psi_haul_init(psi_haul *haul, const psi_audit *audit, ps_error *error) {
    const size_t count = audit->pickups.count;
    haul->collected = psi_alloc(count + 1, sizeof(bool), error);
    haul->seen_at = psi_alloc(count + 1, sizeof(uint32_t), error);
    haul->left_in = psi_alloc(audit->scene->assets->rooms.count, sizeof(int32_t), error);
    if (!haul->collected || !haul->seen_at || !haul->left_in) return false;
    for (size_t i = 0; i < count; i++) {
        haul->collected[i] = audit->pickups.items[i].collected;
        haul->left_in[audit->pickups.items[i].room] += !haul->collected[i];
    }
    return true;
}

static void take(psi_haul *haul, const psi_audit *audit, size_t number) {
    haul->collected[number] = true;
    haul->left_in[audit->pickups.items[number].room]--;
}

static bool touches(ps_world *world, const ps_instance *hero, const ps_instance *it) {
    return hero && psi_rects_meet(ps_bbox(world, hero), ps_bbox(world, it)) &&
           ps_masks_meet(ps_instance_mask(world, hero), hero->x, hero->y,
                         ps_instance_mask(world, it), it->x, it->y);
}

/* Notes one that is there, and gives 1 if it is still to be collected. */
static int32_t see(psi_haul *haul, const psi_audit *audit, ps_world *world, size_t number,
                   const ps_instance *it) {
    if (haul->collected[number] || haul->seen_at[number] == haul->clock) return 0;
    haul->seen_at[number] = haul->clock;
    if (it && touches(world, psi_audited_hero(audit, world), it)) take(haul, audit, number);
    return !haul->collected[number] && audit->pickups.items[number].room == world->state.room;
}

void psi_collect(psi_haul *haul, const psi_audit *audit, ps_world *world, const psi_spot *spot) {
    const psi_pickup *pickups = audit->pickups.items;
    if (!haul->left_in[spot->room]) return;
    haul->clock++;
    int32_t there = 0;
    /* Once their room has been left, ids say nothing of those that code made. */
    const bool has_left = spot->entry != psi_spot_at(&audit->graph, 0)->entry;
    for (size_t i = 0; i < audit->pickups.count && pickups[i].placement < 0; i++) {
        const ps_instance *it = psi_by_id(world, pickups[i].id);
        if (it || has_left) there += see(haul, audit, world, i, it);
    }
    for (size_t i = 0; i < audit->pickup_kinds.count; i++) {
        PSI_EACH (world, audit->pickup_kinds.items[i]->type, it) {
            const int32_t placement = psi_placement_of(it);
            const int32_t number = placement < 0 ? 0 : audit->pickup_by_placement[placement];
            if (number && !haul->collected[number - 1])
                there += see(haul, audit, world, (size_t)number - 1, it);
        }
    }
    for (size_t i = 0; there < haul->left_in[spot->room] && i < audit->pickups.count; i++)
        if (pickups[i].room == spot->room && !haul->collected[i] && haul->seen_at[i] != haul->clock)
            take(haul, audit, i);
}

void psi_haul_free(psi_haul *haul) {
    free(haul->collected);
    free(haul->seen_at);
    free(haul->left_in);
}
