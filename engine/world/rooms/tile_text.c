/* Remembered tiles, as words of a saved game:
 *
 *     *ROOM=LAYER=COLUMN=ROW=VALUE
 *     *ROOM=LAYER=COLUMN=ROW=ID=FLIPS=TILESET
 *
 * The first is an IntGrid's cell, or with 0 an empty one of any layer. */
#include "base/number.h"
#include "world/rooms/rooms.h"
#include "world/rooms/tiles.h"

enum { ROOM, LAYER, COLUMN, ROW, NUMBER, FLIPS, TILESET, PARTS };
enum { FLIP_SHIFT = 29 };

void psi_write_tiles(psi_text *text, const ps_assets *assets, const psi_tile_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const psi_tile_change *it = &list->items[i];
        if (!it->remembered) continue;
        const uint32_t cell = it->content.value ? 0 : it->content.cell;
        const psi_tile_sheet *sheet = psi_sheet_of(&assets->rooms.items[it->at.room]->tiles, cell);
        psi_text_add(text, " *");
        psi_add_saved_name(text, assets->room_names.list.items[it->at.room]);
        psi_text_add(text, "=");
        psi_add_saved_name(text, psi_grid_of(assets, it->at)->name);
        psi_text_add(text, "=%d=%d=%d", it->at.column, it->at.row,
                     sheet ? (int32_t)((cell & PSI_CELL_TILE) - 1 - sheet->first)
                           : it->content.value);
        if (!sheet) continue;
        psi_text_add(text, "=%d=", (int32_t)(cell >> FLIP_SHIFT));
        psi_add_saved_name(text, sheet->name);
    }
}

static size_t split(char *word, char *parts[PARTS]) {
    size_t count = 0;
    for (char *next = word; next && count < PARTS; count++) {
        parts[count] = next;
        next = strchr(next, '=');
        if (next) *next++ = '\0';
        psi_read_saved_name(parts[count]);
    }
    return count;
}

static bool is_in_room(const ps_assets *assets, psi_room_cell at) {
    const psi_tile_grid *grid = psi_grid_of(assets, at);
    const ps_rect room = psi_room_bounds(assets->rooms.items[at.room]);
    const int64_t x = grid->x + (int64_t)at.column * grid->cell_w - room.x,
                  y = grid->y + (int64_t)at.row * grid->cell_h - room.y;
    return x > -grid->cell_w && x < room.w && y > -grid->cell_h && y < room.h;
}

bool psi_read_tile(const ps_assets *assets, char *word, psi_tile_list *list, ps_error *error) {
    char *parts[PARTS] = {0};
    int32_t numbers[PARTS] = {0};
    const size_t count = split(word, parts);
    if (count != NUMBER + 1 && count != PARTS) return true;
    for (size_t i = COLUMN; i < count && i < TILESET; i++)
        if (!psi_parse_int(parts[i], "", -PS_MAX_COORD, PS_MAX_COORD, &numbers[i], NULL))
            return true;
    psi_room_cell at = {psi_names_find(&assets->room_names, parts[ROOM]), -1, numbers[ROW],
                        numbers[COLUMN]};
    if (at.room >= 0) at.grid = psi_find_grid(&assets->rooms.items[at.room]->tiles, parts[LAYER]);
    const uint32_t flips = (uint32_t)numbers[FLIPS] << FLIP_SHIFT;
    const ps_tile tile = {.value = parts[TILESET] ? 0 : numbers[NUMBER],
                          .tileset = parts[TILESET],
                          .id = numbers[NUMBER],
                          .flip_x = flips & PSI_FLIP_X,
                          .flip_y = flips & PSI_FLIP_Y,
                          .flip_diagonal = flips & PSI_FLIP_DIAGONAL,
                          .remembered = true};
    psi_tile_change change = {.at = at};
    return at.grid < 0 || !is_in_room(assets, at) ||
           !psi_choose_tile(assets, &change, tile, NULL) ||
           psi_keep_change(assets, list, change, error);
}

static bool same_remembered(const psi_tile_list *old, const psi_tile_list *new) {
    size_t count = 0;
    for (size_t i = 0; i < old->count; i++) {
        const psi_tile_change *a = &old->items[i];
        if (!a->remembered) continue;
        if (count == new->count) return false;
        const psi_tile_change *b = &new->items[count++];
        if (psi_compare_cells(a->at, b->at) || a->content.value != b->content.value ||
            (!a->content.value && a->content.cell != b->content.cell))
            return false;
    }
    return count == new->count;
}

bool psi_replace_tiles(ps_world *world, psi_tile_list *list) {
    const psi_tile_list old = world->tiles.list;
    if (same_remembered(&old, list)) return false;
    for (size_t i = 0; i < list->count; i++) psi_find_model(world->assets, list, &list->items[i]);
    world->tiles.list = *list;
    *list = old;
    return true;
}
