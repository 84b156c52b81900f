#include "twins.h"
#include "base/support.h"

twins make_twins(chance *dice, const ps_type *const *types) {
    twins it = {.assets = ps_assets_create(NULL)};
    it.bounds = any_rect(dice, (ps_rect){-300, -300, 400, 400}, 200);
    it.bounds.w += 120;
    it.bounds.h += 120;
    if (one_in(dice, 8)) it.bounds.x -= PS_MAX_COORD / 3;
    assert_true(it.assets && ps_assets_add_builtins(it.assets, NULL));
    for (size_t i = 0; i < RANDOM_MASKS; i++) {
        ps_mask *mask = any_mask(dice, one_in(dice, 8) ? 140 : 24);
        const char name[] = {(char)('a' + i), 0};
        it.masks[i] = ps_assets_add_mask(it.assets, name, ps_shape_mask(mask, 0, 0), NULL);
        ps_mask_destroy(mask);
    }
    for (; types && *types; types++) assert_true(ps_assets_add_type(it.assets, *types, NULL));
    ps_terrain *terrain = ps_assets_add_room(it.assets, "room", it.bounds, NULL);
    assert_non_null(terrain);
    const landscape land = any_landscape(dice, it.bounds, one_in(dice, 2));
    paint_landscape(terrain, &land, (layout){0});
    for (size_t i = 0; i < TWINS; i++) {
        ps_world_options options = ps_default_world_options();
        options.plain = i == PLAIN;
        it.worlds[i] = ps_world_create(it.assets, &options, NULL);
        assert_non_null(it.worlds[i]);
    }
    return it;
}

void end_twins(const twins *it) {
    for (size_t i = 0; i < TWINS; i++) {
        assert_true(ps_world_ok(it->worlds[i], NULL));
        ps_snapshot_destroy(it->saved[i]);
        ps_world_destroy(it->worlds[i]);
    }
    ps_assets_destroy(it->assets);
}

void disturb_twins(twins *it, chance *dice, int32_t x, int32_t y) {
    const chance first = *dice;
    for (size_t i = 0; i < TWINS; i++) {
        *dice = first;
        ps_world *world = it->worlds[i];
        const int32_t kind = between(dice, 0, 11);
        if (kind == 0) {
            const ps_rect area = any_rect(dice, (ps_rect){x - 40, y - 40, 60, 60}, 60);
            const ps_material_id material = (ps_material_id)between(dice, 0, 4);
            assert_true(ps_terrain_paint(ps_world_terrain(world), material,
                                         ps_shape_rect(area.x, area.y, area.w, area.h), NULL));
        } else if (kind > 2) {
            edit_near(dice, ps_world_terrain(world), x, y);
        } else if (it->saved[i]) {
            assert_true(ps_world_restore(world, it->saved[i], NULL));
        } else {
            it->saved[i] = ps_world_save(world, NULL);
        }
    }
}

bool same_vec(ps_vec a, ps_vec b) {
    return psi_word_at(&a.x, 0) == psi_word_at(&b.x, 0) &&
           psi_word_at(&a.y, 0) == psi_word_at(&b.y, 0);
}

bool contacts_agree(ps_contact a, ps_contact b) {
    return a.hit == b.hit && a.other == b.other && same_vec(a.point, b.point) &&
           same_vec(a.normal, b.normal);
}
