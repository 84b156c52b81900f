/* Filters, crossings and dry runs for an instance in a world. */
#include "support.h"

static const ps_field coin_fields[] = {PS_DEFAULT("w", 1), PS_DEFAULT("h", 16), PS_END_FIELDS};
static const ps_type coin_type = {.name = "coin", .fields = coin_fields};

/* A body stands at x = 0 on a floor, and a block at x = 900. */
typedef struct {
    ps_assets *assets;
    ps_world *world;
    ps_instance *body, *block;
} track;

static int make_track(void **state) {
    track *made = *state = test_malloc(sizeof *made);
    made->assets = ps_assets_create(NULL);
    assert_true(ps_assets_add_builtins(made->assets, NULL));
    assert_true(ps_assets_add_type(made->assets, &coin_type, NULL));
    fill(ps_assets_add_room(made->assets, "track", (ps_rect){0, 0, 1000, 100}, NULL), PS_SOLID,
         ps_shape_rect(0, 66, 1000, 34));
    made->world = ps_world_create(made->assets, NULL, NULL);
    made->body = ps_spawn(made->world, &ps_body_type, 0, 50);
    made->block = ps_spawn(made->world, &ps_block_type, 900, 50);
    made->body->vx = 2000;
    return 0;
}

static int free_track(void **state) {
    track *made = *state;
    ps_world_destroy(made->world);
    ps_assets_destroy(made->assets);
    test_free(made);
    return 0;
}

static ps_response cross_coins(ps_world *world, ps_instance *self, ps_instance *other) {
    (void)world, (void)self;
    return ps_is(other, &coin_type) ? PS_CROSS : PS_SLIDE;
}

TEST(a_fast_body_skips_no_coin_and_lists_them_in_order) {
    const track *on = *state;
    const int32_t places[] = {700, 100, 950, 400};
    ps_id coins[COUNT(places)], crossed[3] = {0};
    for (size_t i = 0; i < COUNT(places); i++)
        coins[i] = ps_spawn(on->world, &coin_type, places[i], 50)->id;
    const ps_move_request request = {
        .filter = cross_coins, .crossed = crossed, .crossed_capacity = 2};
    const ps_move_report report = ps_move_with(on->world, on->body, &request);
    assert_int_equal(report.crossed_count, 3);
    assert_true(crossed[0] == coins[1] && crossed[1] == coins[3] && crossed[2] == 0);
    assert_int_equal(report.horizontal.other, on->block->id);
    assert_int_equal(on->body->x, 884);
}

static ps_response ask_about_blocks(ps_world *world, ps_instance *self, ps_instance *other) {
    (void)world, (void)self;
    return other ? PS_CUSTOM : PS_SLIDE;
}

static ps_response smash(ps_world *world, ps_instance *self, const ps_contact *contact,
                         ps_vec *velocity) {
    (void)self;
    ps_destroy(world, ps_get(world, contact->other));
    velocity->x /= 2;
    return PS_IGNORE;
}

TEST(a_response_of_the_games_own_may_destroy_what_it_meets) {
    const track *on = *state;
    const ps_move_request request = {.filter = ask_about_blocks, .respond = smash};
    assert_int_equal(ps_move_with(on->world, on->body, &request).moved.dx, 2000);
    assert_true(on->body->vx == 1000);
    assert_int_equal(ps_count(on->world, &ps_block_type), 0);
}

TEST(a_dry_run_leaves_the_world_as_it_was_even_when_it_would_crush) {
    const track *on = *state;
    const ps_move_request request = {.dry_run = true};
    on->body->move.drop = true;
    uint64_t before = ps_world_hash(on->world);
    assert_int_equal(ps_move_with(on->world, on->body, &request).end.x, 884);
    assert_int_equal(ps_world_hash(on->world), before);

    on->body->x = 400;
    on->body->y = 75;
    before = ps_world_hash(on->world);
    assert_true(ps_move_with(on->world, on->body, &request).moved.crushed);
    assert_int_equal(ps_world_hash(on->world), before);
}

static ps_response bounce_off_all(ps_world *world, ps_instance *self, ps_instance *other) {
    (void)world, (void)self, (void)other;
    return PS_BOUNCE;
}

TEST(feeling_finds_what_a_step_would_slide_on) {
    const track *on = *state;
    on->body->x = 884;
    const ps_contact wall = ps_feel(on->world, on->body, 5, 1, NULL);
    assert_true(wall.hit && wall.other == on->block->id && wall.point.x == 900);
    const ps_contact ground = ps_feel(on->world, on->body, 0, 1, NULL);
    assert_true(ground.hit && !ground.other && ground.point.y == 66 && ground.normal.y == -1);
    assert_false(ps_feel(on->world, on->body, -1, 0, NULL).hit);
    assert_false(ps_feel(on->world, on->body, 0, 0, NULL).hit);
    ps_move_request request = ps_default_move_request();
    request.filter = bounce_off_all;
    assert_false(ps_feel(on->world, on->body, 1, 0, &request).hit);
}

TEST(a_filter_overrules_the_layers_of_instances) {
    const track *on = *state;
    on->block->move.layers = 2;
    ps_move_request request = {.dry_run = true};
    assert_int_equal(ps_move_with(on->world, on->body, &request).end.x, 2000);
    request.filter = cross_coins;
    assert_int_equal(ps_move_with(on->world, on->body, &request).end.x, 884);
}

TEST(a_setting_past_a_built_in_fields_limit_is_refused) {
    const track *on = *state;
    const ps_setting most[] = {{"walk", -PS_MAX_SPEED}, {"coyote", 0}, {NULL, 0}};
    assert_non_null(ps_spawn_with(on->world, &ps_player_type, 0, 0, most));
    const ps_setting too_fast[] = {{"walk", -PS_MAX_SPEED - 1}, {NULL, 0}};
    assert_null(ps_spawn_with(on->world, &ps_player_type, 0, 0, too_fast));
}

#define ON_TRACK(test) cmocka_unit_test_setup_teardown(test, make_track, free_track)

int run_request_tests(void) {
    const struct CMUnitTest tests[] = {
        ON_TRACK(a_fast_body_skips_no_coin_and_lists_them_in_order),
        ON_TRACK(a_response_of_the_games_own_may_destroy_what_it_meets),
        ON_TRACK(feeling_finds_what_a_step_would_slide_on),
        ON_TRACK(a_filter_overrules_the_layers_of_instances),
        ON_TRACK(a_setting_past_a_built_in_fields_limit_is_refused),
        ON_TRACK(a_dry_run_leaves_the_world_as_it_was_even_when_it_would_crush),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
