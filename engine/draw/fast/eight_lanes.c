/* Eight pixels at a time with AVX2, which the caller has found in the processor. */
#include "draw/fast/rows.h"

#ifdef PSI_HAS_EIGHT_LANES
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define INLINE static inline __attribute__((always_inline)) AVX2

typedef uint32_t lanes __attribute__((vector_size(32)));
typedef int32_t signed_lanes __attribute__((vector_size(32)));
typedef uint16_t halves __attribute__((vector_size(32)));

INLINE bool none(lanes v, uint32_t bits) {
    return _mm256_testz_si256((__m256i)v, (__m256i)((lanes){0} + bits));
}

INLINE lanes reversed(lanes v) {
    return (lanes)_mm256_permutevar8x32_epi32((__m256i)v, _mm256_set_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

INLINE lanes high_bytes(lanes v) { return (lanes)((halves)v >> 8); }

INLINE lanes alpha_twice(lanes v) {
    const lanes bytes = (lanes){0, 4, 8, 12, 0, 4, 8, 12} * 0x00010001U + 0x80038003U;
    return (lanes)_mm256_shuffle_epi8((__m256i)v, (__m256i)bytes);
}

INLINE lanes times(lanes a, lanes b) { return (lanes)((halves)a * (halves)b); }

INLINE lanes over_255(lanes v) {
    return (lanes)_mm256_mulhi_epu16((__m256i)((halves)v + 128), _mm256_set1_epi16(257));
}

#include "draw/fast/kernel.h"

AVX2 ptrdiff_t psi_paint_eight_lanes(const ps_canvas *canvas, const psi_job *job) {
    return paint(canvas, job);
}
#endif
