/* Two worlds on two threads, sharing assets and a snapshot. It is meant for ThreadSanitizer. */
#include "busy_game.h"
#include "support.h"

#include <pthread.h>

typedef struct {
    const ps_assets *assets;
    const ps_snapshot *shared;
    uint64_t seed;
    uint64_t digest; /* 0 after a failure */
} game_run;

static void *play(void *argument) {
    game_run *run = argument;
    ps_world *world = busy_world(run->assets, "busy", run->seed, NULL);
    uint64_t digest = 0;
    bool ok = world != NULL;
    for (int32_t round = 0; ok && round < 8; round++) {
        ok = busy_steps(world, 45, NULL);
        digest = psi_mix(psi_mix(digest, ps_world_hash(world)), busy_picture(world, NULL));
        ps_snapshot_destroy(ps_world_save(world, NULL));
        if (ok && round % 2) ok = ps_world_restore(world, run->shared, NULL);
    }
    ps_world_destroy(world);
    run->digest = ok ? digest : 0;
    return NULL;
}

TEST(two_worlds_at_once_give_what_each_gives_alone) {
    ps_assets *assets = busy_assets(NULL);
    ps_world *source = busy_world(assets, "busy", 9, NULL);
    assert_true(busy_steps(source, 30, NULL));
    ps_snapshot *shared = ps_world_save(source, NULL);
    ps_world_destroy(source);

    /* Together first, so that anything filled in on first use is raced for. */
    game_run runs[] = {{assets, shared, 1, 0}, {assets, shared, 2, 0}};
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play, &runs[i]), 0);
    for (size_t i = 0; i < 2; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (size_t i = 0; i < 2; i++) {
        game_run alone = runs[i];
        play(&alone);
        assert_int_not_equal(alone.digest, 0);
        assert_int_equal(runs[i].digest, alone.digest);
    }
    assert_int_not_equal(runs[0].digest, runs[1].digest);
    ps_snapshot_destroy(shared);
    ps_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_worlds_at_once_give_what_each_gives_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
