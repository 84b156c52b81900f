#include "allocator.h"

#include <stddef.h>

test_allocator allocator;

/* The labels are the names that the linker's --wrap uses. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void real_free(void *block) __asm__("__real_free");
void *counted_malloc(size_t size) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *counted_realloc(void *block, size_t size) __asm__("__wrap_realloc");
void counted_free(void *block) __asm__("__wrap_free");

static bool grant(bool is_new) {
    const int64_t past = ++allocator.calls - allocator.fail_at;
    if (allocator.fail_at && (past == 0 || (past > 0 && allocator.for_good))) return false;
    allocator.blocks += is_new;
    return true;
}

void *counted_malloc(size_t size) { return grant(true) ? real_malloc(size) : NULL; }

void *counted_calloc(size_t count, size_t size) {
    return grant(true) ? real_calloc(count, size) : NULL;
}

void *counted_realloc(void *block, size_t size) {
    return grant(!block) ? real_realloc(block, size) : NULL;
}

void counted_free(void *block) {
    allocator.blocks -= block != NULL;
    real_free(block);
}
