/* The inside of a world. `state`, the terrain, the slots, `saved`, `tiles` and `memory` are the
 * simulation. Nearly all else is a cache or a hook, which no snapshot holds. */
#ifndef PSI_WORLD_WORLD_H
#define PSI_WORLD_WORLD_H

#include "assets/cold.h"
#include "physics/local.h"
#include "pixelstep/motion.h"
#include "world/accel/caches.h"
#include "world/goal_notes.h"
#include "world/input.h"
#include "world/io/audio.h"
#include "world/io/saved.h"
#include "world/motion/own_probes.h"
#include "world/names/names.h"
#include "world/rooms/state.h"
#include "world/view/state.h"

typedef struct {
    int64_t frame;
    int64_t time; /* the frames that were not paused or stopped */
    uint64_t random;
    uint64_t serial; /* of the last instance made */
    int32_t room;
    int32_t next_room; /* -1 when no change is waiting */
    psi_input_state input;
    psi_camera camera;
    psi_clock clock;
    psi_goal_notes goal;
    psi_travel travel;
    uint64_t heard; /* a bit for each tested sound that this frame has played; no hash has it */
} psi_state;

/* After one list for each listed event. */
enum { PSI_ALL_LIST = PSI_LISTED_EVENTS, PSI_SOLID_LIST, PSI_OTHER_LIST, PSI_LISTS };

/* The memory of the instances of one kind. */
typedef struct {
    psi_list members; /* with those of its children */
    size_t living;
    PSI_ARRAY(char *) pages;
    size_t used;     /* slots ever taken from the pages */
    psi_slot *spare; /* a chain through their cold parts */
} psi_pool;

/* One running event. */
typedef struct psi_call {
    psi_slot *slot;
    psi_event event;
    const psi_kind *owner; /* whose handler it is; NULL for the one that the kind would run */
    psi_slot *other;
    int32_t alarm;
    ps_canvas *canvas;
    struct psi_call *outer;
    int32_t depth;
    bool alone; /* no other event is under way */
} psi_call;

/* A body as it was before another moved it. */
typedef struct {
    psi_slot *slot;
    int32_t x, y;
    psi_carried carried;
} psi_undo;

/* A body, a step in the room, and the solid that wants it to take that step. */
typedef struct {
    psi_slot *body, *by;
    psi_ivec way;
} psi_errand;

typedef PSI_ARRAY(psi_errand) psi_errands;

struct ps_world {
    psi_call *call;
    ps_terrain *terrain;
    bool solids_move; /* some solid instance may be one that blocks carry and push */
    bool plain;
    bool any_alarm, any_dead, drawing;
    bool any_stopped; /* some instance may be, in this frame */
    ps_id watched;
    psi_list lists[PSI_LISTS];
    PSI_ARRAY(ps_event_fn *) handlers[PSI_LISTED_EVENTS]; /* one for each slot in those lists */
    psi_caches accel;

    const ps_assets *assets;
    psi_state state;
    psi_saved *saved;           /* part of the simulation too */
    psi_soundtrack *soundtrack; /* in snapshots, but not in hashes */
    psi_tile_changes tiles;     /* in both, as is the next */
    psi_notes memory;           /* what rooms remember */

    psi_list by_index;         /* NULL where free */
    PSI_ARRAY(uint64_t) taken; /* a bit for each index */
    size_t first_free_word;
    PSI_ARRAY(psi_pool) pools; /* by kind */
    PSI_ARRAY(ps_id) named;    /* by name */
    const psi_pool *heroes[3]; /* of players, runners and bodies, where the assets have them */
    size_t living;
    psi_births births;
    psi_list found; /* a stack of query results */
    psi_obstacles spare_obstacles;
    PSI_ARRAY(psi_obstacles) idle_obstacles; /* memory for moves that begin inside other moves */
    char *memory_text;                       /* what ps_rooms_to_text last gave */
    PSI_ARRAY(unsigned char) scratch;        /* for code that runs no events */
    PSI_ARRAY(uint8_t) holes;                /* carved pixels in view, while draw events run */

    size_t blockers, materials; /* the instances with `blocks`, and with `has_material` */
    bool materials_felt;        /* some instance may have an `underfoot` or a `medium` */
    bool before_motion;         /* this frame's blocks have yet to move */
    PSI_ARRAY(psi_undo) undo;   /* these three are stacks, for displace.c */
    psi_errands waiting, refused;
    psi_errands overtaken; /* in this frame, bodies whose feet a one-way block has gone down past */

    struct psi_particle_log *particles; /* NULL until the first ps_emit */

    ps_watch_fn *watch;
    void *watch_context;
    psi_own_probes own;
    void (*leaving)(const void *context, ps_world *world); /* hears that a room is about to end */
    const void *leaving_context;
    ps_sound_fn *sound;
    ps_audio_fn *audio;
    void *sound_context;
    const double *volumes; /* the window's, by bus; or NULL */
    void *user_data;
    psi_front front;

    ps_error error;
};

static inline const psi_list *psi_all(const ps_world *world) { return &world->lists[PSI_ALL_LIST]; }

static inline void psi_note_mover(ps_world *world, psi_slot *slot) {
    slot->moves = true;
    world->solids_move |= slot->solid;
}

/* Whether it has a material, or is blocking or pushable. */
static inline bool psi_may_have_role(const ps_instance *self) {
    _Static_assert(offsetof(ps_instance, pushable) == offsetof(ps_instance, material) + 2,
                   "the three are together");
    return psi_word_at(self, offsetof(ps_instance, material)) & psi_bytes_at(0, 3);
}

static inline bool psi_wants_to_block(const ps_instance *self) {
    return (self->blocking || self->pushable) && self->move.mover != PS_CLASSIC;
}

/* Whether its scale along its ground is negative. */
static inline bool psi_is_mirrored(const ps_instance *self) {
    return (psi_swaps(psi_gravity_of(&self->move)) ? self->yscale : self->xscale) < 0;
}

/* Whether any material would give back a landing at this speed. */
static inline bool psi_may_bounce(const ps_world *world, double speed) {
    return speed * world->assets->most_bounce >= 1;
}

static inline const psi_room *psi_room_now(const ps_world *world) {
    return world->assets->rooms.items[world->state.room];
}

static inline bool psi_is_games_room(const ps_world *world) {
    return (size_t)world->state.room < world->assets->view.rooms;
}

/* Whether it gets none of this frame's events. */
static inline bool psi_is_stopped(const ps_world *world, const psi_slot *slot) {
    const psi_pace pace = world->state.clock.pace;
    return slot->dormant ||
           (pace != PSI_ALL_RUN && !(pace == PSI_MENUS_RUN && slot->kind->runs_paused));
}

static inline bool psi_runs(const ps_world *world, const psi_slot *slot) {
    return slot->alive && !(PSI_UNLIKELY(world->any_stopped) && psi_is_stopped(world, slot));
}

/* Where to put a failure: the world keeps only its first. */
static inline ps_error *psi_error_slot(ps_world *world) {
    return world->error.status == PS_OK ? &world->error : NULL;
}

/* world.c */
/* A world in no room, for a restore to fill. */
ps_world *psi_world_new(const ps_assets *assets, ps_error *error);
/* Copies the world's error out, if it has one. */
bool psi_world_ok(ps_world *world, ps_error *error);
/* False, with an error that names the call, in a draw event. */
bool psi_may_change(ps_world *world, const char *call);

/* store.c */
/* Files a copy of a slot, under its own id or with 0 a new one. */
psi_slot *psi_store(ps_world *world, const psi_slot *from);
void psi_unstore(ps_world *world, psi_slot *slot);
/* Acts on a change to `blocking`, `pushable` or `material`. */
void psi_note_roles(ps_world *world, psi_slot *slot);
void psi_drop_dead(ps_world *world);
void psi_clear_store(ps_world *world);
void psi_free_store(ps_world *world);

/* instances.c */
psi_slot *psi_lookup(const ps_world *world, ps_id id);
psi_slot *psi_named(const ps_world *world, int32_t name);
/* The instances of a type and its children, or with NULL of all types. */
const psi_list *psi_members(const ps_world *world, const ps_type *type);
/* Runs the create event of a stored slot. */
void psi_create(ps_world *world, psi_slot *slot);

/* events.c */
void psi_run(ps_world *world, psi_call call);
void psi_fire(ps_world *world, psi_slot *slot, psi_event event);

/* The kind, from `from` upwards, with the most specific handler for meeting `other`. */
const psi_kind *psi_collision_owner(const psi_kind *from, const psi_kind *other,
                                    ps_collision_fn **handler);
/* Between these two no game code runs, so many queries can share one look at the grids. */
void psi_begin_reading(ps_world *world, psi_call *call);
void psi_end_reading(ps_world *world, const psi_call *call);

/* rooms.c */
void psi_enter_room(ps_world *world, int32_t number, bool first);
/* True when a change was waiting. */
bool psi_change_room(ps_world *world);

/* motion/materials.c: two phases of a frame */
void psi_find_materials(ps_world *world);
void psi_run_conveyors(ps_world *world);

/* motion/reshape.c */
/* Takes its present shape and place as those that a later change of shape starts from. */
void psi_note_shape(ps_world *world, psi_slot *slot);

/* motion/move.c */
void psi_crush(ps_world *world, psi_slot *slot);
/* Where ps_move would look for solid instances, for one that has kept its shape. */
ps_rect psi_move_area(ps_world *world, psi_slot *slot);
/* ps_move, and ps_grounded or ps_embedded, for any case. accel/move_fast.c has their fast paths. */
ps_moved psi_move_fully(ps_world *world, psi_slot *slot);
bool psi_blocked(ps_world *world, psi_slot *slot, bool below);

#endif
