/* What the memo makes of a shape and a set of options. A cached mask keeps the last one, since
 * instances that share a shape mostly share their options too. */
#ifndef PSI_WORLD_ACCEL_MEMO_STYLE_H
#define PSI_WORLD_ACCEL_MEMO_STYLE_H

#include "physics/options.h"

/* All that an answer depends on, besides its place and what is solid there. */
typedef struct {
    uint64_t shape; /* a cached mask's number */
    uint64_t options;
    uint64_t slide_angle; /* its bits */
} psi_memo_key;

/* In a key's options: the answers leave solid instances out, so only an edit voids them. */
#define PSI_TERRAIN_ALONE (UINT64_C(1) << 63)

/* Which copy of the walk over known ground takes it. */
typedef enum {
    PSI_WALK_UNKNOWN,
    PSI_WALK_NONE, /* answers have no room for these options */
    PSI_WALK_CLASSIC,
    PSI_WALK_USUAL,  /* no option of its own changes what ground does to its speed */
    PSI_WALK_TURNED, /* the same with gravity another way */
    PSI_WALK_ANY
} psi_walk_kind;

typedef struct {
    ps_move_options options;
    psi_walk_kind walk;
    psi_memo_key key;
} psi_memo_style;

/* A move is shown only the solid instances within `escape` of its way. Where it can ask about
 * pixels beyond that, what it finds there depends on its speed. */
bool psi_is_short_sighted(const ps_move_options *options, ps_rect box);

psi_memo_style psi_find_memo_style(uint64_t shape, ps_rect box, const ps_move_options *options);

#endif
