#include "support.h"

static bool add_materials(ps_assets *assets, ps_error *error) {
    ps_material slick = ps_default_material(), rubber = ps_default_material();
    slick.name = "slick";
    slick.grip = 0.125;
    rubber.name = "rubber";
    rubber.bounce = 0.75;
    return ps_assets_add_material(assets, &slick, error) &&
           ps_assets_add_material(assets, &rubber, error);
}

stage open_stage(const ps_type *type, const ps_mask *mask) {
    ps_error error = {0};
    stage on = {ps_assets_create(&error), NULL};
    if (on.assets &&
        (!mask || ps_assets_add_mask(on.assets, "mask", ps_shape_mask(mask, 0, 0), &error)) &&
        ps_assets_add_builtins(on.assets, &error) && add_materials(on.assets, &error) &&
        (!type || ps_assets_add_type(on.assets, type, &error)) &&
        ps_assets_add_action(on.assets, "dash", &error) &&
        ps_assets_add_room(on.assets, "room", (ps_rect){-1024, -1024, 2048, 2048}, &error))
        on.world = ps_world_create(on.assets, NULL, &error);
    if (!on.world) fail_msg("%s", error.cause);
    return on;
}

void close_stage(stage on) {
    ps_world_destroy(on.world);
    ps_assets_destroy(on.assets);
}

void fill(stage on, ps_plane plane, ps_rect rect) {
    const ps_shape shape = ps_shape_rect(rect.x, rect.y, rect.w, rect.h);
    assert_true(ps_terrain_fill(ps_world_terrain(on.world), plane, shape, NULL));
}

ps_id spawn(stage on, const ps_type *type, ps_rect box, const ps_setting *settings) {
    ps_instance *instance = ps_spawn_with(on.world, type, box.x, box.y, settings);
    assert_non_null(instance);
    instance->w = box.w;
    instance->h = box.h;
    return instance->id;
}

ps_player *player_of(stage on, ps_id id) { return ps_vars(ps_get(on.world, id)); }

void step(stage on, uint32_t held) {
    ps_error error;
    ps_world_set_input(on.world, (ps_input){.held = held});
    if (!ps_world_step(on.world, &error)) fail_msg("%s", error.cause);
}
