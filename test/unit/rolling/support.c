#include "support.h"

#include <math.h>
#include <stdlib.h>

enum { ROOM_SIDE = 4096, WALL = 16 };

static ps_mask *mask_of(const ps_vec *points, size_t count) {
    ps_mask *mask = ps_mask_from_shape(ps_shape_polygon(points, count), NULL);
    assert_non_null(mask);
    return mask;
}

/* Its inside runs from x = 0 to `width`, and its floor lies below y = 0. */
static ps_mask *random_pit(uint64_t *seed, int32_t width, int32_t height) {
    enum { PIECES = 16 };
    const int32_t kind = between(seed, 0, 4), depth = between(seed, 8, width);
    const int32_t lowest = between(seed, 0, PIECES);
    ps_vec points[PIECES + 9];
    size_t count = 0;
    for (int32_t i = 0; i <= PIECES; i++) {
        const double from_middle = (2.0 * i - PIECES) / PIECES;
        const double depths[] = {
            0, depth * (1 - fabs(from_middle)), depth * sqrt(1 - from_middle * from_middle) / 2,
            depth * (1 - abs(i - lowest) / (double)PIECES), between(seed, 0, 12)};
        points[count++] = (ps_vec){(double)width * i / PIECES, depths[kind]};
    }
    const ps_vec outside[] = {{width, -height},           {width + WALL, -height},
                              {width + WALL, depth + 32}, {-WALL, depth + 32},
                              {-WALL, -height},           {0, -height}};
    for (size_t i = 0; i < COUNT(outside); i++) points[count++] = outside[i];
    return mask_of(points, count);
}

layout random_pile(uint64_t seed, int32_t most) {
    static const int32_t sizes[] = {16, 16, 16, 16, 8, 12, 24, 4, 11};
    layout plan = {.type = &ps_ball_type, .count = between(&seed, most / 2 + 1, most)};
    const int32_t size = sizes[between(&seed, 0, COUNT(sizes) - 1)];
    const bool mixed = between(&seed, 0, 3) == 0, thrown = between(&seed, 0, 1);
    const int32_t pitch = size + 4, columns = between(&seed, (plan.count + 39) / 40, 14);
    const int32_t height = (plan.count / columns + 1) * pitch;
    plan.ground = random_pit(&seed, columns * pitch + between(&seed, 0, size), 2 * height + 200);
    for (int32_t i = 0; i < plan.count; i++) {
        actor *ball = &plan.actors[i];
        ball->size = mixed ? 2 * between(&seed, (size + 3) / 4, size / 2) : size;
        ball->x = i % columns * pitch + pitch / 2 + between(&seed, -1, 1);
        ball->y = -(i / columns + 1) * pitch;
        ball->vx = thrown ? between(&seed, -30, 30) / 10.0 : 0;
    }
    if (between(&seed, 0, 1)) { /* the youngest lowest */
        for (int32_t i = 0; i < plan.count; i++)
            plan.actors[i].y = -height - pitch - plan.actors[i].y;
    }
    if (between(&seed, 0, 2) == 0) {
        plan.settings[0] = (ps_setting){"restitution", between(&seed, 0, 8) / 10.0};
        plan.settings[1] = (ps_setting){"friction", between(&seed, 3, 30) / 100.0};
        plan.settings[2] = (ps_setting){"gravity", between(&seed, 15, 60) / 100.0};
    }
    return plan;
}

/* The pixels of a terrain whose top left is (0, 0). */
static ps_mask *mask_of_terrain(const ps_terrain *terrain) {
    const ps_rect area = ps_terrain_bounds(terrain);
    uint8_t *rgba = calloc((size_t)area.w * (size_t)area.h, 4), *alpha = rgba + 3;
    assert_non_null(rgba);
    for (int32_t y = 0; y < area.h; y++)
        for (int32_t x = 0; x < area.w; x++, alpha += 4)
            *alpha = ps_terrain_has(terrain, PS_SOLID, x, y);
    ps_mask *mask = ps_mask_from_alpha(rgba, (size_t)area.w * 4, area, 0, 0, 0, NULL);
    free(rgba);
    assert_non_null(mask);
    return mask;
}

static void dig_crater(ps_terrain *terrain, uint64_t *seed, int32_t most, int32_t scatter) {
    const int32_t w = between(seed, 20, most);
    const int32_t h = between(seed, 0, 1) ? w : between(seed, 20, most);
    const int32_t x = 100 + between(seed, -scatter, scatter),
                  y = 100 + between(seed, -h / 3, h / 3);
    assert_true(ps_terrain_carve(terrain, ps_shape_ellipse(x - w / 2, y - h / 2, w, h), NULL));
}

layout random_hollow(uint64_t seed, const ps_type *type) {
    static const int32_t sizes[] = {16, 16, 16, 8, 24, 12, 2};
    ps_terrain *terrain = ps_terrain_create((ps_rect){0, 0, 200, 220}, NULL);
    assert_non_null(terrain);
    assert_true(ps_terrain_fill(terrain, PS_SOLID, ps_shape_rect(0, 0, 200, 220), NULL));
    assert_true(ps_terrain_carve(terrain, ps_shape_rect(8, 8, 184, 92), NULL));
    const int32_t kind = between(&seed, 0, 2);
    if (kind == 0) dig_crater(terrain, &seed, 130, 0);
    for (int32_t i = 0; kind == 1 && i < 4; i++) dig_crater(terrain, &seed, 80, 40);
    if (kind == 2) {
        ps_vec corners[] = {{100, 99}, {100, 99}, {100, 100}};
        corners[0].x -= between(&seed, 10, 90);
        corners[1].x += between(&seed, 10, 90);
        corners[2].y += between(&seed, 8, 100);
        assert_true(ps_terrain_carve(terrain, ps_shape_polygon(corners, 3), NULL));
    }
    layout plan = {.ground = mask_of_terrain(terrain), .type = type, .count = 1};
    ps_terrain_destroy(terrain);
    actor *only = &plan.actors[0];
    only->size = sizes[between(&seed, 0, COUNT(sizes) - 1)];
    only->x = between(&seed, 60, 140);
    only->y = 50;
    only->vx = between(&seed, -48, 48) / 16.0;
    return plan;
}

layout flat_floor(const ps_type *type) {
    ps_mask *floor = ps_mask_from_shape(ps_shape_rect(-1000, 0, 2000, 16), NULL);
    assert_non_null(floor);
    return (layout){.ground = floor, .type = type};
}

void stand_on_ground(layout *plan) {
    const trial it = start_trial(plan, (view){0});
    assert_true(ps_move_contact_solid(it.world, actor_in(&it, 0), 270, ROOM_SIDE));
    plan->actors[0].y = actor_in(&it, 0)->y;
    end_trial(&it);
}

static ps_vec into_view(view seen, double x, double y) {
    const ps_move_options options = {.gravity_direction = (uint8_t)seen.gravity};
    return ps_from_local(&options, (ps_vec){seen.mirrored ? -x : x, y});
}

static ps_vec out_of_view(view seen, double x, double y) {
    const ps_move_options options = {.gravity_direction = (uint8_t)seen.gravity};
    const ps_vec local = ps_to_local(&options, (ps_vec){x, y});
    return (ps_vec){seen.mirrored ? -local.x : local.x, local.y};
}

static ps_mask *ground_in_view(const ps_mask *ground, view seen) {
    const bool sideways = seen.gravity == PS_GRAVITY_RIGHT || seen.gravity == PS_GRAVITY_LEFT;
    const bool flipped = seen.gravity == PS_GRAVITY_UP || seen.gravity == PS_GRAVITY_LEFT;
    ps_mask *mask = ps_mask_transform(ground, seen.mirrored != sideways ? -1 : 1, flipped ? -1 : 1,
                                      sideways ? 90 : 0, NULL);
    assert_non_null(mask);
    return mask;
}

static ps_id spawn_actor(ps_world *world, const layout *plan, view seen, const actor *who) {
    static const double degrees[] = {270, 90, 0, 180};
    const ps_vec at = into_view(seen, who->x, who->y), velocity = into_view(seen, who->vx, who->vy);
    /* A scaled disc is not quite its own mirror image. */
    const ps_vec scale =
        who->size == 16 || plan->unflipped ? (ps_vec){1, 1} : into_view(seen, 1, 1);
    ps_setting settings[7 + COUNT(plan->settings)] = {{"w", who->size},
                                                      {"h", who->size},
                                                      {"xscale", scale.x},
                                                      {"yscale", scale.y},
                                                      {"vx", velocity.x},
                                                      {"vy", velocity.y},
                                                      {"gravity_direction", degrees[seen.gravity]}};
    for (size_t i = 0; i < COUNT(plan->settings); i++) settings[7 + i] = plan->settings[i];
    const ps_instance *self =
        ps_spawn_with(world, plan->type, (int32_t)at.x, (int32_t)at.y, settings);
    assert_non_null(self);
    if (plan->type == &ps_ball_type)
        ((ps_ball *)ps_vars(self))->keep_platform_speed = seen.on_block;
    return ps_id_of(self);
}

trial start_trial(const layout *plan, view seen) {
    trial it = {.assets = ps_assets_create(NULL), .seen = seen, .count = plan->count};
    assert_true(it.assets && ps_assets_add_builtins(it.assets, NULL));
    ps_mask *ground = ground_in_view(plan->ground, seen);
    const ps_shape shape = ps_shape_mask(ground, 0, 0);
    const ps_mask_id mask =
        seen.on_block ? ps_assets_add_mask(it.assets, "ground", shape, NULL) : 0;
    assert_true(ps_assets_add_type(it.assets, plan->type, NULL));
    const ps_rect room = {-ROOM_SIDE / 2, -ROOM_SIDE / 2, ROOM_SIDE, ROOM_SIDE};
    ps_terrain *terrain = ps_assets_add_room(it.assets, "room", room, NULL);
    assert_true(terrain && (mask || ps_terrain_fill(terrain, PS_SOLID, shape, NULL)));
    ps_mask_destroy(ground);
    ps_world_options options = ps_default_world_options();
    options.plain = seen.plain;
    it.world = ps_world_create(it.assets, &options, NULL);
    assert_non_null(it.world);
    const ps_setting block[] = {{"vx", seen.block_vx}, {"vy", seen.block_vy}, {"mask", mask}, {0}};
    if (mask) it.block = ps_id_of(ps_spawn_with(it.world, &ps_block_type, 0, 0, block));
    for (int32_t i = 0; i < plan->count; i++)
        it.ids[i] = spawn_actor(it.world, plan, seen, &plan->actors[i]);
    return it;
}

void step_trial(const trial *it, int32_t frames) {
    for (int32_t i = 0; i < frames; i++) assert_true(ps_world_step(it->world, NULL));
}

void end_trial(const trial *it) {
    ps_world_destroy(it->world);
    ps_assets_destroy(it->assets);
}

ps_instance *actor_in(const trial *it, int32_t i) { return ps_get(it->world, it->ids[i]); }

ps_motion motion_in(const trial *it, int32_t i) {
    const ps_instance *self = actor_in(it, i), *block = ps_get(it->world, it->block);
    const ps_vec at =
        out_of_view(it->seen, self->x - (block ? block->x : 0), self->y - (block ? block->y : 0));
    const ps_vec velocity = out_of_view(it->seen, self->vx, self->vy);
    return (ps_motion){.x = (int32_t)at.x, .y = (int32_t)at.y, .vx = velocity.x, .vy = velocity.y};
}

void assert_same_in_view(const layout *plan, view seen, int32_t frames, uint64_t seed) {
    const trial a = start_trial(plan, (view){0}), b = start_trial(plan, seen);
    for (int32_t frame = 1; frame <= frames; frame++) {
        step_trial(&a, 1);
        step_trial(&b, 1);
        for (int32_t i = 0; i < plan->count; i++) {
            const ps_motion p = motion_in(&a, i), q = motion_in(&b, i);
            if (p.x == q.x && p.y == q.y && (seen.on_block || (p.vx == q.vx && p.vy == q.vy)))
                continue;
            fail_msg("seed %d, mirrored %d, gravity %d, block %d,%d: actor %d differs in frame %d",
                     (int)seed, seen.mirrored, seen.gravity, seen.block_vx, seen.block_vy, i,
                     frame);
        }
    }
    end_trial(&a);
    end_trial(&b);
}

view view_of(uint64_t seed, int32_t which) {
    if (which == 0) return (view){.mirrored = true};
    if (which == 1) return (view){.gravity = (ps_gravity)(1 + seed % 3)};
    return (view){
        .on_block = true, .block_vx = (int32_t)(seed % 7) - 3, .block_vy = (int32_t)(seed % 5) - 2};
}
