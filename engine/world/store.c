/* Where instances live: pages of slots for each kind, the table of ids, and the ordered lists. */
#include "world/accel/accel.h"

#include <stdlib.h>

enum { FIRST_PAGE_SLOTS = 16, PAGE_SLOTS = 256 };

/* A copy of `from` in a free slot. The first page is small, since most kinds have few instances. */
static psi_slot *take_slot(psi_pool *pool, const psi_slot *from, ps_error *error) {
    psi_slot *slot = pool->spare;
    if (slot) {
        memcpy(&pool->spare, psi_cold_of(slot), sizeof(void *));
        psi_copy_slot(slot, slot->followers, from);
        return slot;
    }
    const bool first = pool->used < FIRST_PAGE_SLOTS;
    const size_t slots = first ? FIRST_PAGE_SLOTS : PAGE_SLOTS;
    const size_t number = pool->used + (first ? 0 : PAGE_SLOTS - FIRST_PAGE_SLOTS);
    if (number / PAGE_SLOTS == pool->pages.count) {
        char *page = psi_alloc(1, slots * psi_lone_size(from->kind) + 2 * PSI_CACHE_LINE, error);
        if (!page || !PSI_PUSH(pool->pages, page, error)) {
            free(page);
            return NULL;
        }
    }
    pool->used++;
    char *page = pool->pages.items[number / PAGE_SLOTS];
    const size_t place = number % PAGE_SLOTS;
    slot = (psi_slot *)(page + -(uintptr_t)page % PSI_CACHE_LINE + PSI_SLOT_OFFSET +
                        place * from->kind->slot_size);
    psi_copy_slot(slot, (uint8_t)(slots - 1 - place), from);
    return slot;
}

/* The lowest free index, which depends on who is alive and not on who died in what order. */
static uint32_t free_index(ps_world *world) {
    size_t word = world->first_free_word;
    while (word < world->taken.count && world->taken.items[word] == UINT64_MAX) word++;
    world->first_free_word = word;
    const uint64_t taken = word < world->taken.count ? world->taken.items[word] : 0;
    return (uint32_t)word * 64 + (uint32_t)psi_lowest_bit(~taken);
}

static bool reserve_index(ps_world *world, uint32_t index, ps_error *error) {
    while (index >= world->by_index.count) {
        const size_t count = world->by_index.count + 64;
        if (!PSI_RESERVE(world->by_index, count, error) || !PSI_PUSH(world->taken, 0, error))
            return false;
        memset(world->by_index.items + count - 64, 0, 64 * sizeof(void *));
        world->by_index.count = count;
    }
    return true;
}

enum { MAX_MEMBERSHIPS = PSI_LISTS + 34 };

static size_t lists_for(ps_world *world, const psi_slot *slot, psi_list **lists) {
    const psi_kind *kind = slot->kind;
    size_t count = 0;
    lists[count++] = &world->lists[PSI_ALL_LIST];
    lists[count++] = &world->lists[slot->solid ? PSI_SOLID_LIST : PSI_OTHER_LIST];
    for (int32_t event = 0; event < PSI_LISTED_EVENTS; event++)
        if (kind->owners[event]) lists[count++] = &world->lists[event];
    for (; kind; kind = kind->parent) lists[count++] = &world->pools.items[kind->index].members;
    return count;
}

/* Writes them just past the end of each list, where they count once the slot is added. */
static bool file_handlers(ps_world *world, const psi_kind *kind, ps_error *error) {
    for (int32_t event = 0; event < PSI_LISTED_EVENTS; event++) {
        if (!kind->owners[event]) continue;
        const size_t place = world->lists[event].count;
        if (!PSI_RESERVE(world->handlers[event], place + 1, error)) return false;
        world->handlers[event].items[place] = kind->handlers[event];
    }
    return true;
}

static bool within_limits(const ps_world *world, const psi_kind *kind, ps_error *error) {
    if (kind->index >= world->pools.count)
        return PSI_FAIL(error, PS_ERROR_USAGE, "the type '%s' was added after the world was made",
                        kind->type->name);
    /* The dead count too, so that making and destroying without end is stopped as well. */
    if (world->living == PS_MAX_INSTANCES || psi_all(world)->count == 2 * PS_MAX_INSTANCES ||
        world->state.serial + 1 == PSI_MAX_SERIAL)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a world is limited to %d instances",
                        PS_MAX_INSTANCES);
    return true;
}

psi_slot *psi_store(ps_world *world, const psi_slot *from) {
    const psi_kind *kind = from->kind;
    ps_error *error = psi_error_slot(world);

    if (!within_limits(world, kind, error)) return NULL;
    const uint32_t index = from->self.id ? psi_index_of(from->self.id) : free_index(world);
    psi_list *lists[MAX_MEMBERSHIPS];
    const size_t list_count = lists_for(world, from, lists);
    for (size_t i = 0; i < list_count; i++)
        if (!PSI_RESERVE(*lists[i], lists[i]->count + 1, error)) return NULL;
    if (!reserve_index(world, index, error) || !file_handlers(world, kind, error) ||
        !psi_accel_reserve(world))
        return NULL;
    psi_slot *slot = take_slot(&world->pools.items[kind->index], from, error);
    if (!slot) return NULL;

    if (!slot->self.id) slot->self.id = ++world->state.serial << PSI_INDEX_BITS | index;
    if (slot->moves) psi_note_mover(world, slot);
    const int32_t name = psi_cold_of(slot)->name;
    if (name >= 0) world->named.items[name] = slot->self.id;
    world->by_index.items[index] = slot;
    world->taken.items[index / 64] |= UINT64_C(1) << index % 64;
    for (size_t i = 0; i < list_count; i++) lists[i]->items[lists[i]->count++] = slot;
    for (; kind; kind = kind->parent) world->pools.items[kind->index].living++;
    world->living++;
    world->blockers += slot->blocks;
    world->materials += slot->has_material;
    world->materials_felt |= slot->self.underfoot || slot->self.medium;
    return slot;
}

void psi_unstore(ps_world *world, psi_slot *slot) {
    const uint32_t index = psi_index_of(slot->self.id);
    psi_accel_remove(world, slot);
    slot->alive = false;
    world->by_index.items[index] = NULL;
    world->taken.items[index / 64] &= ~(UINT64_C(1) << index % 64);
    if (index / 64 < world->first_free_word) world->first_free_word = index / 64;
    for (const psi_kind *kind = slot->kind; kind; kind = kind->parent)
        world->pools.items[kind->index].living--;
    world->living--;
    world->blockers -= slot->blocks;
    world->materials -= slot->has_material;
    world->any_dead = true;
}

/* Moves it between the lists of solids and of others, which are in no order. */
static bool set_solid(ps_world *world, psi_slot *slot, bool solid) {
    if (slot->solid == solid) return true;
    psi_list *from = &world->lists[solid ? PSI_OTHER_LIST : PSI_SOLID_LIST];
    psi_list *to = &world->lists[solid ? PSI_SOLID_LIST : PSI_OTHER_LIST];
    if (!PSI_PUSH(*to, slot, psi_error_slot(world))) return false;
    size_t place = from->count - 1;
    while (from->items[place] != slot) place--;
    from->items[place] = from->items[--from->count];
    psi_accel_change_grid(world, slot);
    slot->solid = solid;
    return true;
}

void psi_note_roles(ps_world *world, psi_slot *slot) {
    if (!slot->alive) return;
    const bool blocks = psi_wants_to_block(&slot->self), has_material = slot->self.material != 0;
    world->materials = world->materials + has_material - slot->has_material;
    slot->has_material = has_material;
    if (blocks == slot->blocks || !set_solid(world, slot, blocks || slot->kind->solid)) return;
    world->blockers = world->blockers + blocks - slot->blocks;
    slot->blocks = blocks;
    if (slot->moves || slot->self.pushable) psi_note_mover(world, slot);
}

/* `handlers` runs beside the list, or is NULL. */
static void keep_living(psi_list *list, ps_event_fn **handlers) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!list->items[i]->alive) continue;
        if (handlers) handlers[kept] = handlers[i];
        list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

void psi_drop_dead(ps_world *world) {
    if (!world->any_dead) return;
    world->any_dead = false;
    for (size_t i = 0; i < psi_all(world)->count; i++) {
        psi_slot *slot = psi_all(world)->items[i];
        if (slot->alive) continue;
        psi_pool *pool = &world->pools.items[slot->kind->index];
        memcpy(psi_cold_of(slot), &pool->spare, sizeof(void *));
        pool->spare = slot;
    }
    for (size_t i = 0; i < PSI_LISTS; i++)
        keep_living(&world->lists[i], i < PSI_LISTED_EVENTS ? world->handlers[i].items : NULL);
    for (size_t i = 0; i < world->pools.count; i++) {
        psi_pool *pool = &world->pools.items[i];
        if (pool->members.count > pool->living) keep_living(&pool->members, NULL);
    }
}

void psi_clear_store(ps_world *world) {
    for (size_t i = 0; i < PSI_LISTS; i++) world->lists[i].count = 0;
    for (size_t i = 0; i < world->pools.count; i++) {
        psi_pool *pool = &world->pools.items[i];
        pool->members.count = pool->living = pool->used = 0;
        pool->spare = NULL;
    }
    memset(world->named.items, 0, world->named.count * sizeof(ps_id));
    world->by_index.count = world->taken.count = world->first_free_word = world->living = 0;
    world->blockers = world->materials = 0;
    world->births.until = 0;
    psi_accel_remove_all(world);
    world->any_dead = false;
}

void psi_free_store(ps_world *world) {
    for (size_t i = 0; i < PSI_LISTS; i++) free(world->lists[i].items);
    for (size_t i = 0; i < PSI_LISTED_EVENTS; i++) free(world->handlers[i].items);
    for (size_t i = 0; i < world->pools.count; i++) {
        psi_pool *pool = &world->pools.items[i];
        for (size_t page = 0; page < pool->pages.count; page++) free(pool->pages.items[page]);
        free(pool->pages.items);
        free(pool->members.items);
    }
    free(world->pools.items);
    free(world->named.items);
    free(world->births.table);
    free(world->by_index.items);
    free(world->taken.items);
    free(world->undo.items);
    free(world->waiting.items);
    free(world->refused.items);
    free(world->overtaken.items);
}
