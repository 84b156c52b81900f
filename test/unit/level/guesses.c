/* What edition 2 guesses: floors, solid layers, and where a player starts. */
#include "support.h"
#include "world/access.h"

#define GRID(attributes, csv)                                                                      \
    "<layer " attributes " width='5' height='5'><data encoding='csv'>" csv "</data></layer>"
#define FULL "1,1,1,1,1,"
#define NONE "0,0,0,0,0,"
#define WALLS GRID("name='Walls'", "1,0,0,0,0," NONE NONE NONE NONE)

static const psi_scenery *scenery(void) { return &psi_room_now(level.world)->scenery; }

TEST(ground_that_fills_the_room_is_a_floor) {
    const char *path = "reported/all-solid-ground/map.tmx";
    open_file(path);
    expect_solids(0, 15, "# #");
    assert_int_equal(level.warning_count, 0);
    level.options.edition = 2;
    open_file(path);
    expect_solids(0, 15, "# .");
    assert_int_equal(level.warning_count, 1);
    assert_has(level.warnings, "--solid Ground,Walls");
    assert_string_equal(scenery()->floor, "Ground");
    level.options.solid = "Ground,Walls";
    open_file(path);
    expect_solids(0, 15, "# #");
    assert_true(!level.warning_count && !*scenery()->floor);
}

TEST(floors_of_other_kinds) {
    level.options.edition = 2;
    open_text(MAP(5, 5, GRID("name='Terrain'", "0,1,2,1,1," FULL FULL FULL FULL) WALLS));
    expect_cells("#....");
    expect_solids(23, 7, "#."); /* a tile with shapes is still solid */
    open_text(MAP(5, 5, "<group name='Ground'>" GRID("", FULL FULL FULL FULL FULL) "</group>"));
    expect_cells(".....");
    assert_int_equal(level.warning_count, 1);
    open_text(MAP(5, 5, GRID("name='Floor'", FULL FULL FULL FULL FULL) WALLS));
    assert_true(!level.warning_count && *scenery()->floor);
    open_json("{'defs':{'layers':[{'uid':1,'intGridValues':[{'value':1,'identifier':'stone_floor'},"
              "{'value':2}]}]},'levels':[{'pxWid':40,'pxHei':40,'layerInstances':[{'__identifier':"
              "'Cells','layerDefUid':1,'__type':'IntGrid','__gridSize':8,'__cWid':5,'__cHei':5,"
              "'intGridCsv':[" FULL FULL FULL FULL "1,1,1,1,2]}]}]}");
    expect_solids(31, 39, ".#");
}

TEST(ground_that_is_no_floor) {
    static const char *const maps[] = {
        MAP(5, 5, GRID("name='Ground'", FULL FULL "1,0,0,1,1," FULL FULL)),
        MAP(5, 5, GRID("name='Ground'", FULL "6,6,6,6,6," FULL FULL FULL)),
        MAP(5, 5, GRID("name='Collision'", FULL FULL FULL FULL FULL)),
        MAP(5, 5, PROPERTY("top_down", "false") GRID("name='Ground'", FULL FULL FULL FULL FULL)),
        MAP(5, 5, GRID("name='Background'", FULL FULL FULL FULL FULL) ROW("Ground", 5, FULL)),
        MAP(5, 1, ROW("Ground", 5, FULL))};
    level.options.edition = 2;
    for (size_t i = 0; i < PSI_COUNT(maps); i++) {
        open_text(maps[i]);
        expect_cells("#####");
        assert_true(!level.warning_count && !*scenery()->floor);
    }
}

#define CHUNK(name, csv)                                                                           \
    "<layer name='" name "'><data encoding='csv'><chunk x='-2' y='3' width='5' height='5'>" csv    \
    "</chunk></data></layer>"
#define SLAB CHUNK("Ground", FULL FULL FULL FULL FULL)
#define INFINITE(body) MAP_WITH("infinite='1'", SHEET body)

TEST(an_infinite_maps_floor_fills_what_is_in_use) {
    level.options.edition = 2;
    open_text(INFINITE(SLAB CHUNK("Walls", "1,0,0,0,0," NONE NONE NONE NONE)));
    expect_solids(-9, 24, "#.");
    assert_has(level.warnings, "--solid Ground,Walls");
    open_text(INFINITE(SLAB OBJECTS("", "<object name='start' x='4' y='40'/>")));
    expect_solids(-9, 24, "..");
    static const char *const platformers[] = {
        INFINITE(SLAB), INFINITE(SLAB OBJECTS("", "<object name='start' x='4' y='24'/>")),
        INFINITE(CHUNK("Ground", NONE FULL FULL FULL FULL)
                     CHUNK("Trees", "1,0,0,0,0," NONE NONE NONE NONE))};
    for (size_t i = 0; i < PSI_COUNT(platformers); i++) {
        open_text(platformers[i]);
        expect_solids(-9, 32, "##");
        assert_true(!level.warning_count && !*scenery()->floor);
    }
}

TEST(where_nothing_is_marked_a_layers_name_may_tell) {
#define NAMED                                                                                      \
    MAP_WITH("width='3' height='1'",                                                               \
             "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='art/packed.png'/>" \
             "</tileset>" ROW("Collision Layer", 3, "1,0,0") ROW("WallDecor", 3, "0,1,0")          \
                 ROW("Background", 3, "0,0,1"))
    open_text(NAMED);
    expect_cells("...");
    level.options.edition = 2;
    open_text(NAMED);
    expect_cells("#..");
    assert_int_equal(level.warning_count, 1);
    assert_has(level.warnings, "it is \"Collision Layer\"; --solid LAYER");
}

TEST(objects_are_ranked_as_starts) {
    static const struct {
        const char *attributes;
        psi_start_rank rank;
    } cases[] = {{"name='PlayerSpawn'", PSI_PLAYERS_START},
                 {"name='me' type='Hero'", PSI_PLAYER_MARKER},
                 {"name='Spawn Point 2'", PSI_PLAIN_START},
                 {"type='level_start'", PSI_PLAIN_START},
                 {"name='main' type='door'", PSI_ENTRANCE},
                 {"name='west' type='start'", PSI_POSSIBLE_START},
                 {"name='PlayerTrap'", PSI_POSSIBLE_START},
                 {"name='boulder' type='spawn'", PSI_NO_START},
                 {"name='CoinSpawn'", PSI_NO_START},
                 {"type='spawner'", PSI_NO_START},
                 {"name='Enemy start'", PSI_NO_START},
                 {"name='lift_start'", PSI_NO_START},
                 {"name='star'", PSI_NO_START}};
    for (size_t i = 0; i < PSI_COUNT(cases); i++) {
        char text[400];
        snprintf(text, sizeof text,
                 MAP(1, 1, OBJECTS("", "<object %s x='10' y='10' width='4' height='8'/>")),
                 cases[i].attributes);
        open_text(text);
        const psi_marker *marker = scenery()->markers.items;
        if (marker->rank != cases[i].rank) fail_msg("%s: %d", cases[i].attributes, marker->rank);
        assert_true(marker->x == 12 && marker->y == 18);
    }
}

int test_guesses(void) {
    const struct CMUnitTest tests[] = {
        CASE(ground_that_fills_the_room_is_a_floor),
        CASE(floors_of_other_kinds),
        CASE(ground_that_is_no_floor),
        CASE(an_infinite_maps_floor_fills_what_is_in_use),
        CASE(where_nothing_is_marked_a_layers_name_may_tell),
        CASE(objects_are_ranked_as_starts),
    };
    return cmocka_run_group_tests_name("guesses", tests, NULL, NULL);
}
