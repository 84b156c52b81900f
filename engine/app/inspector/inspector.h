/* The inspector: the room with overlays, an instance's fields, and its move probe by probe. */
#ifndef PSI_APP_INSPECTOR_INSPECTOR_H
#define PSI_APP_INSPECTOR_INSPECTOR_H

#include "app/devices/screen.h"
#include "app/devices/ui.h"
#include "app/playback/playback.h"
#include "explain/probe_log.h"
#include "scene/trails.h"

enum { PSI_TRAIL_FRAMES = 180 };

typedef enum {
    PSI_SHOW_SOLID,
    PSI_SHOW_ONEWAY,
    PSI_SHOW_MASKS,
    PSI_SHOW_ORIGINS,
    PSI_SHOW_VELOCITY,
    PSI_SHOW_NORMALS,
    PSI_SHOW_TRAILS,
    PSI_SHOW_PROBES,
    PSI_OVERLAYS
} psi_overlay;

typedef enum { PSI_IDLE, PSI_PICKING, PSI_DRAGGING, PSI_PANNING, PSI_PAINTING } psi_gesture;

/* Which page of a lesson's words is shown. */
typedef struct {
    int32_t current, count;
} psi_pager;

typedef struct {
    psi_playback *playback;
    psi_probe_log probe_log;             /* of the last frame run */
    psi_trails trails[PSI_TRAIL_FRAMES]; /* a ring, by frame */
    bool hidden[PSI_OVERLAYS];
    bool teaching;   /* a lesson's words are shown, and it pauses on opening */
    bool all_fields; /* while teaching, and not only those that the lesson is about */
    psi_pager pager;

    ps_rect stage, fields_area; /* in the panels' pixels */
    psi_framing framing;
    SDL_Point centre; /* in the room */
    bool roaming;     /* the view was moved by hand, and follows nobody */
    int32_t zoom;     /* 0 until one is chosen */

    int32_t probe_frame; /* `probe` counts only in this frame; in others, the last is shown */
    size_t probe;

    int32_t scroll;
    const char *editing; /* a field's name */
    char typed[PSI_MAX_TEXT];
    bool untyped; /* the field's own value still shows, and typing replaces it */

    psi_gesture gesture;
    SDL_Point grip;       /* the last point, or when dragging the offset from the origin */
    SDL_Point pressed_at; /* in the window */
    int32_t brush;
} psi_inspector;

/* The selected instance, or NULL. */
static inline const ps_instance *psi_selected(const psi_inspector *inspector) {
    return psi_by_id(psi_world_of(inspector->playback), inspector->playback->watched);
}

static inline const psi_lesson *psi_lesson_of(const psi_playback *playback) {
    return &playback->loaded_scene->scene.lesson;
}

/* observer.c */
/* Has the inspector hear of a playback's frames. */
void psi_inspector_attach(psi_inspector *inspector, psi_playback *playback);
void psi_inspector_free(psi_inspector *inspector);

/* inspector.c */
void psi_inspector_toggle(psi_inspector *inspector);
void psi_inspector_select(psi_inspector *inspector, ps_id id);
/* Lays the panels out, and says what part of the room goes between them. */
psi_framing psi_inspector_frame(psi_inspector *inspector, psi_ui *ui);
void psi_inspector_draw(psi_inspector *inspector, ps_canvas *room, psi_ui *ui);
/* True when the key was the inspector's. */
bool psi_inspector_key(psi_inspector *inspector, const SDL_KeyboardEvent *key);

/* overlays.c */
void psi_draw_overlays(const psi_inspector *inspector, ps_canvas *room, psi_ui *ui);
/* A rectangle of the room, in the panels' pixels. */
ps_rect psi_on_panel(const psi_inspector *inspector, const psi_ui *ui, ps_rect rect);

/* field_list.c */
void psi_draw_field_list(psi_inspector *inspector, psi_ui *ui);
/* True when the event went to the field being edited. */
bool psi_edit_field(psi_inspector *inspector, const SDL_Event *event);
void psi_stop_editing(psi_inspector *inspector);

/* lesson.c */
void psi_draw_lesson_labels(psi_ui *ui, const psi_playback *playback, psi_framing by,
                            ps_rect stage);
/* The paragraphs and the task, in pages when they do not fit. */
void psi_draw_lesson_words(psi_ui *ui, const psi_lesson *lesson, ps_rect box, psi_pager *pager);
bool psi_lesson_is_about(const psi_lesson *lesson, const psi_variable *variable);

/* probes.c */
/* NULL when the selected instance made no move in this frame. */
const ps_probe *psi_shown_probe(const psi_inspector *inspector);
/* Whether a probe of this frame was stepped to, rather than the frame being shown whole. */
bool psi_is_within_move(const psi_inspector *inspector);
void psi_step_probe(psi_inspector *inspector, int32_t way);
int32_t psi_probe_panel_height(void);
void psi_draw_probe_panel(psi_inspector *inspector, psi_ui *ui, ps_rect area);

/* magnifier.c */
void psi_draw_magnifier(psi_ui *ui, ps_rect area, const psi_probe_log *probe_log, size_t index);

/* timeline.c */
void psi_draw_timeline(psi_playback *playback, psi_ui *ui, ps_rect area);

/* mouse.c */
/* Hears the mouse, which is at `point` in the window. */
void psi_inspector_mouse(psi_inspector *inspector, const SDL_Event *event, const psi_ui *ui,
                         SDL_Point point);
/* Keeps a dragged instance under the mouse while frames run. */
void psi_hold_dragged(psi_inspector *inspector, SDL_Point point);
void psi_draw_brush(const psi_inspector *inspector, psi_ui *ui);

#endif
