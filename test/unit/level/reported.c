/* Odd cases, from the small maps in `reported` and others of their kinds. */
#include "support.h"

#include <fcntl.h>
#include <unistd.h>

#define RED 0xff0000ffU

static void open_reported(const char *name) {
    char path[200];
    snprintf(path, sizeof path, "reported/%s/map.%s", name, strstr(name, "ldtk") ? "ldtk" : "tmx");
    open_file(path);
}

static void expect_drawn(ps_rect box) {
    const int32_t right = box.x + box.w - 1, bottom = box.y + box.h - 1;
    assert_true(colour_at(box.x, box.y) && colour_at(right, bottom));
    assert_false(colour_at(box.x - 1, box.y) || colour_at(box.x, box.y - 1) ||
                 colour_at(right + 1, bottom) || colour_at(right, bottom + 1));
}

TEST(an_image_layers_position_counts_only_without_an_offset) {
    open_reported("image-layer-offset");
    expect_drawn((ps_rect){8, 16, 16, 16});
    expect_solids(7, 15, ".. .#");
    open_text(MAP(4, 4, "<imagelayer x='3' y='2'><image source='art/sky.png'/></imagelayer>"));
    expect_drawn((ps_rect){3, 2, 10, 6});
    open_json("{'width':4,'height':4,'tilewidth':8,'tileheight':8,'layers':[{'type':'imagelayer',"
              "'image':'art/sky.png','x':5,'y':5,'offsetx':0,'offsety':1}]}");
    expect_drawn((ps_rect){0, 1, 10, 6});
}

TEST(a_missing_file_that_nothing_shows_is_a_warning) {
    open_reported("unused-missing-image");
    assert_int_equal(level.warning_count, 1);
    assert_has(level.warnings, "'gone.png'");
    expect_solids(0, 15, ". #");
#define GONE(cell)                                                                                 \
    MAP(1, 1,                                                                                      \
        "<tileset firstgid='20' source='a.tsx'/>\n"                                                \
        "<tileset firstgid='30' tilewidth='8' tileheight='8'><image source='b.png'/></tileset>\n"  \
        "<tileset firstgid='40'><tile id='0'><image source='c.png'/></tile>\n"                     \
        "<tile id='1'><image source='art/sky.png'/><animation><frame tileid='0'/></animation>"     \
        "</tile></tileset>\n"                                                                      \
        "<imagelayer name='Sketch' visible='0'><image source='d.png'/></imagelayer>" ROW("Ground", \
                                                                                         1, cell))
    open_text(GONE("1"));
    assert_has(level.warnings, "'a.tsx', 'b.png', 'c.png', 'd.png'\n");
    expect_refused(GONE("25"), PS_ERROR_FILE, "map:3", "the tileset 'a.tsx': cannot open");
    expect_refused(GONE("31"), PS_ERROR_FILE, "map:4", "the image 'b.png': cannot open");
    expect_refused(GONE("40"), PS_ERROR_FILE, "map:5", "the image 'c.png': cannot open");
    expect_refused(GONE("41"), PS_ERROR_FILE, "map:5", "the image 'c.png': cannot open");
    expect_refused(GONE("42"), PS_ERROR_INPUT, "map:7", "out of range");
    level.options.solid = "Ground, sketch";
    expect_refused(GONE("1"), PS_ERROR_FILE, "map:7", "the image 'd.png': cannot open");
    level.options.solid = NULL;
    open_json("{'width':1,'height':1,'tilewidth':8,'tileheight':8,'tilesets':[{'firstgid':1,"
              "'tiles':[{'id':0,'image':'e.png'}]}]}");
    assert_has(level.warnings, "'e.png'");
}

TEST(an_int_grid_with_no_tiles_has_its_values_colours) {
    open_reported("ldtk-invisible-intgrid");
    assert_true(colour_at(0, 48) == RED && colour_at(63, 63) == RED);
    assert_int_equal(colour_at(20, 47), 0);
    expect_solids(20, 47, ". #");
}

TEST(an_ldtk_tile_goes_by_its_layers_pivot) {
    open_reported("ldtk-tile-pivot");
    expect_drawn((ps_rect){16, 16, 32, 32});
    expect_solids(15, 15, ".. .#");
#define SMALL_TILE(pivot, flips)                                                                   \
    "{'defs':{'tilesets':[{'uid':1,'relPath':'art/packed.png','tileGridSize':8}],'layers':[{"      \
    "'uid':2," pivot "}]},'levels':[{'pxWid':48,'pxHei':48,'layerInstances':[{'layerDefUid':2,"    \
    "'__gridSize':16,'__tilesetDefUid':1,'gridTiles':[{'px':[16,16],'f':" flips "}]}]}]}"
    open_json(SMALL_TILE("'tilePivotX':0.5,'tilePivotY':1", "0"));
    expect_drawn((ps_rect){20, 24, 8, 8});
    open_json(SMALL_TILE("'tilePivotX':0", "1"));
    expect_drawn((ps_rect){24, 16, 8, 8});
}

TEST(a_tile_that_fits_the_grid_has_its_offset_scaled) {
    open_reported("grid-size-offset");
    expect_drawn((ps_rect){8, 0, 16, 16});
}

TEST(half_a_pixel_rounds_up) {
    open_reported("half-pixel-object");
    expect_drawn((ps_rect){9, 9, 16, 16});
#define AT_HALF(attributes) MAP(4, 4, OBJECTS("", "<object x='9.5' y='20.5' " attributes "/>"))
    open_text(AT_HALF("gid='2147483649'"));
    expect_drawn((ps_rect){10, 13, 8, 8});
    assert_int_equal(colour_at(10, 13), tile_colour(0, 7, 0));
    open_text(AT_HALF("gid='1' width='16' height='16'"));
    expect_drawn((ps_rect){10, 5, 16, 16});
    open_text(AT_HALF("gid='1' rotation='90'"));
    expect_drawn((ps_rect){10, 21, 8, 8});
}

TEST(a_cmyk_jpeg_has_its_colours) {
    open_reported("cmyk-jpeg");
    const ps_colour colour = colour_at(8, 8);
    assert_true(colour >> 24 > 250 && !(colour & 0xf8f800) && (colour & 255) == 255);
    expect_solids(8, 8, "#");
}

TEST(a_player_that_cannot_jump_a_tile_is_told_what_to_set) {
    open_reported("own-player-large-tiles");
    assert_has(level.warnings, "less than one tile of 64 px");
    assert_has(level.warnings, " gravity=1.2 max_fall=24 run=10 acceleration=1.4 jump=22.8 ");
    open_text("<map width='2' height='2' tilewidth='64' tileheight='64'>" OBJECTS(
        "Solid", "<object width='8' height='8'/><object type='player'>" PROPERTY(
                     "jump", "9") "</object>") "</map>");
    assert_int_equal(level.warning_count, 0);
}

/* Each byte of each kind of image is spoilt in turn. */
TEST(no_image_library_prints) {
    static const char *const paths[] = {"reported/libpng-junit/sq.png", "reported/cmyk-jpeg/a.jpg"};
    const int old = dup(STDERR_FILENO), log = open("log", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    int32_t opened = 0, refused = 0;
    dup2(log, STDERR_FILENO);
    for (size_t i = 0; i < PSI_COUNT(paths); i++) {
        size_t size = 0;
        uint8_t *bytes = (uint8_t *)psi_read_file(paths[i], &size, NULL);
        for (size_t at = 0; at <= size; at++) {
            int64_t memory = 1 << 16;
            ps_error error = {0};
            psi_image image = {0};
            bytes[at] ^= 0x10;
            const psi_image_request request = {"", bytes, size, NULL, &memory, &error};
            ++*(psi_decode_image(&request, &image) ? &opened : &refused);
            bytes[at] ^= 0x10;
            free(image.rgba);
        }
        free(bytes);
    }
    dup2(old, STDERR_FILENO);
    close(old);
    close(log);
    assert_true(opened > 2 && refused > 2);
    assert_int_equal(psi_file_info_of("log").size, 0);
}

int test_reported(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_image_layers_position_counts_only_without_an_offset),
        CASE(a_missing_file_that_nothing_shows_is_a_warning),
        CASE(an_int_grid_with_no_tiles_has_its_values_colours),
        CASE(an_ldtk_tile_goes_by_its_layers_pivot),
        CASE(a_tile_that_fits_the_grid_has_its_offset_scaled),
        CASE(half_a_pixel_rounds_up),
        CASE(a_cmyk_jpeg_has_its_colours),
        CASE(a_player_that_cannot_jump_a_tile_is_told_what_to_set),
        CASE(no_image_library_prints),
    };
    return cmocka_run_group_tests_name("reported", tests, NULL, NULL);
}
