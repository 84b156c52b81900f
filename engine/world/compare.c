/* Hashing and comparing state. Both go by the same lists. */
#include "world/compare.h"
#include "base/number.h"
#include "pixelstep/snapshot.h"
#include "world/motion/surface.h"
#include "world/rooms/rooms.h"
#include "world/view/view.h"

#include <stdio.h>

typedef struct {
    const char *name;
    uint64_t value;
} part;

/* The parts after the first few change no hash until they are used. */
enum { FIRST_PARTS = 11, WORLD_PARTS = 15, FIRST_HIDDEN_PARTS = 5, HIDDEN_PARTS = 7 };

static uint64_t pair(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

static void world_parts(ps_world *world, part parts[WORLD_PARTS]) {
    const psi_state *state = &world->state;
    const psi_input *now = &state->input.now, *next = &state->input.next;
    const part all[WORLD_PARTS] = {
        {"the frame", (uint64_t)state->frame},
        {"the room", pair((uint32_t)state->room, (uint32_t)state->next_room)},
        {"the number of instances", world->living},
        {"the number of instances ever made", state->serial},
        {"the random generator", state->random},
        {"the terrain", psi_terrain_hash(world->terrain)},
        {"the input", pair(now->seats[0].held, now->seats[0].pressed)},
        {"the last input", state->input.held_before[0]},
        {"the next input", pair(next->seats[0].held, next->seats[0].pressed)},
        {"the mouse", pair((uint32_t)now->mouse_x, (uint32_t)now->mouse_y)},
        {"the next mouse", pair((uint32_t)next->mouse_x, (uint32_t)next->mouse_y)},
        {"the camera", psi_camera_hash(&state->camera)},
        {"the pause, hit-stop or fade", psi_clock_hash(state)},
        {"the seats' input", psi_hash_seats(&state->input)},
        {"travel, tiles or what rooms remember", psi_rooms_hash(world)},
    };
    memcpy(parts, all, sizeof all);
}

static uint64_t hash_undeclared(const psi_slot *slot) {
    uint64_t hash = 0;
    for (const psi_kind *kind = slot->kind; kind; kind = kind->parent) {
        const uint64_t own = kind->type->hash ? kind->type->hash(&slot->self) : 0;
        if (own) hash = psi_mix(hash, own);
    }
    return hash;
}

static void hidden_parts(const psi_slot *slot, part parts[HIDDEN_PARTS]) {
    const part all[HIDDEN_PARTS] = {
        {"type", psi_mix_text(0, slot->kind->type->name)},
        {"id", slot->self.id},
        {"facing", slot->mirrored},
        {"being crushed", slot->pinned},
        {"having moved, blocked or pushed",
         pair(slot->blocks + 2U * slot->loaded + 4U * slot->pushing, slot->moves)},
        {"a variable that no field declares", hash_undeclared(slot)},
        {"its last move", psi_hash_last_move(slot)},
    };
    memcpy(parts, all, sizeof all);
}

/* Game code may have filled the array and left no end to the text. */
static uint64_t mix_text(uint64_t hash, const psi_slot *slot, const psi_variable *variable) {
    const uint8_t *text = psi_place_of(&slot->self, variable);
    for (size_t i = 0; i < variable->size && text[i]; i++) hash = psi_mix(hash, text[i]);
    return psi_mix(hash, 0);
}

static uint64_t mix_slot(uint64_t hash, const psi_slot *slot) {
    part parts[HIDDEN_PARTS];
    hidden_parts(slot, parts);
    /* Only a blocking body's last move is hashed; a block's is just compared. */
    const size_t hashed = slot->blocks ? HIDDEN_PARTS : HIDDEN_PARTS - 1;
    for (size_t i = 0; i < hashed; i++)
        if (i < FIRST_HIDDEN_PARTS || parts[i].value) hash = psi_mix(hash, parts[i].value);
    for (size_t i = 0; i < slot->kind->variables.count; i++) {
        const psi_variable *variable = &slot->kind->variables.items[i];
        if (!psi_is_stored(variable)) continue;
        const psi_value value = psi_read(NULL, &slot->self, variable);
        /* A field that a release adds changes no hash until it is used. */
        if (variable->late && psi_same_value(value, psi_read(NULL, slot->kind->defaults, variable)))
            continue;
        if (variable->late) hash = psi_mix_text(hash, variable->name);
        hash = value.text ? mix_text(hash, slot, variable)
                          : psi_mix(hash, psi_double_bits(value.number));
    }
    return hash;
}

uint64_t ps_world_hash(ps_world *world) {
    part parts[WORLD_PARTS];
    world_parts(world, parts);
    uint64_t hash = 0;
    for (size_t i = 0; i < WORLD_PARTS; i++)
        if (i < FIRST_PARTS || parts[i].value) hash = psi_mix(hash, parts[i].value);
    if (psi_saved_count(world->saved)) hash = psi_mix(hash, psi_saved_hash(world->saved));
    for (size_t i = 0; i < psi_all(world)->count; i++)
        if (psi_all(world)->items[i]->alive) hash = mix_slot(hash, psi_all(world)->items[i]);
    return hash;
}

/* Nearly all instances are alike to the byte, which is quicker to see than field by field. */
static bool same_bytes(const psi_slot *a, const psi_slot *b) {
    const size_t start = offsetof(psi_slot, self);
    return memcmp(psi_cold_of(a)->alarms, psi_cold_of(b)->alarms, PS_ALARMS * sizeof(int32_t)) ==
               0 &&
           memcmp((const char *)a + start, (const char *)b + start, a->kind->slot_size - start) ==
               0;
}

static bool slots_differ(const ps_world *world, const psi_slot *a, const psi_slot *b, char *text,
                         size_t size) {
    char label[PSI_LABEL_SIZE], left[PSI_NUMBER_SIZE], right[PSI_NUMBER_SIZE];
    const bool by_field = a->kind == b->kind && !same_bytes(a, b);
    for (size_t i = 0; by_field && i < a->kind->variables.count; i++) {
        const psi_variable *variable = &a->kind->variables.items[i];
        if (!psi_is_stored(variable)) continue;
        const psi_value mine = psi_read(NULL, &a->self, variable),
                        theirs = psi_read(NULL, &b->self, variable);
        if (mine.text ? mix_text(0, a, variable) == mix_text(0, b, variable)
                      : psi_same_value(mine, theirs))
            continue;
        snprintf(text, size, "%s.%s is %s against %s", psi_label(world, &a->self, label),
                 variable->name, psi_format_value(world->assets, variable, mine, left),
                 psi_format_value(world->assets, variable, theirs, right));
        return true;
    }
    part mine[HIDDEN_PARTS], theirs[HIDDEN_PARTS];
    hidden_parts(a, mine);
    hidden_parts(b, theirs);
    for (size_t i = 0; i < HIDDEN_PARTS; i++) {
        if (mine[i].value == theirs[i].value) continue;
        snprintf(text, size, "%s differs in %s", psi_label(world, &a->self, label), mine[i].name);
        return true;
    }
    return false;
}

bool psi_worlds_differ(ps_world *a, ps_world *b, char *text, size_t size) {
    const psi_list *left = psi_all(a), *right = psi_all(b);
    for (size_t i = 0, j = 0; i < left->count && j < right->count;) {
        const psi_slot *mine = left->items[i], *theirs = right->items[j];
        if (mine->alive && theirs->alive && slots_differ(a, mine, theirs, text, size)) return true;
        i += !mine->alive || theirs->alive;
        j += !theirs->alive || mine->alive;
    }
    const char *saved = psi_saved_difference(a->saved, b->saved);
    if (saved) return snprintf(text, size, "the saved value '%s' differs", saved) > 0;
    part mine[WORLD_PARTS], theirs[WORLD_PARTS];
    world_parts(a, mine);
    world_parts(b, theirs);
    for (size_t i = 0; i < WORLD_PARTS; i++) {
        if (mine[i].value == theirs[i].value) continue;
        snprintf(text, size, "%s differs", mine[i].name);
        return true;
    }
    return false;
}
