/* The memory of one instance: the engine's own part, then the public part, then its variables.
 * Only `kind`, `cached_mask` and the marked flags are caches; the rest is state. */
#ifndef PSI_ASSETS_SLOT_H
#define PSI_ASSETS_SLOT_H

#include "physics/fast/dilation.h"
#include "pixelstep/objects.h"
#include "pixelstep/world.h"

#include <string.h>

typedef struct psi_kind psi_kind; /* a ps_type with its inheritance worked out */
typedef struct psi_cached_mask psi_cached_mask;

/* What has carried an instance in one frame: first for moves that a block began, and then for those
 * that a body began. Each is an instance's index plus one, or 0. */
typedef struct {
    uint32_t frame;
    struct {
        uint32_t cause, carrier;
    } by[2];
} psi_carried;

/* The last move of a block or a blocking body, for what stands on it. */
typedef struct {
    uint32_t frame;
    int32_t dx, dy; /* the whole pixels that its velocity gave */
    bool stopped_x, stopped_y;
    ps_vec velocity; /* 0 on an axis that was stopped */
    double angle;    /* a block's, at the end */
    double turn;     /* the degrees that a block turned */
} psi_last_move;

/* Where an instance comes from, for its label; see world/names/names.h. */
typedef struct {
    uint64_t source; /* a hash of the root's label; 0 with none */
    int32_t root;    /* the placement that it is, or descends from; or -1 */
    uint32_t frame;
    uint32_t twins; /* how many had its label before it */
} psi_birth;

/* What a frame seldom reads. It is kept apart, so that slots lie close together. */
typedef struct {
    int32_t alarms[PS_ALARMS];
    int32_t name;        /* in the assets' names, or -1 */
    int32_t placement;   /* what made it, counted over all rooms, or -1 */
    ps_rect last_box;    /* its bounding box at its last move, from its origin */
    psi_carried carried; /* scratch */
    psi_last_move last_move;
    psi_birth birth;
} psi_cold;

/* A walk reads nothing before `cached_mask`, which starts a cache line. */
typedef struct psi_slot {
    const psi_kind *kind;
    uint32_t entry;     /* cache: where it is in its grid, or 0 */
    bool touched;       /* cache: the running event may hold a pointer to it */
    bool looped : 1;    /* scratch: its animation has just ended */
    bool leading : 1;   /* scratch: it is moving other bodies, so they cannot move it */
    bool alongside : 1; /* scratch: it moves as the moving block does, so it is in no rider's way */
    bool dormant : 1;   /* scratch: it began this frame outside the awake area */
    uint8_t contact;    /* scratch: how it lies against a solid that is moving */
    uint8_t followers;  /* the slots after it in its page; 0 for one that stands alone */

    psi_cached_mask *cached_mask;
    /* Its x and y are where the engine last left it. The rest is a cache: while it holds, a walk
     * needs no look-up. */
    psi_walk_cursor walk_cursor;
    uint32_t generation; /* cache: the dilations', when it was found */
    uint8_t layers;      /* cache: those that the walk cursor was found for */
    bool alive;
    bool moves : 1;        /* blocks carry and push it */
    bool pinned : 1;       /* crushed and still inside: it stays put */
    bool mirrored : 1;     /* its scale across was negative at its last move */
    bool solid : 1;        /* by its kind, or because it blocks */
    bool blocks : 1;       /* it was blocking or pushable when psi_note_roles last looked */
    bool has_material : 1; /* likewise */
    bool remasked : 1;     /* cache: its box may not be `last_box` */
    bool memoised : 1;     /* cache: the memo took its last move, where the dilations could not */
    bool loaded : 1;       /* its last move pushed some weight */
    bool pushing : 1;      /* its last step across pushed something */
    bool overtaken : 1;    /* scratch: it is in the world's list of that name */
    ps_instance self;
} psi_slot;

static inline psi_slot *psi_slot_of(const ps_instance *instance) {
    return (psi_slot *)((const char *)instance - offsetof(psi_slot, self));
}

/* Instances, oldest first. The dead stay in it until the frame ends. */
typedef PSI_ARRAY(psi_slot *) psi_list;

/* A crowd mostly waits for memory, so slots are laid out on cache lines. One line has an instance's
 * shape and position, which is all that the start of a frame and a neighbour read. One has all that
 * a body's step event reads. A walk reads those and two more. */
enum {
    PSI_CACHE_LINE = 64,
    PSI_SLOT_OFFSET = -offsetof(psi_slot, self.image_index) % PSI_CACHE_LINE /* into a line */
};
#define PSI_LINE_OF(offset) ((PSI_SLOT_OFFSET + (offset)) / PSI_CACHE_LINE)
#define PSI_LAST_LINE_OF_BODY PSI_LINE_OF(sizeof(psi_slot) + sizeof(ps_body) - 1)
_Static_assert(PSI_LINE_OF(offsetof(psi_slot, self.move.gravity_direction)) ==
                   PSI_LAST_LINE_OF_BODY,
               "a body's step event reads one cache line");
_Static_assert(PSI_LAST_LINE_OF_BODY - PSI_LINE_OF(offsetof(psi_slot, cached_mask)) < 4,
               "a walk reads four; put what it does not need in psi_cold");

/* An id is a serial number above an index, so ids sort by age. It is exact in a double. */
enum { PSI_INDEX_BITS = 20 };
#define PSI_MAX_SERIAL (UINT64_C(1) << 33)

static inline uint32_t psi_index_of(ps_id id) { return id & ((1U << PSI_INDEX_BITS) - 1); }
static inline uint64_t psi_serial_of(ps_id id) { return id >> PSI_INDEX_BITS; }

#endif
