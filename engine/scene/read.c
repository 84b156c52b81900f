/* Reads a scene in passes, so that its statements may come in any order: definitions, then the
 * map, then the rest of the room, then what happens in it. */
#include "level/budget.h"
#include "scene/reader.h"

#include <stdlib.h>

static bool read_statement(psi_reader *in) {
    const psi_statement_type *type = in->statement->type;
    const psi_statement *earlier = in->given[type - psi_statement_types];
    if (in->words.unclosed && !type->prose)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "a quote is opened and not closed");
    if (earlier)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "'%s' is given already, at %.800s:%d",
                        in->words.list.items[0], earlier->file, earlier->line);
    if (type->once) in->given[type - psi_statement_types] = in->statement;
    in->form = type->form;
    return type->read(in) && psi_take_end(in);
}

static bool read_pass(psi_reader *in, psi_pass pass) {
    const psi_statement *statements = in->scene->source.statements.items;
    for (size_t i = 0; i < in->scene->source.statements.count; i++)
        if (statements[i].type && statements[i].type->pass == pass &&
            !(psi_begin_statement(in, i) && read_statement(in)))
            return psi_fail_statement(in);
    return true;
}

static bool find_room(psi_reader *in, const char *name) {
    if (!psi_given(in, "start")) {
        in->scene->room = (int32_t)in->assets->rooms.count;
        if (!psi_add_room(in->assets, name ? name : "(scene)", in->error)) return false;
    }
    in->room = in->assets->rooms.items[in->scene->room];
    return true;
}

static void add_option(psi_text *text, const char *key, const char *value) {
    if (!value) return;
    psi_text_add(text, " %s=", key);
    psi_add_word(text, value);
}

/* The options as a `map` statement gives them. With a path, the scene that opens that map by
 * itself. */
static char *map_words(const char *path, const ps_level_options *options, ps_error *error) {
    psi_text text = {0};
    if (path) psi_text_add(&text, "edition %d\nmap ", PS_EDITION);
    if (path) psi_add_word(&text, psi_file_name(path));
    add_option(&text, "solid", options->solid);
    add_option(&text, "level", options->level);
    add_option(&text, "alpha", options->alpha ? "true" : NULL);
    return psi_text_finish(&text, error);
}

bool psi_scene_read_source(psi_scene *scene, const char *path, char *text,
                           const ps_level_options *options) {
    *scene = (psi_scene){.path = path, .edition = 1, .last_input = -1, .lesson.watched = -1};
    if (!text && psi_is_map_file(path)) {
        text = map_words(path, options, &scene->error);
        if (!text) return psi_fail_at(&scene->error, path, 0);
    } else if (!text && (options->solid || options->level || options->alpha)) {
        scene->map_defaults = map_words(NULL, options, &scene->error);
        if (!scene->map_defaults) return psi_fail_at(&scene->error, path, 0);
    }
    const bool lone_map = text && psi_is_map_file(path);
    if (!psi_source_read(&scene->source, path, text, options, &scene->error)) return false;
    /* Errors place a map that is opened by itself at its own first line. */
    for (size_t i = 0; lone_map && i < scene->source.statements.count; i++)
        scene->source.statements.items[i].line = 1;
    return true;
}

static void free_reader(psi_reader *in) {
    if (in->has_map) psi_map_free(&in->map);
    psi_words_free(&in->words);
    psi_names_free(&in->shapes);
    free(in->edits.items);
    free(in->taken.items);
}

bool psi_scene_interpret(psi_scene *scene, ps_assets *assets, const char *room,
                         const ps_level_options *options) {
    scene->assets = assets;
    psi_reader in = {.scene = scene,
                     .assets = assets,
                     .options = options,
                     .error = &scene->error,
                     .is_games_room = room != NULL,
                     .built_in_masks = assets->masks.count,
                     .budget = PSI_PAINT_BUDGET};
    const bool ok =
        read_pass(&in, PSI_DEFINITIONS) && find_room(&in, room) && read_pass(&in, PSI_MAP_PASS) &&
        read_pass(&in, PSI_ROOM_PASS) && psi_build_terrain(&in) && read_pass(&in, PSI_TIMELINE) &&
        psi_finish_timeline(&in) && psi_check_reshaping(&in) && psi_check_questions(&in);
    free_reader(&in);
    return ok || psi_fail_at(in.error, scene->path, 0);
}

bool psi_scene_read(psi_scene *scene, ps_assets *assets, const char *path, char *text,
                    const char *room, const ps_level_options *options) {
    const bool has_source = psi_scene_read_source(scene, path, text, options);
    scene->assets = assets;
    return has_source && psi_scene_interpret(scene, assets, room, options);
}

bool psi_scene_add_spawn(psi_scene *scene, char *line) {
    if (!psi_source_append(&scene->source, "spawn", line, &scene->error)) return false;
    psi_reader in = {.scene = scene,
                     .assets = scene->assets,
                     .error = &scene->error,
                     .room = scene->assets->rooms.items[scene->room],
                     .budget = PSI_PAINT_BUDGET};
    const bool ok =
        (psi_begin_statement(&in, scene->source.statements.count - 1) && read_statement(&in)) ||
        psi_fail_statement(&in);
    free_reader(&in);
    return ok;
}

static void free_meaning(psi_scene *scene) {
    for (size_t i = 0; i < scene->owned.count; i++) free(scene->owned.items[i]);
    psi_saved_assign(&scene->saved, NULL);
    free(scene->owned.items);
    free(scene->actions.items);
    free(scene->checks.items);
    free(scene->deaths.items);
    free(scene->kinds_by_name.items);
    free(scene->ignored.items);
    free(scene->pictures.items);
    free(scene->sounds.items);
    psi_free_lesson(&scene->lesson);
}

void psi_scene_forget(psi_scene *scene) {
    free_meaning(scene);
    *scene = (psi_scene){.path = scene->path,
                         .source = scene->source,
                         .map_defaults = scene->map_defaults,
                         .warnings = scene->warnings,
                         .edition = 1,
                         .last_input = -1,
                         .lesson.watched = -1};
}

void psi_scene_free(psi_scene *scene) {
    free_meaning(scene);
    psi_source_free(&scene->source);
    free(scene->map_defaults);
}
