/* An object is found by a key: an LDtk iid, or "ROOM/" and then an id or a name. */
#include "level/references.h"
#include "base/number.h"

#include <math.h>
#include <stdlib.h>

enum { KEY_SIZE = 512 };

static const char *key_in_room(const psi_placing *it, const char *word, char key[KEY_SIZE]) {
    snprintf(key, KEY_SIZE, "%.250s/%.250s", it->assets->room_names.list.items[it->room->number],
             word);
    return key;
}

static const char *as_text(const json_t *value, char buffer[PSI_NUMBER_SIZE]) {
    return json_is_number(value) ? psi_format_number(json_number_value(value), buffer)
                                 : json_string_value(value);
}

static bool is_number(const char *word) { return !word[strspn(word, "0123456789")]; }

/* `line` is where the path's points come from, in the layer's pixels after `place`. */
static bool give_path(const psi_placing *it, int32_t reference, psi_map_link line,
                      psi_affine place) {
    psi_editor_object *object = &it->assets->objects.items[reference - 1];
    ps_vec *points = psi_map_charge_memory(it->map, (int64_t)(line.point_count * sizeof(ps_vec)))
                         ? psi_alloc(line.point_count + 1, sizeof *points, &it->map->error)
                         : NULL;
    if (!points) return false;
    const ps_rect box = object->box;
    points[0] = (ps_vec){box.x + box.w / 2.0, box.y + box.h / 2.0};
    for (size_t i = 0; i < line.point_count; i++) {
        const ps_vec at = psi_affine_apply(place, it->map->points.items[line.first_point + i]);
        points[i] = (ps_vec){psi_within(at.x, PS_MAX_COORD), psi_within(at.y, PS_MAX_COORD)};
    }
    object->path =
        (ps_path){points, line.point_count ? line.point_count : 1,
                  line.field ? psi_affine_apply(place, line.start) : points[0], line.closed};
    return true;
}

/* A key that was only referred to so far has its object already. */
static int32_t add_object(const psi_placing *it, const char *id, const char *key) {
    ps_assets *assets = it->assets;
    int32_t reference = key ? psi_object_keyed(assets, key) : 0;
    if (!reference || assets->objects.items[reference - 1].room >= 0)
        reference = psi_add_object(assets, id, &it->map->error);
    if (!reference || (key && !psi_key_object(assets, key, reference, &it->map->error))) return 0;
    psi_editor_object *object = &assets->objects.items[reference - 1];
    psi_value kept = {.text = id};
    if (!psi_keep_text(assets, &kept, &it->map->error)) return 0;
    *object = (psi_editor_object){kept.text, it->room->number, -1, .box = it->box};
    return reference;
}

/* Of two objects with one name, the first has it. */
static bool key_by_name(const psi_placing *it) {
    char key[KEY_SIZE];
    if (is_number(it->object->name)) return true;
    const int32_t old = psi_object_keyed(it->assets, key_in_room(it, it->object->name, key));
    psi_editor_object *holder = old ? &it->assets->objects.items[old - 1] : NULL;
    if (holder && holder->room == it->room->number) return true;
    if (holder && holder->room < 0) holder->same_as = it->reference;
    return psi_key_object(it->assets, key, it->reference, &it->map->error);
}

bool psi_define_object(psi_placing *it) {
    const psi_map_object *object = it->object;
    char number[PSI_NUMBER_SIZE], key[KEY_SIZE];
    const char *iid = psi_get_text(object->source, "iid", NULL);
    const char *id =
        object->id ? object->id : as_text(psi_member(object->source, "id").json, number);
    if (!object->properties || !(id || iid)) return true;
    it->reference = object->id || !iid ? add_object(it, id, key_in_room(it, id, key))
                                       : add_object(it, iid, iid);
    const psi_map_link line = {.first_point = object->first_point,
                               .point_count = object->point_count,
                               .closed = object->outline == PSI_POLYGON};
    return it->reference &&
           give_path(it, it->reference, line, psi_affine_then(object->place, it->offset)) &&
           key_by_name(it);
}

void psi_own_placement(const psi_placing *it) {
    psi_placement *placement = &it->room->placements.items[it->room->placements.count - 1];
    placement->object = it->reference;
    if (it->reference) it->assets->objects.items[it->reference - 1].placement = placement->number;
}

static bool assign(const psi_placing *it, const psi_variable *field, int32_t reference) {
    it->room->has_references = true;
    return psi_assign(it->assets, it->room, field, (psi_value){.number = reference},
                      &it->map->error);
}

/* With no field, the reference is only checked. */
static bool note(const psi_placing *it, const psi_variable *field, const char *property,
                 const char *key, bool elsewhere) {
    psi_map *map = it->map;
    psi_value kept = {.text = key}, name = {.text = property};
    if (!psi_map_charge_memory(map, (int64_t)(2 * sizeof(psi_map_reference) + strlen(key))) ||
        !psi_keep_text(it->assets, &kept, &map->error) ||
        !psi_keep_text(it->assets, &name, &map->error) || (field && !assign(it, field, 0)))
        return false;
    const psi_map_reference reference = {.key = kept.text,
                                         .property = name.text,
                                         .holder = *it->object->name ? it->object->name
                                                                     : it->object->class_name,
                                         .holder_reference = it->reference,
                                         .source = it->object->source,
                                         .room = it->room,
                                         .assignment = field ? it->room->assignments.count : 0,
                                         .elsewhere = elsewhere};
    return PSI_PUSH(map->references, reference, &map->error);
}

bool psi_refer_by_property(const psi_placing *it, const psi_variable *field, const json_t *value) {
    char number[PSI_NUMBER_SIZE], key[KEY_SIZE];
    const char *text = as_text(value, number);
    if (!text || !*text || strcmp(text, "0") == 0) return true; /* Tiled's "no object" */
    const bool elsewhere = strchr(text, '/') != NULL;
    return note(it, field, field->name, elsewhere ? text : key_in_room(it, text, key), elsewhere);
}

bool psi_refer_by_link(const psi_placing *it, const psi_variable *field, const psi_map_link *link) {
    if (link->target) return note(it, field, link->field, link->target, link->elsewhere);
    char id[KEY_SIZE];
    snprintf(id, sizeof id, "%.250s.%.250s",
             it->reference ? it->assets->objects.items[it->reference - 1].id : "", link->field);
    const int32_t reference = add_object(it, id, NULL);
    if (!reference || !give_path(it, reference, *link, it->offset)) return false;
    psi_editor_object *object = &it->assets->objects.items[reference - 1];
    const ps_vec last = object->path.points[object->path.count - 1];
    object->box = (ps_rect){psi_floor(last.x), psi_floor(last.y), 0, 0};
    return assign(it, field, reference);
}

/* The items of a list go to the fields NAME[0], NAME[1] and so on. NAME alone takes the first. */
static const psi_variable *field_for(const psi_placing *it, const psi_kind *kind,
                                     const psi_map_link *link) {
    char name[PSI_PROPERTY_NAME_SIZE];
    snprintf(name, sizeof name, "%.200s[%d]", link->field, link->item);
    const psi_variable *field = kind ? psi_variable_named(kind, name, NULL) : NULL;
    if (kind && !field && !link->item) field = psi_variable_named(kind, link->field, NULL);
    return field && field->type == PSI_ID && (!field->late || psi_map_has_edition(it->map, 2))
               ? field
               : NULL;
}

static const psi_map_link *link_of(const psi_placing *it, size_t index) {
    return &it->map->links.items[it->object->first_link + index];
}

bool psi_refer_by_links(const psi_placing *it, const psi_kind *kind) {
    for (size_t i = 0; i < it->object->link_count; i++) {
        const psi_map_link *link = link_of(it, i);
        const psi_variable *field = field_for(it, kind, link);
        const bool checked = link->target && psi_map_has_edition(it->map, 2);
        if ((field || checked) && !psi_refer_by_link(it, field, link)) return false;
    }
    return true;
}

bool psi_is_linked(const psi_placing *it, const psi_kind *kind, const char *property) {
    const size_t length = strcspn(property, ".");
    bool linked = false;
    for (size_t i = 0; i < it->object->link_count; i++) {
        const psi_map_link *link = link_of(it, i);
        if (strncmp(link->field, property, length) != 0 || link->field[length]) continue;
        if (!field_for(it, kind, link)) return false;
        linked = true;
    }
    return linked;
}

const psi_map_link *psi_link_elsewhere(const psi_placing *it) {
    for (size_t i = 0; i < it->object->link_count; i++)
        if (link_of(it, i)->elsewhere) return link_of(it, i);
    return NULL;
}

/* An error; but edition 1 opened such a map, so there it is a warning. */
static bool report_broken(psi_map *map, const ps_assets *assets, const psi_map_reference *broken) {
    const psi_editor_object *holder =
        psi_object_referred_to(assets, (ps_id)broken->holder_reference);
    const char *room = assets->room_names.list.items[broken->room->number];
    const char *slash = broken->elsewhere ? NULL : strrchr(broken->key, '/');
    ps_error fault;
    psi_set_error(&fault, PS_ERROR_INPUT,
                  "%s%.100s%sthe object '%.100s' (id %.100s): its '%.100s' refers to the object "
                  "%.200s, which does not exist",
                  map->in_world ? "the level '" : "", map->in_world ? room : "",
                  map->in_world ? "': " : "", broken->holder, holder ? holder->id : "unknown",
                  broken->property, slash ? slash + 1 : broken->key);
    if (map->in_world || psi_map_has_edition(map, 2))
        return PSI_NODE_FAIL(broken->source, fault.status, "%s", fault.cause);
    psi_map_warn(map, "%s", fault.cause);
    return true;
}

bool psi_resolve_references(psi_map *map, ps_assets *assets, int32_t first_room) {
    for (size_t i = 0; i < map->references.count; i++) {
        const psi_map_reference *it = &map->references.items[i];
        int32_t target = psi_object_keyed(assets, it->key);
        /* A level that is a room by itself may refer to one that becomes a room later. */
        const bool open = it->elsewhere && !map->in_world;
        if (open && !target && it->assignment) {
            target = psi_add_object(assets, it->key, &map->error);
            if (!target || !psi_key_object(assets, it->key, target, &map->error)) return false;
        }
        if (!open && (!target || assets->objects.items[target - 1].room < first_room)) {
            if (!report_broken(map, assets, it)) return false;
        } else if (it->assignment) {
            it->room->assignments.items[it->assignment - 1].value.number = target;
        }
    }
    map->references.count = 0;
    return true;
}
