/* The audit's page: a map of each room, the findings, and how hard it looked. */
#include "audit/page/texts.h"
#include "audit/parts.h"
#include "report/html.h"
#include "world/picture.h"

#include <stdlib.h>

enum {
    MARGIN = 16,
    LONGEST_SIDE = 8192,
    MAP_PIXELS = 1 << 24,
    PAGE_PIXELS = 1 << 26, /* of all its maps */
    WIDEST_TO_FIT = 560,   /* a wider map keeps its scale on a phone, and scrolls */
    CLOSE_W = 256,
    CLOSE_H = 144,
    MOST_CLOSE_UPS = 60
};

static const ps_colour flaw_colours[PSI_FLAW_KINDS] = {0xffd866ffU, 0xff7a8affU, 0xd59bffffU};

/* Where the hero went on the way to a finding, in that finding's room. */
typedef struct {
    const psi_audit *audit;
    int32_t room;
    PSI_ARRAY(psi_ivec) points;
    psi_image close_up;
    bool failed;
} path;

typedef struct {
    psi_audit *audit;
    psi_text *html;
    path *paths; /* by finding */
    int64_t pixels_left;
} writer;

static void extend_path(void *context, ps_world *world) {
    path *it = context;
    const ps_instance *hero = psi_audited_hero(it->audit, world);
    if (world->state.room != it->room) it->points.count = 0;
    if (hero && world->state.room == it->room)
        it->failed |= !PSI_PUSH(it->points, psi_middle_of(world, hero), NULL);
}

/* What lies outside the room is darker. */
static bool draw_area(ps_canvas *canvas, ps_world *world, ps_rect area, ps_error *error) {
    if (!psi_canvas_init(canvas, area, PSI_NIGHT, error)) return false;
    psi_draw_room(canvas, world);
    const ps_rect room = ps_room_bounds(world);
    for (int32_t y = 0; y < area.h; y++)
        for (int32_t x = 0; x < area.w; x++)
            if (!psi_rect_has(room, area.x + x, area.y + y))
                psi_blend(psi_pixel(&canvas->image, x, y), 0x0b0d1ab8U);
    return true;
}

static bool take_close_up(const writer *out, size_t number, ps_world *world) {
    const psi_finding *finding = &out->audit->findings.items[number];
    path *it = &out->paths[number];
    if (number >= MOST_CLOSE_UPS) return true;
    ps_canvas canvas;
    const ps_rect area = {finding->at.x - CLOSE_W / 2, finding->at.y - CLOSE_H / 2, CLOSE_W,
                          CLOSE_H};
    if (!draw_area(&canvas, world, area, &out->audit->error)) return false;
    const ps_colour colour = flaw_colours[finding->kind];
    for (size_t i = 0; i < it->points.count; i++)
        ps_draw_rect(&canvas, (ps_rect){it->points.items[i].x, it->points.items[i].y, 2, 2},
                     colour);
    enum { REACH = 14, ARM = 5 };
    for (int32_t corner = 0; !it->points.count && corner < 4; corner++) {
        const int32_t dx = corner & 1 ? 1 : -1, dy = corner & 2 ? 1 : -1;
        const psi_ivec at = {finding->at.x + dx * REACH, finding->at.y + dy * REACH};
        ps_draw_line(&canvas, at.x, at.y, at.x - dx * ARM, at.y, colour);
        ps_draw_line(&canvas, at.x, at.y, at.x, at.y - dy * ARM, colour);
    }
    it->close_up = canvas.image;
    return true;
}

static bool follow_routes(const writer *out) {
    bool ok = true;
    for (size_t i = 0; ok && i < out->audit->findings.count; i++) {
        const psi_finding *finding = &out->audit->findings.items[i];
        if (finding->anchor < 0) continue;
        out->paths[i] = (path){.audit = out->audit, .room = finding->room};
        ps_world *world = psi_replay_finding(out->audit, finding, extend_path, &out->paths[i]);
        ok = world && take_close_up(out, i, world) &&
             (!out->paths[i].failed || psi_no_memory(&out->audit->error));
        ps_world_destroy(world);
    }
    return ok;
}

/* The room with a margin, in whole squares. A huge one is cut to the part round `focus`. */
static ps_rect area_of(ps_world *world, psi_ivec focus) {
    const ps_rect room = psi_rect_grow(ps_room_bounds(world), MARGIN, MARGIN);
    const int32_t w = psi_min(room.w, LONGEST_SIDE);
    const int32_t h = psi_min(psi_min(room.h, LONGEST_SIDE), MAP_PIXELS / w);
    const int32_t x = psi_clamp(focus.x - w / 2, room.x, room.x + room.w - w);
    const int32_t y = psi_clamp(focus.y - h / 2, room.y, room.y + room.h - h);
    const int32_t whole = -PSI_SQUARE_SIDE;
    return (ps_rect){x & whole, y & whole, (w - whole - 1) & whole, (h - whole - 1) & whole};
}

/* A pixel for each square: a veil where no part of the hero came, and elsewhere a tint that grows
 * with the passes. */
static bool draw_reach(const psi_audit *audit, psi_image *image, int32_t room, ps_rect area,
                       ps_error *error) {
    if (!psi_image_init(image, area.w / PSI_SQUARE_SIDE, area.h / PSI_SQUARE_SIDE, error))
        return false;
    const int32_t wide = (audit->hero_box.w + PSI_SQUARE_SIDE) / 2 / PSI_SQUARE_SIDE;
    const int32_t high = (audit->hero_box.h + PSI_SQUARE_SIDE) / 2 / PSI_SQUARE_SIDE;
    for (size_t i = 0; i < audit->graph.coverage.all.count; i++) {
        const psi_square *square = &audit->graph.coverage.all.items[i];
        if (square->room != room) continue;
        const ps_rect own = {(square->corner.x - area.x) / PSI_SQUARE_SIDE,
                             (square->corner.y - area.y) / PSI_SQUARE_SIDE, 1, 1};
        const ps_rect part =
            psi_rect_clip(psi_rect_grow(own, wide, high), (ps_rect){0, 0, image->w, image->h});
        const uint8_t heat =
            (uint8_t)psi_min(16 + 5 * psi_highest_bit((uint64_t)square->passes), 80);
        for (int32_t y = part.y; y < part.y + part.h; y++)
            for (int32_t x = part.x; x < part.x + part.w; x++)
                if (psi_pixel(image, x, y)[3] < heat)
                    memcpy(psi_pixel(image, x, y), (const uint8_t[]){0x5f, 0xe3, 0xff, heat}, 4);
    }
    for (int32_t y = 0; y < image->h; y++)
        for (int32_t x = 0; x < image->w; x++)
            if (!psi_pixel(image, x, y)[3])
                memcpy(psi_pixel(image, x, y), (const uint8_t[]){0x0b, 0x0d, 0x1a, 150}, 4);
    return true;
}

static void write_shapes(const writer *out, int32_t room, ps_rect area) {
    const psi_audit *audit = out->audit;
    psi_html(out->html, "<svg viewBox=\"%d %d %d %d\" aria-hidden=\"true\">", area.x, area.y,
             area.w, area.h);
    for (size_t i = 0; i < audit->findings.count; i++) {
        const psi_finding *it = &audit->findings.items[i];
        const path *way = &out->paths[i];
        if (it->room != room || it->anchor < 0) continue;
        const ps_rect box = psi_rect_grow(it->box, 3, 3);
        psi_html(out->html,
                 "<g class=\"%s\" data-finding=\"%zu\"><rect x=\"%d\" y=\"%d\" width=\"%d\" "
                 "height=\"%d\" rx=\"3\"/><polyline points=\"",
                 psi_flaw_names[it->kind], i + 1, box.x, box.y, box.w, box.h);
        for (size_t k = 0; k < way->points.count; k++)
            psi_html(out->html, "%d,%d ", way->points.items[k].x, way->points.items[k].y);
        psi_html(out->html, "\"/></g>");
    }
    psi_html(out->html, "</svg>");
}

/* In ten-thousandths. */
static int32_t share_of(int32_t at, int32_t start, int32_t length) {
    return 10000 * psi_clamp(at - start, 0, length) / length;
}

static void write_pins(const writer *out, int32_t room, ps_rect area) {
    for (size_t i = 0; i < out->audit->findings.count; i++) {
        const psi_finding *it = &out->audit->findings.items[i];
        if (it->room != room || !it->box.w) continue;
        psi_html(out->html,
                 "<a class=\"pin %s%s\" href=\"#finding-%zu\" data-finding=\"%zu\" title=\"%s\"",
                 psi_flaw_names[it->kind], it->at.y < area.y + 48 ? " under" : "", i + 1, i + 1,
                 it->text);
        psi_html(out->html, " style=\"--x:%d;--y:%d\">%zu</a>", share_of(it->at.x, area.x, area.w),
                 share_of(it->at.y, area.y, area.h), i + 1);
    }
}

static bool write_map(writer *out, ps_world *world, psi_ivec focus) {
    psi_audit *audit = out->audit;
    const int32_t room = world->state.room;
    const ps_rect area = area_of(world, focus);
    const bool named = psi_is_games_room(world) || room != audit->scene->room;
    psi_html(out->html, "<h2>%s%s</h2>\n", named ? "Map of " : "Map",
             named ? ps_room_name(world) : "");
    out->pixels_left -= (int64_t)area.w * area.h;
    if (out->pixels_left < 0)
        return psi_html(out->html,
                        "<p class=\"dim\">It is left out, to keep the page small.</p>\n"),
               true;
    ps_canvas canvas = {0};
    psi_image reach = {0};
    const bool ok = draw_area(&canvas, world, area, &audit->error) &&
                    draw_reach(audit, &reach, room, area, &audit->error);
    if (ok) {
        psi_html(out->html,
                 "<div class=\"view\" tabindex=\"0\"><div class=\"map%s\" style=\"--width:%dpx\">",
                 area.w <= WIDEST_TO_FIT ? " small" : "", area.w);
        psi_html_picture(out->html, &canvas.image, "art", "The room");
        psi_html_picture(out->html, &reach, "reach", "Where the hero went");
        write_shapes(out, room, area);
        write_pins(out, room, area);
        psi_html(out->html, "</div></div>\n");
    }
    free(canvas.image.rgba);
    free(reach.rgba);
    return ok;
}

/* The room is shown as it was when the hero first stood in it. */
static bool write_room(writer *out, size_t anchor) {
    psi_audit *audit = out->audit;
    const psi_spot *spot = psi_spot_at(&audit->graph, anchor);
    psi_finding way_in = {0};
    ps_world *world =
        psi_route_between(&audit->graph, 0, audit->graph.anchors.items[anchor].visits[PSI_QUICKEST],
                          &way_in.route, &audit->error)
            ? psi_replay_finding(audit, &way_in, NULL, NULL)
            : NULL;
    bool ok = world && write_map(out, world, spot->at);
    for (size_t i = 0; ok && i < audit->findings.count; i++) {
        const psi_finding *it = &audit->findings.items[i];
        if (it->room == spot->room && it->anchor < 0 && it->box.w)
            ok = take_close_up(out, i, world);
    }
    ps_world_destroy(world);
    free(way_in.route.items);
    return ok;
}

static bool write_rooms(writer *out) {
    bool *entered = psi_rooms_entered(out->audit, &out->audit->error);
    bool ok = entered != NULL;
    for (size_t i = 0; ok && i < out->audit->graph.anchors.count; i++) {
        bool *due = &entered[psi_spot_at(&out->audit->graph, i)->room];
        ok = !*due || write_room(out, i);
        *due = false;
    }
    free(entered);
    psi_html(
        out->html,
        "<p class=\"legend dim\"><span><i class=\"often\"></i>The hero came often</span> "
        "<span><i class=\"seldom\"></i>seldom</span> <span><i class=\"never\"></i>never</span> "
        "<label><input type=\"checkbox\" id=\"shading\" checked> Shading</label></p>\n");
    return ok;
}

static void write_verdict(const writer *out) {
    const psi_audit *audit = out->audit;
    psi_html(out->html, "<p class=\"verdict\">");
    for (psi_flaw_kind kind = 0; kind < PSI_FLAW_KINDS; kind++) {
        size_t count = 0;
        for (size_t i = 0; i < audit->findings.count; i++)
            count += audit->findings.items[i].kind == kind;
        if (count)
            psi_html(out->html, "<b class=\"%s\">%zu %s</b> ", psi_flaw_names[kind], count,
                     psi_flaw_names[kind]);
    }
    if (!audit->findings.count) psi_html(out->html, "<b class=\"sound\">Nothing found</b> ");
    psi_html(out->html,
             "<span class=\"dim\">The goal, <code>%s</code>, was %sreached.%s</span></p>\n",
             audit->scene->goal.text, audit->goal_reached ? "" : "not ",
             audit->ending == PSI_OUT_OF_TIME ? " Time ran out before the audit was done." : "");
}

static void write_findings(const writer *out) {
    const psi_audit *audit = out->audit;
    if (!audit->findings.count) return;
    psi_html(out->html, "<h2>Findings</h2>\n<div class=\"findings\">\n");
    for (size_t i = 0; i < audit->findings.count; i++) {
        const psi_finding *it = &audit->findings.items[i];
        const char *kind = psi_flaw_names[it->kind];
        psi_html(out->html,
                 "<section class=\"panel finding %s\" id=\"finding-%zu\" data-finding=\"%zu\">"
                 "<h3><span class=\"number\">%zu</span> %s</h3>",
                 kind, i + 1, i + 1, i + 1, kind);
        if (out->paths[i].close_up.rgba)
            psi_html_picture(out->html, &out->paths[i].close_up, "close-up", "The place");
        psi_html(out->html, "<p class=\"text\">%s.</p>", it->text);
        if (*it->file)
            psi_html(out->html, "<p><a href=\"%s\">%s</a> replays it in %zu frames.</p>", it->file,
                     it->file, (size_t)audit->from + it->route.count);
        if (it->box.w)
            psi_html(out->html, "<button>%s on the map</button>", *it->file ? "Play" : "Show");
        psi_html(out->html, "</section>\n");
    }
    psi_html(out->html, "</div>\n");
}

static void write_figure(const writer *out, const char *what, int64_t number) {
    char figure[PSI_FIGURE_SIZE];
    psi_html(out->html, "<div><dt>%s</dt><dd>%s</dd></div>", what, psi_figure(number, figure));
}

static void write_effort(const writer *out) {
    static const char *const aims[PSI_AIMS] = {"Frames towards the goal",
                                               "Frames out of suspected flaws",
                                               "Frames towards pickups", "Frames into new ground"};
    const psi_audit *audit = out->audit;
    char summary[400];
    psi_audit_summary(audit, true, summary, sizeof summary);
    psi_html(out->html,
             "<h2>How hard it looked</h2>\n<div class=\"panel\"><p id=\"summary\">%s</p><dl>",
             summary);
    for (psi_aim aim = 0; aim < PSI_AIMS; aim++) write_figure(out, aims[aim], audit->frames[aim]);
    write_figure(out, "Minutes of play in all", psi_audit_frames(audit) / 3600);
    write_figure(out, "Searches", audit->runs);
    write_figure(out, "Frames since the last new place",
                 psi_audit_frames(audit) - audit->last_news);
    write_figure(out, "Seed", (int64_t)audit->seed);
    psi_html(out->html, "</dl><p class=\"dim\">Pickups: %s",
             audit->pickup_kinds.count ? "" : "none");
    for (size_t i = 0; i < audit->pickup_kinds.count; i++)
        psi_html(out->html, "%s<code>%s</code>", i ? ", " : "", audit->pickup_kinds.items[i]->name);
    if (!audit->collect)
        psi_html(out->html,
                 ", going by what vanishes at a touch; <code>--collect</code> names others");
    psi_html(out->html, ".</p></div>\n");
}

bool psi_write_audit_page(psi_audit *audit, const char *folder) {
    char title[PSI_PATH_SIZE];
    snprintf(title, sizeof title, "Audit of %s", psi_file_name(audit->scene->path));
    psi_html_page page = {.title = title, .style = PSI_AUDIT_CSS, .script = PSI_AUDIT_JS};
    const size_t count = audit->findings.count;
    writer out = {audit, &page.body, psi_alloc(count + 1, sizeof(path), &audit->error),
                  PAGE_PIXELS};
    write_verdict(&out);
    bool ok = out.paths && follow_routes(&out) && write_rooms(&out);
    if (ok) {
        write_findings(&out);
        write_effort(&out);
        ok = psi_save_page(&page, folder, &audit->error);
    } else {
        free(page.body.bytes.items);
    }
    for (size_t i = 0; out.paths && i < count; i++) {
        free(out.paths[i].points.items);
        free(out.paths[i].close_up.rgba);
    }
    free(out.paths);
    return ok;
}
