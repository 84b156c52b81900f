/* What a frame looks like. */
#include "os/files.h"
#include "support.h"

static void expect_first_frame(const char *rows) {
    load_art();
    assert_string_equal(rows_of("art", 0), rows);
}

TEST(reads_each_depth_raw_and_compressed) {
    static const struct {
        uint32_t depth;
        uint8_t pixels[8];
        ps_colour first;
    } cases[] = {
        {32, {1, 2, 3, 200}, 0x010203c8U}, {16, {9, 200}, 0x090909c8U}, {8, {2}, 0x00ff00ffU}};
    for (size_t i = 0; i < 2 * PSI_COUNT(cases); i++) {
        begin_file(2, 1, cases[i / 2].depth);
        add_layer("only");
        add_bytes_cel((test_cel){.raw = i % 2}, 2, 1, cases[i / 2].pixels);
        load_art();
        assert_int_equal(colour_at("art", 0, 0, 0), cases[i / 2].first);
        assert_int_equal(colour_at("art", 0, 1, 0), 0);
        assert_string_equal(art.warnings, "");
    }
}

TEST(layers_go_from_the_back_and_are_clipped) {
    begin_file(3, 2, 8);
    add_layer("back"), add_layer("front");
    add_cel((test_cel){1, .x = 1, .y = 1}, "G.G GGG");
    add_cel((test_cel){0, .x = -1, .y = -1}, "BBBB BRR. BRRR");
    expect_first_frame("RR. RGR");
}

TEST(hidden_and_reference_layers_are_left_out) {
    begin_file(4, 1, 8);
    add_layer_with("hidden group", (test_layer){0, GROUP, .opacity = 255});
    add_layer_with("inner group", (test_layer){VISIBLE, GROUP, 1, .opacity = 255});
    add_layer_with("inside", (test_layer){VISIBLE, 0, 2, .blend = 1, 255});
    add_layer_with("photo", (test_layer){VISIBLE | REFERENCE, .opacity = 255});
    add_layer_with("off", (test_layer){.opacity = 255});
    add_layer("on");
    for (int32_t i = 0; i < 4; i++) add_cel((test_cel){(uint32_t)i + 2, .x = i}, "R");
    expect_first_frame("...R");
    assert_string_equal(art.warnings, "");
}

TEST(a_background_shows_the_transparent_index_and_stays_behind) {
    begin_file(2, 1, 8);
    add_layer_with("paper", (test_layer){.flags = VISIBLE | BACKGROUND});
    add_layer("ink");
    add_cel((test_cel){0}, ".B");
    add_cel((test_cel){1, .z = -5}, ".R");
    expect_first_frame("?R");
    assert_int_equal(colour_at("art", 0, 0, 0), 0x101010ffU);
}

TEST(opacities_multiply) {
    begin_file(1, 1, 8);
    add_layer_with("half", (test_layer){VISIBLE, .opacity = 128});
    add_cel((test_cel){.clearness = 127}, "R");
    load_art();
    assert_int_equal(colour_at("art", 0, 0, 0), 0xff000040U);
    patch(FLAGS_AT, 0, 4); /* an old file, whose layers have no opacity */
    load_art();
    assert_int_equal(colour_at("art", 0, 0, 0), 0xff000080U);
}

TEST(a_group_fades_as_one_picture_when_the_header_says_so) {
    begin_file(1, 1, 8);
    add_layer_with("group", (test_layer){VISIBLE, GROUP, .opacity = 128});
    add_layer_with("under", (test_layer){VISIBLE, 0, 1, .opacity = 255});
    add_layer_with("over", (test_layer){VISIBLE, 0, 1, .opacity = 255});
    add_cel((test_cel){.layer = 1}, "R"), add_cel((test_cel){.layer = 2}, "G");
    expect_first_frame("G");
    patch(FLAGS_AT, 3, 4);
    load_art();
    assert_int_equal(colour_at("art", 0, 0, 0), 0x00ff0080U);
}

TEST(a_z_index_counts_layers_and_wins_ties) {
    static const struct {
        int32_t low, high;
        const char *seen;
    } cases[] = {{0, 0, "G"}, {1, 0, "G"}, {2, 0, "R"}, {0, -1, "G"}, {0, -2, "R"}, {1, -1, "R"}};
    for (size_t i = 0; i < PSI_COUNT(cases); i++) {
        begin_file(1, 1, 8);
        add_layer("low"), add_layer_with("hidden", (test_layer){0}), add_layer("high");
        add_cel((test_cel){0, .z = cases[i].low}, "R");
        add_cel((test_cel){2, .z = cases[i].high}, "G");
        expect_first_frame(cases[i].seen);
    }
}

TEST(a_linked_cel_takes_its_own_frames_palette) {
    begin_file(2, 1, 8);
    add_layer("only");
    add_cel((test_cel){0}, "RG");
    add_frame(100);
    add_frame(100), add_link((test_cel){0}, 0);
    add_frame(100), add_link((test_cel){0}, 2);
    begin_chunk(0x2019);
    put(4, 4), put(1, 4), put(1, 4), put(0, 10), put(0xffff0000U, 4);
    expect_first_frame("RG");
    assert_string_equal(rows_of("art", 1), "..");
    assert_string_equal(rows_of("art", 2), "RG");
    assert_string_equal(rows_of("art", 3), "BG");
}

TEST(old_palettes_count_only_without_a_new_one) {
    for (uint32_t i = 0; i < 3; i++) {
        begin_file(1, 1, i == 2 ? 8 : 32);
        patch(DEPTH_AT, 8, 2), art.pixel_size = 1;
        begin_chunk(i == 1 ? 0x11 : 0x04);
        put(1, 2), put(1, 1), put(1, 1), put(i == 1 ? 0x3f00 : 0xff00, 3);
        add_layer("only"), add_cel((test_cel){0}, "R");
        expect_first_frame(i == 2 ? "R" : "G");
    }
}

TEST(tilemaps_flip_their_tiles) {
    static const uint32_t cells[] = {1, 0, 1 | 1U << 31, 1 | 1U << 30, 1 | 1U << 29, 1 | 5U << 29,
                                     9};
    begin_file(14, 2, 8);
    add_tileset(6, 2, "BB BB RG .B");
    add_layer_with("wall", (test_layer){VISIBLE, TILEMAP, .opacity = 255});
    add_tilemap((test_cel){0}, PSI_COUNT(cells), cells);
    expect_first_frame("RG..GR.BR..R.. .B..B.RGGBBG..");
}

TEST(what_is_not_drawn_is_warned_of) {
    begin_file(1, 1, 8);
    patch(PIXEL_WIDTH_AT, 0x0102, 2);
    add_tileset(5, 1, "R");
    add_layer_with("shade\n\xff", (test_layer){VISIBLE, .blend = 1, 255});
    add_layer_with("words", (test_layer){VISIBLE, .type = 9});
    add_cel((test_cel){0}, "G");
    begin_chunk(0x7777), put(0, 3);
    add_tag("a", 0, 0, FORWARD, 0), add_tag("a", 0, 0, FORWARD, 0), add_tag("b", 4, 5, FORWARD, 0);
    expect_first_frame("G");
    assert_string_equal(
        art.warnings, "its pixels are drawn square, not at 2:1\n"
                      "the tileset 'bricks' is in another file, and is not drawn\n"
                      "the layer 'shade?\?' is drawn as Normal, not in its blend mode (Multiply)\n"
                      "the layer 'words' is of an unknown type, and is not drawn\n"
                      "the tag 'a' at frame 1 is left out: an earlier one has that name\n"
                      "the tag 'b' at frame 5 is left out: it has no frames\n");
}

TEST(a_pivot_is_the_origin_unless_the_sprite_gives_one) {
    begin_file(3, 3, 8);
    add_pivots(1, (const int32_t[][3]){{0, 2, 3}});
    add_pivots(1, (const int32_t[][3]){{0, 1, 1}});
    load_art();
    assert_int_equal(sprite_named("art")->plan.origin_x, 2);
    assert_int_equal(sprite_named("art")->plan.origin_y, 3);
    assert_true(try_art((ps_sprite){.origin_y = 1}));
    assert_int_equal(sprite_named("art")->plan.origin_x, 0);
}

TEST(a_pivot_that_moves_stays_on_the_origin) {
    begin_file(2, 1, 8);
    add_layer("only"), add_cel((test_cel){0}, "RG");
    add_pivots(2, (const int32_t[][3]){{0, 0, 0}, {1, 1, 1}});
    add_frame(100), add_link((test_cel){0}, 0);
    expect_first_frame("... .RG");
    assert_string_equal(rows_of("art", 1), "RG. ...");
    assert_int_equal(sprite_named("art")->plan.origin_x, 1);
}

TEST(a_frame_size_cuts_the_first_frame_as_a_sheet) {
    begin_file(3, 1, 8);
    add_layer("only"), add_cel((test_cel){0}, "RGB");
    add_frame(100);
    assert_true(try_art((ps_sprite){.frame_w = 1}));
    assert_int_equal(sprite_named("art")->plan.frames, 3);
    assert_string_equal(rows_of("art", 2), "B");
}

TEST(a_tileset_is_the_first_frame) {
    static const char map[] =
        "<map width='2' height='1' tilewidth='1' tileheight='1'>"
        "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='" ART "'/></tileset>"
        "<layer width='2' height='1'><data encoding='csv'>2,1</data></layer></map>";
    begin_file(2, 1, 8);
    add_layer("only"), add_cel((test_cel){0}, "RG");
    add_frame(100), add_cel((test_cel){0}, "BB");
    load_art();
    assert_true(psi_write_file("map.tmx", map, strlen(map), NULL));
    assert_true(ps_assets_load_room(art.assets, "room", "map.tmx", NULL, &art.error));
    ps_world *world = ps_world_create(art.assets, NULL, NULL);
    uint8_t pixels[8] = {0};
    assert_true(ps_world_draw(world, (ps_rect){0, 0, 2, 1}, pixels, NULL));
    assert_memory_equal(pixels, "\0\xff\0\xff\xff\0\0\xff", 8);
    ps_world_destroy(world);
}

int test_pixels(void) {
    const struct CMUnitTest tests[] = {
        CASE(reads_each_depth_raw_and_compressed),
        CASE(layers_go_from_the_back_and_are_clipped),
        CASE(hidden_and_reference_layers_are_left_out),
        CASE(a_background_shows_the_transparent_index_and_stays_behind),
        CASE(opacities_multiply),
        CASE(a_group_fades_as_one_picture_when_the_header_says_so),
        CASE(a_z_index_counts_layers_and_wins_ties),
        CASE(a_linked_cel_takes_its_own_frames_palette),
        CASE(old_palettes_count_only_without_a_new_one),
        CASE(tilemaps_flip_their_tiles),
        CASE(what_is_not_drawn_is_warned_of),
        CASE(a_pivot_is_the_origin_unless_the_sprite_gives_one),
        CASE(a_pivot_that_moves_stays_on_the_origin),
        CASE(a_frame_size_cuts_the_first_frame_as_a_sheet),
        CASE(a_tileset_is_the_first_frame),
    };
    return cmocka_run_group_tests_name("pixels", tests, NULL, NULL);
}
