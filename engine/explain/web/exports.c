/* What the page calls. It has one lesson open at a time, and goes back by starting again.
 * A call that fails gives false or NULL, and psi_web_error says why. */
#include "explain/lessons.h"
#include "explain/web/lesson.h"
#include "os/pack.h"
#include "os/web/system.h"
#include "pixelstep/camera.h"
#include "pixelstep/objects.h"
#include "world/picture.h"
#include "world/view/view.h"

#include <stdlib.h>

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name))) name
#else
#define EXPORTED(name) name /* for the type check */
#endif

/* Of a larger room, the stage shows so much around the camera. */
enum { STAGE_W = 1280, STAGE_H = 720 };

typedef enum { NO_ACCOUNT, WITHOUT_PICTURES, WHOLE_ACCOUNT } detail;

/* The page's calls bring no pointer. */
static struct {
    char path[PSI_PATH_SIZE];
    psi_scene scene;
    ps_world *world;
    psi_explained explained;
    psi_account account;
    ps_canvas canvas;
    ps_error error;
} page;

const char *EXPORTED(psi_web_error)(void) {
    static char message[PSI_PATH_SIZE + sizeof page.error.cause + 32];
    const char *file = psi_file_name(page.error.file);
    if (page.error.line)
        snprintf(message, sizeof message, "%s:%d: %s", file, page.error.line, page.error.cause);
    else
        snprintf(message, sizeof message, "%s%s%s", file, *file ? ": " : "", page.error.cause);
    return message;
}

/* Takes the course's pack, and gives how many lessons it has. */
int32_t EXPORTED(psi_web_mount)(void *bytes, size_t size) {
    int32_t count = 0;
    psi_web_set_program(bytes, size);
    if (!psi_mount_pack(&page.error)) return 0;
    while (psi_packed(psi_lesson_key((size_t)count, page.path), NULL)) count++;
    return count;
}

/* Empties the account, but for what it has told already in this run. */
static psi_account *new_answer(void) {
    psi_account *account = &page.account;
    psi_names_free(&account->texts);
    account->texts = (psi_names){0};
    account->json.bytes.count = 0;
    account->json.failed = false;
    account->probes = account->pixels = 0;
    return account;
}

static const char *answer(void) {
    psi_text_append(&page.account.json, "", 1);
    if (!page.account.json.failed) return page.account.json.bytes.items;
    psi_no_memory(&page.error);
    return NULL;
}

/* One of the texts that the last answer numbers. */
const char *EXPORTED(psi_web_text)(int32_t number) { return page.account.texts.list.items[number]; }

static void end_run(void) {
    psi_explained_free(&page.explained);
    psi_account_free(&page.account);
    ps_world_destroy(page.world);
    page.explained = (psi_explained){0};
    page.account = (psi_account){0};
    page.world = NULL;
}

bool EXPORTED(psi_web_start)(void) {
    end_run();
    page.world = psi_scene_start(&page.scene, false, &page.error);
    return page.world != NULL;
}

static ps_assets *make_assets(void) {
    ps_assets *assets = ps_assets_create(&page.error);
    bool ok = assets && ps_assets_add_builtins(assets, &page.error);
    for (const ps_type *const *type = page_types; ok && *type; type++)
        ok = ps_assets_add_type(assets, *type, &page.error);
    if (ok) return assets;
    ps_assets_destroy(assets);
    return NULL;
}

/* Opens a lesson at frame 0, and describes it. */
const char *EXPORTED(psi_web_open)(size_t lesson) {
    end_run();
    psi_scene_free(&page.scene);
    ps_assets_destroy(page.scene.assets);
    page.scene = (psi_scene){0};
    ps_assets *assets = make_assets();
    if (!assets) return NULL;
    const char *path = psi_packed(psi_lesson_key(lesson, page.path), NULL);
    if (!psi_scene_read(&page.scene, assets, path, NULL, NULL, &(const ps_level_options){0})) {
        page.error = page.scene.error;
        return NULL;
    }
    if (!psi_web_start()) return NULL;
    psi_describe_lesson(new_answer(), &page.scene, page.world);
    return answer();
}

bool EXPORTED(psi_web_set_slider)(size_t index, double value) {
    const psi_slider *slider = &page.scene.lesson.sliders.items[index];
    for (size_t i = 0; i < slider->count; i++) {
        psi_operand setting = slider->fields[i];
        setting.value.number = value;
        if (!psi_check_value(page.scene.assets, setting.variable, setting.value, &page.error))
            return false;
        psi_apply_setting(page.world, &setting);
    }
    return ps_world_ok(page.world, &page.error);
}

double EXPORTED(psi_web_slider)(size_t index) {
    const psi_operand *field = &page.scene.lesson.sliders.items[index].fields[0];
    const ps_instance *instance = psi_by_name(page.world, field->name);
    return instance ? psi_read(page.world, instance, field->variable).number : 0;
}

void EXPORTED(psi_web_switch_fix_off)(void) {
    for (size_t i = 0; i < page.scene.lesson.fixes.count; i++)
        psi_apply_setting(page.world, &page.scene.lesson.fixes.items[i]);
}

bool EXPORTED(psi_web_paint)(int32_t x, int32_t y, int32_t size, bool carve) {
    const psi_edit edit = {ps_shape_rect(x, y, size, size), PS_SOLID, .carve = carve};
    return psi_apply_edit(page.world->terrain, &edit, &page.error);
}

/* Runs a frame, with the scene's own input where `held` is -1. It gives the account of the
 * instance with that name, or `null`. */
const char *EXPORTED(psi_web_step)(int32_t held, int32_t name, detail wanted) {
    const ps_instance *instance =
        wanted != NO_ACCOUNT && name >= 0 ? psi_by_name(page.world, name) : NULL;
    if (instance) psi_explain_begin(&page.explained, page.world, instance);
    if (!(held < 0 ? psi_scene_step(&page.scene, page.world, true, &page.error)
                   : psi_scene_step_as(&page.scene, page.world, 0, (uint32_t)held, &page.error)) ||
        (instance && !psi_explain_end(&page.explained, &page.error)))
        return NULL;
    if (!instance || !page.explained.probe_log.mask) return "null";
    page.account.without_pictures = wanted == WITHOUT_PICTURES;
    return psi_account_frame(new_answer(), &page.explained, &page.error) ? answer() : NULL;
}

const char *EXPORTED(psi_web_stage)(void) {
    psi_describe_stage(new_answer(), &page.scene, page.world);
    return answer();
}

/* Draws the stage. It gives the view's x, y, w and h, and then the address of its pixels. */
const intptr_t *EXPORTED(psi_web_draw)(void) {
    static intptr_t picture[5];
    const ps_rect room = ps_room_bounds(page.world);
    const ps_rect view =
        room.w <= STAGE_W && room.h <= STAGE_H
            ? room
            : psi_view_of_size(page.world, psi_min(room.w, STAGE_W), psi_min(room.h, STAGE_H));
    free(page.canvas.image.rgba);
    page.canvas = (ps_canvas){.x = view.x, .y = view.y};
    if (!psi_image_init(&page.canvas.image, view.w, view.h, &page.error)) return NULL;
    psi_draw_room(&page.canvas, page.world);
    const intptr_t values[] = {view.x, view.y, view.w, view.h, (intptr_t)page.canvas.image.rgba};
    return memcpy(picture, values, sizeof picture);
}
