/* Random bodies among random terrain and blocks: being watched changes nothing, and each sentence
 * is true of what the mover really did. */
#include "app/load.h"
#include "claims.h"
#include "lessons/lessons.h"
#include "scene/caption.h"
#include "seeds.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

enum { SCENES = 240, FRAMES = 40 };

static void open_text(psi_scene *scene, char *text) {
    static const ps_type *const types[] = {LESSON_TYPES, NULL};
    static const ps_game game = {.name = "test", .types = types};
    const ps_level_options options = {0};
    if (!psi_open_scene(scene, &game, "made-up.scene", text, &options))
        fail_msg("line %d: %s", scene->error.line, scene->error.cause);
}

#define ONE_OF(seed, ...)                                                                          \
    ((const char *const[]){                                                                        \
        __VA_ARGS__})[psi_next_random(seed) % PSI_COUNT(((const char *const[]){__VA_ARGS__}))]

static void write_terrain(FILE *out, uint64_t *seed) {
    fputs("room 96 64\nsolid rect 0 60 96 4\nsolid rect 0 0 2 64\nsolid rect 94 0 2 64\n", out);
    for (int32_t i = 0; i < 4; i++) {
        const int32_t x = between(seed, 0, 80), w = between(seed, 4, 30), h = between(seed, 2, 24);
        const int32_t base = i ? 60 : between(seed, 20, 44), peak = x + w / 2;
        fprintf(out, "%s polygon %d %d %d %d %d %d\n", ONE_OF(seed, "solid", "solid", "oneway"), x,
                base, peak, i ? base - h : base + h / 2, x + w, base);
    }
    const int32_t x = between(seed, 10, 80), y = between(seed, 30, 56);
    fprintf(out, "oneway rect %d %d 20 8 side=%s\n", x, y,
            ONE_OF(seed, "top", "top", "bottom", "left", "right"));
    fprintf(out, "spawn block lift x=%d", between(seed, -8, 80));
    fprintf(out, " y=%d w=14 h=6 travel=20", between(seed, 30, 58));
    fprintf(out, " %s", ONE_OF(seed, "vx=0.5", "vy=-0.5", "vy=0.5", "vx=-1"));
    fprintf(out, " %s\n", ONE_OF(seed, "", "oneway=true"));
}

/* One random number to a statement, since C leaves the order of arguments open. */
static char *random_scene(uint64_t seed) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    write_terrain(out, &seed);
    fprintf(out, "spawn %s other", ONE_OF(&seed, "ball", "body", "body", "body"));
    fprintf(out, " x=%d y=50 w=8 h=8\n", between(&seed, 10, 80));
    fprintf(out, "spawn %s",
            ONE_OF(&seed, "body it", "body it", "body it", "body it", "body it", "body it",
                   "body it", "body it", "ball it", "runner it speed=2", "leaper it",
                   "rounder it rounding=away", "snagger it"));
    fprintf(out, " w=6 h=8 turn=true gravity=%s", ONE_OF(&seed, "0.25", "0.75"));
    const int32_t x = between(&seed, 4, 84);
    fprintf(out, " x=%d", x);
    fprintf(out, " y=%d", between(&seed, 24, 54));
    fprintf(out, " walk=%s", ONE_OF(&seed, "0", "0.5", "1", "-1.5", "3.25", "-4"));
    fprintf(out, " climb=%s", ONE_OF(&seed, "0", "1", "2", "2", "4"));
    const char *option = ONE_OF(&seed, "", "", "mover=classic", "mover=classic", "corner=4",
                                "top_down=true corner=3", "centre_foot=true", "gaps=cross",
                                "gaps=fall", "slide_angle=30", "escape=1", "uphill=1");
    fprintf(out, " %s\n", option);
    /* Chance alone seldom brings it to a gap of its own width. */
    if (strstr(option, "gaps"))
        fprintf(out, "carve rect %d 44 12 16\ncarve rect %d 60 6 4\nat 0 set it.y 52\n", x - 2,
                x + 1);
    fprintf(out, "at 22 set it.vy %s\n", ONE_OF(&seed, "0", "-3", "-5"));
    fprintf(out, "at %d set it.drop true\nframes %d\n", between(&seed, 5, 20), FRAMES);
    assert_int_equal(fclose(out), 0);
    return text;
}

/* Runs a frame with the probe log listening. */
static void listen_to_frame(psi_probe_log *probe_log, const psi_scene *scene, ps_world *world) {
    psi_probe_log_start(probe_log, world, ps_find(world, "it")->id);
    assert_true(psi_scene_step(scene, world, true, NULL));
    assert_false(probe_log->cut_short);
}

TEST(watching_changes_nothing) {
    psi_probe_log probe_log = {0};
    size_t probes = 0;
    for (uint64_t seed = 0; seed < SCENES / 4; seed++) {
        psi_scene scene;
        open_text(&scene, random_scene(seed));
        ps_world *watched = psi_scene_start(&scene, false, NULL);
        ps_world *unwatched = psi_scene_start(&scene, false, NULL);
        assert_true(watched && unwatched);
        for (int32_t frame = 1; frame <= FRAMES; frame++) {
            listen_to_frame(&probe_log, &scene, watched);
            assert_true(psi_scene_step(&scene, unwatched, true, NULL));
            assert_int_equal(ps_world_hash(watched), ps_world_hash(unwatched));
            probes += probe_log.probes.count;
        }
        ps_world_destroy(watched);
        ps_world_destroy(unwatched);
        psi_close_scene(&scene);
    }
    assert_true(probes > 0);
    psi_probe_log_free(&probe_log);
}

static int32_t count_lines(psi_method mover) {
    int32_t lines = 0;
    while (psi_pseudocode(mover)[lines]) lines++;
    return lines;
}

static bool shows_overlap(const psi_probe_log *probe_log, size_t index) {
    const ps_probe *probe = &probe_log->probes.items[index];
    const ps_rect box = psi_rect_at(ps_mask_bounds(probe_log->mask), probe->x, probe->y);
    for (int32_t y = box.y + box.h - 1; y >= box.y; y--)
        for (int32_t x = box.x; x < box.x + box.w; x++)
            if (psi_probe_pixel(probe_log, index, x, y) & PSI_PIXEL_OVERLAP) return true;
    return false;
}

static void give_up(uint64_t seed, const psi_probe_log *probe_log, size_t index, const char *why) {
    char text[PSI_SENTENCE_SIZE];
    psi_probe_sentence(probe_log, index, text);
    char *scene = random_scene(seed);
    fputs(scene, stderr);
    free(scene);
    fail_msg("frame %lld, probe %zu: \"%s\" %s", (long long)ps_frame(probe_log->world), index + 1,
             text, why);
}

static void check_words(uint64_t seed, const psi_probe_log *probe_log) {
    char text[PSI_SENTENCE_SIZE];
    psi_probe_log_summary(probe_log, text);
    assert_in_range(strlen(text), 1, PSI_LONGEST_SENTENCE);
    for (size_t i = 0; i < probe_log->probes.count; i++) {
        const ps_probe *probe = &probe_log->probes.items[i];
        psi_probe_sentence(probe_log, i, text);
        assert_in_range(strlen(text), 1, PSI_LONGEST_SENTENCE);
        if (!claims_hold(probe_log, i, text)) give_up(seed, probe_log, i, "is untrue");
        if (probe->kind != PS_PROBE_STOP && probe->blocked && !shows_overlap(probe_log, i))
            give_up(seed, probe_log, i, "marks no pixel");
        if (probe->stage != PS_STAGE_OWN || probe_log->mover == PSI_BY_OWN_CODE)
            assert_in_range(psi_code_line(probe_log->mover, probe), 0,
                            count_lines(probe_log->mover) - 1);
    }
}

TEST(sentences_are_true) {
    psi_probe_log probe_log = {0};
    for (uint64_t seed = 0; seed < SCENES; seed++) {
        psi_scene scene;
        open_text(&scene, random_scene(seed));
        ps_world *world = psi_scene_start(&scene, false, NULL);
        assert_non_null(world);
        for (int32_t frame = 1; frame <= FRAMES; frame++) {
            listen_to_frame(&probe_log, &scene, world);
            check_words(seed, &probe_log);
        }
        ps_world_destroy(world);
        psi_close_scene(&scene);
    }
    psi_probe_log_free(&probe_log);
    if (claim_never_made()) fail_msg("no scene led to \"%s\"", claim_never_made());
}

TEST(pseudocode_fits_its_panel) {
    for (psi_method mover = PSI_BY_SMOOTH; mover <= PSI_BY_OWN_CODE; mover++) {
        assert_in_range(count_lines(mover), 1, PSI_CODE_LINES);
        for (const char *const *line = psi_pseudocode(mover); *line; line++)
            assert_in_range(strlen(*line), 1, PSI_CODE_COLUMNS);
    }
}

TEST(captions_show_live_values) {
    psi_scene scene;
    open_text(&scene, strdup("room 8 8\nspawn body a.b x=-3 vx=0.12345 cx=-1e-9 mover=classic\n"));
    ps_world *world = psi_scene_start(&scene, false, NULL);
    char text[PSI_CAPTION_SIZE], endless[3 * PSI_CAPTION_SIZE + 1] = "";
    assert_string_equal(psi_caption(world, "{a.b.x}, {a.b.VX}, {a.b.cx}", text), "-3, 0.123, 0");
    assert_string_equal(psi_caption(world, "{a.b.mover} {a.b.grounded}", text), "classic false");
    assert_string_equal(psi_caption(world, "{} {a} {c.x} {a.b.z} {{a.b.y}} {", text),
                        "{} {a} {c.x} {a.b.z} {0} {");
    for (size_t used = 0; used + 12 < sizeof endless; used += 11)
        memcpy(endless + used, "{a.b.mover}", 12);
    assert_int_equal(strlen(psi_caption(world, endless, text)), PSI_CAPTION_SIZE - 1);
    ps_world_destroy(world);
    psi_close_scene(&scene);
}

static ps_response bounce_off(ps_world *world, ps_instance *self, ps_instance *other) {
    (void)world, (void)self, (void)other;
    return PS_BOUNCE;
}

/* The whole account of frame 1. */
static void require_account(const char *scene_text, const char *const *phrases) {
    psi_scene scene;
    open_text(&scene, strdup(scene_text));
    ps_world *world = psi_scene_start(&scene, false, NULL);
    psi_probe_log probe_log = {0};
    listen_to_frame(&probe_log, &scene, world);
    for (; *phrases; phrases++) {
        char text[PSI_SENTENCE_SIZE];
        psi_probe_log_summary(&probe_log, text);
        for (size_t i = 0; !strstr(text, *phrases) && i < probe_log.probes.count; i++)
            psi_probe_sentence(&probe_log, i, text);
        if (!strstr(text, *phrases)) fail_msg("nothing says \"%s\" of\n%s", *phrases, scene_text);
    }
    psi_probe_log_free(&probe_log);
    ps_world_destroy(world);
    psi_close_scene(&scene);
}

#define ACCOUNT(scene, ...)                                                                        \
    require_account("room 96 64\n" scene, (const char *const[]){__VA_ARGS__, NULL})
#define FLOOR "solid rect 0 40 96 8\n"

TEST(turned_gravity_names_the_rooms_axes) {
    ACCOUNT("solid rect 40 0 8 64\nsolid rect 39 17 1 9\nsolid rect 0 18 40 4\n"
            "spawn body it x=24 gravity=1 walk=3 gravity_direction=0\n",
            "the ground at x+1: stop, with 1 px unused; the mover sets vx and cx to 0",
            "blocked at y+1, free one pixel up: climb",
            "a wall at y+1: stop, with 1 px unused; the mover sets vy and cy to 0",
            "on the ground, so vx and cx are 0");
    ACCOUNT("solid rect 0 0 96 8\nspawn body it y=8 gravity=1 gravity_direction=90\n",
            "the ground at y-1: stop");
}

TEST(pushing_and_carrying_are_told) {
    ACCOUNT(FLOOR "spawn body it y=24 walk=2\nspawn body crate x=16 y=24 pushable=true\n",
            "free at x+1: it has pushed what was in the way", "It went 2 px right, pushing.");
    ACCOUNT(FLOOR
            "spawn body it y=24 walk=2\nspawn body crate x=16 y=24 pushable=true weight=100\n",
            "a load too heavy to push at x+1: stop");
    ACCOUNT(FLOOR "spawn body mule y=24 walk=2 blocking=true\nspawn body it y=8\n",
            "A body carried it 2 px right.");
    ACCOUNT(FLOOR "spawn body it y=8\nspawn body mule y=24 walk=2 blocking=true\n",
            "It stayed put. A body moved it 2 px right.");
    ACCOUNT(FLOOR
            "solid rect 0 0 96 8\nspawn body it y=24 vy=-2 blocking=true\nspawn body hat y=8\n",
            "no room for its rider at y-1: stop");
    ACCOUNT("solid rect 0 40 96 8 material=conveyor\nspawn body it y=24\n",
            "A conveyor carried it 1 px right.");
}

TEST(a_bounce_is_not_called_a_wall) {
    psi_scene scene;
    open_text(&scene, strdup("room 64 64\nsolid rect 18 0 4 64\nspawn body it vx=5\n"));
    ps_world *world = psi_scene_start(&scene, false, NULL);
    ps_instance *it = ps_find(world, "it");
    psi_probe_log probe_log = {0};
    psi_probe_log_start(&probe_log, world, it->id);
    ps_move_with(world, it, &(ps_move_request){.filter = bounce_off, .restitution = 1});
    size_t stop = 0;
    while (stop + 1 < probe_log.probes.count && probe_log.probes.items[stop].kind != PS_PROBE_STOP)
        stop++;
    char text[PSI_SENTENCE_SIZE];
    psi_probe_sentence(&probe_log, stop, text);
    assert_string_equal(
        text, "something that it touches or bounces off at x+1: the whole move ends here");
    psi_probe_log_free(&probe_log);
    ps_world_destroy(world);
    psi_close_scene(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(watching_changes_nothing),
        cmocka_unit_test(sentences_are_true),
        cmocka_unit_test(a_bounce_is_not_called_a_wall),
        cmocka_unit_test(turned_gravity_names_the_rooms_axes),
        cmocka_unit_test(pushing_and_carrying_are_told),
        cmocka_unit_test(pseudocode_fits_its_panel),
        cmocka_unit_test(captions_show_live_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
