/* The linker sends the engine's allocations here, to be counted or made to fail. */
#ifndef TEST_WORLD_ALLOCATOR_H
#define TEST_WORLD_ALLOCATOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t calls;   /* of malloc, calloc and realloc */
    int64_t blocks;  /* not yet freed */
    int64_t fail_at; /* the call that fails, counted from 1; 0 for none */
    bool for_good;   /* and every one after it */
} test_allocator;

extern test_allocator allocator;

#endif
