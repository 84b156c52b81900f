/* Keys, controllers, the mouse, and sound. */
#include "driver.h"

TEST(a_tap_between_two_frames_is_not_lost) {
    play(YARD, NULL);
    tap(SDL_SCANCODE_SPACE);
    tick(1);
    assert_true(named("p")->y < 136);
}

TEST(an_action_is_held_while_any_of_its_keys_is) {
    play(YARD, NULL);
    key_down(SDL_SCANCODE_D);
    hold(SDL_SCANCODE_RIGHT, 2);
    tick(20);
    assert_true(named("p")->vx == field("p", "run"));
    key_up(SDL_SCANCODE_D);
    tick(20);
    assert_true(named("p")->vx == 0);
}

TEST(a_key_that_the_game_binds_is_not_the_windows) {
    play(YARD, NULL);
    psi_bindings_rebind(&window->controls.bindings, 0, 4, (psi_trigger){PSI_KEY, SDL_SCANCODE_P});
    hold(SDL_SCANCODE_P, 3);
    assert_false(window->playback.paused);
    assert_true(named("p")->y < 136);
}

TEST(a_controller_can_come_and_go) {
    play(YARD, NULL);
    SDL_Joystick *pad = plug("one");
    push_stick(pad, 6000);
    tick(10);
    assert_int_equal(named("p")->x, 40);
    push_stick(pad, 30000);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    pump();
    tick(10);
    assert_true(named("p")->x > 45 && named("p")->y < 136);
    unplug(pad);
    tick(90);
    assert_true(named("p")->vx == 0 && named("p")->x < 200);
}

TEST(the_mouse_is_in_room_coordinates) {
    play("room 2000 180\nspawn body far x=1500 y=80\nspawn marker m\n", NULL);
    point_at(1480, 33);
    mouse_button(SDL_BUTTON_LEFT, true);
    tick(1);
    assert_int_equal(named("m")->x, 1480);
    assert_int_equal(named("m")->y, 33);
}

TEST(new_bindings_outlast_the_window_until_they_are_reset) {
    play(YARD, NULL);
    open_controls_page();
    tap(SDL_SCANCODE_RETURN);
    draw();
    tap(SDL_SCANCODE_COMMA);
    assert_string_equal(read_text(window->controls_path), "left = Comma, pad:dpleft, pad:leftx-\n");
    close_window();

    play(YARD, NULL);
    hold(SDL_SCANCODE_LEFT, 5);
    assert_int_equal(named("p")->x, 40);
    hold(SDL_SCANCODE_COMMA, 5);
    assert_true(named("p")->x < 40);
    open_controls_page();
    tap(SDL_SCANCODE_UP);
    tap(SDL_SCANCODE_UP);
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(read_text(window->controls_path), "");
    assert_true(
        psi_is_bound(&window->controls.bindings, (psi_trigger){PSI_KEY, SDL_SCANCODE_LEFT}));
}

TEST(a_bad_line_of_bindings_is_named_and_costs_no_other) {
    play(YARD, NULL);
    write_text(window->controls_path,
               "\xef\xbb\xbf# mine\r\nleft = Lefft\r\n\tJUMP=j ,\tleft shift\r\n");
    close_window();
    play(YARD, NULL);
    assert_has(window->playback.notice, "controls.txt:2: unknown key or button 'Lefft'");
    assert_true(
        psi_is_bound(&window->controls.bindings, (psi_trigger){PSI_KEY, SDL_SCANCODE_LEFT}));
    hold(SDL_SCANCODE_LSHIFT, 2);
    assert_true(named("p")->y < 136);
}

TEST(every_name_of_a_trigger_reads_back) {
    for (psi_trigger it = {0}; it.kind <= PSI_PAD_ABOVE; it.kind++) {
        int32_t names = 0;
        for (it.code = 0; it.code < SDL_NUM_SCANCODES; it.code++) {
            char name[PSI_TRIGGER_NAME_SIZE], again[PSI_TRIGGER_NAME_SIZE];
            psi_trigger found;
            psi_name_trigger(it, name);
            if (!*name) continue;
            assert_null(strchr(name, ','));
            assert_true(psi_trigger_named(name, &found, NULL));
            psi_name_trigger(found, again);
            assert_string_equal(again, name);
            names++;
        }
        assert_true(names > 0);
    }
}

static void write_chirp(void) {
    static const char wave[44 + 8000] =
        "RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0"
        "\1\0\x08\0data\x40\x1f\0\0";
    assert_true(psi_write_file("chirp.wav", wave, sizeof wave, NULL));
}

TEST(sound_plays_and_changes_nothing) {
    write_chirp();
    play(YARD "spawn chirper c\nframes 3\n", NULL);
    tick(3);
    assert_true(window->sound.mixer.serial == 3 && Mix_PlayingMusic());
    assert_true(hash() == headless_hash("test.scene"));
    tap(SDL_SCANCODE_COMMA);
    assert_int_equal(window->sound.mixer.serial, 3);
}

TEST(with_no_audio_device_it_plays_silently) {
    write_chirp();
    setenv("SDL_AUDIODRIVER", "none", 1);
    play(YARD "spawn chirper c\n", NULL);
    tick(3);
    notice_files();
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    assert_true(window->sound.tried && !window->sound.open);
    assert_int_equal(frame(), 3);
    assert_string_equal(window->playback.trouble, "");
}

TEST(a_missing_sound_is_named) {
    play(YARD "spawn chirper c\n", NULL);
    tick(3);
    notice_files();
    assert_has(window->playback.trouble, "chirp.wav: cannot play");
    assert_false(window->playback.paused);
}

int test_controls(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_tap_between_two_frames_is_not_lost),
        WINDOW_TEST(an_action_is_held_while_any_of_its_keys_is),
        WINDOW_TEST(a_key_that_the_game_binds_is_not_the_windows),
        WINDOW_TEST(a_controller_can_come_and_go),
        WINDOW_TEST(the_mouse_is_in_room_coordinates),
        WINDOW_TEST(new_bindings_outlast_the_window_until_they_are_reset),
        WINDOW_TEST(a_bad_line_of_bindings_is_named_and_costs_no_other),
        WINDOW_TEST(every_name_of_a_trigger_reads_back),
        WINDOW_TEST(sound_plays_and_changes_nothing),
        WINDOW_TEST(with_no_audio_device_it_plays_silently),
        WINDOW_TEST(a_missing_sound_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
