/* Decides which layers of a map collide. */
#include "level/map.h"
#include "level/words.h"

#include <string.h>

static void list_layers(const psi_map *map, char *text, size_t size) {
    snprintf(text, size, "%s", map->layers.count ? "" : "(none)");
    for (size_t i = 0, used = 0; i < map->layers.count; i++, used = strlen(text))
        snprintf(text + used, size - used, "%s'%.60s'", i ? ", " : "", map->layers.items[i].name);
}

static bool choose_named(psi_map *map, const char *name) {
    bool found = false;
    psi_suggestion guess = {.wanted = name};
    for (size_t i = 0; i < map->layers.count; i++) {
        psi_map_layer *layer = &map->layers.items[i];
        if (psi_same_word(layer->name, name)) found = layer->chosen = true;
        psi_suggest(&guess, layer->name);
    }
    if (found) return true;
    psi_set_unknown(&guess, "layer", &map->error);
    const size_t used = strlen(map->error.cause);
    char layers[600];
    list_layers(map, layers, sizeof layers);
    snprintf(map->error.cause + used, sizeof map->error.cause - used, " (the layers are %s)",
             layers);
    return false;
}

enum { NAME_SIZE = 256 };

/* Takes the next name from a list with commas. False at its end. */
static bool next_name(const char **list, char name[NAME_SIZE]) {
    const char *start = *list + strspn(*list, ", ");
    size_t length = strcspn(start, ",");
    *list = start + length;
    while (length && start[length - 1] == ' ') length--;
    snprintf(name, NAME_SIZE, "%.*s", (int)length, start);
    return length > 0;
}

static bool has_usual_name(const psi_map_layer *layer) {
    static const char *const usual[] = {"solid",  "collision", "collisions", "walls",
                                        "ground", "terrain",   "platforms",  NULL};
    return psi_find_word(usual, layer->name) >= 0;
}

bool psi_is_chosen_itself(const psi_map *map, const psi_map_layer *layer) {
    const char *list = map->options.solid;
    if (!list) return layer->traits.collides > 0 || has_usual_name(layer);
    for (char name[NAME_SIZE]; next_name(&list, name);)
        if (psi_same_word(name, layer->name)) return true;
    return false;
}

/* Adds the layers that the map marks, and those in a chosen group. */
static void choose_by_map(psi_map *map) {
    const bool listed = map->options.solid != NULL;
    bool any = false;
    for (size_t i = 0; i < map->layers.count; i++) {
        psi_map_layer *layer = &map->layers.items[i];
        const bool in_chosen = layer->group >= 0 && map->layers.items[layer->group].chosen;
        const bool by_map = !listed && psi_is_chosen_itself(map, layer);
        /* A backdrop that happens to be in a solid group is not a wall. */
        const bool inherits = in_chosen && !layer->whole_image;
        layer->chosen |= (by_map || inherits) && layer->traits.collides != 0 && !layer->floor;
        any |= layer->chosen;
        layer->chosen |= !listed && layer->traits.oneway > 0 && layer->traits.collides != 0;
    }
    map->by_tile = !any && !listed;
    for (size_t i = 0; map->by_tile && i < map->layers.count; i++)
        map->layers.items[i].chosen |= map->layers.items[i].grid;
}

static bool is_empty(const psi_map_layer *layer) {
    return !layer->art.patches.count && !layer->objects.count && !layer->whole_image;
}

/* The names of the chosen layers that have something in them, as --solid takes them. */
static void list_chosen(const psi_map *map, char *text, size_t size) {
    *text = '\0';
    for (size_t i = 0, used = 0; i < map->layers.count; i++, used = strlen(text))
        if (map->layers.items[i].chosen && !is_empty(&map->layers.items[i]))
            snprintf(text + used, size - used, "%s%.60s", used ? "," : "",
                     map->layers.items[i].name);
}

static const char *quote_for(const char *names) { return strchr(names, ' ') ? "\"" : ""; }

static void guess_floors(psi_map *map) {
    char before[400];
    list_chosen(map, before, sizeof before);
    if (!psi_find_floors(map)) return;
    for (size_t i = 0; i < map->layers.count; i++) map->layers.items[i].chosen = false;
    choose_by_map(map);
    if (map->scenery.viewpoint == PSI_FROM_ABOVE) return; /* then it was no guess */
    psi_map_warn(map,
                 "'%s' fills the room, so it is taken for a floor seen from above, which is not "
                 "solid; --solid %s%s%s, or solid= in a scene, makes it solid",
                 map->scenery.floor, quote_for(before), before, quote_for(before));
}

static bool says_it_collides(psi_traits traits) { return traits.collides > 0 || traits.oneway > 0; }

static bool marks_any_solid(const psi_map *map) {
    for (size_t i = 0; i < map->tiles.count; i++)
        if (map->tiles.items[i].shape_count || says_it_collides(map->tiles.items[i].traits))
            return true;
    for (size_t i = 0; i < map->layers.count; i++) {
        const psi_map_layer *layer = &map->layers.items[i];
        if (layer->chosen) return true;
        for (size_t j = 0; j < layer->objects.count; j++)
            if (says_it_collides(layer->objects.items[j].traits)) return true;
    }
    return false;
}

/* Such as "Collision Layer" or "stone_walls", but not "Wall decoration". */
static bool has_likely_name(const psi_map_layer *layer) {
    static const char *const likely[] = {
        "solid",  "solids",   "collision", "collisions", "collider",  "colliders", "collidable",
        "wall",   "walls",    "ground",    "terrain",    "platform",  "platforms", "floor",
        "floors", "blocking", "blocks",    "obstacle",   "obstacles", NULL};
    static const char *const unlikely[] = {
        "back",   "background", "bg",          "fore",   "foreground", "fg",      "decor",
        "deco",   "decoration", "decorations", "detail", "details",    "shadow",  "shadows",
        "moving", "no",         "non",         "not",    "enemy",      "enemies", NULL};
    return psi_has_listed_word(layer->name, likely) && !psi_has_listed_word(layer->name, unlikely);
}

/* Where nothing at all would be solid. */
static void guess_by_names(psi_map *map) {
    char names[400];
    for (size_t i = 0; i < map->layers.count; i++) {
        psi_map_layer *layer = &map->layers.items[i];
        layer->chosen = has_likely_name(layer) && layer->traits.collides != 0 && !layer->floor &&
                        !layer->whole_image && !is_empty(layer);
    }
    list_chosen(map, names, sizeof names);
    if (!*names) return;
    psi_map_warn(map,
                 "no layer is marked as solid, so going by names it is %s%s%s; --solid LAYER, or "
                 "solid=LAYER in a scene, chooses another",
                 quote_for(names), names, quote_for(names));
}

bool psi_choose_solids(psi_map *map) {
    const char *list = map->options.solid;
    for (char name[NAME_SIZE]; list && next_name(&list, name);)
        if (!choose_named(map, name)) return false;
    choose_by_map(map);
    if (!psi_map_has_edition(map, 2)) return true;
    if (map->scenery.viewpoint != PSI_FROM_THE_SIDE) guess_floors(map);
    if (map->by_tile && !marks_any_solid(map)) guess_by_names(map);
    return map->error.status == PS_OK;
}

void psi_warn_nothing_solid(const psi_map *map) {
    char layers[600];
    list_layers(map, layers, sizeof layers);
    psi_map_warn(
        map,
        "nothing is solid. The layers are %s. Choose with --solid LAYER, or solid=LAYER in a "
        "scene, or give a layer a true 'solid' property",
        layers);
}
