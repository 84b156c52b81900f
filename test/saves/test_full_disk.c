/* A recording whose disk fills up. */
#include "support.h"

TEST(a_recording_keeps_every_whole_frame_wherever_a_write_fails) {
    play(YARD, "out.scene");
    psi_playback *playback = &window->playback;
    point_at(0, 0); /* an open file has the last frame's mouse, even where that went unread */
    for (int64_t room = 40; room < 100; room++) {
        uint64_t hashes[20];
        playback->recording.path = "out.scene";
        playback->paused = false;
        psi_playback_restart(playback, false);
        limit_files((int64_t)strlen(YARD) + room);
        while (!playback->paused) {
            hashes[frame()] = hash();
            if (frame()) tap(frame() % 3 ? SDL_SCANCODE_RIGHT : SDL_SCANCODE_SPACE);
            tick(1);
        }
        limit_files(-1);
        char words[64];
        snprintf(words, sizeof words, "recording stopped after frame %d\n", frame() - 1);
        assert_has(playback->trouble, words);
        assert_true(headless_hash("out.scene") == hashes[frame() - 1]);
    }
    const size_t size = strlen(read_text("out.scene"));
    hold(SDL_SCANCODE_LEFT, 3);
    assert_false(close_window());
    assert_int_equal(strlen(read_text("out.scene")), size);
}

int test_full_disk(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_recording_keeps_every_whole_frame_wherever_a_write_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
