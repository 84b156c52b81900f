#include "draw/fast/rows.h"

/* The part of a job from (x, y) on. */
static psi_job part_of(psi_job job, ptrdiff_t x, ptrdiff_t y, int32_t w, int32_t h) {
    job.to += y * job.to_down + x * 4;
    job.from.first += y * job.from.down + x * 4 * job.from.across;
    job.w = w;
    job.h = h;
    return job;
}

static void paint_strip(const ps_canvas *canvas, psi_job job, psi_paint_fn *paint) {
    for (ptrdiff_t done; (done = paint(canvas, &job)) < (ptrdiff_t)job.w * job.h;) {
        const int32_t y = (int32_t)(done / job.w);
        for (ptrdiff_t x = done % job.w; x < job.w; x++) {
            const psi_job pixel = part_of(job, x, y, 1, 1);
            psi_blit_pixel(canvas, pixel.to, pixel.from.first, job.from.tint);
        }
        if (y + 1 == job.h) return;
        job = part_of(job, 0, y + 1, job.w, job.h - y - 1);
    }
}

/* The widest instructions that the processor has take all the columns that they can. */
static void paint(const ps_canvas *canvas, const psi_job *job) {
    int32_t x = 0;
#ifdef PSI_HAS_EIGHT_LANES
    if (job->w >= 8 && canvas->path == PSI_FASTEST && __builtin_cpu_supports("avx2")) {
        x = job->w & ~7;
        paint_strip(canvas, part_of(*job, 0, 0, x, job->h), psi_paint_eight_lanes);
    }
#endif
#ifdef PSI_HAS_FOUR_LANES
    if (job->w - x >= 4 && canvas->path <= PSI_FOUR_LANES) {
        paint_strip(canvas, part_of(*job, x, 0, (job->w - x) & ~3, job->h), psi_paint_four_lanes);
        x = job->w & ~3;
    }
#endif
    if (x < job->w)
        paint_strip(canvas, part_of(*job, x, 0, job->w - x, job->h), psi_paint_one_lane);
}

static psi_job job_for(const ps_canvas *canvas, ps_rect area, psi_rows from) {
    return (psi_job){psi_pixel(&canvas->image, area.x - canvas->x, area.y - canvas->y),
                     (ptrdiff_t)canvas->image.w * 4, area.w, area.h, from};
}

static bool has_hidden(const uint8_t *hidden, int32_t w, int32_t h, ptrdiff_t down) {
    uint8_t any = 0;
    for (int32_t y = 0; y < h; y++)
        for (int32_t x = 0; x < w; x++) any |= hidden[y * down + x];
    return any;
}

void psi_paint_rows(const ps_canvas *canvas, ps_rect area, const psi_rows *rows) {
    const psi_job job = job_for(canvas, area, *rows);
    const ptrdiff_t down = canvas->image.w;
    const uint8_t *hidden =
        canvas->hidden ? canvas->hidden + (job.to - canvas->image.rgba) / 4 : NULL;
    if (!hidden || !has_hidden(hidden, area.w, area.h, down)) {
        paint(canvas, &job);
        return;
    }
    for (int32_t y = 0; y < area.h; y++) {
        for (int32_t x = 0, end = 0; x < area.w; x = ++end) {
            while (end < area.w && !hidden[y * down + end]) end++;
            const psi_job run = part_of(job, x, y, end - x, 1);
            paint(canvas, &run);
        }
    }
}

static bool is_whole(double value) {
    return value >= -PS_MAX_COORD && value <= PS_MAX_COORD && value == (int32_t)value;
}

bool psi_fast_unscaled(const ps_canvas *canvas, const psi_image *image, ps_rect part,
                       const psi_affine *place, ps_colour tint) {
    const bool mirrored = place->ux == -1, upside_down = place->vy == -1;
    if (!psi_may_draw_fast(canvas) || !(mirrored || place->ux == 1) ||
        !(upside_down || place->vy == 1) || place->uy != 0 || place->vx != 0 ||
        !is_whole(place->x) || !is_whole(place->y))
        return false;
    const int32_t x = (int32_t)place->x, y = (int32_t)place->y;
    const ps_rect whole = {mirrored ? x - part.w : x, upside_down ? y - part.h : y, part.w, part.h};
    const ps_rect area =
        psi_rect_clip(whole, (ps_rect){canvas->x, canvas->y, canvas->image.w, canvas->image.h});
    if (!area.w) return true;
    const int32_t u = mirrored ? x - 1 - area.x : area.x - x;
    const int32_t v = upside_down ? y - 1 - area.y : area.y - y;
    psi_paint_rows(canvas, area,
                   &(psi_rows){psi_pixel(image, part.x + u, part.y + v),
                               (ptrdiff_t)image->w * (upside_down ? -4 : 4), mirrored ? -1 : 1,
                               tint});
    return true;
}

bool psi_fast_rect(const ps_canvas *canvas, ps_rect area, ps_colour colour) {
    if (!psi_may_draw_fast(canvas)) return false;
    const uint32_t word = __builtin_bswap32(colour);
    uint32_t words[PSI_MOST_LANES];
    const psi_job job = job_for(canvas, area, (psi_rows){(const uint8_t *)words, 0, 0, UINT32_MAX});
    if ((colour & 255) == 255 && canvas->blend == PS_BLEND_NORMAL && !(canvas->flash & 255)) {
        for (ptrdiff_t y = 0; y < area.h; y++)
            for (ptrdiff_t x = 0; x < area.w; x++)
                memcpy(job.to + y * job.to_down + x * 4, &word, 4);
        return true;
    }
    for (size_t i = 0; i < PSI_MOST_LANES; i++) words[i] = word;
    paint(canvas, &job);
    return true;
}
