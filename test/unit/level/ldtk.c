/* LDtk projects. */
#include "pixelstep/objects.h"
#include "pixelstep/query.h"
#include "support.h"

/* A project of one 32 x 16 level with one layer. Single quotes stand for double. */
static void write_project(const char *mode, const char *level_fields, const char *layer) {
    char text[2048];
    snprintf(text, sizeof text,
             "{'defs':{'tilesets':[{'uid':1,'relPath':'art/"
             "packed.png','tileGridSize':8},{'uid':2,'relPath':null}],"
             "'entities':[{'uid':3,'tileRenderMode':'%s','nineSliceBorders':[1,2,3,4]}]},"
             "'levels':[{'pxWid':32,'pxHei':16,%s'layerInstances':[{'__identifier':'L',%s}]}]}",
             mode, level_fields, layer);
    write_json("map", text);
}

TEST(int_grid_values_map_by_name) {
    open_file("cave.ldtk");
    expect_room((ps_rect){0, 0, 48, 32});
    expect_cells(".....#"); /* a value with no name is a wall */
    expect_solids(6, 8, "--... .....");
    expect_solids(14, 23, "..........................## ############################");
    const ps_instance *ladder = ps_first(level.world, &ps_ladder_type);
    assert_int_equal(ps_count(level.world, &ps_ladder_type), 1);
    assert_true(ladder->x == 16 && ladder->y == 8 && ladder->w == 8 && ladder->h == 16);
    assert_false(ladder->visible); /* the level's tiles show it */
}

TEST(layers_are_drawn_from_the_last) {
    open_file("cave.ldtk");
    assert_int_equal(colour_at(0, 0), tile_colour(6, 0, 0));
    assert_int_equal(colour_at(1, 0), tile_colour(0, 7, 0)); /* shifted and mirrored */
    assert_int_equal(colour_at(10, 0), (tile_colour(0, 1, 7) & ~255U) | 128);
    assert_int_equal(colour_at(1, 26), tile_colour(0, 1, 2));
    assert_int_equal(colour_at(31, 3), sky_colour(4, 1)); /* the background, cropped and doubled */
    assert_int_equal(colour_at(32, 3), 0);
    assert_int_equal(colour_in_view((ps_rect){20, 0, 80, 32}), tile_colour(6, 2, 0));
}

TEST(entities_have_pivots_and_fields) {
    open_file("cave.ldtk");
    expect_box("miner", (ps_rect){2, 18, 4, 6});
    expect_field("miner", "gravity", "0.25");
    expect_field("miner", "turn", "true");
    expect_field("miner", "max_fall", "65536");
    assert_has(level.warnings, "unknown classes, which spawn nothing: Chest\n");
    assert_has(level.warnings, "not fields: body.route\n");
}

TEST(a_point_field_is_not_the_remainders) {
    write_project("", "",
                  "'entityInstances':[{'__identifier':'Body','px':[4,4],'width':4,'height':4,"
                  "'fieldInstances':[{'__identifier':'goal','__value':{'cx':3,'cy':2}}]}]");
    open_file("map");
    expect_field("Body", "cx", "0");
}

TEST(an_entitys_tile_can_repeat_or_keep_its_borders) {
    const char *entity = "'entityInstances':[{'defUid':3,'width':20,'height':14,"
                         "'__tile':{'tilesetUid':1,'x':0,'y':0,'w':8,'h':8}}]";
    write_project("Repeat", "", entity);
    open_file("map");
    assert_int_equal(colour_at(19, 13), tile_colour(0, 7, 7));
    level.options.edition = 2;
    open_file("map");
    assert_int_equal(colour_at(19, 13), tile_colour(0, 3, 5));
    assert_int_equal(colour_at(20, 13), 0);
    write_project("NineSlice", "", entity);
    open_file("map");
    assert_int_equal(colour_at(3, 0), tile_colour(0, 3, 0));
    assert_int_equal(colour_at(7, 5), tile_colour(0, 5, 1));
    assert_int_equal(colour_at(18, 11), tile_colour(0, 6, 5));
}

TEST(parallax_can_scale_a_layer) {
    level.options.edition = 2;
    open_json("{'defs':{'tilesets':[{'uid':1,'relPath':'art/packed.png','tileGridSize':8}],"
              "'layers':[{'uid':2,'parallaxFactorX':0.5,'parallaxFactorY':0.5,"
              "'parallaxScaling':true}]},'levels':[{'pxWid':64,'pxHei':64,'layerInstances':[{"
              "'layerDefUid':2,'__tilesetDefUid':1,'gridTiles':[{'px':[8,8]}]}]}]}");
    /* With the view's middle at (20, 20), the tile is 4 px wide and at 20 / 2 + 8 / 2. */
    assert_int_equal(colour_in_view((ps_rect){13, 13, 14, 14}), 0);
    assert_int_equal(colour_in_view((ps_rect){14, 14, 12, 12}), tile_colour(0, 1, 1));
    assert_int_equal(colour_in_view((ps_rect){17, 17, 6, 6}), tile_colour(0, 7, 7));
    assert_int_equal(colour_in_view((ps_rect){18, 18, 4, 4}), 0);
    assert_int_equal(colour_at(15, 15), tile_colour(0, 7, 7));
}

TEST(an_entitys_tile_follows_its_mode) {
    /* An 8 x 8 tile for a 16 x 4 entity whose pivot is its bottom right. */
    static const struct {
        const char *mode;
        int32_t x, y; /* of the picture's top left */
        uint32_t tile_y;
    } modes[] = {{"Stretch", 4, 8, 1},
                 {"FitInside", 16, 8, 1},
                 {"Cover", 4, 8, 6},
                 {"FullSizeCropped", 12, 8, 4},
                 {"FullSizeUncropped", 12, 4, 0}};
    for (size_t i = 0; i < PSI_COUNT(modes); i++) {
        write_project(modes[i].mode, "",
                      "'entityInstances':[{'defUid':3,'px':[20,12],'__pivot':[1,1],"
                      "'width':16,'height':4,'__tile':{'tilesetUid':1,'x':0,'y':0,'w':8,'h':8}}]");
        open_file("map");
        assert_int_equal(colour_at(modes[i].x, modes[i].y),
                         tile_colour(0, i == 1, modes[i].tile_y));
        assert_int_equal(
            colour_at(modes[i].x - 1, modes[i].y) | colour_at(modes[i].x, modes[i].y - 1), 0);
    }
}

TEST(the_editors_own_icons_are_left_out) {
    write_project("", "", "'__tilesetDefUid':2,'gridTiles':[{'px':[0,0],'src':[0,0]}]");
    open_file("map");
    assert_int_equal(colour_at(0, 0), 0);
}

TEST(a_grid_with_no_tiles_shows_over_a_repeating_background) {
    write_project("", "'bgRelPath':'art/sky.png','bgPos':'Repeat','__bgPos':{},",
                  "'__type':'IntGrid','__cWid':2,'__cHei':1,'__gridSize':16,'intGridCsv':[1,0]");
    open_file("map");
    assert_int_equal(colour_at(21, 8), sky_colour(1, 2));
    assert_int_not_equal(colour_at(1, 8), sky_colour(1, 2));
}

TEST(levels_and_worlds_are_picked_by_name) {
    level.options.level = "depths";
    open_file("cave.ldtk");
    expect_cells(".#");
    static const char *const names[] = {NULL, "Yard", "Day/Yard", "Night/Yard", "night"};
    for (size_t i = 0; i < PSI_COUNT(names); i++) {
        level.options.level = names[i];
        open_file("project.ldtk");
        expect_cells(i < 3 ? "#." : ".#");
    }
    level.options.level = "Attic";
    expect_file_refused("project.ldtk", PS_ERROR_INPUT, "project.ldtk:0",
                        "the levels are: Day/Yard, Night/Yard");
    expect_file_refused("hill.tmj", PS_ERROR_INPUT, "hill.tmj:0",
                        "only an LDtk project has levels");
}

TEST(faults_name_the_file_and_the_cause) {
    write_project("", "",
                  "'__type':'IntGrid','__cWid':2,'__cHei':2,'__gridSize':8,'intGridCsv':[1,0,1]");
    expect_file_refused("map", PS_ERROR_INPUT, "map:0", "'L' is truncated");
    write_project("", "",
                  "'__type':'IntGrid','__cWid':1,'__cHei':1,'__gridSize':8,'intGridCsv':[true]");
    expect_file_refused("map", PS_ERROR_INPUT, "map:0", "must be a number");
    write_project("", "", "'__tilesetDefUid':1,'gridTiles':[{'px':[0,0],'src':[32,0]}]");
    expect_file_refused("map", PS_ERROR_INPUT, "map:0", "32, 0 is out of range");
    write_project("", "", "'__tilesetDefUid':9,'gridTiles':[{'px':[0,0],'src':[0,0]}]");
    expect_file_refused("map", PS_ERROR_INPUT, "map:0", "has tiles but no tileset");
    expect_refused("{\"defs\":{},\"levels\":[{\"externalRelPath\":\"gone.ldtkl\"}]}", PS_ERROR_FILE,
                   "map:0", "the level file 'gone.ldtkl': cannot open");
    expect_refused("{\"defs\":{},\"levels\":[]}", PS_ERROR_INPUT, "map:0", "has no level");
    expect_file_refused("project/Day-Yard.ldtkl", PS_ERROR_INPUT, "project/Day-Yard.ldtkl:0",
                        "open the .ldtk file");
}

int test_ldtk(void) {
    const struct CMUnitTest tests[] = {
        CASE(int_grid_values_map_by_name),
        CASE(layers_are_drawn_from_the_last),
        CASE(entities_have_pivots_and_fields),
        CASE(a_point_field_is_not_the_remainders),
        CASE(an_entitys_tile_can_repeat_or_keep_its_borders),
        CASE(parallax_can_scale_a_layer),
        CASE(an_entitys_tile_follows_its_mode),
        CASE(the_editors_own_icons_are_left_out),
        CASE(a_grid_with_no_tiles_shows_over_a_repeating_background),
        CASE(levels_and_worlds_are_picked_by_name),
        CASE(faults_name_the_file_and_the_cause),
    };
    return cmocka_run_group_tests_name("ldtk", tests, NULL, NULL);
}
