/* `pack`, which `export` runs in a native build of the game. It loads all that the game names, and
 * writes three files in a folder: game.data, the pack; icon.png; and game.json, for the page. */
#include "app/command.h"
#include "app/commands/icon.h"
#include "app/playback/default_player.h"
#include "level/images.h"

#include "os/pack.h"

#include <jansson.h>
#include <stdlib.h>

enum { BUILT_IN_ACTIONS = 5 };

typedef struct {
    const psi_arguments *arguments;
    char *level; /* the real path of one that is exported alone, or NULL */
    char name[PSI_MAX_TEXT];
    psi_pack pack;
    ps_error error; /* the first */
} packer;

static bool is_fine(const packer *it) { return it->error.status == PS_OK; }

static void add_bytes(void *context, const char *path, const void *bytes, size_t size) {
    packer *it = context;
    if (is_fine(it)) psi_pack_add(&it->pack, path, bytes, size, &it->error);
}

static void add_text(packer *it, const char *path, const char *text) {
    if (text) add_bytes(it, path, text, strlen(text));
}

/* The export's readers join paths as these did, but from the pack's folders. */
static void add_within(packer *it, const char *folder, size_t length, const char *name,
                       const char *path, const char *bytes, size_t size) {
    char packed[2 * PSI_PATH_SIZE];
    if (strncmp(path, folder, length) != 0) return;
    snprintf(packed, sizeof packed, PSI_PACK_ROOT "%s/%s", name, path + length);
    add_bytes(it, packed, bytes, size);
}

static void add_by_every_path(void *context, const char *path, const void *bytes, size_t size) {
    packer *it = context;
    char folder[PSI_PATH_SIZE], number[24];
    for (size_t i = 0; psi_resource_folder(it->arguments->game, i, folder); i++) {
        snprintf(number, sizeof number, "%zu", i);
        add_within(it, folder, strlen(folder), number, path, bytes, size);
    }
    if (it->level)
        add_within(it, it->level, (size_t)(psi_file_name(it->level) - it->level), "level", path,
                   bytes, size);
    add_bytes(it, path, bytes, size); /* a map may name it by this very path */
}

static void add_file(void *context, const char *path) {
    psi_offer_file(path, add_by_every_path, context);
}

static bool add_sound(packer *it, const ps_named_file *sound) {
    static const char *const unplayable[] = {".mid", ".midi", ".opus", ".wv"};
    char path[PSI_PATH_SIZE];
    if (!sound->file)
        return PSI_FAIL(&it->error, PS_ERROR_INPUT, "the sound '%s' names no file", sound->name);
    for (size_t i = 0; i < PSI_COUNT(unplayable); i++)
        if (psi_has_extension(sound->file, unplayable[i]))
            return PSI_FAIL(
                &it->error, PS_ERROR_INPUT,
                "an export cannot play '%.600s'; save it as Ogg Vorbis, MP3, FLAC or WAV",
                sound->file);
    psi_find_resource(it->arguments->game, sound->file, path);
    size_t size = 0;
    char *bytes = psi_read_file(path, &size, &it->error);
    if (bytes) add_by_every_path(it, path, bytes, size);
    free(bytes);
    return is_fine(it);
}

static void add_settings(packer *it) {
    const psi_arguments *arguments = it->arguments;
    const char *file = it->level ? psi_file_name(it->level) : NULL;
    const char *name = arguments->game->name ? arguments->game->name : arguments->program;
    char path[PSI_PATH_SIZE];
    if (file) psi_swap_extension(file, "", path);
    snprintf(it->name, sizeof it->name, "%.255s", file ? path : name);
    add_text(it, PSI_PACKED_NAME, it->name);
    if (!file) return;
    snprintf(path, sizeof path, PSI_PACK_ROOT "level/%s", file);
    add_text(it, PSI_PACKED_START, path);
    add_text(it, PSI_PACKED_SOLID, arguments->solid);
    add_text(it, PSI_PACKED_LEVEL, arguments->level);
    add_text(it, PSI_PACKED_PLAYER, arguments->player);
    add_text(it, PSI_PACKED_PLAYER_START, arguments->start);
    add_text(it, PSI_PACKED_ALPHA, arguments->alpha ? "true" : NULL);
}

static const char *output(const packer *it, const char *name, char path[PSI_PATH_SIZE]) {
    snprintf(path, PSI_PATH_SIZE, "%s/%s", it->arguments->output, name);
    return path;
}

static bool write_icon(packer *it, ps_world *world) {
    char path[PSI_PATH_SIZE];
    psi_image icon;
    if (!psi_make_icon(it->arguments->game, world, it->level, &icon, &it->error)) return false;
    size_t size = 0;
    char *bytes = psi_save_png(output(it, "icon.png", path), &icon, &it->error)
                      ? psi_read_file(path, &size, &it->error)
                      : NULL;
    if (bytes) add_bytes(it, PSI_PACKED_ICON, bytes, size);
    free(bytes);
    free(icon.rgba);
    return is_fine(it);
}

static bool write_facts(packer *it, const psi_names *actions) {
    char path[PSI_PATH_SIZE];
    /* A level that is exported alone has no use for the actions of the demo's objects. */
    const size_t count = !it->level ? actions->list.count : BUILT_IN_ACTIONS;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(actions->list.items[i]));
    json_t *facts = json_pack("{s:s, s:s?, s:o}", "name", it->name, "version",
                              it->arguments->game->version, "actions", list);
    char *text =
        json_array_size(json_object_get(facts, "actions")) == count ? json_dumps(facts, 0) : NULL;
    const bool ok =
        text ? psi_write_file(output(it, "game.json", path), text, strlen(text), &it->error)
             : PSI_FAIL(&it->error, PS_ERROR_INPUT,
                        "the game's name, version and actions must be UTF-8");
    free(text);
    json_decref(facts);
    return ok;
}

static bool pack(packer *it, const psi_scene *scene) {
    char path[PSI_PATH_SIZE];
    const bool whole_game = !it->level || scene->assets->rooms.count > 1;
    for (const ps_named_file *sound = it->arguments->game->sounds;
         whole_game && sound && sound->name; sound++)
        if (!is_fine(it) || !add_sound(it, sound)) return false;
    add_settings(it);
    ps_world *world = is_fine(it) ? psi_scene_start(scene, false, &it->error) : NULL;
    psi_default_player player; /* planned so that a wrong flag is found now, and not by a player */
    const bool ok =
        world &&
        (!it->level || psi_default_player_plan(&player, world, it->arguments, &it->error)) &&
        write_icon(it, world) && write_facts(it, &scene->assets->actions) &&
        psi_pack_save(&it->pack, output(it, "game.data", path), &it->error);
    ps_world_destroy(world);
    return ok;
}

static psi_verdict pack_command(const psi_arguments *arguments) {
    if (!arguments->output) return psi_misuse(arguments, "say which folder, with -o DIR");
    packer it = {.arguments = arguments};
    if (arguments->paths.count && !(it.level = psi_real_path(arguments->paths.items[0]))) {
        psi_fail_with_errno(arguments->paths.items[0], "open", &it.error);
        return psi_report_error(arguments, &it.error);
    }
    ps_level_options options = psi_level_options(arguments);
    options.opened = add_file;
    options.context = &it;
    options.inflated_ = add_by_every_path;
    psi_scene scene;
    const bool opened = psi_open_scene(&scene, arguments->game, it.level, NULL, &options);

    if (!opened) it.error = scene.error;
    const psi_verdict verdict =
        opened && pack(&it, &scene) ? PSI_PASSED : psi_report_error(arguments, &it.error);
    psi_close_scene(&scene);
    psi_pack_free(&it.pack);
    free(it.level);
    return verdict;
}

static const psi_flag flags[] = {PSI_OUTPUT_FLAG, PSI_MAP_FLAGS, PSI_ADDED_PLAYER_FLAGS, {0}};

const psi_command psi_pack_command = {
    .name = "pack",
    .usage = "[FILE] -o DIR",
    .summary = "gather the game's files, for export",
    .most_paths = 1,
    .unlisted = true,
    .flags = flags,
    .run = pack_command,
};
