#include "app/load.h"
#include "app/devices/labels.h"
#include "check/test_run.h"
#include "level/fonts/load.h"
#include "level/world/world.h"
#include "os/pack.h"
#include "pixelstep/objects.h"

#include <SDL.h>

/* The colon of a drive's letter separates nothing. */
static size_t folder_length(const char *list) {
    const size_t root = psi_root_length(list);
    return root + strcspn(list + root, ":");
}

bool psi_resource_folder(const ps_game *game, size_t index, char path[PSI_PATH_SIZE]) {
    const char *folder = game->resources ? game->resources : "";
    for (size_t i = 0; i < index; i++) {
        if (!folder[folder_length(folder)]) return false;
        folder += folder_length(folder) + 1;
    }
    const int length = (int)folder_length(folder);
    char *base = psi_root_length(folder) ? NULL : SDL_GetBasePath();
    snprintf(path, PSI_PATH_SIZE, "%s%.*s%s", base ? base : "", length, folder, length ? "/" : "");
    SDL_free(base);
    return true;
}

/* An exported game never looks on the disk, where its folders may by chance mean something else. */
static bool look_in(const ps_game *game, size_t index, const char *name, char path[PSI_PATH_SIZE]) {
    if (psi_has_pack())
        snprintf(path, PSI_PATH_SIZE, PSI_PACK_ROOT "%zu/", index);
    else if (!psi_resource_folder(game, index, path))
        return false;
    SDL_strlcat(path, name, PSI_PATH_SIZE);
    return !psi_has_pack() || index < PSI_MAX_PACKED_FOLDERS;
}

bool psi_find_resource(const ps_game *game, const char *name, char path[PSI_PATH_SIZE]) {
    if (psi_root_length(name)) {
        snprintf(path, PSI_PATH_SIZE, "%s", name);
        return psi_name_is_taken(path) || psi_packed(path, NULL);
    }
    for (size_t i = 0; look_in(game, i, name, path); i++)
        if (psi_has_pack() ? psi_packed(path, NULL) != NULL
                           : psi_file_info_of(path).kind != PSI_NO_FILE)
            return true;
    look_in(game, 0, name, path);
    return false;
}

static void print_warning(void *context, const char *file, const char *message) {
    (void)context;
    ps_error warning;
    psi_set_error(&warning, PS_OK, "warning: %s", message);
    psi_set_place(&warning, file, 0);
    psi_print_error(stderr, &warning);
}

static void print_missing_glyph(void *context, const char *message) {
    print_warning(context, "", message);
}

ps_level_options psi_level_options(const psi_arguments *arguments) {
    return (ps_level_options){arguments->solid, arguments->level, arguments->alpha,
                              .warn = print_warning};
}

static bool add_sprite(ps_assets *assets, const ps_game *game, ps_sprite sprite,
                       const ps_level_options *options, ps_error *error) {
    char path[PSI_PATH_SIZE];
    if (!sprite.file)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the sprite '%s' names no file", sprite.name);
    psi_find_resource(game, sprite.file, path);
    if (options->opened) options->opened(options->context, path);
    sprite.file = path;
    return psi_load_sprite(assets, &sprite, options, error) != 0;
}

static bool add_font(ps_assets *assets, const ps_game *game, ps_font font,
                     const ps_level_options *options, ps_error *error) {
    char path[PSI_PATH_SIZE];
    if (!font.file)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the font '%s' names no file", font.name);
    psi_find_resource(game, font.file, path);
    font.file = path;
    return psi_load_font(assets, &font, options, error) != 0;
}

/* Finds the file of "a.ldtk#Cave", and gives the level; or NULL when the name has none. */
static const char *find_level(const ps_game *game, const char *name, char path[PSI_PATH_SIZE]) {
    char file[PSI_PATH_SIZE];
    const char *mark = strrchr(name, '#');
    snprintf(file, sizeof file, "%.*s", mark ? (int)(mark - name) : 0, name);
    const bool has_level = mark && psi_is_world_file(file);
    psi_find_resource(game, has_level ? file : name, path);
    return has_level ? mark + 1 : NULL;
}

/* The flags are about the file on the command line. */
static ps_level_options own_options(const ps_game *game, ps_level_options options) {
    options.solid = options.level = NULL;
    options.alpha = false;
    options.edition = game->edition;
    return options;
}

static bool add_world(ps_assets *assets, const ps_game *game, ps_level_options options,
                      ps_error *error) {
    char path[PSI_PATH_SIZE];
    options.level = find_level(game, game->world, path);
    const psi_room *start = psi_load_world(assets, path, &options, NULL, error);
    if (start && !(game->rooms && game->rooms->name)) assets->first_room = start->number;
    return start != NULL;
}

static bool add_room(ps_assets *assets, const ps_game *game, const ps_named_file *room,
                     ps_level_options options, ps_error *error) {
    char path[PSI_PATH_SIZE];
    if (!room->file)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the room '%s' names no file", room->name);
    options.level = find_level(game, room->file, path);
    if (psi_is_map_file(path))
        return ps_assets_load_room(assets, room->name, path, &options, error);
    psi_scene scene;
    const bool ok = psi_scene_read(&scene, assets, path, NULL, room->name, &options);
    if (!ok) *error = scene.error;
    psi_scene_free(&scene);
    return ok;
}

/* So that a scene which names a game's type never gets a built-in one of that name instead. */
static bool hide_namesakes(ps_assets *assets, const ps_type *type, ps_error *error) {
    for (int32_t i = 0; type && i <= PSI_MAX_ANCESTORS; type = type->parent, i++)
        if (type->name && !type->built_in && !psi_hide_type(assets, type->name, error))
            return false;
    return true;
}

/* The game's actions go before any that built-in objects add, so their bits never change. */
static bool add_actions(ps_assets *assets, const ps_game *game, ps_error *error) {
    if (game->seats < 0 || game->seats > PS_SEATS)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a game is limited to %d seats", PS_SEATS);
    for (const ps_binding *binding = game->bindings; binding && binding->action; binding++) {
        const char *name = binding->action;
        if (game->seats && psi_split_seat(name, &name) > game->seats)
            return PSI_FAIL(error, PS_ERROR_INPUT, "the game binds '%.60s', but its `seats` is %d",
                            binding->action, game->seats);
        if (!ps_assets_add_action(assets, name, error)) return false;
    }
    return true;
}

/* The part of a game that needs no file. */
static ps_assets *load_basics(const ps_game *game, ps_error *error) {
    ps_assets *assets = ps_assets_create(error);
    bool ok = assets && psi_check_edition(game->edition, error);
    if (ok)
        assets->view = (psi_game_view){game->view_w,      game->view_h, game->dead_zone_w,
                                       game->dead_zone_h, game->follow, 0};
    if (ok) ps_assets_on_missing_glyph(assets, print_missing_glyph, NULL);
    ok = ok && add_actions(assets, game, error) && ps_assets_add_builtins(assets, error);
    for (const ps_type *const *listed = game->types; listed && *listed; listed++)
        ok = ok && hide_namesakes(assets, *listed, error);
    for (const ps_named_mask *mask = game->masks; ok && mask && mask->name; mask++)
        ok = ps_assets_add_mask(assets, mask->name, mask->shape, error);
    for (const ps_material *material = game->materials; ok && material && material->name;
         material++)
        ok = ps_assets_add_material(assets, material, error);
    if (ok) return assets;
    ps_assets_destroy(assets);
    return NULL;
}

static bool load_rest(ps_assets *assets, const ps_game *game, const ps_level_options *options,
                      ps_error *error) {
    bool ok = true;
    for (const ps_sprite *sprite = game->sprites; ok && sprite && sprite->name; sprite++)
        ok = add_sprite(assets, game, *sprite, options, error);
    for (const ps_font *font = game->fonts; ok && font && font->name; font++)
        ok = add_font(assets, game, *font, options, error);
    for (const ps_type *const *type = game->types; ok && type && *type; type++)
        ok = ps_assets_add_type(assets, *type, error);
    for (const ps_named_file *room = game->rooms; ok && room && room->name; room++)
        ok = add_room(assets, game, room, own_options(game, *options), error);
    ok = ok && (!game->world || add_world(assets, game, own_options(game, *options), error));
    assets->view.rooms = assets->rooms.count;
    return ok;
}

ps_assets *psi_load_game(const ps_game *game, const ps_level_options *options, ps_error *error) {
    ps_assets *assets = load_basics(game, error);
    if (assets && load_rest(assets, game, options, error)) return assets;
    ps_assets_destroy(assets);
    return NULL;
}

char *psi_room_scene(const ps_game *game, const char *room, ps_error *error) {
    psi_text text = {0};
    if (game->edition > 1) psi_text_add(&text, "edition %d\n", game->edition);
    psi_text_add(&text, "start ");
    psi_add_word(&text, room);
    return psi_text_finish(&text, error);
}

static char *first_room_scene(const ps_game *game, const ps_assets *assets, ps_error *error) {
    if (assets->rooms.count)
        return psi_room_scene(game, assets->room_names.list.items[assets->first_room], error);
    psi_set_error(error, PS_ERROR_USAGE, "the game has no room to start in; name a file to play");
    return NULL;
}

void psi_give_hooks(psi_scene *scene, const ps_game *game) {
    scene->user_data = game->user_data;
    scene->namer = psi_default_namer(game);
}

/* Only its files say where a game with a world starts, so they are read first. */
static bool open_game(psi_scene *scene, const ps_game *game, const ps_level_options *options) {
    ps_assets *assets = psi_load_game(game, options, &scene->error);
    char *text = assets ? first_room_scene(game, assets, &scene->error) : NULL;
    const bool ok = text && psi_scene_read(scene, assets, "", text, NULL, options);
    scene->assets = assets;
    psi_give_hooks(scene, game);
    return ok;
}

bool psi_open_scene(psi_scene *scene, const ps_game *game, const char *path, char *text,
                    const ps_level_options *options) {
    *scene = (psi_scene){0};
    if (!path && !text) return open_game(scene, game, options);
    if (!psi_scene_read_source(scene, path ? path : "", text, options)) return false;
    ps_assets *assets = load_basics(game, &scene->error);
    scene->partial = true;
    bool ok = assets && psi_scene_interpret(scene, assets, NULL, options);
    if (scene->wants_game) {
        psi_scene_forget(scene);
        ps_assets_destroy(assets);
        assets = psi_load_game(game, options, &scene->error);
        ok = assets && psi_scene_interpret(scene, assets, NULL, options);
    }
    scene->partial = false;
    psi_give_hooks(scene, game);
    return ok;
}

void psi_close_scene(psi_scene *scene) {
    psi_scene_free(scene);
    ps_assets_destroy(scene->assets);
    *scene = (psi_scene){0};
}
