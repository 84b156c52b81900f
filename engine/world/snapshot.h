/* The memory that snapshots hold. */
#ifndef PSI_WORLD_SNAPSHOT_H
#define PSI_WORLD_SNAPSHOT_H

#include "base/tally.h"
#include "pixelstep/snapshot.h"

/* Starts a tally that leaves out the rooms' own terrain, which is there with no snapshot. */
void psi_tally_begin(psi_tally *tally, const ps_assets *assets);

/* Notes all that a snapshot holds. Whatever is added to snapshots must be added here. */
void psi_snapshot_tally(psi_tally *tally, const ps_snapshot *snapshot);

/* Takes a snapshot that was noted out of the tally, and destroys it. */
void psi_snapshot_drop(psi_tally *tally, ps_snapshot *snapshot);

#endif
