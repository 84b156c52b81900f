/* What a Tiled map looks like. */
#include "support.h"

TEST(margin_and_spacing_are_skipped) {
    open_text(MAP(2, 1, ROW("Art", 2, "1,8")));
    expect_room((ps_rect){0, 0, 16, 8});
    for (uint32_t at = 0; at < 8; at += 7) {
        assert_int_equal(colour_at((int32_t)at, (int32_t)at), tile_colour(0, at, at));
        assert_int_equal(colour_at(8 + (int32_t)at, (int32_t)at), tile_colour(7, at, at));
    }
}

/* The fixture has each flip in turn: bit 0 of its place is diagonal, bit 1 y and bit 2 x. */
TEST(all_eight_flips_move_art_and_solids_alike) {
    open_file("flips.tmx");
    for (uint32_t i = 0; i < 8 * 64; i++) {
        const uint32_t flip = i / 64, x = i % 8, y = i / 8 % 8;
        const uint32_t u = flip & 4 ? 7 - x : x, v = flip & 2 ? 7 - y : y;
        const uint32_t from_x = flip & 1 ? v : u, from_y = flip & 1 ? u : v;
        const bool inside = from_x < 2 || (from_y >= 6 && from_x < 5);
        assert_int_equal(colour_at((int32_t)(flip * 8 + x), (int32_t)y),
                         inside ? tile_colour(3, from_x, from_y) : 0);
        expect_solids((int32_t)(flip * 8 + x), (int32_t)y, inside ? "#" : ".");
    }
}

TEST(the_hexagonal_flag_is_ignored) {
    open_text(MAP(1, 1, ROW("Art", 1, "268435457")));
    assert_int_equal(colour_at(1, 2), tile_colour(0, 1, 2));
}

TEST(large_tiles_stand_on_their_cells_bottom_left) {
    open_file("big-tiles.tmx");
    assert_int_equal(colour_at(0, 11), 0);
    assert_int_equal(colour_at(0, 12), tall_colour(0, 0));
    assert_int_equal(colour_at(11, 31), tall_colour(11, 19));
    assert_int_equal(colour_at(35, 20), tall_colour(0, 19)); /* on its side */
    assert_int_equal(colour_at(81, 42), sky_colour(1, 0));   /* id 5 of a collection of two */
}

TEST(render_order_decides_overlaps) {
#define TWO_TALL "<tileset firstgid='9' source='parts/pictures.tsx'/>" ROW("Art", 2, "9,9")
    open_text(MAP_WITH("width='2' height='1'", TWO_TALL));
    assert_int_equal(colour_at(9, 7), tall_colour(1, 19));
    open_text(MAP_WITH("width='2' height='1' renderorder='left-down'", TWO_TALL));
    assert_int_equal(colour_at(9, 7), tall_colour(9, 19));
}

TEST(tile_offsets_and_colour_keys) {
    open_file("big-tiles.tmx");
    assert_int_equal(colour_at(2, 0), 0);
    assert_int_equal(colour_at(3, 0), tile_colour(0, 0, 2));
    assert_int_equal(colour_at(27, 8), 0);
    assert_int_equal(colour_at(28, 8), 0x008000ff);
}

TEST(a_tile_can_be_part_of_an_image_or_fit_the_grid) {
#define ONE_TILE(attributes, part)                                                                 \
    MAP_WITH("width='1' height='1'",                                                               \
             "<tileset firstgid='1' " attributes "><tile id='0' " part                             \
             "><image source='art/tall.png'/></tile></tileset>" ROW("Art", 1, "1"))
    open_text(ONE_TILE("", "x='2' y='10' width='8' height='8'"));
    assert_int_equal(colour_at(0, 0), tall_colour(2, 10));
    open_text(ONE_TILE("tilerendersize='grid'", "width='4' height='2'"));
    assert_int_equal(colour_at(7, 0), tall_colour(3, 0));
    open_text(
        ONE_TILE("tilerendersize='grid' fillmode='preserve-aspect-fit'", "width='4' height='2'"));
    assert_int_equal(colour_at(7, 1), 0);
    assert_int_equal(colour_at(7, 2), tall_colour(3, 0));
    assert_int_equal(colour_at(7, 6), 0);
}

TEST(tiles_animate_at_sixty_frames_a_second) {
    open_text(MAP(1, 1, ROW("Art", 1, "7")));
    for (const char *tile = "666666777666666777"; *tile; tile++) {
        assert_int_equal(colour_at(0, 0), tile_colour((uint32_t)(*tile - '0'), 0, 0));
        assert_true(ps_world_step(level.world, NULL));
    }
}

TEST(tilesets_may_be_listed_in_any_order) {
    open_text(MAP_WITH("width='2' height='1'",
                       "<tileset firstgid='9' source='parts/pictures.tsx'/>" SHEET
                       "<tileset firstgid='1' name='empty'/>" ROW("Art", 2, "8,14")));
    assert_int_equal(colour_at(1, 2), tile_colour(7, 1, 2));
    assert_int_equal(colour_at(9, 2), sky_colour(1, 0));
}

TEST(groups_pass_on_offset_opacity_tint_and_visibility) {
    open_file("layers.tmx");
    assert_int_equal(colour_at(9, 17), 0x80400080); /* (4, 4) of the tile at (1, 1) */
    assert_int_equal(colour_at(44, 20), 0);
    assert_int_equal(colour_at(1, 28), 0x00800080); /* a tint has its own alpha */
}

TEST(the_picture_grows_with_offsets_and_the_room_does_not) {
    open_file("layers.tmx");
    expect_room((ps_rect){0, 0, 48, 32});
    const ps_rect frame =
        psi_scenery_frame(&psi_room_now(level.world)->scenery, (ps_rect){0, 0, 48, 32});
    assert_memory_equal(&frame, (&(ps_rect){-3, 0, 54, 37}), sizeof frame);
}

TEST(image_layers_repeat_and_have_parallax) {
#define SKY(attributes) "<imagelayer " attributes "><image source='art/sky.png'/></imagelayer>"
    open_text(MAP(9, 9, SKY("offsetx='3' offsety='2' repeatx='1'")));
    assert_int_equal(colour_at(0, 2), sky_colour(7, 0));
    assert_int_equal(colour_at(64, 7), sky_colour(1, 5));
    assert_int_equal(colour_at(64, 8), 0);
    open_text(MAP_WITH(
        "width='9' height='9' parallaxoriginx='10'",
        "<group parallaxx='0.5'>" SKY("parallaxx='0.5' repeatx='1' repeaty='1'") "</group>"));
    assert_int_equal(colour_at(8, 7), sky_colour(8, 1));
    /* The view's middle is 8 past the origin, so the layer has gone 6 along with it. */
    assert_int_equal(colour_in_view((ps_rect){8, 7, 20, 2}), sky_colour(2, 1));
}

TEST(an_infinite_map_is_bounded_by_its_tiles) {
    open_file("infinite.tmx");
    expect_room((ps_rect){-128, -128, 256, 256});
    assert_int_equal(colour_at(-32, -8), tile_colour(0, 0, 0));
    expect_solids(-33, -9, ".. .#");
    /* The lower tree is in front, though its chunk comes first. */
    assert_int_equal(colour_at(1, 50), tall_colour(9, 6));
}

TEST(tile_objects_scale_turn_and_align) {
    open_file("tile-objects.tmx");
    assert_int_equal(colour_at(5, 9), tile_colour(0, 1, 1));   /* the lower is in front */
    assert_int_equal(colour_at(31, 3), tile_colour(3, 0, 1));  /* doubled and mirrored */
    assert_int_equal(colour_at(40, 4), tall_colour(0, 0));     /* flipped, then turned */
    assert_int_equal(colour_at(10, 36), tile_colour(3, 0, 0)); /* centred, with a tile offset */
    assert_int_equal(colour_at(66, 4), 0);                     /* hidden */
    assert_int_equal(colour_at(46, 40), tile_colour(7, 4, 4)); /* in the file's order */
}

TEST(a_tile_object_has_its_own_opacity) {
    open_text(MAP(1, 1, OBJECTS("Art", "<object gid='1' y='8' opacity='0.2'/>")));
    assert_int_equal(colour_at(0, 0), 51);
}

TEST(terrain_is_drawn_plainly_only_where_a_map_has_no_art) {
#define FLOOR OBJECTS("Solid", "<object width='8' height='8'/>")
    open_text(MAP(1, 1, FLOOR));
    assert_int_equal(colour_at(4, 4) & 255, 255);
    open_text(MAP(1, 1, FLOOR ROW_WITH("visible='0'", "", 1, "1")));
    assert_int_equal(colour_at(4, 4), 0);
}

TEST(layers_can_add_or_multiply) {
#define BLENDED(mode) MAP(1, 1, ROW("", 1, "1") ROW_WITH("name='Glow' mode='" mode "'", "", 1, "7"))
    open_text(BLENDED("add"));
    assert_int_equal(colour_at(2, 4), tile_colour(6, 2, 4));
    assert_has(level.warnings, "has a blend mode");
    open_text(BLENDED("multiply"));
    assert_has(level.warnings, "'Glow' has a blend mode");
    level.options.edition = 2;
    open_text(BLENDED("add"));
    assert_int_equal(colour_at(2, 4), 0x80ffc0ff);
    open_text(BLENDED("multiply"));
    assert_int_equal(colour_at(2, 4), 0x104000ff);
    open_text(BLENDED("overlay"));
    assert_has(level.warnings, "has a blend mode");
}

TEST(an_image_can_be_in_the_map) {
    open_text(MAP(1, 1,
                  "<imagelayer><image format='png' trans='ff00ff'><data encoding='base64'>"
                  "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAYAAADED76LAAAAFklEQVR42mP4z/D/PzJmaG"
                  "BAxSNDAQBJrY+ByNb/uQAAAABJRU5ErkJggg=="
                  "</data></image></imagelayer>"));
    assert_int_equal(colour_at(3, 0), 0);
    assert_int_equal(colour_at(4, 0), 0x008000ff);
}

/* The box round the pixels of one colour. */
static void expect_ink(ps_colour colour, ps_rect wanted) {
    uint8_t pixels[64 * 64 * 4] = {0};
    const uint8_t ink[] = {colour >> 24, colour >> 16 & 255, colour >> 8 & 255, colour & 255};
    ps_rect box = {0};
    assert_true(ps_world_draw(level.world, (ps_rect){0, 0, 64, 64}, pixels, NULL));
    for (int32_t i = 0; i < 64 * 64; i++) {
        const ps_rect pixel = {i % 64, i / 64, 1, 1};
        if (memcmp(pixels + i * 4, ink, 4) == 0) box = box.w ? psi_rect_around(box, pixel) : pixel;
    }
    assert_rect(box, wanted);
}

/* An H is 5 x 7, in a cell of 6 x 10. */
TEST(text_objects_are_drawn) {
#define TEXT(object, style, words)                                                                 \
    MAP(8, 8,                                                                                      \
        OBJECTS("Solid", "<object y='60' width='64' height='4'/><object x='10' y='10' width='30' " \
                         "height='40' " object "><text " style ">" words "</text></object>"))
    open_text(TEXT("", "", "HH"));
    expect_ink(255, (ps_rect){0});
    level.options.edition = 2;
    open_text(TEXT("", "", "HH"));
    expect_ink(255, (ps_rect){10, 10, 11, 7});
    expect_solids(10, 10, ".");
    assert_true(colour_at(0, 62)); /* a map with no other art still shows its solids */
    open_text(TEXT("", "color='#80ff0000' pixelsize='24'", "HH"));
    expect_ink(0xff000080, (ps_rect){10, 10, 22, 14});
    open_text(TEXT("", "pixelsize='48'", "HH")); /* too large for its box */
    expect_ink(255, (ps_rect){10, 10, 22, 14});
    open_text(TEXT("", "halign='right' valign='bottom'", "HH"));
    expect_ink(255, (ps_rect){29, 40, 11, 7});
    open_text(TEXT("", "", "HHH HHH"));
    expect_ink(255, (ps_rect){10, 10, 41, 7});
    open_text(TEXT("", "wrap='1'", "HHH HHH"));
    expect_ink(255, (ps_rect){10, 10, 17, 17});
    open_text(TEXT("rotation='90'", "", "HH"));
    expect_ink(255, (ps_rect){3, 10, 7, 11});
    open_text(TEXT("visible='0'", "", "HH"));
    expect_ink(255, (ps_rect){0});
    open_json("{'width':8,'height':8,'tilewidth':8,'tileheight':8,'layers':[{'type':'objectgroup',"
              "'objects':[{'width':41,'height':20,'text':{'text':'Н','halign':'center'}}]}]}");
    expect_ink(255, (ps_rect){18, 0, 5, 7});
}

int test_art(void) {
    const struct CMUnitTest tests[] = {
        CASE(layers_can_add_or_multiply),
        CASE(an_image_can_be_in_the_map),
        CASE(text_objects_are_drawn),
        CASE(margin_and_spacing_are_skipped),
        CASE(all_eight_flips_move_art_and_solids_alike),
        CASE(the_hexagonal_flag_is_ignored),
        CASE(large_tiles_stand_on_their_cells_bottom_left),
        CASE(render_order_decides_overlaps),
        CASE(tile_offsets_and_colour_keys),
        CASE(a_tile_can_be_part_of_an_image_or_fit_the_grid),
        CASE(tiles_animate_at_sixty_frames_a_second),
        CASE(tilesets_may_be_listed_in_any_order),
        CASE(groups_pass_on_offset_opacity_tint_and_visibility),
        CASE(the_picture_grows_with_offsets_and_the_room_does_not),
        CASE(image_layers_repeat_and_have_parallax),
        CASE(an_infinite_map_is_bounded_by_its_tiles),
        CASE(tile_objects_scale_turn_and_align),
        CASE(a_tile_object_has_its_own_opacity),
        CASE(terrain_is_drawn_plainly_only_where_a_map_has_no_art),
    };
    return cmocka_run_group_tests_name("art", tests, NULL, NULL);
}
