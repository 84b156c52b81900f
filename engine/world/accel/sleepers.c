#include "world/accel/sleepers.h"
#include "world/accel/solids.h"

#include <stdlib.h>

/* Cells are 64 pixels a side, and wrap round. */
enum { CELL_BITS = 6, SIDE = 32 };

static uint32_t cell_along(int32_t coordinate) {
    return ((uint32_t)coordinate + 0x80000000U) >> CELL_BITS;
}

static uint32_t cells_across(int32_t start, int32_t size) {
    const uint32_t count = cell_along(start + size - 1) - cell_along(start) + 1;
    return size < 1 ? 0 : count < SIDE ? count : SIDE;
}

static psi_cells cells_under(ps_rect area) {
    return (psi_cells){cell_along(area.x), cell_along(area.y), cells_across(area.x, area.w),
                       cells_across(area.y, area.h)};
}

static uint64_t *stamp_of(const psi_sleepers *sleepers, psi_cells in, uint32_t column,
                          uint32_t row) {
    return &sleepers->stamps[(in.top + row) % SIDE * SIDE + (in.left + column) % SIDE];
}

static void stamp(psi_sleepers *sleepers, ps_rect area) {
    const psi_cells in = cells_under(area);
    sleepers->time++;
    for (uint32_t row = 0; row < in.rows; row++)
        for (uint32_t column = 0; column < in.columns; column++)
            *stamp_of(sleepers, in, column, row) = sleepers->time;
}

static PSI_INLINE bool is_undisturbed(const psi_sleepers *sleepers, const psi_sleeper *record) {
    const psi_cells in = record->cells;
    for (uint32_t row = 0; record->time != sleepers->time && row < in.rows; row++)
        for (uint32_t column = 0; column < in.columns; column++)
            if (*stamp_of(sleepers, in, column, row) > record->time) return false;
    return true;
}

void psi_sleepers_see_edit(psi_sleepers *sleepers, ps_rect area) {
    if (sleepers->stamps) stamp(sleepers, area);
}

void psi_sleepers_see_solid(ps_world *world, psi_slot *slot) {
    psi_sleepers *sleepers = &world->accel.sleepers;
    const uint32_t index = psi_index_of(slot->self.id);
    if (index >= sleepers->by_index.count) {
        psi_sleepers_forget(sleepers);
        return;
    }
    psi_sleeper *record = &sleepers->by_index.items[index];
    const ps_rect box = psi_box_of(world, slot);
    const psi_placing now = psi_placing_of(slot, slot->self.oneway);
    if (psi_same_placing(now, record->solid)) return;
    stamp(sleepers, record->solid_box);
    stamp(sleepers, box);
    record->solid = now;
    record->solid_box = box;
}

void psi_sleepers_remove(psi_sleepers *sleepers, const psi_slot *slot) {
    const uint32_t index = psi_index_of(slot->self.id);
    if (index >= sleepers->by_index.count) return;
    if (slot->solid) stamp(sleepers, sleepers->by_index.items[index].solid_box);
    sleepers->by_index.items[index] = (psi_sleeper){.time = 0};
}

void psi_sleepers_forget(psi_sleepers *sleepers) { sleepers->by_index.count = 0; }

void psi_sleepers_free(psi_sleepers *sleepers) {
    free(sleepers->by_index.items);
    free(sleepers->stamps);
}

/* Starts with no answers, and has the grid show it every solid. False when memory is short. */
static bool start(ps_world *world) {
    psi_sleepers *sleepers = &world->accel.sleepers;
    const size_t count = world->by_index.count;
    psi_sleepers_forget(sleepers);
    if (!sleepers->stamps) sleepers->stamps = psi_alloc(SIDE * SIDE, sizeof(uint64_t), NULL);
    if (!sleepers->stamps || !PSI_RESERVE(sleepers->by_index, count, NULL)) return false;
    memset(sleepers->by_index.items, 0, count * sizeof(psi_sleeper));
    sleepers->by_index.count = count;
    psi_grid_go_stale(&world->accel.solids);
    return true;
}

static bool solids_are_seen(const ps_world *world) {
    return !world->lists[PSI_SOLID_LIST].count || psi_solid_map_is_current(world);
}

static PSI_OUT_OF_LINE uint64_t catch_up_and_ask(ps_world *world, psi_slot *slot, int32_t reach,
                                                 psi_ask_fn *ask) {
    psi_sleepers *sleepers = &world->accel.sleepers;
    const ps_rect area = psi_rect_grow(psi_box_of(world, slot), reach, reach);
    if (world->plain || !slot->alive || !slot->cached_mask ||
        (sleepers->by_index.count != world->by_index.count && !start(world)) ||
        !(solids_are_seen(world) || psi_grid_catch_up(world, true)))
        return ask(world, slot, area);
    if (world->terrain->edited.w) psi_see_edits(world);

    psi_sleeper *record = &sleepers->by_index.items[psi_index_of(slot->self.id)];
    const psi_placing now = psi_placing_of(slot, reach);
    if (!psi_same_placing(now, record->asked) || !is_undisturbed(sleepers, record))
        record->answer = ask(world, slot, area);
    record->asked = now;
    record->cells = cells_under(area);
    record->time = sleepers->time;
    return record->answer;
}

uint64_t psi_sleepers_ask(ps_world *world, psi_slot *slot, int32_t reach, psi_ask_fn *ask) {
    const psi_sleepers *sleepers = &world->accel.sleepers;
    const uint32_t index = psi_index_of(slot->self.id);
    if (index < sleepers->by_index.count) {
        const psi_sleeper *record = &sleepers->by_index.items[index];
        if (!world->terrain->edited.w && solids_are_seen(world) &&
            psi_same_placing(psi_placing_of(slot, reach), record->asked) &&
            psi_cached_mask_fits(slot) && slot->alive && is_undisturbed(sleepers, record))
            return record->answer;
    }
    return catch_up_and_ask(world, slot, reach, ask);
}
