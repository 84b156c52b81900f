/* Each move keeps its promise at many sizes, speeds and timings. */
#include "support.h"

#include <string.h>

static const ps_rect FLOOR = {-200, 0, 400, 16}, STANDING = {0, -24, 16, 24};

/* A spring that fires once, between the step and end-step events. */
typedef struct {
    int32_t frame;
    double speed;
} spring;

static void spring_motion(ps_world *world, ps_instance *self) {
    const spring *me = ps_vars(self);
    if (ps_frame(world) == me->frame) ps_first(world, &ps_player_type)->vy = -me->speed;
}

static const ps_type spring_type = {
    .name = "spring", .vars_size = sizeof(spring), .motion = spring_motion};

enum { LAUNCH_FRAME = 12 };

/* How far it rises from the launch on. Bit n of `jumps` holds jump in frame n. */
static int32_t height_of_launch(double speed, bool in_event, uint64_t jumps, bool by_wall) {
    const stage on = open_stage(&spring_type, NULL);
    fill(on, PS_SOLID, FLOOR);
    if (by_wall) fill(on, PS_SOLID, (ps_rect){16, -900, 16, 900});
    const ps_id id = spawn(on, &ps_player_type, STANDING, SETTINGS({"air_jumps", 1}));
    if (in_event)
        *(spring *)ps_vars(ps_spawn(on.world, &spring_type, 0, 0)) = (spring){LAUNCH_FRAME, speed};
    int32_t from = 0, top = 0;
    for (int32_t frame = 1; frame < 64; frame++) {
        ps_instance *self = ps_get(on.world, id);
        if (frame == LAUNCH_FRAME) top = from = self->y;
        if (frame == LAUNCH_FRAME && !in_event) self->vy = -speed;
        step(on, jumps >> frame & 1 ? JUMP : 0);
        if (ps_get(on.world, id)->y < top) top = ps_get(on.world, id)->y;
    }
    close_stage(on);
    return from - top;
}

TEST(no_use_of_jump_makes_a_launch_lower) {
    for (uint64_t seed = 0; seed < seed_count(300); seed++) {
        uint64_t dice = seed << 32, jumps = 0;
        const bool in_event = seed % 2, by_wall = seed % 3 == 0;
        /* In an event, a speed within one frame's gravity of the jump's own is not noticed. */
        const double speed = between(&dice, in_event ? 26 : 4, 56) / 4.0;
        for (int32_t frame = between(&dice, 1, 20); frame < 50; frame += between(&dice, 1, 9))
            for (int32_t held = between(&dice, 1, 12); held > 0; held--) jumps |= 1ULL << frame++;
        const int32_t alone = height_of_launch(speed, in_event, 0, by_wall);
        assert_in_range(height_of_launch(speed, in_event, jumps, by_wall), alone - 1, 900);
    }
}

TEST(a_jump_from_a_weak_launch_is_a_whole_one) {
    assert_in_range(height_of_launch(1, false, ~0ULL << (LAUNCH_FRAME + 1), false), 57, 59);
}

static void floaty_step(ps_world *world, ps_instance *self) {
    ps_event_inherited(world);
    if (self->vy < 0) self->vy -= 0.15;
}

TEST(a_child_that_eases_gravity_keeps_its_jump_cut) {
    static const ps_type floaty = {
        .name = "floaty", .parent = &ps_player_type, .step = floaty_step};
    const stage on = open_stage(&floaty, NULL);
    fill(on, PS_SOLID, FLOOR);
    const ps_id id = spawn(on, &floaty, STANDING, NULL);
    for (int32_t frame = 0; frame < 4; frame++) step(on, frame < 3 ? JUMP : 0);
    assert_true(ps_get(on.world, id)->vy > -3);
    close_stage(on);
}

TEST(a_child_that_starts_a_jump_of_its_own_can_cut_it) {
    const stage on = open_stage(NULL, NULL);
    const ps_id id = spawn(on, &ps_player_type, STANDING, NULL);
    step(on, JUMP);
    ps_get(on.world, id)->vy = -8;
    player_of(on, id)->rising = true;
    step(on, JUMP);
    step(on, 0);
    assert_true(ps_get(on.world, id)->vy > -4);
    close_stage(on);
}

TEST(jumping_never_outclimbs_a_ladder) {
    enum { FRAMES = 300, ONE_JUMP = 57 };
    for (uint64_t seed = 0; seed < seed_count(60); seed++) {
        uint64_t dice = seed << 32;
        const stage on = open_stage(NULL, NULL);
        const double speed = between(&dice, 2, 10) / 4.0;
        const int32_t down = between(&dice, 1, 12), period = down + between(&dice, 1, 6);
        spawn(on, &ps_ladder_type, (ps_rect){0, -1000, 16, 1000}, NULL);
        const ps_id id = spawn(on, &ps_player_type, STANDING, SETTINGS({"ladder_speed", speed}));
        int32_t grabs = 0;
        for (int32_t frame = 1; frame <= FRAMES; frame++) {
            const bool was_climbing = player_of(on, id)->climbing;
            step(on, UP | (frame > 1 && frame % period < down ? JUMP : 0));
            const int32_t risen = STANDING.y - ps_get(on.world, id)->y;
            const bool climbing = player_of(on, id)->climbing;
            grabs += player_of(on, id)->jumped || (climbing && !was_climbing);
            assert_true(risen <= speed * frame + (climbing ? grabs / 2 + 1 : ONE_JUMP));
        }
        assert_true(STANDING.y - ps_get(on.world, id)->y > speed * FRAMES / 2);
        close_stage(on);
    }
}

static bool goes_through_hatch(int32_t w, int32_t hatch, int32_t x, int32_t corner, bool upwards) {
    const stage on = open_stage(NULL, NULL);
    fill(on, PS_SOLID, (ps_rect){-100, 80, 200, 8});
    fill(on, PS_SOLID, (ps_rect){-100, 0, 100, 16});
    fill(on, PS_SOLID, (ps_rect){hatch, 0, 100, 16});
    if (w % 2) fill(on, PS_ONEWAY_TOP, (ps_rect){0, 0, hatch, 1});
    spawn(on, &ps_ladder_type, (ps_rect){0, 0, hatch, 80}, NULL);
    const ps_id id = spawn(on, &ps_player_type, (ps_rect){x, upwards ? 56 : -24, w, 24},
                           SETTINGS({"corner", corner}));
    for (int32_t frame = 0; frame < 70; frame++) step(on, upwards ? UP : DOWN);
    const bool through = ps_get(on.world, id)->y == (upwards ? -24 : 56);
    close_stage(on);
    return through;
}

TEST(a_hatch_is_entered_from_above_wherever_it_is_from_below) {
    for (int32_t w = 9; w <= 16; w += 7)
        for (int32_t hatch = w; hatch <= w + 3; hatch += 3)
            for (int32_t corner = 0; corner <= 6; corner += 2)
                for (int32_t x = -8; x <= 10; x++) {
                    const bool within = x >= -corner && x + w <= hatch + corner;
                    assert_int_equal(goes_through_hatch(w, hatch, x, corner, true), within);
                    assert_int_equal(goes_through_hatch(w, hatch, x, corner, false), within);
                }
}

TEST(it_slides_on_any_wall_that_it_can_keep_up_with) {
    for (int32_t side = -1; side <= 1; side += 2)
        for (int32_t tenths = -20; tenths <= 20; tenths += 3)
            for (int32_t vy = -2; vy <= 2; vy += 2) {
                const stage on = open_stage(NULL, NULL);
                const uint32_t towards = side < 0 ? LEFT : RIGHT;
                const double vx = side * tenths / 10.0;
                spawn(on, &ps_block_type, (ps_rect){16 * side, -400, 16, 1200},
                      SETTINGS({"vx", vx}, {"vy", vy}));
                const ps_id id = spawn(on, &ps_player_type, STANDING, NULL);
                for (int32_t frame = 0; frame < 80; frame++) {
                    step(on, towards);
                    if (frame < 45) continue;
                    assert_int_equal(player_of(on, id)->wall, side);
                    assert_true(ps_get(on.world, id)->vy == vy + 1.25);
                }
                step(on, towards | JUMP);
                assert_true(ps_get(on.world, id)->vx == vx - side * 2.75);
                close_stage(on);
            }
}

TEST(a_hop_on_a_lift_ends_where_it_began) {
    for (uint64_t seed = 0; seed < seed_count(100); seed++) {
        uint64_t dice = seed << 32;
        const stage on = open_stage(NULL, NULL);
        const double vx = between(&dice, -40, 40) / 10.0, vy = between(&dice, -50, 20) / 10.0;
        const int32_t held = between(&dice, 1, 25);
        const ps_id lift = spawn(on, &ps_block_type, (ps_rect){-8, 0, 32, 8},
                                 SETTINGS({"vx", vx}, {"vy", vy}, {"oneway", (double)(seed % 2)}));
        const ps_id id = spawn(on, &ps_player_type, STANDING, NULL);
        for (int32_t frame = 0; frame < 90; frame++) {
            step(on, frame >= 5 && frame < 5 + held ? JUMP : 0);
            assert_int_equal(ps_get(on.world, id)->x, ps_get(on.world, lift)->x + 8);
        }
        assert_false(player_of(on, id)->airborne);
        close_stage(on);
    }
}

TEST(it_drops_through_any_lift_slower_than_its_fall) {
    for (int32_t quarters = -20; quarters <= 20; quarters++) {
        const stage on = open_stage(NULL, NULL);
        const ps_id lift = spawn(on, &ps_block_type, (ps_rect){-8, 0, 32, 6},
                                 SETTINGS({"vx", 1}, {"vy", quarters / 4.0}, {"oneway", true}));
        const ps_id id = spawn(on, &ps_player_type, STANDING, NULL);
        for (int32_t frame = 0; frame < 60; frame++) step(on, frame == 6 ? DOWN | JUMP : 0);
        assert_true(ps_get(on.world, id)->y > ps_get(on.world, lift)->y);
        assert_int_equal(ps_get(on.world, id)->x, ps_get(on.world, lift)->x + 8);
        close_stage(on);
    }
}

TEST(it_catches_a_ledge_at_any_speed_and_goes_with_it) {
    for (uint64_t seed = 0; seed < seed_count(100); seed++) {
        uint64_t dice = seed << 32;
        const stage on = open_stage(NULL, NULL);
        const int32_t side = seed % 2 ? 1 : -1, hands = between(&dice, 0, 8);
        const ps_id wall = spawn(on, &ps_block_type, (ps_rect){16 * side, -10, 16, 8},
                                 SETTINGS({"travel", 17}, {"rest", (double)(seed % 3)}));
        const ps_id id = spawn(on, &ps_player_type, STANDING,
                               SETTINGS({"ledge_grab", true}, {"ledge_hands", hands},
                                        {"wall_slide", 0}, {"max_fall", 20},
                                        {"vy", between(&dice, 0, 80) / 10.0}, {"air_control", 0}));
        for (int32_t frame = 0; frame < 17; frame++) step(on, side < 0 ? LEFT : RIGHT);
        ps_get(on.world, wall)->vx = between(&dice, -30, 30) / 10.0;
        ps_get(on.world, wall)->vy = between(&dice, -30, 30) / 10.0;
        for (int32_t frame = 0; frame < 60; frame++) {
            step(on, 0);
            assert_int_equal(player_of(on, id)->hanging, side);
            assert_int_equal(ps_get(on.world, id)->x + 16 * side, ps_get(on.world, wall)->x);
            assert_int_equal(ps_get(on.world, id)->y + hands, ps_get(on.world, wall)->y);
        }
        close_stage(on);
    }
}

TEST(a_player_that_is_stopped_in_the_air_does_not_drift) {
    const stage on = open_stage(NULL, NULL);
    spawn(on, &ps_block_type, FLOOR, SETTINGS({"vx", 2}));
    const ps_id id = spawn(on, &ps_player_type, STANDING, NULL);
    for (int32_t frame = 0; frame < 9; frame++) step(on, frame > 2 ? JUMP : 0);
    ps_instance *self = ps_get(on.world, id);
    self->x = self->y = -500;
    self->vx = self->vy = 0;
    for (int32_t frame = 0; frame < 20; frame++) step(on, 0);
    assert_int_equal(ps_get(on.world, id)->x, -500);
    close_stage(on);
}

static void assert_fails(const char *field, const char *value, const char *words) {
    const stage on = open_stage(NULL, NULL);
    ps_error error;
    ps_instance *self = ps_get(on.world, spawn(on, &ps_player_type, STANDING, NULL));
    assert_false(ps_field_set_text(on.world, self, field, value, &error) &&
                 ps_world_step(on.world, &error));
    assert_has(error.cause, words);
    close_stage(on);
}

TEST(a_value_that_makes_no_sense_is_an_error) {
    assert_fails("air_jumps", "-1", "air_jumps");
    assert_fails("dash_frames", "0", "dash_frames");
    assert_fails("crouch_h", "25", "crouch_h");
    assert_fails("ledge_hands", "-1", "ledge_hands");
    assert_fails("dash_action", "dahs", "dash_action: unknown action 'dahs'");
    assert_fails("crouch_mask", "missing", "crouch_mask: unknown mask 'missing'");
}

int test_moves(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_use_of_jump_makes_a_launch_lower),
        cmocka_unit_test(a_jump_from_a_weak_launch_is_a_whole_one),
        cmocka_unit_test(a_child_that_eases_gravity_keeps_its_jump_cut),
        cmocka_unit_test(a_child_that_starts_a_jump_of_its_own_can_cut_it),
        cmocka_unit_test(jumping_never_outclimbs_a_ladder),
        cmocka_unit_test(a_hatch_is_entered_from_above_wherever_it_is_from_below),
        cmocka_unit_test(it_slides_on_any_wall_that_it_can_keep_up_with),
        cmocka_unit_test(a_hop_on_a_lift_ends_where_it_began),
        cmocka_unit_test(it_drops_through_any_lift_slower_than_its_fall),
        cmocka_unit_test(it_catches_a_ledge_at_any_speed_and_goes_with_it),
        cmocka_unit_test(a_player_that_is_stopped_in_the_air_does_not_drift),
        cmocka_unit_test(a_value_that_makes_no_sense_is_an_error),
    };
    return cmocka_run_group_tests_name("moves", tests, NULL, NULL);
}
