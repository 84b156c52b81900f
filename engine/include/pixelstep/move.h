/* The movers: gather fractional velocity, then go one pixel at a time. This header needs no
 * world, so it serves any game loop. In a world, ps_move does the same for an instance. */
#ifndef PIXELSTEP_MOVE_H
#define PIXELSTEP_MOVE_H

#include "terrain.h"

/* Where something is and how it moves. A move treats a speed or remainder of NaN as 0, and holds
 * speeds within PS_MAX_SPEED and positions within PS_MAX_COORD. */
typedef struct ps_motion {
    int32_t x, y;
    double vx, vy; /* pixels a frame */
    double cx, cy; /* the sub-pixel remainders */
} ps_motion;

typedef enum ps_mover { PS_SMOOTH, PS_CLASSIC } ps_mover;

/* What happens over a gap exactly as wide as the mask. */
typedef enum ps_gaps {
    PS_GAPS_AUTO, /* whatever speed and gravity bring about */
    PS_GAPS_FALL, /* it drops in at any speed */
    PS_GAPS_CROSS /* it runs across at any speed, and drops in only when it stops */
} ps_gaps;

/* Which way is down. A scene, a map or a ps_setting gives it in degrees: 270, 90, 0 and 180. */
typedef enum ps_gravity {
    PS_GRAVITY_DOWN,
    PS_GRAVITY_UP,
    PS_GRAVITY_RIGHT,
    PS_GRAVITY_LEFT
} ps_gravity;

/* Start from ps_default_move_options. The classic mover reads only mover, layers and drop. */
typedef struct ps_move_options {
    ps_mover mover;
    uint32_t layers; /* the collision layers that stop it; with none, nothing does */
    int32_t climb;   /* most pixels up or down for one pixel across */
    int32_t corner;  /* most pixels sideways to slip round a corner, rising or top-down */
    ps_gaps gaps;
    bool centre_foot;   /* the middle of the bounding box meets slopes; walls stop all of it */
    bool top_down;      /* there is no ground: it slides along walls in all four directions */
    bool drop;          /* first step down through the one-way surface that it stands on */
    double uphill;      /* going up a gradient g, speed is divided by 1 + uphill * g */
    double slide_angle; /* degrees; it slides off steeper ground. 0 is off */
    double slide_speed; /* pixels a frame across, while it slides */
    int32_t escape;     /* most pixels that it moves to get out of a solid */
    uint8_t gravity_direction; /* a ps_gravity */
    /* Equal speeds on both axes step in the same frames, and a rider's own motion and its
     * carrier's are rounded as one. */
    bool steady;
    bool even_speed; /* top-down: it slides along a diagonal wall no faster than it was going */
} ps_move_options;

/* Smooth, on the main layer, with climb 2, escape 16, slide_speed 2 and the rest off. */
PS_API ps_move_options ps_default_move_options(void);

/* Turns a vector from the room into a mover's local frame, where x is along its ground and y is
 * towards it. With gravity up that is the room flipped top to bottom; with gravity right, the
 * room with x and y swapped; and with gravity left, the mirror image of that. Positions and
 * velocities are always the room's, so code that is to work with any gravity turns them, and
 * turns its results back:
 *
 *     ps_vec v = ps_to_local(&self->move, (ps_vec){self->vx, self->vy});
 *     v.y = -jump;
 *     v = ps_from_local(&self->move, v);
 *
 * All three are exact, and change nothing with gravity down or with the classic mover. */
PS_API ps_vec ps_to_local(const ps_move_options *options, ps_vec in_room);

/* Turns a vector from a mover's local frame into the room. */
PS_API ps_vec ps_from_local(const ps_move_options *options, ps_vec local);

/* The same pixels in the local frame, where y + h is the side that faces the ground. */
PS_API ps_rect ps_rect_to_local(const ps_move_options *options, ps_rect in_room);

/* What a move did, in brief. dx and dy are the room's, and the rest is in the local frame. */
typedef struct ps_moved {
    int32_t dx, dy;
    bool hit_left, hit_right, hit_ceiling, hit_floor;
    bool hit_wall; /* left or right */
    bool grounded; /* it ended on the ground */
    bool crushed;  /* it was inside a solid and found no way out */
} ps_moved;

/* Where a mask touches something. */
typedef struct ps_contact {
    bool hit;      /* when false, the rest is zero */
    ps_id other;   /* the obstacle or instance; 0 for terrain */
    ps_vec point;  /* the middle of the touching edges */
    ps_vec normal; /* of length 1, pointing out of the surface */
} ps_contact;

/* What a move did, in full. */
typedef struct ps_move_report {
    ps_moved moved;
    ps_motion end;                   /* where it ended, or would have in a dry run */
    ps_contact vertical, horizontal; /* by the local frame's axes; what they hold is the room's */
    size_t crossed_count;
} ps_move_report;

/* What meeting something does to a move. */
typedef enum ps_response {
    PS_SLIDE,  /* it is solid: one axis stops and the other goes on */
    PS_TOUCH,  /* the move ends there, with no velocity left */
    PS_CROSS,  /* the move goes through, and reports it */
    PS_BOUNCE, /* the move ends there, with the velocity reflected about the normal */
    PS_IGNORE, /* it is not there */
    PS_CUSTOM  /* `respond` decides at the moment of contact */
} ps_response;

/* Something other than terrain that a move can meet. Even a dry run writes to it. */
typedef struct ps_obstacle {
    const ps_mask *mask;
    int32_t x, y;
    ps_id id; /* yours, to tell it by in a contact */
    ps_response response;
    bool oneway;        /* only its top is met, from above, unless it is PS_CROSS */
    size_t crossed;     /* set by a move: 1 for the first thing crossed, and so on; else 0 */
    ps_response chosen; /* set by a move: what `respond` chose, or else `response` */
    bool wall;          /* it is never a slope: a centre foot keeps its whole mask out of it */
} ps_obstacle;

typedef enum ps_probe_kind {
    PS_PROBE_GATHER, /* velocity was added to the remainders; x and y are the pixels to go */
    PS_PROBE_SOLID,  /* asks whether the mask at (x, y) meets a solid */
    PS_PROBE_ONEWAY, /* asks whether a one-way surface keeps the mask from (x, y) */
    PS_PROBE_STEP,   /* it goes to (x, y) */
    PS_PROBE_STOP    /* it gives up on reaching (x, y) */
} ps_probe_kind;

/* The part of the mover that is running. A move's probes may differ between releases. */
typedef enum ps_stage {
    PS_STAGE_GATHER,
    PS_STAGE_ESCAPE,
    PS_STAGE_VERTICAL,
    PS_STAGE_GROUND,
    PS_STAGE_ACROSS,
    PS_STAGE_CLIMB,
    PS_STAGE_DUCK,
    PS_STAGE_DESCEND,
    PS_STAGE_SIDESTEP,
    PS_STAGE_SETTLE,
    PS_STAGE_OWN, /* an object's own code, through ps_report_probe */
    PS_STAGE_PUSH /* a body in the way could move; the answer is "blocked" if its weight forbids it
                   */
} ps_stage;

/* One thing that the plain loop asks or does. */
typedef struct ps_probe {
    ps_probe_kind kind;
    ps_stage stage;
    int32_t x, y;
    bool blocked;   /* the answer to a question */
    ps_motion from; /* the mover just before */
} ps_probe;

/* Hears a move's probes in order. It must change nothing that the move reads. */
typedef void ps_watch_fn(void *context, const ps_probe *probe);

/* The less common parts of a move. Start from ps_default_move_extras. */
typedef struct ps_move_extras {
    ps_obstacle *obstacles;
    size_t obstacle_count;
    ps_response terrain_response; /* PS_CROSS acts as PS_IGNORE here */
    double restitution;           /* the share of speed into a surface that a bounce returns */
    /* For PS_CUSTOM, at most once a move for each thing. It may change the velocity, and returns
     * one of the other responses. Without it, PS_CUSTOM slides. */
    ps_response (*respond)(void *context, const ps_contact *contact, ps_vec *velocity);
    ps_watch_fn *watch; /* when set, the plain loop runs and reports to it */
    void *context;      /* passed to both */
    bool dry_run;       /* leave the motion as it was */
    bool plain;         /* run the plain loop even where the fast path could */
} ps_move_extras;

/* No obstacles, sliding on terrain, with restitution 1. */
PS_API ps_move_extras ps_default_move_extras(void);

/* Moves a mask for one frame over terrain. The terrain's pixels do not change, but it keeps
 * the fast path's cache. */
PS_API ps_moved ps_mask_move(ps_terrain *terrain, const ps_mask *mask, ps_motion *motion,
                             const ps_move_options *options);

/* The same with obstacles, responses, contacts and the rest. `extras` may be NULL. */
PS_API ps_move_report ps_mask_move_with(ps_terrain *terrain, const ps_mask *mask, ps_motion *motion,
                                        const ps_move_options *options,
                                        const ps_move_extras *extras);

#endif
