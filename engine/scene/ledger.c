#include "scene/ledger.h"
#include "world/number.h"

#include <stdio.h>
#include <stdlib.h>

_Static_assert((int)PSI_LABEL_SIZE >= (int)PSI_NUMBER_SIZE, "one buffer serves for both");

void psi_ledger_free(psi_ledger *ledger) {
    for (size_t i = 0; i < ledger->forms.count; i++) {
        psi_form *form = ledger->forms.items[i];
        psi_names_free(&form->fields);
        free(form->defaults.items);
        free(form->variables.items);
        free(form);
    }
    for (size_t i = 0; i < ledger->records.count; i++) free(ledger->records.items[i]);
    psi_names_free(&ledger->type_names);
    psi_names_free(&ledger->labels);
    free(ledger->forms.items);
    free(ledger->by_label.items);
    free(ledger->records.items);
    free(ledger->word.items);
}

static bool within(size_t count, int32_t limit, const char *what, ps_error *error) {
    return count <= (size_t)limit ||
           PSI_FAIL(error, PS_ERROR_LIMIT, "a golden trace is limited to %d %s", limit, what);
}

psi_form *psi_ledger_form(psi_ledger *ledger, const char *name, ps_error *error) {
    const int32_t number = psi_names_add(&ledger->type_names, name, error);
    if (number < 0 || !within((size_t)number + 1, PSI_MAX_TRACED_TYPES, "types", error))
        return NULL;
    if ((size_t)number < ledger->forms.count) return ledger->forms.items[number];
    psi_form *form = psi_alloc(1, sizeof *form, error);
    if (!form || !PSI_PUSH(ledger->forms, form, error)) {
        free(form);
        return NULL;
    }
    form->name = ledger->type_names.list.items[number];
    return form;
}

bool psi_ledger_add_field(psi_ledger *ledger, psi_form *form, const char *name, psi_cell initial,
                          ps_error *error) {
    return within(++ledger->fields, PSI_MAX_TRACED_FIELDS, "fields over all its types", error) &&
           psi_names_add(&form->fields, name, error) >= 0 &&
           PSI_PUSH(form->defaults, initial, error);
}

psi_record *psi_ledger_enter(psi_ledger *ledger, const char *label, psi_form *form, int64_t frame,
                             ps_error *error) {
    const size_t count = form->defaults.count;
    if (!within(ledger->cells += count, PSI_MAX_CELLS_AT_ONCE, "values in one frame", error) ||
        !within(ledger->cells_ever += count, PSI_MAX_CELLS_EVER, "values over all its instances",
                error))
        return NULL;
    const int32_t number = psi_names_add(&ledger->labels, label, error);
    if (number < 0 ||
        ((size_t)number == ledger->by_label.count && !PSI_PUSH(ledger->by_label, NULL, error)))
        return NULL;
    psi_record *record = psi_alloc(1, sizeof *record + count * sizeof(psi_cell), error);
    if (!record || !PSI_PUSH(ledger->records, record, error)) {
        free(record);
        return NULL;
    }
    record->form = form;
    record->label = ledger->labels.list.items[number];
    record->born = frame;
    memcpy(record->cells, form->defaults.items, count * sizeof(psi_cell));
    form->used = true;
    return ledger->by_label.items[number] = record;
}

psi_record *psi_ledger_find(const psi_ledger *ledger, const char *label) {
    const int32_t number = psi_names_find(&ledger->labels, label);
    return number < 0 ? NULL : ledger->by_label.items[number];
}

void psi_ledger_strike(psi_ledger *ledger, psi_record *record) {
    record->gone = true;
    ledger->by_label.items[psi_names_find(&ledger->labels, record->label)] = NULL;
}

void psi_ledger_sweep(psi_ledger *ledger) {
    size_t kept = 0;
    for (size_t i = 0; i < ledger->records.count; i++) {
        psi_record *record = ledger->records.items[kept] = ledger->records.items[i];
        kept += !record->gone;
        if (!record->gone) continue;
        ledger->cells -= record->form->defaults.count;
        free(record);
    }
    ledger->records.count = kept;
}

const char *psi_ledger_spell(psi_ledger *ledger, const char *word, bool is_name, ps_error *error) {
    if (!PSI_RESERVE(ledger->word, 3 * strlen(word) + 1, error)) return NULL;
    char *out = ledger->word.items;
    for (; *word; word++) {
        if ((uint8_t)*word <= ' ' || strchr(is_name ? "%=#*" : "%=", *word))
            out += snprintf(out, 4, "%%%02X", (uint8_t)*word);
        else
            *out++ = *word;
    }
    *out = '\0';
    return ledger->word.items;
}

const char *psi_ledger_label(psi_ledger *ledger, const ps_world *world, const psi_slot *slot,
                             ps_error *error) {
    char buffer[PSI_LABEL_SIZE];
    return psi_ledger_spell(ledger, psi_label(world, slot, buffer), slot->name >= 0, error);
}

void psi_record_drift(psi_record *record) {
    for (int32_t axis = 0; axis < 2; axis++) {
        psi_cell *place = &record->cells[PSI_CELL_X + axis];
        psi_cell *remainder = &record->cells[PSI_CELL_CX + axis];
        const double speed = record->cells[PSI_CELL_VX + axis].number;
        const double sum = remainder->number + speed, step = psi_nearest(sum);
        if (speed == 0 || !(fabs(sum) < 1e9)) continue;
        if (!(record->stated >> (PSI_CELL_X + axis) & 1))
            *place = (psi_cell){.number = place->number + step};
        if (!(record->stated >> (PSI_CELL_CX + axis) & 1))
            *remainder = (psi_cell){.number = sum - step};
        record->drifted = true;
    }
}

psi_cell psi_cell_of(const ps_world *world, const psi_slot *slot, const psi_variable *variable,
                     char buffer[PSI_LABEL_SIZE]) {
    const psi_value value = psi_read(NULL, slot, variable);
    if (variable->type == PSI_INT || (variable->type == PSI_NUMBER && isfinite(value.number)))
        return (psi_cell){.number = value.number};
    if (variable->type != PSI_ID)
        return (psi_cell){psi_format_value(world->assets, variable, value, buffer), NAN, 0, 0};
    /* The number in an id may differ between releases. */
    const ps_id id = *(const ps_id *)((const char *)slot + variable->offset);
    const psi_slot *other = psi_lookup(world, id);
    return (psi_cell){other ? psi_label(world, other, buffer) : id ? "gone" : "none", NAN, 0, 0};
}

const char *psi_cell_text(const psi_cell *cell, char buffer[PSI_LABEL_SIZE]) {
    return cell->text ? cell->text : psi_format_number(cell->number, buffer);
}
