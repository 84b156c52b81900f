/* One run: the search of `solve`, from a visit and towards a target, while this notes each anchor,
 * edge and pickup on its way. */
#include "audit/parts.h"

#include <stdlib.h>

enum {
    ANOTHER_ROOM = 4000, /* how far the target counts as being from there */
    WELL_TRODDEN = 12    /* pixels that each doubling of the passes adds to a place's distance */
};

/* How things stand at the end of one of the search's nodes. */
typedef struct {
    psi_spot spot;
    int32_t arrival; /* the last anchor on the way */
} trail;

typedef struct {
    psi_worker *worker;
    const psi_audit *audit;
    psi_audit_run *run;
    PSI_ARRAY(trail) trails; /* by node */
    int32_t subgoals;        /* these two are as the search last saw them */
    double distance;
    uint64_t square; /* the last that was covered */
} follower;

static bool is_safe(const psi_graph *graph, uint64_t key) {
    const int32_t anchor = psi_find_key(&graph->anchor_keys, key);
    return anchor >= 0 && graph->anchors.items[anchor].safe;
}

/* Its number among the run's arrivals, or -1 on an error. */
static int32_t arrival_at(const follower *it, uint64_t key) {
    psi_audit_run *run = it->run;
    const int32_t known = psi_find_key(&run->arrival_keys, key);
    if (known >= 0) return known;
    const psi_arrival arrival = {.key = key, .safe = is_safe(&it->audit->graph, key)};
    return PSI_PUSH(run->arrivals, arrival, &run->error) &&
                   psi_add_key(&run->arrival_keys, key, &run->error)
               ? (int32_t)run->arrivals.count - 1
               : -1;
}

static bool note_input(psi_audit_run *run, psi_visit *visit, const psi_tree *tree, psi_node node) {
    visit->first_segment = run->segments.count;
    for (; node.parent >= 0; node = tree->nodes.items[node.parent]) {
        const size_t count = run->segments.count;
        if (visit->segment_count && run->segments.items[count - 1].held == node.segment.held)
            run->segments.items[count - 1].frames += node.segment.frames;
        else if (PSI_PUSH(run->segments, node.segment, &run->error))
            visit->segment_count++;
        else
            return false;
    }
    return true;
}

/* Keeps the visit if neither the audit nor this run has one as good. */
static bool offer(const follower *it, psi_arrival *arrival, psi_visit visit, const psi_tree *tree,
                  psi_node node) {
    const psi_graph *graph = &it->audit->graph;
    const int32_t anchor = psi_find_key(&graph->anchor_keys, arrival->key);
    for (int32_t as = 0; as < PSI_KEPT_VISITS; as++) {
        const psi_visit *old = arrival->visits[as].segment_count ? &arrival->visits[as]
                               : anchor >= 0 ? psi_visit_at(graph, (size_t)anchor, as)
                                             : NULL;
        if (old && !psi_is_better_visit(as, &visit, old)) continue;
        if (!visit.segment_count && !note_input(it->run, &visit, tree, node)) return false;
        arrival->visits[as] = visit;
    }
    return true;
}

static bool note_edge(psi_audit_run *run, int32_t from, int32_t to) {
    const uint64_t key = psi_mix(psi_mix(0, (uint64_t)from), (uint64_t)to);
    return run->arrivals.items[from].safe || psi_find_key(&run->edge_keys, key) >= 0 ||
           (PSI_PUSH(run->edges, ((psi_edge){from, to, -1}), &run->error) &&
            psi_add_key(&run->edge_keys, key, &run->error));
}

static bool arrive(const follower *it, trail *now, const psi_tree *tree, psi_node node) {
    psi_audit_run *run = it->run;
    if (now->spot.standing == PSI_HERO_FLIES ||
        now->spot.key == run->arrivals.items[now->arrival].key)
        return true;
    const int32_t from = now->arrival, to = arrival_at(it, now->spot.key);
    if (to < 0) return false;
    now->arrival = to;
    const psi_visit visit = {now->spot, (int32_t)tree->world->state.frame, it->subgoals,
                             it->distance, .parent = run->visit};
    return note_edge(run, from, to) && offer(it, &run->arrivals.items[to], visit, tree, node);
}

static bool cover(follower *it, ps_world *world, const psi_spot *spot) {
    enum { MARGIN = 128 };
    const uint64_t square = psi_square_key(spot->room, spot->at);
    if (square == it->square || !spot->had_hero ||
        !psi_rect_has(psi_rect_grow(ps_room_bounds(world), MARGIN, MARGIN), spot->at.x, spot->at.y))
        return true;
    it->square = square;
    return psi_cover(&it->run->coverage, spot->room, spot->at, 1, &it->run->error);
}

static bool follow(void *context, ps_world *world, const psi_tree *tree, psi_node node) {
    follower *it = context;
    psi_audit_run *run = it->run;
    if (!PSI_RESERVE(it->trails, tree->nodes.count + 1, &run->error)) return false;
    trail *now = &it->trails.items[tree->nodes.count];
    if (node.segment.frames == 1) *now = it->trails.items[node.parent];
    const uint64_t entry = now->spot.entry;
    const psi_frame_result outcome = psi_locate(it->audit, world, &now->spot);
    /* The room in which the goal is met may be the next level. */
    if (now->spot.entry == entry) psi_collect(&run->haul, it->audit, world, &now->spot);
    const bool ok = (now->spot.entry != entry || cover(it, world, &now->spot)) &&
                    (outcome != PSI_GOES_ON || arrive(it, now, tree, node));
    psi_arrival *last = &run->arrivals.items[now->arrival];
    last->safe |= outcome != PSI_GOES_ON;
    run->won |= outcome == PSI_WINS;
    run->done |= run->aim == PSI_FOR_GOAL ? run->won
                 : run->aim == PSI_FOR_RESCUE
                     ? last->safe
                     : run->aim == PSI_FOR_PICKUP && run->haul.collected[run->pickup];
    return ok && outcome < PSI_DIES;
}

static void steer(void *context, ps_world *world, psi_observation *seen) {
    follower *it = context;
    const psi_audit_run *run = it->run;
    it->subgoals = seen->subgoals;
    it->distance = seen->distance;
    if (!run->has_target) return;
    const ps_instance *pickup = run->aim == PSI_FOR_PICKUP
                                    ? psi_pickup_in(world, &it->audit->pickups.items[run->pickup])
                                    : NULL;
    const psi_ivec target = pickup ? psi_middle_of(world, pickup) : run->target;
    seen->towards = target.x < seen->at.x ? -1 : 1;
    seen->distance =
        world->state.room == run->target_room ? psi_between(seen->at, target) : ANOTHER_ROOM;
    /* A pickup may lie between two places that count as one. */
    seen->shortfall = pickup ? seen->distance : ANOTHER_ROOM;
    if (run->aim != PSI_FOR_FRONTIER) return;
    const psi_coverage *coverage = &it->audit->graph.coverage;
    const int32_t square =
        psi_find_key(&coverage->keys, psi_square_key(world->state.room, seen->at));
    if (square >= 0)
        seen->distance +=
            WELL_TRODDEN * (2 + psi_highest_bit((uint64_t)coverage->all.items[square].passes));
}

static bool go_on(void *context, psi_progress progress) {
    (void)progress;
    const follower *it = context;
    return !it->run->done && it->run->error.status == PS_OK && psi_worker_goes_on(it->worker);
}

/* Plays from the nearest visit on the way that has a snapshot. */
static bool go_to_start(psi_search *search, psi_worker *worker, psi_audit_run *run) {
    const psi_graph *graph = &worker->audit->graph;
    int32_t from = run->visit;
    while (!graph->visits.items[from].snapshot) from = graph->visits.items[from].parent;
    bool ok = ps_world_restore(worker->world, graph->visits.items[from].snapshot, &search->error) &&
              psi_route_between(graph, from, run->visit, &search->route, &search->error);
    for (size_t i = 0; ok && i < search->route.count; i++)
        ok = psi_search_step(search, worker->world, search->route.items[i]);
    if (!ok || from == run->visit) return ok;
    run->start = ps_world_save(worker->world, &search->error);
    return run->start != NULL;
}

/* As a search with one try, and a node for each frame. */
static void play_script(psi_search *search, follower *it, int64_t frames) {
    ps_world *world = it->worker->world;
    psi_tree tree = {.search = search, .world = world};
    psi_input input = {0};
    const ps_seat_input *seat = &input.seats[search->seat];
    for (int32_t frame = 1; frame <= search->from; frame++)
        psi_scene_input_as(search->scene, frame, -1, 0, &input);
    for (psi_node node = {.parent = -1}; frames-- && psi_search_may_go_on(search);) {
        if (!PSI_PUSH(tree.nodes, node, &search->error)) break;
        psi_scene_input_as(search->scene, world->state.frame + 1, -1, 0, &input);
        node.parent++;
        node.segment = (psi_segment){seat->held | seat->pressed, 1};
        if (!psi_search_step(search, world, node.segment.held)) break;
        psi_observation seen = psi_observe(search, world, &it->audit->hero);
        steer(it, world, &seen);
        if (!follow(it, world, &tree, node)) break;
    }
    free(tree.nodes.items);
}

void psi_make_run(psi_worker *worker, psi_audit_run *run) {
    const psi_audit *audit = worker->audit;
    if (!psi_worker_goes_on(worker)) return;
    follower it = {worker, audit, run, .subgoals = 0};
    const psi_hooks hooks = {.follow = follow, .steer = steer, .context = &it};
    psi_search search = {
        &audit->played,          audit->from, run->seed, go_on, .context = &it, .hooks = &hooks,
        .seat = audit->hero.seat};
    const psi_spot start = audit->graph.visits.items[run->visit].spot;
    if (psi_haul_init(&run->haul, audit, &run->error) && arrival_at(&it, start.key) >= 0 &&
        PSI_PUSH(it.trails, ((trail){start, 0}), &run->error) &&
        go_to_start(&search, worker, run)) {
        const int64_t replayed = search.progress.frames_run;
        if (run->scripted)
            play_script(&search, &it, run->budget);
        else
            psi_explore(&search, worker->world, &audit->hero, NULL, replayed + run->budget);
        run->frames = search.progress.frames_run - replayed;
    }
    if (search.error.status != PS_OK) run->error = search.error;
    psi_search_free(&search);
    free(it.trails.items);
}

static bool merge_graph(psi_graph *graph, const psi_audit_run *run, ps_error *error) {
    const psi_arrival *arrivals = run->arrivals.items;
    bool ok = true;
    for (size_t i = 0; ok && i < run->arrivals.count; i++) {
        for (int32_t as = 0; ok && as < PSI_KEPT_VISITS; as++)
            ok = !arrivals[i].visits[as].segment_count ||
                 psi_add_visit(graph, arrivals[i].visits[as], run->segments.items, error);
        if (ok && arrivals[i].safe)
            ok = psi_make_safe(graph, psi_find_key(&graph->anchor_keys, arrivals[i].key), error);
    }
    for (size_t i = 0; ok && i < run->edges.count; i++) {
        const psi_edge edge = run->edges.items[i];
        ok = psi_add_edge(graph, psi_find_key(&graph->anchor_keys, arrivals[edge.from].key),
                          psi_find_key(&graph->anchor_keys, arrivals[edge.to].key), error);
    }
    for (size_t i = 0; ok && i < run->coverage.all.count; i++) {
        const psi_square square = run->coverage.all.items[i];
        ok = psi_cover(&graph->coverage, square.room, square.corner, square.passes, error);
    }
    return ok;
}

bool psi_merge_run(psi_audit *audit, psi_audit_run *run) {
    psi_graph *graph = &audit->graph;
    const size_t known = graph->anchors.count;
    if (run->error.status != PS_OK) return audit->error = run->error, false;
    if (!run->frames) return true;
    if (run->start) psi_keep_snapshot(graph, run->visit, run->start);
    run->start = NULL;
    if (!merge_graph(graph, run, &audit->error)) return false;
    for (size_t i = 0; i < audit->pickups.count; i++)
        audit->pickups.items[i].collected |= run->haul.collected[i];
    audit->goal_reached |= run->won;
    audit->frames[run->aim] += run->frames;
    audit->runs++;
    psi_anchor *anchor = &graph->anchors.items[run->anchor];
    if (run->aim == PSI_FOR_FRONTIER) graph->patches.items[anchor->patch].effort += run->frames;
    /* A run that got somewhere new was not in vain. */
    if (graph->anchors.count > known)
        audit->last_news = psi_audit_frames(audit);
    else if (run->aim == PSI_FOR_GOAL)
        audit->goal_effort += run->frames;
    else if (run->aim == PSI_FOR_PICKUP)
        audit->pickups.items[run->pickup].effort += run->frames;
    else if (run->aim == PSI_FOR_RESCUE)
        anchor->effort += run->frames;
    return true;
}

void psi_audit_run_free(psi_audit_run *run) {
    ps_snapshot_destroy(run->start);
    psi_keys_free(&run->arrival_keys);
    psi_keys_free(&run->edge_keys);
    psi_coverage_free(&run->coverage);
    psi_haul_free(&run->haul);
    free(run->arrivals.items);
    free(run->edges.items);
    free(run->segments.items);
}
