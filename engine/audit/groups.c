/* Sorts the anchors that are not safe into flaws. Escapes go together when their exits are near.
 * The anchors that lead to no escape are traps, and go together when edges join them. */
#include "audit/parts.h"

#include <stdlib.h>

enum { NEAR_EXITS = 32 };

typedef struct {
    const psi_audit *audit;
    const psi_graph *graph;
    int32_t *escapes; /* by anchor: 0 when it leads to one, or else -1 */
    int32_t *ends;    /* the oldest anchor that it leads to */
    int32_t *leaders; /* a forest, with a tree for each group */
    ps_error *error;
} sorter;

static bool is_flawed(const sorter *it, size_t anchor) {
    return !it->graph->anchors.items[anchor].safe &&
           (it->escapes[anchor] < 0 || psi_is_escape(psi_spot_at(it->graph, anchor)->standing));
}

static int32_t leader_of(const sorter *it, int32_t anchor) {
    while (it->leaders[anchor] != anchor)
        anchor = it->leaders[anchor] = it->leaders[it->leaders[anchor]];
    return anchor;
}

static void join(const sorter *it, int32_t a, int32_t b) {
    a = leader_of(it, a);
    b = leader_of(it, b);
    it->leaders[psi_max(a, b)] = psi_min(a, b);
}

/* Places to stand must share a cell, since the next may be beyond a wall. */
static bool join_neighbours(const sorter *it) {
    psi_keys cells = {0};
    PSI_ARRAY(int32_t) firsts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < it->graph->anchors.count; i++) {
        if (!is_flawed(it, i)) continue;
        const psi_spot *spot = psi_spot_at(it->graph, i);
        const int32_t reach = spot->standing != PSI_HERO_STANDS;
        const int32_t side = reach ? NEAR_EXITS : it->audit->cell;
        const uint64_t sort = psi_mix(spot->standing, (uint64_t)spot->room);
        for (int32_t dy = -reach; firsts.count && dy <= reach; dy++) {
            for (int32_t dx = -reach; dx <= reach; dx++) {
                const psi_ivec at = {spot->exit.x + dx * side, spot->exit.y + dy * side};
                const int32_t known = psi_find_key(&cells, psi_mix_cell(sort, at, side));
                if (known >= 0) join(it, (int32_t)i, firsts.items[known]);
            }
        }
        const uint64_t key = psi_mix_cell(sort, spot->exit, side);
        ok = psi_find_key(&cells, key) >= 0 ||
             (PSI_PUSH(firsts, (int32_t)i, it->error) && psi_add_key(&cells, key, it->error));
    }
    psi_keys_free(&cells);
    free(firsts.items);
    return ok;
}

static bool sort_out(const sorter *it) {
    const psi_graph *graph = it->graph;
    bool ok = true;
    for (size_t i = 0; i < graph->anchors.count; i++) {
        it->escapes[i] = it->ends[i] = -1;
        it->leaders[i] = (int32_t)i;
    }
    for (size_t i = 0; ok && i < graph->anchors.count; i++)
        ok = graph->anchors.items[i].safe ||
             (psi_label_back(graph, (int32_t)i, it->ends, (int32_t)i, it->error) &&
              (!psi_is_escape(psi_spot_at(graph, i)->standing) ||
               psi_label_back(graph, (int32_t)i, it->escapes, 0, it->error)));
    for (size_t i = 0; ok && i < graph->edges.count; i++) {
        const psi_edge edge = graph->edges.items[i];
        if (!graph->anchors.items[edge.from].safe && it->escapes[edge.from] < 0)
            join(it, edge.from, edge.to);
    }
    return ok && join_neighbours(it);
}

/* The anchor that leads to the youngest of the ends leads only to those that lead back to it. */
static void add_to_group(const sorter *it, psi_group *group, size_t anchor) {
    const psi_spot *spot = psi_spot_at(it->graph, anchor);
    const ps_rect box = psi_rect_at(it->audit->hero_box, spot->exit.x, spot->exit.y);
    if (!group->size || it->ends[anchor] > it->ends[group->end]) group->end = (int32_t)anchor;
    if (spot->room == psi_spot_at(it->graph, (size_t)leader_of(it, (int32_t)anchor))->room)
        group->box = group->size ? psi_rect_around(group->box, box) : box;
    group->kind = psi_is_escape(spot->standing) ? PSI_ESCAPED : PSI_TRAPPED;
    group->effort += it->graph->anchors.items[anchor].effort;
    group->size++;
}

bool psi_find_groups(psi_groups *groups, const psi_audit *audit, ps_error *error) {
    const size_t count = audit->graph.anchors.count;
    *groups = (psi_groups){.of = psi_alloc(count, sizeof(int32_t), error)};
    int32_t *labels = psi_alloc(3 * count, sizeof(int32_t), error);
    if (!groups->of || !labels) return free(labels), false;
    const sorter it = {audit, &audit->graph, labels, labels + count, labels + 2 * count, error};
    bool ok = sort_out(&it);
    for (size_t i = 0; ok && i < count; i++) {
        groups->of[i] = -1;
        if (!is_flawed(&it, i)) continue;
        const size_t leader = (size_t)leader_of(&it, (int32_t)i);
        groups->of[i] = leader == i ? (int32_t)groups->all.count : groups->of[leader];
        ok = leader != i || PSI_PUSH(groups->all, (psi_group){0}, error);
        if (ok) add_to_group(&it, &groups->all.items[groups->of[i]], i);
    }
    free(labels);
    return ok;
}

void psi_groups_free(psi_groups *groups) {
    free(groups->all.items);
    free(groups->of);
    *groups = (psi_groups){0};
}
