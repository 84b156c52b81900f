/* A run of a scene that can be wound back: the input and the edits of every frame so far, and
 * snapshots along the way. Running on from a snapshot repeats what happened. */
#ifndef PSI_REPLAY_HISTORY_H
#define PSI_REPLAY_HISTORY_H

#include "scene/scene.h"
#include "world/snapshot.h"

/* The input set for a frame. What is held, and the mouse, last until the next input change. */
typedef struct {
    int32_t frame;
    psi_input input;
} psi_input_change;

typedef enum { PSI_LIVE_EDIT_FIELD, PSI_LIVE_EDIT_TERRAIN, PSI_LIVE_EDIT_ROOM } psi_live_edit_kind;

/* An edit made between two frames. It goes by names, so that it outlives a reload. */
typedef struct {
    psi_live_edit_kind kind;
    int32_t after;  /* the frame */
    int32_t room;   /* where it was made, or for PSI_LIVE_EDIT_ROOM where to go */
    psi_edit edit;  /* a rectangle */
    bool named;     /* a scene can name the instance too */
    bool temporary; /* it mends this run, and a fresh start leaves it behind */
    char label[PSI_LABEL_SIZE];
    const char *field;
    char value[PSI_MAX_TEXT];
} psi_live_edit;

typedef struct {
    const psi_scene *scene;
    ps_world *world;
    int32_t length; /* the frames whose input is known */
    PSI_ARRAY(psi_input_change) input_changes;
    PSI_ARRAY(psi_live_edit) live_edits;
    PSI_ARRAY(ps_snapshot *)
    keyframes; /* of frames 0, stride, 2 * stride, ..., before any live edit */
    int32_t stride;
    psi_tally memory;  /* that the keyframes hold */
    size_t most_bytes; /* past which every other one is dropped, down to two */
    uint32_t revision; /* goes up when anything but the end of the history changes */
} psi_history;

/* A history at frame 0 that holds the scene's own input. Free it either way. */
bool psi_history_open(psi_history *history, const psi_scene *scene, ps_error *error);
void psi_history_free(psi_history *history);

/* Its number for a room of another history's, or -1 when it has none of that name. */
int32_t psi_history_same_room(const psi_history *history, const psi_history *from, int32_t room);

/* Gives a history at frame 0 the input and live edits of another. */
bool psi_history_copy(psi_history *history, const psi_history *from, ps_error *error);

/* Makes, at frame 0, the lasting edits that another history has for this room. */
bool psi_history_adopt_edits(psi_history *history, const psi_history *from, ps_error *error);

static inline int32_t psi_history_frame(const psi_history *history) {
    return (int32_t)ps_frame(history->world);
}

psi_input psi_history_input(const psi_history *history, int32_t frame);

/* Forgets all that comes after the present frame. */
void psi_history_cut(psi_history *history);

/* Adds the input for one more frame. */
bool psi_history_extend(psi_history *history, psi_input input, ps_error *error);

/* Takes back out of the frame just added and run what the game never read, as the mouse's move. */
void psi_history_drop_unread_input(psi_history *history);

/* Runs the next frame, which must be in the history. */
bool psi_history_step(psi_history *history, ps_error *error);

/* Goes back to the last snapshot at or before a frame. Step on from there. */
bool psi_history_rewind(psi_history *history, int32_t frame, ps_error *error);

/* Each edits the world now, and whenever this frame comes round again. */
bool psi_history_set(psi_history *history, const ps_instance *instance,
                     const psi_variable *variable, psi_value value, ps_error *error);
bool psi_history_place(psi_history *history, const ps_instance *instance, int32_t x, int32_t y,
                       bool temporary, ps_error *error);
bool psi_history_paint(psi_history *history, psi_edit edit, ps_error *error);
bool psi_history_goto(psi_history *history, int32_t room, ps_error *error);

#endif
