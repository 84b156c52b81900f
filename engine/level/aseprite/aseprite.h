/* Aseprite's files, as images and as sprites. docs/art.md says what is read. */
#ifndef PSI_LEVEL_ASEPRITE_ASEPRITE_H
#define PSI_LEVEL_ASEPRITE_ASEPRITE_H

#include "draw/canvas.h"
#include "pixelstep/level.h"

typedef struct {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    const ps_level_options *options; /* who hears of warnings; may be NULL */
    int64_t *memory;                 /* see psi_charge_memory */
    ps_error *error;
} psi_image_request;

/* By its first bytes, or by its name when those are no other image's. */
bool psi_is_aseprite(const psi_image_request *request);

/* Its first frame. */
bool psi_aseprite_image(const psi_image_request *request, psi_image *image);

/* All of its frames, with their times, tags and pivot. 0 on failure. */
ps_sprite_id psi_aseprite_sprite(const psi_image_request *request, ps_assets *assets,
                                 ps_sprite sprite);

#endif
