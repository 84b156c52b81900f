/* Sprites from files: sheets, and Aseprite's animations. */
#include "level/aseprite/aseprite.h"
#include "level/budget.h"
#include "level/images.h"

#include <stdlib.h>

static ps_sprite_id load_sheet(const psi_image_request *request, ps_assets *assets,
                               const ps_sprite *sprite) {
    psi_image sheet;
    if (!psi_decode_image(request, &sheet)) return 0;
    const ps_sprite_id id =
        ps_assets_add_sprite(assets, sprite, sheet.rgba, sheet.w, sheet.h, request->error);
    free(sheet.rgba);
    return id;
}

ps_sprite_id psi_load_sprite(ps_assets *assets, const ps_sprite *sprite,
                             const ps_level_options *options, ps_error *error) {
    int64_t memory = PSI_MAP_MEMORY;
    psi_image_request request = {sprite->file ? sprite->file : "", .options = options,
                                 .memory = &memory, .error = error};
    char *bytes = psi_read_file(request.path, &request.size, error);
    request.bytes = (const uint8_t *)bytes;
    /* With a size for its frames, an Aseprite file is a sheet like any other. */
    ps_sprite_id id = 0;
    if (bytes && !sprite->frame_w && !sprite->frame_h && psi_is_aseprite(&request))
        id = psi_aseprite_sprite(&request, assets, *sprite);
    else if (bytes)
        id = load_sheet(&request, assets, sprite);
    free(bytes);
    if (!id) psi_set_place(error, request.path, 0);
    return id;
}

ps_sprite_id ps_assets_load_sprite(ps_assets *assets, const ps_sprite *sprite, ps_error *error) {
    return psi_load_sprite(assets, sprite, NULL, error);
}
