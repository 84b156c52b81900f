/* Four pixels at a time, in the compiler's vectors: SSE2, NEON or WebAssembly's. */
#include "draw/fast/rows.h"

#ifdef PSI_HAS_FOUR_LANES
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

typedef uint32_t lanes __attribute__((vector_size(16)));
typedef int32_t signed_lanes __attribute__((vector_size(16)));
typedef uint16_t halves __attribute__((vector_size(16)));

INLINE lanes high_bytes(lanes v) { return (lanes)((halves)v >> 8); }

#ifdef __SSE2__
INLINE bool none(lanes v, uint32_t bits) {
    return _mm_movemask_epi8((__m128i)((v & bits) == 0)) == 0xffff;
}

INLINE lanes alpha_twice(lanes v) {
    return (lanes)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)high_bytes(v), 0xf5), 0xf5);
}

INLINE lanes over_255(lanes v) {
    return (lanes)_mm_mulhi_epu16((__m128i)((halves)v + 128), _mm_set1_epi16(257));
}
#else
INLINE bool none(lanes v, uint32_t bits) {
    typedef uint64_t doubles __attribute__((vector_size(16)));
    const doubles found = (doubles)(v & bits);
    return !(found[0] | found[1]);
}

INLINE lanes alpha_twice(lanes v) { return v >> 24 | (v >> 24) << 16; }

INLINE lanes over_255(lanes v) {
    const halves raised = (halves)v + 128;
    return (lanes)((raised + (raised >> 8)) >> 8);
}
#endif

INLINE lanes reversed(lanes v) { return (lanes){v[3], v[2], v[1], v[0]}; }

INLINE lanes times(lanes a, lanes b) { return (lanes)((halves)a * (halves)b); }

#include "draw/fast/kernel.h"

ptrdiff_t psi_paint_four_lanes(const ps_canvas *canvas, const psi_job *job) {
    return paint(canvas, job);
}
#endif
