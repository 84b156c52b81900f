/* Object types and their instances. A type is a constant table of fields and event handlers.
 * Write one with designated initialisers: whatever it leaves out is inherited or absent. */
#ifndef PIXELSTEP_OBJECT_H
#define PIXELSTEP_OBJECT_H

#include "material.h"
#include "move.h"

typedef struct ps_world ps_world;
typedef struct ps_canvas ps_canvas;
typedef struct ps_type ps_type;

/* A mask or a sprite in the assets. 0 is none. */
typedef int32_t ps_mask_id;
typedef int32_t ps_sprite_id;

/* The variables that every instance has. Read and write them freely. A pointer to an instance
 * is good until the event that got it ends, or outside events until the next step or restore;
 * keep its id for longer. The members are in the order that suits the processor's cache. */
typedef struct ps_instance {
    double cx, cy; /* the sub-pixel remainders */

    /* Pushing goes at 1 - weight / strength of full speed, where weight is that of all that is
     * pushed and strength is the pusher's. They start at 0 and 100. */
    int32_t weight, strength;

    double image_speed; /* times the sprite's own */
    double image_index;

    /* Its shape is the first that it has of: a mask, a w x h box whose origin is its top left,
     * its sprite's mask. With none, it meets nothing. */
    ps_sprite_id sprite;
    ps_mask_id mask;
    int32_t w, h;
    double xscale, yscale; /* about the origin; negative mirrors */
    double angle;          /* degrees anticlockwise */

    int32_t x, y;
    int32_t xprevious, yprevious; /* where it was when the frame began */

    ps_id id;      /* read only */
    int32_t depth; /* higher is drawn first */
    bool visible;
    bool persistent; /* it stays when the room changes */
    bool oneway;     /* for a solid instance: only its top surface holds */
    bool crushed;    /* set with the crush event; the engine never clears it */

    ps_move_options move; /* for a solid instance, move.layers is where it is solid */

    /* A write to one of the next three counts from its own next move, or from the next frame if its
     * type does not have `moves`. In a create event, or by name, it counts at once. */
    ps_material_id material; /* it is a surface of this if it is solid, and otherwise an area */
    bool blocking;           /* with the smooth mover it is solid, and carries what stands on it */
    bool pushable;           /* it is blocking, and a smooth mover that walks into it pushes it */
    /* Read only: the materials that it stands on, and that are at the middle of its bounding box.
     * They are found just before the step events, for each instance that blocks would carry. */
    ps_material_id underfoot, medium;

    bool travels;    /* it walks from room to room of a world, and is taken along; see rooms.h */
    bool remembered; /* its room keeps it gone once destroyed, and otherwise as it was left */

    double vx, vy;
} ps_instance;

/* The instance's own variables: the struct whose size its type gave. They are const when the
 * instance is, so a draw event cannot change them by accident. */
#ifdef __cplusplus
inline void *ps_vars(ps_instance *self) { return self + 1; }
inline const void *ps_vars(const ps_instance *self) { return self + 1; }
#else
static inline void *ps_vars_(ps_instance *self) { return self + 1; }
static inline const void *ps_const_vars_(const ps_instance *self) { return self + 1; }
#define ps_vars(self) _Generic(self, const ps_instance * : ps_const_vars_, default : ps_vars_)(self)
#endif

/* ps_vars as a function, for callers in other languages. */
PS_API void *ps_instance_vars(ps_instance *instance);

typedef enum ps_field_kind {
    PS_FIELD_INT = 1, /* int32_t */
    PS_FIELD_NUMBER,  /* double */
    PS_FIELD_BOOL,    /* bool */
    PS_FIELD_CHOICE,  /* an enum from 0, written by name */
    PS_FIELD_TEXT,    /* a char array */
    PS_FIELD_ID,      /* ps_id */
    PS_FIELD_DEFAULT, /* no variable: a new default for a field that the type has already */
    PS_FIELD_MASK,    /* ps_mask_id; this and the rest are only reported, by ps_type_fields */
    PS_FIELD_SPRITE,  /* ps_sprite_id */
    PS_FIELD_MATERIAL /* ps_material_id */
} ps_field_kind;

/* Declares a variable to scenes, maps, traces, hashes and the inspector. Use the macros. */
typedef struct ps_field {
    const char *name;
    ps_field_kind kind;
    size_t offset, size;
    double initial;
    const char *const *choices;
    double low, high; /* what a file or a setting may give it; equal when it declares no range */
} ps_field;

#define PS_RANGE_(kind, vars, member, initial, choices, low, high)                                 \
    {                                                                                              \
#member, kind, offsetof(vars, member), sizeof(((vars *)0)->member), initial, choices, low, \
            high                                                                                   \
    }
#define PS_FIELD_(kind, vars, member, initial, choices)                                            \
    PS_RANGE_(kind, vars, member, initial, choices, 0, 0)
/* Each declares one member of the struct `vars`, under the member's own name. Text starts empty,
 * and ids and undeclared members start at zero. */
#define PS_INT(vars, member, initial) PS_FIELD_(PS_FIELD_INT, vars, member, initial, NULL)
#define PS_NUMBER(vars, member, initial) PS_FIELD_(PS_FIELD_NUMBER, vars, member, initial, NULL)
#define PS_BOOL(vars, member, initial) PS_FIELD_(PS_FIELD_BOOL, vars, member, initial, NULL)
#define PS_TEXT(vars, member) PS_FIELD_(PS_FIELD_TEXT, vars, member, 0, NULL)
#define PS_ID(vars, member) PS_FIELD_(PS_FIELD_ID, vars, member, 0, NULL)
/* The same with limits, both included; either may be infinite. A scene, a map or a ps_setting that
 * goes past one is refused. Game code may write what it likes. */
#define PS_INT_IN(vars, member, initial, low, high)                                                \
    PS_RANGE_(PS_FIELD_INT, vars, member, initial, NULL, low, high)
#define PS_NUMBER_IN(vars, member, initial, low, high)                                             \
    PS_RANGE_(PS_FIELD_NUMBER, vars, member, initial, NULL, low, high)
/* An enum, or an int32_t, that files write as one of `names`, which ends with NULL. */
#define PS_CHOICE(vars, member, initial, names)                                                    \
    PS_FIELD_(PS_FIELD_CHOICE, vars, member, initial, names)
/* A new default for a field of ps_instance or of a parent, as in PS_DEFAULT("depth", -10). */
#define PS_DEFAULT(name, initial)                                                                  \
    { name, PS_FIELD_DEFAULT, 0, 0, initial, NULL, 0, 0 }
#define PS_END_FIELDS                                                                              \
    { NULL, PS_FIELD_DEFAULT, 0, 0, 0, NULL, 0, 0 }

typedef void ps_event_fn(ps_world *world, ps_instance *self);
typedef void ps_alarm_fn(ps_world *world, ps_instance *self, int32_t alarm);
typedef void ps_collision_fn(ps_world *world, ps_instance *self, ps_instance *other);
typedef void ps_draw_fn(ps_world *world, const ps_instance *self, ps_canvas *canvas);

/* Runs in each frame for each instance of type `with`, or of a child of it, that this one overlaps.
 * One handler runs for a pair: that for the other's nearest type, and of two such the child's. */
typedef struct ps_collision_event {
    const ps_type *with;
    ps_collision_fn *handler;
} ps_collision_event;

struct ps_type {
    const char *name;
    const ps_type *parent;
    /* The size of its variables, which hold no pointers, are aligned to at most 8 bytes and start
     * with its parent's. 0 means that it adds none. */
    size_t vars_size;
    const ps_field *fields; /* ends with PS_END_FIELDS */
    const char *sprite;     /* the names of its instances' first sprite and mask */
    const char *mask;
    bool solid; /* movers cannot enter it */
    bool moves; /* blocks carry and push it from the start, not only once it has moved */

    ps_event_fn *create;
    /* Each frame, in this order. Each runs for all instances, oldest first, before the next. */
    ps_event_fn *animation_end;
    ps_event_fn *begin_step;
    ps_alarm_fn *alarm;
    ps_event_fn *step;
    ps_event_fn *motion;                  /* where blocks move, ahead of all bodies */
    ps_event_fn *outside_room;            /* while its bounding box is wholly outside the room */
    const ps_collision_event *collisions; /* ends with {NULL, NULL} */
    ps_event_fn *end_step;

    ps_event_fn *crush; /* it is inside a solid with nowhere to go */
    ps_event_fn *game_start;
    ps_event_fn *room_start;
    ps_event_fn *room_end;
    ps_event_fn *destroy;
    ps_event_fn *clean_up; /* after destroy, and when it is left behind in a room */

    ps_draw_fn *draw; /* in room coordinates; without one, ps_draw_self runs if it has a sprite */
    ps_draw_fn *draw_gui; /* in view coordinates, over everything */

    void *user_data; /* yours; the engine never reads it, and a child does not inherit it */
    /* It comes with the engine, so a game's type or field of the same name hides its own. The names
     * of version 0.1.0 are the exception: they stay reserved. */
    bool built_in;
    const char *material; /* the name of its instances' first material */

    /* A child inherits these two. */
    bool runs_paused; /* it runs on during ps_pause, as a menu must */
    bool sleeps;      /* it is stopped while it is outside the awake area */

    /* A hash of the variables that it adds and no field declares, such as an array, or 0. With it,
     * ps_world_hash and `test --check` see those too. It must be the same on every platform. */
    uint64_t (*hash)(const ps_instance *self);
};

#endif
