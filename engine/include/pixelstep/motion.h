/* Moving instances: bodies, the blocks that carry them, and terrain that moves under them. */
#ifndef PIXELSTEP_MOTION_H
#define PIXELSTEP_MOTION_H

#include "world.h"

/* Moves an instance by its velocity and its `move` options, sliding on terrain and on solid
 * instances. Call it in the end-step event. It clears move.drop, and may run the crush event. It
 * pushes what is pushable, and a blocking instance takes its riders along. A drop through a one-way
 * solid that is going down adds that speed to its own, so that it is not left behind above it. */
PS_API ps_moved ps_move(ps_world *world, ps_instance *self);

/* The less common parts of a move. Start from ps_default_move_request. */
typedef struct ps_move_request {
    /* Picks the response to each instance nearby, met or not, and to terrain, for which `other`
     * is NULL. Without it, terrain and the solid instances on its layers slide, and the rest are
     * ignored. With it, an instance's layers count only if the filter looks at them. */
    ps_response (*filter)(ps_world *world, ps_instance *self, ps_instance *other);
    /* For PS_CUSTOM, at the moment of contact. It may change the velocity, and returns one of the
     * other responses. `self` is still where the move began. */
    ps_response (*respond)(ps_world *world, ps_instance *self, const ps_contact *contact,
                           ps_vec *velocity);
    double restitution; /* for PS_BOUNCE */
    ps_id *crossed;     /* receives the first `crossed_capacity` things crossed, in the order met */
    size_t crossed_capacity;
    bool dry_run; /* report, and change nothing */
    /* Without a filter, the instances of this type on its layers are solid to it too. This costs
     * much less than a filter that does the same. */
    const ps_type *solid_type;
} ps_move_request;

/* No filter, and restitution 1. */
PS_API ps_move_request ps_default_move_request(void);

/* ps_move with responses, contact points and normals. `request` may be NULL. */
PS_API ps_move_report ps_move_with(ps_world *world, ps_instance *self,
                                   const ps_move_request *request);

/* What would stop a step of one pixel, to the left or right when dx is not 0 and else up or down.
 * It does not try to climb. `request` may be NULL; of it only `filter` and `solid_type` are read,
 * and only what a filter answers with PS_SLIDE is felt. */
PS_API ps_contact ps_feel(ps_world *world, ps_instance *self, int32_t dx, int32_t dy,
                          const ps_move_request *request);

/* In the room. */
typedef struct ps_sides {
    bool left, right, up, down;
} ps_sides;

/* The ways in which ps_feel would hit something, for less than the cost of one call of that. */
PS_API ps_sides ps_feel_sides(ps_world *world, ps_instance *self, const ps_move_request *request);

/* What an instance touches on one side. Of several things there, `material` is from the one nearest
 * to its middle. So is the rest, unless any of them moves: then it is from the oldest that does. */
typedef struct ps_surface {
    bool found;  /* when false, the rest is zero */
    ps_id other; /* the solid or blocking instance; 0 for terrain */
    /* How the surface moves there, in the room, in pixels a frame. It counts a block's turning,
     * what carries a blocking body, and underfoot a conveyor. A block that did not call
     * ps_move_block in the last motion phase is taken to be still. */
    ps_vec velocity;
    ps_material_id material;
} ps_surface;

/* The surface that would stop a step of one pixel in the room, to the left or right when dx is not
 * 0 and else up or down. It finds no normal, so it costs much less than ps_feel. */
PS_API ps_surface ps_surface_beside(ps_world *world, const ps_instance *self, int32_t dx,
                                    int32_t dy);

/* The surface that it stands on, by its gravity_direction. It is found when ps_grounded is true. */
PS_API ps_surface ps_surface_under(ps_world *world, const ps_instance *self);

/* Whether it would meet a solid one pixel lower, or stands on a one-way surface. Lower is by its
 * gravity_direction. */
PS_API bool ps_grounded(ps_world *world, const ps_instance *self);

/* Whether it overlaps something solid. A centre foot's corner in a slope does not count. */
PS_API bool ps_embedded(ps_world *world, const ps_instance *self);

/* Moves a solid instance by its velocity, through terrain. It carries what stands on it and pushes
 * or crushes what is in its way. Call it in the motion event. If its angle has changed by up to 45
 * degrees since the last call, it first turns through those, with the same effects. */
PS_API ps_moved ps_move_block(ps_world *world, ps_instance *self);

/* The y of the top of the ground in column x. It must not change the world. */
typedef double ps_height_fn(void *context, int32_t x);

/* Makes the main layer inside `area` solid from a height function down, for `thickness` pixels or
 * with 0 to the area's bottom. The ground goes from its old shape to the new one a pixel at a
 * time, carrying and pushing as a block does; a column that had no ground gets its own at once.
 * The area is limited in size like a mask. */
PS_API void ps_move_ground(ps_world *world, ps_rect area, int32_t thickness, ps_height_fn *height,
                           void *context);

/* Has one instance's moves run the plain loop and report each probe. An id of 0, or a NULL
 * `watch`, stops it. */
PS_API void ps_world_watch(ps_world *world, ps_id id, ps_watch_fn *watch, void *context);

/* Tells the watcher, if this instance has one, of something that a mover of your own asks or is
 * about to do. The inspector and `explain` then show it like any other probe. In the instance's own
 * events, ps_place_meeting and ps_place_free report a question about solids by themselves, with the
 * steps taken between one and the next. */
PS_API void ps_report_probe(ps_world *world, const ps_instance *self, ps_probe_kind kind, int32_t x,
                            int32_t y, bool blocked);

#endif
