/* Short files that ask for too much. Each must be refused by the limit that it passes. */
#include "pixelstep/objects.h"
#include "support.h"

#include <unistd.h>

#define HEAD "<map width='8192' height='8192' tilewidth='8' tileheight='8'>" SHEET

static void expect_limit(const char *cause) {
    assert_false(try_file("map"));
    expect_part(level.error.cause, cause);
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
    expect_repeats_limited("<map ", "==========", 300000, "/>", "512 MiB in memory");
    expect_repeats_limited("{\"a\":[", "{},{},{},{},", 500000, "0]}", "512 MiB in memory");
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
    expect_part(level.error.cause, cause);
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

TEST(painting_is_counted) {
    write_repeating("set.tsx", "<tileset><tile id='0'><image source='art/sky.png'/><objectgroup>",
                    "<object/>", 1000, "</objectgroup></tile></tileset>");
    expect_objects_spend("<object gid='9'/>", 1000, "limit on painting");
    expect_objects_spend("<object width='65536' height='1'/>", 60, "limit on painting");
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
        CASE(what_is_used_again_is_counted_again),
        CASE(painting_is_counted),
    };
    return cmocka_run_group_tests_name("limits", tests, NULL, NULL);
}
