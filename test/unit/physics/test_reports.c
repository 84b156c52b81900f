/* What a move reports, its responses, and what it does with numbers that make no sense. */
#include "support.h"

#include <math.h>

/* A box of 8 x 12 in a room whose floor is at y = 100 and whose right wall is at x = 200. */
typedef struct {
    ps_terrain *terrain;
    ps_mask *box;
    ps_move_options options;
    ps_move_extras extras;
    ps_obstacle things[4];
} room;

static int make_room(void **state) {
    room *made = *state = test_malloc(sizeof *made);
    *made = (room){make_terrain(0, 0, 220, 120), make_box(8, 12), ps_default_move_options(),
                   .extras = ps_default_move_extras()};
    made->extras.obstacles = made->things;
    fill(made->terrain, PS_SOLID, ps_shape_rect(0, 100, 220, 20));
    fill(made->terrain, PS_SOLID, ps_shape_rect(200, 0, 20, 120));
    return 0;
}

static int free_room(void **state) {
    room *made = *state;
    ps_terrain_destroy(made->terrain);
    ps_mask_destroy(made->box);
    test_free(made);
    return 0;
}

/* Adds another box of 8 x 12. Ids count from 1. */
static ps_obstacle *add(room *to, int32_t x, int32_t y, ps_response response) {
    const size_t index = to->extras.obstacle_count++;
    to->things[index] = (ps_obstacle){to->box, x, y, index + 1, .response = response};
    return &to->things[index];
}

static ps_move_report throw_box(room *in, int32_t x, int32_t y, double vx, double vy) {
    ps_motion motion = {x, y, vx, vy, 0, 0};
    const ps_move_report report =
        ps_mask_move_with(in->terrain, in->box, &motion, &in->options, &in->extras);
    assert_true(same_motion(motion, report.end));
    return report;
}

static void assert_ends(ps_move_report report, int32_t x, int32_t y, double vx, double vy) {
    const ps_motion end = report.end;
    if (end.x == x && end.y == y && end.vx == vx && end.vy == vy) return;
    print_motion("it ended at", end);
    fail();
}

static void assert_contact(ps_contact contact, ps_id other, ps_vec point, ps_vec normal) {
    assert_true(contact.hit);
    assert_int_equal(contact.other, other);
    assert_true(contact.point.x == point.x && contact.point.y == point.y);
    assert_true(contact.normal.x == normal.x && contact.normal.y == normal.y);
}

TEST(a_move_says_how_far_it_went_and_what_it_hit) {
    const ps_move_report report = throw_box(*state, 180, 80, 30, 20);
    const ps_moved wanted = {
        12, 8, .hit_right = true, .hit_floor = true, .hit_wall = true, .grounded = true};
    assert_true(same_moved(report.moved, wanted));
    assert_contact(report.vertical, 0, (ps_vec){184, 100}, (ps_vec){0, -1});
    assert_contact(report.horizontal, 0, (ps_vec){200, 94}, (ps_vec){-1, 0});
}

TEST(a_contact_names_the_obstacle_and_the_part_that_touches) {
    add(*state, 54, 10, PS_SLIDE);
    add(*state, 20, 28, PS_SLIDE);
    const ps_move_report report = throw_box(*state, 50, 40, -40, -40);
    const ps_moved wanted = {-22, -18, .hit_left = true, .hit_ceiling = true, .hit_wall = true};
    assert_true(same_moved(report.moved, wanted));
    assert_contact(report.vertical, 1, (ps_vec){56, 22}, (ps_vec){0, 1});
    assert_contact(report.horizontal, 2, (ps_vec){28, 31}, (ps_vec){1, 0});
}

TEST(a_dry_run_reports_the_same_and_changes_nothing) {
    room *in = *state;
    const ps_move_report real = throw_box(in, 180, 80, 30.25, 20);
    const ps_motion start = {180, 80, 30.25, 20, 0, 0};
    ps_motion motion = start;
    in->extras.dry_run = true;
    assert_true(same_report(
        real, ps_mask_move_with(in->terrain, in->box, &motion, &in->options, &in->extras)));
    assert_true(same_motion(motion, start));
}

TEST(each_response_does_its_own_thing) {
    room *in = *state;
    ps_obstacle *thing = add(in, 50, 60, PS_SLIDE);
    in->extras.restitution = 0.5;
    for (in->options.mover = PS_SMOOTH; in->options.mover <= PS_CLASSIC; in->options.mover++) {
        thing->response = PS_SLIDE;
        assert_ends(throw_box(in, 50, 40, 4, 40), 54, 48, 4, 0);
        thing->response = PS_TOUCH;
        assert_ends(throw_box(in, 50, 40, 4, 40), 50, 48, 0, 0);
        thing->response = PS_BOUNCE;
        assert_ends(throw_box(in, 50, 40, 4, 40), 50, 48, 4, -20);
        assert_contact(throw_box(in, 50, 40, 4, 40).vertical, 1, (ps_vec){54, 60}, (ps_vec){0, -1});
        thing->response = PS_CROSS;
        assert_ends(throw_box(in, 50, 40, 4, 40), 54, 80, 4, 40);
        assert_int_equal(throw_box(in, 50, 40, 4, 40).crossed_count, 1);
        thing->response = PS_IGNORE;
        assert_ends(throw_box(in, 50, 40, 4, 40), 54, 80, 4, 40);
        assert_int_equal(throw_box(in, 50, 40, 4, 40).crossed_count, 0);
    }
}

TEST(a_one_way_obstacle_bounces_only_from_above) {
    room *in = *state;
    add(in, 50, 40, PS_BOUNCE)->oneway = true;
    assert_ends(throw_box(in, 50, 20, 0, 40), 50, 28, 0, -40);
    assert_ends(throw_box(in, 50, 60, 0, -40), 50, 20, 0, -40);
}

TEST(terrain_takes_a_response_too) {
    room *in = *state;
    in->extras.terrain_response = PS_BOUNCE;
    assert_ends(throw_box(in, 180, 40, 30, 1), 192, 41, -30, 1);
    in->extras.terrain_response = PS_IGNORE;
    assert_ends(throw_box(in, 180, 40, 30, 1), 210, 41, 30, 1);
}

/* Springs from the first obstacle, and goes through the others. */
static ps_response spring(void *context, const ps_contact *contact, ps_vec *velocity) {
    ++*(int32_t *)context;
    if (contact->other != 1) return PS_CROSS;
    velocity->y = -7;
    return PS_BOUNCE;
}

TEST(a_function_can_decide_at_the_moment_of_contact) {
    room *in = *state;
    static int32_t calls;
    add(in, 50, 70, PS_CUSTOM);
    add(in, 50, 30, PS_CUSTOM);
    add(in, 150, 30, PS_CUSTOM);
    in->extras.respond = spring;
    in->extras.context = &calls;
    const ps_response chosen[] = {PS_BOUNCE, PS_CROSS, PS_CUSTOM};
    for (int32_t moves = 1; moves <= 2; moves++) {
        const ps_move_report report = throw_box(in, 50, 0, 0, 90);
        assert_ends(report, 50, 58, 0, -7);
        assert_int_equal(calls, 2 * moves);
        assert_int_equal(report.crossed_count, 1);
        for (size_t i = 0; i < COUNT(chosen); i++)
            assert_int_equal(in->things[i].chosen, chosen[i]);
    }
}

TEST(things_crossed_are_numbered_in_the_order_met) {
    room *in = *state;
    const int32_t places[] = {120, 40, 300, 80};
    for (size_t i = 0; i < COUNT(places); i++) add(in, places[i], 88, PS_CROSS);
    assert_int_equal(throw_box(in, 0, 88, 5000, 0).crossed_count, 3);
    const size_t rightwards[] = {3, 1, 0, 2}, leftwards[] = {1, 3, 0, 2};
    for (size_t i = 0; i < COUNT(places); i++)
        assert_int_equal(in->things[i].crossed, rightwards[i]);
    throw_box(in, 190, 88, -5000, 0);
    for (size_t i = 0; i < COUNT(places); i++)
        assert_int_equal(in->things[i].crossed, leftwards[i]);
}

static bool is_tame(ps_motion end) {
    return fabs((double)end.x) <= PS_MAX_COORD && fabs((double)end.y) <= PS_MAX_COORD &&
           fabs(end.vx) <= PS_MAX_SPEED && fabs(end.vy) <= PS_MAX_SPEED &&
           fabs(end.cx) <= PS_MAX_SPEED && fabs(end.cy) <= PS_MAX_SPEED;
}

TEST(wild_numbers_are_held_within_the_limits_on_both_paths) {
    room *in = *state;
    assert_ends(throw_box(in, 50, 50, NAN, NAN), 50, 50, 0, 0);
    assert_ends(throw_box(in, 50, 50, INFINITY, 1e300), 192, 88, 0, 0);
    assert_ends(throw_box(in, 50, 50, 0, -INFINITY), 50, 50 - PS_MAX_SPEED, 0, -PS_MAX_SPEED);
    assert_ends(throw_box(in, INT32_MAX, INT32_MIN, 9, -9), PS_MAX_COORD, -PS_MAX_COORD, 9, -9);
    const double wild[] = {NAN, INFINITY, -1e18, -0.0};
    for (size_t i = 0; i < 8 * COUNT(wild); i++) {
        ps_motion fast = {50, 88, 1, 0.25, 0, 0};
        double *const numbers[] = {&fast.vx, &fast.vy, &fast.cx, &fast.cy};
        *numbers[i % 4] = wild[i / 8];
        in->options.mover = i / 4 % 2 ? PS_CLASSIC : PS_SMOOTH;
        ps_motion plain = fast;
        in->extras.plain = true;
        ps_mask_move_with(in->terrain, in->box, &plain, &in->options, &in->extras);
        ps_mask_move(in->terrain, in->box, &fast, &in->options);
        assert_true(is_tame(fast) && same_motion(fast, plain));
    }
}

TEST(wild_options_are_held_within_their_limits) {
    room *in = *state;
    in->options.climb = in->options.corner = in->options.escape = INT32_MAX;
    in->options.uphill = in->options.slide_angle = in->options.slide_speed = NAN;
    assert_ends(throw_box(in, 180, 88, 30, 1), 192, 88, 0, 0);
    in->options.climb = in->options.corner = in->options.escape = INT32_MIN;
    assert_ends(throw_box(in, 180, 88, 30, 1), 192, 88, 0, 0);
    assert_true(throw_box(in, 180, 89, 0, 0).moved.crushed);
}

#define IN_ROOM(test) cmocka_unit_test_setup_teardown(test, make_room, free_room)

int run_report_tests(void) {
    const struct CMUnitTest tests[] = {
        IN_ROOM(a_move_says_how_far_it_went_and_what_it_hit),
        IN_ROOM(a_contact_names_the_obstacle_and_the_part_that_touches),
        IN_ROOM(a_dry_run_reports_the_same_and_changes_nothing),
        IN_ROOM(each_response_does_its_own_thing),
        IN_ROOM(a_one_way_obstacle_bounces_only_from_above),
        IN_ROOM(terrain_takes_a_response_too),
        IN_ROOM(a_function_can_decide_at_the_moment_of_contact),
        IN_ROOM(things_crossed_are_numbered_in_the_order_met),
        IN_ROOM(wild_numbers_are_held_within_the_limits_on_both_paths),
        IN_ROOM(wild_options_are_held_within_their_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
