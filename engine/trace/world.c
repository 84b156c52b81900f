#include "trace/world.h"
#include "physics/terrain.h"

#include <stdio.h>

const char *const psi_fact_names[] = {
    "room", "random_draws", "pixels_filled", "pixels_carved", "last_edit", "last_saved", NULL};

typedef struct {
    int64_t filled, carved;
    int32_t left, top, right, bottom;
} change;

void psi_blank_facts(psi_cell facts[PSI_FACTS]) {
    for (size_t i = 0; i < PSI_FACTS; i++) facts[i] = (psi_cell){0};
    facts[PSI_FACT_ROOM] = facts[PSI_FACT_EDIT] = facts[PSI_FACT_SAVED] = (psi_cell){"", NAN, 0, 0};
}

void psi_trace_world_begin(psi_trace_world *trace_world, const psi_scene *scene) {
    *trace_world = (psi_trace_world){.seed = scene->seed, .counts_draws = true, .room = -1};
    for (size_t i = 0; i < scene->ignored.count; i++)
        if (!scene->ignored.items[i].variable) trace_world->counts_draws = false;
    psi_blank_facts(trace_world->facts);
}

void psi_trace_world_free(psi_trace_world *trace_world) {
    ps_terrain_destroy(trace_world->terrain);
    psi_saved_assign(&trace_world->saved.before, NULL);
}

static void compare_chunks(change *total, const psi_chunk *old, const psi_chunk *new, int32_t x,
                           int32_t y) {
    for (int32_t u = 0; u < PSI_CHUNK; u++) {
        const uint64_t was = old ? old->columns[u] : 0, is = new ? new->columns[u] : 0;
        if (was == is) continue;
        total->filled += __builtin_popcountll(is & ~was);
        total->carved += __builtin_popcountll(was & ~is);
        total->left = psi_min(total->left, x + u);
        total->right = psi_max(total->right, x + u + 1);
        total->top = psi_min(total->top, y + psi_lowest_bit(was ^ is));
        total->bottom = psi_max(total->bottom, y + psi_highest_bit(was ^ is) + 1);
    }
}

static change compare_terrain(const ps_terrain *old, const ps_terrain *new) {
    change total = {.left = INT32_MAX, .top = INT32_MAX, .right = INT32_MIN, .bottom = INT32_MIN};
    for (int32_t plane = 0; plane < PSI_PLANES; plane++) {
        const psi_plane *a = old->planes[plane], *b = new->planes[plane];
        for (int32_t i = 0; a != b && i < new->columns *new->rows; i++) {
            const psi_chunk *was = a ? a->chunks[i] : NULL, *is = b ? b->chunks[i] : NULL;
            if (was != is)
                compare_chunks(&total, was, is, new->bounds.x + i % new->columns *PSI_CHUNK,
                               new->bounds.y + i / new->columns *PSI_CHUNK);
        }
    }
    return total;
}

/* Each draw adds one odd constant to the generator's state, so dividing by that counts them. */
static double count_draws(uint64_t seed, uint64_t state) {
    const uint64_t inverse = 0xf1de83e19937733dU;
    return (double)((state - seed) * inverse);
}

bool psi_trace_world_frame(psi_trace_world *trace_world, const ps_world *world, ps_error *error) {
    if (trace_world->room != world->state.room) {
        ps_terrain_destroy(trace_world->terrain);
        trace_world->terrain = ps_terrain_copy(psi_room_now(world)->terrain, error);
        if (!trace_world->terrain) return false;
        trace_world->room = world->state.room;
    }
    psi_cell *facts = trace_world->facts;
    facts[PSI_FACT_ROOM].text = ps_room_name(world);
    if (trace_world->counts_draws)
        facts[PSI_FACT_DRAWS].number = count_draws(trace_world->seed, world->state.random);
    facts[PSI_FACT_SAVED].text = psi_trace_saved_frame(&trace_world->saved, world->saved);
    if (memcmp(trace_world->terrain->planes, world->terrain->planes,
               sizeof world->terrain->planes) == 0)
        return true;
    const change edit = compare_terrain(trace_world->terrain, world->terrain);
    psi_terrain_assign(trace_world->terrain, world->terrain);
    if (!edit.filled && !edit.carved) return true;
    facts[PSI_FACT_FILLED].number += (double)edit.filled;
    facts[PSI_FACT_CARVED].number += (double)edit.carved;
    snprintf(trace_world->last_edit, sizeof trace_world->last_edit, "%d,%d,%d,%d", edit.left,
             edit.top, edit.right - edit.left, edit.bottom - edit.top);
    facts[PSI_FACT_EDIT].text = trace_world->last_edit;
    return true;
}
