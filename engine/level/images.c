/* Image files, through SDL2_image. It needs no display. */
#include "level/images.h"
#include "level/budget.h"
#include "pixelstep/level.h"

#include <SDL_image.h>
#include <stdlib.h>
#include <string.h>

static bool fits(const char *bytes, size_t size, int64_t *memory, ps_error *error) {
    uint32_t w = 0, h = 0;
    if (!psi_image_size((const uint8_t *)bytes, size, &w, &h))
        return PSI_FAIL(error, PS_ERROR_INPUT,
                        "cannot read the image: it is not a PNG, JPEG, GIF or BMP file");
    if ((uint64_t)w * h > PSI_MAX_IMAGE_PIXELS)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "an image of %u x %u is past the limit of %d pixels",
                        w, h, PSI_MAX_IMAGE_PIXELS);
    return psi_charge_memory(memory, (int64_t)w * h * 4, error);
}

/* With libjpeg, SDL2_image gives a CMYK file's inverted inks as if they were colours and alpha. */
static void convert_inks(const SDL_Surface *from, SDL_Surface *to) {
    for (int32_t y = 0; y < from->h; y++) {
        const uint8_t *inks = (const uint8_t *)from->pixels + y * from->pitch;
        uint8_t *pixel = (uint8_t *)to->pixels + y * to->pitch;
        for (int32_t x = 0; x < from->w; x++, inks += 4, pixel += 4) {
            for (int32_t i = 0; i < 3; i++) pixel[i] = (uint8_t)((inks[i] * inks[3] + 127) / 255);
            pixel[3] = 255;
        }
    }
}

static bool decode(const psi_image_request *request, psi_image *image) {
    ps_error *error = request->error;
#ifdef PSI_HAS_LIBPNG
    if (request->bytes[1] == 'P') return psi_decode_png(request, image);
#endif
    SDL_Surface *loaded = IMG_Load_RW(SDL_RWFromConstMem(request->bytes, (int)request->size), 1);
    const bool cmyk =
        loaded && request->bytes[0] == 0xff && loaded->format->format == SDL_PIXELFORMAT_BGRA32;
    SDL_Surface *surface =
        loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    if (surface && cmyk) convert_inks(loaded, surface);
    SDL_FreeSurface(loaded);
    if (!surface)
        return PSI_FAIL(error, PS_ERROR_INPUT, "cannot read the image: %s", SDL_GetError());
    const bool ok = psi_image_init(image, surface->w, surface->h, error);
    for (int32_t y = 0; ok && y < image->h; y++)
        memcpy(psi_pixel(image, 0, y), (const char *)surface->pixels + y * surface->pitch,
               (size_t)image->w * 4);
    SDL_FreeSurface(surface);
    return ok;
}

bool psi_decode_image(const psi_image_request *request, psi_image *image) {
    const char *bytes = (const char *)request->bytes;
    /* The file's own bytes count too, which bounds the time that many files can take. */
    if (!psi_charge_memory(request->memory, (int64_t)request->size, request->error)) return false;
    if (psi_is_aseprite(request)) return psi_aseprite_image(request, image);
    return fits(bytes, request->size, request->memory, request->error) && decode(request, image);
}

bool psi_load_image_within(const char *path, const ps_level_options *options, psi_image *image,
                           int64_t *memory, ps_error *error) {
    size_t size = 0;
    uint8_t *bytes = (uint8_t *)psi_read_file(path, &size, error);
    const bool ok =
        bytes &&
        psi_decode_image(&(psi_image_request){path, bytes, size, options, memory, error}, image);
    free(bytes);
    return ok || psi_fail_at(error, path, 0);
}

bool psi_load_image(const char *path, psi_image *image, ps_error *error) {
    int64_t memory = PSI_MAP_MEMORY;
    return psi_load_image_within(path, NULL, image, &memory, error);
}

uint8_t *psi_encode_png(const psi_image *image, size_t *size, ps_error *error) {
    const size_t most = (size_t)image->h * ((size_t)image->w * 5 + 2) + 4096; /* even for noise */
    uint8_t *bytes = psi_alloc(most, 1, error);
    if (!bytes) return NULL;
    SDL_RWops *stream = SDL_RWFromMem(bytes, (int)most);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(image->rgba, image->w, image->h, 32,
                                                              image->w * 4, SDL_PIXELFORMAT_RGBA32);
    const bool ok = stream && surface && IMG_SavePNG_RW(surface, stream, 0) == 0;
    if (ok) *size = (size_t)SDL_RWtell(stream);
    if (stream) SDL_RWclose(stream);
    SDL_FreeSurface(surface);
    if (ok) return bytes;
    free(bytes);
    psi_set_error(error, PS_ERROR_FILE, "cannot make the picture: %s", SDL_GetError());
    return NULL;
}

bool psi_save_png(const char *path, const psi_image *image, ps_error *error) {
    size_t size = 0;
    uint8_t *bytes = psi_encode_png(image, &size, error);
    const bool ok = bytes && psi_write_file(path, bytes, size, error);
    free(bytes);
    return ok || psi_fail_at(error, path, 0);
}
