/* The list of cells that have changed, and ps_set_tile. */
#include "physics/terrain.h"
#include "world/rooms/tiles.h"

#include <stdlib.h>

enum { MAX_CHANGES = 1 << 18 };

bool psi_copy_tile_changes(psi_tile_changes *to, const psi_tile_changes *from, ps_error *error) {
    ps_terrain_destroy(to->shown);
    to->shown = NULL;
    to->list.count = 0;
    if (!PSI_RESERVE(to->list, from->list.count, error)) return false;
    to->list.count = from->list.count;
    if (from->list.count)
        memcpy(to->list.items, from->list.items, from->list.count * sizeof *to->list.items);
    if (from->shown) to->shown = ps_terrain_copy(from->shown, error);
    return to->shown || !from->shown;
}

void psi_free_tile_changes(psi_tile_changes *changes) {
    ps_terrain_destroy(changes->shown);
    free(changes->list.items);
}

static uint64_t mix_pair(uint64_t hash, uint32_t high, uint32_t low) {
    return psi_mix(hash, (uint64_t)high << 32 | low);
}

uint64_t psi_tile_changes_hash(const psi_tile_changes *changes) {
    uint64_t hash = 0;
    for (size_t i = 0; i < changes->list.count; i++) {
        const psi_tile_change *it = &changes->list.items[i];
        hash =
            mix_pair(hash, (uint32_t)it->at.room + 1, (uint32_t)it->at.grid * 2 + it->remembered);
        hash = mix_pair(hash, (uint32_t)it->at.column, (uint32_t)it->at.row);
        hash = mix_pair(hash, it->content.cell, (uint32_t)it->content.value);
    }
    return hash;
}

static bool choose_value(const psi_tile_grid *grid, ps_tile tile, int32_t *value, ps_error *error) {
    psi_suggestion guess = {.wanted = tile.value ? "" : tile.class_name};
    for (size_t i = 0; i < grid->legend.count; i++) {
        const psi_grid_value *it = &grid->legend.items[i];
        *value = it->value;
        if (tile.value ? tile.value == it->value : psi_same_word(tile.class_name, it->name))
            return true;
        if (!tile.value) psi_suggest(&guess, it->name);
    }
    if (tile.value)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the layer '%.100s' has no value %d", grid->name,
                        tile.value);
    psi_set_unknown(&guess, "IntGrid value", error);
    return false;
}

static bool choose_by_class(const psi_tiles *tiles, const char *name, uint32_t *cell,
                            ps_error *error) {
    psi_suggestion guess = {.wanted = name};
    for (size_t i = 0; i < tiles->facts.count; i++) {
        *cell = tiles->facts.items[i].tile + 1;
        if (psi_same_word(tiles->facts.items[i].class_name, name)) return true;
        psi_suggest(&guess, tiles->facts.items[i].class_name);
    }
    psi_set_unknown(&guess, "class of tile", error);
    return false;
}

static bool choose_by_id(const psi_room *room, ps_tile tile, uint32_t *cell, ps_error *error) {
    const psi_tile_sheet *sheet = psi_sheet_named(&room->tiles, tile.tileset);
    if (!sheet)
        return PSI_FAIL(error, PS_ERROR_INPUT, "this room's map has no tileset '%.100s'",
                        tile.tileset);
    *cell = sheet->first + (uint32_t)tile.id + 1;
    return ((uint32_t)tile.id < sheet->count &&
            (sheet->image || room->scenery.tiles.items[*cell - 1].image)) ||
           PSI_FAIL(error, PS_ERROR_INPUT, "the tileset '%.100s' has no tile %d", sheet->name,
                    tile.id);
}

bool psi_choose_tile(const ps_assets *assets, psi_tile_change *change, ps_tile tile,
                     ps_error *error) {
    const psi_room *room = assets->rooms.items[change->at.room];
    const psi_tile_grid *grid = psi_grid_of(assets, change->at);
    psi_cell_content *content = &change->content;
    const bool named = tile.class_name && *tile.class_name;
    change->remembered = tile.remembered;
    if (!tile.value && !tile.tileset && !named) return true;
    if (grid->values && !tile.value && !named)
        return PSI_FAIL(error, PS_ERROR_INPUT,
                        "the layer '%.100s' is an IntGrid, and takes a value", grid->name);
    if (grid->values) return choose_value(grid, tile, &content->value, error);
    if (!tile.tileset && !named)
        return PSI_FAIL(error, PS_ERROR_INPUT,
                        "the layer '%.100s' is no IntGrid, and has no values", grid->name);
    if (!(tile.tileset ? choose_by_id(room, tile, &content->cell, error)
                       : choose_by_class(&room->tiles, tile.class_name, &content->cell, error)))
        return false;
    content->cell |= (tile.flip_x ? PSI_FLIP_X : 0) | (tile.flip_y ? PSI_FLIP_Y : 0) |
                     (tile.flip_diagonal ? PSI_FLIP_DIAGONAL : 0);
    return true;
}

static int32_t value_in_map(const psi_tile_grid *grid, int32_t column, int32_t row) {
    const ps_rect area = grid->patches->area;
    return psi_rect_has(area, column, row)
               ? grid->values[(size_t)row * (size_t)area.w + (size_t)column]
               : 0;
}

/* The editor's rules are not run in play. A value takes the art of the cell nearby that has it, and
 * whose neighbours are most like its own. */
void psi_find_model(const ps_assets *assets, const psi_tile_list *list, psi_tile_change *change) {
    enum { REACH = 64, PERFECT = 4 * 4 + 4 };
    const psi_room_cell at = change->at;
    const psi_tile_grid *grid = psi_grid_of(assets, at);
    if (!change->content.value) return;
    int32_t around[9], best = -1;
    for (int32_t i = 0; i < 9; i++)
        around[i] = psi_content_with(assets, list,
                                     (psi_room_cell){at.room, at.grid, at.row + i / 3 - 1,
                                                     at.column + i % 3 - 1})
                        .value;
    const ps_rect area = psi_rect_clip(
        grid->patches->area, psi_rect_grow((ps_rect){at.column, at.row, 1, 1}, REACH, REACH));
    for (int32_t n = 0; n < area.w * area.h && best < PERFECT; n++) {
        const int32_t column = area.x + n % area.w, row = area.y + n / area.w;
        if (value_in_map(grid, column, row) != change->content.value) continue;
        int32_t score = 0;
        for (int32_t i = 0; i < 9; i++)
            if (i != 4 && value_in_map(grid, column + i % 3 - 1, row + i / 3 - 1) == around[i])
                score += i % 2 ? 4 : 1; /* the sides count for more than the corners */
        if (score <= best) continue;
        best = score;
        change->content.cell = psi_grid_content(grid, column, row).cell;
        change->has_model = true;
        change->model_column = column;
        change->model_row = row;
    }
}

static bool same_content(const psi_tile_grid *grid, psi_cell_content a, psi_cell_content b) {
    return grid->values ? a.value == b.value : a.cell == b.cell;
}

bool psi_keep_change(const ps_assets *assets, psi_tile_list *list, psi_tile_change change,
                     ps_error *error) {
    const psi_room_cell at = change.at;
    const psi_tile_grid *grid = psi_grid_of(assets, at);
    const size_t place = psi_find_change(list, at), old = psi_change_at(list, at) != NULL;
    /* An auto layer's cell that is set no longer follows its IntGrid. */
    const size_t kept =
        grid->source >= 0 ||
        !same_content(grid, change.content, psi_grid_content(grid, at.column, at.row));
    if (list->count - old + kept > MAX_CHANGES)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a world is limited to %d changed tiles",
                        MAX_CHANGES);
    if (!PSI_RESERVE(*list, list->count + 1, error)) return false;
    const size_t after = list->count - place - old;
    memmove(list->items + place + kept, list->items + place + old, after * sizeof change);
    if (kept) list->items[place] = change;
    list->count = place + kept + after;
    return true;
}

static int32_t grid_to_change(ps_world *world, const char *layer, int32_t x, int32_t y) {
    const psi_tiles *tiles = psi_tiles_now(world);
    int32_t grid = layer ? psi_grid_named(world, layer) : psi_first_grid_at(world, x, y);
    for (int32_t i = (int32_t)tiles->grids.count; !layer && grid < 0 && i-- > 0;)
        if (tiles->grids.items[i].collides) grid = i;
    if (grid < 0 && layer)
        psi_set_error(psi_error_slot(world), PS_ERROR_INPUT,
                      "the room '%.100s' has no tile layer '%.100s'", ps_room_name(world), layer);
    else if (grid < 0)
        psi_set_error(psi_error_slot(world), PS_ERROR_INPUT,
                      "this room has no tile layer that collides; name the one to change");
    return grid;
}

/* The changes that a cell's pixels depend on: in any layer, its own and those above and below. */
static bool copy_near(ps_world *world, psi_room_cell cell, psi_tile_list *copy) {
    for (int32_t i = 0; (size_t)i < 3 * psi_tiles_now(world)->grids.count; i++) {
        const psi_tile_change *change =
            psi_change_at(&world->tiles.list,
                          (psi_room_cell){cell.room, i / 3, cell.row + i % 3 - 1, cell.column});
        if (change && !PSI_PUSH(*copy, *change, &world->error)) return false;
    }
    return true;
}

void ps_set_tile(ps_world *world, const char *layer, int32_t x, int32_t y, ps_tile tile) {
    if (!psi_may_change(world, "ps_set_tile") || world->error.status != PS_OK) return;
    const int32_t grid = grid_to_change(world, layer, x, y);
    if (grid < 0) return;
    const ps_assets *assets = world->assets;
    psi_tile_list *list = &world->tiles.list;
    psi_tile_change change = {.at = psi_cell_at(world, grid, x, y)};
    if (!psi_choose_tile(assets, &change, tile, &world->error) ||
        !psi_rect_has(ps_room_bounds(world), x, y))
        return;
    psi_tile_list before = {0};
    const bool ok = copy_near(world, change.at, &before);
    const psi_tile_change *old = psi_change_at(&before, change.at);
    const bool same = same_content(psi_grid_of(assets, change.at), change.content,
                                   psi_content_with(assets, list, change.at));
    if (same && old) change = *old;
    if (!same) psi_find_model(assets, list, &change);
    change.remembered = tile.remembered;
    if (ok && (old || !same) && psi_keep_change(assets, list, change, &world->error) && !same)
        psi_repaint_cell(world, change.at, &before);
    free(before.items);
}
