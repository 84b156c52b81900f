/* Frames are drawn by the game itself, and cut into tiles that are fixed to the room. Each tile is
 * kept once, in one sheet, and a frame lists only the cells whose tiles have changed:
 *
 *   [view's x, y,  subject's box: x, y, w, h,  its x, y,  cell, tile,  cell, tile, ...]
 */
#include "report/film.h"
#include "report/html.h"
#include "trace/golden.h"
#include "world/view/protagonist.h"

#include <stdlib.h>

enum {
    TILE = 16,
    SHEET_COLUMNS = 64,
    MOST_TILES = 1 << 15,
    MOST_W = 320,
    MOST_H = 192,
    MOST_CELLS = (MOST_W / TILE + 1) * (MOST_H / TILE + 1),
    FRAMES_BEFORE = 180,
    FRAMES_AFTER = 300,
    MOST_DRAWN = 500000 /* instances over all frames, so that a crowd gets a shorter film */
};

/* The old run or the new. */
typedef struct {
    ps_world *world;
    ps_rect subject; /* where it was last seen */
    psi_ivec place;
    bool present;
    ps_rect view;
    ps_rect grid; /* in tiles; empty before the first frame */
    uint64_t hashes[MOST_CELLS];
    psi_text frames;
} side;

typedef struct {
    const psi_scene *scene;
    const psi_outcome *outcome;
    psi_golden golden;
    side old, new;
    char name[PSI_LABEL_SIZE]; /* of the subject */
    ps_rect camera;            /* shared, as far as that leaves each side's subject in view */
    ps_canvas canvas;
    psi_names tiles; /* by their hashes */
    psi_image sheet;
    int64_t first, last; /* frames; `first` is -1 until one is drawn */
    ps_error *error;
} film;

static int32_t tile_of(int32_t pixel) { return psi_floor((double)pixel / TILE); }

/* Moves a view as little as will have a box inside its margins. */
static ps_rect keep_in_view(ps_rect view, ps_rect box, int32_t margin_x, int32_t margin_y) {
    const ps_rect middle = psi_rect_middle(psi_rect_within_limits(box));
    view.x = psi_clamp(view.x, middle.x + margin_x - view.w, middle.x - margin_x);
    view.y = psi_clamp(view.y, middle.y + margin_y - view.h, middle.y - margin_y);
    return view;
}

static void aim(film *it, side *at) {
    const ps_rect room = ps_room_bounds(at->world), camera = it->camera;
    at->view = keep_in_view(camera, at->subject, camera.w / 6, camera.h / 6);
    at->view.x = psi_clamp(at->view.x, room.x, psi_max(room.x, room.x + room.w - camera.w));
    at->view.y = psi_clamp(at->view.y, room.y, psi_max(room.y, room.y + room.h - camera.h));
}

static void find_subject(side *at, const ps_instance *subject) {
    at->present = subject != NULL;
    if (!subject) return;
    at->place = (psi_ivec){subject->x, subject->y};
    at->subject = ps_bbox(at->world, subject);
    if (!at->subject.w) at->subject = (ps_rect){psi_coord(subject->x), psi_coord(subject->y), 1, 1};
}

static uint64_t hash_tile(const psi_image *image, int32_t x, int32_t y) {
    uint64_t hash = 0;
    for (int32_t row = 0; row < TILE; row++)
        for (size_t i = 0; i < TILE * 4; i += 8)
            hash = psi_mix(hash, psi_word_at(psi_pixel(image, x, y + row), i));
    return hash;
}

/* Its number in the sheet, or -1. */
static int32_t keep_tile(film *it, uint64_t hash, int32_t x, int32_t y) {
    char key[24];
    snprintf(key, sizeof key, "%llx", (unsigned long long)hash);
    const size_t known = it->tiles.list.count;
    const int32_t number = psi_names_add(&it->tiles, key, it->error);
    for (int32_t row = 0; it->tiles.list.count > known && row < TILE; row++)
        memcpy(psi_pixel(&it->sheet, number % SHEET_COLUMNS * TILE,
                         number / SHEET_COLUMNS * TILE + row),
               psi_pixel(&it->canvas.image, x, y + row), TILE * 4);
    return number;
}

static bool draw(film *it, const side *at) {
    it->canvas.x = tile_of(at->view.x) * TILE;
    it->canvas.y = tile_of(at->view.y) * TILE;
    psi_draw_room(&it->canvas, at->world);
    return psi_world_ok(at->world, it->error);
}

/* Adds what is on the canvas as a side's next frame. */
static bool add_frame(film *it, side *at) {
    const ps_rect before = at->grid, box = at->subject;
    const ps_rect grid = at->grid = (ps_rect){it->canvas.x / TILE, it->canvas.y / TILE,
                                              it->canvas.image.w / TILE, it->canvas.image.h / TILE};
    uint64_t hashes[MOST_CELLS] = {0};
    psi_text_add(&at->frames, "%s[%d,%d,%d,%d,%d,%d,%d,%d", before.w ? "," : "", at->view.x,
                 at->view.y, box.x, box.y, at->present ? box.w : 0, box.h, at->place.x,
                 at->place.y);
    for (int32_t cell = 0; cell < grid.w * grid.h; cell++) {
        const int32_t u = cell % grid.w, v = cell / grid.w, x = grid.x + u, y = grid.y + v;
        hashes[cell] = hash_tile(&it->canvas.image, u * TILE, v * TILE);
        if (psi_rect_has(before, x, y) &&
            at->hashes[(y - before.y) * before.w + x - before.x] == hashes[cell])
            continue;
        const int32_t tile = keep_tile(it, hashes[cell], u * TILE, v * TILE);
        if (tile < 0) return false;
        psi_text_add(&at->frames, ",%d,%d", cell, tile);
    }
    memcpy(at->hashes, hashes, sizeof hashes);
    psi_text_add(&at->frames, "]");
    return true;
}

/* After a restart the subject is another instance with the same label. */
static const ps_instance *live_subject(const film *it) {
    if (!it->outcome->id && !*it->outcome->label) return psi_protagonist(it->new.world, NULL);
    const psi_record *record =
        psi_trace_find_record(&it->golden.comparer.old.trace_state, it->outcome->label);
    const ps_instance *found = psi_by_id(it->new.world, it->outcome->id);
    if (!found && record) found = psi_by_id(it->new.world, record->id);
    return found ? found : psi_by_name(it->new.world, it->outcome->name);
}

static bool shoot(film *it) {
    psi_comparer *comparer = &it->golden.comparer;
    const bool both = it->old.world, differs = both && comparer->first.found;
    const ps_instance *subject = live_subject(it);
    char label[PSI_LABEL_SIZE];
    if (subject && !*it->name)
        snprintf(it->name, sizeof it->name, "%s", psi_label(it->new.world, subject, label));
    find_subject(&it->new, subject);
    ps_id id = 0;
    if (differs && comparer->old.frame == ps_frame(it->new.world)) {
        if (!psi_restage(comparer, it->new.world, it->old.world, it->outcome->label, &id,
                         it->error))
            return false;
        find_subject(&it->old,
                     psi_by_id(it->old.world, *it->outcome->label ? id : ps_id_of(subject)));
    }
    const bool staged = differs && it->old.world->terrain->bounds.w;
    if (!staged) {
        it->old.subject = it->new.subject;
        it->old.place = it->new.place;
        it->old.present = it->new.present;
    }
    it->camera = keep_in_view(it->camera, psi_rect_around(it->old.subject, it->new.subject),
                              it->camera.w * 2 / 5, it->camera.h / 3);
    aim(it, &it->new);
    it->old.view = it->new.view;
    if (!draw(it, &it->new) || !add_frame(it, &it->new)) return false;
    if (staged) aim(it, &it->old);
    return !both || ((!staged || draw(it, &it->old)) && add_frame(it, &it->old));
}

static void start_over(film *it) {
    psi_names_free(&it->tiles);
    it->tiles = (psi_names){0};
    it->old.grid = it->new.grid = (ps_rect){0};
    it->old.frames.bytes.count = it->new.frames.bytes.count = 0;
    it->first = -1;
}

static bool run(film *it) {
    const int64_t stop = it->outcome->frame;
    for (int64_t frame = 0;; frame++) {
        const int64_t reach = MOST_DRAWN / 2 / ((int64_t)it->new.world->living + 1) + 1;
        const bool full = it->tiles.list.count + 2 * MOST_CELLS >= MOST_TILES;
        if (frame > stop && (full || frame > stop + FRAMES_AFTER || frame > stop + reach))
            return true;
        if (it->old.world &&
            !psi_compare_frame(&it->golden.comparer, it->new.world, false, it->error))
            return false;
        if (full) start_over(it);
        if (it->first < 0 && frame >= stop - FRAMES_BEFORE && frame >= stop - reach)
            it->first = frame;
        if (it->first >= 0 && !shoot(it)) return false;
        it->last = frame;
        if (frame == it->scene->frames) return true;
        if (!psi_scene_step(it->scene, it->new.world, true, it->error)) return false;
    }
}

static bool begin(film *it) {
    const psi_outcome *outcome = it->outcome;
    it->camera = psi_crop(outcome->room, outcome->focus, MOST_W, MOST_H);
    it->old.subject = it->new.subject = psi_rect_within_limits(outcome->focus);
    const ps_rect cells = {0, 0, (tile_of(it->camera.w - 1) + 2) * TILE,
                           (tile_of(it->camera.h - 1) + 2) * TILE};
    if (!psi_canvas_init(&it->canvas, cells, 0, it->error) ||
        !psi_image_init(&it->sheet, SHEET_COLUMNS * TILE, MOST_TILES / SHEET_COLUMNS * TILE,
                        it->error) ||
        (outcome->from_trace && !psi_golden_open(&it->golden, it->error)))
        return false;
    if (it->golden.text) {
        it->old.world = psi_scene_blank_world(it->scene, true, it->error);
        if (!it->old.world) return false;
    }
    it->new.world = psi_scene_start(it->scene, false, it->error);
    return it->new.world != NULL;
}

static void add_side(psi_text *html, const film *it, const side *at, const char *name,
                     const char *caption) {
    html->failed |= at->frames.failed;
    psi_html(html, "<div class=\"side %s\"><header><b>%s</b><span>%s</span><code></code></header>",
             name, caption, *it->name ? it->name : it->outcome->label);
    psi_html(html,
             "<canvas role=\"img\" aria-label=\"%s\" width=\"%d\" height=\"%d\" data-frames=\"[",
             caption, it->camera.w, it->camera.h);
    psi_text_append(html, at->frames.bytes.items, at->frames.bytes.count);
    psi_html(html, "]\"></canvas></div>\n");
}

static void write_film(psi_text *html, const film *it) {
    psi_image sheet = it->sheet;
    sheet.h = ((int32_t)it->tiles.list.count / SHEET_COLUMNS + 1) * TILE;
    psi_html(html,
             "<figure class=\"film\" data-first=\"%lld\" data-stop=\"%lld\" data-tile=\"%d\">\n",
             (long long)it->first, (long long)it->outcome->frame, TILE);
    psi_html_picture(html, &sheet, "sheet", "");
    psi_html(html, "\n<div class=\"sides\">\n");
    if (it->old.world) add_side(html, it, &it->old, "old", "Old run");
    add_side(html, it, &it->new, "new", it->old.world ? "New run" : "This run");
    psi_html(html,
             "</div>\n<div class=\"scrubber\"><span class=\"track\"><i></i>"
             "<input type=\"range\" aria-label=\"Frame\" min=\"%lld\" max=\"%lld\"></span>"
             "<output></output></div>\n<div class=\"buttons\"><button class=\"play\">Play</button>"
             "<button class=\"back\" aria-label=\"Previous frame\">&lsaquo;</button>"
             "<button class=\"forth\" aria-label=\"Next frame\">&rsaquo;</button>"
             "<button class=\"stop\">%s</button>"
             "<label><input type=\"checkbox\" checked>Paths</label></div>\n</figure>\n",
             (long long)it->first, (long long)it->last,
             it->old.world ? "First difference" : "The failure");
}

bool psi_add_film(psi_text *html, const psi_scene *scene, const psi_outcome *outcome,
                  ps_error *error) {
    film it = {scene, outcome, .first = -1, .error = error};
    psi_golden_init(&it.golden, scene, NULL);
    const bool ok = begin(&it) && run(&it);
    if (ok) write_film(html, &it);
    psi_golden_free(&it.golden);
    ps_world_destroy(it.old.world);
    ps_world_destroy(it.new.world);
    psi_names_free(&it.tiles);
    free(it.old.frames.bytes.items);
    free(it.new.frames.bytes.items);
    free(it.canvas.image.rgba);
    free(it.sheet.rgba);
    return ok;
}
