/* page/account.js describes the layout. */
#include "explain/account.h"
#include "base/number.h"
#include "explain/sentences.h"

#include <stdlib.h>
#include <string.h>

/* The grid shows at least this many pixels around the mask, and in all. */
enum { MARGIN = 6, LEAST_ROWS = 24, MOST_ROWS = 192, MOST_BLOCKS = 32 };

/* More level ground than this ends a slope. */
enum { WIDEST_STAIR = 4 };

void psi_account_text(psi_account *account, const char *text) {
    const int32_t number = psi_names_add(&account->texts, text ? text : "", NULL);
    account->json.failed |= number < 0;
    psi_text_add(&account->json, ",%d", number);
}

static void add_numbers(psi_account *account, const double *numbers, size_t count) {
    char text[PSI_NUMBER_SIZE];
    for (size_t i = 0; i < count; i++)
        psi_text_add(&account->json, ",%s",
                     psi_format_rounded(psi_within(numbers[i], PS_MAX_COORD), 1e4, text));
}

static void add_motion(psi_account *account, ps_motion at) {
    psi_text_add(&account->json, ",[%d,%d", at.x, at.y);
    add_numbers(account, (const double[]){at.vx, at.vy, at.cx, at.cy}, 4);
    psi_text_add(&account->json, "]");
}

/* What a picture is of. */
typedef struct {
    const psi_probe_log *probe_log;
    size_t index;
    const ps_mask *mask;
    int32_t x, y;
} subject;

typedef uint32_t pixel_fn(const subject *of, int32_t x, int32_t y);

static uint32_t room_pixel(const subject *of, int32_t x, int32_t y) {
    return psi_probe_log_pixel(of->probe_log, x, y);
}

static uint32_t mask_pixel(const subject *of, int32_t x, int32_t y) {
    return ps_mask_has(of->mask, x - of->x, y - of->y);
}

static uint32_t overlap_pixel(const subject *of, int32_t x, int32_t y) {
    return (psi_probe_pixel(of->probe_log, of->index, x, y) & PSI_PIXEL_OVERLAP) != 0;
}

/* A text of runs, row after row: a letter for the value, then a count. */
static void add_runs(psi_account *account, subject of, ps_rect area, pixel_fn *pixel) {
    account->pixels += (int64_t)area.w * area.h;
    if (account->without_pictures || account->pixels > PSI_MAX_PAGE_PIXELS) area = (ps_rect){0};
    psi_text runs = {0};
    uint32_t last = 0;
    int64_t length = 0;
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        for (int32_t x = area.x; x < area.x + area.w; x++, length++) {
            const uint32_t value = pixel(&of, x, y);
            if (value == last) continue;
            psi_text_add(&runs, "%c%lld", 'a' + last, (long long)length);
            last = value;
            length = 0;
        }
    }
    psi_text_add(&runs, "%c%lld", 'a' + last, (long long)length);
    char *text = psi_text_finish(&runs, NULL);
    account->json.failed |= !text;
    psi_account_text(account, text);
    free(text);
}

static void add_picture(psi_account *account, subject of, ps_rect area, pixel_fn *pixel) {
    psi_text_add(&account->json, ",[%d,%d,%d,%d", area.x, area.y, area.w, area.h);
    add_runs(account, of, area, pixel);
    psi_text_add(&account->json, "]");
}

/* Whether it finds the ground at the end of a move, which takes the speed downwards. */
static bool settles(const psi_probe_log *probe_log, size_t index) {
    const ps_probe *probe = &probe_log->local.items[index];
    return probe->stage == PS_STAGE_SETTLE && probe_log->mover != PSI_BY_TOP_DOWN &&
           probe->blocked && probe->from.vy >= 0;
}

/* A stop that just repeats the last one on its axis, as standing does, is no news. Of a slope, only
 * the first stair is. */
static bool is_new_stop(psi_account *account, const psi_probe_log *probe_log, size_t index) {
    const ps_probe *probe = &probe_log->local.items[index];
    const bool across = probe->x != probe->from.x;
    bool *stopped = across ? &account->stopped_across : &account->stopped_vertically;
    if (probe->kind == PS_PROBE_STOP || settles(probe_log, index)) {
        const bool news = !*stopped;
        *stopped = true;
        return news;
    }
    if (probe->kind != PS_PROBE_STEP) return false;
    if (probe->stage == PS_STAGE_CLIMB || probe->stage == PS_STAGE_DUCK ||
        probe->stage == PS_STAGE_DESCEND) {
        const bool news = !account->slope_left;
        account->slope_left = WIDEST_STAIR + 1;
        return news;
    }
    *stopped = false;
    if (across && account->slope_left) account->slope_left--;
    return false;
}

/* A probe comes with the motion before it, and its sentence tells of the speeds and remainders that
 * it leaves. The engine's own sums are known; what else it changed shows only in what follows. */
static ps_motion as_told(const psi_explained *it, size_t index) {
    const psi_probe_log *probe_log = &it->probe_log;
    const ps_probe *probe = &probe_log->probes.items[index];
    ps_motion told = probe->from;
    if (probe->kind == PS_PROBE_GATHER && probe->stage != PS_STAGE_OWN) {
        told.cx = told.cx + told.vx - probe->x;
        told.cy = told.cy + told.vy - probe->y;
        return told;
    }
    if (probe->kind != PS_PROBE_GATHER && probe->kind != PS_PROBE_STOP &&
        !settles(probe_log, index))
        return told;
    const ps_motion next = index + 1 < probe_log->probes.count ? probe[1].from : it->after;
    return (ps_motion){told.x, told.y, next.vx, next.vy, next.cx, next.cy};
}

static void add_probe(psi_account *account, const psi_explained *it, size_t index) {
    const psi_probe_log *probe_log = &it->probe_log;
    const ps_probe *probe = &probe_log->probes.items[index];
    const psi_steps_left to_go = psi_steps_left_after(probe_log, index);
    const psi_ivec left =
        psi_to_room(psi_gravity_of(&probe_log->options), (psi_ivec){to_go.x, to_go.y});
    const ps_rect box = psi_rect_at(probe_log->mask->box, probe->x, probe->y);
    char fact[PSI_SENTENCE_SIZE], sentence[PSI_SENTENCE_SIZE];
    psi_probe_fact(probe, fact);
    psi_probe_sentence(probe_log, index, sentence);
    psi_text_add(&account->json, "%s\n[%d,%d,%d,%d,%d,%d,%d,%d", index ? "," : "", (int)probe->kind,
                 probe->x, probe->y, probe->blocked, is_new_stop(account, probe_log, index),
                 psi_code_line(probe_log->mover, probe), left.x, left.y);
    add_motion(account, as_told(it, index));
    psi_account_text(account, fact);
    psi_account_text(account, sentence);
    add_runs(account, (subject){probe_log, .index = index}, probe->blocked ? box : (ps_rect){0},
             overlap_pixel);
    psi_text_add(&account->json, "]");
}

/* A ride or a push is news when it begins, and so is every bounce. */
static bool is_new_contact(psi_account *account, const psi_encounter *contact) {
    if (contact->kind >= PSI_BOUNCES) return contact->kind == PSI_BOUNCES;
    const bool news = !(account->blocks_did >> contact->kind & 1);
    account->blocks_did |= 1U << contact->kind;
    return news;
}

static void add_contacts(psi_account *account, const psi_explained *it) {
    uint32_t kinds = 0;
    psi_text_add(&account->json, ",[");
    for (size_t i = 0; i < it->contacts.count; i++) {
        const psi_encounter *contact = &it->contacts.items[i];
        const ps_vec point = contact->point, normal = contact->normal;
        psi_text_add(&account->json, "%s\n[%d,%zu,%d,%d,%d", i ? "," : "", (int)contact->kind,
                     contact->after, is_new_contact(account, contact), contact->place.x,
                     contact->place.y);
        add_motion(account, contact->from);
        psi_account_text(account, contact->fact);
        psi_account_text(account, contact->sentence);
        psi_account_text(account, contact->block);
        add_numbers(account,
                    (const double[]){point.x, point.y, normal.x, normal.y, contact->velocity.x,
                                     contact->velocity.y},
                    6);
        psi_text_add(&account->json, "]");
        if (contact->kind < PSI_BOUNCES) kinds |= 1U << contact->kind;
    }
    if (kinds) account->blocks_did = kinds;
    psi_text_add(&account->json, "]");
}

static void add_code(psi_account *account, psi_method mover) {
    char code[PSI_CODE_LINES * (PSI_CODE_COLUMNS + 1) + 1] = "";
    size_t used = 0;
    for (const char *const *line = psi_pseudocode(mover); *line && used < sizeof code; line++)
        used += (size_t)snprintf(code + used, sizeof code - used, "%s%s", used ? "\n" : "", *line);
    psi_account_text(account, psi_method_name(mover));
    psi_account_text(account, code);
}

static ps_rect with_point(ps_rect rect, int32_t x, int32_t y) {
    return psi_rect_around(rect, (ps_rect){x, y, 0, 0});
}

/* How far the mask's origin ranges over the frame. */
static ps_rect places_of(const psi_explained *it) {
    const psi_probe_log *probe_log = &it->probe_log;
    const ps_motion start = probe_log->probes.count ? probe_log->probes.items[0].from : it->after;
    ps_rect places = {psi_coord(start.x), psi_coord(start.y), 0, 0};
    for (size_t i = 0; i < probe_log->probes.count; i++) {
        const ps_probe *probe = &probe_log->probes.items[i];
        places = with_point(places, probe->from.x, probe->from.y);
        if (probe->kind != PS_PROBE_GATHER) places = with_point(places, probe->x, probe->y);
    }
    for (size_t i = 0; i < it->contacts.count; i++)
        places = with_point(places, it->contacts.items[i].from.x, it->contacts.items[i].from.y);
    return places;
}

static void add_blocks(psi_account *account, const psi_probe_log *probe_log, ps_rect area) {
    ps_world *world = probe_log->world;
    char label[PSI_LABEL_SIZE];
    int32_t count = 0;
    psi_text_add(&account->json, ",[");
    PSI_EACH (world, NULL, block) {
        if (count == MOST_BLOCKS || !psi_is_block_for(probe_log, block)) continue;
        const ps_rect shown = psi_rect_clip(ps_bbox(world, block), area);
        if (shown.w <= 0 || shown.h <= 0) continue;
        const subject of = {
            .mask = ps_instance_mask(world, block), psi_coord(block->x), psi_coord(block->y)};
        psi_text_add(&account->json, "%s[%d,%d", count++ ? "," : "",
                     of.x - psi_coord(block->xprevious), of.y - psi_coord(block->yprevious));
        psi_account_text(account, psi_label(world, block, label));
        add_picture(account, of, shown, mask_pixel);
        psi_text_add(&account->json, "]");
    }
    psi_text_add(&account->json, "]");
}

/* The grid's size, the mask, and all of the room that the grid can come to show. */
static void add_pictures(psi_account *account, const psi_explained *it) {
    const psi_probe_log *probe_log = &it->probe_log;
    const ps_rect box = probe_log->mask->box, places = places_of(it);
    const int32_t needed = psi_max(box.h + 2 * MARGIN, (box.w + 2 * MARGIN) * 3 / 4);
    const int32_t rows = (psi_clamp(needed, LEAST_ROWS, MOST_ROWS) + 5) / 6 * 6;
    const int32_t columns = rows * 4 / 3;
    const ps_rect area = psi_rect_grow(
        (ps_rect){places.x + box.x, places.y + box.y, places.w + box.w, places.h + box.h},
        columns / 2 + 1, rows / 2 + 1);
    psi_text_add(&account->json, ",[%d,%d]", columns, rows);
    add_picture(account, (subject){.mask = probe_log->mask}, box, mask_pixel);
    add_picture(account, (subject){.probe_log = probe_log}, area, room_pixel);
    add_blocks(account, probe_log, area);
}

bool psi_account_frame(psi_account *account, const psi_explained *it, ps_error *error) {
    const psi_probe_log *probe_log = &it->probe_log;
    char summary[PSI_SENTENCE_SIZE];
    account->probes += (int64_t)probe_log->probes.count;
    if (account->probes > PSI_MAX_PAGE_PROBES)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a page is limited to %d probes",
                        PSI_MAX_PAGE_PROBES);
    if (probe_log->cut_short) return psi_no_memory(error);
    psi_probe_log_summary(probe_log, summary);
    if (psi_gravity_note(probe_log)) psi_add_words(summary, " %s", psi_gravity_note(probe_log));
    psi_text_add(&account->json, "[%lld", (long long)it->frame);
    add_motion(account, it->after);
    psi_account_text(account, it->name);
    psi_account_text(account, summary);
    add_code(account, probe_log->mover);
    add_pictures(account, it);
    add_contacts(account, it);
    psi_text_add(&account->json, ",[");
    for (size_t i = 0; i < probe_log->probes.count; i++) add_probe(account, it, i);
    psi_text_add(&account->json, "]]");
    if (account->pixels > PSI_MAX_PAGE_PIXELS)
        return PSI_FAIL(error, PS_ERROR_LIMIT, "a page is limited to pictures of %d pixels in all",
                        PSI_MAX_PAGE_PIXELS);
    return !account->json.failed || psi_no_memory(error);
}

void psi_account_free(psi_account *account) {
    free(account->json.bytes.items);
    psi_names_free(&account->texts);
}
