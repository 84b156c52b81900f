/* A quick way to see whether game code has moved or reshaped an instance. */
#ifndef PSI_WORLD_ACCEL_POSE_H
#define PSI_WORLD_ACCEL_POSE_H

#include "assets/slot.h"

typedef uint64_t psi_two_words __attribute__((vector_size(16), aligned(8), may_alias));

/* An instance from image_index to yprevious, which has all that decides the pixels it covers. */
typedef struct {
    psi_two_words parts[4];
} psi_pose;

_Static_assert(offsetof(ps_instance, id) - offsetof(ps_instance, image_index) == sizeof(psi_pose),
               "a pose ends with yprevious");

static inline psi_pose psi_pose_of(const psi_slot *slot) {
    psi_pose pose;
    memcpy(&pose, (const char *)slot + offsetof(psi_slot, self.image_index), sizeof pose);
    return pose;
}

static inline bool psi_keeps_pose(const psi_slot *slot, const psi_pose *pose) {
    const psi_two_words *now =
        (const void *)((const char *)slot + offsetof(psi_slot, self.image_index));
    const psi_two_words *was = pose->parts;
    const psi_two_words changes =
        (now[0] ^ was[0]) | (now[1] ^ was[1]) | (now[2] ^ was[2]) | (now[3] ^ was[3]);
    return !(changes[0] | changes[1]);
}

#endif
