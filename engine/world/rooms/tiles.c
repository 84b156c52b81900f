/* Asking for tiles. */
#include "world/rooms/tiles.h"
#include "base/number.h"
#include "physics/mask.h"

static bool comes_before(const psi_tile_change *it, int32_t grid, int32_t column, int32_t row) {
    if (it->grid != grid) return it->grid < grid;
    return it->row != row ? it->row < row : it->column < column;
}

size_t psi_find_change(const psi_tile_changes *changes, int32_t grid, int32_t column, int32_t row) {
    size_t low = 0, high = changes->list.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (comes_before(&changes->list.items[middle], grid, column, row))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const psi_tile_change *psi_change_at(const ps_world *world, int32_t grid, int32_t column,
                                     int32_t row) {
    const size_t at = psi_find_change(&world->tiles, grid, column, row);
    const psi_tile_change *it = at < world->tiles.list.count ? &world->tiles.list.items[at] : NULL;
    return it && it->grid == grid && it->column == column && it->row == row ? it : NULL;
}

psi_cell_content psi_content_now(const ps_world *world, int32_t grid, int32_t column, int32_t row) {
    const psi_tile_change *change = psi_change_at(world, grid, column, row);
    return change ? change->content
                  : psi_grid_content(&psi_tiles_now(world)->grids.items[grid], column, row);
}

int32_t psi_grid_named(ps_world *world, const char *name) {
    const psi_tiles *tiles = psi_tiles_now(world);
    for (size_t i = tiles->grids.count; i-- > 0;)
        if (psi_same_word(tiles->grids.items[i].name, name)) return (int32_t)i;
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

static ps_tile tile_in(const ps_world *world, int32_t number, int32_t column, int32_t row) {
    const psi_tiles *tiles = psi_tiles_now(world);
    const psi_grid *grid = &tiles->grids.items[number];
    const psi_cell_content it = psi_content_now(world, number, column, row);
    const psi_tile_sheet *sheet = psi_sheet_of(tiles, it.cell);
    const psi_tile_facts *facts = psi_facts_of(tiles, it.cell);
    const psi_grid_value *value = psi_value_in(grid, it.value);
    return (ps_tile){
        /* An IntGrid's rules put art in its empty cells too. */
        .found = grid->values ? it.value != 0 : it.cell != 0,
        .layer = grid->name,
        .cell = psi_cell_rect(grid, column, row),
        .class_name = value && *value->name ? value->name
                      : facts               ? facts->class_name
                                            : "",
        .value = it.value,
        .tileset = sheet ? sheet->name : NULL,
        .id = sheet ? (int32_t)((it.cell & PSI_CELL_TILE) - 1 - sheet->first) : 0,
        .flip_x = it.cell & PSI_FLIP_X,
        .flip_y = it.cell & PSI_FLIP_Y,
        .flip_diagonal = it.cell & PSI_FLIP_DIAGONAL,
    };
}

static ps_tile tile_at(const ps_world *world, int32_t number, int32_t x, int32_t y) {
    const psi_grid *grid = &psi_tiles_now(world)->grids.items[number];
    const ps_tile tile =
        tile_in(world, number, psi_cell_index((int64_t)psi_coord(x) - grid->x, grid->cell_w),
                psi_cell_index((int64_t)psi_coord(y) - grid->y, grid->cell_h));
    return tile.found ? tile : (ps_tile){.layer = tile.layer, .cell = tile.cell, .class_name = ""};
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
    const psi_grid *grid = &psi_tiles_now(world)->grids.items[number];
    const ps_rect box = psi_rect_at(it->mask->box, it->x, it->y);
    const int64_t left = (int64_t)box.x - grid->x, top = (int64_t)box.y - grid->y;
    const int32_t last_column = psi_cell_index(left + box.w - 1, grid->cell_w),
                  last_row = psi_cell_index(top + box.h - 1, grid->cell_h);
    for (int32_t row = psi_cell_index(top, grid->cell_h); box.w && row <= last_row; row++) {
        for (int32_t column = psi_cell_index(left, grid->cell_w); column <= last_column; column++) {
            const ps_tile tile = tile_in(world, number, column, row);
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
    for (; grid >= 0; grid = layer ? -1 : next_grid(psi_tiles_now(world), grid))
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
