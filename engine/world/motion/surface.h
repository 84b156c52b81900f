/* What the rest of the world asks about the ground under a body. */
#ifndef PSI_WORLD_MOTION_SURFACE_H
#define PSI_WORLD_MOTION_SURFACE_H

#include "world/nearby.h"

ps_material_id psi_material_under(ps_world *world, psi_slot *slot);

/* The solid that carries a body, or the stack that it is on; NULL for terrain or nothing. */
const psi_slot *psi_block_under(ps_world *world, psi_slot *slot);

/* The pixels that a conveyor goes in this frame. They depend on the frame alone, so all that is on
 * one moves together. */
int32_t psi_conveyor_pixels(const ps_world *world, ps_material_id material);

/* A hash of what a block or a blocking body remembers of its last move. */
uint64_t psi_hash_last_move(const psi_slot *slot);

/* For `steady`: tells a mover how all that carries its body moves in this frame. */
void psi_find_carrier_speed(ps_world *world, psi_slot *slot, psi_mover *move);

/* ps_move_with, ps_feel and ps_surface_beside, for any case. accel/ has their fast paths. */
ps_move_report psi_move_with_fully(ps_world *world, ps_instance *self,
                                   const ps_move_request *request);
ps_contact psi_feel_fully(ps_world *world, ps_instance *self, int32_t dx, int32_t dy,
                          const ps_move_request *request);
ps_surface psi_surface_fully(ps_world *world, const ps_instance *self, int32_t dx, int32_t dy);

#endif
