/* A Tiled map and its layers. */
#include "level/tiled/tiled.h"
#include "pixelstep/math.h"

#include <stdlib.h>
#include <string.h>

static ps_colour multiply(ps_colour a, ps_colour b) {
    ps_colour product = 0;
    for (int32_t shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

static bool is_type(psi_node layer, const char *type) {
    return strcmp(psi_get_text(layer, "type", ""), type) == 0;
}

/* An image layer's x and y are an older way to write its offset. */
static ps_vec own_offset(psi_node source) {
    const bool old = is_type(source, "imagelayer") && !psi_present(psi_member(source, "offsetx"));
    const bool by_position =
        old && (psi_get_number(source, "x", 0) != 0 || psi_get_number(source, "y", 0) != 0);
    return (ps_vec){psi_get_number(source, by_position ? "x" : "offsetx", 0),
                    psi_get_number(source, by_position ? "y" : "offsety", 0)};
}

static void read_blend_mode(const psi_map *map, psi_node source, psi_map_layer *layer) {
    const char *mode = psi_get_text(source, "mode", "normal");
    const bool drawn = psi_map_has_edition(map, 2) && !is_type(source, "group");
    if (drawn && strcmp(mode, "add") == 0)
        layer->art.blend = PS_BLEND_ADD;
    else if (drawn && strcmp(mode, "multiply") == 0)
        layer->art.blend = PS_BLEND_MULTIPLY;
    else if (strcmp(mode, "normal") != 0)
        psi_map_warn(map, "the layer '%.100s' has a blend mode, and is drawn without it",
                     layer->name);
}

/* Those of a layer or of the map, over its class's defaults; or NULL. */
static json_t *properties_of(psi_tiled *tiled, psi_node source, const char *use) {
    json_t *properties = psi_map_new_properties(tiled->map);
    const bool ok =
        properties &&
        psi_add_class_defaults(tiled, use, psi_get_text(source, "class", ""), properties) &&
        psi_read_properties(tiled, source, "", properties);
    return ok ? properties : NULL;
}

static bool read_look(psi_tiled *tiled, psi_node source, psi_map_layer *layer) {
    psi_map *map = tiled->map;
    const psi_map_layer top = {
        .visible = true, .traits = tiled->traits, .art = {.parallax = {1, 1}, .tint = UINT32_MAX}};
    const psi_map_layer *group = layer->group < 0 ? &top : &map->layers.items[layer->group];
    const int32_t opacity = psi_clamp(ps_round(255 * psi_get_number(source, "opacity", 1)), 0, 255);
    const ps_colour tint = psi_get_colour(source, "tintcolor", UINT32_MAX);
    psi_layer *art = &layer->art;
    layer->visible = group->visible && psi_get_bool(source, "visible", true);
    const ps_vec offset = own_offset(source);
    art->offset = (ps_vec){group->art.offset.x + offset.x, group->art.offset.y + offset.y};
    art->parallax.x = group->art.parallax.x * psi_get_number(source, "parallaxx", 1);
    art->parallax.y = group->art.parallax.y * psi_get_number(source, "parallaxy", 1);
    art->tint = multiply(group->art.tint, multiply(tint, 0xffffff00U | (uint32_t)opacity));
    read_blend_mode(map, source, layer);

    const json_t *properties = properties_of(tiled, source, "layer");
    layer->traits = psi_traits_over(is_type(source, "imagelayer") ? tiled->traits : group->traits,
                                    psi_traits_of(psi_node_of(source, properties)));
    return properties && psi_node_ok(source);
}

static bool read_image_layer(psi_tiled *tiled, psi_node source, psi_map_layer *layer) {
    psi_map *map = tiled->map;
    const psi_image *image = psi_tiled_image(map, source);
    if (!image)
        return psi_node_ok(source) || (!layer->visible && !psi_is_chosen_itself(map, layer) &&
                                       psi_pass_over_missing(tiled, source, NULL, 0));
    layer->art.repeat_x = psi_get_bool(source, "repeatx", false);
    layer->art.repeat_y = psi_get_bool(source, "repeaty", false);
    layer->whole_image = true;
    return psi_map_stamp_image(map, layer, image, (ps_rect){0, 0, image->w, image->h},
                               (ps_vec){1, 1});
}

/* Tiled's picture of a map grows to take in each layer's offset. */
static void widen_margins(psi_margins *margins, ps_vec offset) {
    const double limit = PS_MAX_ROOM_SIDE;
    offset = (ps_vec){psi_within(offset.x, limit), psi_within(offset.y, limit)};
    *margins = (psi_margins){
        psi_max(margins->left, psi_ceil(-offset.x)), psi_max(margins->top, psi_ceil(-offset.y)),
        psi_max(margins->right, psi_ceil(offset.x)), psi_max(margins->bottom, psi_ceil(offset.y))};
}

static bool read_contents(psi_tiled *tiled, psi_node source, psi_map_layer *layer) {
    const char *type = psi_get_text(source, "type", "");
    ps_vec *offset = &layer->art.offset;
    widen_margins(&tiled->map->scenery.margins, *offset);
    if (strcmp(type, "objectgroup") == 0) return psi_read_objects(tiled, source, layer);
    /* Whole pixels keep the cells' solids in step with each other and with their art. */
    *offset = (ps_vec){psi_floor(offset->x + 0.5), psi_floor(offset->y + 0.5)};
    layer->has_cells = strcmp(type, "tilelayer") == 0;
    if (layer->has_cells) return psi_read_cells(tiled, source, layer);
    if (strcmp(type, "imagelayer") == 0) return read_image_layer(tiled, source, layer);
    psi_map_warn(tiled->map, "the layer '%.100s' is left out: its type '%.40s' is unknown",
                 layer->name, type);
    return true;
}

static bool read_layers(psi_tiled *tiled, psi_node holder, int32_t group, int32_t depth) {
    psi_map *map = tiled->map;
    const psi_node layers = psi_member(holder, "layers");
    if (depth > PSI_MAX_NESTING)
        return PSI_NODE_FAIL(holder, PS_ERROR_LIMIT, "groups are nested past the limit of %d deep",
                             PSI_MAX_NESTING);
    for (size_t i = 0; i < psi_length(layers); i++) {
        const psi_node source = psi_item(layers, i);
        psi_map_layer *layer = psi_map_add_layer(map, psi_get_text(source, "name", ""));
        if (!layer) return psi_node_blame(source);
        layer->group = group;
        const bool ok = read_look(tiled, source, layer) &&
                        (is_type(source, "group")
                             ? read_layers(tiled, source, (int32_t)map->layers.count - 1, depth + 1)
                             : read_contents(tiled, source, layer));
        if (!ok || !psi_node_ok(source)) return psi_node_blame(source);
    }
    return true;
}

static bool set_bounds(psi_map *map, psi_node root, ps_rect cells) {
    const int64_t w = map->scenery.cell_w, h = map->scenery.cell_h;
    if (cells.w * w > PS_MAX_ROOM_SIDE || cells.h * h > PS_MAX_ROOM_SIDE ||
        cells.w * w * cells.h * h > PS_MAX_ROOM_AREA || psi_abs(cells.x) * w > PS_MAX_COORD / 2 ||
        psi_abs(cells.y) * h > PS_MAX_COORD / 2)
        return PSI_NODE_FAIL(
            root, PS_ERROR_LIMIT,
            "a map of %d x %d tiles is past a room's limit of %d pixels a side and %lld in all",
            cells.w, cells.h, PS_MAX_ROOM_SIDE, (long long)PS_MAX_ROOM_AREA);
    map->bounds = (ps_rect){(int32_t)(cells.x * w), (int32_t)(cells.y * h), (int32_t)(cells.w * w),
                            (int32_t)(cells.h * h)};
    return true;
}

static bool read_header(psi_tiled *tiled, psi_node root) {
    psi_scenery *scenery = &tiled->map->scenery;
    const char *type = psi_get_text(root, "type", "map");
    const char *orientation = psi_get_text(root, "orientation", "orthogonal");
    const char *order = psi_get_text(root, "renderorder", "");
    if (strcmp(type, "map") != 0)
        return PSI_NODE_FAIL(root, PS_ERROR_INPUT, "this is a '%.40s', not a map", type);
    if (!psi_present(psi_member(root, "tilewidth")))
        return PSI_NODE_FAIL(root, PS_ERROR_INPUT,
                             "this is not a Tiled map or an LDtk project: it has no tilewidth");
    if (strcmp(orientation, "orthogonal") != 0)
        return PSI_NODE_FAIL(root, PS_ERROR_INPUT,
                             "the map is %.40s; only orthogonal maps are supported", orientation);
    scenery->cell_w = psi_get_int(root, "tilewidth", 1, PS_MAX_MASK_SIDE, 0);
    scenery->cell_h = psi_get_int(root, "tileheight", 1, PS_MAX_MASK_SIDE, 0);
    scenery->right_to_left = strncmp(order, "left", 4) == 0;
    scenery->bottom_to_top = strstr(order, "up") != NULL;
    scenery->parallax_origin = (ps_vec){psi_get_number(root, "parallaxoriginx", 0),
                                        psi_get_number(root, "parallaxoriginy", 0)};
    scenery->background = psi_get_colour(root, "backgroundcolor", 0);
    tiled->map->infinite = psi_get_bool(root, "infinite", false);
    const int32_t least = tiled->map->infinite ? 0 : 1;
    const int32_t w = psi_get_int(root, "width", least, PS_MAX_ROOM_SIDE, 0);
    const int32_t h = psi_get_int(root, "height", least, PS_MAX_ROOM_SIDE, 0);
    return psi_node_ok(root) &&
           set_bounds(tiled->map, root, (ps_rect){0, 0, psi_max(w, 1), psi_max(h, 1)});
}

/* A map's own properties say how all of its layers collide, but not which. */
static bool read_map_properties(psi_tiled *tiled, psi_node root) {
    if (!psi_map_has_edition(tiled->map, 2)) return true;
    const json_t *properties = properties_of(tiled, root, "map");
    const psi_traits traits = psi_traits_of(psi_node_of(root, properties));
    tiled->traits.alpha = traits.alpha;
    tiled->traits.layer = traits.layer;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)properties, key, value) {
        if (psi_same_word(key, "top_down") && psi_truth(value) >= 0)
            tiled->map->scenery.viewpoint = psi_truth(value) ? PSI_FROM_ABOVE : PSI_FROM_THE_SIDE;
    }
    return (properties && psi_node_ok(root)) || psi_node_blame(root);
}

bool psi_read_tiled(psi_map *map, psi_node root) {
    psi_tiled tiled = {.map = map, .root = root, .traits = PSI_NO_TRAITS};
    bool ok = read_header(&tiled, root) && read_map_properties(&tiled, root) &&
              psi_read_tilesets(&tiled, psi_member(root, "tilesets")) &&
              read_layers(&tiled, root, -1, 0);
    if (ok && map->infinite && tiled.used.w) ok = set_bounds(map, root, tiled.used);
    if (ok) psi_warn_of_missing(&tiled);
    free(tiled.missing.items);
    free(tiled.tilesets.items);
    return ok;
}
