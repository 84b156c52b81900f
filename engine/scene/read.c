/* Reads a scene in three passes, so that its statements may come in any order: definitions, then
 * the room, then what happens in it. */
#include "level/budget.h"
#include "scene/reader.h"

#include <stdlib.h>

static bool only_once(psi_reader *in, const psi_statement **by, const char *keyword) {
    if (*by)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "'%s' is given already, on line %d", keyword,
                        (*by)->line);
    *by = in->statement;
    return true;
}

static bool read_room(psi_reader *in) {
    if (in->started_by)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "a room of the game's has its own size");
    return only_once(in, &in->sized_by, "room") &&
           psi_take_int(in, "the room's width", 1, PS_MAX_ROOM_SIDE, &in->bounds.w) &&
           psi_take_int(in, "the room's height", 1, PS_MAX_ROOM_SIDE, &in->bounds.h);
}

static bool read_start(psi_reader *in) {
    const char *name =
        only_once(in, &in->started_by, "start") ? psi_take(in, "a room's name") : NULL;
    in->scene->room = name ? psi_names_need(&in->assets->room_names, name, "room", in->error) : -1;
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

/* Marks each name in the room, so that one used twice is seen without a search. */
static bool claim_name(psi_reader *in, const char *name) {
    for (; in->claimed < in->room->placements.count; in->claimed++) {
        const int32_t number = in->room->placements.items[in->claimed].name;
        while (number >= 0 && in->taken.count <= (size_t)number)
            if (!PSI_PUSH(in->taken, false, in->error)) return false;
        if (number >= 0) in->taken.items[number] = true;
    }
    const int32_t number = psi_names_find(&in->assets->instance_names, name);
    return number < 0 || (size_t)number >= in->taken.count || !in->taken.items[number] ||
           PSI_FAIL(in->error, PS_ERROR_INPUT,
                    "the name '%.100s' is used already; names are unique", name);
}

static bool read_assignment(psi_reader *in, const psi_kind *kind, psi_slot *trial) {
    const char *field = psi_take(in, "a field");
    const psi_variable *variable = psi_variable_named(kind, field, in->error);
    if (!variable) return false;
    if (!psi_take_if(in, "="))
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "write %s=VALUE", variable->name);
    const psi_placement *placement = &in->room->placements.items[in->room->placements.count - 1];
    for (size_t i = placement->first_assignment; i < in->room->assignments.count; i++)
        if (in->room->assignments.items[i].variable == variable)
            return PSI_FAIL(in->error, PS_ERROR_INPUT, "'%s' is given twice", variable->name);
    const char *word = psi_take(in, "a value");
    psi_value value;
    if (!word || !psi_parse_value(in->assets, variable, word, &value, in->error) ||
        !psi_assign(in->assets, in->room, variable, value, in->error))
        return false;
    if (variable->offset < sizeof *trial) psi_write(trial, variable, value);
    return true;
}

/* Makes a scaled or turned mask now, so that one past the limits is an error on this line. */
static bool check_shape(psi_reader *in, const ps_instance *self) {
    const bool plain = self->xscale == 1 && self->yscale == 1 && self->angle == 0;
    if (plain && (self->mask || (int64_t)self->w * self->h <= PS_MAX_MASK_AREA)) return true;
    ps_mask *mask = psi_make_mask(in->assets, self, in->error);
    const bool ok =
        mask &&
        psi_spend(&in->budget, mask->bits ? 4 * (int64_t)mask->box.w * mask->box.h : 0, in->error);
    ps_mask_destroy(mask);
    return ok;
}

static bool read_spawn(psi_reader *in) {
    const char *type = psi_take(in, "a type");
    const psi_kind *kind = type ? psi_kind_named(in->assets, type, in->error) : NULL;
    const char *name = kind ? psi_take(in, "a name") : NULL;
    if (!name) return false;
    if (!*name || psi_take_if(in, "="))
        return PSI_FAIL(in->error, PS_ERROR_INPUT,
                        "the name is missing: write spawn TYPE NAME field=value");
    if (!claim_name(in, name) || !psi_place(in->assets, in->room, kind, name, in->error))
        return false;
    psi_slot trial = *kind->blank;
    while (psi_peek(in))
        if (!read_assignment(in, kind, &trial)) return false;
    return check_shape(in, &trial.self);
}

static bool read_lesson(psi_reader *in) {
    psi_lesson *lesson = &in->scene->lesson;
    const psi_keyword keyword = in->statement->keyword;
    psi_operand operand = {0};
    psi_label_text label = {0};
    if (keyword == PSI_FIX)
        return psi_read_setting(in, &operand) && PSI_PUSH(lesson->fixes, operand, in->error);
    if (keyword == PSI_WATCH) {
        if (!psi_read_name(in, psi_take(in, "a name"), &operand)) return false;
        lesson->watched = operand.name;
        return true;
    }
    if (keyword == PSI_LABEL && (!psi_take_int(in, "x", -PS_MAX_COORD, PS_MAX_COORD, &label.x) ||
                                 !psi_take_int(in, "y", -PS_MAX_COORD, PS_MAX_COORD, &label.y)))
        return false;
    label.text = psi_take_rest(in);
    if (!label.text) return false;
    if (keyword == PSI_LABEL) return PSI_PUSH(lesson->labels, label, in->error);
    if (keyword == PSI_SAY) return PSI_PUSH(lesson->paragraphs, label.text, in->error);
    *(keyword == PSI_TITLE ? &lesson->title : &lesson->task) = label.text;
    return true;
}

static bool read_goal(psi_reader *in) {
    if (in->scene->has_goal)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "a scene has at most one goal");
    in->scene->has_goal = true;
    in->scene->goal_statement = psi_statement_index(in);
    return psi_read_test(in, &in->scene->goal);
}

static bool read_room_edit(psi_reader *in) { return psi_read_edit(in, in->statement->keyword, -1); }

static const struct {
    int32_t pass;
    bool (*read)(psi_reader *in);
} readers[PSI_COMMENT + 1] = {
    [PSI_MASK_BLOCK] = {1, psi_read_mask}, [PSI_SLOPE] = {1, psi_read_slope},
    [PSI_START] = {1, read_start},         [PSI_SEED] = {1, read_seed},
    [PSI_FRAMES] = {1, psi_read_frames},   [PSI_ROOM] = {2, read_room},
    [PSI_TILES] = {2, psi_measure_tiles},  [PSI_SOLID] = {2, read_room_edit},
    [PSI_ONEWAY] = {2, read_room_edit},    [PSI_CARVE] = {2, read_room_edit},
    [PSI_MAP] = {2, psi_read_map},         [PSI_SPAWN] = {2, read_spawn},
    [PSI_AT] = {3, psi_read_timed},        [PSI_DURING] = {3, psi_read_timed},
    [PSI_BY] = {3, psi_read_timed},        [PSI_GOAL] = {3, read_goal},
    [PSI_TITLE] = {3, read_lesson},        [PSI_SAY] = {3, read_lesson},
    [PSI_TRY] = {3, read_lesson},          [PSI_LABEL] = {3, read_lesson},
    [PSI_FIX] = {3, read_lesson},          [PSI_WATCH] = {3, read_lesson},
};

static bool read_pass(psi_reader *in, int32_t pass) {
    for (size_t i = 0; i < in->scene->source.statements.count; i++) {
        const psi_statement *statement = &in->scene->source.statements.items[i];
        if (readers[statement->keyword].pass != pass) continue;
        if (!psi_begin_statement(in, i) || !readers[statement->keyword].read(in) ||
            !psi_take_end(in))
            return psi_fail_at(in->error, statement->file, statement->line);
    }
    return true;
}

static bool find_room(psi_reader *in, const char *name) {
    if (!in->started_by) {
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

static char *scene_for_map(const char *path, const ps_level_options *options, ps_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream) {
        fputs("map ", stream);
        psi_write_word(stream, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
        write_option(stream, "solid", options->solid);
        write_option(stream, "level", options->level);
        write_option(stream, "alpha", options->alpha ? "true" : NULL);
        fclose(stream);
    }
    if (!text) psi_no_memory(error);
    return text;
}

bool psi_scene_read(psi_scene *scene, ps_assets *assets, const char *path, char *text,
                    const char *room, const ps_level_options *options) {
    *scene = (psi_scene){.path = path, .assets = assets, .last_input = -1, .lesson.watched = -1};
    psi_reader in = {.scene = scene,
                     .assets = assets,
                     .options = options,
                     .error = &scene->error,
                     .built_in_masks = assets->masks.count,
                     .budget = PSI_PAINT_BUDGET};
    if (!text && psi_is_map_file(path)) {
        text = scene_for_map(path, options, in.error);
        if (!text) return false;
    }
    const bool ok = psi_source_read(&scene->source, path, text, options, in.error) &&
                    read_pass(&in, 1) && find_room(&in, room) && read_pass(&in, 2) &&
                    psi_build_terrain(&in) && read_pass(&in, 3) && psi_finish_timeline(&in);
    if (in.has_map) psi_map_free(&in.map);
    psi_words_free(&in.words);
    free(in.edits.items);
    free(in.taken.items);
    return ok || psi_fail_at(in.error, path, 0);
}

void psi_scene_free(psi_scene *scene) {
    psi_source_free(&scene->source);
    for (size_t i = 0; i < scene->owned.count; i++) free(scene->owned.items[i]);
    free(scene->owned.items);
    free(scene->actions.items);
    free(scene->checks.items);
    free(scene->kinds_by_name.items);
    free(scene->lesson.paragraphs.items);
    free(scene->lesson.labels.items);
    free(scene->lesson.fixes.items);
}
