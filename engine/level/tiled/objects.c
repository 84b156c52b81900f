/* Tiled's objects and their templates. */
#include "base/number.h"
#include "level/tiled/tiled.h"
#include "pixelstep/math.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An object and then the templates behind it. */
typedef struct {
    psi_node objects[PSI_MAX_TEMPLATE_DEPTH + 1];
    psi_node files[PSI_MAX_TEMPLATE_DEPTH + 1];
    int32_t count;
} lineage;

static bool follow_templates(psi_map *map, psi_node object, lineage *line) {
    line->objects[0] = object;
    line->count = 1;
    for (const char *path; (path = psi_get_text(object, "template", NULL)) != NULL; line->count++) {
        if (line->count > PSI_MAX_TEMPLATE_DEPTH)
            return PSI_NODE_FAIL(
                object, PS_ERROR_LIMIT,
                "the template '%.200s' is in a cycle of templates, or a chain past the limit of %d",
                path, PSI_MAX_TEMPLATE_DEPTH);
        const psi_node file = line->files[line->count] =
            psi_map_open(map, object, path, "template");
        if (!file.json) return false;
        object = line->objects[line->count] = psi_member(file, "object");
        if (!object.json)
            return PSI_NODE_FAIL(file, PS_ERROR_INPUT, "this is not a template: it has no object");
        if (!psi_map_charge_memory(map, psi_tree_bytes(file.json) / 2)) return false;
    }
    return true;
}

static int32_t nearest_with(const lineage *line, const char *key) {
    for (int32_t i = 0; i < line->count; i++)
        if (psi_present(psi_member(line->objects[i], key))) return i;
    return 0;
}

static psi_node with(const lineage *line, const char *key) {
    return line->objects[nearest_with(line, key)];
}

static double number(const lineage *line, const char *key, double fallback) {
    return psi_get_number(with(line, key), key, fallback);
}

static bool add_point(psi_map *map, psi_node at, ps_vec point) {
    if (fabs(point.x) > PS_MAX_COORD || fabs(point.y) > PS_MAX_COORD)
        psi_node_error(at, PS_ERROR_LIMIT, "a point is past the limit of %d", PS_MAX_COORD);
    return psi_node_ok(at) && psi_map_charge_memory(map, 2 * sizeof point) &&
           PSI_PUSH(map->points, point, &map->error);
}

static bool read_point_text(psi_map *map, psi_node at, const char *text) {
    for (text += strspn(text, " \r\n\t"); *text; text += strspn(text, " \r\n\t")) {
        char pair[128];
        const size_t length = strcspn(text, " \r\n\t");
        snprintf(pair, sizeof pair, "%.*s", (int)length, text);
        text += length;
        char *comma = strchr(pair, ',');
        ps_vec point;
        if (!comma)
            return PSI_NODE_FAIL(at, PS_ERROR_INPUT, "'%s' is not a point, as in 10,20", pair);
        *comma = '\0';
        if (!psi_parse_number(pair, &point.x, at.error) ||
            !psi_parse_number(comma + 1, &point.y, at.error) ||
            !psi_map_charge_memory(map, PSI_OBJECT_BYTES) /* as it would be in JSON */ ||
            !add_point(map, at, point))
            return psi_node_blame(at);
    }
    return true;
}

static bool read_points(psi_map *map, psi_node list, psi_map_object *object) {
    object->first_point = map->points.count;
    bool ok = read_point_text(map, list, psi_get_text(list, "points", ""));
    for (size_t i = 0; ok && i < psi_length(list); i++) {
        const psi_node point = psi_item(list, i);
        ok = add_point(map, point,
                       (ps_vec){psi_get_number(point, "x", 0), psi_get_number(point, "y", 0)});
    }
    object->point_count = map->points.count - object->first_point;
    return ok;
}

static bool read_outline(psi_map *map, const lineage *line, psi_map_object *object) {
    static const struct {
        const char *key;
        psi_outline outline;
    } marks[] = {{"polygon", PSI_POLYGON}, {"polyline", PSI_POLYLINE}, {"ellipse", PSI_ELLIPSE},
                 {"capsule", PSI_CAPSULE}, {"point", PSI_POINT},       {"text", PSI_POINT}};
    for (int32_t i = 0; i < line->count && object->outline == PSI_RECTANGLE; i++) {
        for (size_t j = 0; j < PSI_COUNT(marks) && object->outline == PSI_RECTANGLE; j++) {
            const psi_node mark = psi_member(line->objects[i], marks[j].key);
            if (!psi_present(mark) || json_is_false(mark.json)) continue;
            object->outline = marks[j].outline;
            if (object->outline == PSI_POLYGON || object->outline == PSI_POLYLINE)
                return read_points(map, mark, object);
        }
    }
    if (object->w <= 0 || object->h <= 0) object->outline = PSI_POINT;
    return true;
}

/* Sizes a tile object, and gives where its top left is from its position. */
static bool read_tile(psi_tiled *tiled, const lineage *line, psi_map_object *object,
                      ps_vec *corner) {
    const int32_t from = nearest_with(line, "gid");
    const psi_tileset *set = NULL;
    uint32_t first_gid = 0;
    if (from > 0) {
        const psi_node entry = psi_member(line->files[from], "tileset");
        set = psi_template_tileset(tiled, entry);
        if (!set) return false;
        first_gid = (uint32_t)psi_get_int(entry, "firstgid", 1, PSI_CELL_TILE, 1);
    }
    set = psi_resolve_gid(tiled, line->objects[from], set, first_gid, &object->cell);
    if (!set) return false;
    const ps_rect part = tiled->map->scenery.tiles.items[(object->cell & PSI_CELL_TILE) - 1].part;
    object->outline = PSI_TILE_OBJECT;
    if (object->w <= 0) object->w = part.w;
    if (object->h <= 0) object->h = part.h;
    *corner = (ps_vec){-set->alignment.x * object->w, -set->alignment.y * object->h};
    ps_vec scale = {object->w / part.w, object->h / part.h};
    if (set->keep_aspect) scale.x = scale.y = scale.x < scale.y ? scale.x : scale.y;
    const double w = set->keep_aspect ? part.w * scale.x : object->w;
    const double h = set->keep_aspect ? part.h * scale.y : object->h;
    object->art = (psi_affine){(object->w - w) / 2, (object->h - h) / 2, w, 0, 0, h};
    corner->x += set->offset.x * scale.x;
    corner->y += set->offset.y * scale.y;
    return true;
}

/* Its own beat its templates', which beat its tile's, which beat its class's defaults. */
static bool inherit_properties(psi_tiled *tiled, const lineage *line, psi_map_object *object) {
    psi_map *map = tiled->map;
    const psi_map_tile *tile = object->outline == PSI_TILE_OBJECT
                                   ? &map->tiles.items[(object->cell & PSI_CELL_TILE) - 1]
                                   : NULL;
    if (tile) object->class_name = tile->class_name;
    for (int32_t i = line->count; i-- > 0;) {
        const psi_node source = line->objects[i];
        if (*psi_class_of(source)) object->class_name = psi_class_of(source);
        if (*psi_get_text(source, "name", "")) object->name = psi_get_text(source, "name", "");
    }
    const bool as_tile = tile && !psi_custom_type(tiled, "object", object->class_name).json;
    object->properties = psi_node_ok(object->source) ? psi_map_new_properties(map) : NULL;
    if (!object->properties || !psi_add_class_defaults(tiled, as_tile ? "tile" : "object",
                                                       object->class_name, object->properties))
        return false;
    if (tile && (!psi_map_charge_memory(map, psi_tree_bytes(tile->own_properties) +
                                                 (int64_t)strlen(tile->class_name)) ||
                 !psi_map_set_property(map, object->properties, "", tile->own_properties)))
        return false;
    for (int32_t i = line->count; i-- > 0;)
        if (!psi_read_properties(tiled, line->objects[i], "", object->properties)) return false;
    object->traits = psi_traits_of(psi_node_of(object->source, object->properties));
    return true;
}

/* The text is art beside its object, which is a point and may spawn. */
static bool add_text(psi_map *map, const lineage *line, const psi_map_object *of,
                     psi_map_layer *layer) {
    psi_map_object art = {.outline = PSI_POINT,
                          .place = of->place,
                          .w = of->w,
                          .h = of->h,
                          .alpha = of->alpha,
                          .order = of->order,
                          .traits = PSI_NO_TRAITS,
                          .name = "",
                          .class_name = "",
                          .source = of->source,
                          .text = psi_member(with(line, "text"), "text")};
    art.traits.collides = 0;
    return !json_is_object(art.text.json) || !art.alpha || !psi_map_has_edition(map, 2) ||
           psi_map_add_object(map, &layer->objects, art);
}

static bool read_object(psi_tiled *tiled, psi_node source, psi_map_layer *layer) {
    psi_map *map = tiled->map;
    lineage line;
    if (!follow_templates(map, source, &line)) return false;
    psi_map_object object = {.w = number(&line, "width", 0),
                             .h = number(&line, "height", 0),
                             .name = "",
                             .class_name = "",
                             .source = source};
    ps_vec corner = {0, 0};
    if (!psi_as_gid(source, psi_member(with(&line, "gid"), "gid").json, &object.cell)) return false;
    const bool is_tile = layer && (object.cell & PSI_CELL_TILE);
    if (!(is_tile ? read_tile(tiled, &line, &object, &corner)
                  : read_outline(map, &line, &object)) ||
        !inherit_properties(tiled, &line, &object))
        return false;
    const psi_affine position =
        psi_affine_at(psi_get_number(source, "x", 0), psi_get_number(source, "y", 0));
    object.place =
        psi_affine_then(psi_affine_at(corner.x, corner.y),
                        psi_affine_then(psi_affine_turn(number(&line, "rotation", 0)), position));
    if (psi_get_bool(with(&line, "visible"), "visible", true))
        object.alpha = (uint8_t)psi_clamp(ps_round(255 * number(&line, "opacity", 1)), 0, 255);
    object.order = position.y;
    return psi_node_ok(source) &&
           psi_map_add_object(map, layer ? &layer->objects : &map->shapes, object) &&
           (!layer || add_text(map, &line, &object, layer));
}

bool psi_read_objects(psi_tiled *tiled, psi_node group, psi_map_layer *layer) {
    const psi_node objects = psi_member(group, "objects");
    if (layer)
        layer->top_down = strcmp(psi_get_text(group, "draworder", "topdown"), "topdown") == 0;
    for (size_t i = 0; i < psi_length(objects); i++)
        if (!read_object(tiled, psi_item(objects, i), layer))
            return psi_node_blame(psi_item(objects, i));
    return true;
}
