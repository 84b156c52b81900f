/* Asking for tiles. */
#include "world/rooms/tiles.h"
#include "base/number.h"
#include "physics/mask.h"

int psi_compare_cells(psi_room_cell a, psi_room_cell b) {
    if (a.room != b.room) return a.room < b.room ? -1 : 1;
    if (a.grid != b.grid) return a.grid < b.grid ? -1 : 1;
    if (a.row != b.row) return a.row < b.row ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}

size_t psi_find_change(const psi_tile_list *list, psi_room_cell at) {
    size_t low = 0, high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (psi_compare_cells(list->items[middle].at, at) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const psi_tile_change *psi_change_at(const psi_tile_list *list, psi_room_cell at) {
    const size_t i = psi_find_change(list, at);
    return i < list->count && !psi_compare_cells(list->items[i].at, at) ? &list->items[i] : NULL;
}

psi_cell_content psi_content_with(const ps_assets *assets, const psi_tile_list *list,
                                  psi_room_cell at) {
    const psi_tile_grid *grid = psi_grid_of(assets, at);
    const psi_tile_change *change = psi_change_at(list, at);
    if (change) return change->content;
    if (grid->source >= 0)
        change = psi_change_at(list, (psi_room_cell){at.room, grid->source, at.row, at.column});
    if (!change) return psi_grid_content(grid, at.column, at.row);
    return change->has_model ? psi_grid_content(grid, change->model_column, change->model_row)
                             : (psi_cell_content){0};
}

psi_room_cell psi_cell_at(const ps_world *world, int32_t grid, int32_t x, int32_t y) {
    const psi_tile_grid *it = &psi_tiles_now(world)->grids.items[grid];
    return (psi_room_cell){world->state.room, grid,
                           psi_cell_index((int64_t)psi_coord(y) - it->y, it->cell_h),
                           psi_cell_index((int64_t)psi_coord(x) - it->x, it->cell_w)};
}

int32_t psi_grid_named(ps_world *world, const char *name) {
    const psi_tiles *tiles = psi_tiles_now(world);
    const int32_t grid = psi_find_grid(tiles, name);
    if (grid >= 0) return grid;
    for (size_t i = 0; i < world->assets->rooms.count; i++)
        if (psi_find_grid(&world->assets->rooms.items[i]->tiles, name) >= 0) return -1;
    psi_suggestion guess = {.wanted = name};
    for (size_t i = 0; i < tiles->grids.count; i++) psi_suggest(&guess, tiles->grids.items[i].name);
    psi_set_unknown(&guess, "tile layer", psi_error_slot(world));
    return -1;
}

/* The layer to look in after `last`, or with -1 first: those that collide, then the rest. */
static int32_t next_grid(const psi_tiles *tiles, int32_t last) {
    const int32_t count = (int32_t)tiles->grids.count;
    const bool colliding = last < 0 || tiles->grids.items[last].collides;
    for (int32_t i = last < 0 ? count : last; i-- > 0;)
        if (tiles->grids.items[i].collides == colliding) return i;
    for (int32_t i = count; colliding && i-- > 0;)
        if (!tiles->grids.items[i].collides) return i;
    return -1;
}

static ps_tile tile_in(const ps_world *world, psi_room_cell at) {
    const psi_tiles *tiles = psi_tiles_now(world);
    const psi_tile_grid *grid = &tiles->grids.items[at.grid];
    const psi_cell_content it = psi_content_with(world->assets, &world->tiles.list, at);
    const psi_tile_change *change = psi_change_at(&world->tiles.list, at);
    ps_tile tile = {.layer = grid->name,
                    .cell = psi_cell_rect(grid, at.column, at.row),
                    .class_name = "",
                    .remembered = change && change->remembered};
    /* An IntGrid's rules put art in its empty cells too. */
    if (grid->values ? !it.value : !it.cell) return tile;
    const psi_tile_sheet *sheet = psi_sheet_of(tiles, it.cell);
    const psi_tile_facts *facts = psi_facts_of(tiles, it.cell);
    const psi_grid_value *value = psi_value_in(grid, it.value);
    tile.found = true;
    if (facts) tile.class_name = facts->class_name;
    if (value && *value->name) tile.class_name = value->name;
    tile.value = it.value;
    if (!sheet) return tile;
    tile.tileset = sheet->name;
    tile.id = (int32_t)((it.cell & PSI_CELL_TILE) - 1 - sheet->first);
    tile.flip_x = it.cell & PSI_FLIP_X;
    tile.flip_y = it.cell & PSI_FLIP_Y;
    tile.flip_diagonal = it.cell & PSI_FLIP_DIAGONAL;
    return tile;
}

static ps_tile tile_at(const ps_world *world, int32_t grid, int32_t x, int32_t y) {
    return tile_in(world, psi_cell_at(world, grid, x, y));
}

int32_t psi_first_grid_at(const ps_world *world, int32_t x, int32_t y) {
    int32_t grid = next_grid(psi_tiles_now(world), -1);
    while (grid >= 0 && !tile_at(world, grid, x, y).found)
        grid = next_grid(psi_tiles_now(world), grid);
    return grid;
}

ps_tile ps_tile_at(ps_world *world, const char *layer, int32_t x, int32_t y) {
    const int32_t grid = layer ? psi_grid_named(world, layer) : psi_first_grid_at(world, x, y);
    return grid < 0 ? (ps_tile){.class_name = ""} : tile_at(world, grid, x, y);
}

typedef struct {
    const ps_mask *mask;
    int32_t x, y;
    ps_tile *tiles;
    size_t count, capacity;
} tile_search;

static void search_grid(const ps_world *world, int32_t number, tile_search *it) {
    const psi_tile_grid *grid = &psi_tiles_now(world)->grids.items[number];
    const ps_rect box = psi_rect_at(it->mask->box, it->x, it->y);
    const int64_t left = (int64_t)box.x - grid->x, top = (int64_t)box.y - grid->y;
    const int32_t last_column = psi_cell_index(left + box.w - 1, grid->cell_w),
                  last_row = psi_cell_index(top + box.h - 1, grid->cell_h);
    for (int32_t row = psi_cell_index(top, grid->cell_h); box.w && row <= last_row; row++) {
        for (int32_t column = psi_cell_index(left, grid->cell_w); column <= last_column; column++) {
            const ps_tile tile =
                tile_in(world, (psi_room_cell){world->state.room, number, row, column});
            const ps_mask cell = psi_box_mask((ps_rect){0, 0, grid->cell_w, grid->cell_h});
            if (!tile.found ||
                !ps_masks_meet(it->mask, it->x, it->y, &cell, tile.cell.x, tile.cell.y))
                continue;
            if (it->count < it->capacity) it->tiles[it->count] = tile;
            it->count++;
        }
    }
}

size_t ps_tiles_under(ps_world *world, const char *layer, const ps_mask *mask, int32_t x, int32_t y,
                      ps_tile *tiles, size_t capacity) {
    tile_search search = {mask, psi_coord(x), psi_coord(y), tiles, 0, capacity};
    int32_t grid = layer ? psi_grid_named(world, layer) : next_grid(psi_tiles_now(world), -1);
    for (; mask && grid >= 0; grid = layer ? -1 : next_grid(psi_tiles_now(world), grid))
        search_grid(world, grid, &search);
    return search.count;
}

const char *ps_tile_property(const ps_world *world, ps_tile tile, const char *name) {
    const psi_tiles *tiles = psi_tiles_now(world);
    const psi_tile_sheet *sheet = tile.tileset ? psi_sheet_named(tiles, tile.tileset) : NULL;
    const psi_tile_facts *facts = sheet && (uint32_t)tile.id < sheet->count
                                      ? psi_facts_of(tiles, sheet->first + (uint32_t)tile.id + 1)
                                      : NULL;
    for (size_t i = 0; facts && i < facts->property_count; i++) {
        const psi_tile_property *property = &tiles->properties.items[facts->first_property + i];
        if (psi_same_word(property->name, name)) return property->value;
    }
    return NULL;
}

double ps_tile_number(const ps_world *world, ps_tile tile, const char *name, double fallback) {
    static const char *const truths[] = {"false", "true", NULL};
    const char *text = ps_tile_property(world, tile, name);
    double number = 0;
    if (text && psi_find_word(truths, text) >= 0) return psi_find_word(truths, text);
    return text && psi_parse_number(text, &number, NULL) ? number : fallback;
}
