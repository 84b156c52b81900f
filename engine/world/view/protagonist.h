/* Whom a world is about, when nothing names an instance. */
#ifndef PSI_WORLD_VIEW_PROTAGONIST_H
#define PSI_WORLD_VIEW_PROTAGONIST_H

#include "world/access.h"

/* The first of `preferred`, which may be NULL, or else the first player, runner or body. */
const ps_instance *psi_protagonist(const ps_world *world, const ps_type *preferred);

/* That one, and if it is a player, the first player of each other seat. Returns how many. */
size_t psi_protagonists(const ps_world *world, const ps_type *preferred,
                        const ps_instance *found[PS_SEATS]);

/* Looks those three types up in a new world's assets. */
void psi_find_hero_types(ps_world *world);

#endif
