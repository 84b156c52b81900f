#include "spy.h"

enum { W = 160, H = 90 };

static ps_camera *camera(void) { return ps_world_camera(stage.world); }

/* A large room with a floor at y = 1000, and a small view. */
static void start_in_field(void) {
    ps_terrain *field =
        ps_assets_add_room(stage.assets, "field", (ps_rect){0, 0, 4000, 2000}, NULL);
    assert_true(ps_terrain_fill(field, PS_SOLID, ps_shape_rect(0, 1000, 4000, 8), NULL));
    ps_room_goto(start(), "field");
    steps(1);
    *camera() = (ps_camera){.w = W, .h = H};
}

static ps_instance *walker(int32_t x, double speed) {
    return ps_spawn_with(stage.world, &ps_body_type, x, 984, SETTINGS({"walk", speed}));
}

static int32_t middle_x(void) { return ps_view(stage.world).x + W / 2; }

TEST(it_follows_the_first_body_within_a_dead_zone) {
    start_in_field();
    ps_instance *body = walker(500, 1);
    camera()->dead_zone_w = 20;
    steps(1);
    assert_rect(ps_view(stage.world), (ps_rect){509 - W / 2, 992 - H / 2, W, H});
    steps(10);
    assert_int_equal(middle_x(), 509);
    steps(5);
    assert_int_equal(middle_x(), body->x + 8 - 10);
}

TEST(a_game_chooses_the_target_and_gets_the_usual_one_back) {
    start_in_field();
    walker(500, 0);
    ps_instance *other = walker(2000, 0);
    camera()->targets[2] = other->id;
    steps(1);
    assert_int_equal(middle_x(), 2008);
    assert_true(ps_in_view(stage.world, other));
    assert_false(ps_in_view(stage.world, ps_first(stage.world, NULL)));
    ps_destroy(stage.world, other);
    steps(1);
    assert_int_equal(middle_x(), 508);
}

TEST(it_frames_several_and_never_loses_the_first) {
    start_in_field();
    ps_instance *first = walker(500, 0), *second = walker(600, 0);
    camera()->targets[0] = first->id;
    camera()->targets[1] = second->id;
    steps(1);
    assert_int_equal(middle_x(), 558);
    second->x = 3000;
    steps(1);
    assert_int_equal(middle_x(), 508 + W * 3 / 8);
    /* When one goes, it glides to the other. */
    ps_destroy(stage.world, second);
    steps(10);
    assert_in_range(middle_x(), 520, 555);
    steps(10);
    assert_int_equal(middle_x(), 508);
}

TEST(it_looks_ahead_in_the_way_that_the_target_goes) {
    start_in_field();
    ps_instance *body = walker(1000, 2);
    camera()->look_ahead_x = 30;
    camera()->dead_zone_w = 1;
    steps(60);
    assert_int_equal(middle_x(), body->x + 8 + 30);
    ((ps_body *)ps_vars(body))->walk = -2;
    steps(60);
    assert_int_equal(middle_x(), body->x + 8 - 30);
}

TEST(it_stays_in_its_area_and_the_room_until_the_room_changes) {
    start_in_field();
    walker(3990, 0)->persistent = true;
    steps(1);
    assert_int_equal(ps_view(stage.world).x, 4000 - W);
    camera()->area = (ps_rect){100, 200, 300, 50};
    steps(1);
    assert_rect(ps_view(stage.world), (ps_rect){400 - W, 180, W, H});
    ps_room_restart(stage.world);
    steps(1);
    assert_int_equal(ps_view(stage.world).x, 4000 - W);
}

TEST(a_pan_glides_one_way_and_arrives_on_time) {
    start_in_field();
    walker(500, 0);
    steps(1);
    camera()->fixed = true;
    camera()->x = 1500;
    camera()->y = 700;
    ps_camera_pan(stage.world, 40);
    for (int32_t frame = 1, last = 508; frame < 40; frame++, last = middle_x()) {
        steps(1);
        assert_in_range(middle_x(), last + 1, psi_min(last + 40, 1499));
    }
    steps(1);
    assert_rect(ps_view(stage.world), (ps_rect){1500 - W / 2, 700 - H / 2, W, H});
}

TEST(a_shake_dies_down_and_changes_nothing_that_events_see) {
    start_in_field();
    walker(500, 0);
    steps(1);
    const ps_rect still = ps_view(stage.world);
    ps_snapshot *before = ps_world_save(stage.world, NULL);
    const double unshaken = ps_random(stage.world);
    assert_true(ps_world_restore(stage.world, before, NULL));
    ps_snapshot_destroy(before);
    ps_camera_shake(stage.world, 8, 16);
    for (int32_t left = 16; left > 0; left--) {
        ps_camera_shake(stage.world, 0, 100);
        steps(1);
        assert_rect(ps_view(stage.world), still);
        assert_in_range(psi_abs(ps_shaken_view(stage.world).x - still.x), 1, (left + 1) / 2);
        assert_in_range(psi_abs(ps_shaken_view(stage.world).y - still.y), 1, (left + 1) / 2);
    }
    steps(1);
    assert_rect(ps_shaken_view(stage.world), still);
    assert_exactly(ps_random(stage.world), unshaken);
}

/* In the view it may go forward through the dead zone, back as the camera takes the lead, and then
 * nowhere. A companion at the same speed, and a box that keeps changing, make no difference. */
TEST(a_followed_body_never_jitters) {
    start_in_field();
    for (int32_t round = 0; round < 200; round++) {
        const double speed = pick(20, 500) / 100.0 * (round % 2 ? 1 : -1);
        ps_instance *body = walker(2000, speed), *friend = walker(2000 + pick(-30, 30), speed);
        friend->cx = pick(-49, 49) / 100.0;
        *camera() = (ps_camera){{body->id, round % 3 ? 0 : friend->id},
                                W,
                                H,
                                pick(0, 30),
                                1,
                                .look_ahead_x = pick(0, 20)};
        steps(1);
        int32_t turns = 0, way = 0, last = body->x - ps_view(stage.world).x;
        const int32_t top = ps_view(stage.world).y;
        for (int32_t frame = 0; frame < 300; frame++) {
            body->w = pick(10, 20);
            body->h = pick(10, 16);
            steps(1);
            const int32_t now = body->x - ps_view(stage.world).x, moved = psi_sign(now - last);
            turns += moved * way < 0;
            if (frame > 250) assert_int_equal(moved, 0);
            way = moved ? moved : way;
            last = now;
        }
        assert_in_range(turns, 0, 1);
        assert_int_equal(ps_view(stage.world).y, top);
        ps_destroy(stage.world, body);
        ps_destroy(stage.world, friend);
    }
}

TEST(a_restore_brings_the_view_back) {
    start_in_field();
    walker(500, 1.5);
    camera()->look_ahead_x = 40;
    steps(20);
    ps_camera_shake(stage.world, 5, 50);
    ps_snapshot *snapshot = ps_world_save(stage.world, NULL);
    steps(10);
    const ps_rect view = ps_shaken_view(stage.world);
    const uint64_t hash = ps_world_hash(stage.world);
    assert_true(ps_world_restore(start(), snapshot, NULL));
    ps_snapshot_destroy(snapshot);
    steps(10);
    assert_rect(ps_shaken_view(stage.world), view);
    assert_int_equal(ps_world_hash(stage.world), hash);
    camera()->look_ahead_y = 1;
    assert_int_not_equal(ps_world_hash(stage.world), hash);
}

TEST(wild_settings_give_a_view_in_the_room) {
    static const int32_t wild[] = {INT32_MIN, -1, 0, 1, 77, INT32_MAX};
    start_in_field();
    ps_instance *bodies[] = {walker(0, 0), walker(0, 0)};
    for (int32_t round = 0; round < 3000; round++) {
        int32_t n[19];
        for (size_t i = 0; i < PSI_COUNT(n); i++) n[i] = wild[pick(0, PSI_COUNT(wild) - 1)];
        *camera() = (ps_camera){{bodies[0]->id, round % 5 ? bodies[1]->id : UINT64_MAX},
                                n[0],
                                n[1],
                                n[2],
                                n[3],
                                n[4],
                                n[5],
                                {n[6], n[7], n[8], n[9]},
                                n[10] == 0,
                                n[11],
                                n[12]};
        bodies[0]->x = n[13];
        bodies[1]->x = n[14];
        ps_camera_pan(stage.world, n[15]);
        ps_camera_shake(stage.world, n[16], n[17]);
        steps(1);
        const ps_rect view = ps_shaken_view(stage.world);
        assert_in_range(view.w, 1, PS_MAX_VIEW_SIDE);
        assert_true(psi_rects_meet(ps_view(stage.world), ps_room_bounds(stage.world)));
    }
}

static uint32_t green_in_picture(void) {
    uint8_t pixel[4] = {0, 0, 0, 255};
    assert_true(ps_world_draw(stage.world, (ps_rect){0, 0, 1, 1}, pixel, NULL));
    return pixel[1];
}

static void leave_by_a_fade(ps_world *world, ps_instance *self) {
    (void)self;
    ps_room_goto(world, "second");
    ps_fade(world, 4, 0x00ff00ffU);
}

TEST(a_fade_stops_the_old_room_and_lets_the_new_one_run) {
    static const uint32_t greens[] = {0, 63, 127, 191, 255, 191, 127, 63, 0, 0};
    place_spy('a', 50, false);
    assert_non_null(ps_assets_add_room(stage.assets, "second", (ps_rect){0, 0, 200, 100}, NULL));
    place_spy('b', 50, false);
    start();
    listen_to("step");
    when("step:a", leave_by_a_fade);
    for (size_t i = 0; i < PSI_COUNT(greens); i++) {
        steps(1);
        assert_notes(i == 0 ? "step:a" : i <= 4 ? "" : "step:b");
        assert_string_equal(ps_room_name(stage.world), i < 4 ? "first" : "second");
        assert_int_equal(green_in_picture(), greens[i]);
    }
}

TEST(with_no_change_of_room_it_only_fades_in) {
    ps_fade(start(), 2, 0x00ff00ffU);
    assert_int_equal(green_in_picture(), 255);
    steps(1);
    assert_int_equal(green_in_picture(), 127);
    ps_room_restart(stage.world);
    steps(1);
    assert_int_equal(ps_time(stage.world), 2);
    assert_int_equal(green_in_picture(), 0);
}

int test_camera(void) {
    const struct CMUnitTest tests[] = {
        STAGED(it_follows_the_first_body_within_a_dead_zone),
        STAGED(a_game_chooses_the_target_and_gets_the_usual_one_back),
        STAGED(it_frames_several_and_never_loses_the_first),
        STAGED(it_looks_ahead_in_the_way_that_the_target_goes),
        STAGED(it_stays_in_its_area_and_the_room_until_the_room_changes),
        STAGED(a_pan_glides_one_way_and_arrives_on_time),
        STAGED(a_shake_dies_down_and_changes_nothing_that_events_see),
        STAGED(a_followed_body_never_jitters),
        STAGED(a_restore_brings_the_view_back),
        STAGED(wild_settings_give_a_view_in_the_room),
        STAGED(a_fade_stops_the_old_room_and_lets_the_new_one_run),
        STAGED(with_no_change_of_room_it_only_fades_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
