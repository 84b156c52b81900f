/* Stands in for level/ in a course that names no map and no image, which then needs no library. */
#include "level/images.h"
#include "level/map.h"
#include "level/world/world.h"

static bool refuse(ps_error *error) {
    return PSI_FAIL(error, PS_ERROR_USAGE, "this page was built without the map readers");
}

bool psi_is_map_file(const char *path) { return (void)path, false; }

bool psi_is_world_file(const char *path) { return (void)path, false; }

/* The program that wrote the page has checked it. */
bool psi_check_edition(int32_t edition, ps_error *error) {
    return (void)edition, (void)error, true;
}

bool psi_map_read(psi_map *map, const char *path, const ps_level_options *options) {
    return (void)path, (void)options, refuse(&map->error);
}

bool psi_map_place(psi_map *map, ps_assets *assets, psi_room *room) {
    return (void)assets, (void)room, refuse(&map->error);
}

bool psi_map_paint(psi_map *map, ps_terrain *terrain) { return (void)terrain, refuse(&map->error); }

bool psi_map_give_art(psi_map *map, psi_room *room) { return (void)room, refuse(&map->error); }

void psi_map_free(psi_map *map) { (void)map; }

psi_room *psi_load_world(ps_assets *assets, const char *path, const ps_level_options *options,
                         psi_room *first, ps_error *error) {
    return (void)assets, (void)path, (void)options, (void)first, refuse(error), NULL;
}

/* NOLINTBEGIN(readability-non-const-parameter): it is declared so */
bool psi_load_image_within(const char *path, const ps_level_options *options, psi_image *image,
                           int64_t *memory, ps_error *error) {
    return (void)path, (void)options, (void)image, (void)memory, refuse(error);
}
/* NOLINTEND(readability-non-const-parameter) */
