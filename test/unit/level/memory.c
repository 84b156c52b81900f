/* Fails each allocation of a load in turn: ours, and those of Jansson and Expat. */
#include "pixelstep/objects.h"
#include "scene/scene.h"
#include "support.h"
#include "unit/world/allocator.h"

#include <errno.h>
#include <unistd.h>

/* The linker has wrapped this malloc, but not the one inside Jansson. Once it has failed it goes on
 * failing, because Jansson's lexer overlooks a lone failure and drops a letter. */
static void *jansson_malloc(size_t size) {
    void *block = malloc(size);
    if (!block) errno = ENOMEM, allocator.for_good = true;
    return block;
}

static bool load_scene(ps_assets *assets, const char *path) {
    psi_scene scene;
    const bool ok = psi_scene_read(&scene, assets, path, NULL, NULL, &level.options);
    level.error = scene.error;
    psi_scene_free(&scene);
    return ok;
}

static bool load(const char *path, int64_t fail_at, bool for_good, int64_t *calls) {
    allocator = (test_allocator){0};
    ps_assets *assets = ps_assets_create(NULL);
    assert_true(ps_assets_add_builtins(assets, NULL));
    allocator =
        (test_allocator){.blocks = allocator.blocks, .fail_at = fail_at, .for_good = for_good};
    level.error = (ps_error){0};
    const bool ok = psi_is_map_file(path)
                        ? ps_assets_load_room(assets, "room", path, &level.options, &level.error)
                        : load_scene(assets, path);
    *calls = allocator.calls;
    allocator.fail_at = 0;
    ps_assets_destroy(assets);
    assert_int_equal(allocator.blocks, 0);
    return ok;
}

static void fail_each_allocation(const char *path) {
    int64_t count = 0, calls = 0;
    json_set_alloc_funcs(jansson_malloc, free);
    assert_true(load(path, 0, false, &count));
    for (int64_t at = 1; at <= count; at++) {
        if (load(path, at, at % 4 == 0, &calls) || level.error.status != PS_ERROR_MEMORY ||
            !level.error.file[0])
            fail_msg("%s, allocation %d of %d: '%s'", path, (int)at, (int)count, level.error.cause);
    }
}

TEST(tmx_with_objects) { fail_each_allocation("hill.tmx"); }
TEST(json) { fail_each_allocation("version-1.0.json"); }
TEST(every_attribute) { fail_each_allocation("everything.tmx"); }

TEST(scenes) {
    assert_int_equal(symlink(".", "maps"), 0);
    assert_int_equal(symlink(FIXTURES "/../../../fuzz/statements.scene", "all.scene"), 0);
    fail_each_allocation("all.scene");
    write_text("part.scene", "map version-1.0.json solid=Objects\nat 1 expect old.x > 0");
    write_text("whole.scene", "include part.scene");
    fail_each_allocation("whole.scene");
}

TEST(encodings_and_alpha) {
    level.options = (ps_level_options){.solid = "gzip", .alpha = true};
    fail_each_allocation("encodings.tmx");
}

TEST(edition_2) {
    level.options.edition = 2;
    fail_each_allocation("classes/levels/map.tmj");
    fail_each_allocation("reported/all-solid-ground/map.tmx");
    fail_each_allocation("reported/unused-missing-image/map.tmx");
    fail_each_allocation("tiles.tmx");
    fail_each_allocation("tiles.ldtk");
    fail_each_allocation("reported/ldtk-invisible-intgrid/map.ldtk");
}

TEST(ldtk) {
    fail_each_allocation("cave.ldtk");
    fail_each_allocation("project.ldtk");
}

int test_memory(void) {
    const struct CMUnitTest tests[] = {
        CASE(tmx_with_objects),    CASE(json), CASE(every_attribute), CASE(scenes),
        CASE(encodings_and_alpha), CASE(ldtk), CASE(edition_2),
    };
    return cmocka_run_group_tests_name("memory", tests, NULL, NULL);
}
