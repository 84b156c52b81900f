/* A probe's bare facts, and a whole frame in brief. */
#include "explain/sentences.h"
#include "base/number.h"
#include "explain/contacts.h"

#include <string.h>

void psi_add_words(char text[PSI_SENTENCE_SIZE], const char *format, ...) {
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, PSI_SENTENCE_SIZE - used, format, arguments);
    va_end(arguments);
}

psi_phrase psi_offset_phrase(const psi_probe_log *probe_log, size_t index) {
    const ps_probe *probe = &probe_log->probes.items[index];
    const int32_t dx = psi_probe_dx(probe), dy = psi_probe_dy(probe);
    psi_phrase phrase = {"its own place"};
    if (dx && dy)
        snprintf(phrase.text, sizeof phrase.text, "x%+d, y%+d", dx, dy);
    else if (dx || dy)
        snprintf(phrase.text, sizeof phrase.text, "%s%+d", dx ? "x" : "y", dx + dy);
    return phrase;
}

psi_phrase psi_distance_phrase(int32_t dx, int32_t dy) {
    const char *across = dx < 0 ? "left" : "right", *down = dy < 0 ? "up" : "down";
    psi_phrase phrase = {"nowhere"};
    if (dx && dy)
        snprintf(phrase.text, sizeof phrase.text, "%d px %s and %d px %s", psi_abs(dx), across,
                 psi_abs(dy), down);
    else if (dx || dy)
        snprintf(phrase.text, sizeof phrase.text, "%d px %s", psi_abs(dx + dy), dx ? across : down);
    return phrase;
}

/* What an object's own code does with the rest is its own affair. */
static void say_sum(const ps_probe *probe, char axis, char text[PSI_SENTENCE_SIZE]) {
    const double remainder = axis == 'x' ? probe->from.cx : probe->from.cy;
    const double velocity = axis == 'x' ? probe->from.vx : probe->from.vy;
    const int32_t pixels = axis == 'x' ? probe->x : probe->y;
    char a[PSI_NUMBER_SIZE], b[PSI_NUMBER_SIZE];
    psi_add_words(text, "c%c %s + v%c %s: %d px", axis, psi_format_rounded(remainder, 1e4, a), axis,
                  psi_format_rounded(velocity, 1e4, b), pixels);
    if (probe->stage != PS_STAGE_OWN)
        psi_add_words(text, ", leaving %s",
                      psi_format_rounded(remainder + velocity - pixels, 1e4, a));
}

void psi_probe_fact(const ps_probe *probe, char text[PSI_SENTENCE_SIZE]) {
    static const char *const forms[] = {[PS_PROBE_SOLID] = "solid at",
                                        [PS_PROBE_ONEWAY] = "one-way at",
                                        [PS_PROBE_STEP] = "step to",
                                        [PS_PROBE_STOP] = "stop short of"};
    *text = '\0';
    if (probe->kind == PS_PROBE_GATHER) {
        say_sum(probe, 'x', text);
        psi_add_words(text, "; ");
        say_sum(probe, 'y', text);
        return;
    }
    const bool stuck = probe->kind == PS_PROBE_STOP && !psi_probe_dx(probe) && !psi_probe_dy(probe);
    psi_add_words(text, "%s (%d, %d)", stuck ? "stay at" : forms[probe->kind], probe->x, probe->y);
    if (psi_is_question(probe))
        psi_add_words(text, probe->blocked ? "? yes, blocked" : "? no, free");
}

void psi_probe_sentence(const psi_probe_log *probe_log, size_t index,
                        char text[PSI_SENTENCE_SIZE]) {
    const ps_probe *probe = &probe_log->probes.items[index];
    *text = '\0';
    switch (probe->kind) {
    case PS_PROBE_GATHER: psi_say_gather(probe, text); break;
    case PS_PROBE_STEP: psi_say_step(probe_log, index, text); break;
    case PS_PROBE_STOP: psi_say_stop(probe_log, index, text); break;
    default: psi_say_question(probe_log, index, text); break;
    }
}

static void say_without_probes(const ps_instance *instance, int32_t dx, int32_t dy, char *text) {
    if (!dx && !dy)
        psi_add_words(text, "It ran no mover in this frame, and stayed where it was.");
    else if (ps_is_solid(instance) && !psi_is_mover(instance))
        psi_add_words(text, "It went %s. A block goes through terrain, so it makes no probes.",
                      psi_distance_phrase(dx, dy).text);
    else
        psi_add_words(text, "It went %s with no probes: a block or its own code put it there.",
                      psi_distance_phrase(dx, dy).text);
}

/* Standing on a floor is no news, so that counts only when there is nothing else to tell. */
static void say_last_stop(const psi_probe_log *probe_log, char *text) {
    const ps_probe *probes = probe_log->local.items;
    size_t found = SIZE_MAX;
    for (size_t i = 0; i < probe_log->probes.count; i++)
        if (probes[i].kind == PS_PROBE_STOP && (found == SIZE_MAX || psi_probe_dy(&probes[i]) <= 0))
            found = i;
    if (found != SIZE_MAX && probes[found].stage == PS_STAGE_ESCAPE)
        psi_add_words(text, ", and is stuck inside a solid");
    else if (found != SIZE_MAX)
        psi_add_words(text, ", and met %s", psi_obstacle_phrase(probe_log, found));
}

static const char *what_moved(const psi_probe_log *probe_log, const ps_instance *instance) {
    const ps_world *world = probe_log->world;
    if (psi_was_carried(world, instance, false)) return "A block carried";
    if (psi_was_carried(world, instance, true)) return "A body carried";
    if (psi_was_pushed(probe_log)) return "A block pushed";
    return ps_material_info(world, instance->underfoot)->speed != 0 ? "A conveyor carried"
                                                                    : "Something moved";
}

/* Where its own move left it. Only a blocking body can move it after that without a probe. */
static psi_ivec own_end(const psi_probe_log *probe_log, const ps_instance *instance) {
    const ps_probe *last = &probe_log->probes.items[probe_log->probes.count - 1];
    const bool movable = psi_was_carried(probe_log->world, instance, true) || instance->pushable;
    if (movable && last->stage == PS_STAGE_SETTLE) return (psi_ivec){last->from.x, last->from.y};
    return (psi_ivec){psi_coord(instance->x), psi_coord(instance->y)};
}

static bool has_pushed(const psi_probe_log *probe_log) {
    for (size_t i = 0; i < probe_log->probes.count; i++)
        if (probe_log->probes.items[i].stage == PS_STAGE_PUSH &&
            !probe_log->probes.items[i].blocked)
            return true;
    return false;
}

const char *psi_gravity_note(const psi_probe_log *probe_log) {
    static const char *const notes[] = {
        [PS_GRAVITY_UP] =
            "Its gravity is up, so its ground, and \"below\", are towards the top of the room.",
        [PS_GRAVITY_RIGHT] =
            "Its gravity is to the right, so its ground, and \"below\", are that way.",
        [PS_GRAVITY_LEFT] =
            "Its gravity is to the left, so its ground, and \"below\", are that way."};
    return probe_log->probes.count ? notes[psi_gravity_of(&probe_log->options)] : NULL;
}

void psi_probe_log_summary(const psi_probe_log *probe_log, char text[PSI_SENTENCE_SIZE]) {
    const ps_instance *instance =
        probe_log->world ? psi_by_id(probe_log->world, probe_log->id) : NULL;
    *text = '\0';
    if (!instance) {
        psi_add_words(text, "It is gone.");
        return;
    }
    const int32_t x = psi_coord(instance->x), x0 = psi_coord(instance->xprevious);
    const int32_t y = psi_coord(instance->y), y0 = psi_coord(instance->yprevious);
    if (!probe_log->probes.count) {
        say_without_probes(instance, x - x0, y - y0, text);
        return;
    }
    const ps_motion start = probe_log->probes.items[0].from;
    const bool shifted = start.x != x0 || start.y != y0;
    if (shifted)
        psi_add_words(text, "%s it %s. ", what_moved(probe_log, instance),
                      psi_distance_phrase(start.x - x0, start.y - y0).text);
    psi_add_words(text, shifted ? "Then it" : "It");
    const psi_ivec end = own_end(probe_log, instance);
    if (end.x == start.x && end.y == start.y)
        psi_add_words(text, " stayed put");
    else
        psi_add_words(text, " went %s", psi_distance_phrase(end.x - start.x, end.y - start.y).text);
    size_t moves = 0;
    for (size_t i = 0; i < probe_log->probes.count; i++)
        moves += probe_log->probes.items[i].kind == PS_PROBE_GATHER;
    if (moves > 1 && !probe_log->cut_short) psi_add_words(text, " over %zu moves", moves);
    if (has_pushed(probe_log)) psi_add_words(text, ", pushing");
    say_last_stop(probe_log, text);
    psi_add_words(text, ".");
    if (end.x != x || end.y != y)
        psi_add_words(text, " A body moved it %s.", psi_distance_phrase(x - end.x, y - end.y).text);
}
