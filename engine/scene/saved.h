/* Saved values as text: the `saved NAME VALUE` lines of a scene, and of a save file. */
#ifndef PSI_SCENE_SAVED_H
#define PSI_SCENE_SAVED_H

#include "scene/scene.h"

/* Enough for the longest text, with every byte escaped. */
enum { PSI_MAX_SAVED_LINE = 4 * PS_MAX_SAVED_BYTES };

/* Adds a value's line, without its end. It is UTF-8 whatever bytes the value has. */
void psi_add_saved_line(psi_text *text, const ps_saved_value *value);

/* Takes the words after `saved`, and sets that value. */
bool psi_take_saved_line(psi_words *words, psi_saved **table, ps_error *error);

/* Gives a scene that has no world these values to start with, as lines that a recording keeps. */
bool psi_scene_add_saved(psi_scene *scene, psi_saved *table);

/* For the scene reader: the statement, and the parts of a test. */
bool psi_read_saved(psi_reader *in);
bool psi_take_saved_name(psi_reader *in, psi_operand *operand);
bool psi_take_saved_value(psi_reader *in, psi_value *value);
bool psi_next_is_quoted(const psi_words *words);

/* False when there is no such value, or it is text where the operand is not, or the reverse. */
bool psi_evaluate_saved(const ps_world *world, const psi_operand *operand, psi_value *value);
/* As in `saved coins is 3`. */
void psi_describe_saved(const ps_world *world, const char *name, char *text, size_t size);

#endif
