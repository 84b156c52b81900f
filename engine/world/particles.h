/* Particles. A world keeps only a log of bursts, outside its state. Where a particle is follows
 * from its burst and its age, so nothing is done for it until it is drawn. */
#ifndef PSI_WORLD_PARTICLES_H
#define PSI_WORLD_PARTICLES_H

#include "world/world.h"

typedef struct {
    ps_particles plan; /* within its limits, with no zero for a default; a count of 0 ends a room */
    ps_sprite_id sprite;
    ps_rect area;
    int32_t room;
    int32_t shown;       /* how many of its particles the limit leaves, in the picture under way */
    uint32_t number;     /* among those of its frame */
    int64_t frame, born; /* the world's frame, and the time by which particles age */
} psi_burst;

/* Hides those of the room that is being left. A restore brings them back. */
void psi_end_particles(ps_world *world);
/* After a restore: forgets what was emitted later than the world's frame. */
void psi_rewind_particles(ps_world *world);

/* Finds the bursts to draw, and gives their number. They are then numbered from the front. */
size_t psi_sort_bursts(ps_world *world);
const psi_burst *psi_shown_burst(const ps_world *world, size_t index);
void psi_draw_burst(const ps_world *world, ps_canvas *canvas, const psi_burst *burst);

#endif
