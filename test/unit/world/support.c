#include "support.h"
#include "seeds.h"
#include "spy.h"

test_stage stage;
static uint64_t chance;

int set_stage(void **state) {
    (void)state;
    chance = 1;
    reset_spies();
    stage = (test_stage){.assets = ps_assets_create(NULL)};
    assert_true(ps_assets_add_builtins(stage.assets, NULL));
    add_type(&spy_type);
    stage.first_room = ps_assets_add_room(stage.assets, "first", (ps_rect){0, 0, 200, 100}, NULL);
    return 0;
}

int clear_stage(void **state) {
    (void)state;
    ps_world_destroy(stage.world);
    ps_assets_destroy(stage.assets);
    return 0;
}

static void insist(bool ok) {
    if (!ok) fail_msg("%s", stage.error.cause);
}

void add_type(const ps_type *type) { insist(ps_assets_add_type(stage.assets, type, &stage.error)); }

ps_sprite_id add_sprite(ps_sprite sprite, const char *picture) {
    uint8_t rgba[1024][4] = {{0}};
    const int32_t w = (int32_t)strcspn(picture, "\n");
    int32_t count = 0;
    for (; *picture; picture++) {
        if (*picture == '\n') continue;
        uint8_t *pixel = rgba[count++];
        const bool coloured = strchr("rgb", *picture), faint = *picture >= '1' && *picture <= '9';
        for (int32_t i = 0; i < 3; i++) pixel[i] = !coloured || *picture == "rgb"[i] ? 255 : 0;
        pixel[3] = (uint8_t)(*picture == '.' ? 0 : faint ? *picture - '0' : 255);
    }
    return ps_assets_add_sprite(stage.assets, &sprite, (const uint8_t *)rgba, w, count / w,
                                &stage.error);
}

ps_world *start(void) {
    ps_world_destroy(stage.world);
    stage.world = ps_world_create(stage.assets, NULL, &stage.error);
    insist(stage.world);
    return stage.world;
}

void steps(int32_t count) {
    while (count-- > 0) insist(ps_world_step(stage.world, &stage.error));
}

ps_instance *spawn_box(const ps_type *type, ps_rect box) {
    ps_instance *made =
        ps_spawn_with(stage.world, type, box.x, box.y, SETTINGS({"w", box.w}, {"h", box.h}));
    insist(ps_world_ok(stage.world, &stage.error));
    return made;
}

int32_t pick(int32_t low, int32_t high) { return between(&chance, low, high); }

void assert_error(ps_status status, const char *words) {
    if (stage.error.status != status || !strstr(stage.error.cause, words))
        fail_msg("wanted status %d with \"%s\", saw %d with \"%s\"", status, words,
                 stage.error.status, stage.error.cause);
    stage.error = (ps_error){0};
}

void assert_step_fails(ps_status status, const char *words) {
    assert_false(ps_world_step(stage.world, &stage.error));
    assert_error(status, words);
    reset_spies();
    start();
}
