/* Changing a tile. Only the pixels of the old tile and the new one change in the terrain, so a crater
 * next door stays, and so does what another layer has in the same place. */
#include "physics/terrain.h"
#include "world/rooms/tiles.h"

#include <stdlib.h>

enum { MAX_CHANGES = 1 << 20 };

bool psi_copy_tile_changes(psi_tile_changes *to, const psi_tile_changes *from, ps_error *error) {
    psi_forget_tile_changes(to);
    if (!from->list.count) return true;
    if (!PSI_RESERVE(to->list, from->list.count, error)) return false;
    memcpy(to->list.items, from->list.items, from->list.count * sizeof *to->list.items);
    to->list.count = from->list.count;
    if (from->shown) to->shown = ps_terrain_copy(from->shown, error);
    return to->shown || !from->shown;
}

void psi_forget_tile_changes(psi_tile_changes *changes) {
    ps_terrain_destroy(changes->shown);
    changes->shown = NULL;
    changes->list.count = 0;
}

void psi_free_tile_changes(psi_tile_changes *changes) {
    psi_forget_tile_changes(changes);
    free(changes->list.items);
}

uint64_t psi_tile_changes_hash(const psi_tile_changes *changes) {
    uint64_t hash = 0;
    for (size_t i = 0; i < changes->list.count; i++) {
        const psi_tile_change *it = &changes->list.items[i];
        hash = psi_mix(psi_mix(hash, (uint64_t)it->grid),
                       (uint64_t)(uint32_t)it->column << 32 | (uint32_t)it->row);
        hash = psi_mix(hash, (uint64_t)it->content.cell << 32 | (uint32_t)it->content.value);
    }
    return hash;
}

static bool choose_value(const psi_grid *grid, ps_tile tile, int32_t *value, ps_error *error) {
    psi_suggestion guess = {.wanted = tile.class_name};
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

static bool choose(const psi_room *room, const psi_grid *grid, ps_tile tile,
                   psi_cell_content *content, ps_error *error) {
    const bool named = tile.class_name && *tile.class_name;
    if (!tile.value && !tile.tileset && !named) return true;
    if (grid->values && !tile.value && !named)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the layer '%.100s' is an IntGrid, and takes a value",
                        grid->name);
    if (grid->values) return choose_value(grid, tile, &content->value, error);
    if (!tile.tileset && !named)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the layer '%.100s' is no IntGrid, and has no values",
                        grid->name);
    if (!(tile.tileset ? choose_by_id(room, tile, &content->cell, error)
                       : choose_by_class(&room->tiles, tile.class_name, &content->cell, error)))
        return false;
    content->cell |= (tile.flip_x ? PSI_FLIP_X : 0) | (tile.flip_y ? PSI_FLIP_Y : 0) |
                     (tile.flip_diagonal ? PSI_FLIP_DIAGONAL : 0);
    return true;
}

/* The editor's rules are not run in play. A value takes the art of the cell nearby that has it, and
 * whose neighbours are most like its own. */
static void find_model(const ps_world *world, psi_tile_change *change) {
    enum { REACH = 64, PERFECT = 4 * 4 + 4 };
    const psi_grid *grid = &psi_tiles_now(world)->grids.items[change->grid];
    int32_t around[9], best = -1;
    for (int32_t i = 0; i < 9; i++)
        around[i] =
            psi_content_now(world, change->grid, change->column + i % 3 - 1, change->row + i / 3 - 1)
                .value;
    const ps_rect area = psi_rect_clip(
        grid->patches->area, psi_rect_grow((ps_rect){change->column, change->row, 1, 1}, REACH, REACH));
    for (int32_t at = 0; at < area.w * area.h && best < PERFECT; at++) {
        const int32_t column = area.x + at % area.w, row = area.y + at / area.w;
        const psi_cell_content model = psi_grid_content(grid, column, row);
        if (model.value != change->content.value) continue;
        int32_t score = 0;
        for (int32_t i = 0; i < 9; i++)
            if (i != 4 &&
                psi_grid_content(grid, column + i % 3 - 1, row + i / 3 - 1).value == around[i])
                score += i % 2 ? 4 : 1; /* the sides count for more than the corners */
        if (score <= best) continue;
        best = score;
        change->content.cell = model.cell;
        change->has_model = true;
        change->model_column = column;
        change->model_row = row;
    }
}

static bool keep_change(psi_tile_changes *changes, psi_tile_change change, bool is_new,
                        bool as_in_map, ps_error *error) {
    const size_t at = psi_find_change(changes, change.grid, change.column, change.row);
    if (is_new && changes->list.count == MAX_CHANGES)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a room is limited to %d changed tiles", MAX_CHANGES);
    if (!PSI_RESERVE(changes->list, changes->list.count + 1, error)) return false;
    psi_tile_change *place = changes->list.items + at;
    const size_t after = changes->list.count - at - !is_new;
    memmove(place + !as_in_map, place + !is_new, after * sizeof *place);
    if (!as_in_map) *place = change;
    changes->list.count = at + !as_in_map + after;
    return true;
}

/* Pictures of the part of the terrain that a change can reach. */
typedef struct {
    ps_terrain *old, *new; /* of the one cell */
    ps_terrain *all;       /* of the whole map, with the change */
} repaint;

static int32_t reach_of(const psi_room *room, const psi_grid *grid, uint32_t cell) {
    const psi_tile_sheet *sheet = psi_sheet_of(&room->tiles, cell);
    const int32_t side = psi_max(grid->cell_w, grid->cell_h);
    if (!sheet || sheet->image) return sheet ? psi_max(sheet->size - grid->cell_w, 0) : 0;
    const ps_rect art = room->scenery.tiles.items[(cell & PSI_CELL_TILE) - 1].cell;
    /* A shape may stick out of its tile. */
    return psi_max(psi_max(art.w, art.h), side) + psi_max(psi_abs(art.x), psi_abs(art.y));
}

static bool paint_cell(const psi_room *room, int32_t grid, psi_cell_content content, int32_t column,
                       int32_t row, ps_terrain *terrain, ps_error *error) {
    return (!content.cell && !content.value) ||
           room->tiles.paint(&room->tiles, &room->scenery, &room->tiles.grids.items[grid], content,
                             column, row, terrain, error);
}

static bool paint_all(const ps_world *world, ps_terrain *terrain, ps_error *error) {
    const psi_room *room = psi_room_now(world);
    const ps_rect area =
        psi_rect_grow(terrain->bounds, room->scenery.overhang, room->scenery.overhang);
    bool ok = psi_terrain_overlay(terrain, terrain->bounds, room->tiles.fixed, 0, 0, error);
    for (int32_t i = 0; (size_t)i < room->tiles.grids.count; i++) {
        const psi_grid *grid = &room->tiles.grids.items[i];
        const int64_t left = (int64_t)area.x - grid->x, top = (int64_t)area.y - grid->y;
        for (int32_t row = psi_cell_index(top, grid->cell_h);
             ok && row <= psi_cell_index(top + area.h - 1, grid->cell_h); row++)
            for (int32_t column = psi_cell_index(left, grid->cell_w);
                 ok && column <= psi_cell_index(left + area.w - 1, grid->cell_w); column++)
                ok = paint_cell(room, i, psi_content_now(world, i, column, row), column, row,
                                terrain, error);
    }
    return ok;
}

/* Takes the lowest run of set bits out of a word, as rows of a column whose top is `y`. */
static ps_shape take_run(uint64_t *bits, int32_t x, int32_t y) {
    const int32_t first = psi_lowest_bit(*bits);
    const uint64_t rest = ~(*bits >> first);
    const int32_t length = rest ? psi_lowest_bit(rest) : 64;
    *bits &= ~psi_bits(first, first + length);
    return ps_shape_rect(x, y + first, 1, length);
}

static bool apply_column(const repaint *it, ps_terrain *terrain, bool adds, int32_t x, int32_t y,
                         ps_error *error) {
    bool ok = true;
    for (int32_t plane = 0; plane < PSI_SHAPE_PLANES; plane++) {
        const uint32_t planes = 1U << plane;
        if (!((it->old->present | it->new->present) & planes)) continue;
        uint64_t added = adds ? psi_terrain_column(it->new, planes, x, y) : 0;
        uint64_t gone = psi_terrain_column(it->old, planes, x, y) &
                        (adds ? ~psi_terrain_column(it->all, planes, x, y) : UINT64_MAX);
        while (ok && gone) ok = ps_terrain_erase(terrain, (ps_plane)plane, take_run(&gone, x, y), error);
        while (ok && added)
            ok = ps_terrain_fill(terrain, (ps_plane)plane, take_run(&added, x, y), error);
    }
    uint64_t painted = psi_terrain_column(it->old, PSI_MATERIAL_PLANES, x, y) |
                       psi_terrain_column(it->new, PSI_MATERIAL_PLANES, x, y);
    for (; ok && painted; painted &= painted - 1) {
        const int32_t row = y + psi_lowest_bit(painted);
        const ps_material_id material = adds ? ps_terrain_material(it->all, x, row) : 0;
        if (material != ps_terrain_material(terrain, x, row))
            ok = ps_terrain_paint(terrain, material, ps_shape_rect(x, row, 1, 1), error);
    }
    return ok;
}

static bool apply(const repaint *it, ps_terrain *terrain, bool adds, ps_error *error) {
    const ps_rect area = it->all->bounds;
    for (int32_t y = area.y; y < area.y + area.h; y += PSI_CHUNK)
        for (int32_t x = area.x; x < area.x + area.w; x++)
            if (!apply_column(it, terrain, adds, x, y, error)) return false;
    return true;
}

/* A value with no art to copy is left out of what the art shows, and so is drawn plainly. */
static bool change_terrain(ps_world *world, const psi_tile_change *change, psi_cell_content old,
                           ps_error *error) {
    const psi_room *room = psi_room_now(world);
    const psi_grid *grid = &room->tiles.grids.items[change->grid];
    const int32_t reach =
        psi_max(reach_of(room, grid, old.cell), reach_of(room, grid, change->content.cell));
    const ps_rect area =
        psi_rect_clip(psi_rect_grow(psi_cell_rect(grid, change->column, change->row), reach, reach),
                      psi_room_bounds(room));
    const repaint it = {ps_terrain_create(area, error), ps_terrain_create(area, error),
                        ps_terrain_create(area, error)};
    if (room->bare && !world->tiles.shown) world->tiles.shown = ps_terrain_copy(room->bare, error);
    const bool has_art = !change->content.value || change->has_model;
    const bool ok =
        it.old && it.new && it.all && (world->tiles.shown || !room->bare) &&
        paint_cell(room, change->grid, old, change->column, change->row, it.old, error) &&
        paint_cell(room, change->grid, change->content, change->column, change->row, it.new, error) &&
        paint_all(world, it.all, error) && apply(&it, world->terrain, true, error) &&
        (!room->bare || apply(&it, world->tiles.shown, has_art, error));
    ps_terrain_destroy(it.old);
    ps_terrain_destroy(it.new);
    ps_terrain_destroy(it.all);
    return ok;
}

static int32_t grid_to_change(ps_world *world, const char *layer, int32_t x, int32_t y) {
    if (layer) return psi_grid_named(world, layer);
    const psi_tiles *tiles = psi_tiles_now(world);
    int32_t grid = psi_first_grid_at(world, x, y);
    for (int32_t i = (int32_t)tiles->grids.count; grid < 0 && i-- > 0;)
        if (tiles->grids.items[i].collides) grid = i;
    if (grid < 0)
        psi_set_error(psi_error_slot(world), PS_ERROR_INPUT,
                      "this room has no tile layer that collides; name the one to change");
    return grid;
}

void ps_set_tile(ps_world *world, const char *layer, int32_t x, int32_t y, ps_tile tile) {
    if (!psi_may_change(world, "ps_set_tile") || world->error.status != PS_OK) return;
    const psi_room *room = psi_room_now(world);
    psi_tile_change change = {.grid = grid_to_change(world, layer, x, y)};
    const psi_grid *grid = change.grid < 0 ? NULL : &room->tiles.grids.items[change.grid];
    if (!grid || !choose(room, grid, tile, &change.content, &world->error) ||
        !psi_rect_has(psi_room_bounds(room), x, y))
        return;
    change.column = psi_cell_index((int64_t)x - grid->x, grid->cell_w);
    change.row = psi_cell_index((int64_t)y - grid->y, grid->cell_h);
    const psi_cell_content old = psi_content_now(world, change.grid, change.column, change.row),
                           first = psi_grid_content(grid, change.column, change.row);
    if (grid->values ? old.value == change.content.value : old.cell == change.content.cell) return;
    const bool as_in_map =
        grid->values ? first.value == change.content.value : first.cell == change.content.cell;
    if (change.content.value && !as_in_map) find_model(world, &change);
    change.has_model |= as_in_map;
    const bool is_new = !psi_change_at(world, change.grid, change.column, change.row);
    if (keep_change(&world->tiles, change, is_new, as_in_map, &world->error))
        change_terrain(world, &change, old, &world->error);
}
