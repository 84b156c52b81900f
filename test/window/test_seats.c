/* Several players, on one keyboard and on SDL's virtual pads. */
#include "driver.h"

#define TWO YARD "spawn player q x=200 y=136 seat=2\n"

static void seat_has(int32_t seat, SDL_Joystick *pad) {
    const psi_pad *found = psi_pad_of(&window->controls.pads, seat - 1);
    assert_int_equal(found ? found->id : -1, pad ? SDL_JoystickInstanceID(pad) : -1);
}

TEST(two_players_share_the_keyboard) {
    play(TWO, "out.scene");
    assert_has(window->playback.notice, "Player 2: Left and Right run, Enter jumps.");
    hold(SDL_SCANCODE_LEFT, 10);
    assert_true(named("p")->x == 40 && named("q")->x < 200);
    tap(SDL_SCANCODE_RETURN);
    hold(SDL_SCANCODE_D, 10);
    assert_true(named("p")->x > 40 && named("p")->y == 136 && named("q")->y < 136);
    assert_replays();
    assert_has(read_text("out.scene"), "at 1 hold 2:left\n");
}

TEST(a_seat_that_is_set_in_play_gets_its_keys) {
    play(YARD "at 2 set p.seat 4\n", NULL);
    tick(2);
    notice_files();
    hold(SDL_SCANCODE_D, 5);
    assert_int_equal(named("p")->x, 40);
    hold(SDL_SCANCODE_KP_6, 5);
    assert_true(named("p")->x > 40);
}

TEST(without_seats_every_pad_drives_the_first) {
    play(YARD, "out.scene");
    plug("one");
    SDL_Joystick *second = plug("two");
    push_stick(second, 20000);
    tick(20);
    assert_true(named("p")->vx == field("p", "run"));
    assert_replays();
    assert_null(strstr(read_text("out.scene"), "tilt"));
    assert_null(strstr(read_text("out.scene"), "plug"));
}

TEST(each_pad_drives_its_own_seat) {
    play(TWO, NULL);
    SDL_Joystick *first = plug("one"), *second = plug("two"), *spare = plug("three");
    tap_button(spare, SDL_CONTROLLER_BUTTON_A);
    push_stick(second, -32768);
    tick(5);
    assert_true(named("p")->x == 40 && named("p")->y == 136 && named("q")->x < 200);
    tap_button(first, SDL_CONTROLLER_BUTTON_A);
    unplug(second);
    tick(10);
    assert_true(named("p")->y < 136 && named("q")->y == 136 && named("q")->vx == 0);
    seat_has(2, NULL);
    tap_button(spare, SDL_CONTROLLER_BUTTON_X);
    seat_has(2, spare);
}

TEST(a_pad_comes_back_to_its_seat) {
    test_game.seats = 3;
    play(YARD, NULL);
    SDL_Joystick *first = plug("one"), *second = plug("two");
    unplug(first);
    unplug(second);
    seat_has(3, plug("newcomer"));
    seat_has(2, second = plug("two"));
    seat_has(1, plug("one"));
    unplug(second);
    seat_has(2, plug("replacement"));
}

TEST(pads_and_sticks_replay_and_rewind) {
    play(YARD "spawn player q x=100 y=136 seat=2 analog=true\nspawn front f\n", "out.scene");
    plug("one");
    tick(2);
    SDL_Joystick *second = plug("two");
    push_stick(second, 12000);
    tick(10);
    assert_true(named("q")->vx == field("q", "run") / 4 && field("f", "pads") == 2);
    for (int16_t tremble = -700; tremble <= 700; tremble += 100) {
        push_stick(second, (int16_t)(12000 + tremble));
        tick(4);
    }
    push_stick(second, 31000);
    tick(10);
    assert_true(named("q")->vx == field("q", "run"));
    unplug(second);
    tick(3);
    assert_true(field("f", "pads") == 1);
    assert_replays();
    assert_has(read_text("out.scene"), "at 3 plug 2\nat 3 tilt 2:right 0.25\n"
                                       "at 73 hold 2:right\nat 73 tilt 2:right 0\n"
                                       "at 83 unplug 2\nat 83 release 2:right\n");
}

TEST(a_pad_rumbles_in_play_and_not_in_a_replay) {
    play(TWO "spawn front f\nat 2 set f.ask rumble\n", NULL);
    SDL_Joystick *first = plug("one"), *second = plug("two");
    tick(3);
    assert_int_equal(rumble_of(first), 0);
    assert_int_equal(rumble_of(second), UINT16_MAX / 2);
    SDL_JoystickRumble(second, 0, 0, 0);
    psi_playback_seek(&window->playback, 0);
    tick(3);
    assert_int_equal(rumble_of(second), 0);
}

/* Presses, taps and stick moves at random, through hit-stops and with the game looking or not. */
TEST(any_play_replays) {
    static const SDL_Scancode keys[] = {SDL_SCANCODE_A, SDL_SCANCODE_SPACE, SDL_SCANCODE_RIGHT,
                                        SDL_SCANCODE_RETURN};
    play(YARD "spawn player q x=100 y=136 seat=2 analog=true\nspawn front f stutters=true\n",
         "out.scene");
    plug("one");
    SDL_Joystick *pad = plug("two");
    uint64_t random = 7;
    for (int32_t i = 0; i < 900; i++) {
        const uint64_t choice = psi_next_random(&random);
        if (choice >> 8 & 1)
            key_up(keys[choice % 4]);
        else
            key_down(keys[choice % 4]);
        if (i % 5 == 0) push_stick(pad, (int16_t)((int32_t)(choice >> 48) - 32768));
        if (i % 97 == 0) draw();
        if (i % 53 == 0) unplug(pad), pad = plug("two");
        tick((int32_t)(choice >> 9 & 1));
    }
    assert_true(field("f", "presses") > 20);
    assert_replays();
}

static uint32_t actions_of(int32_t seat, const char *name) {
    psi_trigger trigger;
    assert_true(psi_trigger_named(name, &trigger, NULL));
    return psi_actions_of(&window->controls.bindings, seat - 1, trigger);
}

enum { LEFT = 1, JUMP = 16, USE = 32 };

TEST(a_game_binds_each_seat) {
    test_game.seats = 2;
    test_game.bindings = (const ps_binding[]){
        {"2:use", "M"}, {"use", "Return, pad:x"}, {"2:jump", "W, pad:b"}, {"1:left", "Q"}, {0}};
    play(YARD, NULL);
    assert_int_equal(window->controls.bindings.count, 6);
    assert_true(actions_of(1, "Return") == USE && !actions_of(2, "Return"));
    assert_true(actions_of(2, "M") == USE && actions_of(2, "pad:x") == USE);
    assert_true(actions_of(2, "W") == JUMP && !actions_of(1, "W"));
    assert_true(actions_of(1, "pad:a") == JUMP && !actions_of(2, "pad:a"));
    assert_true(actions_of(1, "pad:dpleft") == LEFT && !actions_of(1, "A"));
}

TEST(the_menu_moves_keys_and_pads_between_seats) {
    play(TWO, NULL);
    SDL_Joystick *first = plug("one"), *second = plug("two");
    open_controls_page();
    tap(SDL_SCANCODE_RIGHT);
    tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_RETURN);
    draw();
    tap_button(first, SDL_CONTROLLER_BUTTON_A);
    seat_has(2, first);
    seat_has(1, second);
    tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_Z);
    assert_string_equal(read_text(window->controls_path),
                        "version 2\n2:left = Z, pad:dpleft, pad:leftx-\n");
    close_window();
    play(TWO, NULL);
    assert_true(actions_of(2, "Z") == LEFT && !actions_of(1, "Z") && actions_of(1, "Space"));
    close_window();
    play(YARD, NULL);
    assert_string_equal(window->playback.trouble, "");
    assert_int_equal(actions_of(1, "Z"), JUMP);
}

static void play_with_controls(const char *controls) {
    if (!window) play(TWO, NULL);
    write_text(window->controls_path, controls);
    close_window();
    play(TWO, NULL);
}

TEST(each_version_of_the_controls_opens_or_is_left_alone) {
    play_with_controls("left = Left, pad:x\njump = J, Left Shift, pad:a\n");
    assert_true(actions_of(1, "Left") == LEFT && !actions_of(2, "Left"));
    assert_int_equal(actions_of(1, "J"), JUMP);
    play_with_controls("version 2\nleft = Q\n2:jump = K\n4:jump = L\n");
    assert_true(actions_of(1, "Q") == LEFT && actions_of(2, "K") == JUMP);
    play_with_controls("version 3\nleft = Q\n");
    assert_has(window->playback.notice, "controls.txt:1: a later version");
    psi_front_reset_bindings(window);
    assert_string_equal(read_text(window->controls_path), "version 3\nleft = Q\n");
}

int test_seats(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(two_players_share_the_keyboard),
        WINDOW_TEST(a_seat_that_is_set_in_play_gets_its_keys),
        WINDOW_TEST(without_seats_every_pad_drives_the_first),
        WINDOW_TEST(each_pad_drives_its_own_seat),
        WINDOW_TEST(a_pad_comes_back_to_its_seat),
        WINDOW_TEST(pads_and_sticks_replay_and_rewind),
        WINDOW_TEST(a_pad_rumbles_in_play_and_not_in_a_replay),
        WINDOW_TEST(any_play_replays),
        WINDOW_TEST(a_game_binds_each_seat),
        WINDOW_TEST(the_menu_moves_keys_and_pads_between_seats),
        WINDOW_TEST(each_version_of_the_controls_opens_or_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
