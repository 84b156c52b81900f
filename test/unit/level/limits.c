/* Short files that ask for too much. Each must be refused by the limit that it passes. */
#include "pixelstep/objects.h"
#include "support.h"

#include <unistd.h>

#define HEAD "<map width='8192' height='8192' tilewidth='8' tileheight='8'>" SHEET

static void expect_limit(const char *cause) {
    assert_false(try_file("map"));
    assert_has(level.error.cause, cause);
    assert_int_equal(level.error.status, PS_ERROR_LIMIT);
    assert_true(level.error.file[0]);
}

static void expect_repeats_limited(const char *head, const char *middle, size_t count,
                                   const char *tail, const char *cause) {
    write_repeating("map", head, middle, count, tail);
    expect_limit(cause);
}

TEST(rooms_cells_and_files) {
    expect_refused(MAP(200000, 1, ""), PS_ERROR_LIMIT, "map:1", "1048576 pixels a side");
    expect_refused(MAP(10000, 10000, ""), PS_ERROR_LIMIT, "map:1", "4294967296 in all");
    expect_refused(HEAD "<layer width='8192' height='8192'/></map>", PS_ERROR_LIMIT, "map:2",
                   "33554432 cells");
    expect_refused(
        MAP_WITH("infinite='1'", SHEET
                 "<layer><data encoding='csv'><chunk x='-499999999' width='1' height='1'>1</chunk>"
                 "<chunk x='499999999' width='1' height='1'>1</chunk></data></layer>"),
        PS_ERROR_LIMIT, "map:1", "a room's limit");
    assert_int_equal(truncate("map", PSI_MAX_FILE_BYTES + 1), 0);
    expect_limit("64 MiB");
}

TEST(counts) {
    expect_repeats_limited(HEAD, "<group/>", PSI_MAX_MAP_LAYERS + 1, "</map>", "4096 layers");
    expect_repeats_limited(HEAD, "<tileset firstgid='9'/>", PSI_MAX_TILESETS, "</map>",
                           "1024 tilesets");
    expect_repeats_limited(HEAD, "<group>", 200, "", "128 deep");
    expect_repeats_limited(HEAD "<tileset firstgid='9'><tile id='0'><animation>", "<frame/>",
                           PSI_MAX_TILE_FRAMES + 1, "</animation></tile></tileset></map>",
                           "1024 frames");
    expect_repeats_limited(HEAD "<objectgroup name='solid'><object><polygon points='", "0,0 ",
                           PS_MAX_POLYGON_POINTS + 1, "'/></object></objectgroup></map>",
                           "4096 points");
    write_text("map", HEAD "<tileset firstgid='9'><tile id='1048575'/></tileset></map>");
    expect_limit("1048576 kinds of tile");
}

TEST(a_tiny_image_that_claims_to_be_huge) {
#define BYTES(text)                                                                                \
    { text, sizeof(text) - 1 }
    static const struct {
        const char *bytes;
        size_t size;
    } headers[] = {BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0"),
                   BYTES("\xff\xd8\xff\xe0\0\2\xff\xc2\0\x11\x08\x40\0\x40\0"),
                   BYTES("GIF89a\1\0\1\0\0\0\0,\0\0\0\0\0\x40\0\x40"),
                   BYTES("BM\0\0\0\0\0\0\0\0\0\0\0\0\x28\0\0\0\0\x40\0\0\0\xc0\xff\xff")};
    write_text("map", HEAD "<imagelayer><image source='huge'/></imagelayer></map>");
    for (size_t i = 0; i < PSI_COUNT(headers); i++) {
        write_bytes("huge", headers[i].bytes, headers[i].size);
        expect_limit("an image of 16384 x 16384 is past the limit");
    }
}

TEST(a_tree_is_weighed_before_it_is_built) {
    expect_repeats_limited("<map>", "<a b='' c='' d=''/>", 1000000, "</map>", "512 MiB in memory");
    expect_repeats_limited("{\"a\":[", "{},{},{},{},", 500000, "0]}", "512 MiB in memory");
}

/* Writes `middle` with each number below `count` in place of its #. */
static void write_numbered(const char *head, const char *middle, int32_t count, const char *tail) {
    write_text("map", head);
    FILE *stream = fopen("map", "ab");
    assert_non_null(stream);
    const int before = (int)strcspn(middle, "#");
    for (int32_t i = 0; i < count; i++)
        fprintf(stream, "%.*s%d%s", before, middle, i, middle + before + 1);
    fputs(tail, stream);
    assert_int_equal(fclose(stream), 0);
}

#define JSON_TAIL "\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8}"

TEST(keys_and_names_are_limited) {
    write_numbered("{", "\"#:{\":{\"a\":0},", PSI_MAX_KEYS - 4, JSON_TAIL);
    open_file("map");
    write_numbered("{", "\"#\":{},\n", PSI_MAX_KEYS - 3, JSON_TAIL);
    expect_file_refused("map", PS_ERROR_LIMIT, "map:16382", "16384 keys");
    expect_repeats_limited("{\"a\":", "[", PSI_MAX_JSON_DEPTH, "", "1024 deep");
    write_numbered("<map", " a# = ''", PSI_MAX_KEYS + 1, ""); /* refused before the tag ends */
    expect_limit("16384 names");
    static const char *const names[] = {"<a#/>", "<a b#=''/>", "<data><tile a#=''/></data>"};
    for (size_t i = 0; i < PSI_COUNT(names); i++) {
        write_numbered(HEAD, names[i], PSI_MAX_KEYS, "</map>");
        expect_limit("16384 names");
    }
    write_numbered(HEAD "<group><properties>", "<property name='#' value=''/>", PSI_MAX_KEYS + 1,
                   "</properties></group></map>");
    expect_limit("16384 properties");
    expect_repeats_limited("<map tilewidth='8e", "0", PSI_MAX_NUMBER_BYTES, "'/>", "512 bytes");
}

/* The budget is cut down here, so that running out of it is quick. */
static void expect_budget_spent(const char *cause) {
    psi_map map;
    ps_assets *assets = ps_assets_create(NULL);
    psi_map_begin(&map, NULL);
    *(strstr(cause, "memory") ? &map.memory : &map.painting) /= 128;
    bool ok = psi_map_read_into(&map, "map") && ps_assets_add_type(assets, &ps_block_type, NULL) &&
              ps_assets_add_room(assets, "room", map.bounds, NULL);
    ok = ok && psi_map_place(&map, assets, assets->rooms.items[0]) &&
         psi_map_paint(&map, assets->rooms.items[0]->terrain);
    level.error = map.error;
    psi_map_free(&map);
    ps_assets_destroy(assets);
    assert_false(ok);
    assert_has(level.error.cause, cause);
}

static void expect_objects_spend(const char *object, size_t count, const char *cause) {
    write_repeating("map",
                    HEAD "<tileset firstgid='9' source='set.tsx'/><objectgroup name='solid'>",
                    object, count, "</objectgroup></map>");
    expect_budget_spent(cause);
}

TEST(what_is_used_again_is_counted_again) {
    write_repeating(
        "set.tsx",
        "<tileset><tile id='0'><image source='art/sky.png'/><properties><property name='a' value='",
        "x", 20000, "'/></properties></tile></tileset>");
    write_repeating("big.tx", "<template><object><properties>", "<property name='a' value='1'/>",
                    200, "</properties></object></template>");
    expect_objects_spend("<object gid='9'/>", 500, "in memory");
    expect_objects_spend("<object template='big.tx'/>", 500, "in memory");
    write_repeating("map", HEAD, "<tileset firstgid='9' source='set.tsx'/>", 500, "</map>");
    expect_budget_spent("in memory");
    write_repeating("map", HEAD, "<object a='' b='' c='' d=''/>", 5000, "</map>");
    expect_budget_spent("in memory");
}

TEST(what_is_read_and_dropped_is_counted) {
    write_repeating("map", HEAD, "<a/>", 50000, "</map>");
    expect_budget_spent("in memory");
    write_repeating("map", HEAD "<data>", "<tile/>", 60000, "</data></map>");
    expect_budget_spent("in memory");
    write_repeating("map", HEAD "<objectgroup><object><polyline points='", "0,0 ", 20000,
                    "'/></object></objectgroup></map>");
    expect_budget_spent("in memory");
    write_repeating("map", "{\"a\":[", "1e-300,", 30000, "0]," JSON_TAIL);
    expect_budget_spent("in memory");
    write_repeating("map", "{\"defs\":{\"layers\":[{\"intGridValues\":[", "{},", 1000, "{}]}]}}");
    expect_budget_spent("in memory");
}

TEST(a_scaled_mask_is_checked_on_its_line) {
    expect_refused(
        MAP(1, 1, OBJECTS("", "<object type='ball'>" PROPERTY("xscale", "2000") "</object>")),
        PS_ERROR_LIMIT, "map:4", "16384");
    write_numbered(
        HEAD "<objectgroup>",
        "<object type='block' width='400' height='400'>" PROPERTY("angle", "#") "</object>", 10,
        "</objectgroup></map>");
    expect_budget_spent("limit on painting");
}

TEST(reading_leaves_less_for_painting) {
    psi_map map;
    write_repeating("map", HEAD, "<a/>", 1000, "</map>");
    assert_true(psi_map_read(&map, "map", NULL));
    assert_in_range(PSI_PAINT_BUDGET - map.painting, 1000 * PSI_MEMBER_BYTES / 2, 1000000);
    psi_map_free(&map);
}

TEST(painting_is_counted) {
    write_repeating("set.tsx", "<tileset><tile id='0'><image source='art/sky.png'/><objectgroup>",
                    "<object/>", 1000, "</objectgroup></tile></tileset>");
    expect_objects_spend("<object gid='9'/>", 1000, "limit on painting");
    expect_objects_spend("<object width='65536' height='1'/>", 60, "limit on painting");
    expect_objects_spend("<object gid='1' y='1300' width='1300' height='1300'>" PROPERTY(
                             "collide_by_alpha", "true") "</object>",
                         1, "limit on painting");
    write_repeating("map", HEAD "<objectgroup name='solid'><object><polygon points='", "0,0 99,1 ",
                    2048, "'/></object></objectgroup></map>");
    expect_budget_spent("limit on painting");
    expect_objects_spend("<object width='4000' height='4000'><ellipse/></object>", 20,
                         "limit on painting");
    expect_objects_spend("<object x='-99' width='9' height='9' rotation='1'><ellipse/></object>",
                         1000, "limit on painting");
    expect_objects_spend("<object type='block' width='4000' height='4000'><ellipse/></object>", 20,
                         "limit on painting");
    expect_objects_spend("<object type='block' gid='1' width='200' height='200'/>", 25,
                         "limit on painting");
}

int test_limits(void) {
    const struct CMUnitTest tests[] = {
        CASE(rooms_cells_and_files),
        CASE(counts),
        CASE(a_tiny_image_that_claims_to_be_huge),
        CASE(a_tree_is_weighed_before_it_is_built),
        CASE(keys_and_names_are_limited),
        CASE(what_is_read_and_dropped_is_counted),
        CASE(a_scaled_mask_is_checked_on_its_line),
        CASE(reading_leaves_less_for_painting),
        CASE(what_is_used_again_is_counted_again),
        CASE(painting_is_counted),
    };
    return cmocka_run_group_tests_name("limits", tests, NULL, NULL);
}
