/* The tests run in a temporary folder that links to the fixtures in test/scenes/levels/maps, whose
 * README says what each tile looks like. Each has one level open at a time. */
#ifndef TEST_LEVEL_SUPPORT_H
#define TEST_LEVEL_SUPPORT_H

#include "level/map.h"
#include "testing.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

#define CASE(name) cmocka_unit_test_teardown(name, forget_level)

/* Pieces of TMX. The map's tiles are 8 px, and the sheet's tile n has the gid n + 1. */
#define MAP_WITH(attributes, body)                                                                 \
    "<map tilewidth='8' tileheight='8' " attributes ">\n" body "</map>"
#define SHEET "<tileset firstgid='1' source='parts/sheet.tsx'/>\n"
#define MAP(w, h, body) MAP_WITH("width='" #w "' height='" #h "'", SHEET body)
#define ROW_WITH(attributes, properties, w, csv)                                                   \
    "<layer " attributes " width='" #w "' height='1'>" properties "<data encoding='csv'>" csv      \
    "</data></layer>\n"
#define ROW(name, w, csv) ROW_WITH("name='" name "'", "", w, csv)
#define OBJECTS(name, body) "<objectgroup name='" name "'>\n" body "</objectgroup>\n"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"

typedef struct {
    ps_level_options options;  /* for the next to be opened */
    const ps_type *extra_type; /* it may use the sprite "tall", whose origin is (6, 10) */
    ps_assets *assets;
    ps_world *world;
    ps_error error;
    int32_t warning_count;
    char warnings[4096];
} test_level;

extern test_level level;

int forget_level(void **state);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
/* Single quotes stand for double. */
void write_json(const char *path, const char *text);

/* Writes `head`, `count` copies of `middle`, and `tail`. */
void write_repeating(const char *path, const char *head, const char *middle, size_t count,
                     const char *tail);

bool try_file(const char *path);
void open_file(const char *path);
void open_text(const char *text);
void open_json(const char *text);

/* `place` is "file:line", or "file:0"; `cause` is part of the message. */
void expect_file_refused(const char *path, ps_status status, const char *place, const char *cause);
/* The same for text, which is saved as "map". */
void expect_refused(const char *text, ps_status status, const char *place, const char *cause);

void expect_room(ps_rect bounds);

/* Rows of pixels from (x, y), separated by spaces: # solid, - one-way, . empty. */
void expect_solids(int32_t x, int32_t y, const char *rows);
/* The same for one pixel in each cell of the top row: the fifth of its top edge. */
void expect_cells(const char *cells);

/* In a still picture of the level, as 0xRRGGBBAA. */
ps_colour colour_at(int32_t x, int32_t y);
/* In a window's view, at its top left. */
ps_colour colour_in_view(ps_rect view);

/* What pixel (x, y) of one of the sheet's tiles looks like. */
static inline ps_colour tile_colour(uint32_t tile, uint32_t x, uint32_t y) {
    return x * 32 << 24 | y * 32 << 16 | tile * 32 << 8 | 255;
}

static inline ps_colour sky_colour(uint32_t x, uint32_t y) {
    return x * 16 << 24 | y * 16 << 16 | 0xc8ff;
}
static inline ps_colour tall_colour(uint32_t x, uint32_t y) {
    return x * 16 << 24 | y * 8 << 16 | 0xffff;
}

ps_instance *instance(const char *name);
void expect_box(const char *name, ps_rect box);
void expect_field(const char *name, const char *field, const char *value);

int test_art(void), test_solids(void), test_spawns(void), test_ldtk(void), test_errors(void),
    test_saving(void), test_limits(void), test_memory(void), test_reported(void),
    test_guesses(void), test_classes(void), test_tiles(void), test_tile_changes(void);

#endif
