/* Terrain that follows a height function. */
#include "pixelstep/math.h"
#include "world/motion/blocks.h"

/* The solid rows of one column, top to bottom - 1, as they are and as they are to be. */
typedef struct {
    int32_t top, bottom, goal_top, goal_bottom;
} column;

static void paint(ps_world *world, int32_t x, int32_t top, int32_t bottom, bool solid) {
    if (top >= bottom) return;
    (solid ? ps_terrain_fill : ps_terrain_erase)(
        world->terrain, PS_SOLID, ps_shape_rect(x, top, 1, bottom - top), psi_error_slot(world));
}

/* The first row from y on that is solid, or that is not; else `end`. */
static int32_t next_row(const ps_world *world, int32_t x, int32_t y, int32_t end, bool solid) {
    for (; y < end; y += 64) {
        const uint64_t bits = psi_terrain_column(world->terrain, PS_MAIN_LAYER, x, y);
        const uint64_t wanted = solid ? bits : ~bits;
        if (wanted) return psi_min(y + psi_lowest_bit(wanted), end);
    }
    return end;
}

/* Reads the column's first run of ground, and clears whatever else is in the area. */
static void read_column(ps_world *world, ps_rect area, int32_t x, column *found) {
    const int32_t end = area.y + area.h;
    found->top = next_row(world, x, area.y, end, true);
    found->bottom = next_row(world, x, found->top, end, false);
    paint(world, x, next_row(world, x, found->bottom, end, true), end, false);
}

/* Moves by a pixel each edge that has yet to go that way. False when none has. */
static bool nudge(ps_world *world, ps_rect area, column *columns, int32_t way) {
    bool any = false;
    for (int32_t i = 0; i < area.w; i++) {
        column *at = &columns[i];
        const int32_t top = at->top + (psi_sign(at->goal_top - at->top) == way ? way : 0);
        const int32_t bottom =
            at->bottom + (psi_sign(at->goal_bottom - at->bottom) == way ? way : 0);
        if (top == at->top && bottom == at->bottom) continue;
        any = true;
        paint(world, area.x + i, at->top, psi_min(top, at->bottom), false);
        paint(world, area.x + i, psi_max(bottom, at->top), at->bottom, false);
        paint(world, area.x + i, top, psi_min(at->top, bottom), true);
        paint(world, area.x + i, psi_max(at->bottom, top), bottom, true);
        at->top = top;
        at->bottom = bottom;
    }
    return any;
}

static void plan(ps_world *world, ps_rect area, int32_t thickness, column *columns) {
    const int32_t end = area.y + area.h;
    for (int32_t i = 0; i < area.w; i++) {
        column *at = &columns[i];
        const int32_t top = at->goal_top;
        at->goal_top = psi_clamp(top, area.y, end);
        at->goal_bottom = thickness > 0 ? psi_clamp(top + psi_coord(thickness), area.y, end) : end;
        read_column(world, area, area.x + i, at);
        if (at->top < at->bottom) continue;
        /* New ground has no old place to come from. */
        at->top = at->goal_top;
        at->bottom = at->goal_bottom;
        paint(world, area.x + i, at->top, at->bottom, true);
    }
}

void ps_move_ground(ps_world *world, ps_rect area, int32_t thickness, ps_height_fn *height,
                    void *context) {
    if (!psi_may_change(world, "ps_move_ground")) return;
    if (area.w > PS_MAX_MASK_SIDE || area.h > PS_MAX_MASK_SIDE ||
        (int64_t)area.w * area.h > PS_MAX_MASK_AREA) {
        psi_set_error(psi_error_slot(world), PS_ERROR_LIMIT,
                      "moving ground is limited to %d a side and %d pixels", PS_MAX_MASK_SIDE,
                      PS_MAX_MASK_AREA);
        return;
    }
    area = psi_rect_clip(psi_rect_within_limits(area), world->terrain->bounds);
    if (!area.w ||
        !PSI_RESERVE(world->scratch, (size_t)area.w * sizeof(column), psi_error_slot(world)))
        return;
    column *columns = (column *)world->scratch.items;
    for (int32_t i = 0; i < area.w; i++)
        columns[i].goal_top = ps_round(height(context, area.x + i));
    plan(world, area, thickness, columns);

    psi_solid_move sweep;
    psi_solid_move_begin(&sweep, world, NULL, area);
    for (bool moving = true; moving;) {
        moving = false;
        for (int32_t way = -1; way <= 1; way += 2) {
            psi_solid_move_before(&sweep);
            if (!nudge(world, area, columns, way)) continue;
            psi_solid_move_after(&sweep, (psi_ivec){0, way});
            moving = true;
        }
    }
    psi_solid_move_end(&sweep);
}
