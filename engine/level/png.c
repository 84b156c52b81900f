/* PNG files, through libpng. SDL2_image would let it write its warnings and errors on standard
 * error. An export has no libpng: there SDL2_image has a decoder of its own, which is silent. */
#include "level/images.h"

#ifdef PSI_HAS_LIBPNG

#include <png.h>
#include <stdlib.h>
#include <string.h>

static void on_error(png_structp png, png_const_charp message) {
    psi_set_error(png_get_error_ptr(png), PS_ERROR_INPUT, "cannot read the image: %s", message);
    png_longjmp(png, 1);
}

/* They are about colour profiles and the like, which change no pixel here. */
static void on_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static void on_read(png_structp png, png_bytep into, size_t size) {
    psi_image_request *rest = png_get_io_ptr(png);
    if (size > rest->size) png_error(png, "the file is truncated");
    memcpy(into, rest->bytes, size);
    rest->bytes += size;
    rest->size -= size;
}

static bool read_pixels(png_structp png, png_infop info, psi_image *image, ps_error *error) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_user_limits(png, PSI_MAX_IMAGE_PIXELS, PSI_MAX_IMAGE_PIXELS);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but the pixels' */
    png_read_info(png, info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (!psi_image_init(image, (int32_t)png_get_image_width(png, info),
                        (int32_t)png_get_image_height(png, info), error))
        return false;
    for (int pass = 0; pass < passes; pass++)
        for (int32_t y = 0; y < image->h; y++) png_read_row(png, psi_pixel(image, 0, y), NULL);
    return true;
}

bool psi_decode_png(const psi_image_request *request, psi_image *image) {
    psi_image_request rest = *request;
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, request->error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &rest, on_read);
    *image = (psi_image){0};
    const bool ok =
        info ? read_pixels(png, info, image, request->error) : psi_no_memory(request->error);
    png_destroy_read_struct(&png, &info, NULL);
    if (ok) return true;
    free(image->rgba);
    *image = (psi_image){0};
    return false;
}

#endif
