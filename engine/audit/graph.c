#include "audit/graph.h"

#include <stdlib.h>

enum { SNAPSHOT_BYTES = 128 << 20, WORTH_SAVING = 30 /* frames */ };

bool psi_is_better_visit(int32_t as, const psi_visit *visit, const psi_visit *old) {
    if (as == PSI_RICHEST) return visit->subgoals > old->subgoals;
    return visit->frame + WORTH_SAVING + visit->frame / 16 < old->frame;
}

uint64_t psi_square_key(int32_t room, psi_ivec at) {
    return psi_mix_cell(psi_mix(0, (uint64_t)room), at, PSI_SQUARE_SIDE);
}

bool psi_cover(psi_coverage *coverage, int32_t room, psi_ivec at, int64_t passes, ps_error *error) {
    const uint64_t key = psi_square_key(room, at);
    const int32_t known = psi_find_key(&coverage->keys, key);
    if (known >= 0) return coverage->all.items[known].passes += passes, true;
    const psi_square square = {room, {at.x & -PSI_SQUARE_SIDE, at.y & -PSI_SQUARE_SIDE}, passes};
    return PSI_PUSH(coverage->all, square, error) && psi_add_key(&coverage->keys, key, error);
}

void psi_coverage_free(psi_coverage *coverage) {
    psi_keys_free(&coverage->keys);
    free(coverage->all.items);
}

static bool add_anchor(psi_graph *graph, const psi_spot *spot, ps_error *error) {
    const int32_t visit = (int32_t)graph->visits.count - 1;
    if (spot->patch && psi_find_key(&graph->patch_keys, spot->patch) < 0 &&
        !(PSI_PUSH(graph->patches, (psi_anchor_patch){0}, error) &&
          psi_add_key(&graph->patch_keys, spot->patch, error)))
        return false;
    const psi_anchor anchor = {
        {visit, visit}, psi_find_key(&graph->patch_keys, spot->patch), .last_in = -1};
    return PSI_PUSH(graph->anchors, anchor, error) &&
           psi_add_key(&graph->anchor_keys, spot->key, error);
}

bool psi_add_visit(psi_graph *graph, psi_visit visit, const psi_segment *segments,
                   ps_error *error) {
    const int32_t known = psi_find_key(&graph->anchor_keys, visit.spot.key);
    bool better[PSI_KEPT_VISITS] = {false};
    for (int32_t as = 0; known >= 0 && as < PSI_KEPT_VISITS; as++)
        better[as] = psi_is_better_visit(as, &visit, psi_visit_at(graph, (size_t)known, as));
    if (known >= 0 && !better[PSI_QUICKEST] && !better[PSI_RICHEST]) return true;
    const size_t first = visit.first_segment;
    visit.first_segment = graph->segments.count;
    for (size_t i = 0; i < visit.segment_count; i++)
        if (!PSI_PUSH(graph->segments, segments[first + i], error)) return false;
    if (!PSI_PUSH(graph->visits, visit, error)) return false;
    for (int32_t as = 0; as < PSI_KEPT_VISITS; as++)
        if (better[as]) graph->anchors.items[known].visits[as] = (int32_t)graph->visits.count - 1;
    return known >= 0 || add_anchor(graph, &visit.spot, error);
}

bool psi_add_edge(psi_graph *graph, int32_t from, int32_t to, ps_error *error) {
    psi_anchor *anchors = graph->anchors.items;
    if (anchors[to].safe) return psi_make_safe(graph, from, error);
    const uint64_t key = psi_mix(psi_mix(0, (uint64_t)from), (uint64_t)to);
    if (anchors[from].safe || psi_find_key(&graph->edge_keys, key) >= 0) return true;
    if (!PSI_PUSH(graph->edges, ((psi_edge){from, to, anchors[to].last_in}), error)) return false;
    anchors[to].last_in = (int32_t)graph->edges.count - 1;
    return psi_add_key(&graph->edge_keys, key, error);
}

/* Without labels it makes them safe. */
bool psi_label_back(const psi_graph *graph, int32_t anchor, int32_t *labels, int32_t label,
                    ps_error *error) {
    PSI_ARRAY(int32_t) stack = {0};
    bool ok = PSI_PUSH(stack, anchor, error);
    while (ok && stack.count) {
        const int32_t number = stack.items[--stack.count];
        psi_anchor *it = &graph->anchors.items[number];
        if (it->safe || (labels && labels[number] >= 0)) continue;
        if (labels)
            labels[number] = label;
        else
            it->safe = true;
        for (int32_t edge = it->last_in; ok && edge >= 0; edge = graph->edges.items[edge].next_in)
            ok = PSI_PUSH(stack, graph->edges.items[edge].from, error);
    }
    free(stack.items);
    return ok;
}

bool psi_make_safe(psi_graph *graph, int32_t anchor, ps_error *error) {
    return graph->anchors.items[anchor].safe || psi_label_back(graph, anchor, NULL, 0, error);
}

void psi_keep_snapshot(psi_graph *graph, int32_t visit, ps_snapshot *snapshot) {
    psi_visit *visits = graph->visits.items;
    if (visits[visit].snapshot) {
        ps_snapshot_destroy(snapshot);
        return;
    }
    /* The start keeps its own, since all the others can be played from it. */
    for (size_t left = graph->visits.count; left && graph->memory.bytes > SNAPSHOT_BYTES; left--) {
        graph->next_dropped = (graph->next_dropped + 1) % graph->visits.count;
        if (!graph->next_dropped) continue;
        psi_snapshot_drop(&graph->memory, visits[graph->next_dropped].snapshot);
        visits[graph->next_dropped].snapshot = NULL;
    }
    visits[visit].snapshot = snapshot;
    psi_snapshot_tally(&graph->memory, snapshot);
}

bool psi_route_between(const psi_graph *graph, int32_t ancestor, int32_t visit, psi_route *route,
                       ps_error *error) {
    const psi_visit *visits = graph->visits.items;
    size_t end = (size_t)(visits[visit].frame - visits[ancestor].frame);
    if (!PSI_RESERVE(*route, end, error)) return false;
    route->count = end;
    for (; visit != ancestor; visit = visits[visit].parent) {
        for (size_t i = 0; i < visits[visit].segment_count; i++) {
            /* They are kept last first. */
            const psi_segment segment = graph->segments.items[visits[visit].first_segment + i];
            for (int32_t k = 0; k < segment.frames; k++) route->items[--end] = segment.held;
        }
    }
    return true;
}

void psi_graph_free(psi_graph *graph) {
    for (size_t i = 0; i < graph->visits.count; i++)
        ps_snapshot_destroy(graph->visits.items[i].snapshot);
    psi_keys_free(&graph->anchor_keys);
    psi_keys_free(&graph->edge_keys);
    psi_keys_free(&graph->patch_keys);
    psi_coverage_free(&graph->coverage);
    psi_tally_free(&graph->memory);
    free(graph->anchors.items);
    free(graph->edges.items);
    free(graph->patches.items);
    free(graph->visits.items);
    free(graph->segments.items);
}
