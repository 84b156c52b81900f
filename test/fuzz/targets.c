#include "fuzz/targets.h"
#include "fuzz/files.h"
#include "pixelstep/pixelstep.h"
#include "trace/trace.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES = 8, VIEW = 48, PATIENCE = 1 << 14 };

/* Every refusal must name a file and a cause. */
static bool judged(bool taken, const ps_error *error) {
    if (!taken && (error->status == PS_OK || !error->file[0] || !error->cause[0])) abort();
    return taken;
}

static bool read_scene(psi_scene *scene, const char *path, const char *text) {
    const ps_level_options options = ps_default_level_options();
    ps_assets *assets = ps_assets_create(NULL);
    if (!assets || !ps_assets_add_builtins(assets, NULL)) abort();
    return psi_scene_read(scene, assets, path, text ? strdup(text) : NULL, NULL, &options);
}

static void free_scene(psi_scene *scene) {
    ps_assets *assets = scene->assets;
    psi_scene_free(scene);
    ps_assets_destroy(assets);
}

static void ignore_failure(void *context, const psi_check *check, const char *message) {
    (void)context, (void)check, (void)message;
}

/* Copies tiles from cell to cell, some of them to be remembered. */
static void move_tiles(ps_world *world) {
    const ps_rect room = ps_room_bounds(world);
    ps_tile last = {0};
    for (int32_t i = 0; i < 6; i++) {
        const int32_t x = room.x + room.w / 6 * i, y = room.y + room.h - 1 - room.h / 3 * (i % 3);
        const ps_tile tile = ps_tile_at(world, NULL, x, y);
        if (!tile.found) continue;
        if (last.layer != tile.layer) last = (ps_tile){0};
        last.remembered = i % 2;
        ps_set_tile(world, tile.layer, x, y, last);
        last = tile;
    }
}

static void run_briefly(const psi_scene *scene) {
    uint8_t pixels[VIEW * VIEW * 4] = {0};
    ps_error error = {0};
    psi_checker checker = {.scene = scene, .report = ignore_failure};
    ps_world *world = psi_scene_start(scene, false, &error);
    bool ok = world != NULL;
    if (ok) move_tiles(world);
    for (int32_t frame = 0; ok && frame < FRAMES; frame++)
        ok = psi_check_frame(&checker, world, &error) && psi_scene_step(scene, world, true, &error);
    if (ok) {
        const ps_rect room = ps_room_bounds(world);
        ps_world_draw(world, (ps_rect){room.x, room.y, VIEW, VIEW}, pixels, &error);
        ps_room_goto(world, ps_room_numbered(world, scene->assets->rooms.count - 1).name);
        ps_world_step(world, &error);
    }
    free(checker.open.items);
    ps_world_destroy(world);
}

/* Opens `start`, which is the bytes or a file that names them. */
static bool open_served(const char *start, const char *served, const uint8_t *bytes, size_t size,
                        ps_error *error) {
    psi_scene scene;
    fuzz_serve(served, bytes, size);
    const bool taken = read_scene(&scene, start, NULL);
    fuzz_withdraw();
    if (taken) run_briefly(&scene);
    *error = scene.error;
    free_scene(&scene);
    return judged(taken, error);
}

bool fuzz_scene(const uint8_t *bytes, size_t size, ps_error *error) {
    return open_served(FUZZ_SCENES "input.scene", FUZZ_SCENES "input.scene", bytes, size, error);
}

/* The bytes are a map, or take the place of a file that a fixture names. */
bool fuzz_tiled(const uint8_t *bytes, size_t size, ps_error *error) {
    char head[64] = "";
    memcpy(head, bytes, size < sizeof head ? size : sizeof head - 1);
    if (strstr(head, "template"))
        return open_served(FUZZ_MAPS "hill.tmx", FUZZ_MAPS "parts/crate.tx", bytes, size, error);
    if (strstr(head, "\"tileset\"") || strstr(head, "<tileset"))
        return open_served(FUZZ_MAPS "parts/user.tmx", FUZZ_MAPS "parts/sheet.tsx", bytes, size,
                           error);
    return open_served(FUZZ_MAPS "input.tmx", FUZZ_MAPS "input.tmx", bytes, size, error);
}

bool fuzz_ldtk(const uint8_t *bytes, size_t size, ps_error *error) {
    if (size > 2 && bytes[2] == 'i') /* a level's file starts with its identifier */
        return open_served(FUZZ_MAPS "project.ldtk", FUZZ_MAPS "project/Day-Yard.ldtkl", bytes,
                           size, error);
    return open_served(FUZZ_MAPS "input.ldtk", FUZZ_MAPS "input.ldtk", bytes, size, error);
}

/* What rooms remember, as a saved game has it. */
static bool recall(const uint8_t *bytes, size_t size) {
    static psi_scene scene;
    if (!scene.assets && !read_scene(&scene, FUZZ_MAPS "halls.world", NULL)) abort();
    uint8_t pixels[VIEW * VIEW * 4] = {0};
    ps_world *world = psi_scene_start(&scene, true, NULL);
    char *text = strndup((const char *)bytes, size);
    if (!world || !text) abort();
    const bool taken = ps_rooms_from_text(world, text);
    ps_room_goto(world, "tiles");
    if (ps_world_step(world, NULL)) ps_world_draw(world, (ps_rect){0, 0, VIEW, VIEW}, pixels, NULL);
    ps_rooms_to_text(world);
    ps_world_destroy(world);
    free(text);
    return taken;
}

bool fuzz_world(const uint8_t *bytes, size_t size, ps_error *error) {
    if (size && bytes[0] == 'r') return recall(bytes, size);
    return open_served(FUZZ_MAPS "input.world", FUZZ_MAPS "input.world", bytes, size, error);
}

/* An instance of each of the sprites, at a speed of its own. */
static void play_sprites(ps_assets *assets) {
    static const ps_type actor = {.name = "actor"};
    uint8_t pixels[VIEW * VIEW * 4] = {0};
    if (!ps_assets_add_room(assets, "room", (ps_rect){0, 0, VIEW, VIEW}, NULL)) abort();
    for (size_t id = 1; id <= assets->sprites.count; id++) {
        const ps_setting settings[] = {
            {"sprite", (double)id}, {"image_speed", 7 - (double)(id % 4) * 3.5}, {0}};
        if (!ps_assets_place(assets, &actor, NULL, 8, 8, settings, NULL)) abort();
    }
    ps_world *world = ps_world_create(assets, NULL, NULL);
    for (int32_t frame = 0; world && frame < FRAMES && ps_world_step(world, NULL); frame++)
        ps_world_draw(world, (ps_rect){0, 0, VIEW, VIEW}, pixels, NULL);
    ps_world_destroy(world);
}

bool fuzz_aseprite(const uint8_t *bytes, size_t size, ps_error *error) {
    const ps_sprite sprite = {"art", FUZZ_MAPS "input.aseprite", .mask = PS_MASK_PRECISE_PER_FRAME};
    ps_assets *assets = ps_assets_create(NULL);
    if (!assets) abort();
    fuzz_serve(sprite.file, bytes, size);
    const bool taken = ps_assets_load_sprite(assets, &sprite, error) != 0;
    fuzz_withdraw();
    if (taken) play_sprites(assets);
    ps_assets_destroy(assets);
    return judged(taken, error);
}

/* The bytes are compared with a run of traced.scene. */
bool fuzz_trace(const uint8_t *bytes, size_t size, ps_error *error) {
    static const char path[] = FUZZ_SCENES "input.golden";
    static psi_scene scene;
    if (!scene.assets && !read_scene(&scene, TEST_DIR "/fuzz/traced.scene", NULL)) abort();
    /* For so few frames, the fast path's caches would cost more than they save. */
    ps_world *world = psi_scene_start(&scene, true, error);
    if (!world) abort();
    psi_comparer comparer = {0};
    fuzz_serve(path, bytes, size);
    char *text = psi_read_text(path, error);
    fuzz_withdraw();
    bool taken = text && psi_comparer_begin(&comparer, &scene, text, path, error);
    comparer.budget = PATIENCE;
    for (int32_t frame = 0; taken && frame <= scene.frames; frame++)
        taken = psi_compare_frame(&comparer, world, frame == scene.frames, error) &&
                psi_scene_step(&scene, world, true, error);
    psi_comparer_free(&comparer);
    free(text);
    ps_world_destroy(world);
    return judged(taken, error);
}
