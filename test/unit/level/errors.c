/* Tiled maps that cannot be opened. */
#include "support.h"

#include <sys/stat.h>

#define DATA(attributes, text)                                                                     \
    MAP(4, 2, "<layer name='L' width='4' height='2'><data " attributes ">" text "</data></layer>")
#define PACKED(compression, text) DATA("encoding='base64' compression='" compression "'", text)
#define JSON_ROW(data)                                                                             \
    "{\"tilewidth\":8,\"tileheight\":8,\"width\":2,\"height\":1,\"layers\":[\n"                    \
    "{\"type\":\"tilelayer\",\"name\":\"L\",\"width\":2,\"height\":1,\"data\":" data "}]}"

TEST(only_orthogonal_maps_open) {
    expect_refused(MAP_WITH("orientation='isometric'", ""), PS_ERROR_INPUT, "map:1",
                   "is isometric");
    expect_refused(MAP_WITH("orientation='hexagonal'", ""), PS_ERROR_INPUT, "map:1",
                   "is hexagonal");
    expect_refused("{\"tilewidth\":8,\"orientation\":\"staggered\"}", PS_ERROR_INPUT, "map:0",
                   "is staggered");
}

TEST(a_missing_file_is_blamed_on_the_line_that_names_it) {
    expect_file_refused("gone.tmx", PS_ERROR_FILE, "gone.tmx:0", "cannot open");
    expect_refused(MAP(1, 1, "<tileset firstgid='9' source='gone.tsx'/>" ROW("", 1, "9")),
                   PS_ERROR_FILE, "map:3", "the tileset 'gone.tsx': cannot open");
    expect_refused(MAP(1, 1, OBJECTS("", "<object template='gone.tx'/>")), PS_ERROR_FILE, "map:4",
                   "the template 'gone.tx'");
    write_text("set.tsx", "<tileset>\n<image source='art\\gone.png'/></tileset>");
    expect_refused(MAP(1, 1, "<tileset firstgid='9' source='set.tsx'/>" ROW("", 1, "9")),
                   PS_ERROR_FILE, "set.tsx:2", "the image 'art/gone.png': cannot open");
}

TEST(an_image_must_be_one) {
#define IMAGE(name) MAP(1, 1, "<imagelayer><image source='" name "'/></imagelayer>")
    expect_refused(IMAGE("hill.tmx"), PS_ERROR_INPUT, "map:3",
                   "the image 'hill.tmx': cannot read the image: it is not a PNG");
    size_t size = 0;
    char *bytes = psi_read_file("art/sheet.png", &size, NULL);
    write_bytes("cut.png", bytes, size / 2);
    free(bytes);
    expect_refused(IMAGE("cut.png"), PS_ERROR_INPUT, "map:3", "the image 'cut.png': cannot read");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    expect_refused(IMAGE("pipe"), PS_ERROR_FILE, "map:3", "not an ordinary file");
    expect_refused(MAP(1, 1, "<imagelayer><image><data>AA==</data></image></imagelayer>"),
                   PS_ERROR_INPUT, "map:3", "cannot read the image");
}

TEST(a_truncated_layer) {
    const char *const short_of_tiles[] = {
        DATA("encoding='csv'", "1,2,3"), DATA("", "<tile/><tile/><tile/>"),
        PACKED("", "AAAAAAAAAAAAAAAA"), PACKED("zlib", "eJxjYEAAAAAMAAE=")};
    for (size_t i = 0; i < PSI_COUNT(short_of_tiles); i++)
        expect_refused(short_of_tiles[i], PS_ERROR_INPUT, "map:3",
                       "'L' is truncated: it has 3 of its 8 tiles");
    expect_refused(JSON_ROW("[0]"), PS_ERROR_INPUT, "map:0", "'L' is truncated");
    expect_refused(JSON_ROW("[]"), PS_ERROR_INPUT, "map:0", "'L' is truncated");
    expect_refused(PACKED("zlib", "eJxjYGBg"), PS_ERROR_INPUT, "map:3", "truncated or damaged");
    expect_refused(PACKED("zstd", "KLUv/QRY"), PS_ERROR_INPUT, "map:3", "truncated or damaged");
    expect_refused(MAP(1, 1, "<layer width='1' height='1'/>"), PS_ERROR_INPUT, "map:3",
                   "truncated");
}

TEST(decompression_stops_at_the_declared_size) {
    /* The first three are 64 KiB of zeros. */
    const char *const too_long[] = {
        PACKED("zlib", "eNrtwQEBAAAAgJD+r+4ICgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
                       "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAGoADwAB"),
        PACKED("gzip", "H4sIAAAAAAACA+3BAQEAAACAkP6v7ggKAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
                       "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAauuOl9cAAAEA"),
        PACKED("zstd", "KLUv/QRYVQAAEAAAAQD7fx1gAaQVV/E="),
        DATA("encoding='csv'", "0,0,0,0,0,0,0,0,0")};
    for (size_t i = 0; i < PSI_COUNT(too_long); i++)
        expect_refused(too_long[i], PS_ERROR_INPUT, "map:3",
                       "more than the 8 tiles that it declares");
}

TEST(data_in_an_unknown_form) {
    expect_refused(DATA("encoding='hex'", "00"), PS_ERROR_INPUT, "map:3", "unknown encoding 'hex'");
    expect_refused(PACKED("lzma", "AAAA"), PS_ERROR_INPUT, "map:3", "unknown compression 'lzma'");
    expect_refused(PACKED("", "AA*A"), PS_ERROR_INPUT, "map:3", "not base64");
    expect_refused(DATA("encoding='csv'", "1;2"), PS_ERROR_INPUT, "map:3",
                   "';2' is out of range or not a number");
}

TEST(a_tile_id_out_of_range) {
    expect_refused(MAP(1, 1, ROW("L", 1, "9")), PS_ERROR_INPUT, "map:3",
                   "tile id 9 is out of range");
    expect_refused(MAP(1, 1, ROW("L", 1, "4294967296")), PS_ERROR_INPUT, "map:3", "out of range");
    expect_refused(MAP(1, 1, OBJECTS("", "<object gid='2147483657'/>")), PS_ERROR_INPUT, "map:4",
                   "tile id 9 is out of range");
    expect_refused(
        MAP(1, 1, "<tileset firstgid='9' source='parts/pictures.tsx'/>" ROW("In a gap", 1, "11")),
        PS_ERROR_INPUT, "map:3", "tile id 11 is out of range");
    expect_refused(JSON_ROW("[0,-1]"), PS_ERROR_INPUT, "map:0", "tile id -1 is out of range");
    expect_refused(JSON_ROW("[0,0.5]"), PS_ERROR_INPUT, "map:0", "tile id 0.5 is out of range");
}

TEST(a_template_cycle) {
    write_text("a.tx", "<template><object template='b.tx'/></template>");
    write_text("b.tx", "<template><object template='./a.tx'/></template>");
    write_text("map", MAP(1, 1, OBJECTS("", "<object template='a.tx'/>")));
    assert_false(try_file("map"));
    assert_has(level.error.file, "b.tx");
    assert_has(level.error.cause, "the template './a.tx' is in a cycle");
}

TEST(entities_are_never_expanded) {
    write_text("secret", "Ground");
    expect_refused("<!DOCTYPE map [<!ENTITY e SYSTEM 'secret'>]>" MAP(1, 1, "&e;"), PS_ERROR_INPUT,
                   "map:1", "entity is never expanded");
    expect_refused("<!DOCTYPE map [<!ENTITY e 'x'>]>" MAP(1, 1, "&e;"), PS_ERROR_INPUT, "map:1",
                   "entity is never expanded");
    /* Old versions of Tiled name a DTD. It is not read, so its entity is nothing. */
    write_text("map.dtd", "<!ENTITY e 'Ground'>");
    open_text("<!DOCTYPE map SYSTEM 'map.dtd'>" MAP(1, 1, ROW("&e;", 1, "1")));
    expect_cells(".");
}

TEST(broken_text_is_blamed_on_its_line) {
    expect_refused("\n\n" MAP(1, 1, "<layer>"), PS_ERROR_INPUT, "map:5", "bad XML");
    expect_refused(JSON_ROW("[0,\n0]\n?"), PS_ERROR_INPUT, "map:4", "bad JSON");
    expect_refused(JSON_ROW("[0\n0]"), PS_ERROR_INPUT, "map:3", "bad JSON");
    expect_refused(" \n", PS_ERROR_INPUT, "map:1", "empty");
    expect_refused("room 8 8", PS_ERROR_INPUT, "map:1", "neither XML nor JSON");
    expect_refused("{}", PS_ERROR_INPUT, "map:0", "not a Tiled map or an LDtk project");
    expect_file_refused("parts/sheet.tsx", PS_ERROR_INPUT, "parts/sheet.tsx:2",
                        "a 'tileset', not a map");
}

TEST(numbers_must_be_finite_and_in_range) {
#define AT(x) MAP(1, 1, OBJECTS("", "<object x='" x "'/>"))
    expect_refused(AT("1,5"), PS_ERROR_INPUT, "map:4", "decimal comma");
    expect_refused(AT("NaN"), PS_ERROR_INPUT, "map:4", "x: 'NaN' is not a finite number");
    expect_refused(AT("-inf"), PS_ERROR_INPUT, "map:4", "not a finite number");
    expect_refused(AT("2147483647"), PS_ERROR_LIMIT, "map:4", "x is past the limit of 1000000000");
    expect_refused(MAP(1, 1, OBJECTS("", "<object><polygon points='0,0 1,0 3e9,1'/></object>")),
                   PS_ERROR_LIMIT, "map:4", "past the limit of 1000000000");
    expect_refused(MAP(0, 1, ""), PS_ERROR_LIMIT, "map:1", "width must be");
    expect_refused(MAP(1, 1, "<group tintcolor='red'/>"), PS_ERROR_INPUT, "map:3",
                   "'red' is not a colour");
}

int test_errors(void) {
    const struct CMUnitTest tests[] = {
        CASE(only_orthogonal_maps_open),
        CASE(a_missing_file_is_blamed_on_the_line_that_names_it),
        CASE(an_image_must_be_one),
        CASE(a_truncated_layer),
        CASE(decompression_stops_at_the_declared_size),
        CASE(data_in_an_unknown_form),
        CASE(a_tile_id_out_of_range),
        CASE(a_template_cycle),
        CASE(entities_are_never_expanded),
        CASE(broken_text_is_blamed_on_its_line),
        CASE(numbers_must_be_finite_and_in_range),
    };
    return cmocka_run_group_tests_name("errors", tests, NULL, NULL);
}
