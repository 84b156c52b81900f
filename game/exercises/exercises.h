/* What an answer can use. README.md says how the names in TASKS.md are written in C. */
#ifndef EXERCISES_H
#define EXERCISES_H

#include "marker/targets.h"

#include <stdlib.h>

/* Your answers. One may call another. */
ps_event_fn exercise_1, exercise_2, exercise_3, exercise_4, exercise_5, exercise_6, exercise_7,
    exercise_8, exercise_9, exercise_10;

/* Code that never ends, or crashes, is told the line of its last probe. */
void note_probe(const char *file, int32_t line);
#define ps_place_meeting (note_probe(__FILE__, __LINE__), ps_place_meeting)
#define ps_place_free (note_probe(__FILE__, __LINE__), ps_place_free)

/* The mover is yours to write, so to use one of the engine's fails the case. */
void refuse(const char *function);
#define ps_move (refuse("ps_move"), ps_move)
#define ps_move_with (refuse("ps_move_with"), ps_move_with)
#define ps_move_block (refuse("ps_move_block"), ps_move_block)
#define ps_move_contact_solid (refuse("ps_move_contact_solid"), ps_move_contact_solid)
#define ps_move_outside_solid (refuse("ps_move_outside_solid"), ps_move_outside_solid)
#define ps_mask_move (refuse("ps_mask_move"), ps_mask_move)
#define ps_mask_move_with (refuse("ps_mask_move_with"), ps_mask_move_with)

#endif
