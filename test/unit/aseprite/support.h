/* Builds one Aseprite file at a time, chunk by chunk, and loads it as the sprite "art". */
#ifndef TEST_ASEPRITE_SUPPORT_H
#define TEST_ASEPRITE_SUPPORT_H

#include "assets/assets.h"
#include "pixelstep/pixelstep.h"
#include "testing.h"

#include <stdlib.h>

#define CASE(name) cmocka_unit_test_teardown(name, forget_art)
#define ART "art.aseprite"

enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
enum { GROUP = 1, TILEMAP = 2 };
enum { FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE };
enum { WIDTH_AT = 8, DEPTH_AT = 12, FLAGS_AT = 14, PIXEL_WIDTH_AT = 34 };

typedef struct {
    PSI_ARRAY(uint8_t) bytes;
    size_t frame_at, chunk_at;
    uint32_t frames, chunks, pixel_size;
    ps_assets *assets;
    ps_error error;
    char warnings[1024];
} test_art;

extern test_art art;

int forget_art(void **state);

/* It starts with a frame of 100 ms. An indexed one has . clear, and R, G and B. */
void begin_file(uint32_t w, uint32_t h, uint32_t depth);
void add_frame(uint32_t milliseconds);
void begin_chunk(uint32_t type);
void put(uint32_t number, size_t size);
void patch(size_t at, uint32_t number, size_t size);

typedef struct {
    uint32_t flags, type, depth, blend, opacity;
} test_layer;
void add_layer_with(const char *name, test_layer layer);
void add_layer(const char *name);

typedef struct {
    uint32_t layer;
    int32_t x, y, z;
    uint32_t clearness; /* 255 less its opacity */
    bool raw;
} test_cel;
void begin_cel(test_cel cel, uint32_t type);
void add_bytes_cel(test_cel cel, uint32_t w, uint32_t h, const void *pixels);
/* For an indexed file: rows of . R G B, with a space between them. */
void add_cel(test_cel cel, const char *rows);
void add_link(test_cel cel, uint32_t frame);
void add_tileset(uint32_t flags, uint32_t count, const char *rows);
void add_tilemap(test_cel cel, uint32_t w, const uint32_t *cells);
void add_tag(const char *name, uint32_t from, uint32_t to, uint32_t direction, uint32_t repeats);
/* Each key is a frame, and the pivot's x and y. The slice itself is at (1, 1). */
void add_pivots(uint32_t count, const int32_t keys[][3]);

void save_art(void);
bool try_art(ps_sprite sprite);
void load_art(void);
void expect_refused(ps_status status, const char *cause);

const psi_sprite *sprite_named(const char *name);
ps_colour colour_at(const char *sprite, int32_t frame, int32_t x, int32_t y);
/* The frame as rows, with ? for any other colour. */
const char *rows_of(const char *sprite, int32_t frame);

int test_pixels(void), test_animation(void), test_errors(void);

#endif
