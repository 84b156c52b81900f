/* Pausing, winding, taking over, reloading, the camera, and the player that a level is lent. */
#include "driver.h"
#include "level/images.h"

TEST(pause_step_and_speed) {
    play(YARD, NULL);
    tick(10);
    tap(SDL_SCANCODE_P);
    tick(10);
    assert_int_equal(frame(), 10);
    tap(SDL_SCANCODE_PERIOD);
    assert_int_equal(frame(), 11);
    tap(SDL_SCANCODE_P);
    tap(SDL_SCANCODE_MINUS);
    tick(10);
    assert_int_equal(frame(), 16);
    tap(SDL_SCANCODE_EQUALS);
    tap(SDL_SCANCODE_EQUALS);
    tick(10);
    assert_int_equal(frame(), 36);
    tap(SDL_SCANCODE_ESCAPE);
    tick(10);
    assert_int_equal(frame(), 36);
}

TEST(stepping_back_meets_every_state_again) {
    enum { FRAMES = 200 };
    static const SDL_Scancode keys[] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_SPACE};
    uint64_t hashes[FRAMES + 1] = {0}, seed = 7;
    play(YARD "at 70 carve rect 0 160 320 4\nat 120 set p.run 1\n", NULL);
    hashes[0] = hash();
    while (frame() < FRAMES) {
        const uint64_t roll = psi_next_random(&seed);
        if (roll % 3 == 0) key_down(keys[(roll >> 8) % 3]);
        if (roll % 4 == 0) key_up(keys[(roll >> 16) % 3]);
        tick(1);
        hashes[frame()] = hash();
    }
    for (int32_t back = FRAMES - 1; back >= 0; back--) {
        tap(SDL_SCANCODE_COMMA);
        assert_true(frame() == back && hash() == hashes[back]);
    }
    tap(SDL_SCANCODE_P);
    tick(FRAMES);
    assert_true(hash() == hashes[FRAMES]);
}

TEST(a_replay_stops_at_its_end_and_a_key_takes_over) {
    play(YARD "at 1 hold right\nframes 60\n", NULL);
    tick(100);
    assert_int_equal(frame(), 60);
    assert_true(hash() == headless_hash("test.scene"));
    hold(SDL_SCANCODE_BACKSPACE, 15);
    assert_int_equal(frame(), 30);
    const int32_t x = named("p")->x;
    hold(SDL_SCANCODE_LEFT, 40);
    assert_int_equal(frame(), 70);
    assert_true(named("p")->x < x);
}

TEST(a_failed_step_stops_the_game_and_can_be_wound_back) {
    play(YARD "spawn fuse f at=5 room=nowhere\n", NULL);
    tick(10);
    draw();
    assert_int_equal(frame(), 5);
    assert_has(window->playback.trouble, "nowhere");
    hold(SDL_SCANCODE_BACKSPACE, 1);
    assert_string_equal(window->playback.trouble, "");
    assert_false(close_window());
}

TEST(a_saved_file_reloads_and_a_broken_one_keeps_the_old) {
    write_text("extra.scene", "\n");
    play(YARD "include extra.scene\n", NULL);
    hold(SDL_SCANCODE_RIGHT, 40);
    const int32_t x = named("p")->x;
    write_text("extra.scene", "solid rectt 70 0 4 180\n");
    notice_files();
    assert_has(window->playback.trouble, "extra.scene:1:");
    assert_int_equal(named("p")->x, x);

    /* The new wall would have stopped the same input short. */
    write_text("extra.scene", "solid rect 70 0 4 180\n");
    notice_files();
    assert_string_equal(window->playback.trouble, "");
    assert_true(frame() == 40 && named("p")->x == x);
    hold(SDL_SCANCODE_LEFT, 90);
    assert_int_equal(named("p")->x, 74);
}

TEST(a_restart_keeps_to_the_room_that_the_player_has_reached) {
    play(YARD "spawn fuse f at=5 room=cellar\n", NULL);
    hold(SDL_SCANCODE_RIGHT, 9);
    psi_history_place(psi_history_of(&window->playback), named("q"), 30, 20, false, NULL);
    psi_playback_save_edits(&window->playback);
    tap(SDL_SCANCODE_F5);
    assert_true(frame() == 0 && named("q")->x == 30 && hash() == headless_hash("test-1.scene"));
    psi_playback_restart(&window->playback, false);
    assert_int_equal(named("p")->x, 40);
}

TEST(a_reload_leaves_the_player_in_the_room_that_they_reached) {
    play(YARD "spawn fuse f at=5 room=cellar\n", NULL);
    hold(SDL_SCANCODE_RIGHT, 20);
    const int32_t x = named("q")->x;
    write_text("test.scene", YARD "spawn fuse f\n");
    notice_files();
    assert_int_equal(named("q")->x, x);
    /* With none of the game's objects in it, the scene has no cellar. */
    write_text("test.scene", YARD);
    notice_files();
    assert_int_equal(named("p")->y, 136);
}

TEST(the_camera_does_not_shake_against_what_it_follows) {
    play("room 4000 400\nsolid rect 0 300 4000 100\nspawn body b x=600 y=284 walk=1.37\n", NULL);
    tick(100);
    draw();
    const int32_t offset = named("b")->x - window->framing.view.x;
    for (int32_t i = 0; i < 20; i++) {
        tick(1);
        draw();
        assert_int_equal(named("b")->x - window->framing.view.x, offset);
    }
}

/* A roof, and under it a floor that stops short of the right edge. */
static void write_cave(void) {
    ps_canvas canvas;
    assert_true(psi_canvas_init(&canvas, (ps_rect){0, 0, 240, 160}, 0, NULL));
    ps_draw_rect(&canvas, (ps_rect){0, 16, 240, 16}, UINT32_MAX);
    ps_draw_rect(&canvas, (ps_rect){0, 128, 160, 32}, UINT32_MAX);
    assert_true(psi_save_png("a cave.png", &canvas.image, NULL));
    free(canvas.image.rgba);
}

TEST(a_level_with_no_player_gets_one_that_comes_back_after_a_fall) {
    write_cave();
    play_file("a cave.png", "fall.scene", (psi_course){0});
    assert_int_equal(named("player")->y + named("player")->h, 128);
    key_down(SDL_SCANCODE_RIGHT);
    while (named("player")->y < 160 && frame() < 200) tick(1);
    key_up(SDL_SCANCODE_RIGHT);
    assert_true(frame() < 200);
    tick(60);
    assert_int_equal(named("player")->y + named("player")->h, 128);
    const uint64_t played = hash();
    close_window();
    assert_true(headless_hash("fall.scene") == played);
}

TEST(the_lent_player_is_sized_to_the_tiles_and_starts_at_the_spawn_point) {
    write_text(
        "big.tmx",
        "<map orientation='orthogonal' width='10' height='6' tilewidth='64' tileheight='64'>"
        "<objectgroup name='solid'><object x='0' y='320' width='640' height='64'/></objectgroup>"
        "<objectgroup name='marks'><object name='spawn' x='400' y='320'><point/></object>"
        "</objectgroup></map>");
    play_file("big.tmx", NULL, (psi_course){0});
    const ps_instance *it = named("player");
    assert_true(it->w == 48 && it->h == 60 && it->x == 376 && it->y == 260);
    hold(SDL_SCANCODE_SPACE, 18);
    assert_true(named("player")->y < 260 - 2 * 64);
}

int test_playback(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(pause_step_and_speed),
        WINDOW_TEST(stepping_back_meets_every_state_again),
        WINDOW_TEST(a_replay_stops_at_its_end_and_a_key_takes_over),
        WINDOW_TEST(a_failed_step_stops_the_game_and_can_be_wound_back),
        WINDOW_TEST(a_saved_file_reloads_and_a_broken_one_keeps_the_old),
        WINDOW_TEST(a_restart_keeps_to_the_room_that_the_player_has_reached),
        WINDOW_TEST(a_reload_leaves_the_player_in_the_room_that_they_reached),
        WINDOW_TEST(the_camera_does_not_shake_against_what_it_follows),
        WINDOW_TEST(a_level_with_no_player_gets_one_that_comes_back_after_a_fall),
        WINDOW_TEST(the_lent_player_is_sized_to_the_tiles_and_starts_at_the_spawn_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
