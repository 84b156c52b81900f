/* Running a case in a world of its own. */
#include "marker.h"

typedef struct {
    ps_body body;
    int32_t exercise;
} box;

static void run_mover(ps_world *world, ps_instance *self) {
    const box *me = ps_vars(self);
    const mover *code = ps_world_user_data(world);
    code->move(world, self, me->exercise, code->context);
}

static void box_motion(ps_world *world, ps_instance *self) {
    const box *me = ps_vars(self);
    if (me->exercise >= FIRST_WITH_LIFT && ps_first(world, &lift_type)) run_mover(world, self);
}

static void box_end_step(ps_world *world, ps_instance *self) {
    const box *me = ps_vars(self);
    if (me->exercise < FIRST_WITH_LIFT)
        run_mover(world, self);
    else if (!self->crushed)
        ps_move(world, self);
}

static const ps_field box_fields[] = {
    PS_DEFAULT("w", BOX_W),
    PS_DEFAULT("h", BOX_H),
    PS_DEFAULT("mover", PS_CLASSIC),
    PS_INT_IN(box, exercise, 1, 1, EXERCISES),
    PS_END_FIELDS,
};

const ps_type box_type = {
    .name = "box",
    .parent = &ps_body_type,
    .vars_size = sizeof(box),
    .fields = box_fields,
    .motion = box_motion,
    .end_step = box_end_step,
};

static const ps_field ledge_fields[] = {PS_DEFAULT("oneway", true), PS_END_FIELDS};
const ps_type ledge_type = {
    .name = "ledge", .fields = ledge_fields, .solid = true, .draw = ps_draw_self};
const ps_type lift_type = {.name = "lift", .solid = true, .draw = ps_draw_self};

static void move_by_engine(ps_world *world, ps_instance *self, int32_t exercise,
                           const void *context) {
    (void)context;
    if (exercise < FIRST_WITH_LIFT)
        ps_move(world, self);
    else
        ps_move_block(world, ps_first(world, &lift_type));
}

const mover engine_mover = {move_by_engine, NULL};

static bool place(ps_assets *assets, const ps_type *type, ps_rect at, ps_vec speed,
                  ps_error *error) {
    const ps_setting settings[] = {
        {"w", at.w}, {"h", at.h}, {"vx", speed.x}, {"vy", speed.y}, {NULL, 0}};
    return ps_assets_place(assets, type, NULL, at.x, at.y, settings, error);
}

static bool add_room(ps_assets *assets, const test_case *it, ps_error *error) {
    if (!ps_assets_add_type(assets, &ledge_type, error) ||
        !ps_assets_add_type(assets, &lift_type, error))
        return false;
    ps_terrain *room = ps_assets_add_room(assets, "case", (ps_rect){0, 0, ROOM_W, ROOM_H}, error);
    bool ok = room != NULL;
    for (size_t i = 0; ok && i < it->wall_count; i++)
        ok = ps_terrain_fill(room, PS_SOLID, (ps_shape){.rect = it->walls[i]}, error);
    for (size_t i = 0; ok && i < it->ledge_count; i++)
        ok = place(assets, &ledge_type, it->ledges[i], (ps_vec){0, 0}, error);
    const ps_motion *start = &it->start;
    const ps_setting settings[] = {
        {"vx", start->vx},        {"vy", start->vy},  {"cx", start->cx},          {"cy", start->cy},
        {"gravity", it->gravity}, {"walk", it->walk}, {"exercise", it->exercise}, {NULL, 0}};
    return ok && (!it->lift.w || place(assets, &lift_type, it->lift, it->lift_speed, error)) &&
           ps_assets_place(assets, &box_type, "box", start->x, start->y, settings, error);
}

static bool note_state(ps_world *world, state *now, ps_error *error) {
    const ps_instance *self = ps_find(world, "box"), *lift = ps_first(world, &lift_type);
    if (!self) {
        ps_fail(world, "the box has been destroyed");
        return ps_world_ok(world, error);
    }
    *now = (state){{self->x, self->y, self->vx, self->vy, self->cx, self->cy},
                   lift ? lift->x : 0,
                   lift ? lift->y : 0,
                   self->crushed,
                   ps_embedded(world, self)};
    return true;
}

void run_case(const test_case *it, mover code, path *taken) {
    ps_error *error = &taken->error;
    ps_world_options options = ps_default_world_options();
    options.user_data = &code;
    options.plain = true; /* the fast path's tables would take longer than the case */
    ps_assets *assets = ps_assets_create(error);
    ps_world *world =
        assets && add_room(assets, it, error) ? ps_world_create(assets, &options, error) : NULL;
    taken->frames = 0;
    taken->after[0] = (state){.box = it->start};
    bool ok = world && note_state(world, &taken->after[0], error);
    while (ok && taken->frames < it->frames && !taken->after[taken->frames].crushed) {
        ok = ps_world_step(world, error) &&
             note_state(world, &taken->after[taken->frames + 1], error);
        taken->frames += ok;
    }
    taken->failed = !ok;
    ps_world_destroy(world);
    ps_assets_destroy(assets);
}
