/* Saved values: named numbers and text that a game keeps from one run to the next. They are part of
 * the simulation, so snapshots, hashes and recordings have them. ps_main reads the player's before
 * the first create event, and writes them after a frame of live play that changes any. */
#ifndef PIXELSTEP_SAVE_H
#define PIXELSTEP_SAVE_H

#include "world.h"

#define PS_MAX_SAVED_VALUES 4096
#define PS_MAX_SAVED_BYTES 1048576 /* in all the names and text together */

/* A number, unless it has text. A name has 1 to 255 bytes. */
typedef struct ps_saved_value {
    const char *name;
    double number;
    const char *text;
} ps_saved_value;

/* Keeps a finite number, in place of any value of that name. */
PS_API void ps_save_number(ps_world *world, const char *name, double number);

/* Keeps a copy of some text, in place of any value of that name. */
PS_API void ps_save_text(ps_world *world, const char *name, const char *text);

/* Removes a value, if there is one. A NULL name removes them all. */
PS_API void ps_save_erase(ps_world *world, const char *name);

/* The number of that name, or else `fallback`. */
PS_API double ps_saved_number(const ps_world *world, const char *name, double fallback);

/* The text of that name, or else `fallback`. It is good until that value changes, or a restore. */
PS_API const char *ps_saved_text(const ps_world *world, const char *name, const char *fallback);

/* All the values, in the order of their names' bytes and ending with a NULL name. The list is good
 * until any of them changes, or a restore. */
PS_API const ps_saved_value *ps_saved_values(const ps_world *world);

#endif
