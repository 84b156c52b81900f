/* What a scene has to remember of a run to judge its goal. It is kept with the world so that a
 * snapshot has it. Nothing in the simulation reads it, and no hash does. */
#ifndef PSI_WORLD_GOAL_NOTES_H
#define PSI_WORLD_GOAL_NOTES_H

#include "base/support.h"

enum { PSI_MAX_TERMS = 16 };

typedef struct {
    int32_t count;      /* of the type, when the room was entered */
    int32_t left, room; /* how many were left behind, and where */
    bool as_it_came;    /* the test was false before that, and the count has not changed since */
    uint8_t fate;       /* of the instance */
} psi_goal_note;

typedef struct {
    psi_goal_note terms[PSI_MAX_TERMS];
    int32_t left_room;    /* the one that this frame has left, plus one */
    uint64_t last_serial; /* as it was then */
    /* For a search, the first frames in which the goal held and a constraint did not, plus one. */
    int32_t met, broken;
} psi_goal_notes;

#endif
