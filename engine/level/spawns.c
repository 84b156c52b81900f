/* Turns a map's objects into a room's instances, and the tile objects that are left into art. */
#include "assets/assets.h"
#include "level/cells/cells.h"
#include "level/markers.h"
#include "level/references.h"
#include "level/values.h"
#include "pixelstep/math.h"
#include "pixelstep/objects.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    psi_map *map;
    ps_assets *assets;
    psi_room *room;
    psi_names shapes; /* those paid for; see psi_spend_on_instance */
    json_t *name_counts;
} placer;

static bool set(const placer *place, const char *field, double value) {
    return psi_assign_number(place->assets, place->room, field, value, &place->map->error);
}

static bool note_uses(placer *place, const char *name, json_int_t uses) {
    return json_object_set_new_nocheck(place->name_counts, name, json_integer(uses)) == 0 ||
           psi_no_memory(&place->map->error);
}

/* A name that is used again gets _2, _3 and so on. */
static bool place_named(placer *place, const psi_kind *kind, const char *wanted) {
    ps_error *error = &place->map->error;
    if (!*wanted) return psi_place(place->assets, place->room, kind, NULL, error);
    const size_t size = strlen(wanted) + sizeof "_9223372036854775807";
    char *numbered = psi_map_charge_memory(place->map, 4 * PSI_MEMBER_BYTES + 2 * (int64_t)size)
                         ? psi_alloc(size, 1, error)
                         : NULL;
    if (!numbered) return false;
    const char *name = wanted;
    json_int_t uses = json_integer_value(json_object_get(place->name_counts, wanted));
    for (; json_object_get(place->name_counts, name); name = numbered)
        snprintf(numbered, size, "%s_%lld", wanted, (long long)++uses);
    const bool ok = note_uses(place, name, 1) && (!uses || note_uses(place, wanted, uses)) &&
                    psi_place(place->assets, place->room, kind, name, error);
    if (ok)
        place->room->placements.items[place->room->placements.count - 1].name_is_numbered =
            name == numbered;
    free(numbered);
    return ok;
}

static const char *own_name(const placer *place, char name[32]) {
    snprintf(name, 32, PSI_OWN_ASSET "%d", (int32_t)place->assets->placed.count);
    return name;
}

typedef struct {
    placer *place;
    bool taken;
} first_shape;

static bool take_mask(void *context, ps_shape shape) {
    first_shape *first = context;
    if (first->taken || shape.kind == PS_SHAPE_RECT) return true;
    first->taken = true;
    char name[32];
    placer *place = first->place;
    if (!psi_map_charge_mask(place->map, &shape)) return false;
    const ps_mask_id mask =
        ps_assets_add_mask(place->assets, own_name(place, name), shape, &place->map->error);
    return mask && set(place, "mask", mask);
}

static bool take_picture(placer *place, const psi_map_object *object, psi_affine offset,
                         ps_rect box) {
    const psi_art *art = &place->map->scenery.tiles.items[(object->cell & PSI_CELL_TILE) - 1];
    psi_image picture;
    char name[32];
    const int64_t pixels = (int64_t)box.w * box.h;
    if (!psi_map_charge_memory(place->map, 512 + 4 * pixels) ||
        !psi_spend(&place->map->painting, 4 * pixels, &place->map->error) ||
        !psi_tile_picture(art, psi_affine_then(psi_object_square(object), offset), box, &picture,
                          &place->map->error))
        return false;
    const ps_sprite plan = {.name = own_name(place, name)};
    const ps_sprite_id sprite =
        ps_assets_add_sprite(place->assets, &plan, picture.rgba, box.w, box.h, &place->map->error);
    free(picture.rgba);
    return sprite && set(place, "sprite", sprite);
}

static ps_rect box_of(const psi_map_object *object, psi_affine offset) {
    psi_affine place = psi_affine_then(object->place, offset);
    place.x = ps_round(place.x);
    place.y = ps_round(place.y);
    return psi_affine_bounds(place, ps_round(object->w), ps_round(object->h));
}

/* A built-in type's box is only there for want of a sprite. Edition 1 let it win. */
static bool drop_inherited_box(placer *place, const psi_kind *kind, ps_instance *blank) {
    const psi_sprite *sprite = psi_sprite_of(place->assets, blank->sprite);
    if (!sprite || blank->mask || kind->own_box || !(blank->w > 0 && blank->h > 0) ||
        !psi_map_has_edition(place->map, 2))
        return true;
    const ps_sprite *plan = &sprite->plan;
    if (!plan->origin_x && !plan->origin_y && plan->frame_w == blank->w &&
        plan->frame_h == blank->h)
        return true; /* it was drawn for that box */
    if (!set(place, "w", 1) || !set(place, "h", 1)) return false;
    psi_assignment *sizes = &place->room->assignments.items[place->room->assignments.count - 2];
    sizes[0].value.number = sizes[1].value.number = blank->w = blank->h = 0; /* as no file may */
    return true;
}

/* A type with a sprite or a mask keeps its shape and stands where the object stands. Any other
 * takes the object's shape. A point gives only the origin. */
static bool set_geometry(placer *place, const psi_kind *kind, const psi_map_object *object,
                         psi_affine offset) {
    ps_instance shaped = *kind->defaults;
    const ps_instance *blank = &shaped;
    if (!drop_inherited_box(place, kind, &shaped)) return false;
    const ps_rect box = box_of(object, offset);
    const bool sized = object->outline != PSI_POINT && box.w > 0 && box.h > 0;
    if (sized && (blank->sprite || blank->mask)) {
        ps_mask *mask = psi_make_mask(place->assets, blank, &place->map->error);
        if (!mask) return false;
        const ps_rect own = mask->box;
        ps_mask_destroy(mask);
        const int32_t left = box.x + (box.w - own.w) / 2;
        return set(place, "x", left - own.x) && set(place, "y", box.y + box.h - own.h - own.y);
    }
    if (!set(place, "x", box.x) || !set(place, "y", box.y)) return false;
    if (blank->sprite || blank->mask || object->outline == PSI_POLYLINE) return true;
    if (sized && (!set(place, "w", box.w) || !set(place, "h", box.h))) return false;
    if (object->outline == PSI_TILE_OBJECT && sized)
        return take_picture(place, object, offset, box);
    const bool upright = object->place.ux * object->place.uy == 0;
    if (object->outline == PSI_RECTANGLE && upright)
        return !object->art_in_level || set(place, "visible", false);
    first_shape first = {place, false};
    return psi_trace_object(place->map, object, psi_affine_at(offset.x - box.x, offset.y - box.y),
                            take_mask, &first);
}

enum { WARNING_SIZE = 800 };
#define IN_EDITION_2 " (known in edition 2)"

/* No more are kept than a warning could show. */
bool psi_map_note_name(psi_map *map, psi_names *names, const char *name) {
    return names->list.count == WARNING_SIZE / 2 || psi_names_add(names, name, &map->error) >= 0;
}

/* The member `speed` of a class property `jump` sets the field jump_speed, or else the field speed.
 * But a class that holds some other place must not move the object there. */
static const psi_variable *field_for(const psi_kind *kind, const char *property) {
    static const char *const geometry[] = {"x", "y", "w", "h", "cx", "cy", NULL};
    if (strchr(property, '[')) return psi_variable_named(kind, property, NULL); /* a list's item */
    char joined[PSI_PROPERTY_NAME_SIZE];
    snprintf(joined, sizeof joined, "%s", property);
    for (char *dot = joined; (dot = strchr(dot, '.')) != NULL;) *dot = '_';
    const psi_variable *variable = psi_variable_named(kind, joined, NULL);
    const char *member = psi_member_name(property);
    if (!variable && member != property && psi_find_word(geometry, member) < 0)
        variable = psi_variable_named(kind, member, NULL);
    return variable;
}

static bool set_property(placer *place, const psi_placing *it, const psi_kind *kind,
                         const char *name, const json_t *json);

/* The items of a list set the fields NAME[0], NAME[1] and so on. */
static bool set_items(placer *place, const psi_placing *it, const psi_kind *kind, const char *name,
                      const json_t *list) {
    json_t *items = psi_map_new_properties(place->map);
    bool ok = items != NULL;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        char numbered[PSI_PROPERTY_NAME_SIZE];
        snprintf(numbered, sizeof numbered, "%.100s[%zu]", name, i);
        ok = psi_map_set_property(place->map, items, numbered, json_array_get(list, i));
    }
    const char *key = NULL;
    json_t *item = NULL;
    json_object_foreach(items, key, item) { ok = ok && set_property(place, it, kind, key, item); }
    return ok;
}

static bool set_property(placer *place, const psi_placing *it, const psi_kind *kind,
                         const char *name, const json_t *json) {
    ps_error *error = &place->map->error;
    if (!psi_map_charge_memory(place->map, 4 * PSI_MEMBER_BYTES)) return false;
    const psi_variable *variable = field_for(kind, name);
    const bool too_new = variable && variable->late && !psi_map_has_edition(place->map, 2);
    const bool refers = variable && variable->type == PSI_ID;
    if ((!variable || refers) && psi_is_linked(it, kind, name)) return true;
    if (json_is_array(json) && psi_map_has_edition(place->map, 2)) {
        if (!variable && psi_takes_items(kind, name)) return set_items(place, it, kind, name, json);
        if (variable && !json_array_size(json) && variable->type != PSI_TEXT) return true;
        if (variable && !(json = psi_list_as_one(place->map, variable, name, json))) return false;
    }
    if (refers && !too_new) return psi_refer_by_property(it, variable, json);
    if (!variable || too_new) {
        char both[220];
        snprintf(both, sizeof both, "%.90s.%.90s%s", kind->name, name, too_new ? IN_EDITION_2 : "");
        return psi_is_trait(name) ||
               psi_map_note_name(place->map, &place->map->unknown_properties, both);
    }
    char buffer[PSI_NUMBER_SIZE];
    const char *text = psi_value_text(variable, json, buffer);
    if (!text)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the property '%.100s' is not a plain value", name);
    psi_value value;
    ps_error fault;
    if (!psi_parse_value(place->assets, variable, text, &value, &fault))
        return PSI_FAIL(error, fault.status, "the property %.100s: %.800s", name, fault.cause);
    return psi_assign(place->assets, place->room, variable, value, error);
}

/* Its properties may have scaled or turned it. */
static bool pay_for_shape(placer *place) {
    const psi_room *room = place->room;
    const ps_instance self =
        psi_placed_instance(room, &room->placements.items[room->placements.count - 1]);
    return psi_spend_on_instance(&place->map->painting, place->assets, &self, &place->shapes,
                                 &place->map->error);
}

/* An object whose class is no type, and that refers into another level, is most likely a door. */
static bool guess_doorway(placer *place, const psi_placing *it) {
    psi_map *map = place->map;
    const psi_kind *kind = psi_kind_of(place->assets, &ps_doorway_type);
    const psi_map_link *link = psi_link_elsewhere(it);
    if (!link || !kind || !map->in_world || !psi_map_has_edition(map, 2))
        return psi_map_note_name(place->map, &map->unknown_classes, it->object->class_name);
    return psi_map_note_name(place->map, &map->doorways, it->object->class_name) &&
           psi_place(place->assets, place->room, kind, NULL, &map->error) &&
           set(place, "x", it->box.x) && set(place, "y", it->box.y) &&
           set(place, "w", psi_clamp(it->box.w, 1, PS_MAX_MASK_SIDE)) &&
           set(place, "h", psi_clamp(it->box.h, 1, PS_MAX_MASK_SIDE)) &&
           psi_refer_by_link(it, psi_variable_named(kind, "destination", NULL), link);
}

/* A polyline that spawns is its instance's `path`, unless a property names another. */
static bool follow_own_line(const psi_placing *it, const psi_kind *kind) {
    const psi_variable *path = psi_variable_named(kind, "path", NULL);
    if (it->object->outline != PSI_POLYLINE || !path || path->type != PSI_ID ||
        !psi_map_has_edition(it->map, 2))
        return true;
    return psi_assign(it->assets, it->room, path, (psi_value){.number = it->reference},
                      &it->map->error);
}

static bool spawn(placer *place, const psi_placing *it, const psi_kind *kind) {
    const psi_map_object *object = it->object;
    if (!place_named(place, kind, object->name)) return false;
    psi_own_placement(it);
    if (!set_geometry(place, kind, object, it->offset) || !follow_own_line(it, kind) ||
        !psi_refer_by_links(it, kind))
        return false;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object->properties, key, value) {
        if (!set_property(place, it, kind, key, value)) return false;
    }
    return pay_for_shape(place);
}

static bool place_object(placer *place, const psi_map_layer *layer, psi_map_object *object) {
    if (!*object->class_name && !object->properties) return true; /* an LDtk tile */
    const psi_affine offset = psi_affine_at(layer->art.offset.x, layer->art.offset.y);
    psi_placing it = {
        place->map, place->assets, place->room, object, offset, box_of(object, offset), 0};
    if (!psi_define_object(&it)) return false;
    if (!*object->class_name) return true;
    if (!psi_map_charge_memory(place->map, 512)) return false;
    const psi_kind *kind = psi_kind_named(place->assets, object->class_name, NULL);
    if (!kind)
        return psi_refer_by_links(&it, NULL) &&
               (object->traits.material > 0 || guess_doorway(place, &it));
    if (kind->late && !psi_map_has_edition(place->map, 2)) {
        char name[200];
        snprintf(name, sizeof name, "%.100s" IN_EDITION_2, object->class_name);
        return psi_map_note_name(place->map, &place->map->unknown_classes, name);
    }
    object->spawned = true;
    return spawn(place, &it, kind);
}

/* JSON has no lines to point at, so there the object is named. */
static bool blame_object(psi_map *map, const psi_map_object *object) {
    psi_node_blame(object->source);
    const ps_error inner = map->error;
    if (!inner.line && inner.status != PS_ERROR_MEMORY)
        psi_set_error(&map->error, inner.status, "the object '%.100s' at %d, %d: %.850s",
                      *object->name ? object->name : object->class_name, ps_round(object->place.x),
                      ps_round(object->place.y), inner.cause);
    return psi_fail_at(&map->error, inner.file, inner.line);
}

static int from_the_top(const void *a, const void *b) {
    const psi_map_object *left = *(const psi_map_object *const *)a,
                         *right = *(const psi_map_object *const *)b;
    if (left->order != right->order) return left->order < right->order ? -1 : 1;
    return (left > right) - (left < right);
}

static bool stamp_the_rest(psi_map *map, psi_map_layer *layer) {
    const psi_map_object **order = psi_alloc(layer->objects.count, sizeof(void *), &map->error);
    if (!order) return false;
    for (size_t i = 0; i < layer->objects.count; i++) order[i] = &layer->objects.items[i];
    if (layer->top_down) qsort(order, layer->objects.count, sizeof(void *), from_the_top);
    bool ok = true;
    for (size_t i = 0; ok && i < layer->objects.count; i++) {
        const psi_map_object *object = order[i];
        if (object->outline != PSI_TILE_OBJECT || object->spawned || !object->alpha) continue;
        const psi_stamp stamp = {(object->cell & PSI_CELL_TILE) - 1, psi_object_square(object),
                                 object->alpha};
        ok = PSI_PUSH(layer->art.stamps, stamp, &map->error);
    }
    free(order);
    return ok;
}

static void warn_once(const psi_map *map, const char *message, psi_names *names) {
    char list[WARNING_SIZE] = "";
    for (size_t i = 0, used = 0; i < names->list.count; i++, used = strlen(list))
        snprintf(list + used, sizeof list - used, "%s%.100s", i ? ", " : "", names->list.items[i]);
    if (strlen(list) == sizeof list - 1) memcpy(list + sizeof list - 4, "...", 4);
    if (names->list.count && map->error.status == PS_OK) psi_map_warn(map, "%s: %s", message, list);
    psi_names_free(names);
}

bool psi_map_place(psi_map *map, ps_assets *assets, psi_room *room) {
    placer place = {
        .map = map, .assets = assets, .room = room, .name_counts = psi_map_new_properties(map)};
    bool ok = place.name_counts && psi_draw_text_objects(map, assets) &&
              psi_describe_tiles(map, assets) && psi_find_map_materials(map, assets) &&
              psi_spawn_cells(map, assets);
    for (size_t i = 0; ok && i < map->layers.count; i++) {
        psi_map_layer *layer = &map->layers.items[i];
        for (size_t j = 0; ok && j < layer->objects.count; j++)
            ok = place_object(&place, layer, &layer->objects.items[j]) ||
                 blame_object(map, &layer->objects.items[j]);
        ok = ok && stamp_the_rest(map, layer);
    }
    psi_names_free(&place.shapes);
    if (!ok || !psi_note_player_hints(map, assets, room))
        return psi_fail_at(&map->error, map->path, 0);
    return map->in_world || psi_map_finish(map, assets, room->number);
}

bool psi_map_finish(psi_map *map, ps_assets *assets, int32_t first_room) {
    if (!psi_resolve_references(map, assets, first_room)) return false;
    warn_once(map, "unknown classes, which spawn nothing", &map->unknown_classes);
    warn_once(map, "properties that are not fields", &map->unknown_properties);
    warn_once(map, "unknown materials, which do nothing", &map->unknown_materials);
    warn_once(map,
              "unknown classes that refer into other levels are doorways (press up) until a type "
              "has their name",
              &map->doorways);
    return true;
}
