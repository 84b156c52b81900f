/* Pixels, depth, and that drawing leaves the simulation alone. */
#include "spy.h"
#include "unit/drawing/easel.h"

static ps_canvas *canvas; /* during a draw event */
static void (*job)(void);

static void do_job(ps_world *world, const ps_instance *self, ps_canvas *on) {
    (void)world, (void)self;
    canvas = on;
    job();
}

static const ps_type artist_type = {.name = "artist", .draw = do_job};

static void paint(void (*drawing)(void), ps_rect view) {
    job = drawing;
    add_type(&artist_type);
    ps_spawn(start(), &artist_type, 0, 0);
    draw_world(view);
}

static void shapes(void) {
    assert_rect(ps_canvas_view(canvas), (ps_rect){-2, 10, 14, 4});
    ps_draw_rect(canvas, (ps_rect){-100, 0, 100, 12}, RED);
    ps_draw_outline(canvas, (ps_rect){1, 10, 4, 3}, GREEN);
    ps_draw_shape(canvas, ps_shape_diamond(5, 11, 3, 3), BLUE);
    ps_draw_shape(canvas, ps_shape_polygon((ps_vec[]){{9, 14}, {12, 14}, {12, 11}}, 3), WHITE);
    ps_draw_rect(canvas, (ps_rect){0, 13, -2, 1}, RED);
    ps_draw_rect(canvas, (ps_rect){INT32_MAX, INT32_MIN, INT32_MAX, INT32_MAX}, RED);
    ps_draw_shape(canvas, ps_shape_rect(0, 13, 0, 1), RED);
}

TEST(shapes_are_drawn_in_room_coordinates_and_clipped) {
    paint(shapes, (ps_rect){-2, 10, 14, 4});
    assert_picture("rr.gggg.......\n"
                   "rr.g..g.b....#\n"
                   "...ggggbbb..##\n"
                   "........b..###\n");
}

static ps_area stroke;
static void line(void) { ps_draw_line(canvas, stroke.x1, stroke.y1, stroke.x2, stroke.y2, WHITE); }

TEST(a_line_is_the_same_from_either_end_and_wherever_it_is) {
    for (int32_t at = -2; at <= 2; at++) {
        const ps_rect view = {at, at, 5, 3};
        stroke = ps_area_line(at, at, at + 4, at + 2);
        paint(line, view);
        assert_picture("#....\n.##..\n...##\n");
        stroke = ps_area_line(at + 4, at + 2, at, at);
        paint(line, view);
        assert_picture("#....\n.##..\n...##\n");
    }
    stroke = ps_area_line(1, 0, 0, 3);
    paint(line, (ps_rect){0, 0, 2, 4});
    assert_picture(".#\n.#\n#.\n#.\n");
    stroke = ps_area_line(INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX);
    paint(line, (ps_rect){0, 0, 2, 2});
    assert_picture("#.\n.#\n");
    stroke = ps_area_line(1, 1, 1, 1);
    paint(line, (ps_rect){0, 0, 2, 2});
    assert_picture("..\n.#\n");
}

static void glazes(void) {
    ps_draw_rect(canvas, (ps_rect){0, 0, 1, 1}, BLUE);
    ps_draw_rect(canvas, (ps_rect){2, 0, 1, 1}, 0x0000ff80U);
    ps_draw_outline(canvas, (ps_rect){0, 0, 3, 3}, 0xff000080U);
    ps_draw_rect(canvas, (ps_rect){0, 0, 3, 3}, 0x00ff0000U);
}

TEST(colours_blend_by_their_alpha) {
    paint(glazes, (ps_rect){0, 0, 3, 1});
    assert_int_equal(colour_at(0, 0), 0x80007fffU);
    assert_int_equal(colour_at(1, 0), 0xff000080U);
    assert_int_equal(colour_at(2, 0), 0xaa0055c0U);
}

static void words(void) {
    ps_draw_text(canvas, 0, 0, 1, WHITE, "T\xe6\xbc\xa2\n-");
    ps_draw_text(canvas, 12, 0, 2, RED, "T");
}

TEST(text_has_lines_a_scale_and_a_box_for_what_the_font_lacks) {
    paint(words, (ps_rect){0, 0, 19, 3});
    assert_picture("#####.#####.rrrrrrr\n"
                   "..#...#...#.rrrrrrr\n"
                   "..#...#...#.....rr.\n");
    draw_world((ps_rect){0, PS_GLYPH_H + 3, 7, 1});
    assert_picture("#####..\n");
    assert_int_equal(ps_text_width("T\xc3\xa9\n-"), 11);
    assert_int_equal(ps_text_width(""), 0);
}

static void huge(void) {
    static const double odd[] = {0, __builtin_nan(""), __builtin_inf(), 1e-320};
    for (size_t i = 0; i < PSI_COUNT(odd); i++)
        ps_draw_sprite(canvas, 1, 0, 0, 0, &(ps_style){1, odd[i], 30, WHITE});
    ps_draw_sprite(canvas, 1, INT32_MIN, INT32_MAX, INT32_MIN, NULL);
    ps_draw_sprite(canvas, 1, 0, 2, 0, &(ps_style){1e12, 1e12, 0, WHITE});
    ps_draw_text(canvas, INT32_MAX, INT32_MAX, INT32_MAX, WHITE, "a\nb");
}

TEST(sizes_past_all_reason_draw_what_is_in_view_or_nothing) {
    add_sprite((ps_sprite){.name = "s"}, "rg\n");
    paint(huge, (ps_rect){0, 0, 4, 1});
    assert_picture("..rr\n");
}

static void frames(void) {
    ps_style style = ps_default_style();
    for (int32_t frame = -1; frame <= 2; frame++)
        ps_draw_sprite(canvas, 1, frame, 1 + frame, 0, NULL);
    style.tint = BLUE;
    ps_draw_sprite(canvas, 1, 0, 4, 0, &style);
    ps_draw_sprite(canvas, 0, 0, 5, 0, NULL);
    ps_draw_sprite(canvas, 2, 0, 5, 0, NULL);
}

TEST(a_sprites_frames_wrap_round_and_take_a_tint) {
    add_sprite((ps_sprite){.name = "s", .frame_w = 1, .frame_h = 1, .first = 1, .frames = 3},
               "b#\nrg\n");
    paint(frames, (ps_rect){0, 0, 6, 1});
    assert_picture("g#rgb.\n");
}

TEST(a_sprite_is_drawn_on_exactly_the_pixels_of_its_precise_mask) {
    const ps_sprite plan = {.name = "s", .origin_x = 1, .origin_y = 3, .mask = PS_MASK_PRECISE};
    static const ps_type shown = {.name = "shown", .sprite = "s"};
    add_sprite(plan, "###.\n#..#\n#...\n");
    add_type(&shown);
    ps_instance *self = ps_spawn(start(), &shown, 0, 0);
    for (int32_t round = 0; round < 600; round++) {
        self->x = pick(-100000, 100000), self->y = pick(-99, 99);
        self->xscale = round % 3 ? pick(-30, 30) / 10.0 : pick(-1, 1);
        self->yscale = round % 3 ? pick(-30, 30) / 10.0 : 1;
        self->angle = round % 2 ? 15 * pick(0, 23) : 0;
        const ps_rect view = {self->x - pick(0, 16), self->y - pick(0, 16), 24, 24};
        draw_world(view);
        const ps_mask *mask = ps_instance_mask(stage.world, self);
        for (int32_t y = view.y; y < view.y + view.h; y++)
            for (int32_t x = view.x; x < view.x + view.w; x++)
                assert_int_equal(colour_at(x, y) != 0, ps_mask_has(mask, x - self->x, y - self->y));
    }
}

TEST(draw_goes_from_the_deepest_then_by_age_and_gui_comes_last) {
    start();
    const int32_t depths[] = {0, INT32_MAX, 0, INT32_MIN, 5, 5};
    for (int32_t i = 0; i < 6; i++) spawn_spy((char)('a' + i), 0, 0)->depth = depths[i];
    spy('e')->visible = false;
    ps_destroy(stage.world, spy('f'));
    listen_to(NULL);
    draw_world((ps_rect){0, 0, 1, 1});
    assert_notes("draw:b draw:a draw:c draw:d gui:b gui:a gui:c gui:d");
}

TEST(terrain_without_art_lies_at_depth_50) {
    const ps_sprite_id red = add_sprite((ps_sprite){.name = "s"}, "r\n");
    static const ps_type plain = {.name = "plain"};
    add_type(&plain);
    ps_terrain_fill(stage.first_room, PS_SOLID, ps_shape_rect(0, 0, 3, 1), NULL);
    ps_world *world = start();
    ps_spawn_with(world, &plain, 0, 0, SETTINGS({"sprite", red}, {"depth", 50}));
    ps_spawn_with(world, &plain, 1, 0, SETTINGS({"sprite", red}, {"depth", 51}));
    spawn_box(&plain, (ps_rect){3, 0, 1, 1});
    spawn_box(&ps_body_type, (ps_rect){4, 0, 1, 1});
    draw_world((ps_rect){0, 0, 6, 1});
    assert_picture("r??.?.\n");
    ps_terrain_carve(ps_world_terrain(world), ps_shape_rect(1, 0, 2, 1), NULL);
    draw_world((ps_rect){0, 0, 6, 1});
    assert_picture("rr..?.\n");
}

static void corner(void) { ps_draw_rect(canvas, (ps_rect){0, 0, 1, 1}, GREEN); }

TEST(the_gui_is_in_view_coordinates) {
    static const ps_type panel = {.name = "panel", .draw_gui = do_job};
    add_type(&panel);
    job = corner;
    ps_spawn(start(), &panel, 0, 0);
    draw_world((ps_rect){500, -70, 2, 1});
    assert_picture("g.\n");
    assert_false(ps_world_draw(stage.world, (ps_rect){0, 0, 0, 1}, (uint8_t[4]){0}, &stage.error));
    assert_error(PS_ERROR_LIMIT, "view");
}

static size_t mischief;

static double flat(void *context, int32_t x) {
    (void)context, (void)x;
    return 5;
}

static const char *const forbidden[] = {
    "ps_spawn",      "ps_destroy",    "ps_set_alarm",       "ps_random",
    "ps_random_int", "ps_room_goto",  "ps_world_set_input", "ps_move",
    "ps_move",       "ps_move_block", "ps_move_ground",     "ps_move_contact_solid",
    "terrain"};

static void misbehave(ps_world *world, ps_instance *self) {
    switch (mischief) {
    case 0: spawn_spy('b', 0, 0); break;
    case 1: ps_destroy(world, self); break;
    case 2: ps_set_alarm(world, self, 0, 1); break;
    case 3: ps_random(world); break;
    case 4: ps_random_int(world, 0, 9); break;
    case 5: ps_room_restart(world); break;
    case 6: ps_world_set_input(world, (ps_input){.held = 1}); break;
    case 7: ps_move(world, self); break;
    case 8: ps_move_with(world, self, NULL); break;
    case 9: ps_move_block(world, self); break;
    case 10: ps_move_ground(world, (ps_rect){0, 0, 9, 9}, 0, flat, NULL); break;
    case 11: ps_move_contact_solid(world, self, 0, 9); break;
    default: ps_terrain_carve(ps_world_terrain(world), ps_shape_rect(0, 90, 5, 5), NULL); break;
    }
}

TEST(a_call_that_would_change_the_simulation_is_refused_while_drawing) {
    ps_terrain_fill(stage.first_room, PS_SOLID, ps_shape_rect(0, 90, 200, 10), NULL);
    when("draw:a", misbehave);
    when("gui:g", misbehave);
    for (size_t i = 0; i < 2 * PSI_COUNT(forbidden); i++) {
        mischief = i / 2;
        ps_world *world = start();
        ps_instance *self = spawn_spy(i % 2 ? 'g' : 'a', 0, 0);
        self->vx = 2;
        /* After two moves it is on the fast path, and after an edit the terrain is its own. */
        ps_terrain_carve(ps_world_terrain(world), ps_shape_rect(9, 90, 5, 5), NULL);
        ps_move(world, self);
        ps_move(world, self);
        const uint64_t before = ps_world_hash(world);
        assert_false(ps_world_draw(world, (ps_rect){0, 0, 1, 1}, (uint8_t[4]){0}, &stage.error));
        assert_error(PS_ERROR_USAGE, forbidden[mischief]);
        assert_int_equal(ps_world_hash(world), before);
    }
}

int test_drawing(void) {
    const struct CMUnitTest tests[] = {
        STAGED(shapes_are_drawn_in_room_coordinates_and_clipped),
        STAGED(a_line_is_the_same_from_either_end_and_wherever_it_is),
        STAGED(colours_blend_by_their_alpha),
        STAGED(text_has_lines_a_scale_and_a_box_for_what_the_font_lacks),
        STAGED(sizes_past_all_reason_draw_what_is_in_view_or_nothing),
        STAGED(a_sprites_frames_wrap_round_and_take_a_tint),
        STAGED(a_sprite_is_drawn_on_exactly_the_pixels_of_its_precise_mask),
        STAGED(draw_goes_from_the_deepest_then_by_age_and_gui_comes_last),
        STAGED(terrain_without_art_lies_at_depth_50),
        STAGED(the_gui_is_in_view_coordinates),
        STAGED(a_call_that_would_change_the_simulation_is_refused_while_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
