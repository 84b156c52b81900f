#include "fuzz/mutate.h"
#include "base/support.h"

#include <stdlib.h>
#include <string.h>

static const char *const extremes[] = {
    "0",          "1",          "-1",         "2",           "7",          "45",
    "63",         "64",         "65",         "-64",         "0.5",        "-0.5",
    "0.001",      "1e-300",     "255",        "4096",        "16384",      "16385",
    "65536",      "-65536",     "1048575",    "1048576",     "499999999",  "-499999999",
    "536870913",  "999999999",  "1000000000", "-1000000000", "2147483647", "-2147483648",
    "3758096388", "4294967295", "1e308"};

static bool is_numeric(uint8_t letter) {
    return (letter >= '0' && letter <= '9') || letter == '-' || letter == '.';
}

/* Replaces bytes `from` to `to` - 1. The text may be earlier bytes of the same buffer. */
static size_t splice(uint8_t *bytes, size_t size, size_t room, size_t from, size_t to,
                     const void *text, size_t length) {
    if (size - (to - from) + length > room) return size;
    memmove(bytes + from + length, bytes + to, size - to);
    memmove(bytes + from, text, length);
    return size - (to - from) + length;
}

/* A binary file's parts state their sizes, so a number is changed where it stands. */
static size_t overwrite(uint8_t *bytes, size_t size, uint64_t *random) {
    const size_t at = psi_next_random(random) % size, width = 1U << psi_next_random(random) % 3;
    const uint64_t number =
        (uint64_t)strtoll(extremes[psi_next_random(random) % PSI_COUNT(extremes)], NULL, 10);
    for (size_t i = 0; i < width && at + i < size; i++) bytes[at + i] = (uint8_t)(number >> 8 * i);
    return size;
}

size_t fuzz_mutate(uint8_t *bytes, size_t size, size_t room, uint64_t *random) {
    if (size > 4 && !bytes[2] && !bytes[3]) return overwrite(bytes, size, random);
    size_t from = psi_next_random(random) % (size + 1), to = from;
    const uint64_t choice = psi_next_random(random) % 8;
    if (choice < 2) {
        while (from && bytes[from - 1] != '\n') from--;
        while (to < size && bytes[to++] != '\n') continue;
        return choice ? splice(bytes, size, room, to, to, bytes + from, to - from)
                      : splice(bytes, size, room, from, to, "", 0);
    }
    while (to < size && (bytes[to] < '0' || bytes[to] > '9')) to++;
    for (from = to; from && is_numeric(bytes[from - 1]);) from--;
    while (to < size && is_numeric(bytes[to])) to++;
    const char *extreme = extremes[psi_next_random(random) % PSI_COUNT(extremes)];
    return splice(bytes, size, room, from, to, extreme, strlen(extreme));
}
