/* What the parts of the scene reader share. Each function that takes words fails with an error that
 * says what it wanted. */
#ifndef PSI_SCENE_READER_H
#define PSI_SCENE_READER_H

#include "level/map.h"
#include "scene/hints.h"
#include "scene/scene.h"

typedef struct {
    double left, right; /* heights at its two edges */
    bool ceiling, oneway, defined;
} psi_slope;

struct psi_reader {
    psi_scene *scene;
    ps_assets *assets;
    const ps_level_options *options;
    ps_error *error;
    psi_room *room;
    psi_statement *statement;
    psi_words words;
    const char *form; /* how the statement is written */
    bool misshapen;   /* it failed by not being so */

    const psi_statement
        *given[PSI_MAX_STATEMENT_TYPES]; /* by type, for those that a scene has one of */
    ps_rect bounds;                      /* from `room` */
    ps_rect extent;                      /* of the tiles and images */
    size_t built_in_masks;
    psi_slope slopes[128];
    psi_map map;
    bool has_map;
    bool is_games_room;
    char solid_layers[1024];
    PSI_ARRAY(psi_action) edits; /* of the room, in order */
    PSI_ARRAY(bool) taken;       /* by name: whether the first `claimed` placements have it */
    size_t claimed;
    psi_names shapes; /* those that were checked */
    int64_t budget;
    int32_t last_frame;
    size_t warnings;
};

/* statements.c: the statement of a `once` type that has been read, or NULL. */
const psi_statement *psi_given(const psi_reader *in, const char *keyword);

/* tokens.c */
/* Starts on a statement, past its keyword. */
bool psi_begin_statement(psi_reader *in, size_t index);
/* Adds a hint to the error, and places it at the statement. Always false. */
bool psi_fail_statement(psi_reader *in);
size_t psi_statement_index(const psi_reader *in);
const char *psi_peek(const psi_reader *in);
bool psi_take_if(psi_reader *in, const char *word);
const char *psi_take(psi_reader *in, const char *what);
bool psi_take_int(psi_reader *in, const char *what, int32_t low, int32_t high, int32_t *value);
bool psi_take_number(psi_reader *in, const char *what, double limit, double *value);
int32_t psi_take_choice(psi_reader *in, const char *const *choices, const char *what);
/* Its number in `names`, or -1. */
int32_t psi_take_name(psi_reader *in, const psi_names *names, const char *what);
bool psi_take_value(psi_reader *in, const psi_variable *variable, psi_value *value);
bool psi_take_path(psi_reader *in, char path[PSI_PATH_SIZE]);
/* Takes `KEY =` when it comes next. */
bool psi_take_key(psi_reader *in, const char *key);
/* The rest of the line as it is written, lasting as long as the scene. */
const char *psi_take_rest(psi_reader *in);
bool psi_take_end(psi_reader *in);
/* Makes memory the scene's, or frees it. */
bool psi_own(psi_reader *in, void *memory);
/* Call it before looking for a sprite, a room or a type of the game's; see psi_scene.partial. */
bool psi_need_game(psi_reader *in);
void psi_warn_at(psi_reader *in, int32_t line, const char *message);

/* read_terrain.c. It goes by the word just taken: solid, oneway, carve or paint. An edit with a
 * frame of -1 is of the room itself. */
bool psi_read_edit(psi_reader *in, int32_t frame);
bool psi_read_map(psi_reader *in);
void psi_extend_room(psi_reader *in, int32_t right, int32_t bottom);
bool psi_define_mask(psi_reader *in, const char *name, ps_shape shape);
bool psi_build_terrain(psi_reader *in);

/* read_material.c */
bool psi_read_material(psi_reader *in);
/* Takes a material's name, or `none`. */
bool psi_take_material(psi_reader *in, ps_material_id *material);

/* read_spawn.c */
bool psi_read_spawn(psi_reader *in);
/* Checks the shapes that `set` will give. The actions must be in order. */
bool psi_check_reshaping(psi_reader *in);

/* read_lesson.c */
bool psi_read_title(psi_reader *in);
bool psi_read_say(psi_reader *in);
bool psi_read_try(psi_reader *in);
bool psi_read_label(psi_reader *in);
bool psi_read_fix(psi_reader *in);
bool psi_read_watch(psi_reader *in);
bool psi_read_slider(psi_reader *in);
bool psi_read_term(psi_reader *in);
bool psi_read_ask(psi_reader *in);
/* Both `right` and `wrong`. */
bool psi_read_answer(psi_reader *in);
bool psi_read_because(psi_reader *in);
bool psi_check_questions(psi_reader *in);
void psi_free_lesson(psi_lesson *lesson);

/* read_tiles.c */
bool psi_read_mask(psi_reader *in);
bool psi_read_slope(psi_reader *in);
bool psi_measure_tiles(psi_reader *in);
bool psi_paint_tiles(psi_reader *in);

/* read_golden.c */
bool psi_read_ignore(psi_reader *in);
bool psi_read_picture(psi_reader *in, int32_t frame);

/* read_selector.c: for a name that no placement within reach has. */
bool psi_read_selector(psi_reader *in, const char *text, psi_operand *operand);

/* read_test.c */
/* Whether the scene's run can come to a room. */
bool psi_can_reach(const psi_reader *in, const psi_room *room);
bool psi_read_test(psi_reader *in, psi_test *test);
bool psi_read_name(psi_reader *in, const char *name, psi_operand *operand);
/* `word` is NAME.field. It is cut in two for a moment. */
bool psi_read_field(psi_reader *in, char *word, psi_operand *operand);
/* Takes NAME.field VALUE. */
bool psi_read_setting(psi_reader *in, psi_operand *target);

/* read_timeline.c */
bool psi_read_at(psi_reader *in);
bool psi_read_during(psi_reader *in);
bool psi_read_always(psi_reader *in);
bool psi_read_by(psi_reader *in);
bool psi_read_frames(psi_reader *in);
bool psi_finish_timeline(psi_reader *in);

#endif
