/* Drawing each frame's cels into one image. */
#include "level/aseprite/document.h"

#ifdef PSI_HAS_ZLIB
#include <stdlib.h>
#include <zlib.h>

/* A cel, or a group that is flattened by itself, in its place among the others. */
typedef struct {
    int32_t holder; /* that group, or -1 */
    int32_t order, z, layer;
    const psi_ase_cel *cel; /* NULL for a group */
} item;

typedef struct {
    const psi_ase_document *document;
    int32_t frame;
    uint8_t **tiles; /* for each tileset, once it is needed */
    int32_t *places; /* of each layer, in the order that z-indices count in */
    PSI_ARRAY(item) items;
} painter;

static bool damaged(const painter *it, const psi_ase_layer *layer, const char *what) {
    return PSI_FAIL(it->document->request->error, PS_ERROR_INPUT,
                    "the Aseprite file is damaged in frame %d: the layer '%s' has %s",
                    it->frame + 1, layer->name, what);
}

/* The caller frees the cells. */
static uint8_t *unpack(const painter *it, const psi_ase_layer *layer, const psi_ase_grid *grid) {
    ps_error *error = it->document->request->error;
    const int64_t cells = (int64_t)grid->w * grid->h;
    /* Drawing takes as long at any colour depth, and a linked cel is inflated each time. */
    if (!psi_ase_charge(it->document, cells * 4 + (int64_t)grid->data.size + 4096)) return NULL;
    const size_t size = (size_t)cells * (size_t)grid->cell_size;
    uint8_t *bytes = psi_alloc(size, 1, error);
    if (!bytes) return NULL;
    uLongf made = (uLongf)size;
    int status = grid->data.size < size ? Z_DATA_ERROR : Z_OK;
    if (grid->compressed)
        status = uncompress(bytes, &made, grid->data.bytes, (uLong)grid->data.size);
    else if (status == Z_OK)
        memcpy(bytes, grid->data.bytes, size);
    if (status == Z_OK && made == size) return bytes;
    free(bytes);
    if (status == Z_MEM_ERROR)
        psi_no_memory(error);
    else
        damaged(it, layer, "pixels that are cut short or corrupt");
    return NULL;
}

static ps_colour rgba_at(const uint8_t *pixel) {
    return (ps_colour)pixel[0] << 24 | (ps_colour)pixel[1] << 16 | (ps_colour)pixel[2] << 8 |
           pixel[3];
}

static ps_colour colour_at(const painter *it, const psi_ase_layer *layer, const uint8_t *pixels,
                           int32_t index) {
    const psi_ase_document *document = it->document;
    const uint8_t *pixel = pixels + (size_t)index * (size_t)document->pixel_size;
    if (document->pixel_size == 4) return rgba_at(pixel);
    if (document->pixel_size == 2) return pixel[0] * 0x01010100U | pixel[1];
    if (*pixel == document->transparent && !layer->background) return 0;
    return document->frames[it->frame].palette.colours[*pixel];
}

static uint32_t times(uint32_t a, uint32_t b) { return (a * b + 127) / 255; }

static void put(uint8_t *pixel, ps_colour colour, uint32_t opacity) {
    psi_blend(pixel, (colour & 0xffffff00U) | times(colour & 255, opacity));
}

/* A cel's pixels or a tile's. They are flipped diagonally first. */
typedef struct {
    const psi_ase_layer *layer;
    const uint8_t *pixels;
    ps_rect place;
    uint32_t opacity;
    bool flip_x, flip_y, flip_diagonal;
} stamp;

static void draw_stamp(const painter *it, const stamp *from, const psi_image *to) {
    const ps_rect place = from->place, area = psi_rect_clip(place, (ps_rect){0, 0, to->w, to->h});
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        const int32_t down = from->flip_y ? place.y + place.h - 1 - y : y - place.y;
        for (int32_t x = area.x; x < area.x + area.w; x++) {
            const int32_t across = from->flip_x ? place.x + place.w - 1 - x : x - place.x;
            const int32_t u = from->flip_diagonal ? down : across;
            const int32_t v = from->flip_diagonal ? across : down;
            if (u < place.w && v < place.h)
                put(psi_pixel(to, x, y), colour_at(it, from->layer, from->pixels, v * place.w + u),
                    from->opacity);
        }
    }
}

static uint32_t cell_at(const psi_ase_grid *grid, const uint8_t *cells, int32_t x, int32_t y) {
    const uint8_t *bytes = cells + (size_t)(y * grid->w + x) * (size_t)grid->cell_size;
    uint32_t cell = 0;
    for (int32_t i = grid->cell_size; i-- > 0;) cell = cell << 8 | bytes[i];
    return cell;
}

/* `whole` has the tilemap's cells for its pixels. */
static bool draw_tiles(const painter *it, const psi_ase_cel *cel, const stamp *whole,
                       const psi_image *to) {
    const psi_ase_tileset *tileset = psi_ase_tileset_of(it->document, whole->layer->tileset);
    if (!tileset) return damaged(it, whole->layer, "no tileset");
    if (!tileset->count) return true;
    uint8_t **tiles = &it->tiles[tileset - it->document->tilesets.items];
    if (!*tiles) *tiles = unpack(it, whole->layer, &tileset->grid);
    if (!*tiles || !psi_ase_charge(it->document, (int64_t)to->w * to->h * 4)) return false;
    const psi_ase_masks *masks = &cel->grid.masks;
    const int32_t w = tileset->grid.w, h = tileset->tile_h;
    const size_t tile_size = (size_t)(w * h) * (size_t)it->document->pixel_size;
    stamp tile = *whole;
    for (int32_t y = 0; y < cel->grid.h && cel->y + y * h < to->h; y++) {
        for (int32_t x = 0; x < cel->grid.w && cel->x + x * w < to->w; x++) {
            const uint32_t cell = cell_at(&cel->grid, whole->pixels, x, y);
            const uint32_t number =
                masks->tile ? (cell & masks->tile) >> psi_lowest_bit(masks->tile) : 0;
            if (number == tileset->empty || number >= (uint32_t)tileset->count) continue;
            tile.pixels = *tiles + number * tile_size;
            tile.place = (ps_rect){cel->x + x * w, cel->y + y * h, w, h};
            tile.flip_x = cell & masks->flip_x;
            tile.flip_y = cell & masks->flip_y;
            tile.flip_diagonal = cell & masks->flip_diagonal;
            draw_stamp(it, &tile, to);
        }
    }
    return true;
}

static bool draw_cel(const painter *it, const psi_ase_cel *cel, const psi_image *to) {
    const psi_ase_layer *layer = &it->document->layers.items[cel->layer];
    if (!cel->grid.w || !cel->grid.h) return true;
    uint8_t *cells = unpack(it, layer, &cel->grid);
    if (!cells) return false;
    const stamp whole = {layer,
                         cells,
                         {cel->x, cel->y, cel->grid.w, cel->grid.h},
                         .opacity = times(cel->opacity, layer->opacity)};
    bool ok = true;
    if (layer->type == PSI_ASE_TILEMAP)
        ok = draw_tiles(it, cel, &whole, to);
    else
        draw_stamp(it, &whole, to);
    free(cells);
    return ok;
}

static bool draw_items(const painter *it, int32_t holder, const psi_image *to);

static bool draw_group(const painter *it, int32_t layer, const psi_image *to) {
    const uint8_t opacity = it->document->layers.items[layer].opacity;
    if (opacity == 255) return draw_items(it, layer, to);
    psi_image apart;
    if (!psi_ase_new_image(it->document, to->w, to->h, &apart)) return false;
    const bool ok = draw_items(it, layer, &apart);
    for (size_t at = 0; at < (size_t)to->w * (size_t)to->h * 4; at += 4)
        put(to->rgba + at, rgba_at(apart.rgba + at), opacity);
    free(apart.rgba);
    return ok;
}

static bool draw_items(const painter *it, int32_t holder, const psi_image *to) {
    if (!psi_ase_charge(it->document, (int64_t)it->items.count)) return false;
    for (size_t i = 0; i < it->items.count; i++) {
        const item *next = &it->items.items[i];
        if (next->holder != holder) continue;
        if (!(next->cel ? draw_cel(it, next->cel, to) : draw_group(it, next->layer, to)))
            return false;
    }
    return true;
}

static int back_to_front(const void *left, const void *right) {
    const item *a = left, *b = right;
    if (a->order != b->order) return a->order - b->order;
    return a->z != b->z ? a->z - b->z : a->layer - b->layer;
}

static bool add_item(painter *it, int32_t number, const psi_ase_cel *cel) {
    const psi_ase_layer *layer = &it->document->layers.items[number];
    const int32_t z = cel ? cel->z : 0;
    /* No z-index puts a cel behind the background. */
    const item made = {it->document->groups_apart ? layer->parent : -1,
                       layer->background ? 2 * INT16_MIN : it->places[number] + z, z, number, cel};
    return PSI_PUSH(it->items, made, it->document->request->error);
}

static bool draw_frame(painter *it, const psi_image *to) {
    const psi_ase_document *document = it->document;
    const psi_ase_frame *frame = &document->frames[it->frame];
    it->items.count = 0;
    for (size_t i = 0; i < frame->cel_count; i++) {
        const psi_ase_cel *cel = &document->cels.items[frame->first_cel + i];
        if (!add_item(it, cel->layer, cel)) return false;
    }
    for (size_t i = 0; document->groups_apart && i < document->layers.count; i++) {
        const psi_ase_layer *layer = &document->layers.items[i];
        if (layer->type == PSI_ASE_GROUP && layer->shown && !add_item(it, (int32_t)i, NULL))
            return false;
    }
    if (!it->items.count) return true;
    qsort(it->items.items, it->items.count, sizeof(item), back_to_front);
    return psi_ase_charge(document, (int64_t)it->items.count * 64) && draw_items(it, -1, to);
}

/* Where groups are flattened apart, a z-index counts only the layers of one group. */
static void number_layers(const painter *it) {
    const psi_ase_document *document = it->document;
    int32_t next[PSI_ASE_MAX_DEPTH] = {0};
    for (size_t i = 0; i < document->layers.count; i++)
        it->places[i] = next[document->groups_apart ? document->layers.items[i].depth : 0]++;
}

bool psi_ase_flatten(const psi_ase_document *document, int32_t count, psi_image *sheet) {
    ps_error *error = document->request->error;
    if (!psi_ase_new_image(document, document->w, (int64_t)document->h * count, sheet))
        return false;
    painter it = {.document = document,
                  .tiles = psi_alloc(document->tilesets.count + 1, sizeof(uint8_t *), error),
                  .places = psi_alloc(document->layers.count + 1, sizeof(int32_t), error)};
    bool ok = it.tiles && it.places;
    if (ok) number_layers(&it);
    for (; ok && it.frame < count; it.frame++)
        ok = draw_frame(&it, &(psi_image){document->w, document->h,
                                          psi_pixel(sheet, 0, it.frame * document->h)});
    for (size_t i = 0; it.tiles && i < document->tilesets.count; i++) free(it.tiles[i]);
    free(it.tiles);
    free(it.places);
    free(it.items.items);
    if (ok) return true;
    free(sheet->rgba);
    *sheet = (psi_image){0};
    return false;
}
#endif
