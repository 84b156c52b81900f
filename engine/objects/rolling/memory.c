/* Hashes of what balls and runners remember outside their fields. Each is 0 for one that has no
 * more there than follows from its fields' past values. */
#include "objects/rolling/memory.h"

#include <math.h>
#include <string.h>

static uint64_t mix_all(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = UINT64_MAX; /* the bits of a NaN differ between processors */
        if (!isnan(numbers[i])) memcpy(&bits, &numbers[i], sizeof bits);
        hash = (hash ^ hash >> 32 ^ bits) * 0xff51afd7ed558ccdU + 1;
    }
    return hash;
}

#define MIX(hash, ...)                                                                             \
    mix_all(hash, (const double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__} / sizeof(double))

static uint64_t hash_carrier(const ps_carrier_ *carrier) {
    return MIX(0, (double)carrier->id, carrier->velocity.x, carrier->velocity.y, carrier->riding);
}

uint64_t psi_hash_ball(const ps_instance *self) {
    const ps_ball *me = ps_vars(self);
    const ps_ball_memory_ *it = &me->memory_;
    if (!it->moved && !me->keep_platform_speed) return 0;
    uint64_t hash = MIX(hash_carrier(&it->carrier), (double)it->stepped, (double)it->moved,
                        (double)it->slept, (double)it->next, it->overlapping, it->drift.x,
                        it->drift.y, it->confined, it->held.x, it->held.y);
    for (size_t i = 0; i < sizeof it->contacts / sizeof *it->contacts; i++)
        hash = MIX(hash, (double)it->contacts[i].other, (double)it->contacts[i].push,
                   (double)it->contacts[i].friction);
    return hash;
}

uint64_t psi_hash_runner(const ps_instance *self) {
    const ps_runner_memory_ *it = &((const ps_runner *)ps_vars(self))->memory_;
    if (!it->carrier.id) return 0;
    return MIX(hash_carrier(&it->carrier), it->place.x, it->place.y, it->turns[0], it->turns[1],
               it->resting, it->stalls, it->nudge_x, it->nudge_y);
}
