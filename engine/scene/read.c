/* Reads a scene in passes, so that its statements may come in any order: definitions, then the
 * map, then the rest of the room, then what happens in it. */
#include "level/budget.h"
#include "scene/reader.h"

#include <stdlib.h>

static bool read_room(psi_reader *in) {
    if (in->only[PSI_START])
        return PSI_FAIL(in->error, PS_ERROR_INPUT,
                        "'room' cannot go with 'start': the game's room has its own size");
    return psi_take_int(in, "the room's width", 1, PS_MAX_ROOM_SIDE, &in->bounds.w) &&
           psi_take_int(in, "the room's height", 1, PS_MAX_ROOM_SIDE, &in->bounds.h);
}

static bool read_start(psi_reader *in) {
    in->scene->room = psi_take_name(in, &in->assets->room_names, "room");
    return in->scene->room >= 0;
}

static bool read_seed(psi_reader *in) {
    double seed = 0;
    if (!psi_take_number(in, "the seed", 9007199254740991.0, &seed)) return false;
    if (seed < 0 || seed != (double)(int64_t)seed)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "the seed must be a whole number, 0 or more");
    in->scene->seed = (uint64_t)seed;
    return true;
}

static bool read_goal(psi_reader *in) {
    in->scene->has_goal = true;
    in->scene->goal_statement = psi_statement_index(in);
    return psi_read_test(in, &in->scene->goal);
}

static bool read_room_edit(psi_reader *in) { return psi_read_edit(in, in->statement->keyword, -1); }

enum { NEVER, DEFINITIONS, MAP, ROOM, TIMELINE };
enum { MANY, ONE };

static const struct {
    int32_t pass, allowed;
    bool (*read)(psi_reader *in);
    const char *form;
} readers[PSI_COMMENT + 1] = {
    [PSI_MASK_BLOCK] = {DEFINITIONS, MANY, psi_read_mask, "mask NAME [OX OY]"},
    [PSI_SLOPE] = {DEFINITIONS, MANY, psi_read_slope,
                   "slope LETTERS floor|ceiling|oneway LEFT RIGHT"},
    [PSI_START] = {DEFINITIONS, ONE, read_start, "start ROOM"},
    [PSI_SEED] = {DEFINITIONS, ONE, read_seed, "seed N"},
    [PSI_FRAMES] = {DEFINITIONS, ONE, psi_read_frames, "frames N"},
    [PSI_ROOM] = {ROOM, ONE, read_room, "room W H"},
    [PSI_TILES] = {ROOM, MANY, psi_measure_tiles, "tiles SIZE"},
    [PSI_SOLID] = {ROOM, MANY, read_room_edit, "solid SHAPE"},
    [PSI_ONEWAY] = {ROOM, MANY, read_room_edit, "oneway SHAPE"},
    [PSI_CARVE] = {ROOM, MANY, read_room_edit, "carve SHAPE"},
    [PSI_MAP] = {MAP, ONE, psi_read_map,
                 "map FILE [solid=LAYER,...] [level=NAME] [alpha=true], with double quotes around "
                 "what has spaces"},
    [PSI_SPAWN] = {ROOM, MANY, psi_read_spawn, "spawn TYPE NAME field=value ..."},
    [PSI_AT] = {TIMELINE, MANY, psi_read_timed, "at N VERB ..."},
    [PSI_DURING] = {TIMELINE, MANY, psi_read_timed, "during A..B expect TEST"},
    [PSI_BY] = {TIMELINE, MANY, psi_read_timed, "by N expect TEST"},
    [PSI_GOAL] = {TIMELINE, ONE, read_goal, "goal TEST"},
    [PSI_TITLE] = {TIMELINE, ONE, psi_read_lesson, "title TEXT"},
    [PSI_SAY] = {TIMELINE, MANY, psi_read_lesson, "say TEXT"},
    [PSI_TRY] = {TIMELINE, ONE, psi_read_lesson, "try TEXT"},
    [PSI_LABEL] = {TIMELINE, MANY, psi_read_lesson, "label X Y TEXT"},
    [PSI_FIX] = {TIMELINE, MANY, psi_read_lesson, "fix NAME.field VALUE"},
    [PSI_WATCH] = {TIMELINE, ONE, psi_read_lesson, "watch NAME"},
};

static bool read_statement(psi_reader *in) {
    const psi_keyword keyword = in->statement->keyword;
    const psi_statement *earlier = in->only[keyword];
    const bool is_prose = keyword >= PSI_TITLE && keyword <= PSI_LABEL;
    if (in->words.unclosed && !is_prose)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "a quote is opened and not closed");
    if (earlier)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "'%s' is given already, at %.800s:%d",
                        in->words.list.items[0], earlier->file, earlier->line);
    if (readers[keyword].allowed == ONE) in->only[keyword] = in->statement;
    in->form = readers[keyword].form;
    return readers[keyword].read(in) && psi_take_end(in);
}

static bool read_pass(psi_reader *in, int32_t pass) {
    for (size_t i = 0; i < in->scene->source.statements.count; i++)
        if (readers[in->scene->source.statements.items[i].keyword].pass == pass &&
            !(psi_begin_statement(in, i) && read_statement(in)))
            return psi_fail_statement(in);
    return true;
}

static bool find_room(psi_reader *in, const char *name) {
    if (!in->only[PSI_START]) {
        in->scene->room = (int32_t)in->assets->rooms.count;
        if (!psi_add_room(in->assets, name ? name : "(scene)", in->error)) return false;
    }
    in->room = in->assets->rooms.items[in->scene->room];
    return true;
}

static void write_option(FILE *stream, const char *key, const char *value) {
    if (!value) return;
    fprintf(stream, " %s=", key);
    psi_write_word(stream, value);
}

/* The options as a `map` statement gives them, and with a path the whole statement. */
static char *map_words(const char *path, const ps_level_options *options, ps_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream) {
        if (path) fputs("map ", stream), psi_write_word(stream, psi_file_name(path));
        write_option(stream, "solid", options->solid);
        write_option(stream, "level", options->level);
        write_option(stream, "alpha", options->alpha ? "true" : NULL);
        fclose(stream);
    }
    if (!text) psi_no_memory(error);
    return text;
}

bool psi_scene_read_source(psi_scene *scene, const char *path, char *text,
                           const ps_level_options *options) {
    *scene = (psi_scene){.path = path, .last_input = -1, .lesson.watched = -1};
    if (!text && psi_is_map_file(path)) {
        text = map_words(path, options, &scene->error);
        if (!text) return psi_fail_at(&scene->error, path, 0);
    } else if (!text && (options->solid || options->level || options->alpha)) {
        scene->map_defaults = map_words(NULL, options, &scene->error);
        if (!scene->map_defaults) return psi_fail_at(&scene->error, path, 0);
    }
    return psi_source_read(&scene->source, path, text, options, &scene->error);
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
                     .built_in_masks = assets->masks.count,
                     .budget = PSI_PAINT_BUDGET};
    const bool ok = read_pass(&in, DEFINITIONS) && find_room(&in, room) && read_pass(&in, MAP) &&
                    read_pass(&in, ROOM) && psi_build_terrain(&in) && read_pass(&in, TIMELINE) &&
                    psi_finish_timeline(&in) && psi_check_reshaping(&in);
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
    if (!psi_source_append(&scene->source, PSI_SPAWN, line, &scene->error)) return false;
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

void psi_scene_free(psi_scene *scene) {
    psi_source_free(&scene->source);
    free(scene->map_defaults);
    for (size_t i = 0; i < scene->owned.count; i++) free(scene->owned.items[i]);
    free(scene->owned.items);
    free(scene->actions.items);
    free(scene->checks.items);
    free(scene->kinds_by_name.items);
    free(scene->lesson.paragraphs.items);
    free(scene->lesson.labels.items);
    free(scene->lesson.fixes.items);
}
