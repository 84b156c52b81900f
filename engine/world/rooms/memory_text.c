/* What rooms remember, as one line of words:
 *
 *     rooms1 -OBJECT +OBJECT field=value field=value *TILE ...
 *
 * The first object is gone, and the second was left with those fields changed. tile_text.c has the
 * tiles. Any byte that could be mistaken is written as % and two hex digits. */
#include "base/number.h"
#include "base/text.h"
#include "world/rooms/rooms.h"
#include "world/rooms/tiles.h"

#include <stdlib.h>

#define VERSION "rooms1"

static const char hex[] = "0123456789ABCDEF";

void psi_add_saved_name(psi_text *text, const char *word) {
    while (*word) {
        size_t plain = 0;
        while (word[plain] > ' ' && word[plain] <= '~' && !strchr("%=\"#\\", word[plain])) plain++;
        psi_text_add(text, "%.*s", (int)plain, word);
        word += plain;
        if (*word) psi_text_add(text, "%%%02X", (unsigned)(uint8_t)*word++);
    }
}

/* An id in the editor, under its room's name unless it is unique in the world. What no editor
 * placed goes by its name, or failing that by its turn. */
static void add_key(psi_text *text, const ps_assets *assets, psi_placed placed) {
    const psi_placement *placement = &placed.room->placements.items[placed.index];
    const psi_editor_object *object = psi_object_referred_to(assets, (ps_id)placement->object);
    if (!object || !placed.room->unique_ids) {
        psi_add_saved_name(text, assets->room_names.list.items[placed.room->number]);
        psi_text_add(text, "/");
    }
    if (object)
        psi_add_saved_name(text, object->id);
    else if (placement->name >= 0)
        psi_add_saved_name(text, assets->instance_names.list.items[placement->name]);
    else
        psi_text_add(text, "(%zu)", placed.index);
}

static char *write_notes(const ps_world *world, const psi_notes *notes, ps_error *error) {
    const ps_assets *assets = world->assets;
    psi_text text = {0};
    psi_text_add(&text, VERSION);
    for (size_t i = 0; i < notes->count;) {
        const psi_note *note = &notes->items[i];
        if (note->field < 0) {
            psi_text_add(&text, note->field == PSI_NOTE_GONE ? " -" : " +");
            add_key(&text, assets, assets->placed.items[note++->placement]);
        } else {
            char words[PSI_MAX_TEXT], number[PSI_NUMBER_SIZE];
            const psi_variable *variable = &psi_placement_numbered(assets, note->placement)
                                                ->kind->variables.items[note->field];
            psi_text_add(&text, " ");
            psi_add_saved_name(&text, variable->name);
            psi_text_add(&text, "=");
            psi_add_saved_name(
                &text,
                psi_format_value(assets, variable, psi_take_note(&note, variable, words), number));
        }
        i = (size_t)(note - notes->items);
    }
    psi_write_tiles(&text, assets, &world->tiles.list);
    return psi_text_finish(&text, error);
}

const char *ps_rooms_to_text(ps_world *world) {
    ps_error *error = psi_error_slot(world);
    psi_notes notes = {0};
    const bool ok =
        psi_copy_notes(&notes, &world->memory, error) && psi_note_room(world, &notes, error);
    free(world->memory_text);
    world->memory_text = ok ? write_notes(world, &notes, error) : NULL;
    free(notes.items);
    return world->memory_text ? world->memory_text : "";
}

void psi_read_saved_name(char *word) {
    char *out = word;
    for (; *word; word++) {
        const char *high = *word == '%' && word[1] && word[2] ? strchr(hex, word[1]) : NULL;
        const char *low = high ? strchr(hex, word[2]) : NULL;
        *out++ = *word;
        if (!low) continue;
        out[-1] = (char)((high - hex) * 16 + (low - hex));
        word += 2;
    }
    *out = '\0';
}

typedef struct {
    const ps_assets *assets;
    ps_error *error;
    psi_names keys;
    PSI_ARRAY(const char *) entries; /* beside each key, from its sign on */
    psi_notes notes;
    psi_tile_list tiles;
} reader;

static const char *next_word(const char *at) {
    at += strcspn(at, " \t\r\n");
    return at + strspn(at, " \t\r\n");
}

static bool starts_entry(const char *word) { return *word == '-' || *word == '+' || *word == '*'; }

static bool is_ours(const char *text) {
    if (!*text) return true;
    if (strcspn(text, " \t\r\n") != strlen(VERSION) || strncmp(text, VERSION, strlen(VERSION)) != 0)
        return false;
    bool takes_fields = false;
    while (*(text = next_word(text))) {
        if (starts_entry(text))
            takes_fields = *text == '+';
        else if (!takes_fields || text[strcspn(text, "= \t\r\n")] != '=')
            return false;
    }
    return true;
}

static char *copy_word(const char *at, ps_error *error) {
    const size_t length = strcspn(at, " \t\r\n");
    char *word = psi_alloc(length + 1, 1, error);
    return word ? memcpy(word, at, length) : NULL;
}

static bool list_entries(reader *in, const char *text) {
    while (*(text = next_word(text))) {
        if (!starts_entry(text)) continue;
        char *key = copy_word(text + 1, in->error);
        if (key && *text == '*') {
            const bool read = psi_read_tile(in->assets, key, &in->tiles, in->error);
            free(key);
            if (!read) return false;
            continue;
        }
        const int32_t number = key ? psi_names_add(&in->keys, key, in->error) : -1;
        free(key);
        if (number < 0 ||
            ((size_t)number == in->entries.count && !PSI_PUSH(in->entries, text, in->error)))
            return false;
    }
    return true;
}

static bool read_field(reader *in, const psi_placement *placement, const char *at) {
    char *name = copy_word(at, in->error);
    if (!name) return false;
    char *text = name + strcspn(name, "=");
    *text++ = '\0';
    psi_read_saved_name(name);
    psi_read_saved_name(text);
    const psi_variable *variable = psi_variable_named(placement->kind, name, NULL);
    psi_value value;
    const bool fits = variable && psi_is_remembered(variable) &&
                      psi_parse_value(in->assets, variable, text, &value, NULL) &&
                      psi_check_value(in->assets, variable, value, NULL);
    const int32_t field = fits ? (int32_t)(variable - placement->kind->variables.items) : 0;
    const bool ok = !fits || psi_add_value(&in->notes, (psi_note){placement->number, field, 0},
                                           value, in->error);
    free(name);
    return ok;
}

static bool read_entry(reader *in, int32_t number) {
    const psi_placed placed = psi_placed_as(in->assets, number);
    if (!placed.room) return true;
    psi_text text = {0};
    add_key(&text, in->assets, placed);
    char *key = psi_text_finish(&text, in->error);
    if (!key) return false;
    const int32_t entry = psi_names_find(&in->keys, key);
    free(key);
    if (entry < 0) return true;
    const char *at = in->entries.items[entry];
    const psi_note first = {number, *at == '-' ? PSI_NOTE_GONE : PSI_NOTE_LEFT, 0};
    bool ok = PSI_PUSH(in->notes, first, in->error);
    while (ok && *(at = next_word(at)) && !starts_entry(at))
        ok = read_field(in, psi_placement_numbered(in->assets, number), at);
    return ok;
}

/* Without regard to what was left just as it was placed, which restarting would not change. */
static bool same_changes(const psi_notes *a, const psi_notes *b) {
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < a->count && a->items[i].field == PSI_NOTE_LEFT) i++;
        while (j < b->count && b->items[j].field == PSI_NOTE_LEFT) j++;
        if (i == a->count || j == b->count) return i == a->count && j == b->count;
        if (memcmp(&a->items[i], &b->items[j], sizeof *a->items) != 0) return false;
    }
}

bool ps_rooms_from_text(ps_world *world, const char *text) {
    if (!psi_may_change(world, "ps_rooms_from_text") || !is_ours(text)) return false;
    reader in = {.assets = world->assets, .error = psi_error_slot(world)};
    psi_notes before = {0};
    bool ok = list_entries(&in, text) && psi_copy_notes(&before, &world->memory, in.error) &&
              psi_note_room(world, &before, in.error);
    for (int32_t i = 0; ok && in.entries.count && i < (int32_t)in.assets->placed.count; i++)
        ok = read_entry(&in, i);
    ok = ok && psi_copy_notes(&world->memory, &in.notes, in.error);
    if (ok && (psi_replace_tiles(world, &in.tiles) || !same_changes(&before, &in.notes))) {
        world->state.travel.memory_replaced = true;
        if (world->state.next_room < 0) ps_room_restart(world);
    }
    psi_names_free(&in.keys);
    free(in.entries.items);
    free(in.notes.items);
    free(in.tiles.items);
    free(before.items);
    return ok;
}
