#include "world/io/saved.h"
#include "world/world.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* What a value's `name` and `text` point into. */
typedef struct {
    atomic_int users;
    uint64_t hash;
    size_t length; /* of both, without their ends */
    char bytes[];
} strings;

struct psi_saved {
    atomic_int users;
    size_t count, capacity, length;
    uint64_t hash;           /* the sum of the values' */
    ps_saved_value values[]; /* by name, and then one that is all zero */
};

static strings *strings_of(const ps_saved_value *value) {
    return (strings *)(void *)(value->name - offsetof(strings, bytes));
}

static size_t strings_size(size_t length) { return sizeof(strings) + length + 2; }

static size_t table_size(size_t capacity) {
    return sizeof(psi_saved) + (capacity + 1) * sizeof(ps_saved_value);
}

static void release_strings(const ps_saved_value *value) {
    if (atomic_fetch_sub(&strings_of(value)->users, 1) == 1) free(strings_of(value));
}

void psi_saved_assign(psi_saved **table, psi_saved *from) {
    psi_saved *old = *table;
    if (from) atomic_fetch_add(&from->users, 1);
    *table = from;
    if (!old || atomic_fetch_sub(&old->users, 1) > 1) return;
    for (size_t i = 0; i < old->count; i++) release_strings(&old->values[i]);
    free(old);
}

const ps_saved_value *psi_saved_list(const psi_saved *table) {
    static const ps_saved_value none;
    return table ? table->values : &none;
}

size_t psi_saved_count(const psi_saved *table) { return table ? table->count : 0; }

uint64_t psi_saved_hash(const psi_saved *table) { return table ? table->hash : 0; }

uint64_t psi_saved_value_hash(const ps_saved_value *listed) {
    /* Twice, so that two values which swap their numbers change the sum. */
    return psi_mix(psi_mix(strings_of(listed)->hash, psi_double_bits(listed->number)), 0);
}

uint64_t psi_saved_coarse_hash(const psi_saved *table) {
    uint64_t hash = 0;
    for (const ps_saved_value *it = psi_saved_list(table); it->name; it++)
        hash = psi_mix(hash, strings_of(it)->hash + (it->number != 0));
    return hash;
}

const char *psi_saved_difference(const psi_saved *a, const psi_saved *b) {
    if (psi_saved_hash(a) == psi_saved_hash(b)) return NULL;
    const ps_saved_value *left = psi_saved_list(a), *right = psi_saved_list(b);
    for (; left->name && right->name; left++, right++)
        if (psi_saved_value_hash(left) != psi_saved_value_hash(right))
            return strcmp(left->name, right->name) < 0 ? left->name : right->name;
    return left->name ? left->name : right->name;
}

/* Where the name is, or would go. */
static size_t place_of(const psi_saved *table, const char *name) {
    size_t low = 0, high = psi_saved_count(table);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (strcmp(table->values[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const ps_saved_value *psi_saved_find(const psi_saved *table, const char *name) {
    if (!table || !name) return NULL;
    const ps_saved_value *value = &table->values[place_of(table, name)];
    return value->name && strcmp(value->name, name) == 0 ? value : NULL;
}

/* Makes it a table that nothing shares, with room for `count` values. */
static bool own(psi_saved **table, size_t count, ps_error *error) {
    const psi_saved *old = *table;
    if (old && atomic_load(&old->users) == 1 && count <= old->capacity) return true;
    const size_t capacity = count + count / 2;
    psi_saved *copy = psi_alloc(1, table_size(capacity), error);
    if (!copy) return false;
    atomic_init(&copy->users, 0);
    copy->capacity = capacity;
    copy->hash = psi_saved_hash(old);
    copy->length = old ? old->length : 0;
    for (const ps_saved_value *it = psi_saved_list(old); it->name; it++) {
        copy->values[copy->count++] = *it;
        atomic_fetch_add(&strings_of(it)->users, 1);
    }
    psi_saved_assign(table, copy);
    return true;
}

static void take_out(psi_saved *table, size_t at) {
    ps_saved_value *value = &table->values[at];
    table->hash -= psi_saved_value_hash(value);
    table->length -= strings_of(value)->length;
    release_strings(value);
    memmove(value, value + 1, (table->count-- - at) * sizeof *value);
}

static void put_in(psi_saved *table, size_t at, ps_saved_value value) {
    memmove(&table->values[at + 1], &table->values[at], (++table->count - at) * sizeof value);
    table->values[at] = value;
    table->hash += psi_saved_value_hash(&value);
    table->length += strings_of(&value)->length;
}

/* Points a value at its own copies of its name and text. */
static bool copy_strings(ps_saved_value *value, size_t length, ps_error *error) {
    strings *copy = psi_alloc(1, strings_size(length), error);
    if (!copy) return false;
    const size_t name_size = strlen(value->name) + 1;
    atomic_init(&copy->users, 1);
    copy->length = length;
    copy->hash = psi_mix(psi_mix_text(0, value->name), value->text != NULL);
    value->name = memcpy(copy->bytes, value->name, name_size);
    if (!value->text) return true;
    copy->hash = psi_mix_text(copy->hash, value->text);
    value->text = memcpy(copy->bytes + name_size, value->text, length + 2 - name_size);
    return true;
}

static bool check_value(ps_saved_value value, ps_error *error) {
    if (!value.name || !*value.name)
        return PSI_FAIL(error, PS_ERROR_INPUT, "a saved value needs a name");
    if (strlen(value.name) >= PSI_MAX_TEXT)
        return PSI_FAIL(error, PS_ERROR_LIMIT,
                        "the saved value's name '%.60s...' is past the limit of %d bytes",
                        value.name, PSI_MAX_TEXT - 1);
    return isfinite(value.number) ||
           PSI_FAIL(error, PS_ERROR_INPUT, "the saved value '%s' is not a finite number",
                    value.name);
}

static bool set_number(psi_saved **table, size_t at, double number, ps_error *error) {
    if (psi_double_bits((*table)->values[at].number) == psi_double_bits(number)) return true;
    if (!own(table, (*table)->count, error)) return false;
    ps_saved_value *value = &(*table)->values[at];
    (*table)->hash -= psi_saved_value_hash(value);
    value->number = number;
    (*table)->hash += psi_saved_value_hash(value);
    return true;
}

bool psi_saved_set(psi_saved **table, ps_saved_value value, ps_error *error) {
    if (value.text) value.number = 0;
    if (!check_value(value, error)) return false;
    const size_t at = place_of(*table, value.name);
    const ps_saved_value *old = psi_saved_find(*table, value.name);
    if (old && !old->text && !value.text) return set_number(table, at, value.number, error);
    if (old && old->text && value.text && strcmp(old->text, value.text) == 0) return true;

    const bool replaces = old != NULL;
    const size_t count = psi_saved_count(*table) + !replaces;
    const size_t length = strlen(value.name) + (value.text ? strlen(value.text) : 0);
    const size_t others = (*table ? (*table)->length : 0) - (old ? strings_of(old)->length : 0);
    if (count > PS_MAX_SAVED_VALUES || others + length > PS_MAX_SAVED_BYTES)
        return PSI_FAIL(error, PS_ERROR_LIMIT,
                        "'%s' would take the save past the limit of %d values or %d bytes",
                        value.name, PS_MAX_SAVED_VALUES, PS_MAX_SAVED_BYTES);
    /* The copy comes first, since the new text may be a part of the old. */
    if (!copy_strings(&value, length, error)) return false;
    if (!own(table, count, error)) return free(strings_of(&value)), false;
    if (replaces) take_out(*table, at);
    put_in(*table, at, value);
    return true;
}

bool psi_saved_set_all(psi_saved **table, const ps_saved_value *values, ps_error *error) {
    for (; values && values->name; values++)
        if (!psi_saved_set(table, *values, error)) return false;
    return true;
}

void psi_saved_tally(psi_tally *tally, const psi_saved *table) {
    if (!table || !psi_tally_block(tally, table, table_size(table->capacity))) return;
    for (const ps_saved_value *it = table->values; it->name; it++)
        psi_tally_block(tally, strings_of(it), strings_size(strings_of(it)->length));
}

void ps_save_number(ps_world *world, const char *name, double number) {
    if (psi_may_change(world, "ps_save_number"))
        psi_saved_set(&world->saved, (ps_saved_value){name, number, NULL}, psi_error_slot(world));
}

void ps_save_text(ps_world *world, const char *name, const char *text) {
    if (psi_may_change(world, "ps_save_text"))
        psi_saved_set(&world->saved, (ps_saved_value){name, 0, text ? text : ""},
                      psi_error_slot(world));
}

void ps_save_erase(ps_world *world, const char *name) {
    if (!psi_may_change(world, "ps_save_erase")) return;
    if (!name) psi_saved_assign(&world->saved, NULL);
    if (psi_saved_find(world->saved, name) &&
        own(&world->saved, world->saved->count, psi_error_slot(world)))
        take_out(world->saved, place_of(world->saved, name));
}

double ps_saved_number(const ps_world *world, const char *name, double fallback) {
    const ps_saved_value *value = psi_saved_find(world->saved, name);
    return value && !value->text ? value->number : fallback;
}

const char *ps_saved_text(const ps_world *world, const char *name, const char *fallback) {
    const ps_saved_value *value = psi_saved_find(world->saved, name);
    return value && value->text ? value->text : fallback;
}

const ps_saved_value *ps_saved_values(const ps_world *world) {
    return psi_saved_list(world->saved);
}
