/* A lesson's words and labels, which the course and the inspector both show. */
#include "app/inspector/inspector.h"
#include "draw/text/layout.h"
#include "scene/caption.h"

enum { MOST_GAP = 5, MOST_LABEL_LINES = 3 };

static ps_rect place_of(const psi_label_text *label, psi_framing by, int32_t scale) {
    return (ps_rect){(by.x + (label->x - by.view.x) * by.zoom) / scale,
                     (by.y + (label->y - by.view.y) * by.zoom) / scale, 0, 0};
}

void psi_draw_lesson_labels(psi_ui *ui, const psi_playback *playback, psi_framing by,
                            ps_rect stage) {
    const psi_lesson *lesson = psi_lesson_of(playback);
    for (size_t i = 0; i < lesson->labels.count; i++) {
        const psi_label_text *label = &lesson->labels.items[i];
        if (!psi_rect_has(by.view, label->x, label->y)) continue;
        ps_rect box = place_of(label, by, ui->scale);
        box.w = stage.x + stage.w - box.x;
        box.h = psi_min(MOST_LABEL_LINES * PSI_LINE, stage.y + stage.h - box.y);
        /* Text keeps its size when the room is drawn smaller, so it wraps before the next label. */
        for (size_t j = 0; j < lesson->labels.count; j++) {
            const ps_rect other = place_of(&lesson->labels.items[j], by, ui->scale);
            if (other.x > box.x && psi_abs(other.y - box.y) < PS_GLYPH_H)
                box.w = psi_min(box.w, other.x - box.x - 2);
        }
        char text[PSI_CAPTION_SIZE];
        psi_caption(psi_world_of(playback), label->text, text);
        psi_ui_wrap(ui, (ps_rect){box.x + 1, box.y + 1, box.w, box.h}, PSI_PANEL, text);
        psi_ui_wrap(ui, box, PSI_BRIGHT, text);
    }
}

/* Lays lines out down a box, and draws those from `first` up to `end`. */
typedef struct {
    psi_ui *ui;
    ps_rect box;
    int32_t line, first, end, gap;
} flow;

static void add_paragraph(flow *to, ps_colour colour, const char *text) {
    for (; text && *text; to->line++) {
        const psi_line line = psi_first_line(NULL, text, to->box.w);
        if (to->line >= to->first && to->line < to->end) {
            psi_draw_line_of_text((psi_pen){to->ui->canvas, NULL, to->box.x, to->box.y, 1, colour},
                                  text, line);
            to->box.y += PSI_LINE + (line.next ? 0 : to->gap);
        }
        text = line.next;
    }
}

static void add_paragraphs(flow *to, const psi_lesson *lesson) {
    for (size_t i = 0; i < lesson->paragraphs.count; i++)
        add_paragraph(to, PSI_BRIGHT, lesson->paragraphs.items[i]);
}

static void add_joined(flow *to, ps_colour colour, const char *first, const char *between,
                       const char *second) {
    const size_t size = second ? strlen(first) + strlen(between) + strlen(second) + 1 : 0;
    char *text = size ? malloc(size) : NULL;
    if (text) snprintf(text, size, "%s%s%s", first, between, second);
    add_paragraph(to, colour, text);
    free(text);
}

static void add_task(flow *to, const psi_lesson *lesson) {
    add_joined(to, PSI_GREEN, "Try", ": ", lesson->task);
}

static bool has_choices(const psi_question *question) {
    for (size_t i = 0; i < question->answers.count; i++)
        if (!question->answers.items[i].right) return true;
    return false;
}

static void add_question(flow *to, const psi_question *question, bool answered) {
    const size_t count = has_choices(question) ? question->answers.count : answered;
    add_paragraph(to, PSI_YELLOW, question->text);
    for (size_t i = 0; i < count; i++) {
        const psi_answer *answer = &question->answers.items[i];
        const char *mark = !answered ? "- " : answer->right ? "Right: " : "Wrong: ";
        add_joined(to, answered && answer->right ? PSI_GREEN : PSI_BRIGHT, mark, "", answer->text);
        if (answered) add_paragraph(to, PSI_DIM, answer->reason);
    }
}

/* After the words come the terms, and then each question twice: without its answers' reasons, and
 * with them. Each of these parts starts a page. */
static size_t count_parts(const psi_lesson *lesson) { return 1 + 2 * lesson->questions.count; }

static void add_part(flow *to, const psi_lesson *lesson, size_t part) {
    if (part) add_question(to, &lesson->questions.items[(part - 1) / 2], part % 2 == 0);
    for (size_t i = 0; !part && i < lesson->terms.count; i++)
        add_joined(to, PSI_BRIGHT, lesson->terms.items[i].word, ": ",
                   lesson->terms.items[i].meaning);
}

static int32_t pages_of_part(psi_ui *ui, const psi_lesson *lesson, size_t part, ps_rect box) {
    const int32_t a_page = psi_max(box.h / PSI_LINE, 2) - 1;
    flow lines = {ui, box, 0, 0, 0, 0};
    add_part(&lines, lesson, part);
    return (lines.line + a_page - 1) / a_page;
}

/* Draws one of the parts' pages, or none for a negative number. Returns what the next one has. */
static const char *draw_parts(psi_ui *ui, const psi_lesson *lesson, ps_rect box, int32_t number) {
    const int32_t a_page = psi_max(box.h / PSI_LINE, 2) - 1;
    for (size_t part = 0; part < count_parts(lesson); part++) {
        const int32_t pages = pages_of_part(ui, lesson, part, box);
        if (number == -1 && pages) return !part ? "terms" : part % 2 ? "question" : "answer";
        if (number >= 0 && number < pages)
            add_part(&(flow){ui, box, 0, number * a_page, (number + 1) * a_page, 0}, lesson, part);
        number -= pages;
    }
    return "more";
}

void psi_draw_lesson_words(psi_ui *ui, const psi_lesson *lesson, ps_rect box, psi_pager *pager) {
    flow words = {ui, box, 0, 0, 0, 0}, ending = words;
    add_paragraphs(&words, lesson);
    add_task(&ending, lesson);
    int32_t later = 0;
    for (size_t part = 0; part < count_parts(lesson); part++)
        later += pages_of_part(ui, lesson, part, box);

    /* The task is on every page of the words, unless it would leave them too little room. */
    const int32_t rows = psi_max(box.h / PSI_LINE, 2), lines = words.line + ending.line;
    const bool whole = lines <= rows && !later;
    const bool pinned = !whole && lines >= rows && ending.line <= rows / 2 - 1;
    const int32_t a_page = whole ? rows : rows - 1 - (pinned ? ending.line : 0);
    const int32_t spare = box.h - psi_min(lines + !whole, rows) * PSI_LINE;
    const int32_t pages = psi_max(((pinned ? words.line : lines) + a_page - 1) / a_page, 1);
    pager->count = pages + later;
    pager->current %= pager->count;

    const bool in_words = pager->current < pages;
    flow page = {ui, box, 0, pager->current * a_page, (pager->current + 1) * a_page, 0};
    page.gap = psi_clamp(spare / psi_max((int32_t)lesson->paragraphs.count, 1), 0, MOST_GAP);
    add_paragraphs(&page, lesson);
    if (!pinned) add_task(&page, lesson);
    if (whole) return;

    const char *next = draw_parts(ui, lesson, box, pager->current - pages);
    const int32_t below = in_words ? rows - a_page : 1;
    const ps_rect foot = {box.x, box.y + box.h - below * PSI_LINE, box.w, PSI_LINE};
    const int32_t x = psi_ui_text(ui, foot.x, foot.y, foot.w, PSI_YELLOW, "M ");
    psi_ui_text(ui, x, foot.y, foot.w, PSI_BLUE, "%s (page %d of %d)", next, pager->current + 1,
                pager->count);
    if (psi_ui_takes_click(ui, foot)) pager->current++;
    page = (flow){ui, {box.x, foot.y + PSI_LINE, box.w, 0}, 0, 0, rows, 0};
    if (pinned && in_words) add_task(&page, lesson);
}

static bool names(const psi_operand *operands, size_t count, const psi_variable *variable) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(operands[i].variable->name, variable->name)) return true;
    return false;
}

bool psi_lesson_is_about(const psi_lesson *lesson, const psi_variable *variable) {
    for (size_t i = 0; i < lesson->sliders.count; i++)
        if (names(lesson->sliders.items[i].fields, lesson->sliders.items[i].count, variable))
            return true;
    return names(lesson->fixes.items, lesson->fixes.count, variable);
}
