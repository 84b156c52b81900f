#include "app/devices/bindings.h"
#include "os/files.h"
#include "world/input.h"

#include <string.h>

/* The second version of the file added seats. One that has none is still written as the first. */
enum { FILE_VERSION = 2 };

static const struct {
    const char *pad, *alone, *shared[PS_SEATS];
} usual[] = {
    {"pad:dpleft, pad:leftx-", "Left, A", {"A", "Left", "J", "Keypad 4"}},
    {"pad:dpright, pad:leftx+", "Right, D", {"D", "Right", "L", "Keypad 6"}},
    {"pad:dpup, pad:lefty-", "Up, W", {"W", "Up", "I", "Keypad 8"}},
    {"pad:dpdown, pad:lefty+", "Down, S", {"S", "Down", "K", "Keypad 5"}},
    {"pad:a", "Space, Z", {"Space, Z", "Return, Right Shift", "U", "Keypad 0"}},
};

static char *trim(char *text) {
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && strchr(" \t\r", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* Cuts the text at a mark. `*rest` is NULL after the last piece. */
static char *take_until(char **rest, char mark) {
    char *piece = *rest;
    *rest = strchr(piece, mark);
    if (*rest) *(*rest)++ = '\0';
    return piece;
}

/* Adds those that a list names. */
static bool read_triggers(psi_triggers *triggers, const char *list, ps_error *error) {
    char copy[PSI_TRIGGER_LIST_SIZE];
    snprintf(copy, sizeof copy, "%s", list ? list : "");
    for (char *rest = copy; rest;) {
        const char *name = trim(take_until(&rest, ','));
        if (!*name) continue;
        if (triggers->count == PSI_MAX_TRIGGERS)
            return PSI_FAIL(error, PS_ERROR_LIMIT, "an action is limited to %d keys and buttons",
                            PSI_MAX_TRIGGERS);
        if (!psi_trigger_named(name, &triggers->items[triggers->count++], error)) return false;
    }
    return true;
}

static bool has_trigger(const psi_triggers *triggers, psi_trigger trigger) {
    for (size_t i = 0; i < triggers->count; i++)
        if (psi_same_trigger(triggers->items[i], trigger)) return true;
    return false;
}

static void add(psi_triggers *triggers, psi_trigger trigger) {
    if (triggers->count < PSI_MAX_TRIGGERS) triggers->items[triggers->count++] = trigger;
}

/* Adds those that are on a pad, or those that are not. Returns whether there are any. */
static bool add_part(psi_triggers *triggers, const psi_triggers *from, bool on_pad) {
    const size_t before = triggers->count;
    for (size_t i = 0; i < from->count; i++)
        if (psi_is_on_pad(from->items[i]) == on_pad) add(triggers, from->items[i]);
    return triggers->count > before;
}

static void drop(psi_triggers *triggers, psi_trigger trigger) {
    const psi_triggers old = *triggers;
    triggers->count = 0;
    for (size_t i = 0; i < old.count; i++)
        if (!psi_same_trigger(old.items[i], trigger)) add(triggers, old.items[i]);
}

static int32_t find_action(const psi_bindings *bindings, const char *name) {
    for (size_t i = 0; i < bindings->count; i++)
        if (psi_same_word(bindings->names[i], name)) return (int32_t)i;
    return -1;
}

/* The action in "jump" or "2:jump", or -1. `*seat` is from 1, and 0 where there is no number. */
static int32_t find_seat_and_action(const psi_bindings *bindings, const char *name, int32_t *seat) {
    *seat = find_action(bindings, name) < 0 ? psi_split_seat(name, &name) : 0;
    return find_action(bindings, name);
}

static void give_usual(psi_bindings *bindings) {
    for (int32_t seat = 0; seat < PS_SEATS; seat++) {
        for (size_t action = 0; action < bindings->count; action++) {
            psi_triggers *given = &bindings->of[seat][action].given;
            given->count = 0;
            if (action >= PSI_COUNT(usual) || seat >= bindings->seats) continue;
            read_triggers(given,
                          bindings->seats > 1 ? usual[action].shared[seat] : usual[action].alone,
                          NULL);
            read_triggers(given, usual[action].pad, NULL);
        }
    }
}

/* A binding with no number gives its keys to the first seat, and its buttons to all. One with a
 * number leaves that seat's buttons alone unless it names some. */
static void give(psi_bindings *bindings, int32_t number, int32_t action, const psi_triggers *list) {
    for (int32_t seat = 0; seat < bindings->seats; seat++) {
        if (number && number != seat + 1) continue;
        psi_triggers *given = &bindings->of[seat][action].given;
        const psi_triggers old = *given;
        given->count = 0;
        add_part(given, number || !seat ? list : &old, false);
        if (!add_part(given, list, true) && number) add_part(given, &old, true);
    }
}

/* So that a key which the game gives one seat is not also a usual one of another's. */
static void withhold(psi_bindings *bindings, int32_t number, const psi_triggers *list) {
    for (int32_t seat = 0; seat < bindings->seats; seat++)
        for (size_t action = 0; seat + 1 != psi_max(number, 1) && action < bindings->count;
             action++)
            for (size_t i = 0; i < list->count; i++)
                if (!psi_is_on_pad(list->items[i]))
                    drop(&bindings->of[seat][action].given, list->items[i]);
}

typedef enum { WITHHOLD, GIVE_TO_ALL, GIVE_TO_ONE, PASSES } pass;

static bool give_games(psi_bindings *bindings, pass now, ps_error *error) {
    for (const ps_binding *it = bindings->game->bindings; it && it->action; it++) {
        psi_triggers list = {0};
        int32_t number = 0;
        const int32_t action = find_seat_and_action(bindings, it->action, &number);
        if (!read_triggers(&list, it->inputs, error)) return false;
        if (now == WITHHOLD)
            withhold(bindings, number, &list);
        else if (action >= 0 && (now == GIVE_TO_ONE) == (number > 0))
            give(bindings, number, action, &list);
    }
    return true;
}

/* Whether the player has moved a key to a seat other than this. */
static bool is_taken(const psi_bindings *bindings, int32_t from, psi_trigger key) {
    for (int32_t seat = 0; seat < bindings->seats; seat++)
        for (size_t action = 0; seat != from && action < bindings->count; action++) {
            const psi_binding *it = &bindings->of[seat][action];
            if (it->rebound && has_trigger(&it->bound, key) && !has_trigger(&it->given, key))
                return true;
        }
    return false;
}

static void fill_in(psi_bindings *bindings) {
    for (int32_t seat = 0; seat < PS_SEATS; seat++)
        for (size_t action = 0; action < bindings->count; action++) {
            psi_binding *it = &bindings->of[seat][action];
            if (it->rebound) continue;
            it->bound.count = 0;
            for (size_t i = 0; i < it->given.count; i++)
                if (psi_is_on_pad(it->given.items[i]) ||
                    !is_taken(bindings, seat, it->given.items[i]))
                    add(&it->bound, it->given.items[i]);
        }
}

static bool give_all(psi_bindings *bindings, ps_error *error) {
    give_usual(bindings);
    for (pass now = WITHHOLD; now < PASSES; now++)
        if (!give_games(bindings, now, error)) return false;
    fill_in(bindings);
    return true;
}

bool psi_bindings_init(psi_bindings *bindings, const ps_game *game, const psi_names *actions,
                       ps_error *error) {
    memset(bindings, 0, sizeof *bindings);
    bindings->game = game;
    bindings->seats = psi_clamp(game->seats, 1, PS_SEATS);
    bindings->count = actions->list.count;
    for (size_t i = 0; i < bindings->count; i++)
        snprintf(bindings->names[i], PSI_MAX_TEXT, "%s", actions->list.items[i]);
    return give_all(bindings, error);
}

void psi_bindings_set_seats(psi_bindings *bindings, int32_t seats) {
    bindings->seats = seats;
    give_all(bindings, NULL);
}

void psi_bindings_reset(psi_bindings *bindings) {
    for (int32_t seat = 0; seat < PS_SEATS; seat++)
        for (size_t action = 0; action < bindings->count; action++)
            bindings->of[seat][action].rebound = false;
    fill_in(bindings);
}

void psi_bindings_rebind(psi_bindings *bindings, int32_t seat, int32_t action,
                         psi_trigger trigger) {
    psi_binding *it = &bindings->of[seat][action];
    const psi_triggers old = it->bound;
    it->bound = (psi_triggers){1, {trigger}};
    for (size_t i = 0; i < old.count; i++)
        if (psi_is_on_pad(old.items[i]) != psi_is_on_pad(trigger) || psi_is_menu_key(old.items[i]))
            add(&it->bound, old.items[i]);
    it->rebound = true;
    for (int32_t other = 0; other < PS_SEATS && !psi_is_on_pad(trigger); other++)
        for (size_t i = 0; other != seat && i < bindings->count; i++)
            drop(&bindings->of[other][i].bound, trigger);
    fill_in(bindings);
}

uint32_t psi_actions_of(const psi_bindings *bindings, int32_t seat, psi_trigger trigger) {
    uint32_t actions = 0;
    for (size_t i = 0; i < bindings->count; i++)
        if (has_trigger(&bindings->of[seat][i].bound, trigger)) actions |= 1U << i;
    return actions;
}

bool psi_is_bound(const psi_bindings *bindings, psi_trigger trigger) {
    for (int32_t seat = 0; seat < bindings->seats; seat++)
        if (psi_actions_of(bindings, seat, trigger)) return true;
    return false;
}

static bool fail_as_newer(ps_error *error) {
    return PSI_FAIL(error, PS_ERROR_INPUT, "a later version of the game wrote this file");
}

static bool read_line(psi_bindings *bindings, char *line, ps_error *error) {
    static const char version[] = "version ";
    if (!*line || *line == '#') return true;
    char *list = strchr(line, '=');
    if (!list && SDL_strncasecmp(line, version, strlen(version)) == 0) {
        bindings->newer_file = SDL_strtol(line + strlen(version), NULL, 10) > FILE_VERSION;
        return !bindings->newer_file || fail_as_newer(error);
    }
    if (!list) return PSI_FAIL(error, PS_ERROR_INPUT, "write ACTION = KEY, KEY");
    *list++ = '\0';
    int32_t number = 0;
    psi_triggers triggers = {0};
    const int32_t action = find_seat_and_action(bindings, trim(line), &number);
    if (action < 0) return PSI_FAIL(error, PS_ERROR_INPUT, "unknown action '%.60s'", line);
    if (!read_triggers(&triggers, list, error)) return false;
    psi_binding *it = &bindings->of[psi_max(number - 1, 0)][action];
    it->bound = triggers;
    it->rebound = true;
    return true;
}

bool psi_bindings_load(psi_bindings *bindings, const char *path, ps_error *error) {
    if (psi_file_info_of(path).kind == PSI_NO_FILE) return true;
    char *text = psi_read_text(path, error), *rest = text;
    bool ok = text;
    /* A bad line does not cost the player the good ones. */
    for (int32_t line = 1; rest && !bindings->newer_file; line++)
        if (!read_line(bindings, trim(take_until(&rest, '\n')), ok ? error : NULL) && ok)
            ok = psi_fail_at(error, path, line);
    free(text);
    fill_in(bindings);
    return ok;
}

static void write_line(FILE *stream, const psi_bindings *bindings, int32_t seat, size_t action) {
    const psi_triggers *bound = &bindings->of[seat][action].bound;
    if (seat) fprintf(stream, "%d:", seat + 1);
    fprintf(stream, "%s = ", bindings->names[action]);
    for (size_t i = 0; i < bound->count; i++) {
        char name[PSI_TRIGGER_NAME_SIZE];
        psi_name_trigger(bound->items[i], name);
        fprintf(stream, "%s%s", i ? ", " : "", name);
    }
    fputc('\n', stream);
}

static bool has_other_seats(const psi_bindings *bindings) {
    for (int32_t seat = 1; seat < PS_SEATS; seat++)
        for (size_t action = 0; action < bindings->count; action++)
            if (bindings->of[seat][action].rebound) return true;
    return false;
}

bool psi_bindings_save(const psi_bindings *bindings, const char *path, ps_error *error) {
    psi_output output;
    if (bindings->newer_file) return fail_as_newer(error);
    if (!psi_output_open(&output, path, error)) return false;
    if (has_other_seats(bindings)) fprintf(output.stream, "version %d\n", FILE_VERSION);
    for (int32_t seat = 0; seat < PS_SEATS; seat++)
        for (size_t action = 0; action < bindings->count; action++)
            if (bindings->of[seat][action].rebound)
                write_line(output.stream, bindings, seat, action);
    return psi_output_commit(&output, error);
}
