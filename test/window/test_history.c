/* The memory that rewinding takes. */
#include "driver.h"
#include "pixelstep/pixelstep.h"

TEST(a_tally_counts_each_block_once_in_any_order) {
    enum { BLOCKS = 300 };
    static char blocks[BLOCKS];
    size_t holders[BLOCKS] = {0}, bytes = 0;
    psi_tally tally = {0};
    uint64_t random = 3;
    for (int32_t turn = 0; turn < 20000; turn++) {
        const size_t which = psi_next_random(&random) % BLOCKS;
        tally.removing = holders[which] && psi_next_random(&random) % 3;
        const bool alone = tally.removing ? !--holders[which] : !holders[which]++;
        if (alone) bytes = tally.removing ? bytes - which : bytes + which;
        assert_true(psi_tally_block(&tally, &blocks[which], which) == alone);
        assert_int_equal(tally.bytes, bytes);
    }
    psi_tally_free(&tally);
}

/* The table of an 8,192 px square's chunks. */
enum { PLANE = 128 * 128 * sizeof(void *), SMALL = 32 << 10 };

TEST(snapshots_count_what_they_share_once) {
    static char text[300000];
    play("room 8192 8192\nsolid rect 0 99 99 9\nat 70 carve rect 0 99 1 1\n", NULL);
    const psi_history *history = psi_history_of(&window->playback);
    tick(60);
    assert_in_range(history->memory.bytes, 1, SMALL);
    tick(240);
    assert_in_range(history->memory.bytes, PLANE, PLANE + SMALL);
    ps_save_text(psi_world_of(&window->playback), "rooms", memset(text, 'x', sizeof text - 1));
    for (int32_t i = 0; i < 3; i++) {
        ps_save_number(psi_world_of(&window->playback), "visits", i);
        tick(60);
    }
    assert_in_range(history->memory.bytes, PLANE + sizeof text, PLANE + sizeof text + SMALL);
    psi_playback_seek(&window->playback, 10);
    psi_playback_take_over(&window->playback);
    assert_in_range(history->memory.bytes, 1, SMALL);
}

TEST(moving_ground_stays_under_the_cap_and_still_rewinds) {
    play("room 8192 8192\nspawn wave w x=0 y=99 w=32 h=32\n", NULL);
    psi_history *history = psi_history_of(&window->playback);
    history->most_bytes = 5 * PLANE;
    tick(200);
    const uint64_t early = hash();
    for (int32_t i = 0; i < 12; i++) {
        tick(60);
        assert_in_range(history->memory.bytes, history->keyframes.count * PLANE, 5 * PLANE);
    }
    psi_playback_seek(&window->playback, 200);
    assert_true(hash() == early);
}

int test_history(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_tally_counts_each_block_once_in_any_order),
        WINDOW_TEST(snapshots_count_what_they_share_once),
        WINDOW_TEST(moving_ground_stays_under_the_cap_and_still_rewinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
