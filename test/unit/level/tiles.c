/* Asking for tiles, their materials, and those that spawn. tiles.tmx and tiles.ldtk have the same
 * top two rows. */
#include "pixelstep/pixelstep.h"
#include "support.h"

static const char *const both[] = {"tiles.tmx", "tiles.ldtk"};

static void open_in(int32_t edition, const char *path) {
    level.options.edition = edition;
    level.options.solid = strstr(path, ".ldtk") ? "Ground,Cells,Walls" : NULL;
    open_file(path);
}

static void expect_material(int32_t x, int32_t y, const char *name) {
    const ps_material_id id = ps_terrain_material(ps_world_terrain(level.world), x, y);
    assert_string_equal(id ? level.assets->materials.items[id - 1].name : "none", name);
}

static void expect_error(const char *cause) {
    assert_false(ps_world_ok(level.world, &level.error));
    assert_has(level.error.cause, cause);
}

TEST(a_tile_has_its_place_class_and_properties) {
    for (size_t i = 0; i < 4; i++) {
        open_in((int32_t)i / 2 + 1, both[i % 2]);
        const ps_tile rock = ps_tile_at(level.world, "GROUND", 7, 15);
        assert_true(rock.found && rock.id == 0 && rock.flip_x && !rock.flip_y && !rock.value);
        assert_memory_equal(&rock.cell, &((ps_rect){0, 8, 8, 8}), sizeof rock.cell);
        assert_true(psi_same_word(rock.class_name, "rock"));
        assert_string_equal(rock.layer, "Ground");
        assert_string_equal(rock.tileset, "Things");
        assert_string_equal(ps_tile_property(level.world, rock, "Sound"), "crunch");
        assert_true(ps_tile_number(level.world, rock, "hardness", 0) == 2.5);
        assert_true(ps_tile_number(level.world, rock, "breaks", 0) == 1);
        assert_true(ps_tile_number(level.world, rock, "sound", -1) == -1);
        const ps_tile none = ps_tile_at(level.world, "Ground", -1, 0);
        assert_true(!none.found && none.cell.x == -8 && !*none.class_name && !none.tileset);
        assert_null(ps_tile_property(level.world, none, "sound"));
        assert_false(ps_tile_at(level.world, NULL, INT32_MAX, INT32_MIN).found);
        ps_tile_at(level.world, "Grund", 0, 0);
        expect_error("did you mean 'Ground'");
    }
}

TEST(layers_that_collide_answer_first) {
    open_in(2, "tiles.tmx");
    assert_string_equal(ps_tile_at(level.world, NULL, 0, 0).layer, "Ground");
    assert_string_equal(ps_tile_at(level.world, NULL, 40, 0).layer, "Plants");
    assert_null(ps_tile_at(level.world, NULL, 48, 0).layer);
}

TEST(a_mask_finds_the_cells_that_its_pixels_touch) {
    open_in(2, "tiles.tmx");
    const ps_vec corner[] = {{0, 0}, {0, 6}, {6, 6}};
    ps_mask *mask = ps_mask_from_shape(ps_shape_polygon(corner, 3), NULL);
    ps_tile tiles[3] = {0};
    /* Its box reaches the slope too. */
    assert_int_equal(ps_tiles_under(level.world, "Ground", mask, 4, 5, tiles, 3), 2);
    assert_true(tiles[0].cell.y == 0 && tiles[1].cell.y == 8 && !tiles[2].found);
    assert_int_equal(ps_tiles_under(level.world, NULL, mask, 4, 5, tiles, 3), 3);
    assert_string_equal(tiles[2].layer, "Plants");
    assert_int_equal(ps_tiles_under(level.world, NULL, mask, 4, 5, NULL, 0), 3);
    ps_mask_destroy(mask);
}

TEST(a_name_that_is_used_again_is_numbered) {
    open_text(MAP(1, 1, ROW("Ground", 1, "1") ROW("ground", 1, "2")));
    assert_int_equal(ps_tile_at(level.world, "Ground", 0, 0).id, 0);
    assert_string_equal(ps_tile_at(level.world, NULL, 0, 0).layer, "ground_2");
}

TEST(an_infinite_map_has_tiles_in_its_chunks_and_gets_them_between) {
    open_text(MAP_WITH("infinite='1'",
                       SHEET "<layer name='Ground' offsetx='3'><data encoding='csv'>"
                             "<chunk x='-2' y='-1' width='2' height='1'>1,2</chunk>"
                             "<chunk x='4' y='-1' width='1' height='1'>3</chunk></data></layer>"));
    assert_int_equal(ps_tile_at(level.world, NULL, 2, -1).id, 1);
    assert_int_equal(ps_tile_at(level.world, NULL, 35, -8).id, 2);
    assert_false(ps_tile_at(level.world, NULL, 3, -1).found);
    ps_set_tile(level.world, NULL, 3, -1, ps_tile_at(level.world, NULL, -13, -1));
    expect_solids(10, -8, "#.");
    assert_int_equal(colour_at(4, -6), tile_colour(0, 1, 2));
}

TEST(tiles_set_materials_in_edition_2) {
    for (size_t i = 0; i < 2; i++) {
        open_in(2, both[i]);
        assert_int_equal(level.warning_count, 0);
        expect_material(0, 0, "none");
        expect_material(15, 7, "ice");
        expect_material(8, 0, i ? "ice" : "none"); /* Tiled's has a slope */
        expect_material(16, 0, "water");
        expect_solids(15, 7, "#.");
        assert_int_equal(colour_at(15, 7), tile_colour(1, 7, 7)); /* with no wash of ice over it */
        open_in(1, both[i]);
        assert_false(ps_world_terrain(level.world)->present >> 12);
        expect_solids(15, 7, "##");
    }
}

TEST(so_do_objects_layers_and_values) {
    open_in(2, "tiles.tmx");
    expect_material(55, 16, "water");
    expect_material(56, 16, "conveyor");
    expect_solids(55, 16, ".#");
    open_in(2, "tiles.ldtk");
    expect_material(15, 24, "ice");
    expect_material(16, 24, "water");
    expect_solids(15, 24, "#.");
    const ps_tile water = ps_tile_at(level.world, "Cells", 16, 24);
    assert_true(water.found && water.value == 3 && !water.tileset);
    assert_string_equal(water.class_name, "DeepWater");
    level.options.solid = NULL;
    open_text(MAP(3, 1,
                  ROW("Ground", 3, "1,0,0")
                      ROW_WITH("name='Pond'", PROPERTY("material", "water"), 3, "0,1,0")
                          ROW_WITH("name='Deck'", PROPERTY("material", "wood"), 3, "0,0,1")));
    expect_material(8, 0, "water");
    expect_material(16, 0, "none");
    assert_has(level.warnings, "unknown materials, which do nothing: wood");
}

TEST(a_tile_whose_class_is_a_type_spawns_it_in_edition_2) {
    for (size_t i = 0; i < 2; i++) {
        open_in(2, both[i]);
        expect_box("body", (ps_rect){24, 0, 8, 8});
        expect_field("body", "walk", "1.5");
        assert_false(ps_tile_at(level.world, NULL, 24, 0).found);
        assert_string_equal(ps_map_object_of(level.world, instance("body")->id).id,
                            i ? "yard:Ground:3,0" : "Ground:3,0");
        expect_solids(31, 0, "..");
        assert_int_equal(colour_at(25, 2), tile_colour(6, 1, 2));
        ps_destroy(level.world, instance("body"));
        assert_int_equal(colour_at(25, 2), 0);
        assert_int_equal(ps_count(level.world, &ps_ladder_type), 1);
        const ps_instance *ladder = ps_first(level.world, &ps_ladder_type);
        assert_true(ladder->x == 32 && ladder->y == 0 && ladder->h == 16);
        assert_int_equal(colour_at(32, 15), tile_colour(3, 0, 7));
        open_in(1, both[i]);
        assert_null(ps_find(level.world, "body"));
        expect_solids(31, 0, "##");
    }
    open_in(2, "tiles.ldtk");
    assert_false(ps_tile_at(level.world, "Cells", 24, 24).found);
    expect_solids(24, 24, ".");
    assert_true(instance("ball")->x >= 24 && instance("ball")->x < 32);
}

TEST(a_change_leaves_craters_and_other_shapes_alone) {
    open_in(2, "tiles.tmx");
    assert_true(ps_terrain_erase(ps_world_terrain(level.world), PS_SOLID,
                                 ps_shape_rect(31, 16, 1, 8), NULL));
    ps_set_tile(level.world, NULL, 32, 16, (ps_tile){0});
    expect_solids(30, 16, "#.....##");
    assert_int_equal(colour_at(32, 16), 0);
    ps_set_tile(level.world, NULL, 32, 16, (ps_tile){.class_name = "water"});
    expect_material(32, 16, "water");
    ps_set_tile(level.world, "Plants", 48, 0, (ps_tile){.tileset = "things", .id = 0});
    expect_solids(48, 0, ".");
    assert_int_equal(colour_at(49, 2), tile_colour(0, 1, 2));
}

TEST(an_auto_layer_follows_its_int_grid) {
    open_in(2, "tiles.ldtk");
    ps_set_tile(level.world, "Cells", 0, 24, (ps_tile){0});
    assert_int_equal(colour_at(1, 26), 0);
    expect_solids(7, 24, ".#");
    assert_false(ps_tile_at(level.world, "Walls", 0, 24).found);
    ps_set_tile(level.world, "Cells", 48, 8, (ps_tile){.class_name = "Stone"});
    assert_int_equal(colour_at(49, 10), tile_colour(7, 1, 2));
    assert_int_equal(ps_tile_at(level.world, "Walls", 48, 8).id, 7);
    ps_set_tile(level.world, "Cells", 56, 8, (ps_tile){.value = 5}); /* which the level has not */
    assert_int_equal(colour_at(56, 8), 0x00ff00ff);
    expect_solids(55, 8, "#-");
}

TEST(an_unknown_tile_is_an_error) {
    static const struct {
        const char *layer, *cause;
        ps_tile tile;
    } cases[] = {{"Cells", "has no value 9", {.value = 9}},
                 {"Cells", "did you mean 'stone'", {.class_name = "stoen"}},
                 {"Cells", "takes a value", {.tileset = "Things"}},
                 {"Ground", "is no IntGrid", {.value = 1}},
                 {"Ground", "did you mean 'Rock'", {.class_name = "Rocks"}},
                 {"Ground", "no tileset 'Stuff'", {.tileset = "Stuff"}},
                 {"Ground", "has no tile 8", {.tileset = "Things", .id = 8}},
                 {"Ground", "has no tile -1", {.tileset = "Things", .id = -1}},
                 {"Sky", "unknown tile layer 'Sky'", {0}}};
    for (size_t i = 0; i < PSI_COUNT(cases); i++) {
        open_in(2, "tiles.ldtk");
        ps_set_tile(level.world, cases[i].layer, 0, 0, cases[i].tile);
        expect_error(cases[i].cause);
    }
}

int test_tiles(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_tile_has_its_place_class_and_properties),
        CASE(layers_that_collide_answer_first),
        CASE(a_mask_finds_the_cells_that_its_pixels_touch),
        CASE(a_name_that_is_used_again_is_numbered),
        CASE(an_infinite_map_has_tiles_in_its_chunks_and_gets_them_between),
        CASE(tiles_set_materials_in_edition_2),
        CASE(so_do_objects_layers_and_values),
        CASE(a_tile_whose_class_is_a_type_spawns_it_in_edition_2),
        CASE(a_change_leaves_craters_and_other_shapes_alone),
        CASE(an_auto_layer_follows_its_int_grid),
        CASE(an_unknown_tile_is_an_error),
    };
    return cmocka_run_group_tests_name("tiles", tests, NULL, NULL);
}
