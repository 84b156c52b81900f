#include "support.h"
#include "base/number.h"
#include "pixelstep/objects.h"
#include "pixelstep/query.h"
#include "world/access.h"
#include "world/picture.h"

test_level level;

static void close_level(void) {
    ps_world_destroy(level.world);
    ps_assets_destroy(level.assets);
    level = (test_level){.options = level.options, .extra_type = level.extra_type};
}

int forget_level(void **state) {
    (void)state;
    close_level();
    level = (test_level){0};
    return 0;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    remove(path); /* in case it is a link to a fixture */
    assert_true(psi_write_file(path, bytes, size, NULL));
}

void write_text(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

void write_json(const char *path, const char *text) {
    char *copy = psi_copy_text(text, NULL);
    for (char *at = copy; (at = strchr(at, '\'')) != NULL;) *at = '"';
    write_text(path, copy);
    free(copy);
}

void write_repeating(const char *path, const char *head, const char *middle, size_t count,
                     const char *tail) {
    write_text(path, head);
    FILE *stream = fopen(path, "ab");
    assert_non_null(stream);
    while (count--) fputs(middle, stream);
    fputs(tail, stream);
    assert_int_equal(fclose(stream), 0);
}

static void note_warning(void *context, const char *file, const char *message) {
    (void)context;
    const size_t used = strlen(level.warnings);
    snprintf(level.warnings + used, sizeof level.warnings - used, "%s: %s\n", file, message);
    level.warning_count++;
}

bool try_file(const char *path) {
    close_level();
    level.options.warn = note_warning;
    level.assets = ps_assets_create(NULL);
    assert_true(ps_assets_add_builtins(level.assets, NULL));
    const ps_sprite tall = {.name = "tall", .file = "art/tall.png", .origin_x = 6, .origin_y = 10};
    assert_true(!level.extra_type || (ps_assets_load_sprite(level.assets, &tall, NULL) &&
                                      ps_assets_add_type(level.assets, level.extra_type, NULL)));
    if (!ps_assets_load_room(level.assets, "room", path, &level.options, &level.error))
        return false;
    level.world = ps_world_create(level.assets, NULL, &level.error);
    return level.world != NULL;
}

void open_file(const char *path) {
    if (!try_file(path))
        fail_msg("%s:%d: %s", level.error.file, level.error.line, level.error.cause);
}

void open_text(const char *text) {
    write_text("map", text);
    open_file("map");
}

void open_json(const char *text) {
    write_json("map", text);
    open_file("map");
}

void expect_file_refused(const char *path, ps_status status, const char *place, const char *cause) {
    if (try_file(path)) fail_msg("it opened, and should have said \"%s\"", cause);
    char found[sizeof level.error.file + 16];
    snprintf(found, sizeof found, "%s:%d", level.error.file, level.error.line);
    assert_has(level.error.cause, cause);
    assert_string_equal(found, place);
    assert_int_equal(level.error.status, status);
}

void expect_refused(const char *text, ps_status status, const char *place, const char *cause) {
    write_text("map", text);
    expect_file_refused("map", status, place, cause);
}

void expect_room(ps_rect bounds) { assert_rect(ps_room_bounds(level.world), bounds); }

static void expect_samples(int32_t left, int32_t y, int32_t step, const char *rows) {
    const ps_terrain *terrain = ps_world_terrain(level.world);
    char found[1024] = "";
    for (int32_t i = 0, x = left; rows[i]; i++, x += step) {
        const bool oneway = ps_terrain_has(terrain, PS_ONEWAY_TOP, x, y);
        found[i] = ".-##"[2 * ps_terrain_has(terrain, PS_SOLID, x, y) + oneway];
        if (rows[i] == ' ') found[i] = ' ', x = left - step, y++;
    }
    assert_string_equal(found, rows);
}

void expect_solids(int32_t x, int32_t y, const char *rows) { expect_samples(x, y, 1, rows); }
void expect_cells(const char *cells) { expect_samples(4, 0, 8, cells); }

static ps_colour top_left_of(ps_rect view, bool still) {
    ps_canvas canvas = {.x = view.x, .y = view.y};
    assert_true(psi_image_init(&canvas.image, view.w, view.h, NULL));
    psi_draw_world(level.world, &canvas, still);
    ps_colour colour = 0;
    for (int32_t i = 0; i < 4; i++) colour = colour << 8 | canvas.image.rgba[i];
    free(canvas.image.rgba);
    return colour;
}

ps_colour colour_at(int32_t x, int32_t y) { return top_left_of((ps_rect){x, y, 1, 1}, true); }
ps_colour colour_in_view(ps_rect view) { return top_left_of(view, false); }

ps_instance *instance(const char *name) {
    ps_instance *found = ps_find(level.world, name);
    if (!found) fail_msg("nothing is called '%s'", name);
    return found;
}

void expect_box(const char *name, ps_rect box) {
    assert_rect(ps_bbox(level.world, instance(name)), box);
}

void expect_field(const char *name, const char *field, const char *value) {
    char text[PSI_NUMBER_SIZE];
    const ps_instance *slot = instance(name);
    const psi_variable *variable = psi_variable_named(psi_instance_kind(slot), field, NULL);
    assert_non_null(variable);
    assert_string_equal(
        psi_format_value(level.assets, variable, psi_read(level.world, slot, variable), text),
        value);
}
