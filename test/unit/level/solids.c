/* What is solid in a Tiled map. */
#include "support.h"

TEST(every_encoding_gives_the_same_cells) {
    static const char *const layers[] = {"csv", "base64", "zlib", "gzip", "zstd", "xml"};
    for (size_t i = 0; i < 11; i++) {
        level.options.solid = layers[i % 6];
        open_file(i < 6 ? "encodings.tmx" : "encodings.tmj");
        expect_solids(0, 6,
                      ".........##############......... ........################........ "
                      "################################");
    }
}

TEST(chunks_may_be_encoded_too) {
    open_text("{\"tilewidth\":8, \"tileheight\":8, \"infinite\":true,"
              "\"tilesets\":[{\"firstgid\":1, \"source\":\"parts/sheet.tsx\"}],"
              "\"layers\":[{\"type\":\"tilelayer\", \"name\":\"solid\", \"encoding\":\"base64\", "
              "\"chunks\":["
              "{\"x\":-17, \"y\":0, \"width\":2, \"height\":1, \"data\":\"AQAAAAAAAAA=\"}]}]}");
    expect_room((ps_rect){-256, 0, 128, 128});
    expect_solids(-137, 0, ".########.");
}

TEST(usual_names_collide_in_any_case) {
    open_text(MAP(8, 1,
                  ROW("SOLID", 8, "1,0,0,0,0,0,0,0") ROW("Collision", 8, "0,1,0,0,0,0,0,0")
                      ROW("collisions", 8, "0,0,1,0,0,0,0,0") ROW("Walls", 8, "0,0,0,1,0,0,0,0")
                          ROW("Ground", 8, "0,0,0,0,1,0,0,0") ROW("terrain", 8, "0,0,0,0,0,1,0,0")
                              ROW_WITH("name='PlatForms' visible='0'", "", 8, "0,0,0,0,0,0,1,0")
                                  ROW("Background", 8, "0,0,0,0,0,0,0,1")));
    expect_cells("#######.");
    assert_int_equal(level.warning_count, 0);
}

TEST(a_layers_property_beats_its_name) {
    open_text(MAP(4, 1,
                  ROW_WITH("name='a'", PROPERTY("solid", "true"), 4, "1,0,0,0")
                      ROW_WITH("name='b'", PROPERTY("Collides", "Yes"), 4, "0,1,0,0")
                          ROW_WITH("name='Ground'", PROPERTY("collides", "false"), 4, "0,0,1,0")
                              ROW_WITH("name='c'", PROPERTY("oneway", "true"), 4, "0,0,0,1")));
    expect_cells("##.-");
}

TEST(named_layers_alone_collide) {
    level.options.solid = "upper deck , B";
    open_text(MAP(3, 1,
                  ROW("Ground", 3, "1,0,0") ROW("Upper Deck", 3, "0,1,0")
                      ROW_WITH("name='b'", PROPERTY("collides", "false"), 3, "0,0,1")));
    expect_cells(".##");
    level.options.solid = "Gronud";
    expect_file_refused("map", PS_ERROR_INPUT, "map:0",
                        "did you mean 'Ground'? (the layers are 'Ground', 'Upper Deck', 'b')");
}

TEST(a_solid_group_covers_its_layers_but_not_its_backdrop) {
#define CHILDREN ROW("a", 2, "0,1") "<imagelayer><image source='art/sky.png'/></imagelayer></group>"
    open_text(MAP(2, 1, "<group name='Walls'>" CHILDREN));
    expect_cells(".#");
    open_text(MAP(2, 1, "<group>" PROPERTY("solid", "true") CHILDREN));
    expect_cells(".#");
}

TEST(tiles_speak_for_themselves_only_when_no_layer_collides) {
#define MARKED                                                                                     \
    "<tileset firstgid='9' tilewidth='8' tileheight='8'><image source='art/packed.png'/>"          \
    "<tile id='0'>" PROPERTY("collides", "true") "</tile></tileset>" ROW("Foreground", 5,          \
                                                                         "9,1,3,2,0")
    open_text(MAP(5, 1, MARKED));
    expect_cells("#.-..");
    expect_solids(30, 0, ".#. ##.");
    open_text(MAP(5, 1, MARKED ROW("Ground", 5, "0,0,0,0,1")));
    expect_cells("....#");
    expect_solids(30, 0, "..# ..#");
}

TEST(a_tile_is_its_shapes_or_its_cell_or_nothing) {
    open_text(MAP(4, 1, ROW("Ground", 4, "2,3,6,8")));
    expect_solids(0, 0, ".......#--------........######## ......##................########");
}

TEST(a_large_tile_with_no_shapes_fills_only_its_cell) {
    open_text(
        MAP(2, 1, "<tileset firstgid='9' source='parts/pictures.tsx'/>" ROW("Ground", 2, "9,0")));
    expect_solids(0, 0, "########..");
}

TEST(alpha_collides_on_request) {
#define PACKED                                                                                     \
    "<tileset firstgid='9' tilewidth='8' tileheight='8'><image "                                   \
    "source='art/packed.png'/></tileset>"
    const char *const mirrored_l = "......## ...##### ...#####";
    open_text(MAP(
        1, 1,
        PACKED ROW_WITH("name='Ground'", PROPERTY("collide_by_alpha", "true"), 1, "2147483660")));
    expect_solids(0, 5, mirrored_l);
    open_text(MAP(1, 1, PACKED ROW("Ground", 1, "2147483660")));
    expect_solids(0, 5, "########");
    level.options.alpha = true;
    open_file("map");
    expect_solids(0, 5, mirrored_l);
}

TEST(a_collision_layer_is_a_plane_of_its_own) {
    open_text(MAP(1, 1, ROW_WITH("name='Ground'", PROPERTY("collision_layer", "3"), 1, "1")));
    expect_cells(".");
    assert_true(ps_terrain_has(ps_world_terrain(level.world), PS_SOLID + 3, 0, 0));
}

TEST(a_half_pixel_offset_leaves_no_crack_between_odd_tiles) {
    open_text("<map width='4' height='1' tilewidth='3' tileheight='3'>" SHEET ROW_WITH(
        "name='Ground' offsetx='0.5'", "", 3, "1,1,1") "</map>");
    expect_solids(0, 0, ".#########..");
}

/* 49 is the first size whose reciprocal, times itself, is not 1. */
TEST(a_slope_is_exact_at_any_tile_size) {
    static uint8_t pixels[49 * 49 * 4];
    assert_true(psi_save_png("49.png", &(psi_image){49, 49, pixels}, NULL));
    open_text("<map width='1' height='1' tilewidth='49' tileheight='49'><tileset firstgid='1'>"
              "<tile id='0'><image source='49.png'/><objectgroup><object><polygon points='0,0 49,0 "
              "0,49'/>"
              "</object></objectgroup></tile></tileset>" ROW("Ground", 1, "1") "</map>");
    for (int32_t y = 0; y < 49; y++) expect_solids(48 - y, y, "#.");
}

TEST(objects_are_solid_by_their_shapes) {
    open_file("shapes.tmx");
    expect_solids(0, 1, "...... .####. .####. .####. ......");
    expect_solids(8, 0, "..####.. .######. ######## ######## .######. ..####.. ........");
    expect_solids(18, 0, ".....#. ....##. ...###. ..####. .#####. ######. .......");
    expect_solids(26, 1, "........ #####... ######.. ....###. .....##. ......#. ........");
    expect_solids(34, 0, "...... ...##. ...##. ...##. ...##. ...##. ......"); /* a point; turned */
    expect_solids(41, 0, ".##########. ############ ############");
    expect_solids(54, 2, "........"); /* text */
    expect_solids(63, 1, "..##.. .####. ###### .####. ..##..");
}

TEST(objects_have_their_own_traits_and_their_layers_offset) {
#define ONEWAY "<object width='8' height='8'>" PROPERTY("oneway", "true") "</object>"
#define OPEN "<object x='8' width='8' height='8'>" PROPERTY("collides", "false") "</object>"
#define TILE "<object x='16' y='8' gid='1'/>"
#define BODY "<object x='24' width='8' height='8' type='body'/>"
    open_text(
        MAP(5, 1, "<objectgroup name='Walls' offsetx='8'>" ONEWAY OPEN TILE BODY "</objectgroup>"));
    expect_cells(".-.#.");
}

TEST(a_tile_objects_shapes_scale_with_it) {
    open_text(
        MAP(2, 1, OBJECTS("Walls", "<object gid='2147483652' y='8' width='16' height='8'/>")));
    expect_solids(0, 5, "............#### ......##########");
}

TEST(an_image_is_a_level) {
    open_file("art/packed.png");
    expect_room((ps_rect){0, 0, 32, 16});
    expect_solids(6, 0, "##.......#### ##......#####");
}

TEST(nothing_solid_is_a_warning_that_lists_the_layers) {
    open_text(MAP(1, 1, ROW("Sky", 1, "1") OBJECTS("Things", "")));
    assert_int_equal(level.warning_count, 1);
    assert_has(level.warnings, "map: nothing is solid. The layers are 'Sky', 'Things'. ");
    assert_has(level.warnings, "solid=LAYER");
    assert_int_equal(colour_at(1, 1), tile_colour(0, 1, 1));
}

TEST(json_from_tiled_1_0) {
    open_file("version-1.0.json");
    expect_solids(6, 3, "##........... ##........###");
    expect_field("old", "walk", "1.5");
}

int test_solids(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_encoding_gives_the_same_cells),
        CASE(chunks_may_be_encoded_too),
        CASE(usual_names_collide_in_any_case),
        CASE(a_layers_property_beats_its_name),
        CASE(named_layers_alone_collide),
        CASE(a_solid_group_covers_its_layers_but_not_its_backdrop),
        CASE(tiles_speak_for_themselves_only_when_no_layer_collides),
        CASE(a_tile_is_its_shapes_or_its_cell_or_nothing),
        CASE(a_large_tile_with_no_shapes_fills_only_its_cell),
        CASE(alpha_collides_on_request),
        CASE(a_collision_layer_is_a_plane_of_its_own),
        CASE(a_half_pixel_offset_leaves_no_crack_between_odd_tiles),
        CASE(a_slope_is_exact_at_any_tile_size),
        CASE(objects_are_solid_by_their_shapes),
        CASE(objects_have_their_own_traits_and_their_layers_offset),
        CASE(a_tile_objects_shapes_scale_with_it),
        CASE(an_image_is_a_level),
        CASE(nothing_solid_is_a_warning_that_lists_the_layers),
        CASE(json_from_tiled_1_0),
    };
    return cmocka_run_group_tests_name("solids", tests, NULL, NULL);
}
