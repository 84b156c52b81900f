/* When the player's save is read and written, and what becomes of one that is at fault. */
#include "support.h"

#define SAVE DATA "save.txt"

static void put_save(const char *text) {
    psi_make_folder("pixelstep");
    psi_make_folder(DATA);
    write_text(SAVE, text);
}

static size_t count_files(void) {
    psi_paths names = {0};
    assert_true(psi_list_folder(DATA, &names, NULL));
    const size_t count = names.count;
    psi_paths_free(&names);
    return count;
}

TEST(values_outlast_the_run_with_those_that_the_game_never_reads) {
    play_game(KEEPER, NULL);
    tick(3);
    assert_true(close_window());
    assert_int_equal(count_files(), 0);
    put_save(SAVE_OF("saved old \"kept\"\n"));
    play_game(KEEPER " counts_runs=true", NULL);
    assert_string_equal(read_text(SAVE), SAVE_OF("saved old \"kept\"\nsaved runs 1\n"));
    hold(SDL_SCANCODE_SPACE, 1);
    assert_true(close_window());
    play_game(KEEPER " counts_runs=true", NULL);
    assert_true(field("k", "coins") == 1);
    assert_string_equal(read_text(SAVE),
                        SAVE_OF("saved coins 1\nsaved old \"kept\"\nsaved runs 2\n"));
}

TEST(a_recording_has_its_own_values_even_when_it_is_taken_over) {
    put_save(SAVE_OF("saved coins 5\n"));
    play_game(KEEPER, "out.scene");
    press(SDL_SCANCODE_SPACE);
    const uint64_t played = hash();
    close_window();
    assert_has(read_text("out.scene"), "start cellar\nsaved coins 5\n");

    put_save("not even a save");
    play_file("out.scene", NULL, (psi_course){0});
    tick(5);
    assert_true(hash() == played);
    press(SDL_SCANCODE_SPACE);
    assert_true(ps_saved_number(world(), "coins", 0) == 7);
    tap(SDL_SCANCODE_F5);
    assert_true(ps_saved_number(world(), "coins", 0) == 5);
    assert_true(close_window());
    assert_string_equal(read_text(SAVE), "not even a save");
    assert_int_equal(count_files(), 1);
}

TEST(rewinding_writes_nothing_until_a_value_changes_again) {
    play_game(KEEPER, NULL);
    tick(2);
    for (int32_t i = 0; i < 3; i++) press(SDL_SCANCODE_SPACE);
    psi_playback_seek(&window->playback, 0);
    tick(4);
    notice_files();
    assert_true(ps_saved_number(world(), "coins", 0) == 1);
    assert_has(read_text(SAVE), "coins 3");
    press(SDL_SCANCODE_RIGHT);
    assert_has(read_text(SAVE), "coins 3");
    press(SDL_SCANCODE_SPACE);
    assert_has(read_text(SAVE), "coins 2");
}

TEST(starting_again_starts_from_the_save_and_reloading_from_the_old_values) {
    put_save(SAVE_OF("saved coins 5\n"));
    play_game(KEEPER, "out.scene");
    press(SDL_SCANCODE_SPACE);
    write_text("cellar.scene", KEEPER " counts_runs=true");
    notice_files();
    assert_true(field("k", "coins") == 5 && ps_saved_number(world(), "coins", 0) == 6);
    assert_true(ps_saved_number(world(), "runs", 0) == 1);
    assert_string_equal(read_text(SAVE), SAVE_OF("saved coins 6\n"));
    for (int32_t keep_edits = 0; keep_edits < 2; keep_edits++) {
        psi_playback_restart(&window->playback, keep_edits);
        assert_true(field("k", "coins") == 6 + keep_edits);
        press(SDL_SCANCODE_SPACE);
    }
    const uint64_t played = hash();
    assert_true(close_window());
    assert_string_equal(read_text(SAVE), SAVE_OF("saved coins 8\nsaved runs 2\n"));
    assert_true(headless_hash("out.scene") == played);
}

TEST(a_frame_that_fails_writes_nothing) {
    play_game(KEEPER " fails=true at=3", NULL);
    press(SDL_SCANCODE_SPACE);
    press(SDL_SCANCODE_SPACE);
    assert_false(close_window());
    assert_has(read_text(SAVE), "coins 1");
}

TEST(a_value_that_changes_in_every_frame_is_written_now_and_then_and_at_the_end) {
    play_game(KEEPER " ticks=true", NULL);
    tick(9);
    assert_has(read_text(SAVE), "time 1\n");
    notice_files();
    assert_has(read_text(SAVE), "time 9\n");
    tick(9);
    assert_true(close_window());
    assert_has(read_text(SAVE), "time 18\n");
}

TEST(a_file_as_an_editor_saves_it_reads_the_same) {
    put_save(
        "\xef\xbb\xbf\r\n# pixelstep save 1 \r\n\r\n  Saved\tcoins = 4 # mine\r\n# end\r\n\r\n");
    play_game(KEEPER, NULL);
    assert_true(field("k", "coins") == 4);
    assert_string_equal(window->playback.notice, "");
}

TEST(each_damaged_file_is_kept_under_a_name_of_its_own) {
    static const char *const damaged[] = {
        "",
        "\x89PNG",
        "# pixelstep save 1\nsaved coins 1",
        "# pixelstep save one\n# end\n",
        SAVE_OF("saved coins 3\nsaved name \"Ad\n"),
        SAVE_OF("saved coins 3\nsaved speed nan\n"),
        SAVE_OF("saved coins 3 4\n"),
        SAVE_OF("coins 3\n"),
        SAVE_OF("saved coins 3\n") "saved more 1\n",
    };
    char name[64];
    for (size_t i = 0; i < PSI_COUNT(damaged); i++) {
        put_save(damaged[i]);
        play_game(KEEPER, NULL);
        snprintf(name, sizeof name, "is kept as save.damaged-%zu.txt", i + 1);
        assert_has(window->playback.notice, name);
        assert_null(ps_saved_values(world())->name);
        press(SDL_SCANCODE_SPACE);
        assert_true(close_window());
        assert_string_equal(read_text(SAVE), SAVE_OF("saved coins 1\n"));
    }
    for (size_t i = 0; i < PSI_COUNT(damaged); i++) {
        snprintf(name, sizeof name, DATA "save.damaged-%zu.txt", i + 1);
        assert_string_equal(read_text(name), damaged[i]);
    }
}

TEST(a_file_that_is_cut_anywhere_gives_no_values) {
    static const char whole[] = SAVE_OF("saved coins 125\nsaved name \"# end\"\n");
    const psi_arguments arguments = {.game = &test_game};
    psi_save_file file;
    put_save("");
    for (size_t size = 0; size < sizeof whole; size++) {
        assert_true(psi_write_file(SAVE, whole, size, NULL));
        psi_save_file_open(&file, &arguments, "save.txt");
        assert_int_equal(psi_saved_count(file.values), size + 2 < sizeof whole ? 0 : 2);
        assert_true((file.fault.status == PS_OK) == (file.values != NULL));
        psi_save_file_close(&file);
    }
}

TEST(a_file_that_is_damaged_during_play_is_kept_too) {
    play_game(KEEPER, NULL);
    put_save("junk");
    press(SDL_SCANCODE_SPACE);
    assert_string_equal(read_text(DATA "save.damaged-1.txt"), "junk");
    assert_has(read_text(SAVE), "coins 1");
}

TEST(a_file_of_a_newer_version_is_left_alone) {
    static const char newer[] = "# pixelstep save 2\nanything\n";
    put_save(newer);
    play_game(KEEPER, NULL);
    assert_has(window->playback.notice, "Not loaded: save.txt: it has version 2");
    press(SDL_SCANCODE_SPACE);
    assert_has(window->playback.notice, "Not saved: save.txt: it has version 2");
    psi_playback_restart(&window->playback, false);
    assert_true(field("k", "coins") == 1);
    assert_false(close_window());
    assert_string_equal(read_text(SAVE), newer);
    assert_int_equal(count_files(), 1);
}

TEST(a_failed_write_keeps_the_old_file_and_is_tried_again) {
    put_save(SAVE_OF("saved coins 5\n"));
    play_game(KEEPER, NULL);
    limit_files(25);
    press(SDL_SCANCODE_SPACE);
    limit_files(-1);
    assert_has(window->playback.notice, "Not saved: save.txt: cannot write: File too large");
    assert_false(window->playback.paused);
    assert_string_equal(read_text(SAVE), SAVE_OF("saved coins 5\n"));
    assert_int_equal(count_files(), 1);
    notice_files();
    assert_has(read_text(SAVE), "coins 6");
    assert_true(close_window());
}

int test_play(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(values_outlast_the_run_with_those_that_the_game_never_reads),
        WINDOW_TEST(a_recording_has_its_own_values_even_when_it_is_taken_over),
        WINDOW_TEST(rewinding_writes_nothing_until_a_value_changes_again),
        WINDOW_TEST(starting_again_starts_from_the_save_and_reloading_from_the_old_values),
        WINDOW_TEST(a_frame_that_fails_writes_nothing),
        WINDOW_TEST(a_value_that_changes_in_every_frame_is_written_now_and_then_and_at_the_end),
        WINDOW_TEST(a_file_as_an_editor_saves_it_reads_the_same),
        WINDOW_TEST(each_damaged_file_is_kept_under_a_name_of_its_own),
        WINDOW_TEST(a_file_that_is_cut_anywhere_gives_no_values),
        WINDOW_TEST(a_file_that_is_damaged_during_play_is_kept_too),
        WINDOW_TEST(a_file_of_a_newer_version_is_left_alone),
        WINDOW_TEST(a_failed_write_keeps_the_old_file_and_is_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
