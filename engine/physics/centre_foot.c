/* The centre-foot rule. The middle of the bounding box must be free. Outwards from there, ground
 * and ceiling may reach into the box for as long as they come on by at most `climb` a column.
 * Anything more sudden is a wall or a ledge, and stops the whole box. An obstacle that is a `wall`
 * is no part of any slope, so its coming and going does not change where the rest leaves room. */
#include "physics/mover.h"

enum { NO_SURFACE = INT32_MAX };

/* Rows are counted towards the surface: downwards for ground, upwards for a ceiling. */
typedef struct {
    int32_t sign;
    int32_t edge;    /* the box's last row on this side */
    int32_t surface; /* the first solid row in the column before */
} side;

static bool solid_at(const psi_mover *move, const side *of, int32_t x, int32_t row) {
    const psi_ivec pixel = psi_pixel_to_room(move->gravity, x, row * of->sign);
    return psi_solid_column(move, pixel.x, pixel.y) & 1;
}

/* A one-way ramp is ground too, so that it can lead on to a solid ledge. */
static bool surface_at(const psi_mover *move, const side *of, int32_t x, int32_t row) {
    return solid_at(move, of, x, row) ||
           (move->has_oneway && of->sign > 0 && psi_oneway_pixel(move, x, row, PSI_DOWN));
}

/* Follows a surface into column x, and gives the last row that must be free there. */
static int32_t follow(const psi_mover *move, side *of, int32_t x) {
    const int32_t climb = move->options.climb;
    const int32_t start =
        of->surface == NO_SURFACE ? of->edge : psi_min(of->surface - climb - 1, of->edge);
    of->surface = NO_SURFACE;
    if (solid_at(move, of, x, start)) return of->edge;
    for (int32_t row = start + 1; row <= of->edge + climb && of->surface == NO_SURFACE; row++)
        if (surface_at(move, of, x, row)) of->surface = row;
    return psi_min(of->edge, of->surface - 1);
}

static bool half_blocked(const psi_mover *move, ps_rect box, int32_t outwards) {
    side ground = {1, box.y + box.h - 1, NO_SURFACE}, ceiling = {-1, -box.y, NO_SURFACE};
    int32_t x = box.x + (outwards > 0 ? box.w / 2 : (box.w - 1) / 2);
    for (; x >= box.x && x < box.x + box.w; x += outwards) {
        const int32_t top = -follow(move, &ceiling, x), bottom = follow(move, &ground, x);
        if (psi_solid_in(move, (ps_rect){x, top, 1, bottom - top + 1})) return true;
    }
    return false;
}

static bool meets_wall(const psi_mover *move, psi_ivec at) {
    for (size_t i = 0; i < move->extras.obstacle_count; i++) {
        const ps_obstacle *other = &move->extras.obstacles[i];
        if (other->wall && psi_is_solid(other) && psi_heeds(move, other) &&
            ps_masks_meet(move->mask, at.x, at.y, other->mask, other->x, other->y))
            return true;
    }
    return false;
}

bool psi_centre_foot_blocked(const psi_mover *move, int32_t x, int32_t y) {
    if (meets_wall(move, psi_in_room(move, x, y))) return true;
    const psi_mover slopes = psi_without_walls(move);
    const ps_rect box = psi_rect_at(move->box, x, y);
    return psi_meets_solid(&slopes, x, y) &&
           (half_blocked(&slopes, box, -1) || half_blocked(&slopes, box, 1));
}
