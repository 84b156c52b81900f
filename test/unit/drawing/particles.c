/* Particles: how they look, and that the simulation knows nothing of them. */
#include "easel.h"
#include "unit/world/allocator.h"

static const ps_rect view = {0, 0, 64, 64}, middle = {32, 32, 0, 0};
static const ps_particles sparks = {.count = 9,
                                    .life = 5,
                                    .max_life = 25,
                                    .max_speed = 2,
                                    .spread = 360,
                                    .gravity = 0.05,
                                    .fade = true};
static bool emitting;

static void fountain_step(ps_world *world, ps_instance *self) {
    self->x = ps_random_int(world, 20, 40);
    if (emitting) ps_emit(world, &sparks, (ps_rect){self->x, 30, 4, 4});
}

static const ps_type fountain_type = {.name = "fountain", .step = fountain_step};

static void start_fountain(bool emits) {
    emitting = emits;
    add_type(&fountain_type);
    ps_spawn(start(), &fountain_type, 0, 0);
}

static uint64_t look(void) {
    draw_world(view);
    return canvas_hash();
}

static int32_t pixels_drawn(void) {
    draw_world(view);
    return ink_count();
}

TEST(a_particle_flies_as_if_it_were_stepped) {
    for (int32_t quarters = 0; quarters <= 4; quarters++) {
        const double drag = quarters / 4.0;
        ps_emit(start(),
                &(ps_particles){.count = 1,
                                .life = 8,
                                .speed = 3.31,
                                .direction = 180,
                                .gravity = 0.713,
                                .drag = drag},
                middle);
        double x = 32, y = 32, vx = -3.31, vy = 0;
        for (int32_t age = 0; age < 8; age++, steps(1)) {
            draw_world(view);
            assert_rect(ink_bounds(), (ps_rect){ps_round(x), ps_round(y), 1, 1});
            x += vx *= 1 - drag;
            y += vy = vy * (1 - drag) + 0.713;
        }
        assert_int_equal(pixels_drawn(), 0);
    }
}

TEST(they_fill_their_area_and_their_spread) {
    ps_emit(start(), &(ps_particles){.count = 900, .life = 1}, (ps_rect){3, 4, 5, 6});
    assert_int_equal(pixels_drawn(), 30);
    assert_rect(ink_bounds(), (ps_rect){3, 4, 5, 6});
    ps_emit(stage.world,
            &(ps_particles){.count = 900, .life = 2, .speed = 10, .direction = 90, .spread = 180},
            middle);
    steps(1);
    draw_world(view);
    assert_rect(ink_bounds(), (ps_rect){22, 22, 21, 11});
}

TEST(they_change_over_their_lives) {
    add_sprite((ps_sprite){.name = "puff", .frame_w = 1}, "rg\n");
    start();
    ps_emit(stage.world, &(ps_particles){.count = 1, .life = 4, .sprite = "puff"}, (ps_rect){0});
    ps_emit(stage.world,
            &(ps_particles){.count = 1,
                            .life = 4,
                            .colour = RED,
                            .end_colour = BLUE,
                            .size = 4,
                            .fade = true,
                            .shrink = true},
            middle);
    assert_int_equal(pixels_drawn(), 17);
    assert_int_equal(colour_at(0, 0), RED);
    assert_int_equal(colour_at(32, 32), RED);
    steps(3);
    assert_int_equal(pixels_drawn(), 2);
    assert_int_equal(colour_at(0, 0), GREEN);
    assert_int_equal(colour_at(32, 32), 0x0000ff40U);
}

TEST(they_take_their_depth_among_instances) {
    static const ps_type wall = {.name = "wall", .sprite = "red"};
    add_sprite((ps_sprite){.name = "red"}, "rrrrr\n");
    add_type(&wall);
    ps_spawn(start(), &wall, 0, 0);
    const ps_particles each[] = {{.colour = GREEN, .depth = 1},
                                 {.colour = GREEN},
                                 {.colour = BLUE, .depth = INT32_MIN},
                                 {.colour = 0x00ffffffU, .blend = PS_BLEND_ADD},
                                 {.colour = GREEN},
                                 {.colour = BLUE}};
    const int32_t places[] = {0, 1, 2, 3, 2, 1};
    for (size_t i = 0; i < PSI_COUNT(each); i++) {
        ps_particles one = each[i];
        one.count = 1;
        ps_emit(stage.world, &one, (ps_rect){places[i], 0, 0, 0});
    }
    draw_world((ps_rect){0, 0, 5, 1});
    assert_picture("rbb#r\n");
}

TEST(they_change_no_hash_and_allocate_once) {
    start_fountain(false);
    steps(30);
    const uint64_t without = ps_world_hash(stage.world);
    start_fountain(true);
    steps(1);
    look();
    const int64_t calls = allocator.calls;
    steps(29);
    assert_true(pixels_drawn() > 30);
    assert_int_equal(allocator.calls, calls);
    assert_int_equal(ps_world_hash(stage.world), without);
}

TEST(a_frame_looks_the_same_however_it_was_reached) {
    uint64_t pictures[41];
    start_fountain(true);
    for (int32_t frame = 0; frame <= 40; frame++, steps(1)) pictures[frame] = look();
    start_fountain(true);
    steps(20);
    ps_snapshot *saved = ps_world_save(stage.world, NULL);
    steps(20);
    assert_int_equal(look(), pictures[40]);
    ps_room_restart(stage.world);
    steps(1);
    assert_int_equal(pixels_drawn(), 0);
    assert_true(ps_world_restore(stage.world, saved, NULL));
    for (int32_t frame = 20; frame <= 40; frame++, steps(1))
        assert_int_equal(look(), pictures[frame]);
    ps_snapshot_destroy(saved);
}

TEST(they_stand_still_in_a_hit_stop) {
    ps_emit(start(), &sparks, middle);
    steps(3);
    const uint64_t before = look();
    ps_hit_stop(stage.world, 4);
    steps(4);
    assert_int_equal(look(), before);
    steps(1);
    assert_int_not_equal(look(), before);
}

TEST(the_oldest_give_way_at_the_limit_but_not_to_spent_ones) {
    ps_emit(start(), &(ps_particles){.count = 1, .life = 99}, middle);
    for (int32_t i = 0; i < 5 * PS_MAX_PARTICLES; i++) {
        ps_emit(stage.world, &(ps_particles){.count = 1}, (ps_rect){0});
        if (i % 1024 == 1023) steps(1);
    }
    assert_int_equal(pixels_drawn(), 1);
    for (int32_t i = 0; i < PS_MAX_PARTICLES; i++) {
        if (i == PS_MAX_PARTICLES - 1) assert_int_equal(pixels_drawn(), 2);
        ps_emit(stage.world, &(ps_particles){.count = 1}, (ps_rect){0});
    }
    assert_int_equal(pixels_drawn(), 1);
    assert_int_equal(colour_at(32, 32), 0);
}

static void emit_while_drawing(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)self, (void)canvas;
    ps_emit(world, &sparks, middle);
}

TEST(misuse_is_an_error_and_wild_numbers_are_held) {
    static const ps_type careless = {.name = "careless", .draw = emit_while_drawing};
    add_type(&careless);
    ps_spawn(start(), &careless, 0, 0);
    assert_false(ps_world_draw(stage.world, (ps_rect){0, 0, 1, 1}, (uint8_t[4]){0}, &stage.error));
    assert_error(PS_ERROR_USAGE, "ps_emit is not allowed in a draw event");
    ps_emit(start(), &(ps_particles){.count = 1, .sprite = "puf"}, middle);
    assert_step_fails(PS_ERROR_INPUT, "unknown sprite 'puf'");
    const double nan = __builtin_nan(""), huge = __builtin_inf();
    ps_emit(stage.world,
            &(ps_particles){INT32_MAX, INT32_MAX, INT32_MIN, nan, huge, huge, nan, -huge, nan,
                            .size = INT32_MAX},
            (ps_rect){INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN});
    steps(9);
    assert_int_equal(pixels_drawn(), 0);
}

int test_particles(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_particle_flies_as_if_it_were_stepped),
        STAGED(they_fill_their_area_and_their_spread),
        STAGED(they_change_over_their_lives),
        STAGED(they_take_their_depth_among_instances),
        STAGED(they_change_no_hash_and_allocate_once),
        STAGED(a_frame_looks_the_same_however_it_was_reached),
        STAGED(they_stand_still_in_a_hit_stop),
        STAGED(the_oldest_give_way_at_the_limit_but_not_to_spent_ones),
        STAGED(misuse_is_an_error_and_wild_numbers_are_held),
    };
    return cmocka_run_group_tests_name("particles", tests, NULL, NULL);
}
