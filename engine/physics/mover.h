/* One move in progress, and the questions that the plain loops ask of it. Places and steps are in
 * the mover's local frame, except where a comment says that they are the room's. */
#ifndef PSI_PHYSICS_MOVER_H
#define PSI_PHYSICS_MOVER_H

#include "physics/local.h"
#include "physics/terrain.h"

typedef struct psi_mover psi_mover;

/* What came of trying to go one pixel further. */
typedef enum {
    PSI_ADVANCED,
    PSI_BLOCKED,
    PSI_INTERRUPTED, /* by a response; it tries again */
    PSI_PAUSED       /* it goes no further on this axis in this move, but has hit nothing */
} psi_outcome;

struct psi_mover {
    const ps_terrain *terrain;
    const ps_mask *mask; /* the room's, as terrain and obstacles are */
    ps_gravity gravity;
    ps_rect box;             /* the mask's */
    ps_move_options options; /* within their limits */
    ps_move_extras extras;
    ps_motion at;
    ps_vec heading; /* the velocity that it began with, which no hit clears */
    ps_stage stage;
    bool has_oneway;
    bool has_triggers;  /* something answers a touch with more than a slide */
    bool ignores_walls; /* the obstacles with `wall` */
    bool ended;         /* by a touch or a bounce */
    bool want_contacts; /* they cost more than the move itself */
    psi_ivec to_go;     /* the smooth mover's pixels */
    ps_move_report report;

    /* A world sets these. */
    ps_vec slowing; /* the share of its speed that it loses to what it pushes */
    /* For `steady`: how far across its carrier meant to go in this frame, and how far it went. */
    double carrier_speed;
    int32_t carrier_pixels;
    psi_outcome (*step)(psi_mover *move, psi_ivec way); /* psi_smooth_step, or one that calls it */
    void *step_context;
};

/* `at` is the room's. */
psi_mover psi_mover_start(const ps_terrain *terrain, const ps_mask *mask, ps_motion at,
                          const ps_move_options *options, const ps_move_extras *extras);

static inline psi_ivec psi_in_room(const psi_mover *move, int32_t x, int32_t y) {
    return psi_to_room(move->gravity, (psi_ivec){x, y});
}

/* The way across, -1 or 1, that breaks a tie so that mirrored scenes agree. */
static inline int32_t psi_facing(const psi_mover *move) {
    return (psi_swaps(move->gravity) ? move->mask->flipped : move->mask->mirrored) ? -1 : 1;
}

/* A copy, for questions that the watcher need not hear. */
static inline psi_mover psi_unwatched(const psi_mover *move) {
    psi_mover copy = *move;
    copy.extras.watch = NULL;
    return copy;
}

/* A copy that meets one obstacle and nothing else. */
static inline psi_mover psi_against(const psi_mover *move, ps_obstacle *obstacle) {
    psi_mover copy = *move;
    copy.extras = (ps_move_extras){obstacle, 1, .terrain_response = PS_IGNORE};
    return copy;
}

/* A copy that meets only what can be a slope. */
static inline psi_mover psi_without_walls(const psi_mover *move) {
    psi_mover copy = psi_unwatched(move);
    copy.ignores_walls = true;
    return copy;
}

/* Runs the plain loop and completes the report. */
void psi_mover_run(psi_mover *move);

/* Adds the velocity to the remainder and takes the whole pixels out of it. */
static inline int32_t psi_gather(double *remainder, double velocity) {
    const double sum = psi_within(*remainder + velocity, PS_MAX_SPEED + 1);
    const double whole = psi_nearest(sum);
    *remainder = sum - whole;
    return (int32_t)whole;
}

static inline ps_motion psi_clamp_motion(ps_motion motion) {
    return (ps_motion){psi_coord(motion.x),
                       psi_coord(motion.y),
                       psi_within(motion.vx, PS_MAX_SPEED),
                       psi_within(motion.vy, PS_MAX_SPEED),
                       psi_within(motion.cx, PS_MAX_SPEED),
                       psi_within(motion.cy, PS_MAX_SPEED)};
}

/* Counts 0, -1, 1, -2, 2 and so on, to search outwards from a row. */
static inline int32_t psi_next_nearest(int32_t change) {
    return change < 0 ? -change : -change - 1;
}

/* probe.c: questions and steps. Each is reported to the watcher. */
void psi_emit_probe(const psi_mover *move, ps_probe_kind kind, int32_t x, int32_t y, bool blocked);
bool psi_solid(const psi_mover *move, int32_t x, int32_t y);
bool psi_oneway_blocks(const psi_mover *move, int32_t x, int32_t y, psi_ivec way);
bool psi_can_step(const psi_mover *move, int32_t x, int32_t y, psi_ivec way);
/* False when something touched on the way ended the move or turned solid. */
bool psi_step(psi_mover *move, psi_ivec way, int32_t count);
void psi_hit(psi_mover *move, psi_ivec way);
/* The fewest pixels to `side`, up to `reach`, from where a step `ahead` is free; else 0. */
int32_t psi_detour(const psi_mover *move, psi_ivec ahead, psi_ivec side, int32_t reach);

static inline bool psi_is_solid(const ps_obstacle *obstacle) {
    return obstacle->response == PS_SLIDE && !obstacle->oneway;
}

static inline bool psi_heeds(const psi_mover *move, const ps_obstacle *obstacle) {
    return !(move->ignores_walls && obstacle->wall);
}

static inline uint32_t psi_solid_layers(const psi_mover *move) {
    return move->extras.terrain_response == PS_SLIDE ? move->options.layers : 0;
}

static inline uint64_t psi_obstacle_column(const ps_obstacle *obstacle, int32_t x, int32_t y) {
    return psi_mask_column(obstacle->mask, x - obstacle->x, y - obstacle->y);
}

/* The 64 pixels of the room's column x from row y down that are solid to this move. */
uint64_t psi_solid_column(const psi_mover *move, int32_t x, int32_t y);
/* Whether any pixel of its mask at a place is, or of an area. */
bool psi_meets_solid(const psi_mover *move, int32_t x, int32_t y);
bool psi_solid_in(const psi_mover *move, ps_rect area);

/* gather.c: the whole pixels to go in this move. */
psi_ivec psi_gather_both(psi_mover *move, double vx);

/* oneway.c */
bool psi_oneway_near(const psi_mover *move, ps_rect area, psi_ivec way);
bool psi_oneway_pixel(const psi_mover *move, int32_t x, int32_t y, psi_ivec way);
/* The same, for a pixel and a step in the room. `owner` may be NULL. */
bool psi_oneway_room_pixel(const psi_mover *move, int32_t x, int32_t y, psi_ivec way, ps_id *owner);
bool psi_oneway_holds(const psi_mover *move, int32_t x, int32_t y, psi_ivec way);

/* centre_foot.c */
bool psi_centre_foot_blocked(const psi_mover *move, int32_t x, int32_t y);

/* escape.c: false when there is no way out. */
bool psi_escape(psi_mover *move);
/* The same, within `reach`. With an `origin`, the way out is to any place not cut off from that. */
bool psi_escape_near(psi_mover *move, int32_t reach, const ps_rect *origin);
/* Whether a solid parts the middle of `origin` from the mask's, at a place. */
bool psi_is_cut_off(const psi_mover *move, int32_t x, int32_t y, ps_rect origin);

/* reshape.c: the mask has changed, and `old` is where its box was. Moves it as far as is needed for
 * the change to take it through nothing. */
void psi_refit(psi_mover *move, ps_rect old);
/* The same for a mask that has been mirrored about its origin. */
void psi_turn_round(psi_mover *move);

/* contact.c: what a step from where the mover is would touch. The contact is the room's. */
ps_contact psi_contact(const psi_mover *move, psi_ivec way);
/* The mask's two outermost pixels that would touch a solid, in the room. False when none would. */
bool psi_contact_ends(const psi_mover *move, psi_ivec way, psi_ivec ends[2]);
/* Visits the room's pixels that it would touch, with the obstacle that each is of, or 0. */
typedef void psi_touch_fn(void *context, psi_ivec pixel, ps_id owner);
void psi_each_touch(const psi_mover *move, psi_ivec way, psi_touch_fn *visit, void *context);

/* normal.c: the normal at the edge between a free pixel and the solid one a step from it. */
enum { PSI_NORMAL_REACH = 26 }; /* it looks at no pixel further off than this */
typedef bool psi_pixel_fn(const void *context, int32_t x, int32_t y);
ps_vec psi_normal(psi_pixel_fn *solid, const void *context, int32_t x, int32_t y, psi_ivec way);
ps_vec psi_unit(ps_vec vector, ps_vec otherwise);

/* respond.c */
void psi_note_crossings(psi_mover *move);
bool psi_respond(psi_mover *move, psi_ivec way);

/* gradient.c */
enum { PSI_SURVEY_SPAN = 8 };
/* How far the ground rises over that span to one side. It is 0 for a mover that does not stand, or
 * where a wall or a cliff comes first. */
int32_t psi_survey_rise(const psi_mover *move, int32_t side);
double psi_speed_on_slope(const psi_mover *move);
/* Which way is down, where the ground is steeper than slide_angle; else 0. */
int32_t psi_slide_direction(const psi_mover *move, int32_t x, int32_t y);

/* The two definitions of movement. */
void psi_classic(psi_mover *move);
void psi_smooth(psi_mover *move);

/* Takes the classic mover one pixel across, with its climb or descent. */
psi_outcome psi_classic_step(psi_mover *move, psi_ivec way);

/* Whether the smooth mover is held up at a place. */
bool psi_stands(const psi_mover *move, int32_t x, int32_t y);

enum { PSI_WALL_SURVEY = 8 }; /* how far along a wall a top-down mover looks to learn how it runs */
/* How many steps `ahead` are free, up to `most`, from a place `distance` to one side. */
int32_t psi_free_run(const psi_mover *move, psi_ivec ahead, psi_ivec side, int32_t distance,
                     int32_t most);

/* How far a mover that stands, or is known to, must rise to step onto a one-way surface ahead. */
int32_t psi_ramp_rise(const psi_mover *move, psi_ivec ahead, bool standing);

/* Takes the smooth mover one pixel further, with whatever climb, descent or sidestep that needs. */
psi_outcome psi_smooth_step(psi_mover *move, psi_ivec way);

#endif
