/* Running out of memory at every possible moment. Each failure is an error, or else (where only a
 * cache went without) changes nothing in the result. */
#include "allocator.h"
#include "busy_game.h"
#include "support.h"

/* Gives a digest of what it made, or 0 with the error set, and frees all that it took. */
typedef uint64_t errand_fn(ps_error *error);

static ps_assets *assets;
static ps_snapshot *snapshot;

static void fail_each_allocation(errand_fn *errand) {
    allocator = (test_allocator){0};
    const uint64_t wanted = errand(NULL);
    const int64_t calls = allocator.calls;
    assert_int_not_equal(wanted, 0);
    int64_t errors = 0;
    for (int64_t i = 0; i < 2 * calls; i++) {
        ps_error error = {0};
        allocator = (test_allocator){.fail_at = i / 2 + 1, .for_good = i % 2};
        const uint64_t seen = errand(&error);
        const int64_t leaked = allocator.blocks;
        allocator.fail_at = 0;
        if (leaked || (seen ? seen != wanted : error.status != PS_ERROR_MEMORY))
            fail_msg("allocation %d of %d: %d blocks leaked, %s", (int)(i / 2 + 1), (int)calls,
                     (int)leaked, seen ? "no error" : error.cause);
        errors += !seen;
    }
    assert_true(errors > calls);
}

static uint64_t finish(ps_world *world, bool ok) {
    const uint64_t hash = ok ? ps_world_hash(world) | 1 : 0;
    ps_world_destroy(world);
    return hash;
}

static uint64_t build_and_start(ps_error *error) {
    ps_assets *own = busy_assets(error);
    ps_world *world = own ? busy_world(own, "busy", 1, error) : NULL;
    const uint64_t hash = finish(world, world != NULL);
    ps_assets_destroy(own);
    return hash;
}

/* Frame 77 edits the terrain and frame 80 changes room. */
static uint64_t restore_and_step(ps_error *error) {
    ps_world *world = busy_world(assets, "steady", 1, error);
    return finish(world,
                  world && ps_world_restore(world, snapshot, error) && busy_steps(world, 5, error));
}

static uint64_t restore_and_draw(ps_error *error) {
    ps_world *world = busy_world(assets, "steady", 1, error);
    const uint64_t picture =
        world && ps_world_restore(world, snapshot, error) ? busy_picture(world, error) : 0;
    ps_world_destroy(world);
    return picture;
}

static uint64_t save_and_go_back(ps_error *error) {
    ps_world *world = busy_world(assets, "busy", 1, error);
    ps_snapshot *saved = world && busy_steps(world, 2, error) ? ps_world_save(world, error) : NULL;
    const bool ok = saved && busy_steps(world, 2, error) && ps_world_restore(world, saved, error);
    ps_snapshot_destroy(saved);
    return finish(world, ok);
}

TEST(while_building_assets) { fail_each_allocation(build_and_start); }
TEST(while_restoring_and_stepping) { fail_each_allocation(restore_and_step); }
TEST(while_drawing) { fail_each_allocation(restore_and_draw); }
TEST(while_saving) { fail_each_allocation(save_and_go_back); }

TEST(a_world_that_ran_out_of_memory_is_whole_again_after_a_restore) {
    const uint64_t wanted = restore_and_step(NULL);
    int32_t mended = 0;
    for (bool failing = true; failing; mended++) {
        ps_world *world = busy_world(assets, "steady", 1, NULL);
        allocator = (test_allocator){.fail_at = mended + 1, .for_good = true};
        (void)(ps_world_restore(world, snapshot, NULL) && busy_steps(world, 5, NULL));
        failing = allocator.calls > mended;
        allocator.fail_at = 0;
        const bool ok = ps_world_restore(world, snapshot, NULL) && busy_steps(world, 5, NULL);
        assert_int_equal(finish(world, ok), wanted);
    }
    assert_true(mended > 20);
}

TEST(a_steady_frame_allocates_nothing) {
    ps_world *world = busy_world(assets, "steady", 1, NULL);
    assert_true(busy_steps(world, 600, NULL) && busy_picture(world, NULL));
    ps_snapshot *saved = ps_world_save(world, NULL);
    allocator.calls = 0;
    assert_true(busy_steps(world, 300, NULL) && busy_picture(world, NULL));
    assert_true(ps_world_restore(world, saved, NULL));
    assert_int_equal(allocator.calls, 0);
    ps_snapshot_destroy(saved);
    ps_world_destroy(world);
}

static int prepare(void **state) {
    (void)state;
    assets = busy_assets(NULL);
    ps_world *world = busy_world(assets, "busy", 1, NULL);
    snapshot = busy_steps(world, 76, NULL) ? ps_world_save(world, NULL) : NULL;
    ps_world_destroy(world);
    return snapshot == NULL;
}

static int tidy(void **state) {
    (void)state;
    ps_snapshot_destroy(snapshot);
    ps_assets_destroy(assets);
    return 0;
}

int test_memory(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_building_assets),
        cmocka_unit_test(while_restoring_and_stepping),
        cmocka_unit_test(while_drawing),
        cmocka_unit_test(while_saving),
        cmocka_unit_test(a_world_that_ran_out_of_memory_is_whole_again_after_a_restore),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, prepare, tidy);
}
