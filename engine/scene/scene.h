/* A scene: a room to start in, things that happen at given frames, and things to check. */
#ifndef PSI_SCENE_SCENE_H
#define PSI_SCENE_SCENE_H

#include "scene/source.h"
#include "world/access.h"

enum { PSI_MAX_FRAMES = 10000000, PSI_MAX_PICTURES = 1000 };

/* How a run ended. These are the exit statuses too. */
typedef enum { PSI_PASSED, PSI_FAILED, PSI_BAD_INPUT } psi_verdict;

typedef enum { PSI_CONSTANT, PSI_FIELD, PSI_COUNT_OF, PSI_SAVED } psi_operand_kind;

typedef struct {
    psi_operand_kind kind;
    int32_t name;
    const psi_kind *type; /* the instance's, or the one that is counted */
    const psi_variable *variable;
    psi_value value;
    const char *saved; /* a saved value's name */
} psi_operand;

typedef enum {
    PSI_EQUAL,
    PSI_UNEQUAL,
    PSI_LESS,
    PSI_AT_MOST,
    PSI_MORE,
    PSI_AT_LEAST,
    PSI_MEETS,
    PSI_MISSES,
    PSI_GONE,
    PSI_EXISTS,
    PSI_OUTSIDE,
    PSI_INSIDE,
    PSI_IN_ROOM,
    PSI_NOT_IN_ROOM,
    PSI_PLAYS,
    PSI_SILENT
} psi_relation;

/* One term of a test, and by way of `next` the rest. */
typedef struct psi_test {
    psi_relation relation;
    psi_operand left, right;
    double tolerance;
    const char *text; /* the first term has all of it, as written */
    const struct psi_test *next;
    bool or_next; /* it is joined by `or`, and not by `and` */
    int32_t number;
} psi_test;

static inline bool psi_ends_alternative(const psi_test *term) {
    return !term->next || term->or_next;
}

/* PSI_DURING includes `always`, whose last frame is INT32_MAX. */
typedef enum { PSI_AT, PSI_DURING, PSI_BY, PSI_GOAL } psi_check_kind;

typedef struct {
    int32_t first, last;
    psi_check_kind kind;
    psi_test test;
    size_t statement;
} psi_check;

typedef struct {
    ps_shape shape; /* the scene owns its points and its mask */
    ps_plane plane;
    bool carve;
    bool paint, only_paint; /* it gives the shape a material, and perhaps fills nothing */
    ps_material_id material;
} psi_edit;

typedef enum {
    PSI_HOLD,
    PSI_RELEASE,
    PSI_PRESS,
    PSI_TILT,
    PSI_PLUG,
    PSI_UNPLUG,
    PSI_WINDOW,
    PSI_MOUSE, /* the last that is input */
    PSI_SET,
    PSI_REMOVE,
    PSI_EDIT
} psi_verb;

typedef struct {
    int32_t frame;
    psi_verb verb;
    size_t statement;
    union {
        struct {
            uint32_t bits; /* of actions, or of facts about the window */
            int32_t seat;  /* from 0 */
            int32_t value; /* steps of tilt, or whether the facts hold */
        } input;
        struct {
            int32_t x, y;
        } mouse;
        psi_operand target; /* with the value to set */
        psi_edit edit;
    };
} psi_action;

typedef struct {
    int32_t x, y;
    const char *text;
} psi_label_text;

typedef struct {
    const psi_kind *kind;
    const psi_variable *variable; /* NULL for all of it */
} psi_ignored;

typedef struct {
    int32_t frame;
    size_t statement;
} psi_picture;

typedef struct {
    const char *name, *file;
    int32_t line;
} psi_tested_sound;

enum { PSI_MAX_SLIDER_FIELDS = 8 };

/* Fields that matter to a lesson, which one control sets together. */
typedef struct {
    psi_operand fields[PSI_MAX_SLIDER_FIELDS];
    size_t count;
    double low, high, step;
    const char *caption; /* or NULL */
} psi_slider;

typedef struct {
    const char *text, *reason; /* the reason may be NULL */
    bool right;
} psi_answer;

/* With no wrong answer to choose among, the learner types one. */
typedef struct {
    const char *text;
    PSI_ARRAY(psi_answer) answers;
    size_t statement;
} psi_question;

typedef struct {
    const char *word, *meaning;
} psi_term;

/* What makes a scene a lesson. */
typedef struct {
    const char *title, *task;
    PSI_ARRAY(const char *) paragraphs;
    PSI_ARRAY(psi_label_text) labels;
    PSI_ARRAY(psi_operand) fixes; /* with the values that switch them off */
    PSI_ARRAY(psi_slider) sliders;
    PSI_ARRAY(psi_question) questions;
    PSI_ARRAY(psi_term) terms;
    int32_t watched; /* a name, or -1 */
} psi_lesson;

typedef struct {
    const char *path;
    ps_assets *assets;
    psi_source source;
    char *map_defaults; /* from flags, as words for its `map` statement; NULL with none */
    /* The assets lack the game's files, which most scenes of built-in objects never need. Reading
     * then stops at the first statement that might, and sets `wants_game`. */
    bool partial, wants_game;
    size_t warnings; /* given so far, so that a second reading repeats none */
    int32_t edition;
    int32_t room;
    uint64_t seed;
    psi_saved *saved; /* the values that it starts with */
    int32_t frames;
    int32_t last_input;            /* the frame of the last, or -1 */
    PSI_ARRAY(psi_action) actions; /* by frame */
    PSI_ARRAY(psi_check) checks;   /* by first frame */
    bool has_goal;
    psi_test goal;
    size_t goal_statement;
    PSI_ARRAY(psi_test) deaths; /* from `dead` */
    PSI_ARRAY(psi_ignored) ignored;
    PSI_ARRAY(psi_picture) pictures; /* by frame */
    PSI_ARRAY(psi_tested_sound) sounds;
    psi_lesson lesson;
    PSI_ARRAY(void *) owned;
    PSI_ARRAY(const psi_kind *) kinds_by_name;
    ps_audio_fn *audio; /* for its worlds; a window sets it, and so does --check */
    void *sound_context;
    void *user_data; /* for its worlds */
    psi_binding_namer namer;
    ps_error error;
} psi_scene;

/* Reads a scene, or a map as the scene that has only that map, adding its room and masks to the
 * assets. `room` names the new room, or is NULL. `text` is as for psi_source_read. On failure see
 * scene->error. Free it either way. */
bool psi_scene_read(psi_scene *scene, ps_assets *assets, const char *path, char *text,
                    const char *room, const ps_level_options *options);
/* The same in two halves, for a caller that may have to interpret it twice. */
bool psi_scene_read_source(psi_scene *scene, const char *path, char *text,
                           const ps_level_options *options);
bool psi_scene_interpret(psi_scene *scene, ps_assets *assets, const char *room,
                         const ps_level_options *options);
/* Undoes psi_scene_interpret, so that it can be tried again with other assets. */
void psi_scene_forget(psi_scene *scene);
/* Adds a `spawn` line, which it takes over, to a scene that has been read and has no world. */
bool psi_scene_add_spawn(psi_scene *scene, char *line);
void psi_scene_free(psi_scene *scene);

/* Replaces its goal with a test from the command line. */
bool psi_scene_set_goal(psi_scene *scene, const char *text);

/* The number that psi_by_name takes for a name from the command line; or -1, and see scene->error.
 */
int32_t psi_scene_read_name(psi_scene *scene, const char *text);

/* Whether `ignore` leaves a kind out of the golden trace, or else this field, which may be NULL. */
bool psi_is_ignored(const psi_scene *scene, const psi_kind *kind, const char *field);

/* ---- Running */

/* The world at frame 0. */
ps_world *psi_scene_start(const psi_scene *scene, bool plain, ps_error *error);

/* A silent world that has entered no room, for a snapshot or a trace to fill. */
ps_world *psi_scene_blank_world(const psi_scene *scene, bool plain, ps_error *error);

/* Applies what comes before the world's next frame, and runs it. Without `scripted`, the scene's
 * input is left out. */
bool psi_scene_step(const psi_scene *scene, ps_world *world, bool scripted, ps_error *error);

/* The same with the scene's input, but for one seat, from 0, which holds these actions instead. */
bool psi_scene_step_as(const psi_scene *scene, ps_world *world, int32_t seat, uint32_t held,
                       ps_error *error);

/* Turns the last frame's input into what psi_scene_step_as gives this one. */
void psi_scene_input_as(const psi_scene *scene, int64_t frame, int32_t seat, uint32_t held,
                        psi_input *input);

/* The index of the first action in that frame or a later one. */
size_t psi_first_action_at(const psi_scene *scene, int64_t frame);

/* False when the action is not input. */
bool psi_apply_input(psi_input *input, const psi_action *action);

bool psi_apply_edit(ps_terrain *terrain, const psi_edit *edit, ps_error *error);

/* Sets an operand's field to its value. False when the instance is gone. */
bool psi_apply_setting(ps_world *world, const psi_operand *target);

bool psi_test_holds(ps_world *world, const psi_test *test);

/* What the world has in the test's place, as in "a.x is 41". */
void psi_describe(ps_world *world, const psi_test *test, char *text, size_t size);

/* The same two for one term alone, and for a test whose terms are judged in another way. */
typedef bool psi_judge_fn(ps_world *world, const psi_test *term);
typedef void psi_describe_fn(ps_world *world, const psi_test *term, char *text, size_t size);
psi_judge_fn psi_term_holds;
psi_describe_fn psi_describe_term;
bool psi_holds_by(ps_world *world, const psi_test *test, psi_judge_fn *judge);
void psi_describe_by(ps_world *world, const psi_test *test, psi_judge_fn *judge,
                     psi_describe_fn *describe, char *text, size_t size);

/* Whether a term about a count would hold for this many. */
bool psi_holds_for_count(ps_world *world, const psi_test *term, int32_t count);

/* How far a term is from holding, roughly; 0 where there is no telling. */
double psi_term_distance(ps_world *world, const psi_test *test);

/* Follows a scene's checks through a run. */
typedef struct {
    const psi_scene *scene;
    void (*report)(void *context, const psi_check *check, const char *message);
    void *context;
    size_t next, failures;
    PSI_ARRAY(size_t) open;
} psi_checker;

/* Call it at frame 0 and after each frame. Free `open.items` at the end. */
bool psi_check_frame(psi_checker *checker, ps_world *world, ps_error *error);

#endif
