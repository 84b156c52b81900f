/* What a changed tile does to the terrain. Only the pixels of the old tile and the new one change,
 * so a crater next door stays, and so does what another layer has in the same place. */
#include "physics/terrain.h"
#include "world/rooms/tiles.h"

/* Pictures of the part of a room that a change can reach. */
typedef struct {
    ps_terrain *old, *new; /* of the one cell */
    ps_terrain *all;       /* of the whole map, with the change */
    int32_t dx, dy;        /* from that room to the present one */
} repaint;

/* How far a tile's pixels may lie outside its cell. */
static int32_t reach_of(const psi_room *room, const psi_tile_grid *grid, uint32_t cell) {
    const psi_tile_sheet *sheet = psi_sheet_of(&room->tiles, cell);
    const int32_t side = psi_max(grid->cell_w, grid->cell_h);
    if (!sheet || sheet->image) return sheet ? psi_max(sheet->size - grid->cell_w, 0) : 0;
    const ps_rect art = room->scenery.tiles.items[(cell & PSI_CELL_TILE) - 1].cell;
    /* A shape may stick out of its tile. */
    return psi_max(psi_max(art.w, art.h), side) + psi_max(psi_abs(art.x), psi_abs(art.y));
}

static bool paint_cell(ps_world *world, const psi_tile_list *changes, psi_room_cell at,
                       ps_terrain *terrain) {
    const psi_room *room = world->assets->rooms.items[at.room];
    const psi_cell_content content = psi_content_with(world->assets, changes, at);
    const psi_room_cell above = {at.room, at.grid, at.row - 1, at.column};
    const bool covered =
        content.value && psi_content_with(world->assets, changes, above).value == content.value;
    return (!content.cell && !content.value) ||
           room->tiles.paint(&room->tiles, &room->scenery, psi_grid_of(world->assets, at), content,
                             at.column, at.row, covered, terrain, psi_error_slot(world));
}

/* Whether a grid changes with another: it is that one, or an auto layer made from it. */
static bool follows(const psi_room *room, int32_t grid, int32_t leader) {
    return grid == leader || room->tiles.grids.items[grid].source == leader;
}

static bool paint_all(ps_world *world, const psi_room *room, ps_terrain *terrain) {
    const ps_rect area =
        psi_rect_grow(terrain->bounds, room->scenery.overhang, room->scenery.overhang);
    bool ok = psi_terrain_overlay(terrain, terrain->bounds, room->tiles.fixed, 0, 0,
                                  psi_error_slot(world));
    for (psi_room_cell at = {.room = room->number}; (size_t)at.grid < room->tiles.grids.count;
         at.grid++) {
        const psi_tile_grid *grid = &room->tiles.grids.items[at.grid];
        const int64_t left = (int64_t)area.x - grid->x, top = (int64_t)area.y - grid->y;
        for (at.row = psi_cell_index(top, grid->cell_h);
             ok && at.row <= psi_cell_index(top + area.h - 1, grid->cell_h); at.row++)
            for (at.column = psi_cell_index(left, grid->cell_w);
                 ok && at.column <= psi_cell_index(left + area.w - 1, grid->cell_w); at.column++)
                ok = paint_cell(world, &world->tiles.list, at, terrain);
    }
    return ok;
}

enum { MATERIAL_BITS = PSI_PLANES - PSI_SHAPE_PLANES };

/* What is done to 64 pixels of one column. */
typedef struct {
    uint64_t gone[PSI_SHAPE_PLANES], added[PSI_SHAPE_PLANES];
    uint64_t painted, material[MATERIAL_BITS];
} column_edit;

static column_edit edit_at(const repaint *it, int32_t x, int32_t y) {
    column_edit edit = {.painted = psi_terrain_column(it->old, PSI_MATERIAL_PLANES, x, y) |
                                   psi_terrain_column(it->new, PSI_MATERIAL_PLANES, x, y)};
    for (uint32_t planes = (it->old->present | it->new->present) & ~PSI_MATERIAL_PLANES; planes;
         planes &= planes - 1) {
        const int32_t plane = psi_lowest_bit(planes);
        edit.added[plane] = psi_terrain_column(it->new, 1U << plane, x, y);
        edit.gone[plane] = psi_terrain_column(it->old, 1U << plane, x, y) &
                           ~psi_terrain_column(it->all, 1U << plane, x, y);
    }
    for (int32_t bit = 0; edit.painted && bit < MATERIAL_BITS; bit++)
        edit.material[bit] = psi_terrain_column(it->all, 1U << (PSI_SHAPE_PLANES + bit), x, y);
    return edit;
}

/* Takes the lowest run of set bits out of a word, as rows of a strip. */
static ps_shape take_run(uint64_t *bits, ps_rect strip) {
    const int32_t first = psi_lowest_bit(*bits);
    const uint64_t rest = ~(*bits >> first);
    const int32_t length = rest ? psi_lowest_bit(rest) : 64;
    *bits &= ~psi_bits(first, first + length);
    return ps_shape_rect(strip.x, strip.y + first, strip.w, length);
}

static bool apply(column_edit edit, ps_rect strip, ps_terrain *terrain, ps_error *error) {
    bool ok = true;
    for (int32_t i = 0; i < PSI_SHAPE_PLANES; i++) {
        while (ok && edit.gone[i])
            ok = ps_terrain_erase(terrain, (ps_plane)i, take_run(&edit.gone[i], strip), error);
        while (ok && edit.added[i])
            ok = ps_terrain_fill(terrain, (ps_plane)i, take_run(&edit.added[i], strip), error);
    }
    while (ok && edit.painted) {
        const int32_t row = psi_lowest_bit(edit.painted);
        uint64_t alike = edit.painted, material = 0;
        for (int32_t bit = 0; bit < MATERIAL_BITS; bit++) {
            const uint64_t set = edit.material[bit] >> row & 1;
            alike &= set ? edit.material[bit] : ~edit.material[bit];
            material |= set << bit;
        }
        edit.painted &= ~alike;
        while (ok && alike)
            ok =
                ps_terrain_paint(terrain, (ps_material_id)material, take_run(&alike, strip), error);
    }
    return ok;
}

/* Columns that are alike go together, so a square tile is one rectangle. */
static bool apply_all(ps_world *world, const repaint *it) {
    const ps_rect area = it->all->bounds;
    ps_error *error = psi_error_slot(world);
    for (int32_t y = area.y; y < area.y + area.h; y += PSI_CHUNK) {
        column_edit edit = edit_at(it, area.x, y);
        for (int32_t first = area.x, x = first + 1; x <= area.x + area.w; x++) {
            const column_edit next = edit_at(it, x, y); /* past the end it is empty */
            if (memcmp(&next, &edit, sizeof edit) == 0) continue;
            const ps_rect strip = {first + it->dx, y + it->dy, x - first, PSI_CHUNK};
            if (!apply(edit, strip, world->terrain, error) ||
                (world->tiles.shown && !apply(edit, strip, world->tiles.shown, error)))
                return false;
            edit = next;
            first = x;
        }
    }
    return true;
}

/* A pile of one-way cells has only its top, so such a cell changes with the one above it. */
static bool is_over_oneway(const ps_world *world, psi_room_cell at) {
    at.row++;
    const psi_grid_value *value =
        psi_value_in(psi_grid_of(world->assets, at),
                     psi_content_with(world->assets, &world->tiles.list, at).value);
    return value && value->oneway;
}

static ps_rect area_of(const ps_world *world, psi_room_cell at, const psi_tile_list *before) {
    const psi_room *room = world->assets->rooms.items[at.room];
    const int32_t changed = at.grid;
    ps_rect area = psi_cell_rect(psi_grid_of(world->assets, at), at.column, at.row);
    if (is_over_oneway(world, at)) area.h *= 2;
    for (at.grid = 0; (size_t)at.grid < room->tiles.grids.count; at.grid++) {
        if (!follows(room, at.grid, changed)) continue;
        const psi_tile_grid *grid = psi_grid_of(world->assets, at);
        const int32_t reach = psi_max(
            reach_of(room, grid, psi_content_with(world->assets, before, at).cell),
            reach_of(room, grid, psi_content_with(world->assets, &world->tiles.list, at).cell));
        area = psi_rect_around(area,
                               psi_rect_grow(psi_cell_rect(grid, at.column, at.row), reach, reach));
    }
    return psi_rect_clip(area, psi_room_bounds(room));
}

bool psi_repaint_cell(ps_world *world, psi_room_cell at, const psi_tile_list *before) {
    const psi_room *now = psi_room_now(world), *room = world->assets->rooms.items[at.room];
    const int32_t dx = room->x - now->x, dy = room->y - now->y, changed = at.grid;
    const ps_rect area =
        psi_rect_clip(area_of(world, at, before), psi_rect_at(world->terrain->bounds, -dx, -dy));
    if (!area.w) return true;
    ps_error *error = psi_error_slot(world);
    const repaint it = {ps_terrain_create(area, error), ps_terrain_create(area, error),
                        ps_terrain_create(area, error), dx, dy};
    if (now->bare && !world->tiles.shown) world->tiles.shown = ps_terrain_copy(now->bare, error);
    bool ok = it.old && it.new &&it.all && (world->tiles.shown || !now->bare);
    const psi_room_cell below = {at.room, at.grid, at.row + 1, at.column};
    if (ok && is_over_oneway(world, at))
        ok = paint_cell(world, before, below, it.old) &&
             paint_cell(world, &world->tiles.list, below, it.new);
    for (at.grid = 0; ok && (size_t)at.grid < room->tiles.grids.count; at.grid++)
        ok =
            !follows(room, at.grid, changed) || (paint_cell(world, before, at, it.old) &&
                                                 paint_cell(world, &world->tiles.list, at, it.new));
    if (ok && (it.old->present || it.new->present))
        ok = paint_all(world, room, it.all) && apply_all(world, &it);
    ps_terrain_destroy(it.old);
    ps_terrain_destroy(it.new);
    ps_terrain_destroy(it.all);
    return ok;
}

/* A room's terrain has a copy of the edges of its neighbours', which must have their changes too.
 */
void psi_recall_tiles(ps_world *world) {
    psi_tile_list *list = &world->tiles.list;
    const psi_room *now = psi_room_now(world);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].remembered) list->items[kept++] = list->items[i];
    list->count = kept;
    ps_terrain_destroy(world->tiles.shown);
    world->tiles.shown = NULL;
    for (size_t i = 0; i < list->count; i++) {
        const psi_room *room = world->assets->rooms.items[list->items[i].at.room];
        const bool beside =
            room == now || (psi_lie_together(now, room) &&
                            psi_rects_meet(psi_rect_at(now->terrain->bounds, now->x, now->y),
                                           psi_room_place(room)));
        if (beside && !psi_repaint_cell(world, list->items[i].at, &(psi_tile_list){0})) return;
    }
}
