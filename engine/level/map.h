/* A level as its file describes it, whichever editor made it. It is read, then its objects are
 * placed in a room, then its solids are painted, and last its art is handed to the room. */
#ifndef PSI_LEVEL_MAP_H
#define PSI_LEVEL_MAP_H

#include "assets/assets.h"
#include "level/budget.h"
#include "level/images.h"
#include "level/tree.h"
#include "pixelstep/level.h"

enum {
    PSI_MAX_CELLS = 1 << 25, /* over all layers */
    PSI_MAX_TILES = 1 << 20, /* over all tilesets */
    PSI_MAX_TILESETS = 1024,
    PSI_MAX_TILE_FRAMES = 1024,
    PSI_MAX_MAP_LAYERS = 4096,
    PSI_MAX_MAP_FILES = 16384,
    PSI_MAX_TEMPLATE_DEPTH = 16
};

/* What properties say about colliding. Each is -1 where they say nothing. */
typedef struct {
    int8_t collides, oneway, alpha, layer;
    int16_t material;
    const char *material_name; /* until the assets are known, and `material` is found from it */
} psi_traits;

#define PSI_NO_TRAITS ((psi_traits){-1, -1, -1, -1, -1, NULL})

/* `over` wins where it says anything. */
psi_traits psi_traits_over(psi_traits under, psi_traits over);

typedef enum {
    PSI_RECTANGLE,
    PSI_ELLIPSE,
    PSI_CAPSULE,
    PSI_POLYGON,
    PSI_POLYLINE,
    PSI_POINT,
    PSI_TILE_OBJECT
} psi_outline;

typedef struct {
    psi_outline outline;
    psi_affine place; /* of its own pixels, from its top left */
    double w, h;
    psi_affine art; /* for a tile object: of its tile as a 1 x 1 square, in those pixels */
    size_t first_point, point_count;
    uint32_t cell; /* for a tile object: as in a patch */
    uint8_t alpha; /* 0 when it is hidden */
    double order;  /* its y, for a layer that is drawn from the top down */
    psi_traits traits;
    const char *name, *class_name;
    json_t *properties; /* an object of plain values, which the map owns */
    psi_node source;
    psi_node text;          /* for the art of a text object */
    const char *value_name; /* for cells of an IntGrid; else NULL */
    bool art_in_level;      /* so what it spawns need not be drawn */
    bool spawned;
    const char *id; /* for one that its source gives none, such as a tile that spawns */
    size_t first_link, link_count;
} psi_map_object;

typedef PSI_ARRAY(psi_map_object) psi_map_objects;

/* A field of an LDtk entity that holds points, or one reference of a field that holds those. */
typedef struct {
    const char *field;
    const char *target; /* an iid; NULL for points */
    int32_t item;       /* in the field's list */
    bool elsewhere;     /* the target is in another level */
    size_t first_point, point_count;
    ps_vec start;
    bool closed;
} psi_map_link;

/* A reference that waits until every object is known. */
typedef struct {
    const char *key, *property, *holder;
    int32_t holder_reference;
    psi_node source;
    psi_room *room;
    size_t assignment; /* its place in the room's, plus one; 0 when it sets no field */
    bool elsewhere;
} psi_map_reference;

/* Beside each of the scenery's tiles. */
typedef struct {
    psi_traits traits;
    const char *class_name;
    json_t *properties;
    size_t first_shape, shape_count;
    json_t *own_properties; /* less its class's defaults */
    uint32_t cell;          /* in LDtk: the tile that this picture shows, as in a psi_tile_grid */
} psi_map_tile;

/* One of an LDtk tileset's tiles that has tags or custom data. */
typedef struct {
    uint32_t tile;
    const char *class_name;
    const json_t *properties;
} psi_tagged_tile;

typedef struct {
    const char *name;
    int32_t group; /* the layer that holds it, or -1 */
    bool visible;
    bool chosen; /* it collides */
    bool grid;   /* an IntGrid, which collides when nothing else is chosen */
    bool floor;  /* it is seen from above, so each of its tiles speaks for itself */
    bool top_down;
    bool has_cells;   /* it is of tiles or IntGrid values */
    bool had_patches; /* it is hidden, and its grid has taken them */
    bool whole_image; /* its one stamp collides by its pixels */
    psi_traits traits;
    psi_layer art;
    psi_map_objects objects;
} psi_map_layer;

/* Paths that lead to one file share what was read from it. */
typedef struct {
    uint64_t device, inode;
    uint32_t colour_key;
    const json_t *tree;
    const psi_image *image;
} psi_map_file;

typedef struct {
    char *path;
    ps_level_options options;
    ps_error error;
    ps_rect bounds;
    psi_scenery scenery; /* its layers are filled in last */
    PSI_ARRAY(psi_map_tile) tiles;
    psi_map_objects shapes; /* of tiles */
    PSI_ARRAY(ps_vec) points;
    PSI_ARRAY(psi_map_layer) layers; /* from the back */
    json_t *kept;                    /* a list of the trees that the strings above point into */
    psi_names paths;                 /* as the files spell them */
    PSI_ARRAY(psi_map_file) files;   /* beside each path */
    size_t cells;
    int64_t memory, painting; /* what is left of each budget */
    bool plain_terrain;       /* no art stands for what is solid */
    bool by_tile;             /* no layer is chosen, so each tile speaks for itself */
    psi_node level;           /* of an LDtk project */
    PSI_ARRAY(psi_map_link) links;
    psi_tiles grids;
    PSI_ARRAY(psi_tagged_tile) tagged;
    bool infinite, any_material;

    /* The levels of a world share these, and the files and the budgets above. */
    bool in_world;
    json_t *ldtk_index;
    PSI_ARRAY(psi_map_reference) references;
    psi_names unknown_classes, unknown_properties, unknown_materials, doorways;
} psi_map;

/* Each of these leaves its error in map->error. Free the map whether they succeed or not. */
bool psi_map_read(psi_map *map, const char *path, const ps_level_options *options);
bool psi_map_place(psi_map *map, ps_assets *assets, psi_room *room);
bool psi_map_paint(psi_map *map, ps_terrain *terrain);
bool psi_map_give_art(psi_map *map, psi_room *room);
void psi_map_free(psi_map *map);

/* The two halves of psi_map_read, between which the budgets can be changed. */
void psi_map_begin(psi_map *map, const ps_level_options *options);
bool psi_map_read_into(psi_map *map, const char *path);

/* For a world. Each level is read into the map after psi_map_next, and then fills its room. Last,
 * psi_map_finish resolves references and gives warnings, as psi_map_place does for a lone level. */
void psi_map_next(psi_map *map);
bool psi_map_name(psi_map *map, const char *path);
bool psi_map_fill_room(psi_map *map, ps_assets *assets, psi_room *room);
bool psi_map_finish(psi_map *map, ps_assets *assets, int32_t first_room);

bool psi_is_map_file(const char *path);
/* Refuses an edition that this release does not have. */
bool psi_check_edition(int32_t edition, ps_error *error);
/* Whether the map is read with what an edition added. Nothing outside level/ asks this. */
static inline bool psi_map_has_edition(const psi_map *map, int32_t edition) {
    return map->options.edition >= edition;
}

/* ---- For the readers */

bool psi_read_tiled(psi_map *map, psi_node root);
bool psi_read_ldtk(psi_map *map, psi_node root);
bool psi_choose_solids(psi_map *map);
/* By its name or its property, and not through a group. */
bool psi_is_chosen_itself(const psi_map *map, const psi_map_layer *layer);
/* Marks the layers that are floors. True when one of them was to collide. */
bool psi_find_floors(psi_map *map);
/* Gives each text object its picture, in the game's fonts. */
bool psi_draw_text_objects(psi_map *map, const ps_assets *assets);
void psi_warn_nothing_solid(const psi_map *map);

void psi_map_warn(const psi_map *map, const char *format, ...) PSI_PRINTF(2, 3);

/* Adds a name to those that psi_map_finish will warn of. */
bool psi_map_note_name(psi_map *map, psi_names *names, const char *name);

/* Paint one of a layer's objects or one of its cells, as psi_map_paint does. */
bool psi_map_paint_object(psi_map *map, const psi_map_layer *layer, const psi_map_object *object,
                          ps_terrain *terrain);
bool psi_map_paint_cell(psi_map *map, const psi_map_layer *layer, uint32_t cell, int32_t column,
                        int32_t row, ps_terrain *terrain);

/* The map's own file, as a tree or an image. */
psi_node psi_map_open_own(psi_map *map);
const psi_image *psi_map_own_image(psi_map *map);

/* Reads the file that a node names, once however often it is named. */
psi_node psi_map_open(psi_map *map, psi_node from, const char *path, const char *what);

/* Pixels of the colour `key` become transparent, unless it is 0. */
const psi_image *psi_map_image(psi_map *map, psi_node from, const char *path, uint32_t key);

void psi_apply_colour_key(const psi_image *image, uint32_t key);

/* A transparent image that the scenery owns, with no pixels yet if `w` is 0; or NULL. */
psi_image *psi_map_new_image(psi_map *map, int32_t w, int32_t h);

/* Its index, or -1. The part is clipped to the image. */
int32_t psi_map_add_tile(psi_map *map, const psi_image *image, ps_rect part);

/* An empty layer, good until the next is added; or NULL. */
psi_map_layer *psi_map_add_layer(psi_map *map, const char *name);

/* A layer's art is one whole image. */
bool psi_map_stamp_image(psi_map *map, psi_map_layer *layer, const psi_image *image, ps_rect part,
                         ps_vec scale);

bool psi_map_add_object(psi_map *map, psi_map_objects *objects, psi_map_object object);

/* Takes bytes from the map's memory; see psi_charge_memory. */
bool psi_map_charge_memory(psi_map *map, int64_t bytes);

/* Gives a tree to the map, and gives it back; or NULL when memory has run out. */
json_t *psi_map_keep(psi_map *map, json_t *tree);

/* A new, empty object that the map owns; or NULL. */
json_t *psi_map_new_properties(psi_map *map);

/* Sets a property. The members of a class go in one by one, as NAME.MEMBER. */
bool psi_map_set_property(psi_map *map, json_t *properties, const char *name, const json_t *value);

enum { PSI_PROPERTY_NAME_SIZE = 256 };
const char *psi_property_name(const char *owner, const char *member,
                              char full[PSI_PROPERTY_NAME_SIZE]);

/* The last part of a property's name. */
const char *psi_member_name(const char *property);
bool psi_is_trait(const char *name);
psi_traits psi_traits_of(psi_node properties);

/* The outline of an object after `place`, as one or more shapes. */
typedef bool psi_shape_fn(void *context, ps_shape shape);
bool psi_trace_object(psi_map *map, const psi_map_object *object, psi_affine place,
                      psi_shape_fn *take, void *context);

/* Takes what making a shape's mask would cost from the map's budgets. */
bool psi_map_charge_mask(psi_map *map, const ps_shape *shape);

/* Draws a tile, placed as a 1 x 1 square, into a new image of the given part of the room. */
bool psi_tile_picture(const psi_art *art, psi_affine place, ps_rect area, psi_image *picture,
                      ps_error *error);

/* Where a tile object's tile goes, as a 1 x 1 square. */
psi_affine psi_object_square(const psi_map_object *object);

#endif
