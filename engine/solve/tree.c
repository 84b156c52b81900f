/* The tree of input. Memory allows snapshots of only so many nodes; any other is reached by
 * playing on from the nearest that has one, which gives the same world. */
#include "solve/search.h"

#include <stdlib.h>

enum { SNAPSHOT_BYTES = 128 << 20 };

bool psi_tree_init(psi_tree *tree, psi_search *search, ps_world *world) {
    *tree = (psi_tree){.search = search, .world = world};
    psi_tally_begin(&tree->memory, world->assets);
    if (!PSI_PUSH(tree->nodes, (psi_node){.parent = -1}, &search->error)) return false;
    tree->nodes.items[0].snapshot = ps_world_save(world, &search->error);
    return tree->nodes.items[0].snapshot != NULL;
}

void psi_tree_free(psi_tree *tree) {
    for (size_t i = 0; i < tree->nodes.count; i++)
        ps_snapshot_destroy(tree->nodes.items[i].snapshot);
    psi_tally_free(&tree->memory);
    free(tree->nodes.items);
}

bool psi_tree_save(psi_tree *tree, int32_t node) {
    psi_node *nodes = tree->nodes.items, *it = &nodes[node];
    if (it->snapshot) return true;
    for (; tree->saved && tree->memory.bytes > SNAPSHOT_BYTES; tree->saved--) {
        psi_snapshot_drop(&tree->memory, nodes[tree->oldest].snapshot);
        nodes[tree->oldest].snapshot = NULL;
        tree->oldest = nodes[tree->oldest].next_saved;
    }
    *(tree->saved++ ? &nodes[tree->newest].next_saved : &tree->oldest) = node;
    tree->newest = node;
    it->snapshot = ps_world_save(tree->world, &tree->search->error);
    psi_snapshot_tally(&tree->memory, it->snapshot);
    return it->snapshot && (!tree->memory.failed || psi_no_memory(&tree->search->error));
}

bool psi_tree_route(const psi_tree *tree, int32_t node) {
    psi_route *route = &tree->search->route;
    const psi_node *nodes = tree->nodes.items;
    size_t end = 0;
    for (int32_t at = node; at > 0; at = nodes[at].parent) end += (size_t)nodes[at].segment.frames;
    if (!PSI_RESERVE(*route, end, &tree->search->error)) return false;
    route->count = end;
    for (int32_t at = node; at > 0; at = nodes[at].parent)
        for (int32_t i = 0; i < nodes[at].segment.frames; i++)
            route->items[--end] = nodes[at].segment.held;
    return true;
}

bool psi_tree_go(psi_tree *tree, int32_t node) {
    enum { FRAMES_BETWEEN_SAVES = 100 };
    psi_search *search = tree->search;
    PSI_ARRAY(int32_t) way = {0};
    int32_t from = node, unsaved = 0;
    bool ok = true;
    for (; ok && !tree->nodes.items[from].snapshot; from = tree->nodes.items[from].parent)
        ok = PSI_PUSH(way, from, &search->error);
    ok = ok && ps_world_restore(tree->world, tree->nodes.items[from].snapshot, &search->error);
    for (size_t i = way.count; ok && i-- > 0;) {
        const psi_segment segment = tree->nodes.items[way.items[i]].segment;
        for (int32_t frame = 0; ok && frame < segment.frames; frame++, unsaved++)
            ok = psi_search_step(search, tree->world, segment.held);
        /* Its neighbours will be wanted too, and they share most of the way. */
        if (i > 0 && unsaved < FRAMES_BETWEEN_SAVES) continue;
        ok = ok && psi_tree_save(tree, way.items[i]);
        unsaved = 0;
    }
    free(way.items);
    return ok;
}
