#include "landscape.h"
#include "physics/terrain.h"

#include <string.h>

enum { LEFT = -70, TOP = -100, WIDTH = 150, HEIGHT = 140 };

/* Bit n of a pixel is plane n. */
typedef uint16_t pixels[HEIGHT][WIDTH];

/* The neighbour that a pixel of a shape must lack to be on a plane's surface. */
static bool on_surface(const ps_mask *shape, ps_plane plane, int32_t x, int32_t y) {
    const int32_t dx = (plane == PS_ONEWAY_RIGHT) - (plane == PS_ONEWAY_LEFT);
    const int32_t dy = (plane == PS_ONEWAY_BOTTOM) - (plane == PS_ONEWAY_TOP);
    return plane < PS_ONEWAY_TOP || !ps_mask_has(shape, x + dx, y + dy);
}

static void edit_both(chance *dice, ps_terrain *terrain, pixels model) {
    stroke edit = any_stroke(dice, (ps_rect){LEFT - 40, TOP - 40, WIDTH + 40, HEIGHT + 40}, false);
    if (one_in(dice, 8)) edit.rect.w = edit.rect.h = 140; /* whole chunks */
    ps_mask *mask = make_mask(shape_of(&edit));
    const ps_shape shape = one_in(dice, 4) ? ps_shape_mask(mask, 0, 0) : shape_of(&edit);
    const int32_t kind = between(dice, 0, 3);
    if (kind == 0) assert_true(ps_terrain_carve(terrain, shape, NULL));
    if (kind == 1) assert_true(ps_terrain_erase(terrain, edit.plane, shape, NULL));
    if (kind > 1) fill(terrain, edit.plane, shape);
    for (int32_t y = TOP; y < TOP + HEIGHT; y++) {
        for (int32_t x = LEFT; x < LEFT + WIDTH; x++) {
            uint16_t *pixel = &model[y - TOP][x - LEFT];
            if (!ps_mask_has(mask, x, y)) continue;
            if (kind == 0) *pixel = 0;
            if (kind == 1) *pixel &= (uint16_t) ~(1U << edit.plane);
            if (kind > 1 && on_surface(mask, edit.plane, x, y))
                *pixel |= (uint16_t)(1U << edit.plane);
        }
    }
    ps_mask_destroy(mask);
}

static uint32_t model_at(pixels model, int32_t x, int32_t y) {
    const bool inside = x >= LEFT && x < LEFT + WIDTH && y >= TOP && y < TOP + HEIGHT;
    return inside ? model[y - TOP][x - LEFT] : 0;
}

static void assert_matches(const ps_terrain *terrain, pixels model) {
    for (int32_t y = TOP - 2; y < TOP + HEIGHT + 2; y++) {
        for (int32_t x = LEFT - 2; x < LEFT + WIDTH + 2; x++) {
            uint32_t planes = 0;
            for (uint32_t plane = 0; plane <= PS_ONEWAY_RIGHT; plane++)
                planes |= (uint32_t)ps_terrain_has(terrain, (ps_plane)plane, x, y) << plane;
            if (planes != model_at(model, x, y)) fail_msg("the pixel at %d, %d is wrong", x, y);
        }
    }
}

static void assert_meets_as_pixels_do(chance *dice, const ps_terrain *terrain, pixels model) {
    ps_mask *mask = any_mask(dice, one_in(dice, 8) ? 100 : 12);
    const ps_rect box = ps_mask_bounds(mask);
    const ps_rect at = any_rect(dice, (ps_rect){LEFT - 9, TOP - 9, WIDTH + 30, HEIGHT + 30}, 1);
    const uint32_t layers = (uint32_t)between(dice, 1, 7);
    uint32_t under = 0;
    for (int32_t x = box.x; x < box.x + box.w; x++)
        for (int32_t y = box.y; y < box.y + box.h; y++)
            if (ps_mask_has(mask, x, y)) under |= model_at(model, at.x + x, at.y + y);
    assert_int_equal(ps_terrain_meets(terrain, layers, mask, at.x, at.y), (under & layers) != 0);
    ps_mask_destroy(mask);
}

TEST(edits_do_what_they_would_to_an_array_and_leave_a_copy_alone) {
    for (uint64_t seed = 0; seed < seed_count(12); seed++) {
        chance dice = {seed};
        pixels model = {{0}}, earlier;
        ps_terrain *terrain = make_terrain(LEFT, TOP, WIDTH, HEIGHT);
        for (int32_t i = 0; i < 25; i++) edit_both(&dice, terrain, model);
        ps_terrain *copy = ps_terrain_copy(terrain, NULL);
        memcpy(earlier, model, sizeof earlier);
        for (int32_t i = 0; i < 25; i++) edit_both(&dice, terrain, model);
        assert_matches(terrain, model);
        for (int32_t i = 0; i < 200; i++) assert_meets_as_pixels_do(&dice, terrain, model);
        ps_terrain_destroy(terrain);
        assert_matches(copy, earlier);
        ps_terrain_destroy(copy);
    }
}

static size_t bytes_of(const ps_terrain *terrain) {
    size_t bytes = sizeof *terrain;
    for (size_t plane = 0; plane < PSI_PLANES; plane++) {
        for (size_t i = 0; terrain->planes[plane] && i < psi_chunk_count(terrain); i++) {
            bytes += sizeof(void *);
            if (psi_chunk_is_mixed(terrain->planes[plane]->chunks[i])) bytes += sizeof(psi_chunk);
        }
    }
    return bytes;
}

TEST(a_vast_room_of_sky_and_rock_costs_little) {
    enum { HILLS = 64, WIDE = 65536, HIGH = 4096 };
    ps_vec outline[HILLS + 3] = {[HILLS + 1] = {WIDE, 2560}, [HILLS + 2] = {0, 2560}};
    for (int32_t i = 0; i <= HILLS; i++) outline[i] = (ps_vec){1024.0 * i, i % 2 ? 2000 : 2400};
    ps_terrain *terrain = make_terrain(0, 0, WIDE, HIGH);
    fill(terrain, PS_SOLID, ps_shape_rect(0, 2560, WIDE, HIGH));
    fill(terrain, PS_SOLID, ps_shape_polygon(outline, COUNT(outline)));
    assert_true(ps_terrain_has(terrain, PS_SOLID, WIDE - 1, HIGH - 1));
    assert_true(ps_terrain_has(terrain, PS_SOLID, 1024, 2001));
    assert_false(ps_terrain_has(terrain, PS_SOLID, 2048, 2398));
    print_message("%zu bytes\n", bytes_of(terrain));
    assert_true(bytes_of(terrain) < 2 << 20); /* a bit for each pixel would be 32 MiB */
    ps_terrain_destroy(terrain);
}

TEST(at_the_limit_of_detail_a_copy_refuses_no_edit) {
    const int32_t full_rows = PSI_MAX_MIXED_CHUNKS / (PS_MAX_ROOM_SIDE / PSI_CHUNK);
    ps_terrain *terrain = make_terrain(0, 0, PS_MAX_ROOM_SIDE, full_rows * PSI_CHUNK);
    for (int32_t row = 0; row < full_rows; row++)
        fill(terrain, PS_SOLID, ps_shape_rect(0, row * PSI_CHUNK, PS_MAX_ROOM_SIDE, 1));
    ps_terrain *copy = ps_terrain_copy(terrain, NULL);
    const ps_shape speck = ps_shape_rect(5, 5, 1, 1);
    fill(terrain, PS_SOLID, speck);
    assert_true(ps_terrain_has(terrain, PS_SOLID, 5, 5) && !ps_terrain_has(copy, PS_SOLID, 5, 5));
    ps_error error = {0};
    assert_false(ps_terrain_fill(terrain, PS_ONEWAY_TOP, speck, &error));
    assert_int_equal(error.status, PS_ERROR_LIMIT);
    ps_terrain_destroy(copy);
    ps_terrain_destroy(terrain);
}

TEST(a_sideways_surface_can_be_painted_far_from_zero) {
    const int32_t far = 400000000;
    ps_terrain *terrain = make_terrain(far, 0, 64, 64);
    fill(terrain, PS_ONEWAY_LEFT, ps_shape_diamond(far + 10, 10, 21, 21));
    assert_true(ps_terrain_has(terrain, PS_ONEWAY_LEFT, far + 10, 20));
    assert_false(ps_terrain_has(terrain, PS_ONEWAY_LEFT, far + 11, 20));
    ps_terrain_destroy(terrain);
}

static ps_status status_of_room(ps_rect bounds) {
    ps_error error = {0};
    ps_terrain_destroy(ps_terrain_create(bounds, &error));
    return error.status;
}

TEST(bad_rooms_and_edits_are_refused) {
    assert_int_equal(status_of_room((ps_rect){0, 0, PS_MAX_ROOM_SIDE, 4096}), PS_OK);
    assert_int_equal(status_of_room((ps_rect){0, 0, PS_MAX_ROOM_SIDE, 4097}), PS_ERROR_LIMIT);
    assert_int_equal(status_of_room((ps_rect){0, 0, PS_MAX_ROOM_SIDE + 1, 1}), PS_ERROR_LIMIT);
    assert_int_equal(status_of_room((ps_rect){INT32_MIN, 0, 1, 1}), PS_ERROR_LIMIT);
    assert_int_equal(status_of_room((ps_rect){0, 0, 5, 0}), PS_ERROR_INPUT);
    ps_terrain *terrain = make_terrain(0, 0, 10, 10);
    assert_false(ps_terrain_fill(terrain, (ps_plane)12, ps_shape_rect(0, 0, 1, 1), NULL));
    assert_false(ps_terrain_fill(terrain, PS_SOLID, ps_shape_rect(0, 0, INT32_MAX, 1), NULL));
    assert_false(ps_terrain_has(terrain, PS_SOLID, 0, 0));
    assert_false(ps_terrain_has(terrain, PS_SOLID, INT32_MIN, INT32_MAX));
    ps_terrain_destroy(terrain);
}

int run_terrain_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_do_what_they_would_to_an_array_and_leave_a_copy_alone),
        cmocka_unit_test(a_vast_room_of_sky_and_rock_costs_little),
        cmocka_unit_test(at_the_limit_of_detail_a_copy_refuses_no_edit),
        cmocka_unit_test(a_sideways_surface_can_be_painted_far_from_zero),
        cmocka_unit_test(bad_rooms_and_edits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
