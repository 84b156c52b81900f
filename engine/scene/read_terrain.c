/* The statements that shape a scene's room. They are kept until its size is known. */
#include "level/budget.h"
#include "level/world/world.h"
#include "scene/reader.h"

#include <stdlib.h>

enum { RECT, ELLIPSE, DIAMOND, POLYGON, MASK, IMAGE };

void psi_extend_room(psi_reader *in, int32_t right, int32_t bottom) {
    in->extent.w = psi_max(in->extent.w, right);
    in->extent.h = psi_max(in->extent.h, bottom);
}

/* A scene's mask may take the name of one of the game's, which new releases may add to. */
bool psi_define_mask(psi_reader *in, const char *name, ps_shape shape) {
    psi_names *names = &in->assets->mask_names;
    const int32_t old = psi_names_find(names, name);
    char retired[PSI_MAX_TEXT];
    snprintf(retired, sizeof retired, "#%s", name + (*name != '\0')); /* no scene can write that */
    if (old >= 0 && (size_t)old < in->built_in_masks &&
        !psi_names_rename(names, old, retired, in->error))
        return false;
    return ps_assets_add_mask(in->assets, name, shape, in->error) != 0;
}

static bool take_place(psi_reader *in, ps_rect *rect) {
    return psi_take_int(in, "x", -PS_MAX_COORD, PS_MAX_COORD, &rect->x) &&
           psi_take_int(in, "y", -PS_MAX_COORD, PS_MAX_COORD, &rect->y);
}

static bool number_is_next(const psi_reader *in) {
    const size_t after = in->words.next + 1;
    return psi_peek(in) &&
           (after == in->words.list.count || strcmp(in->words.list.items[after], "=") != 0);
}

static bool take_polygon(psi_reader *in, ps_shape *shape) {
    ps_vec *points = psi_alloc(in->words.list.count / 2 + 1, sizeof *points, in->error);
    if (!psi_own(in, points)) return false;
    *shape = ps_shape_polygon(points, 0);
    for (; number_is_next(in); shape->point_count++, points++)
        if (!psi_take_number(in, "a point's x", PS_MAX_COORD, &points->x) ||
            !psi_take_number(in, "the last point's y", PS_MAX_COORD, &points->y))
            return false;
    return true;
}

/* `material=` may come before or after the other option. */
static bool take_options(psi_reader *in, const char *verb, psi_edit *edit) {
    static const char *const sides[] = {"top", "bottom", "left", "right", NULL};
    const bool solid = psi_same_word(verb, "solid"), oneway = psi_same_word(verb, "oneway");
    edit->only_paint = psi_same_word(verb, "paint");
    edit->carve = psi_same_word(verb, "carve");
    int32_t offset = 0;
    for (bool has_plane = false;;) {
        if (!edit->carve && !edit->paint && psi_take_key(in, "material")) {
            edit->paint = true;
            if (!psi_take_material(in, &edit->material)) return false;
        } else if ((solid || oneway) && !has_plane && psi_take_key(in, solid ? "layer" : "side")) {
            has_plane = true;
            if (oneway) offset = psi_take_choice(in, sides, "side");
            if (offset < 0 || (solid && !psi_take_int(in, "the layer", 0, 7, &offset)))
                return false;
        } else {
            break;
        }
    }
    edit->plane = (ps_plane)((oneway ? PS_ONEWAY_TOP : PS_SOLID) + offset);
    return !edit->only_paint || edit->paint ||
           PSI_FAIL(in->error, PS_ERROR_INPUT, "say what to paint it with, as in material=ice");
}

static bool keep_edit(psi_reader *in, psi_edit edit, int32_t frame) {
    const psi_action action = {frame, PSI_EDIT, psi_statement_index(in), .edit = edit};
    const ps_rect anywhere = {-PS_MAX_COORD, -PS_MAX_COORD, 2 * PS_MAX_COORD, 2 * PS_MAX_COORD};
    int64_t unlimited = INT64_MAX;
    if (!psi_spend_on_shape(frame < 0 ? &unlimited : &in->budget, &edit.shape,
                            frame < 0 ? anywhere : ps_terrain_bounds(in->room->terrain), in->error))
        return false;
    return frame < 0 ? PSI_PUSH(in->edits, action, in->error)
                     : PSI_PUSH(in->scene->actions, action, in->error);
}

/* In squares, since an image may be larger than any mask. */
static bool keep_image(psi_reader *in, const psi_image *image, ps_rect at, psi_edit edit,
                       int32_t frame) {
    enum { SQUARE = 4096 };
    const ps_rect whole = {0, 0, image->w, image->h};
    if (!psi_spend(&in->budget, (int64_t)whole.w * whole.h * 2, in->error)) return false;
    for (int32_t y = 0; y < image->h; y += SQUARE) {
        for (int32_t x = 0; x < image->w; x += SQUARE) {
            ps_mask *mask = ps_mask_from_alpha(
                image->rgba, (size_t)image->w * 4,
                psi_rect_clip(whole, (ps_rect){x, y, SQUARE, SQUARE}), 0, 0, 0, in->error);
            edit.shape = ps_shape_mask(mask, at.x + x, at.y + y);
            if (!psi_own(in, mask) || !keep_edit(in, edit, frame)) return false;
        }
    }
    return true;
}

/* A file costs something to open and read, however small its picture. */
static bool spend_on_file(psi_reader *in, const char *path) {
    enum { OPENING = 8192 };

    return psi_spend(&in->budget, OPENING + psi_file_info_of(path).size / 2, in->error);
}

static bool read_image(psi_reader *in, const char *verb, int32_t frame) {
    char path[PSI_PATH_SIZE];
    ps_rect at = {0};
    psi_edit edit = {0};
    psi_image image;
    if (!psi_take_path(in, path) || (number_is_next(in) && !take_place(in, &at)) ||
        !take_options(in, verb, &edit) || !spend_on_file(in, path))
        return false;
    if (in->options->opened) in->options->opened(in->options->context, path);
    if (!psi_load_image_within(path, in->options, &image, &(int64_t){PSI_MAP_MEMORY}, in->error))
        return psi_blame_reference(in->error, "image");
    if (frame < 0) psi_extend_room(in, at.x + image.w, at.y + image.h);
    const bool ok = keep_image(in, &image, at, edit, frame);
    free(image.rgba);
    return ok;
}

static bool take_mask(psi_reader *in, ps_shape *shape) {
    const int32_t number = psi_take_name(in, &in->assets->mask_names, "mask");
    if (number >= 0) *shape = ps_shape_mask(in->assets->masks.items[number], 0, 0);
    return number >= 0 && take_place(in, &shape->rect);
}

bool psi_read_edit(psi_reader *in, int32_t frame) {
    const char *verb = in->words.list.items[in->words.next - 1];
    static const char *const shapes[] = {"rect", "ellipse", "diamond", "polygon",
                                         "mask", "image",   NULL};
    static const char *const forms[] = {
        "rect X Y W H",    "ellipse X Y W H",
        "diamond X Y W H", "polygon X Y X Y X Y ...",
        "mask NAME X Y",   "image FILE [X Y], with double quotes around a FILE that has spaces"};
    const int32_t kind = psi_take_choice(in, shapes, "shape");
    if (kind >= 0) in->form = forms[kind];
    if (kind == IMAGE) return read_image(in, verb, frame);
    psi_edit edit = {.shape.kind = (ps_shape_kind)psi_max(kind, 0)};
    ps_rect *rect = &edit.shape.rect;
    bool ok = kind >= 0;
    if (kind == POLYGON)
        ok = take_polygon(in, &edit.shape);
    else if (kind == MASK)
        ok = take_mask(in, &edit.shape);
    else if (ok)
        ok = take_place(in, rect) && psi_take_int(in, "the width", 1, PS_MAX_COORD, &rect->w) &&
             psi_take_int(in, "the height", 1, PS_MAX_COORD, &rect->h);
    return ok && take_options(in, verb, &edit) && keep_edit(in, edit, frame);
}

/* A list may have spaces after its commas. */
static bool take_layer_list(psi_reader *in) {
    size_t used = 0;
    do {
        const char *word = psi_take(in, "a layer's name");
        if (!word) return false;
        used +=
            (size_t)snprintf(in->solid_layers + used, sizeof in->solid_layers - used, "%s", word);
        if (used >= sizeof in->solid_layers)
            return PSI_FAIL(in->error, PS_ERROR_LIMIT, "the list of layers is limited to %zu bytes",
                            sizeof in->solid_layers - 1);
    } while (used && in->solid_layers[used - 1] == ',');
    return true;
}

static bool map_failed(const psi_reader *in) {
    *in->error = in->map.error;
    return strcmp(in->statement->file, in->error->file) != 0 &&
           psi_blame_reference(in->error, "map");
}

/* A scene that gives its room a size, or that is itself a room of a game, has one level. */
static bool takes_whole_world(const psi_reader *in, const char *path) {
    const psi_source *source = &in->scene->source;
    for (size_t i = 0; i < source->statements.count; i++)
        if (psi_has_keyword(&source->statements.items[i], "room")) return false;
    return psi_is_world_file(path) && !in->is_games_room &&
           (in->scene->edition >= 2 || psi_has_extension(path, ".world"));
}

static bool read_world(psi_reader *in, const char *path, const ps_level_options *options) {
    psi_room *start = psi_load_world(in->assets, path, options, in->room, &in->map.error);
    if (!start) return map_failed(in);
    in->room = start;
    in->scene->room = start->number;
    return true;
}

bool psi_read_map(psi_reader *in) {
    static const char *const keys[] = {"solid", "level", "alpha", NULL}, *const truths[] = {
                                                                             "false", "true", NULL};
    char path[PSI_PATH_SIZE];
    ps_level_options options = *in->options;
    options.edition = in->scene->edition;
    if (psi_given(in, "start"))
        return PSI_FAIL(in->error, PS_ERROR_INPUT,
                        "'map' cannot go with 'start': each gives the room");
    if (!psi_need_game(in) || !psi_take_path(in, path)) return false;
    while (psi_peek(in)) {
        const int32_t key = psi_choose(keys, psi_take(in, ""), "option", in->error);
        in->misshapen = key < 0;
        if (key < 0) return false;
        if (!psi_take_if(in, "="))
            return PSI_FAIL(in->error, PS_ERROR_INPUT, "write %s=VALUE", keys[key]);
        if (key == 0) options.solid = in->solid_layers;
        if (key == 1) options.level = psi_take(in, "a level's name");
        const int32_t truth = key == 2 ? psi_take_choice(in, truths, "truth") : options.alpha;
        options.alpha = truth > 0;
        if (truth < 0 || (key == 0 && !take_layer_list(in)) || (key == 1 && !options.level))
            return false;
    }
    if (takes_whole_world(in, path)) return read_world(in, path, &options);
    in->has_map = true;
    return (psi_map_read(&in->map, path, &options) &&
            psi_map_place(&in->map, in->assets, in->room)) ||
           map_failed(in);
}

static bool make_terrain(psi_reader *in) {
    const psi_statement *sized = psi_given(in, "room");
    ps_rect bounds = in->has_map ? in->map.bounds : in->extent;
    if (sized) bounds = (ps_rect){bounds.x, bounds.y, in->bounds.w, in->bounds.h};
    if (!sized && !bounds.w) {
        psi_set_error(in->error, PS_ERROR_INPUT,
                      "the room has no size: add 'room W H', tiles, an image or a map");
        return psi_fail_at(in->error, in->scene->path, 1);
    }
    in->room->terrain = ps_terrain_create(bounds, in->error);
    if (in->room->terrain) return true;
    if (sized) return psi_fail_at(in->error, sized->file, sized->line);
    return psi_fail_at(in->error, in->has_map ? in->map.path : in->scene->path, 1);
}

static bool paint(psi_reader *in, const psi_action *edit) {
    if (!psi_begin_statement(in, edit->statement)) return false;
    ps_terrain *terrain = in->room->terrain;
    if (psi_has_keyword(in->statement, "tiles")) return psi_paint_tiles(in);
    return psi_spend_on_shape(&in->budget, &edit->edit.shape, ps_terrain_bounds(terrain),
                              in->error) &&
           psi_apply_edit(terrain, &edit->edit, in->error);
}

bool psi_build_terrain(psi_reader *in) {
    if (!in->room->terrain && !make_terrain(in)) return false;
    /* The map goes first, so that its art stands for its own solids alone. */
    if (in->has_map &&
        (!psi_map_paint(&in->map, in->room->terrain) || !psi_map_give_art(&in->map, in->room))) {
        *in->error = in->map.error;
        return false;
    }
    for (size_t i = 0; i < in->edits.count; i++)
        if (!paint(in, &in->edits.items[i]))
            return psi_fail_at(in->error, in->statement->file, in->statement->line);
    return true;
}
