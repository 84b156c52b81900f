/* What rooms remember of the instances that are `remembered`. */
#include "world/rooms/rooms.h"
#include "world/rooms/tiles.h"

#include <stdlib.h>

static size_t first_note_from(const psi_notes *notes, int32_t placement) {
    size_t low = 0, high = notes->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (notes->items[middle].placement < placement)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The notes about one placement. `count` is 0 when there are none. */
typedef struct {
    size_t first, count;
} note_span;

static note_span notes_about(const psi_notes *notes, int32_t placement) {
    const size_t first = first_note_from(notes, placement);
    return (note_span){first, first_note_from(notes, placement + 1) - first};
}

bool psi_is_gone(const ps_world *world, int32_t placement) {
    const note_span span = notes_about(&world->memory, placement);
    return span.count && world->memory.items[span.first].field == PSI_NOTE_GONE;
}

/* An id would be stale by the next visit. */
bool psi_is_remembered(const psi_variable *variable) {
    return !variable->read_only && !variable->hidden && variable->type != PSI_ID;
}

/* Replaces the notes about the placement that `with` is about. */
static bool replace_notes(psi_notes *notes, const psi_notes *with, ps_error *error) {
    const note_span old = notes_about(notes, with->items->placement);
    const size_t after = notes->count - old.first - old.count;
    if (!PSI_RESERVE(*notes, old.first + with->count + after, error)) return false;
    psi_note *place = notes->items + old.first;
    memmove(place + with->count, place + old.count, after * sizeof *place);
    memcpy(place, with->items, with->count * sizeof *place);
    notes->count = old.first + with->count + after;
    return true;
}

bool psi_add_value(psi_notes *notes, psi_note note, psi_value value, ps_error *error) {
    if (!value.text) {
        note.bits = psi_double_bits(value.number);
        return PSI_PUSH(*notes, note, error);
    }
    for (size_t at = 0, size = strlen(value.text) + 1; at < size; at += 8) {
        note.bits = 0;
        for (size_t i = 0; i < 8 && at + i < size; i++)
            note.bits |= (uint64_t)(uint8_t)value.text[at + i] << 8 * i;
        if (!PSI_PUSH(*notes, note, error)) return false;
    }
    return true;
}

psi_value psi_take_note(const psi_note **note, const psi_variable *variable,
                        char text[PSI_MAX_TEXT]) {
    psi_value value = {0};
    if (variable->type != PSI_TEXT) {
        memcpy(&value.number, &(*note)++->bits, sizeof value.number);
        return value;
    }
    size_t length = 0;
    while ((text[length] = (char)((*note)[length / 8].bits >> 8 * (length % 8))) != '\0') length++;
    *note += length / 8 + 1;
    return (psi_value){.text = text};
}

/* What the room gives a field of a new instance. */
static psi_value placed_value(psi_placed placed, const psi_variable *variable) {
    const psi_placement *placement = &placed.room->placements.items[placed.index];
    for (size_t i = placement->assignment_count; i-- > 0;) {
        const psi_assignment *set =
            &placed.room->assignments.items[placement->first_assignment + i];
        if (set->variable == variable) return set->value;
    }
    return psi_read(NULL, placement->kind->defaults, variable);
}

static bool describe(const psi_slot *slot, psi_placed placed, psi_notes *notes, ps_error *error) {
    psi_note note = {psi_cold_of(slot)->placement, PSI_NOTE_LEFT, 0};
    notes->count = 0;
    if (!PSI_PUSH(*notes, note, error)) return false;
    for (note.field = 0; (size_t)note.field < slot->kind->variables.count; note.field++) {
        const psi_variable *variable = &slot->kind->variables.items[note.field];
        if (!psi_is_remembered(variable)) continue;
        const psi_value value = psi_read(NULL, &slot->self, variable);
        if (!psi_same_value(value, placed_value(placed, variable)) &&
            !psi_add_value(notes, note, value, error))
            return false;
    }
    return true;
}

static void drop_notes(psi_notes *notes, note_span span) {
    if (!span.count) return;
    notes->count -= span.count;
    psi_note *place = notes->items + span.first;
    memmove(place, place + span.count, (notes->count - span.first) * sizeof *place);
}

bool psi_note_room(const ps_world *world, psi_notes *notes, ps_error *error) {
    psi_notes own = {0};
    bool ok = true;
    for (size_t i = 0; ok && !world->state.travel.memory_replaced && i < psi_all(world)->count;
         i++) {
        const psi_slot *slot = psi_all(world)->items[i];
        const ps_instance *self = &slot->self;
        if (!slot->alive || self->persistent || self->travels) continue;
        const int32_t placement = psi_cold_of(slot)->placement;
        const psi_placed placed = psi_placed_as(world->assets, placement);
        if (placed.room != psi_room_now(world)) continue;
        if (self->remembered)
            ok = describe(slot, placed, &own, error) && replace_notes(notes, &own, error);
        else
            drop_notes(notes, notes_about(notes, placement));
    }
    free(own.items);
    return ok;
}

void psi_note_destroyed(ps_world *world, const psi_slot *slot) {
    psi_note note = {psi_cold_of(slot)->placement, PSI_NOTE_GONE, 0};
    if (note.placement >= 0 && !world->state.travel.memory_replaced)
        replace_notes(&world->memory, &(psi_notes){&note, 1, 1}, psi_error_slot(world));
}

bool psi_recall(ps_world *world, psi_slot *slot) {
    const int32_t placement = psi_cold_of(slot)->placement;
    const note_span span = notes_about(&world->memory, placement);
    if (!span.count) return false;
    const psi_placed placed = psi_placed_as(world->assets, placement);
    const psi_variable *variables = slot->kind->variables.items;
    for (size_t i = 0; i < slot->kind->variables.count; i++)
        if (psi_is_remembered(&variables[i]))
            psi_write(&slot->self, &variables[i], placed_value(placed, &variables[i]));
    const psi_note *note = world->memory.items + span.first, *end = note + span.count;
    for (note++; note < end;) {
        char text[PSI_MAX_TEXT];
        const psi_variable *variable = &variables[note->field];
        psi_write(&slot->self, variable, psi_take_note(&note, variable, text));
    }
    return true;
}

bool psi_copy_notes(psi_notes *to, const psi_notes *from, ps_error *error) {
    if (!PSI_RESERVE(*to, from->count, error)) return false;
    to->count = from->count;
    if (from->count) memcpy(to->items, from->items, from->count * sizeof *to->items);
    return true;
}

static const psi_variable *variable_of(const ps_world *world, const psi_note *note) {
    const psi_kind *kind = psi_placement_numbered(world->assets, note->placement)->kind;
    return note->field < 0 ? NULL : &kind->variables.items[note->field];
}

/* By the field's name, so that a field which a release adds changes no hash. */
static uint64_t mix_note(uint64_t hash, const psi_note *note, const psi_variable *variable) {
    hash = psi_mix(psi_mix(hash, (uint64_t)note->placement), note->bits);
    return variable ? psi_mix_text(hash, variable->name) : psi_mix(hash, (uint64_t)note->field);
}

uint64_t psi_rooms_hash(const ps_world *world) {
    const psi_travel *it = &world->state.travel;
    const int32_t parts[] = {
        (int32_t)it->next_way, it->next_x,    it->next_y,  (int32_t)it->way, it->shift_x,
        it->shift_y,           it->has_entry, it->entry_x, it->entry_y,      it->memory_replaced};
    uint64_t hash = it->leader ^ psi_tile_changes_hash(&world->tiles);
    for (size_t i = 0; i < PSI_COUNT(parts); i++)
        if (parts[i]) hash = psi_mix(hash, (uint64_t)i << 32 | (uint32_t)parts[i]);
    for (size_t i = 0; i < world->memory.count; i++)
        hash = mix_note(hash, &world->memory.items[i], variable_of(world, &world->memory.items[i]));
    return hash;
}

uint64_t psi_progress_hash(const ps_world *world) {
    uint64_t hash = psi_tile_changes_hash(&world->tiles);
    for (size_t i = 0; i < world->memory.count; i++) {
        const psi_note *note = &world->memory.items[i];
        const psi_variable *variable = variable_of(world, note);
        if (variable ? variable->type == PSI_BOOL || variable->type == PSI_CHOICE
                     : note->field == PSI_NOTE_GONE)
            hash = mix_note(hash, note, variable);
    }
    return hash;
}
