#include "physics/shape.h"

#include <math.h>
#include <stdlib.h>

ps_shape ps_shape_rect(int32_t x, int32_t y, int32_t w, int32_t h) {
    return (ps_shape){.kind = PS_SHAPE_RECT, .rect = {x, y, w, h}};
}

ps_shape ps_shape_ellipse(int32_t x, int32_t y, int32_t w, int32_t h) {
    return (ps_shape){.kind = PS_SHAPE_ELLIPSE, .rect = {x, y, w, h}};
}

ps_shape ps_shape_diamond(int32_t x, int32_t y, int32_t w, int32_t h) {
    return (ps_shape){.kind = PS_SHAPE_DIAMOND, .rect = {x, y, w, h}};
}

ps_shape ps_shape_polygon(const ps_vec *points, size_t count) {
    return (ps_shape){.kind = PS_SHAPE_POLYGON, .points = points, .point_count = count};
}

ps_shape ps_shape_mask(const ps_mask *mask, int32_t x, int32_t y) {
    return (ps_shape){.kind = PS_SHAPE_MASK, .rect = {x, y, 0, 0}, .mask = mask};
}

static bool too_far(ps_error *error) {
    return PSI_FAIL(error, PS_ERROR_LIMIT, "a shape's coordinates must be finite and within %d",
                    PS_MAX_COORD);
}

static bool polygon_bounds(const ps_shape *shape, ps_rect *bounds, ps_error *error) {
    if (!shape->points || shape->point_count < 3)
        return PSI_FAIL(error, PS_ERROR_INPUT, "a polygon needs at least three points");
    if (shape->point_count > PS_MAX_POLYGON_POINTS)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a polygon is limited to %d points",
                        PS_MAX_POLYGON_POINTS);
    int32_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    for (size_t i = 0; i < shape->point_count; i++) {
        const ps_vec point = shape->points[i];
        if (!(fabs(point.x) <= PS_MAX_COORD && fabs(point.y) <= PS_MAX_COORD))
            return too_far(error);
        left = psi_min(left, psi_floor(point.x));
        top = psi_min(top, psi_floor(point.y));
        right = psi_max(right, psi_ceil(point.x));
        bottom = psi_max(bottom, psi_ceil(point.y));
    }
    *bounds = (ps_rect){left, top, right - left, bottom - top};
    return true;
}

bool psi_shape_bounds(const ps_shape *shape, ps_rect *bounds, ps_error *error) {
    const ps_rect rect = shape->rect;
    if ((uint32_t)shape->kind > PS_SHAPE_MASK)
        return PSI_FAIL(error, PS_ERROR_INPUT, "there is no kind of shape %d",
                        (int32_t)shape->kind);
    if (shape->kind == PS_SHAPE_POLYGON) return polygon_bounds(shape, bounds, error);
    if (psi_coord(rect.x) != rect.x || psi_coord(rect.y) != rect.y) return too_far(error);
    if (shape->kind == PS_SHAPE_MASK) {
        if (!shape->mask) return PSI_FAIL(error, PS_ERROR_INPUT, "the shape has no mask");
        *bounds = psi_rect_at(shape->mask->box, rect.x, rect.y);
        return true;
    }
    if (rect.w < 1 || rect.h < 1)
        return PSI_FAIL(error, PS_ERROR_INPUT, "a size of %d x %d is below 1", rect.w, rect.h);
    if (rect.w > PS_MAX_COORD || rect.h > PS_MAX_COORD) return too_far(error);
    *bounds = rect;
    return true;
}

typedef struct {
    ps_rect clip;
    psi_run_fn *take;
    void *context;
} scan;

static bool emit(const scan *to, int32_t x, int32_t top, int32_t bottom) {
    top = psi_max(top, to->clip.y);
    bottom = psi_min(bottom, to->clip.y + to->clip.h);
    return top >= bottom || to->take(to->context, x, top, bottom);
}

/* The shapes that fill a rectangle. Measuring from its middle keeps them exactly symmetric. */
static bool scan_filling(const scan *to, const ps_shape *shape, int32_t x) {
    const ps_rect rect = shape->rect;
    const double w = rect.w, h = rect.h, across = fabs(2.0 * (x - rect.x) + 1 - w);
    double height = h;
    if (shape->kind == PS_SHAPE_ELLIPSE) height = h * sqrt((w - across) * (w + across)) / w;
    if (shape->kind == PS_SHAPE_DIAMOND) height = h * (w - across) / w;
    const int32_t inset = psi_ceil((h - height - 1) / 2);
    return emit(to, x, rect.y + inset, rect.y + rect.h - inset);
}

static bool scan_mask(const scan *to, const ps_shape *shape, int32_t x) {
    const int32_t u = x - shape->rect.x, end = to->clip.y + to->clip.h;
    for (int32_t y = to->clip.y; y < end;) {
        uint64_t bits = psi_mask_column(shape->mask, u, y - shape->rect.y);
        y += bits ? psi_lowest_bit(bits) : 64;
        if (!bits) continue;
        const int32_t top = y;
        while (!(bits = ~psi_mask_column(shape->mask, u, y - shape->rect.y))) y += 64;
        y += psi_lowest_bit(bits);
        if (!emit(to, x, top, y)) return false;
    }
    return true;
}

typedef struct {
    double from, to;
} stretch;

static int by_start(const void *a, const void *b) {
    const double left = ((const stretch *)a)->from, right = ((const stretch *)b)->from;
    return (left > right) - (left < right);
}

/* Finds where the line through a column's pixel centres is in the polygon or on its outline. */
static size_t polygon_stretches(const ps_shape *shape, double centre, stretch *found,
                                stretch *crossings) {
    size_t count = 0, crossing_count = 0;
    for (size_t i = 0; i < shape->point_count; i++) {
        ps_vec a = shape->points[i], b = shape->points[(i + 1) % shape->point_count];
        if (a.x == centre) {
            const double other = b.x == centre ? b.y : a.y;
            found[count++] = a.y < other ? (stretch){a.y, other} : (stretch){other, a.y};
        }
        if ((a.x <= centre) == (b.x <= centre)) continue;
        if (a.y > b.y) { /* from the same end whichever way the outline runs */
            const ps_vec lower = a;
            a = b;
            b = lower;
        }
        crossings[crossing_count++].from = a.y + (centre - a.x) * (b.y - a.y) / (b.x - a.x);
    }
    qsort(crossings, crossing_count, sizeof *crossings, by_start);
    for (size_t i = 0; i + 1 < crossing_count; i += 2)
        found[count++] = (stretch){crossings[i].from, crossings[i + 1].from};
    qsort(found, count, sizeof *found, by_start);
    return count;
}

static bool scan_polygon(const scan *to, const ps_shape *shape, int32_t x, stretch *scratch) {
    const size_t count =
        polygon_stretches(shape, x + 0.5, scratch, scratch + 2 * shape->point_count);
    int32_t top = -PS_MAX_COORD, bottom = -PS_MAX_COORD;
    for (size_t i = 0; i < count; i++) {
        const int32_t from = psi_ceil(scratch[i].from - 0.5);
        if (from > bottom) {
            if (!emit(to, x, top, bottom)) return false;
            top = from;
        }
        bottom = psi_max(bottom, psi_floor(scratch[i].to - 0.5) + 1);
    }
    return emit(to, x, top, bottom);
}

bool psi_shape_scan(const ps_shape *shape, ps_rect clip, psi_run_fn *take, void *context,
                    ps_error *error) {
    const scan to = {clip, take, context};
    /* Most polygons are small, and drawing one in each frame should not allocate. */
    stretch few[3 * 32], *scratch = NULL;
    if (shape->kind == PS_SHAPE_POLYGON) {
        const size_t wanted = 3 * shape->point_count;
        scratch = wanted <= PSI_COUNT(few) ? few : psi_alloc(wanted, sizeof *scratch, error);
        if (!scratch) return false;
    }
    bool ok = true;
    for (int32_t x = clip.x; ok && x < clip.x + clip.w; x++) {
        if (scratch)
            ok = scan_polygon(&to, shape, x, scratch);
        else if (shape->kind == PS_SHAPE_MASK)
            ok = scan_mask(&to, shape, x);
        else
            ok = scan_filling(&to, shape, x);
    }
    if (scratch != few) free(scratch);
    return ok;
}
