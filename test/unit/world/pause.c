#include "spy.h"

static const ps_type menu_type = {.name = "menu", .parent = &spy_type, .runs_paused = true};
static const ps_type submenu_type = {.name = "submenu", .parent = &menu_type};
static const ps_type sleeper_type = {.name = "sleeper", .parent = &ps_body_type, .sleeps = true};
static const ps_type lazy_ball_type = {.name = "lazy", .parent = &ps_ball_type, .sleeps = true};

static void pause_it(ps_world *world, ps_instance *self) {
    (void)self;
    ps_pause(world, true);
}

TEST(a_pause_begins_with_the_next_frame_and_spares_the_chosen_types) {
    add_type(&submenu_type);
    start();
    ps_instance *stopped = spawn_spy('a', 0, 0);
    ps_instance *menu =
        ps_spawn_with(stage.world, &submenu_type, 0, 0, SETTINGS({"tag", 'm'}, {"w", 8}, {"h", 8}));
    ps_set_alarm(stage.world, stopped, 0, 2);
    ps_set_alarm(stage.world, menu, 0, 2);
    listen_to("begin alarm step end");
    when("begin:a", pause_it);
    steps(1);
    assert_notes("begin:a begin:m step:a step:m end:a end:m");
    steps(1);
    assert_notes("begin:m alarm:m0 step:m end:m");
    assert_true(ps_is_stopped(stage.world, stopped));
    assert_false(ps_is_stopped(stage.world, menu));
    listen_to(NULL);
    steps(1);
    assert_null(strstr(take_notes(), ":a"));
    assert_int_equal(ps_alarm(stopped, 0), 1);
    assert_int_equal(ps_frame(stage.world), 3);
    assert_int_equal(ps_time(stage.world), 1);
    ps_room_restart(stage.world);
    steps(1);
    assert_false(ps_is_paused(stage.world));
}

TEST(a_hit_stop_stops_everything_and_keeps_what_is_pressed) {
    add_type(&menu_type);
    ps_spawn_with(start(), &menu_type, 0, 0, SETTINGS({"tag", 'm'}));
    listen_to("step");
    ps_hit_stop(stage.world, 3);
    ps_hit_stop(stage.world, 1);
    ps_world_set_input(stage.world, (ps_input){.held = ps_action(stage.world, "jump")});
    steps(1);
    ps_world_set_input(stage.world, (ps_input){0});
    steps(2);
    assert_notes("");
    steps(1);
    assert_notes("step:m");
    assert_true(ps_pressed(stage.world, "jump"));
    steps(1);
    assert_false(ps_held(stage.world, "jump"));
}

TEST(a_sleeper_waits_outside_the_view_or_the_chosen_area) {
    add_type(&sleeper_type);
    *ps_world_camera(start()) = (ps_camera){.w = 50, .h = 50, .fixed = true};
    ps_instance *close = ps_spawn_with(stage.world, &sleeper_type, 100, 0, SETTINGS({"walk", 2}));
    ps_instance *plain = ps_spawn_with(stage.world, &ps_body_type, 500, 0, SETTINGS({"walk", 2}));
    steps(20);
    assert_int_equal(close->x, 50 + 64);
    assert_int_equal(plain->x, 540);
    assert_true(ps_is_stopped(stage.world, close));
    ps_set_awake_area(stage.world, (ps_rect){0, 0, 130, 10});
    steps(20);
    assert_int_equal(close->x, 130);
}

/* Every kind of built-in mover, on lifts, a conveyor and a wave. */
static void place_a_playground(void) {
    ps_terrain *room = stage.first_room;
    assert_true(ps_terrain_fill(room, PS_SOLID, ps_shape_rect(0, 0, 200, 100), NULL));
    assert_true(ps_terrain_erase(room, PS_SOLID, ps_shape_rect(4, 0, 192, 92), NULL));
    ps_material belt = ps_default_material();
    belt.name = "belt";
    belt.speed = 0.37;
    assert_true(ps_terrain_paint(room, ps_assets_add_material(stage.assets, &belt, NULL),
                                 ps_shape_rect(100, 92, 100, 8), NULL));
    const struct {
        const ps_type *type;
        int32_t count, y;
        const ps_setting *settings;
    } cast[] = {
        {&ps_block_type, 1, 60,
         SETTINGS({"w", 60}, {"h", 4}, {"vx", 0.7}, {"vy", -0.3}, {"travel", 40})},
        {&ps_block_type, 1, 40, SETTINGS({"w", 40}, {"h", 4}, {"spin", 0.6})},
        {&ps_player_type, 1, 0, NULL},
        {&ps_body_type, 3, 0, SETTINGS({"gravity", 0.3}, {"pushable", 1}, {"w", 9}, {"h", 9})},
        {&ps_body_type, 2, 20, SETTINGS({"gravity", 0.3}, {"walk", 0.8}, {"turn", 1})},
        {&ps_ball_type, 8, -40, NULL},
        {&ps_runner_type, 1, 20, NULL},
    };
    for (size_t i = 0; i < PSI_COUNT(cast); i++)
        for (int32_t k = 0; k < cast[i].count; k++)
            assert_true(ps_assets_place(stage.assets, cast[i].type, NULL, pick(20, 160),
                                        cast[i].y - 18 * k, cast[i].settings, NULL));
}

static uint64_t motion_hash(void) {
    uint64_t hash = 0;
    PS_WITH (stage.world, NULL, it) {
        const double numbers[] = {it->x, it->y, it->vx, it->vy, it->cx, it->cy, it->angle};
        for (size_t i = 0; i < PSI_COUNT(numbers); i++)
            hash = psi_mix(hash, psi_double_bits(numbers[i]));
    }
    return hash;
}

TEST(a_game_goes_on_after_a_pause_or_a_hit_stop_just_as_it_would_have) {
    enum { FRAMES = 500 };
    uint64_t unbroken[FRAMES];
    place_a_playground();
    for (int32_t run = 0; run < 4; run++) {
        start();
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            const uint32_t held = (uint32_t)psi_mix(1, (uint64_t)frame / 23) & 19;
            ps_world_set_input(stage.world, (ps_input){.held = held});
            steps(1);
            if (!run) unbroken[frame] = motion_hash();
            const int32_t stop = run && !pick(0, 3) ? pick(1, 3) : 0;
            if (run % 2) ps_hit_stop(stage.world, stop);
            ps_pause(stage.world, run == 2 && stop);
            steps(stop);
            ps_pause(stage.world, false);
            assert_int_equal(motion_hash(), unbroken[frame]);
        }
    }
}

TEST(the_fast_path_and_a_restore_agree_about_sleepers) {
    add_type(&sleeper_type);
    add_type(&lazy_ball_type);
    place_a_playground();
    for (int32_t i = 0; i < 12; i++)
        assert_true(ps_assets_place(stage.assets, i % 2 ? &sleeper_type : &lazy_ball_type, NULL,
                                    pick(20, 160), pick(-60, 40), SETTINGS({"gravity", 0.2}),
                                    NULL));
    start();
    ps_world *plain = ps_world_create(stage.assets, &(ps_world_options){.plain = true}, NULL);
    for (int32_t frame = 0; frame < 300; frame++) {
        if (frame % 20 == 0)
            ps_set_awake_area(stage.world, (ps_rect){pick(0, 100), -200, pick(20, 100), 400});
        ps_snapshot *snapshot = ps_world_save(stage.world, NULL);
        assert_true(ps_world_restore(plain, snapshot, NULL) && ps_world_step(plain, NULL));
        ps_snapshot_destroy(snapshot);
        steps(1);
        assert_int_equal(ps_world_hash(stage.world), ps_world_hash(plain));
    }
    ps_world_destroy(plain);
}

int test_pause(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_pause_begins_with_the_next_frame_and_spares_the_chosen_types),
        STAGED(a_hit_stop_stops_everything_and_keeps_what_is_pressed),
        STAGED(a_sleeper_waits_outside_the_view_or_the_chosen_area),
        STAGED(a_game_goes_on_after_a_pause_or_a_hit_stop_just_as_it_would_have),
        STAGED(the_fast_path_and_a_restore_agree_about_sleepers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
