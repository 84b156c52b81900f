/* Damaged files, and those past a limit. */
#include "support.h"

static void begin_small(void) {
    begin_file(2, 1, 8);
    add_layer("ink");
}

TEST(a_file_cut_anywhere_is_refused) {
    begin_small();
    add_cel((test_cel){0}, "RG");
    add_frame(100), add_link((test_cel){0}, 0);
    while (art.bytes.count--)
        expect_refused(PS_ERROR_INPUT, art.bytes.count >= 6 ? "cut short"
                                       : art.bytes.count    ? "not an Aseprite file"
                                                            : "empty");
}

TEST(damage_is_named) {
    begin_small(), patch(DEPTH_AT, 24, 2);
    expect_refused(PS_ERROR_INPUT, "its colour depth is 24");
    begin_small(), patch(WIDTH_AT, 0, 2);
    expect_refused(PS_ERROR_INPUT, "1 frames of 0 x 1");
    begin_small(), add_frame(100), add_cel((test_cel){.layer = 1}, "R");
    expect_refused(PS_ERROR_INPUT, "in frame 2: a cel is on no layer");
    begin_small(), add_link((test_cel){0}, 0);
    expect_refused(PS_ERROR_INPUT, "linked to one that is not there");
    begin_small(), add_cel((test_cel){0}, "R"), add_cel((test_cel){0}, "G");
    expect_refused(PS_ERROR_INPUT, "a layer has two cels");
    begin_small(), add_layer_with("orphan", (test_layer){.depth = 1});
    expect_refused(PS_ERROR_INPUT, "a layer is inside no group");
    begin_small(), add_tilemap((test_cel){0}, 1, (const uint32_t[]){1});
    expect_refused(PS_ERROR_INPUT, "of the wrong kind for its layer");
    begin_small(), add_layer_with("wall", (test_layer){VISIBLE, .type = TILEMAP});
    add_tilemap((test_cel){.layer = 1}, 1, (const uint32_t[]){1});
    expect_refused(PS_ERROR_INPUT, "the layer 'wall' has no tileset");
    begin_small(), add_cel((test_cel){0}, "RG"), patch(art.bytes.count - 2, 0, 2);
    expect_refused(PS_ERROR_INPUT, "the layer 'ink' has pixels that are cut short or corrupt");
    begin_small(), begin_cel((test_cel){0}, 0), put(2, 2), put(1, 2), put(1, 1);
    expect_refused(PS_ERROR_INPUT, "the layer 'ink' has pixels that are cut short or corrupt");
}

TEST(counts_have_limits) {
    begin_small();
    while (art.frames < 4096) add_frame(100);
    load_art();
    add_frame(100);
    expect_refused(PS_ERROR_LIMIT, "limited to 4096 frames");
    begin_small();
    for (int32_t i = 0; i < 4096; i++) add_layer("");
    expect_refused(PS_ERROR_LIMIT, "limited to 4096 layers");
    begin_small();
    for (uint32_t depth = 0; depth <= 64; depth++)
        add_layer_with("", (test_layer){VISIBLE, GROUP, .depth = depth});
    expect_refused(PS_ERROR_LIMIT, "limited to 64 levels");
    begin_small();
    for (int32_t i = 0; i < 17; i++) add_frame(100);
    add_tag("long", 0, 17, FORWARD, 65535);
    expect_refused(PS_ERROR_LIMIT, "limit of 1048576 frames");
}

TEST(a_short_file_cannot_ask_for_much_memory) {
    begin_file(65535, 65535, 32);
    expect_refused(PS_ERROR_LIMIT, "limit of 67108864 pixels");
    begin_small(), begin_cel((test_cel){0}, 2), put(65535, 2), put(65535, 2);
    expect_refused(PS_ERROR_LIMIT, "limit of 512 MiB");
    begin_small(), add_frame(100);
    add_pivots(2, (const int32_t[][3]){{0, -2000000000, -2000000000}, {1, 2000000000, 2000000000}});
    expect_refused(PS_ERROR_LIMIT, "limit of 67108864 pixels");
}

int test_errors(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_file_cut_anywhere_is_refused),
        CASE(damage_is_named),
        CASE(counts_have_limits),
        CASE(a_short_file_cannot_ask_for_much_memory),
    };
    return cmocka_run_group_tests_name("errors", tests, NULL, NULL);
}
