#include "scene/trace.h"
#include "world/number.h"

#include <stdlib.h>

bool psi_tracer_begin(psi_tracer *tracer, ps_error *error) {
    *tracer = (psi_tracer){.room = -1};
    tracer->stream = open_memstream(&tracer->text, &tracer->size);
    if (!tracer->stream) return psi_no_memory(error);
    fprintf(tracer->stream, PSI_TRACE_HEADER " %d\n", PSI_TRACE_VERSION);
    return true;
}

static void write_word(FILE *stream, const char *word) {
    for (; *word; word++) {
        if ((uint8_t)*word <= ' ' || strchr("%=*", *word))
            fprintf(stream, "%%%02X", (uint8_t)*word);
        else
            fputc(*word, stream);
    }
}

static void start_line(const psi_tracer *tracer, const ps_world *world, const psi_slot *slot) {
    char buffer[PSI_LABEL_SIZE];
    fputs(psi_format_number((double)world->state.frame, buffer), tracer->stream);
    fputc(' ', tracer->stream);
    write_word(tracer->stream, psi_label(world, slot, buffer));
}

/* Where it was is last frame's x and y, and so adds nothing. */
static bool is_traced(const psi_variable *variable) {
    return psi_is_stored(variable) && variable->offset != offsetof(psi_slot, self.xprevious) &&
           variable->offset != offsetof(psi_slot, self.yprevious);
}

/* Writes the fields that differ from `before`, or all. It starts the line if it has to. */
static void write_fields(const psi_tracer *tracer, const ps_world *world, const psi_slot *slot,
                         const psi_slot *before, bool started) {
    char buffer[PSI_NUMBER_SIZE];
    for (size_t i = 0; i < slot->kind->variables.count; i++) {
        const psi_variable *variable = &slot->kind->variables.items[i];
        if (!is_traced(variable)) continue;
        const psi_value value = psi_read(NULL, slot, variable);
        if (before && psi_same_value(value, psi_read(NULL, before, variable))) continue;
        if (!started) start_line(tracer, world, slot);
        started = true;
        fputc(' ', tracer->stream);
        fputs(variable->name, tracer->stream);
        fputc('=', tracer->stream);
        write_word(tracer->stream, psi_format_value(world->assets, variable, value, buffer));
    }
    if (started) fputc('\n', tracer->stream);
}

static psi_slot *introduce(psi_tracer *tracer, const ps_world *world, const psi_slot *slot,
                           ps_error *error) {
    const psi_kind *kind = slot->kind;
    size_t seen = 0;
    while (seen < tracer->described.count && tracer->described.items[seen] != kind) seen++;
    if (seen == tracer->described.count) {
        if (!PSI_PUSH(tracer->described, kind, error)) return NULL;
        fputs("type ", tracer->stream);
        write_word(tracer->stream, kind->type->name);
        write_fields(tracer, world, kind->blank, NULL, true);
    }
    start_line(tracer, world, slot);
    fputs(" is ", tracer->stream);
    write_word(tracer->stream, kind->type->name);
    write_fields(tracer, world, slot, kind->blank, true);
    return psi_alloc(1, kind->slot_size, error);
}

static void write_world(psi_tracer *tracer, ps_world *world) {
    const uint64_t terrain = psi_terrain_hash(world->terrain);
    const bool new_room = tracer->room != world->state.room;
    if (!new_room && tracer->random == world->state.random && tracer->terrain == terrain) return;
    fprintf(tracer->stream, "%lld *", (long long)world->state.frame);
    if (new_room) {
        fputs(" room=", tracer->stream);
        write_word(tracer->stream, ps_room_name(world));
    }
    if (new_room || tracer->random != world->state.random)
        fprintf(tracer->stream, " random=#%016llx", (unsigned long long)world->state.random);
    if (new_room || tracer->terrain != terrain)
        fprintf(tracer->stream, " terrain=#%016llx", (unsigned long long)terrain);
    fputc('\n', tracer->stream);
    tracer->room = world->state.room;
    tracer->random = world->state.random;
    tracer->terrain = terrain;
}

static void write_departures(psi_tracer *tracer, const ps_world *world) {
    size_t kept = 0;
    for (size_t i = 0; i < tracer->last.count; i++) {
        psi_slot *copy = tracer->last.items[i];
        if (psi_lookup(world, copy->self.id)) {
            tracer->last.items[kept++] = copy;
            continue;
        }
        start_line(tracer, world, copy);
        fputs(" gone\n", tracer->stream);
        free(copy);
    }
    tracer->last.count = kept;
}

bool psi_trace_frame(psi_tracer *tracer, ps_world *world, ps_error *error) {
    write_world(tracer, world);
    write_departures(tracer, world);
    size_t known = 0;
    for (size_t i = 0; i < psi_all(world)->count; i++) {
        const psi_slot *slot = psi_all(world)->items[i];
        if (!slot->alive) continue;
        if (known < tracer->last.count) {
            write_fields(tracer, world, slot, tracer->last.items[known], false);
        } else {
            psi_slot *copy = introduce(tracer, world, slot, error);
            if (!copy || !PSI_PUSH(tracer->last, copy, error)) {
                free(copy);
                return false;
            }
        }
        memcpy(tracer->last.items[known++], slot, slot->kind->slot_size);
    }
    return ftell(tracer->stream) < PSI_MAX_FILE_BYTES - 100 ||
           PSI_FAIL(error, PS_ERROR_LIMIT, "the golden trace would be past the limit of %d MiB",
                    PSI_MAX_FILE_BYTES >> 20);
}

bool psi_tracer_end(psi_tracer *tracer, const ps_world *world, ps_error *error) {
    fprintf(tracer->stream, "end %lld\n", (long long)world->state.frame);
    return (fflush(tracer->stream) == 0 && !ferror(tracer->stream)) || psi_no_memory(error);
}

void psi_tracer_free(psi_tracer *tracer) {
    if (tracer->stream) fclose(tracer->stream);
    for (size_t i = 0; i < tracer->last.count; i++) free(tracer->last.items[i]);
    free(tracer->last.items);
    free(tracer->described.items);
    free(tracer->text);
}
