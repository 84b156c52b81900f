/* What the window plays: a history that runs live or replays, and can be paused, wound and edited.
 */
#ifndef PSI_APP_PLAYBACK_PLAYBACK_H
#define PSI_APP_PLAYBACK_PLAYBACK_H

#include "app/playback/loaded_scene.h"
#include "world/picture.h"
#include "world/view/view.h"

#include "replay/recording.h"

enum { PSI_MESSAGE_SIZE = 2200, PSI_STATE_SIZE = 64 };

/* Where the input comes from for a frame that is not in the history yet. */
typedef struct {
    psi_input (*take)(void *context);
    void *context;
} psi_live_input;

/* Hears of the frames that are run. Without the inspector it is all zero. */
typedef struct {
    void *context;
    int32_t frames; /* how many before its target a seek runs again, while `inspected` */
    void (*rewound)(void *context);
    void (*before_frame)(void *context, bool shown);
    void (*after_frame)(void *context, bool new_room);
} psi_frame_observer;

typedef struct {
    psi_scene_origin source;
    psi_loaded_scene *loaded_scene;
    psi_live_input input;
    psi_recording recording;
    psi_save_file save_file; /* the player's, which is open only when the game itself is played */

    bool paused;
    bool live;   /* at the history's end, the player's input extends it */
    bool driven; /* the player has given some */
    double speed;

    psi_frame_observer observer;
    /* For the inspector: */
    bool inspected;
    ps_id watched;

    char notice[PSI_MESSAGE_SIZE];
    double notice_time;
    char trouble[PSI_MESSAGE_SIZE]; /* shown until it is put right */
    bool failed;                    /* the exit status is to say so */
} psi_playback;

static inline psi_history *psi_history_of(const psi_playback *playback) {
    return &playback->loaded_scene->history;
}
static inline ps_world *psi_world_of(const psi_playback *playback) {
    return playback->loaded_scene->history.world;
}
static inline int32_t psi_frame_of(const psi_playback *playback) {
    return psi_history_frame(psi_history_of(playback));
}

/* playback.c */

/* Close it either way. */
bool psi_playback_open(psi_playback *playback, psi_scene_origin source, psi_live_input input,
                       ps_error *error);
/* False when anything has gone wrong that the exit status should show. */
bool psi_playback_close(psi_playback *playback);

/* Call it a few times a second. It writes the save and the volumes where they have had to wait, and
 * tells the player of any fault in them. */
void psi_playback_update_saves(psi_playback *playback);

/* Plays another file. If it cannot be read, the old one goes on until it can. */
void psi_playback_change_file(psi_playback *playback, const char *path);

/* Runs the next frame: from the history, or at its end with live input. */
void psi_playback_step(psi_playback *playback);

/* Drops the rest of the history, so that the player goes on from here. */
void psi_playback_take_over(psi_playback *playback);

/* Goes to a frame in the history. */
void psi_playback_seek(psi_playback *playback, int32_t frame);

/* The same, but it runs on to a frame past the history's end, unless that would take seconds. */
void psi_playback_go_to(psi_playback *playback, int32_t frame);

/* Goes back to the scene's start and its own input. With `keep_edits`, a player who has gone on to
 * another room starts that one again. The game itself starts from the save as it now is. */
void psi_playback_restart(psi_playback *playback, bool keep_edits);

/* Whom the game is about, or NULL. */
const ps_instance *psi_playback_hero(const psi_playback *playback);

/* As in "paused  frame 12". */
void psi_playback_describe(const psi_playback *playback, char text[PSI_STATE_SIZE]);

/* A text of the window's in the game's language; see psi_translate. */
const char *psi_playback_words(const psi_playback *playback, const char *english);

/* A message that fades. The game translates its format, so list that in docs/front.md. */
void psi_playback_say(psi_playback *playback, const char *format, ...) PSI_PRINTF(2, 3);
/* One that stays, and goes to standard error too. */
void psi_playback_report(psi_playback *playback, const ps_error *error, const char *remedy);
/* An error that stops the simulation. */
void psi_playback_fail(psi_playback *playback, const ps_error *error);

/* save.c: each writes a new scene in the working folder. */

/* All that was played and edited, frame by frame. */
void psi_playback_save_replay(psi_playback *playback);
/* The scene, or the game's room, with the edits made from its start. */
void psi_playback_save_edits(psi_playback *playback);

#endif
