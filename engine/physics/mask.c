#include "physics/mask.h"
#include "physics/shape.h"
#include "pixelstep/math.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ORIGIN_DISTANCE = 1 << 20 };

static size_t word_count(const ps_mask *mask) { return (size_t)mask->box.w * (size_t)mask->words; }

size_t psi_mask_bytes(const ps_mask *mask) {
    return sizeof *mask + word_count(mask) * sizeof(uint64_t);
}

static bool fits(double x, double y, double w, double h, ps_error *error) {
    if (!(w <= PS_MAX_MASK_SIDE && h <= PS_MAX_MASK_SIDE && w * h <= PS_MAX_MASK_AREA))
        return PSI_FAIL(error, PS_ERROR_LIMIT,
                        "a mask of %.0f x %.0f is past the limit of %d a side and %d pixels", w, h,
                        PS_MAX_MASK_SIDE, PS_MAX_MASK_AREA);
    if (!(fabs(x) <= MAX_ORIGIN_DISTANCE && fabs(y) <= MAX_ORIGIN_DISTANCE))
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a mask's origin is limited to %d pixels from it",
                        MAX_ORIGIN_DISTANCE);
    return true;
}

/* With no bits it is a full box; with them it starts empty. */
static ps_mask *allocate(ps_rect box, bool with_bits, ps_error *error) {
    if (!fits(box.x, box.y, box.w, box.h, error)) return NULL;
    const ps_mask header = {.box = box, .words = with_bits ? (box.h + 63) / 64 : 0};
    ps_mask *mask = psi_alloc(1, psi_mask_bytes(&header), error);
    if (!mask) return NULL;
    *mask = header;
    if (with_bits) mask->bits = (uint64_t *)(mask + 1);
    return mask;
}

static ps_mask *allocate_around(int32_t origin_x, int32_t origin_y, int32_t w, int32_t h,
                                ps_error *error) {
    return allocate((ps_rect){-psi_coord(origin_x), -psi_coord(origin_y), w, h}, true, error);
}

static bool set_run(void *context, int32_t x, int32_t top, int32_t bottom) {
    ps_mask *mask = context;
    uint64_t *column = mask->bits + (size_t)(x - mask->box.x) * (size_t)mask->words;
    top -= mask->box.y;
    bottom -= mask->box.y;
    for (int32_t word = top / 64; word * 64 < bottom; word++)
        column[word] |= psi_bits(top - word * 64, bottom - word * 64);
    return true;
}

static void set_pixel(ps_mask *mask, int32_t u, int32_t v) {
    mask->bits[(size_t)u * (size_t)mask->words + (size_t)v / 64] |= UINT64_C(1) << (v % 64);
}

static ps_rect tight_box(const ps_mask *mask, int32_t *pixels) {
    int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;
    const uint64_t *bits = mask->bits;
    for (int32_t u = 0; u < mask->box.w; u++) {
        for (int32_t v = 0; v < mask->box.h; v += 64, bits++) {
            if (!*bits) continue;
            *pixels += __builtin_popcountll(*bits);
            left = psi_min(left, u);
            right = u + 1;
            top = psi_min(top, v + psi_lowest_bit(*bits));
            bottom = psi_max(bottom, v + psi_highest_bit(*bits) + 1);
        }
    }
    if (!*pixels) return (ps_rect){0};
    return (ps_rect){mask->box.x + left, mask->box.y + top, right - left, bottom - top};
}

static ps_mask *crop(const ps_mask *from, ps_rect box, bool with_bits, ps_error *error) {
    ps_mask *mask = allocate(box, with_bits, error);
    if (!mask || !with_bits) return mask;
    uint64_t *bits = mask->bits;
    for (int32_t u = 0; u < box.w; u++) {
        for (int32_t v = 0; v < box.h; v += 64, bits++) {
            *bits = psi_mask_column(from, box.x + u, box.y + v);
            mask->hash = psi_mix(mask->hash, *bits);
        }
    }
    return mask;
}

/* Trades a draft for its one true form: cropped, and with no bits when it is a full box. */
static ps_mask *finish(ps_mask *draft, ps_error *error) {
    int32_t pixels = 0;
    const ps_rect box = tight_box(draft, &pixels);
    ps_mask *mask = crop(draft, box, pixels < box.w * box.h, error);
    free(draft);
    return mask;
}

ps_mask *psi_mask_copy(const ps_mask *mask, ps_error *error) {
    return crop(mask, mask->box, mask->bits != NULL, error);
}

ps_mask *psi_mask_from_part(ps_shape shape, ps_rect part, ps_error *error) {
    ps_mask *draft = allocate(part, true, error);
    if (draft && psi_shape_scan(&shape, part, set_run, draft, error)) return finish(draft, error);
    free(draft);
    return NULL;
}

ps_mask *ps_mask_from_shape(ps_shape shape, ps_error *error) {
    ps_rect box;
    if (!psi_shape_bounds(&shape, &box, error)) return NULL;
    if (shape.kind == PS_SHAPE_RECT) return allocate(box, false, error);
    return psi_mask_from_part(shape, box, error);
}

static bool measure_text(const char *rows, size_t *w, size_t *h, ps_error *error) {
    *w = strcspn(rows, "\n");
    if (!*w) return PSI_FAIL(error, PS_ERROR_INPUT, "a mask needs a row of '#' and '.'");
    for (*h = 0; *rows; ++*h) {
        const size_t length = strspn(rows, "#.");
        if (rows[length] && rows[length] != '\n')
            return PSI_FAIL(error, PS_ERROR_INPUT, "row %zu has something other than '#' and '.'",
                            *h + 1);
        if (length != *w)
            return PSI_FAIL(error, PS_ERROR_INPUT, "row %zu has %zu pixels, but the first has %zu",
                            *h + 1, length, *w);
        rows += length + (rows[length] == '\n');
    }
    return fits(0, 0, (double)*w, (double)*h, error);
}

ps_mask *ps_mask_from_text(const char *rows, int32_t origin_x, int32_t origin_y, ps_error *error) {
    size_t w = 0, h = 0;
    if (!measure_text(rows, &w, &h, error)) return NULL;
    ps_mask *draft = allocate_around(origin_x, origin_y, (int32_t)w, (int32_t)h, error);
    if (!draft) return NULL;
    for (size_t v = 0; v < h; v++)
        for (size_t u = 0; u < w; u++)
            if (rows[v * (w + 1) + u] == '#') set_pixel(draft, (int32_t)u, (int32_t)v);
    return finish(draft, error);
}

ps_mask *ps_mask_from_alpha(const uint8_t *rgba, size_t pitch, ps_rect area, uint8_t tolerance,
                            int32_t origin_x, int32_t origin_y, ps_error *error) {
    if (area.x < 0 || area.y < 0 || area.w < 1 || area.h < 1) {
        psi_set_error(error, PS_ERROR_INPUT, "the area is empty or starts outside the image");
        return NULL;
    }
    ps_mask *draft = allocate_around(origin_x, origin_y, area.w, area.h, error);
    if (!draft) return NULL;
    for (int32_t v = 0; v < area.h; v++) {
        const uint8_t *alpha = rgba + (size_t)(area.y + v) * pitch + (size_t)area.x * 4 + 3;
        for (int32_t u = 0; u < area.w; u++, alpha += 4)
            if (*alpha > tolerance) set_pixel(draft, u, v);
    }
    return finish(draft, error);
}

static bool transformed_box(ps_rect box, psi_transform by, ps_rect *result, ps_error *error) {
    const double x = (box.x + box.w / 2.0) * by.xscale, y = (box.y + box.h / 2.0) * by.yscale;
    const double w = fabs(box.w * by.xscale), h = fabs(box.h * by.yscale);
    const ps_vec size = {w * fabs(by.cosine) + h * fabs(by.sine),
                         w * fabs(by.sine) + h * fabs(by.cosine)};
    const ps_vec corner = {x * by.cosine + y * by.sine - size.x / 2,
                           y * by.cosine - x * by.sine - size.y / 2};
    if (!fits(corner.x, corner.y, size.x, size.y, error)) return false;
    const int32_t left = psi_floor(corner.x), top = psi_floor(corner.y);
    *result =
        (ps_rect){left, top, psi_ceil(corner.x + size.x) - left, psi_ceil(corner.y + size.y) - top};
    return true;
}

static ps_mask *resample(const ps_mask *mask, ps_rect box, psi_transform by, ps_error *error) {
    ps_mask *draft = allocate(box, true, error);
    if (!draft) return NULL;
    for (int32_t u = 0; u < box.w; u++)
        for (int32_t v = 0; v < box.h; v++)
            if (psi_transformed_has(mask, by, box.x + u, box.y + v)) set_pixel(draft, u, v);
    return finish(draft, error);
}

ps_mask *ps_mask_transform(const ps_mask *mask, double xscale, double yscale, double degrees,
                           ps_error *error) {
    if (!isfinite(xscale) || !isfinite(yscale) || !isfinite(degrees)) {
        psi_set_error(error, PS_ERROR_INPUT, "a scale or an angle is not finite");
        return NULL;
    }
    if (xscale == 0 || yscale == 0 || !mask->box.w) return allocate((ps_rect){0}, false, error);
    const psi_transform by = {xscale, yscale, ps_dsin(degrees), ps_dcos(degrees)};
    ps_rect box;
    if (!transformed_box(mask->box, by, &box, error)) return NULL;
    const bool stays_box = !mask->bits && by.sine * by.cosine == 0 && xscale == ps_round(xscale) &&
                           yscale == ps_round(yscale);
    ps_mask *result = stays_box ? allocate(box, false, error) : resample(mask, box, by, error);
    if (!result) return NULL;
    result->mirrored = mask->mirrored != (xscale < 0);
    result->flipped = mask->flipped != (yscale < 0);
    return result;
}

void ps_mask_destroy(ps_mask *mask) { free(mask); }

ps_rect ps_mask_bounds(const ps_mask *mask) { return mask->box; }

bool ps_mask_has(const ps_mask *mask, int32_t x, int32_t y) {
    return psi_rect_has(mask->box, x, y) && (psi_mask_column(mask, x, y) & 1);
}

bool psi_masks_alike(const ps_mask *a, const ps_mask *b) {
    return a->box.w == b->box.w && a->box.h == b->box.h && a->hash == b->hash &&
           a->words == b->words &&
           (!a->bits || memcmp(a->bits, b->bits, word_count(a) * sizeof(uint64_t)) == 0);
}

bool ps_masks_meet(const ps_mask *a, int32_t ax, int32_t ay, const ps_mask *b, int32_t bx,
                   int32_t by) {
    ax = psi_coord(ax), ay = psi_coord(ay), bx = psi_coord(bx), by = psi_coord(by);
    const ps_rect shared = psi_rect_clip(psi_rect_at(a->box, ax, ay), psi_rect_at(b->box, bx, by));
    if (!a->bits && !b->bits) return shared.w > 0;
    if (a->bits && b->bits && a->words == 1 && b->words == 1 && shared.w > 0) {
        const uint64_t *own = a->bits + (shared.x - ax - a->box.x);
        const uint64_t *its = b->bits + (shared.x - bx - b->box.x);
        const int32_t own_top = shared.y - ay - a->box.y, its_top = shared.y - by - b->box.y;
        uint64_t both = 0;
        for (int32_t u = 0; u < shared.w; u++) both |= own[u] >> own_top & its[u] >> its_top;
        return both;
    }
    for (int32_t x = shared.x; x < shared.x + shared.w; x++)
        for (int32_t y = shared.y; y < shared.y + shared.h; y += 64)
            if (psi_mask_column(a, x - ax, y - ay) & psi_mask_column(b, x - bx, y - by))
                return true;
    return false;
}
