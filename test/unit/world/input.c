/* What comes into a world and what goes out: actions, the mouse and sounds. */
#include "spy.h"

/* Sets the input, steps, and gives 'h', 'p' and 'r' for jump held, pressed and released. */
static const char *jump_after(bool held, bool pressed) {
    static char seen[4];
    ps_world *world = stage.world;
    const uint32_t jump = ps_action(world, "jump");
    ps_world_set_input(world, (ps_input){.held = held * jump, .pressed = pressed * jump});
    steps(1);
    seen[0] = ps_held(world, "jump") ? 'h' : '-';
    seen[1] = ps_pressed(world, "jump") ? 'p' : '-';
    seen[2] = ps_released(world, "jump") ? 'r' : '-';
    assert_false(ps_held(world, "up") || ps_pressed(world, "up") || ps_released(world, "up"));
    return seen;
}

TEST(pressed_and_released_last_one_frame) {
    start();
    assert_string_equal(jump_after(true, false), "hp-");
    assert_string_equal(jump_after(true, false), "h--");
    assert_string_equal(jump_after(false, false), "--r");
    assert_string_equal(jump_after(false, false), "---");
}

TEST(a_tap_shorter_than_a_frame_is_held_for_one) {
    start();
    assert_string_equal(jump_after(false, true), "hp-");
    assert_string_equal(jump_after(false, true), "hp-");
    steps(1);
    assert_true(ps_released(stage.world, "jump"));
}

TEST(input_counts_from_the_next_step_and_stays) {
    ps_world *world = start();
    ps_world_set_input(world, (ps_input){2, 2, -5, 6});
    assert_false(ps_held(world, "right"));
    steps(3);
    const ps_input input = ps_world_input(world);
    assert_true(input.held == 2 && input.pressed == 0 && input.mouse_x == -5 && input.mouse_y == 6);
}

TEST(actions_are_numbered_as_the_header_says) {
    assert_true(ps_assets_add_action(stage.assets, "dig", NULL));
    ps_world *world = start();
    static const char *const names[] = {"left", "right", "up", "down", "jump", "dig"};
    for (size_t i = 0; i < PSI_COUNT(names); i++)
        assert_int_equal(ps_action(world, names[i]), 1U << i);
    assert_false(ps_held(world, "dug"));
    assert_step_fails(PS_ERROR_INPUT, "unknown action 'dug'; did you mean 'dig'?");
}

static void hear(void *context, const char *name, bool music) {
    assert_ptr_equal(context, &stage);
    note(music ? "music" : "sound");
    note(name ? name : "off");
}

static void make_noise(ps_world *world, ps_instance *self) {
    (void)self;
    ps_play_sound(world, "pop");
    ps_play_sound(world, NULL);
    ps_play_music(world, "tune");
    ps_play_music(world, NULL);
}

TEST(sounds_are_heard_from_frame_0_and_change_nothing) {
    place_spy('a', 0, false);
    listen_to("");
    const uint64_t silent = ps_world_hash(start());
    when("create:a", make_noise);
    start();
    ps_world_options options = ps_default_world_options();
    options.sound = hear;
    options.sound_context = &stage;
    ps_world *heard = ps_world_create(stage.assets, &options, NULL);
    assert_notes("sound pop music tune music off");
    assert_int_equal(ps_world_hash(heard), silent);
    ps_world_destroy(heard);
}

int test_input(void) {
    const struct CMUnitTest tests[] = {
        STAGED(pressed_and_released_last_one_frame),
        STAGED(a_tap_shorter_than_a_frame_is_held_for_one),
        STAGED(input_counts_from_the_next_step_and_stays),
        STAGED(actions_are_numbered_as_the_header_says),
        STAGED(sounds_are_heard_from_frame_0_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
