/* The inside of the assets. Each list of names numbers the array beside it. */
#ifndef PSI_ASSETS_ASSETS_H
#define PSI_ASSETS_ASSETS_H

#include "assets/animation.h"
#include "assets/fields.h"
#include "assets/tiles.h"
#include "base/names.h"
#include "draw/scenery.h"
#include "draw/text/font.h"
#include "pixelstep/rooms.h"

/* With a number, the name of the mask or sprite that one object of a map has to itself. */
#define PSI_OWN_ASSET "object:"

typedef enum {
    /* A world keeps a list of the instances that handle each of these. */
    PSI_BEGIN_STEP,
    PSI_STEP,
    PSI_MOTION,
    PSI_OUTSIDE_ROOM,
    PSI_COLLISION,
    PSI_END_STEP,
    PSI_LISTED_EVENTS,

    PSI_CREATE = PSI_LISTED_EVENTS,
    PSI_ANIMATION_END,
    PSI_ALARM,
    PSI_CRUSH,
    PSI_GAME_START,
    PSI_ROOM_START,
    PSI_ROOM_END,
    PSI_DESTROY,
    PSI_CLEAN_UP,
    PSI_DRAW,
    PSI_DRAW_GUI,
    PSI_EVENTS
} psi_event;

/* A type with its inheritance worked out. */
struct psi_kind {
    ps_event_fn *handlers[PSI_EVENTS];  /* for the events that take no more than world and self */
    const psi_kind *owners[PSI_EVENTS]; /* whose handler runs; NULL for none */
    const ps_type *type;
    const char *name; /* the type's, or "builtin:" and that when a game's type has hidden it */
    bool late;        /* it is a built-in one that came after the first release; see reserved.h */
    const psi_kind *parent;
    size_t index;
    size_t vars_size, slot_size;
    bool solid, runs_paused, sleeps;
    bool own_box;                /* a type of the game's has given it a width or a height */
    psi_slot *blank;             /* a new instance */
    const ps_instance *defaults; /* its public part */
    PSI_ARRAY(psi_variable) variables;
};

static inline bool psi_kind_is(const psi_kind *kind, const ps_type *type) {
    while (kind && kind->type != type) kind = kind->parent;
    return kind || !type;
}

typedef struct {
    psi_image sheet;
    ps_sprite plan; /* with its zeros filled in, and no name or file */
    ps_mask **masks;
    int32_t mask_count; /* 1, or one a frame */
    psi_animation animation;
} psi_sprite;

ps_rect psi_sprite_frame(const psi_sprite *sprite, int32_t frame);
void psi_sprite_free(psi_sprite *sprite);

typedef struct {
    const psi_variable *variable;
    psi_value value; /* its text is in the assets' `texts` */
} psi_assignment;

/* An instance that a room starts with. */
typedef struct {
    const psi_kind *kind;
    int32_t name;   /* -1 for none */
    int32_t number; /* over all rooms */
    size_t first_assignment, assignment_count;
    int32_t object;        /* a reference to the editor's object, or 0 */
    bool name_is_numbered; /* since an earlier object of its map had the same */
} psi_placement;

/* What a scene means by a name that no placement has; see world/names/names.h. */
typedef struct {
    enum { PSI_PLACED, PSI_SPAWNED, PSI_ANY_SPAWNED, PSI_ANY_OF_TYPE, PSI_NTH_MADE } form;
    const psi_kind *kind; /* NULL for an ordinary name */
    uint64_t source;      /* or for PSI_NTH_MADE, N */
    uint32_t frame, twins;
} psi_selector;

typedef struct {
    ps_terrain *terrain;
    ps_terrain *bare; /* the terrain that the scenery shows, or NULL: the rest is drawn plainly */
    psi_scenery scenery;
    psi_tiles tiles;
    PSI_ARRAY(psi_placement) placements;
    PSI_ARRAY(psi_assignment) assignments;
    int32_t number;
    int32_t world, depth; /* as in ps_room */
    int32_t x, y;         /* where its (0, 0) lies in its world */
    int32_t border;       /* how far its terrain reaches past its bounds, into its neighbours */
    bool unique_ids;      /* no object in another room has the id of one of its own */
    bool has_references;
} psi_room;

static inline ps_rect psi_room_bounds(const psi_room *room) {
    return psi_rect_grow(ps_terrain_bounds(room->terrain), -room->border, -room->border);
}

/* Its bounds in its world. */
static inline ps_rect psi_room_place(const psi_room *room) {
    return psi_rect_at(psi_room_bounds(room), room->x, room->y);
}

static inline bool psi_lie_together(const psi_room *a, const psi_room *b) {
    return a->world && a->world == b->world && a->depth == b->depth;
}

/* Which of which room's placements a number stands for. */
typedef struct {
    const psi_room *room;
    size_t index;
} psi_placed;

/* An object of a map, or the points in one of its fields. A reference to it is its index plus one,
 * which is below any instance's id. */
typedef struct {
    const char *id;    /* in the assets' `texts` */
    int32_t room;      /* -1 while it has only been referred to */
    int32_t placement; /* -1 when it spawns nothing */
    int32_t same_as;   /* for one that was referred to by name: the object that then had the name */
    ps_rect box;
    ps_path path; /* it owns the points */
} psi_editor_object;

enum { PSI_MAX_OBJECTS = (1 << PSI_INDEX_BITS) - 1 };

/* What a ps_game says of the camera. */
typedef struct {
    int32_t w, h, dead_zone_w, dead_zone_h;
    const ps_type *follow;
    size_t rooms; /* so many of the first are the game's own; a scene's or a map's come after */
} psi_game_view;

enum { PSI_MAX_ACTIONS = 32, PSI_MAX_ANCESTORS = 32, PSI_MAX_TESTED_SOUNDS = 64 };

enum { PSI_KIND_BUCKETS = 256 };

struct ps_assets {
    psi_names mask_names, sprite_names, material_names, type_names, room_names, actions;
    psi_names instance_names, texts;
    PSI_ARRAY(psi_selector) selectors; /* by instance name, as far as the last that is one */
    psi_names tested_sounds;           /* those that a scene asks about */
    PSI_ARRAY(ps_mask *) masks;
    PSI_ARRAY(psi_sprite) sprites;
    psi_fonts fonts;
    PSI_ARRAY(ps_material) materials;
    PSI_ARRAY(psi_kind *) kinds;
    const psi_kind *kinds_by_address[PSI_KIND_BUCKETS]; /* the newest of those that share one */
    PSI_ARRAY(psi_room *) rooms;
    int32_t world_count;
    int32_t first_room;           /* where a game starts */
    PSI_ARRAY(psi_placed) placed; /* by a placement's number */
    PSI_ARRAY(psi_editor_object) objects;
    psi_names object_keys;
    PSI_ARRAY(int32_t) keyed; /* the reference that each key stands for */
    double most_bounce;       /* no material has more */
    bool any_sleeps;          /* some type does */
    psi_game_view view;
};

/* Adds a name that must be new. */
bool psi_claim_name(psi_names *names, const char *name, const char *what, ps_error *error);

/* NULL when the type was not added. */
const psi_kind *psi_kind_of(const ps_assets *assets, const ps_type *type);
const psi_kind *psi_kind_named(const ps_assets *assets, const char *name, ps_error *error);
/* Takes a name, in any letter case, from any late built-in type that has it. */
bool psi_hide_type(ps_assets *assets, const char *name, ps_error *error);
void psi_kind_free(psi_kind *kind);

/* NULL for an id that is 0 or out of range. */
static inline const psi_sprite *psi_sprite_of(const ps_assets *assets, ps_sprite_id id) {
    return id > 0 && (size_t)id <= assets->sprites.count ? &assets->sprites.items[id - 1] : NULL;
}

/* The default for an id that is 0 or out of range. */
const ps_material *psi_material_of(const ps_assets *assets, ps_material_id id);

/* The numbers of a material, by the names that a scene gives them. */
typedef struct {
    const char *name;
    size_t offset;
    double low, high;
} psi_material_number;
extern const psi_material_number psi_material_numbers[]; /* ends with a NULL name */

/* The frame of its sprite that an instance's mask depends on, or -1. */
int32_t psi_mask_frame(const ps_assets *assets, const ps_instance *self);
/* An instance's mask before scaling and turning. It borrows its pixels. */
bool psi_base_mask(const ps_assets *assets, const ps_instance *self, ps_mask *base,
                   ps_error *error);
/* The same after them, made afresh. */
ps_mask *psi_make_mask(const ps_assets *assets, const ps_instance *self, ps_error *error);

/* A room with no terrain yet, which the assets own. */
psi_room *psi_add_room(ps_assets *assets, const char *name, ps_error *error);

bool psi_place(ps_assets *assets, psi_room *room, const psi_kind *kind, const char *name,
               ps_error *error);

/* Its room is NULL for -1. */
static inline psi_placed psi_placed_as(const ps_assets *assets, int32_t number) {
    return number < 0 ? (psi_placed){0} : assets->placed.items[number];
}

static inline const psi_placement *psi_placement_numbered(const ps_assets *assets, int32_t number) {
    const psi_placed placed = psi_placed_as(assets, number);
    return placed.room ? &placed.room->placements.items[placed.index] : NULL;
}

/* NULL for an id that is no reference. */
static inline const psi_editor_object *psi_object_referred_to(const ps_assets *assets, ps_id id) {
    const psi_editor_object *object =
        id && id <= assets->objects.count ? &assets->objects.items[id - 1] : NULL;
    return object && object->same_as ? &assets->objects.items[object->same_as - 1] : object;
}

/* A reference to a new object, in no room yet; or 0. */
int32_t psi_add_object(ps_assets *assets, const char *id, ps_error *error);
/* 0 when the key is unknown. */
int32_t psi_object_keyed(const ps_assets *assets, const char *key);
bool psi_key_object(ps_assets *assets, const char *key, int32_t reference, ps_error *error);

/* Whether a room places a traveller: of this kind, or with NULL of any. */
bool psi_places_traveller(const psi_room *room, const psi_kind *kind);

/* Checks a value and gives it to the room's last placement. */
bool psi_assign(ps_assets *assets, psi_room *room, const psi_variable *variable, psi_value value,
                ps_error *error);

/* The same, by the field's name. */
bool psi_assign_number(ps_assets *assets, psi_room *room, const char *field, double number,
                       ps_error *error);

/* The common variables that a placement gives its instance, before the create event. */
ps_instance psi_placed_instance(const psi_room *room, const psi_placement *placement);

/* Makes a value's text last as long as the assets. */
bool psi_keep_text(ps_assets *assets, psi_value *value, ps_error *error);

#endif
