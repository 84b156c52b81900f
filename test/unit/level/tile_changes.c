/* A level whose tiles are set in play is the level that a file with those tiles gives. */
#include "base/text.h"
#include "physics/terrain.h"
#include "pixelstep/pixelstep.h"
#include "support.h"
#include "unit/world/allocator.h"

enum { W = 10, H = 9, CELLS = W * H, LAYERS = 2, SIDE = 8, ROUNDS = 4, CHANGES = 120 };
typedef enum { TILED, LDTK_TILES, LDTK_VALUES } format;

/* 0 is empty. Otherwise the low four bits are a tile or a value from 1, and the rest are flips. */
typedef struct {
    format format;
    uint32_t cells[LAYERS][CELLS];
} plan;

static const char *const layers[LAYERS] = {"Ground", "Walls"};

static uint32_t chance(uint64_t *seed, uint32_t count) {
    *seed = psi_mix(*seed, 1);
    return (uint32_t)(*seed >> 32) % count;
}

static uint32_t any_cell(uint64_t *seed, format kind) {
    if (!chance(seed, 3)) return 0;
    const uint32_t flips = chance(seed, kind == TILED ? 8 : kind == LDTK_TILES ? 4 : 1);
    return flips << 4 | (1 + chance(seed, kind == LDTK_VALUES ? 4 : 6));
}

#define TILE(id, body) "<tile id='" #id "'>" body "</tile>"
#define SLOPE "<objectgroup><object><polygon points='0,8 11,-2 8,8'/></object></objectgroup>"
#define ELLIPSE "<object x='10' y='20' width='40' height='30'><ellipse/></object>"

static void write_tiled(psi_text *text, const plan *it) {
    psi_text_add(text, "<map tilewidth='8' tileheight='8' width='%d' height='%d'>", W, H);
    psi_text_add(text, "<tileset firstgid='1' name='T' tilewidth='8' tileheight='8'>");
    psi_text_add(text, "<image source='art/packed.png'/>");
    psi_text_add(text, "<tile id='1' type='ice'>" SLOPE "</tile>");
    psi_text_add(text, TILE(2, PROPERTY("oneway", "true")));
    psi_text_add(text, TILE(3, PROPERTY("collide_by_alpha", "true")));
    psi_text_add(text, "<tile id='4' type='water'/>");
    psi_text_add(text, TILE(5, PROPERTY("collision_layer", "2")));
    psi_text_add(text, "</tileset>" OBJECTS("Solid", ELLIPSE));
    for (size_t i = 0; i < LAYERS; i++) {
        psi_text_add(text,
                     "<layer name='%s' offsetx='%zu' width='%d' height='%d'><data encoding='csv'>",
                     layers[i], 3 * i, W, H);
        for (size_t j = 0; j < CELLS; j++) {
            const uint32_t cell = it->cells[i][j];
            psi_text_add(text, "%u,",
                         (cell & 15) | (cell & 16 ? PSI_FLIP_X : 0) | (cell & 32 ? PSI_FLIP_Y : 0) |
                             (cell & 64 ? PSI_FLIP_DIAGONAL : 0));
        }
        psi_text_add(text, "</data></layer>");
    }
    psi_text_add(text, "</map>");
}

static void write_ldtk(psi_text *text, const plan *it) {
    psi_text_add(
        text,
        "{'defs':{'tilesets':[{'uid':1,'identifier':'T','relPath':'art/"
        "packed.png','tileGridSize':8,"
        "'enumTags':[{'enumValueId':'Ice','tileIds':[1]},{'enumValueId':'Water','tileIds':[4]}]}],"
        "'layers':[{'uid':2,'intGridValues':[{'value':1,'color':'#804020'},{'value':2,'identifier':"
        "'ice','color':'#C0F0FF'},"
        "{'value':3,'identifier':'water','color':'#0000FF'},{'value':4,'identifier':'oneway','"
        "color':'#00FF00'}]}]},"
        "'levels':[{'pxWid':%d,'pxHei':%d,'layerInstances':[",
        W * SIDE, H * SIDE);
    for (size_t i = LAYERS; i-- > 0;) {
        psi_text_add(text,
                     "{'__identifier':'%s','layerDefUid':2,'__gridSize':8,'__cWid':%d,'__cHei':%d,'"
                     "__pxTotalOffsetX':%zu,%s:[",
                     layers[i], W, H, 3 * i,
                     it->format == LDTK_VALUES
                         ? "'__type':'IntGrid','intGridCsv'"
                         : "'__type':'Tiles','__tilesetDefUid':1,'gridTiles'");
        const char *comma = "";
        for (uint32_t j = 0; j < CELLS; j++) {
            const uint32_t cell = it->cells[i][j], tile = (cell & 15) - 1;
            if (it->format == LDTK_VALUES)
                psi_text_add(text, "%s%u", comma, cell);
            else if (cell)
                psi_text_add(text, "%s{'px':[%u,%u],'src':[%u,%u],'f':%u}", comma, j % W * SIDE,
                             j / W * SIDE, tile % 4 * SIDE, tile / 4 * SIDE, cell >> 4);
            if (cell || it->format == LDTK_VALUES) comma = ",";
        }
        psi_text_add(text, i ? "]}," : "]}]}]}");
    }
}

static void open_plan(const plan *it) {
    psi_text text = {0};
    (it->format == TILED ? write_tiled : write_ldtk)(&text, it);
    char *content = psi_text_finish(&text, NULL);
    level.options.edition = 2;
    open_json(content);
    free(content);
}

static plan any_plan(uint64_t *seed, format kind) {
    plan it = {.format = kind};
    for (size_t i = 0; i < (size_t)LAYERS * CELLS; i++)
        it.cells[i / CELLS][i % CELLS] = any_cell(seed, kind);
    return it;
}

static void change_one(uint64_t *seed, plan *it) {
    const uint32_t layer = chance(seed, LAYERS), at = chance(seed, CELLS);
    const uint32_t cell = it->cells[layer][at] = any_cell(seed, it->format);
    ps_tile tile = {.remembered = true};
    if (it->format == LDTK_VALUES)
        tile.value = (int32_t)cell;
    else if (cell)
        tile = (ps_tile){.tileset = "T",
                         .id = (int32_t)(cell & 15) - 1,
                         .flip_x = cell & 16,
                         .flip_y = cell & 32,
                         .flip_diagonal = cell & 64,
                         .remembered = true};
    ps_set_tile(level.world, layers[layer], (int32_t)(at % W * SIDE + 4), (int32_t)(at / W * SIDE),
                tile);
}

typedef struct {
    uint64_t terrain;
    uint8_t pixels[CELLS * SIDE * SIDE * 4];
} look;

static void take_look(look *it) {
    *it = (look){.terrain = psi_terrain_hash(ps_world_terrain(level.world))};
    assert_true(ps_world_draw(level.world, ps_room_bounds(level.world), it->pixels, NULL));
}

static void expect_look(const look *wanted) {
    static look found;
    take_look(&found);
    assert_int_equal(found.terrain, wanted->terrain);
    assert_true(memcmp(found.pixels, wanted->pixels, sizeof found.pixels) == 0);
}

TEST(set_tiles_are_as_the_file_would_have_them) {
    static look first, changed;
    for (uint64_t round = 0; round < UINT64_C(3) * ROUNDS; round++) {
        uint64_t seed = round;
        const plan start = any_plan(&seed, (format)(round % 3));
        plan it = start;
        open_plan(&it);
        take_look(&first);
        const uint64_t first_hash = ps_world_hash(level.world);
        ps_snapshot *before = ps_world_save(level.world, NULL);
        for (int32_t i = 0; i < CHANGES; i++) change_one(&seed, &it);
        take_look(&changed);
        const uint64_t hash = ps_world_hash(level.world);
        char *saved = psi_copy_text(ps_rooms_to_text(level.world), NULL);
        ps_snapshot *after = ps_world_save(level.world, NULL);

        assert_true(ps_world_restore(level.world, before, NULL));
        assert_true(ps_world_hash(level.world) == first_hash && hash != first_hash);
        expect_look(&first);
        assert_true(ps_world_restore(level.world, after, NULL));
        assert_int_equal(ps_world_hash(level.world), hash);
        expect_look(&changed);
        ps_snapshot_destroy(before);
        ps_snapshot_destroy(after);

        open_plan(&start);
        assert_true(ps_rooms_from_text(level.world, saved) && ps_world_step(level.world, NULL));
        assert_string_equal(ps_rooms_to_text(level.world), saved);
        expect_look(&changed);
        free(saved);

        open_plan(&it);
        expect_look(&changed);
    }
}

TEST(art_alone_is_in_the_hash_and_setting_it_back_leaves_no_trace) {
    open_text(MAP(2, 1, ROW("Ground", 2, "1,0") ROW("Plants", 2, "0,1")));
    const uint64_t hash = ps_world_hash(level.world);
    const ps_tile old = ps_tile_at(level.world, "Plants", 8, 0);
    ps_set_tile(level.world, "Plants", 8, 0, (ps_tile){0});
    assert_int_not_equal(ps_world_hash(level.world), hash);
    ps_set_tile(level.world, "Plants", 8, 0, old);
    ps_set_tile(level.world, "Plants", 16, 0, old); /* outside the room */
    assert_int_equal(ps_world_hash(level.world), hash);
}

/* An LDtk tile that is set is drawn from a list of one picture. The layer in front shows picture 0
 * of the room's list, which is clear. Looked up in the short list, it would seem to be opaque. */
TEST(a_set_tile_is_not_taken_for_the_picture_in_front_of_it) {
    uint8_t clear_over_white[2][SIDE * SIDE * 4] = {0};
    memset(clear_over_white[1], 255, sizeof clear_over_white[1]);
    const psi_image sheet = {SIDE, 2 * SIDE, (uint8_t *)clear_over_white};
    assert_true(psi_save_png("two.png", &sheet, NULL));
#define LAYER(name, tiles)                                                                         \
    "{'__identifier':'" name "','__type':'Tiles','__gridSize':8,'__cWid':1,'__cHei':1,"            \
    "'__tilesetDefUid':1,'gridTiles':[" tiles "]}"
#define TWO_LAYERS LAYER("Front", "{'px':[0,0],'src':[0,0]}") "," LAYER("Back", "")
    level.options.edition = 2;
    open_json("{'defs':{'tilesets':[{'uid':1,'identifier':'T','relPath':'two.png',"
              "'tileGridSize':8}]},"
              "'levels':[{'pxWid':8,'pxHei':8,'layerInstances':[" TWO_LAYERS "]}]}");
    assert_int_equal(colour_at(4, 4), 0);
    ps_set_tile(level.world, "Back", 0, 0, (ps_tile){.tileset = "T", .id = 1});
    assert_int_equal(colour_at(4, 4), 0xffffffffU);
}

TEST(a_change_that_runs_out_of_memory_fails_the_world) {
    for (int64_t at = 1;; at++) {
        level.options.edition = 2;
        open_file("tiles.tmx");
        allocator = (test_allocator){.fail_at = at};
        ps_set_tile(level.world, NULL, 0, 0, (ps_tile){.tileset = "Things", .id = 1});
        const bool reached = allocator.calls >= at;
        allocator = (test_allocator){0};
        assert_int_equal(ps_world_ok(level.world, &level.error), !reached);
        if (!reached) break;
        assert_int_equal(level.error.status, PS_ERROR_MEMORY);
    }
}

int test_tile_changes(void) {
    const struct CMUnitTest tests[] = {
        CASE(set_tiles_are_as_the_file_would_have_them),
        CASE(art_alone_is_in_the_hash_and_setting_it_back_leaves_no_trace),
        CASE(a_set_tile_is_not_taken_for_the_picture_in_front_of_it),
        CASE(a_change_that_runs_out_of_memory_fails_the_world),
    };
    return cmocka_run_group_tests_name("tile changes", tests, NULL, NULL);
}
