/* What the parts of a change of room share: travellers, references and memory. */
#ifndef PSI_WORLD_ROOMS_ROOMS_H
#define PSI_WORLD_ROOMS_ROOMS_H

#include "base/text.h"
#include "pixelstep/rooms.h"
#include "world/world.h"

/* travel.c */
/* The last phase of a frame: asks for the neighbour that a traveller has walked into. */
void psi_cross_edges(ps_world *world);
/* Whether a traveller stays through the change of room that is waiting. */
bool psi_comes_along(const ps_world *world, const psi_slot *slot);
/* Puts what has stayed in its place in the room that has just been entered. */
void psi_arrive(ps_world *world, const psi_room *from);

/* references.c */
/* The instance that an id or a reference names, or NULL. */
psi_slot *psi_follow(const ps_world *world, ps_id id);

/* memory.c */
bool psi_is_gone(const ps_world *world, int32_t placement);
bool psi_is_remembered(const psi_variable *variable);
bool psi_add_value(psi_notes *notes, psi_note note, psi_value value, ps_error *error);
/* Reads the value at a note, and moves past it. */
psi_value psi_take_note(const psi_note **note, const psi_variable *variable,
                        char text[PSI_MAX_TEXT]);
/* Brings `notes` up to date with the instances of the present room. */
bool psi_note_room(const ps_world *world, psi_notes *notes, ps_error *error);
void psi_note_destroyed(ps_world *world, const psi_slot *slot);
/* Gives an instance the fields that it was left with. False when it never was. */
bool psi_recall(ps_world *world, psi_slot *slot);
bool psi_copy_notes(psi_notes *to, const psi_notes *from, ps_error *error);

/* memory_text.c: a name as one word, and back again in place. */
void psi_add_saved_name(psi_text *text, const char *word);
void psi_read_saved_name(char *word);

/* Of travel, memory and changed tiles; 0 while none has been used. */
uint64_t psi_rooms_hash(const ps_world *world);
/* For `solve`: of the objects that are gone, the flags that are remembered and the tiles that have
 * changed; 0 with none. */
uint64_t psi_progress_hash(const ps_world *world);

#endif
