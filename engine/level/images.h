/* Reading and writing image files. */
#ifndef PSI_LEVEL_IMAGES_H
#define PSI_LEVEL_IMAGES_H

#include "level/aseprite/aseprite.h"
#include "os/files.h"

/* The size that a PNG, JPEG, GIF or BMP file says that it has. False for anything else. */
bool psi_image_size(const uint8_t *bytes, size_t size, uint32_t *w, uint32_t *h);

/* Only with PSI_HAS_LIBPNG. */
bool psi_decode_png(const psi_image_request *request, psi_image *image);

/* These take the image's bytes from `memory` first; see psi_charge_memory. `options` may be NULL.
 */
bool psi_decode_image(const psi_image_request *request, psi_image *image);
bool psi_load_image_within(const char *path, const ps_level_options *options, psi_image *image,
                           int64_t *memory, ps_error *error);
bool psi_load_image(const char *path, psi_image *image, ps_error *error);
bool psi_save_png(const char *path, const psi_image *image, ps_error *error);
/* The bytes of a PNG file, which the caller frees. */
uint8_t *psi_encode_png(const psi_image *image, size_t *size, ps_error *error);

/* ps_assets_load_sprite, with someone to hear its warnings. */
ps_sprite_id psi_load_sprite(ps_assets *assets, const ps_sprite *sprite,
                             const ps_level_options *options, ps_error *error);

#endif
