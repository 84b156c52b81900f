/* The music and the loops that a world has asked for and not ended. No event can read them and no
 * hash sees them, but a snapshot has them, so that what is heard after a rewind is what was heard
 * at that frame. They are counted and copied on write; NULL is silence. */
#ifndef PSI_WORLD_IO_AUDIO_H
#define PSI_WORLD_IO_AUDIO_H

#include "assets/fields.h"
#include "pixelstep/sound.h"

#include <stdatomic.h>

enum { PSI_MAX_LOOPS = 16, PSI_BUSES = PS_MUSIC_BUS + 1 };

typedef struct {
    char name[PSI_MAX_TEXT]; /* empty for none */
    ps_id owner;
    double volume, pitch, pan;
} psi_track;

typedef struct {
    atomic_int users;
    psi_track music;
    int64_t fade_end; /* the frame by which the music is to have come to that */
    psi_track loops[PSI_MAX_LOOPS];
} psi_soundtrack;

/* Makes `*soundtrack` share `from`, letting go of what it had. */
void psi_soundtrack_assign(psi_soundtrack **soundtrack, psi_soundtrack *from);

/* False for a free place, and for a loop whose owner is gone. */
bool psi_loop_is_on(const ps_world *world, const psi_track *loop);

#endif
