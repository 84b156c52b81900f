/* What a window has for a game's author and not for its players: the inspector, the transport
 * (pause, single frames, speed and rewinding), reloading, and the course. */
#ifndef PSI_APP_AUTHORING_AUTHORING_H
#define PSI_APP_AUTHORING_AUTHORING_H

#include "app/devices/keyboard.h"
#include "app/inspector/inspector.h"
#include "app/window/tools.h"

struct psi_course {
    psi_paths lessons; /* none outside `learn` */
    size_t current;
    bool fix_off;
    int32_t rest; /* frames spent at the lesson's end, before it loops */
};

struct psi_tools {
    psi_inspector inspector;
    psi_course course;
};

/* transport.c */
/* True when the key was one of its own. */
bool psi_transport_key(psi_window *window, const SDL_KeyboardEvent *key);
bool psi_transport_is_shown(const psi_window *window);
void psi_transport_draw(psi_window *window);

/* reload.c */

/* Reads the files again, and brings the run to where it was. A failure keeps the old ones. */
void psi_playback_reload(psi_playback *playback);

/* course.c */
bool psi_course_key(psi_window *window, SDL_Keycode key);
/* True while a lesson rests at its end. It then starts again. */
bool psi_course_rests(psi_window *window);
/* Whether the keys have anything to drive. */
bool psi_course_is_playable(const psi_window *window);
psi_framing psi_course_frame(psi_window *window);
void psi_course_draw(psi_window *window);

#endif
