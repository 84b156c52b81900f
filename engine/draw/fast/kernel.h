/* A psi_paint_fn, written once for any number of lanes. A lane is a pixel. Arithmetic is done on
 * pairs: two of a pixel's channels, in 16 bits each. The file that includes this defines
 *
 *   lanes, signed_lanes   the types
 *   INLINE                what goes before each function
 *   none(v, bits)         whether no lane has any of these bits
 *   reversed(v)           the lanes in the other order
 *   high_bytes(v)         a pair of the green and the alpha
 *   alpha_twice(v)        a pair with the alpha in both halves
 *   times(a, b)           the products of pairs
 *   over_255(v)           (v + 127) / 255 of pairs, for up to 255 * 255 */

enum { LANES = sizeof(lanes) / 4, ROWS_AHEAD = 4, CACHE_LINE = 64 };
#define USUALLY(condition) __builtin_expect(condition, true)
#define ALPHA 0xff000000U
#define PAIR 0x00ff00ffU

typedef struct {
    lanes red_blue, green_alpha;
} channels;

/* What is the same for every pixel. */
typedef struct {
    channels tint;
    channels kept, flash; /* a flash gives (pixel * kept + flash) / 255 */
    lanes fade;           /* the tint's alpha, twice */
    bool tints, flashes, fades;
    bool skips; /* it looks for lanes that are all clear, or all opaque */
    ps_blend blend;
} brush;

INLINE lanes each(uint32_t word) { return (lanes){0} + word; }

INLINE lanes load(const uint8_t *pixels) {
    lanes loaded;
    memcpy(&loaded, pixels, sizeof loaded);
    return loaded;
}

INLINE void store(uint8_t *pixels, lanes value) { memcpy(pixels, &value, sizeof value); }

INLINE channels split(lanes pixels) { return (channels){pixels & PAIR, high_bytes(pixels)}; }

INLINE lanes join(channels it) { return it.red_blue | it.green_alpha << 8; }

INLINE channels product(channels a, channels b) {
    return (channels){times(a.red_blue, b.red_blue), times(a.green_alpha, b.green_alpha)};
}

INLINE channels sum(channels a, channels b) {
    return (channels){a.red_blue + b.red_blue, a.green_alpha + b.green_alpha};
}

INLINE channels rounded(channels it) {
    return (channels){over_255(it.red_blue), over_255(it.green_alpha)};
}

/* Holds pairs of up to 511 at 255. */
INLINE lanes saturated(lanes pairs) {
    const lanes carry = pairs & 0x01000100U;
    return (pairs | (carry - (carry >> 8))) & PAIR;
}

/* `a` in the lanes where the top bit of `which` is set, and `b` in the others. */
INLINE lanes choose(lanes which, lanes a, lanes b) {
    const lanes mask = (lanes)((signed_lanes)which >> 31);
    return (a & mask) | (b & ~mask);
}

/* On opaque pixels, the divisions of canvas.c are all by 255. `alpha` is in both of a pair. */
INLINE lanes blend_on_opaque(lanes over, lanes alpha, lanes under, ps_blend blend) {
    const lanes rest = alpha ^ PAIR;
    const channels below = split(under);
    channels above = split(over);
    if (blend == PS_BLEND_MULTIPLY) above = rounded(product(above, below));
    above = product(above, (channels){alpha, alpha});
    if (blend != PS_BLEND_ADD)
        return join(rounded(sum(above, product(below, (channels){rest, rest})))) | ALPHA;
    const channels light = sum(rounded(above), below);
    return join((channels){saturated(light.red_blue), saturated(light.green_alpha)});
}

/* False, with nothing painted, where partly transparent pixels need the plain arithmetic. */
INLINE bool paint_lanes(uint8_t *to, lanes over, const brush *with) {
    if (with->skips && none(over, ALPHA)) return true;
    if (with->tints) over = join(rounded(product(split(over), with->tint)));
    if (with->flashes) over = join(rounded(sum(product(split(over), with->kept), with->flash)));
    const bool normal = with->blend == PS_BLEND_NORMAL, may_copy = normal && !with->fades;
    if (may_copy && with->skips && none(~over, ALPHA)) {
        store(to, over);
        return true;
    }
    const lanes under = load(to);
    if (may_copy && USUALLY(none(over + 0x01000000U, 0xfe000000U))) { /* each alpha is 0 or 255 */
        store(to, choose(over, over, under));
        return true;
    }
    lanes alpha = alpha_twice(over);
    if (with->fades) alpha = over_255(times(alpha, with->fade));
    if (USUALLY(none(~under, ALPHA)))
        store(to, blend_on_opaque(over, alpha, under, with->blend));
    else if (normal && none(under, ALPHA))
        store(to, choose(0 - alpha, (over & ~ALPHA) | alpha << 24, under));
    else
        return false;
    return true;
}

/* It calls nothing, so that its constants stay in registers. */
INLINE ptrdiff_t paint_with(const psi_job *job, const brush *with, int32_t across) {
    const ptrdiff_t w = job->w, h = job->h, down = job->from.down, to_down = job->to_down;
    const uint8_t *first = job->from.first;
    uint8_t *first_to = job->to;
    for (ptrdiff_t y = 0; y < h; y++) {
        const uint8_t *from = first + y * down;
        uint8_t *to = first_to + y * to_down;
        /* The processor fetches ahead along a long row by itself, but not down short ones. */
        if (LANES > 1 && !with->skips && y + ROWS_AHEAD < h)
            for (ptrdiff_t x = 0; x < w * 4 + CACHE_LINE - 4; x += CACHE_LINE)
                __builtin_prefetch(to + ROWS_AHEAD * to_down + (x < w * 4 ? x : w * 4 - 4));
        for (ptrdiff_t x = 0; x < w * 4; x += (ptrdiff_t)sizeof(lanes)) {
            if (LANES > 1 && with->skips && y + 1 < h) __builtin_prefetch(from + x * across + down);
            const lanes over = across < 0 ? reversed(load(from - x - (ptrdiff_t)(LANES - 1) * 4))
                                          : load(from + x * across);
            if (!paint_lanes(to + x, over, with)) return y * w + x / 4;
        }
    }
    return w * h;
}

INLINE brush brush_for(const ps_canvas *canvas, ps_colour tint, bool skips) {
    const uint32_t amount = canvas->flash & 255, kept = (255 - amount) * 0x010101U | ALPHA;
    const channels flash = split(each(__builtin_bswap32(canvas->flash) & ~ALPHA));
    return (brush){.tint = split(each(__builtin_bswap32(tint) | ALPHA)),
                   .kept = split(each(kept)),
                   .flash = product(flash, split(each(amount * 0x01010101U))),
                   .fade = each((tint & 255) * 0x00010001U),
                   .tints = (tint | 255) != UINT32_MAX,
                   .flashes = amount != 0,
                   .fades = (tint & 255) != 255,
                   .skips = skips,
                   .blend = canvas->blend};
}

/* The commonest brushes get loops of their own, with nothing in them for the others. */
INLINE ptrdiff_t paint(const ps_canvas *canvas, const psi_job *job) {
    const int32_t across = job->from.across;
    const brush any = brush_for(canvas, job->from.tint, LANES == 1 || job->w >= PSI_LONG_ROW);
    if (any.flashes || any.blend != PS_BLEND_NORMAL) return paint_with(job, &any, across);
    if (!any.tints && !any.fades) {
        if (across == 1 && any.skips) return paint_with(job, &(brush){.skips = true}, 1);
        if (across == 1) return paint_with(job, &(brush){.skips = false}, 1);
        if (across == -1) return paint_with(job, &(brush){.skips = LANES == 1}, -1);
    }
    if (across == 1 && !any.tints && !any.skips)
        return paint_with(job, &(brush){.fade = any.fade, .fades = true}, 1);
    if (across == 1 && !any.fades && any.skips)
        return paint_with(job, &(brush){.tint = any.tint, .tints = true, .skips = true}, 1);
    return paint_with(job, &any, across);
}
