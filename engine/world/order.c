#include "world/order.h"

typedef struct {
    psi_slot **slots;
    psi_rank_fn *rank;
    const void *context;
} ranking;

static bool before(const ranking *by, size_t i, size_t j) {
    const ps_instance *a = &by->slots[i]->self, *b = &by->slots[j]->self;
    const int64_t left = by->rank(by->context, a), right = by->rank(by->context, b);
    return left != right ? left < right : a->id < b->id;
}

static void swap(psi_slot **slots, size_t i, size_t j) {
    psi_slot *kept = slots[i];
    slots[i] = slots[j];
    slots[j] = kept;
}

static void sift_down(const ranking *by, size_t at, size_t count) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && before(by, child, child + 1);
        if (!before(by, at, child)) return;
        swap(by->slots, at, child);
    }
}

/* A heap sort, skipped when they are in order already. */
void psi_order_by(psi_slot **slots, size_t count, psi_rank_fn *rank, const void *context) {
    const ranking by = {slots, rank, context};
    size_t ordered = 1;
    while (ordered < count && before(&by, ordered - 1, ordered)) ordered++;
    if (ordered >= count) return;
    for (size_t i = count / 2; i-- > 0;) sift_down(&by, i, count);
    while (--count) {
        swap(slots, 0, count);
        sift_down(&by, 0, count);
    }
}
