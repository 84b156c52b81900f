#include "landscape.h"

static stroke any_hills(chance *dice, ps_rect bounds) {
    stroke hills = {.kind = PS_SHAPE_POLYGON, .point_count = MOST_POINTS};
    const int32_t bottom = bounds.y + bounds.h, roughness = between(dice, 4, bounds.h / 3);
    int32_t y = bottom - bounds.h / 4;
    for (int32_t i = 0; i < MOST_POINTS - 2; i++) {
        const int32_t x = bounds.x + bounds.w * i / (MOST_POINTS - 3);
        if (!one_in(dice, 4)) y = bottom - 4 - between(dice, 0, roughness);
        hills.points[i] = (ps_vec){x, y};
    }
    hills.points[MOST_POINTS - 2] = (ps_vec){bounds.x + bounds.w, bottom};
    hills.points[MOST_POINTS - 1] = (ps_vec){bounds.x, bottom};
    return hills;
}

stroke any_stroke(chance *dice, ps_rect area, bool plain) {
    stroke made = {.kind = PS_SHAPE_RECT, .rect = any_rect(dice, area, 60)};
    ps_rect *rect = &made.rect;
    switch (between(dice, 0, 7)) {
    case 0: rect->w = 1; break;
    case 1: rect->h = 1; break;
    case 2: rect->w = rect->h = between(dice, 1, 3); break;
    case 3: made.kind = one_in(dice, 2) ? PS_SHAPE_ELLIPSE : PS_SHAPE_DIAMOND; break;
    case 4: break;
    default:
        made.kind = PS_SHAPE_POLYGON;
        for (; made.point_count < 3; made.point_count++) {
            const ps_rect corner = any_rect(dice, (ps_rect){rect->x, rect->y, 70, 50}, 1);
            made.points[made.point_count] = (ps_vec){corner.x, corner.y};
        }
    }
    if (plain || !one_in(dice, 3)) return made;
    static const ps_plane planes[] = {PS_SOLID + 1,   PS_SOLID + 2,   PS_ONEWAY_TOP,
                                      PS_ONEWAY_TOP,  PS_ONEWAY_TOP,  PS_ONEWAY_BOTTOM,
                                      PS_ONEWAY_LEFT, PS_ONEWAY_RIGHT};
    made.plane = planes[between(dice, 0, COUNT(planes) - 1)];
    return made;
}

landscape any_landscape(chance *dice, ps_rect bounds, bool plain) {
    landscape land = {.bounds = bounds, .strokes = {any_hills(dice, bounds)}};
    land.count = (size_t)between(dice, 1, MOST_STROKES);
    const ps_rect area = {bounds.x - 30, bounds.y - 30, bounds.w + 30, bounds.h + 30};
    for (size_t i = 1; i < land.count; i++) land.strokes[i] = any_stroke(dice, area, plain);
    return land;
}

ps_shape shape_of(const stroke *from) {
    return (ps_shape){from->kind, from->rect, from->points, from->point_count, NULL};
}

ps_rect lay_rect(ps_rect rect, layout how) {
    return (ps_rect){(how.mirrored ? -rect.x - rect.w : rect.x) + how.dx, rect.y + how.dy, rect.w,
                     rect.h};
}

static stroke lay_stroke(stroke laid, layout how) {
    laid.rect = lay_rect(laid.rect, how);
    for (ps_vec *point = laid.points; point < laid.points + laid.point_count; point++)
        *point = (ps_vec){(how.mirrored ? -point->x : point->x) + how.dx, point->y + how.dy};
    if (how.mirrored && laid.plane >= PS_ONEWAY_LEFT)
        laid.plane = laid.plane == PS_ONEWAY_LEFT ? PS_ONEWAY_RIGHT : PS_ONEWAY_LEFT;
    return laid;
}

void paint_landscape(ps_terrain *terrain, const landscape *land, layout how) {
    for (size_t i = 0; i < land->count; i++) {
        const stroke laid = lay_stroke(land->strokes[how.reversed ? land->count - 1 - i : i], how);
        fill(terrain, laid.plane, shape_of(&laid));
    }
}

void edit_near(chance *dice, ps_terrain *terrain, int32_t x, int32_t y) {
    const bool plain = !one_in(dice, 4);
    const stroke edit = any_stroke(dice, (ps_rect){x - 70, y - 70, 140, 140}, plain);
    if (one_in(dice, 2))
        fill(terrain, edit.plane, shape_of(&edit));
    else
        assert_true(ps_terrain_carve(terrain, shape_of(&edit), NULL));
}
