/* What an instance is called in traces, messages and scenes. A label never counts the instances
 * that came before, so one more of them changes no other's.
 *
 *   hero            its name
 *   gem@12          its type and its id in the editor
 *   gem@48,96       its type and where its room puts it, when it has neither
 *   hero/dust+31    what spawned it, its type, and the frame
 *
 * What spawned it is the placed instance that it descends from. Of several with one label, the
 * second has ":2" after it. No event can read any of this, so no hash has it. */
#ifndef PSI_WORLD_NAMES_NAMES_H
#define PSI_WORLD_NAMES_NAMES_H

#include "assets/assets.h"

enum { PSI_LABEL_SIZE = 256 };

/* How many have had each label in this frame. It is a cache. */
typedef struct {
    struct psi_label_count *table;
    size_t size, used;
    uint64_t epoch; /* entries of any other are free */
    int64_t until;  /* the frame after the one that it is of; 0 when it is out of date */
    uint64_t visit; /* it tells one entry into a room from another */
} psi_births;

/* A name that had to be given a number is no good, since another object can shift that. */
static inline bool psi_is_called_by_name(const psi_placement *placement) {
    return placement->name >= 0 && !(placement->name_is_numbered && placement->object);
}

/* births.c */
/* For an instance that the running event is about to spawn. */
psi_birth psi_next_birth(ps_world *world, const psi_kind *kind);
/* Call the first before a room's instances are placed, and the second for each. */
void psi_begin_placing(ps_world *world);
void psi_note_placed(ps_world *world, psi_slot *slot);

/* labels.c. Text may be in `buffer`. */
const char *psi_label(const ps_world *world, const ps_instance *instance,
                      char buffer[PSI_LABEL_SIZE]);
/* Whether its label is its name. */
bool psi_goes_by_name(const ps_world *world, const ps_instance *instance);
/* As in "gem@12", even for one that has a name. NULL when it has no id in an editor. */
const char *psi_editor_label(const ps_assets *assets, int32_t placement,
                             char buffer[PSI_LABEL_SIZE]);
/* The label of the first instance that a placement makes. */
const char *psi_placement_label(const ps_assets *assets, int32_t placement,
                                char buffer[PSI_LABEL_SIZE]);
/* A hash of that: the `source` of its instance, and of all that descend from it. */
uint64_t psi_placement_source(const ps_assets *assets, int32_t placement);
/* The oldest living instance that fits, or NULL. */
const ps_instance *psi_select(const ps_world *world, const psi_selector *selector);

#endif
