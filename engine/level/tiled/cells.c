/* A Tiled tile layer: its data in each encoding, and the cells that it fills. */
#include "level/tiled/inflate.h"
#include "level/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

/* Each decoder fills at most `room` cells and counts those that it finds, up to one more. */
typedef struct {
    psi_node at;
    uint32_t *cells;
    size_t room, count;
    const ps_level_options *options;
} decoding;

static void put(decoding *into, uint32_t gid) {
    if (into->count < into->room) into->cells[into->count] = gid;
    into->count++;
}

static void decode_list(decoding *into, psi_node list) {
    uint32_t gid = 0;
    for (size_t i = 0; i < psi_length(list) && psi_as_gid(into->at, psi_item(list, i).json, &gid);
         i++)
        put(into, gid);
}

static void decode_csv(decoding *into, const char *text) {
    for (;;) {
        while (*text == ',' || *text == ' ' || *text == '\n' || *text == '\r' || *text == '\t')
            text++;
        if (!*text) return;
        uint64_t gid = 0;
        const char *start = text;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++)
            gid = gid * 10 + (uint64_t)(*text - '0');
        if (text == start || gid > UINT32_MAX) {
            psi_node_error(into->at, PS_ERROR_INPUT,
                           "the tile id '%.*s' is out of range or not a number",
                           psi_min((int32_t)strcspn(start, ", \r\n"), 20), start);
            return;
        }
        put(into, (uint32_t)gid);
    }
}

size_t psi_decode_base64(psi_node at, const char *text, uint8_t *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    uint32_t bits = 0, count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr("= \t\r\n", *text)) {
            psi_node_error(at, PS_ERROR_INPUT, "the data is not base64");
            break;
        }
        if (!digit) continue;
        bits = (bits << 6 | (uint32_t)(digit - digits)) & 0xffff;
        count += 6;
        if (count >= 8) bytes[size++] = (uint8_t)(bits >> (count -= 8));
    }
    return size;
}

static void decode_packed(decoding *into, const char *text, const char *compression) {
    uint8_t *bytes = psi_alloc(strlen(text) + 1, 1, into->at.error);
    if (!bytes) return;
    size_t size = psi_decode_base64(into->at, text, bytes);
    if (!*compression)
        memcpy(into->cells, bytes, size < into->room * 4 ? size : into->room * 4);
    else
        size = psi_inflate(
            &(psi_inflation){into->at, compression, bytes, size, into->cells, into->room * 4},
            into->options);
    free(bytes);
    into->count = size > into->room * 4 ? into->room + 1 : size / 4;
    for (size_t i = 0; i < into->count && i < into->room; i++) {
        const uint8_t *little = (const uint8_t *)&into->cells[i];
        into->cells[i] = little[0] | (uint32_t)little[1] << 8 | (uint32_t)little[2] << 16 |
                         (uint32_t)little[3] << 24;
    }
}

static bool decode_cells(const psi_map *map, psi_node layer, psi_node holder, psi_patch patch) {
    decoding *into = &(decoding){holder, patch.cells, (size_t)patch.area.w * (size_t)patch.area.h,
                                 0, &map->options};
    const char *name = psi_get_text(layer, "name", "");
    const char *encoding = psi_get_text(layer, "encoding", "csv");
    const char *text = psi_get_text(into->at, "data", NULL);
    if (!text)
        decode_list(into, psi_member(into->at, "data"));
    else if (strcmp(encoding, "base64") == 0)
        decode_packed(into, text, psi_get_text(layer, "compression", ""));
    else if (strcmp(encoding, "csv") == 0)
        decode_csv(into, text);
    else
        psi_node_error(layer, PS_ERROR_INPUT, "unknown encoding '%.40s'", encoding);
    if (into->count < into->room)
        psi_node_error(into->at, PS_ERROR_INPUT,
                       "the layer '%.100s' is truncated: it has %zu of its %zu tiles", name,
                       into->count, into->room);
    if (into->count > into->room)
        psi_node_error(into->at, PS_ERROR_INPUT,
                       "the layer '%.100s' has more than the %zu tiles that it declares", name,
                       into->room);
    return psi_node_ok(layer);
}

/* An infinite map's bounds are the squares of 16 x 16 cells that have a tile in them, as in Tiled,
 * whatever size of chunk it was saved in. */
static void note_used(psi_tiled *tiled, int32_t x, int32_t y) {
    const ps_rect square = {x & ~15, y & ~15, 16, 16};
    tiled->used = tiled->used.w ? psi_rect_around(tiled->used, square) : square;
}

/* Only tiles that are in cells count: a backdrop in the same tileset must not slow drawing down. */
static void note_overhang(psi_scenery *scenery, uint32_t cell) {
    const ps_rect size = scenery->tiles.items[(cell & PSI_CELL_TILE) - 1].cell;
    const int32_t beyond = psi_max(size.w, size.h) - psi_min(scenery->cell_w, scenery->cell_h);
    const int32_t shift = psi_max(psi_abs(size.x), psi_abs(size.y));
    scenery->overhang = psi_max(scenery->overhang, psi_max(beyond, 0) + shift);
}

static bool resolve_cells(psi_tiled *tiled, psi_node at, ps_rect area, uint32_t *cell) {
    uint32_t last_gid = 0, last_cell = 0;
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        for (int32_t x = area.x; x < area.x + area.w; x++, cell++) {
            if (!(*cell & PSI_CELL_TILE)) {
                *cell = 0;
                continue;
            }
            if (*cell != last_gid) {
                last_gid = last_cell = *cell;
                if (!psi_resolve_gid(tiled, at, NULL, 0, &last_cell)) return false;
                note_overhang(&tiled->map->scenery, last_cell);
            }
            *cell = last_cell;
            if (!psi_rect_has(tiled->used, x, y)) note_used(tiled, x, y);
        }
    }
    return true;
}

static bool read_patch(psi_tiled *tiled, psi_node source, psi_node holder, psi_map_layer *layer) {
    const int32_t far = PS_MAX_COORD / 2;
    const ps_rect area = {psi_get_int(holder, "x", -far, far, 0),
                          psi_get_int(holder, "y", -far, far, 0),
                          psi_get_int(holder, "width", 0, PS_MAX_ROOM_SIDE, -1),
                          psi_get_int(holder, "height", 0, PS_MAX_ROOM_SIDE, -1)};
    const size_t count = (size_t)area.w * (size_t)area.h;
    tiled->map->cells += count;
    if (tiled->map->cells > PSI_MAX_CELLS)
        psi_node_error(holder, PS_ERROR_LIMIT, "a map is limited to %d cells over all its layers",
                       PSI_MAX_CELLS);
    if (!psi_node_ok(holder) || !psi_map_charge_memory(tiled->map, 4 * (int64_t)count))
        return false;
    if (!count) return true;
    const psi_patch patch = {area, psi_alloc(count, sizeof(uint32_t), holder.error)};
    if (!patch.cells || !PSI_PUSH(layer->art.patches, patch, holder.error)) {
        free(patch.cells);
        return false;
    }
    return decode_cells(tiled->map, source, holder, patch) &&
           resolve_cells(tiled, holder, area, patch.cells);
}

static int in_reading_order(const void *a, const void *b) {
    const ps_rect left = ((const psi_patch *)a)->area, right = ((const psi_patch *)b)->area;
    return left.y != right.y ? psi_sign(left.y - right.y) : psi_sign(left.x - right.x);
}

bool psi_read_cells(psi_tiled *tiled, psi_node source, psi_map_layer *layer) {
    const psi_node chunks = psi_member(source, "chunks");
    if (!psi_present(chunks) && (!tiled->map->infinite || psi_present(psi_member(source, "data"))))
        return read_patch(tiled, source, source, layer);
    for (size_t i = 0; i < psi_length(chunks); i++)
        if (!read_patch(tiled, source, psi_item(chunks, i), layer)) return false;
    if (layer->art.patches.count)
        qsort(layer->art.patches.items, layer->art.patches.count, sizeof(psi_patch),
              in_reading_order);
    return true;
}
