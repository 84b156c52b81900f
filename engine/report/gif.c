/* Each picture holds only the pixels that have changed, with a palette of its own. That is exact
 * unless they have over 255 colours. */
#include "report/gif.h"

#include <stdlib.h>

#ifdef PSI_HAS_GIF
#include <gif_lib.h>

enum { UNCHANGED = 255, BUCKETS = 1024 };

static int write_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    return (int)fwrite(bytes, 1, (size_t)size, ((psi_gif *)file->UserData)->output.stream);
}

static bool fail(const psi_gif *gif, int code) {
    if (ferror(gif->output.stream))
        return psi_fail_with_errno(gif->output.path, "write", gif->error);
    const char *cause = GifErrorString(code);
    psi_set_error(gif->error, PS_ERROR_FILE, "cannot write: %s", cause ? cause : "out of memory");
    return psi_fail_at(gif->error, gif->output.path, 0);
}

bool psi_gif_open(psi_gif *gif, const char *path, int32_t w, int32_t h, ps_error *error) {
    static const uint8_t for_ever[] = {1, 0, 0};
    int code = 0;
    *gif = (psi_gif){.error = error};
    if (w > PSI_MAX_GIF_SIDE || h > PSI_MAX_GIF_SIDE)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a GIF is limited to %d pixels a side",
                        PSI_MAX_GIF_SIDE);
    gif->planes = psi_alloc((size_t)w * (size_t)h, 4, error);
    if (!gif->planes || !psi_image_init(&gif->shown, w, h, error) ||
        !psi_output_open(&gif->output, path, error))
        return false;
    GifFileType *file = gif->file = EGifOpen(gif, write_bytes, &code);
    if (!file) return fail(gif, code);
    EGifSetGifVersion(file, true);
    return (EGifPutScreenDesc(file, w, h, 8, 0, NULL) &&
            EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
            EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
            EGifPutExtensionBlock(file, sizeof for_ever, for_ever) &&
            EGifPutExtensionTrailer(file)) ||
           fail(gif, file->Error);
}

static bool has_changed(const psi_gif *gif, const psi_image *picture, int32_t x, int32_t y) {
    return memcmp(psi_pixel(picture, x, y), psi_pixel(&gif->shown, x, y), 4) != 0;
}

/* At least one pixel, since a picture cannot be empty. */
static ps_rect changed_area(const psi_gif *gif, const psi_image *picture) {
    ps_rect area = {0};
    for (int32_t y = 0; y < picture->h; y++) {
        if (memcmp(psi_pixel(picture, 0, y), psi_pixel(&gif->shown, 0, y),
                   (size_t)picture->w * 4) == 0)
            continue;
        ps_rect row = {0, y, picture->w, 1};
        for (; !has_changed(gif, picture, row.x, y); row.x++) row.w--;
        while (!has_changed(gif, picture, row.x + row.w - 1, y)) row.w--;
        area = area.w ? psi_rect_around(area, row) : row;
    }
    return area.w ? area : (ps_rect){0, 0, 1, 1};
}

/* False when there are too many colours. */
static bool index_exactly(const psi_gif *gif, const psi_image *picture, ps_rect area,
                          GifColorType *palette) {
    uint8_t buckets[BUCKETS] = {0}; /* indices plus one */
    uint8_t count = 0, *out = gif->planes;
    for (int32_t i = 0; i < area.w * area.h; i++) {
        const int32_t x = area.x + i % area.w, y = area.y + i / area.w;
        const uint8_t *pixel = psi_pixel(picture, x, y);
        out[i] = UNCHANGED;
        if (!has_changed(gif, picture, x, y)) continue;
        size_t at = (pixel[0] * 97U + pixel[1] * 31U + pixel[2]) % BUCKETS;
        while (buckets[at] && memcmp(&palette[buckets[at] - 1], pixel, 3) != 0)
            at = (at + 1) % BUCKETS;
        if (!buckets[at] && count == UNCHANGED) return false;
        if (!buckets[at]) {
            palette[count] = (GifColorType){pixel[0], pixel[1], pixel[2]};
            buckets[at] = ++count;
        }
        out[i] = buckets[at] - 1;
    }
    return true;
}

static bool index_nearly(const psi_gif *gif, const psi_image *picture, ps_rect area,
                         GifColorType *palette) {
    const int32_t size = area.w * area.h;
    uint8_t *out = gif->planes, *red = out + size, *green = red + size, *blue = green + size;
    for (int32_t i = 0; i < size; i++) {
        const uint8_t *pixel = psi_pixel(picture, area.x + i % area.w, area.y + i / area.w);
        red[i] = pixel[0];
        green[i] = pixel[1];
        blue[i] = pixel[2];
    }
    if (!GifQuantizeBuffer((unsigned)area.w, (unsigned)area.h, &(int){UNCHANGED}, red, green, blue,
                           out, palette))
        return false;
    for (int32_t i = 0; i < size; i++)
        if (!has_changed(gif, picture, area.x + i % area.w, area.y + i / area.w))
            out[i] = UNCHANGED;
    return true;
}

bool psi_gif_add(psi_gif *gif, const psi_image *picture, int32_t delay) {
    GifColorType colours[256] = {0};
    const ColorMapObject palette = {256, 8, false, colours};
    const GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay, UNCHANGED};
    GifByteType extension[4];
    const ps_rect area = changed_area(gif, picture);
    const bool ok =
        (index_exactly(gif, picture, area, colours) || index_nearly(gif, picture, area, colours)) &&
        EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE,
                         (int)EGifGCBToExtension(&control, extension), extension) &&
        EGifPutImageDesc(gif->file, area.x, area.y, area.w, area.h, false, &palette) &&
        EGifPutLine(gif->file, gif->planes, area.w * area.h);
    memcpy(gif->shown.rgba, picture->rgba, (size_t)picture->w * (size_t)picture->h * 4);
    return ok || fail(gif, gif->file->Error);
}

bool psi_gif_close(psi_gif *gif, bool whole) {
    int code = 0;
    if (gif->file && !EGifCloseFile(gif->file, &code) && whole) whole = fail(gif, code);
    free(gif->shown.rgba);
    free(gif->planes);
    if (gif->output.stream && !whole) psi_output_abandon(&gif->output);
    return whole && psi_output_commit(&gif->output, gif->error);
}

#else

bool psi_gif_open(psi_gif *gif, const char *path, int32_t w, int32_t h, ps_error *error) {
    (void)w, (void)h;
    *gif = (psi_gif){.error = error};
    psi_set_error(error, PS_ERROR_USAGE, "this build has no giflib, so it cannot write a GIF");
    return psi_fail_at(error, path, 0);
}

bool psi_gif_add(psi_gif *gif, const psi_image *picture, int32_t delay) {
    (void)gif, (void)picture, (void)delay;
    return false;
}

bool psi_gif_close(psi_gif *gif, bool whole) {
    (void)gif, (void)whole;
    return false;
}

#endif
