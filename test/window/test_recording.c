/* What is played must come out the same from its recording. */
#include "driver.h"

#include <sys/wait.h>
#include <unistd.h>

TEST(a_recording_reads_as_a_scene_that_a_person_might_write) {
    play(YARD, "out.scene");
    point_at(100, 100);
    tick(2);
    hold(SDL_SCANCODE_RIGHT, 5);
    tap(SDL_SCANCODE_SPACE);
    tick(3);
    assert_true(close_window());
    assert_string_equal(read_text("out.scene"),
                        YARD "\nat 3 hold right\nat 8 release right\nat 8 press jump\nframes 10\n");
}

static void do_something(uint64_t roll) {
    static const SDL_Scancode keys[] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_SPACE,
                                        SDL_SCANCODE_Z, SDL_SCANCODE_N};
    const SDL_Scancode key = keys[(roll >> 8) % PSI_COUNT(keys)];
    const int32_t x = (int32_t)((roll >> 16) % 300), y = (int32_t)((roll >> 32) % 160);
    psi_history *history = psi_history_of(&window->playback);
    switch (roll % 16) {
    case 0: hold(SDL_SCANCODE_BACKSPACE, x % 4); break;
    case 1:
        psi_history_paint(
            history,
            (psi_edit){.shape = ps_shape_rect(x, y, 9, 9), .plane = PS_SOLID, .carve = x % 2},
            NULL);
        break;
    case 2: psi_history_place(history, named("p"), x, y, false, NULL); break;
    case 3:
    case 4: point_at(x, y); break;
    case 5:
    case 6: tap(key); break;
    case 7:
    case 8: key_down(key); break;
    default: key_up(key); break;
    }
}

TEST(any_play_replays_to_the_same_bits_while_open_and_after) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        uint64_t random = seed;
        play(YARD "spawn marker m\nat 20 set p.run 3\n", "out.scene");
        tick(30);
        for (int32_t i = 0; i < 200; i++) {
            do_something(psi_next_random(&random));
            tick(i % 3);
        }
        /* While the file is open it has the last frame's mouse, so have the game read that. */
        hold(SDL_SCANCODE_N, 1);
        const uint64_t played = hash();
        assert_true(headless_hash("out.scene") == played);
        assert_true(close_window());
        assert_true(headless_hash("out.scene") == played);
    }
}

TEST(an_edit_keeps_its_order_with_the_scenes_own_changes) {
    play(YARD "at 11 set p.x 200\n", "out.scene");
    tick(10);
    assert_true(
        psi_history_place(psi_history_of(&window->playback), named("p"), 90, 20, false, NULL));
    tick(3);
    assert_int_equal(named("p")->x, 200);
    const uint64_t played = hash();
    assert_true(close_window());
    assert_true(headless_hash("out.scene") == played);
}

TEST(a_recording_outlives_a_crash) {
    const pid_t child = fork();
    if (child == 0) {
        play(YARD "spawn fuse f at=30\n", "out.scene");
        tick(29);
        hold(SDL_SCANCODE_RIGHT, 10);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status));
    assert_has(read_text("out.scene"), "\nat 30 hold right\n");
    assert_has(read_text("out.scene"), "\nframes 30\n");
}

TEST(changes_that_the_play_never_reached_are_left_out) {
    play(YARD "at 50 set p.x 200\nat 60 expect p.x == 200\n", "out.scene");
    tick(10);
    const uint64_t played = hash();
    assert_has(read_text("out.scene"), "frames 50\n");
    close_window();
    assert_null(strstr(read_text("out.scene"), "200"));
    assert_true(headless_hash("out.scene") == played);
}

TEST(a_recording_that_cannot_be_written_stops_the_game_and_says_so) {
    play(YARD, "no folder/out.scene");
    tick(5);
    assert_has(window->playback.trouble, "out.scene");
    assert_true(window->playback.paused);
    assert_false(close_window());
}

int test_recording(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_recording_reads_as_a_scene_that_a_person_might_write),
        WINDOW_TEST(any_play_replays_to_the_same_bits_while_open_and_after),
        WINDOW_TEST(an_edit_keeps_its_order_with_the_scenes_own_changes),
        WINDOW_TEST(a_recording_outlives_a_crash),
        WINDOW_TEST(changes_that_the_play_never_reached_are_left_out),
        WINDOW_TEST(a_recording_that_cannot_be_written_stops_the_game_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
