/* What a moving solid does to bodies, a pixel at a time. Blocks and moving ground both use it. */
#ifndef PSI_WORLD_MOTION_BLOCKS_H
#define PSI_WORLD_MOTION_BLOCKS_H

#include "world/motion/displace.h"

typedef struct {
    ps_world *world;
    psi_slot *block;   /* NULL for terrain */
    size_t first, end; /* the bodies near it, in world->found */
    size_t convoy_end; /* after them, the blocks that move as it does */
    ps_rect clear;     /* an area that has no other solid instance, or an empty one */
    psi_call reading;
} psi_solid_move;

/* The bits of a slot's `contact`. */
enum {
    PSI_STANCE = 3,      /* how it lay against the solid before this step */
    PSI_ABOARD = 4,      /* it rode the block from the start */
    PSI_NOT_ABOARD = 8,  /* the block may come under its feet, but is not to carry it */
    PSI_LEFT_ALONE = 16, /* another block moves it instead */
    PSI_SQUEEZED = 128   /* it had nowhere to go */
};

/* Finds the bodies that a solid can reach while it stays within `area`. */
void psi_solid_move_begin(psi_solid_move *sweep, ps_world *world, psi_slot *block, ps_rect area);

/* Call these on either side of each one-pixel step of the solid. */
void psi_solid_move_before(const psi_solid_move *sweep);
void psi_solid_move_after(const psi_solid_move *sweep, psi_ivec way);

/* Runs the crush events. */
void psi_solid_move_end(psi_solid_move *sweep);

/* convoy.c */
/* Finds the other blocks that go `by` as well, and marks the bodies that they concern. */
void psi_find_convoy(psi_solid_move *sweep, psi_ivec by);
/* Marks those that are not in the way of one body; with NULL, none. */
void psi_clear_the_way(const psi_solid_move *sweep, const psi_slot *body);

/* turning.c */
/* The degrees from one angle to another by the shorter way; 0 for so many that it is a jump. */
double psi_turn_between(double from, double to);
/* Takes a block through a turn that ends at its present angle. */
void psi_turn_block(ps_world *world, psi_slot *block, double from, double turn);
/* How far a turn of a few degrees about a block's origin takes a point of the room. */
ps_vec psi_turn_at(const ps_instance *block, double turn, ps_vec point);

#endif
