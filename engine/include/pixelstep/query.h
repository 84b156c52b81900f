/* Asking what is where. Queries see every change at once, including a write to an instance's x.
 * Where several instances would do, the oldest is the answer. No query sees one-way terrain: ask
 * ps_grounded or ps_feel. A list's `ids` may be NULL when its capacity is 0. */
#ifndef PIXELSTEP_QUERY_H
#define PIXELSTEP_QUERY_H

#include "world.h"

/* What a query looks for. Make one with a function below, and then change what you like. */
typedef struct ps_target {
    bool terrain;        /* terrain counts, where the answer need not be an instance */
    bool instances;      /* instances count, when they pass the next four */
    const ps_type *type; /* only this type and its children */
    ps_id id;            /* only this one */
    ps_id except;        /* never this one: GameMaker's `notme` */
    bool solid_only;     /* only solid ones that are not one-way */
    uint32_t layers; /* for terrain and solid_only; 0 is the caller's own, or else the main one */
    bool boxes;      /* take instances as their bounding boxes: `prec` false */
    /* Order by the distance to each one's origin: from (x, y), the start of a line, or the middle
     * of another area. */
    bool nearest_first;
} ps_target;

/* Terrain alone. */
PS_API ps_target ps_target_terrain(void);

/* Terrain and solid instances. */
PS_API ps_target ps_target_solids(void);

/* Instances of a type and its children; with NULL, all instances. */
PS_API ps_target ps_target_type(const ps_type *type);

/* One instance. A stale id, or 0, matches nothing. */
PS_API ps_target ps_target_id(ps_id id);

/* ---- As if the caller stood at (x, y). It never meets itself. */

/* Whether it would meet the target. */
PS_API bool ps_place_meeting(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                             ps_target target);

/* Whether it would meet nothing solid. */
PS_API bool ps_place_free(ps_world *world, const ps_instance *self, int32_t x, int32_t y);

/* The instance that it would meet, or NULL. */
PS_API ps_instance *ps_instance_place(ps_world *world, const ps_instance *self, int32_t x,
                                      int32_t y, ps_target target);

/* Stores up to `capacity` of those that it would meet, and returns how many there are in all. */
PS_API size_t ps_instance_place_list(ps_world *world, const ps_instance *self, int32_t x, int32_t y,
                                     ps_target target, ps_id *ids, size_t capacity);

/* ---- In an area, with no caller */

typedef enum ps_area_kind { PS_AREA_RECT, PS_AREA_LINE, PS_AREA_CIRCLE } ps_area_kind;

/* Make one with a function below. Each includes its ends and edges. */
typedef struct ps_area {
    ps_area_kind kind;
    int32_t x1, y1, x2, y2;
    double radius;
} ps_area;

/* One pixel. */
PS_API ps_area ps_area_point(int32_t x, int32_t y);

/* The pixels that a ray passes from the centre of one to the centre of the other. */
PS_API ps_area ps_area_line(int32_t x1, int32_t y1, int32_t x2, int32_t y2);

/* The pixels between two opposite corners. */
PS_API ps_area ps_area_rectangle(int32_t x1, int32_t y1, int32_t x2, int32_t y2);

/* The pixels within `radius` of one. */
PS_API ps_area ps_area_circle(int32_t x, int32_t y, double radius);

/* Whether the target is in the area. */
PS_API bool ps_area_meeting(ps_world *world, ps_area area, ps_target target);

/* An instance in the area, or NULL. */
PS_API ps_instance *ps_collision(ps_world *world, ps_area area, ps_target target);

/* Stores up to `capacity` of those in the area, and returns how many there are in all. */
PS_API size_t ps_collision_list(ps_world *world, ps_area area, ps_target target, ps_id *ids,
                                size_t capacity);

/* ---- The rest */

/* The instance whose origin is nearest to (x, y), or NULL. It need have no mask. */
PS_API ps_instance *ps_instance_nearest(ps_world *world, int32_t x, int32_t y, ps_target target);

/* Where a ray first enters the target. It cannot pass between pixels that touch at a corner. One
 * that starts inside hits at once, with a normal that points back along it. */
PS_API ps_contact ps_raycast(ps_world *world, ps_vec from, ps_vec to, ps_target target);

/* Takes unit steps in a direction (degrees anticlockwise from right) until just before a solid, or
 * for `most` pixels, up to PS_MAX_SPEED. It does nothing when it overlaps one already. False when
 * it met none. Unlike ps_move it goes through one-way surfaces, and a step may be diagonal. */
PS_API bool ps_move_contact_solid(ps_world *world, ps_instance *self, double direction,
                                  int32_t most);

/* Takes the same steps until it is free, or for `most` pixels. True when it is free. */
PS_API bool ps_move_outside_solid(ps_world *world, ps_instance *self, double direction,
                                  int32_t most);

/* The rectangle around its mask, in the room. It has no size when there is no mask. */
PS_API ps_rect ps_bbox(ps_world *world, const ps_instance *instance);

/* Its mask after scaling and turning, never NULL. It is good until the next step begins. */
PS_API const ps_mask *ps_instance_mask(ps_world *world, const ps_instance *instance);

#endif
