/* Stands in for ps_main in a game. It writes each scene named on the command line to standard
 * output, with all the assets that it runs on. step.c reads them back in the same order. */
#include "app/load.h"
#include "hashes/stream.h"
#include "physics/terrain.h"

static void put(int64_t value) {
    for (int32_t shift = 0; shift < 64; shift += 8) putchar((int)((uint64_t)value >> shift & 255));
}

static void put_count(size_t count) { put((int64_t)count); }
static void put_number(double value) { put((number_bits){.number = value}.bits); }
static void put_rect(ps_rect rect) { put(rect.x), put(rect.y), put(rect.w), put(rect.h); }

static void put_bytes(const void *bytes, size_t size) {
    put_count(size);
    fwrite(bytes, 1, size, stdout);
}

static void put_text(const char *text) { put_bytes(text, strlen(text) + 1); }

static void put_names(const psi_names *names) {
    put_count(names->list.count);
    for (size_t i = 0; i < names->list.count; i++) put_text(names->list.items[i]);
}

static void put_mask(const ps_mask *mask) {
    const ps_rect box = mask->box.w ? mask->box : (ps_rect){0, 0, 1, 1};
    put_rect(box);
    put((int64_t)(box.w + 1) * box.h + 1);
    for (int32_t y = box.y; y < box.y + box.h; y++, putchar('\n'))
        for (int32_t x = box.x; x < box.x + box.w; x++)
            putchar(ps_mask_has(mask, x, y) ? '#' : '.');
    putchar('\0');
    put(mask->mirrored);
}

static void put_sprite(const psi_sprite *sprite) {
    const ps_sprite *plan = &sprite->plan;
    put_rect((ps_rect){plan->origin_x, plan->origin_y, plan->frame_w, plan->frame_h});
    put(plan->first), put(plan->frames), put(plan->mask), put(plan->tolerance);
    put_number(plan->speed);
    put(sprite->sheet.w), put(sprite->sheet.h);
    put_bytes(sprite->sheet.rgba, (size_t)sprite->sheet.w * (size_t)sprite->sheet.h * 4);
}

static void put_material(const ps_material *material) {
    put_text(material->name);
    for (const psi_material_number *number = psi_material_numbers; number->name; number++)
        put_number(*(const double *)((const char *)material + number->offset));
}

/* As the words of its columns that are not empty, ended by a plane of -1. */
static void put_terrain(const ps_terrain *terrain) {
    const ps_rect bounds = terrain->bounds;
    put_rect(bounds);
    for (int32_t plane = 0; plane < PSI_PLANES; plane++) {
        for (int32_t x = bounds.x; terrain->planes[plane] && x < bounds.x + bounds.w; x++) {
            for (int32_t y = bounds.y; y < bounds.y + bounds.h; y += 64) {
                const uint64_t word = psi_terrain_column(terrain, 1U << plane, x, y);
                if (word) put(plane), put(x), put(y), put((int64_t)word);
            }
        }
    }
    put(-1);
}

static void put_setting(const psi_kind *kind, const psi_variable *variable, psi_value value) {
    put(variable - kind->variables.items);
    put_number(value.number);
    put_text(value.text ? value.text : "");
}

static void put_room(const psi_room *room) {
    put_terrain(room->terrain);
    put_count(room->placements.count);
    for (size_t i = 0; i < room->placements.count; i++) {
        const psi_placement *placement = &room->placements.items[i];
        put_count(placement->kind->index), put(placement->name);
        put_count(placement->assignment_count);
        for (size_t j = 0; j < placement->assignment_count; j++) {
            const psi_assignment *set = &room->assignments.items[placement->first_assignment + j];
            put_setting(placement->kind, set->variable, set->value);
        }
    }
}

static void put_assets(const ps_assets *assets) {
    put_count(assets->view.rooms);
    put_names(&assets->actions);
    put_names(&assets->instance_names);
    put_count(assets->masks.count);
    for (size_t i = 0; i < assets->masks.count; i++)
        put_text(assets->mask_names.list.items[i]), put_mask(assets->masks.items[i]);
    put_count(assets->sprites.count);
    for (size_t i = 0; i < assets->sprites.count; i++)
        put_text(assets->sprite_names.list.items[i]), put_sprite(&assets->sprites.items[i]);
    put_count(assets->materials.count);
    for (size_t i = 0; i < assets->materials.count; i++) put_material(&assets->materials.items[i]);
    put_names(&assets->type_names);
    put_count(assets->rooms.count);
    for (size_t i = 0; i < assets->rooms.count; i++)
        put_text(assets->room_names.list.items[i]), put_room(assets->rooms.items[i]);
}

static void put_edit(const psi_edit *edit) {
    put(edit->plane), put(edit->carve), put(edit->only_paint), put(edit->paint),
        put(edit->material);
    put(edit->shape.kind);
    put_rect(edit->shape.rect);
    put_count(edit->shape.point_count);
    for (size_t i = 0; i < edit->shape.point_count; i++)
        put_number(edit->shape.points[i].x), put_number(edit->shape.points[i].y);
    if (edit->shape.kind == PS_SHAPE_MASK) put_mask(edit->shape.mask);
}

static void put_action(const psi_action *action) {
    const psi_operand *target = &action->target;
    put(action->frame), put(action->verb);
    switch (action->verb) {
    case PSI_MOUSE: put(action->mouse.x), put(action->mouse.y); break;
    case PSI_REMOVE: put(target->name); break;
    case PSI_EDIT: put_edit(&action->edit); break;
    case PSI_SET:
        put(target->name), put_count(target->type->index);
        put_setting(target->type, target->variable, target->value);
        break;
    default: put(action->input.bits), put(action->input.seat), put(action->input.value); break;
    }
}

int ps_main(int argc, char **argv, const ps_game *game) {
    const ps_level_options options = ps_default_level_options();
    put(argc - 1);
    for (int i = 1; i < argc; i++) {
        psi_scene scene;
        need(psi_open_scene(&scene, game, argv[i], NULL, &options), scene.error.cause);
        put_text(argv[i]);
        put_assets(scene.assets);
        put(scene.room), put((int64_t)scene.seed), put(scene.frames);
        put_count(scene.actions.count);
        for (size_t j = 0; j < scene.actions.count; j++) put_action(&scene.actions.items[j]);
        psi_close_scene(&scene);
    }
    need(fflush(stdout) == 0 && !ferror(stdout), "cannot write the export");
    return EXIT_SUCCESS;
}
