/* Every query against an answer found pixel by pixel over every instance, while instances are
 * moved, reshaped, made and destroyed by every route that game code has. */
#include "support.h"

#include <math.h>
#include <stdlib.h>

enum { MOST = 64, SPAN = 110 };

static void shuffle_and_ask(ps_world *world, ps_instance *self);
static void nudge_other(ps_world *world, ps_instance *self, ps_instance *other);

static const ps_type loose_type = {.name = "loose"};
static const ps_type firm_type = {.name = "firm", .parent = &loose_type, .solid = true};
static const ps_type asker_type = {
    .name = "asker",
    .step = shuffle_and_ask,
    .collisions = (const ps_collision_event[]){{&firm_type, nudge_other}, {NULL, NULL}},
    .destroy = shuffle_and_ask,
};
static const ps_type *const types[] = {&loose_type, &firm_type, &asker_type, NULL};

/* What the oracle knows. It reads instances through the pointers that it got at their birth, as
 * asking the world for them would bring the broad phase up to date and hide its faults. */
static struct {
    const ps_instance *all[MOST];
    size_t count;
    int32_t hits, misses;
} known;

/* The pixels that a query covers: an area, or the caller's mask at (x1, y1). */
typedef struct {
    ps_area area;
    const ps_instance *caller;
    ps_target target;
} question;

/* An instance's pixels, or with no instance the terrain's. */
typedef struct {
    const ps_instance *instance;
    const ps_mask *mask;
    ps_rect bounds;
    uint32_t layers;
} pixels;

static bool has(const pixels *it, int32_t x, int32_t y) {
    if (!psi_rect_has(it->bounds, x, y)) return false;
    if (it->instance)
        return !it->mask || ps_mask_has(it->mask, x - it->instance->x, y - it->instance->y);
    const ps_terrain *terrain = ps_world_terrain(stage.world);
    return (it->layers & 1 && ps_terrain_has(terrain, PS_SOLID, x, y)) ||
           (it->layers & 2 && ps_terrain_has(terrain, (ps_plane)1, x, y));
}

/* In whole numbers: the line crosses a pixel that has corners on both its sides. Where it only
 * touches a corner, it is stopped when the pixel across that corner is there too. */
static bool line_meets(ps_area line, const pixels *it, int32_t x, int32_t y) {
    const int32_t dx = line.x2 - line.x1, dy = line.y2 - line.y1;
    const int32_t side = 2 * ((x - line.x1) * dy - (y - line.y1) * dx), reach = abs(dx) + abs(dy);
    if (abs(side) != reach || !reach) return abs(side) <= reach;
    return has(it, x - psi_sign(side * dy), y + psi_sign(side * dx));
}

static bool meets(const question *q, const pixels *it) {
    const ps_area a = q->area;
    const ps_mask *own = q->caller ? ps_instance_mask(stage.world, q->caller) : NULL;
    ps_rect span = {psi_min(a.x1, a.x2), psi_min(a.y1, a.y2), abs(a.x2 - a.x1) + 1,
                    abs(a.y2 - a.y1) + 1};
    span = own ? psi_rect_at(ps_mask_bounds(own), a.x1, a.y1)
               : psi_rect_grow(span, (int32_t)a.radius, (int32_t)a.radius);
    span = psi_rect_clip(span, it->bounds);
    for (int32_t i = 0; i < span.w * span.h; i++) {
        const int32_t x = span.x + i % span.w, y = span.y + i / span.w, u = x - a.x1, v = y - a.y1;
        if (own && !ps_mask_has(own, u, v)) continue;
        if (a.kind == PS_AREA_CIRCLE && u * u + v * v > a.radius * a.radius) continue;
        if (a.kind == PS_AREA_LINE && !line_meets(a, it, x, y)) continue;
        if (has(it, x, y)) return true;
    }
    return false;
}

static uint32_t layers_for(const question *q) {
    return q->target.layers ? q->target.layers : q->caller ? q->caller->move.layers : 1;
}

static bool qualifies(const question *q, const ps_instance *it) {
    const ps_target t = q->target;
    return t.instances && it != q->caller && it->id != t.except && (!t.id || it->id == t.id) &&
           ps_is(it, t.type) &&
           (!t.solid_only || (ps_is_solid(it) && !it->oneway && it->move.layers & layers_for(q)));
}

static pixels pixels_of(const question *q, const ps_instance *it) {
    if (!it) return (pixels){.bounds = ps_room_bounds(stage.world), .layers = layers_for(q)};
    const ps_mask *mask = ps_instance_mask(stage.world, it);
    return (pixels){it, q->target.boxes ? NULL : mask,
                    psi_rect_at(ps_mask_bounds(mask), it->x, it->y), 0};
}

static int32_t distance(const question *q, const ps_instance *it) {
    const ps_area a = q->area;
    const bool middle = a.kind == PS_AREA_RECT;
    const int32_t dx = it->x - (middle ? psi_ceil((a.x1 + a.x2) / 2.0) : a.x1);
    const int32_t dy = it->y - (middle ? psi_ceil((a.y1 + a.y2) / 2.0) : a.y1);
    return dx * dx + dy * dy;
}

static size_t answer(const question *q, const ps_instance **found) {
    size_t count = 0;
    for (size_t i = 0; i < known.count; i++) {
        const pixels it = pixels_of(q, known.all[i]);
        if (!qualifies(q, known.all[i]) || !meets(q, &it)) continue;
        size_t at = count++;
        for (; q->target.nearest_first && at &&
               distance(q, found[at - 1]) > distance(q, known.all[i]);
             at--)
            found[at] = found[at - 1];
        found[at] = known.all[i];
    }
    return count;
}

/* No pixel lies on the ray before its hit, and one lies just beyond. */
static void check_ray(const question *q, bool anything) {
    const ps_vec from = {q->area.x1 + 0.5, q->area.y1 + 0.5};
    const ps_vec way = {q->area.x2 - q->area.x1, q->area.y2 - q->area.y1};
    const ps_contact hit =
        ps_raycast(stage.world, from, (ps_vec){from.x + way.x, from.y + way.y}, q->target);
    assert_int_equal(hit.hit, anything);
    if (!hit.hit) return;
    assert_true(fabs(hypot(hit.normal.x, hit.normal.y) - 1) < 1e-9);
    assert_true(fabs((hit.point.x - from.x) * way.y - (hit.point.y - from.y) * way.x) < 1e-6);
    bool touches = false;
    for (size_t i = 0; i <= known.count; i++) {
        const ps_instance *other = i < known.count ? known.all[i] : NULL;
        if (other ? !qualifies(q, other) : !q->target.terrain) continue;
        const pixels it = pixels_of(q, other);
        for (int32_t corner = 0; corner < 4 && hit.other == (other ? other->id : 0); corner++)
            touches |= has(&it, psi_floor(hit.point.x + (corner & 1 ? 1e-6 : -1e-6)),
                           psi_floor(hit.point.y + (corner & 2 ? 1e-6 : -1e-6)));
        for (int32_t n = 0; n < 97 && (hit.point.x != from.x || hit.point.y != from.y); n++)
            assert_false(has(&it, psi_floor(from.x + (hit.point.x - from.x) * n / 97.0001),
                             psi_floor(from.y + (hit.point.y - from.y) * n / 97.0001)));
    }
    assert_true(touches);
}

static void check_nearest(question q) {
    q.caller = NULL;
    q.area = ps_area_point(q.area.x1, q.area.y1);
    const ps_instance *best = NULL;
    for (size_t i = 0; i < known.count; i++)
        if (qualifies(&q, known.all[i]) &&
            (!best || distance(&q, known.all[i]) < distance(&q, best)))
            best = known.all[i];
    assert_ptr_equal(ps_instance_nearest(stage.world, q.area.x1, q.area.y1, q.target), best);
}

static const ps_instance *anyone(void) { return known.all[pick(0, (int32_t)known.count - 1)]; }

static question any_question(void) {
    const int32_t x = pick(-SPAN, SPAN), y = pick(-SPAN, SPAN), size = pick(0, 9) ? 24 : 150;
    const int32_t x2 = x + pick(-size, size), y2 = y + pick(-size, size);
    const ps_area areas[] = {ps_area_point(x, y), ps_area_line(x, y, x2, y2),
                             ps_area_line(x, y, x2, y + x2 - x), ps_area_rectangle(x, y, x2, y2),
                             ps_area_circle(x, y, pick(0, size * 2) / 4.0)};
    const ps_target targets[] = {ps_target_terrain(), ps_target_solids(), ps_target_type(NULL),
                                 ps_target_type(types[pick(0, 2)]), ps_target_id(anyone()->id)};
    question q = {.area = areas[pick(0, 4)]};
    q.target = targets[pick(0, 4)];
    if (!pick(0, 2)) q = (question){areas[0], anyone(), q.target};
    if (!pick(0, 3)) q.target.except = anyone()->id;
    q.target.layers = (uint32_t)pick(0, 3);
    q.target.boxes = !pick(0, 3);
    q.target.nearest_first = pick(0, 1);
    return q;
}

static void ask(ps_world *world) {
    const question q = any_question();
    const ps_instance *wanted[MOST] = {NULL};
    const size_t count = answer(&q, wanted), capacity = pick(0, 1) ? MOST : 2;
    const pixels ground = pixels_of(&q, NULL);
    const bool anything = count || (q.target.terrain && meets(&q, &ground));
    const int32_t x = q.area.x1, y = q.area.y1;
    ps_id ids[MOST + 1] = {0};
    if (q.caller) {
        assert_int_equal(ps_place_meeting(world, q.caller, x, y, q.target), anything);
        assert_int_equal(ps_instance_place_list(world, q.caller, x, y, q.target, ids, capacity),
                         count);
        assert_ptr_equal(ps_instance_place(world, q.caller, x, y, q.target), wanted[0]);
    } else {
        assert_int_equal(ps_area_meeting(world, q.area, q.target), anything);
        assert_int_equal(ps_collision_list(world, q.area, q.target, ids, capacity), count);
        assert_ptr_equal(ps_collision(world, q.area, q.target), wanted[0]);
    }
    for (size_t i = 0; i <= count; i++)
        assert_int_equal(ids[i], i < count && i < capacity ? wanted[i]->id : 0);
    if (q.area.kind == PS_AREA_LINE) check_ray(&q, anything);
    check_nearest(q);
    ++*(anything ? &known.hits : &known.misses);
}

static void disturb(ps_instance *self) {
    self->x = pick(-SPAN, SPAN), self->y = pick(-SPAN, SPAN);
    if (pick(0, 2)) return;
    self->w = pick(0, pick(0, 9) ? 40 : 600), self->h = pick(1, 40);
    self->mask = pick(0, 2) == 0;
    self->xscale = pick(0, 1) ? 1 : pick(-5, 5) / 2.0;
    self->angle = pick(0, 3) || self->w > 40 ? 0 : pick(0, 359);
    self->oneway = !pick(0, 5);
    self->move.layers = (uint32_t)pick(1, 3);
}

static void make_one(ps_world *world) {
    ps_instance *made = ps_spawn(world, types[pick(0, 2)], 0, 0);
    known.all[known.count++] = made;
    disturb(made);
}

static void destroy_one(ps_world *world) {
    const size_t index = (size_t)pick(0, (int32_t)known.count - 1);
    const ps_id id = known.all[index]->id;
    memmove(&known.all[index], &known.all[index + 1], (--known.count - index) * sizeof(void *));
    ps_destroy(world, ps_get(world, id));
}

static void shuffle_and_ask(ps_world *world, ps_instance *self) {
    ps_instance *reached[] = {self, ps_get(world, anyone()->id), ps_first(world, types[pick(0, 3)]),
                              ps_collision(world, ps_area_circle(0, 0, 60), ps_target_type(NULL))};
    for (int32_t round = 0; round < 3; round++) {
        ps_instance *one = reached[pick(0, 3)];
        if (one) disturb(one);
        ask(world);
    }
    if (!pick(0, 7) && known.count < MOST) make_one(world);
    if (!pick(0, 7) && known.count > MOST / 2) destroy_one(world);
    /* The next query is another event's. */
    if (reached[1]) disturb(reached[1]);
}

static void nudge_other(ps_world *world, ps_instance *self, ps_instance *other) {
    assert_true(ps_masks_meet(ps_instance_mask(world, self), self->x, self->y,
                              ps_instance_mask(world, other), other->x, other->y));
    disturb(other);
    if (pick(0, 1)) ask(world);
}

TEST(every_query_agrees_with_brute_force) {
    add_type(&firm_type);
    add_type(&asker_type);
    ps_terrain *terrain =
        ps_assets_add_room(stage.assets, "r", (ps_rect){-90, -70, 170, 150}, NULL);
    for (int32_t i = 0; i < 30; i++) {
        const int32_t x = pick(-SPAN, SPAN), y = pick(-SPAN, SPAN);
        ps_terrain_fill(terrain, (ps_plane)(i % 2), ps_shape_diamond(x, y, 2 + i, 32 - i), NULL);
    }
    ps_world *world = start();
    ps_room_goto(world, "r");
    steps(1);
    while (known.count < MOST * 3 / 4) make_one(world);
    for (int32_t frame = 0; frame < 250; frame++) {
        shuffle_and_ask(world, NULL);
        steps(1);
    }
    assert_true(known.hits > 2000 && known.misses > 2000);
}

int test_random_queries(void) {
    const struct CMUnitTest tests[] = {
        STAGED(every_query_agrees_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
