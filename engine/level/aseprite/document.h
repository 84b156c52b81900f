/* An Aseprite file, as docs/ase-file-specs.md in Aseprite's repository describes it. Reading finds
 * its parts and checks them; its pixels stay compressed in the file's bytes until it is flattened.
 */
#ifndef PSI_LEVEL_ASEPRITE_DOCUMENT_H
#define PSI_LEVEL_ASEPRITE_DOCUMENT_H

#include "assets/animation.h"
#include "base/names.h"
#include "level/aseprite/aseprite.h"

enum {
    PSI_ASE_MAX_FRAMES = 4096,
    PSI_ASE_MAX_LAYERS = 4096,
    PSI_ASE_MAX_DEPTH = 64, /* of groups */
    PSI_ASE_MAX_TAGS = 1024,
    PSI_ASE_MAX_TAG_NAME = 255,
    PSI_ASE_MAX_TILESETS = 1024
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} psi_ase_span;

typedef enum { PSI_ASE_IMAGE, PSI_ASE_GROUP, PSI_ASE_TILEMAP } psi_ase_layer_type;

typedef struct {
    char name[64]; /* for messages */
    uint16_t type, depth;
    int32_t parent; /* or -1 */
    uint32_t tileset;
    uint8_t opacity;
    bool shown, background;
} psi_ase_layer;

/* The bits of a tilemap's cell. */
typedef struct {
    uint32_t tile, flip_x, flip_y, flip_diagonal;
} psi_ase_masks;

typedef struct {
    int32_t w, h;      /* in pixels, or a tilemap's cells */
    int32_t cell_size; /* in bytes */
    bool compressed;
    psi_ase_span data;
    psi_ase_masks masks;
} psi_ase_grid;

/* Only layers that are shown have theirs kept. */
typedef struct {
    int32_t layer, x, y, z;
    uint8_t opacity;
    psi_ase_grid grid;
} psi_ase_cel;

typedef struct {
    uint32_t id, empty; /* the cell that stands for no tile */
    int32_t tile_h, count;
    psi_ase_grid grid; /* the tiles, one under another; of no size when they are in another file */
} psi_ase_tileset;

typedef struct {
    ps_colour colours[256];
} psi_ase_palette;

typedef struct {
    size_t first_cel, cel_count; /* in the order of their layers */
    psi_ase_palette palette;
    bool has_pivot; /* else it is that of the frame before */
    int32_t pivot_x, pivot_y;
} psi_ase_frame;

typedef struct {
    const psi_image_request *request;
    int32_t w, h, pixel_size;
    uint8_t transparent; /* the index that only a background shows */
    bool groups_apart;   /* each is flattened by itself first */
    bool has_pivot;
    int32_t frame_count;
    psi_ase_frame *frames;
    uint16_t *milliseconds;
    PSI_ARRAY(psi_ase_layer) layers; /* from the back, each group before what it holds */
    PSI_ARRAY(psi_ase_cel) cels;
    PSI_ARRAY(psi_ase_tileset) tilesets;
    PSI_ARRAY(psi_tag) tags;
    psi_names tag_names;
} psi_ase_document;

bool psi_ase_has_magic(const psi_image_request *request);

/* The document points into the request. Free it whether this succeeds or not. */
bool psi_ase_read(psi_ase_document *document, const psi_image_request *request);
void psi_ase_free(psi_ase_document *document);

void psi_ase_warn(const psi_ase_document *document, const char *format, ...) PSI_PRINTF(2, 3);
/* Takes bytes from the request's memory. */
bool psi_ase_charge(const psi_ase_document *document, int64_t bytes);
/* A transparent image, which is charged for. */
bool psi_ase_new_image(const psi_ase_document *document, int64_t w, int64_t h, psi_image *image);

/* NULL when the file has none of that id. */
const psi_ase_tileset *psi_ase_tileset_of(const psi_ase_document *document, uint32_t id);

/* The first `count` frames, one under another. Only a build with zlib has this. */
bool psi_ase_flatten(const psi_ase_document *document, int32_t count, psi_image *sheet);

#endif
