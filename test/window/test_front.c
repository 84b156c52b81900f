/* A game's own front: its requests, Escape, rebinding, and the window in its language. */
#include "app/translate.h"
#include "driver.h"

#define FRONT YARD "spawn front f\n"

static const ps_binding owns_escape[] = {{"jump", "Escape, Space, pad:start"}, {0}};

TEST(a_game_quits_in_play_and_its_replay_runs_on) {
    play(FRONT "at 5 set f.ask quit\n", "out.scene");
    hold(SDL_SCANCODE_RIGHT, 9);
    assert_true(window->done);
    assert_int_equal(frame(), 5);
    assert_replays();
    play(FRONT "at 5 set f.ask quit\nat 9 hold right\n", NULL);
    tick(9);
    assert_false(window->done);
    assert_true(hash() == headless_hash("test.scene"));
}

TEST(a_game_goes_full_screen_and_knows_it) {
    play(YARD "spawn front f ask=full\nat 2 set f.ask full\nat 4 set f.ask windowed\n",
         "out.scene");
    tick(4);
    assert_true(field("f", "full") == 1);
    tick(1);
    assert_true(field("f", "full") == 0);
    tap(SDL_SCANCODE_F11);
    tick(1);
    assert_true(field("f", "full") == 1);
    assert_replays();
}

TEST(a_game_that_binds_escape_has_it) {
    test_game.bindings = owns_escape;
    play(FRONT "at 3 set f.ask menu\n", NULL);
    tap(SDL_SCANCODE_ESCAPE);
    tick(1);
    tap_button(plug("one"), SDL_CONTROLLER_BUTTON_START);
    tick(9);
    assert_true(field("f", "presses") == 2 && frame() == 3 && window->menu.page);
    tap(SDL_SCANCODE_ESCAPE);
    tick(1);
    assert_true(field("f", "presses") == 2 && !window->menu.page);
    SDL_SetModState(KMOD_LSHIFT);
    tap(SDL_SCANCODE_ESCAPE);
    assert_true(window->menu.page);
}

TEST(a_game_that_fails_gives_escape_back) {
    test_game.bindings = owns_escape;
    play(FRONT "at 1 set f.ask name\n", NULL);
    tick(1);
    assert_has(window->playback.trouble, "ps_binding_name is for draw events only");
    tap(SDL_SCANCODE_ESCAPE);
    assert_true(window->menu.page);
}

TEST(a_draw_event_may_ask_for_nothing) {
    play(YARD "spawn front f quits_in_draw=true\n", NULL);
    assert_has(window->playback.trouble, "ps_quit is not allowed in a draw event");
    assert_false(window->done);
}

TEST(the_game_runs_on_with_no_input_while_it_rebinds) {
    play(FRONT "at 2 set f.ask rebind\n", "out.scene");
    key_down(SDL_SCANCODE_RIGHT);
    tick(22);
    assert_true(named("p")->vx == 0 && field("f", "waited") == 20);
    hold(SDL_SCANCODE_P, 3);
    assert_true(field("f", "waited") == 20 && field("f", "presses") == 0);
    hold(SDL_SCANCODE_P, 3);
    assert_true(field("f", "presses") == 1 && !window->playback.paused);
    char path[PSI_PATH_SIZE];
    memcpy(path, window->controls_path, sizeof path);
    assert_replays();
    assert_string_equal(read_text(path), "jump = P, pad:a\n");

    play_file("out.scene", NULL, (psi_course){0});
    tick(10);
    assert_true(field("f", "waited") == 8 && !window->rebinding.waiting);
}

TEST(escape_start_or_a_touch_ends_the_wait) {
    test_game.bindings = owns_escape;
    play(FRONT "at 1 set f.ask rebind\nat 2 set f.ask rebind\nat 3 set f.ask rebind\n"
               "at 4 set f.ask rebind\nat 5 set f.ask rebind\nat 6 set f.ask reset\n",
         NULL);
    SDL_Joystick *pad = plug("one");
    tick(1);
    tap(SDL_SCANCODE_ESCAPE);
    tick(1);
    tap_button(pad, SDL_CONTROLLER_BUTTON_START);
    tick(1);
    psi_window_event(window, &(SDL_Event){.user = {PSI_ACTION_DOWN, .code = 4}});
    tick(1);
    psi_window_event(window, &(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = 1, .state = 1,
                                                     .which = SDL_TOUCH_MOUSEID}});
    tick(1);
    assert_true(field("f", "waited") == 0 && field("f", "presses") == 0 && !window->menu.page);
    assert_int_equal(psi_file_info_of(window->controls_path).kind, PSI_NO_FILE);
    tap(SDL_SCANCODE_J);
    assert_string_equal(read_text(window->controls_path), "jump = J, Escape, pad:start\n");
    tick(1);
    assert_string_equal(read_text(window->controls_path), "");
}

TEST(a_game_gives_a_seat_a_pad) {
    test_game.seats = 2;
    play(FRONT "at 1 set f.ask pad\n", NULL);
    SDL_Joystick *pad = plug("one");
    tick(1);
    tap(SDL_SCANCODE_J);
    assert_true(window->rebinding.waiting);
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    assert_true(psi_pad_of(&window->controls.pads, 1) && !psi_pad_of(&window->controls.pads, 0));
}

TEST(a_binding_is_named_for_the_device_in_use) {
    play(FRONT, NULL);
    assert_string_equal(drawn_names[PS_LAST_USED].text, "Space");
    assert_string_equal(drawn_names[PS_PAD].text, "Pad A");
    SDL_Joystick *pad = plug("one");
    psi_front_rebind(window, 0, 4);
    push_stick(pad, -30000);
    draw();
    assert_string_equal(drawn_names[PS_LAST_USED].text, "Stick left");
    assert_string_equal(drawn_names[PS_KEYBOARD].text, "Space");
    unplug(pad);
    draw();
    assert_string_equal(drawn_names[PS_LAST_USED].text, "Space");

    ps_world *unseen = psi_scene_start(&window->playback.loaded_scene->scene, false, NULL);
    assert_true(ps_world_draw(unseen, (ps_rect){0, 0, 1, 1}, (uint8_t[4]){0}, NULL));
    ps_world_destroy(unseen);
    assert_string_equal(drawn_names[PS_PAD].text, "Pad A");
}

TEST(the_menu_keeps_two_volumes) {
    play(YARD, NULL);
    tap(SDL_SCANCODE_ESCAPE);
    tap(SDL_SCANCODE_UP);
    tap(SDL_SCANCODE_UP);
    tap(SDL_SCANCODE_RIGHT);
    for (int32_t i = 0; i < 3; i++) tap(SDL_SCANCODE_LEFT);
    tap(SDL_SCANCODE_RETURN);
    assert_true(window->sound.volumes[PS_MUSIC_BUS] == 0);
    tap(SDL_SCANCODE_RETURN);
    draw();
    click(window->ui.w / 2 + 23, window->ui.h / 2 + 40); /* the second cell of sound's bar */
    close_window();
    play(YARD, NULL);
    assert_true(window->sound.volumes[PS_MUSIC_BUS] == 0.7);
    assert_true(window->sound.volumes[PS_SOUND_BUS] == 0.2);
}

static const char *reply;

static const char *in_french(ps_world *world, const char *english) {
    (void)world;
    if (strcmp(english, "Saved %s") == 0) return reply;
    return strcmp(english, "Space") == 0 ? "Espace" : NULL;
}

TEST(notices_and_names_are_translated) {
    static const char *const unusable[] = {"%d",   "%s %s", "%n%s",   "fini",
                                           "%s %", "%1$s",  "%9999s", "\xe9 %s"};
    test_game.translate = in_french;
    play(FRONT, NULL);
    assert_string_equal(drawn_names[PS_KEYBOARD].text, "Espace");
    reply = "100%% enregistré : %s";
    psi_playback_save_replay(&window->playback);
    assert_string_equal(window->playback.notice, "100% enregistré : test-1.scene");
    for (size_t i = 0; i < PSI_COUNT(unusable); i++) {
        reply = unusable[i];
        psi_playback_say(&window->playback, "Saved %s", "x");
        assert_string_equal(window->playback.notice, "Saved x");
    }
}

static const char *by_chance(ps_world *world, const char *english) {
    return ps_frame(world) && ps_random(world) > 0.5 ? english : NULL;
}

TEST(translating_cannot_change_the_simulation) {
    test_game.translate = by_chance;
    play(YARD, NULL);
    tick(1);
    const uint64_t before = hash();
    tap(SDL_SCANCODE_ESCAPE);
    draw();
    notice_files();
    assert_true(hash() == before);
    assert_has(window->playback.trouble, "ps_random is not allowed");
}

static char *manual;
static int32_t asked;

static const char *look_in_manual(ps_world *world, const char *english) {
    (void)world;
    char quoted[200];
    snprintf(quoted, sizeof quoted, "`%s`", english);
    /* Letters, the game's own action and a pad's short names are not listed one by one. */
    if (strlen(english) > 2 && strcmp(english, "grab") != 0 && !strstr(manual, quoted))
        fail_msg("docs/front.md does not list %s", quoted);
    asked++;
    return NULL;
}

TEST(the_manual_lists_the_menus_texts) {
    manual = psi_read_text(getenv("FRONT_MANUAL"), NULL);
    assert_non_null(manual);
    test_game.translate = look_in_manual;
    test_game.seats = 2;
    play(YARD, NULL);
    tap(SDL_SCANCODE_ESCAPE);
    draw();
    tap(SDL_SCANCODE_ESCAPE);
    open_controls_page();
    for (int32_t row = 0; row < 2; row++) {
        tap(SDL_SCANCODE_DOWN);
        tap(SDL_SCANCODE_RETURN);
        draw();
        tap(SDL_SCANCODE_ESCAPE);
    }
    assert_true(asked > 50);
    close_window();
    free(manual);
}

int test_front(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_game_quits_in_play_and_its_replay_runs_on),
        WINDOW_TEST(a_game_goes_full_screen_and_knows_it),
        WINDOW_TEST(a_game_that_binds_escape_has_it),
        WINDOW_TEST(a_game_that_fails_gives_escape_back),
        WINDOW_TEST(a_draw_event_may_ask_for_nothing),
        WINDOW_TEST(the_game_runs_on_with_no_input_while_it_rebinds),
        WINDOW_TEST(escape_start_or_a_touch_ends_the_wait),
        WINDOW_TEST(a_game_gives_a_seat_a_pad),
        WINDOW_TEST(a_binding_is_named_for_the_device_in_use),
        WINDOW_TEST(the_menu_keeps_two_volumes),
        WINDOW_TEST(notices_and_names_are_translated),
        WINDOW_TEST(translating_cannot_change_the_simulation),
        WINDOW_TEST(the_manual_lists_the_menus_texts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
