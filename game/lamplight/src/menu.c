/* The title, the pause menu with its options and controls, and the ending. Any seat can work them.
 */
#include "lamplight.h"

#include <stdio.h>
#include <string.h>

typedef enum { CLOSED, TITLE, PAUSE, OPTIONS, CONTROLS, ENDING } page;
static const char *const pages[] = {"closed",   "title",  "pause", "options",
                                    "controls", "ending", NULL};

/* A row is known by its English words, and those of an action are its name. */
enum { MOST_ROWS = 9, ROW_H = 12 };
static const char *const all_rows[][MOST_ROWS] = {
    [TITLE] = {"Continue", "New game", "Players", "Options", "Quit"},
    [PAUSE] = {"Resume", "Players", "Options", "Title screen"},
    [OPTIONS] = {"Language", "Sound", "Music", "Full screen", "Controls", "Back"},
    [CONTROLS] = {"Player", "left", "right", "up", "down", "jump", "strike", "Reset all", "Back"},
    [ENDING] = {"Title screen"},
};

typedef struct {
    page page;
    int32_t row, seat;
} menu;

static bool is(const char *a, const char *b) { return strcmp(a, b) == 0; }
static bool is_action(const char *row) { return *row >= 'a'; }
static bool pressed(ps_world *world, const char *action) {
    return ps_seat_pressed(world, PS_ANY_SEAT, action);
}

static int32_t rows_of(ps_world *world, page shown, const char *rows[MOST_ROWS]) {
    int32_t count = 0;
    for (int32_t i = 0; i < MOST_ROWS && all_rows[shown][i]; i++) {
        const char *row = all_rows[shown][i];
        if ((!is(row, "Continue") || has_save(world)) && (!is(row, "Quit") || ps_can_quit(world)))
            rows[count++] = row;
    }
    return count;
}

static void turn_to(ps_world *world, menu *me, page next) {
    me->page = next;
    me->row = 0;
    if (ps_count(world, &hero_type)) ps_pause(world, next != CLOSED);
}

static void go_back(ps_world *world, menu *me) {
    if (me->page == CLOSED || me->page == PAUSE)
        turn_to(world, me, me->page == PAUSE ? CLOSED : PAUSE);
    else if (me->page == CONTROLS)
        turn_to(world, me, OPTIONS);
    else if (me->page == OPTIONS)
        turn_to(world, me, ps_is_paused(world) ? PAUSE : TITLE);
}

/* Left and right change a row's value, and so does choosing it. */
static void adjust(ps_world *world, menu *me, const char *row, int32_t way) {
    if (is(row, "Players")) journey_of(world)->together ^= true;
    if (is(row, "Player")) me->seat = 3 - me->seat;
    if (is(row, "Language")) ps_save_text(world, "language", in_russian(world) ? "en" : "ru");
    if (is(row, "Sound")) ps_change_volume(world, PS_SOUND_BUS, 0.1 * way);
    if (is(row, "Music")) ps_change_volume(world, PS_MUSIC_BUS, 0.1 * way);
    if (is(row, "Full screen")) ps_set_full_screen(world, !ps_is_full_screen(world));
}

static void choose(ps_world *world, menu *me, const char *row) {
    if (is(row, "Continue") || is(row, "New game")) set_out(world, is(row, "Continue"));
    if (is(row, "Options")) turn_to(world, me, OPTIONS);
    if (is(row, "Controls")) turn_to(world, me, CONTROLS);
    if (is(row, "Resume") || is(row, "Back")) go_back(world, me);
    if (is(row, "Reset all")) ps_reset_bindings(world);
    if (is(row, "Quit")) ps_quit(world);
    if (is_action(row)) ps_rebind(world, me->seat, row);
    if (!is(row, "Title screen")) return;
    ps_room_goto(world, "title");
    ps_fade(world, 16, INK);
}

static void menu_step(ps_world *world, ps_instance *self) {
    menu *me = ps_vars(self);
    const char *rows[MOST_ROWS];
    const int32_t count = rows_of(world, me->page, rows);
    if (pressed(world, "pause") || (count && pressed(world, "strike"))) {
        go_back(world, me);
    } else if (count) {
        const int32_t down = pressed(world, "down") - pressed(world, "up");
        const int32_t way = pressed(world, "right") - pressed(world, "left");
        const bool chosen = pressed(world, "jump");
        me->row = (me->row + count + down) % count;
        const char *row = rows[me->row];
        if (way || chosen) adjust(world, me, row, way ? way : 1);
        if (chosen) choose(world, me, row);
        if (down || way || chosen) ps_play_sound_with(world, "tick", 1, down ? 1 : 1.5, 0);
    }
}

static void menu_room_start(ps_world *world, ps_instance *self) {
    const char *room = ps_room_name(world);
    turn_to(world, ps_vars(self), is(room, "title") ? TITLE : is(room, "ending") ? ENDING : CLOSED);
}

static ps_label value_of(ps_world *world, const menu *me, const char *row, bool current) {
    ps_label value = {""};
    const char *words = "";
    if (is(row, "Players")) words = journey_of(world)->together ? "2" : "1";
    if (is(row, "Player")) words = me->seat == 2 ? "2" : "1";
    if (is(row, "Language")) words = "English";
    if (is(row, "Full screen")) words = ps_is_full_screen(world) ? "on" : "off";
    if (is_action(row) && !(current && ps_is_rebinding(world)))
        return ps_binding_name(world, me->seat, row, PS_LAST_USED);
    if (is_action(row)) words = "press a key";
    if (is(row, "Sound") || is(row, "Music"))
        snprintf(value.text, sizeof value.text, "◀ %d%% ▶",
                 ps_round(100 * ps_volume(world, is(row, "Sound") ? PS_SOUND_BUS : PS_MUSIC_BUS)));
    else
        snprintf(value.text, sizeof value.text, "%s", translate(world, words));
    return value;
}

static void draw_rows(ps_world *world, const menu *me, ps_canvas *canvas, int32_t x, int32_t y) {
    const char *rows[MOST_ROWS];
    const int32_t count = rows_of(world, me->page, rows),
                  w = me->page == OPTIONS || me->page == CONTROLS ? 196 : 124;
    const ps_rect box = {x - w / 2, y - count * ROW_H / 2 - 6, w, count * ROW_H + 12};
    draw_frame(world, canvas, box);
    for (int32_t i = 0; i < count; i++) {
        const ps_rect line = {box.x + 18, box.y + 8 + i * ROW_H, w - 28, ROW_H};
        const ps_colour colour = i == me->row ? GOLD : MIST;
        if (i == me->row) ps_draw_text(canvas, box.x + 8, line.y, 1, FIRE, "▶");
        ps_draw_text(canvas, line.x, line.y, 1, colour, translate(world, rows[i]));
        ps_draw_text_box(canvas, line, &(ps_text_style){.align = PS_ALIGN_END}, colour,
                         value_of(world, me, rows[i], i == me->row).text);
    }
}

/* The lighthouse is lit for a player who has ever finished. */
static void draw_islet(ps_world *world, ps_canvas *canvas) {
    const bool lit = ps_saved_number(world, "finished", 0) != 0;
    const int32_t time = (int32_t)(ps_time(world) % 720);
    const double reach = 268 + 340 * ps_dcos(time / 2.0 + 90);
    const ps_vec beam[] = {{268, 25}, {reach, 3}, {reach, 53}, {268, 29}};
    ps_draw_sprite(canvas, ps_sprite_named(world, "lighthouse"), lit, 220, 5, NULL);
    ps_draw_sprite(canvas, ps_sprite_named(world, "wick/idle"), time / 6, 212, 144, NULL);
    if (journey_of(world)->together)
        ps_draw_sprite(canvas, ps_sprite_named(world, "wisp/idle"), time / 6 + 9, 229, 144, NULL);
    ps_set_blend(canvas, PS_BLEND_ADD);
    if (lit) ps_draw_shape(canvas, ps_shape_polygon(beam, 4), 0xffd24d50);
    ps_set_blend(canvas, PS_BLEND_NORMAL);
}

static void menu_draw_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const menu *me = ps_vars(self);
    const journey *trip = journey_of(world);
    char text[400];
    if (me->page == CLOSED) return;
    if (!ps_is_paused(world)) draw_islet(world, canvas);
    if (me->page == TITLE) {
        draw_words(canvas, (ps_rect){110, 42, 0, 0}, 3, GOLD, translate(world, "Lamplight"));
        draw_rows(world, me, canvas, 100, 108);
        snprintf(text, sizeof text, translate(world, "%s chooses"),
                 ps_binding_name(world, 1, "jump", PS_LAST_USED).text);
        draw_words(canvas, (ps_rect){100, 152, 0, 0}, 1, MIST, text);
    } else if (me->page == ENDING) {
        snprintf(text, sizeof text,
                 translate(world, "The light is back, and the ships come safely home.\n\nEmbers: "
                                  "%d of %d\nTime: %d:%02d"),
                 trip->embers, ALL_EMBERS, trip->frames / 3600, trip->frames / 60 % 60);
        draw_words(canvas, (ps_rect){10, 56, 190, 64}, 1, WHITE, text);
        draw_rows(world, me, canvas, 104, 140);
    } else {
        const char *heading = me->page == PAUSE     ? "Paused"
                              : me->page == OPTIONS ? "Options"
                                                    : "Controls";
        ps_draw_rect(canvas, (ps_rect){0, 0, VIEW_W, VIEW_H}, INK - 0x60);
        draw_words(canvas, (ps_rect){VIEW_W / 2, 24, 0, 0}, 2, GOLD, translate(world, heading));
        draw_rows(world, me, canvas, VIEW_W / 2, 100);
    }
}

const ps_type menu_type = {
    .name = "menu",
    .vars_size = sizeof(menu),
    .fields = FIELDS(PS_DEFAULT("persistent", true), PS_DEFAULT("depth", -1000),
                     PS_CHOICE(menu, page, CLOSED, pages),
                     PS_INT_IN(menu, row, 0, 0, MOST_ROWS - 1), PS_INT_IN(menu, seat, 1, 1, 2)),
    .runs_paused = true,
    .create = menu_room_start,
    .room_start = menu_room_start,
    .step = menu_step,
    .draw_gui = menu_draw_gui,
};
