/* The one table of the mover's options. To add one, add a member to ps_move_options and a row
 * here. It is then a field of every instance, has its default, keeps a move out of fast/
 * (but for sky.c, which takes any move through open air) unless it is at that default, and is
 * varied by the property tests. A world's memo must be told of it too, and does not compile until
 * then. */
#ifndef PSI_PHYSICS_OPTIONS_H
#define PSI_PHYSICS_OPTIONS_H

#include "base/support.h"
#include "pixelstep/move.h"
#include "pixelstep/terrain.h"

enum {
    PSI_CLASSIC_READS = 1, /* without it, the classic mover takes the default */
    PSI_FAST_READS = 2,    /* the fast path gives the right result, or declines, at any value */
    PSI_CLAMPED = 4        /* a move holds it within its range */
};

/* X(member, type, default, lowest, highest, names of its choices, flags) */
/* clang-format off */
#define PSI_MOVE_OPTIONS(X)                                                                       \
    X(mover,       CHOICE, PS_SMOOTH,     0, PS_CLASSIC,    psi_mover_names,                      \
      PSI_CLASSIC_READS | PSI_FAST_READS)                                                         \
    X(climb,       INT,    2,             0, PS_MAX_REACH,  NULL, PSI_FAST_READS | PSI_CLAMPED)   \
    X(corner,      INT,    0,             0, PS_MAX_REACH,  NULL, PSI_FAST_READS | PSI_CLAMPED)   \
    X(escape,      INT,    16,            0, PS_MAX_REACH,  NULL, PSI_FAST_READS | PSI_CLAMPED)   \
    X(gaps,        CHOICE, PS_GAPS_AUTO,  0, PS_GAPS_CROSS, psi_gaps_names, 0)                    \
    X(centre_foot, BOOL,   false,         0, 1,             NULL, 0)                              \
    X(top_down,    BOOL,   false,         0, 1,             NULL, 0)                              \
    X(drop,        BOOL,   false,         0, 1,             NULL, PSI_CLASSIC_READS)              \
    X(uphill,      NUMBER, 0,             0, PS_MAX_SPEED,  NULL, 0)                              \
    X(slide_angle, NUMBER, 0,             0, 90,            NULL, 0)                              \
    X(slide_speed, NUMBER, 2,             0, PS_MAX_SPEED,  NULL, PSI_FAST_READS)                 \
    X(layers,      INT,    PS_MAIN_LAYER, 0, PS_ALL_LAYERS, NULL,                                 \
      PSI_CLASSIC_READS | PSI_FAST_READS)                                                         \
    X(gravity_direction, GRAVITY, PS_GRAVITY_DOWN, 0, PS_GRAVITY_LEFT, NULL, PSI_CLAMPED)         \
    X(steady,      BOOL,   false,         0, 1,             NULL, 0)                              \
    X(even_speed,  BOOL,   false,         0, 1,             NULL, PSI_FAST_READS)
/* clang-format on */

extern const char *const psi_mover_names[], *const psi_gaps_names[];

#define PSI_OPTION_DEFAULT(member, type, initial, low, high, choices, flags) .member = (initial),

/* The options as the plain loop takes them. */
ps_move_options psi_effective_options(const ps_move_options *options);

/* Whether every option that the fast path does not read is at its default. It compares whole words
 * under a mask, which the compiler works out, and so takes no branch and few loads. */
static inline bool psi_fast_allows(const ps_move_options *options) {
    static const ps_move_options usual = {PSI_MOVE_OPTIONS(PSI_OPTION_DEFAULT)};
    enum { WORDS = sizeof usual / sizeof(uint64_t) };
    _Static_assert(sizeof usual % sizeof(uint64_t) == 0, "the options are whole words");
    uint64_t masks[WORDS] = {0}, unusual = 0;
#define PSI_MASK_OPTION(member, type, initial, low, high, choices, flags)                          \
    if (!((flags)&PSI_FAST_READS))                                                                 \
        masks[offsetof(ps_move_options, member) / 8] |=                                            \
            psi_bytes_at(offsetof(ps_move_options, member) % 8, sizeof usual.member);
    PSI_MOVE_OPTIONS(PSI_MASK_OPTION)
#undef PSI_MASK_OPTION
    /* As vectors, which a compiler would choose for a loop that stays one, it takes longer. */
#pragma GCC unroll 16
    for (size_t i = 0; i < WORDS; i++)
        unusual |= (psi_word_at(options, 8 * i) ^ psi_word_at(&usual, 8 * i)) & masks[i];
    return !unusual;
}

#endif
