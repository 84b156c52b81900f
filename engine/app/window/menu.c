/* The pause menu, and its page for changing the controls. Each page is a list of rows, made afresh
 * whenever it is needed, and laid out to fit its words in any language. */
#include "app/devices/labels.h"
#include "app/window/tools.h"

typedef enum {
    RESUME,
    RESTART,
    CONTROLS,
    INSPECTOR,
    SAVE_REPLAY,
    FULL_SCREEN,
    SOUND,
    MUSIC,
    QUIT,
    /* The page of controls. */
    SEAT,
    SEATS_PAD,
    ACTION,
    RESET,
    BACK
} item;

enum { ROW = 15, PAD = 12, HEAD = 34, MAIN_W = 190, CONTROLS_W = 460, NOTE_SIZE = 256 };
/* A volume is a bar of cells. */
enum { LEVELS = 10, CELL = 7, BAR_W = LEVELS * CELL };

typedef struct {
    item what;
    int32_t action;
    const char *english;
} row;

typedef struct {
    int32_t count;
    row rows[PSI_MAX_ACTIONS + 4];
} page;

static void add(page *it, item what, const char *english) {
    it->rows[it->count++] = (row){what, -1, english};
}

static page main_page(void) {
    page it = {0};
    add(&it, RESUME, "Resume");
    add(&it, RESTART, "Start again");
    add(&it, CONTROLS, "Controls");
    if (psi_has_tools) add(&it, INSPECTOR, "Inspector");
    add(&it, SAVE_REPLAY, "Save replay");
    add(&it, FULL_SCREEN, "Full screen");
    add(&it, SOUND, "Sound");
    add(&it, MUSIC, "Music");
    if (!PSI_IN_BROWSER) add(&it, QUIT, "Quit");
    return it;
}

static page controls_page(const psi_bindings *bindings) {
    page it = {0};
    if (bindings->seats > 1) add(&it, SEAT, "Player");
    if (bindings->seats > 1) add(&it, SEATS_PAD, "Controller");
    for (size_t i = 0; i < bindings->count; i++)
        it.rows[it.count++] = (row){ACTION, (int32_t)i, bindings->names[i]};
    add(&it, RESET, "Reset all");
    add(&it, BACK, "Back");
    return it;
}

static page page_of(const psi_window *window) {
    return window->menu.page == PSI_MENU_MAIN ? main_page()
                                              : controls_page(&window->controls.bindings);
}

void psi_menu_open(psi_window *window) {
    window->menu = (psi_menu){PSI_MENU_MAIN, .mouse = window->mouse};
}

static void go_back(psi_menu *menu) {
    menu->choice = CONTROLS;
    menu->page = menu->page == PSI_MENU_MAIN ? PSI_MENU_SHUT : PSI_MENU_MAIN;
}

static bool is_volume(item what) { return what == SOUND || what == MUSIC; }

static ps_bus bus_of(item what) { return what == MUSIC ? PS_MUSIC_BUS : PS_SOUND_BUS; }

static int32_t level_of(const psi_window *window, item what) {
    return window->sound.muted ? 0 : psi_floor(window->sound.volumes[bus_of(what)] * LEVELS + 0.5);
}

/* After --mute, turning either up brings back the volumes that the player keeps. */
static void set_level(psi_window *window, item what, int32_t level) {
    psi_sound *sound = &window->sound;
    if (!sound->muted) psi_sound_set_volume(sound, bus_of(what), (double)level / LEVELS);
    sound->muted &= level <= 0;
}

static void toggle_volume(psi_window *window, item what) {
    const int32_t level = level_of(window, what);
    int32_t *before = &window->menu.levels_before[bus_of(what)];
    set_level(window, what, level ? 0 : *before ? *before : LEVELS);
    *before = level;
}

/* Left and right, on a row that has a value. */
static void adjust(psi_window *window, item what, int32_t way) {
    const int32_t seats = window->controls.bindings.seats;
    if (is_volume(what)) set_level(window, what, level_of(window, what) + way);
    if (what == SEAT) window->menu.seat = (window->menu.seat + seats + way) % seats;
}

static void choose(psi_window *window, row chosen) {
    switch (chosen.what) {
    case CONTROLS: window->menu = (psi_menu){PSI_MENU_CONTROLS, .mouse = window->mouse}; return;
    case FULL_SCREEN: psi_window_toggle_full(window); return;
    case SOUND:
    case MUSIC: toggle_volume(window, chosen.what); return;
    case SEAT: adjust(window, SEAT, 1); return;
    case SEATS_PAD:
    case ACTION: psi_front_rebind(window, window->menu.seat, chosen.action); return;
    case RESET: psi_front_reset_bindings(window); return;
    case BACK: go_back(&window->menu); return;
    case RESUME: window->playback.paused = false; break;
    case RESTART:
        psi_playback_restart(&window->playback, false);
        psi_tools_restarted(window);
        break;
    case INSPECTOR: psi_tools_inspect(window); break;
    case SAVE_REPLAY: psi_playback_save_replay(&window->playback); break;
    case QUIT: window->done = true; break;
    }
    window->menu.page = PSI_MENU_SHUT;
}

static bool is(psi_trigger trigger, SDL_Scancode key, SDL_GameControllerButton button) {
    return psi_same_trigger(trigger, (psi_trigger){PSI_KEY, (int32_t)key}) ||
           psi_same_trigger(trigger, (psi_trigger){PSI_PAD_BUTTON, button});
}

static int32_t stick_way(psi_trigger trigger, SDL_GameControllerAxis axis) {
    return psi_same_trigger(trigger, (psi_trigger){PSI_PAD_ABOVE, axis}) -
           psi_same_trigger(trigger, (psi_trigger){PSI_PAD_BELOW, axis});
}

void psi_menu_press(psi_window *window, psi_trigger trigger) {
    psi_menu *menu = &window->menu;
    const page now = page_of(window);
    const int32_t down = is(trigger, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN) -
                         is(trigger, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP) +
                         stick_way(trigger, SDL_CONTROLLER_AXIS_LEFTY);
    const int32_t across = is(trigger, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                           is(trigger, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT) +
                           stick_way(trigger, SDL_CONTROLLER_AXIS_LEFTX);
    menu->choice = (menu->choice + now.count + down) % now.count;
    if (across)
        adjust(window, now.rows[menu->choice].what, across);
    else if (is(trigger, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A) ||
             is(trigger, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A))
        choose(window, now.rows[menu->choice]);
    else if (psi_is_menu_key(trigger) || is(trigger, SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_B))
        go_back(menu);
}

static const char *words(const psi_window *window, const char *english) {
    return psi_playback_words(&window->playback, english);
}

static void list_triggers(const psi_window *window, int32_t action, char note[NOTE_SIZE]) {
    const psi_triggers *bound = &window->controls.bindings.of[window->menu.seat][action].bound;
    const psi_pad *pad = psi_pad_of(&window->controls.pads, window->menu.seat);
    for (size_t i = 0; i < bound->count; i++) {
        const ps_label label = psi_trigger_label(
            window->arguments->game, psi_world_of(&window->playback), bound->items[i], pad);
        if (strlen(note) + strlen(label.text) + 3 > NOTE_SIZE) return;
        SDL_strlcat(note, i ? ", " : "", NOTE_SIZE);
        SDL_strlcat(note, label.text, NOTE_SIZE);
    }
}

static const char *pad_name(const psi_window *window) {
    const psi_pad *pad = psi_pad_of(&window->controls.pads, window->menu.seat);
    const char *name = pad ? SDL_GameControllerName(pad->controller) : words(window, "none");
    return name ? name : "";
}

/* What stands beside a row: its key, or its value. */
static void write_note(const psi_window *window, row it, char note[NOTE_SIZE]) {
    const char *text = "";
    switch (it.what) {
    case RESUME: text = words(window, "Esc"); break;
    case INSPECTOR: text = words(window, "Tab"); break;
    case FULL_SCREEN: text = "F11"; break;
    case SEATS_PAD: text = pad_name(window); break;
    default: break;
    }
    SDL_utf8strlcpy(note, text, NOTE_SIZE);
    if (it.what == QUIT) snprintf(note, NOTE_SIZE, "%.60s+Q", words(window, "Ctrl"));
    if (it.what == SEAT) snprintf(note, NOTE_SIZE, "< %d >", window->menu.seat + 1);
    if (it.what == ACTION) list_triggers(window, it.action, note);
}

/* The widest label, or on the main page the widest row. */
static int32_t measure(const psi_window *window, const page *it) {
    int32_t widest = 0;
    for (const row *at = it->rows; at < it->rows + it->count; at++) {
        char note[NOTE_SIZE] = "";
        if (window->menu.page == PSI_MENU_MAIN) write_note(window, *at, note);
        const int32_t beside = is_volume(at->what) ? BAR_W : ps_text_width(note);
        if (at->what < RESET)
            widest = psi_max(widest, ps_text_width(words(window, at->english)) + PAD + beside);
    }
    return widest;
}

static ps_rect bar_in(ps_rect area) {
    return (ps_rect){area.x + area.w - BAR_W, area.y, BAR_W, area.h};
}

static void draw_volume(psi_window *window, item what, ps_rect bar, bool chosen) {
    for (int32_t cell = 0; cell < LEVELS; cell++)
        ps_draw_rect(window->ui.canvas,
                     (ps_rect){bar.x + cell * CELL + 1, bar.y + 1, CELL - 1, bar.h - 2},
                     cell >= level_of(window, what) ? PSI_EDGE
                     : chosen                       ? PSI_YELLOW
                                                    : PSI_DIM);
}

/* Notes start at `column`, or with 0 end at the right. */
static void draw_row(psi_window *window, row it, ps_rect area, int32_t column, bool chosen) {
    psi_ui *ui = &window->ui;
    char note[NOTE_SIZE];
    write_note(window, it, note);
    const bool waiting = chosen && window->rebinding.waiting;
    if (waiting)
        SDL_utf8strlcpy(note,
                        words(window, it.what == ACTION
                                          ? "Press a key or a button. Esc keeps the old ones."
                                          : "Press a button on this player's controller."),
                        NOTE_SIZE);
    if (!column || it.what >= RESET) column = area.w - ps_text_width(note);
    if (is_volume(it.what)) draw_volume(window, it.what, bar_in(area), chosen);
    if (is_volume(it.what)) column -= BAR_W;
    psi_ui_text(ui, area.x, area.y, column - (*note ? PS_GLYPH_W : 0),
                chosen ? PSI_YELLOW : PSI_BRIGHT, "%s", words(window, it.english));
    psi_ui_text(ui, area.x + column, area.y, area.w - column, waiting ? PSI_BLUE : PSI_DIM, "%s",
                note);
}

static void draw_box(psi_window *window, ps_rect box, const char *title) {
    psi_ui *ui = &window->ui;
    ps_draw_rect(ui->canvas, ps_canvas_view(ui->canvas), psi_faded(PSI_PANEL, 140));
    ps_draw_rect(ui->canvas, box, PSI_PANEL);
    ps_draw_outline(ui->canvas, box, PSI_EDGE);
    if (2 * ps_text_width(title) <= box.w - 2 * PAD)
        ps_draw_text(ui->canvas, box.x + PAD, box.y + 8, 2, PSI_BRIGHT, title);
    else
        psi_ui_text(ui, box.x + PAD, box.y + 14, box.w - 2 * PAD, PSI_BRIGHT, "%s", title);
}

void psi_menu_draw(psi_window *window) {
    psi_ui *ui = &window->ui;
    psi_menu *menu = &window->menu;
    const page now = page_of(window);
    const bool is_main = menu->page == PSI_MENU_MAIN;
    const int32_t widest = measure(window, &now);
    const int32_t rows = psi_min(now.count, (ui->h - HEAD - 2 * PAD) / ROW);
    const int32_t w = psi_min(is_main ? psi_max(MAIN_W, widest + 2 * PAD) : CONTROLS_W, ui->w);
    const int32_t h = HEAD + rows * ROW + PAD;
    const ps_rect box = {(ui->w - w) / 2, (ui->h - h) / 2, w, h};
    /* With a row to spare each side of the choice, the mouse can scroll too. */
    menu->top = psi_clamp(psi_clamp(menu->top, menu->choice - rows + 2, menu->choice - 1), 0,
                          now.count - rows);
    const bool moved = menu->mouse.x != window->mouse.x || menu->mouse.y != window->mouse.y;
    menu->mouse = window->mouse;
    draw_box(window, box, words(window, is_main ? "Paused" : "Controls"));
    bool clicked = false;
    const int32_t choice = menu->choice;
    for (int32_t i = menu->top; i < menu->top + rows; i++) {
        const ps_rect band = {box.x + PAD / 2, box.y + HEAD + (i - menu->top) * ROW, w - PAD, ROW};
        if (i == choice) ps_draw_rect(ui->canvas, band, PSI_RAISED);
        draw_row(window, now.rows[i], psi_rect_grow(band, -PAD / 2, -3),
                 is_main ? 0 : psi_min(widest, w / 3), i == choice);
        if (window->rebinding.waiting || !psi_ui_hovers(ui, band)) continue;
        clicked = psi_ui_takes_click(ui, band);
        if (moved || clicked) menu->choice = i;
    }
    const row chosen = now.rows[menu->choice];
    const int32_t along_bar = ui->mouse_x - bar_in(psi_rect_grow(box, -PAD, 0)).x;
    if (clicked && is_volume(chosen.what) && along_bar >= 0)
        set_level(window, chosen.what, along_bar / CELL + 1);
    else if (clicked)
        choose(window, chosen);
}
