#include "objects/rolling/disc.h"
#include "pixelstep/objects.h"

static bool add_materials(ps_assets *assets, ps_error *error) {
    static const ps_material materials[] = {
        {.name = "ice", .grip = 0.12, .gravity = 1, .pace = 1, .colour = 0xbdf0ffc0U},
        {.name = "conveyor", .grip = 1, .speed = 1, .gravity = 1, .pace = 1, .colour = 0xffc933a0U},
        {.name = "bouncy",
         .grip = 1,
         .bounce = 0.85,
         .gravity = 1,
         .pace = 1,
         .colour = 0xff66c4a0U},
        {.name = "water",
         .grip = 1,
         .gravity = 0.4,
         .drag = 0.07,
         .swim = 0.7,
         .pace = 0.6,
         .colour = 0x2f7fff70U},
    };
    for (size_t i = 0; i < sizeof materials / sizeof *materials; i++) {
        /* A game may have added its own of that name already. */
        if (ps_assets_material_named(assets, materials[i].name, NULL)) continue;
        if (!ps_assets_add_material(assets, &materials[i], error)) return false;
    }
    return true;
}

bool ps_assets_add_builtins(ps_assets *assets, ps_error *error) {
    static const ps_type *const types[] = {&ps_body_type,
                                           &ps_player_type,
                                           &ps_ball_type,
                                           &ps_runner_type,
                                           &ps_block_type,
                                           &ps_ladder_type,
                                           &ps_layer_switch_type,
                                           &ps_wave_type,
                                           &ps_area_type,
                                           &ps_doorway_type,
                                           NULL};
    const int32_t radius = PSI_DISC_SIZE / 2;
    const ps_shape disc = ps_shape_ellipse(-radius, -radius, PSI_DISC_SIZE, PSI_DISC_SIZE);
    bool ok = ps_assets_add_mask(assets, PSI_DISC, disc, error) && add_materials(assets, error);
    for (const ps_type *const *type = types; ok && *type; type++)
        ok = ps_assets_add_type(assets, *type, error);
    return ok;
}
