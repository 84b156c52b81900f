/* Golden traces: what happened in each frame of a run, as text. docs/traces.md has the format. */
#ifndef PSI_TRACE_TRACE_H
#define PSI_TRACE_TRACE_H

#include "scene/scene.h"
#include "scene/trails.h"
#include "trace/world.h"

#define PSI_TRACE_HEADER "pixelstep trace"
#define PSI_COMMON_TYPE "*" /* the fields that every type starts with */
enum { PSI_TRACE_VERSION = 2 };

static inline bool psi_ignores(const psi_scene *scene, const ps_instance *instance) {
    return PSI_UNLIKELY(scene->ignored.count) &&
           psi_is_ignored(scene, psi_instance_kind(instance), NULL);
}

/* ---- write.c */

typedef struct {
    const psi_scene *scene;
    PSI_ARRAY(char) text; /* with a NUL after it */
    psi_trace_state trace_state;
    psi_trace_world trace_world;
    psi_cell facts[PSI_FACTS];
    psi_names texts; /* of the cells */
    ps_error error;  /* the first */
} psi_tracer;

void psi_tracer_begin(psi_tracer *tracer, const psi_scene *scene);
/* Call it at frame 0 and after each frame. After the last, `text` holds the trace. */
bool psi_trace_frame(psi_tracer *tracer, const ps_world *world, bool last, ps_error *error);
void psi_tracer_free(psi_tracer *tracer);

/* ---- read.c */

typedef struct {
    char *rest; /* the text still to read, which is cut up as it goes */
    const char *path;
    int32_t line;
    int32_t frame;      /* that the trace state is of; -1 at first */
    int32_t next_frame; /* of the line at `rest`, once that has been found not due */
    int32_t last_frame; /* -1 until the end is read */
    psi_trace_state trace_state;
    psi_cell facts[PSI_FACTS];
    int32_t facts_line;
} psi_trace_reader;

/* Free the trace state either way. */
bool psi_trace_read_start(psi_trace_reader *in, char *text, const char *path, ps_error *error);
bool psi_trace_read_frame(psi_trace_reader *in, ps_error *error);

static inline bool psi_trace_is_over(const psi_trace_reader *in) {
    return in->last_frame >= 0 && in->frame >= in->last_frame;
}

/* ---- compare.c */

enum { PSI_CAUSE_SIZE = 400 };
/* The most of a room that a picture of a difference shows. */
enum { PSI_CROP_W = 400, PSI_CROP_H = 240 };

typedef struct {
    bool found;
    int64_t frame;
    int32_t line; /* in the trace */
    char message[900];
    char cause[PSI_CAUSE_SIZE]; /* the same in each scene that one change to the game has reached */
    /* The instance that it is about, if any: in the trace, in the live run, and where. */
    const char *label;
    ps_id id;
    ps_rect old_box, new_box;
} psi_difference;

/* Plays a trace beside a live run. */
typedef struct {
    const psi_scene *scene;
    psi_trace_reader old;
    psi_trace_world trace_world;
    const char *source; /* what messages call the trace */
    psi_difference first;
    psi_difference parting; /* the first in where something is, or in how long it lasts */
    psi_names lost_fields;  /* that the trace has and the game has not, each as TYPE.field */
    int64_t budget;         /* how much more to follow after a difference */

    const char *room; /* where they parted, or else the last; the paths are in it */
    psi_trails old_paths, new_paths;
    size_t shared;  /* the first so many new strokes are old ones too, and are kept only once */
    ps_rect action; /* where what parted went next, as far as a picture has room */
} psi_comparer;

/* The one to show. */
static inline const psi_difference *psi_main_difference(const psi_comparer *comparer) {
    return comparer->parting.found ? &comparer->parting : &comparer->first;
}

/* `text` must outlast it. Free it either way. */
bool psi_comparer_begin(psi_comparer *comparer, const psi_scene *scene, char *text,
                        const char *path, ps_error *error);
/* Call it at frame 0 and after each frame. False when the trace cannot be read. */
bool psi_compare_frame(psi_comparer *comparer, ps_world *world, bool last, ps_error *error);
void psi_comparer_free(psi_comparer *comparer);

/* ---- match.c */

/* Sets `*record` to that of a live instance, or to NULL. */
bool psi_match_instance(psi_trace_state *trace_state, const ps_world *world,
                        const ps_instance *instance, psi_record **record, ps_error *error);
/* Matches a type's fields with a kind's, the first time. */
bool psi_match_type(psi_comparer *comparer, psi_trace_type *type, const psi_kind *kind,
                    ps_error *error);

/* ---- restage.c */

/* Makes `stage` look as the old run did in the frame that has just been compared with `live`. It
 * is good only for drawing. `*subject` becomes the instance with that label in the trace, or 0. */
bool psi_restage(psi_comparer *comparer, ps_world *live, ps_world *stage, const char *label,
                 ps_id *subject, ps_error *error);

/* ---- picture.c */

/* Draws the old and new paths over the part of the room where they differ. */
bool psi_save_difference(const psi_comparer *comparer, const char *path, ps_error *error);

#endif
