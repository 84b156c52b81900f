/* Stands in for ps_main in a game that is built on the core alone. It reads what export.c wrote
 * from standard input, and prints the state hash of each frame of each scene. */
#include "hashes/stream.h"
#include "physics/terrain.h"
#include "pixelstep/app.h"
#include "pixelstep/objects.h"
#include "pixelstep/snapshot.h"

static ps_error error;
static PSI_ARRAY(void *) kept; /* until the scene ends */

static void check(bool ok) { need(ok, error.cause); }

static void *keep(void *memory) {
    check(memory && PSI_PUSH(kept, memory, &error));
    return memory;
}

static int64_t take(void) {
    uint8_t bytes[8];
    uint64_t value = 0;
    need(fread(bytes, sizeof bytes, 1, stdin) == 1, "the export is cut short");
    for (size_t i = sizeof bytes; i--;) value = value << 8 | bytes[i];
    return (int64_t)value;
}

static int32_t take_int(void) { return (int32_t)take(); }
static double take_number(void) { return (number_bits){.bits = take()}.number; }

static ps_rect take_rect(void) {
    const int32_t x = take_int(), y = take_int(), w = take_int(), h = take_int();
    return (ps_rect){x, y, w, h};
}

static void *take_bytes(void) {
    const size_t size = (size_t)take();
    void *bytes = keep(psi_alloc(size, 1, &error));
    need(fread(bytes, 1, size, stdin) == size, "the export is cut short");
    return bytes;
}

static ps_mask *take_mask(void) {
    const ps_rect box = take_rect();
    ps_mask *mask = keep(ps_mask_from_text(take_bytes(), -box.x, -box.y, &error));
    mask->mirrored = take();
    return mask;
}

static void take_sprite(ps_assets *assets) {
    ps_sprite plan = {.name = take_bytes()};
    const ps_rect frame = take_rect();
    plan.origin_x = frame.x, plan.origin_y = frame.y, plan.frame_w = frame.w,
    plan.frame_h = frame.h;
    plan.first = take_int(), plan.frames = take_int();
    plan.mask = (ps_sprite_mask)take(), plan.tolerance = (uint8_t)take();
    plan.speed = take_number();
    const int32_t w = take_int(), h = take_int();
    check(ps_assets_add_sprite(assets, &plan, take_bytes(), w, h, &error));
}

static void take_material(ps_assets *assets) {
    ps_material material = {.name = take_bytes()};
    for (const psi_material_number *number = psi_material_numbers; number->name; number++)
        *(double *)((char *)&material + number->offset) = take_number();
    check(ps_assets_add_material(assets, &material, &error));
}

static const ps_type *take_type(const ps_assets *builtins, const ps_game *game) {
    const char *name = take_bytes();
    const psi_kind *kind = psi_kind_named(builtins, name, &error);
    for (const ps_type *const *own = game->types; own && *own; own++)
        for (const ps_type *type = *own; type; type = type->parent)
            if (strcmp(type->name, name) == 0) return type;
    check(kind);
    return kind->type;
}

static void add_material_bit(ps_terrain *terrain, int32_t plane, ps_shape pixel) {
    const uint32_t old = ps_terrain_material(terrain, pixel.rect.x, pixel.rect.y);
    check(ps_terrain_paint(terrain, (ps_material_id)(old | 1U << (plane - PSI_SHAPE_PLANES)), pixel,
                           &error));
}

/* A one-way plane keeps only a shape's surface, so it is painted a pixel at a time. */
static void take_terrain(ps_terrain *terrain) {
    for (int32_t plane; (plane = take_int()) >= 0;) {
        const int32_t x = take_int(), y = take_int();
        for (uint64_t word = (uint64_t)take(); word;) {
            const int32_t top = psi_lowest_bit(word);
            int32_t end = top + 1;
            while (plane < PS_ONEWAY_TOP && end < 64 && word >> end & 1) end++;
            const ps_shape run = ps_shape_rect(x, y + top, 1, end - top);
            if (plane < PSI_SHAPE_PLANES)
                check(ps_terrain_fill(terrain, (ps_plane)plane, run, &error));
            else
                add_material_bit(terrain, plane, run);
            word &= ~psi_bits(top, end);
        }
    }
}

static psi_assignment take_setting(const psi_kind *kind) {
    psi_assignment set = {.variable = &kind->variables.items[take()]};
    set.value.number = take_number();
    const char *text = take_bytes();
    if (set.variable->type == PSI_TEXT) set.value.text = text;
    return set;
}

static void take_room(ps_assets *assets) {
    const char *room_name = take_bytes();
    ps_terrain *terrain = ps_assets_add_room(assets, room_name, take_rect(), &error);
    check(terrain);
    take_terrain(terrain);
    psi_room *room = assets->rooms.items[assets->rooms.count - 1];
    for (int64_t placements = take(); placements--;) {
        const psi_kind *kind = assets->kinds.items[take()];
        const int32_t name = take_int();
        check(psi_place(assets, room, kind,
                        name < 0 ? NULL : assets->instance_names.list.items[name], &error));
        for (int64_t settings = take(); settings--;) {
            const psi_assignment set = take_setting(kind);
            check(psi_assign(assets, room, set.variable, set.value, &error));
        }
    }
}

static ps_assets *take_assets(const ps_game *game) {
    ps_assets *assets = ps_assets_create(&error), *builtins = ps_assets_create(&error);
    check(assets && builtins && ps_assets_add_builtins(builtins, &error));
    assets->view = (psi_game_view){game->view_w,      game->view_h, game->dead_zone_w,
                                   game->dead_zone_h, game->follow, (size_t)take()};
    for (int64_t count = take(); count--;)
        check(ps_assets_add_action(assets, take_bytes(), &error));
    for (int64_t count = take(); count--;)
        check(psi_names_add(&assets->instance_names, take_bytes(), &error) >= 0);
    for (int64_t count = take(); count--;) {
        const char *name = take_bytes();
        check(ps_assets_add_mask(assets, name, ps_shape_mask(take_mask(), 0, 0), &error));
    }
    for (int64_t count = take(); count--;) take_sprite(assets);
    for (int64_t count = take(); count--;) take_material(assets);
    for (int64_t count = take(); count--;)
        check(ps_assets_add_type(assets, take_type(builtins, game), &error));
    for (int64_t count = take(); count--;) take_room(assets);
    ps_assets_destroy(builtins);
    return assets;
}

static psi_edit take_edit(void) {
    psi_edit edit = {.plane = (ps_plane)take()};
    edit.carve = take(), edit.only_paint = take(), edit.paint = take();
    edit.material = (ps_material_id)take();
    edit.shape.kind = (ps_shape_kind)take();
    edit.shape.rect = take_rect();
    edit.shape.point_count = (size_t)take();
    ps_vec *points = keep(psi_alloc(edit.shape.point_count, sizeof *points, &error));
    for (size_t i = 0; i < edit.shape.point_count; i++)
        points[i].x = take_number(), points[i].y = take_number();
    edit.shape.points = points;
    if (edit.shape.kind == PS_SHAPE_MASK) edit.shape.mask = take_mask();
    return edit;
}

static void take_action(const ps_assets *assets, psi_action *action) {
    psi_operand *target = &action->target;
    action->frame = take_int(), action->verb = (psi_verb)take();
    switch (action->verb) {
    case PSI_MOUSE: action->mouse.x = take_int(), action->mouse.y = take_int(); break;
    case PSI_REMOVE: target->name = take_int(); break;
    case PSI_EDIT: action->edit = take_edit(); break;
    case PSI_SET:
        target->name = take_int(), target->type = assets->kinds.items[take()];
        const psi_assignment set = take_setting(target->type);
        target->variable = set.variable, target->value = set.value;
        break;
    default:
        action->input.bits = (uint32_t)take();
        action->input.seat = take_int(), action->input.value = take_int();
        break;
    }
}

static void step_scene(const ps_game *game) {
    psi_scene scene = {.path = take_bytes()};
    scene.source.statements.items = &(psi_statement){.file = scene.path};
    scene.assets = take_assets(game);
    scene.room = take_int(), scene.seed = (uint64_t)take(), scene.frames = take_int();
    scene.actions.count = (size_t)take();
    scene.actions.items = keep(psi_alloc(scene.actions.count, sizeof(psi_action), &error));
    for (size_t i = 0; i < scene.actions.count; i++)
        take_action(scene.assets, &scene.actions.items[i]);
    ps_world *world = psi_scene_start(&scene, false, &error);
    check(world);
    for (int32_t frame = 0; frame <= scene.frames; frame++) {
        check(!frame || psi_scene_step(&scene, world, true, &error));
        printf("%s frame %d %016llx\n", scene.path, frame,
               (unsigned long long)ps_world_hash(world));
    }
    ps_world_destroy(world);
    ps_assets_destroy(scene.assets);
    while (kept.count) free(kept.items[--kept.count]);
}

int ps_main(int argc, char **argv, const ps_game *game) {
    (void)argc, (void)argv;
    for (int64_t scenes = take(); scenes--;) step_scene(game);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
