/* Instances, for the layers above the world. They read through const pointers and write with
 * psi_set, so they need know nothing of slots or caches. */
#ifndef PSI_WORLD_ACCESS_H
#define PSI_WORLD_ACCESS_H

#include "pixelstep/query.h"
#include "world/world.h"

static inline const psi_kind *psi_instance_kind(const ps_instance *instance) {
    return psi_slot_of(instance)->kind;
}
/* Its number in the assets' names of instances, or -1. */
static inline int32_t psi_name_of(const ps_instance *instance) {
    return psi_cold_of(psi_slot_of(instance))->name;
}
/* The number of the placement that made it, or -1 for one that was spawned in play. */
static inline int32_t psi_placement_of(const ps_instance *instance) {
    return psi_cold_of(psi_slot_of(instance))->placement;
}
/* Whether blocks carry and push it. */
static inline bool psi_is_mover(const ps_instance *instance) {
    return psi_slot_of(instance)->moves;
}
/* Whether it was carried in this frame, by a move that a block began or by one that a body did. */
bool psi_was_carried(const ps_world *world, const ps_instance *instance, bool by_body);
/* Whether its bounding box, or with no shape its origin, meets an area. */
bool psi_is_within(ps_world *world, const ps_instance *instance, ps_rect area);
/* Whether its bounding box is wholly outside the room. */
bool psi_is_outside(ps_world *world, const ps_instance *instance);
/* Its bounding box, measured from its origin. */
ps_rect psi_local_box(ps_world *world, const ps_instance *instance);

/* Each is NULL when there is none. */
const ps_instance *psi_by_id(const ps_world *world, ps_id id);
/* A name may be a selector that a scene has added. */
const ps_instance *psi_by_name(const ps_world *world, int32_t name);
/* The id of the instance with so many older than it; 0 when that would take a search. */
ps_id psi_id_at(const ps_world *world, size_t place);

typedef struct {
    const psi_list *list;
    size_t next;
} psi_cursor;

static inline const ps_instance *psi_next_instance(psi_cursor *cursor) {
    while (cursor->next < cursor->list->count) {
        const psi_slot *slot = cursor->list->items[cursor->next++];
        if (slot->alive) return &slot->self;
    }
    return NULL;
}

/* PS_WITH, for reading. */
#define PSI_EACH(world, type, name)                                                                \
    for (psi_cursor name##_cursor = {psi_members(world, type), 0}; name##_cursor.list;             \
         name##_cursor.list = NULL)                                                                \
        for (const ps_instance *name; /* NOLINT(bugprone-macro-parentheses): a declarator */       \
             ((name) = psi_next_instance(&name##_cursor)) != NULL;)

/* For a pass that reads all of each instance: asks memory for the one at this place in the list. */
void psi_prefetch_instance(const ps_world *world, size_t place, const psi_kind *kind);

/* Writes a value that psi_check_value has passed. A shape past the limits fails the world. */
void psi_set(ps_world *world, const ps_instance *instance, const psi_variable *variable,
             psi_value value);

/* For a world that is only to be drawn. These run no events. */
ps_id psi_add_prop(ps_world *world, const psi_kind *kind);
void psi_remove_prop(ps_world *world, const ps_instance *instance);
/* Gives it another room's terrain and art. -1 changes nothing. */
void psi_show_room(ps_world *world, int32_t room);

#endif
