#include "base/support.h"
#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *ps_version(void) { return PS_VERSION; }

void psi_set_error_v(ps_error *error, ps_status status, const char *format, va_list arguments) {
    if (!error) return;
    error->status = status;
    error->line = 0;
    error->file[0] = '\0';
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    psi_mend_utf8(error->cause);
}

void psi_set_error(ps_error *error, ps_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    psi_set_error_v(error, status, format, arguments);
    va_end(arguments);
}

void psi_set_place(ps_error *error, const char *file, int32_t line) {
    if (!error || error->file[0]) return;
    snprintf(error->file, sizeof error->file, "%s", file);
    error->line = line;
}

void *psi_alloc(size_t count, size_t size, ps_error *error) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory) psi_no_memory(error);
    return memory;
}

char *psi_copy_text(const char *text, ps_error *error) {
    const size_t size = strlen(text) + 1;
    char *copy = psi_alloc(size, 1, error);
    return copy ? memcpy(copy, text, size) : NULL;
}

void *psi_grow(void *items, size_t *capacity, size_t wanted, size_t size, ps_error *error) {
    const size_t doubled = *capacity ? *capacity * 2 : 8;
    const size_t count = wanted > doubled ? wanted : doubled;
    void *grown = count <= SIZE_MAX / size ? realloc(items, count * size) : NULL;
    if (!grown) {
        psi_no_memory(error);
        return items;
    }
    *capacity = count;
    return grown;
}

uint64_t psi_mix_text(uint64_t hash, const char *text) {
    for (; *text; text++) hash = psi_mix(hash, (uint8_t)*text);
    return psi_mix(hash, 0);
}

uint64_t psi_double_bits(double value) {
    /* Processors disagree about the sign and payload of a NaN. */
    uint64_t bits = 0x7ff8000000000000U;
    if (value == value) memcpy(&bits, &value, sizeof bits);
    return bits;
}

uint64_t psi_next_random(uint64_t *state) {
    uint64_t value = *state += 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}
