/* A level's art: layers of tiles and pictures. It takes no part in the simulation. */
#ifndef PSI_DRAW_SCENERY_H
#define PSI_DRAW_SCENERY_H

#include "draw/canvas.h"

/* A cell is 0 for nothing, or a tile's index plus one, with these flags. Diagonal comes first. */
#define PSI_FLIP_X 0x80000000U
#define PSI_FLIP_Y 0x40000000U
#define PSI_FLIP_DIAGONAL 0x20000000U
#define PSI_CELL_TILE 0x0fffffffU

typedef struct {
    uint32_t tile;
    int32_t milliseconds;
} psi_tile_frame;

/* A picture that cells and stamps refer to. */
typedef struct {
    const psi_image *image; /* NULL where a tileset has a gap */
    ps_rect part;
    ps_rect cell; /* its size when drawn; x and y offset it from a cell's bottom left */
    uint32_t first_frame, frame_count;
} psi_art;

/* A rectangle of cells. An infinite map's layer has many. */
typedef struct {
    ps_rect area; /* in cells */
    uint32_t *cells;
} psi_patch;

/* A picture placed freely. */
typedef struct {
    uint32_t tile;
    psi_affine place; /* of the picture as a 1 x 1 square */
    uint8_t alpha;
} psi_stamp;

typedef struct {
    int32_t top, bottom;
} psi_band;

/* Rows of an image: all that are not clear, and the longest run that is opaque. */
typedef struct {
    const psi_image *image;
    psi_band inked, opaque;
} psi_bands;

typedef struct {
    psi_bands bands; /* if it is one picture */
    size_t cover;    /* the next layer that may hide whole rows of it, or 0 */
    int32_t depth;
    ps_vec offset, parallax;
    bool parallax_scales; /* as in LDtk: its stamps shrink as much as they slow down across */
    ps_colour tint;
    ps_blend blend;
    bool repeat_x, repeat_y;      /* for its stamps */
    bool collides;                /* so it shows holes where terrain has been carved */
    PSI_ARRAY(psi_patch) patches; /* by y, then by x */
    PSI_ARRAY(psi_stamp) stamps;
    /* When set, a cell or a stamp is left out if this says so of its 1 x 1 square. */
    bool (*hides)(const void *context, psi_affine square);
    const void *hides_context;
} psi_layer;

typedef struct {
    int32_t left, top, right, bottom;
} psi_margins;

/* How likely an object is to be where the player starts, from the least. */
typedef enum {
    PSI_NO_START,
    PSI_POSSIBLE_START,
    PSI_ENTRANCE,
    PSI_PLAIN_START,
    PSI_PLAYER_MARKER,
    PSI_PLAYERS_START
} psi_start_rank;

/* One of a map's objects, as a place to stand. */
typedef struct {
    char name[64]; /* or else its class */
    int32_t x, y;  /* the middle of its bottom edge */
    psi_start_rank rank;
} psi_marker;

typedef enum { PSI_VIEWPOINT_UNSAID, PSI_FROM_THE_SIDE, PSI_FROM_ABOVE } psi_viewpoint;

typedef struct {
    int32_t cell_w, cell_h;
    bool right_to_left, bottom_to_top; /* the order of cells, which shows where they overlap */
    ps_vec parallax_origin;
    ps_colour background;
    psi_margins margins; /* how far layers are shifted out of the room */
    int32_t overhang;    /* the furthest that any tile reaches out of its cell */
    PSI_ARRAY(psi_image *) images;
    PSI_ARRAY(psi_art) tiles;
    PSI_ARRAY(psi_tile_frame) frames;
    PSI_ARRAY(psi_layer) layers; /* from the back */

    /* For the player that `play` adds */
    PSI_ARRAY(psi_marker) markers;
    psi_viewpoint viewpoint;
    char floor[64]; /* the name of a layer that is a floor all over the room, or empty */
} psi_scenery;

void psi_layer_free(psi_layer *layer);
void psi_scenery_free(psi_scenery *scenery);

/* What a picture of the whole level shows: the room, and the margins that Tiled would give it. */
ps_rect psi_scenery_frame(const psi_scenery *scenery, ps_rect room);

/* From where a tile goes as a 1 x 1 square to where its pixels go. */
psi_affine psi_art_pixels(const psi_art *art, psi_affine square);

/* Flips a 1 x 1 square within itself. */
psi_affine psi_flip_square(uint32_t flags);

/* Where a cell's tile goes as a 1 x 1 square, measured from the cell's top left. */
psi_affine psi_cell_place(const psi_scenery *scenery, const psi_art *art, uint32_t flags);

/* Where a layer's first stamp goes as a 1 x 1 square, before it is repeated. */
psi_affine psi_first_stamp_place(const ps_canvas *canvas, const psi_scenery *scenery,
                                 const psi_layer *layer, bool still);

/* `still` leaves parallax out, for a picture of the whole room. */
void psi_draw_layer(ps_canvas *canvas, const psi_scenery *scenery, const psi_layer *layer,
                    int64_t frame, bool still);

#endif
