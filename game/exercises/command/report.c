#include "report.h"

#include <stdio.h>

enum { TABLE_ROWS = 4, PICTURE_W = 36 };

static int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

static bool covers(const ps_rect *rects, size_t count, int32_t x, int32_t y) {
    for (const ps_rect *it = rects; it < rects + count; it++)
        if (x >= it->x && y >= it->y && (int64_t)x - it->x < it->w && (int64_t)y - it->y < it->h)
            return true;
    return false;
}

static char pixel(const test_case *it, const path *shown, int32_t frame, int32_t x, int32_t y) {
    const state *now = &shown->after[frame];
    const ps_rect box = {now->box.x, now->box.y, BOX_W, BOX_H};
    const ps_rect lift = {now->lift_x, now->lift_y, it->lift.w, it->lift.h};
    const bool in_wall = covers(it->walls, it->wall_count, x, y), in_lift = covers(&lift, 1, x, y);
    if (covers(&box, 1, x, y)) return in_wall || in_lift ? 'X' : '@';
    if (in_lift) return 'L';
    if (in_wall) return '#';
    for (int32_t before = 0; before < frame; before++)
        if (shown->after[before].box.x == x && shown->after[before].box.y == y) return 'o';
    return covers(it->ledges, it->ledge_count, x, y) ? '=' : '.';
}

static void print_pictures(const test_case *it, const path *taken, const path *right,
                           int32_t frame) {
    const ps_motion *at = &right->after[frame].box;
    const int32_t left = clamp(at->x - PICTURE_W / 2, 0, ROOM_W - PICTURE_W);
    const int32_t yours = clamp(taken->after[frame].box.y, 0, ROOM_H);
    const int32_t top = clamp((yours < at->y ? yours : at->y) - 3, 0, ROOM_H);
    const int32_t bottom = clamp((yours > at->y ? yours : at->y) + BOX_H + 3, 0, ROOM_H);
    printf("\n  %-*s   Right\n", PICTURE_W, "Yours");
    for (int32_t y = top; y < bottom; y++) {
        fputs("  ", stdout);
        for (int32_t x = left; x < left + PICTURE_W; x++) putchar(pixel(it, taken, frame, x, y));
        fputs("   ", stdout);
        for (int32_t x = left; x < left + PICTURE_W; x++) putchar(pixel(it, right, frame, x, y));
        putchar('\n');
    }
    printf("  @ the box   o where its top left has been   # solid   X overlap%s%s\n",
           it->ledge_count ? "   = ledge" : "", it->lift.w ? "   L lift" : "");
}

static void print_state(const test_case *it, const state *now) {
    const ps_motion *box = &now->box;
    printf("%4d%4d %6.4g %6.4g", box->x, box->y, box->vx + 0.0, box->vy + 0.0);
    if (it->lift.w)
        printf(" %6d %6d", now->lift_x, now->lift_y);
    else
        printf(" %6.4g %6.4g", box->cx + 0.0, box->cy + 0.0);
}

void print_paths(const test_case *it, const path *taken, const path *right, int32_t frame) {
    const char *heading = it->lift.w ? "   x   y     vx     vy lift.x lift.y"
                                     : "   x   y     vx     vy     cx     cy";
    printf("\n  %5s%36s |%36s\n  frame%s |%s\n", "", "Yours", "Right", heading, heading);
    for (int32_t row = clamp(frame - TABLE_ROWS + 1, 0, frame); row <= frame; row++) {
        printf("  %5d", row);
        print_state(it, &taken->after[row]);
        fputs(" |", stdout);
        print_state(it, &right->after[row]);
        putchar('\n');
    }
    print_pictures(it, taken, right, frame);
}

static void write_spawn(FILE *scene, const char *type, size_t number, ps_rect at, ps_vec speed) {
    fprintf(scene, "spawn %s %s%zu x=%d y=%d w=%d h=%d vx=%g vy=%g\n", type, type, number, at.x,
            at.y, at.w, at.h, speed.x, speed.y);
}

bool write_scene(const char *file, const test_case *it, const path *right) {
    FILE *scene = fopen(file, "w");
    if (!scene) return false;
    fprintf(scene, "# Exercise %d: %s\nroom %d %d\n", it->exercise, it->name, ROOM_W, ROOM_H);
    for (const ps_rect *wall = it->walls; wall < it->walls + it->wall_count; wall++)
        fprintf(scene, "solid rect %d %d %d %d\n", wall->x, wall->y, wall->w, wall->h);
    for (size_t i = 0; i < it->ledge_count; i++)
        write_spawn(scene, "ledge", i + 1, it->ledges[i], (ps_vec){0, 0});
    if (it->lift.w) write_spawn(scene, "lift", 1, it->lift, it->lift_speed);
    const ps_motion *start = &it->start;
    fprintf(scene, "spawn box box exercise=%d x=%d y=%d vx=%g vy=%g cx=%g cy=%g", it->exercise,
            start->x, start->y, start->vx, start->vy, start->cx, start->cy);
    fprintf(scene, " gravity=%g walk=%g\nframes %d\n", it->gravity, it->walk, right->frames);
    for (int32_t frame = 1; frame <= right->frames; frame++)
        fprintf(scene, "at %d expect box.x == %d and box.y == %d\n", frame,
                right->after[frame].box.x, right->after[frame].box.y);
    const bool written = !ferror(scene);
    return fclose(scene) == 0 && written;
}
