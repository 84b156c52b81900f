/* The cells of a Tiled tile layer, in each of their encodings. */
#include "level/tiled.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* Each decoder fills at most `room` cells and counts those that it finds, up to one more. */
typedef struct {
    psi_node at;
    uint32_t *cells;
    size_t room, count;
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

static size_t decode_base64(psi_node at, const char *text, uint8_t *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    uint32_t bits = 0, count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr("= \t\r\n", *text))
            psi_node_error(at, PS_ERROR_INPUT, "the layer's data is not base64");
        if (!digit) continue;
        bits = (bits << 6 | (uint32_t)(digit - digits)) & 0xffff;
        count += 6;
        if (count >= 8) bytes[size++] = (uint8_t)(bits >> (count -= 8));
    }
    return size;
}

/* These stop at the size that the layer declares. They give the bytes made, or more than fit. */
static size_t inflate_into(const decoding *into, const uint8_t *bytes, size_t size) {
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)size,
                       .next_out = (Bytef *)into->cells,
                       .avail_out = (uInt)into->room * 4};
    int status = inflateInit2(&stream, 15 + 32); /* zlib or gzip, by the header */
    if (status == Z_OK) status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) psi_node_error(into->at, PS_ERROR_MEMORY, "out of memory");
    if (status == Z_BUF_ERROR && !stream.avail_out && stream.avail_in) return SIZE_MAX;
    if (status != Z_STREAM_END)
        psi_node_error(into->at, PS_ERROR_INPUT,
                       "the layer's compressed data is truncated or damaged");
    return stream.total_out;
}

static size_t unzstd_into(const decoding *into, const uint8_t *bytes, size_t size) {
    const size_t made = ZSTD_decompress(into->cells, into->room * 4, bytes, size);
    if (ZSTD_getErrorCode(made) == ZSTD_error_dstSize_tooSmall) return SIZE_MAX;
    if (ZSTD_getErrorCode(made) == ZSTD_error_memory_allocation)
        psi_node_error(into->at, PS_ERROR_MEMORY, "out of memory");
    if (ZSTD_isError(made))
        psi_node_error(into->at, PS_ERROR_INPUT,
                       "the layer's compressed data is truncated or damaged");
    return made;
}

static void decode_packed(decoding *into, const char *text, const char *compression) {
    uint8_t *bytes = psi_alloc(strlen(text) + 1, 1, into->at.error);
    if (!bytes) return;
    size_t size = decode_base64(into->at, text, bytes);
    if (!*compression)
        memcpy(into->cells, bytes, size < into->room * 4 ? size : into->room * 4);
    else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        size = inflate_into(into, bytes, size);
    else if (strcmp(compression, "zstd") == 0)
        size = unzstd_into(into, bytes, size);
    else
        psi_node_error(into->at, PS_ERROR_INPUT, "unknown compression '%.40s'", compression);
    free(bytes);
    into->count = size > into->room * 4 ? into->room + 1 : size / 4;
    for (size_t i = 0; i < into->count && i < into->room; i++) {
        const uint8_t *little = (const uint8_t *)&into->cells[i];
        into->cells[i] = little[0] | (uint32_t)little[1] << 8 | (uint32_t)little[2] << 16 |
                         (uint32_t)little[3] << 24;
    }
}

static bool decode(decoding *into, psi_node layer, const char *name) {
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

static void note_used(psi_tiled *tiled, ps_rect area) {
    const ps_rect old = tiled->used.w ? tiled->used : area;
    const int32_t left = psi_min(old.x, area.x), top = psi_min(old.y, area.y);
    tiled->used = (ps_rect){left, top, psi_max(old.x + old.w, area.x + area.w) - left,
                            psi_max(old.y + old.h, area.y + area.h) - top};
}

static bool read_patch(psi_tiled *tiled, psi_node source, psi_node holder, psi_map_layer *layer) {
    const int32_t far = PS_MAX_COORD / 2;
    const ps_rect area = {psi_get_int(holder, "x", -far, far, 0),
                          psi_get_int(holder, "y", -far, far, 0),
                          psi_get_int(holder, "width", 0, PS_MAX_ROOM_SIDE, -1),
                          psi_get_int(holder, "height", 0, PS_MAX_ROOM_SIDE, -1)};
    decoding into = {.at = holder, .room = (size_t)area.w * (size_t)area.h};
    tiled->map->cells += into.room;
    if (tiled->map->cells > PSI_MAX_CELLS)
        psi_node_error(holder, PS_ERROR_LIMIT, "a map is limited to %d cells over all its layers",
                       PSI_MAX_CELLS);
    if (!psi_node_ok(holder)) return false;
    into.cells = psi_alloc(into.room, sizeof(uint32_t), holder.error);
    if (!into.cells ||
        !PSI_PUSH(layer->art.patches, ((psi_patch){area, into.cells}), holder.error)) {
        free(into.cells);
        return false;
    }
    if (!decode(&into, source, layer->name)) return false;
    uint32_t last_gid = 0, last_cell = 0;
    for (size_t i = 0; i < into.room; i++) {
        uint32_t *cell = &into.cells[i];
        if (!(*cell & PSI_CELL_TILE)) {
            *cell = 0;
            continue;
        }
        if (*cell != last_gid) {
            last_gid = last_cell = *cell;
            if (!psi_resolve_gid(tiled, holder, NULL, 0, &last_cell)) return false;
        }
        *cell = last_cell;
    }
    if (last_gid) note_used(tiled, area);
    return true;
}

bool psi_read_cells(psi_tiled *tiled, psi_node source, psi_map_layer *layer) {
    const psi_node chunks = psi_member(source, "chunks");
    if (!psi_present(chunks) && (!tiled->infinite || psi_present(psi_member(source, "data"))))
        return read_patch(tiled, source, source, layer);
    for (size_t i = 0; i < psi_length(chunks); i++)
        if (!read_patch(tiled, source, psi_item(chunks, i), layer)) return false;
    return true;
}
