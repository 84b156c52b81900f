/* A psi_paint_fn, written once for any number of lanes. A lane is a pixel. Arithmetic is done on
 * pairs: two of a pixel's channels, in 16 bits each. The file that includes this defines
 *
 *   lanes, signed_lanes   the types
 *   INLINE                what goes before each function
 *   none(v, bits)         whether no lane has any of these bits
 *   reversed(v)           the lanes in the other order
 *   times(a, b)           the products of pairs
 *   over_255(v)           (v + 127) / 255 of pairs, for up to 255 * 255 */

enum { LANES = sizeof(lanes) / 4 };
#define ALPHA 0xff000000U
#define PAIR 0x00ff00ffU

typedef struct {
    lanes red_blue, green_alpha;
} channels;

/* What is the same for every pixel. */
typedef struct {
    channels tint;
    channels kept, flash; /* a flash gives (pixel * kept + flash) / 255 */
    bool tints, flashes;
    ps_blend blend;
} brush;

INLINE lanes each(uint32_t word) { return (lanes){0} + word; }

INLINE lanes load(const uint8_t *pixels) {
    lanes loaded;
    memcpy(&loaded, pixels, sizeof loaded);
    return loaded;
}

INLINE void store(uint8_t *pixels, lanes value) { memcpy(pixels, &value, sizeof value); }

INLINE channels split(lanes pixels) { return (channels){pixels & PAIR, pixels >> 8 & PAIR}; }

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

/* On opaque pixels, the divisions of canvas.c are all by 255. */
INLINE lanes blend_on_opaque(lanes over, lanes under, ps_blend blend) {
    const lanes alpha = over >> 24 | (over >> 24) << 16, rest = alpha ^ PAIR;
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
    if (none(over, ALPHA)) return true;
    if (with->tints) over = join(rounded(product(split(over), with->tint)));
    if (with->flashes) over = join(rounded(sum(product(split(over), with->kept), with->flash)));
    const bool normal = with->blend == PS_BLEND_NORMAL;
    if (normal && none(~over, ALPHA))
        store(to, over);
    else if (normal && none(over + 0x01000000U, 0xfe000000U)) /* each alpha is 0 or 255 */
        store(to, choose(over, over, load(to)));
    else if (none(~load(to), ALPHA))
        store(to, blend_on_opaque(over, load(to), with->blend));
    else if (normal && none(load(to), ALPHA))
        store(to, choose(0 - (over >> 24), over, load(to)));
    else
        return false;
    return true;
}

INLINE void paint_with(const ps_canvas *canvas, uint8_t *to, int32_t w, int32_t h,
                       const psi_rows *rows, const brush *with, bool mirrored) {
    const ptrdiff_t step = (ptrdiff_t)rows->across * 4, down = rows->down;
    const ptrdiff_t to_down = (ptrdiff_t)canvas->image.w * 4;
    const uint8_t *first = rows->first;
    for (int32_t y = 0; y < h; y++) {
        const uint8_t *from = first + y * down;
        uint8_t *pixel = to + y * to_down;
        for (ptrdiff_t x = 0; x < w; x += LANES) {
            const lanes over =
                mirrored ? reversed(load(from - (x + LANES - 1) * 4)) : load(from + x * step);
            if (__builtin_expect(paint_lanes(pixel + x * 4, over, with), true)) continue;
            for (ptrdiff_t i = x; i < x + LANES; i++)
                psi_blit_pixel(canvas, pixel + i * 4, from + i * step, rows->tint);
        }
    }
}

INLINE brush brush_for(const ps_canvas *canvas, ps_colour tint) {
    const uint32_t amount = canvas->flash & 255, kept = (255 - amount) * 0x010101U | ALPHA;
    const channels flash = split(each(__builtin_bswap32(canvas->flash) & ~ALPHA));
    return (brush){split(each(__builtin_bswap32(tint))),
                   split(each(kept)),
                   product(flash, split(each(amount * 0x01010101U))),
                   tint != UINT32_MAX,
                   amount != 0,
                   canvas->blend};
}

/* The commonest brushes get loops of their own, with nothing in them for the others. */
INLINE void paint(const ps_canvas *canvas, uint8_t *to, int32_t w, int32_t h,
                  const psi_rows *rows) {
    const bool mirrored = rows->across < 0;
    const brush any = brush_for(canvas, rows->tint), bare = {.blend = PS_BLEND_NORMAL};
    const brush tinted = {any.tint, .tints = true, .blend = PS_BLEND_NORMAL};
    if (any.flashes || any.blend != PS_BLEND_NORMAL)
        paint_with(canvas, to, w, h, rows, &any, mirrored);
    else if (any.tints)
        paint_with(canvas, to, w, h, rows, &tinted, mirrored);
    else if (mirrored)
        paint_with(canvas, to, w, h, rows, &bare, true);
    else
        paint_with(canvas, to, w, h, rows, &bare, false);
}
