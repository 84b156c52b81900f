/* A pixel at a time, on any processor. */
#include "draw/fast/rows.h"

#define INLINE static inline __attribute__((always_inline))

typedef uint32_t lanes;
typedef int32_t signed_lanes;

INLINE bool none(lanes v, uint32_t bits) { return !(v & bits); }

INLINE lanes reversed(lanes v) { return v; }

INLINE lanes high_bytes(lanes v) { return v >> 8 & 0x00ff00ffU; }

INLINE lanes alpha_twice(lanes v) { return (v >> 24) * 0x00010001U; }

INLINE lanes times(lanes a, lanes b) {
    return (a & 0xffff) * (b & 0xffff) | (a & 0xffff0000U) * (b >> 16);
}

INLINE lanes over_255(lanes v) {
    v += 0x00800080U;
    return (v + (v >> 8 & 0x00ff00ffU)) >> 8 & 0x00ff00ffU;
}

#include "draw/fast/kernel.h"

ptrdiff_t psi_paint_one_lane(const ps_canvas *canvas, const psi_job *job) {
    return paint(canvas, job);
}
