#include "support.h"
#include "level/images.h"

#include <zlib.h>

test_art art;

static const char letters[] = ".RGB";
static const ps_colour colours[] = {0x101010ffU, 0xff0000ffU, 0x00ff00ffU, 0x0000ffffU};

int forget_art(void **state) {
    (void)state;
    free(art.bytes.items);
    ps_assets_destroy(art.assets);
    art = (test_art){.frames = 0};
    return 0;
}

void patch(size_t at, uint32_t number, size_t size) {
    for (size_t i = 0; i < size; i++) art.bytes.items[at + i] = (uint8_t)(number >> 8 * i);
}

/* The sizes of the file, the frame and the chunk are kept up to date. */
void put(uint32_t number, size_t size) {
    for (size_t i = 0; i < size; i++, number >>= 8)
        assert_true(PSI_PUSH(art.bytes, (uint8_t)number, NULL));
    const size_t end = art.bytes.count, starts[] = {0, art.frame_at, art.chunk_at};
    for (size_t i = 0; i < PSI_COUNT(starts); i++)
        if (end >= starts[i] + 4) patch(starts[i], (uint32_t)(end - starts[i]), 4);
}

static void put_bytes(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) put(((const uint8_t *)bytes)[i], 1);
}

static void put_string(const char *text) {
    put((uint32_t)strlen(text), 2);
    put_bytes(text, strlen(text));
}

static void put_compressed(const void *bytes, size_t size) {
    uint8_t packed[1024];
    uLongf length = sizeof packed;
    assert_int_equal(compress(packed, &length, bytes, size), Z_OK);
    put_bytes(packed, length);
}

void add_frame(uint32_t milliseconds) {
    art.frame_at = art.bytes.count;
    art.chunk_at = art.chunks = 0;
    put(0, 4), put(0xf1fa, 2), put(0, 2), put(milliseconds, 2), put(0, 6);
    patch(6, ++art.frames, 2);
}

void begin_chunk(uint32_t type) {
    art.chunk_at = art.bytes.count;
    put(0, 4), put(type, 2);
    patch(art.frame_at + 12, ++art.chunks, 4);
}

void begin_file(uint32_t w, uint32_t h, uint32_t depth) {
    forget_art(NULL);
    art.pixel_size = depth / 8;
    put(0, 4), put(0xa5e0, 2), put(0, 2), put(w, 2), put(h, 2), put(depth, 2), put(1, 4);
    put(50, 2), put(0, 108);
    add_frame(100);
    if (depth != 8) return;
    begin_chunk(0x2019);
    put(4, 4), put(0, 4), put(3, 4), put(0, 8);
    for (size_t i = 0; i < 4; i++) {
        put(i == 1, 2), put(__builtin_bswap32(colours[i]), 4);
        if (i == 1) put_string("red");
    }
}

void add_layer_with(const char *name, test_layer layer) {
    begin_chunk(0x2004);
    put(layer.flags, 2), put(layer.type, 2), put(layer.depth, 2), put(0, 4), put(layer.blend, 2);
    put(layer.opacity, 4), put_string(name);
    if (layer.type == TILEMAP) put(7, 4);
}

void add_layer(const char *name) { add_layer_with(name, (test_layer){VISIBLE, .opacity = 255}); }

void begin_cel(test_cel cel, uint32_t type) {
    begin_chunk(0x2005);
    put(cel.layer, 2), put((uint32_t)cel.x, 2), put((uint32_t)cel.y, 2);
    put(255 - cel.clearness, 1), put(type, 2), put((uint32_t)cel.z, 2), put(0, 5);
}

void add_bytes_cel(test_cel cel, uint32_t w, uint32_t h, const void *pixels) {
    begin_cel(cel, cel.raw ? 0 : 2);
    put(w, 2), put(h, 2);
    (cel.raw ? put_bytes : put_compressed)(pixels, (size_t)w * h * art.pixel_size);
}

static uint32_t index_rows(const char *rows, uint8_t *pixels) {
    uint32_t count = 0;
    for (; *rows; rows++)
        if (*rows != ' ') pixels[count++] = (uint8_t)(strchr(letters, *rows) - letters);
    return count;
}

void add_cel(test_cel cel, const char *rows) {
    uint8_t pixels[64];
    const uint32_t w = (uint32_t)strcspn(rows, " "), count = index_rows(rows, pixels);
    add_bytes_cel(cel, w, count / w, pixels);
}

void add_link(test_cel cel, uint32_t frame) { begin_cel(cel, 1), put(frame, 2); }

void add_tileset(uint32_t flags, uint32_t count, const char *rows) {
    uint8_t pixels[64];
    const uint32_t w = (uint32_t)strcspn(rows, " "), size = index_rows(rows, pixels);
    begin_chunk(0x2023);
    put(7, 4), put(flags, 4), put(count, 4), put(w, 2), put(size / w / count, 2), put(1, 16);
    put_string("bricks");
    if (flags & 1) put(0, 8);
    if (!(flags & 2)) return;
    const size_t at = art.bytes.count;
    put(0, 4), put_compressed(pixels, size);
    patch(at, (uint32_t)(art.bytes.count - at - 4), 4);
}

void add_tilemap(test_cel cel, uint32_t w, const uint32_t *cells) {
    begin_cel(cel, 3);
    put(w, 2), put(1, 2), put(32, 2), put(0x1fffffff, 4);
    put(1U << 31, 4), put(1U << 30, 4), put(1U << 29, 4), put(0, 10);
    put_compressed(cells, w * sizeof *cells);
}

void add_tag(const char *name, uint32_t from, uint32_t to, uint32_t direction, uint32_t repeats) {
    begin_chunk(0x2018);
    put(1, 10), put(from, 2), put(to, 2), put(direction, 1), put(repeats, 12), put_string(name);
}

void add_pivots(uint32_t count, const int32_t keys[][3]) {
    begin_chunk(0x2022);
    put(count, 4), put(3, 8), put_string("body");
    for (uint32_t i = 0; i < count; i++) {
        put((uint32_t)keys[i][0], 4), put(1, 4), put(1, 4), put(2, 4), put(2, 4), put(9, 16);
        put((uint32_t)(keys[i][1] - 1), 4), put((uint32_t)(keys[i][2] - 1), 4);
    }
}

static void note_warning(void *context, const char *file, const char *message) {
    (void)context;
    assert_string_equal(file, ART);
    const size_t used = strlen(art.warnings);
    snprintf(art.warnings + used, sizeof art.warnings - used, "%s\n", message);
}

void save_art(void) {
    FILE *file = fopen(ART, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(art.bytes.items, 1, art.bytes.count, file), art.bytes.count);
    fclose(file);
}

bool try_art(ps_sprite sprite) {
    save_art();
    ps_assets_destroy(art.assets);
    art.assets = ps_assets_create(NULL);
    art.error = (ps_error){0};
    art.warnings[0] = '\0';
    sprite.name = "art";
    sprite.file = ART;
    return psi_load_sprite(art.assets, &sprite, &(ps_level_options){.warn = note_warning},
                           &art.error) != 0;
}

void load_art(void) {
    if (!try_art((ps_sprite){0})) fail_msg("%s", art.error.cause);
}

void expect_refused(ps_status status, const char *cause) {
    assert_false(try_art((ps_sprite){0}));
    assert_has(art.error.cause, cause);
    assert_int_equal(art.error.status, status);
    assert_string_equal(art.error.file, ART);
}

const psi_sprite *sprite_named(const char *name) {
    return psi_sprite_of(art.assets, psi_names_find(&art.assets->sprite_names, name) + 1);
}

ps_colour colour_at(const char *sprite, int32_t frame, int32_t x, int32_t y) {
    const psi_sprite *found = sprite_named(sprite);
    const ps_rect part = psi_sprite_frame(found, frame);
    return __builtin_bswap32(*(const uint32_t *)psi_pixel(&found->sheet, part.x + x, part.y + y));
}

const char *rows_of(const char *sprite, int32_t frame) {
    static char rows[256];
    const ps_sprite *plan = &sprite_named(sprite)->plan;
    char *next = rows;
    for (int32_t y = 0; y < plan->frame_h; y++, *next++ = ' ') {
        for (int32_t x = 0; x < plan->frame_w; x++, next++) {
            const ps_colour colour = colour_at(sprite, frame, x, y);
            *next = colour & 255 ? '?' : '.';
            for (size_t i = 1; i < PSI_COUNT(colours); i++)
                if (colour == colours[i]) *next = letters[i];
        }
    }
    next[-1] = '\0';
    return rows;
}
