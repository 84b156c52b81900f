/* The fast path gives the plain loop's bits, and watching a move does not change it. */
#include "landscape.h"

enum { WALKS = 24, MOVES = 120, OBSTACLES = 3 };

typedef struct {
    uint64_t seed;
    chance dice;
    ps_terrain *terrain;
    ps_mask *mask;
    ps_move_options options;
    ps_motion at;
    double walk, gravity;
    ps_obstacle obstacles[OBSTACLES];
    size_t obstacle_count;
} walker;

/* What the moves were like, so that a test cannot pass by trying nothing of interest. */
typedef struct {
    int64_t moves, classic, large, outside, inside_wall, walls, slopes, edits;
} tally;

static void drop_in(walker *one) {
    const ps_rect bounds = ps_terrain_bounds(one->terrain), box = ps_mask_bounds(one->mask);
    const ps_rect place = any_rect(&one->dice, bounds, 1);
    one->at = (ps_motion){.x = place.x - box.x - box.w / 2, .y = place.y - box.y - box.h};
    one->walk = any_speed(&one->dice, one_in(&one->dice, 4) ? 12 : 3);
    one->gravity = one_in(&one->dice, 8) ? 0 : 0.25 + any_speed(&one->dice, 1) / 8;
}

static void begin_walk(walker *one) {
    chance *dice = &one->dice;
    one->mask = any_mask(dice, one_in(dice, 6) ? 140 : 20);
    one->options = any_options(dice);
    const ps_rect box = ps_mask_bounds(one->mask);
    /* No fast path does these two, and they would take most of the test's time. */
    const bool large = box.w * box.h > 400;
    if (large || !one_in(dice, 8)) one->options.escape %= 3;
    if (large) one->options.centre_foot = false;
    one->obstacle_count = one_in(dice, 6) ? OBSTACLES : 0;
    drop_in(one);
    for (size_t i = 0; i < one->obstacle_count; i++) {
        const ps_mask *mask = any_mask(dice, 40);
        const ps_rect place = any_rect(dice, (ps_rect){one->at.x - 40, one->at.y, 80, 80}, 1);
        one->obstacles[i] = (ps_obstacle){mask, place.x, place.y, i + 1, .oneway = one_in(dice, 5)};
    }
}

static void end_walk(walker *one) {
    ps_mask_destroy(one->mask);
    for (size_t i = 0; i < one->obstacle_count; i++)
        ps_mask_destroy((ps_mask *)one->obstacles[i].mask);
}

static void steer(walker *one, tally *seen) {
    chance *dice = &one->dice;
    one->at.vx = one->walk;
    one->at.vy += one->gravity;
    one->options.drop = one_in(dice, 40);
    if (one_in(dice, 40)) one->at.vy = any_speed(dice, 8);
    if (one_in(dice, 300)) one->at.vy = any_speed(dice, 200);
    if (one_in(dice, 300)) one->at.vx = any_speed(dice, 200);
    if (one_in(dice, 300)) one->at.cx = any_speed(dice, 3);
    if (one_in(dice, 300)) one->at.cy = any_speed(dice, 3);
    if (!one_in(dice, 150)) return;
    edit_near(dice, one->terrain, one->at.x, one->at.y);
    seen->edits++;
}

static void count(const walker *one, ps_moved moved, tally *seen) {
    const ps_rect box = ps_mask_bounds(one->mask), bounds = ps_terrain_bounds(one->terrain);
    seen->moves++;
    seen->classic += one->options.mover == PS_CLASSIC;
    seen->large += box.w > 64 && box.h > 64;
    seen->outside += one->at.x + box.x < bounds.x || one->at.y + box.y < bounds.y;
    seen->inside_wall +=
        ps_terrain_meets(one->terrain, one->options.layers, one->mask, one->at.x, one->at.y);
    seen->walls += moved.hit_wall;
    seen->slopes += moved.grounded && moved.dx && moved.dy;
}

static ps_move_report try_move(walker *one, ps_move_extras extras) {
    extras.obstacles = one->obstacles;
    extras.obstacle_count = one->obstacle_count;
    ps_motion motion = one->at;
    return ps_mask_move_with(one->terrain, one->mask, &motion, &one->options, &extras);
}

static void require_same(const walker *one, ps_move_report wanted, ps_move_report got) {
    if (same_report(wanted, got)) return;
    print_motion("from", one->at);
    print_motion("plain", wanted.end);
    print_motion("other", got.end);
    fail_msg("the moves differ, with seed %d", (int)one->seed);
}

typedef ps_move_report comparison(walker *one);

static ps_move_report against_fast(walker *one) {
    ps_move_extras extras = ps_default_move_extras();
    extras.plain = true;
    const ps_move_report plain = try_move(one, extras);
    ps_move_report fast = plain;
    if (one->obstacle_count || one_in(&one->dice, 16)) {
        fast = try_move(one, ps_default_move_extras());
    } else {
        fast.end = one->at;
        fast.moved = ps_mask_move(one->terrain, one->mask, &fast.end, &one->options);
    }
    require_same(one, plain, fast);
    return plain;
}

/* Keeps where the last step went, in `context`. */
static void follow_steps(void *context, const ps_probe *probe) {
    ps_motion *reached = context;
    if (probe->kind != PS_PROBE_STEP) return;
    assert_true(probe->from.x == reached->x && probe->from.y == reached->y);
    *reached = (ps_motion){.x = probe->x, .y = probe->y};
}

static ps_move_report against_watched(walker *one) {
    ps_move_extras extras = ps_default_move_extras();
    const ps_move_report unwatched = try_move(one, extras);
    ps_motion reached = one->at;
    extras.watch = follow_steps;
    extras.context = &reached;
    require_same(one, unwatched, try_move(one, extras));
    assert_true(reached.x == unwatched.end.x && reached.y == unwatched.end.y);
    return unwatched;
}

static void walk_about(uint64_t seed, comparison *compare, tally *seen) {
    walker one = {.seed = seed, .dice = {seed}};
    ps_rect bounds = any_rect(&one.dice, (ps_rect){-500, -400, 600, 500}, 300);
    bounds.w += 150;
    bounds.h += 100;
    const landscape land = any_landscape(&one.dice, bounds, seed % 3 != 0);
    one.terrain = make_terrain(bounds.x, bounds.y, bounds.w, bounds.h);
    paint_landscape(one.terrain, &land, (layout){0});
    for (int32_t walk = 0; walk < WALKS; walk++) {
        begin_walk(&one);
        for (int32_t move = 0; move < MOVES; move++) {
            steer(&one, seen);
            const ps_move_report report = compare(&one);
            count(&one, report.moved, seen);
            one.at = report.end;
            if (report.moved.hit_wall) one.walk = -one.walk;
            const bool stuck = report.moved.hit_wall && !report.moved.dx && one_in(&one.dice, 6);
            if (report.moved.crushed || stuck || one.at.y > bounds.y + bounds.h + 150)
                drop_in(&one);
        }
        end_walk(&one);
    }
    ps_terrain_destroy(one.terrain);
}

TEST(the_fast_path_equals_the_plain_loop) {
    tally seen = {0};
    for (uint64_t seed = 0; seed < seed_count(350); seed++) walk_about(seed, against_fast, &seen);
    assert_true(enough(seen.moves, 1000000));
    assert_true(enough(seen.classic, 200000) && enough(seen.moves - seen.classic, 200000));
    assert_true(enough(seen.large, 20000) && enough(seen.outside, 20000) &&
                enough(seen.inside_wall, 20000));
    assert_true(enough(seen.walls, 20000) && enough(seen.slopes, 20000) &&
                enough(seen.edits, 5000));
}

TEST(watching_a_move_changes_nothing_and_shows_every_step) {
    tally seen = {0};
    for (uint64_t seed = 0; seed < seed_count(10); seed++) walk_about(seed, against_watched, &seen);
    assert_true(enough(seen.walls, 500) && enough(seen.slopes, 500));
}

int run_fast_path_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_path_equals_the_plain_loop),
        cmocka_unit_test(watching_a_move_changes_nothing_and_shows_every_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
