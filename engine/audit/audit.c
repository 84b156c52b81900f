/* An audit from start to end. */
#include "audit/parts.h"

#include <stdlib.h>

enum { LEAST_CELL = 6, MOST_CELL = 32, USUAL_HERO = 12 };

/* The part of the time that is for the search. The rest is for shortening routes. */
#define SEARCH_SHARE 0.9

static bool go_on(void *context, psi_progress progress) {
    (void)context, (void)progress;
    return true;
}

/* Two heroes in one cell overlap, so that no wall can lie between them. */
static void measure_hero(psi_audit *audit, ps_world *world) {
    const ps_instance *hero = psi_audited_hero(audit, world);
    ps_rect box = hero ? ps_bbox(world, hero) : (ps_rect){0};
    if (!box.w) box.w = box.h = USUAL_HERO;
    audit->hero_box = (ps_rect){-box.w / 2, -box.h / 2, box.w, box.h};
    audit->cell = psi_clamp(psi_min(box.w, box.h), LEAST_CELL, MOST_CELL);
}

static bool add_start(psi_audit *audit, ps_world *world) {
    psi_spot spot = {.room = world->state.room, .entry = world->state.goal.last_serial};
    const psi_frame_result outcome = psi_locate(audit, world, &spot);
    if (outcome != PSI_GOES_ON)
        return PSI_FAIL(&audit->error, PS_ERROR_INPUT,
                        "%s holds from the start, which leaves nothing to explore",
                        outcome == PSI_WINS ? "the goal" : "a 'dead' test");
    if (spot.standing == PSI_HERO_FLIES) {
        spot.standing = PSI_HERO_STANDS;
        spot.key = spot.patch = 1;
    }
    psi_tally_begin(&audit->graph.memory, world->assets);
    const psi_visit visit = {spot, (int32_t)world->state.frame, .parent = -1};
    if (!psi_add_visit(&audit->graph, visit, NULL, &audit->error)) return false;
    audit->graph.visits.items[0].snapshot = ps_world_save(world, &audit->error);
    return audit->graph.visits.items[0].snapshot != NULL;
}

static bool start(psi_audit *audit, psi_worker *workers) {
    audit->played = *audit->scene;
    audit->played.checks.count = 0;
    const psi_hooks hooks = {0};
    psi_search search = {&audit->played, audit->from, .go_on = go_on,
                         .wanted_seat = audit->wanted_seat, .hooks = &hooks};
    ps_world *world = workers->world = psi_search_replay(&search, audit->from);
    bool ok = world && psi_find_hero(&search, world, &audit->hero);
    if (!ok) audit->error = search.error;
    if (ok) measure_hero(audit, world);
    ok = ok && add_start(audit, world) && psi_list_pickups(audit, &search, world);
    psi_search_free(&search);
    for (int32_t i = 0; ok && i < audit->jobs; i++) {
        workers[i] = (psi_worker){
            audit, i ? psi_scene_start(&audit->played, false, &audit->error) : world, i == 0};
        ok = workers[i].world != NULL;
    }
    return ok;
}

static void make_run(psi_worker *worker, void *context, size_t number) {
    psi_make_run(worker, &((psi_audit_run *)context)[number]);
}

static bool play_round(psi_audit *audit, psi_worker *workers, psi_audit_runs *runs) {
    psi_share_work(workers, runs->count, make_run, runs->items);
    bool ok = true;
    for (size_t i = 0; i < runs->count; i++) {
        ok = ok && psi_merge_run(audit, &runs->items[i]);
        psi_audit_run_free(&runs->items[i]);
    }
    return ok;
}

static bool explore(psi_audit *audit, psi_worker *workers) {
    psi_audit_runs runs = {0};
    bool ok = true;
    for (bool over = false; ok && !over;) {
        psi_groups groups;
        runs.count = 0;
        ok = psi_find_groups(&groups, audit, &audit->error) &&
             psi_plan_round(audit, &groups, &runs) &&
             (!audit->first_only || psi_list_findings(audit, &groups, true));
        audit->ending = !runs.count             ? PSI_SETTLED
                        : audit->findings.count ? PSI_FOUND_ONE
                                                : PSI_OUT_OF_TIME;
        over = audit->ending != PSI_OUT_OF_TIME || !psi_worker_goes_on(workers);
        ok = ok && (over ? psi_list_findings(audit, &groups, audit->ending == PSI_FOUND_ONE)
                         : play_round(audit, workers, &runs));
        psi_groups_free(&groups);
    }
    free(runs.items);
    return ok;
}

bool psi_run_audit(psi_audit *audit) {
    psi_worker workers[PSI_MAX_WORKERS] = {{0}};
    audit->random = audit->seed;
    audit->started = psi_seconds();
    audit->deadline = audit->started + SEARCH_SHARE * audit->seconds;
    bool ok = start(audit, workers) && explore(audit, workers);
    audit->deadline = audit->started + audit->seconds;
    audit->shortening = true;
    ok = ok && psi_find_routes(audit, workers);
    for (int32_t i = 0; i < audit->jobs; i++) ps_world_destroy(workers[i].world);
    return ok || psi_fail_at(&audit->error, audit->scene->path, 0);
}

void psi_audit_free(psi_audit *audit) {
    for (size_t i = 0; i < audit->findings.count; i++) free(audit->findings.items[i].route.items);
    psi_graph_free(&audit->graph);
    free(audit->findings.items);
    free(audit->pickups.items);
    free(audit->pickup_kinds.items);
    free(audit->pickup_by_placement);
}
