/* The header, the frames and their chunks. */
#include "base/utf8.h"
#include "level/aseprite/document.h"

#include <stdio.h>
#include <stdlib.h>

enum { FILE_MAGIC = 0xa5e0, FRAME_MAGIC = 0xf1fa, HEADER_SIZE = 128 };
enum { LAYERS_HAVE_OPACITY = 1, GROUPS_HAVE_OPACITY = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP };
enum { SLICE_HAS_CENTRE = 1, SLICE_HAS_PIVOT = 2 };
enum { TILES_ELSEWHERE = 1, TILES_HERE = 2, TILE_0_IS_EMPTY = 4 };

/* Past its end it gives zeros and remembers, so one check after many reads is enough. */
typedef struct {
    psi_ase_span left;
    bool overrun;
} cursor;

static psi_ase_span take(cursor *in, size_t size) {
    in->overrun |= size > in->left.size;
    const psi_ase_span taken = {in->left.bytes, in->overrun ? 0 : size};
    in->left = (psi_ase_span){in->left.bytes + taken.size, in->left.size - taken.size};
    return taken;
}

static uint32_t take_number(cursor *in, size_t size) {
    const psi_ase_span span = take(in, size);
    uint32_t number = 0;
    for (size_t i = span.size; i-- > 0;) number = number << 8 | span.bytes[i];
    return number;
}

static uint8_t take_byte(cursor *in) { return (uint8_t)take_number(in, 1); }
static uint16_t take_word(cursor *in) { return (uint16_t)take_number(in, 2); }
static uint32_t take_dword(cursor *in) { return take_number(in, 4); }
static int32_t take_short(cursor *in) { return (int16_t)take_word(in); }
static int32_t take_long(cursor *in) { return (int32_t)take_dword(in); }
static psi_ase_span take_string(cursor *in) { return take(in, take_word(in)); }

/* A frame or a chunk, whose size counts itself. */
static cursor take_sized(cursor *in) {
    const uint32_t size = take_dword(in);
    in->overrun |= size < 4;
    const psi_ase_span body = take(in, size - 4);
    return (cursor){body, in->overrun};
}

/* As much as fits, with '?' for what could not be printed. */
static void copy_name(psi_ase_span from, char *name, size_t room) {
    size_t at = 0;
    while (at < from.size) {
        const char *next = (const char *)from.bytes + at;
        const size_t size = from.bytes[at] < ' ' ? 0 : psi_character_size(next, from.size - at);
        if (at + (size ? size : 1) >= room) break;
        memcpy(name + at, size ? next : "?", size ? size : 1);
        at += size ? size : 1;
    }
    name[at] = '\0';
}

typedef struct {
    psi_ase_document *document;
    ps_error *error;
    uint32_t flags;
    int32_t frame;
    bool has_new_palette, warned_of_cel;
} reader;

static psi_ase_frame *frame_of(const reader *it) { return &it->document->frames[it->frame]; }

static bool damaged(const reader *it, const char *what) {
    return PSI_FAIL(it->error, PS_ERROR_INPUT, "the Aseprite file is damaged in frame %d: %s",
                    it->frame + 1, what);
}

static bool has_room(const reader *it, size_t count, int32_t limit, const char *what) {
    return count < (size_t)limit ||
           PSI_FAIL(it->error, PS_ERROR_LIMIT, "an Aseprite file is limited to %d %s", limit, what);
}

static ps_colour take_rgb(cursor *in, bool six_bits) {
    ps_colour colour = 0;
    for (int32_t i = 0; i < 3; i++) {
        const uint32_t level = take_byte(in);
        colour = (colour | (six_bits ? (level & 63) << 2 | (level & 63) >> 4 : level)) << 8;
    }
    return colour;
}

static bool read_packets(reader *it, cursor *in, bool six_bits) {
    if (it->has_new_palette) return true;
    uint32_t index = 0;
    for (uint32_t packets = take_word(in); packets && !in->overrun; packets--) {
        index += take_byte(in);
        const uint32_t count = take_byte(in);
        for (const uint32_t end = index + (count ? count : 256); index < end; index++) {
            const ps_colour colour = take_rgb(in, six_bits) | 255;
            if (index < 256) frame_of(it)->palette.colours[index] = colour;
        }
    }
    return true;
}

static bool read_old_palette(reader *it, cursor *in) { return read_packets(it, in, false); }
static bool read_oldest_palette(reader *it, cursor *in) { return read_packets(it, in, true); }

/* A palette may have more than 256 colours, but no pixel can name those. */
static bool read_palette(reader *it, cursor *in) {
    take(in, 4);
    const uint32_t first = take_dword(in), last = take_dword(in);
    take(in, 8);
    for (uint32_t index = first; index <= last && index < 256; index++) {
        const bool named = take_word(in) & 1;
        const ps_colour rgb = take_rgb(in, false);
        frame_of(it)->palette.colours[index] = rgb | take_byte(in);
        if (named) take_string(in);
    }
    it->has_new_palette = true;
    return true;
}

static void warn_of_blending(const reader *it, const psi_ase_layer *layer, uint16_t mode) {
    static const char *const modes[] = {"Normal",     "Multiply",   "Screen",      "Overlay",
                                        "Darken",     "Lighten",    "Color Dodge", "Color Burn",
                                        "Hard Light", "Soft Light", "Difference",  "Exclusion",
                                        "Hue",        "Saturation", "Color",       "Luminosity",
                                        "Addition",   "Subtract",   "Divide"};
    psi_ase_warn(it->document, "the layer '%s' is drawn as Normal, not in its blend mode (%s)",
                 layer->name, mode < PSI_COUNT(modes) ? modes[mode] : "unknown");
}

/* The last layer that is one level further out. */
static bool find_parent(const reader *it, psi_ase_layer *layer) {
    const psi_ase_layer *layers = it->document->layers.items;
    int32_t parent = (int32_t)it->document->layers.count - 1;
    while (parent >= 0 && layers[parent].depth >= layer->depth) parent = layers[parent].parent;
    layer->parent = parent;
    if (!layer->depth) return true;
    if (parent < 0 || layers[parent].depth != layer->depth - 1 ||
        layers[parent].type == PSI_ASE_IMAGE || layers[parent].type == PSI_ASE_TILEMAP)
        return damaged(it, "a layer is inside no group");
    layer->shown &= layers[parent].shown;
    return true;
}

static bool read_layer(reader *it, cursor *in) {
    psi_ase_document *document = it->document;
    const uint16_t flags = take_word(in);
    psi_ase_layer layer = {.shown = (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE,
                           .background = flags & LAYER_BACKGROUND};
    layer.type = take_word(in);
    layer.depth = take_word(in);
    take(in, 4);
    const uint16_t mode = take_word(in);
    const uint8_t opacity = take_byte(in);
    take(in, 3);
    copy_name(take_string(in), layer.name, sizeof layer.name);
    if (layer.type == PSI_ASE_TILEMAP) layer.tileset = take_dword(in);
    if (in->overrun || !has_room(it, document->layers.count, PSI_ASE_MAX_LAYERS, "layers") ||
        !has_room(it, layer.depth, PSI_ASE_MAX_DEPTH, "levels of layers") ||
        !find_parent(it, &layer))
        return false;

    const bool blends = layer.type == PSI_ASE_GROUP ? document->groups_apart : !layer.background;
    layer.opacity = blends && (it->flags & LAYERS_HAVE_OPACITY) ? opacity : 255;
    if (layer.shown && layer.type > PSI_ASE_TILEMAP) {
        psi_ase_warn(document, "the layer '%s' is of an unknown type, and is not drawn",
                     layer.name);
        layer.shown = false;
    }
    if (layer.shown && blends && mode) warn_of_blending(it, &layer, mode);
    return PSI_PUSH(document->layers, layer, it->error);
}

static int by_layer(const void *a, const void *b) {
    return ((const psi_ase_cel *)a)->layer - ((const psi_ase_cel *)b)->layer;
}

static bool read_link(const reader *it, cursor *in, psi_ase_cel *cel) {
    const uint16_t number = take_word(in);
    const psi_ase_frame *frame = number < it->frame ? &it->document->frames[number] : NULL;
    const psi_ase_cel *original = frame && frame->cel_count
                                      ? bsearch(cel, it->document->cels.items + frame->first_cel,
                                                frame->cel_count, sizeof *cel, by_layer)
                                      : NULL;
    if (!original) return damaged(it, "a cel is linked to one that is not there");
    cel->grid = original->grid;
    return true;
}

static bool read_grid(const reader *it, cursor *in, uint16_t type, psi_ase_cel *cel) {
    psi_ase_grid *grid = &cel->grid;
    if ((type == CEL_TILEMAP) != (it->document->layers.items[cel->layer].type == PSI_ASE_TILEMAP))
        return damaged(it, "a cel is of the wrong kind for its layer");
    grid->w = take_word(in);
    grid->h = take_word(in);
    grid->cell_size = it->document->pixel_size;
    grid->compressed = type != CEL_RAW;
    if (type == CEL_TILEMAP) {
        const uint16_t bits = take_word(in);
        if (bits != 8 && bits != 16 && bits != 32)
            return damaged(it, "a tilemap's cells are not 8, 16 or 32 bits");
        grid->cell_size = bits / 8;
        grid->masks.tile = take_dword(in);
        grid->masks.flip_x = take_dword(in);
        grid->masks.flip_y = take_dword(in);
        grid->masks.flip_diagonal = take_dword(in);
        take(in, 10);
    }
    grid->data = in->left;
    return true;
}

static bool read_cel(reader *it, cursor *in) {
    psi_ase_document *document = it->document;
    psi_ase_cel cel = {.layer = take_word(in)};
    cel.x = take_short(in);
    cel.y = take_short(in);
    cel.opacity = take_byte(in);
    const uint16_t type = take_word(in);
    cel.z = take_short(in);
    take(in, 5);
    if ((size_t)cel.layer >= document->layers.count ||
        document->layers.items[cel.layer].type == PSI_ASE_GROUP)
        return damaged(it, "a cel is on no layer");
    const psi_ase_layer *layer = &document->layers.items[cel.layer];
    if (!layer->shown) return true;
    if (type > CEL_TILEMAP) {
        if (!it->warned_of_cel)
            psi_ase_warn(document,
                         "the layer '%s' has a cel of an unknown type, which is not drawn",
                         layer->name);
        it->warned_of_cel = true;
    } else if (!(type == CEL_LINKED ? read_link(it, in, &cel) : read_grid(it, in, type, &cel))) {
        return false;
    }
    /* Each is sorted twice, which is slow, so it counts for more than its size. */
    return psi_ase_charge(document, 4 * sizeof cel) && PSI_PUSH(document->cels, cel, it->error);
}

static bool read_tag(reader *it, cursor *in) {
    psi_ase_document *document = it->document;
    psi_tag tag = {.from = take_word(in)};
    tag.to = take_word(in);
    const uint8_t direction = take_byte(in);
    tag.reverse = direction == 1 || direction == 3;
    tag.ping_pong = direction == 2 || direction == 3;
    tag.repeats = take_word(in);
    take(in, 10);
    const psi_ase_span text = take_string(in);
    if (in->overrun || !has_room(it, document->tags.count, PSI_ASE_MAX_TAGS, "tags") ||
        (text.size && !has_room(it, text.size - 1, PSI_ASE_MAX_TAG_NAME, "bytes in a tag's name")))
        return false;
    char name[PSI_ASE_MAX_TAG_NAME + 1];
    copy_name(text, name, sizeof name);
    tag.to = psi_min(tag.to, document->frame_count - 1);
    const bool repeated = psi_names_find(&document->tag_names, name) >= 0;
    if (repeated || tag.from > tag.to) {
        psi_ase_warn(document, "the tag '%s' at frame %d is left out: %s", name, tag.from + 1,
                     repeated ? "an earlier one has that name" : "it has no frames");
        return psi_ase_charge(document, 1 << 16); /* which bounds the number of warnings */
    }
    if (direction > 3)
        psi_ase_warn(document, "the tag '%s' has an unknown direction, and plays forwards", name);
    const int32_t number = psi_names_add(&document->tag_names, name, it->error);
    if (number < 0) return false;
    tag.name = document->tag_names.list.items[number];
    return PSI_PUSH(document->tags, tag, it->error);
}

static bool read_tags(reader *it, cursor *in) {
    const uint16_t count = take_word(in);
    take(in, 8);
    for (int32_t i = 0; i < count; i++)
        if (!read_tag(it, in)) return false;
    return true;
}

/* Only the first slice that has a pivot counts. */
static bool read_slice(reader *it, cursor *in) {
    psi_ase_document *document = it->document;
    const uint32_t keys = take_dword(in), flags = take_dword(in);
    if (!(flags & SLICE_HAS_PIVOT) || document->has_pivot) return true;
    take(in, 4);
    take_string(in);
    for (uint32_t i = 0; i < keys && !in->overrun; i++) {
        const uint32_t frame = take_dword(in);
        const int32_t x = psi_coord(take_long(in)), y = psi_coord(take_long(in));
        const bool hidden = !take_dword(in);
        take(in, flags & SLICE_HAS_CENTRE ? 20 : 4);
        const int32_t dx = psi_coord(take_long(in)), dy = psi_coord(take_long(in));
        if (hidden || frame >= (uint32_t)document->frame_count) continue;
        document->has_pivot = document->frames[frame].has_pivot = true;
        document->frames[frame].pivot_x = psi_coord(x + dx);
        document->frames[frame].pivot_y = psi_coord(y + dy);
    }
    return true;
}

static bool read_tileset(reader *it, cursor *in) {
    psi_ase_document *document = it->document;
    psi_ase_tileset tileset = {.id = take_dword(in)};
    const uint32_t flags = take_dword(in), count = take_dword(in);
    const int32_t w = take_word(in), h = take_word(in);
    take(in, 16);
    char name[64];
    copy_name(take_string(in), name, sizeof name);
    if (flags & TILES_ELSEWHERE) take(in, 8);
    if (in->overrun || !has_room(it, document->tilesets.count, PSI_ASE_MAX_TILESETS, "tilesets"))
        return false;
    if (!w || !h) return damaged(it, "a tileset's tiles have no size");
    if (count > PSI_MAX_IMAGE_PIXELS / ((int64_t)w * h))
        return PSI_FAIL(it->error, PS_ERROR_LIMIT,
                        "the tileset '%s' is past the limit of %d pixels", name,
                        PSI_MAX_IMAGE_PIXELS);
    if (flags & TILES_HERE) {
        tileset.empty = flags & TILE_0_IS_EMPTY ? 0 : UINT32_MAX;
        tileset.tile_h = h;
        tileset.count = (int32_t)count;
        tileset.grid = (psi_ase_grid){w, h * tileset.count, document->pixel_size, true,
                                      .data = take(in, take_dword(in))};
    } else if (count) {
        psi_ase_warn(document, "the tileset '%s' is in another file, and is not drawn", name);
    }
    return PSI_PUSH(document->tilesets, tileset, it->error);
}

/* The other chunks hold nothing that is drawn. */
static bool read_chunk(reader *it, cursor in) {
    static const struct {
        uint16_t type;
        bool (*read)(reader *it, cursor *in);
        const char *if_short;
    } chunks[] = {{0x0004, read_old_palette, "a palette is cut short"},
                  {0x0011, read_oldest_palette, "a palette is cut short"},
                  {0x2004, read_layer, "a layer is cut short"},
                  {0x2005, read_cel, "a cel is cut short"},
                  {0x2018, read_tags, "the tags are cut short"},
                  {0x2019, read_palette, "a palette is cut short"},
                  {0x2022, read_slice, "a slice is cut short"},
                  {0x2023, read_tileset, "a tileset is cut short"}};
    const uint16_t type = take_word(&in);
    if (in.overrun) return damaged(it, "a chunk is cut short");
    for (size_t i = 0; i < PSI_COUNT(chunks); i++) {
        if (chunks[i].type != type) continue;
        const bool ok = chunks[i].read(it, &in);
        return in.overrun ? damaged(it, chunks[i].if_short) : ok;
    }
    return true;
}

static bool sort_cels(const reader *it) {
    psi_ase_frame *frame = frame_of(it);
    frame->cel_count = it->document->cels.count - frame->first_cel;
    if (!frame->cel_count) return true;
    psi_ase_cel *cels = it->document->cels.items + frame->first_cel;
    qsort(cels, frame->cel_count, sizeof *cels, by_layer);
    for (size_t i = 1; i < frame->cel_count; i++)
        if (cels[i].layer == cels[i - 1].layer) return damaged(it, "a layer has two cels");
    return true;
}

static bool read_frame(reader *it, cursor in, uint16_t usual_time) {
    const uint16_t magic = take_word(&in), old_count = take_word(&in), time = take_word(&in);
    take(&in, 2);
    const uint32_t count = take_dword(&in);
    if (in.overrun) return damaged(it, "the file is cut short");
    if (magic != FRAME_MAGIC) return damaged(it, "it does not start as a frame does");
    psi_ase_frame *frame = frame_of(it);
    it->document->milliseconds[it->frame] = time ? time : usual_time;
    frame->first_cel = it->document->cels.count;
    if (it->frame) frame->palette = frame[-1].palette;
    for (uint32_t left = count ? count : old_count; left; left--)
        if (!read_chunk(it, take_sized(&in))) return false;
    return sort_cels(it);
}

static bool check_header(const reader *it, uint16_t depth) {
    const psi_ase_document *document = it->document;
    if (!document->frame_count || !document->w || !document->h)
        return PSI_FAIL(it->error, PS_ERROR_INPUT,
                        "the Aseprite file is damaged: it has %d frames of %d x %d",
                        document->frame_count, document->w, document->h);
    if (depth != 8 && depth != 16 && depth != 32)
        return PSI_FAIL(it->error, PS_ERROR_INPUT,
                        "the Aseprite file is damaged: its colour depth is %d, not 8, 16 or 32",
                        depth);
    return has_room(it, (size_t)document->frame_count - 1, PSI_ASE_MAX_FRAMES, "frames");
}

static bool read_header(reader *it, cursor *file, uint16_t *usual_time) {
    psi_ase_document *document = it->document;
    cursor in = {take(file, HEADER_SIZE), false};
    if (file->overrun)
        return PSI_FAIL(it->error, PS_ERROR_INPUT, "the Aseprite file is cut short in its header");
    take(&in, 6);
    document->frame_count = take_word(&in);
    document->w = take_word(&in);
    document->h = take_word(&in);
    const uint16_t depth = take_word(&in);
    document->pixel_size = depth / 8;
    it->flags = take_dword(&in);
    document->groups_apart = it->flags & GROUPS_HAVE_OPACITY;
    *usual_time = take_word(&in);
    if (!*usual_time) *usual_time = 100;
    take(&in, 8);
    document->transparent = take_byte(&in);
    take(&in, 5);
    const uint8_t pixel_w = take_byte(&in), pixel_h = take_byte(&in);
    if (!check_header(it, depth)) return false;
    if (pixel_w && pixel_h && pixel_w != pixel_h)
        psi_ase_warn(document, "its pixels are drawn square, not at %d:%d", pixel_w, pixel_h);
    return true;
}

bool psi_ase_has_magic(const psi_image_request *request) {
    cursor in = {{request->bytes, request->size}, false};
    take(&in, 4);
    return take_word(&in) == FILE_MAGIC;
}

bool psi_ase_read(psi_ase_document *document, const psi_image_request *request) {
    *document = (psi_ase_document){.request = request};
    reader it = {.document = document, .error = request->error};
    cursor in = {{request->bytes, request->size}, false};
    uint16_t usual_time = 0;
    if (!psi_ase_has_magic(request))
        return PSI_FAIL(it.error, PS_ERROR_INPUT, "cannot read the image: it is %s",
                        request->size ? "not an Aseprite file" : "empty");
    if (!read_header(&it, &in, &usual_time)) return false;
    const size_t count = (size_t)document->frame_count;
    if (!psi_ase_charge(document, (int64_t)(count * sizeof(psi_ase_frame)))) return false;
    document->frames = psi_alloc(count, sizeof *document->frames, it.error);
    document->milliseconds = psi_alloc(count, sizeof *document->milliseconds, it.error);
    if (!document->frames || !document->milliseconds) return false;
    for (; it.frame < document->frame_count; it.frame++)
        if (!read_frame(&it, take_sized(&in), usual_time)) return false;
    return true;
}
