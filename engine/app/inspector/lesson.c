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

static void draw_page(psi_ui *ui, const psi_lesson *lesson, const char *task, ps_rect box,
                      psi_pager *pager) {
    flow words = {ui, box, 0, 0, 0, 0}, ending = words;
    add_paragraphs(&words, lesson);
    add_paragraph(&ending, PSI_GREEN, task);

    /* The task is on every page, unless it would leave the rest too little room. */
    const int32_t rows = psi_max(box.h / PSI_LINE, 2), lines = words.line + ending.line;
    const bool whole = lines <= rows, pinned = !whole && ending.line <= rows / 2 - 1;
    const int32_t a_page = whole ? rows : rows - 1 - (pinned ? ending.line : 0);
    const int32_t spare = box.h - psi_min(lines, rows) * PSI_LINE;
    pager->count = psi_max(((pinned ? words.line : lines) + a_page - 1) / a_page, 1);
    pager->current %= pager->count;

    flow page = {ui, box, 0, pager->current * a_page, (pager->current + 1) * a_page, 0};
    page.gap = psi_clamp(spare / psi_max((int32_t)lesson->paragraphs.count, 1), 0, MOST_GAP);
    add_paragraphs(&page, lesson);
    if (!pinned) add_paragraph(&page, PSI_GREEN, task);
    if (whole) return;

    const ps_rect foot = {box.x, box.y + box.h - (rows - a_page) * PSI_LINE, box.w, PSI_LINE};
    const int32_t x = psi_ui_text(ui, foot.x, foot.y, foot.w, PSI_YELLOW, "M ");
    psi_ui_text(ui, x, foot.y, foot.w, PSI_BLUE, "more (page %d of %d)", pager->current + 1,
                pager->count);
    if (psi_ui_takes_click(ui, foot)) pager->current++;
    page = (flow){ui, {box.x, foot.y + PSI_LINE, box.w, 0}, 0, 0, rows, 0};
    if (pinned) add_paragraph(&page, PSI_GREEN, task);
}

void psi_draw_lesson_words(psi_ui *ui, const psi_lesson *lesson, ps_rect box, psi_pager *pager) {
    const size_t size = lesson->task ? strlen(lesson->task) + sizeof "Try: " : 0;
    char *task = size ? malloc(size) : NULL;
    if (task) snprintf(task, size, "Try: %s", lesson->task);
    draw_page(ui, lesson, task, box, pager);
    free(task);
}

static bool names(const psi_operand *operands, size_t count, const psi_variable *variable) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(operands[i].variable->name, variable->name)) return true;
    return false;
}

bool psi_lesson_is_about(const psi_lesson *lesson, const psi_variable *variable) {
    return names(lesson->fixes.items, lesson->fixes.count, variable);
}
